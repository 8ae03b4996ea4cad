//! Listing one part in a repeatable order, which depends on counted work and never on time, threads
//! or memory.

use std::cell::OnceCell;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;

use super::any;
use super::repeats::Repeats;
use crate::lists::Lists;
use crate::plan::Settings;
use crate::plan::portfolio::{self, MemberId, Portfolio, Question, Setup};
use crate::plan::thresholds::*;
use crate::search::layout::{self, Layout};
use crate::search::member::{Given, Named};
use crate::search::sweep::must_merge;
use crate::search::tree::{Tree, probe};
use crate::search::{Sink, Visitor, descent, fewest_first, lay_out};
use crate::{Engine, Error, OptionId, Problem, Technique, locked};

/// The visitor need not be `Send`, so the solutions of each short turn are buffered and handed to
/// it after that turn.
pub(super) fn visit_part(
    problem: &Problem,
    settings: Settings,
    visitor: Visitor,
) -> Result<(), Error> {
    let (given, layout) = (settings.given(problem), OnceCell::new());
    // For one solution, only a puzzle or a chosen sweep is worth a layout before the first turn.
    let has_layout = wants_descent(given)
        && (settings.wanted > 1 || settings.engine != Engine::Auto || must_merge(problem, true));
    let layout = || layout.get_or_init(|| has_layout.then(|| lay_out(given)).flatten()).as_ref();
    let tree = || orderly_tree(given, layout());
    let setup =
        Setup::with_tree(given, Box::new(tree), if has_layout { layout::fee(problem) } else { 0 });
    if settings.wanted == 1 {
        return any(&setup, settings, true)
            .map(|found| found.iter().for_each(|first| _ = visitor(first)));
    }
    let settings = Settings { threads: 1, ..settings };
    let (found, repeats) = (Mutex::new(Lists::new()), Repeats::new(3 * ORDERLY_MEMORY));
    let keep = |work: &mut dyn FnMut(Visitor)| {
        let mut found = locked(&found);
        work(&mut |solution| {
            found.push(solution.iter().copied());
            if (found.len() as u64) < settings.wanted { Continue(()) } else { Break(()) }
        });
    };
    let lenders = MemberId::all().map(|member| repeats.lender(member, &keep));
    // The sweep's solutions come all at once, and only a few can be buffered. If more are wanted it
    // only counts, which can still prove that there is no solution.
    let sweep_lists = settings.wanted <= HELD_SOLUTIONS;
    let sinks = MemberId::all().map(|member| match member.style() {
        style if style.merges() && !sweep_lists => Sink::Count,
        _ => Sink::Each(&lenders[member.index()]),
    });
    let question = Question {
        goal: settings.wanted.min(LISTED_TO_WIN),
        longest_turn: TURNS.0 * TURN_SHARE,
        is_orderly: true,
        ..Question::new(sinks)
    };
    let mut is_broken_off = false;
    let review = |portfolio: &mut Portfolio| {
        let solutions: Lists<OptionId> = std::mem::take(&mut locked(&found));
        is_broken_off = solutions.iter().try_for_each(&mut *visitor).is_break();
        if !sweep_lists && !portfolio.found().is_zero() {
            portfolio.retire(|member| member.style().merges());
        }
        repeats.narrow(portfolio);
        if is_broken_off { Break(()) } else { Continue(()) }
    };
    let ended = portfolio::run(&setup, settings, question, review);
    // If the visitor has broken off, it is no error that the budget ran out in the same turn.
    if is_broken_off { Ok(()) } else { ended.map(drop) }
}

fn wants_descent(Given { problem, engine, switches, .. }: Given) -> bool {
    switches.allow(Technique::Descent)
        && match engine {
            Engine::Auto => must_merge(problem, true) || problem.entry_count() > DESCENT_ENTRIES,
            engine => engine == Engine::Sweep,
        }
}

/// The descent if it is short, or else whichever tree probes show to be smaller.
fn orderly_tree<'a>(
    given: Given<'a>,
    layout: Option<&'a Layout>,
) -> Result<Named<dyn Tree + 'a>, Error> {
    let Some(descent) = layout.and_then(|layout| descent::new(layout, ORDERLY_MEMORY)) else {
        return fewest_first::new(given);
    };
    if given.engine == Engine::Auto {
        let fee = layout::fee(given.problem);
        let size = probe(&*descent, fee / 4, given.monitor);
        if size > TRIFLING_DESCENT * fee as f64 {
            let other = fewest_first::new(given)?;
            if size > probe(&*other.1, fee / 4, given.monitor).min(SHORT_DESCENT) {
                return Ok(other);
            }
        }
    }
    Ok(("descent", descent))
}

/// Estimates the work of visiting every solution in the descent; infinite if the descent cannot
/// run.
pub(crate) fn tree_size(problem: &Problem, settings: Settings) -> f64 {
    if problem.has_starved_item(settings.monitor) {
        return 0.0;
    }
    let (layout, effort) = (lay_out(settings.given(problem)), layout::fee(problem) / 4);
    let descent = layout.as_ref().and_then(|layout| descent::new(layout, 0));
    descent.map_or(f64::INFINITY, |descent| probe(&*descent, effort, settings.monitor))
}
