//! The symmetries of a puzzle, and of the problem for one of its positions.
//!
//! A *symmetry* is a turn or reflection of the grid that maps onto themselves the board, its
//! optional cells and the set of pieces, in which mirror twins may change places. One of a position
//! also keeps its open cells and its placed pieces. So it takes solutions to solutions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::piece::class_key;
use super::{Board, CellId, CellSet, ClassId, Encoding, Item, Placed, Point, Puzzle, Shape};

/// A symmetry of a puzzle, as what becomes of each cell and each class of pieces.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symmetry {
    cells: Vec<CellId>,
    classes: Vec<ClassId>,
}

impl Symmetry {
    /// The image of some cells.
    pub fn image(&self, cells: CellSet) -> CellSet {
        cells.iter().map(|cell| self.cells[cell.index()]).collect()
    }

    /// The image of a class: itself, or that of its mirror images.
    pub fn class(&self, class: ClassId) -> ClassId {
        self.classes[class.index()]
    }
}

impl Puzzle {
    /// All the symmetries, the identity first. Those that move everything alike count as one.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let mut all = Vec::new();
        for reflects in [false, true] {
            let motions = motions(&self.board, reflects);
            let classes = match reflects && !motions.is_empty() {
                true => self.mirror_classes(),
                false => Some(self.class_ids().collect()),
            };
            let Some(classes) = classes else { continue };
            all.extend(
                motions.into_iter().map(|cells| Symmetry { cells, classes: classes.clone() }),
            );
        }
        all.retain(|symmetry| symmetry.image(self.board.optional()) == self.board.optional());
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Those of the [`symmetries`](Self::symmetries) that map some pieces onto each other.
    pub fn symmetries_keeping(&self, placed: &[Placed]) -> Vec<Symmetry> {
        let placed: FxHashSet<_> =
            placed.iter().map(|placed| (self.class_of(placed.piece), placed.cells(self))).collect();
        let keeps = |symmetry: &Symmetry| {
            let image = |&(class, cells)| (symmetry.class(class), symmetry.image(cells));
            placed.iter().all(|piece| placed.contains(&image(piece)))
        };
        self.symmetries().into_iter().filter(keeps).collect()
    }

    /// The class of each class's mirror images, if each has one with the same copies.
    fn mirror_classes(&self) -> Option<Vec<ClassId>> {
        let copies = |id| {
            let class = self.class(id);
            let is_limited = class.pieces.iter().all(|&piece| !self.piece(piece).is_unlimited);
            (class.required, is_limited.then_some(class.copies))
        };
        let key = |id| (class_key(&self.class(id).forms), copies(id));
        let by_key: FxHashMap<_, ClassId> = self.class_ids().map(|id| (key(id), id)).collect();
        let twin = |id| {
            let forms: Vec<Shape> = self.class(id).forms.iter().map(Shape::mirrored).collect();
            by_key.get(&(class_key(&forms), copies(id))).copied()
        };
        self.class_ids().map(twin).collect()
    }
}

/// The image of each cell in each rotation, or each reflection, that maps the board onto itself.
fn motions(board: &Board, reflects: bool) -> Vec<Vec<CellId>> {
    let grid = board.grid();
    let points: Vec<Point> = board.cells().map(|cell| board.point(cell)).collect();
    let corner = grid.corner(&points);
    let moved = |points: &[Point], motion: &dyn Fn(Point) -> Point| -> Vec<Point> {
        let images: Vec<Point> = points.iter().copied().map(motion).collect();
        let shift = corner - grid.corner(&images);
        images.into_iter().map(|point| point + shift).collect()
    };
    let start = moved(&points, &|point| if reflects { grid.mirror(point) } else { point });
    let cells = |points: Vec<Point>| points.into_iter().map(|at| board.cell_at(at)).collect();
    grid.turned(start, |points, turn| moved(points, &turn)).into_iter().filter_map(cells).collect()
}

impl Encoding<'_> {
    /// The symmetries of the position, each as the index of the image of each item. A problem for a
    /// whole table has only the identity, for each row has its own.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        let (puzzle, items) = (self.puzzle(), self.items());
        if !self.marked().is_empty() {
            return vec![(0..items.len()).collect()];
        }
        let open = puzzle.board().cells_of(&self.open_labels(&[]).collect::<Vec<_>>());
        let index: FxHashMap<Item, usize> = items.iter().copied().zip(0..).collect();
        let bounds = |at: usize| self.problem().items().get(at).map(|item| (item.least, item.most));
        let permutation = |symmetry: Symmetry| {
            let image = |(at, &item): (usize, &Item)| {
                let image = match item {
                    Item::Cell(cell) => Item::Cell(symmetry.cells[cell.index()]),
                    Item::Class(class) => Item::Class(symmetry.class(class)),
                    other => other,
                };
                index.get(&image).copied().filter(|&image| bounds(image) == bounds(at))
            };
            items.iter().enumerate().map(image).collect()
        };
        let symmetries = puzzle.symmetries_keeping(self.placed()).into_iter();
        symmetries.filter(|symmetry| symmetry.image(open) == open).filter_map(permutation).collect()
    }
}
