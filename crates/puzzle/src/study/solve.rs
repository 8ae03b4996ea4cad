//! Choosing and listing the solutions of one position.
//!
//! Solutions rank by their flips and then by their placements, which no engine's order affects. Where
//! they are too many to rank, limits on counted work decide how far to look, so that every machine
//! shows the same board.

use std::ops::ControlFlow;
use std::sync::Mutex;

use rustc_hash::FxHashSet;

use super::distinct::Orbits;
use super::flips::{FlipLimit, Rank, flip_costs, rank};
use crate::text::grouped;
use crate::{Encoding, Placed, Solution};
use dlx_cover::{Count, Engine, Error, Graph, OptionId, Solver, locked};

/// Up to this many solutions are all compared or sorted.
const RANKED: usize = 20_000;
/// A board is *large* if meeting every solution would take more work than this.
const LARGE: f64 = 1e10;
/// Budgets of work for a search that may be given up. It first gets `HASTY`. If the board is not large,
/// it then gets `BRIEF` when one solution is wanted, and `PATIENT` when all are to be listed anyway.
const HASTY: u64 = 15_000_000;
const BRIEF: u64 = 200_000_000;
const PATIENT: u64 = 3_000_000_000;
/// Setting up a problem with more entries than this would use the whole `BRIEF` budget.
const BULKY: usize = 1_000_000;
/// The memory of a hasty search, whatever the limit.
pub(super) const HASTY_MEMORY: usize = 8 << 20;

pub(super) fn is_large(encoding: &Encoding<'_>, solver: &Solver) -> Result<bool, Error> {
    Ok(solver.work_to_visit(encoding.problem())? > LARGE)
}

/// Runs a search with the `HASTY` budget, and if that runs out, again with `work` unless the board is
/// large. None if it was given up.
fn try_in_time<T>(
    encoding: &Encoding<'_>,
    solver: &Solver,
    work: u64,
    search: impl Fn(&Solver) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    if work <= BRIEF && encoding.problem().entry_count() > BULKY {
        return Ok(None);
    }
    // The memory limit must not change which hasty searches end in time.
    match unless_too_long(search(&solver.clone().memory_limit(HASTY_MEMORY).budget(HASTY)))? {
        None if !is_large(encoding, solver)? => {
            unless_too_long(search(&solver.clone().budget(work)))
        }
        found => Ok(found),
    }
}

/// The result of a search, or none if it was given up.
pub(super) fn unless_too_long<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    if matches!(result, Err(Error::TooLong)) { Ok(None) } else { result.map(Some) }
}

/// Which solutions are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    /// Every one.
    All,
    /// One solution from each orbit under the symmetries: the one with fewest flips.
    Distinct,
}

impl Which {
    /// What to call one of them.
    pub fn noun(self) -> &'static str {
        if self == Self::All { "solution" } else { "distinct solution" }
    }

    /// Counts those of one position.
    pub fn count(self, encoding: &Encoding<'_>, solver: &Solver) -> Result<Count, crate::Error> {
        if self == Self::All {
            return Ok(encoding.for_counting(solver).count(encoding.problem())?);
        }
        encoding.puzzle().check_distinct()?;
        Ok(encoding.symmetric(solver).count_distinct(encoding.problem())?)
    }

    /// Visits those of one position.
    pub(super) fn visit(
        self,
        encoding: &Encoding<'_>,
        solver: &Solver,
        mut visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if self == Self::All {
            return solver.visit(encoding.problem(), visitor);
        }
        let (orbits, solver) = (Orbits::new(encoding), encoding.symmetric(solver));
        solver.for_each_distinct(encoding.problem(), |chosen| visitor(&orbits.best(chosen).1))
    }
}

/// How many solutions there are, as far as was worth finding out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ways {
    /// All were counted.
    Exactly(Count),
    /// This many were seen.
    AtLeast(usize),
}

