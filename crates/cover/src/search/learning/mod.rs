//! Conflict-driven clause learning, as in a SAT solver, on a [`formula`] that propagates the items'
//! bounds natively.
//!
//! The search *decides* a variable, and assigns all that the constraints then force. Each decision opens a
//! *level*. When a constraint fails, [`analysis`] finds a clause that all solutions satisfy and that would have
//! prevented it. The search keeps that clause, goes back to the level at which it forces something, and
//! next decides the variables that had part in recent conflicts. So one dead end rules out all that fail
//! for the same reason, however far apart they would lie in a tree.
//!
//! To enumerate, the last decision of a solution is replaced by its negation, one level lower. That
//! level becomes the *floor*, and no backjump or restart goes below it. A conflict on the floor
//! itself negates the floor's decision in the same way. So every solution comes exactly once,
//! without blocking clauses.

mod activity;
mod analysis;
mod clauses;
mod formula;
mod literal;
mod phases;
mod state;
mod trail;

use super::member::{Given, Member, Start, Style, never};
use super::outlet::Outlet;
use super::{Job, Search, Status, luby};
use crate::{Count, OptionId, Problem, Technique};
use activity::Activity;
use analysis::Analysis;
use formula::Formula;
use literal::Literal;
use phases::Phases;
use state::{Conflict, State};
use trail::Reason;

pub(super) const MEMBER: Member = Member {
    switch: Some(Technique::Learning),
    style: Style::Restarting,
    fee: |problem| 50_000 + 100 * problem.entry_count() as u64,
    promise,
    leads: never,
    start: Start::Alone(|given, job| {
        Some(("clause learning", Box::new(Learning::new(given, job, USUAL)?)))
    }),
};

/// Learnt clauses are short where items have few options, or where one colour variable stands for
/// many.
fn promise(problem: &Problem) -> f64 {
    if problem.has_colours() || problem.options_per_need() < 12.0 { 3.0 } else { 1.0 }
}

/// Clauses rule out much if their glue is below this share of the options in a solution.
const LOCAL_GLUE: f64 = 0.16;

/// The conflicts between two restarts, two resets of the phases and two reductions, at first.
pub(crate) type Intervals = [u64; 3];
const USUAL: Intervals = [512, 1000, 600];

/// A periodic task, scheduled by the number of conflicts.
#[derive(Clone, Copy)]
struct Chore {
    interval: u64,
    due: u64,
    times: u64,
}

impl Chore {
    /// Whether it is due. If so, the next interval is the first one times `growth(times)`.
    fn is_due(&mut self, conflicts: u64, growth: fn(u64) -> u64) -> bool {
        let is_due = conflicts >= self.due;
        if is_due {
            self.times += 1;
            self.due = conflicts + self.interval * growth(self.times);
        }
        is_due
    }
}

pub(crate) struct Learning<'a> {
    state: State,
    analysis: Analysis,
    activity: Activity,
    phases: Phases,
    floor: u32,
    conflicts: u64,
    /// The mean glue of the latest clauses.
    glue: f64,
    /// An estimate of the number of options in a solution.
    solution_size: f64,
    chores: [Chore; 3],
    /// The variables that are options.
    options: usize,
    outlet: Outlet<'a>,
}

impl<'a> Learning<'a> {
    /// None if the problem plainly has no solution, which any other search sees as soon.
    pub fn new(
        Given { problem, monitor, .. }: Given<'a>,
        job: Job<'a>,
        intervals: Intervals,
    ) -> Option<Self> {
        let formula = Formula::new(problem, monitor);
        let variables = formula.variables;
        Some(Learning {
            state: State::new(formula, &monitor.pace())?,
            analysis: Analysis::new(variables),
            activity: Activity::new(variables, monitor),
            phases: Phases::new(variables),
            floor: 0,
            conflicts: 0,
            glue: 0.0,
            solution_size: problem.option_count() as f64 / problem.options_per_need().max(1.0),
            chores: intervals.map(|interval| Chore { interval, due: interval, times: 0 }),
            options: problem.option_count(),
            outlet: Outlet::new(problem, job),
        })
    }

