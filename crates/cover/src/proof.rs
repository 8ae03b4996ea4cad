//! Proofs by arithmetic that a problem has no solution.

use crate::{Item, Monitor, Problem};

/// A weight for each item, which shows that there is no solution.
///
/// An option weighs as much as its items together, leaving out those that it colours. A solution's
/// options then weigh as much as all the items, each as often as it is covered. But
///
/// - with a [`modulus`](Self::modulus), every option weighs a multiple of it, and all the items do not;
/// - without one, the items weigh more than all the options of positive weight, however often within
///   its bounds each item is covered.
///
/// ```
/// use dlx_cover::{Problem, Solver};
///
/// // Three people cannot pair up.
/// let problem: Problem = "a b c \n a b \n b c \n a c".parse()?;
/// let proof = Solver::new().refute(&problem)?.unwrap();
/// assert_eq!((proof.modulus(), proof.weights()), (Some(2), &[1, 1, 1][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    weights: Vec<i64>,
    modulus: Option<u32>,
}

impl Proof {
    /// Returns the proof if these weights make one. This is the only constructor, and it checks in
    /// exact integers.
    pub(crate) fn checked(
        problem: &Problem,
        weights: Vec<i64>,
        modulus: Option<u32>,
        monitor: &Monitor,
    ) -> Option<Self> {
        let proof = Proof { weights, modulus };
        let weight_of = |option| -> i128 {
            problem.uncoloured(option).map(|item| i128::from(proof.weights[item])).sum()
        };
        let options = || problem.usable(monitor).map(|(option, _)| weight_of(option));
        let mut items = problem.items().iter().zip(&proof.weights);
        let total = proof.total(problem);
        let holds = match modulus.map(i128::from) {
            Some(modulus) => {
                total % modulus != 0
                    && items.all(|(item, &weight)| weight == 0 || item.least == item.most)
                    && options().all(|weight| weight % modulus == 0)
            }
            None => total > options().map(|weight| weight.max(0)).sum(),
        };

        holds.then_some(proof)
    }

    /// By the [`index`](crate::ItemId::index) of the item.
    pub fn weights(&self) -> &[i64] {
        &self.weights
    }

    /// A small power of a prime; none for a proof by the linear bound.
    pub fn modulus(&self) -> Option<u32> {
        self.modulus
    }

    /// The least that all the items can weigh.
    pub fn total(&self, problem: &Problem) -> i128 {
        let least = |(item, &weight): (&Item, &i64)| {
            i128::from(weight) * i128::from(if weight > 0 { item.least } else { item.most })
        };
        problem.items().iter().zip(&self.weights).map(least).sum()
    }
}
