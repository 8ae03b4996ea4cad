//! `explain`: what is left after some guesses, and what to play next.

use std::io::Write;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use dlx_cli::{TableArgs, TimeArg};
use dlx_output::{Table, Value};

use super::{SHORT_LIST, SizeArgs, list_codes};
use crate::grade::{Game, Panel};
use crate::greedy::{Guesses, Rule};
use crate::rules::{Answer, Code, Size, counted};

#[derive(clap::Args)]
#[command(after_help = "The result is text; --format gives a table of the best guesses instead.")]
pub struct Args {
    /// The guesses so far with their answers, as 1122=1,0 for one black and no white
    #[arg(value_name = "GUESS=BLACK,WHITE")]
    clues: Vec<String>,
    #[command(flatten)]
    size: SizeArgs,
    #[command(flatten)]
    rule: Rule,
    /// Show the buckets of this guess too; repeatable
    #[arg(long, value_name = "CODE")]
    compare: Vec<String>,
    /// Print long lists of codes in full
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    time: TimeArg,
    #[command(flatten)]
    table: TableArgs,
}

type Clue = (Code, Answer);

pub fn run(args: &Args) -> Result<()> {
    let size = args.size.only("explain")?;
    let clues: Vec<_> =
        args.clues.iter().map(|text| read_clue(size, text)).collect::<Result<_>>()?;
    let compared: Vec<_> =
        args.compare.iter().map(|text| size.read(text)).collect::<Result<_, _>>()?;
    let writer = args.table.open()?;

    let game = super::timed_game(size, &args.time);
    let (counts, secrets) = game.meter.watch("clues", || narrow(&game, &clues))?;
    if secrets.codes().is_empty() {
        bail!(game.meter.watch("clues", || contradiction(&game, clues))?);
    }
    let ties = game.meter.watch("best guesses", || args.rule.ties(&game, secrets.codes()))?;
    let position = Position { game: &game, secrets, ties };
    if args.table.chosen_format().is_some() {
        writer.check_rows(position.ties.len() + compared.len())?;
        return writer.write(&position.table(&compared));
    }
    writer.destination.write(|out| {
        for (&clue, left) in clues.iter().zip(counts) {
            writeln!(out, "{} leaves {}", write_clue(size, clue), counted(left, "code", "codes"))?;
        }
        if !clues.is_empty() {
            writeln!(out)?;
        }
        if let Some(&(secret, _)) = clues.iter().find(|(_, answer)| *answer == size.win()) {
            return Ok(writeln!(out, "The game is won: the secret is {}.", size.write(secret))?);
        }
        position.describe(args, &compared, out)
    })
}

fn read_clue(size: Size, text: &str) -> Result<Clue> {
    let (guess, answer) = text.split_once('=').with_context(|| {
        format!("{text:?} has no answer; write GUESS=BLACK,WHITE without spaces, as 1122=1,0")
    })?;
    Ok((size.read(guess)?, size.read_answer(answer).with_context(|| format!("in {text:?}"))?))
}

fn write_clue(size: Size, (guess, answer): Clue) -> String {
    format!("{}={answer}", size.write(guess))
}

/// How many codes each clue leaves, and the codes that fit them all.
fn narrow(game: &Game, clues: &[Clue]) -> (Vec<usize>, Panel) {
    let mut secrets = game.panel(game.all.codes().to_vec());
    let counts = clues.iter().map(|&(guess, answer)| {
        let bucket = game.split(&secrets, guess).into_iter().find(|bucket| bucket.0 == answer);
        secrets = game.panel(bucket.map_or_else(Vec::new, |(_, codes)| codes));
        secrets.codes().len()
    });
    (counts.collect(), secrets)
}

/// The message for clues that no code fits. It names a minimal set of them that still contradict.
fn contradiction(game: &Game, mut clues: Vec<Clue>) -> String {
    for at in (0..clues.len()).rev() {
        let clue = clues.remove(at);
        if !narrow(game, &clues).1.codes().is_empty() {
            clues.insert(at, clue);
        }
    }
    let names: Vec<_> = clues.iter().map(|&clue| write_clue(game.size, clue)).collect();
    let fault = if names.len() == 1 {
        "an answer is impossible"
    } else {
        "the answers contradict each other"
    };
    format!(
        "{fault}: no code of {} gives {}; check the pegs (black first, then white), -s and -c",
        game.size,
        names.join(" and ")
    )
}

