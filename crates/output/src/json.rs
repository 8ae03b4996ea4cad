//! A table as a JSON array of objects, one a line.

use std::io::{self, Write};

use super::{Table, Value};

/// What comes before the rows, and after them.
pub const BRACKETS: [&str; 2] = ["[", "\n]\n"];

/// Writes the rows of a table, after so many `earlier` ones.
pub fn write_rows(table: &Table, earlier: usize, out: &mut dyn Write) -> io::Result<()> {
    for (index, row) in (earlier..).zip(table.rows()) {
        write!(out, "{}\n  {{", if index == 0 { "" } else { "," })?;
        for (column, (name, value)) in table.columns().iter().zip(row).enumerate() {
            write!(out, "{}", if column == 0 { "" } else { ", " })?;
            serde_json::to_writer(&mut *out, name)?;
            write!(out, ": ")?;
            match value {
                Value::Text(text) => serde_json::to_writer(&mut *out, &**text)?,
                Value::Empty => write!(out, "null")?,
                Value::Decimal(number, _) if !number.is_finite() => write!(out, "null")?,
                // Written by hand, because serde_json has no numbers past 128 bits.
                number => write!(out, "{number}")?,
            }
        }
        write!(out, "}}")?;
    }
    Ok(())
}
