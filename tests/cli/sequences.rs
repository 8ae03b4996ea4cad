//! `sequence`, `count --by`, `count --each`, `cover --by-cost` and `solve --fullest`.

use crate::common::{Scratch, assert_refused, last_fields, read, reference, run, stdout};
use crate::cover::cover;

const DOMINOES: &str = "data/polyforms/dominoes.toml";

fn case(name: &str) -> String {
    format!("--puzzle=tests/cases/{name}")
}

/// The last field of each row of a table.
fn counts(args: &[&str]) -> Vec<String> {
    last_fields(&stdout(args)).into_iter().map(str::to_owned).collect()
}

fn terms(puzzle: &str, boxes: &str, range: &str) -> String {
    counts(&["sequence", puzzle, "--box", boxes, "--n", range]).join(" ")
}

#[test]
fn published_sequences_come_out() {
    let strip = terms(&case("bars-and-squares.toml"), "7xn", "1..500");
    assert!(strip.starts_with("0 3 13 31 170 804 2744 12343 55657 214485 "));
    let last = strip.rsplit(' ').next().unwrap();
    let residue =
        last.bytes().fold(0, |sum, digit| (10 * sum + u64::from(digit - b'0')) % 1_000_000_007);
    assert_eq!((last.len(), residue), (311, 654_193_800));
    assert_eq!(
        terms(&case("trominoes.toml"), "nxn", "1..9"),
        "1 4 0 16 128 162 34528 943096 1193600"
    );
    assert_eq!(terms(&case("torus.toml"), "2nx2n", "1..4"), "8 272 90176 311853312");
    let scratch = Scratch::new();
    let cylinder =
        scratch.file("c.toml", read("tests/cases/torus.toml").replace("both", "columns"));
    assert_eq!(terms(&format!("--puzzle={cylinder}"), "nx4", "1..6"), "2 9 32 121 450 1681");
}

#[test]
fn a_strip_has_the_counts_of_its_boxes() {
    let scratch = Scratch::new();
    for (keys, boxes) in [
        ("include = 'trominoes'\ncopies = 'any'", "3xn"),
        ("include = 'trominoes'\ncopies = 'any'", "2nx3"),
        (
            "pieces.D = { shape = '##', copies = 'any' }\npieces.o = { shape = '#', copies = [1, 2] }",
            "3xn",
        ),
        ("optional = '_'\npieces.S = { shape = '.##/##.', copies = 'any', flip = false }", "nx3"),
        (
            "colours = 'bw/wb'\ncopies = 'any'\npieces.L = { shape = '##/#.', colours = 'bw/wb' }\npieces.o = '#'",
            "3xn",
        ),
        ("grid = 'hex'\ninclude = 'trihexes'\ncopies = 'any'", "3xn"),
        ("grid = 'triangle'\ninclude = ['diamonds', 'triamonds']\ncopies = 'any'", "2xn"),
        ("grid = 'triangle'\ninclude = ['diamonds', 'triamonds']\ncopies = 'any'", "nx3"),
        ("grid = 'cube'\ninclude = 'dicubes'\ncopies = 'any'", "2xnx2"),
    ] {
        let puzzle =
            format!("--puzzle={}", scratch.file("p.toml", format!("box = [2, 2]\n{keys}")));
        let args = ["sequence", &puzzle, "--box", boxes, "--n=1..7"];
        let strip = counts(&args);
        assert_eq!(strip, counts(&[&args[..], &["--engine=dlx"]].concat()), "{keys}");
        assert!(strip.iter().any(|term| term.len() > 1), "{keys}: {strip:?}");
    }
}

#[test]
fn a_generating_function_is_in_lowest_terms() {
    let function = |boxes| stdout(&["sequence", "--puzzle", DOMINOES, "--box", boxes, "--gf"]);
    assert_eq!(function("3xn"), "(1 - x^2)/(1 - 4*x^2 + x^4)\n");
    assert_eq!(function("3x2n"), "(1 - x)/(1 - 4*x + x^2)\n");
    assert_eq!(function("nx4"), "(1 - x^2)/(1 - x - 5*x^2 - x^3 + x^4)\n");
    assert_refused(&["sequence", "--puzzle", DOMINOES, "--box=nxn", "--gf"], &["needs a strip"]);
    run(&["sequence", "--puzzle", DOMINOES, "--box=24xn", "--gf", "--memory-limit=1M"])
        .fails_with(1, &["too many states"]);
}

