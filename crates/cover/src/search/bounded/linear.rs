//! Proofs of no solution by the linear bound.
//!
//! If the linear relaxation is infeasible, its dual is unbounded, and the direction in which the
//! dual prices grow is a weighting of the items that proves it (Farkas' lemma). The simplex method
//! finds that direction in floating point. It is rounded to the smallest integers that work, and
//! accepted only if [`Proof::checked`] confirms it.

use super::relaxation::Relaxation;
use super::simplex::{Ending, Simplex};
use crate::search::member::{Given, Member, Start, Style, never};
use crate::search::{Job, Search, Status};
use crate::{Problem, Proof, Technique};

pub(in crate::search) const MEMBER: Member = Member {
    switch: Some(Technique::LinearBound),
    style: Style::Refuting,
    fee: |problem| {
        20_000 + 25 * problem.entry_count() as u64 + (problem.item_count() as u64).pow(2)
    },
    // Where every item takes one option, congruences find most of what it would, and sooner.
    promise: |problem| if problem.items().iter().any(|item| item.most > 1) { 5.0 } else { 0.6 },
    leads: never,
    start: Start::Alone(|given, job| {
        Some(("proof by the linear bound", Box::new(Linear::new(given, job)?)))
    }),
};

/// No solution costs this much. Dual prices whose bound reaches it point almost exactly along the
/// unbounded direction.
const GOAL: f64 = 1e13;
/// Rounding scales the least weight to each of 1 to `.0`, and failing those, the greatest to `.1`.
const SCALES: (u32, f64) = (12, 1e9);

pub(crate) struct Linear<'a> {
    problem: &'a Problem,
    relaxation: Relaxation,
    simplex: Simplex,
    options: Vec<u32>,
    proof: Option<Proof>,
}

impl<'a> Linear<'a> {
    /// None if there is no memory for the basis.
    pub fn new(Given { problem, monitor, .. }: Given<'a>, job: Job) -> Option<Self> {
        // Unequal costs keep the method from stalling.
        let costs =
            Vec::from_iter((0..problem.option_count() as i128).map(|at| 4096 + at * 2531 % 4096));
        let mut relaxation = Relaxation::new(problem, &costs, monitor);
        let rows = relaxation.items.len();
        if rows.saturating_mul(rows * size_of::<f64>()) > job.memory {
            return None;
        }
        let options = Vec::from_iter(problem.usable_options().map(|option| option.0));
        options.iter().for_each(|&option| relaxation.ranges[option as usize].1 = 1.0);
        for row in 0..rows {
            let (item, slack) =
                (&problem.items()[relaxation.items[row] as usize], relaxation.slack(row));
            let most = item.most.min(options.len() as u32).max(item.least);
            relaxation.ranges[slack] = (-f64::from(most), -f64::from(item.least));
        }
        let mut simplex = Simplex::new(&relaxation);
        simplex.start(&mut relaxation, &options);
        Some(Linear { problem, simplex, relaxation, options, proof: None })
    }

    fn round(&self) -> Option<Proof> {
        let sizes = self.relaxation.duals.iter().map(|dual| dual.abs());
        let greatest = sizes.clone().fold(0.0, f64::max);
        let least = sizes.filter(|&size| size > 1e-5 * greatest).fold(greatest, f64::min);
        let mut scales =
            (1..=SCALES.0).map(|times| f64::from(times) / least).chain([SCALES.1 / greatest]);
        scales.find_map(|scale| {
            Proof::checked(self.problem, self.weights(scale), None, &self.relaxation.monitor)
        })
    }

    /// Rounds the scaled dual prices. If an option then has a positive weight, that is subtracted
    /// from one of its items whose upper bound is 1, which cannot weaken the proof.
    fn weights(&self, scale: f64) -> Vec<i64> {
        let mut weights = vec![0; self.problem.item_count()];
        for (&item, dual) in self.relaxation.items.iter().zip(&self.relaxation.duals) {
            weights[item as usize] = (dual * scale).round() as i64;
        }
        let problem = self.problem;
        for (option, _) in problem.usable(&self.relaxation.monitor) {
            let excess: i64 = problem.uncoloured(option).map(|item| weights[item]).sum();
            let can_absorb = |&item: &usize| excess > 0 && problem.items()[item].most == 1;
            if let Some(item) = problem.uncoloured(option).rfind(can_absorb) {
                weights[item] -= excess;
            }
        }
        weights
    }
}

impl Search for Linear<'_> {
    fn resume(&mut self, work: u64) -> Status {
        let limit = self.work().saturating_add(work);
        let is_spent = |simplex: &Simplex| simplex.basis.work > limit;
        match self.simplex.go_on(&mut self.relaxation, &self.options, GOAL, is_spent) {
            Ending::Unfinished if self.simplex.steps < self.simplex.most_steps() => {
                return Status::Paused;
            }
            Ending::Beyond => self.proof = self.round(),
            Ending::Unfinished | Ending::Optimal => {}
        }
        if self.proof.is_some() { Status::Done } else { Status::Spent }
    }

    fn work(&self) -> u64 {
        self.simplex.basis.work
    }

    fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }
}
