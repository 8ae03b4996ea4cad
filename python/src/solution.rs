//! A solution of a puzzle, or a part of one.

use std::hash::{Hash, Hasher};

use dlx_output::inline_svg;
use dlx_puzzle::{self as puzzle, LabelId, PieceId, Placed, PlacementId};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::bad_input;
use crate::puzzle::{Puzzle, Shared};

/// A solution of a puzzle, or a part of one. It prints as its board, and draws itself in a notebook.
#[pyclass(frozen, eq, hash, from_py_object, module = "dlx_calendar")]
#[derive(Clone)]
pub struct Solution {
    puzzle: Shared,
    open: Vec<LabelId>,
    placed: Vec<Placed>,
}

/// What a pickle keeps: the puzzle, the open labels, and each piece with its placement.
type State<P> = (P, Vec<usize>, Vec<(usize, usize)>);

impl Shared {
    /// A solution of this puzzle that borrows nothing, and so can go to Python.
    pub fn own(&self, solution: &puzzle::Solution) -> Solution {
        let (open, placed) = (solution.open_labels().to_vec(), solution.placed());
        Solution { puzzle: self.clone(), open, placed }
    }
}

/// A cell as its row and column, after its layer in a solid.
pub fn cell<'py>(
    py: Python<'py>,
    puzzle: &puzzle::Puzzle,
    (layer, row, column): (usize, usize, usize),
) -> PyResult<Bound<'py, PyAny>> {
    match puzzle.board().grid().is_solid() {
        true => (layer, row, column).into_bound_py_any(py),
        false => (row, column).into_bound_py_any(py),
    }
}

impl Solution {
    pub fn view(&self) -> puzzle::Solution<'_> {
        puzzle::Solution::new(&self.puzzle, &self.open, &self.placed, &[])
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&*self.puzzle, &*other.puzzle);
        (&self.open, &self.placed) == (&other.open, &other.placed)
            && (std::ptr::eq(ours, theirs) || ours == theirs)
    }
}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.open, &self.placed).hash(state);
    }
}

#[pymethods]
impl Solution {
    /// From the state that a pickle keeps.
    #[new]
    fn new(state: State<Shared>) -> PyResult<Self> {
        let (puzzle, open, placed) = state;
        let own = &*puzzle;
        let place = |(piece, placement): (usize, usize)| {
            let piece = (piece < own.pieces().len()).then(|| PieceId::new(piece))?;
            let placement =
                (placement < own.placements().len()).then(|| PlacementId::new(placement))?;
            (own.placement(placement).class == own.class_of(piece))
                .then_some(Placed { piece, placement })
        };
        let label = |label| (label < own.board().labels().len()).then(|| LabelId::new(label));
        match (open.into_iter().map(label).collect(), placed.into_iter().map(place).collect()) {
            (Some(open), Some(placed)) => Ok(Solution { puzzle, open, placed }),
            _ => Err(bad_input("the pickle is damaged")),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (State<&Py<Puzzle>>,)) {
        let open = self.open.iter().map(|label| label.index()).collect();
        let placed = self.placed.iter().map(|it| (it.piece.index(), it.placement.index()));
        (py.get_type::<Self>(), ((&self.puzzle.0, open, placed.collect()),))
    }

    /// The labels that stay open.
    #[getter]
    fn open(&self) -> Vec<&str> {
        self.view().open().collect()
    }

    /// Each piece's name, whether it is flipped, and its cells as (row, column) or (layer, row, column).
    #[getter]
    #[expect(clippy::type_complexity, reason = "Python gets tuples")]
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Vec<(&str, bool, Vec<Bound<'py, PyAny>>)>> {
        let view = self.view();
        let cells = |piece: &puzzle::PlacedPiece| {
            piece.cells_in_layers().map(|at| cell(py, view.puzzle(), at)).collect::<PyResult<_>>()
        };
        view.pieces().iter().map(|it| Ok((it.name(), it.is_flipped(), cells(it)?))).collect()
    }

    fn __repr__(&self) -> String {
        self.view().to_string()
    }

    fn _repr_svg_(&self) -> String {
        inline_svg(&self.view())
    }
}
