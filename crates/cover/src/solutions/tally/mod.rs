//! Counting the paths of a graph by their keys, without walking them.
//!
//! The graph is cut where about half the marks are still to come. Each node below the cut gets a list
//! of its paths to the end by key, and each node above it the same from the root. Every path crosses
//! the cut once, so a crossing edge adds the outer product of its two lists to the tally. With three
//! marks a solution, no list is longer than the marks are many.

mod products;
mod side;

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::graph::EDGES_PER_THREAD;
use super::marks::{Key, Marks};
use super::number::{Big, Number, bytes_of};
use super::{Edge, Edges, Graph, NoRoom};
use crate::lists::Lists;
use crate::{Count, Monitor, OptionId, locked, parallel};
use side::{KeyId, Side};

/// Takes counts by key out of a vector. A key may come several times.
pub(crate) type Filer<'a, K> = &'a (dyn Fn(&mut Vec<(K, Count)>) + Sync);
const FILED_AT_ONCE: usize = 2048;
/// Another thread joins in the products for so many more edges across the cut, and so much room.
const CROSSINGS_PER_THREAD: usize = 1 << 14;
const ENTRIES_PER_THREAD: usize = 1 << 19;

impl Graph {
    /// Counts the solutions by the sum of their options' marks.
    pub fn tally_by<K: Key>(
        &self,
        mark: impl Fn(OptionId) -> K,
    ) -> Result<FxHashMap<K, Count>, NoRoom> {
        let tally = Mutex::default();
        self.add_tally(&Marks::new(self.options, mark), &tally)?;
        Ok(std::mem::take(&mut locked(&tally)))
    }

    pub(crate) fn add_tally<K: Key>(
        &self,
        marks: &Marks<K>,
        tally: &Mutex<FxHashMap<K, Count>>,
    ) -> Result<(), NoRoom> {
        self.tally(marks, &|counts| {
            let mut tally = locked(tally);
            counts.drain(..).for_each(|(key, count)| *tally.entry(key).or_default() += &count);
        })
    }

    /// Hands all counts to `file`, or none.
    pub(crate) fn tally<K: Key>(&self, marks: &Marks<K>, file: Filer<K>) -> Result<(), NoRoom> {
        if self.has_products {
            file(&mut products::tally(self, marks));
            return Ok(());
        }
        let total = self.count();
        match total.to_u64() {
            Some(0) => Ok(()),
            Some(paths) if paths < u32::MAX.into() => {
                Cut::new(self, marks).tally::<u32>(&total, file)
            }
            Some(paths) if paths < u64::MAX => Cut::new(self, marks).tally::<u64>(&total, file),
            _ => Cut::new(self, marks).tally::<Big>(&total, file),
        }
    }
}

struct Cut<'a, K> {
    graph: &'a Graph,
    marks: &'a Marks<K>,
    /// For each node, the most marks on a path to the end. Below the cut it is at most `level`.
    ahead: Vec<u32>,
    level: u32,
}

impl<'a, K: Key> Cut<'a, K> {
    fn new(graph: &'a Graph, marks: &'a Marks<K>) -> Self {
        let mut ahead = vec![0u32; graph.nodes()];
        for edge in graph.pass() {
            let most = ahead[edge.to as usize] + u32::from(marks.of(edge.option) != 0);
            ahead[edge.from as usize] = ahead[edge.from as usize].max(most);
        }
        let mut cut = Cut { graph, marks, level: ahead[graph.root() as usize] / 2, ahead };
        if cut.level > 1 {
            cut.level = cut.cheapest_level();
        }
        cut
    }