impl Ways {
    /// Whether the number is 1.
    pub(super) fn is_one(&self) -> bool {
        *self == Self::Exactly(1u64.into()) || *self == Self::AtLeast(1)
    }

    /// The number with its noun, as `at least 7 ways`.
    pub fn spelled(&self, noun: &str) -> String {
        let ending = if self.is_one() { "" } else { "s" };
        match self {
            Self::Exactly(count) => format!("{} {noun}{ending}", grouped(count)),
            Self::AtLeast(seen) => format!("at least {} {noun}{ending}", grouped(seen)),
        }
    }

    /// Counts if that takes only a moment, and otherwise settles for the `seen` solutions.
    pub fn count(
        encoding: &Encoding<'_>,
        which: Which,
        solver: &Solver,
        seen: usize,
    ) -> Result<Self, Error> {
        let count = try_in_time(encoding, solver, BRIEF, |solver| match which {
            Which::All => solver.count(encoding.problem()),
            Which::Distinct => encoding.symmetric(solver).count_distinct(encoding.problem()),
        })
        .or_else(|error| if error == Error::Cancelled { Ok(None) } else { Err(error) })?;
        Ok(count.map_or(Self::AtLeast(seen), Self::Exactly))
    }
}

/// The solution with fewest flips.
#[derive(Clone, Debug)]
pub struct Best<'p> {
    /// The solution.
    pub solution: Solution<'p>,
    /// How many it was chosen from.
    pub ways: Ways,
    /// False if the search for fewer flips was given up.
    pub is_proved: bool,
}

/// What the graph of a position's solutions tells.
#[derive(Default)]
struct Survey {
    solutions: Count,
    /// The best of them, while they are few enough to rank.
    best: Option<Rank>,
    /// The fewest flips, if they are a sum over placements, which mirror twins prevent.
    fewest: Option<usize>,
}

impl Survey {
    fn of(encoding: &Encoding<'_>, solver: &Solver) -> Result<Self, Error> {
        let ask = |survey: &Mutex<Survey>, graph: Graph| {
            let least = flip_costs(encoding).and_then(|cost| graph.least(cost));
            let is_few = {
                let survey = &mut *locked(survey);
                survey.solutions += &graph.count();
                let flips = least.map(|(_, chosen)| encoding.flips(&chosen));
                survey.fewest = flips.into_iter().chain(survey.fewest).min();
                survey.is_ranked()
            };
            let keep =
                |best: &mut Option<Rank>, chosen: &[OptionId]| offer(best, rank(encoding, chosen));
            let bests = if is_few { solver.fold_graph(graph, || None, keep) } else { Vec::new() };
            bests.into_iter().flatten().for_each(|best| offer(&mut locked(survey).best, best));
            Ok(())
        };
        Ok(std::mem::take(&mut locked(&solver.ask(encoding.problem(), Mutex::default, ask)?)))
    }

    fn is_ranked(&self) -> bool {
        self.solutions < (RANKED as u64).into()
    }
}

fn offer(best: &mut Option<Rank>, new: Rank) {
    *best = best.take().into_iter().chain([new]).min();
}

/// Finds the solution with fewest flips, if there is any.
pub fn best<'p>(encoding: &Encoding<'p>, solver: &Solver) -> Result<Option<Best<'p>>, Error> {
    let survey = try_in_time(encoding, solver, BRIEF, |solver| Survey::of(encoding, solver))?;
    let (mut chosen, ways, fewest) = match survey {
        Some(survey) if survey.is_ranked() => {
            let Some((flips, chosen)) = survey.best else { return Ok(None) };
            (chosen, Ways::Exactly(survey.solutions), Some(flips))
        }
        Some(survey) => {
            let Some(chosen) = best_of_the_first(encoding, solver)? else { return Ok(None) };
            (chosen, Ways::Exactly(survey.solutions), survey.fewest)
        }
        None => {
            let Some(chosen) = first(encoding, solver)? else { return Ok(None) };
            (chosen, Ways::AtLeast(1), None)
        }
    };
    // The sweep engine's depth-first search has a fixed order, but may find nothing on a board that
    // was too hard to survey.
    let solver = match ways {
        Ways::Exactly(_) => solver.clone().engine(Engine::Sweep).budget(BRIEF),
        Ways::AtLeast(_) => solver.clone().engine(Engine::Auto).budget(BRIEF / 2),
    };
    let is_proved = match improve(encoding, &solver, fewest, &mut chosen) {
        Err(Error::Cancelled | Error::TooLong) => false,
        ended => ended.map(|()| true)?,
    };
    Ok(Some(Best { solution: encoding.solution(&chosen), ways, is_proved }))
}

