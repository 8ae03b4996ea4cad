//! How many solutions use each option.

use super::number::{Number, bits_of_paths, bytes_of, paths_to_end, with_number};
use super::{Edge, Edges, Graph, NoRoom};
use crate::Count;

/// The passes over a graph with fewer edges stay on one thread.
const EDGES_TO_SHARE: usize = 1 << 15;

impl Graph {
    /// Adds to each option's count the solutions that use it, and returns the number of all.
    pub fn add_usage(&self, usage: &mut [Count]) -> Result<Count, NoRoom> {
        let bits = bits_of_paths(self);
        with_number!(bits, N => self.add_usage_in::<N>(bits, usage))
    }

    /// An edge is on as many paths as lead to it, times those that lead on from it.
    fn add_usage_in<N: Number>(&self, bits: usize, usage: &mut [Count]) -> Result<Count, NoRoom> {
        self.room_after(2 * self.nodes() * bytes_of::<N>(bits))?;
        let passes = (|| paths_to_end::<N>(self), || self.paths_from_root::<N>());
        let is_small = self.edges().len() < EDGES_TO_SHARE.max(usage.len());
        let (to_end, from_root) =
            if is_small { (passes.0(), passes.1()) } else { rayon::join(passes.0, passes.1) };
        let through = |edge: &Edge| from_root[edge.from as usize].times(&to_end[edge.to as usize]);
        if is_small {
            for edge in self.pass() {
                if let Some(count) = usage.get_mut(edge.option.index()) {
                    *count += &through(edge).into_count();
                }
            }
        } else {
            let options = usage.len();
            let sum_of = |edges: &[Edge]| {
                let mut sums = vec![N::from(0); options + 1];
                self.monitor
                    .paced_by(edges.iter(), |_| 1 + bits / 64)
                    .for_each(|edge| sums[edge.option.index().min(options)].add(&through(edge)));
                sums
            };
            let (first, second) = self.edges().split_at(self.edges().len() / 2);
            for sums in <[_; 2]>::from(rayon::join(|| sum_of(first), || sum_of(second))) {
                usage.iter_mut().zip(sums).for_each(|(count, sum)| *count += &sum.into_count());
            }
        }
        Ok(to_end[self.root() as usize].clone().into_count())
    }

    fn paths_from_root<N: Number>(&self) -> Vec<N> {
        let mut paths = vec![N::from(0); self.nodes()];
        paths[self.root() as usize] = N::from(1);
        for edge in self.pass().rev() {
            let (later, own) = paths.split_at_mut(edge.from as usize);
            later[edge.to as usize].add(&own[0]);
        }
        paths
    }
}
