//! Pieces, their forms, and the classes of pieces that can stand in for each other.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::error::Error;
use super::limits::{MAX_PLACED_CELLS, MAX_PLACEMENTS};
use super::words::{find_name, listed, split_list};
use super::{Board, CellId, CellSet, ClassId, PieceId, Shape};
use crate::text::grouped;

/// An entry of `[pieces]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The name, which holds no white space and no control character.
    pub name: String,
    /// The piece as drawn, face up.
    pub shape: Shape,
    /// Whether it may be turned over.
    pub flip: bool,
    /// Whether it may turn at all. If not, it lies only as drawn.
    pub rotate: bool,
    /// Whether it is interchangeable with other pieces that have the same forms.
    pub is_interchangeable: bool,
    /// How many a solution may place.
    pub copies: usize,
    /// How many of them it must place.
    pub required: usize,
    /// Whether any number will do. `copies` is then as many as the board has room for.
    pub is_unlimited: bool,
}

impl Piece {
    /// The distinct ways in which the piece may lie: the face-up ones first.
    pub fn forms(&self) -> Vec<Shape> {
        if !self.rotate {
            return vec![self.shape.clone()];
        }
        let mut forms = self.shape.rotations();
        let mirrored = self.shape.mirrored();
        if self.flip && !forms.contains(&mirrored) {
            forms.extend(mirrored.rotations());
        }
        forms
    }

    /// The cells that all its copies cover.
    pub(crate) fn total_area(&self) -> usize {
        self.shape.area() * self.copies
    }

    /// The cells that its required copies cover.
    pub(crate) fn required_area(&self) -> usize {
        self.shape.area() * self.required
    }

    /// Whether solutions may differ in how many copies of it they place.
    pub(crate) fn has_range(&self) -> bool {
        self.required < self.copies
    }

    /// Gives an unlimited piece as many copies as the board has room for.
    pub(crate) fn sized_for(mut self, board: &Board) -> Self {
        if self.is_unlimited {
            self.copies = (board.area() / self.shape.area()).max(1);
        }
        self
    }

    /// Refuses a piece that must be used and has no place on the board.
    pub(super) fn check_fit(&self, board: &Board) -> Result<(), Error> {
        let fits = |forms: Vec<Shape>| forms.iter().any(|f| board.positions(f).next().is_some());
        // Nearly every piece fits as drawn, which saves working out its forms.
        if self.required == 0 || fits(vec![self.shape.clone()]) || fits(self.forms()) {
            return Ok(());
        }
        let error = Error::new(format!("piece `{}` fits nowhere on the board", self.name));
        Err(error.help(match fits(self.shape.mirrored().rotations()) {
            _ if !self.rotate => {
                "it lies only as drawn; compare its shape with the board, or let it rotate"
            }
            true if board.grid().is_solid() => {
                "its mirror image would; are its layers bottom first?"
            }
            true => "it would fit turned over: let it flip, or draw its other face",
            false => "compare its shape and the board with the real puzzle",
        }))
    }
}

/// Pieces with the same set of forms. Swapping two of them is not a new solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    /// The members in the file's order.
    pub pieces: Vec<PieceId>,
    /// How many pieces a solution may take from the class, copies included.
    pub copies: usize,
    /// How many it must take.
    pub required: usize,
    /// Whether some member has an unlimited supply.
    pub(super) is_unlimited: bool,
    /// The forms of the first member, its face-up ones first.
    pub forms: Vec<Shape>,
    /// How many of the forms show the first member face up.
    pub(super) face_up_forms: usize,
    /// The indices of the class's placements.
    pub(super) placements: Range<usize>,
}

impl Class {
    /// The area of one piece.
    pub fn area(&self) -> usize {
        self.forms[0].area()
    }
}

/// A form of a class at one position on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Whose placement it is.
    pub class: ClassId,
    /// The index of the form in [`Class::forms`].
    pub form: usize,
    /// Whether the form shows the back of the class's first member. Its mirror twin is then face
    /// up, so ask [`Puzzle::is_flipped`](super::Puzzle::is_flipped) about a given piece.
    pub mirrored: bool,
    /// The cell under the form's first point. Where the board wraps, that need not be the first of the cells.
    pub anchor: CellId,
    /// The cells that it covers.
    pub cells: CellSet,
}

/// Which pieces may be turned over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Flips {
    /// Those that the file says.
    #[default]
    AsWritten,
    /// No piece.
    None,
    /// Every piece.
    All,
    /// The pieces in these lists of names, which commas separate; `all` is every piece.
    Only(Vec<String>),
}