/// A solution that does not depend on the solver's engine.
fn first(encoding: &Encoding<'_>, solver: &Solver) -> Result<Option<Vec<OptionId>>, Error> {
    solver.clone().engine(Engine::Auto).first(encoding.problem())
}

/// The best of the first solutions that the sweep engine's depth-first search visits.
fn best_of_the_first(
    encoding: &Encoding<'_>,
    solver: &Solver,
) -> Result<Option<Vec<OptionId>>, Error> {
    let (mut best, mut seen) = (None, 0);
    let descent = solver.clone().engine(Engine::Sweep).budget(BRIEF);
    unless_too_long(descent.visit(encoding.problem(), |chosen| {
        offer(&mut best, rank(encoding, chosen));
        seen += 1;
        if seen < RANKED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }))?;
    best.map_or_else(|| first(encoding, solver), |(_, chosen)| Ok(Some(chosen)))
}

/// Replaces `chosen` by solutions with ever fewer flips, until it has the `fewest` or none has fewer.
fn improve(
    encoding: &Encoding<'_>,
    solver: &Solver,
    fewest: Option<usize>,
    chosen: &mut Vec<OptionId>,
) -> Result<(), Error> {
    let given = encoding.placed_flips();
    while let flips = encoding.flips(chosen)
        && flips > fewest.unwrap_or(given)
    {
        if encoding.problem().entry_count() > BULKY {
            return Err(Error::TooLong);
        }
        let Some(better) = FlipLimit::new(encoding, flips - given - 1).some(solver, 1)?.pop()
        else {
            break;
        };
        *chosen = better;
    }
    Ok(())
}

/// Hands `emit` every solution, or at least as many as are `wanted`: best first where they are few
/// enough to sort, and else as they are found.
pub fn each_solution<'p>(
    encoding: &Encoding<'p>,
    which: Which,
    solver: &Solver,
    wanted: u64,
    mut emit: impl FnMut(Solution<'p>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let sorted = try_in_time(encoding, &solver.clone().engine(Engine::Sweep), PATIENT, |solver| {
        let mut all = Vec::new();
        which.visit(encoding, solver, |chosen| {
            all.push(rank(encoding, chosen));
            if all.len() < RANKED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        all.sort_unstable();
        Ok(all)
    })?;
    let engine = match sorted {
        Some(all) if all.len() < RANKED => {
            let _ = all.iter().try_for_each(|(_, chosen)| emit(encoding.solution(chosen)));
            return Ok(());
        }
        Some(_) => Engine::Sweep,
        None => Engine::Auto,
    };
    let solver = solver.clone().engine(engine).wanting(wanted);
    which.visit(encoding, &solver, |chosen| emit(encoding.solution(chosen)))
}

/// The pieces that were `placed`, and `more` others of the solution, from the top left.
pub fn hint<'p>(solution: &Solution<'p>, placed: &[Placed], more: usize) -> Solution<'p> {
    let mut others = solution.pieces().to_vec();
    others.retain(|piece| !placed.contains(&piece.placed()));
    others.sort_unstable_by_key(|piece| piece.cell_set().iter().next());
    let hidden = FxHashSet::from_iter(others.iter().skip(more).map(|piece| piece.placed()));
    solution.keeping(|piece| !hidden.contains(&piece.placed()))
}
