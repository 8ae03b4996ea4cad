//! Puzzles from cells, and the questions about a position. `python/tests` sets each beside its command.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use dlx_calendar::cover::{Engine, Error, Monitor, Solver};
use dlx_calendar::puzzle::{Budget, Comparison, Ending, Puzzle, Rows, Sampler, Which};

#[test]
fn cells_make_the_puzzle_of_its_file_on_every_grid() {
    for name in ["dragonfjord", "soma", "hexiamonds", "tests/puzzles/hex61.toml"] {
        let puzzle = Puzzle::load(name).unwrap();
        let (board, grid) = (puzzle.board(), puzzle.board().grid());
        let mut builder = Puzzle::builder().keys(&format!("grid = '{}'", grid.name()));
        for cell in board.cells() {
            let word = board.label_of(cell).map_or("_", |label| &board.label(label).name);
            builder = builder.cells([Vec::from_iter(grid.coordinates(board.point(cell)))], word);
        }
        for (piece, shift) in puzzle.pieces().iter().zip(-5..) {
            let moved = |&point| Vec::from_iter(grid.coordinates(point).map(|at| at + 301 * shift));
            let keys = format!("copies = {}", piece.copies);
            builder = builder.piece(&piece.name, piece.shape.points().iter().map(moved), &keys);
        }
        let built = builder.build().unwrap();
        assert!(built.board() == board && built.placements() == puzzle.placements(), "{name}");
    }
}

#[test]
fn a_board_leaves_the_solutions_that_have_its_pieces() {
    let (puzzle, solver) = (Puzzle::load("dragonfjord").unwrap(), Solver::new());
    let (empty, mut all) = (puzzle.query("Jan 1", None).unwrap(), Vec::new());
    empty
        .visit(&solver, |solution| {
            all.push(solution.placed());
            Continue(())
        })
        .unwrap();
    for (pieces, solution) in empty.sample(6, 1, &solver).unwrap().iter().enumerate() {
        let board = solution.keeping(|piece| piece.piece().index() < pieces % 3);
        let expected = all.iter().filter(|it| board.placed().iter().all(|own| it.contains(own)));
        let begun = puzzle.query("", Some(&board)).unwrap();
        assert_eq!(begun.count(&solver).unwrap(), expected.count() as u64);
        assert_eq!(begun.why_not(&solver), Ok(None));
        assert!(puzzle.query("Jan 2", Some(&board)).is_err());
        assert!(Puzzle::load("therammer").unwrap().query("", Some(&board)).is_err());
    }
}

#[test]
fn a_seed_varies_the_first_solution_of_a_puzzle() {
    for name in ["pentomino-6x10", "hexiamonds", "soma"] {
        let puzzle = Puzzle::load(name).unwrap();
        let matrix = puzzle.matrix(Rows::One(""), None).unwrap();
        let first = |seed| Solver::new().first_by_seed(matrix.problem(), seed).unwrap().unwrap();
        let boards = (0..8).map(|seed| matrix.solution(&first(seed)).unwrap().to_string());
        assert!(BTreeSet::from_iter(boards).len() > 5, "{name}");
    }
}

#[test]
fn breaking_off_a_table_leaves_the_solver_usable() {
    let puzzle = Puzzle::load("dragonfjord").unwrap();
    let board = puzzle.place(&["L=Jan,Feb,Mar,Apr,Jul"], None).unwrap();
    let matrix = puzzle.matrix(Rows::Dates, Some(&board)).unwrap();
    // With little memory the solutions are not sorted, and come straight from the search.
    for solver in [Solver::new(), Solver::new().memory_limit(10_000)] {
        let mut listed = 0;
        matrix.visit(Which::All, &solver, |_| Break(())).unwrap();
        matrix
            .visit(Which::All, &solver, |_| {
                listed += 1;
                Continue(())
            })
            .unwrap();
        assert_eq!(solver.count(matrix.problem()).unwrap(), listed);
    }
}

#[test]
fn the_time_limit_of_a_solver_stops_the_sampler_and_a_comparison() {
    let puzzle = Puzzle::from_toml("board = 'a b c'\npieces.D = '##'").unwrap();
    let table = Sampler::table(&puzzle, true).unwrap();
    let solver = || Solver::new().monitor(&Monitor::with_time_limit(Duration::from_millis(20)));
    let mut endless = Sampler::new(&puzzle, 1, &solver());
    (endless.coverage, endless.budget) = (None, Budget::Unlimited);
    let sample = endless.sample(&table.run(&Solver::new()).unwrap(), &solver());
    assert_eq!(sample.ending, Ending::Interrupted);
    let error = Comparison::run(&table, &[Engine::Dlx], &endless, &solver()).unwrap_err();
    assert_eq!(error.of_search(), Some(&Error::Cancelled));
}
