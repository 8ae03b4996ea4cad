//! `--verify`: comparing each kind of result with the checker's.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use clap::Args;
use dlx_cli::exit::Failed;
use dlx_cli::say;
use dlx_cover::{Count, Error, OptionId, Problem, Solver};
use dlx_puzzle::study::Counts;
use dlx_puzzle::{Choice, Encoding};

use crate::part::Fingerprint;
use crate::search::watched;

/// `--verify`.
#[derive(Args, Clone, Copy, Debug)]
pub struct VerifyArg {
    /// Count again by a second method, and print the result only if both agree
    #[arg(long, help_heading = "Search")]
    verify: bool,
}

impl VerifyArg {
    pub fn is_given(self) -> bool {
        self.verify
    }

    pub fn start(self) -> Option<Verifier> {
        self.verify.then(Verifier::default)
    }
}

/// Checks the counts of one result.
#[derive(Default)]
pub struct Verifier {
    problems: Fingerprint,
    methods: BTreeSet<&'static str>,
}

impl Verifier {
    /// Checks a count that `solver` has just made.
    pub fn count(&mut self, problem: &Problem, count: &Count, solver: &Solver) -> Result<()> {
        agree(count, self.tally(problem, |_| None, solver)?.get(&Vec::new()))
    }

    pub fn table(&mut self, counts: &Counts, solver: &Solver) -> Result<()> {
        let encoding = counts.job().encoding();
        let mark = |option| match encoding.choice(option) {
            Choice::Open(label) => Some(label.index() as u32),
            _ => None,
        };
        let tally = self.tally(encoding.problem(), mark, solver)?;
        let fixed = Vec::from_iter(encoding.open_labels(&[]));
        counts.rows().try_for_each(|(labels, count)| {
            let chosen = labels.iter().filter(|label| !fixed.contains(label));
            let marks = BTreeSet::from_iter(chosen.map(|label| label.index() as u32));
            agree(count, tally.get(&Vec::from_iter(marks)))
        })
    }

    /// Checks the counts by copies of a piece, of which `placed` are on the board.
    pub fn copies(
        &mut self,
        encoding: &Encoding,
        is_own: impl Fn(OptionId) -> bool,
        counts: &[Count],
        placed: usize,
        solver: &Solver,
    ) -> Result<()> {
        let tally = self.tally(encoding.problem(), |option| is_own(option).then_some(0), solver)?;
        agree(&counts.iter().sum(), Some(&tally.values().sum()))?;
        let mut rows = counts.iter().skip(placed).enumerate();
        rows.try_for_each(|(copies, count)| agree(count, tally.get(&vec![0; copies])))
    }

    /// Prints the line that a paper can quote, however quiet the program is.
    pub fn report(&self, is_distinct: bool) {
        let methods = Vec::from_iter(self.methods.iter().copied()).join(", ");
        say(format_args!(
            "verified by dlx-calendar {}: problem SHA-256 {}; first method: {}; second method: Algorithm X with equal subproblems merged{}",
            env!("CARGO_PKG_VERSION"),
            self.problems.digest(),
            if methods.is_empty() { "no search" } else { &methods },
            if is_distinct {
                "; this checks the count of all solutions, and not their reduction by symmetry"
            } else {
                ""
            },
        ));
    }

    fn tally(
        &mut self,
        problem: &Problem,
        mark: impl Fn(OptionId) -> Option<u32>,
        solver: &Solver,
    ) -> Result<BTreeMap<Vec<u32>, Count>> {
        let monitor = solver.watcher();
        self.methods.extend(Some(monitor.method()).filter(|method| !method.is_empty()));
        self.problems.problem(problem);
        watched("verifying", solver, |solver| solver.recount(problem, mark)).map_err(|error| {
            Failed(match error {
                Error::Cancelled => "the checker could not count the problem: time ran out; raise --time-limit".to_owned(),
                error => format!("{error}\nhelp: raise --memory-limit, or write the problem for a model counter with `cover --convert cnf`"),
            }).into()
        })
    }
}

fn agree(count: &Count, checked: Option<&Count>) -> Result<()> {
    Ok(count.agrees_with(checked).map_err(|error| Failed(error.to_string()))?)
}

#[cfg(test)]
mod tests {
    use dlx_puzzle::study::{CountJob, Question};
    use dlx_puzzle::{Placed, Puzzle};

    use super::*;

    #[test]
    fn an_engine_that_loses_an_option_is_caught() {
        let (puzzle, solver) = (Puzzle::load("dragonfjord").unwrap(), Solver::new());
        let placed = Placed::parse_all(&puzzle, &["L=Jan,Feb,Mar,Apr,Jul"]).unwrap();
        let job = CountJob::new(&puzzle, Question::All, &placed).unwrap();
        let problem = job.problem();
        let lost = solver.first(problem).unwrap().unwrap()[0];
        let mut builder = Problem::builder();
        let items = Vec::from_iter(
            problem.items().iter().map(|it| builder.bounded("", it.least..=it.most)),
        );
        for option in problem.options() {
            let entries = problem.entries(option).iter().filter(|_| option != lost);
            builder.option(entries.map(|it| items[it.item.index()])).unwrap();
        }
        for (searched, is_right) in [(problem, true), (&builder.build(), false)] {
            let counts = job.counts(&solver.tally(searched, job.marked()).unwrap());
            let count = solver.count(searched).unwrap();
            for verdict in [
                Verifier::default().table(&counts, &solver),
                Verifier::default().count(problem, &count, &solver),
            ] {
                assert_eq!(
                    verdict.err().map(|error| error.is::<Failed>()),
                    (!is_right).then_some(true)
                );
            }
        }
    }
}
