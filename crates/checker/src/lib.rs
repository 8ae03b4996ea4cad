//! A second count of an exact-cover problem: Algorithm X with equal subproblems merged, in exact integers.
//!
//! It shares no code with the engine, and has no pruning, symmetry or threads. The options are taken in
//! the order given, which decides the time and never the answer. They are cut into *steps*: runs of options
//! that exclude each other, so that a solution has at most one of each. A subproblem is a step and a
//! *state*, which says how the items that still have options to come are covered.
//!
//! ```
//! use dlx_checker::{Bounds, Limits, Row, tally};
//!
//! let once = Bounds { least: 1, most: 1 };
//! let row = |items: &[usize]| Row { entries: items.iter().map(|&item| (item, 0)).collect(), mark: None };
//! let rows = [row(&[0]), row(&[0, 1]), row(&[1])];
//! let counts = tally(&[once, once], &rows, Limits { memory: 1 << 20, must_stop: &|_| false })?;
//! assert_eq!(counts[&vec![]], 2u8.into());
//! # Ok::<(), dlx_checker::Error>(())
//! ```

#![forbid(unsafe_code)]

mod steps;

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use steps::{Fields, Step};

/// How often an item is covered. A secondary item has 0 and 1.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// At least so often.
    pub least: u32,
    /// At most so often. Options that give it one colour count as one.
    pub most: u32,
}

/// An option.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its items, each with a colour or 0. Only a secondary item has colours.
    pub entries: Vec<(usize, u32)>,
    /// If present, this number joins the key under which a solution with this option is counted.
    pub mark: Option<u32>,
}

/// When to give up.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// About the bytes that the subproblems may take.
    pub memory: usize,
    /// It is called now and then with the share of the steps that are done, and returns whether to
    /// stop.
    pub must_stop: &'a dyn Fn(f64) -> bool,
}

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A state would not fit in 16,384 bits.
    #[error("too many items are unfinished at once")]
    TooWide,
    /// See [`Limits::memory`].
    #[error("its subproblems do not fit in the memory")]
    NoRoom,
    /// See [`Limits::must_stop`].
    #[error("it was stopped")]
    Stopped,
}

/// The number of solutions for each sorted list of their options' marks. No count is 0.
pub type Tally = BTreeMap<Vec<u32>, BigUint>;

/// Counts the sets of rows that cover each item within its bounds.
pub fn tally(items: &[Bounds], rows: &[Row], limits: Limits) -> Result<Tally, Error> {
    let fields = Fields::new(items, rows);
    if items.iter().zip(&fields.uses).any(|(item, &uses)| item.least > item.most.min(uses)) {
        return Ok(Tally::new());
    }
    match fields.words {
        ..=1 => search::<1>(&fields.steps(), limits),
        2 => search::<2>(&fields.steps(), limits),
        3..=4 => search::<4>(&fields.steps(), limits),
        5..=16 => search::<16>(&fields.steps(), limits),
        17..=256 => search::<256>(&fields.steps(), limits),
        _ => Err(Error::TooWide),
    }
}

/// Calls `then` with the mark, the step and the state of each subproblem that follows from one.
fn branch<const W: usize>(
    steps: &[Step<W>],
    at: usize,
    state: &[u64; W],
    mut then: impl FnMut(Option<u32>, usize, [u64; W]),
) {
    let mut go_on = |mark, mut state: [u64; W]| {
        let mut at = at;
        while steps[at].finish(&mut state) {
            at += 1;
            if steps.get(at).is_none_or(|step| step.is_open(&state)) {
                return then(mark, at, state);
            }
        }
    };
    go_on(None, *state);
    for choice in &steps[at].choices {
        if let Some(state) = choice.taken(state) {
            go_on(choice.mark, state);
        }
    }
}

fn search<const W: usize>(steps: &[Step<W>], limits: Limits) -> Result<Tally, Error> {
    let has_marks = steps.iter().flat_map(|step| &step.choices).any(|choice| choice.mark.is_some());
    let passes = if has_marks { 2 } else { 1 };
    // A hash table is at least half full, and is held twice while it grows.
    let check = |steps_done: usize, bytes: usize| match () {
        () if (limits.must_stop)(steps_done as f64 / (passes * steps.len()) as f64) => {
            Err(Error::Stopped)
        }
        () if bytes > limits.memory / 3 => Err(Error::NoRoom),
        () => Ok(()),
    };

    // Forwards: the number of ways to each subproblem.
    let mut ways = vec![FxHashMap::<[u64; W], BigUint>::default(); steps.len() + 1];
    ways[0].insert([0; W], 1u8.into());
    let (mut met, mut bytes) = (vec![Vec::new(); steps.len()], 0);
    let size = |count: &BigUint| size_of::<([u64; W], BigUint)>() + count.bits() as usize / 8;
    for at in 0..steps.len() {
        for (number, (state, count)) in std::mem::take(&mut ways[at]).into_iter().enumerate() {
            if number % 1024 == 0 {
                check(at, bytes)?;
            }
            branch(steps, at, &state, |_, next, state| {
                let sum = ways[next].entry(state).or_default();
                let before = if *sum == BigUint::ZERO { 0 } else { size(sum) };
                *sum += &count;
                bytes += size(sum) - before;
            });
            bytes = bytes.saturating_sub(size(&count));
            if has_marks {
                met[at].push(state);
                bytes += size_of_val(&state);
            }
        }
    }
    let Some(total) = ways[steps.len()].remove(&[0; W]) else { return Ok(Tally::new()) };
    let mut rests = vec![FxHashMap::<[u64; W], Tally>::default(); steps.len() + 1];
    if !has_marks {
        return Ok(Tally::from([(Vec::new(), total)]));
    }

    // Backwards: the tally of each subproblem that has a solution.
    rests[steps.len()].insert([0; W], Tally::from([(Vec::new(), 1u8.into())]));
    for at in (0..steps.len()).rev() {
        for (number, state) in std::mem::take(&mut met[at]).into_iter().enumerate() {
            let mut tally = Tally::new();
            branch(steps, at, &state, |mark, next, state| {
                for (marks, count) in rests[next].get(&state).into_iter().flatten() {
                    let mut marks = Vec::from_iter(marks.iter().copied().chain(mark));
                    marks.sort_unstable();
                    *tally.entry(marks).or_default() += count;
                }
            });
            if number % 1024 == 0 || !tally.is_empty() {
                check(2 * steps.len() - at, bytes)?;
            }
            if !tally.is_empty() {
                bytes +=
                    tally.iter().map(|(marks, count)| 4 * marks.len() + size(count)).sum::<usize>();
                rests[at].insert(state, tally);
            }
        }
    }
    Ok(rests[0].remove(&[0; W]).unwrap_or_default())
}
