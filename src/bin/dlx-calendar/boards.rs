//! Where boards go, as text, JSON, SVG or PNG.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use dlx_cli::{Destination, OutputArg};
use dlx_output::PictureFormat;
use dlx_output::board::terminal::{self, Colours};
use dlx_puzzle::Solution;
use dlx_puzzle::text::grouped;

/// The most boards on a contact sheet.
const SHEET_LIMIT: usize = 12_000;

/// The formats of a solution.
#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolutionFormat {
    #[value(alias = "txt")]
    Text,
    Json,
    Svg,
    Png,
}

/// `-o` and `--format`, for commands that show boards.
#[derive(Args, Clone, Debug)]
pub struct SolutionArgs {
    /// Where the boards go.
    #[command(flatten)]
    pub output: OutputArg,
    /// The format [default: by the extension of -o, else text]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    pub format: Option<SolutionFormat>,
}

impl SolutionArgs {
    /// Checks the options and the destination. Call it before the work starts.
    pub fn open(&self) -> Result<SolutionWriter> {
        let chosen = self.format.or(self.output.implied_format());
        let others = ["jpg", "jpeg", "gif", "webp", "pdf", "html", "csv", "xlsx"];
        ensure!(
            chosen.is_some() || !self.output.has_extension(&others),
            "a board cannot be written as .{}; use .txt, .json, .svg or .png",
            self.output.extension().unwrap_or_default()
        );
        let format = chosen.unwrap_or(SolutionFormat::Text);
        let destination = self.output.open()?;
        if format == SolutionFormat::Png && destination.is_terminal() {
            bail!("a PNG cannot be shown on a terminal; add -o FILE.png");
        }
        Ok(SolutionWriter { destination, format })
    }
}

/// A checked destination with a format for boards.
#[derive(Debug)]
pub struct SolutionWriter {
    /// Where the boards go.
    pub destination: Destination,
    /// How they are written.
    pub format: SolutionFormat,
}

impl SolutionWriter {
    /// Writes the positions. A picture shows them under `title`, several as a contact sheet.
    pub fn write<'p>(
        &self,
        title: &str,
        positions: impl IntoIterator<Item = Solution<'p>>,
    ) -> Result<()> {
        let produce = |emit: &mut dyn FnMut(_) -> _| positions.into_iter().try_for_each(emit);
        self.stream(|_| title.to_owned(), produce).map(drop)
    }

    /// Writes the positions that `produce` emits, and returns how many there were. Text and JSON are
    /// written as they come. A picture is drawn at the end, under the `title` for that number.
    pub fn stream<'p>(
        &self,
        title: impl FnOnce(usize) -> String,
        produce: impl FnOnce(&mut dyn FnMut(Solution<'p>) -> Result<()>) -> Result<()>,
    ) -> Result<usize> {
        let format = match self.format {
            SolutionFormat::Svg => PictureFormat::Svg,
            SolutionFormat::Png => PictureFormat::Png,
            SolutionFormat::Text | SolutionFormat::Json => return self.stream_lines(produce),
        };
        let mut positions = Vec::new();
        produce(&mut |position| {
            ensure!(
                positions.len() < SHEET_LIMIT,
                "a picture holds at most {} boards, and there are more; \
                 ask for fewer, or use --format text or json",
                grouped(SHEET_LIMIT)
            );
            positions.push(position);
            Ok(())
        })?;
        let drawing = dlx_output::board::card(&title(positions.len()), &positions);
        self.destination.write(|out| Ok(drawing.write(format, out)?))?;
        Ok(positions.len())
    }

    /// Whether boards are drawn for a person to look at, with dots on flipped pieces.
    pub fn is_drawn(&self) -> bool {
        match self.format {
            SolutionFormat::Text => self.destination.is_terminal(),
            format => format != SolutionFormat::Json,
        }
    }

    fn stream_lines<'p>(
        &self,
        produce: impl FnOnce(&mut dyn FnMut(Solution<'p>) -> Result<()>) -> Result<()>,
    ) -> Result<usize> {
        let is_json = self.format == SolutionFormat::Json;
        let colours = self.is_drawn().then(Colours::detect);
        self.destination.stream(|out| {
            let mut count = 0;
            produce(&mut |position| {
                count += 1;
                if is_json {
                    return Ok(write_json(&position, count == 1, out)?);
                }
                let gap = if count == 1 { "" } else { "\n" };
                match colours {
                    Some(colours) => write!(out, "{gap}{}", terminal::draw(&position, colours))?,
                    None => writeln!(out, "{gap}{position}")?,
                }
                Ok(())
            })?;
            if is_json {
                writeln!(out, "{}", if count == 0 { "[]" } else { "\n]" })?;
            }
            Ok(count)
        })
    }
}

/// One element of the list, on a line of its own.
fn write_json(position: &Solution<'_>, is_first: bool, out: &mut dyn Write) -> std::io::Result<()> {
    write!(out, "{}\n  ", if is_first { "[" } else { "," })?;
    out.write_all(&serde_json::to_vec(position)?)
}
