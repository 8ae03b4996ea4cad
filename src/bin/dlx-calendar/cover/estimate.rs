//! `cover --estimate`: the size of a search, from random paths through it.

use anyhow::Result;
use clap::{Args, value_parser};
use dlx_cli::{TableWriter, note, warn};
use dlx_cover::{Mean, Problem, Solver};
use dlx_output::{Table, Value};
use dlx_puzzle::text::grouped;

use crate::search::{fresh_seed, watched};

/// A probe costs at most about one step for each entry. By default the probes take this many in all.
const DEFAULT_STEPS: usize = 500_000_000;

#[derive(Args)]
pub struct EstimateArgs {
    /// Estimate the solutions and the nodes of the search tree from random probes
    #[arg(long, group = "probing", conflicts_with_all = ["list", "show", "limit", "shard"])]
    #[arg(help_heading = "Estimate")]
    pub estimate: bool,
    /// Take this many probes [default: 100000, fewer for a large problem]
    #[arg(long, value_name = "N", requires = "probing", value_parser = value_parser!(u64).range(2..))]
    #[arg(help_heading = "Estimate")]
    probes: Option<u64>,
}

impl EstimateArgs {
    pub fn run(
        &self,
        problem: &Problem,
        seed: Option<u64>,
        solver: &Solver,
        writer: &TableWriter,
    ) -> Result<()> {
        let entries: usize = problem.options().map(|option| problem.entries(option).len()).sum();
        let affordable = DEFAULT_STEPS / (entries + problem.item_count() + 1);
        let probes = self.probes.unwrap_or(affordable.clamp(32, 100_000) as u64);
        let seed = seed.unwrap_or_else(fresh_seed);
        let estimate = watched("probing", solver, |solver| solver.estimate(problem, probes, seed))?;

        let rows = [("solutions", estimate.solutions), ("nodes", estimate.nodes)];
        let mut table = Table::new(["quantity", "estimate", "standard_error"]);
        for (quantity, mean) in rows {
            let numbers =
                [mean.value, mean.standard_error].map(|x| Value::Decimal(x, decimals(mean)));
            table.push([quantity.into()].into_iter().chain(numbers));
        }
        writer.write(&table)?;

        let [solutions, nodes] = rows.map(|(_, mean)| in_words(mean));
        note(format_args!(
            "{solutions} solutions and {nodes} nodes of dancing links ({} probes, --seed {seed})",
            grouped(probes)
        ));
        if estimate.solutions.value == 0.0 {
            warn("no probe reached a solution, which does not prove that there is none");
        } else if rows.iter().any(|(_, mean)| mean.standard_error > 0.2 * mean.value) {
            warn("a few probes outweigh the rest, so the errors are unsure; raise --probes");
        }
        Ok(())
    }
}

/// The decimals that show two digits of the standard error.
fn decimals(mean: Mean) -> usize {
    match mean.standard_error {
        // A smaller error is floating-point noise from probes that all agree.
        error if error > 1e-6 * mean.value => (1.0 - error.log10().floor()).max(0.0) as usize,
        _ => 0,
    }
}

fn in_words(mean: Mean) -> String {
    let (Mean { value, standard_error: error }, decimals) = (mean, decimals(mean));
    match value {
        ..1e6 => format!("{value:.decimals$} ± {error:.decimals$}"),
        ..=f64::MAX => format!("{value:.2e} ± {error:.1e}"),
        _ => "over 1e308".to_owned(),
    }
}
