//! The sizes of a puzzle, of its matrix and of a naive search.

use std::ops::RangeInclusive;

use dlx_cover::Count;
use num_bigint::BigUint;

use crate::{Board, Calendar, ClassId, Encoding, Error, Group, Item, Open, Puzzle};

/// The figures of a puzzle. [`Puzzle::describe`] gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description<'p> {
    /// Those of its board.
    pub board: BoardFacts,
    /// Those of each piece, in the file's order.
    pub pieces: Vec<PieceFacts<'p>>,
    /// The forms of all pieces. Those of pieces that can stand in for each other count once.
    pub forms: usize,
    /// Their placements, counted in the same way.
    pub placements: usize,
    /// The cells that stay open.
    pub open_cells: usize,
    /// The sets of labels that take that many cells, unless they are too many to count.
    pub open_sets: Option<u64>,
    /// The real dates that the board shows, with each weekday if it has them.
    pub dates: usize,
    /// Those of them that take more or fewer cells than stay open.
    pub unfit_dates: usize,
    /// The items of the matrix: the cells, the pieces, and perhaps one for the optional cells that stay empty.
    pub items: usize,
    /// The items that stand for pieces.
    pub piece_items: usize,
    /// The options of the matrix.
    pub options: usize,
    /// The options that a whole table adds, one for each label.
    pub label_options: usize,
    /// The ways to give each piece a form; none if the number of pieces is a range.
    pub form_combinations: Option<Count>,
    /// The same for placements, before any overlap is ruled out.
    pub placement_combinations: Option<Count>,
    /// The symmetries, the identity included.
    pub symmetries: usize,
}

/// The cells of a board, by what they are for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardFacts {
    /// The name of its grid.
    pub grid: &'static str,
    /// All its cells.
    pub cells: usize,
    /// The number of labels of each kind that it has: `month`, `day`, `weekday` or `other`.
    pub labels: Vec<(&'static str, usize)>,
    /// The cells without a label that every solution covers.
    pub always_covered: usize,
    /// Those that may stay empty.
    pub optional: usize,
}

/// The figures of one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceFacts<'p> {
    /// Its name.
    pub name: &'p str,
    /// How many of it a solution places; none for any number.
    pub copies: Option<RangeInclusive<usize>>,
    /// Its area.
    pub cells: usize,
    /// Whether it may be turned over.
    pub flips: bool,
    /// The ways in which it can lie.
    pub forms: usize,
    /// Its forms at each position on the board.
    pub placements: usize,
    /// An earlier piece that it can stand in for.
    pub same_as: Option<&'p str>,
}

impl Board {
    /// Its figures.
    pub fn facts(&self) -> BoardFacts {
        let labels = |group| self.labels().iter().filter(|it| it.meaning.group() == group).count();
        let labels = Group::ALL.into_iter().map(|group| (group.name(), labels(group)));
        let optional = self.optional().len();
        BoardFacts {
            grid: self.grid().name(),
            cells: self.area(),
            labels: labels.filter(|&(_, number)| number > 0).collect(),
            always_covered: self.area() - self.labelled_area() - optional,
            optional,
        }
    }
}

impl Puzzle {
    /// The figures of its board, its pieces and its matrix. It does not search.
    ///
    /// ```
    /// let puzzle = dlx_puzzle::Puzzle::load("dragonfjord")?;
    /// let facts = puzzle.describe()?;
    /// assert_eq!((facts.board.cells, facts.pieces.len(), facts.dates), (43, 8, 366));
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no labels can stay open, which leaves no question to ask of the puzzle.
    pub fn describe(&self) -> Result<Description<'_>, Error> {
        let table = Encoding::new(self, &Open::Any, &[])?;
        let piece_items = table.items().iter().filter(|it| matches!(it, Item::Class(_))).count();
        let dates = Calendar::of(self).map(|calendar| calendar.dates()).unwrap_or_default();
        let areas = dates.iter().map(|date| self.board().cells_of(date).len());
        let combinations = |ways: &dyn Fn(ClassId) -> usize| {
            let each = self
                .class_ids()
                .map(|id| BigUint::from(ways(id)).pow(self.class(id).copies as u32));
            (!self.has_ranges()).then(|| each.product::<BigUint>().to_string().parse().ok())?
        };
        Ok(Description {
            board: self.board().facts(),
            pieces: self.piece_facts(),
            forms: self.classes().iter().map(|class| class.forms.len()).sum(),
            placements: self.placements().len(),
            open_cells: self.open_area(),
            open_sets: Some(self.open_set_count()).filter(|&sets| sets < u64::MAX),
            dates: dates.len(),
            unfit_dates: areas.filter(|&area| area != self.open_area()).count(),
            items: piece_items
                + self.board().area()
                + usize::from(table.items().contains(&Item::Gaps)),
            piece_items,
            options: table.problem().option_count() - table.marked().len(),
            label_options: table.marked().len(),
            form_combinations: combinations(&|class| self.class(class).forms.len()),
            placement_combinations: combinations(&|class| self.placements_of(class).len()),
            symmetries: self.symmetries().len(),
        })
    }

    /// The figures of its pieces alone.
    pub fn piece_facts(&self) -> Vec<PieceFacts<'_>> {
        let facts = |id| {
            let (piece, class) = (self.piece(id), self.class(self.class_of(id)));
            PieceFacts {
                name: &piece.name,
                copies: (!piece.is_unlimited).then_some(piece.required..=piece.copies),
                cells: piece.shape.area(),
                flips: piece.flip,
                forms: class.forms.len(),
                placements: class.placements.len(),
                same_as: (class.pieces[0] != id).then(|| self.piece(class.pieces[0]).name.as_str()),
            }
        };
        self.piece_ids().map(facts).collect()
    }
}
