//! `compare`: every engine and the sampler on one puzzle, in one table.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::pictures::PlotWriter;
use anyhow::Result;
use clap::{Args, ValueEnum, ValueHint};
use dlx_cli::exit::{self, Failed};
use dlx_cli::{TableArgs, note};
use dlx_cover::{Engine, Error, Monitor};
use dlx_output::{Table, Value};
use dlx_puzzle::study::{CountJob, Counts, Ending, Sample, Sampler, Scan, Trial, disagreement};
use dlx_puzzle::text::counted;

use crate::sampling::{self, SamplerArgs};
use crate::search::{SearchArgs, time_help, watched};
use crate::select::PuzzleArgs;

const USUAL_TIME_LIMIT: Duration = Duration::from_secs(30);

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

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
enum Exact {
    Sweep,
    Dlx,
    DlxRs,
}

impl Exact {
    fn name_and_engine(self) -> (&'static str, Engine) {
        match self {
            Self::Sweep => ("sweep", Engine::Sweep),
            Self::Dlx => ("dlx", Engine::Dlx),
            Self::DlxRs => ("dlx-rs", Engine::DlxRs),
        }
    }
}

/// The columns after `method`.
const MEASURES: [&str; 13] = [
    "status",
    "seconds",
    "nodes",
    "updates",
    "attempts",
    "hits",
    "solutions",
    "percent_of_solutions",
    "dates_covered",
    "attempts_to_50",
    "attempts_to_90",
    "attempts_to_100",
    "rank_correlation",
];

/// A method's name and the measures that it has.
type Row = (&'static str, Vec<(&'static str, Value)>);

