//! Reading a position back from the plain text that a [`Solution`] displays as.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::pasted::{Pasted, Word};
use super::rows::{bracketed, word_of_each_cell};
use super::{Placed, misfit_help};
use crate::text::counted;
use crate::words::listed;
use crate::{CellId, CellSet, Error, LabelId, PieceId, PlacementId, Puzzle, Solution};
use dlx_cover::{OptionId, Problem, Solver};

/// Touching copies without numbers can be divided in several ways. This many are compared for fewest flips.
const READINGS: usize = 1000;
/// The budget of work for finding them. If none is found within it, one is found without a budget.
const READING_BUDGET: u64 = 300_000_000;

impl Puzzle {
    /// Reads a position from the text that a [`Solution`] displays as: a word for each cell, which
    /// is a piece's name, `[label]` where open, or `_` where still to be covered. The layers of a
    /// solid may also stand one below another, bottom first.
    ///
    /// Spacing and letter case are free, and lines of prose around the board are skipped.
    ///
    /// ```
    /// use dlx_puzzle::Puzzle;
    ///
    /// let puzzle = Puzzle::from_toml("board = 'a b c d'\npieces = { I = '##', o = '#' }")?;
    /// let position = puzzle.position("I I _ [d]")?;
    /// assert_eq!(position.open().collect::<Vec<_>>(), ["d"]);
    /// assert_eq!(position.pieces()[0].cells().collect::<Vec<_>>(), [(0, 0), (0, 1)]);
    /// assert!(puzzle.position("I _ I [d]").is_err());
    /// # Ok::<(), dlx_puzzle::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rows are not those of the board, a word is unknown, or a piece has the wrong shape or
    /// is there too often.
    pub fn position(&self, text: &str) -> Result<Solution<'_>, Error> {
        Ok(self.read_position("board", text.as_bytes())?.0)
    }

    /// Reads the content of a file, which `origin` names in messages. Also gives the pieces whose
    /// cells can be divided among their copies in more than one way.
    pub fn read_position(
        &self,
        origin: &str,
        bytes: &[u8],
    ) -> Result<(Solution<'_>, Vec<PieceId>), Error> {
        let pasted = Pasted::new(origin, bytes)?;
        let read = |words| Reader { puzzle: self, pasted: &pasted, words }.position();
        word_of_each_cell(self, &pasted)
            .and_then(read)
            .map_err(|error| pasted.other_format().unwrap_or(error))
    }
}

/// What a word says of its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    /// With the number of its copy, if it has one.
    Piece(PieceId, Option<u32>),
    Open(LabelId),
    Uncovered,
}

struct Reader<'p, 't> {
    puzzle: &'p Puzzle,
    pasted: &'t Pasted<'t>,
    /// By cell.
    words: Vec<Word<'t>>,
}

