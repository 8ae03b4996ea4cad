//! A problem laid out for the searches that cover the items in a fixed order.
//!
//! | Word | Meaning |
//! | --- | --- |
//! | token | One of a set of items that go with almost any other, and of which no option has two. In a puzzle, a piece. |
//! | pivot | Any other item that is covered exactly once. In a puzzle, a cell. The cells of a packing become pivots too, and an option without any gets one of its own. A blank option can cover those instead. |
//! | place | An item's number here: the pivots in the order of the search, then the others |
//! | move | An option, blank or not. It belongs to the *layer* of its first pivot. |
//! | filler | A move without a token, in a problem that has tokens. Any other move is *regular*. |
//! | size | How many of a move's pivots some regular move has |
//! | slack | The most that the sizes of a solution's fillers add up to |
//! | guards | A few pivots, of which every regular move on a given pivot has one |
//!
//! All this is worked out from the matrix, and decides only how fast the answer is found.

mod bounds;
mod guards;
mod order;
mod packing;
mod rows;
mod slack;
mod stage;
mod tokens;

use std::ops::Range;

use crate::checkpoint::Order;
use crate::lists::Lists;
use crate::solutions::Whole;
use crate::switches::Switches;
use crate::{Item, Monitor, OptionId, Problem, Technique};
pub(crate) use guards::MAX_GUARDS;
pub(crate) use packing::Packing;
use rows::Rows;
pub(crate) use slack::Rescue;
pub(crate) use stage::{Meter, Stage};
use tokens::Sought;

/// A frontier with more patterns than this is weighed against one with a few items as tokens.
const MANY_PATTERNS: f64 = 1e6;
/// A state costs more with tokens, so they have to leave this many times fewer, and no more than a
/// sweep could finish.
const TOKENS_GAIN: f64 = 64.0;
const MOST_STATES: f64 = 1e10;

/// About the work of laying a problem out.
pub(crate) fn fee(problem: &Problem) -> u64 {
    let entries = problem.entry_count() as u64;
    let pivots = problem.items().iter().filter(|item| item.is_once()).count() as u64;
    // Each step of an order weighs many pivots, up to a limit for each kind of order.
    let weighing = (entries * pivots).min(100_000) + if pivots > 512 { 0 } else { pivots.pow(2) };
    // A colour is spelled out in several bits.
    let each = if problem.has_colours() { 500 } else { 120 };
    100_000 + each * entries + 15 * weighing
}

/// By item: whether it is evidently a token.
pub(crate) fn evident_tokens(problem: &Problem, monitor: &Monitor) -> Vec<bool> {
    let members = rows::members(problem, monitor);
    let bounds = bounds::Bounds::new(problem, &members, monitor);
    tokens::find(problem, &members, &bounds, Sought::Evident, monitor)
}

/// An item, by its place.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// Its number in the problem, unless it is a pivot that was added.
    pub item: Option<u32>,
    /// Whether the problem has it covered exactly once.
    pub is_once: bool,
    pub least: u32,
    /// No more than the moves that have it.
    pub most: u32,
    pub is_token: bool,
    /// The colours that moves give it.
    pub colours: u32,
    /// The moves that have it, and how many of those are fillers.
    pub moves: u32,
    pub fillers: u32,
    /// The least and the greatest size of those moves.
    pub sizes: (u32, u32),
    /// The first and the last layer in which it matters.
    pub layers: (u32, u32),
}

/// An item as it appears in a move. Its colours are numbered from 1, and 0 is none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Use {
    pub place: u32,
    pub colour: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Move {
    /// The blank options are numbered after the problem's own.
    pub option: OptionId,
    pub token: Option<u32>,
    pub is_filler: bool,
    pub size: u32,
}

