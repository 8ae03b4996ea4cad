//! The dates that sets are rated on, as numbers that a solution's open labels add up to.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::sets::Sets;
use crate::{Calendar, Error, Group, LabelId};

/// Room for 12 months of 31 days on 7 weekdays.
pub(super) const DATE_BITS: u32 = 12;

/// A group's labels, each with its number, and how many of them stay open.
type Labels = (Vec<(LabelId, u64)>, RangeInclusive<u32>);

pub(super) struct Dates {
    pub groups: Vec<Labels>,
    /// Above the number of every date, February 30 included.
    pub span: usize,
    /// The numbers of the real dates.
    pub real: Vec<usize>,
    /// By area: whether pieces that cover so much can leave a date open.
    suits: Vec<bool>,
}

impl Dates {
    /// The dates of a calendar. A board without months or days has one instead: any labels open.
    pub fn of(all: &Sets) -> Result<Self, Error> {
        let board = &all.pool.board;
        let has = |group| board.labels().iter().any(|label| label.meaning.group() == group);
        if has(Group::Month) && has(Group::Day) {
            return Ok(Self::of_calendar(all, &all.calendar()?));
        }
        let mut suits = vec![false; board.area() + 1];
        suits[board.area()] = true;
        for size in board.labels().iter().map(|label| label.cells.len()) {
            (size..suits.len()).for_each(|area| suits[area - size] |= suits[area]);
        }
        let open =
            all.ids().filter_map(|set| board.area().checked_sub(all.area(set))).max().unwrap_or(0);
        let labels = board.label_ids().map(|label| (label, 0)).collect();
        Ok(Self { groups: vec![(labels, 0..=open as u32)], span: 1, real: vec![0], suits })
    }

    fn of_calendar(all: &Sets, calendar: &Calendar) -> Self {
        let (board, mut groups, mut span) = (&all.pool.board, Vec::new(), 1);
        for labels in [&calendar.months, &calendar.days, &calendar.weekdays] {
            if !labels.is_empty() {
                groups.push((
                    labels.iter().copied().zip((0..).step_by(span)).collect::<Vec<_>>(),
                    1..=1,
                ));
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
