//! The solutions of least cost, as shortest paths.
//!
//! A solution is written as its edges, with those of a factor before those that go on beside it. The next
//! cheapest always leaves an earlier one at some node, by a *detour*, and takes the cheapest way from there.

use std::collections::BTreeSet;

use super::best::{Best, Price};
use super::{Edge, Edges, Graph, NoRoom};
use crate::OptionId;

impl Graph {
    /// The least cost of a solution, and one that has it.
    pub fn least(&self, cost: impl Fn(OptionId) -> i128) -> Option<(i128, Vec<OptionId>)> {
        let ways = Ways::new(self, |option| Price::new(cost(option), 0));
        let options = ways.solution(&[]).iter().filter_map(|edge| self.option_of(edge)).collect();
        (self.root() > 0).then(|| (ways.least[self.root() as usize].cost(), options))
    }

    /// Offers the solutions that are among the best.
    pub(crate) fn add_cheapest(
        &self,
        price: impl Fn(OptionId) -> Price,
        best: &mut Best,
    ) -> Result<(), NoRoom> {
        self.room_after(self.nodes() * size_of::<Price>())?;
        let ways = Ways::new(self, price);
        // Each has its price, the path that it leaves, where, and its edge. The first leaves none.
        let mut detours = BTreeSet::from_iter(
            (self.root() > 0).then(|| (ways.least[self.root() as usize], 0, 0, None)),
        );
        // Each path so far, as the detour that made it.
        let (mut paths, pace) = (Vec::new(), self.monitor.pace());
        while let Some((price, left, at, edge)) = detours.pop_first()
            && best.admits(price)
        {
            let own = edge.map(|(_, number): (OptionId, usize)| (left, at, number));
            let turns =
                std::iter::successors(own, |&(left, ..): &(usize, usize, usize)| paths[left]);
            let turns = Vec::from_iter(turns.map(|(_, at, number)| (at, number)));
            let (path, shared) =
                (ways.solution(&turns), turns.first().map_or(0, |last| last.0 + 1));
            best.offer(price, path.iter().filter_map(|edge| self.option_of(edge)).collect());
            pace.step(16 * path.len());
            let room = best.wanted() - paths.len() - 1;
            for (at, taken) in path.iter().enumerate().skip(shared).take_while(|_| room > 0) {
                let before = price - ways.least[taken.from as usize];
                for (number, edge) in self.edges_from(taken.from).iter().enumerate() {
                    let price = before + ways.by(edge);
                    if !std::ptr::eq(edge, *taken) && best.admits(price) {
                        detours.insert((price, paths.len(), at, Some((edge.option, number))));
                    }
                    if detours.len() > room {
                        detours.pop_last();
                    }
                }
            }
            paths.push(own);
        }
        Ok(())
    }
}

/// The cheapest way from each node to the end.
struct Ways<'a, F> {
    graph: &'a Graph,
    price: F,
    least: Vec<Price>,
}

impl<'a, F: Fn(OptionId) -> Price> Ways<'a, F> {
    fn new(graph: &'a Graph, price: F) -> Self {
        let mut ways = Ways { graph, price, least: Vec::with_capacity(graph.nodes()) };
        for node in graph.monitor.paced_by(0..graph.nodes() as u32, |_| 8) {
            let least = graph.edges_from(node).iter().map(|edge| ways.by(edge)).min();
            ways.least.push(least.unwrap_or_default());
        }
        ways
    }

    #[inline(always)]
    fn by(&self, edge: &Edge) -> Price {
        let own = self.graph.option_of(edge).map_or(Price::default(), &self.price);
        self.least[edge.to as usize] + edge.factor().map_or(own, |factor| self.least[factor])
    }

    /// The cheapest solution with these `turns`, the last first: each a place in it, and the number of the edge there.
    fn solution(&self, mut turns: &[(usize, usize)]) -> Vec<&'a Edge> {
        let (mut solution, mut pending) = (Vec::new(), vec![self.graph.root() as usize]);
        while let Some(node) = pending.pop() {
            let edges = self.graph.edges_from(node as u32);
            let edge = match turns.split_last() {
                Some((&(at, number), earlier)) if at == solution.len() && node > 0 => {
                    turns = earlier;
                    edges.get(number)
                }
                _ => edges.iter().min_by_key(|edge| (self.by(edge), edge.option)),
            };
            pending.extend(
                edge.iter().flat_map(|edge| [edge.to as usize].into_iter().chain(edge.factor())),
            );
            solution.extend(edge);
        }
        solution
    }
}
