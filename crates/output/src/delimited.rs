//! CSV and TSV.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::{Table, Value};
use dlx_puzzle::text::printable;

/// Writes a table with this separator.
pub fn write(table: &Table, delimiter: u8, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(out);
    let header: Vec<Value> = table.columns().iter().map(|name| name.as_str().into()).collect();
    let mut field = String::new();
    for row in [&header[..]].into_iter().chain(table.rows()) {
        for value in row {
            field.clear();
            spell(value, delimiter, &mut field);
            writer.write_field(&field).map_err(io_error)?;
        }
        writer.write_record(None::<&[u8]>).map_err(io_error)?;
    }
    writer.flush()
}

fn spell(value: &Value, delimiter: u8, field: &mut String) {
    match value {
        Value::Text(text) => {
            // A spreadsheet would run these as formulas.
            if text.trim_start().starts_with(['=', '+', '-', '@']) {
                field.push('\'');
            }
            field.push_str(&printable(text));
        }
        // Semicolons are for spreadsheets that expect decimal commas.
        Value::Decimal(..) if delimiter == b';' => *field = value.to_string().replace('.', ","),
        _ => write!(field, "{value}").expect("a string accepts any text"),
    }
}

/// Keeps the kind of the error, by which a closed pipe is recognised.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