impl CompareArgs {
    pub fn run(&self) -> Result<()> {
        anyhow::ensure!(
            self.puzzle.name.puzzle.iter().all(|name| *name == self.puzzle.name()),
            "`compare` sets the methods side by side on one puzzle; give --puzzle once, and run it for each"
        );
        let puzzle = self.puzzle.load()?;
        let job = self.sampler.job(&puzzle)?;
        let writer = self.table.open()?;
        let plot = self.plot.as_deref().map(PlotWriter::open).transpose()?;
        let limit = self.search.time.time_limit.or((!self.no_times).then_some(USUAL_TIME_LIMIT));
        let sampler = self.sampler.sampler(&puzzle, limit, self.search.memory_limit());

        // The sampler follows the first engine to finish, so that dlx-rs, which may not stop when
        // it is told to, comes last and slows no one down.
        let (mut trials, mut sample) = (Vec::new(), None);
        for exact in Exact::value_variants().iter().filter(|exact| self.engines.contains(exact)) {
            let (name, engine) = exact.name_and_engine();
            let trial = self.trial(&job, name, engine, limit);
            if let (Ok(counts), None) = (&trial.counts, &sample) {
                sample = Some(sampling::watch(&sampler, counts, &AtomicBool::new(false)));
            }
            trials.push((name, trial));
        }
        let finished: Vec<_> = trials
            .iter()
            .filter_map(|(name, trial)| Some((*name, trial.counts.as_ref().ok()?)))
            .collect();
        if let Some(difference) = disagreement(&finished, sample.as_ref()) {
            let advice = "this is a bug; please report it with the puzzle's file";
            return Err(Failed(format!("the engines disagree: {difference}; {advice}")).into());
        }

        let rows = trials.iter().map(|(name, trial)| engine_row(name, trial));
        let table = self.table(&rows.chain([sampler_row(sample.as_ref())]).collect::<Vec<_>>());
        let drawn = plot.map_or(Ok(()), |plot| match &sample {
            Some(sample) => draw(&plot, &sampler, sample),
            None => Err(nothing_to_plot(&trials).into()),
        });
        let written = writer.write(&table);
        summarise(&job, &finished, &trials);
        if let Some(sample) = &sample {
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
        // Threads repeat the top of a tree and race for a memo, so their work is not repeatable.
        let threads = if self.no_times { 1 } else { rayon::current_num_threads() };
        let monitor = limit.map_or_else(Monitor::new, Monitor::with_time_limit);
        let solver = self.search.solver().engine(engine).threads(threads).monitor(&monitor);
        watched(name, &solver, |solver| Trial::run(job, solver))
    }

    fn table(&self, rows: &[Row]) -> Table {
        let measures = MEASURES.into_iter().filter(|&name| !(self.no_times && name == "seconds"));
        let value = |row: &Row, measure| {
            row.1.iter().find(|field| field.0 == measure).map(|field| field.1.clone()).into()
        };
        let mut table;
        if self.transpose {
            table = Table::new(["measure"].into_iter().chain(rows.iter().map(|row| row.0)));
            for measure in measures {
                table.push(
                    [measure.into()].into_iter().chain(rows.iter().map(|row| value(row, measure))),
                );
            }
        } else {
            table = Table::new(["method"].into_iter().chain(measures.clone()));
            for row in rows {
                table.push(
                    [row.0.into()].into_iter().chain(measures.clone().map(|m| value(row, m))),
                );
            }
        }
        table
    }
}

fn seconds(time: Duration) -> (&'static str, Value) {
    ("seconds", Value::Decimal(time.as_secs_f64(), 4))
}

fn engine_row(name: &'static str, trial: &Trial<'_>) -> Row {
    let mut fields = vec![seconds(trial.time)];
    // The crate counts no work; its nodes are only those of the adapter.
    if name != "dlx-rs" {
        fields.extend([("nodes", trial.nodes.into()), ("updates", trial.updates.into())]);
    }
    match &trial.counts {
        Ok(counts) => fields.extend([
            ("status", "finished".into()),
            ("solutions", counts.total().into()),
            (
                "percent_of_solutions",
                (counts.solvable() > 0).then_some(Value::Decimal(100.0, 2)).into(),
            ),
            ("dates_covered", counts.solvable().into()),
        ]),
        Err(Error::Cancelled) => fields.push(("status", "unfinished".into())),
        Err(_) => fields = vec![("status", "unsupported".into())],
    }
    (name, fields)
}

fn sampler_row(sample: Option<&Sample<'_>>) -> Row {
    let Some(sample) = sample else { return ("sampler", vec![("status", "skipped".into())]) };
    let figure = |value: Value| match sample.is_distinct_exact {
        true => value,
        false => format!(">={value}").into(),
    };
    // Rounded down, so that 100.00 means all.
    let percent = |share: f64| figure(Value::Decimal((share * 1e4 + 1e-9).floor() / 100.0, 2));
    let fields = vec![
        ("status", if sample.ending == Ending::Covered { "finished" } else { "unfinished" }.into()),
        seconds(sample.time),
        ("attempts", sample.attempts.into()),
        ("hits", sample.total_hits().into()),
        ("solutions", figure(sample.distinct.into())),
        ("percent_of_solutions", sample.share().map(percent).into()),
        ("dates_covered", sample.covered().into()),
        ("attempts_to_50", sample.attempts_to(50.0).into()),
        ("attempts_to_90", sample.attempts_to(90.0).into()),
        ("attempts_to_100", sample.attempts_to(100.0).into()),
        ("rank_correlation", sample.rank_correlation().map(|rho| Value::Decimal(rho, 3)).into()),
    ];
    ("sampler", fields)
}

fn nothing_to_plot(trials: &[(&str, Trial<'_>)]) -> Failed {
    let ran_out = trials.iter().any(|(_, trial)| matches!(trial.counts, Err(Error::Cancelled)));
    let fix = if ran_out { "raise --time-limit" } else { "add dlx to --engines" };
    Failed(format!("there is nothing to plot, because no engine finished; {fix}"))
}

fn draw(plot: &PlotWriter, sampler: &Sampler, sample: &Sample<'_>) -> Result<()> {
    let corners = match sampler.scan {
        Scan::Random => "random corners",
        Scan::TopLeft => "the top left",
    };
    plot.write(sample, &format!("scans from {corners} · seed {}", sampler.seed))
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
