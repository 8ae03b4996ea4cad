//! The sweep: Algorithm X a layer at a time, with equal subproblems merged.
//!
//! It always covers the first uncovered pivot (see [`layout`] for the words). Many
//! partial solutions then leave the same subproblem, a *state*, which is dealt with once. A *transition* is
//! a move from one state to another, and it waits in the [`front`] until the sweep reaches the layer
//! that it leads to. A layer is divided by a hash into one *part* for each thread, and a thread
//!
//! 1. [`merge`]s the transitions into its part, and adds up what they carry;
//! 2. drops the states that plainly cannot finish, and makes the transitions of the rest ([`expand`]).
//!
//! What transitions carry is their [`payload`]. A plain count carries numbers, and keeps nothing behind the
//! front. Any other question leaves back pointers, from which a backward pass makes the graph of the
//! solutions. They also let states that differ only in their tokens merge ([`subsets`]).
//!
//! Short of memory, the sweep divides the waiting transitions into [`batches`] and finishes one at a time.
//! Every solution takes exactly one waiting transition, so the batches' answers add up. Usage and draws can
//! instead make their graph again from [`snapshots`] of the front.

mod batches;
mod expand;
mod front;
mod history;
mod layer;
mod look_ahead;
mod merge;
mod payload;
mod planes;
mod portions;
mod rules;
mod sample;
mod snapshots;
mod subsets;
mod traps;

use super::layout::{self, Layout, Packing};
use super::member::{Member, Start, Style};

use super::{Job, Search, Sink, Status};
use crate::checkpoint::Portion;
use crate::{Count, Error, Problem, Technique};
use batches::{Batches, Split};
use front::Front;
use history::History;
use layer::Worker;
pub(crate) use payload::Grading;
use payload::{BackPointers, Counts, Load, Outcome, Payload, Polynomials};
use portions::Filter;
use rules::Course;
pub(crate) use sample::{unmerged_transitions, widest_layer};
pub(crate) use snapshots::{has_slices, slices};
use subsets::Subsets;

/// The sizes of a state, in words, for which there is code.
const WORDS: [usize; 4] = [1, 2, 4, 16];
/// Evaluates `$body` with `$words` as the constant number of words in the states of a packing.
macro_rules! with_words {
    ($packing:expr, $words:ident => $body:expr) => {
        with_words!($packing, $words => $body, 1 => 1, 2 => 2, 4 => 4, _ => 16)
    };
    ($packing:expr, $words:ident => $body:expr, $($size:pat => $constant:literal),*) => {
        match $packing.words {$(
            $size => {
                const $words: usize = $constant;
                $body
            }
        )*}
    };
}
use with_words;

/// The widest frontier that surely fits.
pub(crate) const MAX_BITS: usize = 64 * WORDS[3] - 128;
/// With more parts a layer, the bundles of transitions between them get too small to be efficient.
const MAX_WORKERS: usize = 16;
/// About a worker's scratch space, where there is memory for it to grow.
const WORKER_BYTES: usize = 1 << 20;
/// About what the allocator holds back for each thread. It is counted from the ninth thread on.
const THREAD_BYTES: usize = 1 << 19;

/// The next layer is expected to take as much work for each transition as the last, but no more than this.
const MOST_PER_ARRIVAL: u64 = 300;
/// About the work of a state with its transitions.
const STATE_WORK: f64 = 100.0;
/// A layer is put off if it would fill more bytes than this many times the work given so far.
const BYTES_PER_WORK: u64 = 4;

pub(super) const MEMBER: Member = Member {
    switch: Some(Technique::Sweep),
    style: Style::Merging,
    fee: layout::fee,
    promise: |_| 1.0,
    leads: must_merge,
    start: Start::OnLayout(|job, layout| {
        let too_wide =
            Error::Unsupported { engine: "sweep", what: "so many unfinished items at once" };
        Ok(("sweep", layout.and_then(|layout| new(layout, job)).ok_or(too_wide)?))
    }),
};

/// Whether a tree would meet the same subproblems again and again. It does where pieces can cover the
/// same cells in several orders, and where there are more pairs of options than sets of items.
pub(crate) fn must_merge(problem: &Problem, a_few_will_do: bool) -> bool {
    problem.hinted_pieces().is_some() || !a_few_will_do && is_crowded(problem)
}

