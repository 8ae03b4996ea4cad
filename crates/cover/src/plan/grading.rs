//! Counting the solutions by the sum of a weight on their options.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;
use std::sync::Mutex;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::graphs::{Never, tally_unless};
use super::portfolio::{self, Each, MemberId, Question, Setup};
use super::resuming;
use super::settings::{Prepared, Settings};
use super::thresholds::*;
use crate::checkpoint::Totals;
use crate::search::Sink;
use crate::search::member::Style;
use crate::search::sweep::Grading;
use crate::solutions::Marks;
use crate::{Checkpoint, Count, Error, Graph, OptionId, Problem, Tally, locked};

pub(crate) fn count_by(
    problem: &Problem,
    weight: &dyn Fn(OptionId) -> i128,
    settings: Settings,
) -> Result<Totals, Error> {
    if let Some(checkpoint) = settings.checkpoint() {
        let marks = problem.options().map(weight).collect();
        return resuming::count_by(checkpoint, problem, marks, settings);
    }
    let Some(leaf) = settings.simplify(problem).map(Prepared::whole) else {
        return Ok(Totals::new());
    };
    let (taken, originals) = leaf.origins();
    let taken: i128 = taken.iter().copied().map(weight).sum();
    let sums = Sums::new(&Vec::from_iter(originals.iter().copied().map(weight)));
    let setup = Setup::new(settings.given(leaf.problem()));
    let member = sums.ask(|question| portfolio::finish(&setup, settings, question))?;
    Ok(sums.of(member).into_iter().map(|(sum, count)| (taken + sum, count)).collect())
}

/// Counts the solutions by which of the `marked` options they have.
pub(crate) fn tally(
    problem: &Problem,
    marked: &[OptionId],
    settings: Settings,
) -> Result<Tally, Error> {
    let marked = Vec::from_iter(BTreeSet::from_iter(marked.iter().copied()));
    let place = |option| marked.binary_search(&option).ok();
    if settings.monitor.checkpoint().is_none() || marked.len() > Checkpoint::MOST_MARKS {
        let mark = |option| Vec::from_iter(place(option).map(|_| option));
        let Continue(tally) = tally_unless::<_, Never>(problem, mark, settings, &|_| Continue(()))?;
        return Ok(tally.into_iter().collect());
    }
    // A checkpoint stores only sums, so each marked option gets a bit of the sum.
    let sums = count_by(problem, &|option| place(option).map_or(0, |at| 1 << at), settings)?;
    let options = |sum: i128| {
        (0..marked.len()).filter(|at| sum >> at & 1 == 1).map(|at| marked[at]).collect()
    };
    Ok(sums.into_iter().map(|(sum, count)| (options(sum), count)).collect())
}

/// Collects counts by the sum of weights. If the weights are small, the sweep carries a polynomial
/// in place of each count. In all other cases the search's graphs are tallied.
pub(super) struct Sums {
    marks: Marks<i128>,
    tallies: Each<Mutex<FxHashMap<i128, Count>>>,
    /// An option's degree is its weight divided by `grain`, the greatest common divisor of the
    /// weights.
    grading: Option<Grading>,
    grain: i128,
}

impl Sums {
    pub fn new(weights: &[i128]) -> Self {
        let grain = weights.iter().fold(0, |grain, weight| weight.gcd(&grain)).max(1);
        let is_dense = weights.iter().all(|weight| (weight / grain).abs() <= DENSE_DEGREES);
        let degrees = weights.iter().map(|weight| (weight / grain) as i32);
        let grading =
            is_dense.then(|| Grading { degrees: degrees.collect(), sums: Mutex::default() });
        let marks = Marks::new(weights.len(), |option| weights[option.index()]);
        Sums { marks, tallies: Default::default(), grading, grain }
    }

    /// Calls `run` with a question whose answers are collected here.
    pub fn ask<T>(&self, run: impl FnOnce(Question) -> T) -> T {
        let asks =
            self.tallies.each_ref().map(|tally| |graph: Graph| graph.add_tally(&self.marks, tally));
        run(Question {
            grading: self.grading.as_ref(),
            ..Question::new(asks.each_ref().map(|ask| Sink::Graphs(ask)))
        })
    }

    /// What a member has counted so far, by sum.
    pub fn of(&self, member: MemberId) -> Vec<(i128, Count)> {
        let mut sums = Vec::from_iter(locked(&self.tallies[member.index()]).clone());
        if let Some(grading) = self.grading.as_ref().filter(|_| member.style() == Style::Merging) {
            for (&degree, count) in locked(&grading.sums).iter() {
                sums.push((self.grain * i128::from(degree), count.clone()));
            }
        }
        sums.retain(|(_, count)| !count.is_zero());
        sums
    }
}
