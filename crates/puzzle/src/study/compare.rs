//! Running the exact engines on one table, each within a time limit, and checking their answers.

use std::time::{Duration, Instant};

use super::{CountJob, Counts, Sample};
use dlx_cover::{self as cover, Solver};

/// One engine's go at a table.
#[derive(Clone, Debug)]
pub struct Trial<'j> {
    /// The counts; [`cover::Error::Cancelled`] if time ran out.
    pub counts: Result<Counts<'j>, cover::Error>,
    /// How long it ran.
    pub time: Duration,
    /// The subproblems that it visited.
    pub nodes: u64,
    /// Its elementary steps.
    pub updates: u64,
}

impl<'j> Trial<'j> {
    /// Counts the job's table, until the solver's monitor is cancelled.
    ///
    /// The dlx-rs crate's threads may run on after that, so time nothing after it.
    pub fn run(job: &'j CountJob<'j>, solver: &Solver) -> Self {
        let (started, monitor) = (Instant::now(), solver.watcher());
        let tally = solver.tally(job.problem(), job.marked());
        let time = started.elapsed();
        let counts = tally.map(|tally| job.counts(&tally));
        Trial { counts, time, nodes: monitor.nodes(), updates: monitor.updates() }
    }
}

/// The first row on which the named methods contradict each other, in words.
pub fn disagreement(tables: &[(&str, &Counts<'_>)], sample: Option<&Sample<'_>>) -> Option<String> {
    let job = tables.first()?.1.job();
    job.rows().enumerate().find_map(|(row, open)| {
        let count = &tables[0].1.values()[row];
        let is_phantom = count.is_zero() && sample.is_some_and(|sample| sample.hits[row] > 0);
        if !is_phantom && tables.iter().all(|(_, counts)| counts.values()[row] == *count) {
            return None;
        }
        let claims =
            tables.iter().map(|(name, all)| format!("{name} counts {}", all.values()[row]));
        let claims: Vec<_> =
            claims.chain(is_phantom.then(|| "the sampler found one".into())).collect();
        Some(format!("with {} open, {}", job.puzzle().board().describe(open), claims.join(", ")))
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::Puzzle;
    use crate::study::{Budget, Gauge, Question, Sampler, Scan};

    #[test]
    fn a_wrong_row_is_named_even_if_the_totals_agree() {
        let puzzle = Puzzle::from_toml("board = 'a b c'\npieces.D = '##'").unwrap();
        let job = CountJob::new(&puzzle, Question::All, &[]).unwrap();
        let right = Trial::run(&job, &Solver::new()).counts.unwrap();
        let wrong = Counts::new(&job, [1u64, 1, 0].map(Into::into).into());
        assert_eq!(disagreement(&[("one", &right), ("two", &right)], None), None);
        assert_eq!(
            disagreement(&[("one", &right), ("two", &wrong)], None).unwrap(),
            "with b open, one counts 0, two counts 1"
        );

        let sampler = Sampler {
            seed: 0,
            scan: Scan::Random,
            coverage: None,
            budget: Budget::AtMost(100),
            time_limit: None,
            memory_limit: 0,
        };
        let sample = sampler.run(&wrong, &Gauge::default(), &AtomicBool::new(false));
        assert_eq!(disagreement(&[("one", &right)], Some(&sample)), None);
        assert_eq!(
            disagreement(&[("two", &wrong)], Some(&sample)).unwrap(),
            "with c open, two counts 0, the sampler found one"
        );
    }
}
