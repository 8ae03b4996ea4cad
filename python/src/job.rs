//! What every question about a puzzle starts from.

use dlx_cover::Solver;
use dlx_puzzle::study::{Rows, Which};
use dlx_puzzle::{self as puzzle, Error};
use pyo3::prelude::*;

use crate::checkpoint::Saving;
use crate::puzzle::Shared;
use crate::search::Limits;
use crate::solution::Solution;

/// A puzzle, the pieces already placed on it, and the limits of the search. Python passes a tuple.
#[derive(FromPyObject)]
pub struct Job(pub Shared, Option<Solution>, pub Limits);

/// The rows of a table: `one` with its text, `days` with the first and the last, `dates`, or `all`.
#[derive(FromPyObject)]
pub struct Span(String, String, String);

impl Job {
    pub fn board(&self) -> Option<puzzle::Solution<'_>> {
        self.1.as_ref().map(Solution::view)
    }

    /// Answers a question on a thread of its own. The question gets the puzzle and the placed pieces.
    pub fn ask<T: Send + 'static>(
        self,
        py: Python,
        saving: Saving,
        question: impl FnOnce(&Shared, Option<&puzzle::Solution>, &Solver) -> Result<T, Error>
        + Send
        + 'static,
    ) -> PyResult<T> {
        saving.run(py, self.2, move |solver| question(&self.0, self.board().as_ref(), solver))
    }
}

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

pub fn which(distinct: bool) -> Which {
    if distinct { Which::Distinct } else { Which::All }
}
