//! Building the problem of an [`Encoding`](super::Encoding).

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{Choice, Hands, Item};
use crate::{CellSet, ClassId, Group, LabelId, Point, Puzzle};
use dlx_cover::{ItemId, OptionId, Problem, ProblemBuilder};

/// A problem under construction.
pub(super) struct Matrix<'p> {
    puzzle: &'p Puzzle,
    pub builder: ProblemBuilder,
    pub items: Vec<Item>,
    pub choices: Vec<Choice>,
    /// The cells that are left out, because they are open or covered already.
    pub taken: CellSet,
    cell_items: Vec<Option<ItemId>>,
}

impl<'p> Matrix<'p> {
    pub fn new(puzzle: &'p Puzzle, taken: CellSet) -> Self {
        let choices = Vec::with_capacity(puzzle.placements().len() + puzzle.board().labels().len());
        let builder = Problem::builder();
        Self { puzzle, builder, items: Vec::new(), choices, taken, cell_items: Vec::new() }
    }

    pub fn item(&mut self, item: Item, name: String, fewest: usize, most: usize) -> ItemId {
        self.items.push(item);
        self.builder.bounded(name, fewest as u32..=most as u32)
    }

    /// Adds an option for its `owner`, if any, and these cells, unless one of them is taken.
    fn option(
        &mut self,
        choice: Choice,
        owner: Option<ItemId>,
        cells: &CellSet,
    ) -> Option<OptionId> {
        if cells.intersects(&self.taken) {
            return None;
        }
        let cells = cells.iter().filter_map(|cell| self.cell_items[cell.index()]);
        let option = self.builder.option(owner.into_iter().chain(cells));
        self.choices.push(choice);
        Some(option.expect("the limits on puzzles are within the limits on problems"))
    }

    /// Adds the items for the cells and for the classes that have pieces left, and the options for
    /// placements and gaps. `room` is the number of cells that are neither covered nor to stay open.
    pub fn add_pieces(&mut self, hands: &[Hands], room: usize) {
        let (puzzle, board) = (self.puzzle, self.puzzle.board());
        let (mut classes, mut least_area, mut most_area) = (Vec::new(), 0, 0);
        let may_go_uncounted = may_go_uncounted(puzzle);
        for (class, [face, back]) in puzzle.class_ids().zip(hands) {
            let (area, fewest) = (puzzle.class(class).area(), face.start() + back.start());
            let most = (face.end() + back.end()).min(fewest.max(room / area));
            least_area += fewest * area;
            most_area += most * area;
            // An item for pieces that cannot run out would only stop equal subproblems from merging.
            let is_endless = fewest == 0 && most == room / area && most > 1 && *back.end() == 0;
            if is_endless && may_go_uncounted(class) {
                classes.push((class, None));
            } else if most > 0 {
                let name = puzzle.first_of(class).name.clone();
                classes.push((class, Some(self.item(Item::Class(class), name, fewest, most))));
            }
        }
        self.builder.hint_pieces(classes.iter().filter_map(|&(_, item)| item));
        for cell in board.cells() {
            let free = !self.taken.contains(cell);
            let item = free.then(|| self.item(Item::Cell(cell), board.cell_name(cell), 1, 1));
            self.cell_items.push(item);
        }
        for &(class, item) in &classes {
            for id in puzzle.placements_of(class) {
                self.option(Choice::Place(id), item, &puzzle.placement(id).cells);
            }
        }

        let optional = board.optional() - &self.taken;
        let most = room.saturating_sub(least_area).min(optional.len());
        if most > 0 {
            // The number of gaps follows from the pieces, but knowing it ends a search early.
            let is_known = classes.iter().all(|(_, item)| item.is_some());
            let fewest = room.saturating_sub(most_area).min(most);
            let item = is_known.then(|| self.item(Item::Gaps, "gaps".to_owned(), fewest, most));
            for cell in optional.iter() {
                self.option(Choice::Gap(cell), item, &[cell].into_iter().collect());
            }
        }
    }

    /// Adds an item for each group among the labels, and the labels as its options.
    pub fn add_groups(&mut self, labels: &[LabelId]) -> Vec<OptionId> {
        let board = self.puzzle.board();
        let mut items = BTreeMap::new();
        for group in Group::ALL {
            if labels.iter().any(|&label| board.label(label).meaning.group() == group) {
                items.insert(group, self.item(Item::Group(group), group.name().to_owned(), 1, 1));
            }
        }
        self.add_labels(labels, |group| items[&group])
    }

    /// Adds an option for each of the labels that is small enough to stay open.
    pub fn add_labels(
        &mut self,
        labels: &[LabelId],
        owner: impl Fn(Group) -> ItemId,
    ) -> Vec<OptionId> {
        let (board, open_area) = (self.puzzle.board(), self.puzzle.open_area());
        let labels =
            BTreeSet::from_iter(labels.iter().copied()).into_iter().map(|id| (id, board.label(id)));
        labels
            .filter(|(_, label)| label.cells.len() <= open_area)
            .filter_map(|(id, label)| {
                self.option(Choice::Open(id), Some(owner(label.meaning.group())), &label.cells)
            })
            .collect()
    }
}

/// Whether a class can do without an item. Its options must then differ from all others in their
/// cells, because a symmetry finds the image of an option by its items.
fn may_go_uncounted(puzzle: &Puzzle) -> impl Fn(ClassId) -> bool {
    let mut classes: FxHashMap<&[Point], usize> = FxHashMap::default();
    for class in puzzle.classes().iter().filter(|_| puzzle.has_ranges()) {
        class.forms.iter().for_each(|form| *classes.entry(form.points()).or_default() += 1);
    }
    move |class| {
        let class = puzzle.class(class);
        let is_like_a_gap = class.area() == 1 && !puzzle.board().optional().is_empty();
        // With wrapping or colours, a symmetry lists the image of each option explicitly.
        puzzle.has_hidden_turns()
            || !is_like_a_gap
                && class.forms.iter().all(|form| classes.get(form.points()) == Some(&1))
    }
}
