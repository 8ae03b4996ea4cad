//! One layer of the sweep. Threads share nothing that changes, and meet once, at its end.

use super::expand::{Block, Expander, Transition};
use super::front::{Bundle, Front};
use super::merge;
use super::payload::{Load, Payload, Step};
use super::planes::{BLOCK, Plane};
use super::rules::Course;
use super::subsets::Sets;
use crate::bits::Bits;
use crate::cpu::vectorised;
use crate::{Monitor, parallel};

/// Fewer transitions than this are not worth handing to another thread.
const TRANSITIONS_PER_THREAD: usize = 300;
/// Transitions are bundled whenever there are so many, while they are still in the cache.
const MOST_UNBUNDLED: usize = 1 << 15;
/// A block tries so many moves at once, which bounds the scratch space of a very wide layer.
const MOVES_AT_ONCE: usize = 256;
/// The work of a transition that arrives, of each word of one that leaves, of a layer, and of a plane.
pub(super) const ARRIVAL_WORK: u64 = 15;
const DEPARTURE_WORK: u64 = 8;
const LAYER_WORK: u64 = 2000;
const PLANE_WORK: u64 = 2;
/// Those figures include a load of so many bytes. So many more take a unit of work.
const USUAL_LOAD: u64 = 128;
const BYTES_PER_WORK: u64 = 6;

/// One thread's scratch space.
#[derive(Default)]
pub(super) struct Worker<const W: usize> {
    expander: Expander<W>,
    /// The distinct states of its last part.
    distinct: usize,
    /// Its transitions in the order of their inboxes, and where each inbox's end.
    states: Vec<Bits<W>>,
    steps: Vec<Step>,
    ends: Vec<u32>,
}

/// One thread's share of a layer.
struct Partition<'a, 'l, const W: usize, C: Payload> {
    course: &'a Course<'l, W>,
    front: &'a Front<W, C::Load>,
    payload: &'a C,
    worker: usize,
    /// The bytes that it may add to the front.
    room: usize,
    monitor: &'a Monitor,
}

/// The bundles that a part sends, each after the number of its inbox.
type Outbox<const W: usize, L> = Vec<(usize, Bundle<W, L>)>;

/// What a layer took, and how many distinct states it had.
pub(super) struct Done {
    pub work: u64,
    pub states: usize,
}

/// Moves the front past its next layer. If that takes more than `room` bytes, nothing changes.
pub(super) fn run<const W: usize, C: Payload>(
    course: &Course<W>,
    front: &mut Front<W, C::Load>,
    payload: &mut C,
    workers: &mut [Worker<W>],
    room: usize,
    monitor: &Monitor,
) -> Option<Done> {
    let arrivals = front.arrivals();
    let scratch = arrivals * (merge::bytes_per_transition::<W>() + C::BYTES_PER_ARRIVAL);
    let room = room.checked_sub(scratch)? / workers.len();
    let part = |worker: usize, scratch: &mut Worker<W>| {
        Partition { course, front, payload, worker, room, monitor }.run(scratch)
    };
    let parts_per_thread = workers.len() * TRANSITIONS_PER_THREAD / arrivals.max(1) + 1;
    let parts: Vec<_> =
        parallel::map(workers, parts_per_thread, part).into_iter().collect::<Option<_>>()?;
    let is_exit = front.layer == course.packing.stages[front.stage].len();
    front.advance();
    if is_exit {
        *front = Front::new(course, front.stage + 1);
    }
    let (waiting, held, mut records) =
        (front.transitions, front.bytes, Vec::with_capacity(parts.len()));
    for (outbox, record) in parts {
        outbox.into_iter().for_each(|(inbox, bundle)| front.post(inbox, bundle));
        records.push(record);
    }
    payload.keep(records);
    let planes: u64 = workers
        .iter_mut()
        .map(|w| {
            std::mem::take(&mut w.expander.effort)
                + std::mem::take(&mut w.expander.look_ahead.effort)
        })
        .sum();
    let (arrivals, departures) = (arrivals as u64, (front.transitions - waiting) as u64);
    let transitions = ARRIVAL_WORK * arrivals + DEPARTURE_WORK * (W as u64 + 1) * departures;
    // Long numbers cost more than the transitions that carry them.
    let carried =
        ((front.bytes - held) as u64).saturating_sub(departures * (8 * W as u64 + USUAL_LOAD));
    Some(Done {
        work: LAYER_WORK + transitions + carried / BYTES_PER_WORK + PLANE_WORK * planes,
        states: workers.iter().map(|w| w.distinct).sum(),
    })
}

