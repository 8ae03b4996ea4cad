//! Solutions held in memory, for the questions that compare them with each other.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::{CountJob, Question};
use crate::cover::{Count, OptionId, Solver};
use crate::puzzle::{Calendar, Date, Encoding, Error, LabelId, PlacementId, Puzzle};

/// Solutions in no fixed order, each as its placements in ascending order.
#[derive(Clone, Debug, Default)]
pub(super) struct Listing {
    placements: Vec<PlacementId>,
    flips: Vec<u8>,
}

impl Listing {
    /// Whether this many solutions of `puzzle` can be listed and worked on within `memory` bytes.
    pub fn fits(puzzle: &Puzzle, solutions: &Count, memory: usize) -> bool {
        // Growing vectors have slack, and the threads' lists are copied into one.
        let each = 4 * (puzzle.piece_count() * size_of::<PlacementId>() + 1);
        let room = (memory / each).clamp(1, u32::MAX as usize);
        solutions.to_u64().is_some_and(|solutions| solutions <= room as u64)
    }

    /// Every solution of an encoding.
    pub fn of(encoding: &Encoding, solver: &Solver) -> Result<Self, Error> {
        let add = |listing: &mut Self, chosen: &[OptionId]| {
            listing.push(encoding, chosen);
            ControlFlow::Continue(())
        };
        let mut all = Self::default();
        let parts = solver.fold(encoding.problem(), Self::default, add)?;
        parts.into_iter().for_each(|part| all.append(part));
        Ok(all)
    }

    pub fn push(&mut self, encoding: &Encoding, chosen: &[OptionId]) {
        let start = self.placements.len();
        self.placements.extend(encoding.placements(chosen));
        self.placements[start..].sort_unstable();
        self.flips.push(encoding.flips(chosen) as u8);
    }

    fn append(&mut self, other: Self) {
        self.placements.extend(other.placements);
        self.flips.extend(other.flips);
    }

    pub fn len(&self) -> usize {
        self.flips.len()
    }

    /// The placements of one solution; pieces placed beforehand are not among them.
    pub fn placements(&self, solution: usize) -> &[PlacementId] {
        let width = self.placements.len() / self.len();
        &self.placements[solution * width..][..width]
    }

    /// How many pieces one solution turns over.
    pub fn flips(&self, solution: usize) -> u8 {
        self.flips[solution]
    }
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
    /// None until [`Days::list`], and after it if the days' solutions do not fit together.
    pub listing: Option<Listing>,
    day: Date,
}

impl Days {
    /// Counts the solutions of each day.
    pub fn count(puzzle: &Puzzle, days: &[Date], solver: &Solver) -> Result<Self, Error> {
        let calendar = Calendar::of(puzzle)?;
        let (mut known, mut distinct) = (FxHashMap::default(), Vec::new());
        let row_of = |&day: &Date| {
            *known.entry(calendar.labels_on(day)).or_insert_with(|| {
                distinct.push(day);
                distinct.len() - 1
            })
        };
        let row_of_day = days.iter().map(row_of).collect();
        let job = CountJob::new(puzzle, Question::Days(distinct.clone()), &[])?;
        let counts = job.run(solver)?;
        let rows = counts.rows().zip(distinct).map(|((labels, count), day)| Row {
            labels: labels.to_vec(),
            count: count.clone(),
            listing: None,
            day,
        });
        Ok(Self { row_of_day, rows: rows.collect() })
    }

    /// Lists the solutions of all rows, if they fit in `memory` bytes.
    pub fn list(&mut self, puzzle: &Puzzle, solver: &Solver, memory: usize) -> Result<(), Error> {
        if !Listing::fits(puzzle, &self.rows.iter().map(|row| &row.count).sum(), memory) {
            return Ok(());
        }
        let days = self.rows.iter().map(|row| row.day).collect();
        let job = CountJob::new(puzzle, Question::Days(days), &[])?;
        let add = |listing: &mut Listing, chosen: &[OptionId]| listing.push(job.encoding(), chosen);
        let listings = job.fold_rows(solver, Listing::default, add, Listing::append)?;
        self.rows.iter_mut().zip(listings).for_each(|(row, listing)| row.listing = Some(listing));
        Ok(())
    }
}
