//! Text in and out: decoding a file however it was saved, and spelling names and numbers.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Read};

pub use dlx_cover::format::printable;

/// Reads all of `source`, or returns `None` as soon as it proves longer than `limit` bytes.
pub fn read_limited(source: impl Read, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// A file with a zero byte, which no text has.
#[derive(Debug, thiserror::Error)]
#[error("line {line} is not readable text; save the file as plain text in UTF-8")]
pub struct NotText {
    /// The first line with a fault, counted from 1.
    pub line: usize,
}

/// Decodes UTF-8, or what a byte-order mark says, and makes every line end `\n`.
///
/// A byte that cannot be read becomes U+FFFD. A reader refuses that wherever the letter could matter.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let text = with_unix_line_ends(encoding_rs::UTF_8.decode(bytes).0);
    match text.find('\0') {
        Some(at) => Err(NotText { line: 1 + text[..at].matches('\n').count() }),
        None => Ok(text),
    }
}

/// Also drops the Ctrl-Z with which old Windows programs end a file.
fn with_unix_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    match text.contains('\r') || text.ends_with('\x1a') {
        true => text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n").into(),
        false => text,
    }
}

/// The text inside the code fence that it brought from a web page or a chat, or else
/// all of it.
pub fn without_fence(text: &str) -> &str {
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced.map_or(text, |inside| inside.trim_start_matches(char::is_alphabetic))
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (at, digit) in digits.char_indices() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number and its noun: `1 cell`, `2,500 cells`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            "a é\nb\n".into(),
            "\u{feff}a é\r\nb\r\n".into(),
            "a é\rb\r".into(),
            "a é\nb\n\x1a".into(),
            utf16("\u{feff}a é\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{feff}a é\nb\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), "a é\nb\n");
        }
    }

    #[test]
    fn an_unreadable_byte_spoils_no_other() {
        assert_eq!(decode(b"\xc3\xa9\nc\xe9,d").unwrap(), "é\nc\u{fffd},d");
        assert_eq!(decode(b"PK\n\x04\0\0\xe9").unwrap_err().line, 2);
    }

    #[test]
    fn escapes_are_spelled_out() {
        assert_eq!(printable("é\x1b[2J\u{9b}"), "é\\u{1b}[2J\\u{9b}");
    }
}