struct Position<'a> {
    game: &'a Game,
    secrets: Panel,
    ties: Vec<Code>,
}

impl Position<'_> {
    fn is_possible(&self, guess: Code) -> bool {
        self.secrets.codes().binary_search(&guess).is_ok()
    }

    /// The size of each bucket, by [`Answer::index`].
    fn sizes(&self, guess: Code) -> Vec<usize> {
        let mut sizes = vec![0; self.game.size.answers().count()];
        for (answer, bucket) in self.game.split(&self.secrets, guess) {
            sizes[answer.index()] = bucket.len();
        }
        sizes
    }

    fn describe(&self, args: &Args, compared: &[Code], out: &mut dyn Write) -> Result<()> {
        let (size, secrets, rule) = (self.game.size, self.secrets.codes(), args.rule);
        let heuristic = rule.heuristic.to_possible_value().expect("none is hidden");
        let best = |kind| format!("Best guesses by {} that {kind}", heuristic.get_name());
        let (possible, others): (Vec<_>, Vec<_>) =
            self.ties.iter().partition(|&&guess| self.is_possible(guess));
        for (title, codes) in [
            ("Codes left".into(), secrets),
            (best("can win"), &possible),
            (best("cannot win"), &others),
        ] {
            let list = list_codes(size, codes, if args.all { usize::MAX } else { SHORT_LIST });
            write!(out, "{title}: {}\n{list}", codes.len())?;
        }

        let choice = rule.break_tie(&self.ties, secrets);
        let mut shown = vec![choice];
        writeln!(out, "\nPlay {}.", size.write(choice))?;
        for guesses in [Guesses::PreferPossible, Guesses::NoPreference] {
            let other = Rule { guesses, ..rule }.break_tie(&self.ties, secrets);
            if other != choice {
                let name = guesses.to_possible_value().expect("none is hidden");
                writeln!(out, "With --guesses {}, play {}.", name.get_name(), size.write(other))?;
                shown.push(other);
            }
        }
        shown.extend(compared);

        let columns: Vec<_> = shown.iter().map(|&guess| self.sizes(guess)).collect();
        let width = size.slots.max(secrets.len().to_string().len()) + 2;
        let mut row = |title: &str, fields: Vec<String>| {
            let fields: String = fields.iter().map(|field| format!("{field:>width$}")).collect();
            writeln!(out, "{title:<11}{fields}")
        };
        let across = |figure: &dyn Fn(&[usize]) -> usize| {
            columns.iter().map(|sizes| figure(sizes).to_string()).collect()
        };
        row("\nblack,white", shown.iter().map(|&guess| size.write(guess)).collect())?;
        for answer in size.answers().filter(|a| columns.iter().any(|sizes| sizes[a.index()] > 0)) {
            row(&answer.to_string(), across(&|sizes| sizes[answer.index()]))?;
        }
        row("largest", across(&largest))?;
        Ok(row("parts", across(&parts))?)
    }

    fn table(&self, compared: &[Code]) -> Table {
        let size = self.game.size;
        let buckets = size.answers().map(|Answer { black, white }| format!("b{black}w{white}"));
        let columns = ["guess", "best", "possible", "largest", "parts"].map(String::from);
        let mut table = Table::new(columns.into_iter().chain(buckets));
        for &guess in self.ties.iter().chain(compared) {
            let sizes = self.sizes(guess);
            let is_best = self.ties.binary_search(&guess).is_ok();
            let figures =
                [is_best.into(), self.is_possible(guess).into(), largest(&sizes), parts(&sizes)];
            let figures = figures.into_iter().chain(sizes).map(Value::from);
            table.push([size.write(guess).into()].into_iter().chain(figures));
        }
        table
    }
}

fn largest(sizes: &[usize]) -> usize {
    sizes.iter().copied().max().unwrap_or(0)
}

fn parts(sizes: &[usize]) -> usize {
    sizes.iter().filter(|&&size| size > 0).count()
}
