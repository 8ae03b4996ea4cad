//! Tallying the paths of the graph by their marked options, without walking them.
//!
//! The graph is cut where half the marks are still to come. Each node below the cut gets the number
//! of paths to the end for each set of marks, and each node above it the same from the root. Every
//! path crosses the cut once, so a crossing arc adds the outer product of its two lists to the
//! tally. With three marks a solution, no list is longer than the marks are many.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Graph;
use super::graph::Arc;
use crate::cover::{OptionId, Tally};

/// A set of marks, numbered in the order of discovery; 0 is the empty set.
type Key = u32;
/// A marked option, numbered from 1; 0 is any other option.
type Mark = u32;

/// The paths between each node on one side of the cut and that side's end of the graph.
struct Side {
    /// By node: the paths without a mark, and the others as a range of `entries`.
    unmarked: Vec<u64>,
    lists: Vec<(u32, u32)>,
    entries: Vec<(Key, u64)>,
    /// The most entries there may be.
    room: usize,
    /// Each key is an earlier one with one more mark.
    keys: Vec<(Key, Mark)>,
    key_numbers: FxHashMap<(Key, Mark), Key>,
    /// The list that is being summed, by key, and the keys that it has.
    sums: Vec<u64>,
    touched: Vec<Key>,
}

impl Side {
    fn new(nodes: usize, end: usize, room: usize) -> Self {
        let (entries, key_numbers, touched) = Default::default();
        let (mut unmarked, lists) = (vec![0; nodes], vec![(0, 0); nodes]);
        unmarked[end] = 1;
        Side {
            unmarked,
            lists,
            entries,
            room,
            keys: vec![(0, 0)],
            key_numbers,
            sums: vec![0],
            touched,
        }
    }

    fn with_mark(&mut self, key: Key, mark: Mark) -> Key {
        *self.key_numbers.entry((key, mark)).or_insert_with(|| {
            self.keys.push((key, mark));
            self.sums.push(0);
            self.touched.push(0);
            self.keys.len() as Key - 1
        })
    }

    /// Makes the list of `node` from those of its neighbours, and the marks of the arcs to them.
    #[inline(always)]
    fn gather(
        &mut self,
        node: usize,
        sources: impl Iterator<Item = (u32, Mark)> + Clone,
    ) -> Option<()> {
        let mut first_two = sources.clone();
        if let (Some((only, 0)), None) = (first_two.next(), first_two.next()) {
            self.lists[node] = self.lists[only as usize];
            return Some(());
        }
        self.touched.resize(self.keys.len(), 0);
        let mut touched = 0;
        let mut add = |this: &mut Self, key: Key, count: u64| {
            let sum = &mut this.sums[key as usize];
            this.touched[touched] = key;
            touched += usize::from(*sum == 0);
            *sum += count;
        };
        for (source, mark) in sources {
            let ((start, end), unmarked) =
                (self.lists[source as usize], self.unmarked[source as usize]);
            if mark != 0 && unmarked != 0 {
                let key = self.with_mark(0, mark);
                add(self, key, unmarked);
            }
            for at in start..end {
                let (key, count) = self.entries[at as usize];
                let key = if mark == 0 { key } else { self.with_mark(key, mark) };
                add(self, key, count);
            }
        }
        let start = self.entries.len() as u32;
        let take = |&key: &Key| (key, std::mem::take(&mut self.sums[key as usize]));
        self.entries.extend(self.touched[..touched].iter().map(take));
        self.lists[node] = (start, self.entries.len() as u32);
        (self.entries.len() + 3 * self.keys.len() <= self.room).then_some(())
    }

    #[inline(always)]
    fn for_each_entry(&self, node: u32, mut visit: impl FnMut(usize, u64)) {
        let ((start, end), unmarked) = (self.lists[node as usize], self.unmarked[node as usize]);
        if unmarked != 0 {
            visit(0, unmarked);
        }
        self.entries[start as usize..end as usize]
            .iter()
            .for_each(|&(key, n)| visit(key as usize, n));
    }

    fn marks(&self, key: usize) -> impl Iterator<Item = Mark> {
        let chain = std::iter::successors(Some(key), |&key| Some(self.keys[key].0 as usize));
        chain.take_while(|&key| key != 0).map(|key| self.keys[key].1)
    }
}

struct Cut<'a> {
    graph: &'a Graph,
    /// By option, up to the last marked one.
    marks: Vec<Mark>,
    /// For each node, the most marks on a path to the end. Below the cut it is at most `half`.
    ahead: Vec<u16>,
    half: u16,
}

