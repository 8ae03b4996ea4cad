//! The matrix before it is ordered, with a pivot in every row.

use rustc_hash::FxHashMap;

use super::Place;
use super::bounds::Bounds;
use super::tokens::{self, Sought};
use crate::lists::Lists;
use crate::{Monitor, OptionId, Problem};

pub(super) struct Rows {
    pub monitor: Monitor,
    /// The problem's items, and then the pivots that were added.
    pub items: Vec<Place>,
    pub is_pivot: Vec<bool>,
    /// By row: its option and its items.
    pub options: Vec<OptionId>,
    pub members: Lists<u32>,
    pub is_filler: Vec<bool>,
    /// Beside `members`, if there are any colours.
    colours: Option<Lists<u32>>,
    /// By item: the problem's colours, in the order of its own.
    pub palettes: Vec<Vec<u32>>,
    /// The pivots of each regular row, and for each item those lists that have it.
    pub regular: Lists<u32>,
    pub regular_on: Lists<u32>,
    /// Whether the problem names its tokens, as a puzzle does.
    pub is_hinted: bool,
    pub sought: Sought,
}

impl Rows {
    /// None if a few tokens are sought, and there are none.
    pub fn new(problem: &Problem, sought: Sought, monitor: &Monitor) -> Option<Self> {
        let mut options: Vec<OptionId> = problem.usable_options().collect();
        let mut members = members(problem, monitor);
        let bounds = Bounds::new(problem, &members, monitor);
        let is_token = tokens::find(problem, &members, &bounds, sought, monitor);
        let has_tokens = is_token.contains(&true);
        if sought == Sought::Few && !has_tokens {
            return None;
        }
        let items = problem.items().iter().zip(&is_token);
        let mut is_pivot: Vec<bool> =
            items.clone().map(|(i, &token)| i.is_once() && !token).collect();
        let mut items: Vec<Place> =
            items.map(|(i, &token)| unused(i.least, i.most, token)).collect();

        // The items that become pivots, each with a blank option.
        let mut optional = if has_tokens {
            holes(&members, &items, &is_pivot, &bounds, monitor)
        } else {
            Vec::new()
        };
        optional.iter().for_each(|&hole| is_pivot[hole] = true);
        let lacks_pivot = |row: &[u32]| !row.iter().any(|&item| is_pivot[item as usize]);
        if monitor.paced_lists(members.iter()).any(lacks_pivot) {
            let mut added = items.len() as u32..;
            let own = |row: &[u32]| lacks_pivot(row).then(|| added.next()).flatten();
            let own: Vec<Option<u32>> = monitor.paced_lists(members.iter()).map(own).collect();
            members = monitor
                .paced_lists(members.iter())
                .zip(own)
                .map(|(row, own)| row.iter().copied().chain(own))
                .collect();
            optional.extend(items.len()..added.start as usize);
            items.resize(added.start as usize, unused(0, 1, false));
            is_pivot.resize(items.len(), true);
        }
        for (blank, pivot) in (problem.option_count() as u32..).zip(optional) {
            items[pivot].least = 1;
            members.push([pivot as u32]);
            options.push(OptionId(blank));
        }
        monitor.paced(members.values().iter()).for_each(|&item| items[item as usize].moves += 1);
        items.iter_mut().for_each(|item| item.most = item.most.min(item.moves));
        // Without an upper bound, these need one bit or none.
        for (item, &is_roomy) in items.iter_mut().zip(&bounds.is_roomy) {
            if is_roomy && item.least <= 1 && !item.is_token {
                item.most = item.moves;
            }
        }

        let lacks_token = |row: &[u32]| !row.iter().any(|&item| items[item as usize].is_token);
        let is_filler: Vec<bool> =
            monitor.paced_lists(members.iter()).map(|row| has_tokens && lacks_token(row)).collect();
        let regular: Lists<u32> =
            (monitor.paced_lists(members.iter()).zip(&is_filler).filter(|(_, filler)| !**filler))
                .map(|(row, _)| row.iter().copied().filter(|&item| is_pivot[item as usize]))
                .collect();
        let mut palettes = vec![Vec::new(); if problem.has_colours() { items.len() } else { 0 }];
        Some(Rows {
            monitor: monitor.clone(),
            colours: problem
                .has_colours()
                .then(|| number_colours(problem, &options, &mut items, &mut palettes, monitor)),
            palettes,
            regular_on: regular.transpose(items.len(), monitor),
            is_hinted: problem.hinted_pieces().is_some(),
            sought,
            items,
            is_pivot,
            options,
            members,
            is_filler,
            regular,
        })
    }

