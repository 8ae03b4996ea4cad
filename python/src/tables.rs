//! The questions about many positions or boards, whose answers are tables.

use std::convert::Infallible;
use std::path::PathBuf;

use dlx_cover::shard::Shard;
use dlx_cover::{Checkpoint, Solver};
use dlx_output::{Table, Value, count_table};
use dlx_puzzle::study::{Fingerprint, Rows, Verifier, Which};
use dlx_puzzle::{self as puzzle, Remedy, Source};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::checkpoint::Saving;
use crate::puzzle::{Puzzle, Variant};
use crate::queries::GREEDY;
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

pub type Columns<'py> = Bound<'py, PyDict>;

/// Whether to verify a count, and its checkpoint.
#[derive(FromPyObject)]
struct Care(bool, Option<PathBuf>);

/// `one` with its text, `days` with the first and the last, `dates`, or `all`.
#[derive(FromPyObject)]
pub struct Span(String, String, String);

impl Span {
    pub fn rows(&self) -> Rows<'_> {
        match self.0.as_str() {
            "one" => Rows::One(&self.1),
            "days" => Rows::Days(&self.1, &self.2),
            "dates" => Rows::Dates,
            _ => Rows::All,
        }
    }
}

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

pub fn which(distinct: bool) -> Which {
    if distinct { Which::Distinct } else { Which::All }
}

impl Tables {
    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        saving: Saving,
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
        saving.run(py, self.limits, move |solver| {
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

    fn counts<'py>(
        &self,
        py: Python<'py>,
        span: Span,
        distinct: bool,
        stats: bool,
        care: Care,
    ) -> PyResult<Columns<'py>> {
        let (Care(verify, checkpoint), puzzle) = (care, &self.puzzle.get().0);
        if stats && (distinct || checkpoint.is_some()) {
            return Err(bad_input(
                "stats are of all solutions and are not saved; leave out distinct and checkpoint, or stats",
            ));
        }
        let board = self.board.as_ref().map(|board| board.get().view());
        let saving =
            Saving::open(py, checkpoint, || match puzzle.table(span.rows(), board.as_ref()) {
                Ok(job) if job.marked().len() > Checkpoint::MOST_MARKS => Err(format!(
                    "a checkpoint takes a table of at most {} labels",
                    Checkpoint::MOST_MARKS
                )),
                Ok(job) => Ok(Fingerprint::of_table(&job, Shard::WHOLE, which(distinct))),
                Err(error) => Err(error.to_string()),
            })?;
        let table = self.ask(py, saving, move |puzzle, board, solver| {
            let job = puzzle.table(span.rows(), board)?;
            let (counts, stats) = match (distinct, stats) {
                (true, _) => (job.run_distinct(solver)?, None),
                (_, true) => job.run_with_stats(solver).map(|it| (it.0, Some(it.1)))?,
                _ => (job.run(solver)?, None),
            };
            if verify {
                Verifier::default().table(&counts, solver)?;
            }
            Ok(count_table(&counts, stats.as_deref()))
        })?;
        columns(py, &table)
    }

