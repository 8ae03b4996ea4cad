//! `cover --usage`, `--random` and `--cheapest`.

use crate::common::{Scratch, assert_refused, read, run, stdout};
use crate::cover::{cover, cover_file};

const PRICED: &str = "a b | x; a b |5; a |1.5 x:1; b |2 |-0.25; b x:2; x |9";
const SHIFTS: &str = "tests/cases/shifts-cost.csv";

#[test]
fn usage_has_a_row_for_every_option() {
    assert_eq!(
        cover(PRICED, &["--usage"]).success(),
        "option,solutions\n1,1\n2,1\n3,1\n4,0\n5,0\n"
    );
    assert_eq!(
        cover("a b; a", &["--usage", "--format", "tsv"]).success(),
        "option\tsolutions\n1\t0\n"
    );
}

#[test]
fn the_cheapest_come_first_after_their_costs() {
    assert_eq!(cover(PRICED, &["--cheapest"]).success(), "3.25: 2 3\n");
    assert_eq!(cover(PRICED, &["--cheapest", "9", "--show"]).success(), "3.25: a x:1; b\n5: a b\n");
    assert_eq!(cover("a b; a; b; a b", &["--cheapest", "2"]).success(), "1: 3\n2: 1 2\n");
    assert_eq!(cover("a b; a; b; a b |1", &["--cheapest", "2"]).success(), "0: 1 2\n1: 3\n");
    assert_eq!(cover("0:2|a; a |-1; a |2", &["--cheapest=2"]).success(), "-1: 1\n0: \n");
    assert_eq!(cover(PRICED, &[]).success(), "2\n");
}

#[test]
fn draws_repeat_with_the_seed_that_is_printed() {
    let first = cover(PRICED, &["--random", "40"]);
    let seed = first.seed().to_owned();
    let lines = first.success();
    assert_eq!(
        lines,
        cover(PRICED, &["--random", "40", "--seed", &seed, "--engine", "dlx"]).success()
    );
    assert!(lines.lines().count() == 40 && lines.lines().all(|line| ["1", "2 3"].contains(&line)));
    assert_eq!(cover("a; a", &["--random", "2", "--show"]).success(), "a\na\n");
}

#[test]
fn without_a_solution_there_is_nothing_to_show_and_no_file() {
    let scratch = Scratch::new();
    for question in ["--cheapest=1", "--random=1"] {
        cover("a b c; a b; b c; a c", &[question, "-o", &scratch.path("out.txt")])
            .fails_with(1, &["no solution"]);
    }
    assert!(scratch.names().is_empty());
}

#[test]
fn a_matrix_has_its_costs_in_a_column() {
    let answer = "34: Cy: Mon Tue; Di: Wed\n";
    assert_eq!(stdout(&["cover", "--cost-column", "cost", "--show", "--cheapest", SHIFTS]), answer);
    let clean = read(SHIFTS);
    let moved = |to: usize| {
        let row = |line: &str| {
            let mut cells = Vec::from_iter(line.split(','));
            cells[to..].rotate_right(1);
            cells.join(",") + "\n"
        };
        clean.lines().map(row).collect::<String>()
    };
    for text in [
        moved(0),
        moved(2),
        format!(
            "\u{feff}Shifts and their cost\r\n{}",
            clean.replace('\n', "\r\n").replace("cost", "Cost ")
        ),
        clean.replace(',', ";").replace("25", "24,5").replace(";9", ";9,5"),
        clean.replace("name,", ""),
        clean.replace(",0", ",").replace(",9", ",").replace("25", "3.4e1"),
        format!("# a comment\n{clean}"),
    ] {
        assert_eq!(
            cover_file("m.csv", &text, &["--cheapest", "--show", "--cost-column", "cost"])
                .success(),
            answer,
            "{text}"
        );
    }
    for cost in ["1,230.5", "1.230,5", "1\u{a0}230,5", "1'230.50", "1230,500"] {
        let run = cover_file(
            "m.csv",
            format!("a;b;cost\n1;1;{cost}\n"),
            &["--cheapest", "--cost-column", "cost"],
        );
        assert_eq!(run.success(), "1230.5: 1\n");
    }
    let bare = "1,0,7\n0,1,1\n1,1,9\n";
    assert_eq!(
        cover_file("m.csv", bare, &["--cheapest", "--cost-column", "3"]).success(),
        "8: 1 2\n"
    );
    for (text, words) in [
        (clean.replace("25", "$25"), "line 4: the cost `$25` is no number"),
        (clean.replace("25", "\"2,500\""), "line 4: the cost `2,500` can be read in two ways"),
        (clean.replace(',', ";").replace("25", "2.500"), "or give --decimal-mark"),
        (clean.replace("25", "1e40"), "line 4: the costs add up to more than 36 digits"),
        (clean.replace("cost", "price"), "line 1: no column is headed `cost`"),
        (clean.replace("Wed", "cost"), "line 1: two columns are headed `cost`"),
    ] {
        cover_file("m.csv", text, &["--cost-column", "cost"]).fails_with(2, &[words]);
    }
}

#[test]
fn questions_go_with_no_other() {
    for other in [&["--usage"][..], &["--limit", "1"], &["--shard", "1/2"], &["--estimate"]] {
        cover(PRICED, &[&["--random", "1"], other].concat())
            .fails_with(2, &["cannot be used with"]);
    }
    cover(PRICED, &["--cheapest", "0"]).fails_with(2, &["a number from 1"]);
    cover(PRICED, &["--seed", "1"]).fails_with(2, &["--random"]);
    cover(PRICED, &["--cheapest", "--format", "json"]).fails_with(2, &["plain text"]);
    assert_refused(&["cover", SHIFTS, SHIFTS, "--usage"], &["several files can only be counted"]);
    assert_refused(&["cover", "--cheapest", "3"], &["there is no problem to read"]);
}

#[test]
fn what_a_time_limit_cuts_short_is_labelled() {
    // Triples, which cannot cover 100 items, with a cost for each single: solutions abound, and no bound is near.
    let (scratch, items) = (Scratch::new(), 100);
    let mut text = Vec::from_iter((0..items).map(|at| at.to_string())).join(" ") + "\n";
    (0..items).for_each(|at| text += &format!("{at} |{}\n", 5000 + at));
    for at in 0..4000 {
        let (first, step) = (at % items, 1 + at / items);
        text += &format!(
            "{first} {} {} |{}\n",
            (first + step) % items,
            (first + 41 + step * 7 % 59) % items,
            at * at % 97
        );
    }
    let file = scratch.file("ring.dlx", text);
    let cut = |question| run(&["cover", &file, question, "--time-limit", "1s", "-q"]);
    let cheapest = cut("--cheapest");
    cheapest.says(&["not proved least"]);
    assert!(cheapest.success().split_once(": ").unwrap().0.parse::<u64>().unwrap() >= 5000);
    assert!(cut("--usage").success().lines().skip(1).all(|row| row.contains(",>=")));
    cut("--random=1").fails_with(1, &["time ran out", "--time-limit"]);
}
