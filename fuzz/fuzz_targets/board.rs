//! Positions as text and solutions as JSON. What is accepted reads back as it is written.

#![no_main]

use dlx_calendar_fuzz::{accepted, puzzles_for};
use dlx_output::viewer::read_solutions;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for puzzle in puzzles_for(bytes) {
        if let Some((position, _)) = accepted(puzzle.read_position("file", bytes)) {
            let text = position.to_string();
            assert_eq!(puzzle.position(&text).map(|again| again.to_string()), Ok(text));
        }
        if let Ok(solutions) = read_solutions(puzzle, bytes) {
            let json = serde_json::to_string(&solutions).unwrap();
            let again = read_solutions(puzzle, json.as_bytes()).unwrap();
            assert_eq!(serde_json::to_string(&again).unwrap(), json);
        }
    }
});
