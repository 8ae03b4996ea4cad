//! The library's questions about many positions or boards: tables, tours and pools.

use dlx_cover::{Count, Solver};

use super::{CountJob, Design, Effort, NoTour, Question, Rating, Tour};
use super::{Usage, Verifier, Which};
use crate::{Error, Open, Pool, Puzzle, Solution, When, date_range, today};

/// The rows of a [table](Puzzle::table) or a [matrix](Puzzle::matrix).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rows<'a> {
    /// Just this date or these labels, as for a [query](Puzzle::query).
    One(&'a str),
    /// Every set of labels that fills the open area.
    All,
    /// Every real date, and every weekday if the board has them.
    Dates,
    /// Each calendar day from the first to the second, such as `2027-12-24` and `Jan 6`.
    Days(&'a str, &'a str),
}

impl Puzzle {
    /// A table of the ways to finish the pieces of `board`, which one search counts.
    ///
    /// ```
    /// use dlx_cover::Solver;
    /// use dlx_puzzle::{Puzzle, study::Rows};
    ///
    /// let puzzle = Puzzle::load("dragonfjord")?;
    /// let table = puzzle.table(Rows::Days("2027-10-06", "Oct 7"), None)?;
    /// let (counts, stats) = table.run_with_stats(&Solver::new())?;
    /// let (open, count) = counts.rows().next().unwrap();
    /// assert_eq!((puzzle.title(open), count.to_u64()), ("Oct 6".into(), Some(7)));
    /// assert!(stats[0].face_up <= *count);
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle has no such rows, or too many.
    pub fn table(&self, rows: Rows, board: Option<&Solution>) -> Result<CountJob<'_>, Error> {
        let question = match rows {
            Rows::One(when) => Question::One(self.when(when, board)?.labels),
            Rows::All => Question::All,
            Rows::Dates => Question::Dates,
            Rows::Days(from, to) => Question::Days(date_range(self.board(), from, to, today)?),
        };
        CountJob::new(self, question, &self.placed_on(board)?)
    }

    /// The ways to finish the pieces of `board` for each of some dates or lists of labels. A `verifier` checks each.
    ///
    /// ```
    /// use dlx_cover::Solver;
    /// use dlx_puzzle::{Puzzle, study::Which};
    ///
    /// let puzzle = Puzzle::load("dragonfjord")?;
    /// assert_eq!(puzzle.count_many(&["Oct 6", "Feb, Jul"], None, Which::All, None, &Solver::new())?, [7, 0]);
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`count`](Self::count).
    pub fn count_many(
        &self,
        whens: &[&str],
        board: Option<&Solution>,
        which: Which,
        verifier: Option<&mut Verifier>,
        solver: &Solver,
    ) -> Result<Vec<Count>, Error> {
        let rows = whens.iter().map(|when| Ok(When::of_row(self, when, today)?.labels));
        let (rows, placed) = (rows.collect::<Result<Vec<_>, Error>>()?, self.placed_on(board)?);
        let counts = solver.install(|| self.count_each(&rows, &placed, which, solver))?;
        if let Some(verifier) = verifier {
            let mut rows = rows.iter().zip(&counts);
            rows.try_for_each(|(row, count)| {
                verifier.row(self, row, &placed, which, count, solver)
            })?;
        }
        Ok(counts)
    }

    /// A solution for each day from one to another, so that fewest pieces move, from the board `start` on.
    ///
    /// ```
    /// let puzzle = dlx_puzzle::Puzzle::load("dragonfjord")?;
    /// let tour = puzzle.tour("2027-10-06", "Oct 8", None, &dlx_cover::Solver::new())?;
    /// assert!(tour.stops.len() == 3 && tour.pieces_moved() >= 2);
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle shows no dates, a day has no solution, or the solver fails.
    pub fn tour(
        &self,
        from: &str,
        to: &str,
        start: Option<&Solution>,
        solver: &Solver,
    ) -> Result<Tour<'_>, Error> {
        let (days, _) = (date_range(self.board(), from, to, today)?, self.placed_on(start)?);
        let tour = solver.install(|| Tour::find(self, start, &days, &Effort::of(solver)));
        tour.map_err(|error| match error {
            NoTour::Puzzle(error) => error,
            unsolvable => Error::new(unsolvable.to_string()).help("choose other days"),
        })
    }
}

impl<'p> CountJob<'p> {
    /// Where the pieces lie, over all the rows.
    ///
    /// # Errors
    ///
    /// If the rows are not [all sets](Rows::All) or [all dates](Rows::Dates), or the solver fails.
    pub fn usage(&self, solver: &Solver) -> Result<Usage<'p>, Error> {
        match self.question() {
            Question::All => self.puzzle().check_table(&Open::Any)?,
            Question::Dates | Question::One(_) => {}
            _ => return Err(Error::new("usage is over one position, all dates or all sets")),
        }
        Ok(Usage::of(self.encoding(), solver)?)
    }
}

impl Pool {
    /// Rates every choice of its pieces over the real dates, and gives the `top` best in order.
    ///
    /// ```
    /// use dlx_puzzle::{Flips, Source};
    ///
    /// let file = "box = [2, 2]\npieces = { O = '##/##', I = '####' }\nchoose = { count = 1, from = ['I', 'O'] }";
    /// let pool = Source::from_bytes("pool", file.as_bytes())?.pool(&Flips::AsWritten)?;
    /// assert_eq!(pool.design(1, &dlx_cover::Solver::new())?[0].pieces, "O");
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it has optional cells or ranges of copies, or the solver fails.
    pub fn design(&self, top: usize, solver: &Solver) -> Result<Vec<Rating>, Error> {
        solver.install(|| Design::new(self, None, solver.memory(), solver.watcher())?.run(top))
    }
}
