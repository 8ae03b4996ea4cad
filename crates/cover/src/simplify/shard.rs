//! Cutting a problem into shards that different machines can solve.
//!
//! The solutions are halved recursively. A *cut* takes the item with the fewest options, and deals
//! them alternately to its two sides. If only items with multiplicities are left, it takes one
//! option on one side and rules it out on the other. Options that become forced are taken at once.
//! Either way every solution is on exactly one side, so the leaves add up to the whole.
//!
//! To assign leaves to shards, the root is given an interval of `ROUNDS` *slots* for each shard,
//! and each cut divides its interval in proportion to the estimated work of its sides. A side whose
//! interval is little longer than a slot is a leaf, and belongs to the slot of its midpoint. Each
//! shard owns one slot in each round, which evens out bad estimates. It follows only the paths to
//! its own slots, so its cost grows with the logarithm of N.
//!
//! The leaves depend on the problem and on I/N alone. Parts from different versions merge only if
//! that stays so: any change to the cuts needs a new version of the part format.
//!
//! ```
//! use dlx_cover::{Count, Monitor, Problem, Solver, shard::Shard};
//!
//! let (problem, mut total) = ("a b \n a \n a \n b \n a b".parse::<Problem>()?, Count::default());
//! for shard in ["1/2", "2/2"] {
//!     for leaf in shard.parse::<Shard>()?.leaves(&problem, &Monitor::new())? {
//!         total += &Solver::new().count(leaf?.problem())?;
//!     }
//! }
//! assert_eq!(total, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

pub use super::Leaf;
use super::remainder::{Columns, Remainder};
use crate::{Error, Monitor, Problem};

/// More rounds balance better, but engines that merge equal subproblems share nothing between leaves.
const ROUNDS: u64 = 8;
/// The length of a slot. Spans are whole numbers, so that every machine rounds alike.
const SLOT: u64 = 1 << 20;
/// The longest span of a leaf, at which a slot has about one.
const LEAF: u64 = SLOT + SLOT / 2;
/// Every path may have this many cuts, which is enough for any N if they are even.
const MIN_DEPTH: usize = 64;
/// Beyond those, a path may have as many cuts as copy this many items and options in all.
const DEPTH_BUDGET: usize = 1 << 24;

/// The I-th of N shares of a job, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    total: u32,
}

impl Shard {
    /// The only shard of a job that is not split.
    pub const WHOLE: Shard = Shard { number: 1, total: 1 };

    pub(crate) const HALVES: [Shard; 2] =
        [Shard { number: 1, total: 2 }, Shard { number: 2, total: 2 }];

    /// I, from 1 to N.
    pub fn number(self) -> u32 {
        self.number
    }

    /// N.
    pub fn total(self) -> u32 {
        self.total
    }

    /// The smaller problems whose solutions are this shard's, built as they are asked for.
    ///
    /// # Errors
    ///
    /// If the monitor is cancelled. Building each leaf can fail in the same way.
    pub fn leaves<'a>(
        self,
        problem: &'a Problem,
        monitor: &Monitor,
    ) -> Result<impl ExactSizeIterator<Item = Result<Leaf<'a>, Error>> + use<'a>, Error> {
        let cut = || self.remainders(problem, &Columns::new(problem, monitor));
        let remainders = match self.total {
            1 => vec![None],
            _ => monitor.catch(cut)?.into_iter().map(Some).collect(),
        };
        let monitor = monitor.clone();
        Ok(remainders.into_iter().map(move |remainder| match remainder {
            None => Ok(Leaf::whole(problem)),
            Some(remainder) => monitor.catch(|| remainder.leaf(&monitor)),
        }))
    }

    fn remainders<'a>(self, problem: &'a Problem, columns: &Columns) -> Vec<Remainder<'a>> {
        let total = u64::from(self.total);
        // Each round starts at another shard, or one shard would always get the first side.
        let turn = |round: u64| ((round.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * total) >> 32;
        let slot = |round| round * total + (u64::from(self.number) + turn(round)) % total;
        let mine: Vec<u64> = (0..ROUNDS).map(slot).collect();
        let size = problem.item_count() + problem.option_count();
        let max_depth = MIN_DEPTH + DEPTH_BUDGET / size.max(1);

        let mut leaves = Vec::new();
        let root = Remainder::new(problem, columns);
        let mut pending = Vec::from_iter(root.map(|root| (root, 0..ROUNDS * total * SLOT, 0)));
        while let Some((remainder, span, depth)) = pending.pop() {
            if !mine.iter().any(|slot| (span.start / SLOT..=(span.end - 1) / SLOT).contains(slot)) {
                continue;
            }
            columns.pace.step(size);
            let divisible = span.end - span.start > LEAF && depth < max_depth;
            let Some(cut) = divisible.then(|| remainder.cut(columns)).flatten() else {
                let owner = span.start.midpoint(span.end) / SLOT;
                leaves.extend(mine.contains(&owner).then_some(remainder));
                continue;
            };
            match cut.sides {
                [Some(first), Some(second)] => {
                    let middle = divide(&span, cut.weights);
                    pending.push((second, middle..span.end, depth + 1));
                    pending.push((first, span.start..middle, depth + 1));
                }
                [Some(only), None] | [None, Some(only)] => pending.push((only, span, depth + 1)),
                [None, None] => {}
            }
        }
        leaves
    }
}

/// The point that divides a span in the ratio of the weights, and leaves neither side empty.
fn divide(span: &Range<u64>, weights: [u64; 2]) -> u64 {
    let (length, [first, second]) = (span.end - span.start, weights.map(u128::from));
    let share = u128::from(length) * first / (first + second).max(1);
    span.start + (share as u64).clamp(1, length - 1)
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').map(|(i, n)| (i.trim().parse(), n.trim().parse()));
        match numbers {
            Some((Ok(number @ 1..), Ok(total))) if number <= total => Ok(Shard { number, total }),
            Some((Ok(_), Ok(total @ 1..))) => Err(format!("shards are numbered 1 to {total}")),
            _ => Err(format!("write I/N, such as 3/8, with N from 1 to {}", u32::MAX)),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.total)
    }
}
