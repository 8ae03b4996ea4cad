//! Designing a puzzle: how every choice of pieces from a pool fares over the dates.
//!
//! No set is solved alone. [`sets`] lists the choices, [`batch`] groups those drawn from few
//! pieces, and [`search`] makes one problem of a batch, whose sweep carries every subset of those
//! pieces at once. Each solution is then filed under the set that it uses and its date.

mod batch;
mod search;
mod sets;

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use serde::{Deserialize, Serialize};

use self::batch::{Batch, MAX_SETS};
use self::search::{Dates, Search};
use self::sets::{SetId, Sets};
use crate::cover::shard::Shard;
use crate::cover::{self, Monitor, Solver};
use crate::puzzle::{Error, Pool, Puzzle};

/// The memory that a batch should have before another runs beside it.
const BATCH_MEMORY: usize = 400 << 20;

/// How one set of pieces fares over the real dates.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    /// The names of the pieces in the file's order, joined by spaces.
    pub pieces: String,
    /// The dates that have a solution.
    pub solvable_dates: usize,
    /// The solutions of the hardest date; 0 unless all are solvable.
    pub min: u64,
    /// The solutions of the easiest date.
    pub max: u64,
    /// The solutions of all dates.
    pub total: u64,
}

impl Rating {
    fn new(pieces: String, counts: impl Iterator<Item = u64>) -> Self {
        let (mut solvable_dates, mut min, mut max, mut total) = (0, None::<u64>, 0, 0);
        for count in counts {
            solvable_dates += usize::from(count > 0);
            min = Some(min.map_or(count, |least| least.min(count)));
            (max, total) = (max.max(count), total + count);
        }
        Self { pieces, solvable_dates, min: min.unwrap_or(0), max, total }
    }

    /// Sorts the best first: by solvable dates, then `min`, then `total`, and last by name.
    pub fn rank(ratings: &mut [Self]) {
        ratings.sort_unstable_by(|a, b| a.standing().cmp(&b.standing()));
    }

    fn standing(&self) -> impl Ord {
        (Reverse((self.solvable_dates, self.min, self.total)), &self.pieces)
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
    /// The sets that need no search, for their area suits no date.
    hopeless: Vec<SetId>,
    /// By batch.
    gauges: Vec<Gauge>,
}

/// How far one batch has come.
#[derive(Default)]
struct Gauge {
    monitor: Monitor,
    is_walking: AtomicBool,
}

impl<'a> Design<'a> {
    /// Plans the search. Which sets a shard gets depends on the pool and the shard alone.
    pub fn new(pool: &'a Pool, shard: Option<Shard>) -> Result<Self, Error> {
        let all = Sets::new(pool);
        let calendar = all.calendar()?;
        let mut suits_a_date = vec![false; pool.board.area() + 1];
        for date in calendar.dates() {
            suits_a_date[pool.board.area() - pool.board.cells_of(&date).len()] = true;
        }
        let has_hope = |&set: &SetId| suits_a_date.get(all.area(set)) == Some(&true);
        let (hopeful, hopeless): (Vec<SetId>, Vec<SetId>) = all.ids().partition(has_hope);

        let (first, shards) =
            shard.map_or((0, 1), |s| (s.number() as usize - 1, s.total() as usize));
        let size = hopeful.len().div_ceil(shards).min(MAX_SETS);
        let batches = Batch::divide(&all, hopeful, size);
        let batches: Vec<Batch> = batches.into_iter().skip(first).step_by(shards).collect();
        let hopeless = hopeless.into_iter().skip(first).step_by(shards).collect();
        let gauges = batches.iter().map(|_| Gauge::default()).collect();
        Ok(Self { all, dates: Dates::new(&calendar), batches, hopeless, gauges })
    }

    /// The number of real dates.
    pub fn dates(&self) -> usize {
        self.dates.real.len()
    }

    /// The number of searches that the sets share.
    pub fn searches(&self) -> usize {
        self.batches.len()
    }

    /// The subproblems that the searches have visited so far.
    pub fn nodes(&self) -> u64 {
        self.gauges.iter().map(|gauge| gauge.monitor.nodes()).sum()
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let done = |g: &Gauge| (g.monitor.progress() + f64::from(g.is_walking.load(Relaxed))) / 2.0;
        self.gauges.iter().map(done).sum::<f64>() / self.gauges.len().max(1) as f64
    }

    /// Rates every set within `memory` bytes, and returns the `top` best in order.
    pub fn run(&self, memory: usize, top: usize) -> Result<Vec<Rating>, Error> {
        // Whole batches side by side need no barriers, unlike threads that share one sweep.
        let threads = rayon::current_num_threads();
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
        // Not on rayon's threads, which would start more batches while they wait for one.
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
        let search = Search::new(&self.all, &self.dates, batch)?;
        let solver = solver.clone().monitor(&gauge.monitor);
        let counts = search.run(&solver, || gauge.is_walking.store(true, Relaxed))?;
        for &set in &batch.sets {
            keep(Rating::new(self.all.names(set), search.counts_of(set, &counts)));
        }
        Ok(())
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
