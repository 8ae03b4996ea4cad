//! Estimating the size of a sweep from a sample of its states.

use super::WORDS;
use super::front::{Bundle, Front};
use super::layer::{self, Worker};
use super::payload::{Counts, Numbers, Payload};
use super::rules::Course;
use super::subsets::Subsets;

use crate::search::layout::{Layout, Packing};

/// About how many transitions a sweep would make if nothing merged, from one that takes only about `transitions`
/// into each layer. That is no forecast, but it sees all that the sweep would drop, and tells better
/// orders from worse. None if there are more than 64 bits can count: merging then decides instead.
pub(crate) fn unmerged_transitions(layout: &Layout, transitions: u64) -> Option<u64> {
    let subsets = Subsets::of(std::iter::empty());
    let packing = Packing::new(layout, &subsets.tracked, &WORDS)?;
    match packing.words {
        1 => run::<1>(&Course::new(packing, subsets, 1), transitions),
        2 => run::<2>(&Course::new(packing, subsets, 1), transitions),
        4 => run::<4>(&Course::new(packing, subsets, 1), transitions),
        _ => run::<16>(&Course::new(packing, subsets, 1), transitions),
    }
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
