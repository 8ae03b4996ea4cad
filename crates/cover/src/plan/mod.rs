//! Choosing the searches for a problem, and revising the choice by counted work.
//!
//! `Engine::Auto` first simplifies a problem, unless it is a puzzle, and then lets the searches of
//! its [`field`] run a [`race`]. Any other engine runs alone, on the problem as it is. The numbers
//! are in [`thresholds`], and there is a file for each kind of answer.

mod cheapest;
mod counting;
mod field;
mod listing;
mod part;
mod race;
mod ranking;
mod symmetric;
mod thresholds;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::search::layout::Layout;
use super::search::{Job, Sink, Status};
use super::simplify::{Leaf, Simplified};
use super::{Engine, Error, Graph, Monitor, NoRoom, Problem};
use counting::count;
use field::{Field, ROLES, Role};
pub(super) use listing::{first, list, tree_size, visit};
pub(super) use part::Part;
use race::Race;
pub(super) use symmetric::{count_all, count_orbits, visit_orbits};
use thresholds::*;

/// What a solver allows one question.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub engine: Engine,
    pub memory: usize,
    pub threads: usize,
    /// How many solutions will do; `u64::MAX` for all.
    pub wanted: u64,
    /// The work that is left, if it is limited.
    pub budget: Option<&'a AtomicU64>,
    pub monitor: &'a Monitor,
    /// Says, for so much work, whether the question could be put with a smaller tree. If so, a race
    /// whose best forecast is a long tree gives up.
    pub has_smaller_tree: Option<&'a (dyn Fn(u64) -> bool + Sync)>,
}

impl<'a> Settings<'a> {
    fn job(&self) -> Job<'a> {
        let Settings { threads, wanted, monitor, .. } = *self;
        Job { sink: Sink::Count, memory: self.memory.max(LEAST_MEMORY), threads, wanted, monitor }
    }

    fn spend(&self, work: u64) -> Result<(), Error> {
        let before = self.budget.map(|left| {
            left.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(work)))
        });
        if before.is_some_and(|before| before.is_ok_and(|before| before <= work)) {
            Err(Error::TooLong)
        } else {
            Ok(())
        }
    }

    fn field(&self, problem: &'a Problem) -> Field<'a> {
        Field::new(problem, self.engine, self.monitor)
    }

    /// The problem as it is to be searched, or none if it plainly has no solution.
    fn simplify<'p>(&self, problem: &'p Problem) -> Option<Prepared<'p, 'a>> {
        if self.engine != Engine::Auto || problem.hinted_pieces().is_some() {
            // Dancing links see this at their first step; a fixed order might only at its last.
            let is_hopeless = matches!(self.engine, Engine::Auto | Engine::Sweep)
                && problem.has_starved_item(self.monitor);
            return (!is_hopeless).then_some(Prepared::AsItIs(problem));
        }
        let simplified =
            Simplified::new(problem, blocking_effort(problem), BLOCKING_REWARD, self.monitor);
        if simplified.as_ref().is_none_or(Simplified::is_smaller) {
            self.monitor.mention("simplified");
        }
        simplified.map(Prepared::Simplified)
    }
}

enum Prepared<'a, 'm> {
    AsItIs(&'a Problem),
    Simplified(Simplified<'a, 'm>),
}

impl<'a> Prepared<'a, '_> {
    fn whole(self) -> Leaf<'a> {
        match self {
            Prepared::AsItIs(problem) => Leaf::whole(problem),
            Prepared::Simplified(simplified) => simplified.whole(),
        }
    }
}

/// Decides, once in a race, whether a long sweep should start again in another order.
struct Reordering {
    is_settled: bool,
    layout: Option<Layout>,
}

impl Reordering {
    fn new(settings: &Settings) -> Self {
        Reordering { is_settled: settings.budget.is_some(), layout: None }
    }

    /// Whether the race is to start again, with `layout`.
    fn is_called_for(&mut self, race: &Race, field: &Field, monitor: &Monitor) -> bool {
        let is_early =
            race.search(Role::Sweep).is_some_and(|sweep| REORDER_WITHIN.contains(&sweep.work()));
        let is_long = race.favourite.0 == Role::Sweep && race.sweep_forecast > REORDER_FORECAST;
        if is_early && is_long && !std::mem::replace(&mut self.is_settled, true) {
            self.layout = field.better_layout().inspect(|_| monitor.mention("reordered"));
        }
        self.layout.is_some()
    }
}

/// Puts a question to the graphs of a problem. Each search has an answer of its own.
pub(super) fn ask<A: Sync>(
    problem: &Problem,
    settings: Settings,
    start: &dyn Fn() -> A,
    ask: &(dyn Fn(&A, Graph) -> Result<(), NoRoom> + Sync),
) -> Result<A, Error> {
    let Some(leaf) = settings.simplify(problem).map(Prepared::whole) else { return Ok(start()) };
    let mut reordering = Reordering::new(&settings);
    loop {
        let answers = ROLES.map(|_| start());
        let asks = answers.each_ref().map(|answer| |graph| ask(answer, leaf.restore(graph)));
        let field = settings.field(leaf.problem()).with_layout(reordering.layout.take());
        let mut race =
            Race::new(&field, settings, asks.each_ref().map(|ask| Sink::Graphs(ask)), u64::MAX);
        while !reordering.is_called_for(&race, &field, settings.monitor) {
            let turn = race.turn(TURNS.1)?;
            if turn.status != Status::Paused {
                drop(race);
                return Ok(answers
                    .into_iter()
                    .nth(turn.role as usize)
                    .expect("each role has an answer"));
            }
        }
    }
}
