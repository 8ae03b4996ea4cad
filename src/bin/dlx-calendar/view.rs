//! `view`: one web page with the solutions and the heat maps.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};
use dlx_cli::{Input, OutputArg, note, warn};
use dlx_cover::Solver;
use dlx_output::viewer::{self, Options, Page};
use dlx_puzzle::study::{CountJob, Gallery, Question, Shelf, Tour};
use dlx_puzzle::text::{counted, grouped, printable};
use dlx_puzzle::{Calendar, Flips, Puzzle, Solution};

use crate::browser::{open_in_browser, temporary_page};
use crate::search::{SearchArgs, watched};
use crate::select::{PuzzleArgs, days, is_built_in, warn_if_misread};
use crate::tour;

/// With more choices of open cells than this, a page has only the dates.
const MOST_ROWS: u64 = 100_000;
const MOST_DAYS: usize = 3660;
const MOST_FILE_BYTES: u64 = 256 << 20;
const MOST_CELLS: usize = 1024;

#[derive(Args, Debug)]
pub struct ViewArgs {
    /// Show only the solutions in this file, from `solve --format json` or `sample --solutions`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    solutions: Option<PathBuf>,
    /// Step through the tour that moves fewest pieces, from --from to --to
    #[arg(long, group = "touring", requires = "to", conflicts_with_all = ["solutions", "without"])]
    #[arg(help_heading = "Tour")]
    tour: bool,
    /// The first day of the tour [default: today]
    #[arg(long, value_name = "DATE", requires = "touring", help_heading = "Tour")]
    from: Option<String>,
    /// Its last day
    #[arg(long, value_name = "DATE", requires = "touring", help_heading = "Tour")]
    to: Option<String>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    output: OutputArg,
    /// Open the page in a browser; without -o it is written to a temporary file
    #[arg(long, help_heading = "Output")]
    open: bool,
}

impl ViewArgs {
    pub fn run(&self) -> Result<()> {
        let puzzle = self.puzzle.load()?;
        let given = self.solutions.as_deref().map(|path| read(&puzzle, path)).transpose()?;
        let days =
            self.to.as_ref().map(|to| days(&puzzle, self.from.as_deref(), to)).transpose()?;
        ensure!(
            days.as_ref().is_none_or(|days| days.len() <= MOST_DAYS),
            "a page holds a tour of ten years at most; choose fewer days, or use `tour`"
        );
        ensure!(
            !puzzle.board().wrap().is_any(),
            "the page cannot show a board with `wrap`; `solve -o FILE.svg` draws its solutions"
        );
        ensure!(
            !puzzle.has_colours() && puzzle.pieces().iter().all(|piece| piece.rotate),
            "the page cannot show `colours` or `rotate = false`; `solve -o FILE.svg` draws such solutions"
        );
        ensure!(
            puzzle.board().area() <= MOST_CELLS,
            "the page shows boards of up to {} cells; `solve -o FILE.svg` draws larger ones",
            grouped(MOST_CELLS)
        );
        let destination = self.output.open()?;
        let is_temporary = self.open && self.output.output.is_none();
        ensure!(
            is_temporary || !destination.is_terminal(),
            "a web page cannot be shown on a terminal; add -o FILE.html, or --open"
        );
        ensure!(
            !self.open || is_temporary || destination.file().is_some(),
            "--open needs a file to open; give -o FILE.html, or no -o"
        );

        let (html, contents) = match days {
            Some(days) => tour_page(&tour::find(&puzzle, None, &days, &self.search.limits)?)?,
            None => gallery_page(&puzzle, given, &options(&self.puzzle), self.search.solver())?,
        };
        let destination = if is_temporary { temporary_page()? } else { destination };
        destination.write_bytes(&html)?;

        let place = destination.file().map(|path| format!(" in {}", path.display()));
        let (place, size) = (place.unwrap_or_default(), html.len() as f64 / 1e6);
        note(printable(&format!("{}: {contents}{place} ({size:.2} MB)", puzzle.name())));
        if let Some(Err(error)) = destination.file().filter(|_| self.open).map(open_in_browser) {
            warn(format_args!("cannot start a browser: {error}; open the file yourself"));
        }
        Ok(())
    }
}

fn read<'p>(puzzle: &'p Puzzle, path: &Path) -> Result<Vec<Solution<'p>>> {
    let mut input = Input::open(path)?;
    let bytes = input.bytes(MOST_FILE_BYTES, "save fewer solutions")?;
    viewer::read_solutions(puzzle, &bytes).with_context(|| input.name().to_owned())
}

/// The page, and a description of its contents.
fn gallery_page(
    puzzle: &Puzzle,
    given: Option<Vec<Solution>>,
    options: &Options,
    solver: Solver,
) -> Result<(Vec<u8>, String)> {
    let (has_dates, is_small) =
        (Calendar::of(puzzle).is_ok(), puzzle.open_set_count() <= MOST_ROWS);
    ensure!(
        has_dates || is_small,
        "a page holds {} choices of open cells, and this puzzle has more; \
         write `_` on cells that never stay open, or see one choice with `solve --cells`",
        grouped(MOST_ROWS)
    );
    let job = CountJob::new(puzzle, if is_small { Question::All } else { Question::Pairs }, &[])?;
    warn_if_misread(puzzle);
    let from_file = given.is_some();
    let search = |solver: &Solver| match given {
        Some(given) => Gallery::of(&job, solver, given),
        None => Gallery::search(&job, solver, viewer::capacity(puzzle, job.rows().len())),
    };
    let gallery = watched("solving", &solver, search)?;
    let dates = has_dates.then(|| CountJob::new(puzzle, Question::Dates, &[])).transpose()?;
    let (dates, pairs) = (dates.as_ref(), (is_small && job.rows().len() > 1).then_some(&job));

    let held: usize = gallery.solutions.iter().map(Shelf::solutions).sum();
    let total = gallery.counts.total();
    let is_whole = total == held as u64;
    let options = (!from_file && (!is_whole || !is_small)).then_some(options);
    let html = Page::Gallery { gallery: &gallery, from_file, options, dates, pairs }.html()?;
    let (held, total) = (grouped(held), grouped(total));
    let contents = match (is_whole, from_file) {
        (true, _) => format!("every solution ({total})"),
        (false, true) => format!("{held} of the {total} solutions"),
        (false, false) => format!("{held} of the {total} solutions and a search for the rest"),
    };
    Ok((html, contents))
}

/// The options that choose this puzzle again, in any environment. A page is for sharing, so they
/// name a puzzle's file without its folder.
fn options(args: &PuzzleArgs) -> Options {
    let path = args.name.get();
    let name = path.file_name().map_or(&*path, Path::new);
    let is_file = !is_built_in(&path) && path.exists();
    let here = if is_file && is_built_in(name) { "./" } else { "" };
    let flips = match args.flips.rule() {
        Flips::AsWritten => Vec::new(),
        Flips::None => vec!["--no-flip".to_owned()],
        Flips::All => vec!["--flip=all".to_owned()],
        Flips::Only(lists) => lists.iter().map(|list| format!("--flip={list}")).collect(),
    };
    let mut puzzle = vec![format!("--puzzle={here}{}", name.display())];
    puzzle.extend(args.variant.words());
    Options { puzzle, flips, is_file }
}

fn tour_page(tour: &Tour) -> Result<(Vec<u8>, String)> {
    let html = Page::Tour { tour, table: &tour::table(tour) }.html()?;
    let (days, moved) = (counted(tour.stops.len(), "day"), counted(tour.pieces_moved(), "piece"));
    Ok((html, format!("a tour of {days} that moves {moved}")))
}
