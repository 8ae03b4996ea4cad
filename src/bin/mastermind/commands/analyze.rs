//! `analyze`: each opener's game against the cheating codemaker.

use std::io::Write;

use anyhow::Result;
use dlx_cli::{TableArgs, TimeArg};
use dlx_output::{Table, Value};
use rayon::prelude::*;

use super::SizeArgs;
use crate::grade::Game;
use crate::greedy::{Guesses, Rule, cheat};
use crate::rules::{Answer, Code, Size};

#[derive(clap::Args)]
#[command(
    after_help = "Games are listed as text, with colours from 0; --format gives a table of the moves."
)]
pub struct Args {
    #[command(flatten)]
    sizes: SizeArgs,
    /// Show the games for a range of sizes too
    #[arg(short, long)]
    detail: bool,
    #[command(flatten)]
    time: TimeArg,
    #[command(flatten)]
    table: TableArgs,
}

struct Move {
    guess: Code,
    answer: Answer,
    left: usize,
}

/// The games of one size, one for each opener.
struct Analysis {
    size: Size,
    games: Vec<Vec<Move>>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut sizes = args.sizes.all()?;
    sizes.sort_by_key(|size| size.colours);
    let writer = args.table.open()?;
    let (is_range, mut analyses) = (sizes.len() > 1, Vec::new());
    let ended = sizes
        .into_iter()
        .try_for_each(|size| Analysis::of(size, &args.time).map(|it| analyses.push(it)));
    ended.or_else(|error| super::cut_short(error, analyses.len()))?;
    if is_range && !args.detail {
        return writer.write(&shortest_table(&analyses));
    }
    if args.table.chosen_format().is_some() {
        return writer.write(&move_table(&analyses));
    }
    writer.destination.write(|out| {
        analyses.iter().try_for_each(|analysis| analysis.list(out))?;
        if is_range {
            writeln!(out)?;
            writer.encode(&shortest_table(&analyses), out)?;
        }
        Ok(())
    })
}

impl Analysis {
    fn of(size: Size, time: &TimeArg) -> Result<Self, dlx_cover::Error> {
        let (game, openers) = (super::timed_game(size, time), size.openers());
        game.meter.plan(openers.len());
        let play = || openers.par_iter().map(|&opener| play_out(&game, opener)).collect();
        Ok(Self { size, games: game.meter.watch(&size.to_string(), play)? })
    }

    fn shortest(&self) -> usize {
        self.games.iter().map(Vec::len).min().expect("every size has an opener")
    }

    /// Writes the listing of codingthat/cheatermind, which scripts compare byte for byte.
    fn list(&self, out: &mut dyn Write) -> Result<()> {
        let Size { slots, colours } = self.size;
        let pegs = |code, gap| {
            self.size.pegs(code)[..slots].iter().map(u8::to_string).collect::<Vec<_>>().join(gap)
        };
        for game in &self.games {
            writeln!(out)?;
            for (turn, &Move { guess, answer: Answer { black, white }, left }) in (1..).zip(game) {
                let (guess, wrong) = (pegs(guess, ", "), slots - black - white);
                writeln!(out, "{turn} [ {guess} ] [ {black}, {white}, {wrong} ] {left}")?;
            }
        }
        let shortest = self.shortest();
        let best = self.games.iter().filter(|game| game.len() == shortest);
        let best: Vec<_> = best.map(|game| format!("[{}]", pegs(game[0].guess, ","))).collect();
        Ok(writeln!(
            out,
            "\nFor {slots} slots and {colours} colours, the min moves needed are {shortest}, \
             using starting code(s):\n [{}]",
            best.join(",")
        )?)
    }
}

fn play_out(game: &Game, opener: Code) -> Vec<Move> {
    let guesser = Rule { guesses: Guesses::NoPreference, ..Rule::default() };
    let (mut guess, mut secrets, mut moves) = (opener, None, Vec::new());
    loop {
        let (answer, left) = cheat(game, secrets.as_ref().unwrap_or(&game.all), guess);
        moves.push(Move { guess, answer, left: left.len() });
        if answer == game.size.win() {
            game.meter.advance(1);
            return moves;
        }
        guess = guesser.choose(game, secrets.insert(game.panel(left)));
    }
}

/// The shortest game of each size: a row for each number of colours, a column for slots.
fn shortest_table(analyses: &[Analysis]) -> Table {
    let rows: Vec<_> = analyses.chunk_by(|a, b| a.size.colours == b.size.colours).collect();
    let slots = rows[0].iter().map(|analysis| analysis.size.slots.to_string());
    let mut table = Table::new(["colours".to_owned()].into_iter().chain(slots));
    for row in rows {
        // A row that time cut short ends in empty cells.
        let lengths = (1..table.columns().len()).map(|at| row.get(at - 1).map(Analysis::shortest));
        table.push([Some(row[0].size.colours)].into_iter().chain(lengths).map(Value::from));
    }
    table
}

fn move_table(analyses: &[Analysis]) -> Table {
    let mut table =
        Table::new(["slots", "colours", "opener", "move", "guess", "black", "white", "left"]);
    for Analysis { size, games } in analyses {
        for game in games {
            for (turn, &Move { guess, answer, left }) in (1_usize..).zip(game) {
                table.push([
                    size.slots.into(),
                    size.colours.into(),
                    size.write(game[0].guess).into(),
                    turn.into(),
                    size.write(guess).into(),
                    answer.black.into(),
                    answer.white.into(),
                    left.into(),
                ]);
            }
        }
    }
    table
}