impl Flips {
    pub(super) fn apply(&self, pieces: &mut [Piece]) -> Result<(), Error> {
        if *self == Self::AsWritten {
            return Ok(());
        }
        pieces.iter_mut().for_each(|piece| piece.flip = *self == Self::All);
        let Self::Only(lists) = self else { return Ok(()) };
        for list in lists {
            let names = split_list(list, |name| find_piece(pieces, name).is_some());
            if names.is_empty() {
                return Err(Error::new("the list of pieces to turn over names no piece")
                    .help("name them with commas between, or write `all`"));
            }
            for name in names {
                match find_piece(pieces, name) {
                    Some(piece) => pieces[piece.index()].flip = true,
                    None if name.eq_ignore_ascii_case("all") => Self::All.apply(pieces)?,
                    None => return Err(unknown_piece(pieces, name)),
                }
            }
        }
        Ok(())
    }
}

/// The piece of this name, or else the only one whose name differs in letter case alone.
pub(super) fn find_piece(pieces: &[Piece], name: &str) -> Option<PieceId> {
    find_name(pieces.iter().map(|piece| piece.name.as_str()), name).map(PieceId::new)
}

pub(super) fn unknown_piece(pieces: &[Piece], name: &str) -> Error {
    Error::new(format!("there is no piece `{name}`"))
        .help(format!("the pieces are {}", listed(pieces.iter().map(|piece| &piece.name))))
}

/// Where a piece stands among the classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Membership {
    pub class: ClassId,
    /// Whether the piece's face is the back of the class's first member.
    pub mirrored: bool,
}

/// Sorts pieces into classes, whose placements are left for [`place`].
pub(super) fn classify(pieces: &[Piece]) -> (Vec<Class>, Vec<Membership>) {
    let (mut classes, mut known) = (Vec::<Class>::new(), FxHashMap::default());
    let mut memberships = Vec::with_capacity(pieces.len());
    for (at, piece) in pieces.iter().enumerate() {
        let forms = piece.forms();
        let id = *known
            .entry((class_key(&forms), (!piece.is_interchangeable).then_some(at)))
            .or_insert_with(|| {
                classes.push(Class {
                    pieces: vec![],
                    copies: 0,
                    required: 0,
                    is_unlimited: false,
                    face_up_forms: piece.shape.rotations().len().min(forms.len()),
                    forms,
                    placements: 0..0,
                });
                ClassId::new(classes.len() - 1)
            });
        let class = &mut classes[id.index()];
        class.pieces.push(PieceId::new(at));
        class.copies += piece.copies;
        class.required += piece.required;
        class.is_unlimited |= piece.is_unlimited;
        let mirrored = class.forms[class.face_up_forms..].contains(&piece.shape);
        memberships.push(Membership { class: id, mirrored });
    }
    (classes, memberships)
}

/// Identifies a set of forms. Each set is one form or a whole orbit under a group of motions, so two
/// sets of the same size with the same least form are equal.
pub(super) fn class_key(forms: &[Shape]) -> (Option<Shape>, usize) {
    (forms.iter().min().cloned(), forms.len())
}

/// Lists every placement, and tells each class which are its own.
pub(super) fn place(classes: &mut [Class], board: &Board) -> Result<Vec<Placement>, Error> {
    let forms: usize = classes.iter().map(|class| class.forms.len()).sum();
    let most = forms * board.area();
    let cells: usize =
        classes.iter().map(|class| class.forms.len() * class.area() * board.area()).sum();
    if most > MAX_PLACEMENTS || cells > MAX_PLACED_CELLS {
        check_placements(classes.iter().flat_map(|class| &class.forms), board)?;
    }
    let mut placements = Vec::with_capacity(most.min(1 << 14));
    for (at, class) in classes.iter_mut().enumerate() {
        let first = placements.len();
        for (form, shape) in class.forms.iter().enumerate() {
            let (class, mirrored) = (ClassId::new(at), form >= class.face_up_forms);
            let placed = |anchor| {
                let cells = board.position(shape, anchor)?;
                Some(Placement { class, form, mirrored, anchor, cells })
            };
            placements.extend(board.cells().filter_map(placed));
        }
        class.placements = first..placements.len();
    }
    Ok(placements)
}

/// Refuses forms that have too many places on the board, before any memory is spent on those.
pub(super) fn check_placements<'s>(
    forms: impl Iterator<Item = &'s Shape>,
    board: &Board,
) -> Result<(), Error> {
    let (mut placements, mut cells) = (0, 0);
    for form in forms {
        let positions = board.positions(form).count();
        (placements, cells) = (placements + positions, cells + positions * form.area());
        let message = if placements > MAX_PLACEMENTS {
            format!("the pieces have over {} placements, the limit", grouped(MAX_PLACEMENTS))
        } else if cells > MAX_PLACED_CELLS {
            format!(
                "the pieces' placements have over {} cells, the limit",
                grouped(MAX_PLACED_CELLS)
            )
        } else {
            continue;
        };
        return Err(Error::new(message).help("use fewer kinds of piece, or a smaller board"));
    }
    Ok(())
}
