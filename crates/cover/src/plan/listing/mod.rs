//! Listing solutions, each once, while several searches look for them.

mod orderly;
mod product;
mod repeats;

use std::ops::ControlFlow::{self, Continue};
use std::sync::Mutex;

use super::Settings;
use super::graphs::Never;
use super::portfolio::{self, MemberId, Question, Setup};
use super::thresholds::*;
use crate::search::{Lender, Sink, Visitor};
use crate::{Error, OptionId, Problem, locked};
pub(crate) use orderly::tree_size;
use orderly::visit_part;
use product::Product;
use repeats::Repeats;

/// Lists on all threads, in any order.
pub(crate) fn list(problem: &Problem, settings: Settings, lend: Lender) -> Result<(), Error> {
    let Some(product) = Product::new(problem, settings)? else { return Ok(()) };
    let lend = |work: &mut dyn FnMut(Visitor)| {
        lend(&mut |visitor| work(&mut product.completing(visitor, settings.monitor)))
    };
    let settings = product.settings(settings);
    let setup = Setup::new(settings.given(product.rest()));
    if settings.wanted == 1 {
        let hand_over = |first: Vec<_>| lend(&mut |visitor| _ = visitor(&first));
        return any(&setup, settings, false).map(|found| found.into_iter().for_each(hand_over));
    }
    let repeats = Repeats::new(settings.memory / LISTED_MEMORY_SHARE);
    let lenders = MemberId::all().map(|member| repeats.lender(member, &lend));
    let sinks = lenders.each_ref().map(|lend| Sink::Each(lend));
    let question = Question { goal: settings.wanted.min(LISTED_TO_WIN), ..Question::new(sinks) };
    portfolio::run::<Never>(&setup, settings, question, |portfolio| {
        repeats.narrow(portfolio);
        Continue(())
    })
    .map(drop)
}

/// The first solution that any search finds, checked against the problem.
fn any(
    setup: &Setup,
    settings: Settings,
    is_orderly: bool,
) -> Result<Option<Vec<OptionId>>, Error> {
    let found = MemberId::all().map(|_| Mutex::new(None));
    let lenders = found.each_ref().map(|found| {
        |work: &mut dyn FnMut(Visitor)| {
            work(&mut |solution| {
                locked(found).get_or_insert_with(|| solution.to_vec());
                ControlFlow::Break(())
            })
        }
    });
    let sinks = lenders.each_ref().map(|lend| Sink::Each(lend));
    let question = Question { goal: 1, is_orderly, ..Question::new(sinks) };
    let first = locked(&found[portfolio::finish(setup, settings, question)?.index()]).take();
    assert!(
        first.iter().all(|first| setup.given.problem.is_solution(first)),
        "a search has made a wrong solution"
    );
    Ok(first)
}

/// Lists to a visitor on this thread, in an order that depends on the problem and the engine alone.
pub(crate) fn visit(problem: &Problem, settings: Settings, visitor: Visitor) -> Result<(), Error> {
    let Some(product) = Product::new(problem, settings)? else { return Ok(()) };
    let mut visitor = product.completing(visitor, settings.monitor);
    visit_part(product.rest(), product.settings(settings), &mut visitor)
}

/// The solution that [`visit`] gives if one is wanted, in ascending order.
pub(crate) fn first(problem: &Problem, settings: Settings) -> Result<Option<Vec<OptionId>>, Error> {
    let mut first = None;
    visit(problem, Settings { wanted: 1, ..settings }, &mut |solution| {
        first.insert(solution.to_vec()).sort_unstable();
        ControlFlow::Break(())
    })?;
    Ok(first)
}
