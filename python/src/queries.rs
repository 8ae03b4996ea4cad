//! The questions about one position of a puzzle.

use std::collections::HashMap;
use std::sync::Arc;

use dlx_cover::Solver;
use dlx_puzzle::{self as puzzle, Placed, study};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::answers::{Numbers, options};
use crate::problem::Problem;
use crate::puzzle::Puzzle;
use crate::search::{Limits, Running};
use crate::solution::{Detached, Lying, Solution, cell};
use crate::tables::{columns, usage_table};
use crate::{bad_input, integer, warn};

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

#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Boards(Running<Lying>, Py<Puzzle>);

type Any<'py> = Bound<'py, PyAny>;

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

    /// What to warn of. A wrong date is refused here, before any search.
    fn note(&self) -> PyResult<Option<String>> {
        let Position { puzzle, when, board } = &*self.position;
        let board = board.as_ref().map(Detached::view);
        Ok(puzzle.when(when, board.as_ref()).map_err(bad_input)?.note)
    }

    fn count<'py>(&self, py: Python<'py>, distinct: bool) -> PyResult<Any<'py>> {
        let count = self.ask(py, move |query, solver| match distinct {
            true => query.count_distinct(solver),
            false => query.count(solver),
        })?;
        integer(py, &count)
    }

    fn count_by<'py>(&self, py: Python<'py>, piece: String) -> PyResult<Vec<Any<'py>>> {
        let counts = self.ask(py, move |query, solver| query.count_by(&piece, solver))?;
        counts.iter().map(|count| integer(py, count)).collect()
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

    fn solutions(&self, py: Python, distinct: bool) -> PyResult<Boards> {
        let position = self.position.clone();
        let bytes = size_of::<Placed>() * position.puzzle.piece_count();
        let search = Running::start(self.limits, bytes, move |solver, send| {
            let send = |solution: &puzzle::Solution| send(Lying::of(solution));
            match distinct {
                true => position.query()?.visit_distinct(solver, send),
                false => position.query()?.visit(solver, send),
            }
        })?;
        Ok(Boards(search, self.puzzle.clone_ref(py)))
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

    fn usage<'py>(&self, py: Python<'py>, by_piece: bool) -> PyResult<Bound<'py, PyDict>> {
        let table =
            self.ask(py, move |query, solver| Ok(usage_table(&query.usage(solver)?, by_piece)));
        columns(py, &table?)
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
            warn(py, "memory was short, so pieces were chosen greedily; raise memory_limit")?;
        } else if !is_all && best.len() < wanted {
            warn(py, "memory sufficed for only some of the challenges; raise memory_limit")?;
        }
        Ok(best.into_iter().map(|pair| pair.map(|lying| self.wrap(py, lying)).into()).collect())
    }

    /// The problem, the cell of each item that is one, and the names of the options.
    fn problem<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Problem, Vec<Option<Any<'py>>>, Vec<Any<'py>>)> {
        let query = py.detach(|| self.position.query()).map_err(bad_input)?;
        let (puzzle, problem) = (&self.position.puzzle, query.problem());
        let cells = query.cells().map(|at| at.map(|at| cell(py, puzzle, at)).transpose());
        let cells = cells.collect::<PyResult<Vec<_>>>()?;
        let mut seen = HashMap::new();
        let name = |option| {
            // The names share the tuples of the cells, which are most of their cost.
            let own =
                problem.entries(option).iter().filter_map(|it| cells[it.item.index()].as_ref());
            let (own, placement) =
                (PyTuple::new(py, Vec::from_iter(own))?, query.placement(option));
            let piece = placement.0;
            match puzzle
                .has_hidden_turns()
                .then(|| *seen.entry(placement).and_modify(|it| *it += 1).or_insert(0))
            {
                Some(repeat @ 1..) => (piece, own, repeat).into_bound_py_any(py),
                _ => (piece, own).into_bound_py_any(py),
            }
        };
        let names = problem.options().map(name).collect::<PyResult<_>>()?;
        Ok((problem.clone().into(), cells, names))
    }

    fn solution(&self, py: Python, chosen: Numbers) -> PyResult<Solution> {
        let query = self.position.query().map_err(bad_input)?;
        let chosen = options(query.problem(), &chosen).map_err(bad_input)?;
        Ok(self.wrap(py, Lying::of(&query.solution(&chosen).map_err(bad_input)?)))
    }
}

#[pymethods]
impl Boards {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Solution>> {
        Ok(self.0.next(py)?.map(|lying| lying.of_puzzle(self.1.bind(py))))
    }
}
