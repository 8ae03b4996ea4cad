//! Each command on triangles, cubes, spare pieces and optional cells.

use serde_json::Value;

use crate::common::{Scratch, assert_refused, counts, run, stdout};

const STEPS: &str = "data/polyforms/steps.toml";
const ANY_FIVE: &str = "data/polyforms/any-five.toml";
const DOMINOES: &str = "data/polyforms/dominoes.toml";
const BURRTOOLS: &str = "tests/puzzles/two-problems.xmpuzzle";

/// The output of a command whose arguments hold no spaces.
#[track_caller]
fn said(command: &str) -> String {
    stdout(&command.split(' ').collect::<Vec<_>>())
}

#[test]
fn a_box_replaces_the_board() {
    assert_eq!(said("count --puzzle pentomino-6x10 --box 3x20"), "8\n");
    assert_eq!(said("count --puzzle solid-pentominoes --box 3×20"), "8\n");
    assert_eq!(said(&format!("count --puzzle {DOMINOES} --box 3x3")), "0\n");
    assert_eq!(said(&format!("count --puzzle {DOMINOES} --box 12x12")), "53060477521960000\n");
    // The tilings of a strip are a Fibonacci number.
    let strip = said(&format!("count --puzzle {DOMINOES} --box 2x512"));
    let ways = (0..512)
        .fold((num_bigint::BigUint::ZERO, 1u8.into()), |(a, b), _| (Clone::clone(&b), a + b));
    assert_eq!(strip, format!("{}\n", ways.1));
    assert!(said(&format!("puzzle {DOMINOES} --box 1x4 --toml")).contains("\"\n_ _ _ _\n\""));
}

#[test]
fn a_solid_is_shown_and_read_back_layer_by_layer() {
    let (scratch, text) = (Scratch::new(), said(&format!("solve --puzzle {STEPS}")));
    let json: Value =
        serde_json::from_str(&said(&format!("solve --puzzle {STEPS} --format json"))).unwrap();
    let layers = |line: &str| line.split('|').map(|layer| layer.trim().to_owned()).collect();
    let rows: Vec<Vec<String>> = text.lines().map(layers).collect();
    let mut with = Vec::new();
    for piece in json[0]["pieces"].as_array().unwrap() {
        let cells: Vec<[usize; 3]> = serde_json::from_value(piece["cells"].clone()).unwrap();
        for &[layer, row, column] in &cells {
            assert_eq!(rows[row][layer].split(' ').nth(column), piece["name"].as_str());
        }
        let cells: Vec<_> = cells.iter().map(|[l, r, c]| format!("l{l}r{r}c{c}")).collect();
        with.push(format!("--with {}={}", piece["name"].as_str().unwrap(), cells.join(",")));
    }
    assert_eq!(said(&format!("solve --puzzle {STEPS} {}", with.join(" "))), text);

    let stacked = (0..4).flat_map(|layer| rows.iter().map(move |row| format!("{}\n", row[layer])));
    for board in [text.clone(), stacked.collect()] {
        let file = scratch.file("board.txt", board.replace(['L', 'V'], "_"));
        let all = stdout(&["solve", "--all", "--puzzle", STEPS, "--board", &file]);
        assert!(all.contains(&text) && all.len() < 4 * text.len(), "{all}");
    }
}

#[test]
fn a_picture_of_a_solid_has_its_layers_and_a_step_for_each_piece() {
    let picture = said("solve --puzzle soma --format svg");
    for text in [">layer 0 (bottom)<", ">layer 2<", ">1. ", ">7. ", ">together<"] {
        assert!(picture.contains(text), "{text}");
    }
    let copies = said(&format!("solve --puzzle {BURRTOOLS} --problem 1 --format svg"));
    assert!(copies.contains(">screw1<") && copies.contains(">screw2<"));
}

#[test]
fn usage_names_the_layer_and_adds_up_on_each_cell() {
    for (puzzle, header, cells, solutions) in [
        ("soma", "piece,layer,row,column,label,solutions", 27, 11520),
        ("hexiamonds", "piece,row,column,label,solutions", 72, 624),
        (ANY_FIVE, "piece,row,column,label,solutions", 25, 856),
    ] {
        let table = said(&format!("usage --puzzle {puzzle} --format csv"));
        assert_eq!(table.lines().next(), Some(header));
        let counts = counts(&table);
        assert!(
            (0..cells).all(|cell| counts[cell..].iter().step_by(cells).sum::<u64>() == solutions)
        );
    }
    // The T of the Soma cube always lies along an edge, and so never in the middle.
    let maps = said("usage --puzzle soma --heat-map");
    let middle_row = maps.split("T\n").nth(1).unwrap().lines().nth(1).unwrap();
    assert_eq!(middle_row.split_whitespace().nth(4), Some("0%"), "{maps}");
}

#[test]
fn a_challenge_has_one_completion_and_a_matrix_the_same_count() {
    let scratch = Scratch::new();
    let spare =
        "box = [3, 4]\ninclude = ['trominoes', 'tetrominoes']\ncopies = [0, 2]\noptional = '_'";
    for puzzle in [STEPS, "hexiamonds", ANY_FIVE, &scratch.file("spare.toml", spare)] {
        let start = scratch.file("start.txt", stdout(&["challenge", "--puzzle", puzzle]));
        assert_eq!(stdout(&["count", "--puzzle", puzzle, "--board", &start]), "1\n", "{puzzle}");
        let matrix = scratch.file("matrix.dlx", stdout(&["matrix", "--puzzle", puzzle]));
        assert_eq!(stdout(&["cover", &matrix]), stdout(&["count", "--puzzle", puzzle]), "{puzzle}");
    }
}

