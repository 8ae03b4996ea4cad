//! The numbers that the plan decides by. Those that concern one search alone are in that search's files.
//!
//! Work is in units of about a nanosecond. A search's *fee* is the work of setting it up, and its *hope* is defined
//! in `portfolio/schedule.rs`.

use crate::Problem;
use crate::search::layout;

/// A search may take this much memory whatever the limit, as part of the program itself.
pub const LEAST_MEMORY: usize = 3 << 20;
/// The memory of each search in a listing whose order must not depend on the limit.
pub const ORDERLY_MEMORY: usize = 4 << 20;
/// The memory of a search that restarts, in such a listing. With less, it forgets the clauses that a search of seconds needs.
pub const ORDERLY_LEARNING: usize = 16 << 20;
/// Otherwise each search beside the sweep and the trees gets one part of the limit in this many.
pub const SIDE_MEMORY_SHARE: usize = 8;
/// In such a listing the sweep may find the solutions if no more than so many are wanted.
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
/// A search that merges stays out while a tree seems to have less than so many of that search's fees left, and has
/// not yet worked for that long.
pub const TREE_FEES: f64 = 3.0;
/// A search that leads is alone for at least this long, given its fee.
pub fn head_start(fee: u64) -> u64 {
    (8 * fee).min(200_000_000)
}

/// In a count, a search that restarts enters only if the tree takes this long for each solution.
pub const SCARCE_SOLUTION: u64 = 2_000_000;

/// A turn is this share of the work so far, within these bounds.
pub const TURN_SHARE: u64 = 8;
pub const TURNS: (u64, u64) = (50_000, 50_000_000);
/// After this much work, a search for one solution plans so many shorter turns at a time, and turns may run at once.
pub const AT_ONCE_FROM: u64 = 4_000_000;
pub const TURNS_AT_ONCE: u64 = 8;
/// While no solution is known, a search that refutes gets one part of the others' work in this many, times
/// its promise. Most proofs come early, so later it gets less.
pub const REFUTING_SHARE: f64 = 16.0;
pub fn refuting_work(others: u64) -> f64 {
    (others.min(400_000_000) + others / 4) as f64 / REFUTING_SHARE
}
/// Whatever its forecast, each search gets one part of the work in this many.
pub const LEAST_SHARE: u64 = 40;
/// A search on one thread gets only the smaller share. So does, in a count, one whose hope is `FAR_OFF` times the favourite's.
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
/// The forecast of sums and products starts from a bound, and is held to this many times their work so far.
pub const FACTORING_HOPE: f64 = 60.0;
/// Sums and products join a sweep once its work so far, and its forecast, are these multiples of their fee.
pub const SECOND_MERGING: (f64, f64) = (2.0, 4.0);
/// A search that restarts has no forecast but this many times its work so far.
pub const RESTART_HOPE_FOR_A_FEW: f64 = 3.0;
pub const RESTART_HOPE_FOR_ALL: f64 = 12.0;
/// The size of a tree says little of its first solution. So after this much work without one, its hope is this
/// multiple of its work so far.
pub const TREE_HOPE_FOR_A_FEW: (u64, f64) = (20_000_000, 6.0);

/// After this much work, a sweep that could have so many states looks for a narrower order; and again after so many
/// times more. To see how the states grow, it first repeats a little of its work so far.
pub fn narrow_after(problem: &Problem) -> u64 {
    9_000_000 + 2 * layout::fee(problem)
}
pub const NARROW_STATES: f64 = 1e6;
pub const NARROW_RETRY: u64 = 12;
pub fn narrow_probing(work: u64) -> u64 {
    250_000 + work / 50
}
/// Each try may take this much work, but no more than one part in so many of what another search has left.
pub const NARROW_EFFORT: (u64, f64) = (2_000_000_000, 25.0);
/// Draws cannot depend on how other searches fare, so they take this much to see the growth, and for each try.
pub const NARROW_FOR_RANKS: (u64, u64) = (1_000_000, 100_000_000);

