//! The smallest sets of placements that lie in exactly one of the listed solutions.
//!
//! Sizes are tried from 0 upwards, so the first that works is the least. A set is built in
//! ascending order of placement, carrying the solutions that contain it; only their placements can
//! extend it, and one that they all share is of no use.

use crate::study::listing::Listing;
use crate::{PlacementId, Puzzle};
use dlx_cover::Monitor;

/// Placements that force one solution. The best sort first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Forcing {
    /// The pieces that the solution turns over.
    pub flips: usize,
    pub given: Vec<PlacementId>,
    pub solution: Vec<PlacementId>,
}

/// The best of the forcing sets that were met.
pub(super) struct Shortlist {
    sets: Vec<Forcing>,
    room: usize,
    /// How many were met.
    pub met: u64,
}

impl Shortlist {
    pub fn new(room: usize) -> Self {
        Self { sets: Vec::new(), room, met: 0 }
    }

    pub fn push(&mut self, set: Forcing) {
        self.met += 1;
        self.sets.push(set);
        if self.sets.len() / 2 > self.room {
            self.trim();
        }
    }

    pub fn best(mut self) -> Vec<Forcing> {
        self.trim();
        self.sets
    }

    fn trim(&mut self) {
        self.sets.sort_unstable();
        self.sets.truncate(self.room);
    }
}

/// Hands `found` each smallest forcing set, as its placements and the number of its solution.
/// `quota` says how many placements of each class a set may have.
pub(super) fn smallest(
    puzzle: &Puzzle,
    listing: &Listing,
    quota: &[usize],
    monitor: &Monitor,
    found: &mut dyn FnMut(&[PlacementId], usize),
) {
    let all: Vec<u32> = (0..listing.len() as u32).collect();
    let (quota, given) = (quota.to_vec(), Vec::new());
    let mut search = Forcer { puzzle, listing, quota, given, found, monitor, hits: 0, misses: 0 };
    for size in 0.. {
        search.misses = 0;
        search.extend(&all, size);
        // A larger set must extend one of this size that lies in several solutions.
        if search.hits > 0 || search.misses == 0 {
            break;
        }
    }
}

struct Forcer<'a> {
    puzzle: &'a Puzzle,
    listing: &'a Listing,
    quota: Vec<usize>,
    monitor: &'a Monitor,
    given: Vec<PlacementId>,
    found: &'a mut dyn FnMut(&[PlacementId], usize),
    /// How many sets of the current size lie in exactly one solution, and how many in several.
    hits: u64,
    misses: u64,
}

impl Forcer<'_> {
    /// Adds `more` placements to the given ones, which lie in just these `solutions`.
    fn extend(&mut self, solutions: &[u32], more: usize) {
        match (more, solutions) {
            (_, []) => return,
            (0, &[only]) => {
                self.hits += 1;
                return (self.found)(&self.given, only as usize);
            }
            (0, _) => return self.misses += 1,
            _ => {}
        }
        let class_of = |placement| self.puzzle.placement(placement).class.index();
        let mut uses: Vec<(PlacementId, u32)> = Vec::new();
        for &solution in solutions {
            let placements = self.listing.placements(solution as usize).iter();
            let later = placements.filter(|&placement| Some(placement) > self.given.last());
            uses.extend(later.filter(|&&p| self.quota[class_of(p)] > 0).map(|&p| (p, solution)));
        }
        self.monitor.check();
        uses.sort_unstable();
        let mut narrowed = Vec::new();
        for run in uses.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() < solutions.len()) {
            let placement = run[0].0;
            narrowed.clear();
            narrowed.extend(run.iter().map(|&(_, solution)| solution));
            self.given.push(placement);
            self.quota[class_of(placement)] -= 1;
            self.extend(&narrowed, more - 1);
            self.quota[class_of(placement)] += 1;
            self.given.pop();
        }
    }
}
