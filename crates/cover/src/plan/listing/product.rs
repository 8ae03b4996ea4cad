//! Listing a problem that has independent parts. The solutions of the small parts are held in
//! memory, and each solution of the rest is listed with every combination of them.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::AtomicU64;

use super::orderly::visit_part;
use crate::lists::Lists;
use crate::plan::settings::{Prepared, Settings};
use crate::plan::thresholds::*;
use crate::search::Visitor;
use crate::simplify::Leaf;
use crate::{Error, Monitor, OptionId, Problem};

pub(super) struct Product<'a> {
    rest: Leaf<'a>,
    /// The solutions of each small part, in the options of the whole problem.
    held: Vec<Lists<OptionId>>,
    /// How many solutions of the rest are enough.
    wanted: u64,
}

impl<'a> Product<'a> {
    /// None if there is no solution.
    pub fn new(problem: &'a Problem, settings: Settings) -> Result<Option<Self>, Error> {
        let (mut held, mut wanted) = (Vec::new(), settings.wanted);
        let simplified = match settings.simplify(problem) {
            None => return Ok(None),
            Some(Prepared::Divisible(simplified)) => simplified,
            Some(other) => return Ok(Some(Product { rest: other.whole(), held, wanted })),
        };
        let (parts, mut is_held) = (simplified.parts(), Vec::new());
        for part in &parts[..parts.len() - 1] {
            let solutions = hold(part, Settings { wanted, ..settings })?;
            is_held.push(solutions.is_some());
            match solutions.as_ref().map(Lists::len) {
                Some(0) => return Ok(None),
                Some(solutions) if wanted < u64::MAX => wanted = wanted.div_ceil(solutions as u64),
                _ => {}
            }
            held.extend(solutions);
            settings.monitor.mention("in independent parts");
        }
        let rest = match is_held.contains(&false) {
            true => simplified.without(|part| is_held.get(part) == Some(&true)),
            false => parts.into_iter().next_back().expect("there is a part"),
        };
        Ok(Some(Product { rest, held, wanted }))
    }

    pub fn rest(&self) -> &Problem {
        self.rest.problem()
    }

    /// The settings for listing the rest.
    pub fn settings<'s>(&self, settings: Settings<'s>) -> Settings<'s> {
        Settings { wanted: self.wanted, ..settings }
    }

    /// A visitor of the rest's solutions, which hands those of the whole problem to `visitor`.
    pub fn completing(
        &self,
        visitor: Visitor,
        monitor: &Monitor,
    ) -> impl FnMut(&[OptionId]) -> ControlFlow<()> {
        let pace = monitor.pace();
        let (mut whole, mut digits) = (Vec::new(), vec![0; self.held.len()]);
        move |solution| {
            if self.rest.is_whole() {
                return visitor(solution);
            }
            loop {
                whole.clear();
                whole.extend(self.rest.complete(solution));
                self.held.iter().zip(&digits).for_each(|(part, &at)| whole.extend(&part[at]));
                visitor(&whole)?;
                pace.step(16 + whole.len());
                if monitor.is_cancelled() {
                    return Break(());
                }
                let advances = |(part, digit): (&Lists<_>, &mut usize)| {
                    *digit = (*digit + 1) % part.len();
                    *digit > 0
                };
                if !self.held.iter().zip(&mut digits).any(advances) {
                    return Continue(());
                }
            }
        }
    }
}

/// All the solutions of a part or as many as are wanted, unless they take too long or too much room.
fn hold(part: &Leaf, settings: Settings) -> Result<Option<Lists<OptionId>>, Error> {
    let (mut solutions, mut is_full, budget) =
        (Lists::new(), false, AtomicU64::new(SMALL_PART_WORK));
    // If one solution is wanted, solving each part alone is the best way however long it takes.
    let budget = if settings.wanted == 1 { settings.budget } else { Some(&budget) };
    let settings = Settings { budget, ..settings };
    let visited = visit_part(part.problem(), settings, &mut |solution| {
        solutions.push(part.complete(solution));
        let is_enough = solutions.len() as u64 >= settings.wanted;
        is_full = !is_enough && size_of_val(solutions.values()) > SMALL_PART_BYTES;
        if is_enough || is_full { Break(()) } else { Continue(()) }
    });
    match visited {
        Err(Error::TooLong) if settings.wanted > 1 => Ok(None),
        visited => visited.map(|()| (!is_full).then_some(solutions)),
    }
}
