//! Counting with symmetries that the caller did not give.
//!
//! A count that turns out to be long searches for the problem's automorphisms. If they save enough
//! work, it starts again on *cases*: smaller problems, each with a weight that says how many
//! solutions one of its own stands for. A case may have symmetries of its own, and is then split
//! again.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};

use super::counting::{count_case, count_unless};
use super::graphs::Never;
use super::portfolio::Portfolio;
use super::thresholds::*;
use super::{Settings, resuming};
use crate::checkpoint::Task;
use crate::search::layout::evident_tokens;
use crate::search::member::Style;
use crate::search::sweep;
use crate::simplify::automorphisms;
use crate::simplify::symmetry::{Anchor, Group};
use crate::{Count, Error, Monitor, Problem, Technique};

pub(crate) struct Case {
    pub weight: Count,
    pub problem: Problem,
}

pub(super) fn count(problem: &Problem, settings: Settings) -> Result<Count, Error> {
    let may_look = settings.budget.is_none()
        && settings.switches.allow(Technique::Automorphisms)
        && automorphism_bytes(problem) <= settings.job().memory;
    let (after, is_crowded) = (automorphisms_after(problem), sweep::is_crowded(problem));
    let due = Cell::new(if may_look { after } else { u64::MAX });
    let review = |portfolio: &Portfolio| {
        let (work, outlook) = (portfolio.work, portfolio.outlook() / portfolio.work as f64);
        let (favourite, sweep) =
            (portfolio.favourite.0.style(), portfolio.search_in(Style::Merging).map(|it| it.1));
        let is_tree = favourite == Style::Backtracking && outlook.is_finite();
        // The sweep has to run for a while to show whether it merges.
        let is_known = is_tree
            || sweep.is_some_and(|sweep| sweep.work() > after / 2)
            || work / AUTOMORPHISM_RETRY > after;
        let merges = favourite == Style::Factoring
            || is_crowded
            || !is_tree && sweep.is_some_and(|sweep| sweep.merging() > TELLING_MERGING);
        if portfolio.is_over()
            || work / (if merges { AUTOMORPHISM_RETRY } else { 1 }) < due.get()
            || !is_known
            || outlook < AUTOMORPHISM_OUTLOOK[usize::from(merges)]
        {
            return Continue(());
        }
        let is_worth = |anchor: &Anchor| {
            anchor.gain() >= LEAST_ANCHOR_GAIN
                && anchor.sizes().len() <= most_cases(is_tree, merges)
        };
        let effort = automorphism_effort(work);
        let (cases, is_complete) = split(problem, effort, &is_worth, settings.monitor);
        let is_last_try = is_complete || effort == automorphism_effort(u64::MAX);
        due.set(if is_last_try { u64::MAX } else { AUTOMORPHISM_RETRY * work });
        cases.map_or(Continue(()), |cases| {
            Break(split_further(cases, effort, &is_worth, settings.monitor))
        })
    };
    let cases = match count_unless(problem, settings, &review)? {
        Continue(count) => return Ok(count),
        Break(cases) => cases,
    };
    settings.monitor.mention("by symmetry");
    if let Some(checkpoint) = settings.checkpoint() {
        let task = |Case { weight, problem }: &Case| Task {
            weight: weight.clone(),
            share: 1.0 / cases.len() as f64,
            ..Task::plain(problem)
        };
        let tasks = || cases.iter().map(task).collect();
        let Continue(count) =
            resuming::count::<Never>(checkpoint, problem, &tasks, settings, &|_| Continue(()))?;
        return Ok(count);
    }
    let mut sum = Count::default();
    for (done, Case { weight, problem }) in cases.iter().enumerate() {
        let show = |_: &Portfolio| {
            let monitor = settings.monitor;
            monitor.set_progress((done as f64 + monitor.progress()) / cases.len() as f64);
            Continue(())
        };
        let Continue(count) = count_case::<Never>(problem, (&sum, weight), settings, &show)?;
        sum += &count;
    }
    Ok(sum)
}

/// Splits a problem into cases on the first anchor that `is_worth` it, if there is one. The flag
/// says that more `effort` would find no more symmetries.
fn split(
    problem: &Problem,
    effort: u64,
    is_worth: &dyn Fn(&Anchor) -> bool,
    monitor: &Monitor,
) -> (Option<Vec<Case>>, bool) {
    let (generators, is_complete) = automorphisms::find(problem, effort, monitor);
    let cases = |anchor: Anchor| {
        // Pieces are detected before the split, because an anchor that is a piece no longer looks
        // like one once it has lost most of its options.
        let problem = &match problem.hinted_pieces() {
            Some(_) => problem.clone(),
            None => problem.clone().with_pieces(&evident_tokens(problem, monitor)),
        };
        let case = |size: u64| {
            let leaf = anchor.leaf(problem, |own| own == size, monitor)?;
            Some(Case { weight: size.into(), problem: leaf.problem().clone() })
        };
        anchor.sizes().into_iter().filter_map(case).collect()
    };
    let group = Group::new(problem, &generators, monitor);
    (group.anchors().take(MOST_ANCHORS).find(is_worth).map(cases), is_complete)
}

/// Splits the cases again by their own symmetries, breadth first, for up to `MOST_SPLITS` attempts.
pub(crate) fn split_further(
    cases: Vec<Case>,
    effort: u64,
    is_worth: &dyn Fn(&Anchor) -> bool,
    monitor: &Monitor,
) -> Vec<Case> {
    let (mut waiting, mut done) = (VecDeque::from(cases), Vec::new());
    for _ in 0..MOST_SPLITS {
        let Some(case) = waiting.pop_front() else { break };
        match split(&case.problem, effort, is_worth, monitor).0 {
            Some(cases) => waiting.extend(
                cases.into_iter().map(|own| Case { weight: own.weight.times(&case.weight), ..own }),
            ),
            None => done.push(case),
        }
    }
    done.extend(waiting);
    done
}
