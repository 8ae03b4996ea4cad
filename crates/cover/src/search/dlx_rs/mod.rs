//! The dlx-rs crate behind an adapter, as a check that shares no search code with our engines.
//!
//! The crate knows neither colours nor multiplicities. So the options without a piece, which in a
//! puzzle leave cells open, are chosen here, and the crate gets one problem for each choice. The
//! copies of a piece become items of their own, and a solution counts if they come in order.

mod detached;

use std::ops::ControlFlow;

use detached::Detached;

use crate::lists::Lists;
use crate::search::tree::{Explorer, Gate, Prices, Tree};
use crate::{ItemId, Monitor, OptionId, Problem};

/// The crate finds each solution once for each order of the copies, so their number is limited.
const MAX_ORDERS: u64 = 5040;

pub(crate) struct DlxRs<'a> {
    problem: &'a Problem,
    /// The options that are left to the crate, and every feasible set of the other, *outer*
    /// options.
    inner: Vec<OptionId>,
    choices: Lists<OptionId>,
    /// By item: whether an inner option has it.
    is_inner: Vec<bool>,
}

impl<'a> DlxRs<'a> {
    /// Adapts `problem`, or names what the crate cannot express.
    pub fn new(problem: &'a Problem, monitor: &Monitor) -> Result<Self, &'static str> {
        if problem.has_colours() {
            return Err("colours");
        }
        let pieces = problem.hinted_pieces();
        let is_piece = |item: ItemId| pieces.is_some_and(|pieces| pieces.contains(&item));
        let items = |option: OptionId| problem.entries(option).iter().map(|entry| entry.item);
        let usable = problem.usable(monitor).map(|(option, _)| option);
        let (inner, outer): (Vec<_>, Vec<_>) =
            usable.partition(|&option| pieces.is_none() || items(option).any(is_piece));
        let mut is_inner = vec![false; problem.item_count()];
        inner.iter().copied().flat_map(items).for_each(|item| is_inner[item.index()] = true);

        let mut orders = 1u64;
        for (id, item) in (0..).map(ItemId).zip(problem.items()) {
            if is_inner[id.index()] && item.primary && !item.is_once() {
                if !is_piece(id) || item.least != item.most {
                    return Err("multiplicities");
                }
                orders = (1..=item.most.min(20).into()).fold(orders, u64::saturating_mul);
            }
        }
        let has_copies = |item: &ItemId| problem.items()[item.index()].most > 1;
        if orders > MAX_ORDERS || inner.iter().any(|&o| items(o).filter(has_copies).count() > 1) {
            return Err("so many copies of pieces");
        }
        let mut adapter = DlxRs { problem, inner, choices: Lists::new(), is_inner };
        adapter.choose(&outer, &mut Vec::new(), &mut vec![0; problem.item_count()], monitor);
        Ok(adapter)
    }

    /// Lists the ways to add some of the `outer` options to those that are `chosen`.
    fn choose(
        &mut self,
        outer: &[OptionId],
        chosen: &mut Vec<OptionId>,
        used: &mut [u32],
        monitor: &Monitor,
    ) {
        monitor.spend(used.len() + outer.len());
        let problem = self.problem;
        let mut items = problem.items().iter().enumerate();
        if items.all(|(at, item)| self.is_inner[at] || used[at] >= item.least) {
            self.choices.push(chosen.iter().copied());
        }
        for (index, &option) in outer.iter().enumerate() {
            if self.fits(option, used) {
                let items = problem.entries(option).iter().map(|entry| entry.item.index());
                items.clone().for_each(|item| used[item] += 1);
                chosen.push(option);
                self.choose(&outer[index + 1..], chosen, used, monitor);
                chosen.pop();
                items.for_each(|item| used[item] -= 1);
            }
        }
    }

    fn fits(&self, option: OptionId, used: &[u32]) -> bool {
        let mut items = self.problem.entries(option).iter().map(|entry| entry.item.index());
        items.all(|item| used[item] < self.problem.items()[item].most)
    }

    fn solve(&self, chosen: &[OptionId], gate: &mut Gate) -> ControlFlow<()> {
        let used = &mut vec![0; self.problem.item_count()];
        let entries = chosen.iter().flat_map(|&option| self.problem.entries(option));
        entries.for_each(|entry| used[entry.item.index()] += 1);
        // The crate numbers its columns from 1, the primary ones first.
        let items = self.problem.items();
        let (mut columns, mut ends, mut end) = (vec![0..0; items.len()], [0; 2], 1);
        for (kind, primary) in [true, false].into_iter().enumerate() {
            for at in
                (0..items.len()).filter(|&at| self.is_inner[at] && items[at].primary == primary)
            {
                columns[at] = end..end + (items[at].most - used[at]) as usize;
                end = columns[at].end;
            }
            ends[kind] = end - 1;
        }
        if ends[0] == 0 {
            return gate.solution(chosen);
        }
        let (mut names, mut rows) = (Vec::new(), Lists::new());
        for &option in self.inner.iter().filter(|&&option| self.fits(option, used)) {
            if names.len() % 1024 == 0 {
                gate.check_in()?;
            }
            let ranges =
                self.problem.entries(option).iter().map(|entry| &columns[entry.item.index()]);
            let copies = ranges.clone().max_by_key(|range| range.len()).expect("it has an item");
            for copy in 0..copies.len() {
                rows.push(ranges.clone().map(|r| r.start + copy.min(r.len() - 1)));
                names.push((copies.start + copy, copy, option));
            }
        }
        let mut solutions = Detached::new(ends, names, rows);
        while let Some(mut found) = solutions.next(|| gate.check_in())? {
            found.sort_unstable();
            if found.windows(2).all(|pair| pair[1].1 == 0 || pair[0].2 < pair[1].2) {
                let options = chosen.iter().copied().chain(found.iter().map(|row| row.2));
                gate.solution(&options.collect::<Vec<_>>())?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl Tree for DlxRs<'_> {
    fn explorer(&self, _: &Monitor) -> Explorer<'_> {
        // The choice that the gate has admitted, and the next one to ask about.
        let (mut admitted, mut next) = (None, 0);
        Box::new(move |gate| {
            if next == 0 {
                gate.fork(0, self.choices.len() as u32);
            }
            loop {
                if let Some(choice) = admitted {
                    gate.node(0)?;
                    self.solve(&self.choices[choice], gate)?;
                }
                admitted = (next..self.choices.len()).find(|_| gate.admits(0));
                next = admitted.map_or(0, |choice| choice + 1);
                if next == 0 {
                    return ControlFlow::Continue(());
                }
            }
        })
    }

    fn prices(&self) -> Prices {
        Prices { node: 1_000_000, update: 0 }
    }
}
