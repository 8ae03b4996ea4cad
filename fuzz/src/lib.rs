//! What the fuzz targets share.

use std::fmt::Display;
use std::sync::LazyLock;

use dlx_cover::Problem;
use dlx_cover::format::{Document, read_dlx};
use dlx_puzzle::Puzzle;

/// One with each thing that bears on how dates, cells and pieces are named.
static PUZZLES: LazyLock<[Puzzle; 7]> = LazyLock::new(|| {
    [
        include_str!("../../data/puzzles/dragonfjord.toml"),
        include_str!("../../data/puzzles/weekday.toml"),
        include_str!("../../data/puzzles/soma.toml"),
        include_str!("../../tests/cases/zh-days.toml"),
        include_str!("../../tests/fixtures/puzzle-format-1.toml"),
        include_str!("../../tests/fixtures/puzzle-format-1-solid.toml"),
        include_str!("../../tests/puzzles/hostile-labels.toml"),
    ]
    .map(|text| Puzzle::from_toml(text).unwrap())
});

/// The default puzzle, and another that the input's length picks, so that any file will do as a seed.
pub fn puzzles_for(input: &[u8]) -> [&'static Puzzle; 2] {
    [&PUZZLES[0], &PUZZLES[1 + input.len() % (PUZZLES.len() - 1)]]
}

/// Asserts that a text for the user holds nothing that a terminal would obey.
fn assert_printable(text: impl Display) {
    let text = text.to_string();
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

/// What was read. A refusal must be printable.
pub fn accepted<T>(outcome: Result<T, impl Display>) -> Option<T> {
    outcome.map_err(assert_printable).ok()
}

/// Asserts that a problem is printable, and is written as a text that reads back the same.
pub fn check_problem(document: Document) {
    let (problem, mut spelled) = (&document.problem, String::new());
    problem.options().for_each(|option| document.spell(option, &mut spelled));
    problem.warnings().iter().chain(&document.reading).chain([&spelled]).for_each(assert_printable);

    let Some(text) = written(problem) else { return };
    let again = read_dlx(&text).unwrap();
    assert_eq!((again.reading, again.problem.option_count()), (None, problem.option_count()));
    // Only the comments on changed names are lost.
    let lines = text.split_inclusive('\n').filter(|line| !line.starts_with('|'));
    assert_eq!(written(&again.problem), Some(lines.collect()));
}

/// None if an item has more colours than the format.
fn written(problem: &Problem) -> Option<String> {
    let mut bytes = Vec::new();
    problem.write_dlx(&mut bytes).ok().map(|()| String::from_utf8(bytes).unwrap())
}
