//! The paths of a graph as a tree, for listing them.

use crate::Monitor;
use std::ops::ControlFlow;

use super::{Explorer, Prices, Tree};
use crate::solutions::{Edge, Edges, Graph};

pub(crate) struct Paths<'a>(pub &'a Graph);

impl Tree for Paths<'_> {
    fn explorer(&self, _: &Monitor) -> Explorer<'_> {
        // For each fork: its untried edges, and the options chosen before it.
        let (mut forks, mut chosen): (Vec<(&[Edge], usize)>, _) = (Vec::new(), Vec::new());
        let (graph, mut node) = (self.0, self.0.root());
        Box::new(move |gate| {
            while graph.nodes() > 1 {
                gate.node(0)?;
                while let [only] = graph.edges_from(node) {
                    chosen.extend(graph.option_of(only));
                    node = only.to;
                }
                match graph.edges_from(node) {
                    [] => gate.solution(&chosen)?,
                    edges => {
                        gate.fork(forks.len(), edges.len() as u32);
                        forks.push((edges, chosen.len()));
                    }
                }
                let edge = loop {
                    let Some((untried, before)) = forks.last_mut() else {
                        (node, chosen) = (graph.root(), Vec::new());
                        return ControlFlow::Continue(());
                    };
                    chosen.truncate(*before);
                    match untried.split_off_first() {
                        Some(edge) if gate.admits(forks.len() - 1) => break edge,
                        Some(_) => {}
                        None => drop(forks.pop()),
                    }
                };
                chosen.extend(graph.option_of(edge));
                node = edge.to;
            }
            ControlFlow::Continue(())
        })
    }

    fn prices(&self) -> Prices {
        Prices { node: 20, update: 0 }
    }
}
