//! Listing solutions, each once, while several searches race to find them.

mod product;
mod repeats;

use std::ops::ControlFlow::{self, Continue};
use std::sync::Mutex;

use super::field::{Field, Named, ROLES, Role};
use super::thresholds::*;
use super::{Race, Reordering, Settings};
use crate::lists::Lists;
use crate::search::layout::Layout;
use crate::search::tree::probe;
use crate::search::{Lender, Sink, Status, Visitor, descent, sweep};
use crate::{Engine, Error, Monitor, OptionId, Problem, locked};
use product::Product;
use repeats::Repeats;

/// Lists on all threads, in any order.
pub(crate) fn list(problem: &Problem, settings: Settings, lend: Lender) -> Result<(), Error> {
    let Some(product) = Product::new(problem, settings)? else { return Ok(()) };
    let lend = |work: &mut dyn FnMut(Visitor)| {
        lend(&mut |visitor| work(&mut product.completing(visitor, settings.monitor)))
    };
    let (settings, mut reordering) = (product.settings(settings), Reordering::new(&settings));
    let repeats = Repeats::new(settings.memory / LISTED_MEMORY_SHARE);
    let lenders = ROLES.map(|role| repeats.lender(role, &lend));
    loop {
        let field = settings.field(product.rest()).with_layout(reordering.layout.take());
        let sinks = lenders.each_ref().map(|lend| Sink::Each(lend));
        let mut race = Race::new(&field, settings, sinks, settings.wanted.min(LISTED_TO_WIN));
        while !(repeats.is_blank() && reordering.is_called_for(&race, &field, settings.monitor)) {
            if race.turn(TURNS.1)?.status != Status::Paused {
                return Ok(());
            }
            repeats.narrow(&mut race);
        }
    }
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

/// The visitor need not be `Send`, so it gets the solutions of each short turn after that turn.
fn visit_part(problem: &Problem, settings: Settings, visitor: Visitor) -> Result<(), Error> {
    let (found, repeats) = (Mutex::new(Lists::new()), Repeats::new(3 * ORDERLY_MEMORY));
    let keep = |work: &mut dyn FnMut(Visitor)| {
        let mut found = locked(&found);
        work(&mut |solution| {
            found.push(solution.iter().copied());
            Continue(())
        });
    };
    let lenders = ROLES.map(|role| repeats.lender(role, &keep));
    // The sweep only counts here, which can prove that there is nothing to wait for.
    let sinks = [Sink::Count, Sink::Each(&lenders[1]), Sink::Each(&lenders[2])];
    let layout = wants_descent(problem, settings.engine)
        .then(|| Layout::new(problem, sweep::MAX_BITS, settings.monitor))
        .flatten();
    settings.spend(if layout.is_some() { layout_fee(problem) } else { 0 })?;
    let field =
        settings.field(problem).with_tree(orderly_tree(problem, layout.as_ref(), settings)?);
    let mut race = Race::new(&field, settings, sinks, settings.wanted.min(LISTED_TO_WIN));
    loop {
        let turn = race.turn(TURNS.0 * TURN_SHARE);
        let solutions: Lists<OptionId> = std::mem::replace(&mut locked(&found), Lists::new());
        if solutions.iter().try_for_each(&mut *visitor) == ControlFlow::Break(()) {
            return Ok(());
        }
        let turn = turn?;
        let is_solvable = ROLES.iter().any(|&role| !race.found(role).is_zero());
        if turn.status != Status::Paused && (turn.role != Role::Sweep || !is_solvable) {
            return Ok(());
        }
        race.retire(|role| role == Role::Sweep && is_solvable);
        repeats.narrow(&mut race);
    }
}

fn wants_descent(problem: &Problem, engine: Engine) -> bool {
    match engine {
        Engine::Auto => {
            problem.hinted_pieces().is_some() || problem.entry_count() > DESCENT_ENTRIES
        }
        engine => engine == Engine::Sweep,
    }
}

/// For a puzzle the descent, and otherwise whichever tree probes show to be smaller.
fn orderly_tree<'a>(
    problem: &'a Problem,
    layout: Option<&'a Layout>,
    Settings { engine, monitor, .. }: Settings,
) -> Result<Named<'a>, Error> {
    let Some(descent) = layout.and_then(|layout| descent::new(layout, ORDERLY_MEMORY)) else {
        return Field::fewest_first(problem, engine, monitor);
    };
    if engine == Engine::Auto && problem.hinted_pieces().is_none() {
        let (effort, other) =
            (layout_fee(problem) / 4, Field::fewest_first(problem, engine, monitor)?);
        if probe(&*descent, effort, monitor) > probe(&*other.1, effort, monitor).min(SHORT_DESCENT)
        {
            return Ok(other);
        }
    }
    Ok(("descent", descent))
}

/// About the work of meeting every solution in the descent; infinite if that cannot run.
pub(crate) fn tree_size(problem: &Problem, monitor: &Monitor) -> f64 {
    if problem.has_starved_item(monitor) {
        return 0.0;
    }
    let layout = Layout::new(problem, sweep::MAX_BITS, monitor);
    let descent = layout.as_ref().and_then(|layout| descent::new(layout, 0));
    descent.map_or(f64::INFINITY, |descent| probe(&*descent, layout_fee(problem) / 4, monitor))
}
