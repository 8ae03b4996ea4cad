//! `challenge`, against the reference table and a brute force over every position.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::checker::{Cell, Checker, Position, solutions};
use crate::common::{Scratch, assert_refused, reference, run, stdout};

type Tiling = BTreeSet<BTreeSet<Cell>>;

const TWINS: &str = "tests/puzzles/twins.toml";

fn positions(args: &[&str]) -> Vec<Position> {
    Position::parse_all(&stdout(&[&["challenge", "--format=json"], args].concat()))
}

fn tilings(positions: &[Position]) -> BTreeSet<Tiling> {
    positions.iter().map(Position::tiling).collect()
}

/// Counts the completions of every part of every solution, and keeps the least that have one.
fn brute_force(solutions: &[Position], may_give: impl Fn(&str) -> bool) -> BTreeSet<Tiling> {
    let mut completions: BTreeMap<Tiling, usize> = BTreeMap::new();
    for solution in solutions {
        let pieces: Vec<_> = solution.pieces.iter().filter(|piece| may_give(&piece.name)).collect();
        for subset in 0..1u32 << pieces.len() {
            let given = pieces.iter().enumerate().filter(|(at, _)| subset >> at & 1 == 1);
            *completions.entry(given.map(|(_, p)| p.cells.clone()).collect()).or_default() += 1;
        }
    }
    completions.retain(|_, count| *count == 1);
    let least = completions.keys().map(Tiling::len).min();
    completions.into_keys().filter(|given| Some(given.len()) == least).collect()
}

/// A board of so many rows and columns, to be filled with dominoes.
fn dominoes(scratch: &Scratch, rows: usize, columns: usize) -> String {
    let (board, copies) = (("_ ".repeat(columns) + "\n").repeat(rows), rows * columns / 2);
    let file = format!("board = '''\n{board}'''\npieces.D = {{ shape = '##', copies = {copies} }}");
    scratch.file(&format!("{rows}x{columns}.toml"), file)
}

fn check_rectangles(step: usize) {
    let table = reference("dragonfjord-stats.csv");
    for fields in table.lines().skip(1).step_by(step).map(|l| l.split(',').collect::<Vec<_>>()) {
        let when = fields[..2].join(" ");
        let found = run(&["challenge", &when, "--piece=O", "--all", "--format=json"]);
        match fields[6].parse().unwrap() {
            0 => found.fails_with(1, &["no position of O"]),
            expected => {
                let found = Position::parse_all(&found.success());
                assert_eq!((found.len(), tilings(&found).len()), (expected, expected), "{when}");
                assert!(found.iter().all(|p| p.pieces.len() == 1 && p.pieces[0].name == "O"));
            }
        }
    }
}

#[test]
fn forcing_rectangles_match_the_reference_on_some_dates() {
    check_rectangles(23);
    run(&["challenge", "Dec 19", "--piece=O"]).fails_with(1, &["Dec 19", "no position of O"]);
}

#[test]
#[ignore = "slow: a run for every date"]
fn forcing_rectangles_match_the_reference_on_every_date() {
    check_rectangles(1);
}

#[test]
fn every_least_position_is_the_brute_forces() {
    let scratch = Scratch::new();
    let (small, large) = (dominoes(&scratch, 4, 4), dominoes(&scratch, 4, 5));
    for (puzzle, when, size) in
        [("dragonfjord", "Jan 3", 1), (TWINS, "Oct 6", 1), (&small, "", 2), (&large, "", 2)]
    {
        let found = positions(&[when, "--all", "--puzzle", puzzle]);
        let expected = brute_force(&solutions(puzzle, when), |_| true);
        assert_eq!((tilings(&found), found.len()), (expected.clone(), expected.len()), "{puzzle}");
        for position in &found {
            assert_eq!(position.pieces.len(), size, "{puzzle}");
            assert!(Checker::of(puzzle).uncovered(position).is_ok_and(|cells| cells > 0));
        }
        assert_eq!(positions(&[when, "--puzzle", puzzle, "--threads=1"]), found[..1]);
    }
}

#[test]
fn only_the_named_pieces_are_given() {
    let found = positions(&["Dec 19", "--all", "--piece=o,U"]);
    let all = solutions("dragonfjord", "Dec 19");
    assert_eq!(tilings(&found), brute_force(&all, |name| ["O", "U"].contains(&name)));

    // Either twin can lie wherever the other can.
    let [j, l] = ["J", "L"].map(|name| {
        let found = positions(&["Oct 6", "--all", "--puzzle", TWINS, "--piece", name]);
        assert!(found.iter().all(|p| p.pieces.len() == 1 && p.pieces[0].name == name));
        assert!(found.iter().all(|p| Checker::of(TWINS).uncovered(p).is_ok()));
        tilings(&found)
    });
    assert_eq!(j, l);
}

