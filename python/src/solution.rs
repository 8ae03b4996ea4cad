//! A solution of a puzzle, or a part of one.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dlx_output::inline_svg;
use dlx_puzzle::{self as puzzle, LabelId, PieceId, Placed, PlacementId};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::bad_input;
use crate::puzzle::Puzzle;

/// What lies on a board, in a form that outlives a search.
#[derive(Clone, PartialEq, Hash)]
pub struct Lying {
    open: Vec<LabelId>,
    placed: Vec<Placed>,
}

/// A solution of a puzzle, or a part of one. It prints as its board, and draws itself in a notebook.
#[pyclass(frozen, eq, hash, module = "dlx_calendar")]
pub struct Solution {
    lying: Lying,
    puzzle: Py<Puzzle>,
}

/// The puzzle, the open labels, and each piece with its placement.
type State = (Py<Puzzle>, Vec<usize>, Vec<(usize, usize)>);

impl Lying {
    pub fn of(solution: &puzzle::Solution) -> Self {
        Lying { open: solution.open_labels().to_vec(), placed: solution.placed() }
    }

    fn on<'p>(&self, puzzle: &'p puzzle::Puzzle) -> puzzle::Solution<'p> {
        puzzle::Solution::new(puzzle, &self.open, &self.placed, &[])
    }

    pub fn of_puzzle(self, puzzle: &Bound<Puzzle>) -> Solution {
        Solution { lying: self, puzzle: puzzle.clone().unbind() }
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

/// A solution that holds no object of Python's, for a search's thread.
pub struct Detached(Arc<puzzle::Puzzle>, Lying);

impl Detached {
    pub fn view(&self) -> puzzle::Solution<'_> {
        self.1.on(&self.0)
    }
}

impl Solution {
    pub fn detached(&self) -> Detached {
        Detached(self.puzzle.get().0.clone(), self.lying.clone())
    }

    pub fn view(&self) -> puzzle::Solution<'_> {
        self.lying.on(&self.puzzle.get().0)
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.lying == other.lying && self.puzzle.get().0 == other.puzzle.get().0
    }
}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.lying.hash(state);
    }
}

#[pymethods]
impl Solution {
    /// From the state that a pickle keeps.
    #[new]
    fn new(state: State) -> PyResult<Self> {
        let (puzzle, open, placed) = state;
        let own = &puzzle.get().0;
        let place = |(piece, placement): (usize, usize)| {
            let piece = (piece < own.pieces().len()).then(|| PieceId::new(piece))?;
            let placement =
                (placement < own.placements().len()).then(|| PlacementId::new(placement))?;
            (own.placement(placement).class == own.class_of(piece))
                .then_some(Placed { piece, placement })
        };
        let label = |label| (label < own.board().labels().len()).then(|| LabelId::new(label));
        match (open.into_iter().map(label).collect(), placed.into_iter().map(place).collect()) {
            (Some(open), Some(placed)) => Ok(Solution { lying: Lying { open, placed }, puzzle }),
            _ => Err(bad_input("the pickle is damaged")),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (State,)) {
        let open = self.lying.open.iter().map(|label| label.index()).collect();
        let placed = self.lying.placed.iter().map(|it| (it.piece.index(), it.placement.index()));
        (py.get_type::<Self>(), ((self.puzzle.clone_ref(py), open, placed.collect()),))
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
