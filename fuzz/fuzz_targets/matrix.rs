//! Matrices in CSV and TSV, with and without what the user may say of their layout.

#![no_main]

use dlx_calendar_fuzz::{accepted, check_problem};
use dlx_cover::format::{Hints, read_matrix};
use dlx_puzzle::text::decode;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = accepted(decode(bytes)) else { return };
    // A checksum picks the hints, so that any file will do as a seed.
    let sum: usize = bytes.iter().map(|&byte| usize::from(byte)).sum();
    let answer = |place: usize| [None, None, Some(true), Some(false)][sum / place % 4];
    let cost_column = [None, None, None, Some("cost"), Some("1"), Some("3")][sum / 16 % 6];
    let (delimiter, decimal_comma) = (answer(96).map(|_| b';'), answer(384));
    let hints =
        Hints { header: answer(1), row_names: answer(4), cost_column, delimiter, decimal_comma };
    accepted(read_matrix(&text, hints)).into_iter().for_each(check_problem);
});
