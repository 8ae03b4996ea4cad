//! The literals that are true so far, in order, and why.

use super::clauses::ClauseId;
use super::literal::Literal;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reason {
    /// It was decided, or its negation has been searched through.
    Choice,
    /// A clause of two, whose other literal is this one.
    Pair(Literal),
    Clause(ClauseId),
    /// This group is full.
    Group(u32),
}

/// How a variable got its value.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub level: u32,
    /// Its place on the trail.
    pub place: u32,
    pub reason: Reason,
}

pub(super) struct Trail {
    pub literals: Vec<Literal>,
    /// Where each level after the root starts, with its decision.
    pub starts: Vec<u32>,
    /// By literal: 1 if it is true, -1 if it is false, and 0 if it is open.
    pub values: Vec<i8>,
    /// By variable.
    pub origins: Vec<Origin>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Trail {
            literals: Vec::with_capacity(variables),
            starts: Vec::new(),
            values: vec![0; 2 * variables],
            origins: vec![Origin { level: 0, place: 0, reason: Reason::Choice }; variables],
        }
    }

    #[inline(always)]
    pub fn level(&self) -> u32 {
        self.starts.len() as u32
    }

    #[inline(always)]
    pub fn value(&self, literal: Literal) -> i8 {
        self.values[literal.index()]
    }

    #[inline(always)]
    pub fn origin(&self, literal: Literal) -> &Origin {
        &self.origins[literal.variable()]
    }

    /// Makes an open literal true.
    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        (self.values[literal.index()], self.values[(!literal).index()]) = (1, -1);
        let (level, place) = (self.level(), self.literals.len() as u32);
        self.origins[literal.variable()] = Origin { level, place, reason };
        self.literals.push(literal);
    }

    pub fn decide(&mut self, literal: Literal) {
        self.starts.push(self.literals.len() as u32);
        self.assign(literal, Reason::Choice);
    }

    /// The literals of the levels after `level`.
    pub fn after(&self, level: u32) -> &[Literal] {
        self.starts.get(level as usize).map_or(&[], |&start| &self.literals[start as usize..])
    }

    /// Opens those literals again.
    pub fn back_to(&mut self, level: u32) {
        let kept = self.literals.len() - self.after(level).len();
        for literal in self.literals.drain(kept..) {
            (self.values[literal.index()], self.values[(!literal).index()]) = (0, 0);
        }
        self.starts.truncate(level as usize);
    }
}
