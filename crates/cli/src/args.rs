//! The options that say where a result goes and in what format.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum, ValueHint};
use serde::{Deserialize, Serialize};

use super::{Destination, TableWriter, warn};
use dlx_output::PictureFormat;

/// `-o FILE`.
#[derive(Args, Clone, Debug)]
pub struct OutputArg {
    /// Write to this file, which is replaced only once the result is complete
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(help_heading = "Output")]
    pub output: Option<PathBuf>,
}

impl OutputArg {
    /// Checks that the result can be written. Call it before the work starts.
    pub fn open(&self) -> Result<Destination> {
        Destination::open(self.output.as_deref())
    }

    /// The format that the file's extension names, by the format's name or one of its aliases.
    pub fn implied_format<F: ValueEnum>(&self) -> Option<F> {
        F::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok()
    }
}

/// The formats of a table.
#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "clap would print a line for each")]
pub enum TableFormat {
    Csv,
    Tsv,
    Json,
    #[value(alias = "md")]
    Markdown,
    Xlsx,
    Bfile,
}

/// `-o`, `--format`, `--delimiter` and `--bom`.
#[derive(Args, Clone, Debug)]
pub struct TableArgs {
    /// Where the table goes.
    #[command(flatten)]
    pub output: OutputArg,
    /// The table's format [default: by the extension of -o, else csv]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    pub format: Option<TableFormat>,
    /// Separate CSV fields with this; ';' suits spreadsheets with decimal commas
    #[arg(long, value_name = "CHAR", value_parser = parse_delimiter, help_heading = "Output")]
    delimiter: Option<u8>,
    /// Start CSV or TSV with a byte-order mark, which Excel needs for labels beyond ASCII
    #[arg(long, help_heading = "Output")]
    bom: bool,
}

/// The options of a table but `-o`, which a shard hands on to `merge`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableStyle {
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<TableFormat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    delimiter: Option<u8>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    bom: bool,
}

fn parse_delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" | b"\t" => Ok(b'\t'),
        &[mark] if mark == b' ' || mark.is_ascii_punctuation() && mark != b'"' => Ok(mark),
        _ => Err("give one punctuation mark, such as ';', or 'tab'"),
    }
}

impl TableArgs {
    fn check(&self, format: TableFormat) -> Result<()> {
        ensure!(
            matches!(format, TableFormat::Csv | TableFormat::Tsv)
                || (self.delimiter.is_none() && !self.bom),
            "--delimiter and --bom apply only to CSV and TSV; leave them out or use --format csv"
        );
        Ok(())
    }

    /// Checks and returns the options that do not depend on where the table goes.
    pub fn style(&self) -> Result<TableStyle> {
        self.check(self.format.unwrap_or(TableFormat::Csv))?;
        Ok(TableStyle { format: self.format, delimiter: self.delimiter, bom: self.bom })
    }

    /// The separator that was asked for.
    pub fn delimiter(&self) -> Option<u8> {
        self.delimiter
    }

    /// The same options for an output that has no separator, where `--delimiter` was for the input.
    #[must_use]
    pub fn without_delimiter_unless(&self, is_table: bool) -> Self {
        let format = self.format.or(self.output.implied_format());
        let applies =
            is_table && matches!(format, None | Some(TableFormat::Csv | TableFormat::Tsv));
        TableArgs { delimiter: self.delimiter.filter(|_| applies), ..self.clone() }
    }

    /// Fills in from `style` what these options leave open.
    pub fn or_style(mut self, style: TableStyle) -> Self {
        self.format = self
            .format
            .or(self.output.implied_format().filter(|_| style.format.is_some()))
            .or(style.format);
        if matches!(
            self.format.or(self.output.implied_format()),
            None | Some(TableFormat::Csv | TableFormat::Tsv)
        ) {
            self.delimiter = self.delimiter.or(style.delimiter);
            self.bom |= style.bom;
        }
        self
    }

    /// Whether `-o` has the extension of a picture, and no `--format` says that this is meant.
    pub fn is_named_as_picture(&self) -> bool {
        self.format.is_none()
            && self.output.output.as_deref().and_then(PictureFormat::named_by).is_some()
    }

    /// Checks the options and the destination. Call it before the work starts.
    pub fn open(&self) -> Result<TableWriter> {
        let chosen = self.format.or(self.output.implied_format());
        let format = chosen.unwrap_or(TableFormat::Csv);
        self.check(format)?;
        let destination = self.output.open()?;
        if format == TableFormat::Xlsx && destination.is_terminal() {
            bail!("a workbook cannot be shown on a terminal; add -o FILE.xlsx");
        }
        if self.is_named_as_picture() {
            warn("the file of -o gets text, and no picture");
        }
        let extension = self.output.output.as_ref().and_then(|path| path.extension());
        if chosen.is_none()
            && extension.is_some_and(|it| {
                ["xls", "ods", "numbers"].iter().any(|own| it.eq_ignore_ascii_case(own))
            })
        {
            warn("the file of -o gets CSV; for a workbook, end its name in .xlsx");
        }
        let usual = if format == TableFormat::Tsv { b'\t' } else { b',' };
        let delimiter = self.delimiter.unwrap_or(usual);
        Ok(TableWriter {
            destination,
            format,
            is_named: chosen.is_some(),
            delimiter,
            bom: self.bom,
        })
    }
}
