//! Tells whether a sudoku has no solution, one or many, and stops as soon as it knows.
//!
//! ```text
//! cargo run --example sudoku -- 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
//! ```
//!
//! Without an argument it shows one puzzle of each kind.

use std::ops::ControlFlow;
use std::process::ExitCode;

use dlx_calendar::cover::{Error, Problem, Solver};

const PROPER: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// The same with a 1 in the third cell. It clashes with no clue, and yet nothing fits.
const IMPOSSIBLE: &str =
    "531.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// The same without its first two rows.
const AMBIGUOUS: &str =
    "...................98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// The digits row by row, with 0 for an empty cell.
type Grid = [u8; 81];

/// Reads 81 cells, each a digit or `.`, and ignores white space.
fn parse(text: &str) -> Option<Grid> {
    let cells = text.chars().filter(|c| !c.is_whitespace());
    let digit = |c: char| if c == '.' { Some(0) } else { Some(c.to_digit(10)? as u8) };
    cells.map(digit).collect::<Option<Vec<u8>>>()?.try_into().ok()
}

/// Up to two solutions, which is enough to tell one from many.
fn solve(clues: &Grid) -> Result<Vec<Grid>, Error> {
    // Each cell has one digit, and each row, column and box has each digit once.
    let mut builder = Problem::builder();
    let [cells, rows, columns, boxes] = ["cell", "row", "col", "box"].map(|kind| {
        (0..81).map(|at| builder.primary(format!("{kind}{}{}", at / 9, at % 9))).collect::<Vec<_>>()
    });
    let mut choices = Vec::new();
    for (cell, &clue) in clues.iter().enumerate() {
        let (row, column) = (cell / 9, cell % 9);
        for digit in (1..=9).filter(|&digit| clue == 0 || clue == digit) {
            let at = |group: usize| 9 * group + usize::from(digit - 1);
            let its_box = row / 3 * 3 + column / 3;
            builder.option([
                cells[cell],
                rows[at(row)],
                columns[at(column)],
                boxes[at(its_box)],
            ])?;
            choices.push((cell, digit));
        }
    }

    let mut solutions = Vec::new();
    Solver::new().visit(&builder.build(), |solution| {
        let mut grid = [0; 81];
        for (cell, digit) in solution.iter().map(|option| choices[option.index()]) {
            grid[cell] = digit;
        }
        solutions.push(grid);
        if solutions.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(solutions)
}

fn draw(grid: &Grid) -> String {
    let line = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n";
    grid.chunks(9).map(line).collect()
}

fn main() -> Result<ExitCode, Error> {
    let given: String = std::env::args().skip(1).collect();
    let puzzles =
        if given.is_empty() { vec![IMPOSSIBLE, PROPER, AMBIGUOUS] } else { vec![&*given] };
    for puzzle in puzzles {
        let Some(clues) = parse(puzzle) else {
            eprintln!("give 81 cells, row by row, with . or 0 for an empty one");
            return Ok(ExitCode::from(2));
        };
        println!("{puzzle}");
        match &solve(&clues)?[..] {
            [] => println!("no solution\n"),
            [only] => println!("one solution\n{}", draw(only)),
            [first, second, ..] => {
                println!("many solutions, such as\n{}and\n{}", draw(first), draw(second));
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solutions(puzzle: &str) -> Vec<Grid> {
        solve(&parse(puzzle).unwrap()).unwrap()
    }

    #[test]
    fn none_one_and_many_are_told_apart() {
        let solved = "534678912 672195348 198342567 859761423 426853791 713924856 961537284 \
                      287419635 345286179";
        assert_eq!(solutions(PROPER), [parse(solved).unwrap()]);
        assert_eq!(solutions(IMPOSSIBLE).len(), 0);
        assert_eq!(solutions(&format!("11{}", ".".repeat(79))).len(), 0);
        for puzzle in [AMBIGUOUS, &".".repeat(81)] {
            let found = solutions(puzzle);
            assert!(found.len() == 2 && found[0] != found[1]);
        }
    }

    #[test]
    fn a_grid_has_81_cells() {
        assert_eq!([parse(&PROPER[1..]), parse(&PROPER.replace('5', "x"))], [None; 2]);
    }
}
