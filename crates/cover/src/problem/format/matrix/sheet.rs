//! The rows and cells of a text, by one separator.

use std::borrow::Cow;

use csv::StringRecord;

use super::{ParseError, SEPARATORS};

/// What a cell means to a 0/1 matrix. A zero or a one is a *mark*.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Zero,
    One,
    Text,
}

impl Cell {
    pub fn of(text: &str) -> Cell {
        match text.strip_prefix(['+', '-']).unwrap_or(text).as_bytes() {
            _ if matches!(text, "0" | "-" | "０") || text.eq_ignore_ascii_case("false") => {
                Cell::Zero
            }
            _ if matches!(text, "1" | "１") || text.eq_ignore_ascii_case("true") => Cell::One,
            [b'0' | b'1'] | [b'0' | b'1', b'.' | b',' | b'e' | b'E', ..] => {
                match text.replace(',', ".").parse() {
                    Ok(0.0) => Cell::Zero,
                    Ok(1.0) => Cell::One,
                    _ => Cell::Text,
                }
            }
            _ => Cell::Text,
        }
    }
}

/// One row of a [`Sheet`].
#[derive(Clone)]
pub(super) struct Row {
    pub line: usize,
    fields: StringRecord,
}

impl Row {
    /// The number of cells, empty ones included.
    pub fn width(&self) -> usize {
        self.fields.len()
    }

    /// The cells that are not empty, with their columns.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.fields.iter().map(bare).enumerate().filter(|(_, text)| !text.is_empty())
    }

    pub fn cell(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", bare)
    }

    /// Moves its cells one column to the right.
    pub fn indent(&mut self) {
        self.fields = [""].into_iter().chain(&self.fields).collect();
    }
}

/// Strips spaces, and the quotes by which spreadsheets keep a number as text.
fn bare(field: &str) -> &str {
    if matches!(field, "" | "0" | "1") {
        return field;
    }
    let field = field.strip_prefix("=\"").unwrap_or(field);
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}' | '\u{200b}');
    field.trim_matches(is_padding).trim_start_matches('\'')
}

/// A text whose lines end in `\n`, and its separator.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub text: &'a str,
    pub separator: u8,
}

impl Sheet<'_> {
    /// The separator that Excel's `sep=` line names, and the text with that line emptied.
    pub fn named_separator(text: &str) -> (Cow<'_, str>, Option<u8>) {
        let (first, rest) = text.split_at(text.find('\n').unwrap_or(0));
        match first.trim_matches('"').strip_prefix("sep=").map(str::as_bytes) {
            Some(&[named, ref padding @ ..]) if padding.iter().all(|&byte| byte == named) => {
                (rest.into(), Some(named))
            }
            _ => (text.into(), None),
        }
    }

    /// Visits the rows for as long as `visit` says to go on. A run of spaces separates as one.
    pub fn each_row(
        self,
        mut visit: impl FnMut(&Row) -> Result<bool, ParseError>,
    ) -> Result<(), ParseError> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(self.separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(self.text.as_bytes());
        let mut row = Row { line: 0, fields: StringRecord::new() };
        loop {
            let rest = &self.text.as_bytes()[reader.position().byte() as usize..];
            let empty_lines = rest.iter().take_while(|&&byte| byte == b'\n').count();
            let line = reader.position().line() as usize + empty_lines;
            if !reader.read_record(&mut row.fields).map_err(|why| ParseError::new(line, why))? {
                return Ok(());
            }
            let is_last = reader.position().byte() as usize == self.text.len();
            let is_odd = || rest.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
            if is_last && row.fields.as_slice().contains('\n') && is_odd() {
                return Err(ParseError::new(line, "a quote is never closed; close or remove it"));
            }
            // A separator that is only within quotes does not split the row, wherever they open.
            let raw = &rest[..rest.len() - (self.text.len() - reader.position().byte() as usize)];
            let mut unquoted = raw.split(|&byte| byte == b'"').step_by(2);
            if row.width() > 1
                && !unquoted.any(|text| text.contains(&self.separator))
                && raw.iter().filter(|&&byte| byte == b'"').count() % 2 == 0
            {
                row.fields = [row.fields.as_slice()].into_iter().collect();
            }
            if self.separator == b' ' && row.fields.iter().any(str::is_empty) {
                row.fields = row.fields.iter().filter(|field| !field.is_empty()).collect();
            }
            row.line = line;
            if !visit(&row)? {
                return Ok(());
            }
        }
    }
}

/// A separator in words.
pub(super) fn plural(separator: u8) -> String {
    match separator {
        b'\t' => "tabs".into(),
        b';' => "semicolons".into(),
        b',' => "commas".into(),
        b' ' => "spaces".into(),
        other => format!("`{}`", other.escape_ascii()),
    }
}

/// The text with its comment lines emptied, if it has any and something else.
pub(super) fn without_comments(text: &str) -> Option<String> {
    let (mut rest, mut found, mut is_top) = (String::new(), false, true);
    for line in text.contains('#').then_some(text)?.lines() {
        // `#` may head a column of numbers, `#1` may name a row, and `#N/A` may be a cell.
        let has_marks =
            || line.split(SEPARATORS.map(char::from)).any(|cell| Cell::of(cell) != Cell::Text);
        let is_comment = line.trim_start().strip_prefix('#').is_some_and(|after| {
            after.trim().is_empty()
                || after.starts_with([' ', '#'])
                || is_top && after.starts_with(char::is_alphabetic) && !has_marks()
        });
        rest.extend([if is_comment { "" } else { line }, "\n"]);
        found |= is_comment;
        is_top &= is_comment || line.trim().is_empty();
    }
    (found && !is_top).then_some(rest)
}
