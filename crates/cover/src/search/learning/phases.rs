//! The value that a decision gives its variable.
//!
//! It is the one that the variable had in the longest assignment without a conflict, the *target*, or
//! failing that its latest. So the search keeps returning to the nearest thing to a solution that it knows.
//! Now and then it forgets the target, so as not to be caught there.

use super::literal::Literal;

pub(super) struct Phases {
    /// Each by variable.
    latest: Vec<bool>,
    target: Vec<Option<bool>>,
    /// The length of the assignment that is the target.
    longest: usize,
    resets: u64,
}

impl Phases {
    pub fn new(variables: usize) -> Self {
        let (latest, target) = (vec![true; variables], vec![None; variables]);
        Phases { latest, target, longest: 0, resets: 0 }
    }

    pub fn decision(&self, variable: usize) -> Literal {
        Literal::new(variable, self.target[variable].unwrap_or(self.latest[variable]))
    }

    #[inline(always)]
    pub fn save(&mut self, literal: Literal) {
        self.latest[literal.variable()] = literal.is_positive();
    }

    /// Sees an assignment that has no conflict.
    pub fn consider(&mut self, literals: &[Literal]) {
        if literals.len() > self.longest {
            self.longest = literals.len();
            literals.iter().for_each(|it| self.target[it.variable()] = Some(it.is_positive()));
        }
    }

    /// Moves the target into the saved phases and forgets it. Every fourth time, all phases go back
    /// to true.
    pub fn reset(&mut self) {
        (self.resets, self.longest) = (self.resets + 1, 0);
        for (latest, target) in self.latest.iter_mut().zip(&mut self.target) {
            *latest = target.take().unwrap_or(*latest) || self.resets.is_multiple_of(4);
        }
    }
}
