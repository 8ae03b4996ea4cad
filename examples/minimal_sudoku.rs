//! Makes a sudoku that has exactly one solution, and no clue to spare.
//!
//! ```text
//! cargo run --release --example minimal_sudoku -- SEED
//! ```
//!
//! The problem of the empty grid is built once. Every question is that problem with some clues required.

use dlx_calendar::cover::{Error, OptionId, Problem, Solver};

/// Option `9 * cell + digit` writes a digit, from 0, into a cell.
fn empty_grid() -> Result<Problem, Error> {
    let mut builder = Problem::builder();
    let [cells, rows, columns, boxes] = ["cell", "row", "col", "box"]
        .map(|kind| Vec::from_iter((0..81).map(|at| builder.primary(format!("{kind}{at}")))));
    for (cell, digit) in (0..729).map(|option| (option / 9, option % 9)) {
        let (row, column, at) = (cell / 9, cell % 9, |group: usize| 9 * group + digit);
        let its_box = row / 3 * 3 + column / 3;
        builder.option([cells[cell], rows[at(row)], columns[at(column)], boxes[at(its_box)]])?;
    }
    Ok(builder.build())
}

/// Fills the grid, and then takes back each clue that the others make needless.
fn clues(grid: &Problem, seed: u64) -> Result<Vec<OptionId>, Error> {
    let solver = Solver::new();
    let filled = solver.first_by_seed(grid, seed)?.expect("an empty grid can be filled");
    let mut clues = filled.clone();
    // Steps of 31 visit every cell, and spread the clues that stay.
    for clue in (0..81).map(|step| filled[step * 31 % 81]) {
        clues.retain(|&other| other != clue);
        // Any second solution would have to differ in this cell.
        if solver.first(&grid.restricted(&clues, &[clue])?)?.is_some() {
            clues.push(clue);
        }
    }
    Ok(clues)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse());
    let mut cells = [b'.'; 81];
    for clue in clues(&empty_grid()?, seed.map_err(|_| "the seed is a whole number")?)? {
        cells[clue.index() / 9] = b'1' + (clue.index() % 9) as u8;
    }
    cells.chunks(9).for_each(|row| println!("{}", String::from_utf8_lossy(row)));
    Ok(())
}

#[test]
fn each_sudoku_has_one_solution_and_needs_every_clue() {
    let (grid, solver) =
        (empty_grid().unwrap(), Solver::new().engine(dlx_calendar::cover::Engine::Dlx));
    let count = |clues: &[_]| solver.count_up_to(&grid.restricted(clues, &[]).unwrap(), 2).unwrap();
    let sudokus = [1, 2].map(|seed| clues(&grid, seed).unwrap());
    assert_ne!(sudokus[0], sudokus[1]);
    for clues in sudokus {
        assert_eq!(count(&clues), 1);
        for spared in 0..clues.len() {
            assert_eq!(count(&[&clues[..spared], &clues[spared + 1..]].concat()), 2);
        }
    }
}
