//! The commands, one in each file, and the options that several share.

pub mod analyze;
pub mod check;
pub mod explain;
pub mod optimal;
pub mod play;
pub mod strategy;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ValueHint;
use dlx_cli::{Destination, TimeArg, warn};
use dlx_cover as cover;

use crate::grade::Game;
use crate::rules::{Code, Size};

/// `-s` and `-c`.
#[derive(clap::Args)]
struct SizeArgs {
    /// The pegs in a code; analyze and optimal also take a range, as 2,4
    #[arg(short, long, value_name = "N", default_value = "4", value_parser = parse_range)]
    slots: RangeInclusive<usize>,
    /// The colours of a peg; analyze and optimal also take a range, as 2,6
    #[arg(short, long, value_name = "N", default_value = "6", value_parser = parse_range)]
    #[arg(alias = "colors")]
    colours: RangeInclusive<usize>,
}

impl SizeArgs {
    /// Every size, by slots and then by colours.
    fn all(&self) -> Result<Vec<Size>> {
        let of_slots = |slots| self.colours.clone().map(move |colours| Size::new(slots, colours));
        Ok(self.slots.clone().flat_map(of_slots).collect::<Result<_, _>>()?)
    }

    /// The one size, for a command or option that cannot take a range. `user` names it in the error.
    fn only(&self, user: &str) -> Result<Size> {
        match self.all()?[..] {
            [size] => Ok(size),
            _ => bail!("{user} takes one size, not a range; give one number each to -s and -c"),
        }
    }
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let ends = [",", "..=", "..", "-"].into_iter().find_map(|mark| text.split_once(mark));
    let (least, most) = ends.unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(least), Ok(most)) => Err(format!("put the smaller number first: {most},{least}")),
        _ => Err("give a number such as 4, or a range such as 2,4".into()),
    }
}

/// `--tree FILE`.
#[derive(clap::Args)]
struct TreeArg {
    /// Write the best strategy found to this file as JSON, for `check`
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    tree: Option<PathBuf>,
}

impl TreeArg {
    /// Checks that the file can be written.
    fn open(&self) -> Result<Option<Destination>> {
        self.tree.as_deref().map(|path| Destination::named_by("--tree", path)).transpose()
    }
}

/// A game whose scans stop at the time limit.
fn timed_game(size: Size, time: &TimeArg) -> Game {
    let (monitor, mut game) = (time.monitor(), Game::new(size));
    game.meter.monitor = monitor;
    game
}

/// Handles the end of the time limit: it is a warning if some rows are `finished`, and else an error.
fn cut_short(error: cover::Error, finished: usize) -> Result<()> {
    if finished == 0 {
        return Err(error.into());
    }
    warn("time ran out, so the result is cut short");
    Ok(())
}

/// Codes in indented lines; past `most`, only how many more there are.
fn list_codes(size: Size, codes: &[Code], most: usize) -> String {
    let (shown, rest) = codes.split_at(most.min(codes.len()));
    let line = |codes: &[Code]| {
        let words: Vec<_> = codes.iter().map(|&code| size.write(code)).collect();
        format!("  {}\n", words.join(" "))
    };
    let mut text: String = shown.chunks(76 / (size.slots + 1)).map(line).collect();
    if !rest.is_empty() {
        text += &format!("  and {} more\n", rest.len());
    }
    text
}

/// How many codes a list shows unless all are asked for.
const SHORT_LIST: usize = 60;
