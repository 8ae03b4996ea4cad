//! `--verify`: counting again with the checker, which shares no search code with the engine.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, ensure};
use clap::Args;
use dlx_checker::{BigUint, Bounds, Limits, Row, Tally};
use dlx_cli::exit::Failed;
use dlx_cli::{say, with_progress};
use dlx_cover::{Count, OptionId, Problem, Solver};
use dlx_puzzle::study::Counts;
use dlx_puzzle::{Choice, Encoding};

use crate::part::Fingerprint;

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
    ) -> Result<Tally> {
        let monitor = solver.watcher();
        self.methods.extend(Some(monitor.method()).filter(|method| !method.is_empty()));
        self.problems.problem(problem);
        let items =
            problem.items().iter().map(|item| Bounds { least: item.least, most: item.most });
        let mut order = solver.narrow_order(problem)?;
        order.retain(|&option| problem.has_primary(option));
        // The order is only a hint, so it must not lose an option or repeat one.
        let mut sorted = order.clone();
        sorted.sort_unstable();
        assert!(
            sorted.into_iter().eq(problem.options().filter(|&option| problem.has_primary(option)))
        );
        let row = |option| {
            let entries = problem.entries(option).iter().map(|it| (it.item.index(), it.colour));
            Row { entries: entries.collect(), mark: mark(option) }
        };
        let (rows, done) = (Vec::from_iter(order.into_iter().map(row)), AtomicU64::new(0));
        let must_stop = |share: f64| {
            done.store(share.to_bits(), Relaxed);
            monitor.is_cancelled()
        };
        let limits = Limits { memory: solver.memory(), must_stop: &must_stop };
        let tally = || dlx_checker::tally(&Vec::from_iter(items), &rows, limits);
        with_progress("verifying", || f64::from_bits(done.load(Relaxed)), tally).map_err(|error| {
            let (why, help) = match error {
                dlx_checker::Error::Stopped => ("time ran out".to_owned(), "raise --time-limit"),
                dlx_checker::Error::NoRoom => (error.to_string(), "raise --memory-limit"),
                dlx_checker::Error::TooWide => (
                    error.to_string(),
                    "`cover --convert cnf` writes the problem for a model counter",
                ),
            };
            Failed(format!("the checker could not count the problem: {why}\nhelp: {help}")).into()
        })
    }
}

fn agree(count: &Count, checked: Option<&BigUint>) -> Result<()> {
    let (count, checked) = (count.to_string(), checked.map_or("0".to_owned(), BigUint::to_string));
    ensure!(
        count == checked,
        Failed(format!(
            "the engine counts {count} and the checker {checked}, so one of them has a fault\nhelp: please report it, with the command and its files"
        ))
    );
    Ok(())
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
