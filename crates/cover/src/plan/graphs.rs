//! Any question that can be put to the graphs of a problem's solutions.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::portfolio::{self, Ended, MemberId, Portfolio, Question, Setup};
use super::settings::{Prepared, Settings};
use crate::search::Sink;
use crate::solutions::Marks;
use crate::{Count, Error, Graph, Key, NoRoom, OptionId, Problem, locked};

/// Adds what a graph says to an answer.
pub(crate) type Asker<'a, A> = &'a (dyn Fn(&A, Graph) -> Result<(), NoRoom> + Sync);

/// Each search of the portfolio builds its own answer, and that of the first to finish is returned.
pub(crate) fn ask<A: Sync>(
    problem: &Problem,
    settings: Settings,
    start: &dyn Fn() -> A,
    ask: Asker<A>,
) -> Result<A, Error> {
    let Continue(answer) =
        ask_unless::<_, Never>(problem, settings, start, ask, &|_| Continue(()))?;
    Ok(answer)
}

/// The break value of a review that never breaks off.
pub(super) type Never = std::convert::Infallible;

/// Inspects the portfolio after each turn, and may break off so that the caller can change its
/// plan.
pub(super) type Review<'a, T> = &'a dyn Fn(&Portfolio) -> ControlFlow<T>;

/// Counts the solutions by the sum of their options' marks, unless `review` breaks off.
pub(super) fn tally_unless<K: Key, T>(
    problem: &Problem,
    mark: impl Fn(OptionId) -> K,
    settings: Settings,
    review: Review<T>,
) -> Result<ControlFlow<T, FxHashMap<K, Count>>, Error> {
    let marks = Marks::new(problem.option_count(), mark);
    let add = |tally: &Mutex<_>, graph: Graph| graph.add_tally(&marks, tally);
    let tally = ask_unless(problem, settings, &Mutex::default, &add, review)?;
    Ok(tally.map_continue(|tally| std::mem::take(&mut *locked(&tally))))
}

fn ask_unless<A: Sync, T>(
    problem: &Problem,
    settings: Settings,
    start: &dyn Fn() -> A,
    ask: Asker<A>,
    review: Review<T>,
) -> Result<ControlFlow<T, A>, Error> {
    let Some(leaf) = settings.simplify(problem).map(Prepared::whole) else {
        return Ok(Continue(start()));
    };
    let answers = MemberId::all().map(|_| start());
    let asks = answers.each_ref().map(|answer| |graph| ask(answer, leaf.restore(graph)));
    let question = Question::new(asks.each_ref().map(|ask| Sink::Graphs(ask)));
    let setup = Setup::new(settings.given(leaf.problem()));
    Ok(match portfolio::run(&setup, settings, question, |portfolio| review(portfolio))? {
        Ended::By(member, _) => Continue(Vec::from(answers).swap_remove(member.index())),
        Ended::Left(value) => Break(value),
    })
}
