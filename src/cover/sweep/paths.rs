//! Tallying the paths of the graph by their marked options, without walking them.
//!
//! The graph is cut where half the marks have been used. Each node on the root's side gets the
//! number of paths from the root for each set of marks, and each node on the other side the same
//! from the end. Every path crosses the cut once, so a crossing arc adds the outer product of its
//! two lists to the tally. With three marks a solution, no list is longer than the marks are many.

use rustc_hash::FxHashMap;

use super::Graph;
use crate::cover::{OptionId, Tally};

/// A set of marks, numbered in the order of discovery; 0 is the empty set.
type Key = u32;
/// A marked option, numbered from 1; 0 is any other option.
type Mark = u32;

/// The paths between one node and one end of the graph.
#[derive(Clone, Copy, Default)]
struct Paths {
    unmarked: u64,
    /// The others, as a range of [`Side::entries`].
    start: u32,
    end: u32,
}

/// The lists of one side of the cut.
struct Side {
    entries: Vec<(Key, u64)>,
    /// Each key is an earlier one with one more mark.
    keys: Vec<(Key, Mark)>,
    key_numbers: FxHashMap<(Key, Mark), Key>,
    /// The list that is being summed, by key, and the keys that it has.
    sums: Vec<u64>,
    touched: Vec<Key>,
}

impl Side {
    fn new() -> Self {
        let (entries, key_numbers, touched) = Default::default();
        Side { entries, keys: vec![(0, 0)], key_numbers, sums: vec![0], touched }
    }

    fn with_mark(&mut self, key: Key, mark: Mark) -> Key {
        *self.key_numbers.entry((key, mark)).or_insert_with(|| {
            self.keys.push((key, mark));
            self.sums.push(0);
            self.keys.len() as Key - 1
        })
    }

    /// Adds to the current list those of `paths` that have a mark once an arc has given `mark`.
    #[inline(always)]
    fn add(&mut self, paths: Paths, mark: Mark) {
        if mark != 0 && paths.unmarked != 0 {
            let key = self.with_mark(0, mark);
            self.add_entry(key, paths.unmarked);
        }
        for at in paths.start..paths.end {
            let (key, count) = self.entries[at as usize];
            let key = if mark == 0 { key } else { self.with_mark(key, mark) };
            self.add_entry(key, count);
        }
    }

    #[inline(always)]
    fn add_entry(&mut self, key: Key, count: u64) {
        if self.sums[key as usize] == 0 {
            self.touched.push(key);
        }
        self.sums[key as usize] += count;
    }

    /// Ends the current list, unless it makes more than `room` entries.
    #[inline(always)]
    fn finish(&mut self, unmarked: u64, room: usize) -> Option<Paths> {
        let start = self.entries.len() as u32;
        let sums =
            self.touched.drain(..).map(|key| (key, std::mem::take(&mut self.sums[key as usize])));
        self.entries.extend(sums);
        let paths = Paths { unmarked, start, end: self.entries.len() as u32 };
        (self.entries.len() + 3 * self.keys.len() <= room).then_some(paths)
    }

    fn entries(&self, paths: Paths) -> impl Iterator<Item = (Key, u64)> {
        let unmarked = (paths.unmarked != 0).then_some((0, paths.unmarked));
        unmarked
            .into_iter()
            .chain(self.entries[paths.start as usize..paths.end as usize].iter().copied())
    }

    fn marks(&self, key: Key) -> impl Iterator<Item = Mark> {
        let chain = std::iter::successors(Some(key), |&key| Some(self.keys[key as usize].0));
        chain.take_while(|&key| key != 0).map(|key| self.keys[key as usize].1)
    }
}

