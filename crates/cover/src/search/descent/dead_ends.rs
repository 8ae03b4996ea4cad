//! A cache of states that have no solution. Each layer keeps an account of what the cache saves and
//! costs, and uses it only while that is positive.

use rustc_hash::FxHashMap;

use crate::bits::Bits;

/// A look-up in a large table misses the cache, and costs about as much as this many nodes.
const LOOK_UP_COST: i64 = 12;
/// What a layer may lose before it is given up on.
const OPENING_CREDIT: i64 = 1000 * LOOK_UP_COST;
/// A layer that is given up on still tries one node in this many, in case things change.
const RETRY: i64 = 64;

pub(super) struct DeadEnds<const W: usize> {
    /// The dead states, each with the number of nodes that it took to refute.
    states: FxHashMap<Bits<W>, u64>,
    most: usize,
    /// By layer: what remembering has saved less what it has cost, in `1 / RETRY` nodes.
    balances: Vec<i64>,
    /// The work so far, in nodes.
    clock: u64,
}

impl<const W: usize> DeadEnds<W> {
    pub fn new(layers: usize, memory: usize) -> Self {
        // A table is a power of two, seven eighths full, and is held beside the one half its size.
        let slots = memory / (size_of::<(Bits<W>, u64)>() + 1) * 2 / 3;
        let most = slots.checked_ilog2().map_or(0, |bits| (1 << bits) * 7 / 8);
        let balances = vec![OPENING_CREDIT * RETRY; layers];
        DeadEnds { states: FxHashMap::default(), most, balances, clock: 0 }
    }

    /// Counts a node. If the cache pays in this layer, returns the clock, to be passed to
    /// [`add`](Self::add).
    #[inline(always)]
    pub fn enter(&mut self, layer: usize) -> Option<u64> {
        let balance = &mut self.balances[layer];
        let pays = *balance > 0;
        *balance += LOOK_UP_COST - if pays { LOOK_UP_COST * RETRY } else { 0 };
        self.clock += if pays { LOOK_UP_COST as u64 } else { 1 };
        pays.then_some(self.clock)
    }

    #[inline(never)]
    pub fn has(&mut self, layer: usize, state: &Bits<W>) -> bool {
        let Some(&cost) = self.states.get(state) else { return false };
        let balance = &mut self.balances[layer];
        *balance = (*balance + cost.min(1 << 40) as i64 * RETRY).min(1 << 60);
        true
    }

    /// A full table is emptied: recent states are the likeliest to come again.
    #[inline(never)]
    pub fn add(&mut self, state: Bits<W>, opened: u64) {
        if self.states.len() >= self.most {
            self.states.clear();
        }
        if self.clock - opened >= 2 && self.most > 0 {
            self.states.insert(state, self.clock - opened);
        }
    }
}
