//! Counting and listing the solutions of one shard, which may be the whole problem.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fmt, mem};

use anyhow::Result;
use dlx_cli::{human_time, warn};
use dlx_cover::format::Document;
use dlx_cover::shard::{Leaf, Shard};
use dlx_cover::{Count, Monitor, OptionId, Solver, locked};
use dlx_output::Value;
use dlx_puzzle::text::counted;

use super::Report;
use super::watch::watch;
use crate::shard::each_leaf;

/// A thread hands over its lines once it has this many bytes.
const BATCH_BYTES: usize = 1 << 16;
/// Lines wait no longer than this, however rare solutions are.
const PATIENCE: Duration = Duration::from_millis(50);

/// The number of solutions that a search met, up to its `--limit`.
#[derive(Default)]
pub struct Found {
    pub solutions: Count,
    /// Whether time ran out.
    pub is_cut_short: bool,
}

impl Found {
    pub fn reaches(&self, limit: Option<u64>) -> bool {
        limit.is_some_and(|limit| self.solutions >= limit.into())
    }

    /// The count as it is printed.
    pub fn value(&self, limit: Option<u64>) -> Value {
        match limit {
            Some(limit) if self.reaches(Some(limit)) => format!(">={limit}").into(),
            _ if self.is_cut_short => self.to_string().into(),
            _ => self.solutions.clone().into(),
        }
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_cut_short { ">=" } else { "" }, self.solutions)
    }
}

pub struct Run<'a> {
    pub document: &'a Document,
    pub report: Report,
    pub limit: Option<u64>,
    pub shard: Shard,
    /// Reports to `monitor`.
    pub solver: Solver,
    pub monitor: Monitor,
    /// Off where solutions scroll past on the same terminal.
    pub shows_progress: bool,
    pub start: Instant,
}

