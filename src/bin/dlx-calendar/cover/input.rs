//! The file that `cover` reads, and the options that say how.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum, ValueHint};
use dlx_cli::{Input, note, warn};
use dlx_cover::format::{Advice, Document, Hints, ParseError, read_dlx, read_matrix, read_orlib};
use dlx_puzzle::Puzzle;
use dlx_puzzle::text::{decode, without_fence};

const MAX_BYTES: u64 = 1 << 30;

#[derive(Args)]
pub struct InputArgs {
    /// A problem in Knuth's format, or a 0/1 matrix as .csv or .tsv; - reads standard input.
    /// Several files give a table of their counts
    #[arg(required_unless_present_any = ["header", "cheapest"], value_hint = ValueHint::FilePath)]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The file's format [default: by its extension, else dlx]
    #[arg(long, value_name = "FORMAT", ignore_case = true, help_heading = "Input")]
    input_format: Option<InputFormat>,
    /// A row of the matrix names the items [default: guessed]
    #[arg(long, value_name = "yes|no", num_args = 0..=1, default_missing_value = "yes")]
    #[arg(help_heading = "Input")]
    header: Option<PathBuf>,
    /// The same as --header no
    #[arg(long, overrides_with = "header", help_heading = "Input")]
    no_header: bool,
    /// The first column of the matrix names the options [default: guessed]
    #[arg(long, help_heading = "Input")]
    row_names: bool,
    /// The first column of the matrix is an item
    #[arg(long, overrides_with = "row_names", help_heading = "Input")]
    no_row_names: bool,
    /// The column of the matrix that has each option's cost, by its heading or its number
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    cost_column: Option<String>,
    /// The decimal mark in the column of costs [default: detected from its cells]
    #[arg(long, value_name = "MARK", requires = "cost_column", help_heading = "Input")]
    decimal_mark: Option<DecimalMark>,
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
enum DecimalMark {
    #[value(alias = ".")]
    Point,
    #[value(alias = ",")]
    Comma,
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
enum InputFormat {
    #[value(alias = "knuth")]
    Dlx,
    Csv,
    #[value(alias = "tab")]
    Tsv,
    Orlib,
}

impl InputArgs {
    pub fn has_file(&self) -> bool {
        self.paths_and_hints().is_ok_and(|(paths, _)| !paths.is_empty())
    }

    /// The files to read, of which there must be at least one. `taken` is a file that clap has parsed
    /// as the optional value of `--cheapest`.
    pub fn paths<'a>(&'a self, taken: Option<&'a Path>) -> Result<Vec<&'a Path>> {
        let paths =
            Vec::from_iter(self.paths_and_hints()?.0.iter().map(PathBuf::as_path).chain(taken));
        ensure!(
            !paths.is_empty(),
            "there is no problem to read; name a file, or - for standard input"
        );
        Ok(paths)
    }

    /// Whether the file is read as a matrix, which has a separator.
    pub fn is_matrix(&self, path: &Path) -> bool {
        match self.input_format.or_else(|| format_of(path)) {
            Some(format) => matches!(format, InputFormat::Csv | InputFormat::Tsv),
            None => self.has_hints(),
        }
    }

    fn has_hints(&self) -> bool {
        let flags = [self.no_header, self.row_names, self.no_row_names];
        self.header.is_some() || self.cost_column.is_some() || flags.contains(&true)
    }

    /// Reads the problem, and prints how it was read and what was dropped.
    pub fn read(&self, path: &Path, delimiter: Option<u8>) -> Result<Document> {
        let hints = Hints { delimiter, ..self.paths_and_hints()?.1 };
        let mut input = Input::open(path)?;
        let bytes = input.bytes(MAX_BYTES, "shorten its names or split it")?;
        let name = input.name();
        let document =
            self.parse(path, &bytes, hints).map_err(|fault| anyhow!("{name}: {fault}"))?;
        if let Some(reading) = &document.reading {
            note(format_args!("{name}: {reading}"));
        }
        for warning in document.problem.warnings() {
            warn(format_args!("{name}: {warning}"));
        }
        Ok(document)
    }

