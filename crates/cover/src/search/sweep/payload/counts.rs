//! The payload of a plain count: each transition carries the number of ways to its state.

use super::{Load, Outcome, Payload, Step};
use crate::search::Job;
use crate::search::sweep::subsets::Sets;
use crate::{Count, Monitor};

/// Numbers of `width` words each, lowest word first.
pub(in crate::search::sweep) struct Numbers {
    pub width: usize,
    pub words: Vec<u64>,
}

impl Numbers {
    pub fn of(words: Vec<u64>) -> Self {
        Numbers { width: 1, words }
    }

    /// The numbers, if they are of one word each.
    pub fn small(&self) -> Option<&[u64]> {
        (self.width == 1).then_some(&self.words)
    }

    pub fn counts(&self) -> impl Iterator<Item = Count> {
        self.words.chunks(self.width).map(Count::from_words)
    }

    fn pick(&self, numbers: impl ExactSizeIterator<Item = usize>) -> Numbers {
        let mut words = Vec::with_capacity(numbers.len() * self.width);
        match self.width {
            1 => words.extend(numbers.map(|at| self.words[at])),
            2 => numbers.for_each(|at| words.extend_from_slice(&self.words.as_chunks::<2>().0[at])),
            3 => numbers.for_each(|at| words.extend_from_slice(&self.words.as_chunks::<3>().0[at])),
            width => {
                numbers.for_each(|at| words.extend_from_slice(&self.words[at * width..][..width]))
            }
        }
        Numbers { width: self.width, words }
    }

    /// The width at which a sum of up to `2^bits` of these cannot overflow.
    fn width_of_sums(&self, bits: u32) -> usize {
        let tops = self.words.iter().skip(self.width - 1).step_by(self.width);
        self.width + usize::from(tops.fold(0, |all, top| all | top).leading_zeros() < bits)
    }

    /// Adds each number of `more` to the one of these that `targets` names.
    #[inline(always)]
    fn add(&mut self, width: usize, more: &[u64], their_width: usize, targets: &[u32]) {
        for (number, &target) in more.chunks_exact(their_width).zip(targets) {
            let (sum, mut carry) = (&mut self.words[target as usize * width..][..width], false);
            for (at, word) in sum.iter_mut().enumerate() {
                (*word, carry) = word.carrying_add(number.get(at).copied().unwrap_or(0), carry);
            }
        }
    }
}

impl Load for Numbers {
    fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    fn numbers(&self) -> Option<&Numbers> {
        Some(self)
    }

    fn select(&self, transitions: &[u32]) -> Self {
        self.pick(transitions.iter().map(|&at| at as usize))
    }
}

/// The solutions that the current batch has reached.
#[derive(Default)]
pub(in crate::search::sweep) struct Counts(pub Count);

impl Payload for Counts {
    type Load = Numbers;
    type Values = Numbers;
    type Record = Count;

    const BYTES_PER_ARRIVAL: usize = size_of::<u128>();

    fn still_to_come(_: usize, bytes: usize) -> usize {
        bytes
    }

    fn seed(&mut self) -> Numbers {
        Numbers { width: 1, words: vec![1] }
    }

    fn gather(
        &self,
        loads: &[&Numbers],
        numbers: &[u32],
        states: usize,
        monitor: &Monitor,
    ) -> Numbers {
        let bits = numbers.len().next_power_of_two().ilog2();
        let width = loads.iter().map(|load| load.width_of_sums(bits)).max().unwrap_or(1);
        let (mut sums, mut numbers) = (Numbers { width, words: vec![0; width * states] }, numbers);
        for load in monitor.paced_by(loads.iter(), |load| load.words.len()) {
            // With the widths known, the usual cases have no inner loop.
            match (width, load.width) {
                (1, 1) => sums.add(1, &load.words, 1, numbers),
                (2, 2) => sums.add(2, &load.words, 2, numbers),
                (3, 3) => sums.add(3, &load.words, 3, numbers),
                (_, theirs) => sums.add(width, &load.words, theirs, numbers),
            }
            numbers = &numbers[load.words.len() / load.width..];
        }
        sums
    }

    fn reach(_: &mut Numbers) -> Option<&mut Sets> {
        None
    }

    fn load(&self, values: &Numbers, kept: &[u32], _: usize, transitions: &[Step]) -> Numbers {
        values.pick(transitions.iter().map(|transition| kept[transition.from as usize] as usize))
    }

    fn record(
        &self,
        values: Numbers,
        kept: &[u32],
        _: &[&Numbers],
        _: &[u32],
        is_end: bool,
    ) -> Count {
        let mut sum = Count::default();
        for &at in kept.iter().take_while(|_| is_end) {
            sum += &Count::from_words(&values.words[at as usize * values.width..][..values.width]);
        }
        sum
    }

    fn keep(&mut self, records: Vec<Count>) {
        records.into_iter().for_each(|solutions| self.0 += &solutions);
    }

    fn bytes(&self) -> usize {
        0
    }

    fn mark(&self) -> usize {
        0
    }

    fn rewind(&mut self, _: usize) {}

    fn finish(&mut self, _: usize, _: &Job) -> Outcome {
        Outcome::Answered { found: std::mem::take(&mut self.0), bytes: 0 }
    }
}
