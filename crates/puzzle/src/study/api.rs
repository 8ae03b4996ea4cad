//! The library's entry points for counting a puzzle and listing its solutions.

use std::ops::ControlFlow;

use super::{Query, Rows};
use crate::{Error, Puzzle, Solution};
use dlx_cover::{Count, Solver};

impl Puzzle {
    /// Counts the solutions that leave `when` open.
    ///
    /// `when` is a date such as `Oct 6` or `2026-10-06`, or labels of the board. An empty text
    /// means today, or no labels if the pieces cover the whole board.
    ///
    /// ```
    /// use dlx_cover::Solver;
    /// use dlx_puzzle::Puzzle;
    ///
    /// let puzzle = Puzzle::load("dragonfjord")?;
    /// assert_eq!(puzzle.count("Oct 6", &Solver::new())?, 7);
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `when` does not name labels that fill the open area, or the solver fails.
    pub fn count(&self, when: &str, solver: &Solver) -> Result<Count, Error> {
        self.query(when, None)?.count(solver)
    }

    /// Like [`count`](Self::count), but solutions that are images of each other count once.
    ///
    /// The symmetries are the turns and reflections that map onto themselves the board, its open
    /// cells, its optional cells and the set of pieces.
    ///
    /// ```
    /// use dlx_cover::Solver;
    /// use dlx_puzzle::Puzzle;
    ///
    /// let soma = Puzzle::load("soma")?;
    /// assert_eq!(soma.count("", &Solver::new())?, 11_520);
    /// assert_eq!(soma.count_distinct("", &Solver::new())?, 240);
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    pub fn count_distinct(&self, when: &str, solver: &Solver) -> Result<Count, Error> {
        self.query(when, None)?.count_distinct(solver)
    }

    /// Counts the solutions for every set of labels that fills the open area, in one search. Sets
    /// and their labels are in the board's reading order, and sets without a solution are included.
    ///
    /// ```
    /// use dlx_cover::Solver;
    /// use dlx_puzzle::Puzzle;
    ///
    /// let puzzle = Puzzle::from_toml("board = 'a b c'\npieces.domino = '##'")?;
    /// let rows = puzzle.count_all(&Solver::new())?;
    /// let rows: Vec<_> = rows.iter().map(|(open, count)| format!("{}: {count}", open[0])).collect();
    /// assert_eq!(rows, ["a: 1", "b: 0", "c: 1"]);
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no set fills the open area, if there are too many for a table, or if the solver fails.
    pub fn count_all(&self, solver: &Solver) -> Result<Vec<(Vec<&str>, Count)>, Error> {
        let job = self.table(Rows::All, None)?;
        let name = |&label| self.board().label(label).name.as_str();
        let counts = job.run(solver)?;
        Ok(counts.rows().map(|(open, n)| (open.iter().map(name).collect(), n.clone())).collect())
    }

    /// Hands each solution that leaves `when` open to `visitor`, until that breaks off.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use dlx_cover::Solver;
    /// use dlx_puzzle::Puzzle;
    ///
    /// let mut boards = Vec::new();
    /// Puzzle::load("dragonfjord")?.visit("Oct 6", &Solver::new(), |solution| {
    ///     assert_eq!(solution.open().collect::<Vec<_>>(), ["Oct", "6"]);
    ///     assert_eq!(solution.pieces()[0].name(), "L");
    ///     boards.push(solution.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(boards.len(), 7);
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    pub fn visit<'p>(
        &'p self,
        when: &str,
        solver: &Solver,
        visitor: impl FnMut(&Solution<'p>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.query(when, None)?.visit(solver, visitor)
    }

    /// Like [`visit`](Self::visit), for the solutions that [`count_distinct`](Self::count_distinct)
    /// counts. Of those that are images of each other, it gives one with fewest flips.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use dlx_cover::Solver;
    /// use dlx_puzzle::Puzzle;
    ///
    /// let puzzle = Puzzle::from_toml("box = [1, 3]\npieces = { I = '##', o = '#' }")?;
    /// let mut boards = Vec::new();
    /// puzzle.visit_distinct("", &Solver::new(), |solution| {
    ///     boards.push(solution.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(boards, ["I I o"]);
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    pub fn visit_distinct<'p>(
        &'p self,
        when: &str,
        solver: &Solver,
        visitor: impl FnMut(&Solution<'p>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.query(when, None)?.visit_distinct(solver, visitor)
    }
}

impl Solution<'_> {
    /// Counts the ways to finish a [position](Puzzle::position), with the same labels open.
    ///
    /// ```
    /// use dlx_cover::Solver;
    /// use dlx_puzzle::Puzzle;
    ///
    /// let puzzle = Puzzle::from_toml("board = 'a b c d e'\npieces = { I = '##', o = '#', x = '#' }")?;
    /// assert_eq!(puzzle.position("o _ _ _ [e]")?.completions(&Solver::new())?, 2);
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the open labels do not fill the open area, or the solver fails.
    pub fn completions(&self, solver: &Solver) -> Result<Count, Error> {
        Query::new(self.puzzle(), self.open_labels().to_vec(), &self.placed())?.count(solver)
    }
}
