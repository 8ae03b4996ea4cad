//! `usage`: how often each piece covers each cell, or is turned over.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, ValueHint};
use dlx_cli::{TableArgs, exit, human_time, note};
use dlx_output::Table;
use dlx_puzzle::Encoding;
use dlx_puzzle::study::Usage;
use dlx_puzzle::text::{counted, grouped};

use crate::pictures::UsageMapWriter;
use crate::position::PositionArgs;
use crate::search::{EngineArgs, watched};
use crate::select::{PuzzleArgs, WhenArgs, scope};

#[derive(Args, Debug)]
pub struct UsageArgs {
    #[command(flatten)]
    when: WhenArgs,
    /// Sum over every set of cells that can stay open
    #[arg(long, visible_alias = "all", conflicts_with_all = ["WhenArgs", "dates"])]
    #[arg(help_heading = "Table")]
    all_pairs: bool,
    /// Sum over every real date, and every weekday if the board has them
    #[arg(long, conflicts_with = "WhenArgs", help_heading = "Table")]
    dates: bool,
    /// A row for each piece and cell, or for each piece with how often it is turned over
    #[arg(long, default_value = "cell", ignore_case = true, help_heading = "Table")]
    by: By,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    table: TableArgs,
    /// Also draw a board for each piece, in an SVG, PNG or text file; without a file, on standard
    /// output in place of the table
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    #[arg(num_args = 0..=1, default_missing_value = "-")]
    heat_map: Option<PathBuf>,
}

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum By {
    Cell,
    Piece,
}

impl UsageArgs {
    pub fn run(&self) -> Result<()> {
        let started = Instant::now();
        // First, because `--heat-map Oct 6` takes the month for its file.
        let maps = self.heat_map.as_deref().map(UsageMapWriter::open).transpose()?;
        ensure!(
            !self.table.is_named_as_picture(),
            "-o takes the table; for a picture, give that file to --heat-map"
        );
        let puzzle = self.puzzle.load()?;
        let (open, placed) =
            self.position.for_any(&puzzle, &self.when, self.dates, self.all_pairs)?;
        let encoding = Encoding::new(&puzzle, &open, &placed)?;
        let is_stdout = |path: Option<&Path>| path == Some(Path::new("-"));
        let table_file = self.table.output.output.as_deref();
        let omits_table =
            is_stdout(self.heat_map.as_deref()) && (table_file.is_none() || is_stdout(table_file));
        let writer = self.table.open()?;

        let usage =
            watched("counting", &self.engine.solver(), |solver| Usage::of(&encoding, solver))?;

        let title = scope(&puzzle, &open);
        let drawn = maps.map_or(Ok(()), |maps| maps.write(&usage, &title));
        let written = match self.by {
            _ if omits_table => Ok(()),
            By::Cell => writer.write_usage(&usage),
            By::Piece => writer.write(&Table::of_flips(&usage)),
        };
        exit::worst([drawn, written])?;

        let (total, time) = (counted(&usage.solutions, "solution"), human_time(started.elapsed()));
        let mut lines = vec![format!("{title}: {total} ({time})")];
        for piece in usage.pieces.iter().filter(|_| !usage.solutions.is_zero() && !omits_table) {
            let (cell, name) = (piece.favourite(), &puzzle.piece(piece.piece).name);
            let (most, cell) = (&piece.cells[cell.index()], puzzle.board().cell_name(cell));
            lines.push(format!("{name} lies most on {cell}, in {}", grouped(most)));
        }
        note(lines.join("\n  "));
        Ok(())
    }
}
