//! What a run of the sampler found, and how that measures up to the exact counts.

use std::time::Duration;

use super::rows_for;
use crate::study::Counts;
use crate::{PlacementId, Solution};

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It hit as many rows as it was asked to.
    Covered,
    /// It made all the attempts that it was allowed.
    AttemptLimit,
    /// It ran out of time.
    TimeLimit,
    /// The remaining rows are hit too rarely, or never.
    GaveUp,
    /// It was told to stop.
    Interrupted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FirstHit {
    pub attempt: u64,
    pub placements: Box<[PlacementId]>,
}

/// The result of a run. Attempts are numbered from 1.
#[derive(Clone, Debug)]
pub struct Sample<'j> {
    /// The rows and their true counts.
    pub counts: Counts<'j>,
    /// Why the run ended.
    pub ending: Ending,
    /// How many attempts it made.
    pub attempts: u64,
    /// How long they took.
    pub time: Duration,
    /// The hits of each row.
    pub hits: Vec<u64>,
    /// How many different solutions the hits were.
    pub distinct: usize,
    /// False if there were more than memory held, which makes `distinct` a lower bound.
    pub is_distinct_exact: bool,
    /// The attempts that hit a row for the first time, in order.
    pub discoveries: Vec<u64>,
    pub(super) first_hits: Vec<Option<FirstHit>>,
}

impl<'j> Sample<'j> {
    /// The hits of all rows.
    pub fn total_hits(&self) -> u64 {
        self.hits.iter().sum()
    }

    /// How many rows were hit.
    pub fn covered(&self) -> usize {
        self.discoveries.len()
    }

    /// The attempt that first hit a row.
    pub fn first_attempt(&self, row: usize) -> Option<u64> {
        self.first_hits[row].as_ref().map(|hit| hit.attempt)
    }

    /// The first solution of each row that was hit, in the order of the rows.
    pub fn first_solutions(&self) -> impl Iterator<Item = Solution<'j>> {
        (0..self.hits.len()).filter_map(|row| self.first_solution(row))
    }

    /// The solution that first hit a row.
    pub fn first_solution(&self, row: usize) -> Option<Solution<'j>> {
        let (job, hit) = (self.counts.job(), self.first_hits[row].as_ref()?);
        Some(Solution::new(job.puzzle(), job.row(row), &[], &hit.placements))
    }

    /// The attempt by which `percent` of the solvable rows had been hit.
    pub fn attempts_to(&self, percent: f64) -> Option<u64> {
        self.discoveries.get(rows_for(percent, self.counts.solvable()).checked_sub(1)?).copied()
    }

    /// The share of all solutions that were hit, from 0 to 1; none if there is no solution.
    pub fn share(&self) -> Option<f64> {
        let total = self.counts.total();
        (!total.is_zero()).then(|| self.distinct as f64 / total.to_f64())
    }

    /// Spearman's correlation between the hits and the counts of the solvable rows; none if either
    /// is the same for all. Unsolvable rows are left out, since their zeros would inflate it.
    pub fn rank_correlation(&self) -> Option<f64> {
        let rows = self.hits.iter().zip(self.counts.values());
        let (hits, counts): (Vec<&u64>, Vec<_>) =
            rows.filter(|(_, count)| !count.is_zero()).unzip();
        spearman(&hits, &counts)
    }
}

fn spearman(left: &[impl Ord], right: &[impl Ord]) -> Option<f64> {
    let (left, right) = (centred_ranks(left), centred_ranks(right));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let scale = (dot(&left, &left) * dot(&right, &right)).sqrt();
    (scale > 0.0).then(|| dot(&left, &right) / scale)
}

/// The rank of each value, less the mean rank. Ties share the mean of theirs.
fn centred_ranks(values: &[impl Ord]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by_key(|&at| &values[at]);
    let (mut ranks, mut lower) = (vec![0.0; values.len()], 0);
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        let higher = values.len() - lower - tied.len();
        tied.iter().for_each(|&at| ranks[at] = (lower as f64 - higher as f64) / 2.0);
        lower += tied.len();
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::spearman;

    #[test]
    fn rank_correlation_sees_only_the_order() {
        assert_eq!(spearman(&[1, 2, 3], &[5, 50, 5000]), Some(1.0));
        assert_eq!(spearman(&[1, 2, 3], &[9, 8, 0]), Some(-1.0));
        assert_eq!(spearman(&[1, 2, 3, 4, 5], &[2, 1, 4, 3, 5]), Some(0.8));
        assert_eq!(spearman(&[1, 2, 3], &[7, 7, 7]), None);
    }

    #[test]
    fn ties_share_a_rank() {
        // Ranks 1.5, 1.5, 3, 4 against 1, 2.5, 2.5, 4.
        assert_eq!(spearman(&[0, 0, 5, 6], &[1, 2, 2, 3]), Some(3.75 / 4.5));
    }
}
