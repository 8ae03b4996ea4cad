//! The solver's questions for a shard's leaves, answered in the options of the whole problem.

use std::ops::ControlFlow;

use crate::simplify::Leaf;
use crate::{Error, Graph, NoRoom, OptionId, Solver, Tally};

impl Leaf<'_> {
    /// [`Solver::ask`] in the options of the original.
    pub fn ask<A: Send + Sync>(
        &self,
        solver: &Solver,
        start: impl Fn() -> A + Sync,
        ask: impl Fn(&A, Graph) -> Result<(), NoRoom> + Sync,
    ) -> Result<A, Error> {
        solver.ask(self.problem(), start, |answer, graph| ask(answer, self.restore(graph)))
    }

    /// [`Solver::tally`] in the options of the original.
    pub fn tally(&self, solver: &Solver, marked: &[OptionId]) -> Result<Tally, Error> {
        let mut marked = marked.to_vec();
        marked.sort_unstable();
        let local = |option| self.origins().1.binary_search(option).ok();
        let left: Vec<_> = marked.iter().filter_map(local).map(|at| OptionId(at as u32)).collect();
        let in_original = |(key, count): (Vec<OptionId>, _)| {
            let is_marked = |option: &OptionId| marked.binary_search(option).is_ok();
            let mut key: Vec<_> = self.complete(&key).filter(is_marked).collect();
            key.sort_unstable();
            (key, count)
        };
        Ok(solver.tally(self.problem(), &left)?.into_iter().map(in_original).collect())
    }

    /// [`Solver::fold`] in the options of the original.
    pub fn fold<S: Send>(
        &self,
        solver: &Solver,
        start: impl Fn() -> S + Sync,
        step: impl Fn(&mut S, &[OptionId]) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<S>, Error> {
        let is_whole = self.is_whole();
        let in_original = |(state, completed): &mut (S, Vec<OptionId>), solution: &[OptionId]| {
            if is_whole {
                return step(state, solution);
            }
            completed.clear();
            completed.extend(self.complete(solution));
            step(state, completed)
        };
        let states = solver.fold(self.problem(), || (start(), Vec::new()), in_original)?;
        Ok(states.into_iter().map(|(state, _)| state).collect())
    }
}
