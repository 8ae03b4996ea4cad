//! The usage of the pieces as tables, which a workbook holds too.

use dlx_puzzle::study::Usage;

use super::{Table, Value};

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
                let rest = [label.into(), count.clone().into()];
                table.push([name.clone()].into_iter().chain(place).chain(rest));
            }
        }
        table
    }

    /// A row for each piece.
    pub fn of_flips(usage: &Usage) -> Self {
        let rows = usage.pieces.iter().map(|piece| {
            [usage.puzzle.piece(piece.piece).name.as_str().into(), piece.flipped.clone().into()]
        });
        Table::of(["piece", "flipped"], rows)
    }
}
