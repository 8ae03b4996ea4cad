//! What a tally sorts solutions by.
//!
//! Some options carry a *mark*, and the marks of a solution add up to its *key*.

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::{Count, OptionId};

/// For each set of marked options, in ascending order, the solutions that use exactly those.
/// Sets without a solution are left out. [`Solver::tally`](crate::Solver::tally) has an example.
pub type Tally = BTreeMap<Vec<OptionId>, Count>;

/// A mark, or a sum of marks. The default is none, and the order of adding does not matter.
///
/// ```
/// use dlx_cover::{Count, Problem, Solver};
///
/// // A `u64` is a key. Marking every option with 1 counts the solutions by their size.
/// let problem: Problem = "a b \n a \n b \n b \n a b".parse()?;
/// let add = |pairs: &mut Count, size: u64, count: Count| if size == 2 { *pairs += &count };
/// let by_thread = Solver::new().tally_by(&problem, |_| 1, Count::default, add)?;
/// assert_eq!(by_thread.iter().sum::<Count>(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Key: Clone + Default + Eq + Hash + Send + Sync {
    /// The sum.
    #[must_use]
    fn plus(&self, other: &Self) -> Self;
}

macro_rules! sums {
    ($($number:ty),*) => {$(
        impl Key for $number {
            #[inline(always)]
            fn plus(&self, other: &Self) -> Self {
                self + other
            }
        }
    )*};
}

sums!(u64, i128);

/// Sets with repeats, in ascending order.
impl<T: Copy + Ord + Hash + Send + Sync> Key for Vec<T> {
    fn plus(&self, other: &Self) -> Self {
        let mut sum = [&self[..], other].concat();
        sum.sort_unstable();
        sum
    }
}

/// The number of a distinct mark; 0 is none.
pub(super) type Marked = u32;

/// The mark of each option.
pub(crate) struct Marks<K> {
    /// By option, and then for blank edges.
    numbers: Vec<Marked>,
    pub(super) distinct: Vec<K>,
}

impl<K: Key> Marks<K> {
    pub fn new(options: usize, mark: impl Fn(OptionId) -> K) -> Self {
        let (mut known, mut distinct) =
            (FxHashMap::from_iter([(K::default(), 0)]), vec![K::default()]);
        let mut number = |mark: K| {
            *known.entry(mark).or_insert_with_key(|mark| {
                distinct.push(mark.clone());
                distinct.len() as Marked - 1
            })
        };
        let numbers =
            (0..options as u32).map(|option| number(mark(OptionId(option)))).chain([0]).collect();
        Marks { numbers, distinct }
    }

    #[inline(always)]
    pub(super) fn of(&self, option: OptionId) -> Marked {
        self.numbers[option.index().min(self.numbers.len() - 1)]
    }
}
