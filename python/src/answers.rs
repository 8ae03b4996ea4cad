//! The questions that a problem takes.
//!
//! An answer that the time limit can cut short comes with a flag that says whether it is complete.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use dlx_cover::shard::Shard;
use dlx_cover::{self as cover, Error, OptionId, Solver};
use dlx_puzzle::study::Fingerprint;
use pyo3::prelude::*;

use crate::bad_input;
use crate::checkpoint::Saving;
use crate::problem::Problem;
use crate::quick::Habit;
use crate::search::{Limits, Running};
use crate::values::{Integer, integers};

/// The solutions of a problem that have all the required options, and none of the forbidden.
#[pyclass(frozen, module = "dlx_calendar._native")]
#[derive(Clone)]
pub struct Answers {
    problem: Arc<cover::Problem>,
    habit: Arc<Habit>,
    required: Vec<OptionId>,
    forbidden: Vec<OptionId>,
    limits: Limits,
}

#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Stream(Running<Numbers>);

pub type Numbers = Vec<usize>;

fn numbers(solution: &[OptionId]) -> Numbers {
    solution.iter().map(|option| option.index()).collect()
}

pub fn options(problem: &cover::Problem, numbers: &[usize]) -> Result<Vec<OptionId>, Error> {
    numbers.iter().map(|&number| problem.option(number).ok_or(Error::NoSuchOption)).collect()
}

/// Whether a search that may have been cancelled ran to its end.
fn is_whole(ended: Result<(), Error>) -> Result<bool, Error> {
    match ended {
        Err(Error::Cancelled) => Ok(false),
        ended => ended.map(|()| true),
    }
}

impl Answers {
    fn problem(&self) -> Result<Cow<'_, cover::Problem>, Error> {
        match self.required.is_empty() && self.forbidden.is_empty() {
            true => Ok(Cow::Borrowed(&self.problem)),
            false => self.problem.restricted(&self.required, &self.forbidden).map(Cow::Owned),
        }
    }

    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        question: impl Fn(&cover::Problem, &Solver) -> Result<T, Error> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let this = self.clone();
        self.habit.run(py, self.limits, move |solver| question(&*this.problem()?, solver))
    }

    /// The same for a count, in all or `by_cost`, which may have a checkpoint.
    fn ask_saving<T: Send + 'static>(
        &self,
        py: Python,
        checkpoint: Option<PathBuf>,
        by_cost: bool,
        question: impl Fn(&cover::Problem, &Solver) -> Result<T, Error> + Send + Sync + 'static,
    ) -> PyResult<T> {
        if checkpoint.is_none() {
            return self.ask(py, question);
        }
        let job = || self.problem().map(|it| Fingerprint::of_problem(&it, Shard::WHOLE, by_cost));
        let (saving, this) = (Saving::open(py, checkpoint, job)?, self.clone());
        saving.run(py, self.limits, move |solver| question(&*this.problem()?, solver))
    }
}

#[pymethods]
impl Answers {
    #[new]
    fn new(problem: &Problem, require: Numbers, forbid: Numbers, limits: Limits) -> PyResult<Self> {
        let [required, forbidden] =
            [require, forbid].map(|numbers| options(&problem.0, &numbers).map_err(bad_input));
        Ok(Answers {
            problem: problem.0.clone(),
            habit: problem.1.clone(),
            required: required?,
            forbidden: forbidden?,
            limits,
        })
    }

    fn count(
        &self,
        py: Python,
        limit: Option<u64>,
        verify: bool,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<(Integer, bool)> {
        let (count, is_whole) =
            self.ask_saving(py, checkpoint, false, move |problem, solver| {
                let count = match limit {
                    Some(limit) => solver.count_up_to(problem, limit).map(Into::into),
                    None => solver.count(problem),
                };
                match count {
                    Ok(count) if verify => solver.verify(problem, &count).map(|()| (count, true)),
                    Ok(count) => Ok((count, true)),
                    Err(error) => Ok((solver.watcher().found(), is_whole(Err(error))?)),
                }
            })?;
        Ok((Integer(count), is_whole))
    }

    fn count_by_cost(
        &self,
        py: Python,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Vec<(String, Integer)>> {
        let counts =
            self.ask_saving(py, checkpoint, true, |problem, solver| solver.count_by_cost(problem))?;
        Ok(counts.into_iter().map(|(cost, count)| (cost.to_string(), Integer(count))).collect())
    }

    fn first(&self, py: Python, seed: Option<u64>) -> PyResult<Option<Numbers>> {
        let first = self.ask(py, move |problem, solver| match seed {
            Some(seed) => solver.first_by_seed(problem, seed),
            None => solver.first(problem),
        })?;
        Ok(first.as_deref().map(numbers))
    }

    fn solutions(&self) -> PyResult<Stream> {
        let primary = self.problem.items().iter().filter(|it| it.primary);
        let longest = primary.map(|it| it.most as usize).sum::<usize>();
        let (this, bytes) =
            (self.clone(), size_of::<usize>() * longest.min(self.problem.option_count()));
        let search = Running::start(self.limits, bytes, move |solver, send| {
            solver.visit(&*this.problem()?, |solution| send(numbers(solution)))
        });
        search.map(Stream)
    }

    fn usage(&self, py: Python) -> PyResult<Vec<Integer>> {
        self.ask(py, |problem, solver| solver.usage(problem)).map(integers)
    }

    fn sample(&self, py: Python, draws: usize, seed: u64) -> PyResult<Vec<Numbers>> {
        self.ask(py, move |problem, solver| {
            let drawn = solver.solutions(problem)?.sample(draws, seed)?;
            Ok(drawn.iter().map(|solution| numbers(solution)).collect())
        })
    }

    fn cheapest(&self, py: Python, wanted: usize) -> PyResult<(Vec<(String, Numbers)>, bool)> {
        self.ask(py, move |problem, solver| {
            let (found, ended) = solver.solutions(problem)?.cheapest_so_far(wanted);
            let found = found.iter().map(|(cost, options)| (cost.to_string(), numbers(options)));
            Ok((found.collect(), is_whole(ended)?))
        })
    }

    /// The solutions and the nodes, each with its standard error.
    fn estimate(&self, py: Python, probes: u64, seed: u64) -> PyResult<[(f64, f64); 2]> {
        let estimate =
            self.ask(py, move |problem, solver| solver.estimate(problem, probes, seed))?;
        Ok([estimate.solutions, estimate.nodes].map(|mean| (mean.value, mean.standard_error)))
    }

    fn convert(&self, py: Python, format: &str, names: Vec<String>) -> PyResult<String> {
        let write: fn(&cover::Problem, &mut Vec<u8>) -> std::io::Result<()> = match format {
            "dlx" => |problem, out| problem.write_dlx(out),
            "cnf" => |problem, out| problem.write_cnf(out),
            "lp" => |problem, out| problem.write_lp(out),
            _ => Err(bad_input(format!("format must be 'dlx', 'cnf' or 'lp', not '{format}'")))?,
        };
        let mut text = Vec::new();
        let problem = self.problem().map_err(bad_input)?.into_owned().renamed(names);
        py.detach(|| write(&problem, &mut text)).map_err(bad_input)?;
        String::from_utf8(text).map_err(bad_input)
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Numbers>> {
        self.0.next(py)
    }
}
