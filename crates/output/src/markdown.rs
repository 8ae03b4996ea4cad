//! A table in Markdown, padded so that it also reads well in a terminal.

use std::io::{self, Write};

use dlx_puzzle::text::printable;
use unicode_width::UnicodeWidthStr;

use super::{Table, Value};

/// Writes a table.
pub fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let header: Vec<String> = table.columns().iter().map(|name| escape(name)).collect();
    let mut columns: Vec<Column> =
        header.iter().map(|name| Column { width: name.width().max(3), numeric: false }).collect();
    for row in table.rows() {
        for (column, value) in columns.iter_mut().zip(row) {
            column.width = column.width.max(spell(value).width());
            column.numeric |=
                matches!(value, Value::Count(_) | Value::Cost(_) | Value::Decimal(..));
        }
    }
    write_row(&columns, header.into_iter(), out)?;
    let rule = |column: &Column| "-".repeat(column.width - 1) + ["-", ":"][column.numeric as usize];
    write_row(&columns, columns.iter().map(rule), out)?;
    table.rows().try_for_each(|row| write_row(&columns, row.iter().map(spell), out))
}

struct Column {
    width: usize,
    numeric: bool,
}

fn write_row(
    columns: &[Column],
    fields: impl Iterator<Item = String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (column, field) in columns.iter().zip(fields) {
        let padding = " ".repeat(column.width - field.width());
        match column.numeric {
            true => write!(out, "| {padding}{field} ")?,
            false => write!(out, "| {field}{padding} ")?,
        }
    }
    writeln!(out, "|")
}

fn spell(value: &Value) -> String {
    match value {
        Value::Text(text) => escape(text),
        other => other.to_string(),
    }
}

fn escape(text: &str) -> String {
    let letters: Vec<char> = printable(text).chars().collect();
    let is_word = |at: usize| letters.get(at).is_some_and(|c| c.is_alphanumeric());
    let mut escaped = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        match letter {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            // Inside a word an underscore is never emphasis.
            '_' if at > 0 && is_word(at - 1) && is_word(at + 1) => escaped.push('_'),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped
}
