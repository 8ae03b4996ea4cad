//! The forward pass: every state that the root reaches, with its subsets and its incoming edges.
//!
//! Each layer is divided into parts by a hash of the state, one part for each thread. A thread
//! merges the messages that were sent to its part into states, and sends each state's children to
//! the parts of later layers. So threads share nothing that changes, and meet once a layer.

use rayon::prelude::*;

use super::Sweep;
use super::subsets::{Set, Sets};
use crate::cover::bits::{Bits, ones};
use crate::cover::cpu::vectorised;
use crate::cover::layout::{Fits, Isolation};

/// More parts a layer would mean more half-empty outboxes than they are worth.
const MAX_WORKERS: usize = 16;
/// Fewer messages than this are not worth handing to another thread.
const MESSAGES_PER_THREAD: usize = 200;
/// States whose children are gathered before any is sent.
const BATCH: usize = 16;

/// The end of a list of edges.
pub(super) const NO_EDGE: u32 = u32::MAX;

/// A placement, and the state that it was applied to.
#[derive(Clone, Copy, Default)]
pub(super) struct Source {
    pub state: u32,
    pub part: u16,
    pub placement: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub source: Source,
    /// Another edge into the same state.
    pub next: u32,
}

/// Some states of one layer.
pub(super) struct Part {
    /// For each state, the subsets that reach it and its last edge.
    pub reach: Sets,
    pub last_edges: Vec<u32>,
    pub edges: Vec<Edge>,
}

/// All parts, layer by layer. The first holds the root alone.
pub(super) struct Reached {
    pub parts: Vec<Part>,
    /// The parts from this one on hold states without a free cell.
    pub first_finished: usize,
    pub bytes: usize,
}

#[derive(Clone, Copy)]
struct Message<const W: usize> {
    state: Bits<W>,
    source: Source,
}

/// What a placement does to a state.
struct Move<const W: usize> {
    mask: Bits<W>,
    step: u32,
    spare: u32,
}

/// What stays the same throughout the pass.
struct Rules<'a, const W: usize> {
    sweep: &'a Sweep<'a>,
    moves: Vec<Move<W>>,
    /// The cells that count towards areas.
    board: Bits<W>,
    /// The pieces that are counted in the state, with their areas.
    packed_pieces: Vec<(usize, usize)>,
    workers: usize,
}

pub(super) fn run<const W: usize>(sweep: &Sweep) -> Option<Reached> {
    let layout = sweep.packing.layout;
    let rules = Rules::<W>::new(sweep);
    let mut workers: Vec<Worker<W>> = (0..rules.workers).map(|_| Worker::new(&rules)).collect();
    let mut parts = Vec::with_capacity((layout.cell_count + 1) * rules.workers);
    let mut bytes = 0;
    for cell in 0..=layout.cell_count {
        let boxes = cell * rules.workers..(cell + 1) * rules.workers;
        let mail = |at| workers.iter_mut().map(|w| std::mem::take(&mut w.outboxes[at])).collect();
        let inboxes: Vec<Vec<Vec<Message<W>>>> = boxes.map(mail).collect();
        let messages: usize = inboxes.iter().flatten().map(Vec::len).sum();
        let waiting: usize = workers.iter().flat_map(|w| &w.outboxes).map(Vec::len).sum();
        // At worst each message becomes a state, held once in scratch space and once in its part.
        let worst = (waiting + 2 * messages) * size_of::<Message<W>>() + messages * 96;
        let room = sweep.memory.checked_sub(bytes + worst)? / size_of::<Message<W>>();
        if sweep.monitor.is_cancelled() || messages >= NO_EDGE as usize {
            return None;
        }
        let jobs = workers.par_iter_mut().zip(inboxes).enumerate();
        let layer: Vec<Option<Part>> = jobs
            .with_min_len(rules.workers * MESSAGES_PER_THREAD / messages.max(1))
            .map(|(index, (worker, inbox))| {
                let job = Job { cell, part: parts.len() + index, room: room / rules.workers };
                vectorised(
                    #[inline(always)]
                    || worker.process(&rules, job, inbox, &parts),
                )
            })
            .collect();
        for part in layer {
            let part = part?;
            sweep.monitor.add_work(part.last_edges.len() as u64, part.edges.len() as u64);
            bytes += part.last_edges.len() * (size_of::<Set>() + 4) + size_of_val(&part.edges[..]);
            parts.push(part);
        }
        sweep.monitor.advance(0.8 / (layout.cell_count + 1) as f64);
    }
    Some(Reached { first_finished: parts.len() - rules.workers, parts, bytes })
}

