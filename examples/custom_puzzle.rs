//! Describes a small puzzle, counts it for each cell that may stay open, and shows one solution.
//!
//! Run it with `cargo run --example custom_puzzle`, or add the path of your own puzzle file.

use std::ops::ControlFlow;
use std::process::ExitCode;

use dlx_calendar::cover::Solver;
use dlx_calendar::puzzle::{Error, Puzzle};

/// Three pieces leave one weekday open.
const WEEK: &str = r#####"
name = "A week"

board = """
Mon Tue Wed Thu
  _   _   _   _
Fri Sat Sun   _
"""

[pieces]
L = "###/#.."
T = "###/.#."
V = "##/#."
"#####;

fn run() -> Result<(), Error> {
    let puzzle =
        std::env::args_os().nth(1).map_or_else(|| Puzzle::from_toml(WEEK), Puzzle::load)?;
    let solver = Solver::new();

    let rows = puzzle.count_all(&solver)?;
    println!("{}", puzzle.name());
    for (open, count) in &rows {
        println!("{}: {count}", open.join(" "));
    }

    let solvable = rows.iter().filter(|(_, count)| !count.is_zero());
    let Some((hardest, _)) = solvable.min_by_key(|(_, count)| count) else { return Ok(()) };
    puzzle.visit(&hardest.join(" "), &solver, |solution| {
        println!("\nA solution of the hardest:\n{solution}");
        ControlFlow::Break(())
    })
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
