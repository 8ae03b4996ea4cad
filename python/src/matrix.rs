//! One position or a whole table as an exact-cover problem, and the listing of its solutions.

use std::collections::HashMap;

use dlx_puzzle::study::Matrix;
use dlx_puzzle::{Error, Placed};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::answers::{Numbers, options};
use crate::bad_input;
use crate::job::{Job, Span, which};
use crate::problem::Problem;
use crate::search::Running;
use crate::solution::{Solution, cell};

/// An iterator of a puzzle's solutions.
#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Boards(Running<Solution>);

type Objects<'py> = Vec<Bound<'py, PyAny>>;

fn matrix<'j>(job: &'j Job, span: &Span) -> Result<Matrix<'j>, Error> {
    job.0.matrix(span.rows(), job.board().as_ref())
}

#[pyfunction]
pub fn boards(job: Job, span: Span, distinct: bool) -> PyResult<Boards> {
    let bytes = size_of::<Placed>() * job.0.piece_count();
    let search = Running::start(job.2, bytes, move |solver, send| {
        matrix(&job, &span)?.visit(which(distinct), solver, |found| send(job.0.own(found)))
    });
    search.map(Boards)
}

/// The problem, its items, and the names of its options.
#[pyfunction]
pub fn problem_of(
    py: Python<'_>,
    job: Job,
    span: Span,
) -> PyResult<(Problem, Objects<'_>, Objects<'_>)> {
    let matrix = py.detach(|| matrix(&job, &span)).map_err(bad_input)?;
    let (puzzle, problem) = (&job.0, matrix.problem());
    let item = |(number, item): (usize, &dlx_cover::Item)| match matrix.cell(number) {
        Some(at) => cell(py, puzzle, at),
        None => item.name.as_str().into_bound_py_any(py),
    };
    let items = problem.items().iter().enumerate().map(item).collect::<PyResult<Vec<_>>>()?;
    let (may_repeat, mut seen) = (puzzle.has_hidden_turns(), HashMap::new());
    let (mut pieces, mut cells) = (HashMap::new(), Vec::new());
    let name = |option| {
        // The names share the objects for pieces and cells, which would otherwise be most of their cost.
        let piece = matrix.piece(option);
        let piece = &*pieces.entry(piece).or_insert_with(|| piece.map(|it| PyString::new(py, it)));
        let own = problem.entries(option).iter().map(|it| it.item.index());
        cells.extend(own.filter(|&at| matrix.cell(at).is_some()).map(|at| &items[at]));
        let own = PyTuple::new(py, cells.drain(..))?;
        let repeat =
            || *seen.entry(matrix.placement(option)).and_modify(|it| *it += 1).or_insert(0);
        match may_repeat.then(repeat) {
            Some(repeat @ 1..) => (piece, own, repeat).into_bound_py_any(py),
            _ => (piece, own).into_bound_py_any(py),
        }
    };
    let names = problem.options().map(name).collect::<PyResult<_>>()?;
    Ok((problem.clone().into(), items, names))
}

/// The board that a solution of that problem stands for.
#[pyfunction]
pub fn board_of(job: Job, span: Span, chosen: Numbers) -> PyResult<Solution> {
    let matrix = matrix(&job, &span).map_err(bad_input)?;
    let chosen = options(matrix.problem(), &chosen).map_err(bad_input)?;
    Ok(job.0.own(&matrix.solution(&chosen).map_err(bad_input)?))
}

#[pymethods]
impl Boards {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Solution>> {
        self.0.next(py)
    }
}
