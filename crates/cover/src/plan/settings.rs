//! What a solver allows one question, and the first step of every plan: simplifying.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::thresholds::*;
use crate::search::member::Given;
use crate::search::{Job, Sink};
use crate::simplify::{Leaf, Simplified};
use crate::switches::Switches;
use crate::{Checkpoint, Engine, Error, Monitor, Problem, Technique};

#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    pub engine: Engine,
    pub switches: Switches,
    pub memory: usize,
    pub threads: usize,
    /// How many solutions are enough; `u64::MAX` for all.
    pub wanted: u64,
    /// The work that is left, if it is limited.
    pub budget: Option<&'a AtomicU64>,
    pub monitor: &'a Monitor,
}

impl<'a> Settings<'a> {
    pub fn job(&self) -> Job<'a> {
        let memory = self.memory.max(LEAST_MEMORY);
        Job { wanted: self.wanted, ..Job::new(Sink::Count, memory, self.threads, self.monitor) }
    }

    pub(super) fn given(&self, problem: &'a Problem) -> Given<'a> {
        Given { problem, engine: self.engine, switches: self.switches, monitor: self.monitor }
    }

    /// Where a count of all solutions is to keep its progress.
    pub(super) fn checkpoint(&self) -> Option<&'a Checkpoint> {
        self.monitor.checkpoint().filter(|_| self.wanted == u64::MAX && self.budget.is_none())
    }

    /// Whether the plan may use a technique. A chosen engine runs alone, on the problem as it is.
    pub(super) fn plans_with(&self, technique: Technique) -> bool {
        self.engine == Engine::Auto && self.switches.allow(technique)
    }

    /// Charges work to the budget, and fails once that is used up.
    pub(super) fn spend(&self, work: u64) -> Result<(), Error> {
        let take = |left: u64| Some(left.saturating_sub(work));
        match self.budget.map(|left| left.fetch_update(Relaxed, Relaxed, take)) {
            Some(Ok(before)) if before <= work => Err(Error::TooLong),
            _ => Ok(()),
        }
    }

    /// The problem as it is to be searched, or none if it plainly has no solution.
    pub(super) fn simplify<'p>(&self, problem: &'p Problem) -> Option<Prepared<'p, 'a>> {
        if !self.plans_with(Technique::Simplifying) {
            // Dancing links see an item with too few options at their first step, but a search in a
            // fixed order might see it only at its last.
            let is_hopeless = matches!(self.engine, Engine::Auto | Engine::Sweep)
                && problem.has_starved_item(self.monitor);
            return (!is_hopeless).then(|| Prepared::Whole(Leaf::whole(problem)));
        }
        let blocks = self.switches.allow(Technique::BlockedOptions);
        let effort = if blocks { blocking_effort(problem) } else { 0 };
        let simplified = Simplified::new(problem, effort, BLOCKING_REWARD, self.monitor);
        if simplified.as_ref().is_none_or(Simplified::is_smaller) {
            self.monitor.mention("simplified");
        }
        Some(match self.switches.allow(Technique::Parts) {
            true => Prepared::Divisible(simplified?),
            false => Prepared::Whole(simplified?.whole()),
        })
    }
}

/// A problem that is ready to search. Only a `Divisible` one may be split into independent parts.
pub(super) enum Prepared<'a, 'm> {
    Whole(Leaf<'a>),
    Divisible(Simplified<'a, 'm>),
}

impl<'a> Prepared<'a, '_> {
    pub fn whole(self) -> Leaf<'a> {
        match self {
            Prepared::Whole(leaf) => leaf,
            Prepared::Divisible(simplified) => simplified.whole(),
        }
    }

    /// The independent parts, from the smallest to the largest.
    pub fn parts(self) -> Vec<Leaf<'a>> {
        match self {
            Prepared::Divisible(simplified) => simplified.parts(),
            other => vec![other.whole()],
        }
    }
}
