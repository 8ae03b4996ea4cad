//! Colours of cells, and the rule for which may lie on which.

use std::collections::BTreeMap;

use super::Point;

/// The colour of a cell is a letter or a digit.
pub type Colour = Option<char>;

/// A drawing of colours, which repeats in every direction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pattern(Vec<Vec<Vec<Colour>>>);

impl Pattern {
    /// Reads a drawing laid out like a shape. The error is the byte offset of the fault.
    pub fn parse(text: &str) -> Result<Self, usize> {
        let is_known =
            |mark: char| mark.is_alphanumeric() || mark.is_whitespace() || "./|#_".contains(mark);
        text.find(|mark| !is_known(mark)).map_or(Ok(()), Err)?;
        let row = |row: &str| {
            let marks = row.chars().filter(|mark| !mark.is_whitespace());
            Vec::from_iter(marks.map(|mark| mark.is_alphanumeric().then_some(mark)))
        };
        let layer = |layer: &str| {
            Vec::from_iter(layer.split(['/', '\n']).map(row).filter(|row| !row.is_empty()))
        };
        let layers = Vec::from_iter(text.split('|').map(layer));
        layers.iter().all(|rows| !rows.is_empty()).then_some(layers).map(Pattern).ok_or(0)
    }

    /// The pattern of a drawing up to its `far` corner.
    pub fn drawn(far: Point, colour: impl Fn(Point) -> Colour) -> Self {
        let row = |layer, row| {
            (0..=far.column).map(|column| colour(Point { layer, row, column })).collect()
        };
        Pattern(
            (0..=far.layer).map(|layer| (0..=far.row).map(|at| row(layer, at)).collect()).collect(),
        )
    }

    /// The layers, rows and columns after which it repeats.
    pub fn period(&self) -> Point {
        let rows = self.0.iter().map(Vec::len).max().unwrap_or(1);
        let columns = self.0.iter().flatten().map(Vec::len).max().unwrap_or(1);
        Point::new(rows as i32, columns as i32).in_layer(self.0.len() as i32)
    }

    /// The colours of some points. A short row ends in cells without one.
    pub fn at(&self, points: impl Iterator<Item = Point>) -> Vec<Colour> {
        let period = self.period();
        let colour = |Point { layer, row, column }| {
            *self.0[layer as usize].get(row as usize)?.get(column as usize)?
        };
        points.map(|point| colour(point.combine(period, i32::rem_euclid))).collect()
    }
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let row =
            |row: &Vec<Colour>| String::from_iter(row.iter().map(|colour| colour.unwrap_or('.')));
        let layer = |rows: &Vec<Vec<Colour>>| Vec::from_iter(rows.iter().map(row)).join("/");
        f.write_str(&Vec::from_iter(self.0.iter().map(layer)).join(" | "))
    }
}

/// For each colour of a piece, the colours of the board on which it may lie. A colour that is not
/// listed lies only on the same colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Fits(pub BTreeMap<char, String>);

impl Fits {
    /// Whether a piece's colour may lie on a cell's. A missing colour matches every colour.
    pub fn allow(&self, piece: Colour, cell: Colour) -> bool {
        piece.zip(cell).is_none_or(|(piece, cell)| {
            self.0.get(&piece).map_or(piece == cell, |all| all.contains(cell))
        })
    }
}