    /// With many marks, the half may be far from the level at which the lists are shortest. A list has
    /// no more keys than it has paths, or than its marks can make.
    fn cheapest_level(&self) -> u32 {
        let (graph, total) = (self.graph, self.ahead[self.graph.root() as usize] as usize);
        let (mut to_end, mut from_root) = (vec![0f32; graph.nodes()], vec![0f32; graph.nodes()]);
        (to_end[0], from_root[graph.root() as usize]) = (1.0, 1.0);
        graph.pass().for_each(|edge| to_end[edge.from as usize] += to_end[edge.to as usize]);
        graph
            .pass()
            .rev()
            .for_each(|edge| from_root[edge.to as usize] += from_root[edge.from as usize]);
        let keys: Vec<f32> = (0..=total)
            .map(|marks| (self.marks.distinct.len() as f32).powi(marks as i32).min(1e30))
            .collect();
        // By level: what its nodes' lists have more if they are below the cut than above it.
        let mut extra = vec![0f64; total + 1];
        for ((&marks, to_end), from_root) in self.ahead.iter().zip(to_end).zip(from_root) {
            let marks = marks as usize;
            extra[marks] += f64::from(to_end.min(keys[marks]) - from_root.min(keys[total - marks]));
        }
        // Deeper levels gain by being below, and the others lose.
        extra[1..total].iter().take_while(|&&extra| extra <= 0.0).count() as u32
    }

    #[inline(always)]
    fn is_below(&self, node: u32) -> bool {
        self.ahead[node as usize] <= self.level
    }

    fn below<N: Number>(&self, room: usize) -> Result<Side<'a, K, N>, NoRoom> {
        let mut side = Side::<K, N>::new(&self.marks.distinct, self.ahead.len(), 0, room);
        for edge in self.graph.pass() {
            let is_plain = N::from(u32::from(self.marks.of(edge.option) == 0));
            let paths = side.unmarked[edge.to as usize].times(&is_plain);
            side.unmarked[edge.from as usize].add(&paths);
        }
        let has_list = |&node: &u32| (1..=self.level).contains(&self.ahead[node as usize]);
        for node in self
            .graph
            .monitor
            .paced_by(sifted(0..self.ahead.len() as u32, has_list).into_iter(), |_| 16)
        {
            let edges = self.graph.edges_from(node).iter();
            side.gather(node as usize, edges.map(|edge| (edge.to, self.marks.of(edge.option))))?;
        }
        Ok(side)
    }

    /// Also returns the edges that cross the cut.
    fn above<N: Number>(&self, room: usize) -> Result<(Side<'a, K, N>, Vec<Edge>), NoRoom> {
        let mut side =
            Side::<K, N>::new(&self.marks.distinct, self.ahead.len(), self.graph.root(), room);
        let edges = self.graph.edges();
        let (all, edge) = (0..edges.len() as u32, |&at: &u32| &edges[at as usize]);
        let crosses = |at: &u32| !self.is_below(edge(at).from) & self.is_below(edge(at).to);
        let crossing = sifted(all.clone(), crosses).iter().map(edge).copied().collect();
        let inside = sifted(all, |at| !self.is_below(edge(at).to));
        for edge in inside.iter().rev().map(edge) {
            let is_plain = N::from(u32::from(self.marks.of(edge.option) == 0));
            let paths = side.unmarked[edge.from as usize].times(&is_plain);
            side.unmarked[edge.to as usize].add(&paths);
        }
        // The edges point the wrong way for this side, so they are sorted by where they lead.
        let turned = self.graph.monitor.paced(inside.iter()).map(edge);
        let turned = turned.map(|edge| (edge.to, (edge.from, self.marks.of(edge.option))));
        let incoming = Lists::grouped(self.ahead.len(), turned);
        drop(inside);
        let nodes = sifted(0..self.graph.root(), |&node| !self.is_below(node)).into_iter().rev();
        for node in self.graph.monitor.paced_by(nodes, |_| 16) {
            side.gather(node as usize, incoming[node as usize].iter().copied())?;
        }
        Ok((side, crossing))
    }

    fn tally<N: Number>(&self, total: &Count, file: Filer<K>) -> Result<(), NoRoom> {
        let (graph, number) = (self.graph, bytes_of::<N>(total.bits()));
        if self.is_below(graph.root()) {
            file(&mut vec![(K::default(), total.clone())]);
            return Ok(());
        }
        // Each node has `ahead`, the start of its incoming edges, and on each side a number and a range.
        let per_node = 2 * size_of::<u32>() + 2 * (number + size_of::<(u32, u32)>());
        let room = graph.room_after(graph.nodes() * per_node + size_of_val(graph.edges()))?;
        let room = (room / 2 / (size_of::<KeyId>() + number).next_multiple_of(align_of::<N>()))
            .min(1 << 31);
        let (below, above) = match graph.edges().len() < 8 * EDGES_PER_THREAD {
            true => (self.below::<N>(room), self.above::<N>(room)),
            false => parallel::join(|| self.below(room), || self.above(room)),
        };
        let (below, (above, crossing)) = (below?, above?);

        let by_mark =
            crossing.iter().map(|edge| (self.marks.of(edge.option), (edge.from, edge.to)));
        let by_mark = Lists::grouped(self.marks.distinct.len(), by_mark);
        let room = above.room_left() + below.room_left();
        let threads = rayon::current_num_threads()
            .min(2 + room / ENTRIES_PER_THREAD)
            .min(1 + by_mark.total() / CROSSINGS_PER_THREAD);
        let next = AtomicUsize::new(0);
        parallel::repeat(threads, &|| {
            let marks = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&mark| mark < by_mark.len());
            for mark in marks {
                multiply(
                    &above,
                    &self.marks.distinct[mark],
                    &below,
                    &by_mark[mark],
                    room / threads,
                    file,
                    &graph.monitor,
                );
            }
        });
        Ok(())
    }
}

