//! The tally of a graph with products, which no one cut divides: each node has its solutions by key.

use rustc_hash::FxHashMap;

use crate::Count;
use crate::solutions::marks::{Key, Marks};
use crate::solutions::{Edges, Graph};

pub(super) fn tally<K: Key>(graph: &Graph, marks: &Marks<K>) -> Vec<(K, Count)> {
    // A node's list is dropped after the last edge to it.
    let mut uses = vec![0u32; graph.nodes()];
    graph.pass().flat_map(|edge| edge.children()).for_each(|node| uses[node] += 1);
    let (mut lists, pace) = (vec![vec![(K::default(), Count::from(1u64))]], graph.monitor.pace());
    for node in 1..=graph.root() {
        let mut sums = FxHashMap::<K, Count>::default();
        for edge in graph.edges_from(node) {
            let own = [(marks.distinct[marks.of(edge.option) as usize].clone(), Count::from(1u64))];
            for (key, count) in edge.factor().map_or(&own[..], |factor| &lists[factor]) {
                pace.step(16 * lists[edge.to as usize].len());
                for (rest, ways) in &lists[edge.to as usize] {
                    *sums.entry(key.plus(rest)).or_default() += &count.times(ways);
                }
            }
            for child in edge.children() {
                uses[child] -= 1;
                if uses[child] == 0 {
                    lists[child] = Vec::new();
                }
            }
        }
        lists.push(sums.into_iter().collect());
    }
    lists.pop().unwrap_or_default()
}
