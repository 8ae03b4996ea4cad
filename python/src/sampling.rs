//! The stochastic sampler, alone or compared with the exact engines.

use std::time::Duration;

use dlx_cover::Solver;
use dlx_output::count_table;
use dlx_puzzle::study::{Budget, Comparison, CountJob, Ending, Figure, Sampler, Scan};
use dlx_puzzle::{Error, Puzzle};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::checkpoint::Saving;
use crate::job::Job;
use crate::search::EngineName;
use crate::solution::Solution;
use crate::values::{Columns, Integer};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    seed: u64,
    attempts: Option<u64>,
    coverage: Option<f64>,
    top_left: bool,
    all_sets: bool,
}

impl Settings {
    /// The rows to aim for, and the sampler.
    fn prepare<'p>(
        &self,
        puzzle: &'p Puzzle,
        solver: &Solver,
    ) -> Result<(CountJob<'p>, Sampler), Error> {
        let mut sampler = Sampler::new(puzzle, self.seed, solver);
        sampler.budget = self.attempts.map_or(sampler.budget, Budget::AtMost);
        sampler.coverage = self.coverage;
        sampler.scan = if self.top_left { Scan::TopLeft } else { Scan::Random };
        Ok((Sampler::table(puzzle, self.all_sets)?, sampler))
    }
}

/// For each row: its hits, the attempt that first hit it, and that attempt's solution.
type Hits = (Vec<u64>, Vec<Option<u64>>, Vec<Option<Solution>>);
/// The attempts, the number of different solutions, whether that number is exact, and why the run ended.
type Outcome = (u64, usize, bool, &'static str);

/// The exact counts, and what the sampler found.
#[pyfunction]
pub fn run_sampler(py: Python, job: Job, settings: Settings) -> PyResult<(Columns, Hits, Outcome)> {
    let is_timed = job.2.time.is_some_and(|time| time < Duration::MAX);
    job.ask(py, Saving::NONE, move |puzzle, _, solver| {
        let (table, mut sampler) = settings.prepare(puzzle, solver)?;
        if is_timed && settings.attempts.is_none() {
            sampler.budget = Budget::Unlimited;
        }
        let sample = sampler.sample(&table.run(solver)?, solver);
        let ending = match sample.ending {
            Ending::Covered => "coverage",
            Ending::AttemptLimit => "attempts",
            Ending::TimeLimit | Ending::Interrupted => "time_limit",
            Ending::GaveUp => "gave_up",
        };
        let first =
            |row| (sample.first_attempt(row), sample.first_solution(row).map(|it| puzzle.own(&it)));
        let (attempts, solutions) = (0..sample.hits.len()).map(first).unzip();
        let outcome = (sample.attempts, sample.distinct, sample.is_distinct_exact, ending);
        Ok((
            Columns(count_table(&sample.counts, None)),
            (sample.hits, attempts, solutions),
            outcome,
        ))
    })
}

#[pyfunction]
pub fn compare(
    py: Python<'_>,
    mut job: Job,
    settings: Settings,
    engines: Vec<EngineName>,
) -> PyResult<Bound<'_, PyDict>> {
    // The time limit is for each method, not for the whole comparison.
    let time = job.2.time.take().unwrap_or(Comparison::USUAL_TIME_LIMIT);
    let rows = job.ask(py, Saving::NONE, move |puzzle, _, solver| {
        let (table, mut sampler) = settings.prepare(puzzle, solver)?;
        sampler.time_limit = Some(time);
        let engines = Vec::from_iter(engines.iter().map(|name| name.0));
        Comparison::run(&table, &engines, &sampler, solver).map(|it| it.rows())
    })?;
    let table = PyDict::new(py);
    table.set_item("method", Vec::from_iter(rows.iter().map(|row| row.0)))?;
    for measure in Comparison::MEASURES {
        let values = rows.iter().map(|row| match row.1.iter().find(|it| it.0 == measure) {
            Some((_, Figure::Text(text))) => text.into_bound_py_any(py),
            Some((_, Figure::Count(count))) => Integer(count.clone()).into_bound_py_any(py),
            Some((_, Figure::Decimal(number, _))) => number.into_bound_py_any(py),
            None => py.None().into_bound_py_any(py),
        });
        table.set_item(measure, values.collect::<PyResult<Vec<_>>>()?)?;
    }
    Ok(table)
}
