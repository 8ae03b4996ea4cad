//! The questions about a puzzle whose answers are boards.

use dlx_cover::Solver;
use dlx_puzzle::Error;
use dlx_puzzle::study::{Challenge, Query};
use pyo3::prelude::*;

use crate::checkpoint::Saving;
use crate::job::Job;
use crate::puzzle::Shared;
use crate::solution::Solution;
use crate::warn;

const GREEDY: &str = "memory was short, so pieces were chosen greedily; raise memory_limit";

/// Answers a question about the position in which `when` stays open.
fn ask<T: Send + 'static>(
    py: Python,
    job: Job,
    when: String,
    question: impl FnOnce(&Shared, &Query, &Solver) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    job.ask(py, Saving::NONE, move |puzzle, board, solver| {
        question(puzzle, &puzzle.query(&when, board)?, solver)
    })
}

/// The start and the answer of a challenge.
type Pair = [Solution; 2];

fn pair(puzzle: &Shared, challenge: &Challenge) -> Pair {
    [&challenge.start, &challenge.answer].map(|board| puzzle.own(board))
}

/// The best solution, or a hint of so many `more` pieces.
#[pyfunction]
pub fn solve(
    py: Python,
    job: Job,
    when: String,
    more: Option<usize>,
) -> PyResult<Option<Solution>> {
    let best = ask(py, job, when, move |puzzle, query, solver| {
        let best = more.map_or_else(|| query.solve(solver), |more| query.hint(more, solver))?;
        Ok(best.map(|best| (puzzle.own(&best.solution), best.is_proved)))
    })?;
    if let Some((_, false)) = best {
        warn(py, "the search for a solution with fewer flips was given up as too long")?;
    }
    Ok(best.map(|(solution, _)| solution))
}

#[pyfunction]
pub fn sample(py: Python, job: Job, when: String, n: u64, seed: u64) -> PyResult<Vec<Solution>> {
    ask(py, job, when, move |puzzle, query, solver| {
        Ok(query.sample(n, seed, solver)?.iter().map(|drawn| puzzle.own(drawn)).collect())
    })
}

/// The solution, and whether it is proved fullest.
#[pyfunction]
pub fn fullest(py: Python, job: Job, when: String) -> PyResult<(Option<Solution>, bool)> {
    ask(py, job, when, |puzzle, query, solver| {
        let found = query.fullest(solver)?;
        let is_proved = found.as_ref().is_none_or(|it| it.bound == it.cells);
        Ok((found.map(|it| puzzle.own(&it.solution)), is_proved))
    })
}

#[pyfunction]
pub fn nearest(py: Python, job: Job, when: String, near: Solution) -> PyResult<Option<Solution>> {
    ask(py, job, when, move |puzzle, query, solver| {
        Ok(query.nearest(&near.view(), solver)?.map(|it| puzzle.own(&it.solution)))
    })
}

#[pyfunction]
pub fn why_not(py: Python, job: Job, when: String) -> PyResult<Option<Vec<String>>> {
    ask(py, job, when, |_, query, solver| query.why_not(solver))
}

#[pyfunction]
pub fn challenges(
    py: Python,
    job: Job,
    when: String,
    pieces: Vec<String>,
    wanted: usize,
) -> PyResult<Vec<Pair>> {
    let (best, is_proved, is_all) = job.ask(py, Saving::NONE, move |puzzle, _, solver| {
        let pieces = Vec::from_iter(pieces.iter().map(String::as_str));
        let set = puzzle.challenges(&when, &pieces, wanted, solver)?;
        let is_all = set.is_every_one && set.found == set.best.len() as u64;
        Ok((Vec::from_iter(set.best.iter().map(|it| pair(puzzle, it))), set.is_proved, is_all))
    })?;
    if !is_proved {
        warn(py, GREEDY)?;
    } else if !is_all && best.len() < wanted {
        warn(py, "memory sufficed for only some of the challenges; raise memory_limit")?;
    }
    Ok(best)
}

/// Each day, with its challenge if it has one.
#[pyfunction]
pub fn daily_challenges(
    py: Python,
    job: Job,
    days: (String, String),
    pieces: Vec<String>,
) -> PyResult<Vec<(String, Option<Pair>)>> {
    let (rows, is_proved) = job.ask(py, Saving::NONE, move |puzzle, _, solver| {
        let pieces = Vec::from_iter(pieces.iter().map(String::as_str));
        let sets = puzzle.daily_challenges(&days.0, &days.1, &pieces, solver)?;
        let rows = sets
            .iter()
            .map(|(day, set)| (day.to_string(), set.best.first().map(|it| pair(puzzle, it))));
        Ok((rows.collect(), sets.iter().all(|(_, set)| set.is_proved)))
    })?;
    if !is_proved {
        warn(py, GREEDY)?;
    }
    Ok(rows)
}

/// Each day, with the number of pieces that move and its solution.
#[pyfunction]
pub fn tour(
    py: Python,
    job: Job,
    days: (String, String),
) -> PyResult<Vec<(String, usize, Solution)>> {
    let (stops, is_proved) = job.ask(py, Saving::NONE, move |puzzle, board, solver| {
        let tour = puzzle.tour(&days.0, &days.1, board, solver)?;
        let stops = tour.stops.iter();
        let stops = stops.map(|it| (it.date.to_string(), it.moved.len(), puzzle.own(&it.solution)));
        Ok((stops.collect(), tour.kept_per_day.is_none()))
    })?;
    if !is_proved {
        warn(py, "this tour is not proved the cheapest; raise memory_limit for a proof")?;
    }
    Ok(stops)
}