impl Graph {
    /// Tallies the solutions, unless their number passes 64 bits or the lists the memory limit.
    pub fn tally(&self, marked: &[OptionId]) -> Option<Tally> {
        let mut marks = vec![0; marked.iter().map(|option| option.index() + 1).max().unwrap_or(0)];
        (1..).zip(marked).for_each(|(mark, option)| marks[option.index()] = mark);
        let mark_of = |option: OptionId| marks.get(option.index()).copied().unwrap_or(0);
        let end = self.end();
        if end == 0 {
            return Some(Tally::new());
        }
        // A third of what is left for each side's entries, and a third for the products.
        let room = (self.memory.checked_sub(self.arcs.len() * 24 + self.arcs.total() * 4)? / 48)
            .min(1 << 31);

        // Every node lies on a solution, so if the total fits, so does every sum and product.
        let mut paths = vec![Paths { unmarked: 1, ..Paths::default() }; end + 1];
        let mut most_marks = vec![0u16; end + 1];
        for (node, arcs) in self.arcs.iter().enumerate().skip(1) {
            let (mut total, mut most) = (0u64, 0);
            for arc in arcs {
                total = total.checked_add(paths[arc.to as usize].unmarked)?;
                most = most.max(most_marks[arc.to as usize] + u16::from(mark_of(arc.option) != 0));
            }
            (paths[node].unmarked, most_marks[node]) = (total, most);
        }
        let half = most_marks[end] / 2;
        most_marks[end] = u16::MAX;

        let mut near = Side::new();
        for (node, arcs) in self.arcs.iter().enumerate() {
            match (most_marks[node], arcs) {
                (0, _) => {}
                (marks, _) if marks > half => paths[node].unmarked = 0,
                (_, [only]) if mark_of(only.option) == 0 => paths[node] = paths[only.to as usize],
                _ => {
                    let mut unmarked = 0;
                    for arc in arcs {
                        let (before, mark) = (paths[arc.to as usize], mark_of(arc.option));
                        unmarked += if mark == 0 { before.unmarked } else { 0 };
                        near.add(before, mark);
                    }
                    paths[node] = near.finish(unmarked, room)?;
                }
            }
        }

        // Arcs point the wrong way for this side, so each node leaves word with those it leads to.
        let mut far = Side::new();
        let mut last_words = vec![0u32; end + 1];
        let mut words: Vec<(u32, Mark, u32)> = vec![(0, 0, 0)];
        let mut products: FxHashMap<(Key, Mark), Vec<u64>> = FxHashMap::default();
        paths[end].unmarked = 1;
        for (node, arcs) in self.arcs.iter().enumerate().rev().filter(|x| most_marks[x.0] > half) {
            if last_words[node] != 0 {
                let mut word = last_words[node];
                while word != 0 {
                    let (from, mark, earlier) = words[word as usize];
                    far.add(paths[from as usize], mark);
                    word = earlier;
                }
                paths[node] = far.finish(paths[node].unmarked, room)?;
            }
            let own = paths[node];
            for arc in arcs {
                let (to, mark) = (arc.to as usize, mark_of(arc.option));
                if most_marks[to] <= half {
                    for (far_key, far_count) in far.entries(own) {
                        let row = products
                            .entry((far_key, mark))
                            .or_insert_with(|| vec![0; near.keys.len()]);
                        near.entries(paths[to])
                            .for_each(|(key, count)| row[key as usize] += count * far_count);
                    }
                    if products.len() * near.keys.len() > 2 * room {
                        return None;
                    }
                    continue;
                }
                paths[to].unmarked += if mark == 0 { own.unmarked } else { 0 };
                if mark != 0 || own.start != own.end {
                    words.push((node as u32, mark, last_words[to]));
                    last_words[to] = words.len() as u32 - 1;
                }
            }
        }

        let mut tally = Tally::new();
        for (&(far_key, mark), row) in &products {
            for (near_key, &count) in (0..).zip(row).filter(|(_, count)| **count != 0) {
                let marks = far.marks(far_key).chain(near.marks(near_key)).chain([mark]);
                let mut key: Vec<_> =
                    marks.filter(|&m| m != 0).map(|m| marked[m as usize - 1]).collect();
                key.sort_unstable();
                *tally.entry(key).or_default() += &count.into();
            }
        }
        Some(tally)
    }
}
