//! `--time-limit` in every command, and other ways in which a search is told to stop.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{Scratch, program, run};
use crate::cover::cover_file;

/// Independent parts, with 2 to the 60 solutions between them.
fn parts() -> String {
    let items = Vec::from_iter((0..60).map(|item| format!("i{item}")));
    format!("{}\n{}\n{0}", items.join("\n"), items.join("\n")).replacen('\n', " ", 59) + "\n"
}

#[test]
fn a_listing_of_independent_parts_stops() {
    let scratch = Scratch::new();
    let (file, out) = (scratch.file("parts.dlx", parts()), scratch.path("out.txt"));
    let mut child = program(&["cover", &file, "--list"]).stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.split(' ').count() == 60 && child.wait().unwrap().success());

    let cut = run(&["cover", &file, "--list", "--time-limit", "50ms", "-q", "-o", &out]);
    assert_eq!(cut.stderr, "warning: time ran out, so the listing is cut short\n");
    assert!(
        std::fs::read_to_string(out).unwrap().lines().all(|line| line.split(' ').count() == 60)
    );
    if cfg!(target_os = "linux") {
        run(&["cover", &file, "--list", "-o", "/dev/full"]).fails_with(1, &["free some space"]);
    }
}

#[test]
fn one_item_with_very_many_options_is_counted() {
    assert_eq!(cover_file("p", "a\n".repeat(450_001), &[]).success(), "450000\n");
}

#[test]
fn every_command_that_searches_keeps_a_time_limit() {
    let endless = ["--puzzle", "tests/cases/hexominoes.toml", "--time-limit", "100ms", "-q"];
    let cut = run(&[&["count"], &endless[..]].concat());
    assert!(cut.stderr.contains("time ran out") && cut.success().starts_with(">="));
    let hex = ["--puzzle", "tests/puzzles/hex61.toml", "--time-limit", "50ms", "-q"];
    for command in [
        &["count", "--all"][..],
        &["count", "--dates", "--stats"],
        &["count", "--all", "--shard", "1/2"],
        &["usage", "--dates"],
        &["view"],
        &["sample"],
        &["challenge", "--from", "2027-01-01", "--to", "2027-12-31"],
        &["tour", "--from", "2027-01-01", "--to", "2027-12-31"],
    ] {
        run(&[command, &hex].concat()).fails_with(1, &["time ran out", "--time-limit"]);
    }
    let design = ["design", "--pool", "data/pools/pool-hexominoes.toml", "--time-limit", "50ms"];
    run(&design).fails_with(1, &["time ran out"]);
    run(&[&["solve", "--random"], &endless[..]].concat()).fails_with(1, &["time ran out"]);

    let boards = ["solve", "--all", "--format", "json", "--time-limit", "300ms", "-q"];
    let cut =
        run(&[&boards[..], &["--puzzle", "data/polyforms/dominoes.toml", "--box", "12x12"]]
            .concat());
    assert!(cut.stderr.contains("the listing is cut short") && cut.success().ends_with("]\n"));
}

#[test]
fn pieces_that_cannot_fill_a_board_without_labels_have_no_solution() {
    for (size, reason) in
        [("7x10", "70 must be covered"), ("5x10", "has only 50"), ("2x30", "fits nowhere")]
    {
        let with = |command: &[&str]| {
            run(&[command, &["--puzzle", "pentomino-6x10", "--box", size, "-q"]].concat())
        };
        for command in [&["count"][..], &["count", "--distinct"], &["count", "--engine", "dlx"]] {
            let count = with(command);
            count.says(&[reason]);
            assert_eq!(count.success(), "0\n");
        }
        with(&["solve"]).fails_with(1, &[reason, "no solution"]);
        assert!(with(&["usage"]).success().lines().skip(1).all(|row| row.ends_with(",0")));
        for command in [&["view"][..], &["matrix"], &["puzzle"], &["count", "--all", "--stats"]] {
            assert!(!with(command).success().is_empty());
        }
    }
}
