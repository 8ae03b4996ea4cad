//! The elimination tree of a graph, by least degree or least fill.
//!
//! To *eliminate* a vertex is to remove it and join all its neighbours. Those are its *separator*, and the one of
//! them that goes next is its parent. Any two vertices that share an edge then lie on one path to a root, so
//! different subtrees meet only in their separators.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rand::{Rng, SeedableRng};
use rustc_hash::FxHashSet;

use crate::lists::Lists;
use crate::{Monitor, Random};

/// A graph is given up at a clique or a separator of more vertices than this.
const WIDEST: usize = 128;
/// The fill of a vertex of higher degree is not worked out.
const FILL_DEGREE: usize = 40;

pub(super) struct Elimination {
    /// The vertices in the order of elimination, so that each comes before its parent, and their
    /// separators in the same order.
    pub order: Vec<u32>,
    pub separators: Lists<u32>,
    /// By vertex: its place in the order.
    pub places: Vec<u32>,
    pub work: u64,
}

impl Elimination {
    /// The graph is the union of the `cliques`. None if it is too wide, or takes more than `effort` work.
    ///
    /// Attempt 0 uses the minimum-degree rule. Later attempts use the slower minimum-fill rule, and
    /// differ in how they break near ties.
    pub fn new(
        vertices: usize,
        cliques: &Lists<u32>,
        attempt: u64,
        effort: u64,
        monitor: &Monitor,
    ) -> Option<Self> {
        let mut work: u64 = cliques.iter().map(|clique| 2 * (clique.len() as u64).pow(2)).sum();
        if work > effort || cliques.iter().any(|clique| clique.len() > WIDEST) {
            return None;
        }
        let (cliques_of, pace) = (cliques.transpose(vertices, monitor), monitor.pace());
        let (mut edges, mut met) = (FxHashSet::default(), vec![u32::MAX; vertices]);
        // Eliminated vertices are removed from these lists only lazily.
        let mut neighbours = Vec::with_capacity(vertices);
        for (vertex, own) in (0..).zip(cliques_of.iter()) {
            met[vertex as usize] = vertex;
            let members =
                own.iter().flat_map(|&clique| &cliques[clique as usize]).inspect(|_| pace.step(1));
            let own =
                Vec::from_iter(members.copied().filter(|&other| {
                    std::mem::replace(&mut met[other as usize], vertex) != vertex
                }));
            edges.extend(own.iter().filter(|&&other| other < vertex).map(|&other| (other, vertex)));
            work += 150 + 15 * own.len() as u64;
            neighbours.push((work <= effort).then_some(own)?);
        }
        let mut degrees = Vec::from_iter(neighbours.iter().map(Vec::len));
        let (mut order, mut separators, mut places) =
            (Vec::new(), Lists::new(), vec![u32::MAX; vertices]);
        // Of equal keys, the one that has waited longest goes first, which keeps the tree low.
        let (mut pending, mut keys) = (Vec::<VecDeque<u32>>::new(), vec![0; vertices]);
        let (mut changed, mut rng) =
            (Vec::from_iter(0..vertices as u32), Random::seed_from_u64(attempt));
        let mut least = 0;
        while order.len() < vertices {
            for &vertex in &changed {
                let (degree, own) = (degrees[vertex as usize], &mut neighbours[vertex as usize]);
                let mut key = degree.min(WIDEST + 1);
                if attempt > 0 && degree > FILL_DEGREE {
                    key += FILL_DEGREE.pow(2);
                } else if attempt > 0 {
                    own.retain(|&other| places[other as usize] == u32::MAX);
                    let pairs = own.iter().enumerate().flat_map(|(at, &one)| {
                        own[..at].iter().map(move |&other| (one.min(other), one.max(other)))
                    });
                    let fill = pairs.filter(|pair| !edges.contains(pair)).count();
                    key = fill
                        + degree / 2
                        + rng.random_range(0..=1 + fill / 3) * usize::from(attempt > 1);
                    work += 3 * degree.pow(2) as u64;
                    pace.step(degree.pow(2));
                }
                pending.resize_with(pending.len().max(key + 1), VecDeque::new);
                pending[key].push_back(vertex);
                (keys[vertex as usize], least) = (key, least.min(key));
            }
            let vertex = loop {
                match pending[least].pop_front() {
                    Some(vertex)
                        if places[vertex as usize] == u32::MAX
                            && keys[vertex as usize] == least =>
                    {
                        break vertex;
                    }
                    Some(_) => {}
                    None => least += 1,
                }
            };
            let degree = degrees[vertex as usize] as u64;
            work += 50 + (20 + 5 * degree) * degree;
            if degree as usize > WIDEST || work > effort {
                return None;
            }
            places[vertex as usize] = order.len() as u32;
            order.push(vertex);
            let mut separator = std::mem::take(&mut neighbours[vertex as usize]);
            separator.retain(|&other| places[other as usize] == u32::MAX);
            for (at, &one) in separator.iter().enumerate() {
                pace.step(16 + at);
                for &other in separator[..at]
                    .iter()
                    .filter(|&&other| edges.insert((one.min(other), one.max(other))))
                {
                    for (from, to) in [(one, other), (other, one)] {
                        neighbours[from as usize].push(to);
                        degrees[from as usize] += 1;
                    }
                }
            }
            separator.iter().for_each(|&other| degrees[other as usize] -= 1);
            separators.push(separator.iter().copied());
            changed = separator;
        }
        Some(Elimination { order, separators, places, work })
    }

    /// By place: the places of its children, the largest subtree first. A last list has the roots.
    pub fn children(&self) -> Lists<u32> {
        let above = self.order.len() as u32;
        let parent = |separator: &[u32]| {
            separator.iter().map(|&other| self.places[other as usize]).min().unwrap_or(above)
        };
        let (parents, mut sizes) =
            (Vec::from_iter(self.separators.iter().map(parent)), vec![1u32; self.order.len() + 1]);
        (0..parents.len()).for_each(|place| sizes[parents[place] as usize] += sizes[place]);
        let mut places = Vec::from_iter(0..above);
        places.sort_by_key(|&place| Reverse(sizes[place as usize]));
        Lists::grouped(sizes.len(), places.iter().map(|&place| (parents[place as usize], place)))
    }

    /// The vertices, each after its subtree. Large subtrees come first, so few vertices wait at any time.
    pub fn depth_first(&self) -> Vec<u32> {
        let (children, mut order) = (self.children(), Vec::new());
        let mut pending = children[self.order.len()].to_vec();
        while let Some(place) = pending.pop() {
            order.push(self.order[place as usize]);
            pending.extend(&children[place as usize]);
        }
        order.reverse();
        order
    }
}
