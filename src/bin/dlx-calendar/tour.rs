//! `tour`: one solution a day, with the fewest pieces moved.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::{Args, ValueHint};
use dlx_cli::exit::Failed;
use dlx_cli::{TableArgs, human_time, note, warn, with_progress};
use dlx_output::Table;
use dlx_puzzle::study::{NoTour, Tour};
use dlx_puzzle::text::{counted, grouped};
use dlx_puzzle::{Date, Puzzle, Solution, date_range};

use crate::position::read_board;
use crate::search::{LimitArgs, limits_proof};
use crate::select::{PuzzleArgs, today};

#[derive(Args, Debug)]
#[command(mut_arg("memory_limit", limits_proof("the moves")))]
pub struct TourArgs {
    /// The first day
    #[arg(long, value_name = "DATE", default_value = "today")]
    from: String,
    /// The last day
    #[arg(long, value_name = "DATE")]
    to: String,
    /// Count the first day's moves from this board, in the text that `solve` prints; - is standard
    /// input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    start: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    table: TableArgs,
}

impl TourArgs {
    pub fn run(&self) -> Result<()> {
        let started = Instant::now();
        let puzzle = self.puzzle.load()?;
        let days = date_range(puzzle.board(), &self.from, &self.to, today)?;
        let start = self.start.as_deref().map(|path| read_board(&puzzle, path)).transpose()?;
        let writer = self.table.open()?;
        writer.check_rows(days.len())?;

        let tour = find(&puzzle, start.as_ref(), &days, &self.limits)?;
        writer.write(&table(&tour))?;

        let moved = tour.pieces_moved();
        note(format_args!(
            "{}: {} {} over {}, {} ({})",
            puzzle.name(),
            grouped(moved),
            if moved == 1 { "piece moves" } else { "pieces move" },
            counted(days.len(), "day"),
            if tour.kept_per_day.is_none() { "the fewest possible" } else { "perhaps too many" },
            human_time(started.elapsed()),
        ));
        Ok(())
    }
}

/// Finds a tour under a progress bar, and warns if it is not proved the cheapest.
pub fn find<'p>(
    puzzle: &'p Puzzle,
    start: Option<&Solution>,
    days: &[Date],
    limits: &LimitArgs,
) -> Result<Tour<'p>> {
    let effort = limits.effort();
    let work = || Tour::find(puzzle, start, days, &effort);
    let tour = match with_progress("touring", || effort.progress(), work) {
        Ok(tour) => tour,
        Err(NoTour::Puzzle(error)) => return Err(error.into()),
        Err(unsolvable) => {
            let may_flip = puzzle.pieces().iter().all(|piece| piece.flip);
            let or_flip = if may_flip { "" } else { ", or try --flip all" };
            return Err(Failed(format!("{unsolvable}\nhelp: choose other days{or_flip}")).into());
        }
    };
    if let Some(kept) = tour.kept_per_day {
        warn(format_args!(
            "this tour is not proved the cheapest: it is the best found while keeping {} \
             solutions a day, all that fit in --memory-limit; raise the limit for a proof",
            grouped(kept)
        ));
    }
    Ok(tour)
}

/// A row for each day.
pub fn table(tour: &Tour) -> Table {
    let rows = tour.stops.iter().map(|stop| {
        [stop.date.to_string().into(), stop.moved.len().into(), one_line(&stop.solution).into()]
    });
    Table::of(["date", "pieces_moved", "solution"], rows)
}

/// The plain-text board, its rows joined by `/`.
fn one_line(solution: &Solution) -> String {
    solution.words().iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
}
