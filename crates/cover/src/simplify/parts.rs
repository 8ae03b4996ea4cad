//! Independent parts: sets of options that no item ties to each other.

use super::forest::Forest;
use super::remainder::Remainder;
use crate::lists::Lists;
use crate::{Monitor, OptionId};

/// The options of each part, from the smallest part to the largest.
pub(super) fn of(left: &Remainder, monitor: &Monitor) -> Lists<OptionId> {
    let problem = left.problem();
    // A forest over the options, in which each item joins its options to the first of them.
    let mut forest = Forest::new(problem.option_count());
    let mut firsts = vec![u32::MAX; problem.item_count()];
    for (option, entries) in problem.pass(left.live_options(), monitor) {
        for entry in entries.iter().filter(|entry| left.ties(entry.item.index())) {
            let first = &mut firsts[entry.item.index()];
            *first = option.0.min(*first);
            forest.join(option.0, *first);
        }
    }
    let roots: Vec<(u32, OptionId)> =
        monitor.paced(left.live_options()).map(|o| (forest.root(o.0), o)).collect();
    if roots.iter().all(|(root, _)| *root == roots[0].0) {
        return std::iter::once(left.live_options()).collect();
    }
    let by_root = Lists::grouped(
        problem.option_count(),
        monitor.paced(roots.iter()).map(|&(root, option)| (root, option.0)),
    );
    let mut parts: Vec<&[u32]> = by_root.iter().filter(|part| !part.is_empty()).collect();
    parts.sort_by_key(|part| part.len());
    parts.iter().map(|part| part.iter().map(|&option| OptionId(option))).collect()
}
