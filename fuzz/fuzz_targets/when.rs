//! What is typed as an argument: dates, ranges of dates, labels and placed pieces.

#![no_main]

use dlx_calendar_fuzz::{accepted, puzzles_for};
use dlx_puzzle::{Date, Placed, When, date_range};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let today = || Date::constant(2028, 2, 29);
    let lines: Vec<&str> = text.lines().collect();
    let puzzles = puzzles_for(text.as_bytes());
    for puzzle in puzzles {
        if let Some(when) = accepted(When::parse(puzzle, text, today)) {
            let names: Vec<_> =
                when.labels.iter().map(|&l| &*puzzle.board().label(l).name).collect();
            assert_eq!(When::from_cells(puzzle, &names.join(" ")).unwrap().labels, when.labels);
        }
        if let Some(placed) = accepted(Placed::parse_all(puzzle, &lines)) {
            let texts: Vec<_> = placed.iter().map(|placed| placed.to_text(puzzle)).collect();
            assert_eq!(Placed::parse_all(puzzle, &texts), Ok(placed));
        }
    }
    if let Some((from, to)) = lines.first().zip(lines.last()) {
        let days = accepted(date_range(puzzles[1].board(), from, to, today));
        assert!(days.is_none_or(|days| !days.is_empty()));
    }
});
