use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{Error, Flips, Puzzle, Source};
use dlx_cover::Solver;

const FILE: &str = include_str!("../../../../../tests/puzzles/two-problems.xmpuzzle");

fn read(bytes: impl AsRef<[u8]>, problem: usize) -> Result<Puzzle, Error> {
    Source::decode("my.xmpuzzle", bytes.as_ref(), Some(problem))?.puzzle(&Flips::AsWritten)
}

fn packed(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn variable_cells_and_ranges_carry_over() {
    let text = Source::decode("my.xmpuzzle", FILE.as_bytes(), Some(2)).unwrap().text().to_owned();
    let wanted = r###"format = 1
name = "my, Spare & variable"
grid = "cube"
optional = "+"

board = ["""
_ +
_ _
""", """
.
+
"""]

[pieces]
S4 = { shape = "##", copies = [0, 2] }
one-cube = "#"
"###;
    assert_eq!(text, wanted);
    // Two on the fixed cells alone, and four with both variable cells.
    assert_eq!(read(FILE, 2).unwrap().count("", &Solver::new()).unwrap(), 6);
}

#[test]
fn a_screw_keeps_its_hand() {
    // Along x, then y, then z is right-handed.
    let puzzle = read(FILE, 1).unwrap();
    assert_eq!(puzzle.pieces()[0].shape.to_string(), ".#/## | .#/..");
    assert_eq!(puzzle.count("", &Solver::new()).unwrap(), 6);
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let windows = format!("\u{feff}{}", FILE.replace('\n', "\r\n"));
    for variant in [
        packed(FILE),
        packed(&windows),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into(),
        FILE.replace('"', "'").into(),
        FILE.replace("<gridType type=\"0\"/>", "").into(),
        FILE.replace(">########<", ">\n ####\n ####\n<").into(),
        FILE.replace("<shapes>", "<shapes><!-- <voxel> -->").into(),
        // A limit that the pieces keep anyway.
        FILE.replace("state=\"0\"", "maxHoles=\"2\"").into(),
    ] {
        for problem in [1, 2] {
            assert_eq!(read(&variant, problem), Ok(read(FILE, problem).unwrap()));
        }
    }
}

#[test]
fn what_cannot_be_expressed_is_refused_by_name() {
    for (from, to, words) in [
        ("gridType type=\"0\"", "gridType type=\"2\"", "grid of spheres"),
        ("gridType type=\"0\"", "gridType type=\"9\"", "grid of type 9"),
        (">##<", ">#+<", "variable cubes in the piece S4"),
        ("state=\"0\"", "maxHoles=\"1\"", "maxHoles"),
        ("<result id=\"2\"/>", "", "no result"),
        ("<result id=\"2\"/>", "<result id=\"7\"/>", "S8 is missing"),
        (">##<", ">__<", "S4 of my.xmpuzzle is empty"),
        (">##<", ">#<", "fewer places"),
        (">##<", ">###<", "more places"),
        (">##<", ">#o<", "holds `o`"),
        ("x=\"2\" y=\"1\"", "x=\"4000000000\" y=\"4000000000\"", "fewer places"),
        ("x=\"2\" y=\"1\"", "x=\"-2\" y=\"1\"", "not a whole number"),
        ("min=\"0\"", "min=\"3\"", "at least 3 copies, but at most 2"),
        ("puzzle", "svg", "<svg>, not <puzzle>"),
    ] {
        assert!(FILE.contains(from), "{from}");
        let error = read(FILE.replace(from, to), 2).expect_err(to).to_string();
        assert!(error.contains(words), "{error}");
    }
    let coloured = FILE.replace(">##<", ">#1#<").replace("_##_#+", "_#2#_#+");
    let placements = |text: &str| read(text, 2).unwrap().placements().len();

    let allowed =
        coloured.replace("<bitmap/>", "<bitmap><pair piece=\"0\" result=\"1\"/></bitmap>");
    assert!(placements(&coloured) < placements(&allowed));
    assert!(read(FILE, 3).unwrap_err().to_string().contains("2 problems, and no problem 3"));
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    for whole in [FILE.trim_end().into(), packed(FILE)] {
        for length in 2..whole.len() {
            let error = read(&whole[..length], 1).unwrap_err().to_string();
            assert!(error.contains("is damaged"), "{length}: {error}");
        }
    }
}

#[test]
fn an_oversized_file_is_refused() {
    let blanks = packed(vec![b' '; 1 << 20]).repeat(40);
    assert!(read(blanks, 1).unwrap_err().to_string().contains("more than 32 MiB"));
    let wide = FILE.replace("x=\"2\" y=\"1\"", "x=\"41\" y=\"25\"");
    let error = read(wide.replace(">##<", &format!(">{}<", "#".repeat(1025))), 2).unwrap_err();
    assert!(error.to_string().contains("`S4` is too large"), "{error}");
    let deep = format!("<puzzle>{}", "<a>".repeat(5000));
    assert!(read(deep, 1).unwrap_err().to_string().contains("nested too deeply"));
}
