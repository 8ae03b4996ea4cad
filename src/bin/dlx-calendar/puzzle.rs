//! `puzzle`: lists the built-in puzzles, or checks, describes and prints one.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};
use dlx_cli::{TableArgs, note};
use dlx_output::{Table, Value};
use dlx_puzzle::{BUILT_IN, Flips, Source};

use crate::puzzle_report::{columns, describe, describe_pool, piece_table};
use crate::select::PuzzleArgs;

#[derive(Args, Debug)]
pub struct DescribeArgs {
    /// The puzzle to check and describe [default: list the built-in ones]
    #[arg(value_name = "NAME|FILE", value_hint = ValueHint::FilePath, conflicts_with = "puzzle")]
    name: Option<PathBuf>,
    /// Print the puzzle's file, to start your own from
    #[arg(long, conflicts_with = "format")]
    toml: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    table: TableArgs,
}

impl DescribeArgs {
    pub fn run(&self) -> Result<()> {
        let variant = &self.puzzle.variant;
        let (flips, writer) = (self.puzzle.flips.rule(), self.table.open()?);
        let named = self.name.as_ref().or(self.puzzle.name.puzzle.last());
        let is_varied = flips != Flips::AsWritten || !variant.words().is_empty();
        let lists = named.is_none() && !self.toml && !is_varied;
        let source = || variant.source(&named.cloned().unwrap_or_else(|| self.puzzle.name.get()));
        let text = match (lists, self.table.chosen_format().filter(|_| !self.toml)) {
            (true, Some(_)) => return writer.write(&built_in_table()?),
            (false, Some(_)) => return writer.write(&piece_table(&source()?.puzzle(&flips)?)),
            (true, None) => columns(&built_in_table()?),
            (false, None) => self.text_of(&source()?, &flips)?,
        };
        writer.destination.write_bytes(text)
    }

    fn text_of(&self, source: &Source, flips: &Flips) -> Result<String> {
        let pool = source.pool(flips)?;
        // The original text is printed, to keep its comments, unless it has control characters.
        let is_plain = !source.text().contains(|c: char| c.is_control() && !c.is_whitespace());
        Ok(match self.toml {
            true if *flips == Flips::AsWritten && source.has_own_board() && is_plain => {
                source.text().to_owned()
            }
            true => pool.to_toml(),
            false if pool.groups.is_empty() => {
                let puzzle = pool.puzzle(&pool.fixed())?;
                crate::select::warn_of_flaw(&puzzle);
                let sizes = puzzle.describe()?;
                if let symmetries @ 2.. = sizes.symmetries {
                    note(format_args!(
                        "{}: {symmetries} symmetries, the identity included",
                        puzzle.name()
                    ));
                }
                describe(&puzzle, &sizes)
            }
            false => describe_pool(&pool),
        })
    }
}

fn built_in_table() -> Result<Table> {
    let mut table = Table::new(["name", "title", "cells", "pieces", "open", "credit"]);
    for (name, _) in BUILT_IN {
        let puzzle = Source::load(Path::new(name))?.puzzle(&Flips::AsWritten)?;
        let sizes = [puzzle.board().area(), puzzle.piece_count(), puzzle.open_area()];
        let names = [name, puzzle.name()].map(Value::from);
        table.push(names.into_iter().chain(sizes.map(Value::from)).chain([puzzle.credit().into()]));
    }
    Ok(table)
}
