//! Answers about one layer, looked up by the bytes of a state.

use crate::bits::Bits;
use crate::search::layout::{Layout, Stage};

/// For each value of a byte, the union of those `sets` whose bits it has on.
fn unions<T: Copy + Default + std::ops::BitOr<Output = T>>(sets: &[T]) -> [T; 256] {
    let mut table = [T::default(); 256];
    for bit in 0..8 {
        let (set, (without, with)) =
            (sets.get(bit).copied().unwrap_or_default(), table.split_at_mut(1 << bit));
        with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | set);
    }
    table
}

/// Up to 64 moves of one layer, and which of them fit a state.
pub(super) struct Fits {
    /// Bit `i` of an answer stands for move `first + i`.
    pub first: usize,
    all: u64,
    /// A byte of the state, by its first bit, and the moves that each value of it rules out.
    tables: Vec<(usize, [u64; 256])>,
}

impl Fits {
    /// The tables for all moves of a layer.
    pub fn for_layer<const W: usize>(stage: &Stage<W>, layer: usize) -> Vec<Fits> {
        let moves = stage.layout.layer(layer);
        let chunk = |first: usize| Fits::new(stage, layer, first, (moves.end - first).min(64));
        moves.clone().step_by(64).map(chunk).collect()
    }

    fn new<const W: usize>(stage: &Stage<W>, layer: usize, first: usize, count: usize) -> Fits {
        let mut blocked = vec![0u64; W * 64];
        for (at, masks) in stage.masks[first..][..count].iter().enumerate() {
            masks.forbids.iter().for_each(|bit| blocked[bit] |= 1 << at);
        }
        let (mut tables, mut start) = (Vec::new(), layer + 1);
        while let Some(bit) = (start..blocked.len()).find(|&bit| blocked[bit] != 0) {
            tables.push((bit, unions(&blocked[bit..])));
            start = bit + 8;
        }
        Fits { first, all: u64::MAX >> (64 - count), tables }
    }

    /// The moves that fit a state of this layer.
    #[inline(always)]
    pub fn of<const W: usize>(&self, state: &Bits<W>) -> u64 {
        let blocked =
            |(byte, table): &(usize, [u64; 256])| table[state.window(*byte) as u8 as usize];
        self.tables.iter().fold(self.all, |fits, table| fits & !blocked(table))
    }
}

/// Finds the uncovered pivots whose guards are all covered, among the 32 from one layer on.
pub(super) struct Isolation {
    start: usize,
    /// The pivots whose guards all lie in the window or before it.
    watched: u32,
    /// For each byte of the window, the pivots that have a guard among its uncovered ones.
    guarded: [[u32; 256]; 4],
}

impl Isolation {
    /// For states in which the pivots before `start` are covered.
    pub fn new(layout: &Layout, start: usize) -> Self {
        let (mut watched, mut wards) = (0, [0u32; 32]);
        for (bit, guards) in layout.guards.iter().skip(start).take(32).enumerate() {
            let ahead = guards.iter().filter_map(|&guard| (guard as usize).checked_sub(start));
            if !guards.is_empty() && ahead.clone().all(|guard| guard < 32) {
                watched |= 1 << bit;
                ahead.for_each(|guard| wards[guard] |= 1 << bit);
            }
        }
        Isolation {
            start,
            watched,
            guarded: std::array::from_fn(|byte| unions(&wards[8 * byte..])),
        }
    }

    /// The isolated pivots of the window, as bits.
    #[inline(always)]
    pub fn of<const W: usize>(&self, state: &Bits<W>) -> u32 {
        let uncovered = !state.window(self.start) as u32;
        let bytes = self.guarded.iter().zip(uncovered.to_le_bytes());
        uncovered & self.watched & !bytes.fold(0, |all, (table, byte)| all | table[byte as usize])
    }
}
