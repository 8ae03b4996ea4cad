//! The options that every puzzle command shares: which puzzle, which open cells.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use clap::{Args, ValueHint};
use dlx_cli::{Input, declare_input, note, warn};
use dlx_puzzle::limits::MAX_BURRTOOLS_BYTES;
use dlx_puzzle::{
    BUILT_IN, Calendar, DEFAULT_PUZZLE, Date, Error, Flips, LabelId, Open, Puzzle, Source, When,
    date_range, listed, local_day,
};

/// `--puzzle`.
#[derive(Args, Clone, Debug)]
pub struct NameArg {
    /// A built-in puzzle or a puzzle file; - is standard input [default: $DLX_CALENDAR_PUZZLE, else dragonfjord]
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    #[arg(help_heading = "Puzzle")]
    pub puzzle: Vec<PathBuf>,
}

impl NameArg {
    /// The name or path of the chosen puzzle, which is the last that is given.
    pub fn get(&self) -> PathBuf {
        let preferred = || std::env::var_os("DLX_CALENDAR_PUZZLE").filter(|name| !name.is_empty());
        let named = self.puzzle.last().cloned().or_else(|| preferred().map(PathBuf::from));
        named.unwrap_or_else(|| Path::new(DEFAULT_PUZZLE).to_owned())
    }

    pub fn source(&self, problem: &ProblemArg) -> Result<Source> {
        let source = problem.source(&self.get());
        match !self.puzzle.is_empty() || self.get() == Path::new(DEFAULT_PUZZLE) {
            true => source,
            false => source.context("DLX_CALENDAR_PUZZLE"),
        }
    }
}

/// `--puzzle`, and the options that vary it.
#[derive(Args, Clone, Debug)]
pub struct PuzzleArgs {
    #[command(flatten)]
    pub name: NameArg,
    #[command(flatten)]
    pub variant: VariantArgs,
    #[command(flatten)]
    pub flips: FlipArgs,
}

impl PuzzleArgs {
    pub fn load(&self) -> Result<Puzzle> {
        let source = self.variant.boxed(self.name.source(&self.variant.problem)?);
        let puzzle = source.puzzle(&self.flips.rule())?;
        warn_of_flaw(&puzzle);
        note_merged(&source, &puzzle);
        Ok(puzzle)
    }
}

/// Notes pieces that are interchangeable because one is a rotation of another, which a user may not
/// expect. A file that mentions `interchangeable` gets no note.
pub fn note_merged(source: &Source, puzzle: &Puzzle) {
    for class in puzzle.classes().iter().filter(|_| !source.text().contains("interchangeable")) {
        let (first, pieces) =
            (&puzzle.piece(class.pieces[0]).shape, class.pieces.iter().map(|&id| puzzle.piece(id)));
        if pieces
            .clone()
            .any(|piece| piece.shape != *first && first.rotations().contains(&piece.shape))
        {
            note(format_args!(
                "note: {} are one piece, turned; `rotate = false` keeps each as drawn, and `interchangeable = false` tells them apart",
                listed(pieces.map(|piece| &piece.name))
            ));
        }
    }
}

/// Whether `--puzzle` takes this for a built-in puzzle, even if there is such a file.
pub fn is_built_in(name: &Path) -> bool {
    BUILT_IN.iter().any(|(built_in, _)| name == Path::new(built_in))
}

/// Says why a puzzle has no solution, if that is known without a search.
pub fn warn_of_flaw(puzzle: &Puzzle) {
    if let Some(flaw) = puzzle.flaw() {
        warn(format_args!("there is no solution, because {flaw}"));
    }
}

/// Warns if the board looks like a calendar whose labels could not be read as dates.
pub fn warn_if_misread(puzzle: &Puzzle) {
    if let Some(why) = Calendar::misread(puzzle.board()) {
        warn(format_args!("dates are not summed up, because {why}"));
    }
}

/// The puzzle and the open cells of a question, in words.
pub fn scope(puzzle: &Puzzle, open: &Open) -> String {
    let cells = match open {
        _ if puzzle.open_area() == 0 => return puzzle.name().to_owned(),
        Open::Labels(labels) => puzzle.board().describe(labels),
        Open::Any => "any open cells".to_owned(),
        Open::Dates | Open::OneOfEachGroup(_) => "all dates".to_owned(),
    };
    format!("{}, {cells}", puzzle.name())
}

/// Today, the same for the whole run, with a warning if it may not be the user's.
pub fn today() -> Date {
    static TODAY: LazyLock<Date> = LazyLock::new(|| {
        local_day().unwrap_or_else(|day| {
            warn(format_args!(
                "the time zone is unknown, so today is {day}, as in UTC; set TZ to a name \
                 such as Australia/Sydney, or give the date with its year"
            ));
            day
        })
    });
    *TODAY
}

/// The days from `--from`, which defaults to today, to `--to`.
pub fn days(puzzle: &Puzzle, from: Option<&str>, to: &str) -> Result<Vec<Date>> {
    Ok(date_range(puzzle.board(), from.unwrap_or("today"), to, today)?)
}

