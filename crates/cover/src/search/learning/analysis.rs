//! Conflict analysis: derives the clause to learn from a conflict.
//!
//! The conflict's literals of the latest level are replaced by their causes until one is left, the *first
//! unique implication point*. Any other literal is then dropped if the rest imply it.

use super::literal::Literal;
use super::state::{Conflict, State};
use super::trail::Reason;

/// Causes are followed no deeper than this.
const DEEPEST: u32 = 200;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    None,
    /// The literals of the clause imply it, or are known not to.
    Implied,
    Needed,
}

#[derive(Default)]
pub(super) struct Analysis {
    /// The learnt clause, whose literals are all false. The first is of the latest level, and the
    /// second is the latest of the others.
    pub clause: Vec<Literal>,
    /// The marked variables. The first `involved` took part in the conflict, and the rest were only
    /// visited while minimising the clause.
    met: Vec<u32>,
    involved: usize,
    /// By variable.
    marks: Vec<Mark>,
    /// By level: the latest `stamp` at which it was seen, and the clause's earliest place there.
    levels: Vec<(u64, u32)>,
    stamp: u64,
    pub work: u64,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        let (marks, levels) = (vec![Mark::None; variables], vec![(0, 0); variables + 1]);
        Analysis { marks, levels, ..Analysis::default() }
    }

    /// Makes the clause, and returns its glue.
    pub fn run(&mut self, state: &mut State, conflict: Conflict) -> u32 {
        self.met.drain(..).for_each(|variable| self.marks[variable as usize] = Mark::None);
        self.clause.clear();
        let (mut open, mut place, mut step) = (0, state.trail.literals.len(), conflict);
        self.meet(state, conflict.0, &mut open);
        let point = loop {
            state.causes(step, |cause| self.meet(state, cause, &mut open));
            if let Reason::Clause(clause) = step.1
                && state.clauses.glue(clause) > 2
            {
                let glue = self.glue(state, state.clauses.literals(clause));
                state.clauses.used(clause, glue - 1);
            }
            let is_met = |it: &Literal| self.marks[it.variable()] != Mark::None;
            place = state.trail.literals[..place]
                .iter()
                .rposition(is_met)
                .expect("a conflict is of the latest level");
            let literal = state.trail.literals[place];
            open -= 1;
            if open == 0 {
                break !literal;
            }
            step = (literal, state.trail.origin(literal).reason);
        };
        let mut clause = std::mem::take(&mut self.clause);
        self.add_shared_causes(state, &mut clause);
        self.involved = self.met.len();
        self.glue(state, &clause);
        clause.retain(|&literal| !self.has_implied_causes(state, literal, 0));
        let glue = self.glue(state, &clause);
        if let Some(latest) =
            (0..clause.len()).max_by_key(|&at| state.trail.origin(clause[at]).place)
        {
            clause.swap(0, latest);
        }
        clause.insert(0, point);
        self.clause = clause;
        glue
    }

    /// The variables that had part in the conflict.
    pub fn involved(&self) -> &[u32] {
        &self.met[..self.involved]
    }

    /// One option often rules out many that are in the clause. It is added, and they then drop out.
    fn add_shared_causes(&mut self, state: &State, clause: &mut Vec<Literal>) {
        let cause = |&literal: &Literal| match state.trail.origin(literal).reason {
            Reason::Pair(cause) if self.marks[cause.variable()] == Mark::None => Some(cause),
            _ => None,
        };
        let mut causes = Vec::from_iter(clause.iter().filter_map(cause));
        causes.sort_unstable();
        self.work += 20 * causes.len() as u64;
        for shared in
            causes.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).map(|same| same[0])
        {
            self.marks[shared.variable()] = Mark::Implied;
            self.met.push(shared.variable() as u32);
            clause.push(shared);
        }
    }

    /// Adds a literal to the conflict. `open` counts the unresolved literals of the latest level.
    #[inline(always)]
    fn meet(&mut self, state: &State, literal: Literal, open: &mut u32) {
        self.work += 7;
        let level = state.trail.origin(literal).level;
        if level > 0 && self.marks[literal.variable()] == Mark::None {
            self.marks[literal.variable()] = Mark::Implied;
            self.met.push(literal.variable() as u32);
            match level == state.trail.level() {
                true => *open += 1,
                false => self.clause.push(literal),
            }
        }
    }

    /// The glue, or literal block distance: the number of different levels among the literals. It
    /// leaves those levels stamped.
    fn glue(&mut self, state: &State, literals: &[Literal]) -> u32 {
        (self.stamp, self.work) = (self.stamp + 1, self.work + 2 * literals.len() as u64);
        let mut glue = 0;
        for origin in literals.iter().map(|&literal| state.trail.origin(literal)) {
            let (stamp, earliest) = &mut self.levels[origin.level as usize];
            let is_new = std::mem::replace(stamp, self.stamp) != self.stamp;
            *earliest = if is_new { origin.place } else { origin.place.min(*earliest) };
            glue += u32::from(is_new);
        }
        glue
    }

    /// Whether the clause's other literals imply this one.
    fn has_implied_causes(&mut self, state: &State, literal: Literal, depth: u32) -> bool {
        let origin = state.trail.origin(literal);
        let (stamp, earliest) = self.levels[origin.level as usize];
        // A forced literal has a cause on its own level.
        if stamp != self.stamp || origin.place <= earliest || depth > DEEPEST {
            return false;
        }
        match origin.reason {
            Reason::Choice => false,
            Reason::Pair(cause) => self.is_implied(state, cause, depth),
            Reason::Clause(clause) => {
                let mut causes = state.clauses.literals(clause).iter();
                causes.all(|&cause| cause == !literal || self.is_implied(state, cause, depth))
            }
            reason => {
                let mut all = true;
                state.causes((!literal, reason), |cause| {
                    all = all && self.is_implied(state, cause, depth)
                });
                all
            }
        }
    }

    #[inline(always)]
    fn is_implied(&mut self, state: &State, literal: Literal, depth: u32) -> bool {
        self.work += 9;
        if self.marks[literal.variable()] == Mark::None {
            let is_implied = state.trail.origin(literal).level == 0
                || self.has_implied_causes(state, literal, depth + 1);
            self.marks[literal.variable()] = if is_implied { Mark::Implied } else { Mark::Needed };
            self.met.push(literal.variable() as u32);
        }
        self.marks[literal.variable()] == Mark::Implied
    }
}
