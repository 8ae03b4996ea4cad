//! Statistics of each row's solutions: flips, and placements that give a solution away.

use bitvec::vec::BitVec;

use super::{CountJob, Counts};
use crate::cover::{self, OptionId, Solver};
use crate::puzzle::Encoding;

/// What `count --stats` adds to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    /// The solutions with no piece turned over.
    pub face_up: u64,
    /// The fewest pieces turned over in any solution; none without a solution.
    pub min_flips: Option<usize>,
    /// The placements that occur in exactly one solution. Pieces placed beforehand do not count.
    pub forcing_placements: usize,
}

impl CountJob<'_> {
    /// Counts each row and works out its statistics, in one pass over all the solutions.
    pub fn run_with_stats(
        &self,
        solver: &Solver,
    ) -> Result<(Counts<'_>, Vec<Stats>), cover::Error> {
        let add = |seen: &mut Seen, chosen: &[OptionId]| seen.add(self.encoding(), chosen);
        let rows = self.fold_rows(solver, Seen::default, add, Seen::merge)?;
        let counts = Counts::new(self, rows.iter().map(|seen| seen.solutions.into()).collect());
        Ok((counts, rows.iter().map(Seen::stats).collect()))
    }
}

/// The solutions of one row so far. They come one at a time, so no counter can wrap.
#[derive(Clone, Default)]
struct Seen {
    solutions: u64,
    face_up: u64,
    min_flips: Option<usize>,
    /// The placements in at least one solution; empty until there is one.
    once: BitVec,
    /// The placements in at least two.
    twice: BitVec,
}

impl Seen {
    fn add(&mut self, encoding: &Encoding, chosen: &[OptionId]) {
        if self.solutions == 0 {
            self.once = BitVec::repeat(false, encoding.puzzle().placements().len());
            self.twice = self.once.clone();
        }
        let flips = encoding.flips(chosen);
        self.solutions += 1;
        self.face_up += u64::from(flips == 0);
        self.min_flips = Some(self.min_flips.map_or(flips, |fewest| fewest.min(flips)));
        for placement in encoding.placements(chosen).map(|placement| placement.index()) {
            if !self.twice[placement] && self.once.replace(placement, true) {
                self.twice.set(placement, true);
            }
        }
    }

    fn merge(&mut self, other: Self) {
        if self.solutions == 0 {
            *self = other;
            return;
        }
        self.solutions += other.solutions;
        self.face_up += other.face_up;
        self.min_flips = self.min_flips.into_iter().chain(other.min_flips).min();
        self.twice |= other.twice | (self.once.clone() & &other.once);
        self.once |= other.once;
    }

    fn stats(&self) -> Stats {
        let forcing_placements = self.once.count_ones() - self.twice.count_ones();
        Stats { face_up: self.face_up, min_flips: self.min_flips, forcing_placements }
    }
}
