//! Dividing a graph by the marked options that its solutions use.

use super::{Edge, Edges, Graph, NoRoom};
use crate::OptionId;

/// Walking a path takes about as long as this many edges of a question.
const EDGES_PER_PATH: u64 = 30;

impl Graph {
    /// Whether the paths are so few that walking them beats dividing the graph by `options` options.
    pub fn is_walkable(&self, options: usize) -> bool {
        self.count()
            <= ((2 + options as u64) * self.edges().len() as u64 * 10 / EDGES_PER_PATH).into()
    }

    /// The options that some solution has, of those that are `marked`.
    pub fn options_among(&self, marked: impl Fn(OptionId) -> bool) -> Vec<OptionId> {
        let mut is_used = vec![false; self.options + 1];
        self.pass().for_each(|edge| is_used[edge.option.index().min(self.options)] = true);
        (0..self.options as u32)
            .map(OptionId)
            .filter(|&option| is_used[option.index()] && marked(option))
            .collect()
    }

    /// The graphs of the solutions with `option` and of those without.
    pub fn divide(self, option: OptionId) -> Result<[Graph; 2], NoRoom> {
        let has_it = |edge: &Edge| self.option_of(edge) == Some(option);
        // No solution has an option twice, so a node that leads to it is never beside it or after it.
        let mut is_before = vec![false; self.nodes()];
        let leads = |edge: &Edge, is_before: &[bool]| {
            has_it(edge) || edge.children().any(|node| is_before[node])
        };
        self.pass().for_each(|edge| is_before[edge.from as usize] |= leads(edge, &is_before));
        let is_used = is_before[self.root() as usize];
        let only = |is_with: bool| {
            let with = |edge: &Edge| {
                is_used && (!is_before[edge.from as usize] || leads(edge, &is_before))
            };
            let edges = self
                .pass()
                .filter(|edge| if is_with { with(edge) } else { !has_it(edge) })
                .copied()
                .collect();
            Graph::pruned(edges, self.nodes(), self.options, 0, &self.monitor)
        };
        let halves = [true, false].map(only);
        let bytes = |graph: &Graph| Graph::bytes_for(graph.nodes(), graph.edges().len());
        let memory = self.room_after(halves.iter().map(bytes).sum())?;
        Ok(halves.map(|mut half| {
            half.memory = memory.saturating_add(bytes(&half) + bytes(&self));
            half
        }))
    }
}
