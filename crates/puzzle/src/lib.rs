//! Calendar puzzles and other tilings: load one with [`Puzzle::load`], then count or list its
//! solutions.
//!
//! A *board* is a set of *cells*, most of which carry a *label*. A *piece* can lie in several
//! *forms*, and a form at a position is a *placement*. A solution places the pieces without
//! overlap; the labels that it leaves uncovered are *open*. Any other cell is covered, unless it is
//! *optional*.

mod areas;
mod board;
mod builtin;
mod calendar;
mod cells;
mod colours;
mod dates;
mod encode;
mod error;
mod file;
mod grid;
mod ids;
pub mod limits;
mod open_sets;
mod piece;
mod placed;
mod plain;
mod point;
mod polyforms;
mod pool;
mod real_dates;
mod shape;
mod solution;
pub mod study;
mod symmetry;
pub mod text;
mod today;
mod when;
mod words;

use std::path::Path;

use self::calendar::{MONTHS, WEEKDAYS, is_real_date};
use self::encode::{twin_flips, vary};
use self::plain::LAYER_BREAK;
pub use self::{
    board::{Board, Label, Wrap},
    builtin::{BUILT_IN, DEFAULT_PUZZLE},
    calendar::{Group, Meaning},
    cells::CellSet,
    colours::Colour,
    dates::{Calendar, Date},
    encode::{Choice, Encoding, Item, Open},
    error::{Error, Remedy},
    file::{PuzzleBuilder, Source},
    grid::Grid,
    ids::{CellId, ClassId, LabelId, PieceId, PlacementId},
    piece::{Class, Flips, Piece, Placement},
    placed::Placed,
    point::Point,
    pool::{Choose, Pool},
    shape::Shape,
    solution::{PlacedPiece, Solution},
    symmetry::Symmetry,
    today::{local_day, today},
    when::{When, date_range},
    words::listed,
};

/// A board and the pieces that are to cover it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    name: String,
    credit: Option<String>,
    board: Board,
    pieces: Vec<Piece>,
    memberships: Vec<piece::Membership>,
    classes: Vec<Class>,
    placements: Vec<Placement>,
    open_area: usize,
    /// Why a board without labels plainly cannot be filled.
    flaw: Option<Error>,
}

