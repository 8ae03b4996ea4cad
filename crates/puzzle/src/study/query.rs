//! The library's questions about one position: the labels that stay open, and the pieces already placed.

use std::ops::ControlFlow;

use dlx_cover::{Count, OptionId, Problem, Solver};

use super::{Best, Challenges, Effort, Fullest, Move, Setter, Usage, Which};
use crate::{
    Date, Encoding, Error, LabelId, Open, Placed, Puzzle, Solution, When, date_range, today,
};

/// A position of a puzzle, ready for any number of questions. [`Puzzle::query`] makes one.
///
/// Each question fails if its solver does.
///
/// ```
/// use dlx_cover::Solver;
/// use dlx_puzzle::Puzzle;
///
/// let (puzzle, solver) = (Puzzle::load("dragonfjord")?, Solver::new());
/// let empty = puzzle.query("Oct 6", None)?;
/// assert_eq!(empty.count(&solver)?, 7);
/// assert_eq!(empty.usage(&solver)?.solutions, 7);
/// assert_eq!(empty.sample(3, 1, &solver)?.len(), 3);
///
/// let hint = empty.hint(2, &solver)?.unwrap().solution;
/// let begun = puzzle.query("", Some(&hint))?;
/// assert_eq!(begun.hint(1, &solver)?.unwrap().solution.pieces().len(), 3);
/// assert_eq!(solver.count(begun.problem())?, begun.count(&solver)?);
/// # Ok::<(), dlx_puzzle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Query<'p> {
    pub(super) encoding: Encoding<'p>,
}

impl Puzzle {
    /// The position with the pieces of `board`, and `when` open as for [`count`](Self::count). Without
    /// a `when`, the board's open labels stay open if it has any.
    ///
    /// # Errors
    ///
    /// If the labels do not fill the open area or contradict `board`, or if `board` belongs to another puzzle.
    pub fn query(&self, when: &str, board: Option<&Solution>) -> Result<Query<'_>, Error> {
        let (placed, open) = (self.placed_on(board)?, self.when(when, board)?.labels);
        Query::new(self, open, &placed)
    }

    /// The labels that such a [`query`](Self::query) leaves open, with any note on them.
    pub fn when(&self, when: &str, board: Option<&Solution>) -> Result<When, Error> {
        let shown = board.map_or(&[][..], Solution::open_labels);
        When::on_board(self, shown, !when.trim().is_empty(), || When::parse(self, when, today))
    }

    /// The board with these pieces on it, each written as `L=Jan,Feb,Mar,Apr,Jul` or `D=r0c0,r0c1`.
    ///
    /// ```
    /// let puzzle = dlx_puzzle::Puzzle::from_toml("box = [1, 3]\npieces = { I = '##', o = '#' }")?;
    /// assert_eq!(puzzle.place(&["o=r0c2"], None)?.to_string(), "_ _ o");
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a piece cannot lie there, beside the others and those of `board`.
    pub fn place(
        &self,
        pieces: &[impl AsRef<str>],
        board: Option<&Solution>,
    ) -> Result<Solution<'_>, Error> {
        let placed = Placed::parse_onto(self, self.placed_on(board)?, pieces)?;
        Ok(Solution::new(self, board.map_or(&[], Solution::open_labels), &placed, &[]))
    }

    pub(super) fn placed_on(&self, board: Option<&Solution>) -> Result<Vec<Placed>, Error> {
        match board.map(Solution::puzzle) {
            Some(other) if !std::ptr::eq(other, self) && other != self => {
                Err(Error::new("the board is that of another puzzle").help("give it as text"))
            }
            _ => Ok(board.map(Solution::placed).unwrap_or_default()),
        }
    }

    /// The `wanted` best challenges that leave `when` open, which give only the named `pieces`, or
    /// any if none is named.
    ///
    /// ```
    /// use dlx_cover::Solver;
    /// use dlx_puzzle::Puzzle;
    ///
    /// let (puzzle, solver) = (Puzzle::load("dragonfjord")?, Solver::new());
    /// let set = puzzle.challenges("Jan 1", &[], 1, &solver)?;
    /// assert_eq!(set.best[0].start.completions(&solver)?, 1);
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count), and if there is no such piece.
    pub fn challenges(
        &self,
        when: &str,
        pieces: &[&str],
        wanted: usize,
        solver: &Solver,
    ) -> Result<Challenges<'_>, Error> {
        let (open, allowed) = (self.when(when, None)?.labels, self.find_all_pieces(pieces)?);
        solver.install(|| Setter::new(self, &allowed, &Effort::of(solver)).set(&open, wanted))
    }

    /// The best challenge for each calendar day from one to another, all from one search.
    ///
    /// # Errors
    ///
    /// If the puzzle shows no dates, there is no such piece, or the solver fails.
    pub fn daily_challenges(
        &self,
        from: &str,
        to: &str,
        pieces: &[&str],
        solver: &Solver,
    ) -> Result<Vec<(Date, Challenges<'_>)>, Error> {
        let (days, allowed) =
            (date_range(self.board(), from, to, today)?, self.find_all_pieces(pieces)?);
        let sets =
            solver.install(|| Setter::new(self, &allowed, &Effort::of(solver)).set_days(&days))?;
        Ok(days.into_iter().zip(sets).collect())
    }
}

