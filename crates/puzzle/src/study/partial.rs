//! A count table that is put together from shards.
//!
//! Each shard stores a [`StoredJob`], from which the job can be built again without any file, and a
//! [`StoredRow`] for each row in which it found solutions. Rows add up in any order.

use jiff::ToSpan;
use serde::{Deserialize, Serialize};

use super::stats::{Seen, StoredSeen};
use super::{CountJob, Counts, Question, Stats};
use crate::{Date, LabelId, Placed, Puzzle};
use dlx_cover::shard::Leaf;
use dlx_cover::{self as cover, Count, Solver, Tally};

/// A [`CountJob`] in plain values.
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredJob {
    /// The puzzle's file, with the flips that were asked for.
    puzzle: String,
    rows: StoredQuestion,
    with: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredQuestion {
    /// The labels' places in reading order.
    One(Vec<usize>),
    All,
    Dates,
    Pairs,
    /// A run of days.
    Days {
        from: String,
        count: usize,
    },
}

impl StoredJob {
    /// Stores a job.
    pub fn of(job: &CountJob) -> Self {
        let rows = match job.question() {
            Question::One(labels) => {
                StoredQuestion::One(labels.iter().map(|l| l.index()).collect())
            }
            Question::All => StoredQuestion::All,
            Question::Dates => StoredQuestion::Dates,
            Question::Pairs => StoredQuestion::Pairs,
            Question::Days(days) => {
                let from = days.first().map(Date::to_string).unwrap_or_default();
                StoredQuestion::Days { from, count: days.len() }
            }
        };
        let mut with: Vec<_> =
            job.encoding().placed().iter().map(|placed| placed.to_text(job.puzzle())).collect();
        with.sort();
        StoredJob { puzzle: job.puzzle().to_toml(), rows, with }
    }

    /// The puzzle, unless this version cannot read it.
    pub fn puzzle(&self) -> Option<Puzzle> {
        Puzzle::from_toml(&self.puzzle).ok()
    }

    /// The job on that puzzle, unless this version cannot build it.
    pub fn job<'p>(&self, puzzle: &'p Puzzle) -> Option<CountJob<'p>> {
        let label = |&at: &usize| (at < puzzle.board().labels().len()).then(|| LabelId::new(at));
        let question = match &self.rows {
            StoredQuestion::One(at) => Question::One(at.iter().map(label).collect::<Option<_>>()?),
            StoredQuestion::All => Question::All,
            StoredQuestion::Dates => Question::Dates,
            StoredQuestion::Pairs => Question::Pairs,
            StoredQuestion::Days { count: 0, .. } => return None,
            StoredQuestion::Days { from, count } => {
                Question::Days(from.parse::<Date>().ok()?.series(1.day()).take(*count).collect())
            }
        };
        CountJob::new(puzzle, question, &Placed::parse_all(puzzle, &self.with).ok()?).ok()
    }
}

/// What one shard found for one row.
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredRow {
    /// Counted from 0.
    row: usize,
    solutions: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<StoredSeen>,
}

/// The rows of a job over some of its solutions.
pub struct Partial<'j> {
    job: &'j CountJob<'j>,
    counts: Vec<Count>,
    /// One for each row, if statistics are wanted.
    seen: Option<Vec<Seen>>,
}

impl<'j> Partial<'j> {
    /// Starts from no solutions.
    pub fn new(job: &'j CountJob<'j>, with_stats: bool) -> Self {
        let rows = job.rows().len();
        let seen = with_stats.then(|| vec![Seen::default(); rows]);
        Partial { job, counts: vec![Count::default(); rows], seen }
    }

    /// Adds the solutions in a leaf of the job's problem.
    pub fn search(&mut self, leaf: &Leaf, solver: &Solver) -> Result<(), cover::Error> {
        if let Some(seen) = &mut self.seen {
            for (row, more) in self.job.seen_in(leaf, solver)?.into_iter().enumerate() {
                self.counts[row] += more.solutions();
                seen[row].merge(more);
            }
        } else {
            let tally: Tally = leaf.tally(solver, self.job.marked())?;
            let found = self.job.counts(&tally);
            self.counts.iter_mut().zip(found.values()).for_each(|(count, more)| *count += more);
        }
        Ok(())
    }

    /// The rows that have a solution.
    pub fn stored_rows(&self) -> impl Iterator<Item = StoredRow> {
        let solved = self.counts.iter().enumerate().filter(|(_, count)| !count.is_zero());
        solved.map(|(row, count)| StoredRow {
            row,
            solutions: count.to_string(),
            stats: self.seen.as_ref().map(|seen| seen[row].stored()),
        })
    }

    /// Adds a row of a shard, unless it does not fit the job.
    pub fn add(&mut self, stored: &StoredRow) -> Option<()> {
        let solutions: Count = stored.solutions.parse().ok()?;
        *self.counts.get_mut(stored.row)? += &solutions;
        if let Some(seen) = &mut self.seen {
            let placements = self.job.puzzle().placements().len();
            seen[stored.row].merge(stored.stats.as_ref()?.restore(solutions, placements)?);
        }
        Some(())
    }

    /// The table so far.
    pub fn finish(self) -> (Counts<'j>, Option<Vec<Stats>>) {
        let stats = self.seen.map(|rows| rows.iter().map(Seen::stats).collect());
        (Counts::new(self.job, self.counts), stats)
    }
}
