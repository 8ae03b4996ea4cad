//! Counts: plain, up to symmetry, refined and estimated.

use std::collections::BTreeMap;

use super::{Solver, States};
use crate::search::dlx::Dlx;
use crate::search::tree::estimate::estimate;
use crate::solutions::Marks;
use crate::{
    Cost, Count, Error, Estimate, Graph, Key, OptionId, Problem, Strip, StripShape, Tally, plan,
};

impl Solver {
    /// Counts the solutions, without visiting each one where that is possible.
    ///
    /// # Errors
    ///
    /// If the engine cannot express the problem, or the search is cancelled.
    pub fn count(&self, problem: &Problem) -> Result<Count, Error> {
        self.in_pool(|settings| plan::count_all(problem, &self.symmetries, settings))
    }

    /// The number of solutions, or `limit` if there are more. It stops as soon as it knows.
    ///
    /// ```
    /// use dlx_cover::{Problem, Solver};
    ///
    /// let problem: Problem = "a \n a \n a \n a".parse()?;
    /// assert_eq!(Solver::new().count_up_to(&problem, 2)?, 2);
    /// assert_eq!(Solver::new().count_up_to(&problem, 9)?, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_up_to(&self, problem: &Problem, limit: u64) -> Result<u64, Error> {
        let count = self.clone().wanting(limit).count(problem)?;
        Ok(count.to_u64().map_or(limit, |count| count.min(limit)))
    }

    /// Counts the solutions up to [symmetry](Self::symmetries), that is, their orbits.
    ///
    /// ```
    /// use dlx_cover::{Problem, Solver};
    ///
    /// let problem: Problem = "a b c \n a b \n c \n a \n b c".parse()?;
    /// let solver = Solver::new().symmetries(vec![vec![0, 1, 2], vec![2, 1, 0]]);
    /// assert_eq!(solver.count(&problem)?, 2);
    /// assert_eq!(solver.count_distinct(&problem)?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_distinct(&self, problem: &Problem) -> Result<Count, Error> {
        self.in_pool(|settings| plan::count_orbits(problem, &self.symmetries, None, settings))
    }

    /// Like [`count_distinct`](Self::count_distinct), given the number of `all` solutions. Only the
    /// symmetric ones are then left to count.
    pub fn count_distinct_of(&self, problem: &Problem, all: &Count) -> Result<Count, Error> {
        self.in_pool(|settings| plan::count_orbits(problem, &self.symmetries, Some(all), settings))
    }

    /// Counts the solutions by which of the `marked` options they use.
    ///
    /// ```
    /// let problem: dlx_cover::Problem = "a b \n a \n b \n b \n a b".parse()?;
    /// let a = problem.option(0).unwrap();
    /// let tally = dlx_cover::Solver::new().tally(&problem, &[a])?;
    /// assert_eq!(Vec::from_iter(tally), [(vec![], 1u64.into()), (vec![a], 2u64.into())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tally(&self, problem: &Problem, marked: &[OptionId]) -> Result<Tally, Error> {
        if marked.is_empty() {
            let count = self.count(problem)?;
            return Ok((!count.is_zero()).then(|| (Vec::new(), count)).into_iter().collect());
        }
        self.in_pool(|settings| plan::tally(problem, marked, settings))
    }

    /// Counts the solutions by the sum of their options' marks. Each thread adds counts to a state
    /// of its own, a key perhaps several times, and the states are returned.
    pub fn tally_by<K: Key, S: Send>(
        &self,
        problem: &Problem,
        mark: impl Fn(OptionId) -> K,
        start: impl Fn() -> S + Sync,
        add: impl Fn(&mut S, K, Count) + Sync,
    ) -> Result<Vec<S>, Error> {
        let marks = Marks::new(problem.option_count(), mark);
        let ask = |states: &States<S>, graph: Graph| {
            graph.tally(&marks, &|counts| {
                states.lend(&start, |state| {
                    counts.drain(..).for_each(|(key, count)| add(state, key, count))
                });
            })
        };
        Ok(self.ask(problem, States::new, ask)?.into_vec())
    }

    /// Counts the solutions by the sum of a `weight` on their options. Sums that do not occur are left out.
    ///
    /// ```
    /// let problem: dlx_cover::Problem = "a b \n a \n b \n a b".parse()?;
    /// let by_size = dlx_cover::Solver::new().count_by(&problem, |_| 1)?;
    /// assert_eq!(Vec::from_iter(by_size), [(1, 1u64.into()), (2, 1u64.into())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_by(
        &self,
        problem: &Problem,
        weight: impl Fn(OptionId) -> i64 + Sync,
    ) -> Result<BTreeMap<i128, Count>, Error> {
        self.in_pool(|settings| plan::count_by(problem, &|option| weight(option).into(), settings))
    }

    /// Counts the solutions by their total [cost](crate::ProblemBuilder::cost).
    pub fn count_by_cost(&self, problem: &Problem) -> Result<BTreeMap<Cost, Count>, Error> {
        let unit = problem.costs.unit();
        let sums = self.in_pool(|settings| {
            plan::count_by(problem, &|option| unit.of(problem.costs.of(option)), settings)
        })?;
        Ok(sums.into_iter().map(|(units, count)| (unit.cost(units), count)).collect())
    }

    /// Prepares the counts of a [`Strip`] of any length. Returns `None` if the shape has no cells,
    /// or the strip is too wide for a transfer matrix or for the memory.
    pub fn strip(&self, problem: &Problem, shape: StripShape) -> Result<Option<Strip>, Error> {
        self.here(|settings| Ok(Strip::new(problem, shape, settings.job())))
    }

    /// Estimates the solutions and the size of the dancing-links tree from random paths.
    ///
    /// ```
    /// let problem: dlx_cover::Problem = "a b \n a \n a \n b \n b".parse()?;
    /// let estimate = dlx_cover::Solver::new().estimate(&problem, 100, 1)?;
    /// assert!((estimate.solutions.value - 4.0).abs() < 1e-9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self, problem: &Problem, probes: u64, seed: u64) -> Result<Estimate, Error> {
        self.in_pool(|_| Ok(estimate(&Dlx(problem), probes, seed, &self.monitor)))
    }
}
