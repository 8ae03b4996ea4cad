//! `solve`: a solution, a hint, every solution, or why there is none.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use dlx_cli::exit::Failed;
use dlx_cli::{note, warn};
use dlx_cover::{self as cover, Solver};
use dlx_puzzle::study::{self, Best, Fullest, Move, Obstacle, Ways, Which};
use dlx_puzzle::text::{counted, grouped};
use dlx_puzzle::{Encoding, LabelId, Open, Solution, listed};

use crate::boards::{SolutionArgs, SolutionWriter};
use crate::position::{PositionArgs, read_board};
use crate::search::{SearchArgs, fresh_seed, watched};
use crate::select::{PuzzleArgs, WhenArgs, scope};
use crate::solve_all::Listing;

#[derive(Args, Debug)]
pub struct SolveArgs {
    #[command(flatten)]
    when: WhenArgs,
    /// Show only N pieces of the solution; each hint extends the one before
    #[arg(long, value_name = "N", conflicts_with = "all", help_heading = "Solutions")]
    hint: Option<usize>,
    /// Show every solution; as a picture, a contact sheet
    #[arg(long, group = "listing", conflicts_with = "random", help_heading = "Solutions")]
    pub all: bool,
    /// With --all, show the solutions of every real date
    #[arg(long, requires = "listing", conflicts_with_all = ["WhenArgs", "without"])]
    #[arg(help_heading = "Solutions")]
    dates: bool,
    /// With --all, show the solutions of every set of cells that can stay open
    #[arg(long, requires = "listing", conflicts_with_all = ["WhenArgs", "dates", "without"])]
    #[arg(help_heading = "Solutions")]
    all_pairs: bool,
    /// With --all, leave out rotations and reflections of a solution that is shown
    #[arg(long, requires = "listing", help_heading = "Solutions")]
    distinct: bool,
    /// With --all, stop after N solutions
    #[arg(long, value_name = "N", requires = "listing", help_heading = "Solutions")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Show a solution that covers as many cells as possible, on a board with optional cells
    #[arg(long, conflicts_with_all = ["all", "random", "near"], help_heading = "Solutions")]
    fullest: bool,
    /// Show a solution drawn uniformly at random
    #[arg(long, group = "drawing", help_heading = "Solutions")]
    random: bool,
    /// With --random, repeat an earlier draw
    #[arg(long, value_name = "N", requires = "drawing", help_heading = "Solutions")]
    seed: Option<u64>,
    /// Show the solution that moves fewest pieces from this board, in the text that `solve` prints;
    /// - is standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Solutions")]
    #[arg(conflicts_with_all = ["all", "random"])]
    near: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    output: SolutionArgs,
}

/// What was asked, and where the answer goes.
struct Request<'p> {
    encoding: Encoding<'p>,
    open: Vec<LabelId>,
    which: Which,
    solver: Solver,
    writer: SolutionWriter,
}

impl SolveArgs {
    pub fn run(&self) -> Result<()> {
        let puzzle = self.puzzle.load()?;
        let (open, placed) =
            self.position.for_any(&puzzle, &self.when, self.dates, self.all_pairs)?;
        let near = self.near.as_deref().map(|path| read_board(&puzzle, path)).transpose()?;
        let encoding = Encoding::new(&puzzle, &open, &placed)?;
        let (solver, writer) = (self.search.solver(), self.output.open()?);
        let limit = self.limit.unwrap_or(u64::MAX);
        let which = if self.distinct { Which::Distinct } else { Which::All };
        if self.distinct {
            puzzle.check_distinct()?;
        }
        // Without open cells, a table is its one row.
        let open =
            if self.distinct && puzzle.open_area() == 0 { Open::Labels(Vec::new()) } else { open };
        let Open::Labels(open) = open else {
            let (title, monitor) = (&scope(&puzzle, &open), solver.watcher());
            let listing = Listing { title, which, limit, monitor, writer: &writer };
            return show_table(&encoding, &listing, self.search.limits.memory.bytes());
        };
        let request = Request { encoding, open, which, solver, writer };
        if self.all {
            return request.show_all(limit);
        }
        let (mut solution, remark) = match near {
            Some(board) => request.near(&board)?,
            None if self.fullest => request.fullest()?,
            None if self.random => request.random(self.seed.unwrap_or_else(fresh_seed))?,
            None => request.best(self.hint.is_some())?,
        };
        let mut title = request.title();
        if let Some(more) = self.hint {
            let all = solution.pieces().len();
            solution = study::hint(&solution, &placed, more);
            title += &format!(" · {} of {all} pieces", solution.pieces().len());
        }
        request.writer.write(&title, [solution])?;
        note(format_args!("{}: {remark}", request.title()));
        Ok(())
    }
}

/// Writes the solutions of every row of a table.
fn show_table(encoding: &Encoding, listing: &Listing, memory: usize) -> Result<()> {
    let &Listing { title, which, limit, monitor, .. } = listing;
    let from = if encoding.placed().is_empty() { "" } else { " from this position" };
    let shown = listing.write(
        |take| study::each_of_table(encoding, which, memory, monitor, limit, take),
        || Failed(format!("{title}: there is no solution{from}")).into(),
    )?;
    note(format_args!("{title}: {}", listing.how_many(shown)));
    Ok(())
}

impl<'p> Request<'p> {
    fn title(&self) -> String {
        self.encoding.puzzle().title(&self.open)
    }

    /// `7 solutions`, or that a position can be finished in so many ways.
    fn amount(&self, ways: &Ways) -> String {
        match self.encoding.placed().is_empty() {
            true => ways.spelled(self.which.noun()),
            false => {
                let noun = if self.which == Which::All { "way" } else { "distinct way" };
                format!("this position can be finished in {}", ways.spelled(noun))
            }
        }
    }

