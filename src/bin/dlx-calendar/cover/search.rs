//! Counting and listing the solutions of one shard, which may be the whole problem.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use dlx_calendar::cover::format::Document;
use dlx_calendar::cover::shard::{Leaf, Shard};
use dlx_calendar::cover::{Count, Monitor, OptionId, Solver};

use super::Report;
use crate::shard::each_leaf;

/// A thread hands over its lines once it has this many bytes.
const BATCH_BYTES: usize = 1 << 16;
/// Lines wait no longer than this, however rare solutions are.
const PATIENCE: Duration = Duration::from_millis(50);

pub struct Search<'a> {
    pub document: &'a Document,
    pub report: Report,
    pub limit: Option<u64>,
    pub shard: Shard,
    /// Reports to `monitor`.
    pub solver: Solver,
    pub monitor: Monitor,
    /// Off where solutions scroll past on the same terminal.
    pub shows_progress: bool,
}

impl Search<'_> {
    /// The number of solutions, up to the limit. A listing goes to `emit` as it is found, in
    /// batches of whole lines.
    pub fn run(&self, emit: impl FnMut(&str) -> Result<()>) -> Result<Count> {
        match (self.report, self.limit) {
            (Report::Count, None) => self.count(),
            (Report::Count, Some(_)) => self.visit(|| (), |(), _| {}),
            (Report::List | Report::Show, _) => self.list(emit),
        }
    }

    fn each_leaf(&self, search: impl FnMut(&Leaf) -> Result<ControlFlow<()>>) -> Result<()> {
        let label = if self.report == Report::Count { "counting" } else { "listing" };
        let label = self.shows_progress.then_some(label);
        each_leaf(label, self.shard, &self.document.problem, &self.monitor, search)
    }

    fn count(&self) -> Result<Count> {
        let mut total = Count::default();
        self.each_leaf(|leaf| {
            total += &self.solver.count(leaf.problem())?;
            Ok(Continue(()))
        })?;
        Ok(total)
    }

    /// Hands solutions to `step`, on all threads, until the limit. Returns their number.
    fn visit<S: Send>(
        &self,
        start: impl Fn() -> S + Sync,
        step: impl Fn(&mut S, &[OptionId]) + Sync,
    ) -> Result<Count> {
        let (tickets, mut total) = (AtomicU64::new(0), 0);
        self.each_leaf(|leaf| {
            let visit = |(found, state): &mut (u64, S), solution: &[OptionId]| {
                // Threads share a counter only under a limit, for it slows them all.
                let room =
                    self.limit.map(|limit| limit.saturating_sub(tickets.fetch_add(1, Relaxed)));
                if room != Some(0) {
                    *found += 1;
                    step(state, solution);
                }
                if matches!(room, Some(0 | 1)) { Break(()) } else { Continue(()) }
            };
            let states = leaf.fold(&self.solver, || (0, start()), visit)?;
            total += states.iter().map(|(found, _)| found).sum::<u64>();
            Ok(if Some(total) == self.limit { Break(()) } else { Continue(()) })
        })?;
        Ok(total.into())
    }

    /// The search runs beside this thread, which writes. A slow reader holds the search up.
    fn list(&self, mut emit: impl FnMut(&str) -> Result<()>) -> Result<Count> {
        let batches = Mutex::new(Vec::new());
        let (sender, full) = mpsc::sync_channel(4);
        thread::scope(|scope| {
            let searcher = scope.spawn(|| self.fill(&batches, sender));
            let mut drain = move |batches: &Mutex<Vec<Batch>>| loop {
                let waited = match full.recv_timeout(PATIENCE) {
                    Ok(lines) => {
                        emit(&lines)?;
                        continue;
                    }
                    Err(waited) => waited,
                };
                let rest: String = lock(batches).iter().map(|b| mem::take(&mut *lock(b))).collect();
                emit(&rest)?;
                if waited == RecvTimeoutError::Disconnected {
                    return anyhow::Ok(());
                }
            };
            let written = drain(&batches).inspect_err(|_| self.monitor.cancel());
            // Closes the channel, on which a searching thread may be waiting.
            drop(drain);
            let found = searcher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            written.and(found)
        })
    }

    fn fill(&self, batches: &Mutex<Vec<Batch>>, full: SyncSender<String>) -> Result<Count> {
        let start = || {
            let batch = Batch::default();
            lock(batches).push(batch.clone());
            (batch, Vec::new())
        };
        self.visit(start, |(batch, options): &mut (Batch, Vec<OptionId>), solution| {
            solution.clone_into(options);
            options.sort_unstable();
            let mut lines = lock(batch);
            self.spell(options, &mut lines);
            if lines.len() >= BATCH_BYTES {
                let taken = mem::take(&mut *lines);
                drop(lines);
                // This fails only once the writer has, and then the search is cancelled.
                let _ = full.send(taken);
            }
        })
    }

    fn spell(&self, options: &[OptionId], line: &mut String) {
        for (at, &option) in options.iter().enumerate() {
            if self.report == Report::Show {
                line.push_str(if at == 0 { "" } else { "; " });
                self.document.spell(option, line);
            } else {
                line.push_str(if at == 0 { "" } else { " " });
                line.push_str(itoa::Buffer::new().format(option.index() + 1));
            }
        }
        line.push('\n');
    }
}

/// The lines that one thread has not handed over yet.
type Batch = Arc<Mutex<String>>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
