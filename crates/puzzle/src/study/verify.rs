//! Comparing each kind of result with the checker's.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use dlx_cover::{Count, OptionId, Problem, Solver};

use super::{Counts, Fingerprint, Query, Sequence, Which};
use crate::placed::copies_among;
use crate::{Encoding, Error, LabelId, Placed, Puzzle};

/// Checks counts by a [second method](Solver::verify), and displays as a line that a paper can quote.
///
/// Give each check the solver that has just made the count. It fails if the two differ or the checker cannot finish,
/// and [`Error::of_search`] tells which. For distinct solutions it checks only the count of all, which it makes anew.
///
/// ```
/// use dlx_cover::Solver;
/// use dlx_puzzle::Puzzle;
/// use dlx_puzzle::study::{Rows, Verifier};
///
/// let puzzle = Puzzle::from_toml("board = 'a b c'\npieces.domino = '##'")?;
/// let (table, solver, mut verifier) = (puzzle.table(Rows::All, None)?, Solver::new(), Verifier::default());
/// verifier.table(&table.run(&solver)?, &solver)?;
/// assert!(verifier.to_string().starts_with("verified by dlx-calendar"));
/// assert!(verifier.count(puzzle.query("b", None)?.problem(), &1u64.into(), &solver).is_err());
/// # Ok::<(), dlx_puzzle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Verifier {
    problems: Fingerprint,
    methods: BTreeSet<&'static str>,
}

impl Verifier {
    /// Checks the count of all the solutions of a problem.
    pub fn count(
        &mut self,
        problem: &Problem,
        count: &Count,
        solver: &Solver,
    ) -> Result<(), Error> {
        Ok(count.agrees_with(self.tally(problem, |_| None, solver)?.get(&Vec::new()))?)
    }

    /// Checks every row of a table, by one search.
    pub fn table(&mut self, counts: &Counts, solver: &Solver) -> Result<(), Error> {
        if counts.which() == Which::Distinct {
            return self.table(&counts.job().run(solver)?, solver);
        }
        let encoding = counts.job().encoding();
        let mark = |option| encoding.label(option).map(|label| label.index() as u32);
        let tally = self.tally(encoding.problem(), mark, solver)?;
        Ok(counts.rows().try_for_each(|(labels, count)| {
            let chosen = labels.iter().filter(|label| !encoding.fixed_open().contains(label));
            let marks = BTreeSet::from_iter(chosen.map(|label| label.index() as u32));
            count.agrees_with(tally.get(&Vec::from_iter(marks)))
        })?)
    }

    /// Checks what [`Query::count_by`] has given for the named piece.
    pub fn copies(
        &mut self,
        query: &Query,
        piece: &str,
        counts: &[Count],
        solver: &Solver,
    ) -> Result<(), Error> {
        let (encoding, puzzle) = (&query.encoding, query.encoding.puzzle());
        let piece = puzzle.find_piece(piece)?;
        let is_own = |option| puzzle.piece(piece).copies > 0 && encoding.places(piece, option);
        let tally = self.tally(encoding.problem(), |option| is_own(option).then_some(0), solver)?;
        counts.iter().sum::<Count>().agrees_with(Some(&tally.values().sum()))?;
        let placed = copies_among(encoding.placed(), piece);
        let mut rows = counts.iter().skip(placed).enumerate();
        Ok(rows.try_for_each(|(copies, count)| count.agrees_with(tally.get(&vec![0; copies])))?)
    }

    /// Checks one term of a sequence.
    pub fn term(
        &mut self,
        sequence: &Sequence,
        n: usize,
        count: &Count,
        solver: &Solver,
    ) -> Result<(), Error> {
        let Some(puzzle) = sequence.puzzle(n)? else { return Ok(()) };
        self.row(&puzzle, &[], &[], sequence.which, count, solver)
    }

    /// Checks one row of [`Puzzle::count_each`].
    pub fn row(
        &mut self,
        puzzle: &Puzzle,
        open: &[LabelId],
        placed: &[Placed],
        which: Which,
        count: &Count,
        solver: &Solver,
    ) -> Result<(), Error> {
        let encoding = match Encoding::of_labels(puzzle, open, placed) {
            // A row with a label under a placed piece cannot be encoded, and has no solution.
            Err(_) if count.is_zero() => return Ok(()),
            encoding => encoding?,
        };
        let all = if which == Which::All { count } else { &Which::All.count(&encoding, solver)? };
        self.count(encoding.problem(), all, solver)
    }

    fn tally(
        &mut self,
        problem: &Problem,
        mark: impl Fn(OptionId) -> Option<u32>,
        solver: &Solver,
    ) -> Result<BTreeMap<Vec<u32>, Count>, Error> {
        self.methods.extend(Some(solver.watcher().method()).filter(|method| !method.is_empty()));
        self.problems.problem(problem);
        Ok(solver.recount(problem, mark)?)
    }
}

impl fmt::Display for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let methods = Vec::from_iter(self.methods.iter().copied()).join(", ");
        write!(
            f,
            "verified by dlx-calendar {}: problem SHA-256 {}; first method: {}; second method: Algorithm X with equal subproblems merged",
            env!("CARGO_PKG_VERSION"),
            self.problems.digest(),
            if methods.is_empty() { "no search" } else { &methods },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::{CountJob, Question};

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
                    verdict.err().map(|error| matches!(
                        error.of_search(),
                        Some(dlx_cover::Error::Disagreement { .. })
                    )),
                    (!is_right).then_some(true)
                );
            }
        }
    }
}
