//! Rules February 30 and its like out of the problem for all dates.
//!
//! A count table just omits their rows. An exported problem has no rows, so it must exclude them itself.

use super::{Encoding, Meaning, is_real_date};
use dlx_cover::{ItemId, OptionId, Problem};

impl Encoding<'_> {
    /// The problem for [`Open::Dates`](super::Open::Dates), with the same options, whose solutions
    /// leave only real dates open.
    ///
    /// Each day that some month lacks gets a secondary item, which it shares with those months.
    pub(crate) fn problem_of_real_dates(&self) -> Problem {
        let (problem, board) = (self.problem(), self.puzzle().board());
        let mut builder = Problem::builder();
        for item in problem.items() {
            builder.item(item.clone());
        }
        let clashes = [30, 31].map(|day| (day, builder.secondary(format!("has{day}"))));
        let clashes_of = |option: OptionId| {
            let meaning = self.label(option).map_or(Meaning::Other, |it| board.label(it).meaning);
            clashes.into_iter().filter_map(move |(day, item): (_, ItemId)| match meaning {
                Meaning::Month(month) if !is_real_date(month, day) => Some(item),
                Meaning::Day(number) if number == day => Some(item),
                _ => None,
            })
        };
        for option in problem.options() {
            let items = problem.entries(option).iter().map(|entry| entry.item);
            builder.option(items.chain(clashes_of(option))).expect("the clashes are new items");
        }
        builder.build()
    }
}
