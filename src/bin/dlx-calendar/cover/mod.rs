//! `cover`: any exact-cover problem, from a file.

mod estimate;
mod input;
mod part;
mod questions;
mod search;
mod watch;

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{ArgGroup, Args, ValueEnum, value_parser};

use dlx_cli::exit::Failed;
use dlx_cli::{Input, TableArgs, TableStyle, declare_input, exit, note};
use dlx_cover::format::Document;
use dlx_cover::shard::Shard;
use dlx_output::Table;
use dlx_puzzle::text::printable;
use serde::{Deserialize, Serialize};

use crate::checkpoint::CheckpointArgs;
use crate::part::Fingerprint;
use crate::search::{EngineArgs, time_help};
use crate::shard::{ShardArg, Target};
use crate::verify::{self, VerifyArg};
use estimate::EstimateArgs;
use input::InputArgs;
pub use part::{CoverRequest, merge};
use questions::{Question, QuestionArgs};
use search::{Found, Run};

#[derive(Args)]
#[command(group(ArgGroup::new("seeded").args(["random", "estimate"])))]
#[command(mut_arg(
    "time_limit",
    time_help(
        "Stop searching a file after this long, such as 30s or 5m; a count then prints >=N, and --cheapest the best so far"
    )
))]
#[command(mut_arg("delimiter", |it| it.help("The separator of a matrix that is read, and of CSV that is written")))]
#[command(mut_arg("verify", |it| it.conflicts_with_all(["list", "show", "question", "limit", "shard", "estimate"])))]
#[command(mut_arg("checkpoint", |it| it.conflicts_with_all(["list", "show", "usage", "random", "cheapest", "limit", "estimate", "convert"])))]
pub struct CoverArgs {
    /// Print each solution on a line, as the numbers of its options, counted from 1
    #[arg(long)]
    list: bool,
    /// Print each solution on a line, as its options separated by `; `
    #[arg(long)]
    show: bool,
    #[command(flatten)]
    question: QuestionArgs,
    /// Repeat the draws or probes of an earlier run [default: a new seed, which is printed]
    #[arg(long, value_name = "N", requires = "seeded")]
    seed: Option<u64>,
    /// Stop at N solutions; a count that stops there prints >=N
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Print the problem in this format, and do not solve it
    #[arg(long, value_name = "FORMAT")]
    #[arg(conflicts_with_all = ["list", "show", "question", "limit", "shard", "estimate", "verify", "format"])]
    convert: Option<Conversion>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    shard: ShardArg,
    #[command(flatten)]
    verify: VerifyArg,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    estimate: EstimateArgs,
}

#[derive(ValueEnum, Clone, Copy)]
enum Conversion {
    /// Knuth's format
    Dlx,
    /// DIMACS, with a model for each solution; variable i is option i
    Cnf,
    /// For a MIP solver, with the costs; variable xi is option i
    Lp,
}

/// What is printed of the solutions.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Report {
    Count,
    List,
    Show,
}

impl Report {
    fn check(self, table: &TableArgs) -> Result<()> {
        ensure!(
            self == Report::Count
                || table.is_delimited() && table.style()? == TableStyle::default(),
            "solutions are listed as plain text; leave out --format, --delimiter and --bom, and \
             give -o a name such as solutions.txt"
        );
        Ok(())
    }
}

