//! Reading the settings of pieces. `copies` is a number, a range or `"any"`.

use super::entries::{Entry, Table};
use crate::limits::MAX_CELLS;
use crate::text::grouped;
use crate::{Board, Error, Grid, Piece, Shape};

/// The settings of a piece. Those at the top of a file are the defaults for every piece.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub flip: bool,
    pub rotate: bool,
    pub is_interchangeable: bool,
    pub copies: Copies,
}

/// The fewest copies, and the most if there is a limit.
#[derive(Clone, Copy)]
pub(super) struct Copies(pub usize, pub Option<usize>);

impl Settings {
    pub fn usual(grid: Grid) -> Self {
        Settings {
            flip: !grid.is_solid(),
            rotate: true,
            is_interchangeable: true,
            copies: Copies(1, Some(1)),
        }
    }

    pub fn changed_by(self, table: Table) -> Result<Self, Error> {
        let switch = |key, usual| table.get(key).map_or(Ok(usual), Entry::boolean);
        Ok(Settings {
            flip: switch("flip", self.flip)?,
            rotate: switch("rotate", self.rotate)?,
            is_interchangeable: switch("interchangeable", self.is_interchangeable)?,
            copies: table.get("copies").map_or(Ok(self.copies), Copies::read)?,
        })
    }

    pub fn piece(self, name: String, shape: Shape, board: &Board) -> Piece {
        let Copies(required, most) = self.copies;
        let (copies, is_unlimited) = (most.unwrap_or(0), most.is_none());
        let Settings { flip, rotate, is_interchangeable, .. } = self;
        Piece { name, shape, flip, rotate, is_interchangeable, copies, required, is_unlimited }
            .sized_for(board)
    }
}

impl Copies {
    pub fn read(entry: Entry) -> Result<Self, Error> {
        const FORMS: &str = "write it like copies = 2, copies = [0, 2] or copies = \"any\"";
        let wrong = || entry.error("`copies` takes a whole number, a range or \"any\"").help(FORMS);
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
            (fewest, _) if fewest > MAX_CELLS => Err(entry
                .error(format!("no board has room for over {} copies", grouped(MAX_CELLS)))
                .help(FORMS)),
            (fewest, most) => Ok(Self(fewest, Some(most.min(MAX_CELLS)))),
        }
    }
}
