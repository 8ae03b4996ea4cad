//! Weighted search: for a first solution, or a proof that there is none.
//!
//! Plain backtracking can spend years below one bad early choice. Here an item gains *weight* each
//! time it runs out of options, and each step branches on the item with the fewest options for its
//! weight (the dom/wdeg heuristic). The branching is binary: one option is taken, and later ruled
//! out. After a number of dead ends the search *restarts* from the root, and keeps its weights.
//!
//! That number grows without bound, so the search is complete. It stops restarting once it has a
//! solution, so none comes twice. Its choices depend on its whole history, so it reports no forks
//! to its gate, and runs on one thread.

use std::ops::ControlFlow;

use rand::{Rng, SeedableRng};

use super::luby;
use super::member::{Given, Member, Start, Style, never};
use super::sets::{Mark, Sets};
use super::tree::{self, Explorer, Gate, Prices, Tree};
use crate::{Monitor, Problem, Random, Technique};

/// The dead ends before the first restart; later runs get this times a term of Luby's sequence.
const SHORTEST_RUN: u64 = 200;
/// Options whose scores are within this share of each other may come in either order.
const NOISE: f32 = 0.3;

pub(super) const MEMBER: Member = Member {
    switch: Some(Technique::Weighted),
    style: Style::Restarting,
    fee: tree::fee,
    promise: |_| 1.0,
    leads: never,
    start: Start::Tree(|Given { problem, .. }| {
        Ok(("weighted search", Box::new(Weighted(problem))))
    }),
};

pub(crate) struct Weighted<'a>(pub &'a Problem);

impl Tree for Weighted<'_> {
    fn explorer(&self, monitor: &Monitor) -> Explorer<'_> {
        let mut search = Runs {
            sets: Sets::new(self.0, monitor),
            weights: vec![1.0; self.0.item_count()],
            choices: Vec::new(),
            rng: Random::seed_from_u64(0),
            runs: 1,
            patience: Some(SHORTEST_RUN),
        };
        Box::new(move |gate| search.run(gate))
    }

    fn prices(&self) -> Prices {
        Prices { node: 20, update: 3 }
    }
}

struct Runs {
    sets: Sets,
    /// By item.
    weights: Vec<f32>,
    /// The options that were taken by choice, each with how things stood before.
    choices: Vec<(u32, Mark)>,
    rng: Random,
    runs: u64,
    /// The dead ends left before a restart; none once there is a solution.
    patience: Option<u64>,
}

impl Runs {
    fn run(&mut self, gate: &mut Gate) -> ControlFlow<()> {
        loop {
            gate.node(std::mem::take(&mut self.sets.updates))?;
            match self.sets.settle().map(|()| self.choose_item()) {
                Ok(Some(item)) => {
                    let option = self.choose_option(item);
                    self.choices.push((option, self.sets.mark()));
                    self.sets.take(option);
                    continue;
                }
                Ok(None) => {
                    self.patience = None;
                    gate.solution(&self.sets.taken())?;
                }
                Err(starved) => self.blame(starved),
            }
            let Some((option, mark)) = self.choices.pop() else { return ControlFlow::Continue(()) };
            self.sets.undo(mark);
            if self.patience == Some(0) && !self.choices.is_empty() {
                self.restart();
            } else {
                self.sets.rule_out(option);
            }
        }
    }

    fn blame(&mut self, item: u32) {
        self.weights[item as usize] += 1.0;
        self.patience = self.patience.map(|left| left.saturating_sub(1));
    }

    /// Goes back to the root. Options that were ruled out there stay ruled out.
    fn restart(&mut self) {
        self.sets.undo(self.choices[0].1);
        self.choices.clear();
        self.runs += 1;
        self.patience = Some(SHORTEST_RUN * luby(self.runs));
    }

    /// An item that needs options if there is one, or else any that can take one.
    fn choose_item(&mut self) -> Option<u32> {
        let (mut best, mut least, mut weight) = (None, f32::INFINITY, 1.0);
        for (item, ways) in self.sets.open_items() {
            if ways * weight < least * self.weights[item as usize] {
                (best, least, weight) = (Some(item), ways, self.weights[item as usize]);
            }
        }
        self.sets.updates += self.sets.open_count() as u64 / 2;
        best
    }

    /// The option that rules out fewest others, and settles the items that have given most trouble.
    fn choose_option(&mut self, item: u32) -> u32 {
        let (mut best, mut least, mut updates) = (0, f32::INFINITY, 0);
        for option in self.sets.options_of(item) {
            let rivals = self
                .sets
                .rivals(option)
                .map(|(item, options)| options as f32 / self.weights[item as usize]);
            let score = rivals.inspect(|_| updates += 1).sum::<f32>()
                * (1.0 + NOISE * self.rng.random::<f32>());
            if score < least {
                (best, least) = (option, score);
            }
        }
        self.sets.updates += updates;
        best
    }
}
