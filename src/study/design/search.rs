//! One search for all the sets of a batch.
//!
//! The problem offers every piece that some set has, as often as any set has it. Each option has a
//! *weight*, and the weights of a solution add up to a key: its date in the low bits, and above
//! them how many pieces it takes from each class on which the sets differ.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::batch::{Batch, Usage};
use super::sets::{SetId, Sets};
use crate::cover::{self, ItemId, OptionId, Problem, ProblemBuilder, Solver};
use crate::puzzle::{Calendar, CellSet, LabelId};

/// Room for 12 months of 31 days on 7 weekdays.
const DATE_BITS: u32 = 12;

/// Numbers each month, day and weekday so that the labels of a date add up to its own number.
pub(super) struct Dates {
    /// By group: each label with its number.
    groups: Vec<Vec<(LabelId, u64)>>,
    /// Above the number of every date, February 30 included.
    span: usize,
    /// The numbers of the real dates.
    pub real: Vec<usize>,
}

impl Dates {
    pub fn new(calendar: &Calendar) -> Self {
        let (mut groups, mut span) = (Vec::new(), 1);
        for labels in [&calendar.months, &calendar.days, &calendar.weekdays] {
            if !labels.is_empty() {
                groups.push(labels.iter().copied().zip((0..).step_by(span)).collect::<Vec<_>>());
                span *= labels.len();
            }
        }
        let numbers: FxHashMap<LabelId, u64> = groups.iter().flatten().copied().collect();
        let number = |date: &Vec<LabelId>| date.iter().map(|label| numbers[label] as usize).sum();
        Self { groups, span, real: calendar.dates().iter().map(number).collect() }
    }
}

/// The problem of a batch, and the way from its solutions to the sets.
pub(super) struct Search<'a> {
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

impl<'a> Search<'a> {
    pub fn new(all: &'a Sets, dates: &'a Dates, batch: &Batch) -> Result<Self, cover::Error> {
        let board = &all.pool.board;
        let usage = batch.usage(all, all.classes.len(), Some);
        let mut builder = Problem::builder();
        let cells: Vec<ItemId> =
            board.cells().map(|c| builder.primary(board.cell_name(c))).collect();
        let items_of = |set: CellSet| set.iter().map(|cell| cells[cell.index()]);
        let quotas = quotas(all, batch, &usage, &mut builder);

        let (mut weights, mut class_weights) = (Vec::new(), vec![0; all.classes.len()]);
        let (mut pieces, mut shift) = (Vec::new(), DATE_BITS);
        for (class, usage) in usage.iter().enumerate().filter(|(_, usage)| usage.most > 0) {
            let piece = bounded(&mut builder, format!("class{class}"), *usage);
            pieces.push(piece);
            class_weights[class] = u64::from(usage.bits() > 0) << shift;
            shift += usage.bits();
            for &placement in &all.classes[class].placements {
                builder.option(items_of(placement).chain([piece]).chain(quotas[class]))?;
                weights.push(class_weights[class]);
            }
        }
        builder.hint_pieces(pieces);
        for (at, labels) in dates.groups.iter().enumerate() {
            let group = builder.primary(format!("open{at}"));
            for &(label, number) in labels {
                builder.option(items_of(board.label(label).cells).chain([group]))?;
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
        self.all.contents(set).map(weight).sum::<u64>() >> DATE_BITS
    }

    /// Counts the solutions of each row and date. They come one at a time, so no count can wrap.
    /// `walking` is called when the first are about to come.
    pub fn run(
        &self,
        solver: &Solver,
        walking: impl Fn() + Sync,
    ) -> Result<Vec<u64>, cover::Error> {
        let start = || {
            walking();
            vec![0u64; self.rows.len() * self.dates.span]
        };
        let add = |counts: &mut Vec<u64>, chosen: &[OptionId]| {
            let key: u64 = chosen.iter().map(|option| self.weights[option.index()]).sum();
            // The problem also allows mixtures of pieces that are none of the sets.
            if let Some(row) = self.rows.get(&(key >> DATE_BITS)) {
                counts[row * self.dates.span + key as usize % (1 << DATE_BITS)] += 1;
            }
            ControlFlow::Continue(())
        };
        let parts = solver.fold(&self.problem, start, add)?.into_iter();
        let sum = parts.reduce(|a, b| a.iter().zip(b).map(|(a, b)| a + b).collect());
        Ok(sum.unwrap_or_else(start))
    }

    /// A set's count for each real date, out of what [`run`](Self::run) gave.
    pub fn counts_of(&self, set: SetId, counts: &[u64]) -> impl Iterator<Item = u64> {
        let row = self.rows[&self.key(set)] * self.dates.span;
        self.dates.real.iter().map(move |date| counts[row + date])
    }
}

fn bounded(builder: &mut ProblemBuilder, name: String, usage: Usage) -> ItemId {
    builder.bounded(name, usage.least as u32..=usage.most as u32)
}

/// Adds an item for each `[[choose]]` group that keeps a solution from taking more of its
/// undecided pieces than any set does. Returns the item of each class.
fn quotas(
    all: &Sets,
    batch: &Batch,
    usage: &[Usage],
    builder: &mut ProblemBuilder,
) -> Vec<Option<ItemId>> {
    let group_of = |class: usize| all.classes[class].group.filter(|_| usage[class].bits() > 0);
    let groups = batch.usage(all, all.pool.groups.len(), group_of).into_iter().enumerate();
    let item = |(group, usage): (usize, Usage)| {
        (usage.most > 0).then(|| bounded(builder, format!("group{group}"), usage))
    };
    let items: Vec<Option<ItemId>> = groups.map(item).collect();
    (0..all.classes.len()).map(|class| items[group_of(class)?]).collect()
}
