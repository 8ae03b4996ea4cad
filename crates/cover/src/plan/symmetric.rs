//! Counting and listing with the symmetries of a problem.

use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};

use rayon::prelude::*;

use super::counting::{count, count_unless};
use super::graphs::{Never, Review, tally_unless};
use super::portfolio::Portfolio;
use super::thresholds::*;
use super::{Settings, cases, resuming, visit};
use crate::checkpoint::Task;
use crate::search::member::Style;
use crate::search::tree::probe;
use crate::search::{Visitor, fewest_first};
use crate::simplify::Leaf;
use crate::simplify::symmetry::{Anchor, Group, Quotient};
use crate::{Count, Engine, Error, OptionId, Problem, Technique};

/// The number of all solutions.
pub(crate) fn count_all(
    problem: &Problem,
    permutations: &[Vec<usize>],
    settings: Settings,
) -> Result<Count, Error> {
    if !settings.plans_with(Technique::Symmetry) || settings.wanted != u64::MAX {
        count(problem, settings)
    } else if permutations.len() > 1 {
        count_by_anchor(problem, &Group::new(problem, permutations, settings.monitor), settings)
    } else {
        cases::count(problem, settings)
    }
}

fn count_by_anchor(problem: &Problem, group: &Group, settings: Settings) -> Result<Count, Error> {
    let first = group.anchors().next().filter(|_| settings.switches.allow(Technique::Symmetry));
    let Some(first) = first else { return count(problem, settings) };
    settings.monitor.mention("by symmetry");
    let may_probe =
        Cell::new(settings.budget.is_none() && settings.switches.allow(Technique::AnchorProbes));
    // Other anchors are weighed once, if a tree is ahead of the sweep and yet far from its end.
    let review = |portfolio: &Portfolio| {
        let [tree, sweep] = [Style::Backtracking, Style::Merging]
            .map(|style| portfolio.forecast_of(style).unwrap_or(0.0));
        let is_long = (ANCHOR_FORECAST * portfolio.work as f64..sweep).contains(&tree);
        let is_due =
            !portfolio.is_over() && portfolio.work >= ANCHOR_AFTER && is_long && may_probe.take();
        let better = is_due.then(|| better_anchor(problem, group, anchor_effort(tree), settings));
        better.flatten().map_or(Continue(()), Break)
    };
    let better = match count_with(&first, problem, settings, &review)? {
        Continue(count) => return Ok(count),
        Break(better) => better,
    };
    settings.monitor.mention("on another item");
    let Continue(count) = count_with::<Never>(&better, problem, settings, &|_| Continue(()))?;
    Ok(count)
}

/// Looks for an anchor whose search tree, estimated by random probes, is clearly smaller than the
/// first one's. Anchors that keep the same share of their options can differ fivefold in this. Each
/// round takes `effort` work, and drops the worse half of the candidates.
fn better_anchor(
    problem: &Problem,
    group: &Group,
    effort: u64,
    settings: Settings,
) -> Option<Anchor> {
    let (monitor, settings) = (settings.monitor, Settings { engine: Engine::Auto, ..settings });
    let size = |anchor: &Anchor, effort| {
        let Some(leaf) = anchor.leaf(problem, |_| true, monitor) else { return 0.0 };
        let tree = fewest_first::new(settings.given(leaf.problem()));
        tree.map_or(f64::INFINITY, |(_, tree)| probe(&*tree, effort, monitor))
    };
    let mut anchors = group.anchors().take(MOST_ANCHORS);
    let (first, mut rivals) = (anchors.next()?, Vec::from_iter(anchors));
    while rivals.len() > 1 {
        let each = effort / rivals.len() as u64;
        let mut rated: Vec<_> = rivals.into_par_iter().map(|own| (size(&own, each), own)).collect();
        rated.sort_by(|a, b| a.0.total_cmp(&b.0));
        rated.truncate(rated.len().div_ceil(2));
        rivals = rated.into_iter().map(|(_, anchor)| anchor).collect();
    }
    rivals.pop().filter(|rival| {
        let (old, new) = rayon::join(|| size(&first, effort / 2), || size(rival, effort / 2));
        ANCHOR_GAIN * new < old
    })
}

