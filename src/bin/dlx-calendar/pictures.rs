//! Where heat maps and plots go. Each file is checked before the work starts.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use dlx_cli::Destination;
use dlx_output::{Drawing, PictureFormat, heat};
use dlx_puzzle::Calendar;
use dlx_puzzle::study::{CountJob, Question, Usage};

/// A checked file for an SVG or a PNG.
pub struct PictureWriter(Destination, PictureFormat);

impl PictureWriter {
    /// For `count --heat-map`, which draws the pairs of the job if it has them, and else its dates.
    pub fn for_heat_map(path: &Path, job: &CountJob<'_>) -> Result<Self> {
        let format = PictureFormat::named_by(path);
        let format = format.context("--heat-map writes a picture; name a .svg or .png file")?;
        let has_dates = Calendar::of(job.puzzle()).is_ok();
        ensure!(
            has_dates || heat::leaves_pairs(job.puzzle()),
            "--heat-map draws dates or pairs of cells, and this puzzle has neither; leave it out"
        );
        ensure!(
            !matches!(job.question(), Question::One(_)),
            "--heat-map draws a whole table; give {} and name no date or cells",
            if has_dates { "--dates" } else { "--all-pairs" }
        );
        Ok(Self(Destination::named_by("--heat-map", path)?, format))
    }

    /// For `compare --plot`. A name without an extension gets SVG.
    pub fn for_plot(path: &Path) -> Result<Self> {
        let format =
            path.extension().map_or(Some(PictureFormat::Svg), |_| PictureFormat::named_by(path));
        let format = format.context("--plot draws a picture; name a .svg or .png file")?;
        Ok(Self(Destination::named_by("--plot", path)?, format))
    }

    pub fn write(&self, drawing: &Drawing) -> Result<()> {
        self.0.write(|out| Ok(drawing.write(self.1, out)?))
    }
}

/// For a heat map of each piece. Without a format it is text.
pub struct UsageMapWriter(Destination, Option<PictureFormat>);

impl UsageMapWriter {
    /// `-` is standard output.
    pub fn open(path: &Path) -> Result<Self> {
        let format = PictureFormat::named_by(path);
        ensure!(
            format.is_some()
                || path == "-"
                || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt")),
            "--heat-map cannot write `{}`; name a .svg, .png or .txt file, or give it last, without a \
             file, for the terminal",
            path.display()
        );
        Ok(Self(Destination::named_by("--heat-map", path)?, format))
    }

    /// `scope` says which solutions the usage is of.
    pub fn write(&self, usage: &Usage, scope: &str) -> Result<()> {
        self.0.write(|out| match self.1 {
            Some(format) => Ok(heat::usage::card(usage, scope).write(format, out)?),
            None => Ok(out.write_all(heat::usage::text(usage, self.0.is_terminal()).as_bytes())?),
        })
    }
}