    /// The ways to have used some of the tokens.
    pub fn token_subsets(&self) -> f64 {
        let tokens = self.items.iter().filter(|item| item.is_token);
        tokens.map(|token| f64::from(token.most) + 1.0).product()
    }

    pub fn is_sized(&self, item: u32) -> bool {
        !self.regular_on[item as usize].is_empty()
    }

    /// The items of a row, with their colours.
    pub fn entries(&self, row: usize) -> impl Iterator<Item = (u32, u32)> {
        let colours = self.colours.as_ref().map_or(&[][..], |colours| &colours[row]);
        self.members[row].iter().copied().zip(colours.iter().copied().chain(std::iter::repeat(0)))
    }

    /// The pairs of entries that share a row. Ordering looks at each.
    pub fn pairs(&self) -> usize {
        self.members.iter().map(|row| row.len().pow(2)).sum()
    }
}

/// The items of each usable option.
pub(super) fn members(problem: &Problem, monitor: &Monitor) -> Lists<u32> {
    let mut members = Lists::with_capacity(problem.option_count(), problem.entry_count());
    problem.usable(monitor).for_each(|(_, own)| members.push(own.iter().map(|entry| entry.item.0)));
    members
}

/// The optional items that should become pivots, as the cells of a packing do. That is so if some option
/// has no other pivot, or if they are few and the tokens must cover some of them.
fn holes(
    members: &Lists<u32>,
    items: &[Place],
    is_pivot: &[bool],
    bounds: &Bounds,
    monitor: &Monitor,
) -> Vec<usize> {
    let is_cell = |&item: &usize| bounds.is_exclusive[item] && !items[item].is_token;
    let holes = Vec::from_iter((0..items.len()).filter(is_cell).filter(|&item| !is_pivot[item]));
    if holes.is_empty() {
        return holes;
    }
    let mut smallest = vec![None; items.len()];
    for row in monitor.paced_lists(members.iter()).map(|row| row.iter().map(|&item| item as usize))
    {
        let size = row.clone().filter(is_cell).count();
        if size > 0 && !row.clone().any(|item| is_pivot[item]) {
            return holes;
        }
        for token in row.filter(|&item| items[item].is_token) {
            smallest[token] = Some(size.min(smallest[token].unwrap_or(size)));
        }
    }
    let areas = items.iter().zip(smallest).map(|(at, size)| at.least as usize * size.unwrap_or(0));
    let pivots = is_pivot.iter().filter(|&&is_so| is_so).count();
    if holes.len() <= pivots && areas.sum::<usize>() > pivots { holes } else { Vec::new() }
}

fn unused(least: u32, most: u32, is_token: bool) -> Place {
    let nowhere = (u32::MAX, 0);
    Place {
        item: None,
        is_once: false,
        least,
        most,
        is_token,
        colours: 0,
        moves: 0,
        fillers: 0,
        sizes: nowhere,
        layers: nowhere,
    }
}

/// Numbers each item's colours from 1.
fn number_colours(
    problem: &Problem,
    options: &[OptionId],
    items: &mut [Place],
    palettes: &mut [Vec<u32>],
    monitor: &Monitor,
) -> Lists<u32> {
    let pace = monitor.pace();
    let (mut numbers, mut colours) = (FxHashMap::default(), Lists::new());
    for &option in options {
        let is_blank = option.index() >= problem.option_count();
        let entries = if is_blank { &[] } else { problem.entries(option) };
        pace.step(4 * entries.len());
        colours.push(entries.iter().map(|entry| match entry.colour {
            0 => 0,
            colour => *numbers.entry((entry.item, colour)).or_insert_with(|| {
                palettes[entry.item.index()].push(colour);
                items[entry.item.index()].colours += 1;
                items[entry.item.index()].colours
            }),
        }));
    }
    colours
}
