//! `challenge`: the fewest placed pieces that leave exactly one completion.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use dlx_cli::exit::Failed;
use dlx_cli::{Destination, OutputArg, note, warn, with_progress};
use dlx_output::Booklet;
use dlx_puzzle::study::{Challenge, Challenges, Effort, Setter};
use dlx_puzzle::text::{counted, grouped};
use dlx_puzzle::{Date, Puzzle, listed};

use crate::boards::{SolutionArgs, SolutionFormat, SolutionWriter};
use crate::search::{LimitArgs, limits_proof};
use crate::select::{PuzzleArgs, WhenArgs, days};

const RAISE: &str = "raise --memory-limit";

#[derive(Args, Debug)]
#[command(mut_arg("memory_limit", limits_proof("the pieces given")))]
pub struct ChallengeArgs {
    #[command(flatten)]
    when: WhenArgs,
    /// Use only these pieces in the starting position, such as O or L,P
    #[arg(long, value_name = "PIECES", help_heading = "Challenges")]
    piece: Vec<String>,
    /// Show every position with the fewest pieces
    #[arg(long, conflicts_with_all = ["from", "to"], help_heading = "Challenges")]
    all: bool,
    /// Show the completion instead of the starting position
    #[arg(long, help_heading = "Challenges")]
    answer: bool,
    /// A challenge for each day from this one; with -o FILE.html, a booklet [default: today]
    #[arg(long, value_name = "DATE", requires = "to", conflicts_with = "WhenArgs")]
    #[arg(help_heading = "Challenges")]
    from: Option<String>,
    /// The last of those days
    #[arg(long, value_name = "DATE", conflicts_with = "WhenArgs", help_heading = "Challenges")]
    to: Option<String>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: OutputArg,
    /// The format; html is a booklet to print [default: by the extension of -o, else text]
    #[arg(long, ignore_case = true, help_heading = "Output")]
    format: Option<Format>,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum Format {
    #[value(alias = "txt")]
    Text,
    Json,
    Svg,
    Png,
    #[value(alias = "htm")]
    Html,
}

enum Writer {
    Boards(SolutionWriter),
    Booklet(Destination),
}

/// A caption, with a challenge or why there is none.
type Entry<'a> = (String, Result<&'a Challenge<'a>, String>);

impl ChallengeArgs {
    pub fn run(&self) -> Result<()> {
        let puzzle = self.puzzle.load()?;
        let effort = self.limits.effort();
        let allowed = puzzle.find_all_pieces(&self.piece)?;
        let names = listed(allowed.iter().map(|&piece| &puzzle.piece(piece).name));
        let setter = Setter::new(&puzzle, &allowed, &effort);
        let request = Request { args: self, puzzle: &puzzle, names, setter, effort: &effort };
        match &self.to {
            Some(to) => request.days(&days(&puzzle, self.from.as_deref(), to)?),
            None => request.one(),
        }
    }

    fn open(&self) -> Result<Writer> {
        let format = match self.format.or(self.output.implied_format()) {
            Some(Format::Html) => {
                ensure!(!self.answer, "a booklet has its answers at the back; leave --answer out");
                return Ok(Writer::Booklet(self.output.open()?));
            }
            Some(Format::Text) => Some(SolutionFormat::Text),
            Some(Format::Json) => Some(SolutionFormat::Json),
            Some(Format::Svg) => Some(SolutionFormat::Svg),
            Some(Format::Png) => Some(SolutionFormat::Png),
            None => {
                ensure!(
                    !self.output.has_extension(&["pdf"]),
                    "challenges cannot be written as .pdf; print a .html booklet from a browser{}",
                    if self.answer { ", without --answer" } else { "" }
                );
                None
            }
        };
        Ok(Writer::Boards(SolutionArgs { output: self.output.clone(), format }.open()?))
    }
}

/// What was asked.
struct Request<'a> {
    args: &'a ChallengeArgs,
    puzzle: &'a Puzzle,
    /// The pieces of `--piece`, in words; empty without it.
    names: String,
    setter: Setter<'a, 'a>,
    effort: &'a Effort,
}