    fn step(&mut self) -> Status {
        match self.state.propagate() {
            Err(_) if self.state.trail.level() == self.floor => return self.negate_decision(),
            Err(conflict) => self.learn(conflict),
            Ok(()) => {
                self.do_chores();
                let Some(variable) = self.open_variable() else { return self.hand_over() };
                self.state.trail.decide(self.phases.decision(variable));
            }
        }
        Status::Paused
    }

    fn open_variable(&mut self) -> Option<usize> {
        let (trail, work) = (&self.state.trail, &mut self.state.work);
        let variables = std::iter::from_fn(|| self.activity.pop()).inspect(|_| *work += 50);
        { variables }.find(|&variable| trail.value(Literal::new(variable, true)) == 0)
    }

    fn learn(&mut self, conflict: Conflict) {
        self.conflicts += 1;
        let trail = &self.state.trail;
        self.phases.consider(
            &trail.literals[..trail.literals.len() - trail.after(trail.level() - 1).len()],
        );
        let glue = self.analysis.run(&mut self.state, conflict);
        self.glue += (f64::from(glue) - self.glue) / self.conflicts.min(1000) as f64;
        self.activity.bump(self.analysis.involved());
        self.state.work += 15 * self.analysis.involved().len() as u64;
        let level = self.analysis.clause.get(1).map_or(0, |&it| self.state.trail.origin(it).level);
        self.back_to(level.max(self.floor));
        let reason = match &self.analysis.clause[..] {
            [_] => Reason::Choice,
            clause => Reason::Clause(self.state.clauses.add(clause, Some(glue))),
        };
        self.state.trail.assign(self.analysis.clause[0], reason);
    }

    fn do_chores(&mut self) {
        let ([restart, reset, reduction], memory) = (&mut self.chores, self.outlet.job.memory);
        let (restarts, resets) =
            (restart.is_due(self.conflicts, luby), reset.is_due(self.conflicts, |times| times));
        if reduction.is_due(self.conflicts, u64::isqrt) || self.state.clauses.is_past(memory) {
            self.state.work += self.state.clauses.reduce(&mut self.state.trail, memory);
        }
        if restarts || resets {
            self.back_to(self.floor);
        }
        if resets {
            self.phases.reset();
        }
    }

    fn hand_over(&mut self) -> Status {
        let literals = self.state.trail.literals.iter();
        let chosen = literals.filter(|it| it.is_positive() && it.variable() < self.options);
        self.state.work += 200 + 10 * self.state.trail.literals.len() as u64;
        match self.outlet.take(&Vec::from_iter(chosen.map(|it| OptionId(it.variable() as u32)))) {
            Status::Paused => self.negate_decision(),
            ended => ended,
        }
    }

    /// Flips the last decision, whose subtree has been searched completely.
    fn negate_decision(&mut self) -> Status {
        let Some(level) = self.state.trail.level().checked_sub(1) else { return Status::Done };
        let decision = self.state.trail.after(level)[0];
        self.back_to(level);
        self.floor = level;
        self.state.trail.assign(!decision, Reason::Choice);
        Status::Paused
    }

    fn back_to(&mut self, level: u32) {
        for &literal in self.state.trail.after(level) {
            self.phases.save(literal);
            self.activity.insert(literal.variable());
        }
        self.state.back_to(level);
    }
}

impl Search for Learning<'_> {
    fn resume(&mut self, work: u64) -> Status {
        let (monitor, before) = (self.outlet.job.monitor, (self.conflicts, self.state.assignments));
        let status = super::in_steps(self, work, monitor, Self::step);
        monitor.add_work(self.conflicts - before.0, self.state.assignments - before.1);
        status
    }

    fn work(&self) -> u64 {
        self.state.work + self.analysis.work
    }

    fn promise(&self) -> f64 {
        (LOCAL_GLUE * self.solution_size / self.glue.max(1.0)).powi(4).clamp(0.1, 3.0)
    }

    fn found(&self) -> Count {
        self.outlet.found.into()
    }
}
