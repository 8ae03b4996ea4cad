//! Every solution of a whole table, from one search.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;

use super::distinct::Orbits;
use super::flips::{Rank, rank};
use super::solve::unless_too_long;
use super::{Kind, Which};
use crate::{Encoding, LabelId, PlacedPiece, Solution};
use dlx_cover::{Count, Error, Graph, Monitor, OptionId, Solver, locked};

/// The solutions are sorted if they are no more than this, and are found with this much work.
const SORTED: usize = 100_000;
const SORTING_BUDGET: u64 = 300_000_000;
/// About the memory for one of them, beside its options.
const BYTES_TO_SORT: usize = 160;
/// The bytes of the solutions that may wait between the search and the caller.
const QUEUED_BYTES: usize = 1 << 20;

/// Hands `emit` every solution of a table, or at least as many as are `wanted`. Where they are few
/// enough to sort in `memory` bytes, they come row by row with fewest flips first, and else as they
/// are found. February 30 is no row of the dates. The search reports to `monitor`.
pub fn each_of_table<'p>(
    encoding: &Encoding<'p>,
    which: Which,
    memory: usize,
    monitor: &Monitor,
    wanted: u64,
    emit: impl FnMut(Solution<'p>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let solver = Solver::new().memory_limit(memory).monitor(monitor);
    each_by(encoding, which, solver, Some(wanted), emit)
}

/// The same with any solver. With `wanted`, unsorted solutions are found on all threads, and breaking off
/// cancels the solver's monitor. Without it they are found on this thread, and the solver stays usable.
pub(super) fn each_by<'p>(
    encoding: &Encoding<'p>,
    which: Which,
    solver: Solver,
    wanted: Option<u64>,
    mut emit: impl FnMut(Solution<'p>) -> ControlFlow<()>,
) -> Result<(), Error> {
    let orbits = (which == Which::Distinct).then(|| Orbits::new(encoding));
    let row = &|chosen: &[OptionId]| {
        row(encoding, chosen).filter(|_| orbits.iter().all(|orbits| orbits.is_best(chosen)))
    };
    if let Some(all) = sorted(encoding, row, &solver, solver.memory() / 2)? {
        let _ = all.iter().try_for_each(|(_, (_, chosen))| emit(encoding.solution(chosen)));
        return Ok(());
    }
    // Impossible dates and symmetric images are filtered out later, so they would use up a limit.
    let solver = &match wanted {
        Some(wanted) if !encoding.is_of_dates() && orbits.is_none() => solver.wanting(wanted),
        _ => solver,
    };
    let each = size_of::<PlacedPiece>() * encoding.puzzle().piece_count().max(1);
    let (sender, receiver) = sync_channel(QUEUED_BYTES / each);
    std::thread::scope(|scope| {
        let search = move || {
            let send = |(): &mut (), chosen: &[OptionId]| {
                let is_heard =
                    row(chosen).is_none() || sender.send(encoding.solution(chosen)).is_ok();
                if is_heard { Continue(()) } else { Break(()) }
            };
            solver.fold(encoding.problem(), || (), send).map(drop)
        };
        // If this thread belongs to the pool, it may be the only one, and waiting for the pool would deadlock.
        let spawn = || std::thread::Builder::new().spawn_scoped(scope, search).ok();
        let may_spawn = wanted.is_some() && rayon::current_thread_index().is_none();
        let Some(search) = may_spawn.then(spawn).flatten() else {
            return solver.visit(encoding.problem(), |chosen| {
                row(chosen).map_or(Continue(()), |_| emit(encoding.solution(chosen)))
            });
        };
        if receiver.into_iter().try_for_each(&mut emit).is_break() {
            // Otherwise the search would notice the closed channel only at its next solution.
            solver.watcher().cancel();
            return Ok(());
        }
        search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The open labels of a solution, in an order that sorts its row; none if it has no row.
fn row(encoding: &Encoding, chosen: &[OptionId]) -> Option<Vec<LabelId>> {
    let mut open: Vec<LabelId> = encoding.open_labels(chosen).collect();
    open.sort_unstable();
    let is_impossible = Kind::of(encoding.puzzle().board(), &open) == Kind::ImpossibleDate;
    (!(is_impossible && encoding.is_of_dates())).then_some(open)
}

/// A solution's row, and its place in it.
type Entry = (Vec<LabelId>, Rank);

fn sorted(
    encoding: &Encoding,
    row: &(dyn Fn(&[OptionId]) -> Option<Vec<LabelId>> + Sync),
    solver: &Solver,
    memory: usize,
) -> Result<Option<Vec<Entry>>, Error> {
    let each = BYTES_TO_SORT + encoding.puzzle().piece_count() * size_of::<OptionId>();
    let most = Count::from(SORTED.min(memory / each) as u64);
    let ask = |answer: &Mutex<(Count, Vec<Entry>)>, graph: Graph| {
        let (count, all) = &mut *locked(answer);
        *count += &graph.count();
        if *count <= most {
            let keep = |found: &mut Vec<Entry>, chosen: &[OptionId]| {
                found.extend(row(chosen).map(|row| (row, rank(encoding, chosen))));
            };
            all.extend(solver.fold_graph(graph, Vec::new, keep).into_iter().flatten());
        }
        Ok(())
    };
    let answer = solver.clone().budget(SORTING_BUDGET).ask(encoding.problem(), Mutex::default, ask);
    let Some(answer) = unless_too_long(answer)? else { return Ok(None) };
    let (count, mut all) = std::mem::take(&mut *locked(&answer));
    all.sort_unstable();
    if encoding.is_of_dates() {
        all.sort_by_cached_key(|(row, _)| {
            let mut date: Vec<_> =
                row.iter().map(|&l| encoding.puzzle().board().label(l).meaning).collect();
            date.sort_unstable();
            date
        });
    }
    Ok((count <= most).then_some(all))
}
