//! Writing a table in its format, whole or as it is made.

use std::io::Write;

use anyhow::{Result, ensure};
use dlx_output::xlsx::{self, Contents};
use dlx_output::{Table, Value, delimited, json, markdown};
use dlx_puzzle::study::{Counts, Usage};

use super::{Destination, TableFormat, warn};

/// A checked destination with a table format.
#[derive(Debug)]
pub struct TableWriter {
    /// Where the table goes.
    pub destination: Destination,
    /// How it is written.
    pub format: TableFormat,
    /// Whether the user chose the format.
    pub(super) is_named: bool,
    pub(super) delimiter: u8,
    pub(super) bom: bool,
}

impl TableWriter {
    /// Refuses a table that the format cannot hold. Call it before the work starts.
    pub fn check_rows(&self, rows: usize) -> Result<()> {
        ensure!(
            self.format != TableFormat::Xlsx || rows <= xlsx::MAX_ROWS,
            "the table has {rows} rows and a sheet holds {}; write it as CSV",
            xlsx::MAX_ROWS
        );
        Ok(())
    }

    /// Writes the table.
    pub fn write(&self, table: &Table) -> Result<()> {
        self.check_rows(table.rows().len())?;
        self.destination.write(|out| Ok(self.encode(table, out)?))
    }

    /// Writes a table that was made from `counts`. A workbook gets heat maps and a summary too, and
    /// the sheets of `usage`.
    pub fn write_counts(
        &self,
        table: &Table,
        counts: &Counts,
        usage: Option<&Usage>,
    ) -> Result<()> {
        if self.format != TableFormat::Xlsx {
            return self.write(table);
        }
        self.check_rows(table.rows().len())?;
        let counts = Some(counts).filter(|counts| counts.values().len() > 1);
        let contents = Contents { table: Some(table), counts, usage };
        self.destination.write(|out| Ok(xlsx::write(contents, out)?))
    }

    /// Writes the usage of each piece and cell. A workbook gets the flips and heat maps too.
    pub fn write_usage(&self, usage: &Usage) -> Result<()> {
        if self.format != TableFormat::Xlsx {
            return self.write(&Table::of_cells(usage));
        }
        let contents = Contents { usage: Some(usage), ..Contents::default() };
        self.destination.write(|out| Ok(xlsx::write(contents, out)?))
    }

    /// Writes a result that is one number: bare as CSV, TSV or JSON, else as a table of one field.
    pub fn write_number(&self, name: &str, number: impl Into<Value>) -> Result<()> {
        let number = number.into();
        if matches!(self.format, TableFormat::Markdown | TableFormat::Xlsx) {
            return self.write(&Table::of([name], [[number]]));
        }
        if self.is_named {
            self.warn_of_rounding([&number]);
        }
        self.destination.write(|out| match (&number, self.format) {
            (Value::Text(text), TableFormat::Json) => Ok(writeln!(out, "{text:?}")?),
            _ => Ok(writeln!(out, "{number}")?),
        })
    }

    /// Warns of a count that the usual readers of the format would change.
    fn warn_of_rounding<'v>(&self, values: impl IntoIterator<Item = &'v Value>) -> bool {
        let (largest, what) = match self.format {
            TableFormat::Json => (
                1 << 53,
                "is past 2^53; it is written in full, but JavaScript and other readers of JSON round it",
            ),
            TableFormat::Csv | TableFormat::Tsv => (
                xlsx::LARGEST_EXACT,
                "has over 15 digits; it is written in full, but a spreadsheet rounds it",
            ),
            TableFormat::Markdown | TableFormat::Xlsx | TableFormat::Bfile => return false,
        };
        let is_any = values
            .into_iter()
            .any(|value| matches!(value, Value::Count(count) if *count > largest.into()));
        if is_any {
            warn(format_args!("a count {what}, so read it as text, or use --format xlsx"));
        }
        is_any
    }

    /// Writes the table as part of something longer.
    pub fn encode(&self, table: &Table, out: &mut dyn Write) -> std::io::Result<()> {
        let mut encoder = Encoder::new(self, out);
        encoder.push(table)?;
        encoder.finish()
    }

    /// Writes a table whose rows `body` hands over in batches. Each batch is flushed at once, except
    /// in Markdown and XLSX, which need all the rows first.
    pub fn stream<T>(
        &self,
        body: impl FnOnce(&mut dyn FnMut(&Table) -> Result<()>) -> Result<T>,
    ) -> Result<T> {
        self.destination.stream(|out| {
            let mut encoder = Encoder::new(self, out);
            let value =
                body(&mut |table| Ok(encoder.push(table).and_then(|()| encoder.out.flush())?))?;
            encoder.finish()?;
            Ok(value)
        })
    }
}

/// Writes a table in batches of rows. The first batch may be empty.
struct Encoder<'a> {
    writer: &'a TableWriter,
    out: &'a mut dyn Write,
    /// The rows written so far; none before the first batch.
    rows: Option<usize>,
    /// For a format that needs all the rows first.
    held: Option<Table>,
    has_warned: bool,
}

impl<'a> Encoder<'a> {
    fn new(writer: &'a TableWriter, out: &'a mut dyn Write) -> Self {
        Encoder { writer, out, rows: None, held: None, has_warned: false }
    }

    fn push(&mut self, table: &Table) -> std::io::Result<()> {
        let (TableWriter { format, delimiter, bom, .. }, earlier) = (self.writer, self.rows);
        self.has_warned = self.has_warned || self.writer.warn_of_rounding(table.rows().flatten());
        self.rows = Some(earlier.unwrap_or(0) + table.rows().len());
        if earlier.is_none() {
            let start = if *format == TableFormat::Json { json::BRACKETS[0] } else { "" };
            write!(self.out, "{}{start}", if *bom { "\u{feff}" } else { "" })?;
        }
        match (format, &mut self.held) {
            (TableFormat::Csv | TableFormat::Tsv, _) => {
                delimited::write(table, *delimiter, earlier.is_none(), self.out)?
            }
            (TableFormat::Bfile, _) => delimited::write(table, b' ', false, self.out)?,
            (TableFormat::Json, _) => json::write_rows(table, earlier.unwrap_or(0), self.out)?,
            (TableFormat::Markdown | TableFormat::Xlsx, Some(held)) => held.append(table.clone()),
            (TableFormat::Markdown | TableFormat::Xlsx, held) => *held = Some(table.clone()),
        }
        Ok(())
    }

    fn finish(self) -> std::io::Result<()> {
        match (self.writer.format, &self.held) {
            (TableFormat::Json, _) => self.out.write_all(json::BRACKETS[1].as_bytes()),
            (TableFormat::Markdown, Some(table)) => markdown::write(table, self.out),
            (_, Some(table)) => {
                xlsx::write(Contents { table: Some(table), ..Contents::default() }, self.out)
            }
            (_, None) => Ok(()),
        }
    }
}
