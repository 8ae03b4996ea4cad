//! Branching rules: dividing a node's solutions in two, so that neither side contains its
//! fractional solution.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::search::sets::Sets;
use crate::{OptionId, Problem};

/// A share this near to 0 or 1 is whole.
pub(super) const WHOLE: f64 = 1e-5;

/// Pairs are taken from only this many of an option's items.
const MOST_PAIRED: usize = 32;

/// One side of a division.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Split {
    /// Whether the option that covers the first item also covers the second. Both are covered once.
    /// This is Ryan and Foster's rule, whose sides are far more even than those of one option.
    Pair([u32; 2], bool),
    /// Whether the option is taken.
    Option(u32, bool),
}

impl Split {
    pub fn other(self) -> Self {
        match self {
            Split::Pair(items, together) => Split::Pair(items, !together),
            Split::Option(option, taken) => Split::Option(option, !taken),
        }
    }

    pub fn apply(self, problem: &Problem, sets: &mut Sets) {
        match self {
            Split::Option(option, true) => sets.take(option),
            Split::Option(option, false) => sets.rule_out(option),
            Split::Pair(items, together) => {
                let gone = Vec::from_iter(against(items, together, problem, sets));
                gone.into_iter().for_each(|option| sets.rule_out(option));
            }
        }
    }

    /// Whether the split makes progress. If the simplex method ended early, its values can suggest
    /// a pair of items that every option has together, which does not.
    pub fn divides(self, problem: &Problem, sets: &Sets) -> bool {
        !matches!(self, Split::Pair(items, _) if against(items, true, problem, sets).next().is_none())
    }
}

/// The options that one side of a pair rules out.
fn against(
    [one, other]: [u32; 2],
    together: bool,
    problem: &Problem,
    sets: &Sets,
) -> impl Iterator<Item = u32> {
    let has =
        |option, item| problem.entries(OptionId(option)).iter().any(|entry| entry.item.0 == item);
    let others = sets.options_of(other).filter(move |&option| together && !has(option, one));
    sets.options_of(one).filter(move |&option| has(option, other) != together).chain(others)
}

/// The splits that cut off this fractional solution, the most even first. Each is given as the side
/// that takes the option or joins the pair, with its value in the solution.
pub(super) fn candidates(problem: &Problem, shares: &[(u32, f64)]) -> Vec<(Split, f64)> {
    let is_fraction = |share: f64| (WHOLE..1.0 - WHOLE).contains(&share);
    let fractions = shares.iter().filter(|(_, share)| is_fraction(*share));
    // By pair: its share, and a hash of the options that make that up.
    let mut pairs = FxHashMap::<[u32; 2], (f64, u64)>::default();
    for &(option, share) in fractions.clone() {
        let once = Vec::from_iter(problem.once_items(OptionId(option)).take(MOST_PAIRED));
        for (at, &one) in once.iter().enumerate() {
            for &other in &once[..at] {
                let pair = pairs.entry([one.min(other), one.max(other)]).or_default();
                *pair = (pair.0 + share, FxBuildHasher.hash_one((pair.1, option)));
            }
        }
    }
    let mut pairs = Vec::from_iter(pairs.into_iter().filter(|(_, (share, _))| is_fraction(*share)));
    pairs.sort_unstable_by_key(|&(items, (_, options))| (options, items));
    pairs.dedup_by_key(|(_, (_, options))| *options);
    let mut splits = Vec::from_iter(
        pairs.into_iter().map(|(items, (share, _))| (Split::Pair(items, true), share)),
    );
    if splits.is_empty() {
        splits.extend(fractions.map(|&(option, share)| (Split::Option(option, true), share)));
    }
    splits.sort_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs()).then(a.0.cmp(&b.0)));
    splits
}
