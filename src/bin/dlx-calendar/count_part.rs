//! `count --shard`, and the merging of its parts.

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use dlx_cli::{TableArgs, human_time, note};
use dlx_cover::Solver;
use dlx_puzzle::study::{CountJob, Partial, Question, StoredJob};
use dlx_puzzle::text::grouped;
use serde::{Deserialize, Serialize};

use crate::count_report::Report;
use crate::part::{Fingerprint, OTHER_VERSION, Parts};
use crate::shard::{Job, PartWriter, each_leaf, warn_of_lost_merging};

/// What `count` was asked for.
#[derive(Serialize, Deserialize)]
pub struct CountRequest {
    pub stats: bool,
    pub grid: bool,
    /// Shards still count all solutions, and `merge` reduces their sum by symmetry.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub distinct: bool,
    #[serde(flatten)]
    pub job: StoredJob,
}

impl Job for CountRequest {
    const COMMAND: &str = "count";
}

impl CountRequest {
    pub fn fingerprint(&self, job: &CountJob) -> Fingerprint {
        let mut input = Fingerprint::default();
        input.problem(job.problem());
        if self.distinct {
            input.text("distinct");
        }
        input
    }

    /// Counts one shard of `job`, from which this request was made, and writes its part.
    pub fn write_part(self, job: &CountJob, solver: Solver, part: &PartWriter) -> Result<()> {
        let start = Instant::now();
        let mut partial = Partial::new(job, self.stats);
        warn_of_lost_merging(part.shard, job.problem(), &solver);
        each_leaf(Some("counting"), part.shard, job.problem(), solver.watcher(), |leaf| {
            Ok(ControlFlow::Continue(partial.search(leaf, &solver)?))
        })?;
        let input = self.fingerprint(job);
        part.write(self, &input, |records| {
            partial.stored_rows().try_for_each(|row| records.push(&row))
        })?;
        let total = grouped(partial.finish().0.total());
        let (name, time) = (job.puzzle().name(), human_time(start.elapsed()));
        note(format_args!("{name}, shard {}: {total} of the solutions ({time})", part.shard));
        Ok(())
    }

    /// Prints the table from its parts.
    pub fn merge(&self, mut parts: Parts, table: &TableArgs) -> Result<()> {
        let start = Instant::now();
        let puzzle = self.job.puzzle().context(OTHER_VERSION)?;
        let job = self.job.job(&puzzle).context(OTHER_VERSION)?;
        parts.check_input(&self.fingerprint(&job))?;
        ensure!(!self.grid || *job.question() == Question::Dates, OTHER_VERSION);
        let writer = table.open()?;
        let mut partial = Partial::new(&job, self.stats);
        for row in parts.records()? {
            partial.add(&row?).context(OTHER_VERSION)?;
        }
        let (counts, stats) = partial.finish();
        let counts = if self.distinct { counts.up_to_symmetry(&Solver::new())? } else { counts };
        let report = Report { counts, stats, grid: self.grid };
        report.write(&writer, None)?;
        report.summarise(start.elapsed());
        Ok(())
    }
}
