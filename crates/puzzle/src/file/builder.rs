//! A puzzle from lists of cells. The builder writes them as a puzzle file and reads that, so a built
//! puzzle gets the same checks as a file.

use toml_writer::{ToTomlKey, TomlKeyBuilder};

use super::entries::Table;
use super::write::quoted;
use super::{Source, read_grid};
use crate::limits::MAX_VOLUME;
use crate::text::grouped;
use crate::{Error, Flips, Grid, Point, Puzzle, Shape};

/// Builds a [`Puzzle`] from cells, each its row and column or, in a solid, its layer, row and column.
///
/// ```
/// use dlx_cover::Solver;
/// use dlx_puzzle::Puzzle;
///
/// let puzzle = Puzzle::builder()
///     .keys("name = 'Steps' \n optional = '?'")
///     .cells([[0, 0], [1, 0], [1, 1]], "_")
///     .cells([[0, 1]], "?")
///     .piece("D", [[0, 0], [0, 1]], "copies = 'any'")
///     .build()?;
/// assert_eq!(puzzle.count("", &Solver::new())?, 2);
/// # Ok::<(), dlx_puzzle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PuzzleBuilder {
    keys: String,
    board: Vec<(Vec<i32>, String)>,
    /// The name, the cells and the keys of each.
    pieces: Vec<(String, Vec<Vec<i32>>, String)>,
}

impl Puzzle {
    /// Starts a puzzle with no board and no pieces.
    pub fn builder() -> PuzzleBuilder {
        PuzzleBuilder::default()
    }
}

impl PuzzleBuilder {
    /// Adds lines from the top of a puzzle file. Without `grid`, cells with layers make it the cube grid.
    pub fn keys(mut self, lines: &str) -> Self {
        self.keys.extend([lines, "\n"]);
        self
    }

    /// Adds cells to the board, from 0. Their `word` is `_`, a label, or the word for optional cells.
    pub fn cells(mut self, cells: impl IntoIterator<Item = impl AsRef<[i32]>>, word: &str) -> Self {
        self.board.extend(cells.into_iter().map(|cell| (cell.as_ref().to_vec(), word.to_owned())));
        self
    }

    /// Adds a piece that lies on these cells, anywhere. `keys` are lines such as `copies = 2`.
    pub fn piece(
        mut self,
        name: &str,
        cells: impl IntoIterator<Item = impl AsRef<[i32]>>,
        keys: &str,
    ) -> Self {
        let cells = cells.into_iter().map(|cell| cell.as_ref().to_vec()).collect();
        self.pieces.push((name.to_owned(), cells, keys.to_owned()));
        self
    }

    /// Finishes the puzzle.
    ///
    /// # Errors
    ///
    /// If a cell is repeated or has the wrong coordinates for the grid, or if the same puzzle would be
    /// refused as a file.
    pub fn build(self) -> Result<Puzzle, Error> {
        let (keys, mut text) = (Source::generated(self.keys.clone()), self.keys);
        let mut cells =
            self.board.iter().map(|it| &it.0).chain(self.pieces.iter().flat_map(|it| &it.1));
        let grid = match Table::new(&keys, &keys.parse()?, None).get("grid") {
            Some(grid) => read_grid(grid)?,
            None if cells.any(|cell| cell.len() == 3) => {
                text += "grid = 'cube'\n";
                Grid::Cube
            }
            None => Grid::Square,
        };
        if !self.board.is_empty() {
            let cell = |(cell, word): &(Vec<i32>, String)| {
                if word != "_" {
                    keys.check_name("label", word, 0..0)?;
                }
                point("the board", grid, cell)
            };
            let points = self.board.iter().map(cell).collect::<Result<Vec<_>, _>>()?;
            let words = self.board.iter().map(|it| it.1.as_str());
            let layers = draw("the board", &points, words, [" ", "\n"])?;
            let layers = Vec::from_iter(layers.iter().map(quoted)).join(", ");
            text += &match grid.is_solid() {
                true => format!("board = [{layers}]\n"),
                false => format!("board = {layers}\n"),
            };
        }
        for (name, cells, keys) in &self.pieces {
            let (what, key) = (format!("piece `{name}`"), TomlKeyBuilder::new(name).as_default());
            text += &format!("[pieces.{}]\n{keys}\n", key.to_toml_key());
            if !cells.is_empty() {
                let points = cells.iter().map(|cell| point(&what, grid, cell));
                let shape = Shape::new(grid, points.collect::<Result<Vec<_>, _>>()?);
                let layers = draw(&what, shape.points(), std::iter::repeat("#"), ["", "/"])?;
                text += &format!("shape = {}\n", quoted(layers.join("|")));
            }
        }
        Source::generated(text).puzzle(&Flips::AsWritten)
    }
}

/// The point of a cell. In a solid, a cell with two coordinates is in the bottom layer.
fn point(what: &str, grid: Grid, cell: &[i32]) -> Result<Point, Error> {
    let is_near = cell.iter().all(|at| at.unsigned_abs() as usize <= MAX_VOLUME);
    let point = grid.point(cell).or_else(|| Grid::Square.point(cell));
    point.filter(|_| is_near).ok_or_else(|| {
        let (axes, most) = (crate::listed(grid.axes()), grouped(MAX_VOLUME));
        Error::new(format!("{what} cannot have the cell {cell:?}"))
            .help(format!("on the {} grid, give its {axes}, up to {most}", grid.name()))
    })
}

/// The text of each layer, with these marks between its words and its rows.
fn draw<'w>(
    what: &str,
    points: &[Point],
    words: impl Iterator<Item = &'w str>,
    [space, newline]: [&str; 2],
) -> Result<Vec<String>, Error> {
    if points.iter().any(|it| it.layer.min(it.row).min(it.column) < 0) {
        return Err(Error::new(format!("{what} has a cell below 0")).help("count from 0"));
    }
    let side = |axis: fn(&Point) -> i32| points.iter().map(axis).max().unwrap_or(0) as usize + 1;
    let (layers, rows, columns) = (side(|it| it.layer), side(|it| it.row), side(|it| it.column));
    if layers.saturating_mul(rows).saturating_mul(columns) > MAX_VOLUME {
        let message = format!("{what} spans more than {} places, the limit", grouped(MAX_VOLUME));
        return Err(Error::new(message).help("bring its cells nearer to 0"));
    }
    let mut places = vec!["."; layers * rows * columns];
    for (&Point { layer, row, column }, word) in points.iter().zip(words) {
        let at = (layer as usize * rows + row as usize) * columns + column as usize;
        if std::mem::replace(&mut places[at], word) != "." {
            return Err(Error::new(format!("{what} has a cell twice")).help("list each once"));
        }
    }
    let lines = Vec::from_iter(places.chunks(columns).map(|row| row.join(space)));
    Ok(lines.chunks(rows).map(|layer| layer.join(newline)).collect())
}
