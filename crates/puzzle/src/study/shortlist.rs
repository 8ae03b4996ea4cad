//! The best of a row's solutions, kept in few bytes while a search meets them all.

use super::Shelf;
use crate::Encoding;
use dlx_cover::OptionId;

const FLIP_BYTES: usize = 2;

/// The best of the solutions offered for one row: fewest flips first, then lowest options.
///
/// A solution is a record of its flips and its options in ascending order, all big-endian, so that
/// comparing the bytes ranks the solutions. Options count from 1, and a solution with fewer options is
/// padded with zeros, so that all records have the same length.
pub(super) struct Shortlist<'e, 'p> {
    encoding: &'e Encoding<'p>,
    quota: usize,
    /// Where solutions differ in their number of options, the greatest.
    most_options: Option<usize>,
    length: usize,
    records: Vec<u8>,
    /// Whether the first `quota` records are in order, so that a new one must beat the last of them.
    is_full: bool,
}

impl<'e, 'p> Shortlist<'e, 'p> {
    /// A list that keeps `quota` solutions.
    pub fn new(encoding: &'e Encoding<'p>, quota: usize) -> Self {
        let puzzle = encoding.puzzle();
        let most_options = puzzle
            .has_ranges()
            .then(|| puzzle.piece_count() + puzzle.open_area() + puzzle.board().optional().len());
        Shortlist { encoding, quota, most_options, length: 1, records: Vec::new(), is_full: false }
    }

    fn option_bytes(&self) -> usize {
        if self.encoding.problem().option_count() < 1 << 16 { 2 } else { 4 }
    }

    /// Considers a solution with so many `flips`, whose options may come in any order.
    pub fn offer(&mut self, flips: usize, chosen: &[OptionId]) {
        let bar = self.is_full.then(|| (self.quota - 1) * self.length);
        let flips = (flips as u16).to_be_bytes();
        if self.quota == 0 || bar.is_some_and(|bar| flips[..] > self.records[bar..bar + FLIP_BYTES])
        {
            return;
        }
        let (width, start) = (self.option_bytes(), self.records.len());
        let most = self.most_options.unwrap_or(chosen.len());
        self.length = FLIP_BYTES + width * most;
        let capacity = (self.quota + self.quota / 4 + 1) * self.length;
        self.records.reserve_exact(capacity - start);

        let mut options = chosen.to_vec();
        options.sort_unstable();
        self.records.extend(flips);
        for option in options {
            self.records.extend(&(option.index() as u32 + 1).to_be_bytes()[4 - width..]);
        }
        self.records.resize(start + self.length, 0);
        if bar.is_some_and(|bar| self.records[start..] > self.records[bar..bar + self.length]) {
            self.records.truncate(start);
        } else if self.records.len() == capacity {
            self.sift();
            self.is_full = true;
        }
    }

    fn sift(&mut self) {
        let mut records: Vec<&[u8]> = self.records.chunks(self.length).collect();
        records.sort();
        records.truncate(self.quota);
        let best = records.concat();
        self.records.clone_from(&best);
    }

    /// The best, in order. `options` are all those of the problem.
    pub fn shelve(mut self, options: &[OptionId]) -> Shelf {
        self.sift();
        let option = |bytes: &[u8]| {
            let number = bytes.iter().fold(0, |n, &b| n << 8 | usize::from(b));
            number.checked_sub(1).map(|index| options[index])
        };
        let solution = |record: &[u8]| {
            let chosen: Vec<_> =
                record[FLIP_BYTES..].chunks(self.option_bytes()).filter_map(option).collect();
            self.encoding.solution(&chosen)
        };
        Shelf::of(self.encoding.puzzle(), self.records.chunks(self.length).map(solution))
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::{Open, Puzzle};
    use dlx_cover::Solver;

    #[test]
    fn a_shortlist_keeps_what_a_full_sort_puts_first() {
        let puzzle = Puzzle::load("dragonfjord").unwrap();
        let open = ["Jan", "25"].map(|name| puzzle.board().find_label(name).unwrap());
        let encoding = Encoding::new(&puzzle, &Open::Labels(open.to_vec()), &[]).unwrap();
        let mut met = Vec::new();
        let keep = |chosen: &[OptionId]| {
            met.push((encoding.flips(chosen), chosen.to_vec()));
            ControlFlow::Continue(())
        };
        Solver::new().visit(encoding.problem(), keep).unwrap();
        let mut sorted = met.clone();
        sorted.sort();

        let options: Vec<_> = encoding.problem().options().collect();
        for quota in [0, 1, 7, 100, 216, 300] {
            let mut list = Shortlist::new(&encoding, quota);
            met.iter().for_each(|(flips, chosen)| list.offer(*flips, chosen));
            let best = sorted.iter().take(quota).map(|(_, chosen)| encoding.solution(chosen));
            let shelf = list.shelve(&options);
            assert_eq!(shelf.solutions(), quota.min(216));
            assert_eq!(shelf.bytes(), Shelf::of(&puzzle, best).bytes(), "quota {quota}");
        }
    }
}
