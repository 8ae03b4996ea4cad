//! Boards and heat maps as text, SVG and PNG.

use std::fs;

use calamine::{Reader, Xlsx, open_workbook};
use tiny_skia::Pixmap;

use crate::checker::Position;
use crate::common::{Scratch, assert_refused, reference, run, stdout};

const HOSTILE: &str = "tests/puzzles/hostile-labels.toml";

/// The x, y and content of each `<text>`.
fn texts(svg: &str) -> Vec<(f32, f32, &str)> {
    let parts = svg.lines().filter_map(|line| line.strip_prefix("<text ")?.strip_suffix("</text>"));
    parts
        .map(|part| {
            let number = |nth| part.split('"').nth(nth).unwrap().parse().unwrap();
            (number(1), number(3), part.split_once('>').unwrap().1)
        })
        .collect()
}

fn place(svg: &str, text: &str) -> (f32, f32) {
    texts(svg).into_iter().find(|found| found.2 == text).map(|(x, y, _)| (x, y)).expect(text)
}

#[test]
fn plain_text_has_one_token_a_cell_and_agrees_with_json() {
    let text = stdout(&["solve", "Oct 6", "--all"]);
    let solutions = Position::parse_all(&stdout(&["solve", "Oct 6", "--all", "--format=json"]));
    assert_eq!(text.split("\n\n").count(), 7);
    for (board, solution) in text.split("\n\n").zip(solutions) {
        let rows: Vec<Vec<&str>> =
            board.lines().map(|row| row.split_whitespace().collect()).collect();
        assert_eq!(rows.iter().map(Vec::len).collect::<Vec<_>>(), [6, 6, 7, 7, 7, 7, 3]);
        assert_eq!([rows[1][3], rows[2][5]], ["[Oct]", "[6]"]);
        for piece in solution.pieces {
            assert!(piece.cells.iter().all(|&(r, c)| rows[r as usize][c as usize] == piece.name));
        }
    }
}

#[test]
fn a_dotted_row_keeps_its_columns_in_every_format() {
    let solve =
        |more: &[&str]| stdout(&[&["solve", "Jan 29", "--puzzle=therammer"], more].concat());
    let text = solve(&[]);
    assert_eq!(text.lines().last().unwrap().split_whitespace().nth(4), Some("[29]"));

    let pieces = Position::parse_all(&solve(&["--format=json"])).remove(0).pieces;
    let mut last_row: Vec<_> = pieces.iter().flat_map(|p| &p.cells).filter(|c| c.0 == 6).collect();
    last_row.sort();
    assert_eq!(last_row, [&(6, 5), &(6, 6)]);

    let empty = solve(&["--format=svg", "--hint=0"]);
    let (x, y) = place(&solve(&["--format=svg"]), "29");
    assert_eq!(x, place(&empty, "5").0);

    // Above its lettering, an open cell is white; the cells beside it are not.
    let scratch = Scratch::new();
    solve(&["-o", &scratch.path("board.png")]);
    let png = Pixmap::load_png(scratch.path("board.png")).unwrap();
    let pixel = |x: f32, y: f32| png.pixel((2.0 * x) as u32, (2.0 * y) as u32).unwrap();
    assert_eq!(pixel(x, y - 22.0).blue(), 255);
    assert!(pixel(x + 48.0, y - 22.0).blue() < 255);
    let dark = (0..24).filter(|step| pixel(x - 12.0 + *step as f32, y - 6.0).red() < 80).count();
    assert!((2..20).contains(&dark), "the label is drawn");
}

#[test]
fn hex_rows_are_offset_by_half_a_cell() {
    let scratch = Scratch::new();
    let file = "grid = 'hex'\nboard = '''\na b\nc d e'''\npieces = { A = '#./##', o = '#' }";
    let puzzle = scratch.file("hex.toml", file);
    let svg = stdout(&["solve", "b", "--puzzle", &puzzle, "--hint=0", "--format=svg"]);
    let [a, c, d] = ["a", "c", "d"].map(|label| place(&svg, label));
    assert_eq!((a.0 - c.0, d.0 - a.0), (24.0, 24.0));
}

