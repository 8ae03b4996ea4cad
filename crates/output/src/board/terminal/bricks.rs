//! Squares, hexagons and cubes as bricks of characters, two lines high.
//!
//! Slanted rows are shifted by half a brick, which makes the same cells touch as hexagons would.
//! Layers stand side by side. A character lies where four points of the bricks meet, and shows a
//! line between any two that belong to different things.

use dlx_puzzle::{Board, CellId};

use super::{Content, Line, centred};
use crate::board::geometry::layer_caption;

/// By which of up, down, left and right (1, 2, 4, 8) a line leaves the character.
const LINES: [char; 16] =
    [' ', '│', '│', '│', '─', '╯', '╮', '┤', '─', '╰', '╭', '├', '─', '┴', '┬', '┼'];
/// The columns between two layers.
const GAP: usize = 4;

/// Draws cells whose words are at most `widest`.
pub(super) fn draw(board: &Board, contents: &[Content], widest: usize) -> Vec<Line> {
    // Layers side by side need narrower bricks.
    let pitch = (widest + 1).max(if board.layers() > 1 { 4 } else { 6 }).next_multiple_of(2);
    let (bricks, stride) = bricks(board, pitch);
    let cell_at =
        |y: usize, x: usize| *bricks.get(y.checked_sub(1)? / 2)?.get(x.checked_sub(1)?)?;
    let owner_at = |y, x| cell_at(y, x).map(|cell| contents[cell.index()].owner);

    let mut text = Vec::new();
    for y in 0..=2 * bricks.len() {
        let (mut line, mut x) = (Line::new(), 0);
        while x <= bricks[0].len() {
            let [a, b, c, d] =
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, j)| owner_at(y + i, x + j));
            let lines = [a != b, c != d, a != c, b != d];
            let lines = lines.iter().rev().fold(0, |bits, &line| bits << 1 | usize::from(line));
            let inside = cell_at(y, x).filter(|_| y % 2 == 1 && cell_at(y, x) == cell_at(y, x + 1));
            line.push(match inside {
                Some(cell) => (a, centred(&contents[cell.index()].word, pitch - 1)),
                None => (a.filter(|_| lines == 0), LINES[lines].to_string()),
            });
            x += if inside.is_some() { pitch - 1 } else { 1 };
        }
        text.push(line);
    }
    if board.layers() > 1 {
        let caption = |layer| (None, format!("{:stride$}", layer_caption(layer, stride > 16)));
        text.push((0..board.layers()).map(caption).collect());
    }
    text
}

/// For each row that has cells, the cell under each column of characters; and how many columns
/// each layer is right of the one below.
fn bricks(board: &Board, pitch: usize) -> (Vec<Vec<Option<CellId>>>, usize) {
    let slant = if board.grid().is_slanted() { pitch as i32 / 2 } else { 0 };
    let corner = |cell| {
        let point = board.point(cell);
        (point.row, point.column * pitch as i32 - point.row * slant)
    };
    let top = board.cells().map(|cell| corner(cell).0).min().unwrap_or(0);
    let left = board.cells().map(|cell| corner(cell).1).min().unwrap_or(0);
    let place = |cell| ((corner(cell).0 - top) as usize, (corner(cell).1 - left) as usize);
    let height = board.cells().map(|cell| place(cell).0 + 1).max().unwrap_or(1);
    let width = board.cells().map(|cell| place(cell).1 + pitch).max().unwrap_or(0);
    let stride = width.max(pitch + 2) + GAP;
    let mut bricks = vec![vec![None; (board.layers() - 1) * stride + width]; height];
    for cell in board.cells() {
        let (row, column) = place(cell);
        let column = column + board.point(cell).layer as usize * stride;
        bricks[row][column..column + pitch].fill(Some(cell));
    }
    (bricks, stride)
}
