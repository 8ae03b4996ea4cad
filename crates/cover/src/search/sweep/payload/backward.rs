//! The backward pass: of all that the root reaches, what can also finish.
//!
//! A state that can finish is a *finisher*. Each of its subsets that both reaches it and can finish
//! is a node of the graph, and each track that such a subset can take is an edge.

use std::ops::Range;

use rayon::prelude::*;

use super::Outcome;
use super::pointers::{BackPointers, Record};
use super::tracks::{AT_ONCE, Track, Tracks};
use crate::bits::Bits;
use crate::cpu::vectorised;
use crate::search::Job;
use crate::search::sweep::subsets::{Set, Sets};
use crate::solutions::{Edge, Edges, Graph, Share, count_paths};
use crate::{Count, Monitor};

/// Fewer tracks than this are not worth handing to another thread.
const TRACKS_PER_THREAD: usize = 1000;

/// The finishers of one part, numbered from 1.
#[derive(Default)]
struct Pruned {
    /// By finisher: its subsets, and the number in this part of the first node in each word. At
    /// the end there are no such numbers, for all of it is the one node 0.
    subsets: Sets,
    firsts: Vec<[u32; 4]>,
    /// The number of the part's first node, and how many it has.
    first_node: usize,
    nodes: usize,
    /// The tracks that lead to its finishers, until the pass ends; and for the other end
    /// of those, the runs of them that leave this part, each with the part that has it.
    incoming: Tracks,
    leads: Vec<(usize, Range<usize>)>,
    /// Those of them that some subset can finish by.
    outgoing: Tracks,
    edges: usize,
}

/// By record of the back pointers.
pub(super) struct Finishers(Vec<Pruned>);

impl Finishers {
    /// Follows the back pointers, and frees the parts from `mark` on.
    pub fn find(pointers: &mut BackPointers, mark: usize, job: &Job) -> Result<Self, Outcome> {
        let mut parts: Vec<Pruned> = pointers.records.iter().map(|_| Pruned::default()).collect();
        let earlier: usize = pointers.records[..mark].iter().map(|record| record.bytes).sum();
        let (mut end, mut nodes, mut bytes) = (parts.len(), 1, 0);
        for layer in (0..pointers.layers.len()).rev() {
            let start = pointers.layers[layer];
            let (current, later) = parts[start..].split_at_mut(end - start);
            let records = &pointers.records[start..end];
            let prune = |(part, record): (&mut Pruned, &Record)| {
                job.monitor.spend(record.incoming.len());
                vectorised(
                    #[inline(always)]
                    || part.prune(record, pointers, later, end),
                )
            };
            let tracks: usize = records.iter().map(|record| record.incoming.len()).sum();
            match tracks < TRACKS_PER_THREAD {
                true => current.iter_mut().zip(records).for_each(prune),
                false => current.par_iter_mut().zip(records).for_each(prune),
            }
            for at in start..end {
                let (earlier, [part, ..]) = parts.split_at_mut(at) else { continue };
                (part.first_node, nodes) = (nodes, nodes + part.nodes);
                bytes += part.bytes();
                part.incoming.runs().for_each(|(from, run)| earlier[from].leads.push((at, run)));
                pointers.leave(at, mark, part.nodes > 0);
            }
            let held = bytes + pointers.bytes - earlier;
            if bytes > job.memory / 8 && held > job.memory {
                return Err(Outcome::NoRoom { bytes: 2 * held });
            }
            end = start;
        }
        parts.iter_mut().for_each(|part| part.incoming = Tracks::default());
        Ok(Finishers(parts))
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(Pruned::bytes).sum()
    }

    pub fn nodes(&self) -> usize {
        1 + self.0.iter().map(|part| part.nodes).sum::<usize>()
    }

    fn edges(&self) -> usize {
        self.0.iter().map(|part| part.edges).sum()
    }

    pub fn can_be_numbered(&self) -> bool {
        self.edges() < 1 << 31
    }

    pub fn graph_bytes(&self) -> usize {
        let largest = self.0.iter().map(|part| part.edges).max().unwrap_or(0);
        Graph::bytes_for(self.nodes(), self.edges() + largest * rayon::current_num_threads().min(4))
    }

    /// The number of solutions, without making their graph.
    pub fn count(&self, pointers: &BackPointers, monitor: &Monitor) -> Count {
        count_paths(&Unbuilt { parts: &self.0, nodes: self.nodes(), pointers, monitor })
    }

    /// The graph, on which questions may take the job's memory with its own.
    pub fn into_graph(self, pointers: &BackPointers, job: &Job) -> Graph {
        let mut ordered: Vec<&Pruned> = self.0.iter().filter(|part| part.nodes > 0).collect();
        ordered.sort_by_key(|part| part.first_node);
        let shares: Vec<Share> =
            ordered.iter().map(|p| Share { nodes: p.nodes, edges: p.edges }).collect();
        Graph::from_shares(
            &shares,
            pointers.option_count,
            job.memory,
            job.monitor,
            |share, edges| {
                vectorised(
                    #[inline(always)]
                    || {
                        ordered[share].for_each_edge(
                            pointers,
                            &self.0,
                            #[inline(always)]
                            |edge| edges.push(edge),
                        )
                    },
                );
            },
        )
    }
}

