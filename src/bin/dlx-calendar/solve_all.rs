//! `solve --all`: passing solutions from a search to the output as they come.

use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::Result;
use dlx_cli::{warn, with_progress};
use dlx_cover::{Error, Monitor};
use dlx_puzzle::Solution;
use dlx_puzzle::study::Which;
use dlx_puzzle::text::{counted, grouped};

use crate::boards::SolutionWriter;

/// The solutions of one position, or of every row of a table, on their way to the output.
pub struct Listing<'a> {
    pub title: &'a str,
    pub which: Which,
    pub limit: u64,
    pub monitor: &'a Monitor,
    pub writer: &'a SolutionWriter,
}

impl Listing<'_> {
    /// Writes the solutions that `list` finds, up to the limit, and returns their number. If there
    /// are none, it fails with `no_solution`.
    pub fn write<'p>(
        &self,
        list: impl FnOnce(&mut dyn FnMut(Solution<'p>) -> ControlFlow<()>) -> Result<(), Error>,
        no_solution: impl FnOnce() -> anyhow::Error,
    ) -> Result<usize> {
        let title = |shown| format!("{} · {}", self.title, self.how_many(shown));
        self.writer.stream(title, |emit| {
            let (mut written, mut left) = (Ok(()), self.limit);
            let list = || {
                list(&mut |solution| {
                    (written, left) = (emit(solution), left - 1);
                    if written.is_err() || left == 0 { Break(()) } else { Continue(()) }
                })
            };
            // A bar would be drawn among the boards.
            let ended = match self.writer.destination.is_terminal() {
                true => list(),
                false => with_progress("solving", || self.monitor.progress(), list),
            };
            match ended {
                Err(Error::Cancelled) if left == 0 => {}
                Err(Error::Cancelled) if left < self.limit => {
                    warn("time ran out, so the listing is cut short")
                }
                ended => ended?,
            }
            if left < self.limit { written } else { Err(no_solution()) }
        })
    }

    /// `7 solutions`, or `the first 7` if there may be more.
    pub fn how_many(&self, shown: usize) -> String {
        match shown as u64 == self.limit || self.monitor.is_cancelled() {
            true => format!("the first {}", grouped(shown)),
            false => counted(shown, self.which.noun()),
        }
    }
}
