//! The dates that sets are rated on. Each label has a number, and a date is the sum of its labels' numbers.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::sets::Sets;
use crate::areas::subset_sums;
use crate::{Calendar, Error, Group, LabelId};

/// Room for 12 months of 31 days on 7 weekdays.
pub(super) const DATE_BITS: u32 = 12;

/// A group's labels, each with its number, and how many of them stay open.
type Labels = (Vec<(LabelId, u64)>, RangeInclusive<u32>);

pub(super) struct Dates {
    pub groups: Vec<Labels>,
    /// One more than the greatest number of a date, impossible dates included.
    pub span: usize,
    /// The numbers of the real dates.
    pub real: Vec<usize>,
    /// By area: whether pieces that cover so much can leave a date open.
    suits: Vec<bool>,
}

impl Dates {
    /// The dates of a calendar. A board without months or days has a single "date", with any labels open.
    pub fn of(all: &Sets) -> Result<Self, Error> {
        let board = &all.pool.board;
        if board.has_group(Group::Month) && board.has_group(Group::Day) {
            return Ok(Self::of_calendar(all, &all.calendar()?));
        }
        let sizes = board.labels().iter().map(|label| label.cells.len());
        let mut suits = subset_sums(board.area(), sizes);
        suits.reverse();
        let open =
            all.ids().filter_map(|set| board.area().checked_sub(all.area(set))).max().unwrap_or(0);
        let labels = board.label_ids().map(|label| (label, 0)).collect();
        Ok(Self { groups: vec![(labels, 0..=open as u32)], span: 1, real: vec![0], suits })
    }

    fn of_calendar(all: &Sets, calendar: &Calendar) -> Self {
        let (board, mut groups, mut span) = (&all.pool.board, Vec::new(), 1);
        for labels in [&calendar.months, &calendar.days, &calendar.weekdays] {
            if !labels.is_empty() {
                let numbered = Vec::from_iter(labels.iter().copied().zip((0..).step_by(span)));
                groups.push((numbered, 1..=1));
                span *= labels.len();
            }
        }
        let numbers: FxHashMap<LabelId, u64> =
            groups.iter().flat_map(|(labels, _)| labels).copied().collect();
        let (mut real, mut suits) = (Vec::new(), vec![false; board.area() + 1]);
        for date in calendar.dates() {
            real.push(date.iter().map(|label| numbers[label] as usize).sum());
            suits[board.area() - board.cells_of(&date).len()] = true;
        }
        Self { groups, span, real, suits }
    }

    /// Whether pieces of this area can leave some date open.
    pub fn suit(&self, area: usize) -> bool {
        self.suits.get(area) == Some(&true)
    }
}