#[test]
fn the_answer_is_a_solution_that_extends_the_start() {
    let range = ["--from=2028-02-27", "--to=2028-03-01"];
    let answers = stdout(&[&["challenge", "--format=json", "--answer"], &range[..]].concat());
    let (starts, answers) = (positions(&range), Checker::of("dragonfjord").solutions(&answers));
    assert_eq!((starts.len(), answers.len()), (4, 4));
    for (start, answer) in starts.iter().zip(&answers) {
        assert!(start.pieces.iter().all(|piece| answer.pieces.contains(piece)));
        assert_eq!(positions(&[&start.open.join(" ")]), std::slice::from_ref(start));
    }
}

#[test]
fn flipping_rules_apply() {
    let found = positions(&["Jan 1", "--no-flip", "--all", "--answer"]);
    assert!(!found.is_empty() && found.iter().all(|answer| answer.flips() == 0));
    run(&["challenge", "Feb 21", "--no-flip"]).fails_with(1, &["Feb 21", "no solution"]);
}

#[test]
fn a_lone_solution_needs_no_piece() {
    let scratch = Scratch::new();
    let found = run(&["challenge", "--puzzle", &dominoes(&scratch, 1, 4)]);
    found.says(&["no piece need be given"]);
    assert_eq!(found.success(), "_ _ _ _\n");
}

#[test]
fn without_memory_one_piece_is_still_proved_and_more_are_labelled() {
    let args = ["challenge", "Oct 6", "--all"];
    let lean = run(&[&args[..], &["--memory-limit=0"]].concat());
    assert!(!lean.stderr.contains("warning"), "{}", lean.stderr);
    assert_eq!(lean.success(), stdout(&args));
    run(&["challenge", "Dec 19", "--piece=O", "--memory-limit=0"])
        .fails_with(1, &["challenge: no position of O"]);

    let scratch = Scratch::new();
    let puzzle = dominoes(&scratch, 4, 8);
    let lean = run(&["challenge", "--puzzle", &puzzle, "--memory-limit=0", "--format=json"]);
    lean.says(&["fewer pieces may do"]);
    let given = Position::parse_all(&lean.success())[0].tiling();
    assert_eq!(solutions(&puzzle, "").iter().filter(|s| given.is_subset(&s.tiling())).count(), 1);
}

#[test]
fn a_booklet_has_every_day_and_then_the_answers() {
    let scratch = Scratch::new();
    let file = scratch.path("december.html");
    let made = run(&["challenge", "--from=2028-12-01", "--to=Dec 31", "--piece=O", "-o", &file]);
    made.says(&["completion on 2028-12-19"]);
    assert_eq!(made.success(), "");
    let page = fs::read_to_string(file).unwrap();
    let (front, back) = page.split_once("<section class=\"answers\">").unwrap();
    let tally = |part: &str| ["<figure>", "<svg", "Placed: O<"].map(|s| part.matches(s).count());
    assert_eq!((tally(front), tally(back)), ([31, 30, 30], [30, 30, 0]));
    assert!(front.contains("Tue 19 Dec 2028") && !back.contains("Tue 19 Dec 2028"));
    assert!(!page.contains("http") && !page.contains("<script"));
}

#[test]
fn names_stay_text_in_a_booklet() {
    let scratch = Scratch::new();
    let file = "name = '<i>'\nboard = '<q> a b'\npieces.'<u>' = '##'";
    let puzzle = scratch.file("marks.toml", file);
    let page = stdout(&["challenge", "--cells=<q>", "--format=html", "--puzzle", &puzzle]);
    for tag in ["i", "q", "u"] {
        assert!(page.contains(&format!("&lt;{tag}&gt;")) && !page.contains(&format!("<{tag}>")));
    }
}

#[test]
fn bad_requests_are_refused() {
    assert_refused(&["challenge", "Jan 1", "--piece=Q"], &["no piece `Q`"]);
    assert_refused(&["challenge", "Jan 1", "-o", "book.pdf"], &[".html"]);
    assert_refused(&["challenge", "Jan 1", "--format=html", "--answer"], &["at the back"]);
    let century = ["challenge", "--from=2000-01-01", "--to=2099-12-31", "--format=html"];
    assert_refused(&century, &["4,000", "36,525"]);
}

#[test]
#[ignore = "slow: thousands of solutions a date"]
fn rich_dates_match_the_brute_force() {
    for (puzzle, when) in [("therammer", "Jan 29"), ("weekday", "2025-07-25")] {
        let found = positions(&[when, "--all", "--puzzle", puzzle]);
        assert_eq!(tilings(&found), brute_force(&solutions(puzzle, when), |_| true));
    }
}
