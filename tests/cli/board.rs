//! `--board`: a position in the text that `solve` prints.

use std::ops::ControlFlow;

use dlx_cover::Solver;
use dlx_puzzle::Puzzle;

use crate::checker::Position;
use crate::common::{Run, Scratch, assert_refused, program, run, stdout, utf16};

const HINT: &str = "\
    O     O     L     L     L     L
    O     O     L [Oct]     _     _
    O     O     _     _     _   [6]     _
    _     _     _     _     _     _     _
    _     _     _     _     _     _     _
    _     _     _     _     _     _     _
    _     _     _
";
const WITH: [&str; 2] = ["--with=O=Jan,Feb,Jul,Aug,1,2", "--with=L=Mar,Apr,May,Jun,Sep"];

fn on_board(args: &[&str], board: impl AsRef<[u8]>) -> Run {
    let scratch = Scratch::new();
    run(&[args, &["--board", &scratch.file("mine.txt", board)]].concat())
}

#[test]
fn a_board_is_its_pieces_and_its_open_cells() {
    for command in [&["count"][..], &["solve", "--all"], &["matrix"]] {
        let wanted = stdout(&[command, &["Oct 6"], &WITH].concat());
        assert_eq!(on_board(command, HINT).success(), wanted);
        assert_eq!(on_board(&[command, &["Oct 6"]].concat(), HINT).success(), wanted);
        let bare = HINT.replace("[Oct]", "_").replace("[6]", "6");
        assert_eq!(on_board(&[command, &["Oct 6"]].concat(), bare).success(), wanted);
    }
    let table = on_board(&["count", "--dates"], HINT);
    table.says(&["takes only its pieces"]);
    assert_eq!(table.success(), stdout(&["count", "--dates", WITH[0], WITH[1]]));
    let added = on_board(&["matrix", WITH[1]], HINT.replace('L', "_")).success();
    assert_eq!(added, stdout(&["matrix", "Oct 6", WITH[0], WITH[1]]));

    on_board(&["count", "Oct 7"], HINT).fails_with(2, &["has Oct 6 open, but Oct 7 is asked"]);
    on_board(&["count"], HINT.replace("[6]", "_")).fails_with(2, &["has Oct open", "leave 2"]);
    on_board(&["count", WITH[1]], HINT).fails_with(2, &["`L` is placed 2 times"]);
}

#[test]
fn a_board_comes_from_standard_input_and_is_never_replaced() {
    let scratch = Scratch::new();
    let file = scratch.file("mine.txt", HINT);
    let piped =
        Run::of(program(&["count", "--board=-"]).stdin(std::fs::File::open(&file).unwrap()));
    assert_eq!(piped.success(), stdout(&["count", "Oct 6", WITH[0], WITH[1]]));
    assert_refused(&["solve", "--board", &file, "-o", &file], &["would replace the input"]);
}

#[test]
fn what_solve_prints_reads_back_on_every_kind_of_puzzle() {
    for (puzzle, when) in [
        ("weekday", "2026-10-06"),
        ("tests/puzzles/twins.toml", "Şub 3"),
        ("tests/puzzles/wide-months.toml", "Oct 6"),
        ("tests/puzzles/polyhex-hexagon.toml", ""),
    ] {
        for hint in ["--hint=4", "--hint=64"] {
            let solve = ["solve", "--puzzle", puzzle, when, hint];
            let wanted = Position::parse_all(&stdout(&[&solve[..], &["--format=json"]].concat()));
            let again = ["solve", "--puzzle", puzzle, "--hint=0", "--format=json"];
            assert_eq!(Position::parse_all(&on_board(&again, stdout(&solve)).success()), wanted);
        }
    }
    let hostile = Puzzle::load("tests/puzzles/hostile-labels.toml").unwrap();
    for (open, _) in hostile.count_all(&Solver::new()).unwrap() {
        let check = |solution: &dlx_puzzle::Solution| {
            let text = solution.to_string();
            assert_eq!(hostile.position(&text).unwrap().to_string(), text);
            ControlFlow::Continue(())
        };
        hostile.visit(&open.join(" "), &Solver::new(), check).unwrap();
    }
}

