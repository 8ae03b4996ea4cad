//! Why a position has no solution.

use rustc_hash::FxHashSet;

use super::Numbering;
use super::solve::{Ways, Which, unless_too_long};
use crate::areas::subset_sums;
use crate::placed::copies_among;
use crate::text::counted;
use crate::{Board, CellId, CellSet, Encoding, Flips, LabelId, PieceId, Placed, Puzzle, listed};
use dlx_cover::{Error, Solver};

/// The budget of work for searching one variation of the position.
const PATIENCE: u64 = 2_000_000_000;
/// The budget of work for a proof by arithmetic, unless one is known to exist.
const PROVING: u64 = 30_000_000;

/// One reason why the pieces cannot be placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// These cells are separate from the rest, and no choice of the pieces left fills them.
    CutOff(CellSet),
    /// No piece that is left can cover these cells.
    Uncoverable(CellSet),
    /// There is no room for this piece.
    NoRoom(PieceId),
    /// There would be so many solutions if every piece could be turned over.
    NeedsFlip(Ways),
    /// Removing these placed pieces would leave so many solutions. None of them can be kept.
    Misplaced(Vec<Placed>, Ways),
    /// There is no solution even with no piece placed.
    NeverSolvable,
    /// Numbers written in the cells prove it.
    Numbered(Numbering),
}

impl Obstacle {
    /// The reason in words.
    pub fn explain(&self, puzzle: &Puzzle) -> String {
        let names =
            |cells: &CellSet| listed(cells.iter().map(|cell| puzzle.board().cell_name(cell)));
        match self {
            Obstacle::CutOff(cells) if cells.len() == 1 => {
                format!("{} is cut off, and no piece can cover it", names(cells))
            }
            Obstacle::CutOff(cells) => {
                let area = counted(cells.len(), "cell");
                format!("{} are cut off, and no pieces fill those {area}", names(cells))
            }
            Obstacle::Uncoverable(cells) => format!("no piece can cover {}", names(cells)),
            Obstacle::NoRoom(piece) => {
                format!("there is no room for {}", puzzle.piece(*piece).name)
            }
            Obstacle::NeedsFlip(ways) => {
                let (verb, each) = if ways.is_one() { ("is", "") } else { ("are", "each ") };
                let rule = match puzzle.pieces().iter().any(|piece| piece.flip) {
                    true => " of a piece that may not turn over",
                    false => "",
                };
                let ways = ways.spelled("solution");
                format!("there {verb} {ways}, {each}needing a flip{rule}")
            }
            Obstacle::Misplaced(placed, ways) => {
                let name = |placed: &Placed| match puzzle.piece(placed.piece) {
                    piece if piece.copies == 1 => piece.name.clone(),
                    _ => placed.to_text(puzzle),
                };
                let (verb, them) = if placed.len() == 1 { ("is", "it") } else { ("are", "them") };
                let (names, ways) = (listed(placed.iter().map(name)), ways.spelled("way"));
                format!("{names} {verb} to blame: taking {them} back leaves {ways} to finish")
            }
            Obstacle::Numbered(Numbering { board, argument }) => {
                let board = board.join("\n    ");
                format!("number the cells like this:\n\n    {board}\n\n  {argument}")
            }
            Obstacle::NeverSolvable => "there is no solution from an empty board either".to_owned(),
        }
    }
}

/// The reasons that can be found, for a position in which the solver has just found no solution.
pub fn obstacles(
    encoding: &Encoding<'_>,
    open: &[LabelId],
    solver: &Solver,
) -> Result<Vec<Obstacle>, Error> {
    let (puzzle, placed) = (encoding.puzzle(), encoding.placed());
    let variations = Variations { open, solver };
    let prover =
        solver.clone().budget(if solver.watcher().is_refuted() { u64::MAX } else { PROVING });
    let sight = on_sight(encoding);
    let is_evident = sight.is_some() || puzzle.flaw().is_some();
    let mut found = Vec::from_iter(
        variations.with_any_flips(puzzle, placed)?.map(Obstacle::NeedsFlip).or(sight),
    );
    if !placed.is_empty() {
        match variations.is_solvable(puzzle, &[])? {
            Some(true) => found.extend(variations.misplaced(puzzle, placed)?),
            Some(false) => found.push(Obstacle::NeverSolvable),
            None => {}
        }
    }
    if !is_evident && (placed.is_empty() || found.is_empty()) {
        let proof = prover.refute(encoding.problem())?;
        found.extend(proof.map(|proof| Obstacle::Numbered(Numbering::new(encoding, &proof))));
    }
    Ok(found)
}

/// Searches of other positions with the same open cells.
struct Variations<'s> {
    open: &'s [LabelId],
    solver: &'s Solver,
}

