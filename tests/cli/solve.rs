//! `solve`: which solutions it gives, and what it says when there is none.

use std::collections::BTreeMap;
use std::io::Read;
use std::process::Stdio;

use dlx_cover::Solver;
use dlx_puzzle::{BUILT_IN, Encoding, Open, Puzzle, When, today};

use crate::checker::{Checker, Position, solutions};
use crate::common::{Scratch, assert_refused, program, reference, run, stdout};

fn json(args: &[&str]) -> String {
    stdout(&[&["solve", "--format", "json"], args].concat())
}

fn one(args: &[&str]) -> Position {
    let [position] = &Position::parse_all(&json(args))[..] else { panic!("not one position") };
    position.clone()
}

fn assert_lists_all(puzzle: &str, when: &str) {
    let count: usize = stdout(&["count", when, "--puzzle", puzzle]).trim().parse().unwrap();
    let all = solutions(puzzle, when);
    assert_eq!(all.len(), count, "{puzzle}");
    assert_eq!(
        Some(one(&[when, "--puzzle", puzzle]).flips()),
        all.iter().map(Position::flips).min()
    );
}

#[test]
fn all_gives_as_many_distinct_right_solutions_as_count() {
    // The checker knows squares and hexagons; the other grids have their own.
    for (name, _) in BUILT_IN.into_iter().filter(|(_, file)| !file.contains("grid =")) {
        assert_lists_all(name, if name.starts_with("pentomino") { "" } else { "2025-07-25" });
    }
    assert_lists_all("tests/puzzles/twins.toml", "Jul 25");
    assert_lists_all("tests/puzzles/wide-months.toml", "Jul 25");
}

#[test]
#[ignore = "slow: 147,480 solutions are checked"]
fn all_holds_on_a_hex_grid_with_too_many_solutions_to_sort() {
    assert_lists_all("tests/puzzles/polyhex-hexagon.toml", "");
}

#[test]
fn the_solution_has_fewest_flips_and_heads_the_list() {
    let checker = Checker::of("dragonfjord");
    for line in reference("dragonfjord-stats.csv").lines().skip(1).step_by(23) {
        let fields: Vec<&str> = line.split(',').collect();
        let all = checker.solutions(&json(&[fields[0], fields[1], "--all"]));
        assert_eq!(all[0].flips().to_string(), fields[4], "{line}");
        assert!(all.is_sorted_by_key(Position::flips), "{line}");
        assert_eq!(one(&fields[..2]), all[0], "{line}");
    }
}

#[test]
fn threads_and_memory_change_nothing() {
    for mode in [&["--all"][..], &["--hint", "3"], &["--random", "--seed", "9"]] {
        let with = |more: &[&str]| json(&[&["Jan 25"], mode, more].concat());
        assert_eq!(with(&["--threads", "1"]), with(&["--threads", "3", "--memory-limit", "1K"]));
    }
}

/// A square board without labels, for these pieces.
fn square(scratch: &Scratch, side: usize, pieces: &str) -> String {
    let rows = format!("{}\n", "_ ".repeat(side)).repeat(side);
    scratch.file("square.toml", format!("board = '''\n{rows}'''\n[pieces]\n{pieces}"))
}

#[test]
fn countless_solutions_need_not_be_met_to_find_the_fewest_flips() {
    let scratch = Scratch::new();
    let puzzle = square(
        &scratch,
        8,
        "L = { shape = '###/#..', copies = 8 }\nD = { shape = '##', copies = 16 }",
    );
    let outcome = run(&["solve", "--puzzle", &puzzle, "--format", "json"]);
    assert!(!outcome.stderr.contains("given up"), "{}", outcome.stderr);
    assert_eq!(Checker::of(&puzzle).solutions(&outcome.success())[0].flips(), 0);
}

