//! Boards that a plain search cannot settle: proofs that there is no solution, and many pieces.

use std::collections::BTreeSet;

use dlx_cover::{Monitor, Solver, Technique};
use dlx_puzzle::{Encoding, Open, Puzzle};

use crate::common::{Scratch, run, stdout};

/// The numbers of the board in a message, in reading order, and its last line.
fn numbering(message: &str) -> (Vec<i64>, &str) {
    let board = message.lines().filter(|line| line.starts_with("    "));
    (
        board.flat_map(str::split_whitespace).filter_map(|word| word.parse().ok()).collect(),
        message.lines().last().unwrap(),
    )
}

#[test]
fn solve_shows_a_numbering_that_can_be_checked_by_adding_up() {
    let scratch = Scratch::new();
    let cases = [
        ("include = ['hexominoes']\nbox = [14, 15]", 2),
        ("box = [22, 22]\npieces.T = { shape = '###/.#.', copies = 121 }", 2),
        ("box = [26, 26]\npieces.T = { shape = '###/.#.', copies = 'any' }", 8),
        ("box = [10, 10]\npieces.I = { shape = '####', copies = 25 }", 2),
    ];
    for (text, modulus) in cases {
        let (failed, puzzle) = (
            run(&["solve", "--puzzle", &scratch.file("p.toml", text)]),
            Puzzle::from_toml(text).unwrap(),
        );
        failed.fails_with(1, &["number the cells", &format!("a multiple of {modulus};")]);
        let (numbers, argument) = numbering(&failed.stderr);
        let mut covered = 0;
        for class in puzzle.class_ids() {
            let sum = |id| {
                puzzle.placement(id).cells.iter().map(|cell| numbers[cell.index()]).sum::<i64>()
                    % modulus
            };
            let sums = Vec::from_iter(BTreeSet::from_iter(puzzle.placements_of(class).map(sum)));
            assert_eq!(sums.len(), 1, "{text}");
            covered += sums[0] * puzzle.class(class).required as i64;
        }
        let all: i64 = numbers.iter().sum();
        assert!(
            (all - covered) % modulus != 0
                && argument.replace(',', "").contains(&format!("add up to {all} ")),
            "{argument}"
        );
    }
}

#[test]
fn a_linear_bound_is_shown_where_cells_may_stay_empty() {
    // Each of the five squares would cover one of the four cells in even rows and even columns.
    let text = "box = [5, 5]\noptional = '_'\npieces.O = { shape = '##/##', copies = 5 }";
    let scratch = Scratch::new();
    let failed =
        run(&["solve", "--without=congruences", "--puzzle", &scratch.file("p.toml", text)]);
    failed.fails_with(
        1,
        &[
            "each piece covers numbers whose sum is at most",
            "a cell that may stay empty has at most",
        ],
    );
    assert_eq!(numbering(&failed.stderr).0.len(), 25);
}

#[test]
fn cover_names_the_proof() {
    let scratch = Scratch::new();
    let puzzle = scratch.file("p.toml", "include = ['hexominoes']\nbox = [10, 21]");
    let counted = run(&["cover", &scratch.file("p.dlx", stdout(&["matrix", "--puzzle", &puzzle]))]);
    counted.says(&["proof by congruence", "modulo 2"]);
    assert_eq!(counted.success(), "0\n");
    assert_eq!(stdout(&["count", "--puzzle", &puzzle]), "0\n");
}

#[test]
fn many_pieces_are_placed_on_every_grid() {
    let scratch = Scratch::new();
    let cases = [
        "include = ['pentominoes', 'hexominoes']\nbox = [15, 18]",
        "grid = 'hex'\ninclude = ['pentahexes']\nbox = [10, 11]",
        "grid = 'triangle'\ninclude = ['heptiamonds']\nbox = [7, 24]",
        "grid = 'cube'\ninclude = ['tetracubes', 'pentacubes']\nflip = false\nbox = [5, 6, 6]\npieces.x = '##/#.'",
    ];
    for text in cases {
        let puzzle = Puzzle::from_toml(text).unwrap();
        let (encoding, monitor) =
            (Encoding::new(&puzzle, &Open::Any, &[]).unwrap(), Monitor::new());
        let first = Solver::new()
            .without(Technique::Weighted)
            .without(Technique::Descent)
            .monitor(&monitor)
            .first(encoding.problem())
            .unwrap()
            .unwrap();
        assert!(
            encoding.problem().is_solution(&first)
                && (text.contains("cube") || monitor.method() == "beam search"),
            "{text}: {}",
            monitor.method()
        );
    }
    let puzzle = scratch.file("p.toml", cases[0]);
    let board = stdout(&["solve", "--format=json", "--puzzle", &puzzle]);
    assert_eq!(board.matches("\"cells\"").count(), 47);
}
