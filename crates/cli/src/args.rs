//! The options that say where a result goes and in what format.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum, ValueHint};
use serde::{Deserialize, Serialize};

use super::{Destination, TableWriter, warn};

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
        F::from_str(self.extension()?, true).ok()
    }

    /// The file's extension.
    pub fn extension(&self) -> Option<&str> {
        self.output.as_ref()?.extension()?.to_str()
    }

    /// Whether the file has one of these extensions, in any letter case.
    pub fn has_extension(&self, names: &[&str]) -> bool {
        self.extension().is_some_and(|own| names.iter().any(|name| own.eq_ignore_ascii_case(name)))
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

impl TableFormat {
    /// Whether `--delimiter` and `--bom` apply.
    pub fn is_delimited(self) -> bool {
        matches!(self, TableFormat::Csv | TableFormat::Tsv)
    }
}

/// `-o`, `--format`, `--delimiter` and `--bom`.
#[derive(Args, Clone, Debug)]
pub struct TableArgs {
    /// Where the table goes.
    #[command(flatten)]
    pub output: OutputArg,
    #[command(flatten)]
    style: TableStyle,
}

/// The options of a table other than `-o`. A shard stores them in its part, for `merge` to apply.
#[derive(Args, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableStyle {
    /// The table's format [default: by the extension of -o, else csv]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<TableFormat>,
    /// Separate CSV fields with this; ';' suits spreadsheets with decimal commas
    #[arg(long, value_name = "CHAR", value_parser = parse_delimiter, help_heading = "Output")]
    #[serde(skip_serializing_if = "Option::is_none")]
    delimiter: Option<u8>,
    /// Start CSV or TSV with a byte-order mark, which Excel needs for labels beyond ASCII
    #[arg(long, help_heading = "Output")]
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
    /// The format that `--format` names, or else the extension of `-o`.
    pub fn chosen_format(&self) -> Option<TableFormat> {
        self.style.format.or(self.output.implied_format())
    }

    /// Whether the table will be CSV or TSV.
    pub fn is_delimited(&self) -> bool {
        self.chosen_format().is_none_or(TableFormat::is_delimited)
    }

    fn check(&self, format: Option<TableFormat>) -> Result<()> {
        ensure!(
            format.is_none_or(TableFormat::is_delimited)
                || (self.style.delimiter.is_none() && !self.style.bom),
            "--delimiter and --bom apply only to CSV and TSV; leave them out or use --format csv"
        );
        Ok(())
    }

    /// Checks and returns the options that do not depend on where the table goes.
    pub fn style(&self) -> Result<TableStyle> {
        self.check(self.style.format).map(|()| self.style.clone())
    }

    /// The separator that was asked for.
    pub fn delimiter(&self) -> Option<u8> {
        self.style.delimiter
    }

    /// Drops `--delimiter`, for a command that has applied it to its input instead.
    pub fn clear_delimiter(&mut self) {
        self.style.delimiter = None;
    }

    /// Takes from `style` each option that was not given here.
    pub fn or_style(mut self, style: TableStyle) -> Self {
        if self.chosen_format().is_none() {
            self.style.format = style.format;
        }
        if self.is_delimited() {
            self.style.delimiter = self.style.delimiter.or(style.delimiter);
            self.style.bom |= style.bom;
        }
        self
    }

    /// Whether `-o` has the extension of a picture, and no `--format` says that this is meant.
    pub fn is_named_as_picture(&self) -> bool {
        self.style.format.is_none() && self.output.has_extension(&["svg", "png"])
    }

    /// Checks the options and the destination. Call it before the work starts.
    pub fn open(&self) -> Result<TableWriter> {
        let chosen = self.chosen_format();
        self.check(chosen)?;
        let (format, destination) = (chosen.unwrap_or(TableFormat::Csv), self.output.open()?);
        if format == TableFormat::Xlsx && destination.is_terminal() {
            bail!("a workbook cannot be shown on a terminal; add -o FILE.xlsx");
        }
        if self.is_named_as_picture() {
            warn("the file of -o gets text, and no picture");
        }
        if chosen.is_none() && self.output.has_extension(&["xls", "ods", "numbers"]) {
            warn("the file of -o gets CSV; for a workbook, end its name in .xlsx");
        }
        let usual = if format == TableFormat::Tsv { b'\t' } else { b',' };
        let (delimiter, bom) = (self.style.delimiter.unwrap_or(usual), self.style.bom);
        Ok(TableWriter { destination, format, is_named: chosen.is_some(), delimiter, bom })
    }
}
