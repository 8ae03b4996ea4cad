//! A table as a workbook. A table of counts gets its heat maps and a summary too.

mod maps;
mod summary;
mod usage;

use std::io::{self, Write};
use std::sync::LazyLock;

use dlx_cover::Count;
use dlx_puzzle::Meaning;
use dlx_puzzle::study::{Counts, Usage};
use rust_xlsxwriter::{
    Color, DocProperties, ExcelDateTime, Format, FormatAlign, IgnoreError, Workbook, Worksheet,
    XlsxError,
};
use unicode_width::UnicodeWidthStr;

use super::drawing::palette::{self, Ink};
use super::{Table, Value};

/// The rows of a sheet, less the header.
pub const MAX_ROWS: usize = (1 << 20) - 1;

/// Spreadsheets keep 15 digits of a number.
pub const LARGEST_EXACT: u64 = 999_999_999_999_999;

/// What a workbook holds.
#[derive(Clone, Copy, Default)]
pub struct Contents<'a> {
    /// The first sheet.
    pub table: Option<&'a Table>,
    /// What the table was made from, for the sheets that show it.
    pub counts: Option<&'a Counts<'a>>,
    /// For the sheets that show where the pieces lie.
    pub usage: Option<&'a Usage<'a>>,
}

/// Writes a workbook.
pub fn write(contents: Contents, out: &mut dyn Write) -> io::Result<()> {
    let explain = |error| match error {
        XlsxError::MaxStringLengthExceeded => {
            "a count or a text is longer than the 32,767 characters that a cell holds".to_owned()
        }
        other => format!("a workbook cannot hold this table ({other})"),
    };
    let unfit = |error| io::Error::other(format!("{}; write it as CSV", explain(error)));
    out.write_all(&workbook(contents).map_err(unfit)?)
}

fn workbook(Contents { table, counts, usage }: Contents) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // With a fixed date, the same table gives the same bytes.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
    let name = if counts.is_some() { "Counts" } else { "Table" };
    if let Some(table) = table {
        let numbered = counts.map(|counts| with_days_as_numbers(table, counts));
        write_rows(workbook.add_worksheet().set_name(name)?, numbered.as_ref().unwrap_or(table))?;
    }
    if let Some(counts) = counts {
        maps::add_sheets(&mut workbook, counts)?;
        summary::add_sheet(&mut workbook, counts)?;
    }
    if let Some(usage) = usage {
        usage::add_sheets(&mut workbook, usage)?;
    }
    workbook.save_to_buffer()
}

/// As text, the days of a month would sort as 1, 10, 11.
fn with_days_as_numbers(table: &Table, counts: &Counts) -> Table {
    let labels = counts.job().puzzle().board().labels();
    let days = Vec::from_iter(labels.iter().filter_map(|label| match label.meaning {
        Meaning::Day(day) if label.name == day.to_string() => {
            Some((Value::from(label.name.as_str()), u64::from(day)))
        }
        _ => None,
    }));
    let number = |value: &Value| {
        days.iter().find(|day| day.0 == *value).map_or_else(|| value.clone(), |day| day.1.into())
    };
    Table::of(table.columns(), table.rows().map(|row| row.iter().map(number)))
}

fn write_rows(sheet: &mut Worksheet, table: &Table) -> Result<(), XlsxError> {
    let last = (table.rows().len() as u32, table.columns().len() as u16 - 1);
    let text = as_text().set_indent(1);
    let mut widths = vec![0; table.columns().len()];
    for (row, values) in (1..).zip(table.rows()) {
        for ((column, value), width) in (0..).zip(values).zip(&mut widths) {
            *width = value.to_string().width().max(*width);
            write_value(sheet, (row, column), value, &text)?;
        }
    }
    for ((column, name), width) in (0..).zip(table.columns()).zip(widths) {
        let is_text = table.rows().any(|row| matches!(row[usize::from(column)], Value::Text(_)));
        sheet.write_string_with_format(0, column, name, &as_heading(!is_text))?;
        sheet
            .set_column_width(column, (width * 4 / 3 + 3).max(name.width() + 6).min(100) as f64)?;
    }
    sheet.autofilter(0, 0, last.0, last.1)?.set_freeze_panes(1, 0)?.set_row_height(0, 22)?;
    sheet.set_repeat_rows(0, 0)?.set_print_fit_to_pages(1, 0);
    allow_digits_as_text(sheet, last)
}

