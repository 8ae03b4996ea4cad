//! Exploring a tree on any number of threads.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::gate::{Gate, Report, Route};
use super::milestones::Milestones;
use super::probes::Probes;
use super::{Explorer, Tree};
use crate::search::{Job, Search, Sink, Status, Visitor};
use crate::solutions::Chains;
use crate::{Count, locked};

/// The share of a tree from which its progress is trusted.
const TELLING_SHARE: f64 = 0.03;

/// A tree as a [`Search`].
pub(crate) struct Walk<'a> {
    tree: &'a dyn Tree,
    job: Job<'a>,
    /// The routes that are not finished, each with its explorer if it has begun.
    paused: Mutex<Vec<(Route, Option<Explorer<'a>>)>>,
    /// Explorers that are back at the root.
    idle: Mutex<Vec<Explorer<'a>>>,
    busy: AtomicUsize,
    work: AtomicU64,
    work_limit: u64,
    /// The number of solutions, as the low and the high half of a `u128`.
    solutions: [AtomicU64; 2],
    is_stopped: AtomicBool,
    probes: Probes,
    milestones: Milestones,
}

impl<'a> Walk<'a> {
    pub fn new(tree: &'a dyn Tree, job: Job<'a>) -> Self {
        let (idle, busy, work, work_limit, solutions, is_stopped) = Default::default();
        // One explorer is needed whatever the limit. Any other has to fit in it.
        let explorers =
            job.memory.checked_div(tree.explorer_bytes()).map_or(usize::MAX, |more| more + 1);
        let job = Job { threads: job.threads.min(explorers), ..job };
        let paused = Mutex::new(vec![(Route::default(), None)]);
        Walk {
            tree,
            job,
            paused,
            idle,
            busy,
            work,
            work_limit,
            solutions,
            is_stopped,
            probes: Probes::default(),
            milestones: Default::default(),
        }
    }

    fn follow<'s>(
        &'s self,
        route: Route,
        explorer: Option<Explorer<'a>>,
        scope: Option<&rayon::Scope<'s>>,
    ) {
        let explorer = explorer.or_else(|| locked(&self.idle).pop());
        let mut start =
            Some((route, explorer.unwrap_or_else(|| self.tree.explorer(self.job.monitor))));
        let mut explore = |visitor: Option<Visitor>| {
            let Some((route, mut explorer)) = start.take() else { return };
            let mut oversee = |route: &mut Route, report| self.oversee(route, report, scope);
            let mut gate =
                Gate::new(route, self.tree.prices(), visitor, &mut oversee, self.job.monitor);
            let flow = explorer(&mut gate);
            self.record(gate.report);
            self.is_stopped.fetch_or(gate.is_stopped, Relaxed);
            match flow {
                Continue(()) => locked(&self.idle).push(explorer),
                Break(()) => locked(&self.paused).push((gate.route, Some(explorer))),
            }
        };
        match self.job.sink {
            Sink::Count => explore(None),
            Sink::Each(lend) => lend(&mut |visitor| explore(Some(visitor))),
            Sink::Graphs(ask) => {
                let mut chains = Chains::new(ask, self.job.monitor);
                explore(Some(&mut |solution| {
                    chains.push(solution);
                    Continue(())
                }));
                chains.flush();
            }
        }
        self.busy.fetch_sub(1, Relaxed);
    }

    fn has_enough(&self) -> bool {
        let is_limited = matches!(self.job.sink, Sink::Count) && self.job.wanted < u64::MAX;
        is_limited && self.solutions() >= self.job.wanted.into()
    }

    fn solutions(&self) -> u128 {
        let [low, high] = self.solutions.each_ref().map(|half| u128::from(half.load(Relaxed)));
        high << 64 | low
    }

    fn record(&self, report: Report) -> u64 {
        self.job.monitor.add_work(report.nodes, report.updates);
        let before = self.solutions[0].fetch_add(report.solutions, Relaxed);
        if before.checked_add(report.solutions).is_none() {
            self.solutions[1].fetch_add(1, Relaxed);
        }
        self.work.fetch_add(report.work, Relaxed) + report.work
    }

    fn oversee<'s>(
        &'s self,
        route: &mut Route,
        report: Report,
        scope: Option<&rayon::Scope<'s>>,
    ) -> ControlFlow<()> {
        let is_spent = self.record(report) >= self.work_limit || self.has_enough();
        if self.job.monitor.is_due(report.work) || is_spent || self.is_stopped.load(Relaxed) {
            return Break(());
        }
        let hire = |busy| (busy < self.job.threads).then_some(busy + 1);
        if let Some(scope) = scope
            && self.busy.fetch_update(Relaxed, Relaxed, hire).is_ok()
        {
            match route.divide() {
                Some(half) => scope.spawn(|scope| self.follow(half, None, Some(scope))),
                None => drop(self.busy.fetch_sub(1, Relaxed)),
            }
        }
        Continue(())
    }
}

impl Search for Walk<'_> {
    fn resume(&mut self, work: u64) -> Status {
        self.work_limit = self.work().saturating_add(work);
        let (this, mut routes) = (&*self, std::mem::take(&mut *locked(&self.paused)));
        this.busy.store(routes.len(), Relaxed);
        let Some((route, explorer)) = routes.pop() else { return Status::Done };
        match this.job.threads {
            1 => this.follow(route, explorer, None),
            _ => rayon::in_place_scope(|scope| {
                for (route, explorer) in routes {
                    scope.spawn(|scope| this.follow(route, explorer, Some(scope)));
                }
                this.follow(route, explorer, Some(scope));
            }),
        }
        if this.is_stopped.load(Relaxed) || this.job.monitor.is_cancelled() {
            return Status::Stopped;
        }
        if locked(&this.paused).is_empty() || this.has_enough() {
            Status::Done
        } else {
            Status::Paused
        }
    }

    fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    fn progress(&self) -> f64 {
        1.0 - locked(&self.paused).iter().map(|(route, _)| route.share_left()).sum::<f64>()
    }

    /// Uses random probes at first, and extrapolates from the progress once enough of the tree is
    /// done.
    fn forecast(&mut self, effort: u64) -> f64 {
        let (done, work) = (self.progress(), self.work() as f64);
        let has_stalled = self.milestones.has_stalled(work, done);
        if done > TELLING_SHARE && !has_stalled {
            return work * (1.0 - done) / done;
        }
        let explorers = locked(&self.paused).len() + locked(&self.idle).len();
        if locked(&self.idle).is_empty() && explorers * self.tree.explorer_bytes() > self.job.memory
        {
            // There is no room for probes, so the share has to do.
            return work / done.max(1e-6);
        }
        let mut explorer =
            locked(&self.idle).pop().unwrap_or_else(|| self.tree.explorer(self.job.monitor));
        let size = self.probes.mean(&mut explorer, self.tree.prices(), effort, self.job.monitor);
        locked(&self.idle).extend(size.map(|_| explorer));
        // Probes miss the rare paths that lead far, so they can say less than is done already.
        size.unwrap_or(f64::MAX).max(work / TELLING_SHARE / 4.0)
    }

    fn found(&self) -> Count {
        self.solutions().into()
    }
}
