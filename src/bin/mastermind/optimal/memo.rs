//! What is proved about positions, shared by the threads and bounded in size.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::rules::Code;

const SHARDS: usize = 64;
/// The bytes of an entry besides its key, with the slack of the table and the allocator.
const OVERHEAD: usize = 96;

pub struct Memo<T> {
    shards: [Mutex<Shard<T>>; SHARDS],
    bytes_per_shard: usize,
}

struct Shard<T> {
    entries: FxHashMap<Box<[Code]>, T>,
    bytes: usize,
}

impl<T: Copy> Memo<T> {
    pub fn new(bytes: usize) -> Self {
        let empty = |_| Mutex::new(Shard { entries: FxHashMap::default(), bytes: 0 });
        Self { shards: std::array::from_fn(empty), bytes_per_shard: bytes / SHARDS }
    }

    pub fn get(&self, secrets: &[Code]) -> Option<T> {
        self.shard(secrets).entries.get(secrets).copied()
    }

    /// Records a fact. A full shard forgets all others, which costs only time.
    pub fn set(&self, secrets: &[Code], fact: T) {
        let mut shard = self.shard(secrets);
        if shard.bytes > self.bytes_per_shard {
            shard.entries.clear();
            shard.bytes = 0;
        }
        if shard.entries.insert(secrets.into(), fact).is_none() {
            shard.bytes += size_of_val(secrets) + OVERHEAD;
        }
    }

    fn shard(&self, secrets: &[Code]) -> MutexGuard<'_, Shard<T>> {
        // The table itself uses the lowest and the highest bits.
        let index = (FxBuildHasher.hash_one(secrets) >> 24) as usize % SHARDS;
        dlx_cover::locked(&self.shards[index])
    }
}
