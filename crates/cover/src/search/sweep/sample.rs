//! Estimating the size of a sweep from a sample of its states.

use super::front::{Bundle, Front};
use super::layer::{self, ARRIVAL_WORK, Worker};
use super::payload::{Counts, Numbers, Payload};
use super::rules::Course;
use super::subsets::Subsets;
use super::{BYTES_PER_WORK, WORDS, with_words};
use crate::search::layout::{Layout, Packing};

/// About how many transitions a sweep would make if nothing merged, from one that takes only about `transitions`
/// into each layer. That is no forecast, but it sees all that the sweep would drop, and tells better
/// orders from worse. None if there are more than 64 bits can count: merging then decides instead.
pub(crate) fn unmerged_transitions(layout: &Layout, transitions: u64) -> Option<u64> {
    let subsets = Subsets::of(std::iter::empty());
    let packing = Packing::new(layout, &subsets.tracked, &WORDS)?;
    with_words!(packing, W => run::<W>(&Course::new(packing, subsets, 1), transitions))
}

/// The widest layer that a count reaches in `effort` work, and its states. None if the count ends before.
pub(crate) fn widest_layer(layout: &Layout, mut effort: u64) -> Option<(usize, usize)> {
    let subsets = Some(Subsets::new(layout)).filter(|subsets| subsets.tracked.is_empty())?;
    let (packing, unwatched) = (Packing::new(layout, &[], &WORDS)?, layout.monitor.beside());
    with_words!(packing, W => {
        let (course, mut counts) = (Course::<W>::new(packing, subsets, 1), Counts::default());
        let (mut front, mut workers) = (Front::root(&course, counts.seed()), [Worker::default()]);
        let mut widest = (0, 0);
        while front.arrivals() as u64 * ARRIVAL_WORK < effort {
            let layer = (!front.is_over()).then(|| front.pivot(&course))?;
            let room = (BYTES_PER_WORK * effort) as usize;
            let done = layer::run(&course, &mut front, &mut counts, &mut workers, room, &unwatched);
            let Some(done) = done else { break };
            widest = widest.max((done.states, layer));
            effort = effort.saturating_sub(done.work);
        }
        Some((widest.1, widest.0))
    })
}

/// A transition's count says how many it stands for. Of those into a layer, one is taken at each equal step
/// along their sum, and then stands for the steps that it spans.
fn run<const W: usize>(course: &Course<W>, most: u64) -> Option<u64> {
    let mut counts = Counts::default();
    let (mut front, mut workers) = (Front::root(course, counts.seed()), [Worker::default()]);
    let (mut all, unwatched) = (0u64, course.packing.layout.monitor.beside());
    while !front.is_over() {
        let mut sum = 0u64;
        for bundle in front.next().iter().flatten() {
            sum = bundle.load.small()?.iter().try_fold(sum, |sum, &ways| sum.checked_add(ways))?;
        }
        all = all.checked_add(sum).filter(|&all| all < 1 << 62)?;
        let step = sum.div_ceil(most).max(1);
        let mut passed = step / 2;
        front.rebuild_next(|bundle| {
            let mut spanned = |&ways: &u64| {
                passed += ways;
                let steps = passed / step;
                passed %= step;
                steps * step
            };
            let ways = bundle.load.small().unwrap_or_default().iter().map(&mut spanned);
            let (states, ways) =
                bundle.states.iter().copied().zip(ways).filter(|&(_, ways)| ways > 0).unzip();
            Bundle { states, load: Numbers::of(ways) }
        });
        layer::run(course, &mut front, &mut counts, &mut workers, usize::MAX, &unwatched)?;
    }
    Some(all)
}
