//! Count tables, in three steps: a [`CountJob`] makes one problem for the whole table, a solver tallies
//! it by the marked options, and [`CountJob::counts`] assigns the tally to the rows. Shards divide
//! the second step.

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::FxHashMap;

use super::Which;
use crate::open_sets::check_table_size;
use crate::{Board, Calendar, CellSet, Date, Encoding, Error, Group, LabelId};
use crate::{Item, Meaning, Open, Placed, Puzzle, is_real_date};
use dlx_cover::{self as cover, Count, OptionId, Problem, Solver, Tally};

/// Which rows a table has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// One row, for these labels.
    One(Vec<LabelId>),
    /// Each set of labels that fills the open area; sets and labels are in reading order.
    All,
    /// Each real date as month, day and perhaps weekday, in calendar order.
    Dates,
    /// Like `Dates`, with February 30 and the other impossible dates among them.
    Pairs,
    /// These calendar days, as month, day and perhaps weekday.
    Days(Vec<Date>),
}

/// A table to be counted: its rows, and the one problem whose solutions fill them all.
#[derive(Clone, Debug)]
pub struct CountJob<'p> {
    question: Question,
    encoding: Encoding<'p>,
    /// Row `r` has the labels from `starts[r]` to `starts[r + 1]`.
    labels: Vec<LabelId>,
    starts: Vec<u32>,
    width: usize,
}

impl<'p> CountJob<'p> {
    /// Prepares to count the ways to finish the position `placed`. No search happens yet.
    pub fn new(puzzle: &'p Puzzle, question: Question, placed: &[Placed]) -> Result<Self, Error> {
        let (mut labels, mut starts) = (Vec::new(), vec![0]);
        let mut push = |row: &[LabelId]| {
            labels.extend_from_slice(row);
            starts.push(labels.len() as u32);
        };
        let open = match &question {
            Question::One(row) => {
                push(row);
                Open::Labels(row.clone())
            }
            Question::All => {
                puzzle.check_all_sets()?;
                puzzle.for_each_open_set(push);
                Open::Any
            }
            Question::Dates | Question::Pairs => {
                let calendar = Calendar::of(puzzle)?;
                let real = question == Question::Dates;
                if real { calendar.dates() } else { calendar.pairs() }.iter().for_each(|r| push(r));
                Open::Dates
            }
            Question::Days(days) => {
                check_table_size(days.len() as u64, 3)?;
                let calendar = Calendar::of(puzzle)?;
                days.iter().for_each(|&day| push(&calendar.labels_on(day)));
                // A few days need only a few labels, which makes the search smaller.
                let wanted = puzzle.board().label_ids().filter(|label| labels.contains(label));
                Open::OneOfEachGroup(wanted.collect())
            }
        };
        // `All` has no row for a set of the wrong area, so such solutions are ignored. Dates all have rows.
        if question != Question::All {
            puzzle.check_table(&open)?;
        }
        let width = starts.windows(2).map(|ends| (ends[1] - ends[0]) as usize).max().unwrap_or(0);
        let encoding = Encoding::new(puzzle, &open, placed)?;
        Ok(Self { question, encoding, labels, starts, width })
    }

    /// The most labels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The puzzle that is counted.
    pub fn puzzle(&self) -> &'p Puzzle {
        self.encoding.puzzle()
    }

    /// Which rows the table has.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The problem with the meaning of its options.
    pub fn encoding(&self) -> &Encoding<'p> {
        &self.encoding
    }

    /// The problem to tally.
    pub fn problem(&self) -> &Problem {
        self.encoding.problem()
    }

    /// The options to tally it by.
    pub fn marked(&self) -> &[OptionId] {
        self.encoding.marked()
    }

    /// The open labels of each row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[LabelId]> + Clone {
        (0..self.starts.len() - 1).map(|row| self.row(row))
    }

    /// The open labels of one row.
    pub fn row(&self, row: usize) -> &[LabelId] {
        &self.labels[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    /// What to call a row of a table that is sampled.
    pub fn row_noun(&self) -> &'static str {
        if self.question == Question::Pairs { "date" } else { "row" }
    }

    /// A row for each set of open cells.
    pub(super) fn rows_by_cells(&self) -> FxHashMap<CellSet, usize> {
        self.rows().map(|open| self.puzzle().board().cells_of(open)).zip(0..).collect()
    }

    /// Counts every row.
    pub fn run(&self, solver: &Solver) -> Result<Counts<'_>, cover::Error> {
        Ok(Counts::new(self, count_rows(&self.encoding, self.rows(), solver)?))
    }

    /// Assigns a tally of [`problem`](Self::problem) by [`marked`](Self::marked) to the rows.
    pub fn counts(&self, tally: &Tally) -> Counts<'_> {
        Counts::new(self, from_tally(&self.encoding, self.rows(), tally))
    }
}

