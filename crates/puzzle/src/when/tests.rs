use jiff::civil::date;

use super::*;
use crate::date_range;

/// A Wednesday, in a year without February 29.
fn new_years_eve() -> Date {
    date(2025, 12, 31)
}

/// The labels in words, or the error.
fn read(puzzle: &Puzzle, text: &str) -> String {
    When::parse(puzzle, text, new_years_eve)
        .map_or_else(|error| error.to_string(), |when| puzzle.board().describe(&when.labels))
}

#[track_caller]
fn assert_reads(puzzle: &Puzzle, cases: &[(&str, &str)]) {
    for (text, wanted) in cases {
        assert_eq!(read(puzzle, text), *wanted, "{text}");
    }
}

#[track_caller]
fn assert_refuses(puzzle: &Puzzle, cases: &[(&str, &str)]) {
    for (text, reason) in cases {
        let error = When::parse(puzzle, text, new_years_eve).expect_err(text).to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn every_spelling_of_a_date_reads_the_same() {
    let puzzle = Puzzle::load("dragonfjord").unwrap();
    for text in [
        "2026-10-06",
        "2026/10/6",
        "2026.10.06",
        "20261006",
        "2026-10-06T23:30:00Z",
        "2026-10-06 09:30",
        "2026‐10‑06",
        "2026年10月6日",
        "Oct 6",
        "6 oct",
        "OCT 06",
        "oct-6",
        "oct6",
        "6Oct2026",
        "06-Oct-2026",
        "Oct. 6",
        "6. Oct",
        "Oct,6",
        " Oct\u{a0}6 ",
        "October 6th, 2026",
        "the 6th of October",
        "6th 10",
        "Tues Oct 6 2026",
        "Tuesday, 6 October 2026 at 9:30 pm",
        "Tue Oct  6 09:30:00 UTC 2026",
        "Tue, 06 Oct 2026 09:30:00 +0200",
        "Fri Oct 6",
    ] {
        assert_eq!(read(&puzzle, text), "Oct 6", "{text}");
    }
    assert_reads(
        &puzzle,
        &[
            ("25/12", "Dec 25"),
            ("12/25", "Dec 25"),
            ("25.12.2026", "Dec 25"),
            ("5 5", "May 5"),
            ("Sept 1st", "Sep 1"),
            ("", "Dec 31"),
            ("Today", "Dec 31"),
            ("tomorrow", "Jan 1"),
            ("yesterday", "Dec 30"),
            ("Feb Jan", "Jan and Feb"),
            ("13 14", "13 and 14"),
        ],
    );
}

#[test]
fn what_is_not_one_date_is_refused() {
    assert_refuses(
        &Puzzle::load("dragonfjord").unwrap(),
        &[
            ("6/10", "Jun 10 or Oct 6"),
            ("3 4", "Mar 4 or Apr 3"),
            ("03.04.2026", "Mar 4 2026 or Apr 3 2026"),
            ("25/12/26", "four digits"),
            ("Oct 32", "no day 32"),
            ("Oct 0", "no day 0"),
            ("13/14", "no month 14"),
            ("2026-13-01", "no month 13"),
            ("Oct", "one month and one day"),
            ("Oct 2026", "one month and one day"),
            ("Mon Tue Oct 6", "one month and one day"),
            ("Mon 2026-10-06", "is a Tuesday"),
            ("tommorow", "did you mean `tomorrow`"),
            ("Oct 99999999999999999999", "neither"),
            ("Oct ٦", "neither"),
            ("Jan Feb Mar", "one month and one day"),
            (",", "one month and one day"),
        ],
    );
}

#[test]
fn a_weekday_board_infers_the_weekday() {
    let puzzle = Puzzle::load("weekday").unwrap();
    assert_reads(
        &puzzle,
        &[
            ("2024-07-25", "Thu Jul 25"),
            ("Jul 25", "Fri Jul 25"),
            ("Mon Jul 25", "Mon Jul 25"),
            ("25 jul thurs", "Thu Jul 25"),
            ("tomorrow", "Thu Jan 1"),
            ("Sun Feb 30", "Sun Feb 30"),
            ("Jan Feb Mon", "Jan, Feb and Mon"),
        ],
    );
    assert_refuses(
        &puzzle,
        &[("Mon 2025-07-25", "Friday"), ("Feb 29", "no Feb 29 in 2025"), ("3 4 Mon", "ambiguous")],
    );
}

#[test]
fn the_clock_is_read_only_when_it_matters() {
    let puzzle = Puzzle::load("weekday").unwrap();
    for text in ["2025-07-25", "Fri Jul 25"] {
        assert!(When::parse(&puzzle, text, || unreachable!()).is_ok());
    }
}

#[test]
fn days_that_do_not_exist_get_a_note() {
    let puzzle = Puzzle::load("dragonfjord").unwrap();
    let noted = |text| When::parse(&puzzle, text, new_years_eve).unwrap().note.is_some();
    assert_eq!(["Feb 30", "31/4", "2025-02-29"].map(noted), [true; 3]);
    assert_eq!(["Feb 29", "2024-02-29", "Feb Mar"].map(noted), [false; 3]);
}

#[test]
fn a_board_reads_its_own_labels() {
    let turkish = Puzzle::from_toml(include_str!("../../../../tests/puzzles/twins.toml")).unwrap();
    let spellings = ["Şub 3", "3 şub", "S\u{327}UB-3", "Feb 3", "2026-02-03"];
    assert_reads(&turkish, &spellings.map(|text| (text, "Şub 3")));

    let plain = Puzzle::from_toml("board = '3 4 a,b today'\npieces.A = '##'").unwrap();
    assert_reads(&plain, &[("3 4", "3 and 4"), ("today,a,b", "a,b and today")]);
    assert_refuses(&plain, &[("3 3", "twice"), ("3", "leaves 2 open"), ("", "none is named")]);
}

#[test]
fn a_range_runs_forward_from_its_first_day() {
    let puzzle = Puzzle::load("dragonfjord").unwrap();
    let range = |from, to| {
        let days =
            date_range(puzzle.board(), from, to, new_years_eve).map_err(|e| e.to_string())?;
        Ok::<_, String>(format!("{} {} {}", days[0], days[days.len() - 1], days.len()))
    };
    assert_eq!(range("2024-02-28", "Mar 1").unwrap(), "2024-02-28 2024-03-01 3");
    assert_eq!(range("Dec 30", "Jan 2").unwrap(), "2025-12-30 2026-01-02 4");
    assert_eq!(range("today", "today").unwrap(), "2025-12-31 2025-12-31 1");
    assert_eq!(range("9999-12-30", "9999-12-31").unwrap(), "9999-12-30 9999-12-31 2");
    assert!(range("2025-02-01", "2025-01-01").unwrap_err().contains("before"));
    assert!(range("2025-02-01", "Feb 29").unwrap_err().contains("no Feb 29 in 2025"));
    assert!(range("Mon Dec 30", "Dec 31").unwrap_err().contains("Tuesday"));
    assert!(range("3/4", "Dec 31").unwrap_err().contains("ambiguous"));
}
