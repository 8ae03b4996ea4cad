//! `compare`: every engine and the sampler on one puzzle, in one table.

use std::iter::once;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum, ValueHint};
use dlx_cli::exit::{self, Failed};
use dlx_cli::{TableArgs, note};
use dlx_cover::{Engine, Error, Monitor};
use dlx_output::{Table, Value, plot};
use dlx_puzzle::study::{Comparison, CountJob, Counts, Figure, Sample, Sampler, Scan, Trial};
use dlx_puzzle::text::counted;

use crate::pictures::PictureWriter;
use crate::sampling::{self, SamplerArgs};
use crate::search::{SearchArgs, time_help, watched};
use crate::select::PuzzleArgs;

#[derive(Args, Debug)]
#[command(mut_arg(
    "time_limit",
    time_help(
        "Mark a method as unfinished after this long [default: 30s, or none with --no-times]"
    )
))]
pub struct CompareArgs {
    /// The exact engines to run
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "sweep,dlx,dlx-rs")]
    engines: Vec<Exact>,
    /// Leave the times out and run each engine on one thread, so that a seed always gives the same
    /// table
    #[arg(long)]
    no_times: bool,
    #[command(flatten)]
    sampler: SamplerArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    table: TableArgs,
    /// Give each method a column instead of a row, which is easier to read
    #[arg(long, help_heading = "Output")]
    transpose: bool,
    /// Draw coverage against attempts and hits against counts, as .svg or .png
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    plot: Option<PathBuf>,
}

// In the order of `Comparison::ENGINES`.
#[derive(ValueEnum, Clone, Copy, Debug)]
enum Exact {
    Sweep,
    Dlx,
    DlxRs,
}

impl CompareArgs {
    pub fn run(&self) -> Result<()> {
        anyhow::ensure!(
            self.puzzle.name.puzzle.iter().all(|name| *name == self.puzzle.name.get()),
            "`compare` sets the methods side by side on one puzzle; give --puzzle once, and run it for each"
        );
        let puzzle = self.puzzle.load()?;
        let job = self.sampler.job(&puzzle)?;
        let writer = self.table.open()?;
        let plot = self.plot.as_deref().map(PictureWriter::for_plot).transpose()?;
        let usual = (!self.no_times).then_some(Comparison::USUAL_TIME_LIMIT);
        let limit = self.search.limits.time.time_limit.or(usual);
        let sampler = self.sampler.sampler(&puzzle, limit, &self.search.solver());

        let comparison = Comparison::of(
            &Vec::from_iter(self.engines.iter().map(|&it| Comparison::ENGINES[it as usize].1)),
            |name, engine| self.trial(&job, name, engine, limit),
            |counts| sampling::watch(&sampler, counts, &AtomicBool::new(false)),
        )
        .map_err(|error| Failed(error.to_string()))?;

        let Comparison { trials, sample, .. } = &comparison;
        let drawn = plot.map_or(Ok(()), |plot| match sample {
            Some(sample) => draw(&plot, &sampler, sample),
            None => Err(nothing_to_plot(trials).into()),
        });
        let written = writer.write(&self.table(&comparison));
        summarise(&job, &comparison.finished(), trials);
        if let Some(sample) = sample {
            note(format_args!("sampler: {}", sampling::summary(&sampler, sample).join("\n  ")));
        }
        exit::worst([drawn, written])
    }

    fn trial<'j>(
        &self,
        job: &'j CountJob<'j>,
        name: &str,
        engine: Engine,
        limit: Option<Duration>,
    ) -> Trial<'j> {
        // On several threads the counts of work vary between runs: each thread repeats the top of
        // the search tree, and the threads share a memo.
        let threads = if self.no_times { 1 } else { rayon::current_num_threads() };
        let monitor = limit.map_or_else(Monitor::new, Monitor::with_time_limit);
        let solver = self.search.solver().engine(engine).threads(threads).monitor(&monitor);
        watched(name, &solver, |solver| Trial::run(job, solver))
    }

    fn table(&self, comparison: &Comparison) -> Table {
        let (rows, all) = (comparison.rows(), Comparison::MEASURES.into_iter());
        let measures = all.filter(|&name| !(self.no_times && name == "seconds"));
        let value = |figures: &[(&str, Figure)], measure| match figures
            .iter()
            .find(|(name, _)| *name == measure)
            .map(|(_, figure)| figure)
        {
            Some(Figure::Text(text)) => text.as_str().into(),
            Some(Figure::Count(count)) => count.clone().into(),
            Some(&Figure::Decimal(number, decimals)) => Value::Decimal(number, decimals),
            None => Value::Empty,
        };
        if self.transpose {
            let lines = measures.map(|measure| {
                once(measure.into()).chain(rows.iter().map(move |row| value(&row.1, measure)))
            });
            return Table::of(once("measure").chain(rows.iter().map(|row| row.0)), lines);
        }
        let lines = rows.iter().map(|(method, figures)| {
            once((*method).into()).chain(measures.clone().map(|measure| value(figures, measure)))
        });
        Table::of(once("method").chain(measures.clone()), lines)
    }
}

fn nothing_to_plot(trials: &[(&str, Trial<'_>)]) -> Failed {
    let ran_out = trials.iter().any(|(_, trial)| matches!(trial.counts, Err(Error::Cancelled)));
    let fix = if ran_out { "raise --time-limit" } else { "add dlx to --engines" };
    Failed(format!("there is nothing to plot, because no engine finished; {fix}"))
}

fn draw(picture: &PictureWriter, sampler: &Sampler, sample: &Sample<'_>) -> Result<()> {
    let corners = match sampler.scan {
        Scan::Random => "random corners",
        Scan::TopLeft => "the top left",
    };
    picture.write(&plot::card(sample, &format!("scans from {corners} · seed {}", sampler.seed)))
}

fn summarise(job: &CountJob<'_>, finished: &[(&str, &Counts<'_>)], trials: &[(&str, Trial<'_>)]) {
    let names = dlx_puzzle::listed(finished.iter().map(|(name, _)| name));
    let mut lines = vec![match finished {
        [] => "no engine finished, so the sampler had no counts to aim for".to_owned(),
        [(_, counts), others @ ..] => format!(
            "{} for {}, {}",
            counted(counts.total(), "solution"),
            sampling::rows(job, job.rows().len(), ""),
            match others {
                [] => format!("by {names} alone"),
                _ => format!("and {names} agree on each"),
            }
        ),
    }];
    lines.extend(trials.iter().filter_map(|(name, trial)| match trial.counts.as_ref().err()? {
        Error::Cancelled => Some(format!("{name} is unfinished; raise --time-limit")),
        Error::Unsupported { what, .. } => Some(format!("{name} cannot handle {what}")),
        other => Some(format!("{name}: {other}")),
    }));
    note(format_args!("{}: {}", job.puzzle().name(), lines.join("\n  ")));
}