/// `--problem`.
#[derive(Args, Clone, Debug)]
pub struct ProblemArg {
    /// Which problem of a BurrTools file, from 1 [default: 1]
    #[arg(long, value_name = "N", help_heading = "Puzzle")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    problem: Option<u32>,
}

impl ProblemArg {
    /// Loads a built-in puzzle, standard input, or a file that the command will then not overwrite.
    fn source(&self, name: &Path) -> Result<Source> {
        let problem = self.problem.map(|number| number as usize);
        let source = match is_built_in(name) {
            false if name == "-" => {
                let bytes =
                    Input::open(name)?.bytes(MAX_BURRTOOLS_BYTES as u64, "is it a puzzle file?")?;
                Source::decode("standard input", &bytes, problem)?
            }
            false => Source::load_problem(declare_input(name)?, problem)?,
            true => Source::load_problem(name, problem)?,
        };
        if let (None, problems @ 2..) = (self.problem, source.problems()) {
            note(format_args!(
                "note: this is the first of {problems} problems; --problem N picks another"
            ));
        }
        Ok(source)
    }
}

/// `--problem` and `--box`.
#[derive(Args, Clone, Debug)]
pub struct VariantArgs {
    #[command(flatten)]
    problem: ProblemArg,
    /// Replace the board by a box: ROWSxCOLUMNS, such as 5x12, or LAYERSxROWSxCOLUMNS
    #[arg(long = "box", value_name = "SIZE", value_parser = parse_box, help_heading = "Puzzle")]
    block: Option<Sides>,
}

type Sides = Box<[usize]>;

fn parse_box(text: &str) -> Result<Sides, &'static str> {
    let sides = text.split(['x', 'X', '×', '*', ',']).map(|side| side.trim().parse().ok());
    let sides: Option<Sides> = sides.collect();
    sides.filter(|sides| matches!(sides.len(), 2 | 3)).ok_or("write it like 5x12 or 2x5x6")
}

impl VariantArgs {
    pub fn source(&self, name: &Path) -> Result<Source> {
        Ok(self.boxed(self.problem.source(name)?))
    }

    fn boxed(&self, source: Source) -> Source {
        match &self.block {
            Some(sides) => source.in_box(sides),
            None => source,
        }
    }

    /// The options that were given, as the words of a command.
    pub fn words(&self) -> Vec<String> {
        let problem = self.problem.problem.map(|number| format!("--problem={number}"));
        let sides =
            |sides: &Sides| sides.iter().map(usize::to_string).collect::<Vec<_>>().join("x");
        let block = self.block.as_ref().map(|block| format!("--box={}", sides(block)));
        problem.into_iter().chain(block).collect()
    }
}

/// `--no-flip` and `--flip`.
#[derive(Args, Clone, Debug)]
pub struct FlipArgs {
    /// Let no piece be turned over, except those named by --flip
    #[arg(long, help_heading = "Puzzle")]
    no_flip: bool,
    /// Let only these pieces be turned over, such as L,P; `all` frees every piece
    #[arg(long, value_name = "PIECES", help_heading = "Puzzle")]
    flip: Vec<String>,
}

impl FlipArgs {
    pub fn rule(&self) -> Flips {
        match (self.no_flip, self.flip.is_empty()) {
            (true, true) => Flips::None,
            (false, true) => Flips::AsWritten,
            (_, false) => Flips::Only(self.flip.clone()),
        }
    }
}

/// WHEN and `--cells`. Another option can be `conflicts_with = "WhenArgs"`.
#[derive(Args, Clone, Debug)]
pub struct WhenArgs {
    /// The date to leave open, such as `Oct 6`, 2026-10-06 or tomorrow, or labels [default: today]
    #[arg(value_name = "WHEN")]
    when: Vec<String>,
    /// Leave any cells open, named by their labels, such as Jan,Feb
    #[arg(long, value_name = "LABELS", conflicts_with = "when", help_heading = "Puzzle")]
    cells: Vec<String>,
}

impl WhenArgs {
    pub fn is_given(&self) -> bool {
        !self.when.is_empty() || !self.cells.is_empty()
    }

    /// The labels to leave open, in reading order. Notes a date that does not exist on stderr.
    pub fn labels(&self, puzzle: &Puzzle) -> Result<Vec<LabelId>> {
        let when = match self.cells.is_empty() {
            true => {
                When::parse(puzzle, &self.when.join(" "), today).map_err(|e| self.explained(e))?
            }
            false => When::from_cells(puzzle, &self.cells.join(" "))?,
        };
        if let Some(remark) = when.note {
            note(format_args!("note: {remark}"));
        }
        Ok(when.labels)
    }

    /// The error of a WHEN, or a better one if a puzzle stands in its place.
    fn explained(&self, error: Error) -> anyhow::Error {
        let is_file = |word: &str| [".toml", ".xmpuzzle"].iter().any(|end| word.ends_with(end));
        match self.when.iter().find(|word| is_built_in(Path::new(word)) || is_file(word)) {
            Some(word) => anyhow!("`{word}` is a puzzle and no date\nhelp: write --puzzle {word}"),
            None => error.into(),
        }
    }
}
