//! Usage and ranks on a graph that is too large to hold, and is made again a slice at a time.
//!
//! The slices lie end to end, and the *exits* of one are the *entries* of the next. The ways from the root to
//! every entry are known from a count. Going through the slices backwards gives the ways on to the end.

use super::number::{Number, paths_from, paths_to_end_from, with_number};
use super::rank::Descent;
use super::{Graph, Ranked, Ranks};
use crate::Count;

pub(crate) trait Slices {
    /// The number of solutions, and of slices.
    fn total(&self) -> &Count;
    fn count(&self) -> usize;

    /// A graph whose first nodes are the exits, and the ways to its last nodes, which are the entries. Some of its
    /// nodes may be in no solution.
    fn graph(&mut self, slice: usize) -> (Graph, Vec<Count>);
}

impl dyn Slices + '_ {
    /// Adds to each option's count the solutions that use it.
    pub fn add_usage(&mut self, usage: &mut [Count]) {
        with_number!(self.total().bits(), N => {
            let mut exits = vec![N::from(1u32)];
            for slice in (0..self.count()).rev() {
                let (graph, entries) = self.graph(slice);
                let mut to_end = paths_to_end_from(&graph, exits);
                let from_root = paths_from(&graph, entries.iter().map(N::of));
                graph.add_products(&from_root, &to_end, self.total().bits(), usage);
                exits = to_end.split_off(to_end.len() - entries.len());
            }
        })
    }

    pub fn ranked(&mut self, ranks: Ranks) -> Ranked {
        let total = self.total().clone();
        let ranks = if total.is_zero() { Vec::new() } else { ranks(&total) };
        let mut solutions = vec![Vec::new(); ranks.len()];
        with_number!(total.bits(), N => {
            let mut exits = vec![vec![N::from(1u32)]];
            for slice in (1..self.count()).rev() {
                let (graph, entries) = self.graph(slice);
                let mut to_end = paths_to_end_from(&graph, exits[exits.len() - 1].clone());
                exits.push(to_end.split_off(to_end.len() - entries.len()));
            }
            let mut descents = Vec::from_iter(ranks.iter().zip(0..).map(|(rank, draw)| Descent { node: 0, rank: N::of(rank), draw }));
            for (slice, exits) in exits.into_iter().rev().enumerate() {
                let (graph, entries) = self.graph(slice);
                let to_end = paths_to_end_from(&graph, exits);
                descents.iter_mut().for_each(|descent| descent.node += (to_end.len() - entries.len()) as u32);
                descents = graph.descend(&to_end, descents, &mut solutions);
            }
        });
        (total, solutions)
    }
}
