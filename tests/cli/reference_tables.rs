//! `count` against answers that were computed independently of the product.

use crate::common::{Run, counts, last_field, program, reference, stdout};

/// The puzzles without weekdays that have a table of dates: its name, and the puzzle.
const CALENDARS: [(&str, &str); 6] = [
    ("dragonfjord", "dragonfjord"),
    ("jarringwords", "jarringwords"),
    ("therammer", "therammer"),
    ("creamakerspace", "creamakerspace"),
    ("twins", "tests/puzzles/twins.toml"),
    ("wide-months", "tests/puzzles/wide-months.toml"),
];

/// Runs the program on one and two threads, each with and without the processor's vector code.
#[track_caller]
fn assert_prints_everywhere(args: &[&str], wanted: &str) {
    for (threads, portable) in [("1", false), ("1", true), ("2", false), ("2", true)] {
        let mut command = program(args);
        command.args(["--threads", threads]).env_remove("DLX_CALENDAR_PORTABLE");
        command.envs(portable.then_some(("DLX_CALENDAR_PORTABLE", "1")));
        let printed = Run::of(&mut command).success();
        assert!(printed == wanted, "{args:?} on {threads} threads, portable: {portable}");
    }
}

fn assert_all_pairs_with(engine: &str) {
    let wanted = reference("dragonfjord-all-pairs.csv");
    assert_prints_everywhere(&["count", "--all-pairs", "--engine", engine], &wanted);
}

#[track_caller]
fn assert_dates(name: &str, puzzle: &str, options: &[&str]) {
    let printed = stdout(&[&["count", "--dates", "--puzzle", puzzle], options].concat());
    assert!(printed == reference(&format!("{name}-dates.csv")), "{name} with {options:?}");
}

#[test]
fn all_pairs_by_auto_and_sweep() {
    ["auto", "sweep"].into_iter().for_each(assert_all_pairs_with);
}

#[test]
#[ignore = "slow: four tables by dancing links"]
fn all_pairs_by_dlx() {
    assert_all_pairs_with("dlx");
}

#[test]
#[ignore = "slow: the crate solves 903 problems four times"]
fn all_pairs_by_dlx_rs() {
    assert_all_pairs_with("dlx-rs");
}

#[test]
fn a_few_days_by_every_engine() {
    let fifth = last_field(&reference("dragonfjord-dates.csv"), "Oct,5,");
    let wanted = format!("date,solutions\n2026-10-05,{fifth}\n2026-10-06,7\n");
    for engine in ["auto", "sweep", "dlx", "dlx-rs"] {
        let args = ["count", "--from", "2026-10-05", "--to", "2026-10-06", "--engine", engine];
        assert_prints_everywhere(&args, &wanted);
    }
}

#[test]
fn the_dates_of_every_calendar() {
    for (name, puzzle) in CALENDARS {
        assert_dates(name, puzzle, &[]);
    }
    assert_dates("calendarium", "calendarium", &[]);
}

#[test]
#[ignore = "slow: every calendar four times"]
fn the_dates_of_every_calendar_on_any_threads_and_processor() {
    for (name, puzzle) in CALENDARS.into_iter().chain([("calendarium", "calendarium")]) {
        let args = ["count", "--dates", "--puzzle", puzzle, "--engine", "sweep"];
        assert_prints_everywhere(&args, &reference(&format!("{name}-dates.csv")));
    }
}

#[test]
#[ignore = "slow: dancing links on copies, twins and wide labels"]
fn the_unusual_calendars_by_dlx() {
    for (name, puzzle) in &CALENDARS[4..] {
        assert_dates(name, puzzle, &["--engine", "dlx"]);
    }
}

#[test]
fn a_small_memory_limit_changes_no_count() {
    assert_dates("dragonfjord", "dragonfjord", &["--memory-limit", "1M"]);
}

#[test]
#[ignore = "slow: 29 million tilings"]
fn the_weekday_board() {
    assert_dates("weekday", "weekday", &[]);
    let triples = stdout(&["count", "--all", "--puzzle", "weekday"]);
    assert!(
        triples.starts_with("cell_a,cell_b,cell_c,kind,solutions\nJan,Feb,Mar,month-month-month,")
    );
    assert_eq!((counts(&triples).len(), counts(&triples).iter().sum()), (19_600, 28_972_628u64));
    let dates =
        triples.lines().filter(|line| line.contains(",date,")).map(|l| l.replace(",date", ""));
    let (mut dates, wanted) = (dates.collect::<Vec<_>>(), reference("weekday-dates.csv"));
    let mut wanted: Vec<&str> = wanted.lines().skip(1).collect();
    dates.sort();
    wanted.sort();
    assert!(dates == wanted);
}

#[test]
#[ignore = "slow: twelve pentominoes and ten polyhexes"]
fn puzzles_without_open_cells() {
    assert_eq!(stdout(&["count", "--puzzle", "pentomino-6x10"]), "9356\n");
    assert_eq!(stdout(&["count", "--puzzle", "tests/puzzles/polyhex-hexagon.toml"]), "147480\n");
}

#[test]
fn statistics_of_the_dates() {
    let first_six = |line: &str| line.rsplit_once(',').unwrap().0.to_owned() + "\n";
    let wanted: String = reference("dragonfjord-stats.csv").lines().map(first_six).collect();
    assert_prints_everywhere(&["count", "--dates", "--stats"], &wanted);
}

#[test]
fn without_flips_only_the_face_up_solutions_remain() {
    let table = stdout(&["count", "--dates", "--no-flip"]);
    assert_eq!(counts(&table).into_iter().filter(|&count| count == 0).count(), 61);
    let stats = reference("dragonfjord-stats.csv");
    let face_up =
        stats.lines().skip(1).map(|line| line.split(',').nth(3).unwrap().parse::<u64>().unwrap());
    assert!(counts(&table).into_iter().eq(face_up));
}

#[test]
#[ignore = "slow: 61 cells and 11 pieces"]
fn a_large_calendar_in_a_part_of_the_memory() {
    let args =
        ["count", "--dates", "--puzzle", "tests/puzzles/hex61.toml", "--memory-limit", "600M"];
    assert!(stdout(&args) == reference("hex61-dates.csv"));
}

#[test]
fn statistics_ask_the_graph_where_solutions_are_too_many_to_walk() {
    let scratch = crate::common::Scratch::new();
    let puzzle = |rows: usize, dominoes: usize| {
        let pieces = format!(
            "D = {{ shape = '##', copies = {dominoes} }}\nL = '###/#..'\nJ = '###/..#'\nS = '.##/##.'"
        );
        let board = format!("a b _ _ c\n{}", "_ _ _ _ _\n".repeat(rows - 1));
        scratch
            .file(&format!("{rows}.toml"), format!("board = '''\n{board}'''\n[pieces]\n{pieces}"))
    };
    // Dancing links meet the solutions one at a time.
    let (small, large) = (puzzle(7, 11), puzzle(25, 56));
    let args = ["count", "--all", "--stats", "--puzzle", &small];
    assert_eq!(stdout(&args), stdout(&[&args[..], &["--engine", "dlx"]].concat()));

    let column = |flags: &[&str], from_end: usize| {
        let table = stdout(&[&["count", "--all", "--puzzle", &large], flags].concat());
        Vec::from_iter(
            table.lines().skip(1).map(|row| row.rsplit(',').nth(from_end).unwrap().to_owned()),
        )
    };
    assert_eq!(column(&["--stats"], 3), column(&[], 0));
    assert_eq!(column(&["--stats"], 2), column(&["--no-flip"], 0));
    assert!(column(&[], 0)[0].len() > 14);
}