/// Counts the solutions that use a kept option of the anchor, each times the size of that option's
/// orbit. It takes one tally if that costs no more than a count, and otherwise a count for each
/// size.
fn count_with<T>(
    anchor: &Anchor,
    problem: &Problem,
    settings: Settings,
    review: Review<T>,
) -> Result<ControlFlow<T, Count>, Error> {
    let weights = anchor.sizes();
    let mut sum = Count::default();
    let is_tallied = weights.len() > 1 && tallies_like_counting(problem);
    if let Some(checkpoint) = settings.checkpoint() {
        let task = |own: Option<u64>| {
            let mark = |weight: &Option<u64>| weight.filter(|_| own.is_none()).unwrap_or(0).into();
            let marks = anchor.weights.iter().map(mark);
            let is_wanted = |weight| own.is_none_or(|own| own == weight);
            let leaf = anchor.leaf(problem, is_wanted, settings.monitor)?;
            Some(Task::new(problem, own.unwrap_or(0).into(), marks.collect()).of_leaf(&leaf))
        };
        let tasks = || match is_tallied {
            true => Vec::from_iter(task(None)),
            false => weights.iter().rev().filter_map(|&weight| task(Some(weight))).collect(),
        };
        return resuming::count(checkpoint, problem, &tasks, settings, review);
    } else if is_tallied {
        let Some(leaf) = anchor.leaf(problem, |_| true, settings.monitor) else {
            return Ok(Continue(sum));
        };
        let weight = |option: OptionId| anchor.weights[option.index()].unwrap_or(0);
        let taken: u64 = leaf.origins().0.iter().copied().map(weight).sum();
        let mark = |option: OptionId| weight(leaf.origins().1[option.index()]);
        return Ok(tally_unless(leaf.problem(), mark, settings, review)?.map_continue(|counts| {
            counts.iter().for_each(|(weight, count)| sum += &count.times(&(taken + weight).into()));
            sum
        }));
    }
    for weight in weights {
        let Some(leaf) = anchor.leaf(problem, |own| own == weight, settings.monitor) else {
            continue;
        };
        match count_unless(leaf.problem(), settings, review)? {
            Continue(count) => sum += &count.times(&weight.into()),
            left => return Ok(left),
        }
    }
    Ok(Continue(sum))
}

/// The number of orbits of solutions, by Burnside's lemma. `all` is the number of solutions, if it
/// is known.
pub(crate) fn count_orbits(
    problem: &Problem,
    permutations: &[Vec<usize>],
    all: Option<&Count>,
    settings: Settings,
) -> Result<Count, Error> {
    let group = Group::new(problem, permutations, settings.monitor);
    let settings = Settings { wanted: u64::MAX, ..settings };
    let mut sum = Count::default();
    // The quotients are small, and may have features that the chosen engine cannot handle.
    let auto = Settings { engine: Engine::Auto, ..settings };
    for symmetry in &group.members[1..] {
        sum += &count_invariant(&group.quotient(symmetry), auto)?;
    }
    sum += &all.cloned().map_or_else(|| count_by_anchor(problem, &group, settings), Ok)?;
    Ok(Count::from_big(sum.to_big() / group.members.len()))
}

fn count_invariant(
    Quotient { problem, bounds, uses }: &Quotient,
    settings: Settings,
) -> Result<Count, Error> {
    if bounds.is_empty() {
        return count(problem, settings);
    }
    let is_within = |uses: &[u32]| {
        (0..).zip(bounds).all(|(item, (least, most))| {
            (*least..=*most).contains(&(uses.iter().filter(|&&used| used == item).count() as u32))
        })
    };
    let mark = |option: OptionId| uses[option.index()].clone();
    let Continue(counts) = tally_unless::<_, Never>(problem, mark, settings, &|_| Continue(()))?;
    Ok(counts.iter().filter(|(uses, _)| is_within(uses)).map(|(_, count)| count).sum())
}

/// Like [`visit`], for one solution of each orbit. Which one depends on the problem alone.
pub(crate) fn visit_orbits(
    problem: &Problem,
    permutations: &[Vec<usize>],
    settings: Settings,
    visitor: Visitor,
) -> Result<(), Error> {
    let group = Group::new(problem, permutations, settings.monitor);
    let anchor = group.anchors().next();
    let leaf = match &anchor {
        Some(anchor) => anchor.leaf(problem, |_| true, settings.monitor),
        None => Some(Leaf::whole(problem)),
    };
    let Some(leaf) = leaf else { return Ok(()) };
    let is_dropped = |option: OptionId| {
        anchor.as_ref().is_some_and(|anchor| anchor.weights[option.index()] == Some(0))
    };
    let wanted = settings.wanted.saturating_mul(group.members.len() as u64);
    let mut whole = Vec::new();
    visit(leaf.problem(), Settings { wanted, ..settings }, &mut |solution| {
        whole.clear();
        whole.extend(leaf.complete(solution));
        whole.sort_unstable();
        if group.is_first(&whole, is_dropped) { visitor(&whole) } else { Continue(()) }
    })
}
