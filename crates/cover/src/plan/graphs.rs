//! Any question that can be put to the graphs of a problem's solutions.

use std::ops::ControlFlow::{self, Break, Continue};

use super::portfolio::{self, Ended, MemberId, Portfolio, Question, Setup};
use super::settings::{Prepared, Settings};
use crate::search::Sink;
use crate::{Error, Graph, NoRoom, Problem};

/// Adds what a graph says to an answer.
pub(crate) type Asker<'a, A> = &'a (dyn Fn(&A, Graph) -> Result<(), NoRoom> + Sync);

/// Each member has an answer of its own, and that of the first to finish is returned.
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

/// What a review breaks off with if it never does.
pub(super) type Never = std::convert::Infallible;

/// Looks at a portfolio after each turn, and may leave it for another way to the answer.
pub(super) type Review<'a, T> = &'a dyn Fn(&Portfolio) -> ControlFlow<T>;

pub(super) fn ask_unless<A: Sync, T>(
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
