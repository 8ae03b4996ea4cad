//! `sample`: the stochastic sampler's hits beside the true counts.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use clap::{ArgGroup, Args, ValueHint};
use dlx_cli::{Destination, TableArgs, catch_interrupt, exit, note, say, warn};
use dlx_output::{Table, Value, label_columns};
use dlx_puzzle::study::{Budget, Ending, Sample};

use crate::boards::{SolutionFormat, SolutionWriter};
use crate::sampling::{self, SamplerArgs};
use crate::search::{SearchArgs, time_help, watched};
use crate::select::PuzzleArgs;

#[derive(Args, Debug)]
#[command(group = ArgGroup::new("limit").args(["attempts", "time_limit"]).multiple(true))]
#[command(mut_arg(
    "time_limit",
    time_help("Stop after this long, such as 30s or 5m; the sampler then never gives up early")
))]
pub struct SampleArgs {
    #[command(flatten)]
    sampler: SamplerArgs,
    /// Go on to --attempts or --time-limit even once every date is found
    #[arg(long, requires = "limit", conflicts_with = "coverage", help_heading = "Sampler")]
    keep_going: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    table: TableArgs,
    /// Save the first solution found for each date as JSON, which `view --solutions` shows
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    solutions: Option<PathBuf>,
}

impl SampleArgs {
    pub fn run(&self) -> Result<()> {
        let puzzle = self.puzzle.load()?;
        let job = self.sampler.job(&puzzle)?;
        let mut writer = self.table.open()?;
        writer.check_rows(job.rows().len())?;
        let mut solutions = None;
        if let Some(path) = &self.solutions {
            let destination = Destination::named_by("--solutions", path)?;
            solutions = Some(SolutionWriter { destination, format: SolutionFormat::Json });
        }
        let (started, time_limit) = (Instant::now(), self.search.limits.time.time_limit);
        let solver = self.search.solver();
        let counts = watched("counting", &solver, |solver| job.run(solver))?;
        let time_left = time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
        let mut sampler = self.sampler.sampler(&puzzle, time_left, &solver);
        if self.keep_going {
            sampler.coverage = None;
        }
        if time_limit.is_some() && self.sampler.attempts.is_none() {
            sampler.budget = Budget::Unlimited;
        }

        let sample = sampling::watch(&sampler, &counts, catch_interrupt());

        let mut lines = sampling::summary(&sampler, &sample);
        if sample.ending == Ending::TimeLimit && !self.keep_going {
            warn("time ran out before the sampler had found what it aimed for");
        }
        let is_partial = sample.ending == Ending::Interrupted;
        if is_partial {
            say("interrupted: the table is partial");
            let table_file = self.table.output.output.as_deref();
            lines.extend(set_aside(&mut writer.destination, "-o", table_file)?);
            if let Some(SolutionWriter { destination, .. }) = &mut solutions {
                lines.extend(set_aside(destination, "--solutions", self.solutions.as_deref())?);
            }
        }
        let saved = solutions.map_or(Ok(()), |file| file.write("", sample.first_solutions()));
        let written = writer.write(&table(&sample));
        if saved.is_ok() && written.is_ok() {
            note(format_args!("{}: {}", puzzle.name(), lines.join("\n  ")));
        }
        // Ctrl-C also ends the reader of a pipe, and that closed pipe must not hide the interruption.
        let ending = if is_partial { Err(exit::Interrupted.into()) } else { Ok(()) };
        exit::worst([saved, written, ending])
    }
}

/// Redirects an output from the file `path` to `path.partial`, and returns a line that says so.
fn set_aside(
    destination: &mut Destination,
    option: &'static str,
    path: Option<&Path>,
) -> Result<Option<String>> {
    let Some(path) = path.filter(|_| destination.file().is_some()) else { return Ok(None) };
    let partial = path.with_added_extension("partial");
    *destination = Destination::named_by(option, &partial)?;
    Ok(Some(format!("wrote {}", dlx_puzzle::text::printable(&partial.to_string_lossy()))))
}

fn table(sample: &Sample<'_>) -> Table {
    let job = sample.counts.job();
    let figures = ["hits", "first_attempt", "solutions"].map(str::to_owned);
    let mut table = Table::new(label_columns(job).into_iter().chain(figures));
    for (row, (open, count)) in sample.counts.rows().enumerate() {
        let name = |at| open.get(at).map(|&id| job.puzzle().board().label(id).name.as_str());
        let figures =
            [sample.hits[row].into(), sample.first_attempt(row).into(), count.clone().into()];
        table.push((0..job.width()).map(name).map(Value::from).chain(figures));
    }
    table
}
