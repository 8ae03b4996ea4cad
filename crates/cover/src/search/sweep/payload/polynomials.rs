//! The payload of a count by degree: each transition carries the ways to its state for each sum of degrees.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::{Load, Outcome, Payload, Step};
use crate::search::Job;
use crate::search::layout::Layout;
use crate::search::sweep::subsets::Sets;
use crate::{Count, Monitor, locked};

/// A small whole number for each option, and the solutions by the sum of those.
pub(crate) struct Grading {
    pub degrees: Vec<i32>,
    pub sums: Mutex<BTreeMap<i64, Count>>,
}

/// Polynomials of so many `terms` from the `lowest` degree on, whose coefficients have `width` words.
#[derive(Default)]
pub(in crate::search::sweep) struct Table {
    lowest: i64,
    terms: usize,
    width: usize,
    words: Vec<u64>,
    /// By polynomial: the range of its terms outside which it is zero.
    spans: Vec<(u32, u32)>,
    /// The bits that any coefficient has in its top word.
    top: u64,
}

/// The polynomials of a bundle's transitions, each as a place in the table that they left, and the degree of its move.
pub(in crate::search::sweep) struct Shifted {
    table: Arc<Table>,
    steps: Vec<(u32, i32)>,
}

impl Load for Shifted {
    /// The table is shared, so this is a little more than the truth.
    fn bytes(&self) -> usize {
        self.steps.len() * 8 * (1 + self.table.terms * self.table.width)
    }

    fn select(&self, transitions: &[u32]) -> Self {
        Shifted {
            table: self.table.clone(),
            steps: transitions.iter().map(|&at| self.steps[at as usize]).collect(),
        }
    }
}

pub(in crate::search::sweep) struct Polynomials<'a> {
    /// By move, and then for an exit.
    degrees: Vec<i32>,
    grading: &'a Grading,
}

impl<'a> Polynomials<'a> {
    pub fn new(layout: &Layout, grading: &'a Grading) -> Self {
        let degrees = layout
            .moves
            .iter()
            .map(|it| grading.degrees.get(it.option.index()).copied().unwrap_or(0));
        Polynomials { degrees: degrees.chain([0]).collect(), grading }
    }
}

impl Shifted {
    /// For each transition, its lowest degree and the words from there.
    fn each(&self) -> impl Iterator<Item = (i64, &[u64])> + Clone {
        let Table { lowest, terms, width, ref words, ref spans, .. } = *self.table;
        self.steps.iter().map(move |&(at, degree)| {
            let (first, (start, end)) = (at as usize * terms, spans[at as usize]);
            (
                lowest + i64::from(degree) + i64::from(start),
                &words[(first + start as usize) * width..(first + end as usize) * width],
            )
        })
    }
}

impl Payload for Polynomials<'_> {
    type Load = Shifted;
    type Values = Arc<Table>;
    type Record = ();

    const BYTES_PER_ARRIVAL: usize = 16;

    fn still_to_come(_: usize, bytes: usize) -> usize {
        bytes
    }

    fn seed(&mut self) -> Shifted {
        let table =
            Table { lowest: 0, terms: 1, width: 1, words: vec![1], spans: vec![(0, 1)], top: 1 };
        Shifted { table: table.into(), steps: vec![(0, 0)] }
    }

    fn gather(
        &self,
        loads: &[&Shifted],
        numbers: &[u32],
        states: usize,
        monitor: &Monitor,
    ) -> Arc<Table> {
        let bits = numbers.len().next_power_of_two().ilog2();
        let widths = loads
            .iter()
            .map(|load| load.table.width + usize::from(load.table.top.leading_zeros() < bits));
        let all = loads
            .iter()
            .flat_map(|load| load.each().map(|(degree, words)| (degree, words, load.table.width)));
        let ends = all
            .clone()
            .map(|(degree, words, width)| (degree, degree + (words.len() / width) as i64));
        let Some(((lowest, end), width)) =
            ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).zip(widths.max())
        else {
            return Arc::default();
        };
        let terms = (end - lowest) as usize;
        let (mut sums, mut spans, mut top) =
            (vec![0; states * terms * width], vec![(u32::MAX, 0); states], 0);
        for ((degree, words, own), &state) in monitor.paced_by(all, |it| it.1.len()).zip(numbers) {
            let (start, length, span) =
                ((degree - lowest) as usize, words.len() / own, &mut spans[state as usize]);
            let sum = &mut sums[(state as usize * terms + start) * width..][..length * width];
            *span = (span.0.min(start as u32), span.1.max((start + length) as u32));
            top |= match (width, own) {
                (1, 1) => add(sum, 1, words, 1),
                (2, 2) => add(sum, 2, words, 2),
                (3, 3) => add(sum, 3, words, 3),
                _ => add(sum, width, words, own),
            };
        }
        Table { lowest, terms, width, words: sums, spans, top }.into()
    }

    fn reach(_: &mut Arc<Table>) -> Option<&mut Sets> {
        None
    }

    fn load(&self, table: &Arc<Table>, kept: &[u32], _: usize, transitions: &[Step]) -> Shifted {
        let steps = transitions
            .iter()
            .map(|step| (kept[step.from as usize], self.degrees[step.by as usize]));
        Shifted { table: table.clone(), steps: steps.collect() }
    }

    fn record(&self, table: Arc<Table>, kept: &[u32], _: &[&Shifted], _: &[u32], is_end: bool) {
        let ends = Shifted {
            steps: kept.iter().take_while(|_| is_end).map(|&state| (state, 0)).collect(),
            table,
        };
        for (degree, words) in ends.each() {
            let counts = (degree..).zip(words.chunks(ends.table.width).map(Count::from_words));
            counts.for_each(|(degree, count)| {
                *locked(&self.grading.sums).entry(degree).or_default() += &count
            });
        }
    }

    fn keep(&mut self, _: Vec<()>) {}

    fn bytes(&self) -> usize {
        0
    }

    fn mark(&self) -> usize {
        0
    }

    fn rewind(&mut self, _: usize) {}

    fn finish(&mut self, _: usize, _: &Job) -> Outcome {
        Outcome::Answered { found: Count::default(), bytes: 0 }
    }
}

/// Adds coefficients of their own width to those of `sums`, and returns the bits of the top words.
#[inline(always)]
fn add(sums: &mut [u64], width: usize, more: &[u64], their_width: usize) -> u64 {
    let mut top = 0;
    for (sum, more) in sums.chunks_exact_mut(width).zip(more.chunks_exact(their_width)) {
        let mut carry = false;
        for (at, word) in sum.iter_mut().enumerate() {
            (*word, carry) = word.carrying_add(more.get(at).copied().unwrap_or(0), carry);
        }
        top |= sum[width - 1];
    }
    top
}
