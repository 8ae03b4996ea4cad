//! The solutions that have given numbers of others before them.
//!
//! Solutions rank by the first edge in which their paths differ, the lower option first. That owes
//! nothing to the order of the edges, which depends on the threads.

use super::number::{Number, bits_of_paths, bytes_of, paths_to_end, with_number};
use super::{Edge, Edges, Graph, NoRoom};
use crate::{Count, OptionId};

/// Gives ranks below a number of solutions, which is not 0.
pub(crate) type Ranks<'a> = &'a (dyn Fn(&Count) -> Vec<Count> + Sync);

/// The number of solutions, and the one of each rank.
pub(crate) type Ranked = (Count, Vec<Vec<OptionId>>);

impl Graph {
    pub(crate) fn ranked(&self, ranks: Ranks) -> Result<Ranked, NoRoom> {
        let bits = bits_of_paths(self);
        with_number!(bits, N => self.ranked_in::<N>(bits, ranks))
    }

    fn ranked_in<N: Number>(&self, bits: usize, ranks: Ranks) -> Result<Ranked, NoRoom> {
        self.room_after(self.nodes() * bytes_of::<N>(bits))?;
        let paths = paths_to_end::<N>(self);
        let total = paths[self.root() as usize].clone().into_count();
        let ranks = if total.is_zero() { Vec::new() } else { ranks(&total) };
        let mut order = Vec::from_iter(0..ranks.len());
        order.sort_by_key(|&at| &ranks[at]);
        let mut solutions = vec![Vec::new(); ranks.len()];
        let mut ranks = Vec::from_iter(order.iter().map(|&at| N::of(&ranks[at])));
        // Ranks go down together for as long as they can, so that a wide node is gone through once.
        let (mut pending, mut edges) = (vec![(self.root(), 0..ranks.len())], Vec::<&Edge>::new());
        let pace = self.monitor.pace();
        while let Some((node, mut run)) = pending.pop() {
            edges.clear();
            edges.extend(self.edges_from(node));
            pace.step(edges.len() + run.len());
            edges.sort_unstable_by_key(|edge| edge.option);
            let mut passed = N::from(0);
            for edge in &edges {
                let (before, start) = (passed.clone(), run.start);
                passed.add(&paths[edge.to as usize]);
                while !run.is_empty() && !ranks[run.start].clone().take(&passed) {
                    ranks[run.start].take(&before);
                    solutions[order[run.start]].extend(self.option_of(edge));
                    run.start += 1;
                }
                pending.extend((start < run.start).then_some((edge.to, start..run.start)));
            }
        }
        Ok((total, solutions))
    }
}
