//! A table of counts laid out as a heat map, for pictures and workbooks.

mod picture;
pub mod usage;

use dlx_cover::Count;
use dlx_puzzle::study::{Counts, Kind, Question, Usage, Which};
use dlx_puzzle::{Calendar, LabelId, Puzzle};

use super::Drawing;
use super::drawing::palette::{self, Ink};

/// Counts by row and column.
#[derive(Clone, Debug)]
pub(super) struct HeatMap {
    pub title: String,
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// Row by row; none where there is no such date or pair.
    values: Vec<Option<Count>>,
}

impl HeatMap {
    fn empty(title: String, rows: Vec<String>, columns: Vec<String>) -> Self {
        Self { values: vec![None; rows.len() * columns.len()], title, rows, columns }
    }

    fn add(&mut self, row: usize, column: usize, count: &Count) {
        *self.values[row * self.columns.len() + column].get_or_insert_default() += count;
    }

    /// Months by days, if the table has dates: for one weekday, or else for all together.
    pub fn of_dates(counts: &Counts<'_>, weekday: Option<LabelId>) -> Option<Self> {
        let (job, board) = (counts.job(), counts.job().puzzle().board());
        let calendar = Calendar::of(job.puzzle()).ok()?;
        let name = |&label: &LabelId| board.label(label).name.clone();
        // Numbers, since a board's own names for the days may be wider than a tile.
        let columns = (1..=calendar.days.len()).map(|day| day.to_string()).collect();
        let title = format!("{} by date", subject(counts));

        if let Question::Days(days) = job.question() {
            let mut months: Vec<(i16, i8)> = days.iter().map(|d| (d.year(), d.month())).collect();
            months.dedup();
            let heading = |&(year, month): &(i16, i8)| {
                format!("{} {year}", name(&calendar.months[month as usize - 1]))
            };
            let mut map = Self::empty(title, months.iter().map(heading).collect(), columns);
            for (day, count) in days.iter().zip(counts.values()) {
                let row = months.binary_search(&(day.year(), day.month())).ok()?;
                map.add(row, day.day() as usize - 1, count);
            }
            return Some(map);
        }
        let title = match weekday {
            Some(weekday) => format!("{title}, with {} open", name(&weekday)),
            None if calendar.weekdays.is_empty() => title,
            None => format!("{title}, summed over the weekdays"),
        };
        let mut map = Self::empty(title, calendar.months.iter().map(name).collect(), columns);
        for (open, count) in counts.rows().filter(|(open, _)| Kind::of(board, open) == Kind::Date) {
            let find = |group: &[LabelId]| group.iter().position(|label| open.contains(label));
            if weekday.is_none_or(|weekday| open.contains(&weekday)) {
                map.add(find(&calendar.months)?, find(&calendar.days)?, count);
            }
        }
        map.values.iter().any(Option::is_some).then_some(map)
    }

    /// Labels by labels, if the table is of every choice of cells and some choices are pairs.
    pub fn of_pairs(counts: &Counts<'_>) -> Option<Self> {
        if *counts.job().question() != Question::All || !leaves_pairs(counts.job().puzzle()) {
            return None;
        }
        let labels = counts.job().puzzle().board().labels();
        let names: Vec<String> = labels.iter().map(|label| label.name.clone()).collect();
        let title = format!("{} by pair of open cells", subject(counts));
        let mut map = Self::empty(title, names.clone(), names);
        for (open, count) in counts.rows() {
            if let [a, b] = open {
                map.add(a.index(), b.index(), count);
                map.add(b.index(), a.index(), count);
            }
        }
        Some(map)
    }

    /// The row, column and count of each tile.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize, &Count)> {
        let width = self.columns.len();
        let values = self.values.iter().enumerate();
        values.filter_map(move |(at, count)| Some((at / width, at % width, count.as_ref()?)))
    }

    /// The scale of this map alone.
    pub fn scale(&self) -> Scale<'_> {
        Scale::of(self.values.iter().flatten(), palette::NO_HEAT)
    }
}

/// The shades of counts, from the least above zero to the greatest.
#[derive(Clone, Copy)]
pub(super) struct Scale<'c> {
    /// Those two counts, if there are any.
    pub range: Option<(&'c Count, &'c Count)>,
    zero: (Ink, Ink),
}

impl<'c> Scale<'c> {
    fn of(counts: impl Iterator<Item = &'c Count> + Clone, zero: (Ink, Ink)) -> Self {
        let counts = counts.filter(|count| !count.is_zero());
        Self { range: counts.clone().min().zip(counts.max()), zero }
    }

    /// One scale for all the pieces. Zero is common here, so it is `blank` instead of red.
    pub fn of_usage(usage: &'c Usage, blank: Ink) -> Self {
        Self::of(usage.pieces.iter().flat_map(|piece| &piece.cells), (blank, palette::MUTED))
    }

    /// The fill and the lettering of a count.
    pub fn inks(&self, count: &Count) -> (Ink, Ink) {
        let Some((least, most)) = self.range.filter(|_| !count.is_zero()) else { return self.zero };
        let [count, least, most] = Count::in_proportion([count, least, most]);
        palette::HEAT[palette::heat_step(count, least, most)]
    }
}

/// What the counts are of, to start a title.
fn subject(counts: &Counts<'_>) -> &'static str {
    if counts.which() == Which::All { "Solutions" } else { "Distinct solutions" }
}

/// Whether some two labels fill the open area.
pub fn leaves_pairs(puzzle: &Puzzle) -> bool {
    let labels = puzzle.board().labels();
    labels.iter().enumerate().any(|(at, one)| {
        labels[..at].iter().any(|other| one.cells.len() + other.cells.len() == puzzle.open_area())
    })
}

/// The picture of a table: its pairs if it has them, else its dates if it has any.
pub fn of_counts(counts: &Counts<'_>) -> Option<Drawing> {
    let map = HeatMap::of_pairs(counts).or_else(|| HeatMap::of_dates(counts, None))?;
    Some(picture::card(&map, counts.job().puzzle().name()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_past_the_greatest_float_have_their_shades() {
        let counts = [1, 4, 9].map(|n| format!("{n}{}", "0".repeat(400)).parse::<Count>().unwrap());
        let scale = Scale::of(counts.iter(), palette::NO_HEAT);
        let fills = counts.each_ref().map(|count| scale.inks(count).0.light.0);
        assert_eq!(fills, [0, 4, 8].map(|step| palette::HEAT[step].0.light.0));
    }
}
