//! A plain count: the product over independent parts.

use std::ops::ControlFlow::{self, Break, Continue};

use super::graphs::{Never, Review};
use super::portfolio::{self, Ended, MemberId, Portfolio, Question, Setup};
use super::{Settings, resuming};
use crate::checkpoint::Task;
use crate::search::Sink;
use crate::{Count, Error, Problem};

/// The number of solutions. If it exceeds `settings.wanted`, the result may be any number between
/// the two.
pub(super) fn count(problem: &Problem, settings: Settings) -> Result<Count, Error> {
    let Continue(count) = count_unless::<Never>(problem, settings, &|_| Continue(()))?;
    Ok(count)
}

/// Like [`count`], but `review` may break off.
pub(super) fn count_unless<T>(
    problem: &Problem,
    settings: Settings,
    review: Review<T>,
) -> Result<ControlFlow<T, Count>, Error> {
    if let Some(checkpoint) = settings.checkpoint() {
        let whole = || vec![Task::plain(problem)];
        return resuming::count(checkpoint, problem, &whole, settings, review);
    }
    count_case(problem, (&Count::default(), &1u64.into()), settings, review)
}

/// The number of solutions of a case, times its `weight`. The monitor's running total includes the
/// solutions counted `before`.
pub(super) fn count_case<T>(
    problem: &Problem,
    (before, weight): (&Count, &Count),
    settings: Settings,
    review: Review<T>,
) -> Result<ControlFlow<T, Count>, Error> {
    let Some(prepared) = settings.simplify(problem) else { return Ok(Continue(Count::default())) };
    let (parts, mut product) = (prepared.parts(), weight.clone());
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            settings.monitor.mention("in independent parts");
        }
        let wanted = match (settings.wanted, product.to_u64()) {
            (_, Some(0)) => break,
            (u64::MAX, _) => u64::MAX,
            (wanted, so_far) => wanted.div_ceil(so_far.unwrap_or(u64::MAX)),
        };
        // No solution of the whole is known until the last part has one.
        let watch = |portfolio: &mut Portfolio| {
            if index + 1 == parts.len() {
                let found = product.times(&portfolio.found());
                settings.monitor.set_found([before, &found].into_iter().sum());
            }
            if portfolio.is_over() { Continue(()) } else { review(portfolio) }
        };
        let question =
            Question { goal: wanted, ..Question::new(MemberId::all().map(|_| Sink::Count)) };
        let (setup, settings) =
            (Setup::new(settings.given(part.problem())), Settings { wanted, ..settings });
        match portfolio::run(&setup, settings, question, watch)? {
            Ended::By(_, count) => product = product.times(&count),
            Ended::Left(value) => return Ok(Break(value)),
        }
    }
    Ok(Continue(product))
}
