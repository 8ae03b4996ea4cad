//! Reading blocks of attempts in sequence, and deciding where a run ends.

use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::sample::{Ending, FirstHit, Sample};
use super::{BLOCK, Budget, Sampler, rows_for};
use crate::PlacementId;
use crate::study::Counts;

/// What a remembered solution costs beyond its placements: its slot and its allocation.
const SOLUTION_OVERHEAD: usize = 72;

/// The hits among [`BLOCK`] attempts.
#[derive(Default)]
pub(super) struct Block {
    /// The attempt within the block, and the row.
    hits: Vec<(usize, usize)>,
    /// The placements of one hit after another, each sorted so that equal solutions are equal.
    placements: Vec<PlacementId>,
}

impl Block {
    pub fn push(&mut self, attempt: usize, row: usize, placements: &[PlacementId]) {
        let start = self.placements.len();
        self.hits.push((attempt, row));
        self.placements.extend_from_slice(placements);
        self.placements[start..].sort_unstable();
    }
}

/// The account of a run so far.
pub(super) struct Ledger<'j> {
    counts: Counts<'j>,
    budget: Budget,
    /// The number of rows at which to stop.
    goal: usize,
    attempts: u64,
    ending: Option<Ending>,
    /// Blocks that came before their turn.
    early: BTreeMap<u64, Block>,
    hits: Vec<u64>,
    first_hits: Vec<Option<FirstHit>>,
    discoveries: Vec<u64>,
    solutions: FxHashSet<Box<[PlacementId]>>,
    /// How many solutions fit in memory, and whether there were more.
    room: usize,
    overflowed: bool,
}

impl<'j> Ledger<'j> {
    pub fn new(sampler: &Sampler, counts: &Counts<'j>) -> Self {
        let (rows, solvable) = (counts.values().len(), counts.solvable());
        let solution = counts.job().puzzle().piece_count() * size_of::<PlacementId>();
        Ledger {
            counts: counts.clone(),
            budget: sampler.budget,
            goal: sampler.coverage.map_or(usize::MAX, |percent| rows_for(percent, solvable)),
            attempts: 0,
            ending: (solvable == 0).then_some(Ending::Covered),
            early: BTreeMap::new(),
            hits: vec![0; rows],
            first_hits: vec![None; rows],
            discoveries: Vec::new(),
            solutions: FxHashSet::default(),
            room: sampler.memory_limit / (solution + SOLUTION_OVERHEAD),
            overflowed: false,
        }
    }

    pub fn attempts(&self) -> u64 {
        self.attempts
    }

    pub fn covered(&self) -> usize {
        self.discoveries.len()
    }

    /// Takes a block, and perhaps a reason to stop after it. Returns whether more are wanted.
    pub fn enter(&mut self, number: u64, block: Block, cut: Option<Ending>) -> bool {
        self.early.insert(number, block);
        while self.ending.is_none()
            && let Some(block) = self.early.remove(&(self.attempts / BLOCK as u64))
        {
            self.ending = self.read(&block);
        }
        self.ending = self.ending.or(cut);
        self.ending.is_none()
    }

    fn read(&mut self, block: &Block) -> Option<Ending> {
        let start = self.attempts;
        let last = match self.budget {
            Budget::Unlimited => u64::MAX,
            Budget::AtMost(last) | Budget::GiveUpBy(last) => last,
        };
        self.attempts = start.saturating_add(BLOCK as u64).min(last);
        let pieces = self.counts.job().puzzle().piece_count();
        for (&(within, row), placements) in block.hits.iter().zip(block.placements.chunks(pieces)) {
            let attempt = start + within as u64 + 1;
            if attempt > last {
                break;
            }
            self.record(attempt, row, placements);
            if self.covered() >= self.goal {
                self.attempts = attempt;
                return Some(Ending::Covered);
            }
        }
        match self.budget {
            Budget::GiveUpBy(_) if self.attempts == last || self.is_hopeless(last) => {
                Some(Ending::GaveUp)
            }
            _ => (self.attempts == last).then_some(Ending::AttemptLimit),
        }
    }

    fn record(&mut self, attempt: u64, row: usize, placements: &[PlacementId]) {
        self.hits[row] += 1;
        if self.first_hits[row].is_none() {
            self.first_hits[row] = Some(FirstHit { attempt, placements: placements.into() });
            self.discoveries.push(attempt);
        }
        if self.solutions.len() < self.room {
            if !self.solutions.contains(placements) {
                self.solutions.insert(placements.into());
            }
        } else if !self.overflowed {
            self.overflowed = !self.solutions.contains(placements);
        }
    }

    /// Whether the goal is out of reach by attempt `last`. New rows only get rarer, so the rate of
    /// discovery in the latter half of the run, plus a few lucky hits, bounds the future rate.
    fn is_hopeless(&self, last: u64) -> bool {
        const LUCK: usize = 3;
        let half = self.attempts / 2;
        let recent = self.covered() - self.discoveries.partition_point(|&attempt| attempt <= half);
        let at_best = (recent + LUCK) as u128 * u128::from(last - self.attempts);
        // As for the coupon collector, the last m rows take as long as m ln m rows would at the
        // current rate. The logarithm is rounded well down.
        let missing = self.goal - self.covered();
        let needed = missing as u128 * u128::from(missing.max(4).ilog2() / 2);
        // An early verdict would leave the user with next to nothing to look at.
        self.attempts >= last / 10 && at_best < needed * u128::from(half)
    }

    pub fn close(self, time: Duration) -> Sample<'j> {
        Sample {
            counts: self.counts,
            ending: self.ending.expect("threads stop only once the run has ended"),
            attempts: self.attempts,
            time,
            hits: self.hits,
            distinct: self.solutions.len(),
            is_distinct_exact: !self.overflowed,
            discoveries: self.discoveries,
            first_hits: self.first_hits,
        }
    }
}