impl Request<'_> {
    fn watched<T>(&self, work: impl FnOnce() -> T) -> T {
        let effort = self.effort;
        with_progress("searching", || effort.progress(), work)
    }

    fn one(&self) -> Result<()> {
        let open = self.args.when.labels(self.puzzle)?;
        let title = self.puzzle.title(&open);
        let writer = self.args.open()?;
        let wanted = if self.args.all { usize::MAX } else { 1 };
        let set = self.watched(|| self.setter.set(&open, wanted))?;
        let Some(first) = set.best.first() else {
            return Err(Failed(format!("{title} has no challenge: {}", self.why_none(&set))).into());
        };
        check_length(&writer, set.best.len())?;
        self.write(&writer, &title, set.best.iter().map(|c| (title.clone(), Ok(c))).collect())?;

        let size = first.start.pieces().len();
        if size == 0 {
            note(format_args!("{title} has only one solution, so no piece need be given"));
            return Ok(());
        }
        note(format_args!(
            "{title}: {} {} 1 of {} solutions; {}{} such position{}",
            counted(size, "given piece"),
            if size == 1 { "leaves" } else { "leave" },
            grouped(&set.solutions),
            if set.is_every_one { "" } else { "at least " },
            grouped(set.found),
            if set.found == 1 { " exists" } else { "s exist" },
        ));
        if !set.is_proved {
            warn(format_args!(
                "fewer pieces may do, though not one alone: the solutions did not fit in \
                 memory, so the first pieces were chosen greedily; {RAISE} for a proof"
            ));
        }
        if self.args.all && !(set.is_every_one && set.found == set.best.len() as u64) {
            let shown = grouped(set.best.len());
            warn(format_args!("memory sufficed for {shown} of them; {RAISE} for all"));
        }
        Ok(())
    }

    fn days(&self, days: &[Date]) -> Result<()> {
        let writer = self.args.open()?;
        check_length(&writer, days.len())?;
        let sets = self.watched(|| self.setter.set_days(days))?;
        let title = match days {
            [first, .., last] => format!("{first} to {last}"),
            _ => days[0].to_string(),
        };
        let days_where = |test: &dyn Fn(&Challenges) -> bool| {
            listed(days.iter().zip(&sets).filter(|(_, set)| test(set)).map(|(day, _)| day))
        };
        let mut sizes: Vec<usize> =
            sets.iter().flat_map(|set| &set.best).map(|c| c.start.pieces().len()).collect();
        if sizes.is_empty() {
            let why = self.why_none(&sets[0]);
            return Err(Failed(format!("no day has a challenge; on {}, {why}", days[0])).into());
        }
        let entries = days.iter().zip(&sets).map(|(day, set)| {
            let none = || format!("No challenge: {}.", self.why_none(set));
            (day.strftime("%a %-d %b %Y").to_string(), set.best.first().ok_or_else(none))
        });
        self.write(&writer, &title, entries.collect())?;

        sizes.sort_unstable();
        let kinds = sizes.chunk_by(usize::eq);
        let kinds = kinds.map(|run| {
            format!("{} with {}", counted(run.len(), "challenge"), counted(run[0], "given piece"))
        });
        note(format_args!("{title}: {}", listed(kinds)));
        let lacks = |set: &Challenges| set.best.is_empty() && set.is_proved;
        for (days, warning) in [
            (days_where(&|set| set.solutions.is_zero()), "there is no solution".to_owned()),
            (
                days_where(&|set| lacks(set) && !set.solutions.is_zero()),
                format!("no position of {} leaves exactly one completion", self.names),
            ),
            (
                days_where(&|set| !set.is_proved),
                format!("memory was short, so pieces were chosen greedily ({RAISE} for a proof)"),
            ),
        ] {
            if !days.is_empty() {
                warn(format_args!("{warning} on {days}"));
            }
        }
        Ok(())
    }

    fn why_none(&self, set: &Challenges) -> String {
        let (names, solutions) = (&self.names, grouped(&set.solutions));
        match (set.solutions.is_zero(), set.is_proved) {
            (true, _) => "there is no solution".to_owned(),
            (false, true) => {
                format!("no position of {names} leaves exactly one of the {solutions} solutions")
            }
            (false, false) => format!(
                "a greedy search found no position of {names} that leaves exactly one of the \
                 {solutions} solutions; {RAISE} for a full one"
            ),
        }
    }

    fn write(&self, writer: &Writer, title: &str, entries: Vec<Entry>) -> Result<()> {
        match writer {
            Writer::Booklet(destination) => {
                let booklet = Booklet { puzzle: self.puzzle, subtitle: title.to_owned(), entries };
                destination.write(|out| Ok(booklet.write(out)?))
            }
            Writer::Boards(writer) => {
                let challenges = entries.into_iter().filter_map(|(_, challenge)| challenge.ok());
                let (noun, shown) = match self.args.answer {
                    true => ("answer", challenges.map(|c| &c.answer).collect::<Vec<_>>()),
                    false => ("challenge", challenges.map(|c| &c.start).collect()),
                };
                let what = if shown.len() == 1 { noun.into() } else { counted(shown.len(), noun) };
                writer.write(&format!("{title} · {what}"), shown.into_iter().cloned())
            }
        }
    }
}

fn check_length(writer: &Writer, entries: usize) -> Result<()> {
    ensure!(
        !matches!(writer, Writer::Booklet(_)) || entries <= Booklet::MAX_ENTRIES,
        "a booklet holds at most {} challenges, and this one would have {}; ask for fewer",
        grouped(Booklet::MAX_ENTRIES),
        grouped(entries)
    );
    Ok(())
}