impl Run<'_> {
    /// Searches until the end or either limit. A listing goes to `emit` as it is found, in batches
    /// of whole lines.
    pub fn run(&self, mut emit: impl FnMut(&str) -> Result<()>) -> Result<Found> {
        // `done` has the solutions of the finished leaves, or for a listing the lines written.
        let (done, tickets) = (Mutex::new(Count::default()), AtomicU64::new(0));
        let found = || match self.report {
            Report::Count => {
                let found: Count = [&*locked(&done), &self.monitor.found()].into_iter().sum();
                self.limit.map(Count::from).filter(|limit| *limit < found).unwrap_or(found)
            }
            Report::List | Report::Show => locked(&done).clone(),
        };
        let emit = |lines: &str| {
            let number = lines.bytes().filter(|&byte| byte == b'\n').count();
            emit(lines).map(|()| *locked(&done) += &(number as u64).into())
        };
        let search = || match self.report {
            Report::Count => self.count(&done),
            // Where no thread could be started, this one is the whole pool.
            _ if rayon::current_thread_index().is_some() => self.list_alone(emit),
            _ => self.list(&tickets, emit),
        };
        let so_far = || format!(">={}", counted(found(), "solution"));
        let is_cut_short = watch(so_far, search)?;
        Ok(Found { solutions: found(), is_cut_short })
    }

    /// Warns, after the prefix `about`, if time ran out before the end and before `--limit`.
    pub fn warn_if_cut_short(&self, found: &Found, about: &str) {
        if found.is_cut_short && !found.reaches(self.limit) {
            let what = match self.report == Report::Count {
                true if found.solutions.is_zero() && self.limit.is_none() => {
                    "there may be more solutions; to look for one, give --limit 1"
                }
                true => "there may be more solutions",
                false => "the listing is cut short",
            };
            warn(format_args!("{about}time ran out, so {what}"));
        }
    }

    /// The problem's size, the result and the work, for stderr.
    pub fn summary(&self, found: &Found) -> String {
        let (bound, cause) = match found.reaches(self.limit) {
            true => ("at least ", ""),
            false if found.is_cut_short => ("at least ", ", when time ran out"),
            false => ("", ""),
        };
        self.summary_of(format_args!("{bound}{}{cause}", counted(&found.solutions, "solution")))
    }

    pub fn summary_of(&self, result: impl fmt::Display) -> String {
        let (problem, monitor) = (&self.document.problem, &self.monitor);
        let method = Some(monitor.method()).filter(|method| !method.is_empty());
        format!(
            "{}, {}: {result}\n{}, {}, {} ({})",
            counted(problem.item_count(), "item"),
            counted(problem.option_count(), "option"),
            counted(monitor.nodes(), "node"),
            counted(monitor.updates(), "update"),
            human_time(self.start.elapsed()),
            [vec![method.unwrap_or("no search")], monitor.remarks()].concat().join(", "),
        )
    }

    fn each_leaf(&self, search: impl FnMut(&Leaf) -> Result<ControlFlow<()>>) -> Result<()> {
        let label = if self.report == Report::Count { "counting" } else { "listing" };
        let label = self.shows_progress.then_some(label);
        each_leaf(label, self.shard, &self.document.problem, &self.monitor, search)
    }

    fn count(&self, done: &Mutex<Count>) -> Result<()> {
        self.each_leaf(|leaf| {
            let count = self.solver.count(leaf.problem())?;
            // Both change under the lock, or a reader could count the leaf's solutions twice.
            let mut done = locked(done);
            *done += &count;
            self.monitor.forget_found();
            Ok(if self.limit.is_some_and(|limit| *done >= limit.into()) {
                Break(())
            } else {
                Continue(())
            })
        })
    }

    /// Hands solutions to `step`, on all threads. Under a limit, each takes one of the `tickets`.
    fn visit<S: Send>(
        &self,
        tickets: &AtomicU64,
        start: impl Fn() -> S + Sync,
        step: impl Fn(&mut S, &[OptionId]) + Sync,
    ) -> Result<()> {
        let visit = |state: &mut S, solution: &[OptionId]| {
            // A shared counter slows all the threads, so it is used only under a limit.
            let room = self.limit.map(|limit| limit.saturating_sub(tickets.fetch_add(1, Relaxed)));
            if room != Some(0) {
                step(state, solution);
            }
            if matches!(room, Some(0 | 1)) { Break(()) } else { Continue(()) }
        };
        self.each_leaf(|leaf| {
            leaf.fold(&self.solver, &start, visit)?;
            let is_full = self.limit.is_some_and(|limit| tickets.load(Relaxed) >= limit);
            Ok(if is_full { Break(()) } else { Continue(()) })
        })
    }

    /// Searches and writes on this thread alone.
    fn list_alone(&self, mut emit: impl FnMut(&str) -> Result<()>) -> Result<()> {
        let mut room = self.limit.unwrap_or(u64::MAX);
        self.each_leaf(|leaf| {
            let mut written = Ok(());
            let searched = self.solver.visit(leaf.problem(), |solution| {
                let (mut options, mut line) =
                    (Vec::from_iter(leaf.complete(solution)), String::new());
                options.sort_unstable();
                self.spell(&options, &mut line);
                (written, room) = (emit(&line), room - 1);
                if written.is_ok() && room > 0 { Continue(()) } else { Break(()) }
            });
            written.and(searched.map_err(Into::into))?;
            Ok(if room > 0 { Continue(()) } else { Break(()) })
        })
    }

    /// Searches in the pool while this thread writes. The channel is bounded, so a slow reader of the
    /// output pauses the search.
    fn list(&self, tickets: &AtomicU64, mut emit: impl FnMut(&str) -> Result<()>) -> Result<()> {
        let (batches, mut searched) = (Mutex::new(Vec::new()), Ok(()));
        let (sender, full) = mpsc::sync_channel(4);
        let written = rayon::in_place_scope(|scope| {
            scope.spawn(|_| searched = self.fill(tickets, &batches, sender));
            let mut drain = move |batches: &Mutex<Vec<Batch>>| loop {
                let waited = match full.recv_timeout(PATIENCE) {
                    Ok(lines) => {
                        emit(&lines)?;
                        continue;
                    }
                    Err(waited) => waited,
                };
                let rest: String =
                    locked(batches).iter().map(|b| mem::take(&mut *locked(b))).collect();
                emit(&rest)?;
                if waited == RecvTimeoutError::Disconnected {
                    return anyhow::Ok(());
                }
            };
            let written = drain(&batches).inspect_err(|_| self.monitor.cancel());
            // Closes the channel, on which a searching thread may be waiting.
            drop(drain);
            written
        });
        written.and(searched)
    }

    /// Searches, with each thread writing lines to its own batch and sending it once it is full.
    fn fill(
        &self,
        tickets: &AtomicU64,
        batches: &Mutex<Vec<Batch>>,
        full: SyncSender<String>,
    ) -> Result<()> {
        let start = || {
            let batch = Batch::default();
            locked(batches).push(batch.clone());
            (batch, Vec::new())
        };
        self.visit(tickets, start, |(batch, options): &mut (Batch, Vec<OptionId>), solution| {
            solution.clone_into(options);
            options.sort_unstable();
            let mut lines = locked(batch);
            self.spell(options, &mut lines);
            if lines.len() >= BATCH_BYTES {
                let taken = mem::take(&mut *lines);
                drop(lines);
                // This fails only once the writer has, and then the search is cancelled.
                let _ = full.send(taken);
            }
        })
    }

    pub fn spell(&self, options: &[OptionId], line: &mut String) {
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
