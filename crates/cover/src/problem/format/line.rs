//! The lines and words of Knuth's format.

use std::borrow::Cow;

/// Replaces Unicode spaces and zero-width characters, which are common in pasted text, by plain
/// spaces.
pub(super) fn with_plain_spaces(text: &str) -> Cow<'_, str> {
    let is_odd = |c: char| {
        c.is_whitespace() && !c.is_ascii_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
    };
    // DOS ended its files with this mark.
    let text = text.trim_end_matches('\x1a');
    match !text.is_ascii() && text.contains(is_odd) {
        true => text.replace(is_odd, " ").into(),
        false => text.into(),
    }
}

/// Whether a line is neither blank nor a comment.
pub(super) fn has_content(line: &str) -> bool {
    let line = line.trim_ascii_start();
    !(line.is_empty() || line.starts_with('|') || line.starts_with("//"))
}

/// The words of a line, up to a comment.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_ascii_whitespace().take_while(|word| !word.starts_with("//"))
}
