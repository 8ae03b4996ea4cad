//! A count table in a few figures.

use std::collections::BTreeMap;

use super::{Counts, Kind};
use crate::Calendar;
use dlx_cover::Count;

/// The rows that share the least or the greatest count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extreme {
    /// Their count.
    pub solutions: Count,
    /// Their indices, in order; at least one.
    pub rows: Vec<usize>,
}

/// The totals and extremes of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The solutions of all rows.
    pub total: Count,
    /// The number of rows and their solutions, for each kind that occurs. There are none if the
    /// board is [misread](Calendar::misread), since its dates are then only some of them.
    pub kinds: BTreeMap<Kind, (usize, Count)>,
    /// The indices of the rows without a solution.
    pub unsolvable: Vec<usize>,
    /// The solvable real dates with fewest solutions; in a table without dates, any such rows.
    pub hardest: Option<Extreme>,
    /// Likewise with most solutions.
    pub easiest: Option<Extreme>,
}

impl Counts<'_> {
    /// Sums the table up.
    pub fn summary(&self) -> Summary {
        let board = self.job().puzzle().board();
        let mut kinds: BTreeMap<Kind, (usize, Count)> = BTreeMap::new();
        let (mut dates, mut unsolvable) = (Vec::new(), Vec::new());
        for (row, (labels, count)) in self.rows().enumerate() {
            let kind = Kind::of(board, labels);
            let (rows, solutions) = kinds.entry(kind).or_default();
            *rows += 1;
            *solutions += count;
            dates.extend((kind == Kind::Date).then_some(row));
            unsolvable.extend(count.is_zero().then_some(row));
        }

        if Calendar::misread(board).is_some() {
            kinds.clear();
            dates.clear();
        }

        let counts = self.values();
        let mut ranked = if dates.is_empty() { (0..counts.len()).collect() } else { dates };
        ranked.retain(|&row| !counts[row].is_zero());
        let extreme = |solutions: &Count| Extreme {
            solutions: solutions.clone(),
            rows: ranked.iter().copied().filter(|&row| counts[row] == *solutions).collect(),
        };
        let hardest = ranked.iter().map(|&row| &counts[row]).min().map(extreme);
        let easiest = ranked.iter().map(|&row| &counts[row]).max().map(extreme);
        Summary { total: counts.iter().sum(), kinds, unsolvable, hardest, easiest }
    }
}
