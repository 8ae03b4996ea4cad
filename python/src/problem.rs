//! An exact-cover problem and the questions that it takes.
//!
//! An answer that time may cut short comes with whether it is whole.

use std::sync::Arc;

use dlx_cover::format::{Advice, Hints, read_dlx, read_matrix};
use dlx_cover::{self as cover, Cost, Error, OptionId, ProblemBuilder};
use dlx_puzzle::text::{decode, without_fence};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::items::{Items, Kinds};
use crate::search::{Limits, Running};
use crate::{bad_input, integer};

#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Problem(Arc<cover::Problem>);

#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Stream(Running<Vec<usize>>);

/// The header, the row names, the separator, the column of costs, and whether decimals follow a comma.
#[derive(FromPyObject)]
struct Layout(Option<bool>, Option<bool>, Option<u8>, Option<String>, Option<bool>);

/// The end of a message, with the keyword that settles its fault.
fn in_keywords(advice: &Advice) -> String {
    let keyword = match advice {
        Advice::Delimiter(mark) => {
            format!("delimiter={:?} if that separates the cells", char::from(*mark))
        }
        Advice::Header => "header=True if this row names the items".into(),
        Advice::HeaderOrNot => {
            "header=True if it names the items, and header=False if it is an option".into()
        }
        Advice::RowNames => "row_names=True if this column names the options".into(),
        Advice::CostColumn(name) => format!("cost_column={name:?} if it holds the costs"),
        Advice::DecimalMark => "decimal_mark='.' or decimal_mark=','".into(),
    };
    format!(", or give {keyword}")
}

type Numbers = Vec<usize>;

fn numbers(solution: &[OptionId]) -> Numbers {
    solution.iter().map(|option| option.index()).collect()
}

/// Whether a search that may have been cancelled ran to its end.
fn is_whole(ended: Result<(), Error>) -> PyResult<bool> {
    match ended {
        Err(Error::Cancelled) => Ok(false),
        ended => ended.map(|()| true).map_err(bad_input),
    }
}

impl Problem {
    fn priced(
        mut builder: ProblemBuilder,
        options: &[OptionId],
        costs: Option<Vec<String>>,
    ) -> PyResult<Self> {
        if let Some(costs) = costs.as_ref().filter(|costs| costs.len() != options.len()) {
            return Err(bad_input(format!(
                "there are {} options and {} costs; give one cost for each",
                options.len(),
                costs.len()
            )));
        }
        for (&option, cost) in options.iter().zip(costs.iter().flatten()) {
            let set = cost.parse().and_then(|cost: Cost| builder.cost(option, cost));
            set.map_err(|error| bad_input(format!("option {}: {error}", option.index())))?;
        }
        let mut problem = builder.build();
        problem.warn_of_slips(|option| format!("option {}", option.index()));
        Ok(Problem(problem.into()))
    }
}

