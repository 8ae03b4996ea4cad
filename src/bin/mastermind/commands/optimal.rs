//! `optimal`: best play, proved by full search.

use std::time::Instant;

use anyhow::Result;
use dlx_cli::{MemoryArg, TableArgs, TimeArg, exit, human_time, note};
use dlx_output::Table;
use dlx_puzzle::text::grouped;

use super::{SizeArgs, TreeArg};
use crate::optimal::{Objective, solve};
use crate::tree_file;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sizes: SizeArgs,
    /// What to minimise
    #[arg(long, value_enum, default_value_t)]
    objective: Objective,
    /// The first guess [default: the best]
    #[arg(long, value_name = "CODE")]
    opener: Option<String>,
    #[command(flatten)]
    memory: MemoryArg,
    #[command(flatten)]
    tree: TreeArg,
    #[command(flatten)]
    time: TimeArg,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(args: &Args) -> Result<()> {
    if args.tree.tree.is_some() {
        args.sizes.only("--tree")?;
    }
    let mut jobs = Vec::new();
    for size in args.sizes.all()? {
        jobs.push((size, args.opener.as_ref().map(|text| size.read(text)).transpose()?));
    }
    let writer = args.table.open()?;
    let tree_file = args.tree.open()?;

    let column = match args.objective {
        Objective::Worst => "worst",
        Objective::Total => "total",
    };
    let mut table = Table::new(["slots", "colours", column]);
    let mut saved = Ok(());
    for (size, opener) in jobs {
        let (start, game) = (Instant::now(), super::timed_game(size, &args.time));
        let search = || solve(&game, args.objective, opener, args.memory.bytes());
        let tree = match game.meter.watch(&size.to_string(), search) {
            Ok(tree) => tree,
            Err(error) => {
                super::cut_short(error, table.rows().len())?;
                break;
            }
        };
        let least = match args.objective {
            Objective::Worst => tree.summary().worst() as u64,
            Objective::Total => tree.summary().total(),
        };
        note(format!(
            "{size}: {column} {} from the opener {} ({} gradings, {})",
            grouped(least),
            size.write(tree.guess),
            grouped(game.meter.gradings()),
            human_time(start.elapsed())
        ));
        table.push([size.slots.into(), size.colours.into(), least.into()]);
        if let Some(file) = &tree_file {
            saved = file.write(|out| tree_file::write(size, &tree, out));
        }
    }
    exit::worst([saved, writer.write(&table)])
}
