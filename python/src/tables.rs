//! The questions about many positions or boards, whose answers are tables.

use std::path::PathBuf;

use dlx_cover::Solver;
use dlx_output::{Table, Value, count_table};
use dlx_puzzle::study::{Rows, Usage, Which};
use dlx_puzzle::{self as puzzle, Remedy, Source};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::puzzle::{Puzzle, Variant};
use crate::search::{Limits, Running};
use crate::solution::{Detached, Lying, Solution};
use crate::{bad_input, integer, warn};

/// A puzzle with the pieces that lie already.
#[pyclass(frozen, module = "dlx_calendar._native")]
pub struct Tables {
    puzzle: Py<Puzzle>,
    board: Option<Py<Solution>>,
    limits: Limits,
}

type Columns<'py> = Bound<'py, PyDict>;

/// A table as a list for each column.
pub fn columns<'py>(py: Python<'py>, table: &Table) -> PyResult<Columns<'py>> {
    let columns = PyDict::new(py);
    for (at, name) in table.columns().iter().enumerate() {
        let value = |row: &[Value]| match &row[at] {
            Value::Count(count) => integer(py, count),
            Value::Empty => py.None().into_bound_py_any(py),
            text => text.to_string().into_bound_py_any(py),
        };
        columns.set_item(name, table.rows().map(value).collect::<PyResult<Vec<_>>>()?)?;
    }
    Ok(columns)
}

pub fn usage_table(usage: &Usage, by_piece: bool) -> Table {
    if by_piece { Table::of_flips(usage) } else { Table::of_cells(usage) }
}

fn which(distinct: bool) -> Which {
    if distinct { Which::Distinct } else { Which::All }
}

fn all_or_dates(of_dates: bool) -> Rows<'static> {
    if of_dates { Rows::Dates } else { Rows::All }
}

impl Tables {
    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        question: impl FnOnce(
            &puzzle::Puzzle,
            Option<&puzzle::Solution>,
            &Solver,
        ) -> Result<T, puzzle::Error>
        + Send
        + 'static,
    ) -> PyResult<T> {
        let puzzle = self.puzzle.get().0.clone();
        let board = self.board.as_ref().map(|board| board.get().detached());
        Running::run(py, self.limits, move |solver| {
            question(&puzzle, board.as_ref().map(Detached::view).as_ref(), solver)
        })
    }
}

#[pymethods]
impl Tables {
    #[new]
    fn new(puzzle: Py<Puzzle>, board: Option<Py<Solution>>, limits: Limits) -> Self {
        Tables { puzzle, board, limits }
    }

    /// The table of some `days`, of all dates, or else of all sets of open cells.
    fn counts<'py>(
        &self,
        py: Python<'py>,
        of_dates: bool,
        days: Option<(String, String)>,
        distinct: bool,
        stats: bool,
    ) -> PyResult<Columns<'py>> {
        if distinct && stats {
            return Err(bad_input("stats are of all solutions; leave out distinct or stats"));
        }
        let table = self.ask(py, move |puzzle, board, solver| {
            let rows = days.as_ref().map_or(all_or_dates(of_dates), |it| Rows::Days(&it.0, &it.1));
            let job = puzzle.table(rows, board)?;
            Ok(match (distinct, stats) {
                (true, _) => count_table(&job.run_distinct(solver)?, None),
                (_, true) => {
                    job.run_with_stats(solver).map(|it| count_table(&it.0, Some(&it.1)))?
                }
                _ => count_table(&job.run(solver)?, None),
            })
        })?;
        columns(py, &table)
    }

    fn count_each<'py>(
        &self,
        py: Python<'py>,
        whens: Vec<String>,
        distinct: bool,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let counts = self.ask(py, move |puzzle, board, solver| {
            let whens = Vec::from_iter(whens.iter().map(String::as_str));
            puzzle.count_many(&whens, board, which(distinct), solver)
        })?;
        counts.iter().map(|count| integer(py, count)).collect()
    }

    fn usage<'py>(
        &self,
        py: Python<'py>,
        of_dates: bool,
        by_piece: bool,
    ) -> PyResult<Columns<'py>> {
        let table = self.ask(py, move |puzzle, board, solver| {
            Ok(usage_table(&puzzle.table(all_or_dates(of_dates), board)?.usage(solver)?, by_piece))
        })?;
        columns(py, &table)
    }

    /// Each day, the pieces that move, and its solution.
    fn tour(
        &self,
        py: Python,
        from: String,
        to: String,
    ) -> PyResult<Vec<(String, usize, Solution)>> {
        let (stops, is_proved) = self.ask(py, move |puzzle, board, solver| {
            let tour = puzzle.tour(&from, &to, board, solver)?;
            let stops = tour.stops.iter();
            let stops =
                stops.map(|it| (it.date.to_string(), it.moved.len(), Lying::of(&it.solution)));
            Ok((Vec::from_iter(stops), tour.kept_per_day.is_none()))
        })?;
        if !is_proved {
            warn(py, "this tour is not proved the cheapest; raise memory_limit for a proof")?;
        }
        let puzzle = self.puzzle.bind(py);
        Ok(stops.into_iter().map(|(day, moved, it)| (day, moved, it.of_puzzle(puzzle))).collect())
    }

    /// The terms, and whether they are all. `widths` are the values of `m`, if the boxes have it.
    fn sequence<'py>(
        &self,
        py: Python<'py>,
        boxes: String,
        widths: Option<(usize, usize)>,
        lengths: (usize, usize),
        distinct: bool,
    ) -> PyResult<(Columns<'py>, bool)> {
        let (table, is_whole) = self.ask(py, move |puzzle, _, solver| {
            let names = ["m", "n", "solutions"].into_iter().skip(widths.is_none().into());
            let (mut table, (narrowest, widest)) = (Table::new(names), widths.unwrap_or_default());
            let ended = (narrowest..=widest).map(|m| widths.and(Some(m))).try_for_each(|m| {
                puzzle.sequence(
                    &boxes,
                    m,
                    lengths.0..=lengths.1,
                    which(distinct),
                    solver,
                    |n, term| {
                        table.push(m.into_iter().chain([n]).map(Value::from).chain([term.into()]));
                    },
                )
            });
            match ended {
                Err(error) if error.remedy() == Some(&Remedy::MoreTime) => Ok((table, false)),
                ended => ended.map(|()| (table, true)),
            }
        })?;
        Ok((columns(py, &table)?, is_whole))
    }

    fn generating_function(&self, py: Python, boxes: String, m: Option<usize>) -> PyResult<String> {
        self.ask(py, move |puzzle, _, solver| {
            Ok(puzzle.generating_function(&boxes, m, solver)?.to_string())
        })
    }
}

#[pyfunction]
pub fn design(
    py: Python<'_>,
    path: PathBuf,
    top: usize,
    variant: Variant,
    limits: Limits,
) -> PyResult<Columns<'_>> {
    let (source, flips) = variant.apply(Source::load(&path))?;
    let ratings = Running::run(py, limits, move |solver| source.pool(&flips)?.design(top, solver))?;
    columns(py, &Table::of_ratings(ratings))
}