    fn flips(&self, solution: &Solution<'_>) -> String {
        let flipped = solution.pieces().iter().filter(|piece| piece.is_flipped());
        let dots = if self.writer.is_drawn() { " (dotted)" } else { "" };
        let mut copies: Vec<(_, usize)> = Vec::new();
        for name in flipped.map(|piece| piece.name()) {
            match copies.iter_mut().find(|(known, _)| *known == name) {
                Some((_, count)) => *count += 1,
                None => copies.push((name, 1)),
            }
        }
        let named = |(name, count)| match count {
            1 => String::from(name),
            _ => format!("{count} of {name}"),
        };
        match listed(copies.into_iter().map(named)) {
            names if names.is_empty() => "has every piece face up".to_owned(),
            names if solution.puzzle().board().grid().is_solid() => {
                format!("mirrors {names}{dots}")
            }
            names => format!("turns over {names}{dots}"),
        }
    }

    /// Runs a search under a progress bar. If it finds no solution, the error says why.
    fn find<T, E: Into<anyhow::Error>>(
        &self,
        label: &str,
        search: impl FnOnce(&Solver) -> Result<Option<T>, E>,
    ) -> Result<T> {
        watched(label, &self.solver, search).map_err(E::into)?.ok_or_else(|| self.no_solution())
    }

    fn best(&self, is_hint: bool) -> Result<(Solution<'p>, String)> {
        let search = |solver: &Solver| study::best(&self.encoding, solver);
        let Best { solution, ways, is_proved } = self.find("solving", search)?;
        let (mut remark, puzzle) = (self.amount(&ways), self.encoding.puzzle());
        // A solid piece has no face, and is only ever mirrored.
        if !is_hint && (!puzzle.board().grid().is_solid() || solution.flips() > 0) {
            remark += &format!("; this one {}", self.flips(&solution));
        }
        if !is_proved {
            warn("the search for a solution with fewer flips was given up as too long");
        }
        Ok((solution, remark))
    }

    fn fullest(&self) -> Result<(Solution<'p>, String)> {
        let Fullest { solution, cells, bound } =
            self.find("solving", |solver| self.encoding.fullest(solver))?;
        let (pieces, area) =
            (counted(solution.pieces().len(), "piece"), solution.puzzle().board().area());
        let remark =
            format!("{} of {} cells are covered, by {pieces}", grouped(cells), grouped(area));
        if bound > cells {
            warn(format_args!(
                "time ran out, so this is not proved fullest; no solution covers more than {}",
                counted(bound, "cell")
            ));
        }
        Ok((solution, remark + if bound > cells { "" } else { "; no solution covers more" }))
    }

    fn random(&self, seed: u64) -> Result<(Solution<'p>, String)> {
        let draw = |solver: &Solver| solver.random(self.encoding.problem(), seed);
        let (solutions, chosen) = self.find("counting", draw)?;
        let amount = self.amount(&Ways::Exactly(solutions));
        let remark = format!("{amount}; this one is drawn by --seed {seed}");
        Ok((self.encoding.solution(&chosen), remark))
    }

    fn near(&self, board: &Solution) -> Result<(Solution<'p>, String)> {
        let search = |solver: &Solver| Move::fewest(&self.encoding, board, solver);
        let Move { solution, moved } = self.find("solving", search)?;
        // Not `listed`, which cuts a long list short.
        let names: Vec<&str> =
            moved.iter().map(|p| solution.puzzle().piece(p.piece).name.as_str()).collect();
        let remark = match names.split_last() {
            None => "no piece moves".to_owned(),
            Some((only, [])) => format!("1 piece moves: {only}"),
            Some((last, others)) => {
                format!("{} pieces move: {} and {last}", names.len(), others.join(", "))
            }
        };
        Ok((solution, remark))
    }

    fn show_all(&self, limit: u64) -> Result<()> {
        let (title, monitor) = (&self.title(), self.solver.watcher());
        let shown = Listing { title, which: self.which, limit, monitor, writer: &self.writer }
            .write(
                |take| study::each_solution(&self.encoding, self.which, &self.solver, limit, take),
                || self.no_solution(),
            )?;
        let remark = match shown as u64 == limit {
            true => {
                let ways = Ways::count(&self.encoding, self.which, &self.solver, shown)?;
                format!("{}; showing {}", self.amount(&ways), grouped(shown))
            }
            false if monitor.is_cancelled() => self.amount(&Ways::AtLeast(shown)),
            false => self.amount(&Ways::Exactly((shown as u64).into())),
        };
        note(format_args!("{}: {remark}", self.title()));
        Ok(())
    }

    /// The error for a position without a solution, with the reasons that can be found.
    fn no_solution(&self) -> anyhow::Error {
        let obstacles = match study::obstacles(&self.encoding, &self.open, &self.solver) {
            Ok(obstacles) => obstacles,
            Err(cover::Error::Cancelled) => Vec::new(),
            Err(error) => return error.into(),
        };
        let mut message = match self.encoding.placed().is_empty() {
            true => format!("there is no solution for {}", self.title()),
            false => format!("{} cannot be finished from this position", self.title()),
        };

        for obstacle in &obstacles {
            message += &format!("\n  {}", obstacle.explain(self.encoding.puzzle()));
            if matches!(obstacle, Obstacle::NeedsFlip(_)) {
                message += "; --flip all allows that";
            }
        }
        if obstacles.is_empty() && self.encoding.puzzle().flaw().is_none() {
            message += "\n  every way of placing the pieces was tried";
        }
        Failed(message).into()
    }
}
