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
use super::{Puzzle, Solution};
use dlx_cover::{OptionId, Problem};

/// How many more pieces of a class a solution places: of those that are face up in its unmirrored
/// placements, and of their mirror twins.
pub type Hands = [RangeInclusive<usize>; 2];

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
        let covered: CellSet = placed.iter().map(|placed| placed.cells(puzzle)).collect();

        let mut matrix = Matrix::new(puzzle, &covered | &board.cells_of(&fixed_open));
        matrix
            .add_pieces(&hands, (board.area() - puzzle.open_area()).saturating_sub(covered.len()));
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
            // No option has this item, so that no search has to find out.
            matrix.item(Item::Open, "nowhere".to_owned(), 1, 1);
        }
        let twins =
            puzzle.class_ids().zip(hands).filter(|(_, [_, back])| *back.end() > 0).collect();
        let Matrix { builder, items, choices, .. } = matrix;
        let (problem, placed) = (builder.build(), placed.to_vec());
        Ok(Self { puzzle, problem, items, choices, marked, fixed_open, placed, twins })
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

    /// What each item stands for, by its index.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// What an option stands for.
    pub fn choice(&self, option: OptionId) -> Choice {
        self.choices[option.index()]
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
        let marked = chosen.iter().filter_map(|&option| match self.choice(option) {
            Choice::Place(_) | Choice::Gap(_) => None,
            Choice::Open(label) => Some(label),
        });
        self.fixed_open.iter().copied().chain(marked)
    }

    /// The solution that the chosen options stand for, with the pieces placed beforehand.
    pub fn solution(&self, chosen: &[OptionId]) -> Solution<'p> {
        let open: Vec<LabelId> = self.open_labels(chosen).collect();
        let placements: Vec<PlacementId> = self.placements(chosen).collect();
        Solution::new(self.puzzle, &open, &self.placed, &placements)
    }

    /// The pieces of a class that are still to be placed.
    pub fn unplaced(&self, class: ClassId) -> Hands {
        unplaced(self.puzzle, &self.placed, class)
    }

    /// The classes that have unplaced mirror twins, whose flips do not add up over placements.
    pub fn twins(&self) -> &[(ClassId, Hands)] {
        &self.twins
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
        flips + self.placed.iter().filter(|p| self.puzzle.is_flipped(p.piece, p.placement)).count()
    }
}

/// The fewest pieces that turn over to fill so many unmirrored and mirrored placements. Unless the
/// hands [`vary`], the second number settles it, and the first is ignored.
pub fn twin_flips(hands: &Hands, lying: [usize; 2]) -> usize {
    // Each placement of a hand too many or too few turns one piece over.
    let off = |hand: usize| {
        lying[hand].abs_diff(lying[hand].clamp(*hands[hand].start(), *hands[hand].end()))
    };
    off(1).max(if vary(hands) { off(0) } else { 0 })
}

/// Whether the number of pieces is a range.
pub fn vary(hands: &Hands) -> bool {
    hands.iter().any(|hand| hand.start() < hand.end())
}

fn unplaced(puzzle: &Puzzle, placed: &[Placed], class: ClassId) -> Hands {
    let mut hands = [(0, 0); 2];
    for &id in &puzzle.class(class).pieces {
        let (piece, placed) = (puzzle.piece(id), placed.iter().filter(|p| p.piece == id).count());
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