#[test]
fn a_board_reads_the_same_however_it_was_pasted() {
    let puzzle = Puzzle::load("dragonfjord").unwrap();
    let joined = |between: &str, end: &str| -> String {
        let row = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(between) + end;
        HINT.lines().map(row).collect()
    };
    let mut files = vec![utf16(&joined(" ", "\r\n"))];
    files.extend(
        [
            format!("\u{feff}{}\x1a", joined(" ", "\r\n")),
            joined("\t", "\t\r"),
            joined("\u{a0}", "\n\n"),
            joined(",", ",\n"),
            joined("", "\n"),
            joined(" ", "/"),
            joined(" ", " . .\n"),
            joined(" | ", " |\n| ").replacen('\n', "\n|---|---|\n", 1),
            HINT.to_lowercase(),
            HINT.replace('L', "\x1b[1;38;5;215mL\x1b[0m"),
            HINT.replace("    _     _     _\n", "_ _ _\n> ")
                .replace("[Oct]     _", "[October] Nov"),
            format!("My board:\n```text\n{HINT}```\nIs it right?"),
            format!("Jan 2\n# stuck\n{HINT}"),
            format!("$ dlx-calendar solve Oct 6 --hint 2\n{HINT}Oct 6: 7 solutions\n$ "),
        ]
        .map(String::into_bytes),
    );
    let wanted = puzzle.position(HINT).unwrap().to_string();
    assert_eq!(wanted.trim(), HINT.trim());
    for file in files {
        let read = puzzle.read_position("file", &file).map(|(position, _)| position.to_string());
        assert_eq!(read.as_ref(), Ok(&wanted), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn a_fault_is_shown_at_its_place() {
    let plain = "O O L L L L\nO O L [Oct] _ _\nO O _ _ _ [6] _\n_ _ _ _ _ _ _\n\
                 _ _ _ _ _ _ _\n_ _ _ _ _ _ _\n_ _ _\n";
    let last = |row: &str| plain.replace("\n_ _ _\n", row);
    for (board, words) in [
        (plain.replace("L [Oct] _", "_ [Oct] L"), &["`L` has the wrong shape", "mine.txt:1:5"][..]),
        (last("\n_ L _\n"), &["`L` is on 6 cells, but it covers 5", "7 | _ L _"]),
        (
            plain
                .replace("_ _ _\n_ _ _\n", "_ _ _\nO O O\n")
                .replace("_\n_ _ _ _ _ _ _\nO", "_\nO O O _ _ _ _\nO"),
            &["`O` is on 12 cells, so it is used twice"],
        ),
        (last("\n_ Q _\n"), &["no piece `Q`", "mine.txt:7:3"]),
        (last("\nQ Q Q\nOct 6: 7 solutions\n"), &["no piece `Q`", "mine.txt:7:1"]),
        (last("\n_ _\n"), &["row 7 has 2 cells, but the board has 3", "mine.txt:7:1", "29 to 31"]),
        (last("\n_ _ _ _\n"), &["row 7 has 4 cells"]),
        (last("\n. . .\n"), &["`.` stands on 29", "write `_`"]),
        (last("\n. _ _ _\n"), &["`.` stands on 29"]),
        (last("\n"), &["has 6 rows", "has 7"]),
        (plain.repeat(2), &["has 14 rows", "mine.txt:8:1", "keep one board"]),
        (plain.replace("[6]", "[7]"), &["`[7]` stands on the cell of 6", "mine.txt:3:11"]),
        (String::new(), &["is empty"]),
        ("hello".to_owned(), &["no board"]),
        ("╭─────╮\n│  L  │".to_owned(), &["as a terminal draws it"]),
        (stdout(&["solve", "--format=json", "Oct 6"]), &["not a board in plain text"]),
    ] {
        on_board(&["count"], board).fails_with(2, words);
    }
    let flipped = stdout(&["solve", "Oct 6"]);
    on_board(&["count", "--no-flip"], &flipped).fails_with(2, &["turned over", "--flip P"]);
    assert_eq!(on_board(&["count", "--flip=P"], &flipped).success(), "1\n");
}

#[test]
fn copies_that_touch_are_told_apart() {
    let file = "board = '''\n_ _ _ _\n_ _ _ _'''\npieces.D = { shape = '##', copies = 4 }";
    let puzzle = Puzzle::from_toml(file).unwrap();
    for (text, pieces, is_doubtful, ways) in [
        ("D D D _/D _ _ _", 2, false, 1),
        ("D D _ _/D D _ _", 2, true, 2),
        ("DDDD/DDDD", 4, true, 1),
    ] {
        let (position, doubtful) = puzzle.read_position("file", text.as_bytes()).unwrap();
        assert_eq!((position.pieces().len(), !doubtful.is_empty()), (pieces, is_doubtful));
        assert_eq!(position.completions(&Solver::new()).unwrap(), ways);
    }
    assert!(puzzle.position("D D D _/_ D _ _").unwrap_err().to_string().contains("wrong shape"));
}

#[test]
fn a_long_text_of_another_kind_is_refused() {
    let json = stdout(&["solve", "Jan 25", "--all", "--format=json"]);
    on_board(&["count"], json.repeat(4)).fails_with(2, &["is not a board in plain text"]);
    on_board(&["count"], "/".repeat(500_000)).fails_with(2, &["there is no board"]);
    on_board(&["count"], "1".repeat(200_000) + "L").fails_with(2, &["there is no board"]);
}
