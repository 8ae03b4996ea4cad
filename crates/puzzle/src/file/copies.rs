//! Reading `copies`: a number, a range or `"any"`.

use super::entries::Entry;
use crate::limits::MAX_CELLS;
use crate::text::grouped;
use crate::{Board, Error, Piece, Shape};

/// The settings of a piece. Those at the top of a file serve for all that have none of their own.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub flip: bool,
    pub copies: Copies,
}

/// The fewest copies, and the most if there is a limit.
#[derive(Clone, Copy)]
pub(super) struct Copies(usize, Option<usize>);

impl Settings {
    pub fn piece(self, name: String, shape: Shape, board: &Board) -> Piece {
        let Copies(required, most) = self.copies;
        let copies = most.unwrap_or((board.area() / shape.area()).max(1));
        Piece { name, shape, flip: self.flip, copies, required, is_unlimited: most.is_none() }
    }
}

impl Copies {
    pub const ONE: Self = Self(1, Some(1));

    pub fn read(entry: Entry) -> Result<Self, Error> {
        const FORMS: &str = "write it like copies = 2, copies = [0, 2] or copies = \"any\"";
        let wrong = || {
            entry.error("`copies` takes a positive whole number, a range or \"any\"").help(FORMS)
        };
        if entry.text().is_ok_and(|text| text.trim().eq_ignore_ascii_case("any")) {
            return Ok(Self(0, None));
        }
        let [fewest, most] = match entry.list().as_deref() {
            Ok(&[fewest, most]) => [fewest, most],
            Ok(_) => return Err(wrong()),
            Err(_) => [entry; 2],
        }
        .map(|bound| bound.number().map_err(|_| wrong()));
        match (fewest?, most?) {
            (fewest, most) if fewest > most => Err(entry
                .error(format!("the range of copies runs backwards, from {fewest} to {most}"))
                .help("give the fewest first")),
            (_, 0) => {
                Err(entry.error("a piece cannot have 0 copies").help("remove the piece instead"))
            }
            (fewest, _) if fewest > MAX_CELLS => Err(entry
                .error(format!("no board has room for over {} copies", grouped(MAX_CELLS)))
                .help(FORMS)),
            (fewest, most) => Ok(Self(fewest, Some(most.min(MAX_CELLS)))),
        }
    }
}
