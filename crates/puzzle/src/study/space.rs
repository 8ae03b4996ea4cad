//! The size of a search that knows nothing: every piece tried everywhere.

use num_bigint::BigUint;

use crate::{ClassId, Puzzle};

/// How many positions there are before any overlap is ruled out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NaiveSpace {
    /// The ways to give each piece a form.
    pub form_combinations: BigUint,
    /// The ways to give each piece a placement.
    pub placement_combinations: BigUint,
}

impl Puzzle {
    /// The products over all pieces, copies included, of their forms and of their placements.
    pub fn naive_space(&self) -> NaiveSpace {
        let product = |ways: &dyn Fn(ClassId) -> usize| {
            let classes = (0..self.classes().len()).map(ClassId::new);
            classes.map(|id| BigUint::from(ways(id)).pow(self.class(id).copies as u32)).product()
        };
        NaiveSpace {
            form_combinations: product(&|class| self.class(class).forms.len()),
            placement_combinations: product(&|class| self.placements_of(class).len()),
        }
    }
}
