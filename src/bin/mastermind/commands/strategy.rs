//! `strategy`: a greedy guesser against every secret.

use anyhow::Result;
use dlx_cli::{TableArgs, TimeArg, exit, note};
use dlx_output::Table;

use super::{SizeArgs, TreeArg};
use crate::greedy::Rule;
use crate::tree::Tree;
use crate::tree_file;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    size: SizeArgs,
    /// The first guess; repeatable [default: one of each pattern]
    #[arg(long, value_name = "CODE")]
    opener: Vec<String>,
    #[command(flatten)]
    rule: Rule,
    /// Add a column: how many secrets take 1, 2, 3, ... guesses
    #[arg(long)]
    distribution: bool,
    #[command(flatten)]
    tree: TreeArg,
    #[command(flatten)]
    time: TimeArg,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let size = args.size.only("strategy")?;
    let openers = match args.opener.is_empty() {
        true => size.openers(),
        false => args.opener.iter().map(|text| size.read(text)).collect::<Result<_, _>>()?,
    };
    let writer = args.table.open()?;
    let tree_file = args.tree.open()?;

    let width = 3 + usize::from(args.distribution);
    let mut table =
        Table::new(["opener", "total", "worst", "distribution"].into_iter().take(width));
    let mut best = None;
    let game = super::timed_game(size, &args.time);
    game.meter.plan(openers.len() * game.all.codes().len());
    let ended = game.meter.watch(&size.to_string(), || {
        for &opener in &openers {
            let tree = Tree::grow(&game, opener, &|left, _| args.rule.choose(&game, left));
            let summary = tree.summary();
            let (total, worst) = (summary.total(), summary.worst());
            let counts: Vec<_> = summary.0.iter().map(u64::to_string).collect();
            let row =
                [size.write(opener).into(), total.into(), worst.into(), counts.join(" ").into()];
            table.push(row.into_iter().take(width));
            if best.as_ref().is_none_or(|&(cost, _)| (total, worst) < cost) {
                best = Some(((total, worst), tree));
            }
        }
    });
    ended.or_else(|error| super::cut_short(error, table.rows().len()))?;
    let mut saved = Ok(());
    if let (Some(file), Some((_, tree))) = (tree_file, best) {
        saved = file.write(|out| tree_file::write(size, &tree, out));
        if saved.is_ok() && openers.len() > 1 {
            note(format!("The tree starts with {}, whose total is least.", size.write(tree.guess)));
        }
    }
    exit::worst([saved, writer.write(&table)])
}
