//! A problem as *choices*: sets of options of which a solution has one at most.
//!
//! An item that is covered exactly once is a choice, and so is any option without such an item. Choices that one
//! item ties together form a clique. The fewer and smaller the cliques, the more the problem is like a tree.

use rustc_hash::FxHashMap;

use crate::lists::Lists;
use crate::{Entry, ItemId, Monitor, OptionId, Problem};

/// An option that is in at least this many choices is left to the smallest alone, if each other
/// choice has at least this many times as many options.
const SPREAD: usize = 4;
/// Copies of coloured items may multiply the entries by this much.
const MOST_GROWTH: usize = 8;

pub(super) struct Choices {
    /// The number of choices. The first numbers are those of the problem's items, whether they are
    /// choices or not.
    pub count: usize,
    pub cliques: Lists<u32>,
    /// By item, with the copies: its bounds.
    pub bounds: Vec<(u32, u32)>,
    /// By usable option: the option, the choices that may decide it, and its entries.
    pub options: Vec<OptionId>,
    pub deciders: Lists<u32>,
    pub entries: Lists<Entry>,
}

impl Choices {
    pub fn new(problem: &Problem, monitor: &Monitor) -> Self {
        let (columns, items) = (problem.columns(monitor), problem.items());
        let mut bounds = Vec::from_iter(items.iter().map(|item| (item.least, item.most)));
        let (mut count, mut deciders, mut own) = (items.len(), Lists::new(), Vec::new());
        for (option, _) in problem.usable(monitor) {
            own.clear();
            own.extend(problem.once_items(option));
            own.sort_unstable_by_key(|&item| (columns[item as usize].len(), item));
            match own[..] {
                [] => (own, count) = (vec![count as u32], count + 1),
                [few, more, ..]
                    if own.len() >= SPREAD
                        && SPREAD * columns[few as usize].len() <= columns[more as usize].len() =>
                {
                    own.truncate(1)
                }
                _ => {}
            }
            deciders.push(own.iter().copied());
        }
        let entries = with_copies(problem, &columns, &deciders, &mut bounds, monitor);

        // An option is decided at the highest of its deciders in the tree. The others lie below
        // that one, so any of them can represent the option in a clique.
        let ties = monitor.paced_lists(entries.iter()).zip(deciders.iter()).flat_map(
            |(entries, deciders)| {
                let standing =
                    |item: u32| if deciders.contains(&item) { item } else { deciders[0] };
                entries.iter().map(move |entry| (entry.item.0, standing(entry.item.0)))
            },
        );
        let mut cliques: Lists<u32> =
            deciders.iter().filter(|own| own.len() > 1).map(|own| own.iter().copied()).collect();
        for tied in monitor.paced_lists(Lists::grouped(bounds.len(), ties).iter()) {
            tied.clone_into(&mut own);
            own.sort_unstable();
            own.dedup();
            if own.len() > 1 {
                cliques.push(own.iter().copied());
            }
        }
        let options = problem.usable_options().collect();
        Choices { count, cliques, bounds, options, deciders, entries }
    }
}

/// The entries of the usable options, rewritten so that they link fewer choices but have the same
/// solutions.
///
/// A coloured item with an [owner](Problem::owners) has a copy for each other choice. The owner's options have
/// all the copies, so the others agree with the owner, and through it with each other. An item that only
/// counts the pieces which the area calls for anyway is left out.
fn with_copies(
    problem: &Problem,
    columns: &Lists<(u32, u32)>,
    deciders: &Lists<u32>,
    bounds: &mut Vec<(u32, u32)>,
    monitor: &Monitor,
) -> Lists<Entry> {
    let mut rows = vec![0; problem.option_count()];
    problem.usable_options().enumerate().for_each(|(row, option)| rows[option.index()] = row);
    let (mut shared, pace) = (vec![0; problem.item_count()], monitor.pace());
    let (mut copies, mut owned) = (FxHashMap::default(), FxHashMap::default());
    let mut room = MOST_GROWTH * problem.entry_count();
    for (item, column) in
        columns.iter().enumerate().filter(|(_, column)| column.iter().any(|entry| entry.1 != 0))
    {
        let owners = problem.owners(columns, column, &mut shared, &pace).into_iter();
        let owner =
            owners.filter(|&it| problem.items()[it].is_once()).min_by_key(|&it| columns[it].len());
        let mut choices =
            Vec::from_iter(column.iter().map(|entry| deciders[rows[entry.0 as usize]][0]));
        choices.sort_unstable();
        choices.dedup();
        if let Some(owner) = owner
            && let Some(left) = room.checked_sub(choices.len() * columns[owner].len())
        {
            let first = bounds.len() as u32;
            copies.extend(
                (first..).zip(&choices).map(|(copy, &choice)| ((item as u32, choice), copy)),
            );
            bounds.resize(bounds.len() + choices.len(), (0, 1));
            owned.insert(item as u32, (owner, first..bounds.len() as u32));
            room = left;
        }
    }
    let idle =
        implied_counter(problem, columns, monitor).inspect(|&item| bounds[item] = (0, u32::MAX));
    let mut all = Lists::with_capacity(deciders.len(), problem.entry_count());
    for ((_, entries), deciders) in problem.usable(monitor).zip(deciders.iter()) {
        let items = |item: ItemId| match owned.get(&item.0) {
            None => item.0..item.0 + u32::from(Some(item.index()) != idle),
            Some((owner, all)) if entries.iter().any(|entry| entry.item.index() == *owner) => {
                all.clone()
            }
            Some(_) => copies[&(item.0, deciders[0])]..copies[&(item.0, deciders[0])] + 1,
        };
        all.push(entries.iter().flat_map(|entry| {
            items(entry.item).map(|item| Entry { item: ItemId(item), ..*entry })
        }));
    }
    all
}

/// Finds an item that is in every option, and whose bounds hold whenever the exactly-once items are
/// covered. Such an item is redundant.
fn implied_counter(
    problem: &Problem,
    columns: &Lists<(u32, u32)>,
    monitor: &Monitor,
) -> Option<usize> {
    let items = problem.items();
    let counter = (0..items.len())
        .find(|&at| items[at].most > 1 && columns[at].len() == problem.usable_options().len())?;
    let mut sizes = problem.usable(monitor).map(|(option, _)| problem.once_items(option).count());
    let size = sizes.next().filter(|&size| size > 0 && sizes.all(|other| other == size))?;
    let pieces = items.iter().filter(|item| item.is_once()).count() / size;
    (items[counter].least..=items[counter].most).contains(&(pieces as u32)).then_some(counter)
}
