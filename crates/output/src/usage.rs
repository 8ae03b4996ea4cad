//! The usage of the pieces as tables, which a workbook holds too.

use super::{Table, Value};
use dlx_puzzle::study::Usage;

impl Table {
    /// A row for each piece and cell.
    pub fn of_cells(usage: &Usage) -> Self {
        let board = usage.puzzle.board();
        let mut table =
            Table::new([&["piece"], board.grid().axes(), &["label", "solutions"]].concat());
        for piece in &usage.pieces {
            let name = Value::from(usage.puzzle.piece(piece.piece).name.as_str());
            for (cell, count) in board.cells().zip(&piece.cells) {
                let place =
                    board.grid().coordinates(board.point(cell)).map(|at| (at as u32).into());
                let label = board.label_of(cell).map(|label| board.label(label).name.as_str());
                table.push(
                    [name.clone()]
                        .into_iter()
                        .chain(place)
                        .chain([label.into(), count.clone().into()]),
                );
            }
        }
        table
    }

    /// A row for each piece.
    pub fn of_flips(usage: &Usage) -> Self {
        let mut table = Table::new(["piece", "flipped"]);
        for piece in &usage.pieces {
            let name = usage.puzzle.piece(piece.piece).name.as_str();
            table.push([name.into(), piece.flipped.clone().into()]);
        }
        table
    }
}
