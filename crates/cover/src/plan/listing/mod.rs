//! Listing solutions, each once, while several searches look for them.

mod orderly;
mod product;
mod repeats;

use std::ops::ControlFlow::{self, Continue};

use super::Settings;
use super::graphs::Never;
use super::portfolio::{self, MemberId, Question, Setup};
use super::thresholds::*;
use crate::search::{Lender, Sink, Visitor};
use crate::{Error, OptionId, Problem};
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
    let repeats = Repeats::new(settings.memory / LISTED_MEMORY_SHARE);
    let lenders = MemberId::all().map(|member| repeats.lender(member, &lend));
    let sinks = lenders.each_ref().map(|lend| Sink::Each(lend));
    let question = Question { goal: settings.wanted.min(LISTED_TO_WIN), ..Question::new(sinks) };
    let setup = Setup::new(settings.given(product.rest()));
    portfolio::run::<Never>(&setup, settings, question, |portfolio| {
        repeats.narrow(portfolio);
        Continue(())
    })
    .map(drop)
}

/// Lists on this thread, in an order that depends on the problem and the engine alone.
pub(crate) fn visit(problem: &Problem, settings: Settings, visitor: Visitor) -> Result<(), Error> {
    let settings = Settings { memory: ORDERLY_MEMORY, threads: 1, ..settings };
    let Some(product) = Product::new(problem, settings)? else { return Ok(()) };
    visit_part(
        product.rest(),
        product.settings(settings),
        &mut product.completing(visitor, settings.monitor),
    )
}

/// The first solution of [`visit`], in ascending order.
pub(crate) fn first(problem: &Problem, settings: Settings) -> Result<Option<Vec<OptionId>>, Error> {
    let mut first = None;
    visit(problem, Settings { wanted: 1, ..settings }, &mut |solution| {
        first.insert(solution.to_vec()).sort_unstable();
        ControlFlow::Break(())
    })?;
    Ok(first)
}