impl<'a, const W: usize> Rules<'a, W> {
    fn new(sweep: &'a Sweep) -> Self {
        let layout = sweep.packing.layout;
        let moves = layout.placements.iter().enumerate().map(|(index, placement)| Move {
            mask: sweep.packing.mask(index),
            step: sweep.subsets.step(placement.piece) as u32,
            spare: placement.spare as u32,
        });
        let pieces = layout.counters.iter().enumerate().filter(|(_, counter)| counter.is_piece);
        let packed = pieces.filter(|&(counter, _)| !sweep.subsets.tracks(counter));
        Rules {
            sweep,
            moves: moves.collect(),
            board: (0..layout.area).collect(),
            packed_pieces: packed.map(|(counter, piece)| (counter, piece.area.0)).collect(),
            workers: rayon::current_num_threads().min(MAX_WORKERS),
        }
    }

    /// The least area of a subset that reaches `state` without overspending on fillers.
    #[inline(always)]
    fn least_area(&self, state: &Bits<W>) -> isize {
        let packing = &self.sweep.packing;
        let packed =
            self.packed_pieces.iter().map(|&(piece, area)| packing.used(piece, state) * area);
        let covered = (self.board & !*state).len();
        covered as isize - (packed.sum::<usize>() + packing.layout.spare) as isize
    }
}

struct Job {
    cell: usize,
    part: usize,
    /// The messages that it may send.
    room: usize,
}

/// One thread's scratch space, and the messages it has sent to each part.
struct Worker<const W: usize> {
    slots: Vec<u32>,
    states: Vec<Bits<W>>,
    reach: Vec<Set>,
    last_edges: Vec<u32>,
    outboxes: Vec<Vec<Message<W>>>,
}

impl<const W: usize> Worker<W> {
    fn new(rules: &Rules<W>) -> Self {
        let parts = (rules.sweep.packing.layout.cell_count + 1) * rules.workers;
        let (slots, states, reach, last_edges) = Default::default();
        Worker { slots, states, reach, last_edges, outboxes: vec![Vec::new(); parts] }
    }

    #[inline(always)]
    fn process(
        &mut self,
        rules: &Rules<W>,
        job: Job,
        inbox: Vec<Vec<Message<W>>>,
        parts: &[Part],
    ) -> Option<Part> {
        let packing = &rules.sweep.packing;
        let (mut count, edges) = self.merge(rules, inbox, parts);
        if job.part == 0 {
            (self.states[0], self.reach[0]) = (packing.root(), Bits([1, 0, 0, 0]));
            (self.last_edges[0], count) = (NO_EDGE, 1);
        }
        if job.cell == packing.layout.cell_count {
            for (state, reach) in self.states.iter().zip(&mut self.reach).take(count) {
                let is_solved = packing.is_solved(state);
                *reach = if is_solved { *reach & rules.sweep.subsets.complete } else { Set::EMPTY };
            }
        } else if count > 0 {
            self.expand(rules, job, count)?;
        }
        let reach = Sets::new(self.reach[..count].iter().copied());
        Some(Part { reach, last_edges: self.last_edges[..count].to_vec(), edges })
    }

