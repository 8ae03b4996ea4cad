//! A puzzle as an exact-cover problem.
//!
//! There is an item for each class of pieces, covered as often as the class has pieces, and one for
//! each cell. Each placement is an option: its class and its cells. A class with any number of
//! pieces needs no item. An optional cell has one more option, a *gap*, which leaves it empty. Cells
//! known to be open or covered are left out, with the placements that touch them. For a whole table,
//! each label that may stay open is one more option, and the solutions are tallied by these
//! *marked* options.

mod matrix;

use std::ops::RangeInclusive;

use self::matrix::Matrix;
use super::words::listed;
use super::{Calendar, CellId, CellSet, ClassId, Error, Group, LabelId, Placed, PlacementId};
use super::{Placement, Puzzle, Solution};
use crate::placed::{cells_under, copies_among};
use dlx_cover::{OptionId, Problem};

/// How many more pieces of a class a solution places, by handedness. The first range is for the
/// pieces drawn like the class's first member, and the second for their mirror twins.
pub(crate) type Hands = [RangeInclusive<usize>; 2];

/// Which cells a solution leaves open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Open {
    /// Exactly these labels.
    Labels(Vec<LabelId>),
    /// Any labels that fill the open area.
    Any,
    /// Any month, day and (on a weekday board) weekday; February 30 too.
    Dates,
    /// One label from each of the groups that these labels belong to.
    OneOfEachGroup(Vec<LabelId>),
}

/// What an item stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    /// The pieces of a class.
    Class(ClassId),
    /// A cell.
    Cell(CellId),
    /// The optional cells that stay empty.
    Gaps,
    /// The labels that stay open.
    Open,
    /// The one label of a group that stays open.
    Group(Group),
}

/// What an option stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    /// A piece lies here.
    Place(PlacementId),
    /// This label stays open.
    Open(LabelId),
    /// This optional cell stays empty.
    Gap(CellId),
}

/// The problem for one question about a puzzle, and the way back from its options.
#[derive(Clone, Debug)]
pub struct Encoding<'p> {
    puzzle: &'p Puzzle,
    problem: Problem,
    items: Vec<Item>,
    choices: Vec<Choice>,
    marked: Vec<OptionId>,
    fixed_open: Vec<LabelId>,
    placed: Vec<Placed>,
    taken: CellSet,
    /// The classes that have mirror twins, each with its [`unplaced`](Self::unplaced) pieces.
    twins: Vec<(ClassId, Hands)>,
}

impl<'p> Encoding<'p> {
    /// Encodes the ways to finish the position `placed`, whose pieces must not overlap or outnumber
    /// their copies, as [`Placed::parse_all`] ensures.
    pub fn new(puzzle: &'p Puzzle, open: &Open, placed: &[Placed]) -> Result<Self, Error> {
        let board = puzzle.board();
        let (fixed_open, eligible) = match open {
            Open::Labels(labels) => (fixed_labels(puzzle, labels, placed)?, Vec::new()),
            Open::Any => (Vec::new(), board.label_ids().collect()),
            Open::Dates => {
                let Calendar { months, days, weekdays } = Calendar::of(puzzle)?;
                (Vec::new(), [months, days, weekdays].concat())
            }
            Open::OneOfEachGroup(labels) => (Vec::new(), labels.clone()),
        };
        let hands: Vec<_> =
            puzzle.class_ids().map(|class| unplaced(puzzle, placed, class)).collect();
        let covered = cells_under(puzzle, placed);
        let room = (board.area() - puzzle.open_area()).saturating_sub(covered.len());

        let mut matrix = Matrix::new(puzzle, &covered | &board.cells_of(&fixed_open));
        matrix.add_pieces(&hands, room);
        let marked = match open {
            Open::Any if puzzle.open_area() == 0 => Vec::new(),
            Open::Any => {
                let (fewest, most) = puzzle.open_label_counts()?.into_inner();
                let item = matrix.item(Item::Open, "open".to_owned(), fewest, most);
                matrix.add_labels(&eligible, |_| item)
            }
            _ => matrix.add_groups(&eligible),
        };

        if puzzle.flaw().is_some() {
            // No option covers this item, so every search sees at once that there is no solution.
            matrix.item(Item::Open, "nowhere".to_owned(), 1, 1);
        }
        let twins =
            puzzle.class_ids().zip(hands).filter(|(_, [_, back])| *back.end() > 0).collect();
        let Matrix { builder, items, choices, taken, .. } = matrix;
        let (problem, placed) = (builder.build(), placed.to_vec());
        Ok(Self { puzzle, problem, items, choices, marked, fixed_open, placed, taken, twins })
    }

    /// The same for one position, in which exactly these labels stay open.
    pub(crate) fn of_labels(
        puzzle: &'p Puzzle,
        open: &[LabelId],
        placed: &[Placed],
    ) -> Result<Self, Error> {
        Self::new(puzzle, &Open::Labels(open.to_vec()), placed)
    }

