//! Solutions one at a time: the first, or all.

use std::ops::ControlFlow;

use rand::SeedableRng;

use super::{Solver, States};
use crate::search::{Job, Sink, Visitor};
use crate::{Error, Graph, OptionId, Problem, Proof, Random, plan};

impl Solver {
    /// [`visit`](Self::visit) for the solutions that [`count_distinct`](Self::count_distinct) counts.
    pub fn for_each_distinct(
        &self,
        problem: &Problem,
        mut visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.here(|settings| plan::visit_orbits(problem, &self.symmetries, settings, &mut visitor))
    }

    /// Hands each solution to `visitor`, as its options in ascending order, until it breaks.
    ///
    /// The search runs on the calling thread. The order of the solutions depends on the problem,
    /// the engine and the version of this crate, and on nothing else.
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    pub fn visit(
        &self,
        problem: &Problem,
        mut visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut sorted = Vec::new();
        self.here(|settings| {
            plan::visit(problem, settings, &mut |solution| {
                solution.clone_into(&mut sorted);
                sorted.sort_unstable();
                visitor(&sorted)
            })
        })
    }

    /// Visits the solutions on all threads, each with a state of its own, and returns the states.
    /// Options and solutions come in any order. The first may come only after most of the work.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    ///
    /// let problem: dlx_cover::Problem = "a b \n a \n b \n a b".parse()?;
    /// let sizes = dlx_cover::Solver::new().fold(&problem, || 0, |sum, it| Continue(*sum += it.len()))?;
    /// assert_eq!(sizes.iter().sum::<usize>(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fold<S: Send>(
        &self,
        problem: &Problem,
        start: impl Fn() -> S + Sync,
        step: impl Fn(&mut S, &[OptionId]) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<S>, Error> {
        let states = States::new();
        let lend = |work: &mut dyn FnMut(Visitor)| {
            states.lend(&start, |state| work(&mut |solution| step(state, solution)));
        };
        self.in_pool(|settings| plan::list(problem, settings, &lend))?;
        Ok(states.into_vec())
    }

    /// Like [`fold`](Self::fold), for the solutions of a graph that [`ask`](Self::ask) has given.
    pub fn fold_graph<S: Send>(
        &self,
        graph: Graph,
        start: impl Fn() -> S + Sync,
        step: impl Fn(&mut S, &[OptionId]) + Sync,
    ) -> Vec<S> {
        let states = States::new();
        let lend = |work: &mut dyn FnMut(Visitor)| {
            states.lend(&start, |state| {
                work(&mut |solution| {
                    step(state, solution);
                    ControlFlow::Continue(())
                });
            });
        };
        let (sink, threads) = (Sink::Each(&lend), rayon::current_num_threads());
        let _ = Job::new(sink, 0, threads, &self.monitor).answer(graph);
        states.into_vec()
    }

    /// Estimates the work of [`visit`](Self::visit) on a puzzle's problem, from a few random paths.
    pub fn work_to_visit(&self, problem: &Problem) -> Result<f64, Error> {
        self.run(1, |settings| Ok(plan::tree_size(problem, settings)))
    }

    /// Some solution, as its options in ascending order. It is the same on any threads and in any memory.
    pub fn first(&self, problem: &Problem) -> Result<Option<Vec<OptionId>>, Error> {
        self.in_pool(|settings| plan::first(problem, settings))
    }

    /// Some solution that varies with the seed: the [`first`](Self::first) once items and options are shuffled. It
    /// needs no count, and so is not uniform as [`Solutions::sample`](crate::Solutions::sample) is.
    ///
    /// ```
    /// use std::collections::BTreeSet;
    /// use dlx_cover::{Problem, Solver};
    ///
    /// let problem: Problem = "a b \n a \n b \n b".parse()?;
    /// let found = (0..20).map(|seed| Solver::new().first_by_seed(&problem, seed));
    /// assert_eq!(found.collect::<Result<BTreeSet<_>, _>>()?.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn first_by_seed(
        &self,
        problem: &Problem,
        seed: u64,
    ) -> Result<Option<Vec<OptionId>>, Error> {
        let (shuffled, order) = problem.shuffled(&mut Random::seed_from_u64(seed));
        let mut first = self.first(&shuffled)?;
        if let Some(options) = &mut first {
            options.iter_mut().for_each(|option| *option = order[option.index()]);
            options.sort_unstable();
        }
        Ok(first)
    }

    /// Looks for a [`Proof`] by arithmetic that there is no solution. `None` says nothing, since
    /// many unsolvable problems have no such proof.
    pub fn refute(&self, problem: &Problem) -> Result<Option<Proof>, Error> {
        self.here(|settings| plan::refute(problem, settings))
    }
}
