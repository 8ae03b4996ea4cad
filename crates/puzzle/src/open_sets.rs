//! The sets of labels that fill a puzzle's open area.

use std::ops::RangeInclusive;

use super::limits::{MAX_TABLE_LABELS, MAX_TABLE_ROWS};
use super::{Calendar, Error, LabelId, Open, Puzzle, Remedy};

impl Puzzle {
    /// The fewest and the most labels that fill the open area.
    pub fn open_label_counts(&self) -> Result<RangeInclusive<usize>, Error> {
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

    /// Refuses to put a whole table as one problem, if solutions that leave more or fewer cells open
    /// would be among its own. Fixed pieces rule those out by their area.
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
        self.ways_to_fill()[0][self.open_area()]
    }

    /// Visits each set of labels that fills the open area, in lexicographic reading order.
    pub fn for_each_open_set(&self, mut visit: impl FnMut(&[LabelId])) {
        let sizes: Vec<usize> = self.label_sizes().collect();
        extend(&sizes, &self.ways_to_fill(), &mut Vec::new(), self.open_area(), &mut visit);
    }

    /// Counting every set, if there are some and a table holds them.
    pub(super) fn count_all_remedy(&self) -> Option<Remedy> {
        let (rows, width) = (self.open_set_count(), *self.open_label_counts().ok()?.end());
        (rows <= MAX_TABLE_ROWS && rows * width as u64 <= MAX_TABLE_LABELS)
            .then_some(Remedy::CountAll)
    }

    /// Naming the open cells, with the first set as an example, if any must be named.
    pub(super) fn name_cells_remedy(&self) -> Option<Remedy> {
        let (ways, mut left, mut names) = (self.ways_to_fill(), self.open_area(), Vec::new());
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

    /// `ways[first][area]` counts the sets of labels from `first` on that take `area` cells.
    fn ways_to_fill(&self) -> Vec<Vec<u64>> {
        let mut row = vec![0u64; self.open_area() + 1];
        row[0] = 1;
        let mut ways = vec![row.clone()];
        for size in self.label_sizes().rev() {
            for area in (size..row.len()).rev() {
                row[area] = row[area].saturating_add(row[area - size]);
            }
            ways.push(row.clone());
        }
        ways.reverse();
        ways
    }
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
