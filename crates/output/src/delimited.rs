//! CSV and TSV.

use std::fmt::Write as _;
use std::io::{self, Write};

use dlx_puzzle::text::printable;

use super::{Table, Value};

/// Writes a table with this separator, and with its header or not.
pub fn write(
    table: &Table,
    delimiter: u8,
    has_header: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(out);
    let header: Vec<Value> = table.columns().iter().map(|name| name.as_str().into()).collect();
    let mut field = String::new();
    for row in has_header.then_some(&header[..]).into_iter().chain(table.rows()) {
        for value in row {
            writer.write_field(spell(value, delimiter, &mut field)).map_err(io_error)?;
        }
        writer.write_record(None::<&[u8]>).map_err(io_error)?;
    }
    writer.flush()
}

fn spell<'a>(value: &'a Value, delimiter: u8, field: &'a mut String) -> &'a str {
    field.clear();
    match value {
        Value::Text(text) if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) => return text,
        Value::Text(text) => {
            // A spreadsheet would run these as formulas.
            if text.trim_start().starts_with(['=', '+', '-', '@']) {
                field.push('\'');
            }
            field.push_str(&printable(text));
        }
        // Semicolons are for spreadsheets that expect decimal commas.
        Value::Cost(_) | Value::Decimal(..) if delimiter == b';' => {
            *field = value.to_string().replace('.', ",")
        }
        _ => write!(field, "{value}").expect("a string accepts any text"),
    }
    field
}

/// Keeps the kind of the error, by which a closed pipe is recognised.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
