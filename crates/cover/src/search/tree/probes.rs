//! Knuth's estimate of the work in a tree, from random paths.
//!
//! A path through forks of `a`, `b` and `c` branches stands for `a * b * c` paths like it.

use std::ops::ControlFlow;

use super::gate::{Gate, Report, Route};
use super::probe::Probe;
use super::{Explorer, Prices, Tree};
use crate::Monitor;

#[derive(Default)]
pub(super) struct Probes {
    count: u64,
    sum: f64,
    work: u64,
}

impl Probes {
    /// The mean estimate, once all probes so far have taken `effort` work. The explorer is at the root.
    pub fn mean(
        &mut self,
        explorer: &mut Explorer,
        prices: Prices,
        effort: u64,
        monitor: &Monitor,
    ) -> f64 {
        let mut watch = |_: &mut Route, report: Report| {
            monitor.spend(report.work as usize);
            ControlFlow::Continue(())
        };
        while self.work <= effort {
            let probe = Probe::new(self.count);
            let mut gate =
                Gate::new(Route::default(), prices, None, &mut watch, monitor).probing(probe);
            let _ = explorer(&mut gate);
            let Some(mut probe) = gate.probe else { break };
            probe.count(gate.report.work);
            (self.count, self.sum, self.work) =
                (self.count + 1, self.sum + probe.estimate, self.work + probe.work + 100);
        }
        (self.sum / self.count as f64).min(f64::MAX)
    }
}

/// About the work in a whole tree, from probes that take `effort` work.
pub(crate) fn probe(tree: &dyn Tree, effort: u64, monitor: &Monitor) -> f64 {
    Probes::default().mean(&mut tree.explorer(monitor), tree.prices(), effort, monitor)
}
