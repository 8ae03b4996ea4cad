//! Solutions up to symmetry. The solver counts the orbits of one position; this gives each row of a
//! table its own symmetries, and picks the solution that stands for an orbit.

use rustc_hash::FxHashMap;

use super::flips::{Rank, rank};
use super::{CountJob, Counts, Which};
use crate::{CellSet, Encoding, Error, LabelId, Puzzle, Symmetry};
use dlx_cover::{Count, OptionId, Solver};

/// On a wrapped board, a plain count uses the symmetries only up to this [size](Puzzle::size_of_shifts).
const FEW_IMAGES: usize = 100_000;
/// Above this size, distinct solutions are refused.
const MOST_IMAGES: usize = 50_000_000;

impl Encoding<'_> {
    /// A solver that knows the symmetries of this problem. It must not be used for another problem.
    pub fn symmetric(&self, solver: &Solver) -> Solver {
        solver.clone().symmetries(self.symmetries())
    }

    /// The solver for a plain count. Symmetries only speed that up, so they are left out if there are too many.
    pub(crate) fn for_counting(&self, solver: &Solver) -> Solver {
        if self.puzzle().size_of_shifts() > FEW_IMAGES {
            solver.clone()
        } else {
            self.symmetric(solver)
        }
    }
}

impl Puzzle {
    /// Refuses a board that wraps and has too many symmetries to tell solutions apart by.
    pub fn check_distinct(&self) -> Result<(), Error> {
        let error =
            Error::new("the board has too many shifts to count its solutions up to symmetry");
        (self.size_of_shifts() <= MOST_IMAGES)
            .then_some(())
            .ok_or(error.help("take a smaller board, or count all the solutions"))
    }
}

impl CountJob<'_> {
    /// Counts the solutions of each row up to that row's symmetries.
    pub fn run_distinct(&self, solver: &Solver) -> Result<Counts<'_>, Error> {
        self.puzzle().check_distinct()?;
        if self.marked().is_empty() && self.rows().len() == 1 {
            let count = Which::Distinct.count(self.encoding(), solver)?;
            return Ok(Counts::new(self, vec![count]).distinct());
        }
        self.run(solver)?.up_to_symmetry(solver)
    }
}

impl Counts<'_> {
    /// The distinct solutions of each row, from these counts of all. Only rows with a symmetry need a search.
    pub fn up_to_symmetry(&self, solver: &Solver) -> Result<Self, Error> {
        let (encoding, puzzle) = (self.job().encoding(), self.job().puzzle());
        puzzle.check_distinct()?;
        let symmetries = puzzle.symmetries_keeping(encoding.placed());
        let mut known: FxHashMap<Option<CellSet>, Count> = FxHashMap::default();
        let count = |(labels, plain): (&[LabelId], &Count)| {
            let open = puzzle.board().cells_of(labels);
            let images = || symmetries.iter().map(|symmetry| symmetry.image(&open));
            if plain.is_zero() || images().filter(|image| *image == open).count() == 1 {
                return Ok(plain.clone());
            }
            // Rows that are images of each other have the same count.
            let key = images().min();
            if !known.contains_key(&key) {
                let row = Encoding::of_labels(puzzle, labels, encoding.placed())?;
                let count = row.symmetric(solver).count_distinct_of(row.problem(), plain)?;
                known.insert(key.clone(), count);
            }
            Ok(known[&key].clone())
        };
        Ok(Counts::new(self.job(), self.rows().map(count).collect::<Result<_, Error>>()?)
            .distinct())
    }
}

/// What the symmetries do to the solutions of an encoding.
pub(super) struct Orbits<'e> {
    encoding: &'e Encoding<'e>,
    /// Each symmetry but the identity, with the image of each placement and gap that has one.
    images: Vec<(Symmetry, Vec<Option<OptionId>>)>,
}

impl<'e> Orbits<'e> {
    pub fn new(encoding: &'e Encoding) -> Self {
        let with_images = |symmetry: Symmetry| {
            let images = encoding.option_images(&symmetry);
            (symmetry, images)
        };
        let symmetries =
            encoding.puzzle().symmetries_keeping(encoding.placed()).into_iter().skip(1);
        Self { encoding, images: symmetries.map(with_images).collect() }
    }

    /// The best of a solution's images in the symmetries of its row. It is the same for the whole
    /// orbit, whichever of them a search meets.
    pub fn best(&self, chosen: &[OptionId]) -> Rank {
        let labels: Vec<LabelId> = self.encoding.open_labels(chosen).collect();
        let open = self.encoding.puzzle().board().cells_of(&labels);
        let own = self.images.iter().filter(|(symmetry, _)| symmetry.image(&open) == open);
        // The labels may change places, but the same ones stay open.
        let moved = |(_, images): &(_, Vec<Option<OptionId>>)| {
            let image: Vec<_> = chosen.iter().map(|&o| images[o.index()].unwrap_or(o)).collect();
            rank(self.encoding, &image)
        };
        own.map(moved).fold(rank(self.encoding, chosen), Rank::min)
    }

    /// Whether a solution is the one that stands for its orbit.
    pub fn is_best(&self, chosen: &[OptionId]) -> bool {
        self.images.is_empty() || self.best(chosen) == rank(self.encoding, chosen)
    }
}
