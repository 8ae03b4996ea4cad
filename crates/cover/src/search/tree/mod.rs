//! Searches that meet their solutions one at a time, in a tree.
//!
//! A [`Tree`] only tells its [`Gate`] of each node, fork and solution, and asks it before each
//! branch. That gives it threads, progress, pausing and cancelling: a [`Walk`] hands half of what is
//! left of a fork to any idle thread, which finds its way there from the root. So no subproblem is
//! ever copied between threads.

pub(crate) mod estimate;
mod gate;
mod milestones;
mod paths;
mod probes;
mod walk;

use std::ops::ControlFlow;

use crate::{Monitor, Problem};

pub(crate) use gate::Gate;
pub(crate) use paths::Paths;
pub(crate) use probes::probe;
pub(crate) use walk::Walk;

/// About the work of setting a tree up.
pub(crate) fn fee(problem: &Problem) -> u64 {
    5_000 + 20 * problem.entry_count() as u64
}

/// One thread's means to explore a tree from its root. If [`Gate::node`] breaks it off, the next
/// call goes on from that node.
pub(crate) type Explorer<'a> = Box<dyn FnMut(&mut Gate) -> ControlFlow<()> + Send + 'a>;

/// A search tree, in which the same branches lead to the same fork for every explorer.
pub(crate) trait Tree: Sync {
    fn explorer(&self, monitor: &Monitor) -> Explorer<'_>;

    /// About the bytes of an explorer, where those grow with the problem.
    fn explorer_bytes(&self) -> usize {
        0
    }

    /// The work of a node, and of an update.
    fn prices(&self) -> Prices;
}

#[derive(Clone, Copy)]
pub(crate) struct Prices {
    pub node: u64,
    pub update: u64,
}
