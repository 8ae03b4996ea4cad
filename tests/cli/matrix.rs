//! `matrix`: what it prints keeps to Knuth's format and has the puzzle's solutions.

use crate::common::{Scratch, assert_refused, read, stdout};
use crate::cover::cover_file;

/// The number of solutions of the matrix, which must be one that Knuth's programs read.
fn solutions(args: &[&str]) -> String {
    let matrix = stdout(&[&["matrix"], args].concat());
    assert!(matrix.ends_with('\n'));
    let lines = matrix.lines().filter(|line| !line.starts_with('|'));
    for word in lines.flat_map(|line| line.split(' ')).filter(|&word| word != "|") {
        let name = word.split_once('|').map_or(word, |(_, name)| name);
        assert!((1..=8).contains(&name.len()) && !name.contains([':', '|']), "{word}");
    }
    cover_file("matrix", matrix, &[]).success().trim_end().to_owned()
}

#[test]
fn tables_are_one_problem() {
    assert_eq!(solutions(&["--all-pairs"]), "59787");
    assert_eq!(solutions(&["--dates"]), "24405", "February 30 is no date");
    assert_eq!(solutions(&["--dates", "--puzzle=tests/puzzles/twins.toml"]), "57790");
    assert_eq!(solutions(&["--dates", "--puzzle=tests/puzzles/wide-months.toml"]), "9576");
}

#[test]
fn one_date_has_the_solutions_that_count_finds() {
    assert_eq!(solutions(&["Jan", "4"]), "103");
    for args in [
        &["Feb 30"][..],
        &["Jan 4", "--no-flip"],
        &["--cells=Feb,Jul"],
        &["Oct 6", "--with=L=Jan,Feb,Mar,Apr,Jul"],
        &["2025-07-25", "--puzzle=weekday"],
    ] {
        assert_eq!(solutions(args), stdout(&[&["count"], args].concat()).trim_end(), "{args:?}");
    }
}

#[test]
fn awkward_names_are_replaced_and_explained() {
    let toml = read("data/puzzles/dragonfjord.toml").replace("\nL =", "\n\"a:long|name\" =");
    let scratch = Scratch::new();
    let puzzle = scratch.file("awkward.toml", toml.replace("\nP =", "\n7 ="));
    assert_eq!(solutions(&["Jan 4", "--puzzle", &puzzle]), "103");
    assert!(stdout(&["matrix", "Jan 4", "--puzzle", &puzzle]).contains("| #1 is a:long|name\n"));
}

#[test]
fn a_question_is_asked_in_one_way() {
    assert_refused(&["matrix", "Jan 4", "--dates"], &["cannot be used with"]);
    assert_refused(&["matrix", "--dates", "--puzzle=pentomino-6x10"], &["error"]);
}
