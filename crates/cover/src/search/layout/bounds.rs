//! Which items exclude a second option, and which upper bounds can never be passed.

use crate::lists::Lists;
use crate::{Monitor, Problem};

/// Both lists are by item.
pub(super) struct Bounds {
    /// Whether no two options can share it: it has room for one, and no colour.
    pub is_exclusive: Vec<bool>,
    /// Whether options run out of exclusive items before they pass its upper bound.
    pub is_roomy: Vec<bool>,
}

impl Bounds {
    /// `options` lists the items of each usable option.
    pub fn new(problem: &Problem, options: &Lists<u32>, monitor: &Monitor) -> Self {
        let items = problem.items();
        let mut is_exclusive: Vec<bool> = items.iter().map(|item| item.most == 1).collect();
        let coloured = problem.options().take_while(|_| problem.has_colours());
        let entries = problem.pass(coloured, monitor).flat_map(|(_, entries)| entries);
        entries
            .filter(|entry| entry.colour != 0)
            .for_each(|entry| is_exclusive[entry.item.index()] = false);

        let mut is_roomy = vec![false; items.len()];
        if items.iter().any(|item| item.most > 1) {
            let all = is_exclusive.iter().filter(|&&is_so| is_so).count();
            // By item: its options, and how many could be chosen if all were like the smallest.
            let mut uses = vec![(0, 0); items.len()];
            for option in monitor.paced_lists(options.iter()) {
                let size = option.iter().filter(|&&item| is_exclusive[item as usize]).count();
                let fitting = all.checked_div(size).unwrap_or(usize::MAX);
                for &item in option {
                    let (count, most) = &mut uses[item as usize];
                    (*count, *most) = (*count + 1, fitting.max(*most));
                }
            }
            for ((is_roomy, item), (count, most)) in is_roomy.iter_mut().zip(items).zip(uses) {
                *is_roomy = item.most > 1 && item.most as usize >= most.min(count);
            }
        }
        Bounds { is_exclusive, is_roomy }
    }
}