    /// Makes one state of all messages about it. Returns the number of states, and their edges.
    #[inline(always)]
    fn merge(
        &mut self,
        rules: &Rules<W>,
        inbox: Vec<Vec<Message<W>>>,
        parts: &[Part],
    ) -> (usize, Vec<Edge>) {
        let messages: usize = inbox.iter().map(Vec::len).sum();
        let size = (2 * messages + 2).next_power_of_two();
        self.slots.clear();
        self.slots.resize(size, u32::MAX);
        let (mut count, mut edges) = (0, Vec::with_capacity(messages));
        for batch in inbox.iter().flat_map(|sent| sent.chunks(256)).chain([&[][..]]) {
            if self.states.len() <= count + batch.len() {
                self.states.resize(count + 512, Bits::EMPTY);
                self.reach.resize(count + 512, Set::EMPTY);
                self.last_edges.resize(count + 512, NO_EDGE);
            }
            let (slots, states) = (&mut self.slots[..], &mut self.states[..]);
            let reach = &mut self.reach[..states.len()];
            let last_edges = &mut self.last_edges[..states.len()];
            for &Message { state, source } in batch {
                // The state is written down as a new one first, and an empty slot finds that
                // copy. Whether it was new is then no branch, which would be a coin toss.
                (states[count], reach[count], last_edges[count]) = (state, Set::EMPTY, NO_EDGE);
                let mut slot = (state.scramble() >> 1 >> (63 - size.ilog2())) as usize;
                let index = loop {
                    let index = (slots[slot] as usize).min(count);
                    if states[index] == state {
                        break index;
                    }
                    slot = (slot + 1) & (size - 1);
                };
                slots[slot] = index as u32;
                count += usize::from(index == count);

                let step = &rules.sweep.subsets.steps
                    [rules.moves[source.placement as usize].step as usize];
                let arriving = parts[source.part as usize].reach.after(source.state as usize, step);
                reach[index] = reach[index] | arriving;
                let next = std::mem::replace(&mut last_edges[index], edges.len() as u32);
                edges.push(Edge { source, next });
            }
        }
        (count, edges)
    }

    /// Sends every child that some subset of the first `count` states can afford.
    #[inline(always)]
    fn expand(&mut self, rules: &Rules<W>, job: Job, count: usize) -> Option<()> {
        let Sweep { packing, subsets, .. } = rules.sweep;
        let isolation = Isolation::new(packing.layout, job.cell);
        let mut least_areas = Vec::with_capacity(count);
        for (state, reach) in self.states.iter().zip(&mut self.reach).take(count) {
            let least = rules.least_area(state);
            *reach = *reach & subsets.able(0, least + isolation.of(state).count_ones() as isize);
            least_areas.push(least as i16);
        }
        let mut children = [Message { state: Bits::EMPTY, source: Source::default() }; 64 * BATCH];
        let mut sent = 0;
        for fits in Fits::for_layer(packing, job.cell) {
            let moves = &rules.moves[fits.first..];
            for (batch, least_areas) in least_areas.chunks(BATCH).enumerate() {
                let mut kept = 0;
                for (index, &least) in (batch * BATCH..).zip(least_areas) {
                    let (state, reach) = (self.states[index], self.reach[index]);
                    for bit in ones(fits.of(&state)) {
                        let Move { mask, step, spare } = moves[bit];
                        let child = state - mask;
                        let spent = spare + isolation.of(&child).count_ones();
                        let able = subsets.able(step as usize, least as isize + spent as isize);
                        let placement = (fits.first + bit) as u16;
                        let source =
                            Source { state: index as u32, part: job.part as u16, placement };
                        children[kept % (64 * BATCH)] = Message { state: child, source };
                        kept += usize::from(!(reach & able).is_empty());
                    }
                }
                for child in &children[..kept] {
                    let layer = child.state.first().min(packing.layout.cell_count);
                    let worker =
                        (((child.state.scramble() >> 24) as u16 as usize) * rules.workers) >> 16;
                    self.outboxes[layer * rules.workers + worker].push(*child);
                }
                sent += kept;
                if sent > job.room {
                    return None;
                }
            }
        }
        Some(())
    }
}