    /// The puzzle that is encoded.
    pub fn puzzle(&self) -> &'p Puzzle {
        self.puzzle
    }

    /// The exact-cover problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The options that leave a label open, in the labels' order; none for [`Open::Labels`].
    pub fn marked(&self) -> &[OptionId] {
        &self.marked
    }

    /// The pieces that were on the board already.
    pub fn placed(&self) -> &[Placed] {
        &self.placed
    }

    /// The labels that are open in every solution; none in a problem for a whole table.
    pub(crate) fn fixed_open(&self) -> &[LabelId] {
        &self.fixed_open
    }

    /// The cells of those labels and of the pieces that were on the board already.
    pub(crate) fn taken(&self) -> &CellSet {
        &self.taken
    }

    /// What each item stands for, by its index.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// What an option stands for.
    pub fn choice(&self, option: OptionId) -> Choice {
        self.choices[option.index()]
    }

    /// The placement that an option stands for, if any.
    pub(crate) fn placement(&self, option: OptionId) -> Option<&'p Placement> {
        let Choice::Place(id) = self.choice(option) else { return None };
        Some(self.puzzle.placement(id))
    }

    /// The label that an option leaves open, if any.
    pub(crate) fn label(&self, option: OptionId) -> Option<LabelId> {
        let Choice::Open(label) = self.choice(option) else { return None };
        Some(label)
    }

    /// The placements among the chosen options; pieces placed beforehand are not among them.
    pub fn placements(&self, chosen: &[OptionId]) -> impl Iterator<Item = PlacementId> {
        chosen.iter().filter_map(|&option| match self.choice(option) {
            Choice::Place(placement) => Some(placement),
            Choice::Open(_) | Choice::Gap(_) => None,
        })
    }

    /// The labels that stay open with the chosen options; in reading order if those are in order.
    pub fn open_labels(&self, chosen: &[OptionId]) -> impl Iterator<Item = LabelId> {
        let marked = chosen.iter().filter_map(|&option| self.label(option));
        self.fixed_open.iter().copied().chain(marked)
    }

    /// The solution that the chosen options stand for, with the pieces placed beforehand.
    pub fn solution(&self, chosen: &[OptionId]) -> Solution<'p> {
        let open: Vec<LabelId> = self.open_labels(chosen).collect();
        let placements: Vec<PlacementId> = self.placements(chosen).collect();
        Solution::new(self.puzzle, &open, &self.placed, &placements)
    }

    /// The pieces of a class that are still to be placed.
    pub(crate) fn unplaced(&self, class: ClassId) -> Hands {
        unplaced(self.puzzle, &self.placed, class)
    }

    /// The classes that have unplaced mirror twins. Their flips are not a sum over placements, because
    /// they depend on which twin takes which placement.
    pub(crate) fn twins(&self) -> &[(ClassId, Hands)] {
        &self.twins
    }

    /// The unplaced pieces of a class, if it has mirror twins among them.
    pub(crate) fn twins_of(&self, class: ClassId) -> Option<&Hands> {
        self.twins.iter().find(|(own, _)| *own == class).map(|(_, hands)| hands)
    }

    /// [`Solution::flips`] of a whole solution, without the cost of naming its pieces.
    pub fn flips(&self, chosen: &[OptionId]) -> usize {
        let placements = || self.placements(chosen).map(|id| self.puzzle.placement(id));
        let mut flips = placements().filter(|placement| placement.mirrored).count();
        for (class, hands) in &self.twins {
            let mut lying = [0; 2];
            let own = placements().filter(|placement| placement.class == *class);
            own.for_each(|placement| lying[usize::from(placement.mirrored)] += 1);
            flips = flips - lying[1] + twin_flips(hands, lying);
        }
        flips + self.placed_flips()
    }

    /// How many of the pieces that were on the board already are turned over.
    pub(crate) fn placed_flips(&self) -> usize {
        self.placed.iter().filter(|p| self.puzzle.is_flipped(p.piece, p.placement)).count()
    }
}

/// The fewest flips with which mirror twins can fill `lying[0]` unmirrored and `lying[1]` mirrored
/// placements. Unless the hands [`vary`], `lying[1]` decides it and `lying[0]` is ignored.
pub(crate) fn twin_flips(hands: &Hands, lying: [usize; 2]) -> usize {
    // Each placement by which a handedness is above or below its range needs one flip.
    let off = |hand: usize| {
        lying[hand].abs_diff(lying[hand].clamp(*hands[hand].start(), *hands[hand].end()))
    };
    off(1).max(if vary(hands) { off(0) } else { 0 })
}

/// Whether the number of pieces is a range.
pub(crate) fn vary(hands: &Hands) -> bool {
    hands.iter().any(|hand| hand.start() < hand.end())
}

fn unplaced(puzzle: &Puzzle, placed: &[Placed], class: ClassId) -> Hands {
    let mut hands = [(0, 0); 2];
    for &id in &puzzle.class(class).pieces {
        let (piece, placed) = (puzzle.piece(id), copies_among(placed, id));
        let (fewest, most) = &mut hands[usize::from(puzzle.memberships[id.index()].mirrored)];
        *fewest += piece.required.saturating_sub(placed);
        *most += piece.copies - placed;
    }
    hands.map(|(fewest, most)| fewest..=most)
}

/// Checks labels that are to stay open, and puts them in reading order.
fn fixed_labels(
    puzzle: &Puzzle,
    labels: &[LabelId],
    placed: &[Placed],
) -> Result<Vec<LabelId>, Error> {
    let board = puzzle.board();
    let labels = super::When::of_labels(puzzle, labels.to_vec())?.labels;
    for placed in placed {
        let covered = labels.iter().map(|&label| board.label(label));
        let mut covered = covered.filter(|l| l.cells.intersects(placed.cells(puzzle))).peekable();
        if covered.peek().is_some() {
            return Err(Error::new(format!(
                "the placed piece `{}` covers {}, which must stay open",
                puzzle.piece(placed.piece).name,
                listed(covered.map(|label| &label.name))
            ))
            .help(format!("move it, or ask for another date than {}", board.describe(&labels))));
        }
    }
    Ok(labels)
}
