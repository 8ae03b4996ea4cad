//! The bits of a state in one stage, and the way to the next.
//!
//! The stage's own pivots are the lowest bits, in order, and on when covered. So the first bit that
//! is off names a state's layer. A state with all of them on is at the stage's *exit*.

use std::ops::Range;

use super::packing::{Field, Packing, colour_code};
use super::{Layout, Use};
use crate::bits::Bits;
use crate::checkpoint;

/// What a move asks of a state, and does to it.
#[derive(Clone, Copy)]
pub(crate) struct Masks<const W: usize> {
    /// The move fits if these bits are off.
    pub forbids: Bits<W>,
    pub sets: Bits<W>,
    adds: Bits<W>,
}

impl<const W: usize> Masks<W> {
    #[inline(always)]
    pub fn apply(&self, state: Bits<W>) -> Bits<W> {
        (state | self.sets) + self.adds
    }
}

/// What holds for a state that has come as far as some layer.
#[derive(Clone, Copy)]
pub(crate) struct Arrival<const W: usize> {
    /// The bits that must be on, for no later move covers their items.
    pub due: Bits<W>,
    /// The bits that still matter.
    pub kept: Bits<W>,
}

/// The bits of an item other than the stage's own pivots.
#[derive(Clone, Copy)]
struct Slot {
    place: usize,
    start: usize,
    field: Field,
}

pub(crate) struct Stage<'a, const W: usize> {
    pub layout: &'a Layout,
    pub pivots: Range<usize>,
    slots: Vec<Slot>,
    /// By move, from the stage's first.
    pub masks: Vec<Masks<W>>,
    /// By layer from the stage's first, and then for the exit.
    pub arrivals: Vec<Arrival<W>>,
    /// For the exit: the counters that need covering, and how often at least so far.
    needs: Vec<(usize, usize)>,
}

impl<'a, const W: usize> Stage<'a, W> {
    pub fn new(packing: &Packing<'a>, index: usize) -> Self {
        let (layout, pivots) = (packing.layout, packing.stages[index].clone());
        let mut end = pivots.len();
        let slot = |&place: &u32| {
            let (place, field) = (place as usize, packing.fields[place as usize]);
            let start = if end % 64 + field.width() > 64 { end.next_multiple_of(64) } else { end };
            end = start + field.width();
            Slot { place, start, field }
        };
        let slots = packing.others[index].iter().map(slot).collect();
        let mut stage =
            Stage { layout, pivots, slots, masks: vec![], arrivals: vec![], needs: vec![] };
        let uses = layout.monitor.paced_lists(stage.moves().map(|at| &layout.uses[at]));
        stage.masks = uses.map(|uses| stage.masks_of(uses)).collect();
        stage.arrivals = stage.arrivals(packing);
        for slot in stage.slots.iter().filter(|slot| matches!(slot.field, Field::Counter(_))) {
            // Each later layer covers it once at most.
            let place = &layout.places[slot.place];
            let later = (place.layers.1 as usize + 1).saturating_sub(stage.pivots.end);
            stage.needs.push((slot.place, (place.least as usize).saturating_sub(later)));
        }
        stage
    }

    pub fn moves(&self) -> Range<usize> {
        self.layout.layers(self.pivots.clone())
    }

    fn slot(&self, place: usize) -> Option<Slot> {
        if self.pivots.contains(&place) {
            return Some(Slot { place, start: place - self.pivots.start, field: Field::Once });
        }
        self.slots.binary_search_by_key(&place, |slot| slot.place).ok().map(|at| self.slots[at])
    }

    fn all_slots(&self) -> impl Iterator<Item = Slot> {
        self.pivots.clone().filter_map(|pivot| self.slot(pivot)).chain(self.slots.iter().copied())
    }