impl Cut<'_> {
    #[inline(always)]
    fn mark(&self, arc: &Arc) -> Mark {
        self.marks[arc.option.index().min(self.marks.len() - 1)]
    }

    fn is_below(&self, node: u32) -> bool {
        self.ahead[node as usize] <= self.half
    }

    fn below(&self, room: usize) -> Option<Side> {
        let mut side = Side::new(self.ahead.len(), 0, room);
        for arc in &self.graph.arcs {
            let paths = side.unmarked[arc.to as usize] * u64::from(self.mark(arc) == 0);
            side.unmarked[arc.from as usize] += paths;
        }
        for (node, _) in self.ahead.iter().enumerate().filter(|x| (1..=self.half).contains(x.1)) {
            side.gather(
                node,
                self.graph.arcs_from(node).iter().map(|arc| (arc.to, self.mark(arc))),
            )?;
        }
        Some(side)
    }

    /// Also returns the arcs that cross the cut.
    fn above(&self, room: usize) -> Option<(Side, Vec<Arc>)> {
        let mut side = Side::new(self.ahead.len(), self.graph.root(), room);
        // Arcs point the wrong way for this side, so each node leaves word with those it leads to.
        let (mut words, mut last_words) = (vec![((0, 0), 0)], vec![0u32; self.ahead.len()]);
        let mut crossing = Vec::new();
        for node in (0..self.ahead.len()).rev().filter(|&node| !self.is_below(node as u32)) {
            if last_words[node] != 0 {
                let earlier = |&word: &u32| Some(words[word as usize].1).filter(|&word| word != 0);
                let chain = std::iter::successors(Some(last_words[node]), earlier);
                side.gather(node, chain.map(|word| words[word as usize].0))?;
            }
            let (unmarked, (start, end)) = (side.unmarked[node], side.lists[node]);
            for arc in self.graph.arcs_from(node) {
                let (to, mark) = (arc.to as usize, self.mark(arc));
                if self.is_below(arc.to) {
                    crossing.push(*arc);
                    continue;
                }
                side.unmarked[to] += unmarked * u64::from(mark == 0);
                if mark != 0 || start != end {
                    words.push(((arc.from, mark), last_words[to]));
                    last_words[to] = words.len() as u32 - 1;
                }
            }
        }
        Some((side, crossing))
    }
}

impl Graph {
    /// Tallies the solutions, unless their number passes 64 bits or the lists the memory limit.
    pub fn tally(&self, marked: &[OptionId]) -> Option<Tally> {
        let root = self.root();
        if root == 0 {
            return Some(Tally::new());
        }
        // What is left is for the entries of the two sides, and for the products.
        let fixed = 38 * root + self.arcs.len() * size_of::<Arc>();
        let room = (self.memory.checked_sub(fixed)? / 40).min(1 << 31);
        let mut marks = vec![0; marked.iter().map(|option| option.index() + 2).max().unwrap_or(1)];
        (1..).zip(marked).for_each(|(mark, option)| marks[option.index()] = mark);
        let mut cut = Cut { graph: self, marks, ahead: vec![0; root + 1], half: 0 };

        // Every node lies on a solution, so if the total fits, so does every sum and product.
        let mut totals = vec![0u64; root + 1];
        totals[0] = 1;
        for arc in &self.arcs {
            let (from, to) = (arc.from as usize, arc.to as usize);
            totals[from] = totals[from].checked_add(totals[to])?;
            cut.ahead[from] = cut.ahead[from].max(cut.ahead[to] + u16::from(cut.mark(arc) != 0));
        }
        if cut.ahead[root] == 0 {
            return Some(Tally::from([(Vec::new(), totals[root].into())]));
        }
        drop(totals);
        cut.half = cut.ahead[root] / 2;
        let (below, above) = rayon::join(|| cut.below(room), || cut.above(room));
        let (below, (above, crossing)) = (below?, above?);

        // A crossing arc nearly always has a mark, and each mark gets a table of its own.
        let mut by_mark = vec![Vec::new(); marked.len() + 1];
        crossing.into_iter().for_each(|arc| by_mark[cut.mark(&arc) as usize].push(arc));
        let (columns, size) = (below.keys.len(), above.keys.len() * below.keys.len());
        if size * rayon::current_num_threads() > room {
            return None;
        }
        let products = |(mark, arcs): (usize, &Vec<Arc>)| {
            let mut table = vec![0u64; size];
            for arc in arcs {
                above.for_each_entry(arc.from, |row, before| {
                    let row = &mut table[row * columns..][..columns];
                    below.for_each_entry(arc.to, |column, after| row[column] += before * after);
                });
            }
            let (above, below) = (&above, &below);
            table.into_iter().enumerate().filter(|&(_, count)| count != 0).map(
                move |(at, count)| {
                    let marks = above.marks(at / columns).chain(below.marks(at % columns));
                    let marks = marks.chain((mark != 0).then_some(mark as Mark));
                    let mut key: Vec<_> = marks.map(|mark| marked[mark as usize - 1]).collect();
                    key.sort_unstable();
                    (key, count)
                },
            )
        };
        let counts: Vec<_> = by_mark.par_iter().enumerate().flat_map_iter(products).collect();
        let mut tally = Tally::new();
        counts.into_iter().for_each(|(key, count)| *tally.entry(key).or_default() += &count.into());
        Some(tally)
    }
}
