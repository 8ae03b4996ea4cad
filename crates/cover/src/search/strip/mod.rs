//! The transfer-matrix method, which counts the solutions of strips of every length.
//!
//! A strip is periodic, and so are the states of a sweep along it. They are found once, as a graph
//! with cycles. The number of ways to reach each state is then propagated through that graph, one
//! slice at a time. At the end of a slice, the states that cover nothing beyond it count the
//! solutions of the strip that ends there.

mod recurrence;
mod saved;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Job;
use crate::lists::Lists;
use crate::{Count, Error, Monitor, Problem};
pub use recurrence::GeneratingFunction;
use saved::Saved;

/// About what a state takes while the graph is made, and an edge.
const BYTES: (usize, usize) = (160, 16);

/// How a problem stands for a [`Strip`].
///
/// Its first items count pieces over the whole strip. The others are cells, each covered once, slice after slice. Its
/// options are those whose first cell is in the first period, and each stands for its shifts by whole periods.
#[derive(Clone, Copy, Debug)]
pub struct StripShape {
    /// The number of items that count pieces.
    pub counters: usize,
    /// The cells of a slice.
    pub slice: usize,
    /// The slices of a period.
    pub period: usize,
}

/// The numbers of solutions of a strip of 0, 1, 2 and more slices. [`Solver::strip`](crate::Solver::strip) makes one.
///
/// ```
/// use dlx_cover::{Problem, Solver, StripShape};
///
/// // Squares and dominoes in one row.
/// let problem: Problem = "a b \n a \n a b".parse()?;
/// let shape = StripShape { counters: 0, slice: 1, period: 1 };
/// let strip = Solver::new().strip(&problem, shape)?.unwrap();
/// assert_eq!(strip.terms().take(6).collect::<Result<Vec<_>, _>>()?, [1, 1, 2, 3, 5, 8]);
/// assert_eq!(strip.generating_function(1)?.to_string(), "1/(1 - x - x^2)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Strip {
    /// The transitions of each slice of the period, as pairs of states, in the order of their
    /// cells.
    edges: Lists<(u32, u32)>,
    /// By slice: the states at its start, and those of them that end a solution.
    starts: Lists<u32>,
    ends: Lists<u32>,
    states: usize,
    monitor: Monitor,
}

/// A move or a state: the covered cells as bits, from the current cell on, and its counters as the
/// digits of a mixed-radix number.
type Window = (u128, u32);

impl Strip {
    pub(crate) fn new(
        problem: &Problem,
        StripShape { counters, slice, period }: StripShape,
        job: Job,
    ) -> Option<Self> {
        let (bounds, cells, pace) =
            (problem.items().get(..counters)?, slice * period, job.monitor.pace());
        if cells == 0 {
            return None;
        }
        let mut units = vec![1u32];
        for item in bounds {
            units.push(units[units.len() - 1].checked_mul(item.most.checked_add(1)?)?);
        }
        let digit = |used: u32, at: usize| used % units[at + 1] / units[at];
        let mut moves = vec![Vec::<(Window, Vec<usize>)>::new(); cells];
        for (_, entries) in problem.usable(job.monitor) {
            let (own, covered): (Vec<_>, Vec<_>) =
                entries.iter().map(|entry| entry.item.index()).partition(|&item| item < counters);
            let first = *covered.iter().min()?;
            let bits = covered
                .iter()
                .map(|cell| 1u128.checked_shl((cell - first) as u32))
                .sum::<Option<_>>()?;
            moves
                .get_mut(first - counters)?
                .push(((bits, own.iter().map(|&at| units[at]).sum()), own));
        }

        // A state is at a free cell, or at the start of a slice.
        let (mut states, mut edges) = (vec![(0u32, (0, 0))], Vec::new());
        let mut numbers = FxHashMap::from_iter([(states[0], 0u32)]);
        for from in 0.. {
            let Some(&(cell, (covered, used))) = states.get(from as usize) else { break };
            let fits = |((bits, _), own): &&(Window, Vec<usize>)| {
                bits & covered == 0 && own.iter().all(|&at| digit(used, at) < bounds[at].most)
            };
            let after = moves[cell as usize]
                .iter()
                .filter(fits)
                .map(|&((bits, more), _)| (covered | bits, used + more));
            for (covered, used) in after.chain((covered & 1 == 1).then_some((covered, used))) {
                let step = covered.trailing_ones().min(slice as u32 - cell % slice as u32);
                let state = ((cell + step) % cells as u32, (covered.unbounded_shr(step), used));
                let to = *numbers.entry(state).or_insert_with(|| {
                    states.push(state);
                    states.len() as u32 - 1
                });
                edges.push((from, to));
            }
            pace.step(16 + moves[cell as usize].len());
            if BYTES.0 * states.len() + BYTES.1 * edges.len()
                > job.memory.min(u32::MAX as usize * 8)
            {
                return None;
            }
        }
        drop(numbers);
        job.monitor.add_work(states.len() as u64, edges.len() as u64);
        job.monitor.set_method("transfer matrix");

        let (cell_of, all) = (|state: u32| states[state as usize].0, 0..states.len() as u32);
        let is_start = |&state: &u32| (cell_of(state) as usize).is_multiple_of(slice);
        let is_end = |state: &u32| {
            let (covered, used) = states[*state as usize].1;
            is_start(state)
                && covered == 0
                && (0..counters).all(|at| digit(used, at) >= bounds[at].least)
        };
        let is_live =
            reaching(states.len(), &edges, all.clone().filter(is_end).collect(), job.monitor);
        edges.retain(|&(_, to)| is_live[to as usize]);
        let by_cell = Lists::grouped(
            cells,
            job.monitor.paced(edges.iter()).map(|&edge| (cell_of(edge.0), edge)),
        );
        let in_slice = |state: u32| (cell_of(state) / slice as u32, state);
        let edges_of = |at| (at * slice..(at + 1) * slice).flat_map(|cell| &by_cell[cell]).copied();
        let starts = all.clone().filter(is_start).filter(|&it| is_live[it as usize]);
        Some(Strip {
            edges: (0..period).map(edges_of).collect(),
            starts: Lists::grouped(period, starts.map(in_slice)),
            ends: Lists::grouped(period, all.filter(is_end).map(in_slice)),
            states: states.len(),
            monitor: job.monitor.clone(),
        })
    }

