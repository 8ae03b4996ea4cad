//! A puzzle: loading or building it, and reading its positions.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

use dlx_puzzle::study::{Boxes, PieceFacts};
use dlx_puzzle::{self as puzzle, Flips, Source, listed};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};

use crate::solution::Solution;
use crate::values::Integer;
use crate::{bad_input, warn};

#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Puzzle(puzzle::Puzzle);

/// A reference to a [`Puzzle`] that a search's thread can clone without the GIL. It keeps the Python
/// object, so that a pickle of many solutions holds their puzzle only once.
#[derive(Clone)]
pub struct Shared(pub Arc<Py<Puzzle>>);

impl FromPyObject<'_, '_> for Shared {
    type Error = PyErr;

    fn extract(puzzle: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(Shared(Arc::new(puzzle.extract()?)))
    }
}

impl Deref for Shared {
    type Target = puzzle::Puzzle;

    fn deref(&self) -> &puzzle::Puzzle {
        &self.0.get().0
    }
}

/// The sides of a box that replaces the board, and the pieces that may be turned over.
#[derive(FromPyObject)]
pub struct Variant(Option<String>, Option<Vec<String>>);

type Cells = Vec<Vec<i32>>;

/// A dict of some fields of a struct, under their names.
macro_rules! fields {
    ($py:expr, $of:expr, $($field:ident),*) => {
        [$((stringify!($field), $of.$field.into_bound_py_any($py)?)),*].into_py_dict($py)?
    };
}

impl Variant {
    pub fn apply(self, source: Result<Source, puzzle::Error>) -> PyResult<(Source, Flips)> {
        let mut source = source.map_err(bad_input)?;
        if let Some(text) = self.0 {
            let sides = text.parse().ok().filter(|it: &Boxes| !it.has('m') && !it.has('n'));
            let fault = || bad_input(format!("box must be like '5x12' or (2, 5, 6), not {text:?}"));
            source = source.in_box(&sides.ok_or_else(fault)?.sides(0, 0));
        }
        let only = |names: Vec<_>| if names.is_empty() { Flips::None } else { Flips::Only(names) };
        Ok((source, self.1.map_or(Flips::AsWritten, only)))
    }
}

impl Puzzle {
    fn of(puzzle: Result<puzzle::Puzzle, puzzle::Error>) -> PyResult<Self> {
        puzzle.map(Puzzle).map_err(bad_input)
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (text, variant = Variant(None, None)))]
    fn new(py: Python, text: &str, variant: Variant) -> PyResult<Self> {
        py.detach(|| {
            let (source, flips) = variant.apply(Source::from_bytes("puzzle", text.as_bytes()))?;
            Self::of(source.puzzle(&flips))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.to_toml(),))
    }

    #[staticmethod]
    fn load(py: Python, name: PathBuf, problem: Option<usize>, variant: Variant) -> PyResult<Self> {
        py.detach(|| {
            let (source, flips) = variant.apply(Source::load_problem(&name, problem))?;
            Self::of(source.puzzle(&flips))
        })
    }

    #[staticmethod]
    fn build(
        py: Python,
        keys: &str,
        board: Vec<(Vec<i32>, String)>,
        pieces: Vec<(String, Cells, String)>,
    ) -> PyResult<Self> {
        let mut builder = puzzle::Puzzle::builder().keys(keys);
        for (cell, word) in board {
            builder = builder.cells([cell], &word);
        }
        for (name, cells, keys) in pieces {
            builder = builder.piece(&name, cells, &keys);
        }
        Self::of(py.detach(|| builder.build()))
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    fn describe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let it = py.detach(|| self.0.describe()).map_err(bad_input)?;
        let piece = |it: PieceFacts| {
            let copies = it.copies.as_ref().map_or((0, None), |it| (*it.start(), Some(*it.end())));
            let piece = fields!(py, it, name, cells, flips, forms, placements, same_as);
            piece.set_item("copies", copies).map(|()| piece)
        };
        let board = fields!(py, it.board, grid, cells, always_covered, optional);
        board.set_item("labels", it.board.labels.into_py_dict(py)?)?;
        let all = fields!(py, it, forms, placements, open_cells, open_sets, dates, unfit_dates);
        let matrix = fields!(py, it, items, piece_items, options, label_options, symmetries);
        all.update(matrix.as_mapping())?;
        all.set_item("form_combinations", it.form_combinations.map(Integer))?;
        all.set_item("placement_combinations", it.placement_combinations.map(Integer))?;
        all.set_item("board", board)?;
        all.set_item("pieces", it.pieces.into_iter().map(piece).collect::<PyResult<Vec<_>>>()?)?;
        Ok(all)
    }

    fn flaw(&self) -> Option<String> {
        self.0.flaw().map(ToString::to_string)
    }

    /// A warning about `when`, if there is one. A wrong date is refused here, before any search.
    fn note(&self, when: &str, board: Option<&Solution>) -> PyResult<Option<String>> {
        Ok(self.0.when(when, board.map(Solution::view).as_ref()).map_err(bad_input)?.note)
    }

    fn position(this: &Bound<Self>, text: &str) -> PyResult<Solution> {
        let puzzle = Shared(this.clone().unbind().into());
        let (position, doubtful) =
            puzzle.read_position("board", text.as_bytes()).map_err(bad_input)?;
        if !doubtful.is_empty() {
            let names = listed(doubtful.iter().map(|&piece| &puzzle.piece(piece).name));
            let remark =
                format!("the copies of {names} can be told apart in several ways; one is taken");
            warn(this.py(), &remark)?;
        }
        Ok(puzzle.own(&position))
    }

    fn place(
        this: &Bound<Self>,
        pieces: Vec<String>,
        board: Option<&Solution>,
    ) -> PyResult<Solution> {
        let (puzzle, board) = (Shared(this.clone().unbind().into()), board.map(Solution::view));
        Ok(puzzle.own(&puzzle.place(&pieces, board.as_ref()).map_err(bad_input)?))
    }
}
