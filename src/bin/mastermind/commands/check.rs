//! `check`: replays a strategy file on every secret.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueHint;
use dlx_calendar::output::{Table, TableArgs, grouped, input, note};
use dlx_calendar::text;

use crate::tree_file;

/// More than the tree of the largest size takes.
const MAX_BYTES: u64 = 4 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// A strategy, as --tree writes it; - reads standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let writer = args.table.open()?;
    let is_stdin = args.file == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { args.file.display().to_string() };
    let bytes = match is_stdin {
        true => text::read_limited(io::stdin(), MAX_BYTES),
        false => {
            File::open(input(&args.file)?).and_then(|file| text::read_limited(file, MAX_BYTES))
        }
    };
    let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
    let bytes = bytes.with_context(|| format!("{name} is too long to be a strategy"))?;
    let replay = || tree_file::replay(&text::decode(&bytes)?);
    let (size, summary) = replay().with_context(|| format!("{name} is not a valid strategy"))?;
    note(format!("The strategy finds every secret of {size}, {} in all.", grouped(size.codes())));
    let mut table = Table::new(["total", "worst"]);
    table.push([summary.total().into(), summary.worst().into()]);
    writer.write(&table)
}
