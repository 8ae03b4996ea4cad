//! Solutions held in memory, for the questions that compare them with each other.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::count::Slots;
use super::{CountJob, Question};
use crate::{Calendar, Date, Encoding, Error, LabelId, PlacementId, Puzzle};
use dlx_cover::{Count, Graph, OptionId, Solver, locked};

/// Solutions in no fixed order, each as its placements in ascending order.
#[derive(Clone, Debug, Default)]
pub(super) struct Listing {
    placements: Vec<PlacementId>,
    flips: Vec<u16>,
    /// Where each solution's placements end; kept only if they may differ in number.
    ends: Vec<usize>,
}

impl Listing {
    /// Whether this many solutions of `puzzle` can be listed and worked on within `memory` bytes.
    fn fits(puzzle: &Puzzle, solutions: &Count, memory: usize) -> bool {
        // Growing vectors have slack, and the threads' lists are copied into one.
        let end = if puzzle.has_ranges() { size_of::<usize>() } else { 0 };
        let each = 4 * (puzzle.piece_count() * size_of::<PlacementId>() + 1 + end);
        let room = (memory / each).clamp(1, u32::MAX as usize);
        solutions.to_u64().is_some_and(|solutions| solutions <= room as u64)
    }

    /// The number of solutions of an encoding, and all of them if they fit in `memory` bytes.
    pub fn of(
        encoding: &Encoding,
        solver: &Solver,
        memory: usize,
    ) -> Result<(Count, Option<Self>), Error> {
        let (mut counts, listings) = by_slot(encoding, 1, &|_| Some(0), solver, memory)?;
        Ok((counts.remove(0), listings.map(|mut listings| listings.remove(0))))
    }

    pub fn push(&mut self, encoding: &Encoding, chosen: &[OptionId]) {
        let start = self.placements.len();
        self.placements.extend(encoding.placements(chosen));
        self.placements[start..].sort_unstable();
        self.flips.push(encoding.flips(chosen) as u16);
        self.ends.extend(encoding.puzzle().has_ranges().then_some(self.placements.len()));
    }

    fn append(&mut self, other: Self) {
        if self.flips.is_empty() {
            return *self = other;
        }
        self.ends.extend(other.ends.iter().map(|end| end + self.placements.len()));
        self.placements.extend(other.placements);
        self.flips.extend(other.flips);
    }

    pub fn len(&self) -> usize {
        self.flips.len()
    }

    /// The placements of one solution; pieces placed beforehand are not among them.
    pub fn placements(&self, solution: usize) -> &[PlacementId] {
        if let Some(&end) = self.ends.get(solution) {
            let start = solution.checked_sub(1).map_or(0, |last| self.ends[last]);
            return &self.placements[start..end];
        }
        let width = self.placements.len() / self.len();
        &self.placements[solution * width..][..width]
    }

    /// How many pieces one solution turns over.
    pub fn flips(&self, solution: usize) -> u16 {
        self.flips[solution]
    }
}

/// Counts the solutions of each slot in one search, and also lists them if together they fit in `memory`
/// bytes. `slot_of` finds a solution's slot from its marked options.
fn by_slot(
    encoding: &Encoding,
    slots: usize,
    slot_of: &(dyn Fn(&[OptionId]) -> Option<usize> + Sync),
    solver: &Solver,
    memory: usize,
) -> Result<(Vec<Count>, Option<Vec<Listing>>), Error> {
    let blank = || vec![Listing::default(); slots];
    let start = || Mutex::new((vec![Count::default(); slots], Some(blank())));
    let ask = |answer: &Mutex<(Vec<Count>, Option<Vec<Listing>>)>, graph: Graph| {
        let tally = graph.tally_by(|option| {
            Vec::from_iter(encoding.marked().contains(&option).then_some(option))
        })?;
        {
            let (counts, listings) = &mut *locked(answer);
            for (key, count) in &tally {
                if let Some(slot) = slot_of(key) {
                    counts[slot] += count;
                }
            }
            listings.take_if(|_| !Listing::fits(encoding.puzzle(), &counts.iter().sum(), memory));
            if listings.is_none() {
                return Ok(());
            }
        }
        let add = |listings: &mut Vec<Listing>, chosen: &[OptionId]| {
            if let Some(slot) = slot_of(chosen) {
                listings[slot].push(encoding, chosen);
            }
        };
        for found in solver.fold_graph(graph, blank, add) {
            let (_, listings) = &mut *locked(answer);
            listings.iter_mut().flatten().zip(found).for_each(|(all, more)| all.append(more));
        }
        Ok(())
    };
    let answer = solver.ask(encoding.problem(), start, ask)?;
    Ok(std::mem::take(&mut *locked(&answer)))
}

/// The solutions of a run of calendar days, all found in one search.
pub(super) struct Days {
    /// The row of each day. Days in different years can have the same labels, and share a row.
    pub row_of_day: Vec<usize>,
    pub rows: Vec<Row>,
}

/// What is known of one set of open labels.
pub(super) struct Row {
    pub labels: Vec<LabelId>,
    pub count: Count,
    /// None if the days' solutions do not fit in memory together.
    pub listing: Option<Listing>,
}

impl Days {
    /// Counts the solutions of each day, and lists them if all fit in `memory` bytes.
    pub fn find(
        puzzle: &Puzzle,
        days: &[Date],
        solver: &Solver,
        memory: usize,
    ) -> Result<Self, Error> {
        let calendar = Calendar::of(puzzle)?;
        let (mut known, mut distinct) = (FxHashMap::default(), Vec::new());
        let row_of = |&day: &Date| {
            *known.entry(calendar.labels_on(day)).or_insert_with(|| {
                distinct.push(day);
                distinct.len() - 1
            })
        };
        let row_of_day = days.iter().map(row_of).collect();
        let job = CountJob::new(puzzle, Question::Days(distinct), &[])?;
        let slots = Slots::new(&job);
        let (counts, listings) =
            by_slot(job.encoding(), slots.len(), &|chosen| slots.of(chosen), solver, memory)?;
        let mut listings = listings.into_iter().flatten();
        let row = |(labels, count): (&[LabelId], _)| Row {
            labels: labels.to_vec(),
            count,
            listing: listings.next(),
        };
        Ok(Self { row_of_day, rows: job.rows().zip(counts).map(row).collect() })
    }
}