impl<'p> Reader<'p, '_> {
    fn position(&self) -> Result<(Solution<'p>, Vec<PieceId>), Error> {
        let (puzzle, board) = (self.puzzle, self.puzzle.board());
        let (mut open, mut groups) = (Vec::new(), BTreeMap::<_, CellSet>::new());
        for cell in board.cells() {
            match self.content(cell)? {
                Content::Piece(piece, copy) => {
                    groups.entry((piece, copy)).or_default().insert(cell)
                }
                Content::Open(label) => open.push(label),
                Content::Uncovered => {}
            }
        }
        open.sort_unstable();
        open.dedup();
        let mut by_first = vec![Vec::new(); board.area()];
        for (placement, id) in puzzle.placements().iter().zip((0..).map(PlacementId::new)) {
            placement.cells.first().into_iter().for_each(|first| by_first[first.index()].push(id));
        }
        let (mut placed, mut doubtful, mut used) =
            (Vec::new(), Vec::new(), vec![0; puzzle.pieces().len()]);
        for (&(piece, _), cells) in &groups {
            let mut labels = open.iter().map(|&label| board.label(label));
            if let Some(label) = labels.find(|label| label.cells.intersects(cells)) {
                let name = &puzzle.piece(piece).name;
                let message =
                    format!("piece `{name}` covers part of {}, which is open", label.name);
                let error = self.error(message, &label.cells);
                return Err(error.help("all the cells of a label stay open together"));
            }
            let (placements, readings) =
                self.copies(piece, cells, &by_first, &mut used[piece.index()])?;
            placed.extend(placements.into_iter().map(|placement| Placed { piece, placement }));
            doubtful.extend((readings > 1).then_some(piece));
        }
        Ok((Solution::new(puzzle, &open, &placed, &[]), doubtful))
    }

    fn content(&self, cell: CellId) -> Result<Content, Error> {
        let (board, word) = (self.puzzle.board(), self.words[cell.index()].text);
        let own =
            |name: &str| board.label_of(cell).filter(|&own| board.find_label(name) == Some(own));
        if let Some(label) = bracketed(word).and_then(own) {
            return Ok(Content::Open(label));
        }
        if let Ok(piece) = self.puzzle.find_piece(word) {
            return Ok(Content::Piece(piece, None));
        }
        // A board may be typed over the one in the puzzle's file.
        if word == "_" || word == board.word(cell) || own(word).is_some() {
            return Ok(Content::Uncovered);
        }
        if let Some((piece, copy)) = self.puzzle.find_copy(word) {
            return Ok(Content::Piece(piece, Some(copy)));
        }
        let error = |message| self.error(message, &[cell].into_iter().collect());
        Err(match (bracketed(word), board.label_of(cell).map(|label| &board.label(label).name)) {
            (Some(_), Some(label)) => error(format!("`{word}` stands on the cell of {label}"))
                .help(format!("write `[{label}]` to leave it open, or `_` to have it covered")),
            (Some(_), None) => error(format!("`{word}` stands on a cell that never stays open"))
                .help("write `_` or a piece's name"),
            (None, _) => error(format!("there is no piece `{word}`")).help(format!(
                "the pieces are {}; `_` is a cell still to be covered, and `[label]` an open one",
                listed(self.puzzle.pieces().iter().map(|piece| &piece.name))
            )),
        })
    }

    /// Divides the cells that carry a piece's name into placements, and says how many divisions were
    /// found. It adds the copies to `used`. `by_first` lists the placements by their first cell.
    fn copies(
        &self,
        id: PieceId,
        cells: &CellSet,
        by_first: &[Vec<PlacementId>],
        used: &mut usize,
    ) -> Result<(Vec<PlacementId>, usize), Error> {
        let (puzzle, piece) = (self.puzzle, self.puzzle.piece(id));
        let (name, area) = (&piece.name, piece.shape.area());
        if !cells.len().is_multiple_of(area) {
            let (found, each) =
                (counted(cells.len(), "cell"), if piece.copies > 1 { " each" } else { "" });
            let message = format!("piece `{name}` is on {found}, but it covers {area}{each}");
            return Err(self.error(message, cells).help(format!(
                "its shape is {}; write its name on those cells, and on no others",
                piece.shape
            )));
        }
        let times = cells.len() / area;
        *used += times;
        if *used > piece.copies {
            let message = format!(
                "piece `{name}` is on {} cells, so it is used {}, but the puzzle has {} of it",
                *used * area,
                if *used == 2 { "twice".to_owned() } else { format!("{used} times") },
                piece.copies
            );
            return Err(self.error(message, cells).help("write `_` or another name on the others"));
        }
        let is_inside = |&at: &PlacementId| {
            puzzle.placement(at).class == puzzle.class_of(id)
                && puzzle.placement(at).cells.is_subset(cells)
        };
        let mut inside = Vec::from_iter(
            cells.iter().flat_map(|cell| &by_first[cell.index()]).copied().filter(is_inside),
        );
        inside.sort_unstable();
        let found = match times {
            1 => inside.first().map(|&placement| (vec![placement], 1)),
            _ => divide(puzzle, id, cells, &inside)?,
        };
        found.ok_or_else(|| {
            let error = self.error(format!("piece `{name}` has the wrong shape"), cells);
            misfit_help(puzzle, id, error, |back| back.is_subset(cells))
        })
    }

    fn error(&self, message: String, cells: &CellSet) -> Error {
        self.pasted.error(message, cells.iter().map(|cell| self.words[cell.index()].span()))
    }
}

/// The tiling of `cells` by `placements` that flips the piece least, and how many were compared.
fn divide(
    puzzle: &Puzzle,
    piece: PieceId,
    cells: &CellSet,
    placements: &[PlacementId],
) -> Result<Option<(Vec<PlacementId>, usize)>, Error> {
    let mut builder = Problem::builder();
    let mut item =
        |cell| cells.contains(cell).then(|| builder.primary(puzzle.board().cell_name(cell)));
    let items: Vec<_> = puzzle.board().cells().map(&mut item).collect();
    for &placement in placements {
        let covered = puzzle.placement(placement).cells.iter();
        builder.option(covered.filter_map(|cell| items[cell.index()]))?;
    }
    let mut tilings: Vec<Vec<PlacementId>> = Vec::new();
    let tiling =
        |chosen: &[OptionId]| chosen.iter().map(|option| placements[option.index()]).collect();
    let (problem, solver) = (builder.build(), Solver::new().wanting(READINGS as u64));
    let search = solver.budget(READING_BUDGET).visit(&problem, |chosen| {
        tilings.push(tiling(chosen));
        if tilings.len() < READINGS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    if search.is_err() && tilings.is_empty() {
        tilings.extend(Solver::new().first(&problem)?.as_deref().map(tiling));
    }
    let flips =
        |tiling: &[PlacementId]| tiling.iter().filter(|&&p| puzzle.is_flipped(piece, p)).count();
    let best = tilings.iter().min_by_key(|&tiling| (flips(tiling), tiling));
    Ok(best.map(|best| (best.clone(), tilings.len() + usize::from(search.is_err()))))
}
