//! `--checkpoint`: keeping the progress of a count in a file, and going on from it.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use clap::{Args, ValueHint};
use dlx_cli::{Destination, defer_signals, forecast, note, parse_time, release_signals, say, warn};
use dlx_cover::{Checkpoint, Monitor, Solver};
use dlx_puzzle::study::Fingerprint;

/// `--checkpoint` and `--checkpoint-every`.
#[derive(Args, Clone, Debug)]
pub struct CheckpointArgs {
    /// Save the progress in this file; run the same command again to resume
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, group = "saving")]
    #[arg(help_heading = "Search")]
    checkpoint: Option<PathBuf>,
    /// Save this often, and also at a signal and at --time-limit
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = parse_time, requires = "saving")]
    #[arg(hide_short_help = true, help_heading = "Search")]
    checkpoint_every: Duration,
}

/// A guard that saves the checkpoint when it is dropped. A deferred signal then ends the program.
pub struct Saving {
    checkpoint: Checkpoint,
    monitor: Monitor,
    name: String,
    has_failed: Arc<AtomicBool>,
}

impl CheckpointArgs {
    pub fn is_given(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Loads the checkpoint, if one was asked for, and returns a solver that saves to it. `identify`
    /// gives the job's fingerprint, so that another job's file is refused. Keep the guard until the
    /// result is written.
    pub fn open(
        &self,
        solver: Solver,
        identify: impl FnOnce() -> Result<Fingerprint>,
    ) -> Result<(Solver, Option<Saving>)> {
        let Some(path) = &self.checkpoint else { return Ok((solver, None)) };
        let (destination, name) =
            (Destination::named_by("--checkpoint", path)?, path.display().to_string());
        let file = destination
            .file()
            .with_context(|| format!("--checkpoint needs a regular file, and {name} is none"))?;
        let content = match std::fs::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.with_context(|| format!("cannot read {name}"))?,
        };
        let (job, has_failed) = (identify()?, Arc::new(AtomicBool::new(false)));
        let (monitor, start, failed) =
            (solver.watcher().clone(), Instant::now(), has_failed.clone());
        let checkpoint = Checkpoint::new(&job.digest(), move |content| {
            let saved =
                destination.replace(content).inspect_err(|error| warn(format_args!("{error:#}")));
            failed.store(saved.is_err(), SeqCst);
            let outlook = forecast(monitor.progress(), start.elapsed(), monitor.memory());
            if saved.is_ok()
                && monitor.progress() < 1.0
                && !monitor.is_cancelled()
                && !outlook.is_empty()
            {
                note(format_args!("saved the checkpoint: {outlook}"));
            }
        });
        // An empty file, as `mktemp` makes, has nothing to lose.
        if !content.is_empty() {
            checkpoint.load(&content).map_err(|why| {
                anyhow!("cannot go on from {name}: {why}; give --checkpoint another file")
            })?;
            note(format_args!("going on from {name}"));
        }
        let checkpoint = checkpoint.every(self.checkpoint_every).stopped_by(defer_signals());
        let monitor = solver.watcher().clone().saving_to(&checkpoint);
        Ok((solver.monitor(&monitor), Some(Saving { checkpoint, monitor, name, has_failed })))
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        let Saving { checkpoint, monitor, name, has_failed } = self;
        checkpoint.save();
        if monitor.is_cancelled() && !has_failed.load(SeqCst) {
            say(match checkpoint.has_advanced() {
                true => format!("the progress is saved in {name}; run the same command to go on"),
                false => format!(
                    "stopped before there was more to save in {name}; run the same command to go on"
                ),
            });
        }
        release_signals();
    }
}
