//! The options of every command that searches, and its progress bar.

use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, ValueEnum};
use dlx_cli::{MemoryArg, Progress, TimeArg, forecast, with_progress};
use dlx_cover::{Engine, Monitor, Solver, Technique};
use dlx_puzzle::study::Effort;
use rand::TryRngCore;
use rand::rngs::OsRng;

/// `--memory-limit` and `--time-limit`.
#[derive(Args, Clone, Debug)]
pub struct LimitArgs {
    #[command(flatten)]
    pub memory: MemoryArg,
    #[command(flatten)]
    pub time: TimeArg,
}

impl LimitArgs {
    pub fn effort(&self) -> Effort {
        Effort::new(self.memory.bytes(), self.time.monitor())
    }
}

/// The limits and `--without`, for a command that runs a [`Solver`].
#[derive(Args, Clone, Debug)]
pub struct SearchArgs {
    #[command(flatten)]
    pub limits: LimitArgs,
    /// Turn these techniques off, to measure what they gain
    #[arg(long, value_name = "TECHNIQUE", value_delimiter = ',', value_parser = techniques())]
    #[arg(hide_short_help = true, help_heading = "Search")]
    without: Vec<Technique>,
}

fn techniques() -> impl TypedValueParser<Value = Technique> {
    let named = |name: String| Technique::ALL.iter().copied().find(|it| it.name() == name);
    PossibleValuesParser::new(Technique::ALL.iter().map(|it| it.name()))
        .try_map(move |name| named(name).ok_or("there is no such technique"))
}

impl SearchArgs {
    pub fn solver(&self) -> Solver {
        let LimitArgs { memory, time } = &self.limits;
        let solver = Solver::new().memory_limit(memory.bytes()).monitor(&time.monitor());
        self.without.iter().copied().fold(solver, Solver::without)
    }
}

/// The help of `--memory-limit` for a command that needs memory to prove that `what` are the fewest.
pub fn limits_proof(what: &str) -> impl FnOnce(Arg) -> Arg {
    let help = format!(
        "Past this much memory, {what} may not be the fewest, and a warning says so [default: 2G, \
         or what ulimit and cgroups leave]"
    );
    |limit| limit.help(help)
}

/// `--engine` and the limits.
#[derive(Args, Clone, Debug)]
pub struct EngineArgs {
    /// The search method: auto chooses, sweep is frontier-based search, dlx is dancing links, and
    /// dlx-rs is an independent crate; all give the same answer
    #[arg(long, default_value = "auto", help_heading = "Search")]
    engine: EngineName,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum EngineName {
    Auto,
    Sweep,
    Dlx,
    DlxRs,
}

impl EngineArgs {
    pub fn solver(&self) -> Solver {
        self.search.solver().engine(match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Sweep => Engine::Sweep,
            EngineName::Dlx => Engine::Dlx,
            EngineName::DlxRs => Engine::DlxRs,
        })
    }
}

/// Runs `search` under a progress bar.
pub fn watched<T>(label: &str, solver: &Solver, search: impl FnOnce(&Solver) -> T) -> T {
    let (start, monitor) = (Instant::now(), solver.watcher());
    with_progress(label, || outlook(monitor.progress(), start, monitor), || search(solver))
}

/// A share of a job, with a forecast of time and memory.
pub fn outlook(fraction: f64, start: Instant, monitor: &Monitor) -> Progress {
    Progress { fraction, detail: forecast(fraction, start.elapsed(), monitor.memory()) }
}

/// Gives `--time-limit` the help that suits a command.
pub fn time_help(help: &'static str) -> impl FnOnce(Arg) -> Arg {
    move |limit| limit.help(help)
}

/// A seed for a run that was given none, short enough to type again.
pub fn fresh_seed() -> u64 {
    OsRng.try_next_u32().unwrap_or_else(|_| std::process::id()).into()
}