/// The numbers that are wanted, found without a branch, which would be unpredictable.
#[inline(always)]
fn sifted(numbers: Range<u32>, is_wanted: impl Fn(&u32) -> bool) -> Vec<u32> {
    let (mut wanted, mut count) = (vec![0; numbers.len()], 0);
    for number in numbers {
        wanted[count] = number;
        count += usize::from(is_wanted(&number));
    }
    wanted.truncate(count);
    wanted
}

/// Files the paths over these edges, which all have one mark. Where the same keys come again and
/// again, they are first summed in a table, if there is `room` for so many numbers.
fn multiply<K: Key, N: Number>(
    above: &Side<K, N>,
    mark: &K,
    below: &Side<K, N>,
    edges: &[(u32, u32)],
    room: usize,
    file: Filer<K>,
    monitor: &Monitor,
) {
    let key = |row: usize, column: usize| above.keys[row].plus(mark).plus(&below.keys[column]);
    let size = |&&(from, to): &&(u32, u32)| above.length(from) * below.length(to);
    let (products, edges) =
        (edges.iter().map(|edge| size(&edge)).sum::<usize>(), monitor.paced_by(edges.iter(), size));
    let (columns, size) = (below.keys.len(), above.keys.len() * below.keys.len());
    let mut counts = Vec::new();
    let mut add = |key: K, paths: N| {
        counts.push((key, paths.into_count()));
        if counts.len() == FILED_AT_ONCE {
            file(&mut counts);
        }
    };
    if size > room.max(FILED_AT_ONCE).min(8 * products) {
        for &(from, to) in edges {
            above.list(from).for_each(|(row, before)| {
                below
                    .list(to)
                    .for_each(|(column, after)| add(key(row, column), before.times(after)));
            });
        }
    } else {
        let mut table = vec![N::from(0); size];
        for &(from, to) in edges {
            above.list(from).for_each(|(row, before)| {
                let row = &mut table[row * columns..][..columns];
                below.list(to).for_each(|(column, after)| row[column].add(&before.times(after)));
            });
        }
        let sums = table.into_iter().enumerate().filter(|(_, paths)| !paths.is_zero());
        sums.for_each(|(at, paths)| add(key(at / columns, at % columns), paths));
    }
    file(&mut counts);
}
