//! What `count` prints: its table, and the summary on stderr.

use std::time::Duration;

use anyhow::Result;
use dlx_cli::{TableFormat, TableWriter, human_time, note};
use dlx_cover::Count;
use dlx_output::{Table, Value, count_rows, count_table};
use dlx_puzzle::study::{Counts, Extreme, Kind, Question, Stats, Usage};
use dlx_puzzle::text::{counted, grouped};
use dlx_puzzle::{Board, Group, LabelId, listed};

use crate::select::warn_if_misread;

/// A table with more rows than this is written in batches of this size, to save memory.
const ROWS_AT_ONCE: usize = 1 << 14;

/// A finished count and how it is to be shown.
pub struct Report<'j> {
    pub counts: Counts<'j>,
    /// One for each row, under `--stats`.
    pub stats: Option<Vec<Stats>>,
    /// Months by days; only for [`Question::Dates`].
    pub grid: bool,
}

impl Report<'_> {
    pub fn write(&self, writer: &TableWriter, usage: Option<&Usage>) -> Result<()> {
        let (rows, stats) = (self.counts.values().len(), self.stats.as_deref());
        match self.counts.job().question() {
            Question::One(_) if stats.is_none() && usage.is_none() => {
                writer.write_number("solutions", self.counts.values()[0].clone())
            }
            _ if self.grid => writer.write_counts(&self.grid_table(), &self.counts, usage),
            _ if rows > ROWS_AT_ONCE && writer.format != TableFormat::Xlsx => {
                let batch = |start| start..rows.min(start + ROWS_AT_ONCE);
                let mut batches = (0..rows).step_by(ROWS_AT_ONCE).map(batch);
                writer.stream(|write| {
                    batches.try_for_each(|batch| write(&count_rows(&self.counts, stats, batch)))
                })
            }
            _ => writer.write_counts(&count_table(&self.counts, stats), &self.counts, usage),
        }
    }

    fn board(&self) -> &Board {
        self.counts.job().puzzle().board()
    }

    fn name(&self, label: LabelId) -> &str {
        &self.board().label(label).name
    }

    /// A row for each month, or each month and weekday, and a column for each day.
    fn grid_table(&self) -> Table {
        let mut lines: Vec<(Vec<LabelId>, Vec<Value>)> = Vec::new();
        for (labels, count) in self.counts.rows() {
            let heading = [&labels[..1], &labels[2..]].concat();
            match lines.iter_mut().find(|(known, _)| *known == heading) {
                Some((_, days)) => days.push(count.clone().into()),
                None => lines.push((heading, vec![count.clone().into()])),
            }
        }
        let days =
            Group::Day.meanings().into_iter().filter_map(|day| self.board().label_meaning(day));
        let days: Vec<&str> = days.map(|day| self.name(day)).collect();
        let mut columns = [Group::Month, Group::Weekday].map(Group::name).to_vec();
        columns.truncate(lines[0].0.len());
        columns.extend(&days);
        let rows = lines.into_iter().map(|(heading, mut counts)| {
            counts.resize(days.len(), Value::Empty);
            heading.into_iter().map(|label| self.name(label).into()).chain(counts)
        });
        Table::of(columns, rows)
    }

    /// Prints the total, the rows without a solution, the hardest and easiest, and the time.
    pub fn summarise(&self, time: Duration) {
        let (job, time) = (self.counts.job(), human_time(time));
        let (name, summary) = (job.puzzle().name(), self.counts.summary());
        let solutions = |count: &Count| counted(count, self.counts.which().noun());
        let total = solutions(&summary.total);
        let noun = match (job.question(), job.row(0).len()) {
            (Question::One(_) | Question::All, 0) => {
                return note(format!("{name}: {total} ({time})"));
            }
            (Question::One(labels), _) => {
                return note(format!(
                    "{name}, {}: {total} ({time})",
                    self.board().describe(labels)
                ));
            }
            (Question::All, 2) if job.rows().all(|row| row.len() == 2) => "pair",
            (Question::All, 3) if job.rows().all(|row| row.len() == 3) => "triple",
            (Question::All, _) => "set",
            _ => "date",
        };
        let rows = |number: usize| counted(number, noun);

        let mut lines = vec![format!("{name}: {total} for {} ({time})", rows(job.rows().len()))];
        let dates = summary.kinds.get(&Kind::Date);
        if let Some((dates, total)) = dates.filter(|_| summary.kinds.len() > 1) {
            lines.push(format!("real dates: {} for {}", solutions(total), grouped(dates)));
        }
        lines.push(match summary.unsolvable.len() {
            0 => format!("unsolvable: no {noun}"),
            number => {
                format!("unsolvable: {} ({})", rows(number), self.rows_named(&summary.unsolvable))
            }
        });
        // Labels of uneven sizes, often by a slip in the file, can rule a date out by area alone.
        let misfits =
            |&row: &usize| self.board().cells_of(job.row(row)).len() != job.puzzle().open_area();
        let misfits: Vec<usize> = summary.unsolvable.iter().copied().filter(misfits).collect();
        if !misfits.is_empty() {
            let named = self.rows_named(&misfits);
            lines.push(format!(
                "warning: the pieces leave more or fewer cells open than {named} would take"
            ));
        }
        let noun = if dates.is_some() { "date" } else { noun };
        for (title, extreme) in [("hardest", summary.hardest), ("easiest", summary.easiest)] {
            if let Some(Extreme { solutions: count, rows }) = extreme {
                let (named, each) =
                    (self.rows_named(&rows), if rows.len() > 1 { " each" } else { "" });
                lines.push(format!("{title} {noun}: {named} with {}{each}", solutions(&count)));
            }
        }
        note(lines.join("\n  "));
        warn_if_misread(job.puzzle());
    }

    /// The first few of these rows, in words.
    fn rows_named(&self, rows: &[usize]) -> String {
        const SHOWN: usize = 7;
        let job = self.counts.job();
        let name = |&row: &usize| match job.question() {
            Question::Days(days) => days[row].to_string(),
            _ if matches!(Kind::of(self.board(), job.row(row)), Kind::Groups(_)) => {
                Vec::from_iter(job.row(row).iter().map(|&label| self.name(label))).join("+")
            }
            _ => self.board().describe(job.row(row)),
        };
        let (shown, hidden) = rows.split_at(if rows.len() > SHOWN { 3 } else { rows.len() });
        let more = (!hidden.is_empty()).then(|| format!("{} more", grouped(hidden.len())));
        listed(shown.iter().map(name).chain(more))
    }
}
