//! The graph of a problem's solutions.
//!
//! Edges always lead to a lower node: the root is the last, and node 0 is the end. A node's solutions are the
//! sum over its edges. An edge has an option, is blank, or has a *factor*: another lower node, whose solutions
//! are each combined with those of the node that it leads to. Without factors, the solutions are the paths.
//! Every node is in some solution, and no solution has an option twice.

use std::ops::Range;

use rayon::prelude::*;

use crate::lists::Lists;
use crate::{Monitor, OptionId};

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: u32,
    pub to: u32,
    /// Past the problem's last option, the edge is blank.
    pub option: OptionId,
}

impl Default for Edge {
    fn default() -> Self {
        Edge { from: 0, to: 0, option: Graph::PASS }
    }
}

/// The options from here on stand for factors, but for the last few, which are blank.
const FACTORS: Range<u32> = 1 << 31..u32::MAX - 1;

impl Edge {
    pub fn product(from: u32, to: u32, factor: u32) -> Self {
        Edge { from, to, option: OptionId(FACTORS.start + factor) }
    }

    #[inline(always)]
    pub fn factor(&self) -> Option<usize> {
        FACTORS.contains(&self.option.0).then(|| (self.option.0 - FACTORS.start) as usize)
    }

    /// The nodes that it depends on.
    #[inline(always)]
    pub fn children(&self) -> impl Iterator<Item = usize> + use<> {
        self.factor().into_iter().chain([self.to as usize])
    }
}

/// The order of the ranks, in a graph that has all the solutions.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Whole {
    FirstLayout,
    NarrowerLayout,
    Products,
}

/// A question to a [`Graph`] needs more memory than is left. The search then hands over smaller graphs.
#[derive(Debug)]
pub struct NoRoom;

/// A graph that need not be held whole.
pub(crate) trait Edges {
    fn nodes(&self) -> usize;

    /// Every edge, after all that leave the node it leads to.
    fn for_each(&self, visit: impl FnMut(Edge));
}

/// Some solutions of a problem, as the paths of a graph. [`Solver::ask`](crate::Solver::ask) gives them.
///
/// ```
/// use std::sync::Mutex;
/// use dlx_cover::{Count, Graph, NoRoom, Problem, Solver, locked};
///
/// // The solutions that have the first option.
/// let problem: Problem = "a b \n a \n b \n b \n a b".parse()?;
/// let ask = |total: &Mutex<Count>, graph: Graph| -> Result<(), NoRoom> {
///     let [with, _without] = graph.divide(problem.option(0).unwrap())?;
///     *locked(total) += &with.count();
///     Ok(())
/// };
/// assert_eq!(*locked(&Solver::new().ask(&problem, Mutex::default, ask)?), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Graph {
    /// In the order of the nodes that they leave. Node `n` has those from `starts[n]` to the next.
    edges: Vec<Edge>,
    starts: Vec<u32>,
    /// The options of the problem.
    pub(super) options: usize,
    /// The bytes that it and a question together may take.
    pub(super) memory: usize,
    /// Set if it is known to have all the solutions.
    pub(crate) whole: Option<Whole>,
    pub(super) has_products: bool,

    /// What stops a question.
    pub(super) monitor: Monitor,
}

/// The size of a run of nodes that one thread can fill in.
pub(crate) struct Share {
    pub nodes: usize,
    pub edges: usize,
}

/// A graph with fewer edges is not worth handing to other threads.
pub(super) const EDGES_PER_THREAD: usize = 1000;
/// About what a question takes for each node, in a tally that has a few marks on each path.
const QUESTION_BYTES_PER_NODE: usize = 64;

impl Graph {
    /// The option of an edge that is its node's only way on, in every graph of a search.
    pub(crate) const PASS: OptionId = OptionId(u32::MAX);

    /// The graph of these runs of nodes, which follow node 0. `fill` appends the edges of one.
    pub(crate) fn from_shares(
        shares: &[Share],
        options: usize,
        memory: usize,
        monitor: &Monitor,
        fill: impl Fn(usize, &mut Vec<Edge>) + Sync,
    ) -> Graph {
        let edge_count = shares.iter().map(|share| share.edges).sum();
        let mut edges = vec![Edge { from: 0, to: 0, option: OptionId(0) }; edge_count];
        let mut starts = vec![0; 2 + shares.iter().map(|share| share.nodes).sum::<usize>()];
        let (mut edges_left, mut ends_left) = (&mut edges[..], &mut starts[2..]);
        let (mut jobs, mut node, mut edge) = (Vec::new(), 1, 0);
        for share in shares {
            let (edges, ends);
            ((edges, edges_left), (ends, ends_left)) =
                (edges_left.split_at_mut(share.edges), ends_left.split_at_mut(share.nodes));
            jobs.push((node, edge, edges, ends));
            (node, edge) = (node + share.nodes as u32, edge + share.edges as u32);
        }
        let jobs = jobs.into_par_iter().enumerate();
        let jobs = jobs.with_min_len(shares.len() * EDGES_PER_THREAD / edge_count.max(1) + 1);
        jobs.for_each_init(Vec::new, |unsorted, (share, (first_node, first_edge, edges, ends))| {
            monitor.spend(edges.len());
            unsorted.clear();
            unsorted.reserve_exact(edges.len());
            fill(share, unsorted);
            unsorted.iter().for_each(|edge| ends[(edge.from - first_node) as usize] += 1);
            let mut start = first_edge;
            ends.iter_mut().for_each(|count| (*count, start) = (start, start + *count));
            for edge in unsorted {
                let next = &mut ends[(edge.from - first_node) as usize];
                edges[(*next - first_edge) as usize] = *edge;
                *next += 1;
            }
        });
        Graph {
            edges,
            starts,
            options,
            memory,
            whole: None,
            has_products: false,
            monitor: monitor.clone(),
        }
    }