#[test]
fn all_is_streamed_and_a_closed_pipe_ends_it_quietly() {
    let scratch = Scratch::new();
    let puzzle = square(&scratch, 10, "D = { shape = '##', copies = 50 }");
    let mut command = program(&["solve", "--all", "--puzzle", &puzzle]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn limit_cuts_the_list_and_says_so() {
    let outcome = run(&["solve", "Oct 6", "--all", "--limit", "3", "--format", "json"]);
    assert_eq!(outcome.stderr, "Oct 6: 7 solutions; showing 3\n");
    let all = Position::parse_all(&json(&["Oct 6", "--all"]));
    assert_eq!(Position::parse_all(&outcome.stdout), all[..3]);
}

#[test]
fn each_hint_extends_the_last() {
    for puzzle in ["dragonfjord", "tests/puzzles/twins.toml"] {
        let (checker, args) = (Checker::of(puzzle), ["Mar 9", "--puzzle", puzzle]);
        let mut before = Vec::new();
        for pieces in 0..=9 {
            let hint = one(&[&args[..], &["--hint", &pieces.to_string()]].concat());
            assert_eq!(hint.pieces.len(), pieces.min(8));
            assert!(checker.uncovered(&hint).is_ok());
            assert!(before.iter().all(|piece| hint.pieces.contains(piece)));
            before = hint.pieces;
        }
        assert_eq!(before, one(&args).pieces);
    }
}

#[test]
fn with_gives_the_ways_to_finish_a_position() {
    let with = ["Oct 6", "--with", "L=Mar,Apr,May,Jun,Sep"];
    let cells = [(0, 2), (0, 3), (0, 4), (0, 5), (1, 2)].into();
    let mut expected = Position::parse_all(&json(&["Oct 6", "--all"]));
    expected.retain(|solution| solution.pieces[0].cells == cells);
    assert_eq!(Position::parse_all(&json(&[&with[..], &["--all"]].concat())), expected);
    let remark = run(&[&["solve"], &with[..]].concat()).stderr;
    assert!(remark.contains("can be finished in 4 ways"), "{remark}");

    let hint = one(&[&with[..], &["--hint", "1"]].concat());
    assert_eq!((hint.pieces.len(), &hint.pieces[0].cells), (2, &cells));
}

/// Pearson's statistic for draws that should be spread evenly over `outcomes`.
fn chi_squared<T: Ord>(outcomes: usize, draws: impl Iterator<Item = T>) -> f64 {
    let mut hits: BTreeMap<T, f64> = BTreeMap::new();
    draws.for_each(|draw| *hits.entry(draw).or_default() += 1.0);
    assert_eq!(hits.len(), outcomes);
    let expected = hits.values().sum::<f64>() / outcomes as f64;
    hits.values().map(|seen| (seen - expected).powi(2) / expected).sum()
}

#[test]
fn random_is_uniform() {
    // The bounds are the 0.999 quantiles for 6 and 23 degrees of freedom.
    let draws = (0..105).map(|seed| json(&["Oct 6", "--random", "--seed", &seed.to_string()]));
    assert!(chi_squared(7, draws) < 22.46);

    let puzzle = Puzzle::load("dragonfjord").unwrap();
    let open = Open::Labels(When::parse(&puzzle, "Jan 6", today).unwrap().labels);
    let encoding = Encoding::new(&puzzle, &open, &[]).unwrap();
    let draws = (0..480).map(|seed| Solver::new().random(encoding.problem(), seed).unwrap());
    assert!(chi_squared(24, draws) < 49.73);
}

#[test]
fn random_prints_a_seed_that_repeats_it() {
    let first = run(&["solve", "Jan 25", "--random"]);
    assert_eq!(stdout(&["solve", "Jan 25", "--random", "--seed", first.seed()]), first.stdout);
}

#[track_caller]
fn assert_explained(args: &[&str], words: &[&str]) {
    for mode in ["--quiet", "--all", "--random", "--hint=2"] {
        run(&[&["solve", "--format", "json", mode], args].concat()).fails_with(1, words);
    }
}

#[test]
fn no_solution_is_explained() {
    assert_explained(&["Feb 21", "--no-flip"], &["there are 29 solutions, each needing a flip"]);
    assert_explained(&["--cells", "Feb,Jul"], &["Jan is cut off"]);
    assert_explained(&["--cells", "Feb,Jul", "--no-flip"], &["Jan is cut off"]);
    assert_explained(&["--cells", "22,24"], &["no solution for 22 and 24"]);
}

#[test]
fn a_placed_piece_is_blamed_only_if_taking_it_back_helps() {
    let good = "--with=L=Mar,Apr,May,Jun,Sep";
    assert_explained(
        &["Oct 6", good, "--with=O=15,16,17,22,23,24"],
        &["29, 30 and 31 are cut off", "O is to blame: taking it back leaves 4 ways"],
    );
    assert_explained(
        &["Oct 6", good, "--with=O=15,16,17,22,23,24", "--with=U=12,14,19,20,21"],
        &["O and U are to blame: taking them back leaves 4 ways"],
    );
    let hopeless = run(&["solve", "--cells=Feb,Jul", good]);
    hopeless.fails_with(1, &["no solution from an empty board either"]);
    assert!(!hopeless.stderr.contains("blame"));
}

#[test]
fn a_cell_that_some_piece_can_reach_is_not_called_cut_off() {
    let scratch = Scratch::new();
    let solve = |board: &str, pieces: &str| {
        let file = scratch.file("row.toml", format!("board = '{board}'\npieces = {{ {pieces} }}"));
        run(&["solve", "--cells", "x", "--puzzle", &file])
    };
    assert_eq!(solve("a x b c d", "S = '#.#', D = '##'").success().split_whitespace().count(), 5);
    let reachable = solve("a x b c d e", "S = '#.#', T = '#..##'");
    reachable.fails_with(1, &["no solution"]);
    assert!(!reachable.stderr.contains("cut off"), "{}", reachable.stderr);
    solve("a x b c . d e", "I = '###', o = { shape = '#', copies = 2 }")
        .fails_with(1, &["no room for I"]);
}

#[test]
fn no_solution_leaves_the_old_file() {
    let scratch = Scratch::new();
    for name in ["old.json", "old.svg"] {
        let file = scratch.file(name, "old");
        run(&["solve", "--cells", "Feb,Jul", "--all", "-o", &file]).fails_with(1, &["cut off"]);
        assert_eq!(std::fs::read_to_string(file).unwrap(), "old");
    }
    assert_eq!(scratch.names(), ["old.json", "old.svg"]);
}

#[test]
fn options_that_do_not_go_together_are_refused() {
    assert_refused(&["solve", "--all", "--random"], &["--all", "--random"]);
    assert_refused(&["solve", "--all", "--hint", "1"], &["--all", "--hint"]);
    assert_refused(&["solve", "--seed", "1"], &["--random"]);
    assert_refused(&["solve", "--all", "--limit", "0"], &["--limit"]);
    assert_refused(&["solve", "Jan 1", "--with", "L=Jan,Feb,Mar,Apr,Jul"], &["must stay open"]);
    assert_refused(&["solve", "-o", "board.jpg"], &[".jpg", ".png"]);
}
