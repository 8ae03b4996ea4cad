//! How often each piece covers each cell, and how often it is turned over.
//!
//! Both follow from how many solutions use each placement, which the graph tells without listing
//! them. Only the flips of mirror twins do not add up over placements, and need a tally.

use std::sync::Mutex;

use crate::{CellId, Choice, Encoding, Meaning, PieceId, Puzzle, is_real_date, listed};
use crate::{twin_flips, vary};
use dlx_cover::{Count, Error, Graph, NoRoom, OptionId, Solver, locked};

/// Where the pieces lie, over all the solutions of a question.
#[derive(Clone, Debug)]
pub struct Usage<'p> {
    /// The puzzle that was asked.
    pub puzzle: &'p Puzzle,
    /// How many solutions there are.
    pub solutions: Count,
    /// One for each class, in the file's order.
    pub pieces: Vec<PieceUsage>,
}

/// The usage of a piece, together with those that can stand in for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceUsage {
    /// The first of them.
    pub piece: PieceId,
    /// For each cell, the solutions in which one of them covers it.
    pub cells: Vec<Count>,
    /// How many of them are turned over, summed over the solutions.
    pub flipped: Count,
}

impl PieceUsage {
    /// The first of the cells that it covers most often.
    pub fn favourite(&self) -> CellId {
        let most = self.cells.iter().max();
        CellId::new(self.cells.iter().position(|count| Some(count) == most).unwrap_or(0))
    }
}

impl<'p> Usage<'p> {
    /// The usage over the solutions of an encoding. In an encoding for all dates, only real dates count.
    pub fn of(encoding: &Encoding<'p>, solver: &Solver) -> Result<Self, Error> {
        let (puzzle, clashes) = (encoding.puzzle(), clashes(encoding));
        let ask = |totals: &Mutex<Sums>, graph| {
            // These sums are kept apart until they are complete, because a graph that runs out of memory
            // is split and asked again.
            let mut sums = Sums::new(encoding);
            sums.add_real(encoding, graph, &clashes)?;
            locked(totals).merge(&sums);
            Ok(())
        };
        let totals = solver.ask(encoding.problem(), || Mutex::new(Sums::new(encoding)), ask)?;
        let Sums { solutions, options, twin_flips } = &*locked(&totals);

        let classes = puzzle.classes().iter().zip(twin_flips);
        let mut pieces: Vec<PieceUsage> = classes
            .map(|(class, flips)| PieceUsage {
                piece: class.pieces[0],
                cells: vec![Count::default(); puzzle.board().area()],
                flipped: flips.clone(),
            })
            .collect();
        let mut add = |placement, count: &Count, is_flipped: bool| {
            let placement = puzzle.placement(placement);
            let usage = &mut pieces[placement.class.index()];
            placement.cells.iter().for_each(|cell| usage.cells[cell.index()] += count);
            if is_flipped {
                usage.flipped += count;
            }
        };
        for (option, count) in encoding.problem().options().zip(options) {
            if let Choice::Place(id) = encoding.choice(option) {
                let placement = puzzle.placement(id);
                add(id, count, placement.mirrored && encoding.twins_of(placement.class).is_none());
            }
        }
        for placed in encoding.placed() {
            add(placed.placement, solutions, puzzle.is_flipped(placed.piece, placed.placement));
        }
        Ok(Self { puzzle, solutions: solutions.clone(), pieces })
    }

    /// The percentage of the solutions that `count` is.
    pub fn percent(&self, count: &Count) -> f64 {
        let [part, whole] = Count::in_proportion([count, &self.solutions]);
        if count.is_zero() { 0.0 } else { 100.0 * part / whole }
    }

    /// The names of a piece and of those that can stand in for it.
    pub fn names(&self, usage: &PieceUsage) -> String {
        let class = self.puzzle.class(self.puzzle.class_of(usage.piece));
        listed(class.pieces.iter().map(|&piece| &self.puzzle.piece(piece).name))
    }
}

/// The option of a day, and those of the months that lack it.
type Clash = (OptionId, Vec<OptionId>);

fn clashes(encoding: &Encoding) -> Vec<Clash> {
    if !encoding.is_of_dates() {
        return Vec::new();
    }
    let meanings = || {
        let meaning = |label| encoding.puzzle().board().label(label).meaning;
        encoding.marked().iter().copied().zip(encoding.open_labels(encoding.marked()).map(meaning))
    };
    let clash = |(option, meaning)| {
        let Meaning::Day(day) = meaning else { return None };
        let lacks = |meaning| matches!(meaning, Meaning::Month(month) if !is_real_date(month, day));
        let months: Vec<OptionId> = meanings().filter(|m| lacks(m.1)).map(|m| m.0).collect();
        (!months.is_empty()).then_some((option, months))
    };
    meanings().filter_map(clash).collect()
}

/// The figures that can be summed over the graphs of a search.
struct Sums {
    solutions: Count,
    /// The solutions that use each option.
    options: Vec<Count>,
    /// By class; zero for one without mirror twins.
    twin_flips: Vec<Count>,
}

impl Sums {
    fn new(encoding: &Encoding) -> Self {
        Self {
            solutions: Count::default(),
            options: vec![Count::default(); encoding.problem().option_count()],
            twin_flips: vec![Count::default(); encoding.puzzle().classes().len()],
        }
    }

    /// Adds the solutions that have none of the clashes.
    fn add_real(
        &mut self,
        encoding: &Encoding,
        mut graph: Graph,
        clashes: &[Clash],
    ) -> Result<(), NoRoom> {
        for (day, months) in clashes {
            let [mut with_day, without] = graph.divide(*day)?;
            for &month in months {
                [_, with_day] = with_day.divide(month)?;
            }
            self.add(encoding, &with_day)?;
            graph = without;
        }
        self.add(encoding, &graph)
    }

    fn add(&mut self, encoding: &Encoding, graph: &Graph) -> Result<(), NoRoom> {
        let solutions = graph.count();
        if solutions.is_zero() {
            return Ok(());
        }
        self.solutions += &solutions;
        graph.add_usage(&mut self.options)?;
        for (class, hands) in encoding.twins() {
            // The mirrored placements are the low half of a key, and the others the high half.
            let mark = |option| match encoding.placement(option) {
                Some(lying) if lying.class == *class && lying.mirrored => 1,
                Some(lying) if lying.class == *class && vary(hands) => 1u64 << 32,
                _ => 0,
            };
            for (key, count) in graph.tally_by(mark)? {
                let flips = twin_flips(hands, [(key >> 32) as usize, key as u32 as usize]);
                self.twin_flips[class.index()] += &count.times(&(flips as u64).into());
            }
        }
        Ok(())
    }

    fn merge(&mut self, other: &Self) {
        self.solutions += &other.solutions;
        let ours = self.options.iter_mut().chain(&mut self.twin_flips);
        ours.zip(other.options.iter().chain(&other.twin_flips))
            .for_each(|(sum, more)| *sum += more);
    }
}
