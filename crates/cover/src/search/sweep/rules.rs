//! What stays the same throughout a sweep.

use std::sync::OnceLock;

use super::planes::Planes;
use super::subsets::Subsets;
use super::traps::{Account, Trap, Traps};
use crate::bits::Bits;
use crate::lists::Lists;
use crate::search::layout::{Meter, Packing, Rescue, Stage};

pub(super) struct Course<'a, const W: usize> {
    pub packing: Packing<'a>,
    pub subsets: Subsets,
    /// The parts in a layer.
    pub workers: usize,
    rescues: Vec<Rescue>,
    /// By stage, made when the sweep first gets there.
    rules: Vec<OnceLock<Box<Rules<'a, W>>>>,
}

impl<'a, const W: usize> Course<'a, W> {
    pub fn new(packing: Packing<'a>, subsets: Subsets, workers: usize) -> Self {
        let rules = packing.stages.iter().map(|_| OnceLock::new()).collect();
        Course { rescues: packing.layout.rescues(), packing, subsets, workers, rules }
    }

    pub fn rules(&self, stage: usize) -> &Rules<'a, W> {
        made_once(&self.rules[stage], || Box::new(Rules::new(self, stage))).as_ref()
    }
}

/// One stage, in the terms of [`Planes`]. Its moves and layers are counted from its first.
pub(super) struct Rules<'a, const W: usize> {
    pub stage: Stage<'a, W>,
    pub first_move: usize,
    /// By move: the planes that rule it out, and for a regular one its pivots in this stage.
    pub blockers: Lists<u16>,
    pub covers: Lists<u16>,
    /// By bit.
    pub accounts: Vec<Account>,
    /// The bit of each account's item.
    pub account_bits: Vec<u16>,
    /// The layers whose pivots count towards a size.
    pub sized_layers: usize,
    sized_bits: Bits<W>,
    /// The tokens that are counted in the state, with their sizes.
    packed_tokens: Vec<(Meter, usize)>,
    traps: Traps<W>,
    traps_by_layer: Vec<OnceLock<Lists<Trap>>>,
}

impl<'a, const W: usize> Rules<'a, W> {
    fn new(course: &Course<'a, W>, index: usize) -> Self {
        let stage = Stage::<W>::new(&course.packing, index);
        let (layout, pivots) = (stage.layout, stage.pivots.clone());
        let (mut blockers, mut covers) = (Lists::new(), Lists::new());
        for (at, masks) in layout.monitor.paced_by(stage.moves().zip(&stage.masks), |_| 16) {
            let step = course.subsets.step(layout.moves[at].token);
            let token = (step > 0).then(|| Planes::<W>::spent(step));
            blockers.push(masks.forbids.iter().chain(token).map(|plane| plane as u16));
            let own = masks.sets.iter().take_while(|&bit| bit < pivots.len());
            covers.push(own.filter(|_| !layout.moves[at].is_filler).map(|bit| bit as u16));
        }
        let (mut accounts, mut account_bits) = (vec![Account::None; 64 * W], Vec::new());
        let mut sized_bits = Bits::EMPTY;
        for (pivot, bit) in stage.places().filter(|&(place, _)| place < layout.sized) {
            sized_bits.insert(bit);
            accounts[bit] = Account::of(course.rescues[pivot], &stage, &mut account_bits);
        }
        let packed = |(at, size)| Some((stage.meter(at)?, size));
        let tokens = layout.tokens().map(|(at, token)| (at, token.sizes.1 as usize));
        Rules {
            first_move: stage.moves().start,
            blockers,
            covers,
            accounts,
            account_bits,
            sized_layers: layout.sized.saturating_sub(pivots.start).min(pivots.len()),
            sized_bits,
            packed_tokens: tokens.filter_map(packed).collect(),
            traps: Traps::new(&stage),
            traps_by_layer: pivots.map(|_| OnceLock::new()).collect(),
            stage,
        }
    }

    pub fn moves(&self, layer: usize) -> std::ops::Range<usize> {
        let moves = self.stage.layout.layer(self.stage.pivots.start + layer);
        moves.start - self.first_move..moves.end - self.first_move
    }

    /// See [`Traps::of_layer`].
    pub fn traps(&self, layer: usize) -> &Lists<Trap> {
        made_once(&self.traps_by_layer[layer], || self.traps.of_layer(&self.stage, layer))
    }

    /// The size that the tracked tokens must have in each state, or its fillers pass the slack. It
    /// wraps below 0.
    #[inline(always)]
    pub fn least_sizes(&self, states: &[Bits<W>], sizes: &mut [u64]) {
        let layout = self.stage.layout;
        let behind = self.stage.pivots.start.min(layout.sized).wrapping_sub(layout.slack);
        for (size, state) in sizes.iter_mut().zip(states) {
            *size = (behind as isize + (self.sized_bits & *state).len() as isize) as u64;
        }
        for (meter, each) in &self.packed_tokens {
            for (size, state) in sizes.iter_mut().zip(states) {
                *size = size.wrapping_sub((meter.read(state) * each) as u64);
            }
        }
    }
}

/// Threads that come at once each make the value, for sleeping and waking would take longer.
fn made_once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = make();
        cell.get_or_init(|| value)
    })
}
