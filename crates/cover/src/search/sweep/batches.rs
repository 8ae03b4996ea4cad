//! Keeping within the memory limit, by finishing a share of the waiting transitions at a time.
//!
//! The sweep *splits* as soon as its front promises to outgrow the memory, while there is still room
//! for batches. What lies behind the front stays, and serves each of them. A batch may split again.
//! States of different batches cannot merge, so a batch takes states that are alike, and as many as
//! the one before suggests will fit.

use std::ops::Range;

use super::front::Front;
use super::payload::{Load, Payload};
use crate::Monitor;
use crate::bits::Bits;

/// The states whose ranks stand for all when a front is divided.
const SAMPLE: usize = 4096;
/// The first batch of a split, of which nothing is known yet.
const FIRST_SHARE: f64 = 1.0 / 6.0;
/// The part of its room that a batch should need at its widest, and at its start.
const AIM: f64 = 0.9;
const OPENING: f64 = 0.6;
/// A front of so few transitions is not divided, unless the memory has fewer than so many bytes for each.
const FEWEST_TRANSITIONS: usize = 256;
const BYTES_PER_FEW_TRANSITION: usize = 4096;
/// If answers still lack room at this much caution, smaller batches do not help, and the limit is lifted for them.
const MOST_CAUTION: f64 = 4096.0;
/// The work of telling whether a transition belongs to a batch.
const PICKING_WORK: u64 = 5;

/// A front that is being finished in batches.
pub(super) struct Split<const W: usize, L> {
    front: Front<W, L>,
    /// How far along the layers it stands, from 0 to 1.
    position: f64,
    /// What the payload held then, and the bytes of that.
    mark: usize,
    payload_bytes: usize,
    /// Ranks of its states in ascending order. A batch runs from one of them up to another.
    sample: Vec<u128>,
    /// What the ranks are, if a checkpoint can say so.
    digits: Option<Digits>,
    start: usize,
    end: usize,
    /// The size for the next batch, in places of the sample.
    share: f64,
    /// The most memory that the current batch has needed, as a part of its room. The total is the sum over
    /// the finished batches, from which the split above sizes its next batch.
    pressure: f64,
    total_pressure: f64,
}

/// Some bits of two words of a state, each for an item that is covered exactly once.
#[derive(Clone, Copy)]
pub(super) struct Digits {
    pub word: usize,
    pub mask: u128,
}

impl Digits {
    #[inline(always)]
    pub fn of<const W: usize>(self, state: &Bits<W>) -> u128 {
        let high = state.0.get(self.word + 1).copied().unwrap_or(0);
        (u128::from(high) << 64 | u128::from(state.0[self.word])) & self.mask
    }
}

/// States with near ranks agree on the bits that stay longest, and are the likeliest to merge.
fn rank<const W: usize>(state: &Bits<W>, digits: Option<Digits>) -> u128 {
    digits.map(|digits| digits.of(state)).unwrap_or_else(|| {
        let top = state.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        (top as u128) << 120 | u128::from(state.0[top]) << 56 | u128::from(state.scramble() >> 8)
    })
}

impl<const W: usize, L: Load> Split<W, L> {
    /// It ranks the states by `digits`, if those divide them finely enough.
    pub fn new(
        front: Front<W, L>,
        payload: &impl Payload,
        position: f64,
        mut digits: Option<Digits>,
    ) -> Self {
        let sample = loop {
            let states = front.states().step_by(front.transitions.div_ceil(SAMPLE));
            let mut sample = Vec::from_iter(states.map(|state| rank(state, digits)));
            sample.sort_unstable();
            let is_coarse = sample
                .chunk_by(u128::eq)
                .any(|equal| equal.len() as f64 > FIRST_SHARE * sample.len() as f64);
            if digits.take_if(|_| is_coarse).is_none() {
                break sample;
            }
        };
        Split {
            position,
            mark: payload.mark(),
            payload_bytes: payload.bytes(),
            start: 0,
            end: 0,
            share: FIRST_SHARE * sample.len() as f64,
            pressure: 0.0,
            total_pressure: 0.0,
            sample,
            digits,
            front,
        }
    }

