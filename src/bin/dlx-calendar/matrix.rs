//! `matrix`: a puzzle as a problem in Knuth's format.

use anyhow::Result;
use clap::Args;
use dlx_cli::{OutputArg, note};
use dlx_cover::Item;
use dlx_puzzle::Open;
use dlx_puzzle::study::Matrix;
use dlx_puzzle::text::{grouped, printable};

use crate::position::PositionArgs;
use crate::select::{PuzzleArgs, WhenArgs};

/// Knuth's programs refuse a very long line, even a comment.
const MAX_COMMENT: usize = 200;

#[derive(Args, Debug)]
pub struct MatrixArgs {
    #[command(flatten)]
    when: WhenArgs,
    /// A single problem that covers all sets of cells that can stay open
    #[arg(long, visible_alias = "all", conflicts_with_all = ["WhenArgs", "dates"])]
    all_pairs: bool,
    /// A single problem that covers all real dates
    #[arg(long, conflicts_with = "WhenArgs")]
    dates: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    output: OutputArg,
}

impl MatrixArgs {
    pub fn run(&self) -> Result<()> {
        let puzzle = self.puzzle.load()?;
        let (open, placed) =
            self.position.for_any(&puzzle, &self.when, self.dates, self.all_pairs)?;
        let what = match &open {
            Open::Labels(labels) => puzzle.board().describe(labels),
            Open::Any => "any labels".to_owned(),
            _ => "any real date".to_owned(),
        };
        let matrix = Matrix::new(&puzzle, &open, &placed)?;
        let problem = matrix.problem();
        let what = if puzzle.open_area() == 0 { "nothing" } else { &what };
        let title = format!("{}, with {what} open", puzzle.name());
        let title: String = printable(&title).chars().take(MAX_COMMENT).collect();

        self.output.open()?.stream(|out| {
            writeln!(out, "| {title}")?;
            Ok(problem.write_dlx(out)?)
        })?;
        let is_plain = |item: &Item| item.is_once() || !item.primary;
        let needs = if problem.items().iter().all(is_plain) {
            ""
        } else {
            "; the multiplicities need DLX3"
        };
        let [items, options] = [problem.item_count(), problem.option_count()].map(grouped);
        note(format_args!("{title}: {items} items, {options} options{needs}"));
        Ok(())
    }
}
