//! `cover`: any exact-cover problem, from a file.

use std::io::Read;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use dlx_calendar::cover::format::read_dlx;
use dlx_calendar::output::{TableArgs, grouped, human_time, note};
use dlx_calendar::text::decode_or_windows;

use crate::search::{EngineArgs, watched};

#[derive(Args)]
pub struct CoverArgs {
    /// A problem in Knuth's format; - reads standard input
    file: PathBuf,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(args: CoverArgs) -> Result<()> {
    let writer = args.table.open()?;
    let mut bytes = Vec::new();
    match args.file.to_str() {
        Some("-") => drop(std::io::stdin().read_to_end(&mut bytes)?),
        _ => bytes = std::fs::read(&args.file).context("cannot read the problem")?,
    }
    let document = read_dlx(&decode_or_windows(&bytes)?)?;
    document.notes.iter().for_each(|text| note(format_args!("warning: {text}")));
    let start = Instant::now();
    let (count, monitor) =
        watched("counting", args.engine.solver(), |solver| solver.count(&document.problem));
    writer.write_number("solutions", count?)?;
    note(format_args!(
        "{} nodes, {} updates, {} ({})",
        grouped(monitor.nodes()),
        grouped(monitor.updates()),
        human_time(start.elapsed()),
        monitor.method()
    ));
    Ok(())
}
