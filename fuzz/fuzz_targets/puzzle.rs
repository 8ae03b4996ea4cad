//! Puzzle, pool and BurrTools files. What is accepted is written as a file that reads back equal.

#![no_main]

use dlx_calendar_fuzz::accepted;
use dlx_puzzle::limits::MAX_FILE_BYTES;
use dlx_puzzle::{Flips, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = accepted(Source::from_bytes("file", bytes)) else { return };
    accepted(source.puzzle(&Flips::AsWritten));
    let Some(pool) = accepted(source.pool(&Flips::AsWritten)) else { return };
    let text = pool.to_toml();
    if text.len() <= MAX_FILE_BYTES {
        let again = Source::from_bytes("file", text.as_bytes());
        assert_eq!(again.and_then(|source| source.pool(&Flips::AsWritten)), Ok(pool), "{text}");
    }
});
