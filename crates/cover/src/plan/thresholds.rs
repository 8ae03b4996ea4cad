//! Every number that the plan decides by. Work is in units of about a nanosecond.

use crate::Problem;

/// A search may take this much memory whatever the limit, as part of the program itself.
pub const LEAST_MEMORY: usize = 3 << 20;
/// The memory of each search in a listing whose order must not depend on the limit.
pub const ORDERLY_MEMORY: usize = 4 << 20;
/// In such a listing the sweep may find the solutions, in this much memory, if no more than so many are wanted.
pub const FIRST_SWEEP_MEMORY: usize = 16 << 20;
pub const HELD_SOLUTIONS: u64 = 16;

/// The work for finding blocked options, and what each entry that goes adds to it.
pub fn blocking_effort(problem: &Problem) -> u64 {
    50_000 + 20 * problem.entry_count() as u64
}
pub const BLOCKING_REWARD: u64 = 200;

/// A search joins the portfolio once the others have done its fee times this, so that a problem which
/// they solve at once pays for no more. Where a few solutions will do, they are likelier to.
pub const ENTRY_FOR_ALL: f64 = 0.25;
pub const ENTRY_FOR_A_FEW: f64 = 4.0;
/// A problem whose subproblems must merge is the sweep's alone for this long, given the sweep's fee.
pub fn head_start(fee: u64) -> u64 {
    (8 * fee).min(200_000_000)
}
/// Whether a tree would meet the same subproblems again and again. It does where pieces can cover the
/// same cells in several orders, and where there are more pairs of options than sets of items.
pub fn must_merge(problem: &Problem, a_few_will_do: bool) -> bool {
    let (items, options) = (problem.item_count(), problem.option_count());
    let is_crowded = options > 256
        && items as f64 <= (2.0 * (options as f64).log2()).max(22.0)
        && 3 * problem.entry_count() < 2 * items * options
        && problem.items().iter().all(|item| !item.primary || item.is_once())
        && !problem.has_colours();
    problem.hinted_pieces().is_some() || is_crowded && !a_few_will_do
}

/// In a count, the weighted search enters only if the tree takes this long for each solution.
pub const SCARCE_SOLUTION: u64 = 2_000_000;

/// A turn is this share of the work so far, within these bounds.
pub const TURN_SHARE: u64 = 8;
pub const TURNS: (u64, u64) = (50_000, 50_000_000);
/// Whatever its forecast, each search gets one part of the work in this many.
pub const LEAST_SHARE: u64 = 40;
/// In a count, a search whose forecast is so many times the favourite's gets only this part.
pub const FAR_OFF: f64 = 100.0;
pub const FAR_OFF_SHARE: u64 = 150;
/// Probing a tree gets one part in this many, up to this much.
pub const PROBING_SHARE: u64 = 50;
pub const MOST_PROBING: u64 = 10_000_000;
/// The sweep's forecast is unsure while it grows, and is held to this many times its work so far.
/// So it goes on until it has had about that part of what the tree would take.
pub const SWEEP_HOPE: f64 = 30.0;
/// Where a few will do, any batch may have them. Once the portfolio has failed for this long, a sweep in
/// batches hopes as a search that restarts does.
pub const BATCHES_AFTER: u64 = 1_000_000_000;
/// Where many solutions are wanted, it gets more the more its transitions are seen to merge.
pub fn sweep_hope(transitions_per_state: f64) -> f64 {
    (SWEEP_HOPE / transitions_per_state.powi(12)).max(2.5)
}
/// A search that restarts has no forecast but this many times its work so far.
pub const RESTART_HOPE_FOR_A_FEW: f64 = 3.0;
pub const RESTART_HOPE_FOR_ALL: f64 = 12.0;

/// A sweep whose work so far is in this range weighs other orders, if its forecast is this much.
pub const REORDER_WITHIN: std::ops::Range<u64> = 150_000_000..1_500_000_000;
pub const REORDER_FORECAST: f64 = 4e9;
/// It samples so many orders with so many transitions a layer, then fewer with more, and changes for this gain.
pub const REORDER_ROUNDS: [(usize, u64); 2] = [(16, 500), (3, 4000)];
pub const REORDER_GAIN: f64 = 1.15;
/// Samples do not see merging. They say nothing of an order in which so many transitions must meet in a state.
pub const REORDER_MERGING: f64 = 1e4;

/// A count by symmetry weighs up to so many anchors after so much work, if its tree has less work left than the sweep, and
/// yet so many times the work so far. It changes for this gain.
pub const MOST_ANCHORS: usize = 16;
pub const ANCHOR_AFTER: u64 = 200_000_000;
pub const ANCHOR_FORECAST: f64 = 4.0;
pub const ANCHOR_GAIN: f64 = 1.4;
/// The work for each round of weighing them.
pub fn anchor_effort(tree_forecast: f64) -> u64 {
    (tree_forecast / 200.0).min(50e6) as u64
}

/// A count looks for a hub once it has done this much work, if its forecast is so many times that.
pub const HUB_AFTER: u64 = 10_000_000;
pub const HUB_FORECAST: f64 = 20.0;

/// A listing holds the solutions of a small independent part, if they take no more work than this,
/// and no more than so many bytes.
pub const SMALL_PART_WORK: u64 = 5_000_000;
pub const SMALL_PART_BYTES: usize = 1 << 16;
/// A search has won a listing once it has listed so many solutions, or they fill this part of the
/// memory. Until then they are remembered, so that the others can leave them out.
pub const LISTED_TO_WIN: u64 = 1 << 20;
pub const LISTED_MEMORY_SHARE: usize = 6;
/// The weighted search leaves a listing once the tree has listed so many more than it.
pub const LISTED_TO_OUST: u64 = 1000;
/// A listing in order tries the descent on a problem with more entries than this, and takes it only
/// for a tree of less work than this: in a larger one, a fixed order can be lost among dead ends.
pub const DESCENT_ENTRIES: usize = 4000;
pub const SHORT_DESCENT: f64 = 1e11;
/// One that takes no more than so many times the work of its layout is compared with no other tree.
pub const TRIFLING_DESCENT: f64 = 4.0;

/// The graphs that are kept for later questions may take this part of the memory.
pub const KEPT_MEMORY_SHARE: usize = 2;
/// Drawing in passes counts prefixes in this part of the memory, and in no more than so many bytes.
/// The first pass counts every solution, so it is quicker with few.
pub const PREFIX_MEMORY_SHARE: usize = 4;
pub const FIRST_PREFIX_BYTES: usize = 4 << 20;
pub const PREFIX_BYTES: usize = 128 << 20;

/// The bounded search has the cheapest solutions to itself for this long, in turns of this much.
pub fn bounded_head_start(problem: &Problem) -> u64 {
    10_000_000 + 500 * problem.entry_count() as u64
}
pub const BOUNDED_TURN: u64 = 10_000_000;
/// After that, the portfolio's share of the work. It depends on whether there are enough solutions for a
/// ceiling, and on its forecast as a multiple of all work so far.
pub fn portfolio_share(has_enough: bool, outlook: f64) -> f64 {
    match outlook {
        ..30.0 => 0.8,
        ..1e4 => 0.5,
        _ if has_enough => 0.05,
        _ => 0.3,
    }
}
/// The portfolio starts again when it has this many times the options that are still needed.
pub const RESTART_SHARE: f64 = 1.5;

/// The sweep keeps back pointers for a puzzle of so many pieces, so a tally costs it no more than a count.
pub fn tallies_like_counting(problem: &Problem) -> bool {
    problem.hinted_pieces().is_some_and(|pieces| pieces.len() >= 3)
}