#[derive(Clone)]
pub(crate) struct Layout {
    /// What stops the work on it.
    pub monitor: Monitor,
    pub switches: Switches,
    /// Set if the problem alone decides its order, so that the ranks of solutions can belong to it.
    pub ranks: Option<Whole>,
    pub places: Vec<Place>,
    pub pivots: usize,
    /// The options of the problem.
    pub options: usize,
    /// The pivots that count towards a size, which come first.
    pub sized: usize,
    /// Those, by their numbers among the problem's items and the added ones.
    order: Vec<u32>,
    /// By place and then by its own colour, less 1: the problem's.
    pub colours: Vec<Vec<u32>>,
    /// By layer, and within a layer by option.
    pub moves: Vec<Move>,
    /// By move, in ascending order.
    pub uses: Lists<Use>,
    layer_starts: Vec<u32>,
    fillers: u32,
    sought: Sought,
    /// Roughly, from the width of the frontier; infinite if that was not worked out.
    pub most_states: f64,
    pub slack: usize,
    /// By sized pivot: its guards, unless it has none.
    pub guards: Lists<u32>,
}

impl Layout {
    /// Lays out a problem that has no starved item, unless no order keeps a state within `bits`.
    pub fn new(
        problem: &Problem,
        bits: usize,
        switches: Switches,
        monitor: &Monitor,
    ) -> Option<Self> {
        let rows = Rows::new(problem, Sought::Evident, monitor)?;
        let rated = order::choose(&rows, bits);
        let patterns = rated.as_ref().map_or(f64::INFINITY, |(patterns, _)| *patterns);
        if patterns > MANY_PATTERNS
            && switches.allow(Technique::FewTokens)
            && rows.token_subsets() == 1.0
            && let Some(rival) = Rows::new(problem, Sought::Few, monitor)
            && let most = MOST_STATES.min(patterns / TOKENS_GAIN) / rival.token_subsets()
            && most > 1.0
            && let Some((its_patterns, order)) = order::choose(&rival, bits)
            && its_patterns < most
        {
            return Some(Self::in_order(problem, &rival, its_patterns, order, switches));
        }
        Some(Self::in_order(problem, &rows, patterns, rated?.1, switches))
    }

    /// The layout that had this [`order`](Self::order), unless its items are not the pivots.
    pub fn again(
        problem: &Problem,
        order: &Order,
        switches: Switches,
        monitor: &Monitor,
    ) -> Option<Self> {
        let sought = if order.has_few_tokens { Sought::Few } else { Sought::Evident };
        let rows =
            Rows::new(problem, sought, monitor).filter(|_| !problem.has_starved_item(monitor))?;
        let mut sorted = order.items.clone();
        sorted.sort_unstable();
        let are_pivots =
            (0..rows.items.len() as u32).filter(|&item| rows.is_sized(item)).eq(sorted);
        let layout =
            || Self::in_order(problem, &rows, f64::INFINITY, order.items.clone(), switches);
        are_pivots.then(|| Layout { ranks: None, ..layout() })
    }

    pub fn order(&self) -> Order {
        Order { items: self.order.clone(), has_few_tokens: self.sought == Sought::Few }
    }

    /// The same problem in other orders, the narrowest first.
    pub fn alternatives(&self, problem: &Problem) -> impl ExactSizeIterator<Item = Self> {
        let rows =
            Rows::new(problem, self.sought, &self.monitor).expect("these rows were made before");
        let pivots: Vec<u32> =
            (0..rows.items.len() as u32).filter(|&item| rows.is_sized(item)).collect();
        let orders = order::alternatives(&rows, &pivots).into_iter();
        orders.map(move |order| Layout {
            ranks: None,
            ..Self::in_order(problem, &rows, f64::INFINITY, order, self.switches)
        })
    }

    /// The same problem in a clearly narrower order, if `effort` work finds one. `seen` is a layer and its states.
    pub fn narrower(&self, problem: &Problem, seen: (usize, usize), effort: u64) -> Option<Self> {
        let rows = Rows::new(problem, self.sought, &self.monitor)?;
        let (patterns, order) = order::narrower(&rows, &self.order, seen, effort)?;
        Some(Layout {
            ranks: None,
            ..Self::in_order(problem, &rows, patterns, order, self.switches)
        })
    }

    /// The same problem in the order of a beam of this width, however wide that is.
    #[cfg(test)]
    pub fn by_beam(&self, problem: &Problem, width: usize) -> Self {
        let rows = Rows::new(problem, self.sought, &self.monitor).unwrap();
        let order = order::by_beam(&rows, &self.order, width);
        Self::in_order(problem, &rows, f64::INFINITY, order, self.switches)
    }

