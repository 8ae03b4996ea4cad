//! Knuth's format, with its dialects and costs, and the OR-Library's.

#![no_main]

use dlx_calendar_fuzz::{accepted, check_problem};
use dlx_cover::format::{read_dlx, read_orlib};
use dlx_puzzle::text::{decode, without_fence};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let decoded = accepted(decode(bytes));
    // The library takes any text, and the program decodes it first.
    let texts = str::from_utf8(bytes).into_iter().chain(decoded.as_deref().map(without_fence));
    texts
        .flat_map(|text| [read_dlx(text), read_orlib(text)])
        .filter_map(accepted)
        .for_each(check_problem);
});
