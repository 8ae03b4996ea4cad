//! `--shard I/N`: running one share of a job, and writing the part that `merge` reads.
//!
//! A command that shards has a type that is a [`Job`], writes its records through
//! [`ShardArg::open`], and has a `merge` function, which `merge.rs` calls.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use dlx_cli::{Destination, TableArgs, TableStyle, TableWriter, warn, with_progress};
use dlx_cover::shard::{Leaf, Shard};
use dlx_cover::{Engine, Monitor, Problem, Solver};
use serde::Serialize;

use crate::part::{self, Fingerprint, Records};
use crate::search::outlook;

/// `--shard` and `--fingerprint`.
#[derive(Args, Clone, Copy, Debug)]
pub struct ShardArg {
    /// Do only the I-th of N shares of the work, and write a part for `merge`
    #[arg(long, value_name = "I/N", group = "sharding", help_heading = "Search")]
    pub shard: Option<Shard>,
    /// With --shard, only print the hash that identifies this job
    #[arg(long, requires = "sharding", help_heading = "Search")]
    fingerprint: bool,
}

/// What a command was asked, as far as `merge` needs it.
pub trait Job: Serialize {
    /// The command's name, by which `merge` knows the type.
    const COMMAND: &str;

    /// Whether its part may be too long to hold in memory.
    fn is_listing(&self) -> bool {
        false
    }
}

/// The `job` line of a part.
#[derive(Serialize)]
struct Request<'a, J> {
    command: &'static str,
    #[serde(flatten)]
    job: J,
    #[serde(flatten)]
    style: &'a TableStyle,
}

/// Where a command's findings go.
pub enum Target {
    Whole(TableWriter),
    Part(PartWriter),
}

impl Target {
    /// The writer, if the job is only to be [identified](PartWriter::identify).
    pub fn fingerprint_only(&self) -> Option<&PartWriter> {
        match self {
            Target::Part(part) if part.fingerprint_only => Some(part),
            _ => None,
        }
    }

    pub fn destination(&self) -> &Destination {
        match self {
            Target::Whole(table) => &table.destination,
            Target::Part(part) => &part.destination,
        }
    }
}

impl ShardArg {
    /// Checks the destination. Call it before the work starts.
    pub fn open(self, table: &TableArgs) -> Result<Target> {
        let Some(shard) = self.shard else { return Ok(Target::Whole(table.open()?)) };
        let (style, destination) = (table.style()?, table.output.open()?);
        let fingerprint_only = self.fingerprint;
        Ok(Target::Part(PartWriter { shard, destination, style, fingerprint_only }))
    }
}

/// A checked destination for a part.
pub struct PartWriter {
    pub shard: Shard,
    destination: Destination,
    style: TableStyle,
    fingerprint_only: bool,
}

impl PartWriter {
    fn request<J: Job>(&self, job: J) -> Request<'_, J> {
        Request { command: J::COMMAND, job, style: &self.style }
    }

    /// Prints the fingerprint that a part would have. The `limit` gets its own line: it is no part of
    /// the fingerprint, because parts with different limits can be merged.
    pub fn identify(&self, job: impl Job, input: &Fingerprint, limit: Option<u64>) -> Result<()> {
        let line = part::fingerprint_line(&self.request(job), input)?;
        let limit = limit.map_or(String::new(), |limit| format!("limit {limit}\n"));
        self.destination.write_bytes(format!("{line}\n{limit}"))
    }

    /// Writes the part. `input` is a hash of all that the result depends on besides `job`.
    pub fn write(
        &self,
        job: impl Job,
        input: &Fingerprint,
        body: impl FnOnce(&mut Records) -> Result<()>,
    ) -> Result<()> {
        let is_listing = job.is_listing();
        part::write(&self.destination, self.shard, &self.request(job), input, is_listing, body)
    }
}

/// Tries the whole count briefly, and warns if its speed depends on merging equal subproblems.
pub fn warn_of_lost_merging(shard: Shard, problem: &Problem, solver: &Solver) {
    const TRIAL_WORK: u64 = 30_000_000;
    /// An unfinished trial warns if it has reached each subproblem in more ways than this on average.
    const MUCH_MERGING: f64 = 1.4;
    /// A trial that finishes with more solutions than this cannot have visited them one by one.
    const MANY_SOLUTIONS: f64 = 1e9;
    if shard.total() == 1 || !matches!(solver.chosen_engine(), Engine::Auto | Engine::Sweep) {
        return;
    }
    let monitor = solver.watcher().beside();
    let trial = solver.clone().monitor(&monitor).budget(TRIAL_WORK).count(problem);
    if trial.map_or(monitor.merging() > MUCH_MERGING, |count| count.to_f64() > MANY_SOLUTIONS) {
        warn(
            "this count gains much by merging equal subproblems, which shards cannot do with each other, \
             so one shard may take longer than the whole; to survive an interruption, use --checkpoint instead",
        );
    }
}

/// Runs `search` on each leaf of a shard, under one progress bar if there is a `label`.
pub fn each_leaf(
    label: Option<&str>,
    shard: Shard,
    problem: &Problem,
    monitor: &Monitor,
    mut search: impl FnMut(&Leaf) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (start, leaves) = (Instant::now(), shard.leaves(problem, monitor)?);
    let (total, done) = (leaves.len() as f64, AtomicUsize::new(0));
    let work = || {
        for leaf in leaves {
            if search(&leaf?)?.is_break() {
                break;
            }
            done.fetch_add(1, Relaxed);
        }
        Ok(())
    };
    let progress = || {
        outlook(((done.load(Relaxed) as f64 + monitor.progress()) / total).min(1.0), start, monitor)
    };
    match label {
        Some(label) => with_progress(label, progress, work),
        None => work(),
    }
}