#[test]
fn a_contact_sheet_has_every_solution() {
    let svg = stdout(&["solve", "Jan 25", "--all", "--format=svg"]);
    let times = |text| texts(&svg).iter().filter(|found| found.2 == text).count();
    assert_eq!([times("Jan"), times("O"), times("Jan 25 · 216 solutions")], [216, 216, 1]);
}

#[test]
fn a_contact_sheet_too_large_to_draw_is_refused() {
    let puzzle = "--puzzle=tests/puzzles/polyhex-hexagon.toml";
    assert_refused(&["solve", puzzle, "--all", "--format=svg"], &["12,000 boards"]);
}

#[test]
fn labels_are_never_markup_in_a_picture() {
    let scratch = Scratch::new();
    stdout(&["count", "--all", "--puzzle", HOSTILE, "--heat-map", &scratch.path("map.svg")]);
    let board = stdout(&["solve", "--cells", "=1+1 <b>", "--puzzle", HOSTILE, "--format=svg"]);
    for svg in [board, fs::read_to_string(scratch.path("map.svg")).unwrap()] {
        assert!(svg.contains(">&lt;b&gt;</text>") && svg.contains("&lt;/script&gt;"));
        assert!(["<b>", "<u>", "<i>", "</script"].iter().all(|tag| !svg.contains(tag)));
    }
}

#[test]
fn the_heat_map_puts_each_count_under_its_day_and_beside_its_month() {
    let scratch = Scratch::new();
    let draw = |threads: &str| {
        let args = ["count", "--dates", "--threads", threads, "--heat-map", &scratch.path("m.svg")];
        assert_eq!(stdout(&args), reference("dragonfjord-dates.csv"));
        fs::read_to_string(scratch.path("m.svg")).unwrap()
    };
    let svg = draw("1");
    assert_eq!(svg, draw("2"));
    let all = texts(&svg);
    let find = |text: &str| all.iter().find(|found| found.2 == text).unwrap();
    for line in reference("dragonfjord-dates.csv").lines().skip(1) {
        let fields: Vec<&str> = line.split(',').collect();
        let (x, y) = (find(fields[1]).0, find(fields[0]).1);
        let tile = all.iter().find(|found| found.0 == x && (found.1 - y).abs() < 2.0);
        assert_eq!(tile.unwrap().2, fields[2], "{line}");
    }
}

#[test]
fn a_heat_map_needs_a_table_and_a_picture_file() {
    assert_refused(&["count", "--dates", "--heat-map", "map.txt"], &[".svg"]);
    assert_refused(&["count", "--dates", "--heat-map=map.svg", "--shard=1/2"], &["--shard"]);
    assert_refused(&["count", "Oct 6", "--heat-map", "map.svg"], &["--dates"]);
    assert_refused(
        &["count", "--all", "--puzzle=pentomino-6x10", "--heat-map=m.svg"],
        &["neither"],
    );
    assert_refused(&["count", "--dates", "--heat-map", "nowhere/map.svg"], &["cannot write"]);
}

#[test]
fn a_subtitle_does_not_repeat_the_title() {
    let svg = stdout(&["solve", "--puzzle=soma", "--hint=2", "--format=svg"]);
    let headings: Vec<&str> = texts(&svg).iter().take(2).map(|text| text.2).collect();
    assert_eq!(headings, ["Soma cube · 2 of 7 pieces", "7 pieces"]);
}

#[test]
fn maps_and_summaries_say_that_counts_are_distinct() {
    let scratch = Scratch::new();
    let (map, book) = (scratch.path("map.svg"), scratch.path("all.xlsx"));
    let run = run(&["count", "--all", "--distinct", "--heat-map", &map, "-o", &book]);
    run.says(&["Oct 6 with 7 distinct solutions"]);
    assert!(fs::read_to_string(map).unwrap().contains(">Distinct solutions by pair"));
    let summary = open_workbook::<Xlsx<_>, _>(book).unwrap().worksheet_range("Summary").unwrap();
    assert_eq!(summary[(1, 0)], "Any piece may be turned over · up to symmetry");
}

#[test]
fn a_table_under_a_pictures_name_gets_a_warning() {
    let scratch = Scratch::new();
    let run = run(&["count", "Oct 6", "-o", &scratch.path("count.png")]);
    run.says(&["no picture"]);
    assert_eq!(fs::read_to_string(scratch.path("count.png")).unwrap(), "7\n");
}
