//! A sweep whose back pointers do not fit in memory, as [`Slices`] that it makes again when they are needed.
//!
//! A count keeps a copy of its front now and then. From such a *snapshot* to the next, the same layers give the
//! same transitions in the same order, whatever they carry. So those of a front are the entries of one slice, and
//! the exits of the one before. If the snapshots are too many, only every second one is kept, or every fourth, and
//! the others are counted up to again.

use super::front::Front;
use super::layer::{self, Worker};
use super::payload::{BackPointers, Counts, Numbers, Payload, Steps};
use super::rules::Course;
use super::subsets::Subsets;
use super::{MAX_WORKERS, WORDS, with_words};
use crate::search::Job;
use crate::search::layout::{Layout, Packing};
use crate::solutions::Slices;
use crate::{Count, Graph, Monitor};

/// What a slice takes for each transition: this, and so many times the bytes of a count.
const SLICE_BYTES: (usize, usize) = (16, 2);
/// Past this many slices for each snapshot, batches are likely to be quicker.
const LONGEST_STRIDE: usize = 64;
/// A larger slice would only be slower.
const LARGEST_SLICE: usize = 32 << 20;

/// Whether states merge so freely that batches would lose much. With tracked tokens they do not.
pub(crate) fn has_slices(layout: &Layout) -> bool {
    Subsets::new(layout).tracked.is_empty()
}

/// Counts, unless the snapshots do not fit in the job's memory either.
pub(crate) fn slices<'a>(layout: &'a Layout, job: Job<'a>) -> Option<Box<dyn Slices + 'a>> {
    let (subsets, workers) = (Subsets::new(layout), job.threads.min(MAX_WORKERS));
    let packing =
        Packing::new(layout, &subsets.tracked, &WORDS).filter(|_| subsets.tracked.is_empty())?;
    Some(with_words!(packing, W => {
        Box::new(Snapshots::<W>::new(Course::new(packing, subsets, workers), job)?)
    }))
}

struct Snapshots<'a, const W: usize> {
    course: Course<'a, W>,
    workers: Vec<Worker<W>>,
    /// By slice: its first front if that is kept, and its layers.
    fronts: Vec<(Option<Front<W, Numbers>>, usize)>,
    total: Count,
    monitor: &'a Monitor,
}

impl<'a, const W: usize> Snapshots<'a, W> {
    fn new(course: Course<'a, W>, job: Job<'a>) -> Option<Self> {
        let (mut counts, monitor, half) = (Counts::default(), job.monitor, job.memory / 2);
        let mut workers = Vec::from_iter((0..course.workers).map(|_| Worker::default()));
        let (mut front, mut fronts) =
            (Front::root(&course, counts.seed()), Vec::<(Option<Front<W, _>>, usize)>::new());
        let (mut kept, mut slice, mut stride) = (0, 0, 1);
        while !front.is_over() {
            let number = (front.bytes / front.transitions).saturating_sub(8 * W);
            let layer = front.arrivals() * (SLICE_BYTES.0 + SLICE_BYTES.1 * number);
            slice += layer;
            if fronts.is_empty() || slice > half.min(LARGEST_SLICE.max(kept)) {
                let copy =
                    fronts.len().is_multiple_of(stride).then(|| front.only(monitor, |_| true));
                (kept, slice) = (kept + copy.as_ref().map_or(0, |copy| copy.bytes), layer);
                fronts.push((copy, 0));
            }
            while kept + front.bytes > half && stride <= LONGEST_STRIDE {
                let dropped = fronts.iter_mut().skip(stride).step_by(2 * stride);
                kept -= dropped
                    .filter_map(|(front, _)| front.take())
                    .map(|front| front.bytes)
                    .sum::<usize>();
                stride *= 2;
            }
            if stride > LONGEST_STRIDE || layer > job.memory {
                return None;
            }
            layer::run(&course, &mut front, &mut counts, &mut workers, usize::MAX, monitor)?;
            fronts.last_mut()?.1 += 1;
        }
        Some(Snapshots { course, workers, fronts, total: counts.0, monitor })
    }

    fn front(&mut self, slice: usize) -> Front<W, Numbers> {
        let kept = |at: usize| Some((at, self.fronts[at].0.as_ref()?.only(self.monitor, |_| true)));
        let (from, mut front) = (0..=slice).rev().find_map(kept).expect("the first is kept");
        for _ in 0..self.fronts[from..slice].iter().map(|(_, layers)| layers).sum() {
            layer::run(
                &self.course,
                &mut front,
                &mut Counts::default(),
                &mut self.workers,
                usize::MAX,
                self.monitor,
            );
        }
        front
    }
}

impl<const W: usize> Slices for Snapshots<'_, W> {
    fn total(&self) -> &Count {
        &self.total
    }

    fn count(&self) -> usize {
        self.fronts.len()
    }

    fn graph(&mut self, slice: usize) -> (Graph, Vec<Count>) {
        let (start, layers, course) = (self.front(slice), self.fronts[slice].1, &self.course);
        let mut pointers = BackPointers::new(course.packing.layout, &course.subsets);
        let mut front = start.with_loads(pointers.entries(start.transitions));
        for _ in 0..layers {
            layer::run(
                course,
                &mut front,
                &mut pointers,
                &mut self.workers,
                usize::MAX,
                self.monitor,
            );
        }
        let exits: Vec<&Steps> = front.loads().collect();
        (pointers.slice(&exits, self.monitor), start.loads().flat_map(Numbers::counts).collect())
    }
}
