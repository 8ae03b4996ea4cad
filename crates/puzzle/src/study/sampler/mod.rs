//! The stochastic sampler: place the pieces at random, never backtrack, and try again.
//!
//! The attempts of a seed are one endless sequence, cut into blocks that each have a generator of
//! their own. Threads make blocks in any order, and a [`ledger`] reads them in sequence and decides
//! at which attempt the run ends. So a run is always a prefix of that sequence, however many threads
//! made it and whatever ended it.
//!
//! The exact counts say only when to stop. No [`attempt`] sees them.

mod attempt;
mod ledger;
mod sample;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use dlx_cover::{Monitor, Solver, locked};
use rand::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;

use self::attempt::{BATCH, MOST_CELLS};
use self::ledger::{Block, Ledger};
pub use self::sample::{Ending, Sample};
use super::{CountJob, Counts, Question};
use crate::{Calendar, CellSet, Error, Puzzle};

/// The attempts that a thread makes at a time. Changing it changes what every seed gives.
const BLOCK: usize = 32 * BATCH;

/// Where the scan for a form's position starts. It always goes row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    /// At a corner drawn for each form.
    Random,
    /// At the top left.
    TopLeft,
}

/// How many attempts a run may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// Any number.
    Unlimited,
    /// At most so many.
    AtMost(u64),
    /// At most so many, and fewer once it is clear that they will not do.
    GiveUpBy(u64),
}

impl Budget {
    /// About a minute or two of attempts on one core. Larger boards get fewer, since each is slower.
    pub fn usual(puzzle: &Puzzle) -> Self {
        Self::GiveUpBy(match puzzle.board().area() {
            ..=64 => 1_000_000_000,
            65..=128 => 100_000_000,
            _ => 10_000_000,
        })
    }
}

/// The settings of a run of the stochastic sampler, which ends at the first of its limits.
///
/// ```
/// use dlx_cover::Solver;
/// use dlx_puzzle::Puzzle;
/// use dlx_puzzle::study::{Budget, Ending, Sampler};
///
/// let (puzzle, solver) = (Puzzle::load("dragonfjord")?, Solver::new());
/// let (dates, mut sampler) = (Sampler::table(&puzzle, false)?, Sampler::new(&puzzle, 1, &solver));
/// sampler.budget = Budget::AtMost(100_000);
/// let sample = sampler.sample(&dates.run(&solver)?, &solver);
/// assert_eq!(sample.ending, Ending::AttemptLimit);
/// assert_eq!(sample.first_solutions().count(), sample.covered());
/// # Ok::<(), dlx_puzzle::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sampler {
    /// Fixes the sequence of attempts.
    pub seed: u64,
    /// Where scans start.
    pub scan: Scan,
    /// The percentage of the solvable rows at which to stop, if any.
    pub coverage: Option<f64>,
    /// The limit on attempts.
    pub budget: Budget,
    /// The limit on time.
    pub time_limit: Option<Duration>,
    /// The bytes for telling solutions apart. Past them their number is a lower bound.
    pub memory_limit: usize,
}

/// How far a run has come, for another thread to read.
#[derive(Debug, Default)]
pub struct Gauge {
    attempts: AtomicU64,
    covered: AtomicUsize,
}

impl Gauge {
    /// The attempts so far.
    pub fn attempts(&self) -> u64 {
        self.attempts.load(Relaxed)
    }

    /// The rows hit so far.
    pub fn covered(&self) -> usize {
        self.covered.load(Relaxed)
    }
}

impl Sampler {
    /// Scans from random corners until every solvable row is found, within the usual budget and the solver's memory.
    pub fn new(puzzle: &Puzzle, seed: u64, solver: &Solver) -> Self {
        let (budget, memory_limit) = (Budget::usual(puzzle), solver.memory());
        let (scan, coverage) = (Scan::Random, Some(100.0));
        Sampler { seed, scan, coverage, budget, time_limit: None, memory_limit }
    }

