//! Finding the symmetries of a problem that came without any, by individualisation and refinement.
//!
//! Each item has a *label*, a hash of how it lies among the options. *Refining* hashes each label again with those
//! of the item's neighbours, until no more labels differ. Items that a symmetry exchanges keep equal labels.
//!
//! While some labels are equal, one such item is singled out and the labels are refined again. That gives a
//! *path* to a labelling in which all differ. If singling out other items ends in the same labels, matching the
//! labels gives a symmetry. Trying the other items of each step, from the last step up, gives generators of
//! the whole group (McKay, 1981).
//!
//! Labels are hashes, so the permutations are only candidates. [`Group`](super::symmetry::Group) checks each.

use rustc_hash::FxHashMap;

use super::forest::Forest;
use crate::{Entry, Monitor, Problem};

/// The work of refining once, for an entry and for an item.
const ENTRY_WORK: u64 = 2;
const ITEM_WORK: u64 = 20;
/// A path keeps the labels of each step, so it has no more steps than this.
const LONGEST_PATH: usize = 64;

/// The effort is spent.
struct Spent;

/// By item: its label.
type Labels = Vec<u64>;

struct Step {
    /// The labels before the step, and the item that it singles out.
    labels: Labels,
    item: usize,
    /// The [`sum`] of the labels after it.
    sum: u64,
}

struct Finder<'a> {
    problem: &'a Problem,
    monitor: &'a Monitor,
    effort: u64,
}

/// Returns candidate permutations of the items, and whether the search ended within its `effort`.
pub(crate) fn find(problem: &Problem, effort: u64, monitor: &Monitor) -> (Vec<Vec<usize>>, bool) {
    let mut generators = Vec::new();
    let is_complete = Finder { problem, monitor, effort }.find(&mut generators).is_ok();
    (generators, is_complete)
}

impl Finder<'_> {
    fn find(&mut self, generators: &mut Vec<Vec<usize>>) -> Result<(), Spent> {
        let (mut path, mut labels) = (Vec::new(), self.refined(self.first_labels())?);
        while let Some(item) = in_largest_class(&labels) {
            if path.len() == LONGEST_PATH {
                return Ok(());
            }
            let next = self.singling_out(item, &labels)?;
            path.push(Step { item, sum: sum(&next), labels: std::mem::replace(&mut labels, next) });
        }
        let mut orbits = Forest::new(labels.len());
        for (at, step) in path.iter().enumerate().rev() {
            let mut tried = vec![step.item as u32];
            for item in step.rivals(&step.labels) {
                if tried.iter().any(|&other| orbits.root(other) == orbits.root(item as u32)) {
                    continue;
                }
                tried.push(item as u32);
                if let Some(images) = self.follow(&path[at..], &labels, item, &step.labels)? {
                    (0..).zip(&images).for_each(|(item, &image)| orbits.join(item, image as u32));
                    generators.push(images);
                }
            }
        }
        Ok(())
    }

    /// Searches for a symmetry. It singles out `item` in place of the first step of `path`, and
    /// then tries every choice at the later steps, until the labels match those at the path's
    /// `end`.
    fn follow(
        &mut self,
        path: &[Step],
        end: &Labels,
        item: usize,
        labels: &Labels,
    ) -> Result<Option<Vec<usize>>, Spent> {
        let labels = self.singling_out(item, labels)?;
        if sum(&labels) != path[0].sum {
            return Ok(None);
        }
        let Some(next) = path.get(1) else {
            let items: FxHashMap<u64, usize> = labels.into_iter().zip(0..).collect();
            return Ok(end.iter().map(|label| items.get(label).copied()).collect());
        };
        next.rivals(&labels)
            .find_map(|item| self.follow(&path[1..], end, item, &labels).transpose())
            .transpose()
    }

    /// Items without options are all alike, which says nothing of the solutions, so each gets a label of its own.
    fn first_labels(&self) -> Labels {
        let mut labels =
            Vec::from_iter((0..self.problem.item_count() as u64).map(|item| mix(!item)));
        for entry in self.problem.usable(self.monitor).flat_map(|(_, entries)| entries) {
            let item = &self.problem.items()[entry.item.index()];
            labels[entry.item.index()] =
                mix(u64::from(item.least) << 32 | u64::from(item.most)) ^ u64::from(item.primary);
        }
        labels
    }

    fn singling_out(&mut self, item: usize, labels: &Labels) -> Result<Labels, Spent> {
        let mut labels = labels.clone();
        labels[item] = mix(!labels[item]);
        self.refined(labels)
    }

    fn refined(&mut self, mut labels: Labels) -> Result<Labels, Spent> {
        let work = ENTRY_WORK * self.problem.entry_count() as u64 + ITEM_WORK * labels.len() as u64;
        // An odd factor for each colour, and 1 for none.
        let tinted = |hash: u64, entry: &Entry| hash.wrapping_mul(2 * u64::from(entry.colour) + 1);
        let mut classes = class_sizes(&labels).len();
        loop {
            self.effort = self.effort.checked_sub(work).ok_or(Spent)?;
            let mut next = labels.clone();
            for (_, entries) in self.problem.usable(self.monitor) {
                let option = mix(entries.iter().fold(0, |sum, entry| {
                    tinted(labels[entry.item.index()], entry).wrapping_add(sum)
                }));
                for entry in entries {
                    next[entry.item.index()] =
                        next[entry.item.index()].wrapping_add(tinted(option, entry));
                }
            }
            labels = next.into_iter().map(mix).collect();
            let before = std::mem::replace(&mut classes, class_sizes(&labels).len());
            if classes <= before {
                return Ok(labels);
            }
        }
    }
}

impl Step {
    /// The items that have the label of the one that it singles out.
    fn rivals(&self, labels: &Labels) -> impl Iterator<Item = usize> {
        (0..labels.len()).filter(|&item| labels[item] == self.labels[self.item])
    }
}

fn class_sizes(labels: &Labels) -> FxHashMap<u64, usize> {
    let mut sizes = FxHashMap::with_capacity_and_hasher(labels.len(), Default::default());
    labels.iter().for_each(|&label| *sizes.entry(label).or_default() += 1);
    sizes
}

/// An item whose label most others share; none if all labels differ.
fn in_largest_class(labels: &Labels) -> Option<usize> {
    let sizes = class_sizes(labels);
    (0..labels.len())
        .max_by_key(|&item| sizes[&labels[item]])
        .filter(|_| sizes.len() < labels.len())
}

fn sum(labels: &Labels) -> u64 {
    labels.iter().fold(0, |sum, label| label.wrapping_add(sum))
}

/// The finaliser of SplitMix64.
fn mix(hash: u64) -> u64 {
    let hash = (hash ^ hash >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let hash = (hash ^ hash >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    hash ^ hash >> 31
}
