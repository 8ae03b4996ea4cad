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
        // No option comes twice on a path, so no node lies both before it and after it.
        let (mut is_before, mut is_after) = (vec![false; self.nodes()], vec![false; self.nodes()]);
        for edge in self.pass() {
            is_before[edge.from as usize] |= has_it(edge) || is_before[edge.to as usize];
        }
        for edge in self.pass().rev() {
            is_after[edge.to as usize] |= has_it(edge) || is_after[edge.from as usize];
        }
        let with = self.only(|edge| {
            has_it(edge) || is_before[edge.to as usize] || is_after[edge.from as usize]
        });
        let without = self.only(|edge| !has_it(edge));
        let bytes = |edges: &Vec<Edge>| Graph::bytes_for(edges.len(), edges.len());
        let memory = self.room_after(bytes(&with) + bytes(&without))?;
        let freed = Graph::bytes_for(self.nodes(), self.edges().len());
        Ok([with, without].map(|edges| {
            let own = bytes(&edges);
            Graph::from_edges(
                edges,
                self.options,
                memory.saturating_add(own + freed),
                &self.monitor,
            )
        }))
    }

    /// The edges of the paths that have only `allowed` ones, with the nodes numbered anew.
    fn only(&self, allowed: impl Fn(&Edge) -> bool) -> Vec<Edge> {
        let (mut finishes, mut is_reached) = (vec![false; self.nodes()], vec![false; self.nodes()]);
        (finishes[0], is_reached[self.root() as usize]) = (true, true);
        for edge in self.pass().filter(|edge| allowed(edge)) {
            finishes[edge.from as usize] |= finishes[edge.to as usize];
        }
        let mut edges = Vec::new();
        for edge in self.pass().rev() {
            if is_reached[edge.from as usize] && finishes[edge.to as usize] && allowed(edge) {
                is_reached[edge.to as usize] = true;
                edges.push(*edge);
            }
        }
        edges.reverse();
        let (mut numbers, mut next) = (vec![0; self.nodes()], 0);
        for edge in &mut edges {
            next += u32::from(numbers[edge.from as usize] == 0);
            numbers[edge.from as usize] = next;
            (edge.from, edge.to) = (next, numbers[edge.to as usize]);
        }
        edges
    }
}
