//! A solution, or part of one, with its pieces named.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::plain::{lay_out, without_last_dots};
use super::{CellSet, LabelId, Piece, PieceId, Placed, PlacementId, Point, Puzzle};

/// One way to place the pieces.
///
/// It displays as the board with one word a cell: the piece's name, or the label in brackets where
/// the cell is open, or `_` where an optional cell is left empty. Several copies of a piece are
/// numbered, as `Y1` and `Y2`. A solid's layers stand side by side, bottom first, with `|` between them.
///
/// It serialises as `{"open": [...], "pieces": [{"name", "flipped", "cells"}]}`. Where the board wraps
/// or pieces have colours, each piece also has its `"points"` before wrapping, and their `"colours"`.
#[derive(Clone)]
pub struct Solution<'p> {
    puzzle: &'p Puzzle,
    open: Vec<LabelId>,
    pieces: Vec<PlacedPiece<'p>>,
}

/// A piece where a [`Solution`] puts it.
#[derive(Clone, Copy)]
pub struct PlacedPiece<'p> {
    puzzle: &'p Puzzle,
    placed: Placed,
}

impl<'p> Solution<'p> {
    /// The labels left open, in the board's reading order.
    pub fn open(&self) -> impl Iterator<Item = &'p str> {
        self.open.iter().map(|&label| self.puzzle.board().label(label).name.as_str())
    }

    /// The pieces in the file's order; copies are in the order of their first cells.
    pub fn pieces(&self) -> &[PlacedPiece<'p>] {
        &self.pieces
    }

    /// Gives each of the `placements` a piece of its class, so that fewest are flipped. The pieces
    /// in `named` keep their names. Pieces may be left over, as in a hint.
    ///
    /// # Panics
    ///
    /// If a class has more placements than pieces.
    pub fn new(
        puzzle: &'p Puzzle,
        open: &[LabelId],
        named: &[Placed],
        placements: &[PlacementId],
    ) -> Self {
        let mut used = vec![0; puzzle.pieces().len()];
        named.iter().for_each(|placed| used[placed.piece.index()] += 1);
        let first_cell = |placement| puzzle.placement(placement).cells.first();
        let mut waiting = placements.to_vec();
        waiting.sort_unstable_by_key(|&placement| first_cell(placement));

        // Required copies go before spare ones. A piece is face up in all placements of its own
        // handedness, so greedily filling those first gives fewest flips.
        let mut placed = named.to_vec();
        for (may_be_spare, may_flip) in [(false, false), (false, true), (true, false), (true, true)]
        {
            waiting.retain(|&placement| {
                let members = &puzzle.class(puzzle.placement(placement).class).pieces;
                let Some(&piece) = members.iter().find(|&&piece| {
                    let Piece { copies, required, .. } = *puzzle.piece(piece);
                    used[piece.index()] < if may_be_spare { copies } else { required }
                        && (may_flip || !puzzle.is_flipped(piece, placement))
                }) else {
                    return true;
                };
                used[piece.index()] += 1;
                placed.push(Placed { piece, placement });
                false
            });
        }
        assert!(waiting.is_empty(), "a class has more placements than pieces");

        placed.sort_unstable_by_key(|placed| (placed.piece, first_cell(placed.placement)));
        let mut open = open.to_vec();
        open.sort_unstable();
        let pieces = placed.into_iter().map(|placed| PlacedPiece { puzzle, placed }).collect();
        Self { puzzle, open, pieces }
    }

    /// The puzzle that is solved.
    pub fn puzzle(&self) -> &'p Puzzle {
        self.puzzle
    }

    /// The ids of [`open`](Self::open).
    pub fn open_labels(&self) -> &[LabelId] {
        &self.open
    }

    /// Each piece with its placement.
    pub fn placed(&self) -> Vec<Placed> {
        self.pieces.iter().map(PlacedPiece::placed).collect()
    }

    /// How many pieces are turned over.
    pub fn flips(&self) -> usize {
        self.pieces.iter().filter(|piece| piece.is_flipped()).count()
    }

    /// The same position with only some of its pieces, under the same names.
    pub fn keeping(&self, keep: impl FnMut(&PlacedPiece<'p>) -> bool) -> Self {
        let pieces = self.pieces.iter().copied().filter(keep).collect();
        Self { puzzle: self.puzzle, open: self.open.clone(), pieces }
    }

    /// The plain-text board, a word for each point of the drawing: a piece's name, `[label]` where
    /// open, `_` where still to be covered, and `.` for no cell. Rows end at their last cell.
    pub fn words(&self) -> Vec<Vec<String>> {
        let board = self.puzzle.board();
        let mut words = vec!["_".to_owned(); board.area()];
        for label in self.open.iter().map(|&label| board.label(label)) {
            label.cells.iter().for_each(|cell| words[cell.index()] = format!("[{}]", label.name));
        }
        for copies in self.pieces.chunk_by(|a, b| a.piece() == b.piece()) {
            let stem = (copies.len() > 1).then(|| self.puzzle.stem_of_copies(copies[0].piece()));
            for (number, piece) in (1..).zip(copies) {
                let name = stem
                    .as_ref()
                    .map_or_else(|| piece.name().to_owned(), |stem| format!("{stem}{number}"));
                piece.cell_set().iter().for_each(|cell| words[cell.index()].clone_from(&name));
            }
        }
        let mut rows = board.words(|cell| std::mem::take(&mut words[cell.index()]));
        rows.iter_mut().for_each(without_last_dots);
        rows
    }
}

