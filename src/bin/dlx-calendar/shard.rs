//! `--shard I/N`: running one share of a job, and writing the part that `merge` reads.
//!
//! A command that shards has a type that is a [`Job`], writes its records through
//! [`ShardArg::open`], and has a `merge` function, which `merge.rs` calls.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use crate::part::{self, Fingerprint, Records};
use crate::search::outlook;
use anyhow::Result;
use clap::Args;
use dlx_cli::{Destination, TableArgs, TableStyle, TableWriter, warn, with_progress};
use dlx_cover::shard::{Leaf, Shard};
use dlx_cover::{Engine, Monitor, Problem, Solver};
use serde::Serialize;

/// `--shard` and `--fingerprint`.
#[derive(Args, Clone, Copy, Debug)]
pub struct ShardArg {
    /// Do only the I-th of N shares of the work, and write a part for `merge`
    #[arg(long, value_name = "I/N", help_heading = "Search")]
    pub shard: Option<Shard>,
    /// With --shard, only print the hash that identifies this job
    #[arg(long, requires = "shard", help_heading = "Search")]
    fingerprint: bool,
}

/// What a command was asked, as far as `merge` needs it.
pub trait Job: Serialize {
    /// The command's name, by which `merge` knows the type.
    const COMMAND: &str;

    /// Whether its part may be too long to hold.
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
        Ok(Target::Part(PartWriter {
            shard,
            destination,
            style,
            fingerprint_only: self.fingerprint,
        }))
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

    /// Prints the fingerprint that a part would have, and the `limit`, which that leaves out
    /// because parts with different limits can be merged.
    pub fn identify(&self, job: impl Job, input: &Fingerprint, limit: Option<u64>) -> Result<()> {
        let line = part::fingerprint_line(&self.request(job), input)?;
        let limit = limit.map_or(String::new(), |limit| format!("limit {limit}\n"));
        self.destination.write(|out| Ok(write!(out, "{line}\n{limit}")?))
    }

    /// `input` covers whatever else the result depends on than `job` says.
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

/// Warns if a trial of the whole count shows that it lives on merging.
pub fn warn_of_lost_merging(shard: Shard, problem: &Problem, solver: &Solver) {
    const TRIAL_WORK: u64 = 30_000_000;
    /// The ways to a subproblem, on average; and more solutions than a tree meets in a moment.
    const MUCH: (f64, f64) = (1.4, 1e9);
    if shard.total() == 1 || !matches!(solver.chosen_engine(), Engine::Auto | Engine::Sweep) {
        return;
    }
    let monitor = solver.watcher().beside();
    let trial = solver.clone().monitor(&monitor).budget(TRIAL_WORK).count(problem);
    if trial.map_or(monitor.merging() > MUCH.0, |count| count.to_f64() > MUCH.1) {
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
