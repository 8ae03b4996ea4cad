//! The solutions that have given numbers of others before them.
//!
//! Solutions rank by the first edge in which their paths differ, the lower option first. That owes
//! nothing to the order of the edges, which depends on the threads. Along an edge with a factor, the remainder of
//! a rank is the factor's, and the quotient goes on.

use super::number::{Number, bits_of_paths, bytes_of, paths_to_end, width_for, with_number};
use super::{Edge, Edges, Graph, NoRoom};
use crate::{Count, OptionId};

/// Gives ranks below a number of solutions, which is not 0.
pub(crate) type Ranks<'a> = &'a (dyn Fn(&Count) -> Vec<Count> + Sync);

/// The number of solutions, and the one of each rank.
pub(crate) type Ranked = (Count, Vec<Vec<OptionId>>);

/// A solution on its way down: its rank among those of a node, and its place among the wanted.
pub(super) struct Descent<N> {
    pub node: u32,
    pub rank: N,
    pub draw: usize,
}

impl Graph {
    pub(crate) fn ranked(&self, ranks: Ranks) -> Result<Ranked, NoRoom> {
        let bits = bits_of_paths(self);
        with_number!(width_for(self, bits), N => self.ranked_in::<N>(bits, ranks))
    }

    fn ranked_in<N: Number>(&self, bits: usize, ranks: Ranks) -> Result<Ranked, NoRoom> {
        self.room_after(self.nodes() * bytes_of::<N>(bits))?;
        let paths = paths_to_end::<N>(self);
        let total = paths[self.root() as usize].clone().into_count();
        let ranks = if total.is_zero() { Vec::new() } else { ranks(&total) };
        let mut solutions = vec![Vec::new(); ranks.len()];
        let start = |(rank, draw)| Descent { node: self.root(), rank: N::of(rank), draw };
        self.descend(&paths, ranks.iter().zip(0..).map(start).collect(), &mut solutions);
        Ok((total, solutions))
    }

    /// Adds the options on the way to the `solutions`, and returns where each ends at a node without edges.
    pub(super) fn descend<N: Number>(
        &self,
        paths: &[N],
        mut ranks: Vec<Descent<N>>,
        solutions: &mut [Vec<OptionId>],
    ) -> Vec<Descent<N>> {
        // Ranks go down together for as long as they can, so that a wide node is gone through once. Each node that
        // waits has a run of them, and the number of all that are in use.
        ranks.sort_by_key(|descent| descent.node);
        let (mut pending, mut edges, mut end) = (Vec::new(), Vec::<&Edge>::new(), 0);
        for run in ranks.chunk_by(|a, b| a.node == b.node) {
            pending.push((run[0].node, end..end + run.len(), ranks.len()));
            end += run.len();
        }
        let pace = self.monitor.pace();
        while let Some((node, mut run, used)) = pending.pop() {
            ranks.truncate(used);
            edges.clear();
            edges.extend(self.edges_from(node));
            pace.step(edges.len() + run.len());
            edges.sort_unstable_by_key(|edge| edge.option);
            match edges.len() {
                0 => ranks[run.clone()].iter_mut().for_each(|descent| descent.node = node),
                3.. => ranks[run.clone()].sort_unstable_by(|a, b| a.rank.cmp(&b.rank)),
                _ => {}
            }
            let mut passed = N::from(0);
            for (at, edge) in edges.iter().enumerate() {
                let (before, start) = (passed.clone(), run.start);
                edge.add_to(&mut passed, paths);
                for next in run.clone() {
                    if at + 1 == edges.len() || ranks[next].rank < passed {
                        ranks.swap(next, run.start);
                        ranks[run.start].rank.take(&before);
                        solutions[ranks[run.start].draw].extend(self.option_of(edge));
                        run.start += 1;
                    } else if edges.len() > 2 {
                        break;
                    }
                }
                pending.extend((start < run.start).then_some((
                    edge.to,
                    start..run.start,
                    ranks.len(),
                )));
                if let Some(factor) = edge.factor().filter(|_| start < run.start) {
                    let first = ranks.len();
                    for next in start..run.start {
                        let remainder = ranks[next].rank.divide(&paths[factor]);
                        ranks.push(Descent { rank: remainder, ..ranks[next] });
                    }
                    pending.push((factor as u32, first..ranks.len(), ranks.len()));
                }
            }
        }
        ranks.truncate(end);
        ranks
    }
}
