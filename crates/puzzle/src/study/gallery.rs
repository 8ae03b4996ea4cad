//! What the viewer shows: the true counts of a table, and as many solutions as a page can hold.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::flips::{FlipLimit, rank};
use super::shelf::Shelf;
use super::shortlist::Shortlist;
use super::{CountJob, Counts, Kind, Question};
use crate::{Encoding, Solution};
use dlx_cover::{Count, Engine, Error, OptionId, Solver, locked};

/// If the table, or else its dates alone, has at most this many solutions, all are visited and each
/// row keeps its best.
const WALKED: u64 = 8_000_000;
/// Otherwise each row is searched separately: every date, and up to this many other rows.
const SEARCHED_ROWS: usize = 1000;

/// A table's counts, and some or all of the solutions of each row.
#[derive(Debug)]
pub struct Gallery<'j> {
    /// All solutions.
    pub counts: Counts<'j>,
    /// Those with no piece turned over.
    pub face_up: Counts<'j>,
    /// For each row, fewest flips first.
    pub solutions: Vec<Shelf>,
}

impl<'j> Gallery<'j> {
    /// Counts the table and keeps about `capacity` solutions, but at least one of each date.
    pub fn search(job: &'j CountJob<'j>, solver: &Solver, capacity: usize) -> Result<Self, Error> {
        let mut gallery = Self::counted(job, solver)?;
        let board = job.puzzle().board();
        let is_date: Vec<bool> = job.rows().map(|row| Kind::of(board, row) == Kind::Date).collect();
        let counts = gallery.counts.values();
        let can_walk = |counts: &[Count]| counts.iter().sum::<Count>() <= WALKED.into();
        if can_walk(counts) {
            gallery.solutions = best_of_each_row(job, solver, &quotas(counts, &is_date, capacity))?;
        } else if let Ok(dates) = CountJob::new(job.puzzle(), Question::Dates, &[])
            && let counts = gallery.counts.subset(&dates).values()
            && can_walk(counts)
        {
            let quotas = quotas(counts, &vec![true; counts.len()], capacity);
            let rows = job.rows_by_cells();
            for (open, shelf) in dates.rows().zip(best_of_each_row(&dates, solver, &quotas)?) {
                if let Some(&row) = rows.get(&board.cells_of(open)) {
                    gallery.solutions[row] = shelf;
                }
            }
        } else {
            let mut quotas = quotas(counts, &is_date, capacity);
            let others =
                quotas.iter_mut().zip(is_date).filter(|(quota, date)| **quota > 0 && !date);
            others.skip(SEARCHED_ROWS).for_each(|(quota, _)| *quota = 0);
            let search = |(row, &quota)| {
                first_of_row(job, row, solver, quota).map(|found| Shelf::of(job.puzzle(), found))
            };
            gallery.solutions =
                quotas.par_iter().enumerate().map(search).collect::<Result<_, _>>()?;
        }
        Ok(gallery)
    }

    /// Counts the table and files these solutions under its rows. Repeats are dropped, and so are
    /// solutions that belong to no row.
    pub fn of(
        job: &'j CountJob<'j>,
        solver: &Solver,
        given: Vec<Solution<'j>>,
    ) -> Result<Self, Error> {
        let mut gallery = Self::counted(job, solver)?;
        let (board, rows) = (job.puzzle().board(), job.rows_by_cells());
        let mut filed = vec![Vec::new(); job.rows().len()];
        for solution in given {
            if let Some(&row) = rows.get(&board.cells_of(solution.open_labels())) {
                filed[row].push(solution);
            }
        }
        let placements = |solution: &Solution<'_>| {
            let mut placements: Vec<_> = solution.pieces().iter().map(|p| p.placement()).collect();
            placements.sort_unstable();
            placements
        };
        for (shelf, mut solutions) in gallery.solutions.iter_mut().zip(filed) {
            solutions.sort_by_cached_key(|solution| (solution.flips(), placements(solution)));
            solutions.dedup_by_key(|solution| placements(solution));
            *shelf = Shelf::of(job.puzzle(), solutions);
        }
        Ok(gallery)
    }

    fn counted(job: &'j CountJob<'j>, solver: &Solver) -> Result<Self, Error> {
        let (puzzle, counts) = (job.puzzle(), job.run(solver)?);
        let can_flip = puzzle.piece_ids().any(|piece| {
            puzzle.placements_of(puzzle.class_of(piece)).any(|at| puzzle.is_flipped(piece, at))
        });
        let face_up = match can_flip {
            true => job.counts(&FlipLimit::new(job.encoding(), 0).tally(solver, job.marked())?),
            false => counts.clone(),
        };
        Ok(Self { counts, face_up, solutions: vec![Shelf::default(); job.rows().len()] })
    }
}

