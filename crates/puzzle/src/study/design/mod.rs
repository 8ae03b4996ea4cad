//! Designing a puzzle: how every choice of pieces from a pool fares over the dates.
//!
//! No set is solved alone. [`sets`] lists the choices, [`batch`] groups those drawn from few
//! pieces, and [`search`] makes one problem for a batch, which allows any subset of those pieces.
//! Its solutions are then tallied by the set that they use and the date that they leave open.

mod batch;
mod dates;
mod search;
mod sets;

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use serde::{Deserialize, Serialize};

use self::batch::{Batch, MAX_SETS};
use self::dates::Dates;
use self::search::PoolProblem;
use self::sets::{SetId, Sets};
use super::stored_count;
use crate::{Error, Piece, Pool, Puzzle};
use dlx_cover::shard::Shard;
use dlx_cover::{self as cover, Count, Monitor, Solver, locked};

/// The memory that a batch should have before another runs beside it.
const BATCH_MEMORY: usize = 400 << 20;

/// Joined batches share work, as long as their graph fits in memory and their counts in the cache.
const MAX_JOINED_SETS: usize = 5000;
const BYTES_PER_JOINED_SET: usize = 100 << 10;

/// How one set of pieces fares over the real dates.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    /// The names of the pieces in the file's order, joined by spaces.
    pub pieces: String,
    /// The dates that have a solution.
    pub solvable_dates: usize,
    /// The solutions of the hardest date; 0 unless all are solvable.
    #[serde(with = "stored_count")]
    pub min: Count,
    /// The solutions of the easiest date.
    #[serde(with = "stored_count")]
    pub max: Count,
    /// The solutions of all dates.
    #[serde(with = "stored_count")]
    pub total: Count,
}

impl Rating {
    fn new(pieces: String, counts: impl Iterator<Item = Count>) -> Self {
        let counts: Vec<Count> = counts.collect();
        let [min, max] = [counts.iter().min(), counts.iter().max()]
            .map(|count| count.cloned().unwrap_or_default());
        let solvable_dates = counts.iter().filter(|count| !count.is_zero()).count();
        Self { pieces, solvable_dates, min, max, total: counts.iter().sum() }
    }

    /// Sorts the best first: by solvable dates, then `min`, then `total`, and last by name.
    pub fn rank(ratings: &mut [Self]) {
        ratings.sort_unstable_by(|a, b| a.standing().cmp(&b.standing()));
    }

    fn standing(&self) -> impl Ord {
        (Reverse((self.solvable_dates, &self.min, &self.total)), &self.pieces)
    }

    /// The rated set as a puzzle, named after its pieces.
    pub fn puzzle(&self, pool: &Pool) -> Result<Puzzle, Error> {
        let is_chosen = |name: &str| self.pieces.split(' ').any(|chosen| chosen == name);
        let pieces = pool.pieces.iter().filter(|piece| is_chosen(&piece.name)).cloned().collect();
        Puzzle::new(self.pieces.clone(), pool.credit.clone(), pool.board.clone(), pieces)
    }
}

/// The search of a pool, or of one shard of it.
pub struct Design<'a> {
    all: Sets<'a>,
    dates: Dates,
    batches: Vec<Batch>,
    /// The sets that need no search, because their area leaves no date open.
    hopeless: Vec<SetId>,
    memory: usize,
    /// By batch.
    gauges: Vec<Monitor>,
}

impl<'a> Design<'a> {
    /// Plans a search within `memory` bytes. Which sets a shard gets depends on the pool and the shard alone.
    pub fn new(
        pool: &'a Pool,
        shard: Option<Shard>,
        memory: usize,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let has_ranges = pool.pieces.iter().any(Piece::has_range);
        if has_ranges || !pool.board.optional().is_empty() || pool.board.open.is_some() {
            return Err(Error::new("a pool cannot have `optional`, `open` or a range of copies")
                .help("label the cells that may stay open, and offer spare pieces in [[choose]]"));
        }
        let all = Sets::new(pool);
        let dates = Dates::of(&all)?;
        let has_hope = |&set: &SetId| dates.suit(all.area(set));
        let (hopeful, hopeless): (Vec<SetId>, Vec<SetId>) = all.ids().partition(has_hope);

        let (first, shards) =
            shard.map_or((0, 1), |s| (s.number() as usize - 1, s.total() as usize));
        let size = hopeful.len().div_ceil(shards).min(MAX_SETS);
        let batches = Batch::divide(&all, hopeful, size);
        let batches = batches.into_iter().skip(first).step_by(shards).collect();
        let joined =
            MAX_JOINED_SETS.min(memory / rayon::current_num_threads() / BYTES_PER_JOINED_SET);
        let batches = Batch::join(&all, batches, joined);
        let hopeless = hopeless.into_iter().skip(first).step_by(shards).collect();
        let gauges = batches.iter().map(|_| monitor.beside()).collect();
        Ok(Self { all, dates, batches, hopeless, memory, gauges })
    }

    /// The number of real dates.
    pub fn dates(&self) -> usize {
        self.dates.real.len()
    }

    /// The subproblems that the searches have visited so far.
    pub fn nodes(&self) -> u64 {
        self.gauges.iter().map(Monitor::nodes).sum()
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.gauges.iter().map(Monitor::progress).sum::<f64>() / self.gauges.len().max(1) as f64
    }

    /// Rates every set, and returns the `top` best in order.
    pub fn run(&self, top: usize) -> Result<Vec<Rating>, Error> {
        // Running whole batches in parallel avoids the barriers of threads that share one sweep.
        let (threads, memory) = (rayon::current_num_threads(), self.memory);
        let workers = threads.min(self.batches.len()).min(memory / BATCH_MEMORY).max(1);
        let (next, ratings) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let keep_best = |ratings: &mut Vec<Rating>| {
            Rating::rank(ratings);
            ratings.truncate(top);
        };
        let keep = |rating: Rating| {
            let mut ratings = locked(&ratings);
            ratings.push(rating);
            if ratings.len() / 2 > top {
                keep_best(&mut ratings);
            }
        };
        let work = |worker: usize| -> Result<(), cover::Error> {
            let own_threads = (threads + worker) / workers;
            let solver = Solver::new().memory_limit(memory / workers).threads(own_threads);
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for at in turns.take_while(|&at| at < self.batches.len()) {
                self.rate(at, &solver, keep)?;
            }
            Ok(())
        };
        // Rayon's threads would steal further batches while they wait, and so exceed the memory limit.
        thread::scope(|scope| {
            let spawn = |worker| thread::Builder::new().spawn_scoped(scope, move || work(worker));
            let helpers: Vec<_> = (1..workers).flat_map(spawn).collect();
            work(0)?;
            let join = |helper: thread::ScopedJoinHandle<_>| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            helpers.into_iter().try_for_each(join)
        })?;
        for &set in &self.hopeless {
            keep(Rating::new(self.all.names(set), std::iter::empty()));
        }
        let mut ratings = std::mem::take(&mut *locked(&ratings));
        keep_best(&mut ratings);
        Ok(ratings)
    }

    fn rate(&self, at: usize, solver: &Solver, keep: impl Fn(Rating)) -> Result<(), cover::Error> {
        let (batch, gauge) = (&self.batches[at], &self.gauges[at]);
        let search = PoolProblem::new(&self.all, &self.dates, batch)?;
        let solver = solver.clone().monitor(gauge);
        let counts = search.run(&solver)?;
        for &set in &batch.sets {
            keep(Rating::new(self.all.names(set), search.counts_of(set, &counts)));
        }
        Ok(())
    }
}
