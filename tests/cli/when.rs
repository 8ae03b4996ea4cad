//! WHEN and `--cells` on the command line. The spellings are tested in `crates/puzzle/src/when/`.

use crate::common::{Run, assert_refused, last_field, program, reference, run, stdout};

#[test]
fn a_date_gives_one_number_and_no_picture() {
    assert_eq!(stdout(&["count", "Jan", "4"]), "103\n");
    assert_eq!(stdout(&["count", "October 6th, 2026"]), "7\n");
    let turkish = stdout(&["count", "6", "eki", "--puzzle", "tests/puzzles/twins.toml"]);
    assert_eq!(turkish.trim_end(), last_field(&reference("twins-dates.csv"), "Eki,6,"));
}

#[test]
fn no_solution_is_a_result() {
    assert_eq!(stdout(&["count", "--cells", "Feb,Jul"]), "0\n");
    assert_eq!(stdout(&["count", "Feb", "21", "--no-flip"]), "0\n");
}

#[test]
fn an_impossible_date_is_answered_with_a_note() {
    let answer = run(&["count", "Feb 30"]);
    answer.says(&["Feb 30 is not a real date"]);
    assert_eq!(answer.success(), "34\n");
    assert_eq!(run(&["count", "Feb 30", "--quiet"]).stderr, "");
}

#[test]
fn a_year_implies_the_weekday() {
    assert_eq!(stdout(&["count", "2025-07-25", "--puzzle", "weekday"]), "859\n");
    assert_refused(&["count", "Mon", "2025-07-25", "--puzzle", "weekday"], &["is a Friday"]);
}

#[test]
fn unknown_and_ambiguous_dates_are_refused() {
    assert_refused(&["count", "6/10"], &["Jun 10", "Oct 6"]);
    assert_refused(&["count", "3", "4"], &["Mar 4", "Apr 3"]);
    assert_refused(&["count", "Octobre", "6"], &["`Octobre`", "did you mean `October`"]);
    assert_refused(&["count", "--cells", "Jan,Foo"], &["no cell `Foo`"]);
    assert_refused(&["count", "Jan", "4", "--dates"], &["--dates"]);
}

#[test]
fn the_default_is_today_in_local_time() {
    // These zones are 26 hours apart, so they never share a date.
    let today = |zone: &str| {
        let summary = Run::of(program(&["count"]).env("TZ", zone)).stderr;
        summary.split(':').next().unwrap().to_owned()
    };
    let (east, west) = (today("EAST-14"), today("WEST+12"));
    assert!(east.starts_with("A-Puzzle-A-Day, "), "{east}");
    assert!(cfg!(windows) || east != west, "{east}");
}
