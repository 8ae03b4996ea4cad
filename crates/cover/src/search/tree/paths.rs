//! The solutions of a graph as a tree, for listing them.

use std::ops::ControlFlow;

use super::{Explorer, Prices, Tree};
use crate::Monitor;
use crate::solutions::{Edge, Edges, Graph};

/// The pending factors of products at a fork: the length of `links`, and the head of the list in
/// it.
type Factors = (usize, Option<usize>);

pub(crate) struct Paths<'a>(pub &'a Graph);

impl Tree for Paths<'_> {
    fn explorer(&self, _: &Monitor) -> Explorer<'_> {
        // For each fork: its untried edges, and how things stood before it.
        let (mut forks, mut chosen): (Vec<(&[Edge], usize, Factors)>, _) = (Vec::new(), Vec::new());
        // The factors that wait are a linked list in `links`, so that a fork can go back to an earlier one.
        let (mut links, mut waiting) = (Vec::<(u32, Option<usize>)>::new(), None);
        let (graph, mut node) = (self.0, self.0.root());
        Box::new(move |gate| {
            let follow = |edge: &Edge,
                          chosen: &mut Vec<_>,
                          links: &mut Vec<_>,
                          waiting: &mut Option<usize>| {
                chosen.extend(graph.option_of(edge));
                if let Some(factor) = edge.factor() {
                    links.push((factor as u32, waiting.replace(links.len())));
                }
                edge.to
            };
            while graph.nodes() > 1 {
                gate.node(0)?;
                loop {
                    match (graph.edges_from(node), waiting) {
                        ([only], _) => node = follow(only, &mut chosen, &mut links, &mut waiting),
                        ([], Some(link)) => (node, waiting) = links[link],
                        ([], None) => break gate.solution(&chosen)?,
                        (edges, _) => {
                            gate.fork(forks.len(), edges.len() as u32);
                            break forks.push((edges, chosen.len(), (links.len(), waiting)));
                        }
                    }
                }
                let edge = loop {
                    let Some((untried, before, factors)) = forks.last_mut() else {
                        (node, chosen, links, waiting) =
                            (graph.root(), Vec::new(), Vec::new(), None);
                        return ControlFlow::Continue(());
                    };
                    chosen.truncate(*before);
                    links.truncate(factors.0);
                    waiting = factors.1;
                    match untried.split_off_first() {
                        Some(edge) if gate.admits(forks.len() - 1) => break edge,
                        Some(_) => {}
                        None => drop(forks.pop()),
                    }
                };
                node = follow(edge, &mut chosen, &mut links, &mut waiting);
            }
            ControlFlow::Continue(())
        })
    }

    fn prices(&self) -> Prices {
        Prices { node: 20, update: 0 }
    }
}
