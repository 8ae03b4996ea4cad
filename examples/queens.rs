//! Counts the ways to place n queens so that none attacks another, and draws one.
//!
//! ```text
//! cargo run --release --example queens -- 12
//! ```

use std::ops::ControlFlow;
use std::process::ExitCode;

use dlx_calendar::cover::{Error, ItemId, Problem, Solver};

/// Option `row * n + column` puts a queen on that square.
fn queens(n: usize) -> Result<Problem, Error> {
    let mut builder = Problem::builder();
    // Every row and column has a queen. A diagonal has at most one, so it is secondary.
    let [rows, columns] = ["row", "column"].map(|line| {
        (0..n).map(|at| builder.primary(format!("{line}{at}"))).collect::<Vec<ItemId>>()
    });
    let [rising, falling] = ["rise", "fall"].map(|line| {
        (0..2 * n - 1).map(|at| builder.secondary(format!("{line}{at}"))).collect::<Vec<ItemId>>()
    });
    for row in 0..n {
        for column in 0..n {
            let diagonals = (rising[row + column], falling[n - 1 + row - column]);
            builder.option([rows[row], columns[column], diagonals.0, diagonals.1])?;
        }
    }
    Ok(builder.build())
}

/// What the example prints for a board of side `n`.
fn report(n: usize) -> Result<String, Error> {
    let (problem, solver) = (queens(n)?, Solver::new());
    let mut text = format!("solutions for {n} queens: {}\n", solver.count(&problem)?);
    solver.visit(&problem, |solution| {
        // The options of a solution ascend, so these are the rows from the top.
        for queen in solution.iter().map(|option| option.index() % n) {
            let row: Vec<_> =
                (0..n).map(|column| if column == queen { "Q" } else { "." }).collect();
            text += &(row.join(" ") + "\n");
        }
        ControlFlow::Break(())
    })?;
    Ok(text)
}

fn main() -> Result<ExitCode, Error> {
    let Ok(n @ 1..=1000) = std::env::args().nth(1).map_or(Ok(8), |text| text.parse()) else {
        eprintln!("give the side of the board, such as 8");
        return Ok(ExitCode::from(2));
    };
    print!("{}", report(n)?);
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::report;

    #[test]
    fn counts_are_the_known_ones() {
        for (n, count) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92]) {
            assert!(
                report(n).unwrap().starts_with(&format!("solutions for {n} queens: {count}\n"))
            );
        }
    }

    #[test]
    fn the_drawing_is_one_of_the_two_solutions_for_four() {
        let report = report(4).unwrap();
        let rows: Vec<_> = report.lines().skip(1).collect();
        let mut solution = [". Q . .", ". . . Q", "Q . . .", ". . Q ."];
        if rows[0] != solution[0] {
            solution.reverse();
        }
        assert_eq!(rows, solution);
    }
}
