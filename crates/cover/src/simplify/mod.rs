//! Making smaller problems of a problem, each a [`Leaf`] that knows the way back to the user's options.
//!
//! A [`Remainder`] takes the options that are forced. [`blocked`] drops those that cannot be used,
//! [`parts`] finds what is independent, [`automorphisms`] finds symmetries, [`symmetry`] leaves out the
//! solutions that they make alike, and [`shard`] cuts a problem up for different machines.

pub(super) mod automorphisms;
mod blocked;
mod forest;
mod leaf;
mod parts;
mod remainder;
pub mod shard;
pub(super) mod symmetry;

use super::{Monitor, Problem};
pub use leaf::Leaf;
use remainder::{Columns, Remainder};

/// A problem with its forced options taken and its blocked options dropped.
pub(super) struct Simplified<'a, 'm> {
    problem: &'a Problem,
    monitor: &'m Monitor,
    remainder: Remainder<'a>,
}

impl<'a, 'm> Simplified<'a, 'm> {
    /// Looks for blocked options for `effort` work, and `reward` more for each entry that goes.
    /// None if there plainly is no solution.
    pub fn new(
        problem: &'a Problem,
        effort: u64,
        reward: u64,
        monitor: &'m Monitor,
    ) -> Option<Self> {
        let columns = Columns::new(problem, monitor);
        let remainder =
            blocked::drop_all(Remainder::new(problem, &columns)?, &columns, effort, reward)?;
        Some(Simplified { problem, monitor, remainder })
    }

    /// Whether any usable option was taken or dropped.
    pub fn is_smaller(&self) -> bool {
        self.remainder.live_options().count() < self.problem.usable_options().len()
    }

    /// All that is left, as one problem.
    pub fn whole(&self) -> Leaf<'a> {
        if self.is_smaller() {
            self.remainder.leaf(self.monitor)
        } else {
            Leaf::whole(self.problem)
        }
    }

    /// The independent parts, from the smallest to the largest. The largest also carries the forced
    /// options.
    pub fn parts(&self) -> Vec<Leaf<'a>> {
        match parts::of(&self.remainder, self.monitor) {
            parts if parts.len() > 1 => self.remainder.leaves(parts.iter(), self.monitor),
            _ => vec![self.whole()],
        }
    }

    /// All the [`parts`](Self::parts) as one leaf, except those whose index is `apart`.
    pub fn without(&self, apart: impl Fn(usize) -> bool) -> Leaf<'a> {
        let parts = parts::of(&self.remainder, self.monitor);
        let kept =
            parts.iter().enumerate().filter(|&(at, _)| !apart(at)).flat_map(|(_, part)| part);
        let mut options: Vec<_> = kept.copied().collect();
        options.sort_unstable();
        self.remainder.leaves(std::iter::once(&options[..]), self.monitor).remove(0)
    }
}