impl<'p> Query<'p> {
    /// The same as [`Puzzle::query`], from labels and pieces that have been read.
    pub fn new(puzzle: &'p Puzzle, open: Vec<LabelId>, placed: &[Placed]) -> Result<Self, Error> {
        Ok(Query { encoding: Encoding::new(puzzle, &Open::Labels(open), placed)? })
    }

    /// The number of ways to finish the position.
    pub fn count(&self, solver: &Solver) -> Result<Count, Error> {
        Which::All.count(&self.encoding, solver)
    }

    /// The same [up to symmetry](Puzzle::count_distinct).
    pub fn count_distinct(&self, solver: &Solver) -> Result<Count, Error> {
        Which::Distinct.count(&self.encoding, solver)
    }

    /// The solutions with each number of copies of the named piece, from 0 to the most in any.
    pub fn count_by(&self, piece: &str, solver: &Solver) -> Result<Vec<Count>, Error> {
        self.encoding.count_by(self.encoding.puzzle().find_piece(piece)?, solver)
    }

    /// Hands each solution to `visitor`, until that breaks off.
    pub fn visit(
        &self,
        solver: &Solver,
        mut visitor: impl FnMut(&Solution<'p>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        Ok(solver.visit(self.problem(), |chosen| visitor(&self.encoding.solution(chosen)))?)
    }

    /// The same [up to symmetry](Puzzle::visit_distinct).
    pub fn visit_distinct(
        &self,
        solver: &Solver,
        mut visitor: impl FnMut(&Solution<'p>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.encoding.puzzle().check_distinct()?;
        let visitor = |chosen: &[OptionId]| visitor(&self.encoding.solution(chosen));
        Ok(Which::Distinct.visit(&self.encoding, solver, visitor)?)
    }

    /// The solution with fewest flips, if there is any.
    pub fn solve(&self, solver: &Solver) -> Result<Option<Best<'p>>, Error> {
        Ok(super::best(&self.encoding, solver)?)
    }

    /// A part of that solution: the pieces already placed, and `more` others.
    pub fn hint(&self, more: usize, solver: &Solver) -> Result<Option<Best<'p>>, Error> {
        let part = |solution| super::hint(&solution, self.encoding.placed(), more);
        Ok(self.solve(solver)?.map(|best| Best { solution: part(best.solution), ..best }))
    }

    /// So many independent, uniform draws, the same for the same seed; none if there is no solution.
    pub fn sample(
        &self,
        draws: u64,
        seed: u64,
        solver: &Solver,
    ) -> Result<Vec<Solution<'p>>, Error> {
        let (_, drawn) = solver.draw(self.problem(), draws, seed)?;
        Ok(drawn.iter().map(|chosen| self.encoding.solution(chosen)).collect())
    }

    /// A solution that covers most cells. If the search is stopped once it has one, the best so far.
    pub fn fullest(&self, solver: &Solver) -> Result<Option<Fullest<'p>>, Error> {
        Ok(self.encoding.fullest(solver)?)
    }

    /// The solution that moves fewest pieces from another board.
    pub fn nearest(&self, from: &Solution, solver: &Solver) -> Result<Option<Move<'p>>, Error> {
        self.encoding.puzzle().placed_on(Some(from))?;
        Move::fewest(&self.encoding, from, solver)
    }

    /// How often each piece covers each cell, and how often it is turned over.
    pub fn usage(&self, solver: &Solver) -> Result<Usage<'p>, Error> {
        Ok(Usage::of(&self.encoding, solver)?)
    }

    /// The reasons that can be found why there is no solution, in words. None if there is one.
    pub fn why_not(&self, solver: &Solver) -> Result<Option<Vec<String>>, Error> {
        if solver.first(self.problem())?.is_some() {
            return Ok(None);
        }
        let (encoding, puzzle) = (&self.encoding, self.encoding.puzzle());
        let found = super::obstacles(encoding, encoding.fixed_open(), solver)?;
        let reasons = found.iter().map(|obstacle| obstacle.explain(puzzle));
        Ok(Some(puzzle.flaw().map(Error::to_string).into_iter().chain(reasons).collect()))
    }

    /// The exact-cover problem whose solutions finish the position. Use [`Puzzle::matrix`] to turn
    /// its solutions back into boards.
    pub fn problem(&self) -> &Problem {
        self.encoding.problem()
    }
}
