//! Finding solutions by their ranks where no one graph has them all.
//!
//! A solution is written as its *steps*: its options in the order in which the sweep would take them,
//! and then an end. It ranks as that word would in a dictionary. A pass over all solutions counts
//! them by their first steps, as deep as there is room for, which tells how each wanted one begins.
//! The next pass looks at those beginnings alone, and so gets deeper.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::number::{Big, bits_of_paths, bytes_of, paths_to_end};
use super::{Edges, Graph, NoRoom};
use crate::{Count, OptionId};

/// An option's place in the order, and the option.
type Step = (u32, OptionId);
const END: Step = (u32::MAX, OptionId(u32::MAX));

/// About what a prefix takes in its table, and while the table is read.
const BYTES_PER_PREFIX: usize = 160;

/// A wanted solution: how it begins, and its rank among those that begin so.
pub(crate) struct Wanted {
    steps: Vec<Step>,
    rank: Count,
}

impl Wanted {
    pub fn new(rank: Count) -> Self {
        Wanted { steps: Vec::new(), rank }
    }

    pub fn is_found(&self) -> bool {
        self.steps.last() == Some(&END)
    }

    pub fn into_options(self) -> Vec<OptionId> {
        self.steps.iter().filter(|&&step| step != END).map(|step| step.1).collect()
    }
}

/// The solutions of one pass, by their prefixes.
pub(crate) struct Prefixes<'a> {
    /// By option: its place in the order.
    places: &'a [u32],
    /// By length. The key is the number of a prefix less its last step, and that step; the value is
    /// its own number, and its solutions.
    levels: Vec<FxHashMap<(u32, Step), (u32, Count)>>,
    /// The levels that earlier passes have settled, and the most that there is room for.
    given: usize,
    depth: usize,
    /// How many more prefixes there is room for.
    room: isize,
}

impl<'a> Prefixes<'a> {
    /// For a pass that may take so many `bytes`. The first has nothing `wanted` yet.
    pub fn new(places: &'a [u32], wanted: &[Wanted], bytes: usize) -> Self {
        let mut prefixes =
            Prefixes { places, levels: Vec::new(), given: 0, depth: usize::MAX, room: isize::MAX };
        for wanted in wanted.iter().filter(|wanted| !wanted.is_found()) {
            prefixes.add_steps(&wanted.steps);
        }
        Prefixes {
            given: prefixes.levels.len(),
            room: (bytes / BYTES_PER_PREFIX) as isize,
            ..prefixes
        }
    }

    /// Counts solutions that go on from a prefix by `step`. Returns the longer prefix, if it is kept.
    fn count(&mut self, length: usize, prefix: u32, step: Step, solutions: &Count) -> Option<u32> {
        if length < self.given {
            return self.levels[length].get(&(prefix, step)).map(|longer| longer.0);
        } else if length >= self.depth {
            return None;
        }
        self.levels.resize_with(self.levels.len().max(length + 1), FxHashMap::default);
        let next = self.levels[length].len() as u32;
        let (longer, sum) =
            self.levels[length].entry((prefix, step)).or_insert((next, Count::default()));
        *sum += solutions;
        let longer = *longer;
        self.room -= isize::from(longer == next);
        while self.room < 0 && self.levels.len() > self.given + 1 {
            self.room += self.levels.pop().map_or(0, |level| level.len() as isize);
            self.depth = self.levels.len();
        }
        Some(longer)
    }

    fn step(&self, option: OptionId) -> Step {
        (self.places[option.index()], option)
    }

    fn add_steps(&mut self, steps: &[Step]) {
        let mut steps = steps.iter().enumerate();
        steps.try_fold(0, |prefix, (length, &step)| self.count(length, prefix, step, &1u64.into()));
    }

    pub fn add_solution(&mut self, options: &[OptionId]) {
        let mut steps =
            Vec::from_iter(options.iter().map(|&option| self.step(option)).chain([END]));
        steps.sort_unstable();
        self.add_steps(&steps);
    }

    /// Adds the solutions of a graph whose paths are in the order of the steps.
    pub fn add_graph(&mut self, graph: &Graph) -> Result<(), NoRoom> {
        graph.room_after(graph.nodes() * bytes_of::<Big>(bits_of_paths(graph)))?;
        let (paths, pace) = (paths_to_end::<Big>(graph), graph.monitor.pace());
        let mut pending = VecDeque::from_iter((graph.root() > 0).then_some((graph.root(), 0, 0)));
        while let Some((node, length, prefix)) = pending.pop_front() {
            pace.step(16 * graph.edges_from(node).len());
            if node == 0 {
                self.count(length, prefix, END, &paths[0].0);
            }
            for edge in graph.edges_from(node) {
                let Some(option) = graph.option_of(edge) else {
                    pending.push_front((edge.to, length, prefix));
                    continue;
                };
                let longer =
                    self.count(length, prefix, self.step(option), &paths[edge.to as usize].0);
                pending.extend(longer.map(|longer| (edge.to, length + 1, longer)));
            }
        }
        Ok(())
    }

    /// After the first pass, the number of solutions.
    pub fn total(&self) -> Count {
        self.levels.first().into_iter().flat_map(|level| level.values().map(|x| &x.1)).sum()
    }

    /// Takes each wanted solution as many steps further as the pass has counted.
    pub fn extend(self, wanted: &mut [Wanted]) {
        let mut open = Vec::from_iter(
            wanted.iter_mut().filter(|wanted| !wanted.is_found()).map(|wanted| (wanted, 0)),
        );
        for (length, level) in self.levels.into_iter().enumerate() {
            if length < self.given {
                open.iter_mut().for_each(|(wanted, prefix)| {
                    *prefix = level[&(*prefix, wanted.steps[length])].0
                });
                continue;
            }
            // Each prefix, with the solutions of those before it that differ only in their last step.
            let mut level = Vec::from_iter(level);
            level.sort_unstable_by_key(|entry| entry.0);
            for siblings in level.chunk_by_mut(|one, other| one.0.0 == other.0.0) {
                let mut before = Count::default();
                for (_, (_, solutions)) in siblings {
                    let own = std::mem::replace(solutions, before.clone());
                    before += &own;
                }
            }
            open.retain_mut(|(wanted, prefix)| {
                let after = level.partition_point(|((shorter, _), (_, before))| {
                    (*shorter, before) <= (*prefix, &wanted.rank)
                });
                let ((_, step), (longer, before)) = &level[after - 1];
                wanted.rank = wanted.rank.minus(before).expect("it is among those after");
                wanted.steps.push(*step);
                *prefix = *longer;
                !wanted.is_found()
            });
        }
    }
}
