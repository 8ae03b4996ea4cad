//! Options that cannot be used: an item *blocks* one that clashes with all the item's own options.

use rustc_hash::FxHashMap;

use super::remainder::{Columns, Remainder};
use crate::{Entry, ItemId, OptionId};

/// The work of looking at an entry.
const ENTRY_WORK: u64 = 2;

/// Drops blocked options until there are none or the `effort` is spent. Each entry that is dropped
/// adds `reward` to the effort. Returns `None` if no solution is left.
pub(super) fn drop_all<'a>(
    mut left: Remainder<'a>,
    columns: &Columns,
    effort: u64,
    reward: u64,
) -> Option<Remainder<'a>> {
    let problem = left.problem();
    let mut finder = Finder {
        fillers: vec![0; problem.item_count()],
        agreeing: FxHashMap::default(),
        seen: vec![0; problem.option_count()],
        work: 0,
    };
    // `examined` has each item's number of options when it was last examined. It is examined again
    // only if it has lost some.
    let (mut examined, mut allowed, mut round) = (vec![u32::MAX; problem.item_count()], effort, 0);
    loop {
        // An item with few options blocks most, and is the quickest to examine.
        let changed = left.needy_items().filter(|&(item, options)| options < examined[item]);
        let mut items: Vec<(u32, usize)> = changed.map(|(item, options)| (options, item)).collect();
        items.sort_unstable();
        columns.pace.step(problem.item_count());
        finder.work += ENTRY_WORK * (problem.item_count() + items.len()) as u64;
        if items.is_empty() {
            return Some(left);
        }
        for (_, item) in items {
            if finder.work > allowed {
                return Some(left);
            }
            round += 1;
            let own: Vec<OptionId> = left.options_of(item, columns).collect();
            examined[item] = own.len() as u32;
            let blocked = if left.is_needy(item) {
                finder.blocked(&left, columns, &own, round)
            } else {
                vec![]
            };
            allowed += reward
                * blocked.iter().map(|&option| problem.entries(option).len() as u64).sum::<u64>();
            left = left.without(&blocked, columns)?;
        }
    }
}

struct Finder {
    /// An item's own options are tested 64 at a time. These bit sets say which of them use up each
    /// item, and which give it each colour.
    fillers: Vec<u64>,
    agreeing: FxHashMap<(ItemId, u32), u64>,
    /// By option: the last round that met it.
    seen: Vec<u32>,
    work: u64,
}

impl Finder {
    /// The options that clash with every one of an item's `own` options, and are not among them.
    fn blocked(
        &mut self,
        left: &Remainder,
        columns: &Columns,
        own: &[OptionId],
        round: u32,
    ) -> Vec<OptionId> {
        let problem = left.problem();
        let filled = |option: OptionId| {
            problem.entries(option).iter().filter(|e| left.has_room_for_one(e.item.index()))
        };
        own.iter().for_each(|option| self.seen[option.index()] = round);
        let mut suspects = Vec::new();
        for entry in own.first().into_iter().flat_map(|&first| filled(first)) {
            let is_new = |option: &OptionId| {
                std::mem::replace(&mut self.seen[option.index()], round) != round
            };
            suspects.extend(left.options_of(entry.item.index(), columns).filter(is_new));
            self.work += ENTRY_WORK * columns.of(entry.item.index()).len() as u64;
        }
        // The suspects all clash with the first option, so start with the options that are least
        // like it.
        for options in own.rchunks(64) {
            if suspects.is_empty() {
                break;
            }
            for (bit, &option) in options.iter().enumerate() {
                self.work += ENTRY_WORK * problem.entries(option).len() as u64;
                for &Entry { item, colour } in filled(option) {
                    self.fillers[item.index()] |= 1 << bit;
                    if colour != 0 {
                        *self.agreeing.entry((item, colour)).or_default() |= 1 << bit;
                    }
                }
            }
            let clashing = |&Entry { item, colour }: &Entry| match self.fillers[item.index()] {
                fillers if colour == 0 || fillers == 0 => fillers,
                fillers => fillers & !self.agreeing.get(&(item, colour)).unwrap_or(&0),
            };
            suspects.retain(|&suspect| {
                let entries = problem.entries(suspect);
                self.work += ENTRY_WORK * entries.len() as u64;
                columns.pace.step(entries.len());
                entries.iter().map(clashing).fold(0, |all, own| all | own)
                    == u64::MAX >> (64 - options.len())
            });
            let entries = options.iter().flat_map(|&option| problem.entries(option));
            entries.for_each(|entry| self.fillers[entry.item.index()] = 0);
            self.agreeing.clear();
        }
        suspects
    }
}
