//! A plain count: the product over independent parts, or the sum over the cases of a hub.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Settings;
use super::graphs::{Never, Review};
use super::portfolio::{self, Ended, MemberId, Portfolio, Question, Setup};
use super::thresholds::*;
use crate::search::Sink;
use crate::simplify::Simplified;
use crate::{Count, Error, Problem, Technique};

/// The number of solutions; or if the settings want only so many, perhaps any number from there on.
pub(super) fn count(problem: &Problem, settings: Settings) -> Result<Count, Error> {
    let Continue(count) = count_unless::<Never>(problem, settings, &|_| Continue(()))?;
    Ok(count)
}

pub(super) fn count_unless<T>(
    problem: &Problem,
    settings: Settings,
    review: Review<T>,
) -> Result<ControlFlow<T, Count>, Error> {
    product(problem, settings, review, &|found| settings.monitor.set_found(found))
}

/// `tell` hears of numbers that the count is known to reach.
fn product<T>(
    problem: &Problem,
    settings: Settings,
    review: Review<T>,
    tell: &dyn Fn(Count),
) -> Result<ControlFlow<T, Count>, Error> {
    let Some(prepared) = settings.simplify(problem) else { return Ok(Continue(Count::default())) };
    let (parts, mut product) = (prepared.parts(), Count::from(1u64));
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            settings.monitor.mention("in independent parts");
        }
        let wanted = match (settings.wanted, product.to_u64()) {
            (_, Some(0)) => break,
            (u64::MAX, _) => u64::MAX,
            (wanted, so_far) => wanted.div_ceil(so_far.unwrap_or(u64::MAX)),
        };
        // Until the last part has a solution, the others count for nothing.
        let tell = |found: Count| {
            if index + 1 == parts.len() {
                tell(product.times(&found));
            }
        };
        match count_part(part.problem(), Settings { wanted, ..settings }, review, &tell)? {
            Continue(count) => product = product.times(&count),
            left => return Ok(left),
        }
    }
    Ok(Continue(product))
}

/// Why a count leaves its portfolio.
enum Exit<'a, T> {
    Reviewed(T),
    /// The choice for this item makes the problem fall apart.
    Hub(Simplified<'a, 'a>, usize),
}

fn count_part<T>(
    problem: &Problem,
    settings: Settings,
    review: Review<T>,
    tell: &dyn Fn(Count),
) -> Result<ControlFlow<T, Count>, Error> {
    let mut may_divide = settings.plans_with(Technique::Cases);
    let watch = |portfolio: &mut Portfolio| {
        tell(portfolio.found());
        if portfolio.is_over() {
            return Continue(());
        }
        review(portfolio).map_break(Exit::Reviewed)?;
        let is_long =
            portfolio.work > HUB_AFTER && portfolio.favourite.1 > HUB_FORECAST * HUB_AFTER as f64;
        if is_long
            && std::mem::take(&mut may_divide)
            && let Some(simplified) = Simplified::new(problem, 0, 0, settings.monitor)
            && let Some(hub) = simplified.hub(portfolio.work / TURN_SHARE)
        {
            return Break(Exit::Hub(simplified, hub));
        }
        Continue(())
    };
    let sinks = MemberId::all().map(|_| Sink::Count);
    let question = Question { goal: settings.wanted, ..Question::new(sinks) };
    let ended = portfolio::run(&Setup::new(settings.given(problem)), settings, question, watch)?;
    let (simplified, hub) = match ended {
        Ended::By(_, count) => return Ok(Continue(count)),
        Ended::Left(Exit::Reviewed(value)) => return Ok(Break(value)),
        Ended::Left(Exit::Hub(simplified, hub)) => (simplified, hub),
    };
    settings.monitor.mention("case by case");
    let mut sum = Count::default();
    for case in simplified.cases(hub) {
        let tell = |found: Count| tell([&found, &sum].into_iter().sum());
        let Continue(count) = product::<Never>(case.problem(), settings, &|_| Continue(()), &tell)?;
        sum += &count;
        if settings.wanted < u64::MAX && sum >= settings.wanted.into() {
            break;
        }
    }
    Ok(Continue(sum))
}
