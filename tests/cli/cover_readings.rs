//! Files that could be read in more than one way.

use crate::common::{assert_refused, run, stdout};
use crate::cover::cover_file;

fn case(name: &str, args: &[&str]) -> crate::common::Run {
    run(&[&["cover", &format!("tests/cases/{name}")], args].concat())
}

const CHEAPEST: [&str; 3] = ["--cost-column", "cost", "--cheapest"];

#[test]
fn a_table_is_split_by_its_structure_and_stderr_says_how() {
    for name in ["names-last.csv", "team-names-last.csv"] {
        let run = case(name, &[]);
        run.says(&["separated by commas"]);
        assert_eq!(run.success(), "2\n");
    }
    case("euro-silent.csv", &[]).fails_with(2, &["column 4 (`cost`)", "--cost-column cost"]);
    cover_file("m.csv", "Ana;1;0;12,1\nCy;0;1;7,1\n", &[]).fails_with(2, &["--cost-column 4"]);
    assert_eq!(case("euro-costs.csv", &CHEAPEST).success(), "19.5: 1 2\n");
    let tabs = crate::common::read("tests/cases/euro-costs.csv").replace(';', "\t");
    assert_eq!(cover_file("m.tsv", tabs, &CHEAPEST).success(), "19.5: 1 2\n");
    case("bitstrings.csv", &[]).fails_with(2, &["each in a cell of its own"]);
    case("title-with-1.csv", &[]).fails_with(2, &["line 1", "if it is a title", "--no-header"]);
}

#[test]
fn two_sound_readings_are_refused_until_an_option_settles_them() {
    let text = "x;1,0\ny;0,0\nz;1,0\n";
    cover_file("m.csv", text, &[]).fails_with(2, &["semicolons or by commas", "--delimiter"]);
    assert_eq!(cover_file("m.csv", text, &["--delimiter", ";"]).success(), "2\n");
    assert_eq!(cover_file("m.csv", text, &["--delimiter", ","]).success(), "0\n");
    assert_eq!(
        cover_file("m.csv", text, &["--delimiter=;", "--list", "--limit=1"]).success().len(),
        2
    );
    // One that the file does not have is for the output alone.
    let usage = cover_file("m.csv", "1,0\n0,1\n", &["--usage", "--delimiter", ";"]);
    assert_eq!(usage.success(), "option;solutions\n1;1\n2;1\n");
}

#[test]
fn a_column_has_one_way_of_writing_numbers() {
    assert_eq!(case("german.tsv", &CHEAPEST).success(), "1900.25: 3\n");
    let least = |costs: [&str; 2], more: &[&str]| {
        let text = format!("a;b;cost\n1;0;{}\n0;1;{}\n", costs[0], costs[1]);
        cover_file("m.csv", text, &[&CHEAPEST, more].concat())
    };
    assert_eq!(least(["1,500", "1,250.50"], &[]).success(), "2750.5: 1 2\n");
    assert_eq!(least(["1,500", "0,25"], &[]).success(), "1.75: 1 2\n");
    least(["1,500", "900"], &[]).fails_with(2, &["two ways", "--decimal-mark"]);
    assert_eq!(least(["1,500", "900"], &["--decimal-mark=point"]).success(), "2400: 1 2\n");
    least(["1,5", "2.5"], &[])
        .fails_with(2, &["line 3", "another decimal mark than `1,5` on line 2"]);
}

#[test]
fn an_unreadable_byte_changes_no_count() {
    case("mixed-bytes.dlx", &[]).fails_with(2, &["line 3", "UTF-8"]);
    cover_file("p", b"\xe4 \xf6\n\xe4\n\xf6\n", &[]).fails_with(2, &["line 1", "UTF-8"]);
    cover_file("p", b"\xc3\xa9 \xe8\n\xe9\n", &[]).fails_with(2, &["line 1", "UTF-8"]);
    for (name, text) in [
        ("p", &b"| caf\xe9\npremi\xe8re b\npremi\xe8re\nb\n"[..]),
        ("m.csv", b",\xe4,\xf6\n\xe9,1,0\n\xe8,0,1\n"),
    ] {
        let run = cover_file(name, text, &["-q"]);
        run.says(&["not UTF-8"]);
        assert_eq!(run.success(), "1\n");
    }
    assert_eq!(case("nfd-colour.dlx", &[]).success(), "1\n");
}

#[test]
fn costs_from_floats_work() {
    assert_eq!(case("float-residue.dlx", &[]).success(), "1\n");
    let run = case("float-residue.dlx", &["--cheapest", "-q"]);
    run.says(&["rounded to 31 decimals"]);
    assert_eq!(run.success(), "10000.0000000000000000555111512312578: 1 2\n");
    let tiny = cover_file("p", "a\na |2e-300\na |1e-300\n", &["--cheapest"]).success();
    assert!(tiny.ends_with("01: 2\n"), "{tiny}");
}

#[test]
fn the_or_library_is_read_when_it_is_named() {
    assert_refused(&["cover", "tests/cases/or-library.txt"], &["--input-format orlib"]);
    let orlib = ["--input-format", "orlib", "--cheapest"];
    assert_eq!(
        stdout(&[&["cover", "tests/cases/or-library.txt"], &orlib[..]].concat()),
        "7: 2 3\n"
    );
    assert_eq!(cover_file("p", " 2 1\n 5\n 2\n 1\n 2\n", &orlib).success(), "5: 1\n");
    cover_file("p", "2 1\n5 2 1 3\n", &orlib).fails_with(2, &["line 2", "an item from 1 to 2"]);
    cover_file("p", "2 2\n5 2 1 2\n", &orlib).fails_with(2, &["the file ends"]);
    cover_file("p", "2 1\n5 2 1 2\n7\n", &orlib).fails_with(2, &["line 3", "follows the last"]);
}