    /// The counts, without end. One fails if the solver's monitor stops the search.
    pub fn terms(&self) -> impl Iterator<Item = Result<Count, Error>> {
        let (mut walk, saved) =
            (Walk::new(self), self.monitor.checkpoint().map(|it| Saved::new(it, self)));
        saved.iter().for_each(|saved| saved.restore(&mut walk));
        (0usize..).map(move |length| {
            if let Some(term) = saved.as_ref().and_then(|saved| saved.term(length)) {
                return Ok(term);
            }
            while walk.length < length {
                self.monitor
                    .catch(|| self.monitor.check())
                    .inspect_err(|_| saved.iter().for_each(|it| it.keep(&walk)))?;
                let _whole = saved.as_ref().map(|_| self.monitor.delay());
                self.monitor.catch(|| walk.advance())?;
            }
            let ends = &self.ends[length % self.edges.len()];
            let term = Count::from_big(ends.iter().map(|&state| &walk.ways[state as usize]).sum());
            saved.iter().for_each(|saved| saved.add(&term, &walk));
            Ok(term)
        })
    }

    /// The generating function of the strips of 0, `step`, twice `step` and more slices. It is
    /// proved, not guessed: the number of states at the starts of the slices bounds the order of a
    /// recurrence.
    pub fn generating_function(&self, step: usize) -> Result<GeneratingFunction, Error> {
        recurrence::find(self.terms().step_by(step.max(1)), self.starts.total(), &self.monitor)
    }
}

/// The number of ways to reach each state after `length` slices.
struct Walk<'a> {
    strip: &'a Strip,
    length: usize,
    ways: Vec<BigUint>,
    /// The ways to the states that start the next slice. They are kept apart from `ways`, because
    /// the same states may start this slice.
    next: Vec<BigUint>,
    is_start: Vec<bool>,
}

impl<'a> Walk<'a> {
    fn new(strip: &'a Strip) -> Self {
        let ([mut ways, next], mut is_start) =
            ([(); 2].map(|()| vec![BigUint::ZERO; strip.states]), vec![false; strip.states]);
        strip.starts.values().iter().for_each(|&state| is_start[state as usize] = true);
        ways[0] = 1u8.into();
        Walk { strip, length: 0, ways, next, is_start }
    }

    fn advance(&mut self) {
        let Walk { strip: Strip { edges, starts, monitor, .. }, length, ways, next, is_start } =
            self;
        let slice = *length % edges.len();
        for own in monitor.paced_by(edges[slice].chunk_by(|a, b| a.0 == b.0), |_| 8 + *length / 16)
        {
            let mut number = std::mem::take(&mut ways[own[0].0 as usize]);
            for &(_, to) in own {
                (if is_start[to as usize] { &mut *next } else { &mut *ways })[to as usize] +=
                    &number;
            }
            // Reset the number, but keep its allocation.
            number.assign_from_slice(&[]);
            ways[own[0].0 as usize] = number;
        }
        starts[slice].iter().for_each(|&state| ways[state as usize].assign_from_slice(&[]));
        *length += 1;
        for &state in &starts[*length % edges.len()] {
            std::mem::swap(&mut ways[state as usize], &mut next[state as usize]);
        }
    }
}

/// By state: whether it leads to one of the `goals`.
fn reaching(
    states: usize,
    edges: &[(u32, u32)],
    mut goals: Vec<u32>,
    monitor: &Monitor,
) -> Vec<bool> {
    let reversed = monitor.paced(edges.iter()).map(|&(from, to)| (to, from));
    let (sources, mut reaches) = (Lists::grouped(states, reversed), vec![false; states]);
    let pace = monitor.pace();
    while let Some(state) = goals.pop() {
        pace.step(4);
        if !std::mem::replace(&mut reaches[state as usize], true) {
            goals.extend(&sources[state as usize]);
        }
    }
    reaches
}
