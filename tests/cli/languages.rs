//! Calendar boards in other languages, and today in other time zones.

use crate::common::{Scratch, assert_refused, counts, read, reference, run, stdout};

const GERMAN: &str = "tests/cases/german-no-labels.toml";
const CHINESE: &str = "tests/cases/zh-days.toml";

/// The file with one more list under `[labels]`.
fn with_list(file: &str, key: &str, names: impl IntoIterator<Item = impl Into<String>>) -> String {
    let names: Vec<String> = names.into_iter().map(Into::into).collect();
    let heading = if file.contains("[labels]") { "" } else { "[labels]\n" };
    file.replace("[pieces]", &format!("{heading}{key} = {names:?}\n[pieces]"))
}

#[test]
fn months_that_are_partly_known_get_a_warning_and_no_summary_of_dates() {
    let counted = run(&["count", "--all", "--puzzle", GERMAN]);
    counted.says(&["warning:", "`Mär`, `Mai`, `Okt` and `Dez`", "[labels]", "hardest pair"]);
    assert!(!counted.stderr.contains("real dates") && !counted.stderr.contains("hardest date"));
    assert_eq!(counts(&counted.success()), counts(&reference("dragonfjord-all-pairs.csv")));
    for command in [&["view"][..], &["sample", "--attempts=1"]] {
        let stderr = run(&[command, &["--puzzle", GERMAN]].concat()).stderr;
        assert!(stderr.contains("`Mär`") && stderr.contains("[labels]"), "{stderr}");
    }

    let months = "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez".split(' ');
    let scratch = Scratch::new();
    let listed = scratch.file("de.toml", with_list(&read(GERMAN), "months", months));
    let stderr = run(&["count", "--all", "--puzzle", &listed]).stderr;
    assert!(stderr.contains("hardest date: Okt 6 with 7") && !stderr.contains("warning"));
}

#[test]
fn a_board_that_is_no_calendar_or_a_whole_one_gets_no_warning() {
    let scratch = Scratch::new();
    let spare = read("data/puzzles/dragonfjord.toml").replace("31\n", "31 logo\n") + "dot = '#'";
    for file in
        ["board = '1 2 a b'\npieces.D = '##'", "board = 'Jan Feb 1 2'\npieces.D = '##'", &spare]
    {
        let run = run(&["count", "--all", "--puzzle", &scratch.file("p.toml", file)]);
        assert!(run.status == Some(0) && !run.stderr.contains("warning"), "{run:?}");
    }
}

#[test]
fn days_can_be_listed() {
    assert_refused(
        &["count", "--dates", "--puzzle", CHINESE],
        &["all 31 days under [labels]", "`1日`"],
    );
    assert!(run(&["count", "--all", "--puzzle", CHINESE]).stderr.contains("all 31 days"));

    let scratch = Scratch::new();
    let days = (1..=31).map(|day| format!("{day}日"));
    let file = scratch.file("zh.toml", with_list(&read(CHINESE), "days", days));
    let count = |args: &[&str]| stdout(&[&["count", "--puzzle", &file], args].concat());
    let table = count(&["--dates"]);
    assert_eq!(counts(&table), counts(&reference("dragonfjord-dates.csv")));
    assert!(table.contains("\n10月,6日,7\n"));
    assert!(count(&["--grid"]).starts_with("month,1日,2日,"));
    for when in [
        "Oct 6",
        "2026-10-06",
        "10月6日",
        "10月 6日",
        "6日 10月",
        "2026年10月6日",
        "--cells=10月,6日",
    ] {
        assert_eq!(count(&[when]), "7\n", "{when}");
    }
    let map = scratch.path("map.svg");
    count(&["--dates", "--heat-map", &map]);
    let map = std::fs::read_to_string(map).unwrap();
    assert!(map.contains("10月") && !map.contains('日'), "days are too wide to head the tiles");
    // A part carries the puzzle as a file.
    let part = scratch.file("1.part", count(&["--dates", "--shard=1/1"]));
    assert_eq!(stdout(&["merge", &part]), table);
}

#[test]
fn days_may_be_words_or_numbers_but_no_other_days_number() {
    let scratch = Scratch::new();
    let board = read("data/puzzles/dragonfjord.toml").replace("  1   2 ", "1er   2 ");
    let file = |first: [&str; 2]| {
        let days = first.map(str::to_owned).into_iter().chain((3..=31).map(|day| day.to_string()));
        scratch.file("fr.toml", with_list(&board, "days", days))
    };
    let french = file(["1er", "2"]);
    for (when, count) in
        [("1er Jan", "64\n"), ("Jan 1", "64\n"), ("Jan 2", "109\n"), ("1er 10", "58\n")]
    {
        assert_eq!(stdout(&["count", when, "--puzzle", &french]), count, "{when}");
    }
    assert_refused(&["count", "3 4", "--puzzle", &french], &["ambiguous"]);
    assert_refused(&["puzzle", &file(["2", "1er"])], &["`2` is both the day 2 and the day 1"]);
}

#[test]
fn unknown_weekdays_are_not_taken_for_stray_cells() {
    let week = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
    let german = ["Mo.", "Di.", "Mi.", "Do.", "Fr.", "Sa.", "So."];
    let english = read("data/puzzles/weekday.toml");
    let board = week.iter().zip(german).fold(english, |board, (old, new)| board.replace(old, new));
    let scratch = Scratch::new();
    let file = scratch.file("de.toml", &board);
    assert_refused(&["count", "--dates", "--puzzle", &file], &["all 7 weekdays under [labels]"]);
    let file = scratch.file("de.toml", with_list(&board, "weekdays", german));
    assert_eq!(stdout(&["count", "2025-07-25", "--puzzle", &file]), "859\n");
}

#[test]
#[cfg(unix)]
fn today_is_local_or_comes_with_a_warning() {
    use crate::common::{Run, program};

    let today = |zone| Run::of(program(&["count", "--from=today", "--to=today"]).env("TZ", zone));
    // At any hour, one of these has another date than UTC.
    for (zone, in_full) in
        [("AAA14BBB", "AAA14BBB,M3.2.0,M11.1.0"), ("AAA-13BBB", "AAA-13BBB,M3.2.0,M11.1.0")]
    {
        let (before, run, after) =
            (today(in_full).success(), today(zone), today(in_full).success());
        assert!(
            !run.stderr.contains("warning") && [before, after].contains(&run.stdout),
            "{run:?}"
        );
    }
    assert_eq!(today("Middle/Earth").stderr.matches("the time zone is unknown").count(), 1);
    let dated = Run::of(program(&["count", "Oct 6"]).env("TZ", "Middle/Earth"));
    assert!(!dated.stderr.contains("warning"));
}