impl Puzzle {
    /// Loads the built-in puzzle of this name, or else the puzzle file at this path.
    ///
    /// ```
    /// use dlx_puzzle::Puzzle;
    ///
    /// assert_eq!(Puzzle::load("dragonfjord")?.name(), "A-Puzzle-A-Day");
    /// assert!(Puzzle::load("no-such-file.toml").is_err());
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file cannot be read or does not describe a puzzle.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        Source::load(name_or_path.as_ref())?.puzzle(&Flips::AsWritten)
    }

    /// Reads the text of a puzzle file.
    ///
    /// ```
    /// use dlx_puzzle::Puzzle;
    ///
    /// let puzzle = Puzzle::from_toml(
    ///     r###"
    ///     name = "Three in a row"
    ///     board = "left middle right"
    ///     pieces = { domino = "##" }
    ///     "###,
    /// )?;
    /// assert_eq!(puzzle.name(), "Three in a row");
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text does not describe a puzzle.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Source::from_bytes("puzzle", text.as_bytes())?.puzzle(&Flips::AsWritten)
    }

    /// Why the pieces cannot fill the board, if their area shows it or one of them fits nowhere. Only a
    /// board without labels loads with such pieces, and it has no solution.
    ///
    /// ```
    /// let puzzle = dlx_puzzle::Puzzle::from_toml("box = [1, 3]\npieces.domino = '##'")?;
    /// assert!(puzzle.flaw().unwrap().to_string().contains("cover 2 cells, but 3 must be covered"));
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    pub fn flaw(&self) -> Option<&Error> {
        self.flaw.as_ref()
    }

    /// The `name` in the puzzle's file, or else the name of the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Checks that the pieces are within the limits and fit, and works out their placements.
    pub(crate) fn new(
        name: String,
        credit: Option<String>,
        board: Board,
        pieces: Vec<Piece>,
    ) -> Result<Self, Error> {
        let mut flaw = None;
        // Pieces that cannot fill the board are an error if it has labels. Otherwise the count is 0.
        let mut excuse = |error: Error| match board.labels().is_empty() {
            true => {
                flaw.get_or_insert(error);
                Ok(())
            }
            false => Err(error),
        };
        let open_area =
            areas::open_area(&board, &pieces).or_else(|error| excuse(error).map(|()| 0))?;
        let (mut classes, memberships) = piece::classify(&pieces);
        let placements = piece::place(&mut classes, &board)?;
        for class in classes.iter().filter(|class| class.placements.is_empty()) {
            let fit =
                class.pieces.iter().try_for_each(|piece| pieces[piece.index()].check_fit(&board));
            fit.or_else(&mut excuse)?;
        }
        Ok(Self { name, credit, board, pieces, memberships, classes, placements, open_area, flaw })
    }

    /// The same puzzle under other rules for turning pieces over.
    pub fn with_flips(&self, flips: &Flips) -> Result<Self, Error> {
        let mut pieces = self.pieces.clone();
        flips.apply(&mut pieces)?;
        Self::new(self.name.clone(), self.credit.clone(), self.board.clone(), pieces)
    }

    /// The same pieces on a block with these sides: rows and columns, after layers if it has any.
    pub fn in_box(&self, sides: &[usize]) -> Result<Self, Error> {
        let mut board =
            file::block(sides, self.board.grid())?.with_rules(self.board.rules().clone());
        if self.board.optional.as_ref().is_some_and(|(word, _)| word == "_") {
            board.make_unlabelled_optional();
        }
        let pieces = self.pieces.iter().map(|piece| piece.clone().sized_for(&board)).collect();
        Self::new(self.name.clone(), self.credit.clone(), board, pieces)
    }

    /// Who made the puzzle.
    pub fn credit(&self) -> Option<&str> {
        self.credit.as_deref()
    }

    /// What to call a position: its open labels, or without any the puzzle's name.
    pub fn title(&self, open: &[LabelId]) -> String {
        if open.is_empty() { self.name.clone() } else { self.board.describe(open) }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces in the file's order.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The ids of [`pieces`](Self::pieces).
    pub fn piece_ids(&self) -> impl ExactSizeIterator<Item = PieceId> + use<> {
        (0..self.pieces.len()).map(PieceId::new)
    }

    /// One piece.
    pub fn piece(&self, piece: PieceId) -> &Piece {
        &self.pieces[piece.index()]
    }

    /// The piece that a user names.
    pub fn find_piece(&self, name: &str) -> Result<PieceId, Error> {
        piece::find_piece(&self.pieces, name)
            .ok_or_else(|| piece::unknown_piece(&self.pieces, name))
    }

    /// The text before the number of a copy, such as `Y` in `Y2`. It is the piece's name, with dots
    /// added if the name ends in a digit or the result could be the name of another piece.
    pub fn stem_of_copies(&self, piece: PieceId) -> String {
        let name = &self.piece(piece).name;
        let is_taken = |stem: &String| {
            let goes_on = |other: &Piece| {
                let other = words::fold_case(&other.name);
                other
                    .strip_prefix(&words::fold_case(stem))
                    .is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
            };
            stem.ends_with(char::is_numeric) || self.pieces.iter().any(goes_on)
        };
        let mut stem = name.clone();
        while is_taken(&stem) {
            stem.push('.');
        }
        stem
    }

    /// The piece and the number in a word such as `Y2`.
    fn find_copy(&self, word: &str) -> Option<(PieceId, u32)> {
        let stem = word.trim_end_matches(|it: char| it.is_ascii_digit());
        let number = word[stem.len()..].parse().ok()?;
        let mut names = std::iter::successors(Some(stem), |stem| stem.strip_suffix('.'));
        Some((names.find_map(|name| piece::find_piece(&self.pieces, name))?, number))
    }

    /// The pieces that a user names in some lists, each once and in the file's order. A list has at
    /// least one name, and commas or spaces between its names.
    pub fn find_all_pieces(&self, lists: &[impl AsRef<str>]) -> Result<Vec<PieceId>, Error> {
        let mut pieces = Vec::new();
        for list in lists.iter().map(AsRef::as_ref) {
            let names = words::split_list(list, |name| self.find_piece(name).is_ok());
            for name in if names.is_empty() { vec![list] } else { names } {
                pieces.push(self.find_piece(name)?);
            }
        }
        pieces.sort_unstable();
        pieces.dedup();
        Ok(pieces)
    }

    /// The classes of interchangeable pieces.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// The ids of [`classes`](Self::classes).
    pub fn class_ids(&self) -> impl ExactSizeIterator<Item = ClassId> + use<> {
        (0..self.classes.len()).map(ClassId::new)
    }

    /// One class.
    pub fn class(&self, class: ClassId) -> &Class {
        &self.classes[class.index()]
    }

    /// The first piece of a class, whose name stands for all of them.
    pub(crate) fn first_of(&self, class: ClassId) -> &Piece {
        self.piece(self.class(class).pieces[0])
    }

    /// The class that a piece belongs to.
    pub fn class_of(&self, piece: PieceId) -> ClassId {
        self.memberships[piece.index()].class
    }

    /// Every placement of every class.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// One placement.
    pub fn placement(&self, placement: PlacementId) -> &Placement {
        &self.placements[placement.index()]
    }

    /// The placements of one class, by form and then by first cell.
    pub fn placements_of(
        &self,
        class: ClassId,
    ) -> impl ExactSizeIterator<Item = PlacementId> + use<> {
        self.class(class).placements.clone().map(PlacementId::new)
    }

    /// The form of a placement.
    pub fn form(&self, placement: PlacementId) -> &Shape {
        let Placement { class, form, .. } = *self.placement(placement);
        &self.class(class).forms[form]
    }

    /// Where the points of its form lie, which on a board that wraps may be past an end.
    pub fn points(&self, placement: PlacementId) -> impl Iterator<Item = Point> {
        let points = self.form(placement).points();
        let shift = self.board.point(self.placement(placement).anchor) - points[0];
        points.iter().map(move |&point| point + shift)
    }

    /// Whether the board or a piece has colours.
    pub fn has_colours(&self) -> bool {
        self.board.rules().pattern.is_some()
            || self.pieces.iter().any(|piece| piece.shape.pattern().is_some())
    }

    /// Whether two placements of one piece may cover the same cells, because the board wraps or a piece
    /// has colours.
    pub fn has_hidden_turns(&self) -> bool {
        self.board.wrap().is_any()
            || self.pieces.iter().any(|piece| piece.shape.pattern().is_some())
    }

    /// Whether a piece shows its back in a placement of its class.
    pub fn is_flipped(&self, piece: PieceId, placement: PlacementId) -> bool {
        self.memberships[piece.index()].mirrored != self.placement(placement).mirrored
    }

    /// The puzzle as a file, which reads back as an equal puzzle.
    pub fn to_toml(&self) -> String {
        let Self { name, credit, board, pieces, .. } = self.clone();
        Pool { name, credit, board, pieces, groups: Vec::new() }.to_toml()
    }
}
