//! The backward pass where no token is tracked: a state that can finish is one node of the graph.

use super::Outcome;
use super::pointers::BackPointers;
use crate::search::Job;
use crate::solutions::{Edge, Graph};

/// Follows the back pointers, and frees the parts from `mark` on. Returns the graph, and the most
/// bytes that it took to make.
pub(super) fn graph(
    pointers: &mut BackPointers,
    mark: usize,
    job: &Job,
) -> Result<(Graph, usize), Outcome> {
    // What is freed is in small blocks, which the graph cannot use.
    let held: usize = pointers.records[mark..].iter().map(|record| record.bytes).sum();
    // By part: the edges that leave it, each from the number of its state there.
    let mut leaving = vec![Vec::<Edge>::new(); pointers.records.len()];
    let tracks: usize = pointers.records.iter().map(|record| record.incoming.len()).sum();
    let mut edges = Vec::with_capacity(tracks.min(job.memory / size_of::<Edge>()));
    let (mut nodes, mut bytes) = (1, held + Graph::bytes_for(1, 0));
    for part in (0..leaving.len()).rev() {
        let (record, own) = (&pointers.records[part], std::mem::take(&mut leaving[part]));
        if own.is_empty() && !record.is_end {
            pointers.leave(part, mark, false);
            continue;
        }
        job.monitor.spend(own.len() + record.incoming.len());
        // By state: its node, or none; and where its edges start.
        let mut numbers = vec![if record.is_end { 0 } else { u32::MAX }; record.states];
        let mut starts = vec![0; record.states];
        own.iter().for_each(|edge| starts[edge.from as usize] += 1);
        let mut start = edges.len() as u32;
        for (number, count) in numbers.iter_mut().zip(&mut starts).filter(|(_, count)| **count > 0)
        {
            (*number, nodes) = (nodes, nodes + 1);
            (*count, start) = (start, start + *count);
        }
        edges.extend_from_slice(&own);
        for edge in own {
            let next = &mut starts[edge.from as usize];
            edges[*next as usize] = Edge { from: numbers[edge.from as usize], ..edge };
            *next += 1;
        }
        for (from, tracks) in record.incoming.runs() {
            let edges = record.incoming.tracks[tracks].iter().map(|track| Edge {
                from: track.from,
                to: numbers[track.to as usize],
                option: pointers.options[track.by as usize],
            });
            leaving[from].reserve(edges.len());
            leaving[from].extend(edges.filter(|edge| edge.to != u32::MAX));
        }
        pointers.leave(part, mark, true);
        bytes = held + Graph::bytes_for(nodes as usize, edges.len());
        if bytes > job.memory || edges.len() >= 1 << 31 {
            return Err(Outcome::NoRoom { bytes: 2 * bytes });
        }
    }
    edges.shrink_to_fit();
    Ok((Graph::from_edges(edges, pointers.option_count, job.memory, job.monitor), bytes))
}