    fn paths_and_hints(&self) -> Result<(&[PathBuf], Hints<'_>)> {
        let word = self.header.as_ref().map(|word| word.to_string_lossy().to_lowercase());
        let (paths, header) = match (&self.files[..], word.as_deref()) {
            (files, None) => (files, self.no_header.then_some(false)),
            (files, Some("yes" | "true")) => (files, Some(true)),
            (files, Some("no" | "false")) => (files, Some(false)),
            // In `--header FILE`, the option has taken the file for its value.
            ([], Some(_)) => (self.header.as_slice(), Some(true)),
            (_, Some(word)) => bail!("--header takes yes or no, not `{word}`"),
        };
        let row_names = (self.row_names || self.no_row_names).then_some(self.row_names);
        let (cost_column, decimal_comma) =
            (self.cost_column.as_deref(), self.decimal_mark.map(|mark| mark == DecimalMark::Comma));
        Ok((paths, Hints { header, row_names, cost_column, decimal_comma, delimiter: None }))
    }

    fn parse(&self, path: &Path, bytes: &[u8], hints: Hints) -> Result<Document> {
        let named = self.input_format.or_else(|| format_of(path));
        let is_workbook =
            bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
        ensure!(!is_workbook, "this is a workbook or an archive; save its matrix as CSV");
        if bytes.starts_with(b"\x1f\x8b") {
            let is_matrix = named
                .or_else(|| format_of(&path.with_extension("")))
                .is_some_and(|format| matches!(format, InputFormat::Csv | InputFormat::Tsv));
            let format = if is_matrix { " --input-format csv" } else { "" };
            bail!("this is compressed; pipe it through zcat to `cover -{format}`");
        }
        let text = decode(bytes)?;
        let text = without_fence(&text);
        if self.is_matrix(path) {
            let advised = |fault: ParseError| {
                anyhow!("{fault}{}", fault.advice().map(in_options).unwrap_or_default())
            };
            return read_matrix(text, hints).map_err(advised);
        }
        ensure!(
            !self.has_hints(),
            "only a matrix has a header, row names or a column of costs; add --input-format csv if \
             it is one"
        );
        if named == Some(InputFormat::Orlib) {
            return Ok(read_orlib(text)?);
        }
        let has_options =
            |read: Result<Document, _>| read.is_ok_and(|it| it.problem.option_count() > 0);
        read_dlx(text).map_err(|fault| {
            if Puzzle::from_toml(text).is_ok() {
                anyhow!(
                    "this is a puzzle; count it with `count --all --puzzle FILE`, or make a problem \
                     of it with `matrix --all --puzzle FILE`"
                )
            } else if has_options(read_orlib(text)) {
                anyhow!("this is laid out as a problem of the OR-Library; add --input-format orlib")
            } else if has_options(read_matrix(text, hints)) {
                anyhow!("{fault}\nIf this is a 0/1 matrix, add --input-format csv")
            } else {
                fault.into()
            }
        })
    }
}

fn format_of(path: &Path) -> Option<InputFormat> {
    InputFormat::from_str(path.extension()?.to_str()?, true).ok()
}

/// The end of a message, with the option that settles its fault.
fn in_options(advice: &Advice) -> String {
    let for_shell =
        |word: &str| match word.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) {
            true => word.to_owned(),
            false => format!("'{}'", word.replace('\'', "'\\''")),
        };
    let option = match advice {
        Advice::Delimiter(mark) => {
            let mark = if *mark == b'\t' { "tab".into() } else { char::from(*mark).to_string() };
            format!("--delimiter {} if that separates the cells", for_shell(&mark))
        }
        Advice::Header => "--header if this row names the items".into(),
        Advice::HeaderOrNot => {
            "--header if it names the items, and --no-header if it is an option".into()
        }
        Advice::RowNames => "--row-names if this column names the options".into(),
        Advice::CostColumn(name) => {
            format!("--cost-column {} if it holds the options' costs", for_shell(name))
        }
        Advice::DecimalMark => "--decimal-mark point or --decimal-mark comma".into(),
    };
    format!(", or give {option}")
}
