//! How many bits each item takes in a state, and which items are in it when.
//!
//! An item is on the *frontier* from its first layer to its last, and only then needs bits. The
//! layers are divided into *stages*, each as long as all that it touches fits in a state.

use std::ops::Range;

use super::{Layout, Place};
use crate::lists::Lists;

/// How a state says what has become of an item. All zeros is untouched, but for a `Counter`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    /// Nothing: the item cannot break its bounds, or the search keeps track of it elsewhere.
    Absent,
    /// One bit, for an item that is covered once at most.
    Once,
    /// One bit, for an item that must be covered and cannot be too often.
    Flag,
    /// A number that starts so that its top bit comes on when the item is full.
    Counter(usize),
    /// A colour turns on half of the bits, and needs the others off. No colour turns on all.
    Colours(usize),
}

impl Field {
    pub fn of(place: &Place) -> Self {
        let binds = place.most < place.moves || place.is_token;
        match (place.colours, place.least, place.most) {
            _ if place.moves == 0 => Field::Absent,
            (1.., ..) => {
                Field::Colours((2..).find(|&n| halves(n) >= place.colours.into()).unwrap_or(0))
            }
            (_, 0, _) if !binds => Field::Absent,
            (_, _, 1) => Field::Once,
            (_, 1, _) if !binds => Field::Flag,
            (_, _, most) => Field::Counter((most - 1).ilog2() as usize + 2),
        }
    }

    pub fn width(self) -> usize {
        match self {
            Field::Absent => 0,
            Field::Once | Field::Flag => 1,
            Field::Counter(width) | Field::Colours(width) => width,
        }
    }
}

/// The ways to turn on half of `bits` bits.
fn halves(bits: usize) -> u64 {
    choose(bits, bits / 2)
}

fn choose(n: usize, k: usize) -> u64 {
    (0..k as u64).fold(1, |ways, taken| ways * (n as u64).saturating_sub(taken) / (taken + 1))
}

/// The `index`-th number of `width` bits that has half of them on.
pub(super) fn colour_code(width: usize, index: u32) -> u64 {
    let (mut code, mut left, mut index) = (0, width / 2, u64::from(index));
    for bit in (0..width).rev() {
        if left > 0 && index >= choose(bit, left) {
            (code, index, left) = (code | 1 << bit, index - choose(bit, left), left - 1);
        }
    }
    code
}

pub(crate) struct Packing<'a> {
    pub layout: &'a Layout,
    /// By place.
    pub(super) fields: Vec<Field>,
    /// The words in a state.
    pub words: usize,
    /// By stage: its own pivots, and the other places that it has bits for, in ascending order.
    pub stages: Vec<Range<usize>>,
    pub(super) others: Lists<u32>,
}

/// Changing stage costs as much as several layers, and no look-ahead sees past it. So a state gets
/// more words if its stages would have fewer layers than the first number, or with tokens, than the second.
const SHORTEST_STAGE: usize = 20;
const SHORTEST_WITH_TOKENS: usize = 64;

impl<'a> Packing<'a> {
    /// Packs all but the places that are `tracked` elsewhere, in the fewest of `words` that serve.
    pub fn new(layout: &'a Layout, tracked: &[usize], words: &[usize]) -> Option<Self> {
        let fields = fields(layout, tracked);
        let mut packings = words.iter().filter_map(|&words| Self::staged(layout, &fields, words));
        let mut best = packings.next()?;
        let has_tokens = layout.tokens().next().is_some();
        while best.shortest_full_stage()
            < if has_tokens { SHORTEST_WITH_TOKENS } else { SHORTEST_STAGE }
            && let Some(wider) = packings.next()
        {
            best = wider;
        }
        Some(best)
    }

