//! Triangles as wedges of characters, with `/` and `\` for their slopes and `_` for their bases.

use dlx_puzzle::{Board, Point};

use super::{Content, Line, centred};

/// Draws cells whose words are at most `widest`.
pub(super) fn draw(board: &Board, contents: &[Content], widest: usize) -> Vec<Line> {
    // The lines of a row, and the columns from one cell to the next.
    let size = (widest.div_ceil(2) + 2).max(3) as i32;
    let points = || board.cells().map(|cell| board.point(cell));
    let [first, last] = [i32::min, i32::max]
        .map(|pick| points().reduce(|a, b| a.combine(b, pick)).unwrap_or(Point::new(0, 0)));
    let content = |point| board.cell_at(point).map(|cell| &contents[cell.index()]);
    let owner = |point| content(point).map(|content| content.owner);

    // A line of a row has, for each cell, its left slope and then what lies inside.
    let line = |row, depth| {
        let mut line = Line::new();
        for point in (first.column..=last.column + 1).map(|column| Point::new(row, column)) {
            let below = point + Point::new(1, 0);
            let is_up = board.grid().neighbours(point).any(|next| next == below);
            let from_tip = if is_up { depth } else { size - 1 - depth };
            if point.column == first.column {
                line.push((None, " ".repeat((size - 1 - from_tip) as usize)));
            }
            // The last line of a row is made of the bases of the cells that point up.
            let left = point - Point::new(0, 1);
            let base = if is_up { point } else { left };
            let is_edge = depth == size - 1 && owner(base) != owner(base + Point::new(1, 0));
            line.push(match owner(point) == owner(left) {
                true => (owner(point), if is_edge { "_" } else { " " }.to_owned()),
                false => (None, if is_up { "/" } else { "\\" }.to_owned()),
            });
            let width = 2 * from_tip as usize;
            let inside = match content(point) {
                _ if is_edge => "_".repeat(width),
                Some(content) if from_tip == size - 2 => centred(&content.word, width),
                _ => " ".repeat(width),
            };
            line.push((owner(point), inside));
        }
        line
    };
    let lines = (first.row..=last.row).flat_map(|row| (0..size).map(move |depth| (row, depth)));
    [(first.row - 1, size - 1)]
        .into_iter()
        .chain(lines)
        .map(|(row, depth)| line(row, depth))
        .collect()
}
