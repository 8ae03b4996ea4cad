//! What `count` prints: its table, and the summary on stderr.

use std::time::Duration;

use anyhow::Result;
use dlx_cli::{TableFormat, TableWriter, human_time, note};
use dlx_cover::Count;
use dlx_output::{Table, Value, count_rows, count_table};
use dlx_puzzle::study::{Counts, Extreme, Kind, Question, Stats, Usage};
use dlx_puzzle::text::counted;
use dlx_puzzle::text::grouped;
use dlx_puzzle::{Board, Group, LabelId, listed};

use crate::select::warn_if_misread;

/// A longer table is written as it is made, so many rows at a time.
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
        let rows = self.counts.values().len();
        match self.counts.job().question() {
            Question::One(_) if self.stats.is_none() && usage.is_none() => {
                writer.write_number("solutions", self.counts.values()[0].clone())
            }
            _ if self.grid => writer.write_counts(&self.grid_table(), &self.counts, usage),
            _ if rows > ROWS_AT_ONCE && writer.format != TableFormat::Xlsx => {
                writer.stream(|write| {
                    let part = |start: usize| {
                        count_rows(
                            &self.counts,
                            self.stats.as_deref(),
                            start..rows.min(start + ROWS_AT_ONCE),
                        )
                    };
                    (0..rows).step_by(ROWS_AT_ONCE).try_for_each(|start| write(&part(start)))
                })
            }
            _ => writer.write_counts(&self.table(), &self.counts, usage),
        }
    }

    fn board(&self) -> &Board {
        self.counts.job().puzzle().board()
    }

    fn name(&self, label: LabelId) -> Value {
        self.board().label(label).name.as_str().into()
    }

    /// A row for each row of the job.
    pub fn table(&self) -> Table {
        count_table(&self.counts, self.stats.as_deref())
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
        let days: Vec<String> = days.map(|day| self.board().label(day).name.clone()).collect();
        let mut columns = group_columns(&[Group::Month, Group::Weekday][..lines[0].0.len()]);
        columns.extend(days.iter().cloned());
        let mut table = Table::new(columns);
        for (heading, mut counts) in lines {
            counts.resize(days.len(), Value::Empty);
            table.push(heading.into_iter().map(|label| self.name(label)).chain(counts));
        }
        table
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
            lines.extend(extreme.map(|Extreme { solutions: count, rows }| {
                let each = if rows.len() > 1 { " each" } else { "" };
                format!(
                    "{title} {noun}: {} with {}{each}",
                    self.rows_named(&rows),
                    solutions(&count)
                )
            }));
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
                let names = job.row(row).iter().map(|&id| self.board().label(id).name.as_str());
                names.collect::<Vec<_>>().join("+")
            }
            _ => self.board().describe(job.row(row)),
        };
        let (shown, hidden) = rows.split_at(if rows.len() > SHOWN { 3 } else { rows.len() });
        let more = (!hidden.is_empty()).then(|| format!("{} more", grouped(hidden.len())));
        listed(shown.iter().map(name).chain(more))
    }
}

fn group_columns(groups: &[Group]) -> Vec<String> {
    groups.iter().map(|group| group.name().to_owned()).collect()
}