struct Unbuilt<'a> {
    parts: &'a [Pruned],
    nodes: usize,
    pointers: &'a BackPointers,
    monitor: &'a Monitor,
}

impl Edges for Unbuilt<'_> {
    fn nodes(&self) -> usize {
        self.nodes
    }

    fn for_each(&self, mut visit: impl FnMut(Edge)) {
        vectorised(
            #[inline(always)]
            || {
                for part in self.monitor.paced_by(self.parts.iter().rev(), |part| part.edges) {
                    part.for_each_edge(self.pointers, self.parts, &mut visit);
                }
            },
        );
    }
}

impl Pruned {
    /// Finds the finishers from the leads to the `later` parts, which are numbered from `first`.
    #[inline(always)]
    fn prune(&mut self, record: &Record, pointers: &BackPointers, later: &[Pruned], first: usize) {
        if self.leads.is_empty() && !record.is_end {
            return;
        }
        // By state: its number as a finisher, or 0.
        let mut numbers = vec![0; record.states];
        if record.is_end {
            let complete = |state| record.reach(state) & pointers.complete;
            let of = |number: usize| number.checked_sub(1).map_or(Set::EMPTY, complete);
            self.subsets = Sets::of((0..record.states + 1).map(of));
            (1..).zip(&mut numbers).for_each(|(number, slot)| *slot = number);
        } else {
            self.follow(record, pointers, |part| &later[part - first], &mut numbers);
        }
        let mut incoming = Tracks::with_room(record.incoming.len());
        for (part, run) in record.incoming.runs() {
            let tracks = record.incoming.tracks[run]
                .iter()
                .map(|track| Track { to: numbers[track.to as usize], ..*track });
            incoming.add(part, tracks.map(|track| (track, track.to != 0)));
        }
        self.incoming = incoming.trimmed();
    }

    /// Keeps the leads that some subset can finish by, and numbers their states.
    #[inline(always)]
    fn follow<'a>(
        &mut self,
        record: &Record,
        pointers: &BackPointers,
        later: impl Fn(usize) -> &'a Pruned,
        numbers: &mut [u32],
    ) {
        let candidates: usize = self.leads.iter().map(|(_, run)| run.len()).sum();
        let (mut subsets, mut finishers) = (Sets::empty(candidates.min(record.states) + 1), 0);
        let (mut outgoing, mut finishing) = (Tracks::with_room(candidates), [Set::EMPTY; AT_ONCE]);
        let sets = subsets.all_mut();
        for (part, run) in std::mem::take(&mut self.leads) {
            // The sets are fetched in a loop of their own, which waits for many at once.
            for tracks in later(part).incoming.tracks[run].chunks(finishing.len()) {
                for (track, finishing) in tracks.iter().zip(&mut finishing) {
                    let before =
                        later(part).subsets.before(track.to as usize, pointers.shift(track.by));
                    *finishing = before & record.reach(track.from as usize);
                }
                let numbered = tracks.iter().zip(&finishing).map(
                    #[inline(always)]
                    |(track, &finishing)| {
                        let (number, is_useful) =
                            (&mut numbers[track.from as usize], !finishing.is_empty());
                        let is_new = u32::from(is_useful & (*number == 0));
                        finishers += is_new;
                        *number |= finishers * is_new;
                        let set = &mut sets[*number as usize];
                        *set = (Bits(*set) | finishing).0;
                        self.edges += finishing.len();
                        (Track { from: *number, ..*track }, is_useful)
                    },
                );
                outgoing.add(part, numbered);
            }
        }
        self.outgoing = outgoing.trimmed();
        subsets.truncate(finishers as usize + 1);
        self.firsts = vec![[0; 4]; subsets.len()];
        for (firsts, words) in self.firsts.iter_mut().zip(subsets.all()) {
            for (first, word) in firsts.iter_mut().zip(words) {
                *first = self.nodes as u32;
                self.nodes += word.count_ones() as usize;
            }
        }
        self.subsets = subsets;
    }

    fn bytes(&self) -> usize {
        let tracks = self.incoming.bytes() + self.outgoing.bytes();
        size_of::<Pruned>() + self.subsets.bytes() + size_of_val(&self.firsts[..]) + tracks
    }

    /// The node for one subset of a finisher.
    #[inline(always)]
    fn node(&self, finisher: u32, subset: usize) -> u32 {
        let Some(firsts) = self.firsts.get(finisher as usize) else { return 0 };
        let word = self.subsets.get(finisher as usize).0[subset / 64 % 4];
        self.first_node as u32
            + firsts[subset / 64 % 4]
            + (word & ((1 << (subset % 64)) - 1)).count_ones()
    }

    #[inline(always)]
    fn for_each_edge(
        &self,
        pointers: &BackPointers,
        parts: &[Pruned],
        mut visit: impl FnMut(Edge),
    ) {
        for (part, run) in self.outgoing.runs() {
            let target = &parts[part];
            for &Track { from, to, by } in &self.outgoing.tracks[run] {
                let (shift, option) = (pointers.shift(by), pointers.options[by as usize]);
                for subset in (target.subsets.before(to as usize, shift)
                    & self.subsets.get(from as usize))
                .iter()
                {
                    let to = target.node(to, subset + shift.distance());
                    visit(Edge { from: self.node(from, subset), to, option });
                }
            }
        }
    }
}