    /// The next batch, of at most this share of the front.
    fn batch(&mut self, most: f64, monitor: &Monitor) -> Front<W, L> {
        self.share = self.share.min(most * self.sample.len() as f64);
        let (sample, left) = (&self.sample, self.sample.len() - self.start);
        let size = left.div_ceil((left as f64 / self.share.max(1.0)).ceil().max(1.0) as usize);
        // Equal states stay together.
        self.end = sample.partition_point(|&rank| rank <= sample[self.start + size - 1]);
        self.pressure = 0.0;
        self.only(self.ranks(self.start..self.end), monitor)
    }

    /// The ranks of these places in the sample.
    fn ranks(&self, places: Range<usize>) -> Range<u128> {
        let at = |place| {
            if place == 0 { 0 } else { self.sample.get(place).copied().unwrap_or(u128::MAX) }
        };
        at(places.start)..at(places.end)
    }

    pub fn only(&self, ranks: Range<u128>, monitor: &Monitor) -> Front<W, L> {
        self.front.only(monitor, |state| ranks.contains(&rank(state, self.digits)))
    }

    /// Where it stands, and what its ranks are.
    pub fn cut(&self) -> Option<((usize, usize), Digits)> {
        Some(((self.front.stage, self.front.layer), self.digits?))
    }

    fn is_whole(&self) -> bool {
        self.start == 0 && self.end == self.sample.len()
    }

    /// Sizes the next batch by the last.
    fn resize(&mut self) {
        self.share = (self.end - self.start) as f64 * (AIM / self.pressure).min(4.0);
    }

    fn advance(&mut self) {
        self.resize();
        self.total_pressure += self.pressure;
        self.start = self.end;
    }
}

/// What is left of a split.
pub(super) struct Left<'a, const W: usize, L> {
    pub split: &'a Split<W, L>,
    pub has_finished_any: bool,
    /// The ranks of the batch that is under way, which may be none, and of those after it.
    pub current: Range<u128>,
    pub later: Range<u128>,
    /// The shares of the whole sweep that those two have.
    pub shares: (f64, f64),
}

pub(super) struct Batches<const W: usize, L> {
    /// The first has the root alone, and each later one is a batch of the one before.
    splits: Vec<Split<W, L>>,
    memory: usize,
    /// Over 1 while the answers have needed more memory than the sweeps that led to them.
    caution: f64,
    /// Whether the current batch has done no layer yet.
    is_fresh: bool,
}

impl<const W: usize, L: Load> Batches<W, L> {
    pub fn new(root: Split<W, L>, memory: usize) -> Self {
        Batches { splits: vec![root], memory, caution: 1.0, is_fresh: true }
    }

    fn top(&mut self) -> &mut Split<W, L> {
        self.splits.last_mut().expect("a batch is under way")
    }

    pub fn has_split(&self) -> bool {
        self.splits.len() != 1
    }

