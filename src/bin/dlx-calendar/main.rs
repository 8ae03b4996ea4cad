//! The `dlx-calendar` program: parses the arguments and hands over to a command.
//!
//! clap waives `requires = "x"` whenever an argument that conflicts with `x` is given, but it never
//! waives a group. So an option that needs another requires a group with just that one in it.

mod boards;
mod browser;
mod challenge;
mod checkpoint;
mod compare;
mod count;
mod count_part;
mod count_refined;
mod count_report;
mod cover;
mod design;
mod matrix;
mod merge;
mod part;
mod pictures;
mod position;
mod puzzle;
mod puzzle_report;
mod sample;
mod sampling;
mod search;
mod select;
mod sequence;
mod shard;
mod solve;
mod solve_all;
mod tour;
mod usage;
mod verify;
mod view;

use std::process::ExitCode;

use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use dlx_cli::{exit, heap};

dlx_cli::install_heap!();

/// Counts and shows every solution of calendar puzzles and other exact-cover problems
#[derive(Parser)]
#[command(name = "dlx-calendar", version, max_term_width = 100)]
// The last of a repeated option wins, so that a user can append what an error advises.
#[command(args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    general: dlx_cli::GeneralArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Count the solutions of a date, of all dates or of all pairs of cells
    Count(count::CountArgs),
    /// Show a solution, a hint, or every solution of a date or a table
    Solve(solve::SolveArgs),
    /// Count the tilings of boxes of growing size, or give their generating function
    Sequence(sequence::SequenceArgs),
    /// Count how often each piece covers each cell, or is turned over
    Usage(usage::UsageArgs),
    /// Write a web page that shows every solution and works offline
    View(view::ViewArgs),
    /// List the built-in puzzles, or check and describe one
    Puzzle(puzzle::DescribeArgs),
    /// Print a puzzle as an exact-cover problem in Knuth's format
    Matrix(matrix::MatrixArgs),
    /// Look for solutions by random trial, and compare the hits with the exact counts
    Sample(sample::SampleArgs),
    /// Run every engine and the sampler on one puzzle, and compare their work and answers
    Compare(compare::CompareArgs),
    /// Count, list or sample the solutions of any exact-cover problem, or find the cheapest
    Cover(cover::CoverArgs),
    /// Combine the parts of a job that was split with --shard into its result
    Merge(merge::MergeArgs),
    /// Find a starting position with exactly one completion and the fewest pieces
    Challenge(challenge::ChallengeArgs),
    /// Find a solution for each day of a range, so that the fewest pieces move
    Tour(tour::TourArgs),
    /// Rank every choice of pieces from a pool
    Design(design::DesignArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Parses the arguments with a parser for that one command, because building the full parser takes
/// 5% of a short run. It returns `None` for help, errors and other commands.
fn parse_quickly() -> Option<ArgMatches> {
    let command = match std::env::args_os().nth(1)?.to_str()? {
        "count" => count::CountArgs::augment_args(clap::Command::new("count")),
        "solve" => solve::SolveArgs::augment_args(clap::Command::new("solve")),
        "cover" => cover::CoverArgs::augment_args(clap::Command::new("cover")),
        "puzzle" => puzzle::DescribeArgs::augment_args(clap::Command::new("puzzle")),
        "matrix" => matrix::MatrixArgs::augment_args(clap::Command::new("matrix")),
        _ => return None,
    };
    let program = dlx_cli::GeneralArgs::augment_args(clap::Command::new("dlx-calendar"));
    program.subcommand(command).try_get_matches().ok()
}

fn main() -> ExitCode {
    heap::prepare();
    heap::use_huge_pages();
    let matches = parse_quickly().unwrap_or_else(|| Cli::command().get_matches());
    let mut cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    cli.general.note_limit(&matches);
    exit::run(|| {
        match cli.command {
            Command::Puzzle(_) | Command::Matrix(_) | Command::Completions { .. } => {
                cli.general.silence()
            }
            Command::Solve(solve::SolveArgs { all: true, .. })
            | Command::Cover(_)
            | Command::Compare(_) => cli.general.apply()?,
            _ => cli.general.apply_and_join()?,
        }
        match cli.command {
            Command::Count(args) => args.run(),
            Command::Solve(args) => args.run(),
            Command::Sequence(args) => args.run(),
            Command::Usage(args) => args.run(),
            Command::View(args) => args.run(),
            Command::Puzzle(args) => args.run(),
            Command::Sample(args) => args.run(),
            Command::Compare(args) => args.run(),
            Command::Tour(args) => args.run(),
            Command::Design(args) => args.run(),
            Command::Matrix(args) => args.run(),
            Command::Cover(args) => args.run(),
            Command::Merge(args) => args.run(),
            Command::Challenge(args) => args.run(),
            Command::Completions { shell } => dlx_cli::print_completions(shell, Cli::command()),
        }
    })
}
