//! One position or a whole table as an exact-cover problem, and the listing of its solutions.

use std::collections::HashMap;
use std::sync::Arc;

use dlx_puzzle::{self as puzzle, Placed, study};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::answers::{Numbers, options};
use crate::bad_input;
use crate::problem::Problem;
use crate::puzzle::Puzzle;
use crate::search::{Limits, Running};
use crate::solution::{Detached, Lying, Solution, cell};
use crate::tables::{Span, which};

#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Matrix(Py<Puzzle>, Arc<Scope>);

/// A puzzle, some of its rows, and the pieces that lie already.
struct Scope(Arc<puzzle::Puzzle>, Span, Option<Detached>);

#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Boards(Running<Lying>, Py<Puzzle>);

type Any<'py> = Bound<'py, PyAny>;

impl Scope {
    fn matrix(&self) -> Result<study::Matrix<'_>, puzzle::Error> {
        self.0.matrix(self.1.rows(), self.2.as_ref().map(Detached::view).as_ref())
    }
}

#[pymethods]
impl Matrix {
    #[new]
    fn new(puzzle: Py<Puzzle>, span: Span, board: Option<&Solution>) -> Self {
        let scope = Scope(puzzle.get().0.clone(), span, board.map(Solution::detached));
        Matrix(puzzle, scope.into())
    }

    fn solutions(&self, py: Python, distinct: bool, limits: Limits) -> PyResult<Boards> {
        let scope = self.1.clone();
        let bytes = size_of::<Placed>() * scope.0.piece_count();
        let search = Running::start(limits, bytes, move |solver, send| {
            scope.matrix()?.visit(which(distinct), solver, |solution| send(Lying::of(solution)))
        })?;
        Ok(Boards(search, self.0.clone_ref(py)))
    }

    /// The problem, its items, and the names of its options.
    fn problem<'py>(&self, py: Python<'py>) -> PyResult<(Problem, Vec<Any<'py>>, Vec<Any<'py>>)> {
        let scope = &self.1;
        let matrix = py.detach(|| scope.matrix()).map_err(bad_input)?;
        let (puzzle, problem) = (&scope.0, matrix.problem());
        let item = |(number, item): (usize, &dlx_cover::Item)| match matrix.cell(number) {
            Some(at) => cell(py, puzzle, at),
            None => item.name.as_str().into_bound_py_any(py),
        };
        let items = problem.items().iter().enumerate().map(item).collect::<PyResult<Vec<_>>>()?;
        let (may_repeat, mut seen) = (puzzle.has_hidden_turns(), HashMap::new());
        let (mut pieces, mut cells) = (HashMap::new(), Vec::new());
        let name = |option| {
            // The names share their pieces and cells, which would be most of their cost.
            let piece = matrix.piece(option);
            let piece =
                &*pieces.entry(piece).or_insert_with(|| piece.map(|it| PyString::new(py, it)));
            let own = problem.entries(option).iter().map(|it| it.item.index());
            cells.extend(own.filter(|&at| matrix.cell(at).is_some()).map(|at| &items[at]));
            let own = PyTuple::new(py, cells.drain(..))?;
            match may_repeat.then(|| {
                *seen.entry(matrix.placement(option)).and_modify(|it| *it += 1).or_insert(0)
            }) {
                Some(repeat @ 1..) => (piece, own, repeat).into_bound_py_any(py),
                _ => (piece, own).into_bound_py_any(py),
            }
        };
        let names = problem.options().map(name).collect::<PyResult<_>>()?;
        Ok((problem.clone().into(), items, names))
    }

    fn solution(&self, py: Python, chosen: Numbers) -> PyResult<Solution> {
        let matrix = self.1.matrix().map_err(bad_input)?;
        let chosen = options(matrix.problem(), &chosen).map_err(bad_input)?;
        Ok(Lying::of(&matrix.solution(&chosen).map_err(bad_input)?).of_puzzle(self.0.bind(py)))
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
