//! The symmetries of a puzzle, and of the problem for one of its positions.
//!
//! A *symmetry* is a rotation or reflection of the grid, with any shift along a wrapped side, that
//! preserves the board, its optional cells, its colours and the set of pieces. If it maps the forms
//! of one piece to those of another, as with mirror twins, it swaps those pieces. A symmetry of a
//! position also preserves its open cells and its placed pieces, so it maps solutions to solutions.

use dlx_cover::OptionId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::Motion;
use super::piece::class_key;
use super::{Board, CellId, CellSet, Choice, ClassId, Encoding, Item, Placed, Placement};
use super::{PlacementId, Point, Puzzle, Shape};

/// A symmetry of a puzzle, as what becomes of each cell and each class of pieces.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symmetry {
    cells: Vec<CellId>,
    classes: Vec<ClassId>,
    /// The image of each placement. It is empty if class and cells identify a placement.
    placements: Vec<PlacementId>,
}

impl Symmetry {
    /// The image of some cells.
    pub fn image(&self, cells: &CellSet) -> CellSet {
        cells.iter().map(|cell| self.cells[cell.index()]).collect()
    }

    /// The image of a class: itself, or one with the images of its forms.
    pub fn class(&self, class: ClassId) -> ClassId {
        self.classes[class.index()]
    }
}

impl Puzzle {
    /// All the symmetries, the identity first. Those that move everything alike count as one.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let (board, mut all) = (&self.board, Vec::new());
        let all_rotate = self.pieces.iter().all(|piece| piece.rotate);
        let listed = if self.has_hidden_turns() { self.placements.len() } else { 0 };
        let ids = || (0..listed).map(PlacementId::new);
        let key = |id| (self.placement(id).class, self.form(id), self.placement(id).anchor);
        let known: FxHashMap<_, _> = ids().map(|id| (key(id), id)).collect();
        for reflects in [false, true] {
            // If every piece may rotate, rotations fix each class and all reflections map them alike.
            let mut classes = (all_rotate && !reflects).then(|| Some(self.class_ids().collect()));
            for motion in board.grid().motions(reflects) {
                classes.take_if(|_| !all_rotate);
                for (shift, cells) in shifts(board, &motion) {
                    let Some(classes): &Option<Vec<_>> =
                        classes.get_or_insert_with(|| self.class_images(&motion))
                    else {
                        break;
                    };
                    let image = |id: PlacementId| {
                        let first =
                            self.points(id).map(|point| motion.apply(point) + shift).min()?;
                        let class = classes[self.placement(id).class.index()];
                        let form = self.form(id).moved(|point| motion.apply(point));
                        known.get(&(class, &form, board.cell_at(board.wrapped(first))?)).copied()
                    };
                    // A piece without copies may have no image.
                    let placements = ids().map(|id| image(id).unwrap_or(id)).collect();
                    all.push(Symmetry { cells, classes: classes.clone(), placements });
                }
            }
        }
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Roughly how many images of cells and placements the shifts of a wrapped board add to the
    /// [`symmetries`](Self::symmetries).
    pub(super) fn size_of_shifts(&self) -> usize {
        let (board, wrap) = (&self.board, self.board.wrap());
        let shifts = if wrap.rows { board.height() } else { 1 }
            * if wrap.columns { board.width() } else { 1 };
        8 * (shifts - 1) * (board.area() + self.placements.len())
    }

    /// The [`symmetries`](Self::symmetries) that map the `placed` pieces onto each other.
    pub(crate) fn symmetries_keeping(&self, placed: &[Placed]) -> Vec<Symmetry> {
        let placed: FxHashSet<_> = placed
            .iter()
            .map(|placed| (self.class_of(placed.piece), placed.cells(self).clone()))
            .collect();
        let keeps = |symmetry: &Symmetry| {
            let image = |(class, cells): &(_, _)| (symmetry.class(*class), symmetry.image(cells));
            placed.iter().all(|piece| placed.contains(&image(piece)))
        };
        self.symmetries().into_iter().filter(keeps).collect()
    }

