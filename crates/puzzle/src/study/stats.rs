//! Statistics of each row's solutions: flips, and placements that lie in only one solution.

use std::sync::Mutex;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::count::Slots;
use super::flips::flip_mark;
use super::{CountJob, Counts, stored_count};
use crate::{Choice, Encoding};
use dlx_cover::shard::Leaf;
use dlx_cover::{self as cover, Count, Graph, NoRoom, OptionId, Solver, locked};

/// What `count --stats` adds to a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats {
    /// The solutions with no piece turned over.
    pub face_up: Count,
    /// The fewest pieces turned over in any solution; none without a solution.
    pub min_flips: Option<usize>,
    /// The placements that occur in exactly one solution. Pieces placed beforehand do not count.
    pub forcing_placements: usize,
}

impl CountJob<'_> {
    /// Counts each row and works out its statistics, in one search.
    pub fn run_with_stats(
        &self,
        solver: &Solver,
    ) -> Result<(Counts<'_>, Vec<Stats>), cover::Error> {
        let rows = self.seen_in(&Leaf::whole(self.problem()), solver)?;
        let counts = Counts::new(self, rows.iter().map(|seen| seen.solutions.clone()).collect());
        Ok((counts, rows.iter().map(Seen::stats).collect()))
    }

    pub(super) fn seen_in(&self, leaf: &Leaf, solver: &Solver) -> Result<Vec<Seen>, cover::Error> {
        let slots = Slots::new(self);
        let ask = |totals: &Mutex<Vec<Seen>>, graph| {
            let mut found = Vec::new();
            self.survey(graph, &mut Vec::new(), &slots, solver, &mut found)?;
            let mut totals = locked(totals);
            found.into_iter().for_each(|(slot, seen)| totals[slot].merge(seen));
            Ok(())
        };
        let totals = leaf.ask(solver, || Mutex::new(vec![Seen::default(); slots.len()]), ask)?;
        Ok(slots.into_rows(std::mem::take(&mut locked(&totals))))
    }

    /// Adds to `found` the statistics of each slot in a graph, whose solutions all use the marked options `open`.
    ///
    /// The graph is split on one label after another. That ends when it holds a single row, whose
    /// statistics come from passes over the graph, or so few solutions that visiting them is quicker.
    fn survey(
        &self,
        mut graph: Graph,
        open: &mut Vec<OptionId>,
        slots: &Slots,
        solver: &Solver,
        found: &mut Vec<(usize, Seen)>,
    ) -> Result<(), NoRoom> {
        loop {
            let labels = graph
                .options_among(|option| self.marked().contains(&option) && !open.contains(&option));
            if graph.is_walkable(labels.len()) {
                let add = |rows: &mut FxHashMap<usize, Seen>, chosen: &[OptionId]| {
                    if let Some(slot) = slots.of(chosen) {
                        rows.entry(slot).or_default().add(self.encoding(), chosen);
                    }
                };
                let rows = solver.fold_graph(graph, FxHashMap::default, add);
                found.extend(rows.into_iter().flatten());
                return Ok(());
            }
            let Some(&label) = labels.first() else {
                if let Some(slot) = slots.of(open) {
                    found.push((slot, Seen::of(self.encoding(), &graph)?));
                }
                return Ok(());
            };
            let [with, without] = graph.divide(label)?;
            graph = without;
            open.push(label);
            self.survey(with, open, slots, solver, found)?;
            open.pop();
        }
    }
}

/// The solutions of one row so far.
#[derive(Clone, Default)]
pub(super) struct Seen {
    solutions: Count,
    face_up: Count,
    min_flips: Option<usize>,
    /// The placements in at least one solution; empty until there is one.
    once: FixedBitSet,
    /// The placements in at least two.
    twice: FixedBitSet,
}

impl Seen {
    /// The statistics of a graph that holds solutions of one row only.
    fn of(encoding: &Encoding, graph: &Graph) -> Result<Self, NoRoom> {
        let mut seen = Seen::default();
        for (mirrored, solutions) in graph.tally_by(flip_mark(encoding))? {
            seen.count(encoding, encoding.flips(&mirrored), &solutions);
        }
        let mut usage = vec![Count::default(); encoding.problem().option_count()];
        graph.add_usage(&mut usage)?;
        for (option, uses) in
            encoding.problem().options().zip(usage).filter(|(_, uses)| !uses.is_zero())
        {
            if let Choice::Place(placement) = encoding.choice(option) {
                seen.once.set(placement.index(), true);
                seen.twice.set(placement.index(), uses != 1);
            }
        }
        Ok(seen)
    }

    fn count(&mut self, encoding: &Encoding, flips: usize, solutions: &Count) {
        if self.solutions.is_zero() {
            self.once = FixedBitSet::with_capacity(encoding.puzzle().placements().len());
            self.twice = self.once.clone();
        }
        self.solutions += solutions;
        if flips == 0 {
            self.face_up += solutions;
        }
        self.min_flips = Some(self.min_flips.map_or(flips, |fewest| fewest.min(flips)));
    }

    fn add(&mut self, encoding: &Encoding, chosen: &[OptionId]) {
        self.count(encoding, encoding.flips(chosen), &1u64.into());
        for placement in encoding.placements(chosen).map(|placement| placement.index()) {
            if !self.twice[placement] && self.once.put(placement) {
                self.twice.set(placement, true);
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        if self.solutions.is_zero() {
            *self = other;
            return;
        }
        self.solutions += &other.solutions;
        self.face_up += &other.face_up;
        self.min_flips = self.min_flips.into_iter().chain(other.min_flips).min();
        self.twice |= &other.twice | &(&self.once & &other.once);
        self.once |= other.once;
    }

    pub fn solutions(&self) -> &Count {
        &self.solutions
    }

    pub fn stored(&self) -> StoredSeen {
        let times = |at| char::from(b'0' + u8::from(self.once[at]) + u8::from(self.twice[at]));
        let uses = (0..self.once.len()).map(times).collect();
        StoredSeen { face_up: self.face_up.clone(), min_flips: self.min_flips, uses }
    }

    pub fn stats(&self) -> Stats {
        let forcing_placements = self.once.count_ones(..) - self.twice.count_ones(..);
        Stats { face_up: self.face_up.clone(), min_flips: self.min_flips, forcing_placements }
    }
}

/// A [`Seen`] as a shard stores it, beside its number of solutions.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct StoredSeen {
    #[serde(with = "stored_count")]
    face_up: Count,
    min_flips: Option<usize>,
    /// A digit for each placement: in 0, 1, or 2 or more solutions.
    uses: String,
}

impl StoredSeen {
    /// `None` if the stored values contradict these numbers of solutions and placements.
    pub fn restore(&self, solutions: Count, placements: usize) -> Option<Seen> {
        let (face_up, min_flips, uses) = (self.face_up.clone(), self.min_flips, &self.uses);
        let [once, twice] = [b'1', b'2'].map(|least| {
            let mut set = FixedBitSet::with_capacity(uses.len());
            set.extend((0..uses.len()).filter(|&at| uses.as_bytes()[at] >= least));
            set
        });
        let is_valid = face_up <= solutions && uses.len() == placements;
        is_valid.then_some(Seen { solutions, face_up, min_flips, once, twice })
    }
}
