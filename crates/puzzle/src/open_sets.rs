//! The sets of labels that fill a puzzle's open area.

use std::ops::RangeInclusive;

use super::limits::{MAX_TABLE_LABELS, MAX_TABLE_ROWS};
use super::{Calendar, Error, LabelId, Open, Puzzle, Remedy};

impl Puzzle {
    /// The fewest and the most labels that fill the open area.
    pub(crate) fn open_label_counts(&self) -> Result<RangeInclusive<usize>, Error> {
        let mut counts = vec![None; self.open_area() + 1];
        counts[0] = Some((0, 0));
        for size in self.label_sizes() {
            for area in (size..counts.len()).rev() {
                if let Some((fewest, most)) = counts[area - size] {
                    let (old_fewest, old_most) = counts[area].unwrap_or((usize::MAX, 0));
                    counts[area] = Some((old_fewest.min(fewest + 1), old_most.max(most + 1)));
                }
            }
        }
        counts[self.open_area()].map(|(fewest, most)| fewest..=most).ok_or_else(|| {
            let (why, open) = (self.why_open(), self.open_area());
            Error::new(format!("{why}, but no labels take just the {open} left open")).help(
                match self.board.open {
                    Some(_) => "change `open`, or give labels to the cells that may stay open",
                    None => {
                        "look for a missing piece, or give labels to the cells that may stay open"
                    }
                },
            )
        })
    }

    /// Refuses a table whose single problem would also have solutions with the wrong open area. That
    /// can happen only if labels differ in size and the covered area is not fixed.
    pub fn check_table(&self, open: &Open) -> Result<(), Error> {
        let size = |labels: &[LabelId]| self.board.cells_of(labels).len();
        let is_exact = match open {
            _ if !self.is_loose() => true,
            Open::Labels(_) => true,
            Open::Any => {
                let sizes = self.label_sizes().filter(|&size| size <= self.open_area());
                sizes.clone().min() == sizes.max()
            }
            _ => Calendar::of(self)?.pairs().iter().all(|date| size(date) == self.open_area()),
        };
        is_exact.then_some(()).ok_or_else(|| {
            Error::new("with `optional` or a range of copies, this needs labels of even sizes")
                .help("ask for one set of open cells at a time")
                .or(self.count_all_remedy())
        })
    }

    /// How many sets of labels fill the open area, or `u64::MAX` if there are more.
    pub fn open_set_count(&self) -> u64 {
        self.ways_to_fill().last().map_or(0, |ways| ways[self.open_area()])
    }

    /// Visits each set of labels that fills the open area, in lexicographic reading order.
    pub fn for_each_open_set(&self, mut visit: impl FnMut(&[LabelId])) {
        let sizes: Vec<usize> = self.label_sizes().collect();
        extend(&sizes, &self.ways_from_each_label(), &mut Vec::new(), self.open_area(), &mut visit);
    }

    /// Refuses a puzzle that has no set of open labels, or too many for a table.
    pub(crate) fn check_all_sets(&self) -> Result<(), Error> {
        let width = *self.open_label_counts()?.end();
        check_table_size(self.open_set_count(), width)
    }

    /// The advice to count every set, if that would work.
    pub(super) fn count_all_remedy(&self) -> Option<Remedy> {
        self.check_all_sets().ok().map(|()| Remedy::CountAll)
    }

    /// The advice to name the open cells, with the first set as an example, if any cell stays open.
    pub(super) fn name_cells_remedy(&self) -> Option<Remedy> {
        let (ways, mut left, mut names) =
            (self.ways_from_each_label(), self.open_area(), Vec::new());
        for (label, later) in self.board.labels().iter().zip(&ways[1..]) {
            if let Some(rest) = left.checked_sub(label.cells.len()).filter(|&rest| later[rest] > 0)
            {
                names.push(label.name.as_str());
                left = rest;
            }
        }
        (!names.is_empty()).then(|| Remedy::NameCells(names.join(",")))
    }

    fn label_sizes(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.board.labels().iter().map(|label| label.cells.len())
    }

    /// For the last 0, 1, 2, ... labels in turn, how many sets of them take each number of cells.
    fn ways_to_fill(&self) -> impl Iterator<Item = Vec<u64>> {
        let (mut sizes, mut none) = (self.label_sizes().rev(), vec![0u64; self.open_area() + 1]);
        none[0] = 1;
        std::iter::successors(Some(none), move |before| {
            let (size, mut ways) = (sizes.next()?, before.clone());
            for (sum, more) in ways.iter_mut().skip(size).zip(before) {
                *sum = sum.saturating_add(*more);
            }
            Some(ways)
        })
    }

    /// `ways[first][area]` counts the sets of labels from `first` on that take `area` cells.
    fn ways_from_each_label(&self) -> Vec<Vec<u64>> {
        let mut ways = Vec::from_iter(self.ways_to_fill());
        ways.reverse();
        ways
    }
}

/// Refuses a table that is over the limits.
pub(crate) fn check_table_size(rows: u64, labels_per_row: usize) -> Result<(), Error> {
    let shown = if rows == u64::MAX { "countless".to_owned() } else { rows.to_string() };
    let message = if rows > MAX_TABLE_ROWS {
        format!("the table would have {shown} rows, and the limit is {MAX_TABLE_ROWS}")
    } else if rows * labels_per_row as u64 > MAX_TABLE_LABELS {
        format!(
            "the table would have {rows} rows of {labels_per_row} labels, \
             and the limit is {MAX_TABLE_LABELS} labels in all"
        )
    } else {
        return Ok(());
    };
    Err(Error::new(message).help(
        "ask for less: fewer days, one set of cells, or `_` on cells that never stay open; \
         or is a piece missing?",
    ))
}

/// Visits every way to add later labels of `area` cells to `set`. `ways` rules out dead ends.
fn extend(
    sizes: &[usize],
    ways: &[Vec<u64>],
    set: &mut Vec<LabelId>,
    area: usize,
    visit: &mut impl FnMut(&[LabelId]),
) {
    if area == 0 {
        return visit(set);
    }
    for next in set.last().map_or(0, |last| last.index() + 1)..sizes.len() {
        if let Some(left) = area.checked_sub(sizes[next]).filter(|&left| ways[next + 1][left] > 0) {
            set.push(LabelId::new(next));
            extend(sizes, ways, set, left, visit);
            set.pop();
        }
    }
}
