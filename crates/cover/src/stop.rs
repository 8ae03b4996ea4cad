//! Stopping a search wherever it is.
//!
//! Every loop whose length grows with the problem counts its steps on a [`Pace`], which checks the
//! [`Monitor`] every few thousand. If the search is to stop, the check does not return: it unwinds
//! the stack to the nearest [`Monitor::catch`]. So no phase needs an error path, and none can pass
//! on a half-built table. Whatever should outlive a stop is kept behind a lock above that `catch`.
//!
//! A program that is built with `panic = "abort"` cannot unwind. Its searches stop between turns.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use super::{Error, Monitor};

/// The steps between two looks at the monitor. A step takes a few nanoseconds.
const STRIDE: usize = 1 << 13;

/// The panic payload that means "stop".
struct Stop;

impl Monitor {
    /// Runs `work`, in which [`check`](Self::check) may be called on any of rayon's threads.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`], if a check or anything else in `work` has found that it is to stop.
    pub fn catch<T>(&self, work: impl FnOnce() -> T) -> Result<T, Error> {
        match panic::catch_unwind(AssertUnwindSafe(work)) {
            Ok(_) if self.is_cancelled() => Err(Error::Cancelled),
            Ok(value) => Ok(value),
            Err(cause) if cause.is::<Stop>() => Err(Error::Cancelled),
            Err(cause) => panic::resume_unwind(cause),
        }
    }

    /// Leaves the enclosing [`catch`](Self::catch) if the monitor is cancelled or its time is up.
    pub fn check(&self) {
        self.spend(0);
    }

    /// Counts some steps, and then does a [`check`](Self::check).
    pub(super) fn spend(&self, steps: usize) {
        if self.is_due(steps as u64) && cfg!(panic = "unwind") {
            panic::resume_unwind(Box::new(Stop));
        }
    }

    pub(super) fn pace(&self) -> Pace<'_> {
        Pace { monitor: self, steps: Cell::new(0) }
    }

    /// Wraps an iterator so that each value counts as one step.
    pub(super) fn paced<I: Iterator>(
        &self,
        values: I,
    ) -> Paced<'_, I, impl Fn(&I::Item) -> usize + Clone + use<I>> {
        self.paced_by(values, |_| 1)
    }

    /// Wraps an iterator so that each list counts as a step for each of its values.
    pub(super) fn paced_lists<'l, T: 'l, I: Iterator<Item = &'l [T]>>(
        &self,
        lists: I,
    ) -> Paced<'_, I, impl Fn(&&'l [T]) -> usize + Clone + use<'l, T, I>> {
        self.paced_by(lists, |list| 1 + list.len())
    }

    /// Wraps an iterator so that each value counts as `steps(value)` steps.
    pub(super) fn paced_by<I: Iterator, F: Fn(&I::Item) -> usize>(
        &self,
        values: I,
        steps: F,
    ) -> Paced<'_, I, F> {
        Paced { values, steps, pace: self.pace() }
    }
}

/// One thread's count of its steps.
#[derive(Clone)]
pub(super) struct Pace<'a> {
    pub monitor: &'a Monitor,
    steps: Cell<usize>,
}

impl Pace<'_> {
    #[inline(always)]
    pub fn step(&self, steps: usize) {
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() >= STRIDE {
            self.look();
        }
    }

    #[cold]
    fn look(&self) {
        self.monitor.spend(self.steps.take());
    }
}

/// An iterator that keeps a [`Pace`].
#[derive(Clone)]
pub(super) struct Paced<'a, I, F> {
    values: I,
    steps: F,
    pace: Pace<'a>,
}

impl<I: Iterator, F: Fn(&I::Item) -> usize> Iterator for Paced<'_, I, F> {
    type Item = I::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<I::Item> {
        self.values.next().inspect(|value| self.pace.step((self.steps)(value)))
    }

    /// Keeps the count in a register, and lets the values use their own loop.
    #[inline(always)]
    fn fold<B, G: FnMut(B, I::Item) -> B>(self, start: B, mut add: G) -> B {
        let Paced { values, steps, pace } = self;
        let step = |(sum, so_far): (B, usize), value| {
            let so_far = so_far + steps(&value);
            if so_far < STRIDE {
                return (add(sum, value), so_far);
            }
            pace.step(so_far);
            (add(sum, value), 0)
        };
        values.fold((start, 0), step).0
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.values.size_hint()
    }
}

impl<I: ExactSizeIterator, F: Fn(&I::Item) -> usize> ExactSizeIterator for Paced<'_, I, F> {}
