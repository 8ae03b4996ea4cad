//! The sweep: Algorithm X on bit sets, a layer at a time, with equal subproblems merged.
//!
//! Always covering the first free cell makes many partial solutions leave the same cells free. They
//! differ only in the pieces they used, so a *state* is the free cells, and carries a 256-bit set
//! of all the subsets of pieces that reach it ([`subsets`]). One vector operation then places a
//! piece for all of them. Pieces past the eighth are counted in the state instead.
//!
//! 1. [`forward`] goes through the states by first free cell. A subset is dropped as soon as it
//!    has left more area to fillers than a solution can spare, isolated cells included.
//! 2. [`graph`] goes back and keeps the pairs of a state and a subset that can finish. What is left
//!    is a graph whose paths are exactly the solutions.
//! 3. [`paths`] counts or tallies those paths without walking them.
//!
//! Each step gives up rather than pass the memory limit, and the caller then searches depth first.

mod forward;
mod graph;
mod paths;
mod subsets;

use super::Monitor;
use super::layout::{Layout, Packing};
pub(super) use graph::Graph;
use subsets::Subsets;

/// Builds the graph of all solutions. There is none if the problem has no pieces of fixed areas,
/// is too wide, needs more than `memory` bytes, or is cancelled.
pub(super) fn solve(layout: &Layout, memory: usize, monitor: &Monitor) -> Option<Graph> {
    let subsets = Subsets::new(layout)?;
    let is_packed =
        |counter| !subsets.tracks(counter) && !layout.follows_from_areas(&layout.counters[counter]);
    let sweep =
        Sweep { packing: Packing::new(layout, is_packed)?, subsets: &subsets, memory, monitor };
    if layout.placements.len() > u16::MAX.into() {
        return None;
    }
    match sweep.packing.words {
        1 => sweep.run::<1>(),
        2 => sweep.run::<2>(),
        3..=5 => sweep.run::<5>(),
        _ => None,
    }
}

struct Sweep<'a> {
    packing: Packing<'a>,
    subsets: &'a Subsets,
    memory: usize,
    monitor: &'a Monitor,
}

impl Sweep<'_> {
    fn run<const W: usize>(&self) -> Option<Graph> {
        self.monitor.begin("sweep");
        Graph::new(self, forward::run::<W>(self)?)
    }
}
