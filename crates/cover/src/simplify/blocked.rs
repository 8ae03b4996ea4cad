//! Options that cannot be used: an item *blocks* one that clashes with all the item's own options.

use super::remainder::{Columns, Remainder};
use crate::{Entry, OptionId};

/// The work of looking at an entry.
const ENTRY_WORK: u64 = 2;

/// Drops blocked options until there are none or the `effort` is spent, which grows by `reward` for
/// each entry that goes. None if that leaves no solution.
pub(super) fn drop_all<'a>(
    mut left: Remainder<'a>,
    columns: &Columns,
    effort: u64,
    reward: u64,
) -> Option<Remainder<'a>> {
    let problem = left.problem();
    let mut finder = Finder {
        claims: vec![None; problem.item_count()],
        seen: vec![0; problem.option_count()],
        work: 0,
    };
    // By item: the options that it had when it last blocked all it could.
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
    /// By item: the colour, or 0, with which the option at hand fills it.
    claims: Vec<Option<u32>>,
    /// By option: the last round that met it.
    seen: Vec<u32>,
    work: u64,
}

impl Finder {
    /// The options, other than these `own` of an item, that clash with each of them.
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
        // From the far end, whose options are least like the first.
        for &option in own.iter().rev() {
            if suspects.is_empty() {
                break;
            }
            filled(option).for_each(|entry| self.claims[entry.item.index()] = Some(entry.colour));
            let clashes = |entry: &Entry| {
                self.claims[entry.item.index()]
                    .is_some_and(|colour| colour == 0 || colour != entry.colour)
            };
            suspects.retain(|&suspect| {
                self.work += ENTRY_WORK * problem.entries(suspect).len() as u64;
                columns.pace.step(problem.entries(suspect).len());
                problem.entries(suspect).iter().any(clashes)
            });
            filled(option).for_each(|entry| self.claims[entry.item.index()] = None);
        }
        suspects
    }
}