    /// The graph of these edges, which are in the order of the nodes that they leave.
    pub(crate) fn from_edges(
        edges: Vec<Edge>,
        options: usize,
        memory: usize,
        monitor: &Monitor,
    ) -> Graph {
        let mut starts = vec![0; edges.last().map_or(0, |edge| edge.from as usize) + 2];
        (1..).zip(&edges).for_each(|(end, edge)| starts[edge.from as usize + 1] = end);
        Graph {
            edges,
            starts,
            options,
            memory,
            whole: None,
            has_products: false,
            monitor: monitor.clone(),
        }
    }

    /// The graph of so many nodes and of these edges, in any order. Its questions may take any memory.
    pub(crate) fn from_unsorted(
        nodes: usize,
        edges: impl Iterator<Item = Edge> + Clone,
        options: usize,
        monitor: &Monitor,
    ) -> Graph {
        let (edges, starts) =
            Lists::grouped(nodes, monitor.paced(edges).map(|edge| (edge.from, edge))).into_parts();
        Graph { edges, starts, ..Graph::from_edges(Vec::new(), options, usize::MAX, monitor) }
    }

    /// The graph of those of the edges that are in some solution. They are in the order of the nodes that they
    /// leave, and the last of the `nodes` is the root.
    pub(crate) fn pruned(
        mut edges: Vec<Edge>,
        nodes: usize,
        options: usize,
        memory: usize,
        monitor: &Monitor,
    ) -> Graph {
        let (mut finishes, mut is_reached, pace) =
            (vec![false; nodes], vec![false; nodes], monitor.pace());
        (finishes[0], is_reached[nodes - 1]) = (true, true);
        edges.retain(|edge| {
            pace.step(2);
            let is_sound = edge.children().all(|node| finishes[node]);
            finishes[edge.from as usize] |= is_sound;
            is_sound
        });
        for edge in monitor.paced(edges.iter().rev()) {
            edge.children().for_each(|node| is_reached[node] |= is_reached[edge.from as usize]);
        }
        let (mut numbers, mut next, mut has_products) = (vec![0; nodes], 0, false);
        edges.retain(|edge| is_reached[edge.from as usize]);
        for edge in monitor.paced(edges.iter_mut()) {
            next += u32::from(numbers[edge.from as usize] == 0);
            numbers[edge.from as usize] = next;
            (edge.from, edge.to) = (next, numbers[edge.to as usize]);
            if let Some(factor) = edge.factor() {
                (*edge, has_products) = (Edge::product(edge.from, edge.to, numbers[factor]), true);
            }
        }
        edges.shrink_to_fit();
        Graph { has_products, ..Graph::from_edges(edges, options, memory, monitor) }
    }

    /// The graph with each option `o` as `names[o]`, and the `taken` ones on every path.
    pub(crate) fn renamed(mut self, names: &[OptionId], taken: &[OptionId]) -> Graph {
        for edge in self.edges.iter_mut().filter(|edge| edge.factor().is_none()) {
            edge.option = names.get(edge.option.index()).copied().unwrap_or(Graph::PASS);
        }
        for &option in taken {
            if self.root() > 0 {
                self.edges.push(Edge { from: self.root() + 1, to: self.root(), option });
                self.starts.push(self.edges.len() as u32);
            }
        }
        self.options =
            names.iter().chain(taken).map(|option| option.index() + 1).max().unwrap_or(0);
        self
    }

    pub(crate) fn bytes_for(nodes: usize, edges: usize) -> usize {
        nodes * size_of::<u32>() + edges * size_of::<Edge>()
    }

    /// About what the graph and a question take together.
    pub(crate) fn bytes_to_ask(&self) -> usize {
        Self::bytes_for(self.nodes(), self.edges.len()) + self.nodes() * QUESTION_BYTES_PER_NODE
    }

    pub(super) fn has_no_limit(&self) -> bool {
        self.memory == usize::MAX
    }

    /// The bytes that are left once a question has taken these.
    pub(super) fn room_after(&self, bytes: usize) -> Result<usize, NoRoom> {
        self.memory
            .checked_sub(bytes + Self::bytes_for(self.nodes(), self.edges.len()))
            .ok_or(NoRoom)
    }

    /// Node 0 if there is no solution.
    pub(crate) fn root(&self) -> u32 {
        self.nodes() as u32 - 1
    }

    /// The edges in either order, for a pass that the monitor can stop.
    #[inline(always)]
    pub(super) fn pass(&self) -> impl DoubleEndedIterator<Item = &Edge> {
        self.edges.chunks(1 << 12).inspect(|edges| self.monitor.spend(edges.len())).flatten()
    }

    pub(crate) fn edges(&self) -> &[Edge] {
        &self.edges
    }

    #[inline(always)]
    pub(crate) fn edges_from(&self, node: u32) -> &[Edge] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    #[inline(always)]
    pub(crate) fn option_of(&self, edge: &Edge) -> Option<OptionId> {
        (edge.option.index() < self.options).then_some(edge.option)
    }
}

impl Edges for Graph {
    fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    fn for_each(&self, visit: impl FnMut(Edge)) {
        self.pass().copied().for_each(visit);
    }
}