impl Variations<'_> {
    /// `None` if it would take too long to tell.
    fn is_solvable(&self, puzzle: &Puzzle, placed: &[Placed]) -> Result<Option<bool>, Error> {
        let Ok(encoding) = Encoding::of_labels(puzzle, self.open, placed) else { return Ok(None) };
        let first = self.solver.clone().budget(PATIENCE).first(encoding.problem());
        Ok(unless_too_long(first)?.map(|first| first.is_some()))
    }

    /// `None` unless there is known to be a solution.
    fn ways(&self, puzzle: &Puzzle, placed: &[Placed]) -> Result<Option<Ways>, Error> {
        match (self.is_solvable(puzzle, placed)?, Encoding::of_labels(puzzle, self.open, placed)) {
            (Some(true), Ok(encoding)) => {
                Ways::count(&encoding, Which::All, self.solver, 1).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn with_any_flips(&self, puzzle: &Puzzle, placed: &[Placed]) -> Result<Option<Ways>, Error> {
        let Some(free) = puzzle.with_flips(&Flips::All).ok().filter(|free| free != puzzle) else {
            return Ok(None);
        };
        // Placements are numbered anew.
        let same = |old: &Placed| {
            let mut placements = free.placements_of(free.class_of(old.piece));
            let placement =
                placements.find(|&new| free.placement(new).cells == *old.cells(puzzle))?;
            Some(Placed { piece: old.piece, placement })
        };
        self.ways(&free, &placed.iter().filter_map(same).collect::<Vec<_>>())
    }

    /// Each piece whose removal alone gives a solution; if there is none, a minimal set of pieces to remove.
    fn misplaced(&self, puzzle: &Puzzle, placed: &[Placed]) -> Result<Vec<Obstacle>, Error> {
        let mut found = Vec::new();
        for &suspect in placed {
            let others: Vec<Placed> = placed.iter().copied().filter(|&p| p != suspect).collect();
            let ways = self.ways(puzzle, &others)?;
            found.extend(ways.map(|ways| Obstacle::Misplaced(vec![suspect], ways)));
        }
        if found.is_empty() {
            let (mut kept, mut removed) = (Vec::new(), Vec::new());
            for &next in placed {
                kept.push(next);
                if self.is_solvable(puzzle, &kept)? != Some(true) {
                    removed.extend(kept.pop());
                }
            }
            found.extend(self.ways(puzzle, &kept)?.map(|ways| Obstacle::Misplaced(removed, ways)));
        }
        Ok(found)
    }
}

/// What a player could see without trying any piece.
fn on_sight(encoding: &Encoding<'_>) -> Option<Obstacle> {
    let (puzzle, board) = (encoding.puzzle(), encoding.puzzle().board());
    let free = board.cells().collect::<CellSet>() - encoding.taken();
    let fitting = || encoding.problem().options().filter_map(|option| encoding.placement(option));
    let placed = |id| copies_among(encoding.placed(), id);
    let unplaced = puzzle
        .piece_ids()
        .flat_map(|id| std::iter::repeat_n(id, puzzle.piece(id).copies - placed(id)));
    let unplaced: Vec<PieceId> = unplaced.collect();

    let uncoverable =
        &free - board.optional() - &fitting().map(|placement| &placement.cells).collect();
    let is_hopeless = |region: &CellSet| {
        let inside = || fitting().filter(move |placement| placement.cells.intersects(region));
        // A piece in several parts can reach into a region from outside.
        if inside().any(|placement| !placement.cells.is_subset(region)) {
            return false;
        }
        let classes: FxHashSet<_> = inside().map(|placement| placement.class).collect();
        let usable = unplaced.iter().map(|&id| puzzle.class_of(id));
        let usable = usable.filter(|class| classes.contains(class));
        let areas = usable.map(|class| puzzle.class(class).area());
        let least = (region - board.optional()).len();
        region.intersects(&uncoverable)
            || !subset_sums(region.len(), areas)[least..].contains(&true)
    };
    let mut regions = regions(board, &free);
    // The largest region is what the others are cut off from.
    regions.sort_by_key(|region| region.len());
    regions.pop();
    let lacks_room = |&id: &PieceId| {
        placed(id) < puzzle.piece(id).required && fitting().all(|p| p.class != puzzle.class_of(id))
    };
    (regions.into_iter().find(is_hopeless).map(Obstacle::CutOff))
        .or_else(|| unplaced.iter().copied().find(lacks_room).map(Obstacle::NoRoom))
        .or_else(|| (!uncoverable.is_empty()).then_some(Obstacle::Uncoverable(uncoverable)))
}

/// Splits cells into connected components.
fn regions(board: &Board, cells: &CellSet) -> Vec<CellSet> {
    let mut is_left = Vec::from_iter(board.cells().map(|cell| cells.contains(cell)));
    let region = |seed: CellId| {
        let mut edge = Vec::from_iter(std::mem::take(&mut is_left[seed.index()]).then_some(seed));
        CellSet::from_iter(std::iter::from_fn(|| {
            let cell = edge.pop()?;
            edge.extend(
                board.neighbours(cell).filter(|other| std::mem::take(&mut is_left[other.index()])),
            );
            Some(cell)
        }))
    };
    cells.iter().map(region).filter(|region| !region.is_empty()).collect()
}