impl<'p> PlacedPiece<'p> {
    /// The name from the puzzle's file, which copies share.
    pub fn name(&self) -> &'p str {
        &self.puzzle.piece(self.placed.piece).name
    }

    /// Whether the piece is turned over: no rotation of its drawn face matches.
    pub fn is_flipped(&self) -> bool {
        self.puzzle.is_flipped(self.placed.piece, self.placed.placement)
    }

    /// The row and column of each cell covered, counted from 0 in the board as written. On the cube
    /// grid, [`cells_in_layers`](Self::cells_in_layers) also tells their layers.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<'p> {
        self.cells_in_layers().map(|(_, row, column)| (row, column))
    }

    /// The layer, row and column of each cell covered. Layers count from 0 at the bottom, and a flat
    /// board has only that one.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use dlx_cover::Solver;
    /// use dlx_puzzle::Puzzle;
    ///
    /// let tower = Puzzle::from_toml("grid = 'cube'\nbox = [2, 1, 1]\npieces.domino = '##'")?;
    /// let mut cells = Vec::new();
    /// tower.visit("", &Solver::new(), |solution| {
    ///     cells.extend(solution.pieces()[0].cells_in_layers());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(cells, [(0, 0, 0), (1, 0, 0)]);
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    pub fn cells_in_layers(&self) -> impl Iterator<Item = (usize, usize, usize)> + use<'p> {
        let board = self.puzzle.board();
        let points = self.cell_set().iter().map(|cell| board.point(cell));
        points.map(|Point { layer, row, column }| (layer as usize, row as usize, column as usize))
    }

    /// Which piece it is.
    pub fn piece(&self) -> PieceId {
        self.placed.piece
    }

    /// Where it lies.
    pub fn placement(&self) -> PlacementId {
        self.placed.placement
    }

    /// The piece with its placement.
    pub fn placed(&self) -> Placed {
        self.placed
    }

    /// The cells covered.
    pub fn cell_set(&self) -> &'p CellSet {
        self.placed.cells(self.puzzle)
    }
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&lay_out(&self.words(), self.puzzle.board().grid()).join("\n"))
    }
}

impl fmt::Debug for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let open: Vec<&str> = self.open().collect();
        f.debug_struct("Solution").field("open", &open).field("pieces", &self.pieces).finish()
    }
}

impl fmt::Debug for PlacedPiece<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("PlacedPiece");
        fields.field("name", &self.name()).field("flipped", &self.is_flipped());
        match self.puzzle.board().grid().is_solid() {
            true => fields.field("cells", &self.cells_in_layers().collect::<Vec<_>>()),
            false => fields.field("cells", &self.cells().collect::<Vec<_>>()),
        }
        .finish()
    }
}

impl Serialize for Solution<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Solution", 2)?;
        fields.serialize_field("open", &self.open().collect::<Vec<_>>())?;
        fields.serialize_field("pieces", &self.pieces)?;
        fields.end()
    }
}

impl Serialize for PlacedPiece<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("PlacedPiece", 3)?;
        fields.serialize_field("name", self.name())?;
        fields.serialize_field("flipped", &self.is_flipped())?;
        match self.puzzle.board().grid().is_solid() {
            true => fields.serialize_field("cells", &self.cells_in_layers().collect::<Vec<_>>())?,
            false => fields.serialize_field("cells", &self.cells().collect::<Vec<_>>())?,
        }
        if self.puzzle.has_hidden_turns() {
            let (placement, grid) = (self.placed.placement, self.puzzle.board().grid());
            let points =
                self.puzzle.points(placement).map(|point| Vec::from_iter(grid.coordinates(point)));
            let form = self.puzzle.form(placement);
            let colours = (0..form.area()).map(|at| form.colour(at));
            fields.serialize_field("points", &Vec::from_iter(points))?;
            fields.serialize_field("colours", &Vec::from_iter(colours))?;
        }
        fields.end()
    }
}
