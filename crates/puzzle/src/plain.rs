//! A board as plain text, a word a cell. The layers of a solid stand side by side.

use unicode_width::UnicodeWidthStr;

use super::{Board, CellId, Grid, Point};

/// The word between two layers.
pub(crate) const LAYER_BREAK: &str = "|";

impl Board {
    /// The lines of the board, with the words of its file.
    pub fn drawing(&self) -> Vec<String> {
        self.with_words(|cell| self.word(cell).to_owned())
    }

    /// The same with other words.
    pub(super) fn with_words(&self, word: impl FnMut(CellId) -> String) -> Vec<String> {
        lay_out(&trimmed(self.words(word)), self.grid())
    }

    /// The same for each layer alone.
    pub(super) fn layer_drawings(&self) -> Vec<Vec<String>> {
        let rows = self.words(|cell| self.word(cell).to_owned());
        let layer = |at| {
            rows.iter().map(move |row| row[at * (self.width() + 1)..][..self.width()].to_vec())
        };
        let rows = trimmed((0..self.layers()).flat_map(layer).collect());
        rows.chunks(self.height()).map(|layer| lay_out(layer, self.grid())).collect()
    }

    /// The word that the file has for a cell.
    pub(super) fn word(&self, cell: CellId) -> &str {
        let optional = self.optional.as_ref().filter(|(_, cells)| cells.contains(cell));
        let label = self.label_of(cell).map(|label| &self.label(label).name);
        label.or(optional.map(|(word, _)| word)).map_or("_", String::as_str)
    }

    /// For each row of the text, the cell that each word stands for; the `|` between layers is left out.
    pub fn cells_in_text(&self) -> Vec<Vec<Option<CellId>>> {
        let points = |row| (0..self.text_width()).filter_map(move |at| self.point_in_text(row, at));
        (0..self.height()).map(|row| points(row).map(|at| self.cell_at(at)).collect()).collect()
    }

    fn text_width(&self) -> usize {
        self.layers() * (self.width() + 1) - 1
    }

    /// The point that a word of the text stands for, by its row and its number in that row; none
    /// for a [`LAYER_BREAK`].
    fn point_in_text(&self, row: usize, word: usize) -> Option<Point> {
        let (layer, column) = (word / (self.width() + 1), word % (self.width() + 1));
        (column < self.width())
            .then(|| Point::new(row as i32, column as i32).in_layer(layer as i32))
    }

    /// The rows of the text, all of one length, with `.` where there is no cell.
    pub(super) fn words(&self, mut word: impl FnMut(CellId) -> String) -> Vec<Vec<String>> {
        let length = self.text_width();
        let mut word = |row, at| match self.point_in_text(row, at) {
            Some(point) => self.cell_at(point).map_or_else(|| ".".to_owned(), &mut word),
            None => LAYER_BREAK.to_owned(),
        };
        (0..self.height()).map(|row| (0..length).map(|at| word(row, at)).collect()).collect()
    }
}

/// Drops the dots at the ends of rows, unless that would make the drawing narrower.
fn trimmed(mut rows: Vec<Vec<String>>) -> Vec<Vec<String>> {
    if rows.iter().any(|row| row.last().is_some_and(|word| word != ".")) {
        rows.iter_mut().for_each(without_last_dots);
    }
    rows
}

/// Ends a row at its last cell or [`LAYER_BREAK`], or else at its first word.
pub(super) fn without_last_dots(row: &mut Vec<String>) {
    row.truncate(row.iter().rposition(|word| word != ".").map_or(1, |last| last + 1));
}

/// Lines words up in columns, which slant if the grid's rows do.
pub(super) fn lay_out(rows: &[Vec<String>], grid: Grid) -> Vec<String> {
    let widest = rows.iter().flatten().map(|word| word.width()).max().unwrap_or(0);
    let (pitch, slant) = match grid.is_slanted() {
        false => (widest + 1, 0),
        true => ((widest + 1).next_multiple_of(2), (widest + 1).div_ceil(2)),
    };
    let line = |(at, row): (usize, &Vec<String>)| {
        let padded = row.iter().map(|word| " ".repeat(pitch - 1 - word.width()) + word);
        " ".repeat(slant * (rows.len() - 1 - at)) + &padded.collect::<Vec<_>>().join(" ")
    };
    rows.iter().enumerate().map(line).collect()
}
