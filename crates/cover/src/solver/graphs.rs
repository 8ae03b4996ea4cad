//! Questions to the graph of all solutions.

use super::{Engine, Solver};
use crate::{Count, Error, Graph, NoRoom, OptionId, Problem, Solutions, Technique, plan};

impl Solver {
    /// The solutions, to be counted, drawn or priced with this solver's settings.
    ///
    /// # Errors
    ///
    /// If the search is cancelled.
    pub fn solutions<'a>(&self, problem: &'a Problem) -> Result<Solutions<'a>, Error> {
        self.here(|settings| Ok(Solutions::new(problem, self, settings)))
    }

    /// Builds an answer from graphs that together hold each solution exactly once. `start` makes an
    /// empty answer, and `ask` adds a graph to it. `ask` may run on several threads at a time. If
    /// it returns [`NoRoom`] it must have added nothing, and gets that graph again as smaller ones.
    ///
    /// ```
    /// use std::sync::Mutex;
    /// use dlx_cover::{Count, Graph, Problem, Solver, locked};
    ///
    /// let problem: Problem = "a b \n a \n b \n a b".parse()?;
    /// let add = |total: &Mutex<Count>, graph: Graph| Ok(*locked(total) += &graph.count());
    /// assert_eq!(*locked(&Solver::new().ask(&problem, Mutex::default, add)?), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ask<A: Send + Sync>(
        &self,
        problem: &Problem,
        start: impl Fn() -> A + Sync,
        ask: impl Fn(&A, Graph) -> Result<(), NoRoom> + Sync,
    ) -> Result<A, Error> {
        self.in_pool(|settings| plan::ask(problem, settings, &start, &ask))
    }

    /// For each option, the solutions that use it.
    pub fn usage(&self, problem: &Problem) -> Result<Vec<Count>, Error> {
        self.solutions(problem)?.usage()
    }

    /// The number of solutions and one drawn uniformly, the same for the same seed.
    pub fn random(
        &self,
        problem: &Problem,
        seed: u64,
    ) -> Result<Option<(Count, Vec<OptionId>)>, Error> {
        let (total, mut drawn) = self.draw(problem, 1, seed)?;
        Ok(drawn.pop().map(|options| (total, options)))
    }

    /// The number of solutions, and some independent uniform draws.
    pub fn draw(
        &self,
        problem: &Problem,
        draws: u64,
        seed: u64,
    ) -> Result<(Count, Vec<Vec<OptionId>>), Error> {
        // Simplifying is turned off, because a later release may simplify differently, which would
        // change what a seed draws.
        let solver = self.clone().engine(Engine::Auto).without(Technique::Simplifying);
        solver.solutions(problem)?.count_and_sample(draws, seed)
    }
}
