//! Choosing and listing the solutions of one position.
//!
//! Solutions rank by their flips and then by their placements, which no engine's order affects.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::flips::FlipLimit;
use crate::cover::{Count, Error, Monitor, OptionId, Solver};
use crate::puzzle::{Encoding, Placed, Solution};

/// Up to this many solutions are all compared or sorted.
const RANKED: usize = 20_000;
/// Comparing also stops after this many nodes, for puzzles whose solutions come slowly.
const RANKING_NODES: u64 = 50_000_000;
/// How long to look for fewer flips once there is a solution.
const PROOF_TIME: Duration = Duration::from_secs(3);
/// How long to count for the sake of a remark.
const REMARK_TIME: Duration = Duration::from_secs(1);

/// A solution's flips and its options in ascending order. The least is the best.
pub(super) type Rank = (usize, Vec<OptionId>);

pub(super) fn rank(encoding: &Encoding<'_>, chosen: &[OptionId]) -> Rank {
    let mut options = chosen.to_vec();
    options.sort_unstable();
    (encoding.flips(chosen), options)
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
    /// Counts if that takes only a moment, and otherwise settles for the `seen` solutions.
    pub fn count(encoding: &Encoding<'_>, solver: &Solver, seen: usize) -> Result<Self, Error> {
        let count = within(REMARK_TIME, solver, |solver| solver.count(encoding.problem()))?;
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
    /// False if time ran out before fewer flips were ruled out.
    pub is_proved: bool,
}

/// Finds the solution with fewest flips, if there is any. The search reports to `monitor`.
pub fn best<'p>(
    encoding: &Encoding<'p>,
    solver: &Solver,
    monitor: &Monitor,
) -> Result<Option<Best<'p>>, Error> {
    let (mut least, mut seen, mut saw_all): (Option<Rank>, _, _) = (None, 0, true);
    solver.clone().monitor(monitor).visit(encoding.problem(), |chosen| {
        least = least.take().into_iter().chain([rank(encoding, chosen)]).min();
        seen += 1;
        saw_all = seen < RANKED && monitor.nodes() < RANKING_NODES;
        if saw_all { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let Some((_, mut chosen)) = least else { return Ok(None) };
    let (ways, is_proved) = match saw_all {
        true => (Ways::Exactly((seen as u64).into()), true),
        false => {
            let proof =
                within(PROOF_TIME, solver, |solver| improve(encoding, solver, &mut chosen))?;
            (Ways::count(encoding, solver, seen)?, proof.is_some())
        }
    };
    Ok(Some(Best { solution: encoding.solution(&chosen), ways, is_proved }))
}

/// Replaces `chosen` by solutions with ever fewer flips, until there is none.
fn improve(
    encoding: &Encoding<'_>,
    solver: &Solver,
    chosen: &mut Vec<OptionId>,
) -> Result<(), Error> {
    let is_flipped =
        |placed: &&Placed| encoding.puzzle().is_flipped(placed.piece, placed.placement);
    let given = encoding.placed().iter().filter(is_flipped).count();
    while let Some(limit) = encoding.flips(chosen).checked_sub(given + 1)
        && let Some(better) = FlipLimit::new(encoding, limit).some(solver, 1)?.pop()
    {
        *chosen = better;
    }
    Ok(())
}

/// Hands every solution to `emit`: best first where they are few enough to sort, else as found.
pub fn each_solution<'p>(
    encoding: &Encoding<'p>,
    solver: &Solver,
    mut emit: impl FnMut(Solution<'p>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (mut waiting, mut seen): (Vec<Rank>, _) = (Vec::new(), 0);
    let mut flush = |waiting: &mut Vec<Rank>| {
        waiting.drain(..).try_for_each(|(_, chosen)| emit(encoding.solution(&chosen)))
    };
    solver.visit(encoding.problem(), |chosen| {
        waiting.push(rank(encoding, chosen));
        seen += 1;
        if seen < RANKED { ControlFlow::Continue(()) } else { flush(&mut waiting) }
    })?;
    waiting.sort_unstable();
    let _ = flush(&mut waiting);
    Ok(())
}

/// The pieces that were `placed`, and `more` others of the solution, from the top left.
pub fn hint<'p>(solution: &Solution<'p>, placed: &[Placed], more: usize) -> Solution<'p> {
    let mut others = solution.pieces().to_vec();
    others.retain(|piece| !placed.contains(&piece.placed()));
    others.sort_unstable_by_key(|piece| piece.cell_set().iter().next());
    let hidden = others.get(more..).unwrap_or_default();
    solution.keeping(|piece| hidden.iter().all(|other| other.placed() != piece.placed()))
}

/// Runs a search, or returns `None` if it takes longer than `time`.
pub(super) fn within<T>(
    time: Duration,
    solver: &Solver,
    search: impl FnOnce(&Solver) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    let monitor = &Monitor::new();
    let (running, finished) = mpsc::channel::<()>();
    let result = thread::scope(|scope| {
        scope.spawn(move || {
            let _ = finished.recv_timeout(time);
            monitor.cancel();
        });
        let _running = running;
        search(&solver.clone().monitor(monitor))
    });
    match result {
        Err(Error::Cancelled) => Ok(None),
        result => result.map(Some),
    }
}