/// Whether the items are so few that the sets of them are not many more than the options.
pub(crate) fn is_crowded(problem: &Problem) -> bool {
    let (items, options) = (problem.item_count(), problem.option_count());
    options > 256
        && items as f64 <= (2.0 * (options as f64).log2()).max(22.0)
        && 3 * problem.entry_count() < 2 * items * options
        && problem.items().iter().all(|item| !item.primary || item.is_once())
        && !problem.has_colours()
}

/// Prepares a sweep, unless its states would be too wide, or its portion is of another layout.
pub(crate) fn new<'a>(layout: &'a Layout, job: Job<'a>) -> Option<Box<dyn Search + 'a>> {
    let subsets = Subsets::new(layout);
    let packing = Packing::new(layout, &subsets.tracked, &WORDS)?;
    with_words!(packing, W => with_payload::<W>(packing, subsets, job))
}

fn with_payload<'a, const W: usize>(
    packing: Packing<'a>,
    subsets: Subsets,
    job: Job<'a>,
) -> Option<Box<dyn Search + 'a>> {
    let workers = job.threads.min(MAX_WORKERS).min(2 + job.memory / (8 * WORKER_BYTES));
    let course = Course::<W>::new(packing, subsets, workers);
    // The allocator's gaps and the workers' scratch space are not counted as they grow.
    let held = (job.threads.saturating_sub(8) * THREAD_BYTES).min(job.memory / 2);
    let spared = job.memory / 8 + workers.saturating_sub(2) * WORKER_BYTES + held;
    let job = Job { memory: job.memory - spared, ..job };
    let filters = job.portion.map_or(Some(Vec::new()), |portion| course.filters(portion))?;
    let (layout, states) =
        (course.packing.layout, job.portion.and_then(|portion| portion.states.as_ref()));
    Some(match (job.sink, job.grading, course.subsets.tracked.is_empty(), states) {
        (Sink::Count, _, true, _) => {
            let mut sweep = Sweep::new(Counts::default(), course, filters, job);
            if let Some(states) = states {
                sweep.batches.next(&mut sweep.payload, job.monitor);
                sweep.front = Some(sweep.course.front_of(states)?);
            }
            Box::new(sweep)
        }
        (.., Some(_)) => return None,
        (_, Some(grading), true, _) => {
            Box::new(Sweep::new(Polynomials::new(layout, grading), course, filters, job))
        }
        _ => Box::new(Sweep::new(BackPointers::new(layout, &course.subsets), course, filters, job)),
    })
}

struct Sweep<'a, const W: usize, C: Payload> {
    course: Course<'a, W>,
    job: Job<'a>,
    payload: C,
    carries_numbers: bool,
    filters: Vec<Filter>,
    batches: Batches<W, C::Load>,
    /// The batch that is under way.
    front: Option<Front<W, C::Load>>,
    workers: Vec<Worker<W>>,
    found: Count,
    /// Whether a batch has been handed to the sink.
    has_answered: bool,
    work: u64,
    /// The work that it has been given, and what its last layer took for each transition.
    granted: u64,
    work_per_arrival: u64,
    /// All transitions that have arrived, and the distinct states among them.
    merged: (u64, u64),
    history: History,
}

impl<'a, const W: usize, C: Payload> Sweep<'a, W, C> {
    fn new(mut payload: C, course: Course<'a, W>, filters: Vec<Filter>, job: Job<'a>) -> Self {
        let seed = payload.seed();
        let (carries_numbers, root) =
            (seed.numbers().is_some(), Split::new(Front::root(&course, seed), &payload, 0.0, None));
        let workers = (0..course.workers).map(|_| Worker::default()).collect();
        let batches = Batches::new(root, job.memory);
        Sweep {
            course,
            job,
            payload,
            carries_numbers,
            filters,
            batches,
            front: None,
            workers,
            found: Count::default(),
            has_answered: false,
            work: 0,
            granted: 0,
            work_per_arrival: 0,
            merged: (1, 1),
            history: History::default(),
        }
    }