#[pymethods]
impl Problem {
    #[new]
    fn new<'py>(
        options: &Bound<'py, PyAny>,
        kinds: Kinds<'py>,
        coloured: Bound<'py, PyType>,
        costs: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let (mut items, mut ids) = (Items::new(kinds, coloured)?, Vec::new());
        for option in options.try_iter()? {
            ids.push(items.option(ids.len(), &option?)?);
            options.py().check_signals()?;
        }
        Self::priced(items.builder, &ids, costs)
    }

    /// `ones` has the places of the ones, counted row by row, in ascending order.
    #[staticmethod]
    fn from_ones(
        rows: usize,
        columns: usize,
        ones: Vec<usize>,
        costs: Option<Vec<String>>,
    ) -> PyResult<Self> {
        if columns > cover::MAX_ITEMS {
            return Err(bad_input(format!(
                "the matrix has more than {} columns, which is the limit",
                cover::MAX_ITEMS
            )));
        }
        let (mut builder, mut ones) = (cover::Problem::builder(), ones.into_iter().peekable());
        let items = Vec::from_iter((0..columns).map(|column| builder.primary(column.to_string())));
        let mut option = |row: usize| {
            let own = std::iter::from_fn(|| ones.next_if(|&at| at / columns.max(1) == row));
            builder.option(own.filter_map(|at| items.get(at - row * columns).copied()))
        };
        let options =
            (0..rows).map(&mut option).collect::<Result<Vec<_>, _>>().map_err(bad_input)?;
        Self::priced(builder, &options, costs)
    }

    /// The problem in a file, which is a matrix if it has a `layout`.
    #[staticmethod]
    fn parse(py: Python, bytes: &[u8], layout: Option<Layout>) -> PyResult<Self> {
        py.detach(|| {
            let text = decode(bytes).map_err(bad_input)?;
            let document = match &layout {
                &Some(Layout(header, row_names, delimiter, ref cost_column, decimal_comma)) => {
                    let cost_column = cost_column.as_deref();
                    read_matrix(
                        without_fence(&text),
                        Hints { header, row_names, delimiter, cost_column, decimal_comma },
                    )
                }
                None => read_dlx(without_fence(&text)),
            };
            let document = document.map_err(|fault| {
                bad_input(format!("{fault}{}", fault.advice().map(in_keywords).unwrap_or_default()))
            })?;
            Ok(Problem(document.problem.into()))
        })
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    fn rounds_costs_to(&self) -> Option<u32> {
        self.0.rounds_costs_to()
    }

    /// The numbers of items and of options.
    fn size(&self) -> (usize, usize) {
        (self.0.item_count(), self.0.option_count())
    }

    fn count<'py>(&self, py: Python<'py>, limits: Limits) -> PyResult<(Bound<'py, PyAny>, bool)> {
        let problem = self.0.clone();
        let (count, is_whole) =
            Running::run(py, limits, move |solver, monitor| match solver.count(&problem) {
                Ok(count) => Ok((count, true)),
                Err(error) => Ok((monitor.found(), is_whole(Err(error))?)),
            })?;
        Ok((integer(py, &count)?, is_whole))
    }

    fn first(&self, py: Python, limits: Limits) -> PyResult<Option<Numbers>> {
        let problem = self.0.clone();
        Running::run(py, limits, move |solver, _| {
            Ok(solver.first(&problem).map_err(bad_input)?.as_deref().map(numbers))
        })
    }

    fn solutions(&self, limits: Limits) -> PyResult<Stream> {
        let problem = self.0.clone();
        let longest = problem
            .items()
            .iter()
            .filter(|it| it.primary)
            .map(|it| it.most as usize)
            .sum::<usize>();
        let bytes = size_of::<usize>() * longest.min(problem.option_count());
        let search = Running::start(limits, bytes, move |solver, _, send| {
            solver.visit(&problem, |solution| send(numbers(solution))).map_err(bad_input)
        });
        search.map(Stream)
    }

    fn usage<'py>(&self, py: Python<'py>, limits: Limits) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let problem = self.0.clone();
        let usage = Running::run(py, limits, move |solver, _| {
            solver.solutions(&problem).and_then(|all| all.usage()).map_err(bad_input)
        })?;
        usage.iter().map(|count| integer(py, count)).collect()
    }

    fn sample(
        &self,
        py: Python,
        draws: usize,
        seed: u64,
        limits: Limits,
    ) -> PyResult<Vec<Numbers>> {
        let problem = self.0.clone();
        Running::run(py, limits, move |solver, _| {
            let drawn = solver
                .solutions(&problem)
                .and_then(|all| all.sample(draws, seed))
                .map_err(bad_input)?;
            Ok(drawn.iter().map(|solution| numbers(solution)).collect())
        })
    }

    fn cheapest(
        &self,
        py: Python,
        wanted: usize,
        limits: Limits,
    ) -> PyResult<(Vec<(String, Numbers)>, bool)> {
        let problem = self.0.clone();
        Running::run(py, limits, move |solver, _| {
            let (found, ended) =
                solver.solutions(&problem).map_err(bad_input)?.cheapest_so_far(wanted);
            Ok((
                found.iter().map(|(cost, options)| (cost.to_string(), numbers(options))).collect(),
                is_whole(ended)?,
            ))
        })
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
