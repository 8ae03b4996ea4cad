//! `check`: replays a strategy file on every secret.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueHint;
use dlx_cli::{Input, TableArgs, note};
use dlx_output::Table;
use dlx_puzzle::text;
use dlx_puzzle::text::grouped;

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
    let mut input = Input::open(&args.file)?;
    let bytes = input.bytes(MAX_BYTES, "name a file that --tree wrote")?;
    let name = input.name();
    let replay = || tree_file::replay(text::without_fence(&text::decode(&bytes)?));
    let (size, summary) = replay().with_context(|| format!("{name} is not a valid strategy"))?;
    note(format!("The strategy finds every secret of {size}, {} in all.", grouped(size.codes())));
    let row = [summary.total().into(), summary.worst().into()];
    writer.write(&Table::of(["total", "worst"], [row]))
}