/// A sweep whose work so far is in this range weighs other orders, if its forecast is this much.
pub const REORDER_WITHIN: std::ops::Range<u64> = 150_000_000..1_500_000_000;
pub const REORDER_FORECAST: f64 = 2e10;
/// For each round: how many orders are sampled, and with how many transitions a layer. The sweep changes to
/// an order that gains this factor.
pub const REORDER_ROUNDS: [(usize, u64); 2] = [(16, 500), (3, 4000)];
pub const REORDER_GAIN: f64 = 1.6;
/// Until the last round, it keeps an order that seems up to so many times worse.
pub const REORDER_DOUBT: f64 = 2.0;
/// Samples do not see merging, so they are ignored if at least so many transitions must meet in each state.
pub const REORDER_MERGING: f64 = 1e4;

/// A count by symmetry breaks the symmetry on one item, its *anchor*. After `ANCHOR_AFTER` work it probes up to so many
/// other anchors, if its tree has less work left than the sweep, but `ANCHOR_FORECAST` times the work so far or more.
/// It changes to one that gains the factor `ANCHOR_GAIN`.
pub const MOST_ANCHORS: usize = 16;
pub const ANCHOR_AFTER: u64 = 200_000_000;
pub const ANCHOR_FORECAST: f64 = 4.0;
pub const ANCHOR_GAIN: f64 = 1.4;
/// The work for each round of weighing them.
pub fn anchor_effort(tree_forecast: f64) -> u64 {
    (tree_forecast / 80.0).min(100e6) as u64
}

/// A count without known symmetries looks for some after this much work. It must seem to have `AUTOMORPHISM_OUTLOOK` times
/// that work left: the second multiple where subproblems merge, since symmetries then gain less. If the effort is too
/// little to finish looking, it looks again after `AUTOMORPHISM_RETRY` times the work.
pub fn automorphisms_after(problem: &Problem) -> u64 {
    500_000 + 200 * problem.entry_count() as u64
}
pub const AUTOMORPHISM_OUTLOOK: [f64; 2] = [4.0, 50.0];
pub fn automorphism_effort(work: u64) -> u64 {
    (600_000 + work / 4).min(500_000_000)
}
pub const AUTOMORPHISM_RETRY: u64 = 8;
/// About the memory that it takes.
pub fn automorphism_bytes(problem: &Problem) -> usize {
    100 * problem.entry_count() + 1000 * problem.item_count()
}
/// It starts again for an anchor that gains this much, and makes no more cases than this. A search that merges does much
/// of its work again in each case.
pub const LEAST_ANCHOR_GAIN: f64 = 1.5;
pub fn most_cases(is_tree: bool, merges: bool) -> usize {
    if is_tree {
        usize::MAX
    } else if merges {
        1
    } else {
        3
    }
}
/// The symmetries of up to so many cases are looked for in their turn.
pub const MOST_SPLITS: usize = 64;

/// Draws use sums and products on a problem of more items than this, if the bound on their work is small: less than
/// the first number for each entry, or than the second for each state that the sweep could have. They give up after the third.
pub const RANKED_ITEMS: usize = 128;
pub const RANKED_WORK: (f64, f64, u64) = (20_000.0, 0.01, 5_000_000_000);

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
        ..10.0 => 0.8,
        ..100.0 => 0.4,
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

/// A count by weight uses polynomials if no weight is more than this many times their common divisor.
pub const DENSE_DEGREES: i128 = 256;

/// Under a checkpoint, a count commits to one search, and is then saved or cut into pieces. It does so after the first
/// amount of work if the choice is clear. After the second it goes by the forecasts, but keeps a sweep that has
/// `TELLING_MERGING` transitions for each state.
pub const SAVING_AFTER: [u64; 2] = [ANCHOR_AFTER, 5_000_000_000];
pub const TELLING_MERGING: f64 = 1.15;
/// By so many fees of a tree, every member that could win a count has joined.
pub const FEES_BEFORE_SAVING: u64 = 100;
/// A tree is cut into pieces until they take less than this much work, given the work so far, or than so many fees.
pub fn longest_piece(work: u64) -> u64 {
    (work / 8).clamp(400_000_000, 20_000_000_000)
}
pub const PIECE_FEES: u64 = 300;
/// A piece is judged after this share of that, if it has so many times its work left.
pub const PIECE_TRIAL: (u64, f64) = (40, 4.0);
/// If so many runs were stopped before they saved anything, the pieces get smaller. `HURRY` has how many pieces fit in
/// such a run, the work that a byte of memory stands for, and after how many such runs' time the pieces grow again.
pub const SETBACKS: u32 = 4;
pub const HURRY: (u64, u64, u64) = (4, 2, 4);