#[test]
fn design_ranks_sets_of_included_solids() {
    let scratch = Scratch::new();
    let pool = "grid = 'cube'\nbox = [2, 2, 4]\ncopies = 2\ninclude = ['tetracubes']\n\
        [[choose]]\ncount = 2\nfrom = ['I', 'L', 'O', 'S', 'T', 'A', 'B', 'P']";
    let pool = scratch.file("pool.toml", pool);
    let table = stdout(&["design", "--pool", &pool, "--format", "csv"]);
    assert_eq!(table.lines().count(), 1 + 28);
    let pair =
        "grid = 'cube'\nbox = [2, 2, 4]\ncopies = 2\npieces = { S = '.##/##', P = '##/#|#' }";
    let count = stdout(&["count", "--puzzle", &scratch.file("pair.toml", pair)]);
    assert!(
        count != "0\n" && table.contains(&format!("\nS P,1,{0},{0},{0}\n", count.trim())),
        "{table}"
    );
}

#[test]
fn shards_carry_a_box_and_a_burrtools_problem_to_the_merge() {
    for (puzzle, count) in
        [(format!("{BURRTOOLS} --problem 2"), "6\n"), (format!("{DOMINOES} --box 4x4"), "36\n")]
    {
        let scratch = Scratch::new();
        let parts = [1, 2].map(|at| {
            scratch.file(
                &format!("{at}.part"),
                said(&format!("count --puzzle {puzzle} --shard {at}/2")),
            )
        });
        assert_eq!(stdout(&["merge", &parts[0], &parts[1]]), count);
    }
}

#[test]
fn a_burrtools_file_is_converted_and_its_problem_chosen() {
    let first = run(&["count", "--puzzle", BURRTOOLS]);
    first.says(&["the first of 2 problems; --problem N"]);
    let scratch = Scratch::new();
    let file = scratch.file("two.toml", said(&format!("puzzle {BURRTOOLS} --problem 2 --toml")));
    assert_eq!(
        stdout(&["solve", "--all", "--puzzle", &file]),
        said(&format!("solve --all --puzzle {BURRTOOLS} --problem 2"))
    );
    assert_refused(&["count", "--puzzle", &file, "--problem", "2"], &["no problem 2"]);
}

#[test]
fn a_tour_with_spare_pieces_counts_those_that_it_puts_down() {
    let (scratch, calendar) = (Scratch::new(), said("puzzle dragonfjord --toml"));
    let spare =
        "O = { shape = '###/###', copies = [0, 1] }\nI = { shape = '###', copies = [0, 2] }";
    let file = format!("open = 2\n{}", calendar.replace("O = \"###/###\"", spare));
    let puzzle = scratch.file("spare.toml", file);
    let start = scratch.file("start.txt", stdout(&["solve", "Oct 6", "--puzzle", &puzzle]));
    for day in ["2026-10-07", "2026-01-25", "2026-05-01"] {
        let tour =
            stdout(&["tour", "--from", day, "--to", day, "--start", &start, "--puzzle", &puzzle]);
        let moved = tour.lines().nth(1).unwrap().split(',').nth(1).unwrap();
        let near = run(&["solve", day, "--near", &start, "--puzzle", &puzzle]).stderr;
        assert!(near.contains(&format!(": {moved} piece")), "{tour}{near}");
    }
}

#[test]
fn open_cells_go_with_optional_ones() {
    let scratch = Scratch::new();
    let file = |keys: &str| {
        scratch.file(
            "p.toml",
            format!("{keys}\nboard = 'a b b c ?'\npieces.o = {{ shape = '#', copies = 'any' }}"),
        )
    };
    let puzzle = file("optional = '?'");
    assert_eq!(stdout(&["count", "--puzzle", &puzzle]), "2\n");
    assert_refused(&["count", "b", "--puzzle", &puzzle], &["`open` is 0", "`open = 2`"]);
    let puzzle = file("optional = '?'\nopen = 2");
    let table = stdout(&["count", "--all", "--format", "csv", "--puzzle", &puzzle]);
    assert_eq!(table, "cell_a,cell_b,kind,solutions\na,c,other-other,2\nb,,other,2\n");
    assert_refused(&["usage", "--all", "--puzzle", &puzzle], &["even sizes"]);
}

#[test]
fn what_a_command_cannot_take_is_refused() {
    assert_refused(&["count", "--box", "6"], &["5x12"]);
    assert_refused(&["count", "--box", "2x3x7"], &["2 sides, not 3"]);
    assert_refused(&["count", "--box", "257x256"], &["65,536 cells"]);
    assert_refused(&["count", "--puzzle", "soma", "--with", "V=r0c0"], &["l0r0c0 to l2r2c2"]);
    assert_refused(&["sample", "--puzzle", "soma"], &["flat boards only"]);
    assert_refused(&["compare", "--puzzle", ANY_FIVE], &["places every piece"]);
    assert_refused(&["design", "--pool", ANY_FIVE], &["range of copies"]);
}