impl<const W: usize, C: Payload> Partition<'_, '_, W, C> {
    fn run(&self, worker: &mut Worker<W>) -> Option<(Outbox<W, C::Load>, C::Record)> {
        let inbox = &self.front.next()[self.worker];
        let loads: Vec<&C::Load> = inbox.iter().map(|bundle| &bundle.load).collect();
        let mut states = Vec::with_capacity(inbox.iter().map(|bundle| bundle.states.len()).sum());
        let arriving = self.monitor.paced_lists(inbox.iter().map(|bundle| &bundle.states[..]));
        arriving.for_each(|own| states.extend_from_slice(own));
        let numbers = distinct(&mut states, self.monitor);
        let mut values = self.payload.gather(&loads, &numbers, states.len(), self.monitor);

        let (stages, layer) = (&self.course.packing.stages, self.front.layer);
        let is_exit = layer == stages[self.front.stage].len();
        let is_end = is_exit && self.front.stage + 1 == stages.len();
        let (mut outbox, mut bytes) = (Vec::new(), 0);
        worker.distinct = states.len();
        worker.expander.reset(states.len());
        let rules = self.course.rules(self.front.stage);
        let moves = if is_exit { 0..1 } else { rules.moves(layer) };
        for (start, states) in (0..).step_by(BLOCK).zip(states.chunks(BLOCK)) {
            worker.expander.numbered = Plane::EMPTY;
            for first in moves.clone().step_by(MOVES_AT_ONCE) {
                let moves = first..moves.end.min(first + MOVES_AT_ONCE);
                let block = Block { course: self.course, rules, layer, moves, start, states };
                match is_exit {
                    true => leave(
                        &mut worker.expander,
                        &block,
                        (!is_end).then_some(self.front.stage + 1),
                    ),
                    false => expand(&mut worker.expander, &block, C::reach(&mut values)),
                }
                if worker.expander.count
                    >= MOST_UNBUNDLED.min(self.room / (8 * size_of::<Transition<W>>()))
                {
                    bytes += self.bundle(worker, &values, &mut outbox);
                }
                self.monitor.spend(4 * states.len() + 64 * block.moves.len());
                if bytes > self.room {
                    return None;
                }
            }
        }
        self.bundle(worker, &values, &mut outbox);
        let transitions: usize = outbox.iter().map(|(_, bundle)| bundle.states.len()).sum();
        self.monitor.add_work(states.len() as u64, transitions as u64);
        drop(states);
        let kept = std::mem::take(&mut worker.expander.kept);
        Some((
            outbox,
            self.payload.record(
                values,
                &kept[..worker.expander.kept_count],
                &loads,
                &numbers,
                is_end,
            ),
        ))
    }

    /// Sorts the worker's transitions into bundles, and returns their bytes.
    fn bundle(
        &self,
        worker: &mut Worker<W>,
        values: &C::Values,
        outbox: &mut Outbox<W, C::Load>,
    ) -> usize {
        let Worker { expander, states, steps, ends, .. } = worker;
        let transitions = &expander.transitions[..std::mem::take(&mut expander.count)];
        if transitions.is_empty() {
            return 0;
        }
        ends.clear();
        ends.resize((64 * W + 1) * self.course.workers, 0);
        transitions.iter().for_each(|transition| ends[transition.inbox as usize] += 1);
        let mut total = 0;
        ends.iter_mut().for_each(|count| (*count, total) = (total, total + *count));
        states.resize(states.len().max(transitions.len()), Bits::EMPTY);
        steps.resize(steps.len().max(transitions.len()), Step::default());
        for transition in transitions {
            let next = &mut ends[transition.inbox as usize];
            (states[*next as usize], steps[*next as usize]) =
                (transition.to, Step { from: transition.from, by: transition.by });
            *next += 1;
        }
        let (mut start, mut bytes) = (0, size_of_val(&states[..transitions.len()]));
        for (inbox, end) in ends.iter().map(|&end| end as usize).enumerate() {
            if start < end {
                let load =
                    self.payload.load(values, &expander.kept, self.worker, &steps[start..end]);
                bytes += load.bytes();
                outbox.push((inbox, Bundle { states: states[start..end].to_vec(), load }));
            }
            start = end;
        }
        bytes
    }
}

#[inline(never)]
fn distinct<const W: usize>(states: &mut Vec<Bits<W>>, monitor: &Monitor) -> Vec<u32> {
    vectorised(
        #[inline(always)]
        || merge::distinct(states, monitor),
    )
}

#[inline(never)]
fn expand<const W: usize>(expander: &mut Expander<W>, block: &Block<W>, reach: Option<&mut Sets>) {
    vectorised(
        #[inline(always)]
        || expander.run(block, reach),
    );
}

/// Keeps the states that pass the exit of their stage, and makes their transitions into the `next`.
fn leave<const W: usize>(expander: &mut Expander<W>, block: &Block<W>, next: Option<usize>) {
    let Expander { transitions, count, kept, kept_count, .. } = expander;
    let (stage, course) = (&block.rules.stage, block.course);
    let next =
        next.map(|next| &course.rules(next).stage).map(|next| (next, next.entry(Some(stage))));
    let (passes, exit) = (stage.exit_test(), stage.layout.moves.len() as u32);
    transitions.resize(transitions.len().max(*count + BLOCK), Transition::BLANK);
    for (at, state) in (block.start as u32..).zip(block.states).filter(|(_, state)| passes(state)) {
        if let Some((next, entry)) = &next {
            let (transition, is_sound) =
                Transition::new(next, course.workers, entry(state), *kept_count as u32, exit);
            transitions[*count] = transition;
            *count += usize::from(is_sound);
        }
        kept[*kept_count] = at;
        *kept_count += 1;
    }
}
