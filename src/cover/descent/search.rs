//! One thread's walk down the descent's tree.

use std::ops::ControlFlow::{self, Continue};
use std::sync::PoisonError;

use rustc_hash::FxHashMap;

use super::memo::Ledger;
use super::{Node, Tables};
use crate::cover::bits::ones;
use crate::cover::split::{Explorer, Gate, Tasks, Tree};
use crate::cover::{Count, Monitor, OptionId};

struct Search<'a, const W: usize> {
    tables: &'a Tables<'a, W>,
    ledger: Ledger,
    /// The options chosen so far; when counting, only the marked ones.
    path: Vec<OptionId>,
    tally: FxHashMap<Vec<OptionId>, Count>,
}

impl<const W: usize> Tree for Tables<'_, W> {
    fn explorer(&self) -> Explorer<'_> {
        let mut search = Search::new(self);
        Box::new(move |gate| {
            search.path.clear();
            search.trace(self.root(), 0, gate)?;
            if let Some((_, total)) = &self.counting {
                let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
                for (mut marks, count) in search.tally.drain() {
                    marks.sort_unstable();
                    *total.entry(marks).or_default() += &count;
                }
            }
            Continue(())
        })
    }
}

/// The solutions below `node`, counted on this thread; none if cancelled.
pub(super) fn count<const W: usize>(
    tables: &Tables<W>,
    node: Node<W>,
    monitor: &Monitor,
) -> Option<Count> {
    let tasks = Tasks::undivided(monitor);
    Search::new(tables).count(node, &mut Gate::new(&tasks, true, None)).continue_value()
}

impl<'a, const W: usize> Search<'a, W> {
    fn new(tables: &'a Tables<W>) -> Self {
        Search {
            tables,
            ledger: Ledger::new(tables.layers.len()),
            path: vec![],
            tally: Default::default(),
        }
    }

    /// Counts the solutions below `node`, where nobody asks which they are.
    fn count(&mut self, node: Node<W>, gate: &mut Gate) -> ControlFlow<(), Count> {
        gate.node()?;
        let (tables, cell) = (self.tables, node.state.first());
        let Some(layer) = tables.layers.get(cell) else {
            return Continue(u64::from(tables.packing.is_solved(&node.state)).into());
        };
        let (key, remembers) = (node.state & layer.relevant, self.ledger.pays_at(cell));
        if remembers && let Some((count, cost)) = tables.memo.get(&key) {
            self.ledger.credit(cell, cost);
            return Continue(count);
        }
        let (start, mut count) = (self.ledger.clock, Count::default());
        for fits in &layer.fits {
            for bit in ones(tables.viable(&node, layer, fits)) {
                gate.updates += 1;
                count += &self.count(node.after(&tables.moves[fits.first + bit]), gate)?;
            }
        }
        if remembers {
            tables.memo.insert(key, &count, self.ledger.clock - start);
        }
        Continue(count)
    }

    /// Follows each solution below `node` for as long as its options matter, and returns their
    /// number. Here the memo can only say that there are none.
    fn trace(&mut self, node: Node<W>, depth: usize, gate: &mut Gate) -> ControlFlow<(), Count> {
        let (tables, cell) = (self.tables, node.state.first());
        let is_whole = gate.is_in_task(depth);
        let layer = tables.layers.get(cell);
        if let Some((end, _)) = &tables.counting
            && (layer.is_none() || is_whole && (cell >= end.layer || node.spare < end.spare))
        {
            let count = self.count(node, gate)?;
            if !count.is_zero() && gate.owns(depth) {
                match self.tally.get_mut(&self.path) {
                    Some(total) => *total += &count,
                    None => drop(self.tally.insert(self.path.clone(), count.clone())),
                }
            }
            return Continue(count);
        }
        gate.node()?;
        let Some(layer) = layer else {
            let is_solved = tables.packing.is_solved(&node.state);
            if is_solved {
                gate.solution(depth, &self.path)?;
            }
            return Continue(u64::from(is_solved).into());
        };
        let (key, mut remembers) =
            (node.state & layer.relevant, is_whole && self.ledger.pays_at(cell));
        if remembers && let Some((count, cost)) = tables.memo.get(&key) {
            if count.is_zero() {
                self.ledger.credit(cell, cost);
                return Continue(count);
            }
            remembers = false;
        }
        let (start, mut count) = (self.ledger.clock, Count::default());
        for fits in &layer.fits {
            let viable = tables.viable(&node, layer, fits);
            let branches = layer.fits.len() > 1 || !viable.is_power_of_two();
            for chosen in ones(viable).map(|bit| &tables.moves[fits.first + bit]) {
                if branches && !gate.admits(depth + 1) {
                    continue;
                }
                let length = self.path.len();
                self.path
                    .extend((chosen.is_marked || tables.counting.is_none()).then_some(chosen.id));
                gate.updates += 1;
                count += &self.trace(node.after(chosen), depth + usize::from(branches), gate)?;
                self.path.truncate(length);
            }
        }
        if remembers {
            tables.memo.insert(key, &count, self.ledger.clock - start);
        }
        Continue(count)
    }
}
