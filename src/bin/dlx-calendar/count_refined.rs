//! `count --by` and `count --each`.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use dlx_cli::Input;
use dlx_cover::{Count, Solver};
use dlx_output::Table;
use dlx_puzzle::study::Which;
use dlx_puzzle::text::decode;
use dlx_puzzle::{Encoding, Placed, Puzzle, When};

use crate::select::today;

const MOST_BYTES: u64 = 1 << 30;

pub fn by_copies(encoding: &Encoding, piece: &str, solver: &Solver) -> Result<(Table, Vec<Count>)> {
    let counts = encoding.count_by(encoding.puzzle().find_piece(piece)?, solver)?;
    let mut table = Table::new(["copies", "solutions"]);
    counts
        .iter()
        .enumerate()
        .for_each(|(copies, count)| table.push([copies.into(), count.clone().into()]));
    Ok((table, counts))
}

/// Blank lines are skipped, and a row repeats its line.
pub fn for_each_line(
    puzzle: &Puzzle,
    placed: &[Placed],
    path: &Path,
    which: Which,
    solver: &Solver,
) -> Result<(Table, Vec<Count>)> {
    let mut input = Input::open(path)?;
    let bytes = input.bytes(MOST_BYTES, "split it")?;
    let text = decode(&bytes).map_err(|fault| anyhow!("{}: {fault}", input.name()))?;
    // A spreadsheet quotes a field that has a comma.
    let lines = (1..).zip(
        text.split_terminator('\n')
            .flat_map(|line| line.trim_end().split('\r'))
            .map(|line| line.trim().trim_matches('"')),
    );
    let lines = Vec::from_iter(lines.filter(|(_, line)| !line.is_empty()));
    let labels = |&(number, line): &(usize, &str)| {
        let when = When::parse(puzzle, line, today)
            .or_else(|error| When::from_cells(puzzle, line).map_err(|_| error));
        when.map(|when| when.labels).with_context(|| format!("{}, line {number}", input.name()))
    };
    let counts = puzzle.count_each(
        &lines.iter().map(labels).collect::<Result<Vec<_>>>()?,
        placed,
        which,
        solver,
    )?;
    let mut table = Table::new(["open", "solutions"]);
    lines
        .iter()
        .zip(&counts)
        .for_each(|(&(_, line), count)| table.push([line.into(), count.clone().into()]));
    Ok((table, counts))
}