impl CoverArgs {
    pub fn run(&self) -> Result<()> {
        let (question, file) = self.question.get(self.input.has_file())?;
        let report = match (self.show, self.list, question) {
            (true, ..) => Report::Show,
            (_, false, None | Some(Question::Usage | Question::ByCost)) => Report::Count,
            _ => Report::List,
        };
        let paths = self.input.paths(file)?;
        if let Some(conversion) = self.convert {
            ensure!(paths.len() == 1, "--convert takes one file");
            ensure!(
                self.table.chosen_format().is_none(),
                "--convert writes a problem, not a table; give -o an extension such as .cnf"
            );
            let destination = self.table.output.open()?;
            let problem = self.read(paths[0])?.problem;
            return destination.stream(|out| {
                Ok(match conversion {
                    Conversion::Dlx => problem.write_dlx(out),
                    Conversion::Cnf => problem.write_cnf(out),
                    Conversion::Lp => problem.write_lp(out),
                }?)
            });
        }
        let mut table = self.table.clone();
        let writes_delimited = report == Report::Count && table.is_delimited();
        if !writes_delimited && paths.iter().any(|path| self.input.is_matrix(path)) {
            table.clear_delimiter();
        }
        let [path] = paths[..] else {
            return self.count_each(&paths, &table, report == Report::Count && question.is_none());
        };
        if self.estimate.estimate {
            let writer = table.open()?;
            let problem = self.read(path)?.problem;
            return self.estimate.run(&problem, self.seed, &self.engine.solver(), &writer);
        }
        report.check(&table)?;
        let target = self.shard.open(&table)?;
        let document = self.read(path)?;
        if let Some(part) = target.fingerprint_only() {
            let input = part::fingerprint(&document, report);
            return part.identify(CoverRequest { report }, &input, self.limit);
        }

        let scrolls = report != Report::Count && target.destination().is_terminal();
        let search = self.search(&document, report);
        let (solver, _saving) = self.checkpoint.open(search.solver, || {
            Ok(Fingerprint::of_problem(&document.problem, search.shard, question.is_some()))
        })?;
        let search = Run { shows_progress: !scrolls, solver, ..search };
        if let (Some(question), Target::Whole(writer)) = (question, &target) {
            let shows_progress = !(scrolls && matches!(question, Question::Random(1000..)));
            return question.answer(&Run { shows_progress, ..search }, self.seed, writer);
        }
        let found = match &target {
            Target::Part(part) => part::write(&search, part)?,
            Target::Whole(writer) if report == Report::Count => {
                let found = self.count(&search)?;
                writer.write_number("solutions", found.value(self.limit))?;
                found
            }
            Target::Whole(writer) => writer.destination.stream(|out| {
                search
                    .run(|lines| Ok(out.write_all(lines.as_bytes()).and_then(|()| out.flush())?))
            })?,
        };
        let share = self.shard.shard.map_or(String::new(), |shard| format!("shard {shard}: "));
        note(format_args!("{share}{}", search.summary(&found)));
        search.warn_if_cut_short(&found, &share);
        Ok(())
    }

    fn read(&self, path: &Path) -> Result<Document> {
        self.input.read(path, self.table.delimiter())
    }

    /// Writes a row for each file. A file that fails gets an empty count, and the others are still counted.
    fn count_each(&self, paths: &[&Path], table: &TableArgs, is_count: bool) -> Result<()> {
        ensure!(
            is_count && !self.estimate.estimate && self.shard.shard.is_none(),
            "several files can only be counted; name one, or leave out --list, --show, \
             --usage, --by-cost, --random, --cheapest, --estimate and --shard"
        );
        ensure!(!self.checkpoint.is_given(), "--checkpoint is for one file; count each by itself");
        let (piped, files): (Vec<&Path>, _) = paths.iter().partition(|&&path| path == "-");
        ensure!(piped.len() <= 1, "standard input can be read only once; give - once");
        let writer = table.open()?;
        // Refuse an output that would replace an input now, as an error of the whole command.
        files.iter().try_for_each(|file| declare_input(file).map(drop))?;
        piped.iter().try_for_each(|stdin| Input::open(stdin).map(drop))?;

        let (mut table, mut faults) = (Table::new(["file", "solutions"]), 0);
        for path in paths {
            let name = path.to_string_lossy();
            let count = self.read(path).and_then(|document| {
                let search = self.search(&document, Report::Count);
                let found = self.count(&search).with_context(|| name.to_string())?;
                note(format_args!("{}: {}", printable(&name), search.summary(&found)));
                search.warn_if_cut_short(&found, &format!("{}: ", printable(&name)));
                Ok(found.value(self.limit))
            });
            let count = count.inspect_err(exit::print_error).ok();
            faults += usize::from(count.is_none());
            table.push([name.as_ref().into(), count.into()]);
        }
        let all_counted = match faults {
            0 => Ok(()),
            _ if self.verify.is_given() => {
                Err(Failed(format!("{faults} of the {} files could not be verified", paths.len()))
                    .into())
            }
            _ => Err(anyhow!("{faults} of the {} files could not be counted", paths.len())),
        };
        exit::worst([writer.write(&table), all_counted])
    }

    fn count(&self, search: &Run) -> Result<Found> {
        let found = search.run(|_| Ok(()))?;
        if let Some(mut verifier) = self.verify.start() {
            ensure!(!found.is_cut_short, dlx_cover::Error::Cancelled);
            let (problem, count) = (&search.document.problem, &found.solutions);
            verify::verifying(&search.solver, |solver| verifier.count(problem, count, solver))?;
            verify::report(&verifier, false);
        }
        Ok(found)
    }

    fn search<'a>(&self, document: &'a Document, report: Report) -> Run<'a> {
        let monitor = self.engine.search.limits.time.monitor_from_now();
        Run {
            document,
            report,
            limit: self.limit,
            shard: self.shard.shard.unwrap_or(Shard::WHOLE),
            solver: self.engine.solver().wanting(self.limit.unwrap_or(u64::MAX)).monitor(&monitor),
            monitor,
            shows_progress: true,
            start: Instant::now(),
        }
    }
}