    fn count_by<'py>(
        &self,
        py: Python<'py>,
        when: String,
        piece: String,
        care: Care,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let job = Fingerprint::of_rows;
        let saving = Saving::open(py, care.1, || {
            Ok::<_, Infallible>(job(&self.puzzle.get().0, Some(&piece), Which::All))
        })?;
        let counts = self.ask(py, saving, move |puzzle, board, solver| {
            let query = puzzle.query(&when, board)?;
            let counts = query.count_by(&piece, solver)?;
            if care.0 {
                Verifier::default().copies(&query, &piece, &counts, solver)?;
            }
            Ok(counts)
        })?;
        counts.iter().map(|count| integer(py, count)).collect()
    }

    fn count_each<'py>(
        &self,
        py: Python<'py>,
        whens: Vec<String>,
        distinct: bool,
        care: Care,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (job, which) = (Fingerprint::of_rows, which(distinct));
        let saving = Saving::open(py, care.1, || {
            Ok::<_, Infallible>(job(&self.puzzle.get().0, None, which))
        })?;
        let counts = self.ask(py, saving, move |puzzle, board, solver| {
            let whens = Vec::from_iter(whens.iter().map(String::as_str));
            puzzle.count_many(&whens, board, which, care.0.then(Verifier::default).as_mut(), solver)
        })?;
        counts.iter().map(|count| integer(py, count)).collect()
    }

    fn usage<'py>(&self, py: Python<'py>, span: Span, by_piece: bool) -> PyResult<Columns<'py>> {
        let table = self.ask(py, Saving::default(), move |puzzle, board, solver| {
            let usage = puzzle.table(span.rows(), board)?.usage(solver)?;
            Ok(if by_piece { Table::of_flips(&usage) } else { Table::of_cells(&usage) })
        })?;
        columns(py, &table)
    }

    /// Each day, with the start and the answer of its challenge if it has one.
    fn daily_challenges(
        &self,
        py: Python,
        from: String,
        to: String,
        pieces: Vec<String>,
    ) -> PyResult<Vec<(String, Option<[Solution; 2]>)>> {
        let (days, is_proved) = self.ask(py, Saving::default(), move |puzzle, _, solver| {
            let pieces = Vec::from_iter(pieces.iter().map(String::as_str));
            let sets = puzzle.daily_challenges(&from, &to, &pieces, solver)?;
            let days = sets.iter().map(|(day, set)| {
                (day.to_string(), set.best.first().map(|it| [&it.start, &it.answer].map(Lying::of)))
            });
            Ok((Vec::from_iter(days), sets.iter().all(|(_, set)| set.is_proved)))
        })?;
        if !is_proved {
            warn(py, GREEDY)?;
        }
        let wrap = |pair: [Lying; 2]| pair.map(|it| it.of_puzzle(self.puzzle.bind(py)));
        Ok(days.into_iter().map(|(day, pair)| (day, pair.map(wrap))).collect())
    }

    /// Each day, the pieces that move, and its solution.
    fn tour(
        &self,
        py: Python,
        from: String,
        to: String,
    ) -> PyResult<Vec<(String, usize, Solution)>> {
        let (stops, is_proved) =
            self.ask(py, Saving::default(), move |puzzle, board, solver| {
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
        care: Care,
    ) -> PyResult<(Columns<'py>, bool)> {
        let saving = Saving::open(py, care.1, || {
            Fingerprint::of_sequence(&self.puzzle.get().0.sequence(
                &boxes,
                widths.map(|it| it.0),
                which(distinct),
            )?)
        })?;
        let (table, is_whole) = self.ask(py, saving, move |puzzle, _, solver| {
            let names = ["m", "n", "solutions"].into_iter().skip(widths.is_none().into());
            let (mut table, (narrowest, widest)) = (Table::new(names), widths.unwrap_or_default());
            let ended = (narrowest..=widest).map(|m| widths.and(Some(m))).try_for_each(|m| {
                let sequence = puzzle.sequence(&boxes, m, which(distinct))?;
                sequence.terms(lengths.0..=lengths.1, solver, |n, term| {
                    if care.0 {
                        Verifier::default().term(&sequence, n, &term, solver)?;
                    }
                    table.push(m.into_iter().chain([n]).map(Value::from).chain([term.into()]));
                    Ok::<_, puzzle::Error>(())
                })
            });
            match ended {
                Err(error) if error.remedy() == Some(&Remedy::MoreTime) => Ok((table, false)),
                ended => ended.map(|()| (table, true)),
            }
        })?;
        Ok((columns(py, &table)?, is_whole))
    }

    fn generating_function(&self, py: Python, boxes: String, m: Option<usize>) -> PyResult<String> {
        let function = self.ask(py, Saving::default(), move |puzzle, _, solver| {
            puzzle.sequence(&boxes, m, Which::All)?.generating_function(solver)
        })?;
        let fault = "the strip has too many states for a generating function; raise memory_limit, or take a narrower one";
        Ok(function.ok_or_else(|| bad_input(fault))?.to_string())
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
