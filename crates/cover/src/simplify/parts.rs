//! Independent parts: sets of options that no item ties to each other.

use super::remainder::{Columns, Remainder};
use crate::lists::Lists;
use crate::{Monitor, OptionId};

/// The work of finding parts, for each entry of the problem.
const ENTRY_WORK: u64 = 10;
/// Each option of a hub is a problem of its own, so it may have only so many.
const MOST_CASES: u32 = 256;

/// The options of each part, from the smallest part to the largest.
pub(super) fn of(left: &Remainder, monitor: &Monitor) -> Lists<OptionId> {
    let problem = left.problem();
    // A forest over the options, in which each item joins its options to the first of them.
    let mut parents: Vec<u32> = (0..problem.option_count() as u32).collect();
    let mut firsts = vec![u32::MAX; problem.item_count()];
    for (option, entries) in problem.pass(left.live_options(), monitor) {
        for entry in entries.iter().filter(|entry| left.ties(entry.item.index())) {
            let first = &mut firsts[entry.item.index()];
            *first = option.0.min(*first);
            let roots = [root(&mut parents, option.0), root(&mut parents, *first)];
            parents[roots[0].max(roots[1]) as usize] = roots[0].min(roots[1]);
        }
    }
    let roots: Vec<(u32, OptionId)> =
        monitor.paced(left.live_options()).map(|o| (root(&mut parents, o.0), o)).collect();
    if roots.iter().all(|(root, _)| *root == roots[0].0) {
        return std::iter::once(left.live_options()).collect();
    }
    let by_root = Lists::grouped(
        parents.len(),
        monitor.paced(roots.iter()).map(|&(root, option)| (root, option.0)),
    );
    let mut parts: Vec<&[u32]> = by_root.iter().filter(|part| !part.is_empty()).collect();
    parts.sort_by_key(|part| part.len());
    parts.iter().map(|part| part.iter().map(|&option| OptionId(option))).collect()
}

fn root(parents: &mut [u32], mut option: u32) -> u32 {
    while parents[option as usize] != option {
        parents[option as usize] = parents[parents[option as usize] as usize];
        option = parents[option as usize];
    }
    option
}

/// A *hub*: an item that needs just one, and after whose choice no part has two thirds
/// of what is left. Items with few options are tried first, until the `effort` is spent.
pub(super) fn hub(left: &Remainder, columns: &Columns, effort: u64) -> Option<usize> {
    let once = left
        .needy_items()
        .filter(|&(item, options)| left.has_room_for_one(item) && options <= MOST_CASES);
    let mut items: Vec<(u32, usize)> = once.map(|(item, options)| (options, item)).collect();
    items.sort_unstable();
    let falls_apart = |option: OptionId| {
        let parts = of(&left.after(option, columns)?, columns.pace.monitor);
        let largest = parts.iter().last().map_or(0, <[OptionId]>::len);
        Some(3 * largest < 2 * parts.total() && 4 * parts.total() > left.live_options().count())
    };
    let trials = effort / (ENTRY_WORK * left.problem().entry_count() as u64 + 1);
    let is_hub =
        |item: usize| left.options_of(item, columns).take(3).find_map(falls_apart) == Some(true);
    items.into_iter().take(trials as usize).map(|(_, item)| item).find(|&item| is_hub(item))
}
