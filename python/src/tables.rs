//! The questions about a puzzle whose answers are counts, or tables of them.

use std::convert::Infallible;
use std::path::PathBuf;

use dlx_cover::Checkpoint;
use dlx_cover::shard::Shard;
use dlx_output::{Table, Value, count_table};
use dlx_puzzle::study::{Fingerprint, Verifier, Which};
use dlx_puzzle::{Error, Remedy, Source};
use pyo3::prelude::*;

use crate::bad_input;
use crate::checkpoint::Saving;
use crate::job::{Job, Span, which};
use crate::puzzle::Variant;
use crate::search::{Limits, Running};
use crate::values::{Columns, Integer, integers};

/// Whether to verify a count, and the file of its checkpoint.
type Care = (bool, Option<PathBuf>);

#[pyfunction]
pub fn counts(
    py: Python,
    job: Job,
    care: Care,
    span: Span,
    distinct: bool,
    stats: bool,
) -> PyResult<Columns> {
    let (verify, checkpoint) = care;
    if stats && (distinct || checkpoint.is_some()) {
        let fix = "leave out distinct and checkpoint, or stats";
        return Err(bad_input(format!("stats are of all solutions and are not saved; {fix}")));
    }
    let saving = Saving::open(py, checkpoint, || {
        let table = job.0.table(span.rows(), job.board().as_ref()).map_err(|it| it.to_string())?;
        let most = Checkpoint::MOST_MARKS;
        if table.marked().len() > most {
            return Err(format!("a checkpoint takes a table of at most {most} labels"));
        }
        Ok(Fingerprint::of_table(&table, Shard::WHOLE, which(distinct)))
    })?;
    job.ask(py, saving, move |puzzle, board, solver| {
        let table = puzzle.table(span.rows(), board)?;
        let (counts, stats) = match (distinct, stats) {
            (true, _) => (table.run_distinct(solver)?, None),
            (_, true) => table.run_with_stats(solver).map(|it| (it.0, Some(it.1)))?,
            _ => (table.run(solver)?, None),
        };
        if verify {
            Verifier::default().table(&counts, solver)?;
        }
        Ok(Columns(count_table(&counts, stats.as_deref())))
    })
}

#[pyfunction]
pub fn count_by(
    py: Python,
    job: Job,
    care: Care,
    when: String,
    piece: String,
) -> PyResult<Vec<Integer>> {
    let (verify, checkpoint) = care;
    let name = || Ok::<_, Infallible>(Fingerprint::of_rows(&job.0, Some(&piece), Which::All));
    let saving = Saving::open(py, checkpoint, name)?;
    job.ask(py, saving, move |puzzle, board, solver| {
        let query = puzzle.query(&when, board)?;
        let counts = query.count_by(&piece, solver)?;
        if verify {
            Verifier::default().copies(&query, &piece, &counts, solver)?;
        }
        Ok(integers(counts))
    })
}

#[pyfunction]
pub fn count_each(
    py: Python,
    job: Job,
    care: Care,
    whens: Vec<String>,
    distinct: bool,
) -> PyResult<Vec<Integer>> {
    let ((verify, checkpoint), which) = (care, which(distinct));
    let name = || Ok::<_, Infallible>(Fingerprint::of_rows(&job.0, None, which));
    let saving = Saving::open(py, checkpoint, name)?;
    job.ask(py, saving, move |puzzle, board, solver| {
        let whens = Vec::from_iter(whens.iter().map(String::as_str));
        let mut verifier = verify.then(Verifier::default);
        puzzle.count_many(&whens, board, which, verifier.as_mut(), solver).map(integers)
    })
}

#[pyfunction]
pub fn usage(py: Python, job: Job, span: Span, by_piece: bool) -> PyResult<Columns> {
    job.ask(py, Saving::NONE, move |puzzle, board, solver| {
        let usage = puzzle.table(span.rows(), board)?.usage(solver)?;
        Ok(Columns(if by_piece { Table::of_flips(&usage) } else { Table::of_cells(&usage) }))
    })
}

/// The terms, and whether time sufficed for all. `widths` and `lengths` are the ranges of `m` and `n`.
#[pyfunction]
pub fn sequence(
    py: Python,
    job: Job,
    care: Care,
    boxes: String,
    widths: Option<(usize, usize)>,
    lengths: (usize, usize),
    distinct: bool,
) -> PyResult<(Columns, bool)> {
    let ((verify, checkpoint), which) = (care, which(distinct));
    let name =
        || Fingerprint::of_sequence(&job.0.sequence(&boxes, widths.map(|it| it.0), which)?);
    let saving = Saving::open(py, checkpoint, name)?;
    job.ask(py, saving, move |puzzle, _, solver| {
        let names = ["m", "n", "solutions"].into_iter().skip(widths.is_none().into());
        let (mut table, (narrowest, widest)) = (Table::new(names), widths.unwrap_or_default());
        let ended = (narrowest..=widest).map(|m| widths.and(Some(m))).try_for_each(|m| {
            let sequence = puzzle.sequence(&boxes, m, which)?;
            sequence.terms(lengths.0..=lengths.1, solver, |n, term| {
                if verify {
                    Verifier::default().term(&sequence, n, &term, solver)?;
                }
                table.push(m.into_iter().chain([n]).map(Value::from).chain([term.into()]));
                Ok::<_, Error>(())
            })
        });
        match ended {
            Err(error) if error.remedy() == Some(&Remedy::MoreTime) => Ok((Columns(table), false)),
            ended => ended.map(|()| (Columns(table), true)),
        }
    })
}

#[pyfunction]
pub fn generating_function(
    py: Python,
    job: Job,
    boxes: String,
    m: Option<usize>,
) -> PyResult<String> {
    let function = job.ask(py, Saving::NONE, move |puzzle, _, solver| {
        puzzle.sequence(&boxes, m, Which::All)?.generating_function(solver)
    })?;
    let fault = "the strip has too many states for a generating function; \
                 raise memory_limit, or take a narrower one";
    Ok(function.ok_or_else(|| bad_input(fault))?.to_string())
}

#[pyfunction]
pub fn design(
    py: Python,
    path: PathBuf,
    top: usize,
    variant: Variant,
    limits: Limits,
) -> PyResult<Columns> {
    let (source, flips) = variant.apply(Source::load(&path))?;
    let ratings = Running::run(py, limits, move |solver| source.pool(&flips)?.design(top, solver))?;
    Ok(Columns(Table::of_ratings(ratings)))
}