    /// Packs everything into one stage, in the fewest of `words` that serve.
    pub fn whole(layout: &'a Layout, words: &[usize]) -> Option<Self> {
        let fields = fields(layout, &[]);
        let bits: usize = fields.iter().map(|field| field.width()).sum();
        let words = *words.iter().find(|&&words| bits <= capacity(&fields, words))?;
        let others = (layout.pivots..fields.len()).filter(|&at| fields[at] != Field::Absent);
        let others = Lists::from_iter([others.map(|at| at as u32)]);
        let stages = std::iter::once(0..layout.pivots).collect();
        Some(Packing { layout, fields, words, stages, others })
    }

    fn staged(layout: &'a Layout, fields: &[Field], words: usize) -> Option<Self> {
        let present = (0..).zip(fields).filter(|(_, field)| **field != Field::Absent);
        let first_layer = |place: u32| layout.places[place as usize].layers.0;
        let entering = Lists::grouped(layout.pivots, present.map(|(at, _)| (first_layer(at), at)));
        let width =
            |places: &[u32]| places.iter().map(|&at| fields[at as usize].width()).sum::<usize>();
        let (stages, others) = (Vec::new(), Lists::new());
        let mut packing = Packing { layout, fields: fields.to_vec(), words, stages, others };
        let (mut members, mut end, room) = (Vec::new(), 0, capacity(fields, words));
        let pace = layout.monitor.pace();
        while end < layout.pivots || packing.stages.is_empty() {
            let (start, mut bits) = (end, width(&members));
            while end < layout.pivots && bits + width(&entering[end]) <= room {
                bits += width(&entering[end]);
                members.extend(&entering[end]);
                end += 1;
                pace.step(members.len());
                if members.iter().any(|&at| packing.is_checked_after(at, end - 1)) {
                    break;
                }
            }
            if end == start && end < layout.pivots {
                return None;
            }
            members.retain(|&at| !(start..end).contains(&(at as usize)));
            members.sort_unstable();
            packing.stages.push(start..end);
            packing.others.push(members.iter().copied());
            members.retain(|&at| packing.matters_from(at as usize, end));
        }
        Some(packing)
    }

    /// Whether a counter that must be full enough ends with this layer. Only a stage's end checks.
    fn is_checked_after(&self, place: u32, layer: usize) -> bool {
        let Place { least, is_token, layers, .. } = self.layout.places[place as usize];
        let is_counter = matches!(self.fields[place as usize], Field::Counter(_));
        is_counter && least > 0 && !is_token && layers.1 as usize == layer
    }

    /// Whether a state in this layer or a later one needs the item's bits.
    pub(super) fn matters_from(&self, place: usize, layer: usize) -> bool {
        let Place { is_token, layers, .. } = self.layout.places[place];
        is_token || layers.1 as usize >= layer || (layer..self.layout.pivots).contains(&place)
    }

    /// The fewest layers in a stage that ends for lack of bits.
    fn shortest_full_stage(&self) -> usize {
        let ends_early = |(stage, others): &(&Range<usize>, &[u32])| {
            stage.end == self.layout.pivots
                || others.iter().any(|&at| self.is_checked_after(at, stage.end - 1))
        };
        let full = self.stages.iter().zip(self.others.iter()).filter(|stage| !ends_early(stage));
        full.map(|(stage, _)| stage.len()).min().unwrap_or(usize::MAX)
    }
}

fn fields(layout: &Layout, tracked: &[usize]) -> Vec<Field> {
    let field = |(at, place): (usize, &Place)| match at >= layout.pivots {
        true if tracked.contains(&at) || layout.follows_from_sizes(place) => Field::Absent,
        true => Field::of(place),
        false => Field::Once,
    };
    layout.places.iter().enumerate().map(field).collect()
}

/// The bits that surely fit in so many words, although no field may lie across two.
fn capacity(fields: &[Field], words: usize) -> usize {
    let widest = fields.iter().map(|field| field.width()).max().unwrap_or(0);
    64 * words - widest.saturating_sub(1) * (words - 1)
}