#[test]
fn a_sequence_has_two_indices_or_is_a_b_file() {
    let args = |more: &[&str]| stdout(&[&["sequence", "--puzzle", DOMINOES], more].concat());
    assert_eq!(
        args(&["--box=mxn", "--m=1..2", "--n=2..3"]),
        "m,n,solutions\n1,2,1\n1,3,0\n2,2,2\n2,3,3\n"
    );
    assert_eq!(args(&["--box=2xn", "--n=0..3", "--format=bfile"]), "0 1\n1 1\n2 2\n3 3\n");
    assert_eq!(args(&["--box=2xn", "--n=3..4", "--distinct"]), "n,solutions\n3,2\n4,4\n");
    assert_refused(&["sequence", "--puzzle", DOMINOES, "--box=nxn", "--n=1..300"], &["65,536"]);
}

#[test]
fn counts_are_divided_by_copies_or_by_cost() {
    let level = counts(&["count", &case("level-dominoes.toml"), "--by=H"]).join(" ");
    assert_eq!(level, "1 0 30 0 281 0 1064 0 1988 0 1988 0 1064 0 281 0 30 0 1");
    let dimers = counts(&["count", &case("monomer-dimer.toml"), "--by=D"]);
    assert_eq!(
        (&dimers[..5].join(" ")[..], &dimers[18..]),
        ("1 60 1622 26172 281514", &["6728".to_owned()][..])
    );
    assert_eq!(
        cover("a b; a b |5; a |1.5; b |3.5; b |-2", &["--by-cost"]).success(),
        "cost,solutions\n-0.5,1\n5,2\n"
    );
    assert_eq!(cover("a b; a b; a; b; b", &["--by-cost"]).success(), "cost,solutions\n1,1\n2,2\n");
}

#[test]
fn the_fullest_solution_has_most_pieces() {
    for (side, pieces) in [(4, 3), (5, 4), (6, 8), (7, 9), (8, 14)] {
        let solved =
            run(&["solve", &case("skew.toml"), "--fullest", &format!("--box={side}x{side}")]);
        solved.says(&[&format!("by {pieces} pieces; no solution covers more")]);
        assert_eq!(solved.success().matches('S').count(), 4 * pieces);
    }
}

#[test]
fn each_line_gets_a_row() {
    let (scratch, table) = (Scratch::new(), reference("dragonfjord-dates.csv"));
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| row.replacen(',', " ", 1)));
    for rows in [&rows[..2], &rows] {
        let lines = String::from_iter(
            rows.iter().map(|row| row.split(',').next().unwrap().to_owned() + "\r\n"),
        );
        let file = scratch.file("each.txt", format!("\u{feff}{lines}\r\n"));
        assert_eq!(
            stdout(&["count", "--each", &file]),
            format!("open,solutions\n{}\n", rows.join("\n"))
        );
    }
    assert_refused(&["count", "--each", &scratch.file("bad.txt", "Oct 6\nOct 66")], &["line 2"]);
}

#[test]
fn burrtools_files_have_its_counts() {
    for (name, distinct) in [
        ("twice-drawn", "3\n"),
        ("coloured-piece", "2\n"),
        ("coloured-result", "2\n"),
        ("colours", "2\n"),
    ] {
        let (scratch, path) = (Scratch::new(), format!("tests/cases/{name}.xmpuzzle"));
        let converted = scratch.file("p.toml", stdout(&["puzzle", &path, "--toml"]));
        for path in [path, converted] {
            assert_eq!(stdout(&["count", "--distinct", "--puzzle", &path]), distinct, "{name}");
        }
    }
}

#[test]
fn a_large_board_is_solved_and_read_back() {
    let (scratch, puzzle) = (Scratch::new(), case("loose-packing.toml"));
    let board = scratch.file("board.txt", stdout(&["solve", &puzzle]));
    assert_eq!(stdout(&["count", &puzzle, "--board", &board]), "1\n");
    assert_eq!(stdout(&["count", "--puzzle", DOMINOES, "--box=1x65536"]), "1\n");
}

#[test]
fn pieces_that_are_merged_or_dropped_get_a_word() {
    let scratch = Scratch::new();
    let puzzle =
        scratch.file("p.toml", "box = [2, 4]\ncopies = 2\npieces = { H = '##', V = '#/#' }");
    let counted = run(&["count", "--puzzle", &puzzle]);
    assert!(
        ["rotate", "interchangeable"].iter().all(|key| counted.stderr.contains(key)),
        "{}",
        counted.stderr
    );
    assert_eq!(counted.success(), "5\n");
    assert_refused(&["compare", "--puzzle=weekday", "--puzzle=soma"], &["--puzzle once"]);
}