    /// The items that the stage has bits for, each with its lowest.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.all_slots().map(|slot| (slot.place, slot.start))
    }

    /// The lowest bit of an item, if the stage has any for it.
    pub fn bit(&self, place: usize) -> Option<usize> {
        self.slot(place).map(|slot| slot.start)
    }

    /// What the bits say of the problem's items, for the states that wait for this layer or a later one.
    pub fn fields(&self, layer: usize) -> Vec<checkpoint::Field> {
        let field = |slot: Slot| {
            let (width, palette) =
                (slot.field.width(), self.layout.colours.get(slot.place).into_iter().flatten());
            Some(checkpoint::Field {
                item: self.layout.places[slot.place].item?,
                bit: slot.start as u32,
                width: width as u32,
                zero: self.initial(slot),
                colours: (0..)
                    .zip(palette)
                    .map(|(own, &colour)| (colour_code(width, own), colour))
                    .collect(),
            })
        };
        self.all_slots().skip(layer).filter_map(field).collect()
    }

    fn masks_of(&self, uses: &[Use]) -> Masks<W> {
        let mut masks = Masks { forbids: Bits::EMPTY, sets: Bits::EMPTY, adds: Bits::EMPTY };
        for used in uses {
            let Some(Slot { start, field, .. }) = self.slot(used.place as usize) else { continue };
            let all = (1 << field.width()) - 1;
            let (forbids, sets, adds) = match (field, used.colour) {
                (Field::Flag, _) => (0, 1, 0),
                (Field::Counter(width), _) => (1 << (width - 1), 0, 1),
                (Field::Colours(width), colour @ 1..) => {
                    let code = colour_code(width, colour - 1);
                    (all & !code, code, 0)
                }
                _ => (all, all, 0),
            };
            masks.forbids.put(start, forbids);
            masks.sets.put(start, sets);
            masks.adds.put(start, adds);
        }
        masks
    }

    fn arrivals(&self, packing: &Packing) -> Vec<Arrival<W>> {
        // First what starts to hold in each layer; it then holds in all later ones.
        let mut arrivals =
            vec![Arrival { due: Bits::EMPTY, kept: !Bits::EMPTY }; self.pivots.len() + 1];
        for Slot { place, start, field } in self.all_slots() {
            let item = &self.layout.places[place];
            let after = (item.layers.1 as usize + 1).saturating_sub(self.pivots.start);
            let Some(arrival) = arrivals.get_mut(after) else { continue };
            if item.least > 0 && field.width() == 1 {
                arrival.due.insert(start);
            } else if item.least == 0 && !packing.matters_from(place, self.pivots.start + after) {
                arrival.kept = arrival.kept & !Bits::from_iter(start..start + field.width());
            }
        }
        for layer in 1..arrivals.len() {
            let (before, own) = (arrivals[layer - 1], arrivals[layer]);
            arrivals[layer] = Arrival { due: before.due | own.due, kept: before.kept & own.kept };
        }
        arrivals
    }

    /// The layer of a state, counted from the stage's first.
    #[inline(always)]
    pub fn layer_of(&self, state: &Bits<W>) -> usize {
        (!*state).first().min(self.pivots.len())
    }

    /// The bits of an item before any move.
    fn initial(&self, slot: Slot) -> u64 {
        match slot.field {
            Field::Counter(width) => {
                (1 << (width - 1)) - u64::from(self.layout.places[slot.place].most)
            }
            _ => 0,
        }
    }

    /// What tells how often a state has covered an item without colours.
    pub fn meter(&self, place: usize) -> Option<Meter> {
        let slot = self.slot(place)?;
        Some(Meter {
            start: slot.start,
            mask: (1 << slot.field.width()) - 1,
            zero: self.initial(slot),
        })
    }

    /// A test of the states at the exit: whether each counter can still be covered often enough.
    pub fn exit_test(&self) -> impl Fn(&Bits<W>) -> bool + use<W> {
        let needs = self.needs.iter().filter(|(_, least)| *least > 0);
        let needs: Vec<_> =
            needs.filter_map(|&(at, least)| Some((self.meter(at)?, least))).collect();
        move |state| needs.iter().all(|(meter, least)| meter.read(state) >= *least)
    }

    /// A function from the states at the exit of the stage `before`, if any, to this stage's.
    pub fn entry(&self, before: Option<&Self>) -> impl Fn(&Bits<W>) -> Bits<W> + use<W> {
        let (mut fresh, mut copies) = (Bits::EMPTY, Vec::<(usize, usize, usize)>::new());
        for slot in self.all_slots() {
            let width = slot.field.width();
            match (before.and_then(|before| before.bit(slot.place)), copies.last_mut()) {
                (None, _) => fresh.put(slot.start, self.initial(slot)),
                (Some(from), Some((start, to, length)))
                    if (*start + *length, *to + *length) == (from, slot.start)
                        && slot.start % 64 > 0 =>
                {
                    *length += width;
                }
                (Some(from), _) => copies.push((from, slot.start, width)),
            }
        }
        move |state| {
            let mut next = fresh;
            for &(from, to, length) in &copies {
                next.put(to, state.window(from) & u64::MAX >> (64 - length));
            }
            next
        }
    }
}

/// Reads how often an item is covered.
#[derive(Clone, Copy)]
pub(crate) struct Meter {
    start: usize,
    mask: u64,
    zero: u64,
}

impl Meter {
    #[inline(always)]
    pub fn read<const W: usize>(&self, state: &Bits<W>) -> usize {
        ((state.0[self.start / 64 % W] >> (self.start % 64) & self.mask) - self.zero) as usize
    }
}
