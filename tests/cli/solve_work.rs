//! `solve` shows the same board in every release and on every machine, and does not keep one waiting.

use dlx_cover::{Error, Monitor, Solver};
use dlx_puzzle::study::{Which, best, each_solution, obstacles};
use dlx_puzzle::{Encoding, Flips, Open, Puzzle};

use crate::checker::Checker;
use crate::common::stdout;

const HEXAGON: &str = "tests/puzzles/polyhex-hexagon.toml";
const LARGE: [&str; 3] = ["hexominoes", "many-copies", "two-sets"];

#[test]
fn seeds_and_choices_are_those_of_the_first_release() {
    let cases: [(&[&str], &str); 5] = [
        (
            &["Oct 6", "--random", "--seed=1"],
            "O O L L L L/O O L [Oct] N N/O O N N N [6] Y/Z Z P P U U Y",
        ),
        (
            &["2025-07-25", "--puzzle=weekday", "--random", "--seed=7"],
            "L L L L Z Z/[Jul] S S L Z V/S S T Z Z V J/T T T V V V J",
        ),
        (&["--puzzle", HEXAGON], "A A A G/J J G G F/J I G C C F/D J I I H C F/. D I E H H F"),
        (
            &["--puzzle", HEXAGON, "--random", "--seed=3"],
            "F B J J/F B B I J/F H I I J A/G F H H I A D/. G G H E A D",
        ),
        (
            &["Jul 25", "--puzzle=tests/puzzles/twins.toml", "--random", "--seed=2"],
            "U U L L L L/[Tem] U L P1 J Y/U U P1 P1 J Y Y/P2 P2 P1 P1 J Y V",
        ),
    ];
    for (args, start) in cases {
        for limits in [&["--threads=1"][..], &["--threads=3", "--memory-limit=2M"]] {
            let board = stdout(&[&["solve"], args, limits].concat());
            let rows: Vec<_> =
                board.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")).collect();
            assert!(rows.join("/").starts_with(start), "{args:?} {limits:?}:\n{board}");
        }
    }
}

#[test]
fn a_large_board_is_the_same_whatever_the_threads_and_memory() {
    for puzzle in LARGE.map(|name| format!("tests/cases/{name}.toml")) {
        let solve = |flags: &[&str]| {
            stdout(&[&["solve", "--format=json", "--puzzle", &puzzle], flags].concat())
        };
        let board = solve(&["--threads=1"]);
        assert_eq!(Checker::of(&puzzle).solutions(&board).len(), 1);
        assert_eq!(board, solve(&["--threads=4", "--memory-limit=0"]));
        assert_eq!(Checker::of(&puzzle).solutions(&solve(&["--all", "--limit=2"])).len(), 2);
    }
}

#[test]
fn a_large_board_takes_little_work_and_reports_to_the_callers_monitor() {
    for name in LARGE {
        let puzzle = Puzzle::load(format!("tests/cases/{name}.toml")).unwrap();
        let (encoding, monitor) =
            (Encoding::new(&puzzle, &Open::Any, &[]).unwrap(), Monitor::new());
        let solver = Solver::new().monitor(&monitor);
        assert!(best(&encoding, &solver).unwrap().is_some());
        assert!((1..100_000_000).contains(&monitor.updates()), "{name}: {}", monitor.updates());

        monitor.cancel();
        assert!(matches!(best(&encoding, &solver), Err(Error::Cancelled)));
        assert_eq!(
            each_solution(&encoding, Which::All, &solver, 1, |_| unreachable!()),
            Err(Error::Cancelled)
        );
    }
}

#[test]
fn the_search_for_reasons_can_be_cancelled() {
    let puzzle = Puzzle::load("dragonfjord").unwrap().with_flips(&Flips::None).unwrap();
    let open = ["Feb", "21"].map(|name| puzzle.board().find_label(name).unwrap());
    let (encoding, monitor) =
        (Encoding::new(&puzzle, &Open::Labels(open.into()), &[]).unwrap(), Monitor::new());
    monitor.cancel();
    assert_eq!(
        obstacles(&encoding, &open, &Solver::new().monitor(&monitor)),
        Err(Error::Cancelled)
    );
}
