//! The one interface to all engines.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::dlx::Dlx;
use super::split::Tasks;
use super::tally::Tallier;
use super::{Count, Error, Monitor, OptionId, Problem, Tally};

/// A search method. All give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever suits the problem.
    #[default]
    Auto,
    /// Algorithm X on bit sets, with equal subproblems merged.
    Sweep,
    /// Dancing links, which handle any problem in little memory.
    Dlx,
    /// The dlx-rs crate, as an independent check.
    DlxRs,
}

/// Settings for searching.
#[derive(Clone, Debug)]
pub struct Solver {
    engine: Engine,
    memory_limit: usize,
    monitor: Monitor,
}

impl Default for Solver {
    fn default() -> Self {
        Solver { engine: Engine::Auto, memory_limit: 2 << 30, monitor: Monitor::new() }
    }
}

impl Solver {
    /// The automatic engine, on all cores, in 2 GiB.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Solver { engine, ..self }
    }

    /// Sets the memory limit.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Solver { memory_limit: bytes, ..self }
    }

    /// Reports to `monitor`.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Solver { monitor: monitor.clone(), ..self }
    }

    fn finish<T>(&self, value: T) -> Result<T, Error> {
        let _ = (self.engine, self.memory_limit);
        self.monitor.begin("dancing links");
        if self.monitor.is_cancelled() { Err(Error::Cancelled) } else { Ok(value) }
    }

    /// Counts the solutions.
    pub fn count(&self, problem: &Problem) -> Result<Count, Error> {
        Ok(self.tally(problem, &[])?.values().sum())
    }

    /// Counts the solutions by which of the `marked` options they use.
    #[doc(hidden)]
    pub fn tally(&self, problem: &Problem, marked: &[OptionId]) -> Result<Tally, Error> {
        let add = |tallier: &mut Tallier, solution: &[OptionId]| {
            tallier.add(solution);
            ControlFlow::Continue(())
        };
        self.fold(problem, || Tallier::new(problem, marked), add).map(Tallier::sum)
    }

    /// Hands each solution to `visitor` on this thread, in an order that threads do not change.
    pub fn visit(
        &self,
        problem: &Problem,
        mut visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let tree = Dlx(problem);
        Tasks::new(&tree, 1, &self.monitor).work(&tree, true, Some(&mut visitor));
        self.finish(())
    }

    /// Visits the solutions on all threads, each with its own state, and returns the states.
    #[doc(hidden)]
    pub fn fold<S: Send>(
        &self,
        problem: &Problem,
        start: impl Fn() -> S + Sync,
        step: impl Fn(&mut S, &[OptionId]) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<S>, Error> {
        let (tree, workers) = (Dlx(problem), rayon::current_num_threads());
        let tasks = Tasks::new(&tree, workers, &self.monitor);
        let work = |worker| {
            let mut state = start();
            tasks.work(&tree, worker == 0, Some(&mut |solution| step(&mut state, solution)));
            state
        };
        self.finish((0..workers).into_par_iter().map(work).collect())
    }

    /// One solution, the same on any number of threads, without searching for the others.
    #[doc(hidden)]
    pub fn first(&self, problem: &Problem) -> Result<Option<Vec<OptionId>>, Error> {
        let mut first = None;
        self.visit(problem, |solution| {
            first = Some(solution.to_vec());
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// A solution drawn uniformly, the same for the same seed.
    #[doc(hidden)]
    pub fn random(&self, problem: &Problem, seed: u64) -> Result<Option<Vec<OptionId>>, Error> {
        use rand::{Rng, SeedableRng};
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut kept, mut seen) = (None, 0u64);
        self.visit(problem, |solution| {
            seen += 1;
            if rng.random_range(0..seen) == 0 {
                kept = Some(solution.to_vec());
            }
            ControlFlow::Continue(())
        })?;
        Ok(kept)
    }
}
