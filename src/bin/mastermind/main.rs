//! The `mastermind` program: parses the arguments and hands over to a command.

mod commands;
mod grade;
mod greedy;
mod meter;
mod optimal;
mod rules;
mod symmetry;
mod tree;
mod tree_file;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use dlx_cli::{exit, heap};

use commands::{analyze, check, explain, optimal as best_play, play, strategy};

dlx_cli::install_heap!();

/// Analyses Mastermind: the cheating codemaker, greedy strategies and best play
#[derive(Parser)]
#[command(name = "mastermind", version, max_term_width = 100, after_help = rules::limits())]
#[command(args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    general: dlx_cli::GeneralArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Play each opener against the cheating codemaker
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    /// Play a greedy strategy against every secret
    Strategy(strategy::Args),
    /// Find the best strategy, proved by full search
    Optimal(best_play::Args),
    /// Replay a strategy file on every secret
    Check(check::Args),
    /// Show what is left after some guesses, and what to play next
    Explain(explain::Args),
    /// Play against the cheating codemaker, with hints
    Play(play::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    heap::prepare();
    let cli = Cli::parse();
    exit::run(|| {
        cli.general.apply()?;
        match cli.command {
            Command::Analyze(args) => analyze::run(&args),
            Command::Strategy(args) => strategy::run(&args),
            Command::Optimal(args) => best_play::run(&args),
            Command::Check(args) => check::run(&args),
            Command::Explain(args) => explain::run(&args),
            Command::Play(args) => play::run(&args),
            Command::Completions { shell } => dlx_cli::print_completions(shell, Cli::command()),
        }
    })
}