    /// The image of each class under a motion: the class with the moved forms and the same copies. If
    /// several classes match, they are paired in order. None if some class has no image.
    fn class_images(&self, motion: &Motion) -> Option<Vec<ClassId>> {
        let key = |id, forms: &[Shape]| {
            let class = self.class(id);
            (class_key(forms), class.required, (!class.is_unlimited).then_some(class.copies))
        };
        let (mut alike, mut ranks) = (FxHashMap::<_, Vec<ClassId>>::default(), Vec::new());
        for id in self.class_ids() {
            let alike = alike.entry(key(id, &self.class(id).forms)).or_default();
            ranks.push(alike.len());
            alike.push(id);
        }
        let image = |id: ClassId| {
            let forms = Vec::from_iter(
                self.class(id).forms.iter().map(|form| form.moved(|it| motion.apply(it))),
            );
            let image =
                alike.get(&key(id, &forms)).and_then(|alike| alike.get(ranks[id.index()]).copied());
            if self.class(id).copies == 0 { Some(id) } else { image }
        };
        self.class_ids().map(image).collect()
    }
}

/// Each shift after which a motion maps the board onto itself, with the image of each cell.
fn shifts(board: &Board, motion: &Motion) -> impl Iterator<Item = (Point, Vec<CellId>)> {
    let (grid, wrap) = (board.grid(), board.wrap());
    let points = Vec::from_iter(board.cells().map(|cell| board.point(cell)));
    let images = Vec::from_iter(points.iter().map(|&point| motion.apply(point)));
    let back = grid.corner(&points) - grid.corner(&images);
    let sides = [
        (wrap.rows, Point::new(board.height() as i32, 0)),
        (wrap.columns, Point::new(0, board.width() as i32)),
    ];
    let is_period = |point: Point| sides.contains(&(true, point.combine(point, |at, _| at.abs())));
    let keeps_periods = sides.iter().all(|&(wraps, side)| !wraps || is_period(motion.apply(side)));
    let [rows, columns] = sides.map(|(wraps, side)| if wraps { side.row + side.column } else { 1 });
    (0..rows * columns).filter(move |_| keeps_periods).filter_map(move |at| {
        let shift = back + Point::new(at / columns, at % columns);
        let kind = |cell| (board.colour(cell), board.optional().contains(cell));
        let image = |(cell, &point)| {
            board.cell_at(board.wrapped(point + shift)).filter(|&image| kind(image) == kind(cell))
        };
        Some((shift, board.cells().zip(&images).map(image).collect::<Option<_>>()?))
    })
}

impl Encoding<'_> {
    /// The symmetries of the position, each as a permutation of the items. If items do not identify an
    /// option, the permutation of the options follows. A problem for a whole table has only the
    /// identity, because each row has its own symmetries.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        let (puzzle, items) = (self.puzzle(), self.items());
        if !self.marked().is_empty() {
            return vec![(0..items.len()).collect()];
        }
        let open = puzzle.board().cells_of(self.fixed_open());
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
            let mut images: Vec<usize> =
                items.iter().enumerate().map(image).collect::<Option<_>>()?;
            if !symmetry.placements.is_empty() {
                let options = self.option_images(&symmetry).into_iter();
                images.extend(options.map(|image| image.map_or(usize::MAX, OptionId::index)));
            }
            Some(images)
        };
        let symmetries = puzzle.symmetries_keeping(self.placed()).into_iter();
        symmetries
            .filter(|symmetry| symmetry.image(&open) == open)
            .filter_map(permutation)
            .collect()
    }

    /// The image of each placement and gap that has one.
    pub(super) fn option_images(&self, symmetry: &Symmetry) -> Vec<Option<OptionId>> {
        let (puzzle, options) = (self.puzzle(), self.problem().options());
        let by_choice: FxHashMap<_, _> =
            options.clone().map(|option| (self.choice(option), option)).collect();
        let placements =
            puzzle.placements().iter().zip(0..).filter(|_| symmetry.placements.is_empty());
        let by_cells: FxHashMap<_, _> =
            placements.map(|(it, at)| ((it.class, &it.cells), PlacementId::new(at))).collect();
        let image = |option| {
            let choice = match self.choice(option) {
                Choice::Place(id) if symmetry.placements.is_empty() => {
                    let Placement { class, cells, .. } = puzzle.placement(id);
                    Choice::Place(*by_cells.get(&(symmetry.class(*class), &symmetry.image(cells)))?)
                }
                Choice::Place(id) => Choice::Place(symmetry.placements[id.index()]),
                Choice::Gap(cell) => Choice::Gap(symmetry.cells[cell.index()]),
                Choice::Open(_) => return None,
            };
            by_choice.get(&choice).copied()
        };
        options.map(image).collect()
    }
}
