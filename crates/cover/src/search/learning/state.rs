//! A partial assignment, and all that the constraints force from it.

use super::clauses::Clauses;
use super::formula::Formula;
use super::literal::Literal;
use super::trail::{Reason, Trail};
use crate::stop::Pace;

/// A literal that is false, though there is a reason for it to be true.
pub(super) type Conflict = (Literal, Reason);

pub(super) struct State {
    pub formula: Formula,
    pub clauses: Clauses,
    pub trail: Trail,
    /// How much of the trail has been propagated through binary clauses and groups, and how much
    /// through the longer clauses.
    paired: usize,
    watched: usize,
    /// By group that has room for several: its true literals among the `paired`.
    filled: Vec<u32>,
    has_counters: bool,
    /// The literals that have been propagated.
    pub assignments: u64,
    pub work: u64,
}

impl State {
    /// None if the formula's shortest clauses contradict each other.
    pub fn new(formula: Formula, pace: &Pace) -> Option<Self> {
        let (mut clauses, mut trail) =
            (Clauses::new(formula.variables), Trail::new(formula.variables));
        for literals in formula.clauses.iter() {
            pace.step(literals.len());
            match *literals {
                [only] if trail.value(only) == 0 => trail.assign(only, Reason::Choice),
                [only] if trail.value(only) > 0 => {}
                [] | [_] => return None,
                _ => drop(clauses.add(literals, None)),
            }
        }
        let (filled, has_counters) =
            (vec![0; formula.room.len()], formula.room.iter().any(|&room| room > 1));
        Some(State {
            formula,
            clauses,
            trail,
            paired: 0,
            watched: 0,
            filled,
            has_counters,
            assignments: 0,
            work: 0,
        })
    }

    /// Assigns all that is forced. Binary clauses and groups go first, since they lead to shorter
    /// learnt clauses.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(&literal) = self.trail.literals.get(self.paired) {
                (self.paired, self.assignments) = (self.paired + 1, self.assignments + 1);
                self.exclude(literal)?;
            }
            let Some(&literal) = self.trail.literals.get(self.watched) else { return Ok(()) };
            self.watched += 1;
            if let Some(clause) = self.clauses.propagate(!literal, &mut self.trail, &mut self.work)
            {
                return Err((self.clauses.literals(clause)[0], Reason::Clause(clause)));
            }
        }
    }

    #[inline(always)]
    fn exclude(&mut self, literal: Literal) -> Result<(), Conflict> {
        let State { formula, trail, filled, work, .. } = self;
        let (implied, groups) =
            (&formula.implied[literal.index()], &formula.groups_of[literal.index()]);
        *work += 26 + implied.len() as u64;
        if self.has_counters {
            groups.iter().for_each(|&group| filled[group as usize] += 1);
        }
        let pair = Reason::Pair(!literal);
        for &other in implied {
            match trail.value(other) {
                0 => trail.assign(other, pair),
                ..0 => return Err((other, pair)),
                _ => {}
            }
        }
        for &group in groups {
            let (room, members) = (formula.room[group as usize], &formula.groups[group as usize]);
            if room > 1 && filled[group as usize] < room {
                continue;
            }
            *work += members.len() as u64;
            let reason = if room == 1 { pair } else { Reason::Group(group) };
            let place = trail.origin(literal).place;
            for &other in members {
                match trail.value(other) {
                    0 => trail.assign(!other, reason),
                    1.. if trail.origin(other).place > place => return Err((!other, reason)),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// The false literals that force `literal` for this reason.
    #[inline(always)]
    pub fn causes(&self, (literal, reason): Conflict, mut each: impl FnMut(Literal)) {
        match reason {
            Reason::Choice => {}
            Reason::Pair(other) => each(other),
            Reason::Clause(clause) => {
                self.clauses
                    .literals(clause)
                    .iter()
                    .filter(|&&it| it != literal)
                    .for_each(|&it| each(it));
            }
            Reason::Group(group) => {
                let place = self.trail.origin(literal).place;
                let fills = |&&it: &&Literal| {
                    self.trail.value(it) > 0 && self.trail.origin(it).place < place
                };
                self.formula.groups[group as usize].iter().filter(fills).for_each(|&it| each(!it));
            }
        }
    }

    pub fn back_to(&mut self, level: u32) {
        let kept = self.trail.literals.len() - self.trail.after(level).len();
        if self.has_counters {
            for literal in &self.trail.literals[kept.min(self.paired)..self.paired] {
                self.formula.groups_of[literal.index()]
                    .iter()
                    .for_each(|&group| self.filled[group as usize] -= 1);
            }
        }
        (self.paired, self.watched) = (self.paired.min(kept), self.watched.min(kept));
        self.trail.back_to(level);
    }
}
