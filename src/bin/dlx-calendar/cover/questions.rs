//! `--usage`, `--by-cost`, `--random` and `--cheapest`: which solutions there are, and not only how many.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use dlx_cli::exit::Failed;
use dlx_cli::{TableWriter, note, warn, with_progress};
use dlx_cover::{Count, Error, Monitor, Solutions};
use dlx_output::Table;
use dlx_puzzle::text::counted;

use super::search::{Found, Run};
use super::watch::watch;
use crate::search::{fresh_seed, watched};

#[derive(Args)]
#[group(id = "question", multiple = false, conflicts_with_all = ["limit", "shard", "estimate"])]
pub struct QuestionArgs {
    /// For each option, count the solutions that use it
    #[arg(long, conflicts_with_all = ["list", "show"])]
    usage: bool,
    /// For each total cost, count the solutions that have it
    #[arg(long, conflicts_with_all = ["list", "show"])]
    by_cost: bool,
    /// Print N solutions, each drawn uniformly and independently
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    random: Option<u64>,
    /// Print the K solutions of least cost, each after its cost; this takes one thread and ignores
    /// --engine [default: 1]
    #[arg(long, value_name = "K", num_args = 0..=1, default_missing_value = "1")]
    cheapest: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Usage,
    ByCost,
    Random(u64),
    Cheapest(usize),
}

impl QuestionArgs {
    /// The question, and the file that `--cheapest FILE` has taken for its value.
    pub fn get(&self, has_file: bool) -> Result<(Option<Question>, Option<&Path>)> {
        let Some(value) = &self.cheapest else {
            let table = self.usage.then_some(Question::Usage);
            let table = table.or(self.by_cost.then_some(Question::ByCost));
            return Ok((self.random.map(Question::Random).or(table), None));
        };
        let text = value.to_string_lossy();
        if !has_file && text.parse::<f64>().is_err() {
            return Ok((Some(Question::Cheapest(1)), Some(value)));
        }
        let wanted = text.parse().ok().filter(|&wanted| wanted > 0);
        let wanted = wanted.with_context(|| {
            format!("--cheapest takes a number from 1, not `{text}`, and one file")
        })?;
        Ok((Some(Question::Cheapest(wanted)), None))
    }
}

impl Question {
    pub fn answer(self, search: &Run, seed: Option<u64>, writer: &TableWriter) -> Result<()> {
        match self {
            Question::Usage => usage(search, writer),
            Question::ByCost => by_cost(search, writer),
            Question::Random(draws) => {
                random(search, draws, seed.unwrap_or_else(fresh_seed), writer)
            }
            Question::Cheapest(wanted) => cheapest(search, wanted, writer),
        }
    }
}

/// Runs `question` on the solutions, under a progress bar and the time limit. Returns whether time ran out.
fn ask(
    search: &Run,
    so_far: impl Fn() -> String + Send,
    question: impl FnOnce(&Solutions) -> Result<()>,
) -> Result<bool> {
    let Run { solver, monitor, document, .. } = search;
    let run = || question(&solver.solutions(&document.problem)?);
    let shown = || match search.shows_progress {
        true => with_progress("searching", || monitor.progress(), run),
        false => run(),
    };
    watch(so_far, shown)
}

fn usage(search: &Run, writer: &TableWriter) -> Result<()> {
    let options = search.document.problem.option_count();
    let (mut solutions, mut usage) = (Count::default(), vec![Count::default(); options]);
    let so_far = || "no usage yet".to_owned();
    let is_cut_short = ask(search, so_far, |all| {
        let ended;
        ((solutions, usage), ended) = all.usage_so_far();
        Ok(ended?)
    })?;
    let value = |solutions| Found { solutions, is_cut_short }.value(None);
    // The unused options, which may be millions, share one value.
    let unused = value(Count::default());
    let rows = (1u64..).zip(usage).map(|(number, uses)| {
        [number.into(), if uses.is_zero() { unused.clone() } else { value(uses) }]
    });
    let table = Table::of(["option", "solutions"], rows);
    writer.write(&table)?;
    let found = Found { solutions, is_cut_short };
    note(search.summary(&found));
    search.warn_if_cut_short(&found, "");
    Ok(())
}

