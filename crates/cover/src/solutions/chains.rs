//! Making graphs of solutions that come one at a time.

use super::{Edge, Graph, NoRoom};
use crate::{Monitor, OptionId};

/// A graph of this many edges stays in the cache, and is small beside any memory limit.
const MOST_EDGES: usize = 1 << 12;

/// Solutions that are waiting to be asked about, each as a chain from the root to node 0.
pub(crate) struct Chains<'a> {
    ask: &'a dyn Fn(Graph) -> Result<(), NoRoom>,
    monitor: &'a Monitor,
    edges: Vec<Edge>,
    /// The first node of each chain.
    heads: Vec<u32>,
}

impl<'a> Chains<'a> {
    pub fn new(ask: &'a dyn Fn(Graph) -> Result<(), NoRoom>, monitor: &'a Monitor) -> Self {
        Chains { ask, monitor, edges: Vec::new(), heads: Vec::new() }
    }

    pub fn push(&mut self, solution: &[OptionId]) {
        let mut to = 0;
        for &option in solution.iter().rev() {
            let from = self.edges.len() as u32 + 1;
            self.edges.push(Edge { from, to, option });
            to = from;
        }
        self.heads.push(to);
        if self.edges.len() + self.heads.len() >= MOST_EDGES {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        let (mut edges, blank) = (std::mem::take(&mut self.edges), OptionId(u32::MAX - 1));
        let options = edges.iter().map(|edge| edge.option.index() + 1).max().unwrap_or(0);
        let from = edges.len() as u32 + 1;
        edges.extend(self.heads.drain(..).map(|to| Edge { from, to, option: blank }));
        let graph = Graph::from_edges(edges, options, usize::MAX, self.monitor);
        (self.ask)(graph).expect("the graph may take any memory");
    }
}
