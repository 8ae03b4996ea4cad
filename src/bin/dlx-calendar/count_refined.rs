//! `count --by` and `count --each`.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use dlx_cli::Input;
use dlx_cover::{Count, Solver};
use dlx_output::Value;
use dlx_puzzle::study::{Query, Verifier, Which};
use dlx_puzzle::text::decode;
use dlx_puzzle::{Placed, Puzzle, When};

use crate::search::watched;
use crate::select::today;
use crate::verify::verifying;

const MOST_BYTES: u64 = 1 << 30;

/// Each number of copies of the piece, with its count.
pub fn by_copies(
    query: &Query,
    piece: &str,
    solver: &Solver,
    verifier: Option<&mut Verifier>,
) -> Result<Vec<(Value, Count)>> {
    let counts = watched("counting", solver, |solver| query.count_by(piece, solver))?;
    if let Some(verifier) = verifier {
        verifying(solver, |solver| verifier.copies(query, piece, &counts, solver))?;
    }
    Ok((0usize..).map(Value::from).zip(counts).collect())
}

/// Each line of the file that is not blank, with its count.
pub fn for_each_line(
    puzzle: &Puzzle,
    placed: &[Placed],
    path: &Path,
    which: Which,
    solver: &Solver,
    verifier: Option<&mut Verifier>,
) -> Result<Vec<(Value, Count)>> {
    let mut input = Input::open(path)?;
    let bytes = input.bytes(MOST_BYTES, "split it")?;
    let text = decode(&bytes).map_err(|fault| anyhow!("{}: {fault}", input.name()))?;
    // A spreadsheet quotes a field that has a comma.
    let lines = (1..).zip(text.lines().map(|line| line.trim().trim_matches('"')));
    let lines = Vec::from_iter(lines.filter(|(_, line)| !line.is_empty()));
    let labels = |&(number, line): &(usize, &str)| {
        let when = When::of_row(puzzle, line, today);
        when.map(|when| when.labels).with_context(|| format!("{}, line {number}", input.name()))
    };
    let rows = lines.iter().map(labels).collect::<Result<Vec<_>>>()?;
    let counts =
        watched("counting", solver, |solver| puzzle.count_each(&rows, placed, which, solver))?;
    if let Some(verifier) = verifier {
        for (row, count) in rows.iter().zip(&counts) {
            verifying(solver, |solver| verifier.row(puzzle, row, placed, which, count, solver))?;
        }
    }
    Ok(lines.iter().map(|&(_, line)| line.into()).zip(counts).collect())
}