fn by_cost(search: &Run, writer: &TableWriter) -> Result<()> {
    warn_of_rounded_costs(search);
    let counts = watched("counting", &search.solver, |solver| {
        solver.count_by_cost(&search.document.problem)
    })?;
    let solutions = counts.values().sum();
    let rows = counts.into_iter().map(|(cost, count)| [cost.into(), count.into()]);
    writer.write(&Table::of(["cost", "solutions"], rows))?;
    note(search.summary(&Found { solutions, is_cut_short: false }));
    Ok(())
}

fn warn_of_rounded_costs(search: &Run) {
    if let Some(decimals) = search.document.problem.rounds_costs_to() {
        warn(format_args!(
            "the costs are rounded to {decimals} decimals, so that their sums have 36 digits"
        ));
    }
}

fn random(search: &Run, draws: u64, seed: u64, writer: &TableWriter) -> Result<()> {
    let (mut total, mut drawn) = (Count::default(), 0);
    let is_cut_short = writer.destination.stream(|out| {
        let so_far = || format!("drawing with --seed {seed}");
        let is_cut_short = ask(search, so_far, |solutions| {
            let mut written = Ok(());
            let ended = solutions.draw(draws, seed, |block| {
                let mut lines = String::new();
                block.iter().for_each(|solution| search.spell(solution, &mut lines));
                (written, drawn) = (out.write_all(lines.as_bytes()), drawn + block.len());
                if written.is_ok() { Continue(()) } else { Break(()) }
            });
            total = written.map(|()| ended)??;
            Ok(())
        })?;
        ensure!(
            drawn > 0,
            nothing(is_cut_short, "all the solutions were counted, as a uniform draw needs")
        );
        Ok(is_cut_short)
    })?;
    if is_cut_short {
        warn(format_args!("time ran out, so the draws are cut short at {drawn}"));
    }
    if search.monitor.remarks().contains(&Monitor::OTHER_DRAWS) {
        warn("with more memory, this seed would draw other solutions");
    }
    let solutions = match is_cut_short {
        true => "time ran out".to_owned(),
        false => counted(total, "solution"),
    };
    note(
        search.summary_of(format_args!("{solutions}; {} by --seed {seed}", counted(drawn, "draw"))),
    );
    Ok(())
}

fn cheapest(search: &Run, wanted: usize, writer: &TableWriter) -> Result<()> {
    if !search.document.problem.has_costs() {
        warn("there are no costs, so every option costs 1");
    }
    warn_of_rounded_costs(search);
    let so_far = || match search.monitor.cost() {
        Some(cost) => format!("the best cost so far is {cost}, not proved least"),
        None => "no solution so far".to_owned(),
    };
    let mut found = Vec::new();
    let is_cut_short = ask(search, so_far, |solutions| {
        let ended: Result<(), Error>;
        (found, ended) = solutions.cheapest_so_far(wanted);
        Ok(ended?)
    })?;
    let (least, _) =
        found.first().ok_or_else(|| nothing(is_cut_short, "any solution was found"))?;
    let lines = |out: &mut dyn std::io::Write| {
        for (cost, options) in &found {
            let mut line = format!("{cost}: ");
            search.spell(options, &mut line);
            out.write_all(line.as_bytes())?;
        }
        Ok(())
    };
    // `write` holds the whole text, which for a long list would double the memory.
    match found.iter().map(|(_, options)| options.len()).sum() {
        ..100_000usize => writer.destination.write(lines)?,
        _ => writer.destination.stream(lines)?,
    }
    let all = if found.len() < wanted {
        format!(", of {} in all", counted(found.len(), "solution"))
    } else {
        String::new()
    };
    match is_cut_short {
        true => {
            note(search.summary_of(format_args!("the best cost so far is {least}")));
            warn("time ran out, so these costs are not proved least");
        }
        false => note(search.summary_of(format_args!("the least cost is {least}{all}"))),
    }
    Ok(())
}

fn nothing(is_cut_short: bool, before: &str) -> Failed {
    Failed(match is_cut_short {
        true => format!("time ran out before {before}; raise --time-limit"),
        false => "there is no solution".to_owned(),
    })
}
