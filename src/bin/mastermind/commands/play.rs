//! `play`: a game against the cheating codemaker.

use std::io::{self, BufRead, IsTerminal};

use anyhow::{Context, Result};
use dlx_cli::Destination;

use super::{SHORT_LIST, SizeArgs, list_codes};
use crate::grade::{Game, Panel};
use crate::greedy::{Rule, cheat};
use crate::rules::{Answer, counted};

const HELP: &str = "Type a guess, or: hint (h), left (l), undo (u), quit (q).\n";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    size: SizeArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let size = args.size.only("play")?;
    let screen = Destination::open(None)?;
    let say = |text: &str| screen.write_bytes(text);
    say(&format!(
        "Find my code of {size}, from {} to {}. I never lie, but I have not chosen it yet.\n\
         Black counts pegs in the right slot; white, the right colours in a wrong slot.\n{HELP}",
        size.write(0),
        size.write(size.codes() - 1)
    ))?;

    let game = Game::new(size);
    // What each guess so far has left.
    let mut history: Vec<Panel> = Vec::new();
    let mut lines = io::stdin().lock().split(b'\n');
    let prompts = io::stdin().is_terminal();
    loop {
        let (turn, secrets) = (history.len() + 1, history.last().unwrap_or(&game.all));
        let left = counted(secrets.codes().len(), "code", "codes");
        if prompts {
            say(&format!("{turn}> "))?;
        }
        let line = lines.next().transpose().context("cannot read standard input")?;
        let Some(line) = line else {
            return say(&format!("{}Stopped with {left} left.\n", if prompts { "\n" } else { "" }));
        };
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim();
        // With enough colours a word is a code too; then it is the code.
        let reply = match (size.read(line), line.to_ascii_lowercase().as_str()) {
            (Ok(guess), _) => {
                let (answer @ Answer { black, white }, left) = cheat(&game, secrets, guess);
                let graded = format!("{}: {black} black, {white} white", size.write(guess));
                if answer == size.win() {
                    return say(&format!(
                        "{graded}. You win in {}.\n",
                        counted(turn, "guess", "guesses")
                    ));
                }
                let reply = format!("{graded}; {} left\n", counted(left.len(), "code", "codes"));
                history.push(game.panel(left));
                reply
            }
            (_, "") => String::new(),
            (_, "hint" | "h") => hint(&game, secrets),
            (_, "left" | "l") => list_codes(size, secrets.codes(), SHORT_LIST),
            (_, "undo" | "u") => match history.pop() {
                Some(_) => format!("Guess {} is taken back.\n", turn - 1),
                None => "There is no guess to take back.\n".into(),
            },
            (_, "quit" | "q" | "exit") => return say(&format!("Stopped with {left} left.\n")),
            (_, "help" | "?") => HELP.into(),
            (Err(fault), _) => format!("{fault}.\n{HELP}"),
        };
        say(&reply)?;
    }
}

/// The guess of Knuth's rule.
fn hint(game: &Game, secrets: &Panel) -> String {
    let rule = Rule::default();
    let ties = game
        .meter
        .watch("hint", || rule.ties(game, secrets.codes()))
        .expect("a game has no time limit");
    let guess = rule.break_tie(&ties, secrets.codes());
    let outlook = match cheat(game, secrets, guess) {
        (answer, _) if answer == game.size.win() => "wins".into(),
        (_, left) => format!("leaves at most {}", counted(left.len(), "code", "codes")),
    };
    format!("Try {}: it {outlook}.\n", game.size.write(guess))
}
