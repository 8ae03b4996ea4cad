//! What one thread may explore of a tree, and its account of what it did.

use std::ops::{ControlFlow, Range};

use super::Prices;
use super::probes::Probe;
use crate::search::Visitor;
use crate::{Monitor, OptionId};

/// The work between two reports.
const REPORT_EVERY: u64 = 50_000;

/// A node with more than one branch.
#[derive(Clone, Default)]
struct Fork {
    branches: u32,
    /// The branch that is asked about next.
    next: u32,
    allowed: Range<u32>,
}

/// The part of a tree that one thread is to explore, and how far it has got. The default is the
/// whole tree.
#[derive(Default)]
pub(super) struct Route {
    /// The forks from the root down. The first `given` were inherited when the route was split off,
    /// and only the last of those allows more than one branch. The first `depth` lead to the
    /// current node.
    forks: Vec<Fork>,
    given: usize,
    depth: usize,
}

impl Route {
    /// Gives up half of the untried branches of the fork nearest the root that has any.
    pub fn divide(&mut self) -> Option<Route> {
        let untried = |fork: &Fork| fork.next.max(fork.allowed.start)..fork.allowed.end;
        let depth = self.forks[..self.depth].iter().position(|fork| !untried(fork).is_empty())?;
        let Range { start, end } = untried(&self.forks[depth]);
        let taken = |fork: &Fork| Fork { allowed: fork.next - 1..fork.next, ..*fork };
        let mut forks: Vec<Fork> = self.forks[..=depth].iter().map(taken).collect();
        forks[depth].allowed = start.midpoint(end)..end;
        self.forks[depth].allowed.end = start.midpoint(end);
        Some(Route { forks, given: depth + 1, depth: 0 })
    }

    /// The share of the whole tree that is left of this route, if all branches of a fork are alike.
    pub fn share_left(&self) -> f64 {
        let (mut left, mut weight) = (0.0, 1.0);
        for (depth, fork) in self.forks.iter().enumerate().take(self.depth.max(self.given)).take(64)
        {
            weight /= f64::from(fork.branches);
            let current = if depth < self.depth { fork.next - 1 } else { fork.allowed.start };
            left += weight * f64::from(fork.allowed.end - current - 1);
        }
        left + weight
    }
}

/// What was done since the last report.
#[derive(Clone, Copy, Default)]
pub(super) struct Report {
    pub nodes: u64,
    pub updates: u64,
    pub work: u64,
    pub solutions: u64,
}

/// Takes a report, and may break the exploring off.
pub(super) type Overseer<'a> = &'a mut dyn FnMut(&mut Route, Report) -> ControlFlow<()>;

pub(crate) struct Gate<'a, 'v> {
    pub(super) route: Route,
    pub(super) report: Report,
    /// Whether the visitor broke off.
    pub(super) is_stopped: bool,
    /// Present if the gate admits only one random path.
    pub(super) probe: Option<Probe>,
    prices: Prices,
    visitor: Option<Visitor<'v>>,
    overseer: Overseer<'a>,
    monitor: &'a Monitor,
}

impl<'a, 'v> Gate<'a, 'v> {
    pub(super) fn new(
        route: Route,
        prices: Prices,
        visitor: Option<Visitor<'v>>,
        overseer: Overseer<'a>,
        monitor: &'a Monitor,
    ) -> Self {
        let report = Report::default();
        Gate { route, report, is_stopped: false, probe: None, prices, visitor, overseer, monitor }
    }

    /// Counts a node, and the `updates` that led to it. A node that is broken off comes again.
    #[inline(always)]
    pub fn node(&mut self, updates: u64) -> ControlFlow<()> {
        self.report.updates += updates;
        if self.report.work >= REPORT_EVERY {
            self.send_report()?;
        }
        self.report.nodes += 1;
        self.report.work += self.prices.node + self.prices.update * updates;
        ControlFlow::Continue(())
    }

    /// Counts other work.
    #[inline(always)]
    pub fn spend(&mut self, work: u64) {
        self.report.work += work;
    }

    #[cold]
    fn send_report(&mut self) -> ControlFlow<()> {
        self.probe.iter_mut().for_each(|probe| probe.count(self.report));
        (self.overseer)(&mut self.route, std::mem::take(&mut self.report))
    }

    /// For a search that waits where it cannot be paused: breaks off only if it is to stop for good.
    pub fn check_in(&mut self) -> ControlFlow<()> {
        self.is_stopped = self.monitor.is_due(1);
        if self.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Says that the current node is a fork, below `depth` others.
    #[inline(always)]
    pub fn fork(&mut self, depth: usize, branches: u32) {
        match self.route.forks.get_mut(depth) {
            Some(fork) if depth >= self.route.given => {
                *fork = Fork { branches, next: 0, allowed: 0..branches }
            }
            _ => self.unusual_fork(depth, branches),
        }
    }

    /// A fork that is given, deeper than any before, or on a probe.
    #[cold]
    fn unusual_fork(&mut self, depth: usize, branches: u32) {
        if let Some(given) = self.route.forks.get_mut(depth) {
            given.next = 0;
            return;
        }
        let drawn = self.probe.as_mut().map(|probe| {
            self.monitor.spend(branches as usize + self.report.updates as usize);
            probe.count(std::mem::take(&mut self.report));
            probe.branch(branches)
        });
        let allowed = drawn.map_or(0..branches, |branch| branch..branch + 1);
        self.route.forks.push(Fork { branches, next: 0, allowed });
    }

    /// Whether to take the next branch of the fork below `depth` others.
    #[inline(always)]
    pub fn admits(&mut self, depth: usize) -> bool {
        let fork = &mut self.route.forks[depth];
        fork.next += 1;
        self.route.depth = depth + 1;
        fork.allowed.contains(&(fork.next - 1))
    }

    /// For a node whose `branches` each end in a solution: counts them all and returns true, unless
    /// a visitor has to see them.
    #[inline(always)]
    pub fn counts_at_once(&mut self, branches: usize) -> bool {
        self.report.solutions += if self.visitor.is_none() { branches as u64 } else { 0 };
        self.visitor.is_none()
    }

    #[inline(always)]
    pub fn solution(&mut self, options: &[OptionId]) -> ControlFlow<()> {
        self.report.solutions += 1;
        let Some(visit) = &mut self.visitor else { return ControlFlow::Continue(()) };
        self.report.work += options.len() as u64;
        self.is_stopped = visit(options).is_break();
        if self.is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
