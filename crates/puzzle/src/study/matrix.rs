//! One position or a whole table as an exact-cover problem, with the way back to boards.

use std::ops::ControlFlow;

use dlx_cover::{OptionId, Problem, Solver};

use super::stream::each_by;
use super::{Rows, Which};
use crate::{Encoding, Error, Item, Open, Placed, Puzzle, Solution};

/// A cell's layer, row and column.
type Cell = (usize, usize, usize);

/// The exact-cover problem of one position or of a whole table. [`Puzzle::matrix`] makes one.
///
/// ```
/// use dlx_cover::Solver;
/// use dlx_puzzle::{Puzzle, study::Rows};
///
/// let puzzle = Puzzle::from_toml("board = 'a b c d'\npieces = { I = '##', o = '#' }")?;
/// let matrix = puzzle.matrix(Rows::All, None)?;
/// let mut options = matrix.problem().options();
/// let inner = options.find(|&it| matrix.placement(it) == (Some("o"), vec![(0, 0, 1)])).unwrap();
/// let chosen = Solver::new().first(&matrix.problem().restricted(&[inner], &[])?)?.unwrap();
/// assert_eq!(Vec::from_iter(matrix.solution(&chosen)?.open()), ["a"]);
/// # Ok::<(), dlx_puzzle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Matrix<'p> {
    encoding: Encoding<'p>,
    /// The encoding's problem without February 30 and its like, if it is for all dates.
    real_dates: Option<Problem>,
}

impl Puzzle {
    /// One problem whose solutions are the ways to finish the pieces of `board`, in any of the rows.
    ///
    /// # Errors
    ///
    /// If the puzzle has no such rows, or they are [some days](Rows::Days).
    pub fn matrix(&self, rows: Rows, board: Option<&Solution>) -> Result<Matrix<'_>, Error> {
        let open = match rows {
            Rows::One(when) => Open::Labels(self.when(when, board)?.labels),
            Rows::All => Open::Any,
            Rows::Dates => Open::Dates,
            Rows::Days(..) => {
                return Err(Error::new("a matrix is of one position, all dates or all sets"));
            }
        };
        Matrix::new(self, &open, &self.placed_on(board)?)
    }
}

impl<'p> Matrix<'p> {
    /// The same as [`Puzzle::matrix`], from labels and pieces that have been read.
    pub fn new(puzzle: &'p Puzzle, open: &Open, placed: &[Placed]) -> Result<Self, Error> {
        puzzle.check_table(open)?;
        let encoding = Encoding::new(puzzle, open, placed)?;
        let real_dates = (*open == Open::Dates).then(|| encoding.problem_of_real_dates());
        Ok(Matrix { encoding, real_dates })
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        self.real_dates.as_ref().unwrap_or(self.encoding.problem())
    }

    /// The [`piece`](Self::piece) that an option places, and the layer, row and column of its cells.
    pub fn placement(&self, option: OptionId) -> (Option<&'p str>, Vec<Cell>) {
        let cell = |entry: &dlx_cover::Entry| self.cell(entry.item.index());
        (self.piece(option), self.problem().entries(option).iter().filter_map(cell).collect())
    }

    /// The piece that an option places; of interchangeable pieces, the first. An option that leaves a
    /// label open or an optional cell empty has no piece.
    pub fn piece(&self, option: OptionId) -> Option<&'p str> {
        Some(&self.encoding.puzzle().first_of(self.encoding.placement(option)?.class).name)
    }

    /// The cell that the item of this number stands for, if any.
    pub fn cell(&self, item: usize) -> Option<Cell> {
        let &Item::Cell(cell) = self.encoding.items().get(item)? else { return None };
        let point = self.encoding.puzzle().board().point(cell);
        Some((point.layer as usize, point.row as usize, point.column as usize))
    }

    /// The board that a solution of the problem stands for.
    ///
    /// # Errors
    ///
    /// If the options are no solution.
    pub fn solution(&self, chosen: &[OptionId]) -> Result<Solution<'p>, Error> {
        let is_own = chosen.iter().all(|option| option.index() < self.problem().option_count());
        match is_own && self.problem().is_solution(chosen) {
            true => Ok(self.encoding.solution(chosen)),
            false => Err(Error::new("these options are no solution of the position")
                .help("ask with the date and the board that made the problem")),
        }
    }

    /// Hands each solution to `visitor`, until that breaks off. Those of a table come row by row with fewest
    /// flips first if they are few enough to sort, and otherwise as they are found.
    ///
    /// # Errors
    ///
    /// If the solver fails.
    pub fn visit(
        &self,
        which: Which,
        solver: &Solver,
        mut visitor: impl FnMut(&Solution<'p>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let encoding = &self.encoding;
        if which == Which::Distinct {
            encoding.puzzle().check_distinct()?;
        }
        Ok(match encoding.marked().is_empty() {
            true => which.visit(encoding, solver, |chosen| visitor(&encoding.solution(chosen))),
            false => each_by(encoding, which, solver.clone(), None, |solution| visitor(&solution)),
        }?)
    }
}
