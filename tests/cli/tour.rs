//! `tour`, recounted from the boards that it prints.

use std::collections::{BTreeMap, BTreeSet};

use crate::checker::{Cell, Position, solutions};
use crate::common::{assert_refused, run, stdout};

/// The cells under each word of a printed board.
type Board = BTreeMap<String, BTreeSet<Cell>>;

const JANUARY: [&str; 3] = ["tour", "--from=2028-01-01", "--to=2028-01-31"];

fn board(text: &str) -> Board {
    let mut board = Board::new();
    for (row, line) in (0..).zip(text.split('/')) {
        for (column, word) in (0..).zip(line.split(' ')).filter(|(_, word)| *word != ".") {
            board.entry(word.to_owned()).or_default().insert((row, column));
        }
    }
    board
}

/// The date, the pieces moved and the board of each row.
fn rows(table: &str) -> Vec<(&str, usize, Board)> {
    let mut lines = table.lines();
    assert_eq!(lines.next(), Some("date,pieces_moved,solution"));
    let fields = lines.map(|line| line.splitn(3, ',').collect::<Vec<_>>());
    fields.map(|fields| (fields[0], fields[1].parse().unwrap(), board(fields[2]))).collect()
}

/// Checks each step of a tour on a puzzle without copies, and returns the total.
fn recounted(table: &str) -> usize {
    let rows = rows(table);
    assert_eq!(rows[0].1, 0);
    for ((_, _, before), (date, moved, after)) in rows.iter().zip(&rows[1..]) {
        let pieces = after.iter().filter(|(word, _)| !word.starts_with('['));
        assert_eq!(
            pieces.filter(|&(name, cells)| before[name] != *cells).count(),
            *moved,
            "{date}"
        );
    }
    rows.iter().map(|row| row.1).sum()
}

fn is_printed_as(solution: &Position, board: &Board) -> bool {
    solution.pieces.iter().all(|piece| {
        board.iter().any(|(word, cells)| {
            word.trim_end_matches(char::is_numeric) == piece.name && *cells == piece.cells
        })
    })
}

/// The least total, by trying every step between every two solutions.
fn cheapest(days: &[Vec<Position>]) -> usize {
    let tilings = |day: &[Position]| day.iter().map(Position::tiling).collect::<Vec<_>>();
    let mut costs = vec![0; days[0].len()];
    for (before, after) in days.iter().map(|day| tilings(day)).zip(&days[1..]) {
        let reach = |tiling: &BTreeSet<_>| {
            let steps = before.iter().map(|source| tiling.difference(source).count());
            steps.zip(&costs).map(|(step, cost)| step + cost).min().unwrap()
        };
        costs = tilings(after).iter().map(reach).collect();
    }
    costs.into_iter().min().unwrap()
}

#[test]
fn january_and_a_leap_year_match_the_reference() {
    assert_eq!(recounted(&stdout(&JANUARY)), 70);
    let year = run(&["tour", "--from=2028-01-01", "--to=Dec 31"]);
    year.says(&["1,154 pieces move over 366 days, the fewest"]);
    let table = year.success();
    assert_eq!((rows(&table).len(), recounted(&table)), (366, 1154));
}

#[test]
fn each_board_solves_its_day_and_no_tour_is_cheaper() {
    for puzzle in ["dragonfjord", "calendarium", "tests/puzzles/twins.toml"] {
        let table = stdout(&["tour", "--from=2027-12-30", "--to=2028-01-03", "--puzzle", puzzle]);
        let rows = rows(&table);
        let days: Vec<_> = rows.iter().map(|(date, ..)| solutions(puzzle, date)).collect();
        assert_eq!(rows.iter().map(|row| row.1).sum::<usize>(), cheapest(&days), "{puzzle}");
        for ((date, _, board), day) in rows.iter().zip(&days) {
            // Twins may have swapped names.
            let mut swapped = board.clone();
            if let (Some(j), Some(l)) = (board.get("J"), board.get("L")) {
                swapped.extend([("L".to_owned(), j.clone()), ("J".to_owned(), l.clone())]);
            }
            let is_known = |s| is_printed_as(s, board) || is_printed_as(s, &swapped);
            assert!(day.iter().any(is_known), "{puzzle} {date}");
        }
    }
}

#[test]
fn a_twin_that_stays_keeps_its_name() {
    let table = stdout(&[&JANUARY[..], &["--puzzle=tests/puzzles/twins.toml"]].concat());
    for days in rows(&table).windows(2) {
        let (before, after) = (&days[0].2, &days[1].2);
        assert!(before["L"] != after["J"] && before["J"] != after["L"], "{}", days[1].0);
    }
}

#[test]
fn threads_and_a_limit_that_suffices_change_nothing() {
    let expected = stdout(&JANUARY);
    for option in ["--threads=1", "--threads=3", "--memory-limit=600K"] {
        let tour = run(&[&JANUARY[..], &[option]].concat());
        assert!(!tour.stderr.contains("warning"), "{}", tour.stderr);
        assert_eq!(tour.success(), expected, "{option}");
    }
}

#[test]
fn without_memory_it_gives_a_sound_tour_and_says_that_it_is_unproved() {
    let tour = run(&[&JANUARY[..], &["--memory-limit=0"]].concat());
    assert!(tour.stderr.contains("not proved") && !tour.stderr.contains("fewest possible"));
    assert!(recounted(&tour.success()) >= 70);
}

#[test]
fn one_day_moves_nothing_and_centuries_are_no_trouble() {
    assert_eq!(recounted(&stdout(&["tour", "--from=2028-02-29", "--to=2028-02-29"])), 0);
    let args = ["tour", "--from=2000-01-01", "--to=2199-12-31", "--puzzle=creamakerspace"];
    assert_eq!(stdout(&args).lines().count(), 1 + 73_049);
}

#[test]
fn an_unsolvable_day_is_named() {
    run(&[&JANUARY[..], &["--no-flip"]].concat()).fails_with(1, &["2028-01-06 has no solution"]);
}

#[test]
fn bad_ranges_and_boards_without_dates_are_refused() {
    assert_refused(&["tour", "--from=2028-02-01", "--to=2028-01-01"], &["before"]);
    assert_refused(&[&JANUARY[..], &["--puzzle=pentomino-6x10"]].concat(), &["no months"]);
}

#[test]
#[ignore = "slow: thousands of solutions a day"]
fn rich_puzzles_get_proved_tours() {
    for puzzle in ["therammer", "weekday"] {
        let tour = run(&["tour", "--from=2028-01-01", "--to=2028-02-29", "--puzzle", puzzle]);
        tour.says(&["the fewest possible"]);
        assert!(recounted(&tour.success()) >= 59);
    }
}