/// How many solutions each row keeps. Dates may fill three quarters of the capacity, and whatever
/// the other rows do not need.
fn quotas(counts: &[Count], is_date: &[bool], capacity: usize) -> Vec<usize> {
    let capped =
        |count: &Count| count.to_u64().map_or(capacity, |n| n.min(capacity as u64) as usize);
    let rows = || counts.iter().map(capped).zip(is_date);
    let kept = |dates: bool, level: usize| -> usize {
        rows().filter(|&(_, &date)| date == dates).map(|(count, _)| count.min(level)).sum()
    };
    let levels: Vec<usize> = (1..=capacity).collect();
    let level = |dates, room| levels.partition_point(|&level| kept(dates, level) <= room).max(1);
    let for_dates = level(true, capacity - kept(false, capacity).min(capacity / 4));
    let for_others = level(false, capacity.saturating_sub(kept(true, for_dates)));
    rows().map(|(count, &date)| count.min(if date { for_dates } else { for_others })).collect()
}

/// All threads share one list a row, so that more threads take no more memory.
fn best_of_each_row(
    job: &CountJob<'_>,
    solver: &Solver,
    quotas: &[usize],
) -> Result<Vec<Shelf>, Error> {
    let (encoding, board, rows) = (job.encoding(), job.puzzle().board(), job.rows_by_cells());
    let lists: Vec<_> = quotas.iter().map(|&n| Mutex::new(Shortlist::new(encoding, n))).collect();
    let offer = |(): &mut (), chosen: &[OptionId]| {
        let open = encoding.open_labels(chosen).map(|label| &board.label(label).cells);
        if let Some(&row) = rows.get(&open.collect()) {
            let flips = encoding.flips(chosen);
            locked(&lists[row]).offer(flips, chosen);
        }
        ControlFlow::Continue(())
    };
    solver.fold(job.problem(), || (), offer)?;
    let options: Vec<_> = job.problem().options().collect();
    let shelve = |list: Mutex<Shortlist>| {
        list.into_inner().unwrap_or_else(PoisonError::into_inner).shelve(&options)
    };
    Ok(lists.into_par_iter().map(shelve).collect())
}

/// The first face-up solutions that a search meets, and then the first others.
fn first_of_row<'j>(
    job: &CountJob<'j>,
    row: usize,
    solver: &Solver,
    quota: usize,
) -> Result<Vec<Solution<'j>>, Error> {
    let encoding = (quota > 0).then(|| Encoding::of_labels(job.puzzle(), job.row(row), &[]));
    let Some(Ok(encoding)) = encoding else { return Ok(Vec::new()) };
    // This engine visits solutions in a fixed depth-first order, so a page is the same in every release.
    let solver = solver.clone().engine(Engine::Sweep);
    let mut found = FlipLimit::new(&encoding, 0).some(&solver, quota)?;
    if found.len() < quota {
        solver.visit(encoding.problem(), |chosen| {
            found.extend((encoding.flips(chosen) > 0).then(|| chosen.to_vec()));
            if found.len() < quota { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
    }
    found.sort_by_cached_key(|chosen| rank(&encoding, chosen));
    Ok(found.iter().map(|chosen| encoding.solution(chosen)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    #[test]
    fn dates_are_served_first_and_no_solvable_row_goes_empty() {
        let counts = [0u64, 3, 500, 500, 500, 2].map(Count::from);
        let is_date = [true, true, true, true, false, false];
        assert_eq!(quotas(&counts, &is_date, 2000), [0, 3, 500, 500, 500, 2]);
        assert_eq!(quotas(&counts, &is_date, 100), [0, 3, 36, 36, 23, 2]);
        assert_eq!(quotas(&counts, &is_date, 2), [0, 1, 1, 1, 1, 1]);
    }

    #[test]
    fn a_row_searched_alone_starts_with_its_face_up_solutions() {
        let (puzzle, solver) = (Puzzle::load("dragonfjord").unwrap(), Solver::new());
        let open = ["Jan", "1"].map(|name| puzzle.board().find_label(name).unwrap());
        let job = CountJob::new(&puzzle, Question::One(open.to_vec()), &[]).unwrap();
        let face_up = job.run_with_stats(&solver).unwrap().1[0].face_up.to_u64().unwrap() as usize;
        let found = first_of_row(&job, 0, &solver, face_up + 5).unwrap();
        assert_eq!(found.len(), face_up + 5);
        assert!(face_up > 0);
        assert_eq!(found.iter().position(|solution| solution.flips() > 0), Some(face_up));
    }
}
