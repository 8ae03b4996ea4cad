//! Dividing piece sets into batches, each of which one search can serve.

use super::sets::{SetId, Sets};

/// More sets would share more work, but their states and counts would outgrow the caches.
pub(super) const MAX_SETS: usize = 1024;
/// The most bits for telling a batch's sets apart by the pieces that they use.
const MAX_KEY_BITS: u32 = 40;

/// The fewest and the most pieces that a set of the batch takes from one class, kind or group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Usage {
    pub least: usize,
    pub most: usize,
    /// The sets that use it at all.
    users: usize,
}

impl Usage {
    /// The bits of a key that record how many pieces a set takes; none if all sets take the same number.
    pub fn bits(self) -> u32 {
        (self.most - self.least + 1).next_power_of_two().ilog2()
    }
}

/// Sets that have most of their pieces in common.
pub(super) struct Batch {
    pub sets: Vec<SetId>,
}

impl Batch {
    /// Divides `sets` into batches of about `size` at most.
    ///
    /// The sets that have the rarest piece are split off first, so that those which stay together
    /// are drawn from few pieces: with one of 35 hexominoes and 7 of 12 pentominoes, each
    /// hexomino gets a batch.
    pub fn divide(all: &Sets, sets: Vec<SetId>, size: usize) -> Vec<Self> {
        let (mut waiting, mut batches) = (vec![Self { sets }], Vec::new());
        while let Some(batch) = waiting.pop() {
            let usage = batch.usage(all, all.classes.len(), Some);
            let bits: u32 = usage.iter().map(|usage| usage.bits()).sum();
            let undecided = usage.iter().enumerate().filter(|(_, usage)| usage.bits() > 0);
            match undecided.min_by_key(|(_, usage)| usage.users) {
                Some((class, usage)) if batch.sets.len() > size || bits > MAX_KEY_BITS => {
                    let has_most = |&set: &SetId| {
                        let copies = all.contents(set).filter(|&(other, _)| other == class);
                        copies.map(|(_, copies)| copies).sum::<usize>() == usage.most
                    };
                    let (with, without) = batch.sets.into_iter().partition(has_most);
                    waiting.extend([Self { sets: without }, Self { sets: with }]);
                }
                _ if batch.sets.is_empty() => {}
                _ => batches.push(batch),
            }
        }
        batches
    }

    /// Joins batches that differ only in which one piece they take of a group, up to `size` sets.
    /// Those pieces then count as one, so that their states merge.
    pub fn join(all: &Sets, batches: Vec<Self>, size: usize) -> Vec<Self> {
        let mut joined: Vec<Self> = Vec::new();
        for batch in batches {
            let with = |last: &Self| Self { sets: [&last.sets[..], &batch.sets].concat() };
            let both =
                joined.last().filter(|last| last.sets.len() + batch.sets.len() <= size).map(with);
            let is_no_harder = |both: &Self| {
                let (together, alone) = (Kinds::of(all, both), Kinds::of(all, &batch));
                together.usage.len() <= alone.usage.len() && together.bits <= MAX_KEY_BITS
            };
            match both.filter(is_no_harder).zip(joined.last_mut()) {
                Some((both, last)) => *last = both,
                None => joined.push(batch),
            }
        }
        joined
    }

    /// How many pieces the sets take from each of `kinds`, into which `kind_of` sorts the classes.
    pub fn usage(
        &self,
        all: &Sets,
        kinds: usize,
        kind_of: impl Fn(usize) -> Option<usize>,
    ) -> Vec<Usage> {
        let mut usage = vec![Usage { least: usize::MAX, most: 0, users: 0 }; kinds];
        let mut taken = vec![0; kinds];
        for &set in &self.sets {
            let contents = || all.contents(set).filter_map(|(class, n)| Some((kind_of(class)?, n)));
            contents().for_each(|(kind, copies)| taken[kind] += copies);
            for (kind, _) in contents() {
                if let copies @ 1.. = std::mem::take(&mut taken[kind]) {
                    let Usage { least, most, users } = usage[kind];
                    let (least, most) = (least.min(copies), most.max(copies));
                    usage[kind] = Usage { least, most, users: users + 1 };
                }
            }
        }
        for usage in usage.iter_mut().filter(|usage| usage.users < self.sets.len().max(1)) {
            usage.least = 0;
        }
        usage
    }
}

/// The pieces of a batch's problem. A *kind* is a class, or the classes of a group of which no set
/// takes more than one piece.
pub(super) struct Kinds {
    /// By kind.
    pub usage: Vec<Usage>,
    /// By class: its kind, if any set has it, and what each of its pieces adds to a set's key.
    pub of_class: Vec<Option<usize>>,
    pub weights: Vec<u64>,
    /// The bits of a key.
    bits: u32,
    /// By group: how many pieces the sets take from it, counting only classes on which they differ.
    pub quotas: Vec<Usage>,
    pub quota_of_class: Vec<Option<usize>>,
}

impl Kinds {
    pub fn of(all: &Sets, batch: &Batch) -> Self {
        let classes = batch.usage(all, all.classes.len(), Some);
        let group_of =
            |class: usize| all.classes[class].group.filter(|_| classes[class].bits() > 0);
        let quotas = batch.usage(all, all.pool.groups.len(), group_of);
        let (of_class, weights) = (vec![None; classes.len()], vec![0; classes.len()]);
        let quota_of_class = (0..classes.len())
            .map(|class| group_of(class).filter(|&g| quotas[g].most > 1))
            .collect();
        let mut kinds =
            Kinds { usage: Vec::new(), of_class, weights, bits: 0, quotas, quota_of_class };
        for (class, &usage) in classes.iter().enumerate() {
            match group_of(class).filter(|&group| kinds.quotas[group].most == 1) {
                _ if usage.most == 0 || kinds.of_class[class].is_some() => {}
                Some(group) => {
                    let members: Vec<usize> = (0..classes.len())
                        .filter(|&other| group_of(other) == Some(group))
                        .collect();
                    kinds.add(&members, kinds.quotas[group], members.len().ilog2() + 1);
                }
                None => kinds.add(&[class], usage, usage.bits()),
            }
        }
        kinds
    }

    fn add(&mut self, classes: &[usize], usage: Usage, bits: u32) {
        for (number, &class) in (1u64..).zip(classes) {
            self.of_class[class] = Some(self.usage.len());
            self.weights[class] = if bits > 0 { number.unbounded_shl(self.bits) } else { 0 };
        }
        self.usage.push(usage);
        self.bits += bits;
    }
}