    /// From the root on. The last split has a batch under way if the sweep `has_front`.
    pub fn left(&self, has_front: bool) -> Vec<Left<'_, W, L>> {
        let mut share = 1.0;
        let left = |(at, split): (usize, _)| {
            let &Split { start, end, ref sample, .. } = split;
            let (end, each) = (
                if has_front || at + 1 < self.splits.len() { end } else { start },
                share / sample.len() as f64,
            );
            share = each * (end - start) as f64;
            let (current, later) = (split.ranks(start..end), split.ranks(end..sample.len()));
            Left {
                split,
                has_finished_any: start > 0,
                current,
                later,
                shares: (share, each * (sample.len() - end) as f64),
            }
        };
        self.splits.iter().enumerate().map(left).collect()
    }

    /// The bytes of the fronts that wait.
    pub fn bytes(&self) -> usize {
        self.splits.iter().map(|split| split.front.bytes).sum()
    }

    pub fn push(&mut self, split: Split<W, L>) {
        self.splits.push(split);
    }

    /// Starts the next batch, with the payload as it was at its split.
    pub fn next<C: Payload>(&mut self, payload: &mut C, monitor: &Monitor) -> Option<Front<W, L>> {
        while let Some(done) = self.splits.pop_if(|split| split.start == split.sample.len()) {
            let parent = self.splits.last_mut()?;
            parent.pressure = done.total_pressure.sqrt().max(1.0) * 1.1;
            parent.advance();
        }
        let Split { mark, front: Front { transitions, bytes, .. }, .. } = *self.splits.last()?;
        payload.rewind(mark);
        self.is_fresh = true;
        let most = OPENING * self.room() as f64
            / ((bytes + C::still_to_come(transitions, bytes)) as f64 * self.caution);
        Some(self.top().batch(most, monitor))
    }

    /// The work of picking the current batch from its split's whole front.
    pub fn picking_work(&mut self) -> u64 {
        PICKING_WORK * self.top().front.transitions as u64
    }

    /// What the payload held before the current batch.
    pub fn mark(&mut self) -> usize {
        self.top().mark
    }

    /// The memory that the splits leave to the current batch.
    fn room(&mut self) -> usize {
        self.memory.saturating_sub(self.bytes() + self.top().payload_bytes)
    }

    /// The bytes that the next layer may add, or none if it is time to split.
    pub fn room_for_layer<C: Payload>(
        &mut self,
        front: &Front<W, L>,
        payload: &C,
    ) -> Option<usize> {
        let (room, caution) = (self.room(), self.caution);
        let held = payload.bytes() - self.top().payload_bytes + front.bytes;
        let pressure = (held + C::still_to_come(front.transitions, front.bytes)) as f64 * caution
            / room.max(1) as f64;
        let split = self.top();
        split.pressure = split.pressure.max(pressure);
        // Dividing a batch again at once helps only if the first cut took something away.
        let is_uncut = split.is_whole();
        if front.transitions
            <= (self.memory / BYTES_PER_FEW_TRANSITION).clamp(1, FEWEST_TRANSITIONS)
            || std::mem::take(&mut self.is_fresh) && is_uncut
        {
            return Some(usize::MAX);
        }
        (pressure <= 1.0 && front.transitions < 1 << 31).then(|| room - held)
    }

    pub fn room_for_answer(&mut self) -> usize {
        if self.caution < MOST_CAUTION { self.room() } else { usize::MAX }
    }

    /// The current batch is answered, which took so many bytes.
    pub fn succeeded(&mut self, bytes: usize) {
        let pressure = bytes as f64 / self.room().max(1) as f64;
        let split = self.top();
        split.pressure = split.pressure.max(pressure);
        split.advance();
        self.caution = self.caution.powf(0.95);
    }

    /// The current batch is to be done again in smaller ones, for its answer needs so many bytes.
    pub fn failed(&mut self, bytes: usize) {
        let pressure = (bytes as f64 / self.room().max(1) as f64).max(1.5);
        let split = self.top();
        let surprise = pressure / split.pressure.min(1.0);
        split.pressure = pressure;
        split.resize();
        self.caution *= surprise;
    }

    /// The share of the work that is done, with the current batch at `position` along the layers.
    pub fn progress(&self, position: Option<f64>) -> f64 {
        let (mut done, mut weight, mut from) = (0.0, 1.0, 0.0);
        for split in &self.splits {
            // Most of a batch that splits is still to come.
            let (all, own) = (split.sample.len() as f64, (split.end - split.start) as f64);
            done += weight * split.start as f64 / all;
            (weight, from) = (weight * own / all, split.position);
        }
        let within = position.map_or(0.0, |position| (position - from) / (1.0 - from));
        if self.splits.is_empty() { 1.0 } else { done + weight * within.powi(2) }
    }
}
