//! Variables and their negations.

use std::ops::Not;

/// That a variable is true, or that it is false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(pub u32);

impl Literal {
    #[inline(always)]
    pub fn new(variable: usize, is_true: bool) -> Self {
        Literal(2 * variable as u32 + u32::from(!is_true))
    }

    #[inline(always)]
    pub fn variable(self) -> usize {
        self.0 as usize / 2
    }

    #[inline(always)]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Literal;

    #[inline(always)]
    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}
