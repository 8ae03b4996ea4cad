//! The graph whose paths are exactly the solutions.
//!
//! A node is a state with one of its subsets, both reachable and able to finish. Node 0 is the
//! root, and arcs point back towards it, always to a lower number. The last node stands for the
//! end of all solutions, and its arcs carry no option.

use std::ops::ControlFlow;

use super::Sweep;
use super::forward::{NO_EDGE, Reached};
use super::subsets::Set;
use crate::cover::OptionId;
use crate::cover::bits::{Bits, ones};
use crate::cover::cpu::vectorised;
use crate::cover::lists::Lists;
use crate::cover::split::{Explorer, Gate, Tree};

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub to: u32,
    pub option: OptionId,
}

pub(in crate::cover) struct Graph {
    /// By node.
    pub(super) arcs: Lists<Arc>,
    /// The bytes that counting on it may use.
    pub(super) memory: usize,
}

/// The states that can finish, in the order in which the backward pass met them.
struct Live {
    /// For each, the subsets that can finish. The first is a blank.
    subsets: Vec<Set>,
    /// From the last layer to the first: a state, and its edges that are in some solution.
    order: Vec<u32>,
    edges: Lists<(u32, u16)>,
    finished: usize,
}

impl Graph {
    pub(super) fn new(sweep: &Sweep, reached: Reached) -> Option<Graph> {
        let spare_memory = sweep.memory.checked_sub(reached.bytes)?;
        let live = vectorised(
            #[inline(always)]
            || Live::new(sweep, &reached, spare_memory),
        )?;
        drop(reached);
        sweep.monitor.advance(0.05);
        let room = (sweep.memory.checked_sub(live.bytes())? / 12).min(u32::MAX as usize / 2);
        let arcs = vectorised(
            #[inline(always)]
            || live.arcs(sweep, room),
        )?;
        sweep.monitor.advance(0.05);
        let memory = sweep.memory.saturating_sub(arcs.total() * size_of::<Arc>() + arcs.len() * 4);
        Some(Graph { arcs, memory })
    }

    pub(super) fn end(&self) -> usize {
        self.arcs.len() - 1
    }

    fn walk(&self, node: usize, path: &mut Vec<OptionId>, gate: &mut Gate) -> ControlFlow<()> {
        gate.node()?;
        let depth = path.len() + 1;
        if node == 0 {
            return gate.solution(depth, path);
        }
        for arc in &self.arcs[node] {
            if gate.admits(depth + 1) {
                path.push(arc.option);
                self.walk(arc.to as usize, path, gate)?;
                path.pop();
            }
        }
        ControlFlow::Continue(())
    }
}

impl Tree for Graph {
    fn explorer(&self) -> Explorer<'_> {
        Box::new(|gate| {
            for arc in &self.arcs[self.end()] {
                if gate.admits(1) {
                    self.walk(arc.to as usize, &mut Vec::new(), gate)?;
                }
            }
            ControlFlow::Continue(())
        })
    }
}

impl Live {
    #[inline(always)]
    fn new(sweep: &Sweep, reached: &Reached, memory: usize) -> Option<Live> {
        let parts = &reached.parts;
        let placements = &sweep.packing.layout.placements;
        let steps: Vec<_> =
            placements.iter().map(|p| &sweep.subsets.steps[sweep.subsets.step(p.piece)]).collect();
        let mut live =
            Live { subsets: vec![Set::EMPTY], order: vec![], edges: Lists::new(), finished: 0 };
        // Each state's place in `subsets`, and for each part the states that have one.
        let mut places: Vec<Vec<u32>> = parts.iter().map(|p| vec![0; p.last_edges.len()]).collect();
        let mut found: Vec<Vec<u32>> = vec![Vec::new(); parts.len()];
        for (index, part) in parts.iter().enumerate().skip(reached.first_finished) {
            for state in (0..part.last_edges.len()).filter(|&at| !part.reach.get(at).is_empty()) {
                places[index][state] = live.subsets.len() as u32;
                found[index].push(state as u32);
                live.subsets.push(part.reach.get(state));
                live.finished += 1;
            }
        }
        let memory = memory.checked_sub(places.iter().map(|places| 4 * places.len()).sum())?;
        let mut useful = Vec::new();
        for (index, part) in parts.iter().enumerate().rev() {
            for state in std::mem::take(&mut found[index]) {
                let place = places[index][state as usize];
                let subsets = live.subsets[place as usize];
                let mut next = part.last_edges[state as usize];
                while next != NO_EDGE {
                    let edge = part.edges[next as usize];
                    let (from, parent) = (edge.source.part as usize, edge.source.state as usize);
                    let step = steps[edge.source.placement as usize];
                    let before = step.before(subsets) & parts[from].reach.get(parent);
                    if !before.is_empty() {
                        let slot = &mut places[from][parent];
                        if *slot == 0 {
                            *slot = live.subsets.len() as u32;
                            live.subsets.push(Set::EMPTY);
                            found[from].push(parent as u32);
                        }
                        live.subsets[*slot as usize] = live.subsets[*slot as usize] | before;
                        useful.push((*slot, edge.source.placement));
                    }
                    next = edge.next;
                }
                live.order.push(place);
                live.edges.push(useful.drain(..));
            }
            if live.bytes() > memory {
                return None;
            }
        }
        Some(live)
    }

    fn bytes(&self) -> usize {
        self.subsets.len() * (size_of::<Set>() + 28) + self.edges.total() * 8
    }

    /// Numbers the nodes and lists their arcs, unless there are more than `room`.
    #[inline(always)]
    fn arcs(&self, sweep: &Sweep, room: usize) -> Option<Lists<Arc>> {
        let placements = &sweep.packing.layout.placements;
        let nodes: usize = self.subsets.iter().map(Bits::len).sum();
        let mut arcs = Lists::with_capacity(nodes.min(room) + 2, (2 * nodes).min(room));
        // For each state, the first node in each word of its subsets.
        let mut firsts = vec![[0u32; 4]; self.subsets.len()];
        let (mut sources, mut found) = (Vec::new(), Vec::new());
        for (&place, edges) in self.order.iter().zip(self.edges.iter()).rev() {
            sources.clear();
            sources.extend(edges.iter().map(|&(parent, placement)| {
                let placement = &placements[placement as usize];
                let step = &sweep.subsets.steps[sweep.subsets.step(placement.piece)];
                let subsets = self.subsets[parent as usize] & step.before(step.leads_to());
                (parent as usize, subsets, step.distance(), placement.id)
            }));
            found.resize(found.len().max(edges.len()), Arc { to: 0, option: OptionId(0) });
            for (word, &bits) in self.subsets[place as usize].0.iter().enumerate() {
                firsts[place as usize][word] = arcs.len() as u32;
                for subset in ones(bits).map(|bit| 64 * word + bit) {
                    let mut kept = 0;
                    for &(parent, ref usable, distance, option) in &sources {
                        let before = subset.wrapping_sub(distance) % 256;
                        let below =
                            self.subsets[parent].0[before / 64] & ((1 << (before % 64)) - 1);
                        found[kept] =
                            Arc { to: firsts[parent][before / 64] + below.count_ones(), option };
                        kept += usize::from(usable.contains(before));
                    }
                    arcs.push(found[..kept].iter().copied());
                }
            }
            if arcs.total() > room {
                return None;
            }
        }
        let solved: usize = self.subsets[1..=self.finished].iter().map(Bits::len).sum();
        let ends =
            (nodes - solved..nodes).map(|to| Arc { to: to as u32, option: OptionId(u32::MAX) });
        arcs.push(ends);
        Some(arcs)
    }
}