    /// Does one layer, or what comes between two.
    fn step(&mut self) -> Status {
        let Some(mut front) =
            self.front.take().or_else(|| self.batches.next(&mut self.payload, self.job.monitor))
        else {
            return Status::Done;
        };
        if front.is_over() {
            return self.finish_batch();
        }
        let arrivals = front.arrivals() as u64;
        let room = self.batches.room_for_layer(&front, &self.payload);
        let (course, monitor) = (&self.course, self.job.monitor);
        let earned = usize::try_from(self.granted.saturating_mul(BYTES_PER_WORK))
            .unwrap_or(usize::MAX)
            .max(1 << 22);
        let work = room.and_then(|room| {
            layer::run(
                course,
                &mut front,
                &mut self.payload,
                &mut self.workers,
                room.min(earned),
                monitor,
            )
        });
        match work {
            Some(layer::Done { work, states }) => {
                self.work += work;
                self.merged = (self.merged.0 + arrivals, self.merged.1 + states as u64);
                if let Some(each) = work.checked_div(arrivals) {
                    self.work_per_arrival = each.min(MOST_PER_ARRIVAL);
                }
                if !self.batches.has_split() {
                    self.history.note(front.position(course), self.work);
                }
                for (_, digits, ranks) in self.filters.iter().filter({
                    let here = (front.stage, front.layer);
                    move |filter| filter.0 == here
                }) {
                    front = front.only(monitor, |state| ranks.contains(&digits.of(state)));
                }
                self.front = Some(front);
            }
            None if room.is_some_and(|room| earned < room) => {
                (self.work, self.front) = (self.work + earned as u64, Some(front));
            }
            None => {
                monitor.mention("in batches");
                let position = front.position(course);
                let is_told = monitor.checkpoint().is_some()
                    && !(self.carries_numbers && self.filters.is_empty());
                let digits = is_told.then(|| course.digits((front.stage, front.layer)));
                self.batches.push(Split::new(front, &self.payload, position, digits));
            }
        }
        Status::Paused
    }

    fn finish_batch(&mut self) -> Status {
        let job = Job { memory: self.batches.room_for_answer(), ..self.job };
        let outcome = self.payload.finish(self.batches.mark(), &job);
        self.work += self.batches.picking_work() + self.payload.take_rereading();
        match outcome {
            Outcome::Answered { found, bytes } => {
                self.found += &found;
                self.has_answered = true;
                self.batches.succeeded(bytes);
                if self.job.wanted < u64::MAX && self.found >= self.job.wanted.into() {
                    return Status::Done;
                }
            }
            Outcome::NoRoom { bytes } => {
                self.job.monitor.mention("repeating a batch");
                self.batches.failed(bytes);
            }
            Outcome::Stopped => return Status::Stopped,
        }
        Status::Paused
    }
}

impl<const W: usize, C: Payload> Search for Sweep<'_, W, C> {
    /// A layer cannot be paused, and may take more than all before it. So work is saved up for it.
    fn resume(&mut self, work: u64) -> Status {
        self.granted = self.work().saturating_add(work);
        loop {
            let next = self
                .front
                .as_ref()
                .map_or(0, |front| front.arrivals() as u64 * self.work_per_arrival);
            // A batch that is over has added to the answer, so it is closed before anyone looks.
            if self.work + next > self.granted && !self.front.as_ref().is_some_and(Front::is_over) {
                return Status::Paused;
            }
            let status = self.step();
            if status != Status::Paused {
                return status;
            }
        }
    }

    fn work(&self) -> u64 {
        self.work.max(self.granted)
    }

    fn progress(&self) -> f64 {
        self.batches.progress(self.front.as_ref().map(|front| front.position(&self.course)))
    }

    fn forecast(&mut self, _: u64) -> f64 {
        if !self.batches.has_split() {
            return self.history.forecast(self.course.packing.layout.pivots).0;
        }
        self.work as f64 * (1.0 / self.progress().max(1e-3) - 1.0)
    }

    fn memory(&self) -> (usize, usize) {
        let front = self
            .front
            .as_ref()
            .map_or(0, |it| it.bytes + C::still_to_come(it.transitions, it.bytes));
        let (held, (left, peak)) = (
            front + self.payload.bytes() + self.batches.bytes(),
            self.history.forecast(self.course.packing.layout.pivots),
        );
        let growth = if C::KEEPS_LAYERS { 1.0 + left / self.work.max(1) as f64 } else { peak };
        let most =
            if self.batches.has_split() { usize::MAX } else { (held as f64 * growth) as usize };
        (held, most.min(self.job.memory).max(held))
    }

    fn rest(&self) -> Option<Vec<(Portion, f64)>> {
        self.portions()
    }

    fn bound(&self) -> f64 {
        STATE_WORK * self.course.packing.layout.most_states
    }

    fn answers_in_batches(&self) -> bool {
        self.batches.has_split()
    }

    fn merging(&self) -> f64 {
        self.merged.0 as f64 / self.merged.1 as f64
    }

    fn can_start_again(&self) -> bool {
        !self.has_answered || matches!(self.job.sink, Sink::Count)
    }

    fn found(&self) -> Count {
        self.found.clone()
    }
}
