//! How a search that finds few solutions hands them over: one at a time, and checked.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Job, Sink, Status};
use crate::solutions::Chains;
use crate::{OptionId, Problem};

/// An incomplete search gives up once its solutions have this many options in all, because a
/// listing has to remember them.
const MOST_GUESSED: usize = 1 << 16;

pub(super) struct Outlet<'a> {
    problem: &'a Problem,
    pub job: Job<'a>,
    pub found: u64,
    /// The hashes of the solutions that were offered.
    offered: FxHashSet<u64>,
}

impl<'a> Outlet<'a> {
    pub fn new(problem: &'a Problem, job: Job<'a>) -> Self {
        Outlet { problem, job, found: 0, offered: FxHashSet::default() }
    }

    /// Takes a solution, in ascending order, from a search that may repeat itself. It is ignored if
    /// one with the same hash came before.
    pub fn offer(&mut self, solution: &[OptionId]) -> Status {
        match self.offered.insert(FxBuildHasher.hash_one(solution)).then(|| self.take(solution)) {
            Some(Status::Paused) if self.offered.len() * solution.len() > MOST_GUESSED => {
                Status::Spent
            }
            status => status.unwrap_or(Status::Paused),
        }
    }

    /// Checks a new solution and passes it to the sink. The search may go on if this returns
    /// `Paused`.
    pub fn take(&mut self, solution: &[OptionId]) -> Status {
        assert!(self.problem.is_solution(solution), "a search has made a wrong solution");
        self.found += 1;
        let mut status = Status::Paused;
        match self.job.sink {
            Sink::Count if self.found >= self.job.wanted => status = Status::Done,
            Sink::Count => {}
            Sink::Each(lend) => lend(&mut |visitor| {
                if visitor(solution).is_break() {
                    status = Status::Stopped;
                }
            }),
            Sink::Graphs(ask) => {
                let mut chains = Chains::new(ask, self.job.monitor);
                chains.push(solution);
                chains.flush();
            }
        }
        status
    }
}
