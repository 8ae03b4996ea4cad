//! A plain count: the product over independent parts, each by a race of its own.

use super::thresholds::*;
use super::{Prepared, ROLES, Race, Reordering, Settings};
use crate::search::{Sink, Status};
use crate::simplify::Simplified;
use crate::{Count, Engine, Error, Problem};

/// The number of solutions; or if the settings want only so many, perhaps any number from there on.
pub(crate) fn count(problem: &Problem, settings: Settings) -> Result<Count, Error> {
    count_with(problem, settings, &|found| settings.monitor.set_found(found))
}

/// `tell` hears of numbers that the count is known to reach.
fn count_with(problem: &Problem, settings: Settings, tell: &dyn Fn(Count)) -> Result<Count, Error> {
    let parts = match settings.simplify(problem) {
        None => return Ok(Count::default()),
        Some(Prepared::AsItIs(problem)) => return count_part(problem, settings, tell),
        Some(Prepared::Simplified(simplified)) => simplified.parts(),
    };
    let mut product = Count::from(1u64);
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
        product =
            product.times(&count_part(part.problem(), Settings { wanted, ..settings }, &tell)?);
    }
    Ok(product)
}

fn count_part(problem: &Problem, settings: Settings, tell: &dyn Fn(Count)) -> Result<Count, Error> {
    let mut reordering = Reordering::new(&settings);
    let mut may_divide = settings.engine == Engine::Auto && problem.hinted_pieces().is_none();
    loop {
        let field = settings.field(problem).with_layout(reordering.layout.take());
        let mut race = Race::new(&field, settings, [Sink::Count; 3], settings.wanted);
        while !reordering.is_called_for(&race, &field, settings.monitor) {
            let turn = race.turn(TURNS.1);
            tell(ROLES.map(|role| race.found(role)).into_iter().max().unwrap_or_default());
            let turn = turn?;
            if turn.status != Status::Paused {
                return Ok(race.found(turn.role));
            }
            let is_long =
                race.work > HUB_AFTER && race.favourite.1 > HUB_FORECAST * HUB_AFTER as f64;
            if is_long
                && std::mem::take(&mut may_divide)
                && let Some(simplified) = Simplified::new(problem, 0, 0, settings.monitor)
                && let Some(cases) = simplified.cases(race.work / TURN_SHARE)
            {
                drop(race);
                settings.monitor.mention("case by case");
                let mut sum = Count::default();
                for case in cases.flatten() {
                    sum += &count_with(case.problem(), settings, &|mut found| {
                        found += &sum;
                        tell(found);
                    })?;
                    if settings.wanted < u64::MAX && sum >= settings.wanted.into() {
                        break;
                    }
                }
                return Ok(sum);
            }
        }
    }
}