/// The count of each row, by one search for all the labels that the encoding leaves to choose.
pub(super) fn count_rows<'r>(
    encoding: &Encoding,
    rows: impl Iterator<Item = &'r [LabelId]>,
    solver: &Solver,
) -> Result<Vec<Count>, cover::Error> {
    let (problem, marked) = (encoding.problem(), encoding.marked());
    if marked.is_empty() || marked.len() > 64 || solver.watcher().checkpoint().is_some() {
        let tally = encoding.for_counting(solver).tally(problem, marked)?;
        return Ok(from_tally(encoding, rows, &tally));
    }
    let mut marks = vec![0u64; problem.option_count()];
    marked.iter().enumerate().for_each(|(at, option)| marks[option.index()] = 1 << at);
    let add = |sums: &mut FxHashMap<u64, Count>, key, count: Count| {
        *sums.entry(key).or_default() += &count
    };
    let tallies =
        solver.tally_by(problem, |option| marks[option.index()], FxHashMap::default, add)?;
    Ok(filed(encoding, rows, |own| {
        let key = own.map(|at| 1 << at).sum();
        Some(tallies.iter().filter_map(|tally| tally.get(&key)).sum())
    }))
}

fn from_tally<'r>(
    encoding: &Encoding,
    rows: impl Iterator<Item = &'r [LabelId]>,
    tally: &Tally,
) -> Vec<Count> {
    filed(encoding, rows, |own| {
        let key = BTreeSet::from_iter(own.map(|at| encoding.marked()[at]));
        tally.get(&Vec::from_iter(key)).cloned()
    })
}

/// The count of each row. `count` looks it up, given the indices of the row's labels among the marked options.
fn filed<'r>(
    encoding: &Encoding,
    rows: impl Iterator<Item = &'r [LabelId]>,
    count: impl Fn(&mut dyn Iterator<Item = usize>) -> Option<Count>,
) -> Vec<Count> {
    let mut places = vec![None; encoding.puzzle().board().labels().len()];
    let is_one = !encoding.fixed_open().is_empty();
    for (at, &option) in encoding.marked().iter().enumerate() {
        if let Some(label) = encoding.label(option) {
            places[label.index()] = Some(at);
        }
    }
    let count = |row: &[LabelId]| {
        // A label under a placed piece has no option, and its rows no solution.
        let is_possible = is_one || row.iter().all(|label| places[label.index()].is_some());
        is_possible.then(|| count(&mut row.iter().filter_map(|label| places[label.index()])))?
    };
    rows.map(count).map(Option::unwrap_or_default).collect()
}

/// Numbers the distinct rows of a job. Days in different years can have the same labels, and so share a slot.
pub(super) struct Slots<'j> {
    job: &'j CountJob<'j>,
    by_cells: FxHashMap<CellSet, usize>,
}

impl<'j> Slots<'j> {
    pub fn new(job: &'j CountJob<'j>) -> Self {
        let mut by_cells: FxHashMap<CellSet, usize> = FxHashMap::default();
        for row in job.rows() {
            let next = by_cells.len();
            by_cells.entry(job.puzzle().board().cells_of(row)).or_insert(next);
        }
        Slots { job, by_cells }
    }

    pub fn len(&self) -> usize {
        self.by_cells.len()
    }

    /// The slot of the row that leaves these labels open.
    pub fn of_labels(&self, open: impl Iterator<Item = LabelId>) -> Option<usize> {
        let board = self.job.puzzle().board();
        let cells: CellSet = open.map(|label| &board.label(label).cells).collect();
        self.by_cells.get(&cells).copied()
    }

