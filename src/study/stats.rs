//! Statistics of each row's solutions: flips, and placements that give a solution away.

use bitvec::vec::BitVec;
use serde::{Deserialize, Serialize};

use super::{CountJob, Counts};
use crate::cover::shard::Leaf;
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
        let rows = self.seen_in(&Leaf::whole(self.problem()), solver)?;
        let counts = Counts::new(self, rows.iter().map(|seen| seen.solutions.into()).collect());
        Ok((counts, rows.iter().map(Seen::stats).collect()))
    }

    pub(super) fn seen_in(&self, leaf: &Leaf, solver: &Solver) -> Result<Vec<Seen>, cover::Error> {
        let add = |seen: &mut Seen, chosen: &[OptionId]| seen.add(self.encoding(), chosen);
        self.fold_rows_in(leaf, solver, Seen::default, add, Seen::merge)
    }
}

/// The solutions of one row so far. They come one at a time, so no counter can wrap.
#[derive(Clone, Default)]
pub(super) struct Seen {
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

    pub fn merge(&mut self, other: Self) {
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

    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    pub fn stored(&self) -> StoredSeen {
        let times = |(once, twice)| char::from(b'0' + u8::from(once) + u8::from(twice));
        let uses = self.once.iter().by_vals().zip(self.twice.iter().by_vals()).map(times).collect();
        StoredSeen { face_up: self.face_up, min_flips: self.min_flips, uses }
    }

    pub fn stats(&self) -> Stats {
        let forcing_placements = self.once.count_ones() - self.twice.count_ones();
        Stats { face_up: self.face_up, min_flips: self.min_flips, forcing_placements }
    }
}

/// A [`Seen`] as a shard stores it, beside its number of solutions.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredSeen {
    face_up: u64,
    min_flips: Option<usize>,
    /// A digit for each placement: in 0, 1, or 2 or more solutions.
    uses: String,
}

impl StoredSeen {
    /// `None` if it cannot be of so many solutions and placements.
    pub fn restore(&self, solutions: u64, placements: usize) -> Option<Seen> {
        let Self { face_up, min_flips, ref uses } = *self;
        let [once, twice] = [b'1', b'2'].map(|least| uses.bytes().map(|n| n >= least).collect());
        (face_up <= solutions && uses.len() == placements).then_some(Seen {
            solutions,
            face_up,
            min_flips,
            once,
            twice,
        })
    }
}
