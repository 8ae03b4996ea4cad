//! Counts that are divided by a piece's copies or by given rows, and the solution that covers most.

use dlx_cover::{Count, OptionId, Solver};
use rayon::prelude::*;

use super::count::count_rows;
use super::{Kind, Which};
use crate::placed::{cells_under, copies_among};
use crate::{Encoding, Error, Group, LabelId, Open, PieceId, Placed, Puzzle, Solution, listed};

/// One search for a whole table takes about as long as separate searches for one in this many of its rows.
const ROWS_PER_SEARCH: u64 = 200;

/// The solution that covers most cells, of those that were met.
#[derive(Clone, Debug)]
pub struct Fullest<'p> {
    /// The solution.
    pub solution: Solution<'p>,
    /// The cells that its pieces cover.
    pub cells: usize,
    /// No solution covers more. It is `cells` unless the search was stopped.
    pub bound: usize,
}

impl<'p> Encoding<'p> {
    /// Whether an option places this piece, or one that is interchangeable with it.
    pub(super) fn places(&self, piece: PieceId, option: OptionId) -> bool {
        self.placement(option).is_some_and(|lying| lying.class == self.puzzle().class_of(piece))
    }

    /// The solutions with each number of copies of a piece, from 0 to the most in any.
    pub fn count_by(&self, piece: PieceId, solver: &Solver) -> Result<Vec<Count>, Error> {
        let (puzzle, class) = (self.puzzle(), self.puzzle().class_of(piece));
        let members = puzzle.class(class).pieces.iter().map(|&id| puzzle.piece(id));
        let names = Vec::from_iter(members.filter(|it| it.copies > 0).map(|it| &it.name));
        if names.len() > 1 {
            let error = Error::new(format!(
                "{} are the same piece, so their copies cannot be told apart",
                listed(names)
            ));
            return Err(error
                .help("write `rotate = false` or `interchangeable = false` in the puzzle's file"));
        }
        let (placed, mut counts) = (copies_among(self.placed(), piece), vec![Count::default()]);
        for (copies, count) in
            solver.count_by(self.problem(), |option| self.places(piece, option).into())?
        {
            let copies = if puzzle.piece(piece).copies > 0 { placed + copies as usize } else { 0 };
            counts.resize(copies + 1, Count::default());
            counts[copies] += &count;
        }
        Ok(counts)
    }

    /// A solution that covers most cells, if there is any. If the search is stopped once it has one, it gives the best so far.
    pub fn fullest(&self, solver: &Solver) -> Result<Option<Fullest<'p>>, dlx_cover::Error> {
        let (puzzle, board) = (self.puzzle(), self.puzzle().board());
        let area = |id| puzzle.placement(id).cells.len();
        let problem = self
            .problem()
            .clone()
            .priced(|option| -(self.placements(&[option]).map(area).sum::<usize>() as i64));
        let (cheapest, ended) = solver.solutions(&problem)?.cheapest_so_far(1);
        let Some((_, chosen)) = cheapest.first() else { return ended.map(|()| None) };
        let given: usize = self.placed().iter().map(|placed| area(placed.placement)).sum();
        let cells = given + self.placements(chosen).map(area).sum::<usize>();
        let floor =
            solver.watcher().floor().map_or(usize::MAX, |floor| given + -floor.to_f64() as usize);
        let bound = if ended.is_ok() {
            cells
        } else {
            floor.clamp(cells, board.area() - puzzle.open_area())
        };
        Ok(Some(Fullest { solution: self.solution(chosen), cells, bound }))
    }
}

impl Puzzle {
    /// The solutions for each of some sets of open labels: from one search if they are many, and else from one each.
    pub fn count_each(
        &self,
        rows: &[Vec<LabelId>],
        placed: &[Placed],
        which: Which,
        solver: &Solver,
    ) -> Result<Vec<Count>, Error> {
        // The problem for all dates always leaves a weekday open, if the board has any.
        let width = 2 + usize::from(self.board().has_group(Group::Weekday));
        let are_dates = rows.iter().all(|row| {
            row.len() == width
                && matches!(Kind::of(self.board(), row), Kind::Date | Kind::ImpossibleDate)
        });
        let open = [Open::Dates, Open::Any]
            .into_iter()
            .skip(usize::from(!are_dates))
            .find(|open| self.check_table(open).is_ok());
        let is_table = which == Which::All
            && self.open_area() > 0
            && rows.len() as u64 > self.open_set_count() / ROWS_PER_SEARCH;
        if let Some(table) =
            open.filter(|_| is_table).and_then(|open| Encoding::new(self, &open, placed).ok())
        {
            return Ok(count_rows(&table, rows.iter().map(Vec::as_slice), solver)?);
        }
        let covered = cells_under(self, placed);
        let solver = solver.clone().memory_limit(solver.memory() / rayon::current_num_threads());
        let count = |row: &Vec<LabelId>| match self.board().cells_of(row).intersects(&covered) {
            true => Ok(Count::default()),
            false => which.count(
                &Encoding::of_labels(self, row, placed)?,
                &solver.clone().monitor(&solver.watcher().beside()),
            ),
        };
        rows.par_iter().map(count).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_rows_without_a_weekday_count_as_one_does() {
        // January has two cells, so with a day it fills the three open cells.
        let meanings = Group::DATED.into_iter().flat_map(Group::meanings);
        let labels = Vec::from_iter(meanings.map(|it| it.short_name())).join(" ");
        let file = format!("board = 'Jan {labels}'\npieces.o = {{ shape = '#', copies = 48 }}");
        let puzzle = Puzzle::from_toml(&file).unwrap();
        for rows in [1, 200] {
            let whens = vec!["Jan, 5"; rows];
            let counts = puzzle.count_many(&whens, None, Which::All, None, &Solver::new());
            assert_eq!(counts.unwrap(), vec![1; rows]);
        }
    }
}
