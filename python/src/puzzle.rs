//! A puzzle and its solutions.

use std::path::PathBuf;
use std::sync::Arc;

use dlx_output::{Value, count_table, inline_svg};
use dlx_puzzle::study::{self, CountJob, Question};
use dlx_puzzle::{self as puzzle, Encoding, LabelId, Open, Placed, When, today};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::search::{Limits, Running};
use crate::{bad_input, integer};

#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Puzzle(Arc<puzzle::Puzzle>);

/// A solution of a puzzle. It prints as its board, and draws itself in a notebook.
#[pyclass(frozen, eq, module = "dlx_calendar")]
#[derive(PartialEq)]
pub struct Solution {
    open: Vec<LabelId>,
    placed: Vec<Placed>,
    puzzle: Arc<puzzle::Puzzle>,
}

#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Boards(Running<Solution>);

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn load(py: Python, name: PathBuf) -> PyResult<Self> {
        py.detach(|| puzzle::Puzzle::load(name))
            .map(|puzzle| Puzzle(puzzle.into()))
            .map_err(bad_input)
    }

    #[staticmethod]
    fn parse(py: Python, text: &str) -> PyResult<Self> {
        py.detach(|| puzzle::Puzzle::from_toml(text))
            .map(|puzzle| Puzzle(puzzle.into()))
            .map_err(bad_input)
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    /// What to warn of for the puzzle, or for a question about it.
    fn warning(&self, when: Option<&str>) -> Option<String> {
        match when {
            None => self.0.flaw().map(|flaw| format!("there is no solution, because {flaw}")),
            Some(when) => When::parse(&self.0, when, today).ok()?.note,
        }
    }

    fn count<'py>(
        &self,
        py: Python<'py>,
        when: String,
        distinct: bool,
        limits: Limits,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (puzzle, count) = (
            self.0.clone(),
            if distinct { puzzle::Puzzle::count_distinct } else { puzzle::Puzzle::count },
        );
        integer(
            py,
            &Running::run(py, limits, move |solver, _| {
                count(&puzzle, &when, solver).map_err(bad_input)
            })?,
        )
    }

    fn solve(&self, py: Python, when: &str, limits: Limits) -> PyResult<Option<Solution>> {
        let (puzzle, open) = (self.0.clone(), self.open(when)?);
        let best = Running::run(py, limits, move |solver, _| {
            let encoding = Encoding::new(&puzzle, &open, &[]).map_err(bad_input)?;
            let best = study::best(&encoding, solver).map_err(bad_input)?;
            Ok(best.map(|best| (Solution::of(&puzzle, &best.solution), best.is_proved)))
        })?;
        if best.as_ref().is_some_and(|(_, is_proved)| !is_proved) {
            let message = c"the search for a solution with fewer flips was given up as too long";
            PyErr::warn(py, &py.get_type::<pyo3::exceptions::PyUserWarning>(), message, 2)?;
        }
        Ok(best.map(|(solution, _)| solution))
    }

    fn solutions(&self, when: String, distinct: bool, limits: Limits) -> PyResult<Boards> {
        // So that a wrong date is refused here, and not by the first solution.
        self.open(&when)?;
        let puzzle = self.0.clone();
        let search = Running::start(
            limits,
            size_of::<Placed>() * puzzle.piece_count(),
            move |solver, _, send| {
                let send = |solution: &puzzle::Solution| send(Solution::of(&puzzle, solution));
                let ended = if distinct {
                    puzzle.visit_distinct(&when, solver, send)
                } else {
                    puzzle.visit(&when, solver, send)
                };
                ended.map_err(bad_input)
            },
        );
        search.map(Boards)
    }

    /// The columns of the table of all dates, or else of all sets of open cells.
    fn table<'py>(
        &self,
        py: Python<'py>,
        of_dates: bool,
        limits: Limits,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (puzzle, question) =
            (self.0.clone(), if of_dates { Question::Dates } else { Question::All });
        let table = Running::run(py, limits, move |solver, _| {
            let job = CountJob::new(&puzzle, question, &[]).map_err(bad_input)?;
            Ok(count_table(&job.run(solver).map_err(bad_input)?, None))
        })?;
        let columns = PyDict::new(py);
        for (at, name) in table.columns().iter().enumerate() {
            let value = |row: &[Value]| match &row[at] {
                Value::Count(count) => integer(py, count),
                Value::Empty => py.None().into_bound_py_any(py),
                text => text.to_string().into_bound_py_any(py),
            };
            columns.set_item(name, table.rows().map(value).collect::<PyResult<Vec<_>>>()?)?;
        }
        Ok(columns)
    }
}

impl Puzzle {
    fn open(&self, when: &str) -> PyResult<Open> {
        Ok(Open::Labels(When::parse(&self.0, when, today).map_err(bad_input)?.labels))
    }
}

impl Solution {
    fn of(puzzle: &Arc<puzzle::Puzzle>, solution: &puzzle::Solution) -> Self {
        let placed = solution.pieces().iter().map(|piece| piece.placed()).collect();
        Solution { open: solution.open_labels().to_vec(), placed, puzzle: puzzle.clone() }
    }

    fn get(&self) -> puzzle::Solution<'_> {
        puzzle::Solution::new(&self.puzzle, &self.open, &self.placed, &[])
    }
}

#[pymethods]
impl Solution {
    /// The labels that stay open.
    #[getter]
    fn open(&self) -> Vec<&str> {
        self.get().open().collect()
    }

    /// Each piece's name, whether it is flipped, and its cells as (row, column) or (layer, row, column).
    #[getter]
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Vec<(&str, bool, Bound<'py, PyAny>)>> {
        let cells = |piece: &puzzle::PlacedPiece| match self.puzzle.board().grid().is_solid() {
            true => Vec::from_iter(piece.cells_in_layers()).into_bound_py_any(py),
            false => Vec::from_iter(piece.cells()).into_bound_py_any(py),
        };
        self.get()
            .pieces()
            .iter()
            .map(|piece| Ok((piece.name(), piece.is_flipped(), cells(piece)?)))
            .collect()
    }

    fn __repr__(&self) -> String {
        self.get().to_string()
    }

    fn _repr_svg_(&self) -> String {
        inline_svg(&self.get())
    }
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