    /// The slot of a solution, or of its marked options.
    pub fn of(&self, chosen: &[OptionId]) -> Option<usize> {
        self.of_labels(self.job.encoding.open_labels(chosen))
    }

    /// A value for each row, from one for each slot.
    pub fn into_rows<S: Clone>(self, values: Vec<S>) -> Vec<S> {
        if values.len() == self.job.rows().len() {
            return values;
        }
        let slots = self.job.rows().filter_map(|row| self.of_labels(row.iter().copied()));
        slots.map(|slot| values[slot].clone()).collect()
    }
}

/// The number of solutions of each row of a job.
#[derive(Clone, Debug)]
pub struct Counts<'j> {
    job: &'j CountJob<'j>,
    counts: Vec<Count>,
    which: Which,
}

impl<'j> Counts<'j> {
    pub(super) fn new(job: &'j CountJob<'j>, counts: Vec<Count>) -> Self {
        Self { job, counts, which: Which::All }
    }

    /// The same counts, as those of distinct solutions.
    pub(super) fn distinct(self) -> Self {
        Self { which: Which::Distinct, ..self }
    }

    /// Which solutions were counted.
    pub fn which(&self) -> Which {
        self.which
    }

    /// What was counted.
    pub fn job(&self) -> &'j CountJob<'j> {
        self.job
    }

    /// The count of each row.
    pub fn values(&self) -> &[Count] {
        &self.counts
    }

    /// The solutions of all rows.
    pub fn total(&self) -> Count {
        self.counts.iter().sum()
    }

    /// How many rows have a solution.
    pub fn solvable(&self) -> usize {
        self.counts.iter().filter(|count| !count.is_zero()).count()
    }

    /// The counts of a smaller table of the same position, without another search. A row that
    /// this table lacks does not fill the open area, and so has no solution.
    pub fn subset<'s>(&self, job: &'s CountJob<'s>) -> Counts<'s> {
        let (board, rows) = (job.puzzle().board(), self.job.rows_by_cells());
        let count = |open| Some(self.counts[*rows.get(&board.cells_of(open))?].clone());
        Counts::new(job, job.rows().map(count).map(Option::unwrap_or_default).collect())
    }

    /// The open labels and the count of each row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&'j [LabelId], &Count)> + Clone {
        self.job.rows().zip(&self.counts)
    }
}

/// What sort of labels a row leaves open. It displays as the `kind` column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// A month and a day that exist together, perhaps with a weekday.
    Date,
    /// February 30 and the like.
    ImpossibleDate,
    /// So many months, days, weekdays and other labels.
    Groups([u16; 4]),
}

impl Kind {
    /// The kind of a set of labels.
    pub fn of(board: &Board, labels: &[LabelId]) -> Self {
        let (mut groups, mut month, mut day) = ([0; 4], 0, 0);
        for meaning in labels.iter().map(|&label| board.label(label).meaning) {
            groups[meaning.group() as usize] += 1;
            match meaning {
                Meaning::Month(number) => month = number,
                Meaning::Day(number) => day = number,
                Meaning::Weekday(_) | Meaning::Other => {}
            }
        }
        match groups {
            [1, 1, 0 | 1, 0] if is_real_date(month, day) => Self::Date,
            [1, 1, 0 | 1, 0] => Self::ImpossibleDate,
            _ => Self::Groups(groups),
        }
    }
}

impl Encoding<'_> {
    /// Whether a month and a day are still to be chosen, so that some solutions may show an impossible date.
    pub(super) fn is_of_dates(&self) -> bool {
        self.items().contains(&Item::Group(Group::Month))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Date => f.write_str("date"),
            Self::ImpossibleDate => f.write_str("impossible-date"),
            Self::Groups(counts) => {
                let names = Group::ALL.into_iter().zip(counts);
                let mut names = names.flat_map(|(g, &n)| std::iter::repeat_n(g.name(), n.into()));
                f.write_str(names.next().unwrap_or(""))?;
                names.try_for_each(|name| write!(f, "-{name}"))
            }
        }
    }
}
