//! Counting the solutions by the sum of a weight on their options.

use std::collections::BTreeMap;
use std::sync::Mutex;

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::portfolio::{self, MemberId, Question, Setup};
use super::settings::{Prepared, Settings};
use super::thresholds::*;
use crate::search::Sink;
use crate::search::member::Style;
use crate::search::sweep::Grading;
use crate::solutions::Marks;
use crate::{Count, Error, Graph, OptionId, Problem, locked};

/// Where the sums are few, the sweep carries a polynomial in place of each count. Any other search tallies its graphs.
pub(crate) fn count_by(
    problem: &Problem,
    weight: &dyn Fn(OptionId) -> i128,
    settings: Settings,
) -> Result<BTreeMap<i128, Count>, Error> {
    let Some(leaf) = settings.simplify(problem).map(Prepared::whole) else {
        return Ok(BTreeMap::new());
    };
    let ((taken, originals), rest) = (leaf.origins(), leaf.problem());
    let (taken, weights) = (
        taken.iter().copied().map(weight).sum::<i128>(),
        Vec::from_iter(originals.iter().copied().map(weight)),
    );
    let grain = weights.iter().fold(0, |grain, weight| weight.gcd(&grain)).max(1);
    let is_dense = weights.iter().all(|weight| (weight / grain).abs() <= DENSE_DEGREES);
    let degrees = weights.iter().map(|weight| (weight / grain) as i32);
    let grading = is_dense.then(|| Grading { degrees: degrees.collect(), sums: Mutex::default() });

    let marks = Marks::new(rest.option_count(), |option| weights[option.index()]);
    let tallies = MemberId::all().map(|_| Mutex::new(FxHashMap::default()));
    let asks = tallies.each_ref().map(|tally| |graph: Graph| graph.add_tally(&marks, tally));
    let question = Question {
        grading: grading.as_ref(),
        ..Question::new(asks.each_ref().map(|ask| Sink::Graphs(ask)))
    };
    let member = portfolio::finish(&Setup::new(settings.given(rest)), settings, question)?;

    let mut sums = BTreeMap::from_iter(locked(&tallies[member.index()]).drain());
    if let Some(grading) = grading.filter(|_| member.style() == Style::Merging) {
        sums.extend(
            std::mem::take(&mut *locked(&grading.sums))
                .into_iter()
                .map(|(degree, count)| (grain * i128::from(degree), count)),
        );
    }
    Ok(sums
        .into_iter()
        .filter(|(_, count)| !count.is_zero())
        .map(|(sum, count)| (taken + sum, count))
        .collect())
}
