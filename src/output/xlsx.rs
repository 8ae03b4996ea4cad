//! A table as a workbook.

use std::io::{self, Write};

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::{Table, Value};

/// The rows of a sheet, less the header.
pub(super) const MAX_ROWS: usize = (1 << 20) - 1;

/// Spreadsheets keep 15 digits of a number.
const LARGEST_EXACT: u128 = 999_999_999_999_999;

pub(super) fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&workbook(table).map_err(io::Error::other)?)
}

fn workbook(table: &Table) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row_with_format(0, 0, table.columns(), &Format::new().set_bold())?;
    for (row, values) in (1..).zip(table.rows()) {
        for (column, value) in (0..).zip(values) {
            match value {
                Value::Empty => continue,
                Value::Text(text) => sheet.write_string(row, column, text)?,
                Value::Decimal(number, _) => sheet.write_number(row, column, *number)?,
                Value::Count(count) => match count.to_u128().filter(|&n| n <= LARGEST_EXACT) {
                    Some(number) => sheet.write_number(row, column, number as f64)?,
                    None => sheet.write_string(row, column, count.to_string())?,
                },
            };
        }
    }
    sheet.autofilter(0, 0, table.rows().len() as u32, table.columns().len() as u16 - 1)?;
    sheet.set_freeze_panes(1, 0)?.autofit();
    workbook.save_to_buffer()
}
