//! One search for all the sets of a batch.
//!
//! The problem offers every piece that some set has, as often as any set has it. Its solutions are
//! tallied by marks that add up to a key: the low bits are the date, and the high bits record the
//! pieces used, of those on which the sets differ.

use rustc_hash::FxHashMap;

use super::batch::{Batch, Kinds, Usage};
use super::dates::{DATE_BITS, Dates};
use super::sets::{SetId, Sets};
use crate::CellSet;
use dlx_cover::{self as cover, Count, ItemId, OptionId, Problem, ProblemBuilder, Solver};

/// The problem of a batch, and the way from its solutions to the sets.
pub(super) struct PoolProblem<'a> {
    all: &'a Sets<'a>,
    dates: &'a Dates,
    problem: Problem,
    /// By option.
    weights: Vec<u64>,
    /// By class.
    class_weights: Vec<u64>,
    /// The row of counts for the pieces of each key. Sets that differ only in twins share one.
    rows: FxHashMap<u64, usize>,
}

impl<'a> PoolProblem<'a> {
    pub fn new(all: &'a Sets, dates: &'a Dates, batch: &Batch) -> Result<Self, cover::Error> {
        let board = &all.pool.board;
        let (kinds, mut builder) = (Kinds::of(all, batch), Problem::builder());
        let cells: Vec<ItemId> =
            board.cells().map(|c| builder.primary(board.cell_name(c))).collect();
        let items_of =
            |set: &CellSet| Vec::from_iter(set.iter().map(|cell| cells[cell.index()])).into_iter();
        let pieces: Vec<ItemId> =
            kinds.usage.iter().map(|&usage| bounded(&mut builder, "kind", usage)).collect();
        builder.hint_pieces(pieces.iter().copied());
        // These keep a solution from taking more of a group than any set does.
        let quota =
            |&usage: &Usage| (usage.most > 1).then(|| bounded(&mut builder, "group", usage));
        let quotas: Vec<Option<ItemId>> = kinds.quotas.iter().map(quota).collect();

        let (mut weights, class_weights) = (Vec::new(), kinds.weights);
        for (class, &kind) in kinds.of_class.iter().enumerate() {
            let Some(kind) = kind else { continue };
            let quota = kinds.quota_of_class[class].and_then(|group| quotas[group]);
            for placement in &all.classes[class].placements {
                builder.option(items_of(placement).chain([pieces[kind]]).chain(quota))?;
                weights.push(class_weights[class] << DATE_BITS);
            }
        }
        for (at, (labels, times)) in dates.groups.iter().enumerate() {
            let group = builder.bounded(format!("open{at}"), times.clone());
            for &(label, number) in labels {
                builder.option(items_of(&board.label(label).cells).chain([group]))?;
                weights.push(number);
            }
        }

        let (problem, rows) = (builder.build(), FxHashMap::default());
        let mut search = Self { all, dates, problem, weights, class_weights, rows };
        for &set in &batch.sets {
            let (key, next) = (search.key(set), search.rows.len());
            search.rows.entry(key).or_insert(next);
        }
        Ok(search)
    }

    fn key(&self, set: SetId) -> u64 {
        let weight = |(class, copies): (usize, usize)| self.class_weights[class] * copies as u64;
        self.all.contents(set).map(weight).sum()
    }

    /// Counts the solutions of each row and date.
    pub fn run(&self, solver: &Solver) -> Result<Table, cover::Error> {
        let start = || Table {
            small: vec![0; self.rows.len() * self.dates.span],
            large: FxHashMap::default(),
        };
        let add = |table: &mut Table, key: u64, count: Count| {
            // The problem also allows mixtures of pieces that are none of the sets.
            if let Some(row) = self.rows.get(&(key >> DATE_BITS)) {
                table.add(row * self.dates.span + key as usize % (1 << DATE_BITS), &count);
            }
        };
        let mark = |option: OptionId| self.weights[option.index()];
        let tables = solver.tally_by(&self.problem, mark, start, add)?;
        Ok(tables.into_iter().reduce(Table::plus).unwrap_or_else(start))
    }

    /// A set's count for each real date.
    pub fn counts_of(&self, set: SetId, table: &Table) -> impl Iterator<Item = Count> {
        let row = self.rows[&self.key(set)] * self.dates.span;
        self.dates.real.iter().map(move |date| table.get(row + date))
    }
}

/// Many counts, each held in 32 bits. What overflows those is added to a map of large counts.
pub(super) struct Table {
    small: Vec<u32>,
    large: FxHashMap<usize, Count>,
}

impl Table {
    #[inline(always)]
    fn add(&mut self, at: usize, count: &Count) {
        match count.to_u64().and_then(|count| self.small[at].checked_add(count.try_into().ok()?)) {
            Some(sum) => self.small[at] = sum,
            None => *self.large.entry(at).or_default() += count,
        }
    }

    fn get(&self, at: usize) -> Count {
        let mut count = self.large.get(&at).cloned().unwrap_or_default();
        count += &u64::from(self.small[at]).into();
        count
    }

    fn plus(mut self, other: Table) -> Table {
        (0..self.small.len()).for_each(|at| self.add(at, &other.get(at)));
        self
    }
}

fn bounded(builder: &mut ProblemBuilder, name: &str, usage: Usage) -> ItemId {
    builder.bounded(name, usage.least as u32..=usage.most as u32)
}
