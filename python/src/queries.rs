//! The questions about one position of a puzzle.

use std::sync::Arc;

use dlx_cover::Solver;
use dlx_puzzle::{self as puzzle, study};
use pyo3::prelude::*;

use crate::puzzle::Puzzle;
use crate::search::{Limits, Running};
use crate::solution::{Detached, Lying, Solution};
use crate::warn;

pub const GREEDY: &str = "memory was short, so pieces were chosen greedily; raise memory_limit";

/// A puzzle with the labels that stay open and the pieces that lie already.
#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Query {
    puzzle: Py<Puzzle>,
    position: Arc<Position>,
    limits: Limits,
}

struct Position {
    puzzle: Arc<puzzle::Puzzle>,
    when: String,
    board: Option<Detached>,
}

impl Position {
    fn query(&self) -> Result<study::Query<'_>, puzzle::Error> {
        let board = self.board.as_ref().map(Detached::view);
        self.puzzle.query(&self.when, board.as_ref())
    }
}

impl Query {
    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        question: impl FnOnce(&study::Query, &Solver) -> Result<T, puzzle::Error> + Send + 'static,
    ) -> PyResult<T> {
        let position = self.position.clone();
        Running::run(py, self.limits, move |solver| question(&position.query()?, solver))
    }

    fn wrap(&self, py: Python, lying: Lying) -> Solution {
        lying.of_puzzle(self.puzzle.bind(py))
    }
}

#[pymethods]
impl Query {
    #[new]
    fn new(puzzle: Py<Puzzle>, when: String, board: Option<&Solution>, limits: Limits) -> Self {
        let board = board.map(Solution::detached);
        let position = Position { puzzle: puzzle.get().0.clone(), when, board }.into();
        Query { puzzle, position, limits }
    }

    /// The best solution, or a hint of so many `more` pieces.
    fn solve(&self, py: Python, more: Option<usize>) -> PyResult<Option<Solution>> {
        let best = self.ask(py, move |query, solver| {
            let best = more.map_or_else(|| query.solve(solver), |more| query.hint(more, solver))?;
            Ok(best.map(|best| (Lying::of(&best.solution), best.is_proved)))
        })?;
        if best.as_ref().is_some_and(|(_, is_proved)| !is_proved) {
            warn(py, "the search for a solution with fewer flips was given up as too long")?;
        }
        Ok(best.map(|(lying, _)| self.wrap(py, lying)))
    }

    fn sample(&self, py: Python, draws: u64, seed: u64) -> PyResult<Vec<Solution>> {
        let drawn = self.ask(py, move |query, solver| {
            Ok(Vec::from_iter(query.sample(draws, seed, solver)?.iter().map(Lying::of)))
        })?;
        Ok(drawn.into_iter().map(|lying| self.wrap(py, lying)).collect())
    }

    /// The solution, and whether it is proved fullest.
    fn fullest(&self, py: Python) -> PyResult<(Option<Solution>, bool)> {
        let found = self.ask(py, |query, solver| {
            Ok(query.fullest(solver)?.map(|it| (Lying::of(&it.solution), it.bound == it.cells)))
        })?;
        Ok(found.map_or((None, true), |(lying, is_proved)| (Some(self.wrap(py, lying)), is_proved)))
    }

    fn nearest(&self, py: Python, from: &Solution) -> PyResult<Option<Solution>> {
        let from = from.detached();
        let found = self.ask(py, move |query, solver| {
            Ok(query.nearest(&from.view(), solver)?.map(|it| Lying::of(&it.solution)))
        })?;
        Ok(found.map(|lying| self.wrap(py, lying)))
    }

    fn why_not(&self, py: Python) -> PyResult<Option<Vec<String>>> {
        self.ask(py, |query, solver| query.why_not(solver))
    }

    /// The start and the answer of each.
    fn challenges(
        &self,
        py: Python,
        pieces: Vec<String>,
        wanted: usize,
    ) -> PyResult<Vec<(Solution, Solution)>> {
        let position = self.position.clone();
        let (best, is_proved, is_all) = Running::run(py, self.limits, move |solver| {
            let pieces = Vec::from_iter(pieces.iter().map(String::as_str));
            let set = position.puzzle.challenges(&position.when, &pieces, wanted, solver);
            set.map(|set| {
                let best = set.best.iter().map(|it| [&it.start, &it.answer].map(Lying::of));
                let is_all = set.is_every_one && set.found == set.best.len() as u64;
                (Vec::from_iter(best), set.is_proved, is_all)
            })
        })?;
        if !is_proved {
            warn(py, GREEDY)?;
        } else if !is_all && best.len() < wanted {
            warn(py, "memory sufficed for only some of the challenges; raise memory_limit")?;
        }
        Ok(best.into_iter().map(|pair| pair.map(|lying| self.wrap(py, lying)).into()).collect())
    }
}
