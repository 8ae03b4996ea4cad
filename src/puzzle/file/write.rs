//! Writing a puzzle as a file.

use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use crate::puzzle::solution::lay_out;
use crate::puzzle::{Board, Grid, Group, Piece, Point, Puzzle};

pub(in crate::puzzle) fn write(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    let flip =
        puzzle.pieces().iter().filter(|piece| piece.flip).count() * 2 >= puzzle.pieces().len();

    let mut lines = vec![format!("format = {}", super::FORMAT)];
    lines.push(format!("name = {}", quoted(puzzle.name())));
    lines.extend(puzzle.credit().map(|credit| format!("credit = {}", quoted(credit))));
    lines.extend(
        (board.grid() != Grid::Square).then(|| format!("grid = {}", quoted(board.grid().name()))),
    );
    lines.extend((!flip).then(|| "flip = false".to_owned()));
    let drawing = board.drawing().join("\n") + "\n";
    lines.push(format!(
        "\nboard = {}",
        TomlStringBuilder::new(&drawing).as_ml_basic().to_toml_value()
    ));

    let mut heading = Some("\n[labels]".to_owned());
    for (key, group) in [("months", Group::Month), ("weekdays", Group::Weekday)] {
        let names: Vec<String> = board.own_names(group).map(quoted).collect();
        if !names.is_empty() {
            lines.extend(heading.take());
            lines.push(format!("{key} = [{}]", names.join(", ")));
        }
    }
    lines.push("\n[pieces]".to_owned());
    lines.extend(puzzle.pieces().iter().map(|piece| piece_line(piece, flip)));
    lines.join("\n") + "\n"
}

fn piece_line(piece: &Piece, usual_flip: bool) -> String {
    let key = TomlKeyBuilder::new(&piece.name).as_default().to_toml_key();
    let shape = quoted(&piece.shape.rows().join("/"));
    let flip = (piece.flip != usual_flip).then(|| format!(", flip = {}", piece.flip));
    let copies = (piece.copies != 1).then(|| format!(", copies = {}", piece.copies));
    match flip.into_iter().chain(copies).collect::<String>() {
        settings if settings.is_empty() => format!("{key} = {shape}"),
        settings => format!("{key} = {{ shape = {shape}{settings} }}"),
    }
}

fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

impl Board {
    /// The lines of the board as a file would draw it.
    pub fn drawing(&self) -> Vec<String> {
        let word = |row, column| match self.cell_at(Point::new(row as i32, column as i32)) {
            Some(cell) => {
                self.label_of(cell).map_or("_", |label| &self.label(label).name).to_owned()
            }
            None => ".".to_owned(),
        };
        let mut rows: Vec<Vec<String>> = (0..self.height())
            .map(|row| (0..self.width()).map(|column| word(row, column)).collect())
            .collect();
        // Dots at the ends of rows are noise, unless they alone give the board its width.
        if rows.iter().any(|row| row.last().is_some_and(|word| word != ".")) {
            for row in &mut rows {
                row.truncate(row.iter().rposition(|word| word != ".").map_or(1, |last| last + 1));
            }
        }
        lay_out(&rows, self.grid())
    }
}
