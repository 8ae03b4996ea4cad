//! One side of a tally's cut: a list for each node, of its paths by key.

use rustc_hash::FxHashMap;

use crate::solutions::NoRoom;
use crate::solutions::marks::{Key, Marked};
use crate::solutions::number::Number;

/// The number of a key on one side of the cut; 0 is no mark.
pub(super) type KeyId = u32;

/// A list that is being summed.
struct Sums<N> {
    /// By key, and the keys that are not zero.
    sums: Vec<N>,
    touched: Vec<KeyId>,
    count: usize,
}

impl<N: Number> Sums<N> {
    fn new(keys: usize) -> Self {
        Sums { sums: vec![N::from(0); keys], touched: vec![0; keys + 1], count: 0 }
    }

    #[inline(always)]
    fn add(&mut self, key: KeyId, paths: &N) {
        let sum = &mut self.sums[key as usize];
        self.touched[self.count] = key;
        self.count += usize::from(sum.is_zero());
        sum.add(paths);
    }

    #[inline(always)]
    fn drain(&mut self) -> impl Iterator<Item = (KeyId, N)> {
        let Sums { sums, touched, count } = self;
        let take = |&key: &KeyId| (key, std::mem::replace(&mut sums[key as usize], N::from(0)));
        touched[..std::mem::take(count)].iter().map(take)
    }
}

/// The paths between each node on one side of the cut and that side's end of the graph.
pub(super) struct Side<'a, K, N> {
    /// By node: the paths without a mark, and the others as a range of `entries`.
    pub unmarked: Vec<N>,
    lists: Vec<(u32, u32)>,
    entries: Vec<(KeyId, N)>,
    /// The most entries there may be.
    room: usize,
    marks: &'a [K],
    pub keys: Vec<K>,
    key_ids: FxHashMap<K, KeyId>,
    with_marks: FxHashMap<(KeyId, Marked), KeyId>,
    sums: Sums<N>,
}

impl<'a, K: Key, N: Number> Side<'a, K, N> {
    /// The entries that take as much memory as a key does in all its tables.
    const ENTRIES_PER_KEY: usize = (4 * size_of::<K>() + 64) / size_of::<(KeyId, N)>() + 1;

    pub fn new(marks: &'a [K], nodes: usize, end: u32, room: usize) -> Self {
        let mut unmarked = vec![N::from(0); nodes];
        unmarked[end as usize] = N::from(1);
        Side {
            lists: vec![(0, 0); unmarked.len()],
            entries: Vec::with_capacity(room.min(2 * unmarked.len())),
            unmarked,
            room,
            marks,
            keys: vec![K::default()],
            key_ids: FxHashMap::from_iter([(K::default(), 0)]),
            with_marks: FxHashMap::default(),
            sums: Sums::new(1),
        }
    }

    #[inline(always)]
    fn with_mark(&mut self, key: KeyId, mark: Marked) -> KeyId {
        *self.with_marks.entry((key, mark)).or_insert_with(|| {
            let sum = self.keys[key as usize].plus(&self.marks[mark as usize]);
            *self.key_ids.entry(sum).or_insert_with_key(|sum| {
                self.keys.push(sum.clone());
                self.sums.sums.push(N::from(0));
                self.sums.touched.push(0);
                self.keys.len() as KeyId - 1
            })
        })
    }

    /// Makes the list of `node` from those of its neighbours, and the marks of the edges to them.
    #[inline(always)]
    pub fn gather(
        &mut self,
        node: usize,
        sources: impl Iterator<Item = (u32, Marked)> + Clone,
    ) -> Result<(), NoRoom> {
        let mut first_two = sources.clone();
        if let (Some((only, 0)), None) = (first_two.next(), first_two.next()) {
            self.lists[node] = self.lists[only as usize];
            return Ok(());
        }
        for (source, mark) in sources {
            let (start, end) = self.lists[source as usize];
            if mark == 0 {
                let entries = &self.entries[start as usize..end as usize];
                entries.iter().for_each(|(key, paths)| self.sums.add(*key, paths));
                continue;
            }
            if !self.unmarked[source as usize].is_zero() {
                let key = self.with_mark(0, mark);
                self.sums.add(key, &self.unmarked[source as usize]);
            }
            for at in start as usize..end as usize {
                let key = self.with_mark(self.entries[at].0, mark);
                self.sums.add(key, &self.entries[at].1);
            }
        }
        let (start, end) = (self.entries.len(), self.entries.len() + self.sums.count);
        if end > self.entries.capacity() {
            // Growing holds the old entries beside the new.
            let room =
                self.room.saturating_sub(start + Self::ENTRIES_PER_KEY * self.with_marks.len());
            self.entries.reserve_exact(
                (2 * end).min(room).checked_sub(end).ok_or(NoRoom)? + self.sums.count,
            );
        }
        self.entries.extend(self.sums.drain());
        self.lists[node] = (start as u32, end as u32);
        Ok(())
    }

    /// A node's paths by key.
    #[inline(always)]
    pub fn list(&self, node: u32) -> impl Iterator<Item = (usize, &N)> {
        let ((start, end), unmarked) = (self.lists[node as usize], &self.unmarked[node as usize]);
        let marked = self.entries[start as usize..end as usize]
            .iter()
            .map(|(key, paths)| (*key as usize, paths));
        (!unmarked.is_zero()).then_some((0, unmarked)).into_iter().chain(marked)
    }

    /// At least the length of that list.
    pub fn length(&self, node: u32) -> usize {
        let (start, end) = self.lists[node as usize];
        (end - start) as usize + 1
    }

    /// The entries that there still is room for.
    pub fn room_left(&self) -> usize {
        self.room
            .saturating_sub(self.entries.capacity() + Self::ENTRIES_PER_KEY * self.with_marks.len())
    }
}
