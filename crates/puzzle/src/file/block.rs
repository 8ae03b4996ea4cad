//! Reading `box`: a board that is a block of `_` cells.

use super::entries::Entry;
use crate::limits::MAX_CELLS;
use crate::text::grouped;
use crate::{Board, Error, Grid, Point};

pub(super) fn read(entry: Entry, grid: Grid) -> Result<Board, Error> {
    let example = if grid.is_solid() { "[3, 4, 5]" } else { "[6, 10]" };
    let wrong = |_| {
        entry
            .error("`box` takes a list of whole numbers")
            .help(format!("write it like box = {example}"))
    };
    let sides: Result<Vec<usize>, Error> =
        entry.list().and_then(|sides| sides.into_iter().map(Entry::number).collect());
    board(&sides.map_err(wrong)?, grid).map_err(|error| entry.source.point(error, entry.span()))
}

/// The box with these layers, rows and columns. With two sides it has one layer.
pub(crate) fn board(sides: &[usize], grid: Grid) -> Result<Board, Error> {
    let (layers, rows, columns) = match *sides {
        [rows, columns] => (1, rows, columns),
        [layers, rows, columns] if grid.is_solid() => (layers, rows, columns),
        _ => {
            let (name, axes) = (grid.name(), grid.axes());
            let message =
                format!("a box on the {name} grid has {} sides, not {}", axes.len(), sides.len());
            return Err(Error::new(message).help(match grid.is_solid() {
                true => "give its layers, rows and columns",
                false => "give its rows and columns; a solid needs a file with grid = \"cube\"",
            }));
        }
    };
    let cells = layers.saturating_mul(rows).saturating_mul(columns);
    if cells == 0 {
        return Err(Error::new("the box has no cell").help("make each side at least 1"));
    }
    if cells > MAX_CELLS {
        return Err(Error::new("the box is too large")
            .help(format!("the limit is {} cells", grouped(MAX_CELLS))));
    }
    let point = |layer, row, column| Point::new(row as i32, column as i32).in_layer(layer as i32);
    let points = (0..cells).map(|at| point(at / columns / rows, at / columns % rows, at % columns));
    let size = point(layers, rows, columns);
    Ok(Board::new(grid, size, &points.collect::<Vec<_>>(), Vec::new(), Vec::new()))
}