    /// The rows to aim for: each month with each day, or else every set of open labels, if `all_sets` asks
    /// for those or the puzzle shows no dates.
    ///
    /// # Errors
    ///
    /// If attempts cannot be made on this puzzle, or it has too many rows.
    pub fn table(puzzle: &Puzzle, all_sets: bool) -> Result<CountJob<'_>, Error> {
        let why = if puzzle.board().grid().is_solid() {
            "scans flat boards only".to_owned()
        } else if puzzle.flaw().is_some() {
            "needs pieces that can fill the board".to_owned()
        } else if puzzle.piece_count() == 0 {
            "needs at least one piece to place".to_owned()
        } else if puzzle.has_hidden_turns() {
            "knows no `wrap` and no colours of pieces".to_owned()
        } else if puzzle.is_loose() {
            "places every piece and knows no optional cells".to_owned()
        } else if puzzle.board().area() > MOST_CELLS {
            format!("takes boards of up to {MOST_CELLS} cells")
        } else {
            let is_dates = !all_sets && Calendar::of(puzzle).is_ok();
            let question = if is_dates { Question::Pairs } else { Question::All };
            return CountJob::new(puzzle, question, &[]);
        };
        Err(Error::new(format!("the sampler {why}")).help("`solve` can draw a solution at random"))
    }

    /// Samples on the solver's threads until a limit is reached or its monitor is cancelled. An attempt is a hit
    /// if it leaves the labels of a row of `counts` open, which are those of a [`table`](Self::table).
    pub fn sample<'j>(&self, counts: &Counts<'j>, solver: &Solver) -> Sample<'j> {
        solver.install(|| self.run(counts, &Gauge::default(), &|| is_stopped(solver.watcher())))
    }

    /// The same on all threads, until `is_interrupted` says so.
    pub fn run<'j>(
        &self,
        counts: &Counts<'j>,
        gauge: &Gauge,
        is_interrupted: &(dyn Fn() -> bool + Sync),
    ) -> Sample<'j> {
        let started = Instant::now();
        let puzzle = counts.job().puzzle();
        let board = puzzle.board();
        let all: CellSet = board.cells().collect();
        let rows = counts.job().rows().enumerate();
        let row_covering: FxHashMap<CellSet, usize> =
            rows.map(|(row, open)| (&all - &board.cells_of(open), row)).collect();
        let attempts = attempt::prepare(puzzle, self.scan);
        // The seed is scrambled, or seed + 1 would give the same blocks shifted by one.
        let key = Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64();

        let make = |number: u64| {
            let mut block = Block::default();
            let random = Xoshiro256PlusPlus::seed_from_u64(key.wrapping_add(number));
            attempts.run(BLOCK / BATCH, random, &mut |attempt, placements| {
                let covered = placements.iter().map(|&id| &puzzle.placement(id).cells).collect();
                if let Some(&row) = row_covering.get(&covered) {
                    block.push(attempt, row, placements);
                }
            });
            block
        };
        let cut_short = || match self.time_limit {
            _ if is_interrupted() => Some(Ending::Interrupted),
            Some(limit) if started.elapsed() >= limit => Some(Ending::TimeLimit),
            _ => None,
        };

        let (ledger, next) = (Mutex::new(Ledger::new(self, counts)), AtomicU64::new(0));
        rayon::broadcast(|_| {
            loop {
                let number = next.fetch_add(1, Relaxed);
                let (block, cut) = (make(number), cut_short());
                let mut ledger = locked(&ledger);
                let goes_on = ledger.enter(number, block, cut);
                gauge.attempts.store(ledger.attempts(), Relaxed);
                gauge.covered.store(ledger.covered(), Relaxed);
                if !goes_on {
                    break;
                }
            }
        });
        ledger.into_inner().unwrap_or_else(PoisonError::into_inner).close(started.elapsed())
    }
}

/// Whether a monitor is cancelled. Its time limit is noticed only by `check`.
pub(super) fn is_stopped(monitor: &Monitor) -> bool {
    monitor.catch(|| monitor.check()).is_err()
}

/// How many of `solvable` rows make up `percent` of them.
fn rows_for(percent: f64, solvable: usize) -> usize {
    (percent * solvable as f64 / 100.0).ceil() as usize
}

#[cfg(test)]
mod tests;
