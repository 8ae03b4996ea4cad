//! Searches that meet their solutions one at a time, in a tree.
//!
//! A [`Tree`] tells its [`Gate`] of each node, fork and solution, and asks it before taking each
//! branch. In return it gets threads, progress, pausing and cancelling. A [`Walk`] gives half of a
//! fork's untried branches to an idle thread, which replays the path from the root to get there. So
//! no subproblem is ever copied between threads, but every explorer must see the same tree.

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

/// One thread's search of a tree, from its root. If [`Gate::node`] breaks it off, the next call
/// resumes at that node.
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