fn write_value(
    sheet: &mut Worksheet,
    (row, column): (u32, u16),
    value: &Value,
    text: &Format,
) -> Result<(), XlsxError> {
    static WHOLE: LazyLock<Format> = LazyLock::new(|| as_number(0));
    match value {
        Value::Text(label) => sheet.write_string_with_format(row, column, &**label, text)?,
        Value::Count(count) => write_count(sheet, (row, column), count, &WHOLE)?,
        Value::Cost(cost) => match cost.to_string() {
            digits if digits.matches(char::is_numeric).count() > 15 => {
                sheet.write_string_with_format(row, column, digits, text)?
            }
            digits => sheet.write_number_with_format(
                row,
                column,
                cost.to_f64(),
                &as_number(digits.split('.').nth(1).map_or(0, str::len)),
            )?,
        },
        Value::Decimal(number, decimals) if number.is_finite() => {
            sheet.write_number_with_format(row, column, *number, &as_number(*decimals))?
        }
        Value::Empty | Value::Decimal(..) => sheet,
    };
    Ok(())
}

/// Writes a count as a number, or as text where a number would lose digits.
fn write_count<'s>(
    sheet: &'s mut Worksheet,
    (row, column): (u32, u16),
    count: &Count,
    format: &Format,
) -> Result<&'s mut Worksheet, XlsxError> {
    match count.to_u64().filter(|&number| number <= LARGEST_EXACT) {
        Some(number) => sheet.write_number_with_format(row, column, number as f64, format),
        None => sheet.write_string_with_format(row, column, count.to_string(), format),
    }
}

/// Stops Excel from flagging the label `6`, or a very long count, as a mistake.
fn allow_digits_as_text(sheet: &mut Worksheet, (row, column): (u32, u16)) -> Result<(), XlsxError> {
    sheet.ignore_error_range(0, 0, row, column, IgnoreError::NumberStoredAsText).map(drop)
}

/// Starts a sheet that is for looking at, with its title in the first two rows.
fn titled_sheet<'w>(
    workbook: &'w mut Workbook,
    name: &str,
    [title, subtitle]: [&str; 2],
) -> Result<&'w mut Worksheet, XlsxError> {
    let sheet = workbook.add_worksheet().set_name(name)?;
    sheet.set_screen_gridlines(false).set_landscape().set_print_fit_to_pages(1, 0);
    sheet.set_row_height(0, 28)?;
    sheet.write_string_with_format(0, 0, title, &as_title())?;
    sheet.write_string_with_format(1, 0, subtitle, &as_remark())
}

fn colour(ink: Ink) -> Color {
    Color::RGB(ink.light.0)
}

/// Stays text even when the cell is edited.
fn as_text() -> Format {
    Format::new().set_num_format("@")
}

fn as_number(decimals: usize) -> Format {
    let pattern = format!("#,##0.{}", "0".repeat(decimals));
    let format = Format::new().set_num_format(pattern.trim_end_matches('.'));
    format.set_align(FormatAlign::Right).set_indent(2)
}

fn as_title() -> Format {
    as_text().set_bold().set_font_size(16).set_font_color(colour(palette::TEXT))
}

fn as_remark() -> Format {
    as_text().set_font_color(colour(palette::MUTED))
}

/// A heading over numbers is aligned right, and indented to leave room for a filter button.
fn as_heading(is_numeric: bool) -> Format {
    let format = as_text().set_bold().set_align(FormatAlign::VerticalCenter);
    let format = match is_numeric {
        true => format.set_align(FormatAlign::Right).set_indent(2),
        false => format.set_indent(1),
    };
    format.set_background_color(colour(palette::SCREEN_TRAY.frame)).set_font_color(Color::White)
}
