//! A smaller problem, and the way back from its solutions to those of the original.

use std::borrow::Cow;

use super::remainder::{Columns, Remainder};
use crate::{Graph, Monitor, OptionId, Problem};

/// A smaller problem, whose solutions stand for some of the original's.
#[derive(Debug)]
pub struct Leaf<'a> {
    problem: Cow<'a, Problem>,
    /// Options of the original that are in all those solutions, and not in `problem`.
    taken: Vec<OptionId>,
    /// The original of each option, in ascending order.
    originals: Vec<OptionId>,
}

impl<'a> Leaf<'a> {
    pub(super) fn new(problem: Problem, taken: Vec<OptionId>, originals: Vec<OptionId>) -> Self {
        Leaf { problem: Cow::Owned(problem), taken, originals }
    }

    /// The leaf that has all the solutions of a problem.
    pub fn whole(problem: &'a Problem) -> Self {
        let originals = problem.options().collect();
        Leaf { problem: Cow::Borrowed(problem), taken: Vec::new(), originals }
    }

    /// The leaf of the solutions that have only these options, which are in ascending order. None
    /// if there plainly is no such solution.
    pub(crate) fn only(
        problem: &'a Problem,
        options: &[OptionId],
        monitor: &Monitor,
    ) -> Option<Self> {
        let columns = Columns::new(problem, monitor);
        let whole = Remainder::new(problem, &columns)?;
        let others = Vec::from_iter(
            monitor
                .paced(whole.live_options())
                .filter(|option| options.binary_search(option).is_err()),
        );
        let leaf = whole.without(&others, &columns)?.leaf(monitor);
        // Forced options were taken before the others were removed, so one of them may not be
        // allowed.
        leaf.taken.iter().all(|option| options.binary_search(option).is_ok()).then_some(leaf)
    }

    /// The original options that every solution of the leaf includes, and the original of each of
    /// the leaf's options.
    pub(crate) fn origins(&self) -> (&[OptionId], &[OptionId]) {
        (&self.taken, &self.originals)
    }

    pub(crate) fn is_whole(&self) -> bool {
        matches!(self.problem, Cow::Borrowed(_))
    }

    /// What is left to solve.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The solution of the original that a solution of the leaf stands for, in no particular order.
    pub fn complete(&self, solution: &[OptionId]) -> impl Iterator<Item = OptionId> {
        let chosen = solution.iter().map(|option| self.originals[option.index()]);
        self.taken.iter().copied().chain(chosen)
    }

    /// A graph of the leaf's solutions as one of the original's.
    pub(crate) fn restore(&self, graph: Graph) -> Graph {
        if self.is_whole() { graph } else { graph.renamed(&self.originals, &self.taken) }
    }
}