    /// `order` has the sized pivots.
    fn in_order(
        problem: &Problem,
        rows: &Rows,
        patterns: f64,
        mut order: Vec<u32>,
        switches: Switches,
    ) -> Self {
        let sized = order.len();
        let items = 0..rows.items.len() as u32;
        let is_pivot = |&item: &u32| rows.is_pivot[item as usize];
        order.extend(items.clone().filter(is_pivot).filter(|&item| !rows.is_sized(item)));
        let pivots = order.len();
        order.extend(items.filter(|item| !is_pivot(item)));
        let mut place_of = vec![0; order.len()];
        (0..).zip(&order).for_each(|(place, &item)| place_of[item as usize] = place);

        let place = |&item: &u32| {
            let own = problem.items().get(item as usize);
            Place {
                item: own.map(|_| item),
                is_once: own.is_some_and(Item::is_once),
                ..rows.items[item as usize]
            }
        };
        let mut layout = Layout {
            monitor: rows.monitor.clone(),
            switches,
            ranks: Some(Whole::FirstLayout),
            places: order.iter().map(place).collect(),
            pivots,
            options: problem.option_count(),
            sized,
            order: order[..sized].to_vec(),
            colours: order
                .iter()
                .take_while(|_| problem.has_colours())
                .map(|&item| rows.palettes[item as usize].clone())
                .collect(),
            moves: Vec::with_capacity(rows.options.len()),
            uses: Lists::with_capacity(rows.options.len(), rows.members.total()),
            layer_starts: vec![0],
            fillers: 0,
            sought: rows.sought,
            most_states: patterns * rows.token_subsets(),
            slack: 0,
            guards: guards::find(
                rows,
                &order[..sized],
                &place_of,
                switches.allow(Technique::Traps),
            ),
        };
        let pace = rows.monitor.pace();
        let first = |row: usize| {
            pace.step(rows.members[row].len());
            rows.members[row].iter().map(|&i| place_of[i as usize]).min()
        };
        let by_layer = (0..rows.options.len()).filter_map(|row| Some((first(row)?, row)));
        let mut uses = Vec::new();
        for layer in Lists::grouped(pivots, by_layer).iter() {
            for &row in layer {
                let place =
                    |(item, colour): (u32, _)| Use { place: place_of[item as usize], colour };
                uses.clear();
                uses.extend(rows.entries(row).map(place));
                uses.sort_unstable();
                pace.step(8 * uses.len());
                layout.add(rows.options[row], &uses, rows.is_filler[row]);
            }
            layout.layer_starts.push(layout.moves.len() as u32);
        }
        layout.slack = layout.find_slack();
        layout
    }

    fn add(&mut self, option: OptionId, uses: &[Use], is_filler: bool) {
        let size = uses.partition_point(|used| (used.place as usize) < self.sized) as u32;
        let (layer, mut token) = (uses[0].place, None);
        for used in uses {
            let place = &mut self.places[used.place as usize];
            place.fillers += u32::from(is_filler);
            place.sizes = (place.sizes.0.min(size), place.sizes.1.max(size));
            place.layers = (place.layers.0.min(layer), layer);
            token = token.or(place.is_token.then_some(used.place));
        }
        self.fillers += u32::from(is_filler);
        self.uses.push(uses.iter().copied());
        self.moves.push(Move { option, token, is_filler, size });
    }

    /// The moves whose first pivot is `pivot`.
    pub fn layer(&self, pivot: usize) -> Range<usize> {
        self.layers(pivot..pivot + 1)
    }

    pub fn layers(&self, pivots: Range<usize>) -> Range<usize> {
        self.layer_starts[pivots.start] as usize..self.layer_starts[pivots.end] as usize
    }

    /// By option: where it comes among the moves.
    pub fn places_of_options(&self) -> Vec<u32> {
        let mut places = vec![0; self.options];
        let real =
            (0..).zip(&self.moves).filter(|(_, chosen)| chosen.option.index() < self.options);
        real.for_each(|(place, chosen)| places[chosen.option.index()] = place);
        places
    }

    /// The tokens, after their places.
    pub fn tokens(&self) -> impl Iterator<Item = (usize, &Place)> + Clone {
        let others = self.places.iter().enumerate().skip(self.pivots);
        others.filter(|(_, place)| place.is_token && place.moves > 0)
    }
}
