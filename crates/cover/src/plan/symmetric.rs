//! Counting and listing with the symmetries of a problem.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;
use std::sync::{Mutex, OnceLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::thresholds::*;
use super::{Field, Settings, ask, count, visit};
use crate::search::Visitor;
use crate::search::tree::probe;
use crate::simplify::Leaf;
use crate::simplify::symmetry::{Anchor, Group, Quotient};
use crate::solutions::Marks;
use crate::{Count, Engine, Error, Graph, Key, Monitor, OptionId, Problem, locked};

/// The number of all solutions.
pub(crate) fn count_all(
    problem: &Problem,
    permutations: &[Vec<usize>],
    settings: Settings,
) -> Result<Count, Error> {
    match settings.engine == Engine::Auto && settings.wanted == u64::MAX && permutations.len() > 1 {
        true => {
            count_by_anchor(problem, &Group::new(problem, permutations, settings.monitor), settings)
        }
        false => count(problem, settings),
    }
}

fn count_by_anchor(problem: &Problem, group: &Group, settings: Settings) -> Result<Count, Error> {
    let Some(first) = group.anchors().next() else { return count(problem, settings) };
    settings.monitor.mention("by symmetry");
    let better = OnceLock::new();
    let has_better = |effort| {
        better.get_or_init(|| better_anchor(problem, group, effort, settings.monitor)).is_some()
    };
    let has_smaller_tree = settings.budget.is_none().then_some(&has_better as _);
    let counted = count_with(&first, problem, Settings { has_smaller_tree, ..settings });
    let Some(better) = better.into_inner().flatten() else { return counted };
    settings.monitor.mention("on another item");
    count_with(&better, problem, settings)
}

/// An anchor whose tree probes show to be clearly smaller than the first one's. Anchors that keep the
/// same part of their options can differ fivefold in that. Each round takes `effort` work, and drops
/// the worse half.
fn better_anchor(
    problem: &Problem,
    group: &Group,
    effort: u64,
    monitor: &Monitor,
) -> Option<Anchor> {
    let size = |anchor: &Anchor, effort| {
        let Some(leaf) = anchor.leaf(problem, |_| true, monitor) else { return 0.0 };
        let tree = Field::fewest_first(leaf.problem(), Engine::Auto, monitor);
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

fn count_with(anchor: &Anchor, problem: &Problem, settings: Settings) -> Result<Count, Error> {
    let weights =
        BTreeSet::from_iter(anchor.weights.iter().flatten().copied().filter(|&weight| weight > 0));
    let mut sum = Count::default();
    if weights.len() > 1 && tallies_like_counting(problem) {
        let Some(leaf) = anchor.leaf(problem, |_| true, settings.monitor) else { return Ok(sum) };
        let weight = |option: OptionId| anchor.weights[option.index()].unwrap_or(0);
        let taken: u64 = leaf.origins().0.iter().copied().map(weight).sum();
        for (weight, count) in
            tally(leaf.problem(), |option| weight(leaf.origins().1[option.index()]), settings)?
        {
            sum += &count.times(&(taken + weight).into());
        }
        return Ok(sum);
    }
    for weight in weights {
        if let Some(leaf) = anchor.leaf(problem, |own| own == weight, settings.monitor) {
            sum += &count(leaf.problem(), settings)?.times(&weight.into());
        }
    }
    Ok(sum)
}

/// The number of orbits of solutions.
pub(crate) fn count_orbits(
    problem: &Problem,
    permutations: &[Vec<usize>],
    settings: Settings,
) -> Result<Count, Error> {
    let (group, settings) = (
        Group::new(problem, permutations, settings.monitor),
        Settings { wanted: u64::MAX, ..settings },
    );
    let mut sum = Count::default();
    // These are small, and may have what the engine cannot handle.
    for symmetry in &group.members[1..] {
        sum += &count_invariant(
            &group.quotient(symmetry),
            Settings { engine: Engine::Auto, ..settings },
        )?;
    }
    sum += &count_by_anchor(problem, &group, settings)?;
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
    let counts = tally(problem, |option| uses[option.index()].clone(), settings)?;
    Ok(counts.iter().filter(|(uses, _)| is_within(uses)).map(|(_, count)| count).sum())
}

fn tally<K: Key>(
    problem: &Problem,
    mark: impl Fn(OptionId) -> K,
    settings: Settings,
) -> Result<FxHashMap<K, Count>, Error> {
    let marks = Marks::new(problem.option_count(), mark);
    let add = |tally: &Mutex<_>, graph: Graph| graph.add_tally(&marks, tally);
    let tally = ask(problem, settings, &Mutex::default, &add)?;
    Ok(std::mem::take(&mut *locked(&tally)))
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
