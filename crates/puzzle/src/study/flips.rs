//! A puzzle's problem with a limit on how many pieces are turned over.
//!
//! A class of pieces becomes two items, one for each handedness, and each placement becomes an
//! option for either item. An option that shows a piece's back also covers the item `flips`. With
//! a limit of 0 the solutions are exactly the face-up ones. With a higher limit, mirror twins may
//! give the same solution more than once.

use std::ops::{ControlFlow, RangeInclusive};

use rustc_hash::FxHashMap;

use crate::{Encoding, Item, Placement, vary};
use dlx_cover::{Error, ItemId, OptionId, Problem, Solver, Tally};

/// A solution's flips and its options in ascending order. The least is the best.
pub(super) type Rank = (usize, Vec<OptionId>);

pub(super) fn rank(encoding: &Encoding<'_>, chosen: &[OptionId]) -> Rank {
    let mut options = chosen.to_vec();
    options.sort_unstable();
    (encoding.flips(chosen), options)
}

/// The limited problem, and the way back to the options of the unlimited one.
pub(super) struct FlipLimit {
    problem: Problem,
    /// For each option, the one that it was made from; in ascending order.
    origins: Vec<OptionId>,
}

impl FlipLimit {
    /// Lets at most `limit` of the pieces that are still to be placed turn over.
    pub fn new(encoding: &Encoding<'_>, limit: usize) -> Self {
        let (original, mut builder) = (encoding.problem(), Problem::builder());
        let mut pieces = Vec::new();
        // What stands for each old item: for a class, its unmirrored and its mirrored pieces.
        let mut items: Vec<[Option<ItemId>; 2]> = Vec::new();
        for (meaning, item) in encoding.items().iter().zip(original.items()) {
            let Item::Class(class) = *meaning else {
                items.push([Some(builder.item(item.clone())), None]);
                continue;
            };
            let hands =
                encoding.unplaced(class).map(RangeInclusive::into_inner).map(|(fewest, most)| {
                    (most > 0).then(|| builder.bounded(&item.name, fewest as u32..=most as u32))
                });
            pieces.extend(hands.into_iter().flatten());
            items.push(hands);
        }
        builder.hint_pieces(pieces);
        let flips = (limit > 0).then(|| builder.bounded("flips", 0..=limit as u32));

        let mut origins = Vec::new();
        for option in original.options() {
            let mirrored = encoding.placement(option).is_some_and(|placement| placement.mirrored);
            // An option's first item is its class, if the class has an item. Other items are not split.
            let [owner, cells @ ..] = original.entries(option) else { continue };
            for (hand, owner) in [false, true].into_iter().zip(items[owner.item.index()]) {
                let is_flipped = hand != mirrored;
                if owner.is_none() || is_flipped && limit == 0 {
                    continue;
                }
                let cells = cells.iter().filter_map(|cell| items[cell.item.index()][0]);
                let all = owner.into_iter().chain(cells).chain(flips.filter(|_| is_flipped));
                builder.option(all).expect("the limits on puzzles are within those on problems");
                origins.push(option);
            }
        }
        Self { problem: builder.build(), origins }
    }

    /// Visits up to `most` solutions, which is at least 1, as options of the unlimited problem.
    pub fn some(&self, solver: &Solver, most: usize) -> Result<Vec<Vec<OptionId>>, Error> {
        let mut found = Vec::new();
        solver.clone().wanting(most as u64).visit(&self.problem, |chosen| {
            found.push(self.originals(chosen));
            if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(found)
    }

    /// Like [`Solver::tally`], in terms of the unlimited problem's options.
    pub fn tally(&self, solver: &Solver, marked: &[OptionId]) -> Result<Tally, Error> {
        let options = self.problem.options();
        let marked: Vec<_> =
            options.filter(|o| marked.contains(&self.origins[o.index()])).collect();
        let tally = solver.tally(&self.problem, &marked)?;
        Ok(tally.into_iter().map(|(key, count)| (self.originals(&key), count)).collect())
    }

    fn originals(&self, options: &[OptionId]) -> Vec<OptionId> {
        options.iter().map(|option| self.origins[option.index()]).collect()
    }
}

/// Marks for a tally by flips. A mark is an option that stands for all options with the same effect on
/// the flips, so [`Encoding::flips`] gives the same for a solution and for its key in the tally.
///
/// Each mirrored placement of a class without mirror twins is one flip, so those all share a mark.
pub(super) fn flip_mark(encoding: &Encoding<'_>) -> impl Fn(OptionId) -> Vec<OptionId> {
    let mut marks = FxHashMap::default();
    let mut mark = |option| {
        let &Placement { class, mirrored, .. } = encoding.placement(option)?;
        let twins = encoding.twins_of(class);
        let matters = mirrored || twins.is_some_and(vary);
        matters.then(|| *marks.entry((twins.map(|_| class), mirrored)).or_insert(option))
    };
    let marks: Vec<_> = encoding.problem().options().map(&mut mark).collect();
    move |option| Vec::from_iter(marks[option.index()])
}

/// What each option adds to the flips, unless some class has mirror twins.
pub(super) fn flip_costs(encoding: &Encoding<'_>) -> Option<impl Fn(OptionId) -> i128> {
    let cost = |option| i128::from(encoding.placement(option).is_some_and(|lying| lying.mirrored));
    encoding.twins().is_empty().then_some(cost)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Open, Puzzle};

    #[test]
    fn a_limit_admits_exactly_the_solutions_within_it() {
        let file = "board = '''\n_ _ _ _\n_ _ _ _\n_ _ _ _\n_ _ _ _\n_ _ _ _'''\n[pieces]\n\
            L = { shape = '###/#..', copies = 2 }\nJ = '###/..#'\nS = '.##/##.'\n\
            K = { shape = '###/#..', flip = false }";
        let (puzzle, solver) = (Puzzle::from_toml(file).unwrap(), Solver::new());
        let encoding = Encoding::new(&puzzle, &Open::Any, &[]).unwrap();
        let sorted = |mut solutions: Vec<Vec<OptionId>>| {
            solutions.iter_mut().for_each(|chosen| chosen.sort_unstable());
            solutions.sort_unstable();
            solutions
        };
        let mut all = Vec::new();
        let keep = |chosen: &[OptionId]| {
            all.push(chosen.to_vec());
            ControlFlow::Continue(())
        };
        solver.visit(encoding.problem(), keep).unwrap();
        for limit in 0..3 {
            let within = all.iter().filter(|chosen| encoding.flips(chosen) <= limit).cloned();
            let expected = sorted(within.collect());
            let mut found =
                sorted(FlipLimit::new(&encoding, limit).some(&solver, usize::MAX).unwrap());
            if limit > 0 {
                found.dedup();
            }
            assert!(!expected.is_empty() && expected.len() < all.len());
            assert_eq!(found, expected, "at most {limit}");
        }
    }
}
