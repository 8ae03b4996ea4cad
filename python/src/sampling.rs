//! The stochastic sampler, alone or beside the exact engines.

use std::sync::Arc;
use std::time::Duration;

use dlx_cover::Solver;
use dlx_output::count_table;
use dlx_puzzle as puzzle;
use dlx_puzzle::study::{self, Budget, Comparison, Ending, Figure, Scan};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::integer;
use crate::puzzle::Puzzle;
use crate::search::{EngineName, Limits, Running};
use crate::solution::Lying;
use crate::tables::{Columns, columns};

#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Sampler(Py<Puzzle>, Settings, Limits);

/// The seed, the most attempts, the coverage, whether scans start top left, and whether the rows are all sets.
#[derive(FromPyObject, Clone, Copy)]
struct Settings(u64, Option<u64>, Option<f64>, bool, bool);

impl Settings {
    fn sampler(self, puzzle: &puzzle::Puzzle, solver: &Solver) -> study::Sampler {
        let mut sampler = study::Sampler::new(puzzle, self.0, solver);
        sampler.budget = self.1.map_or(sampler.budget, Budget::AtMost);
        (sampler.coverage, sampler.scan) =
            (self.2, if self.3 { Scan::TopLeft } else { Scan::Random });
        sampler
    }
}

/// The attempts, the different solutions, whether that number is exact, and why the run ended.
type Outcome = (u64, usize, bool, &'static str);

#[pymethods]
impl Sampler {
    #[new]
    fn new(puzzle: Py<Puzzle>, settings: Settings, limits: Limits) -> Self {
        Sampler(puzzle, settings, limits)
    }

    fn run<'py>(&self, py: Python<'py>) -> PyResult<(Columns<'py>, Outcome)> {
        let (puzzle, settings, limits) = (Arc::clone(&self.0.get().0), self.1, self.2);
        let (table, hits, firsts, outcome) = Running::run(py, limits, move |solver| {
            let (job, mut sampler) =
                (study::Sampler::table(&puzzle, settings.4)?, settings.sampler(&puzzle, solver));
            if settings.1.is_none() && limits.time() < Duration::MAX {
                sampler.budget = Budget::Unlimited;
            }
            let sample = sampler.sample(&job.run(solver)?, solver);
            let ending = match sample.ending {
                Ending::Covered => "coverage",
                Ending::AttemptLimit => "attempts",
                Ending::TimeLimit | Ending::Interrupted => "time_limit",
                Ending::GaveUp => "gave_up",
            };
            let first = |row| {
                (sample.first_attempt(row), sample.first_solution(row).as_ref().map(Lying::of))
            };
            let firsts: (Vec<_>, Vec<_>) = (0..sample.hits.len()).map(first).unzip();
            let outcome = (sample.attempts, sample.distinct, sample.is_distinct_exact, ending);
            Ok::<_, puzzle::Error>((
                count_table(&sample.counts, None),
                sample.hits,
                firsts,
                outcome,
            ))
        })?;
        let table = columns(py, &table)?;
        table.call_method1("pop", ("kind", py.None()))?;
        let counts = table.call_method1("pop", ("solutions",))?;
        let boards = firsts.1.into_iter().map(|it| it.map(|it| it.of_puzzle(self.0.bind(py))));
        table.set_item("hits", hits)?;
        table.set_item("first_attempt", firsts.0)?;
        table.set_item("solutions", counts)?;
        table.set_item("first_solution", Vec::from_iter(boards))?;
        Ok((table, outcome))
    }

    fn compare<'py>(&self, py: Python<'py>, engines: Vec<EngineName>) -> PyResult<Columns<'py>> {
        let (puzzle, settings, (limits, time)) =
            (Arc::clone(&self.0.get().0), self.1, self.2.untimed());
        let rows = Running::run(py, limits, move |solver| {
            let (job, mut sampler) =
                (study::Sampler::table(&puzzle, settings.4)?, settings.sampler(&puzzle, solver));
            sampler.time_limit = time.or(Some(Comparison::USUAL_TIME_LIMIT));
            let engines = Vec::from_iter(engines.iter().map(|name| name.0));
            Comparison::run(&job, &engines, &sampler, solver).map(|it| it.rows())
        })?;
        let table = pyo3::types::PyDict::new(py);
        table.set_item("method", Vec::from_iter(rows.iter().map(|row| row.0)))?;
        for measure in Comparison::MEASURES {
            let values = rows.iter().map(|row| match row.1.iter().find(|it| it.0 == measure) {
                Some((_, Figure::Text(text))) => text.into_bound_py_any(py),
                Some((_, Figure::Count(count))) => integer(py, count),
                Some((_, Figure::Decimal(number, _))) => number.into_bound_py_any(py),
                None => py.None().into_bound_py_any(py),
            });
            table.set_item(measure, values.collect::<PyResult<Vec<_>>>()?)?;
        }
        Ok(table)
    }
}
