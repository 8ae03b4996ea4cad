//! The linear relaxation, and the Lagrangian lower bound that dual prices on its items give.
//!
//! Give each item any *dual price*, and let an option's *reduced cost* be its cost less its items'
//! prices. A solution's cost is then the sum of its options' reduced costs, plus each price times
//! how often the item is covered. So it is at least the sum of all negative reduced costs, plus
//! each price times whichever of the item's bounds makes that product least.
//!
//! That holds for all dual prices, so errors in finding good ones can cost time and never the answer. Only
//! [`Relaxation::bound`] has to be right, and it allows for its own rounding.

use crate::lists::Lists;
use crate::{Monitor, Problem};

/// A *row* is an item whose bounds can be violated. Each has a *slack*: a column of its own, whose
/// range is the item's bounds negated, so that every row sums to 0.
pub(super) struct Relaxation {
    /// By row.
    pub items: Vec<u32>,
    pub duals: Vec<f64>,
    /// By column: the options, and then the slacks. Colours are left out.
    pub columns: Lists<u32>,
    pub costs: Vec<f64>,
    pub ranges: Vec<(f64, f64)>,
    /// By option, as of the latest bound: no more than its true reduced cost.
    pub reduced_costs: Vec<f64>,
    /// Costs are divided by `unit`, their median size. `error` bounds the rounding error of a sum,
    /// relative to the size of its terms.
    pub unit: f64,
    pub error: f64,
    pub monitor: Monitor,
}

impl Relaxation {
    pub fn new(problem: &Problem, costs: &[i128], monitor: &Monitor) -> Self {
        let options = || problem.pass(problem.options(), monitor).map(|(option, _)| option);
        let plain = |option| problem.uncoloured(option);
        let mut uses = vec![0; problem.item_count()];
        options().flat_map(plain).for_each(|item| uses[item] += 1);
        let constrains = |&item: &u32| {
            let (bounds, uses) = (&problem.items()[item as usize], uses[item as usize]);
            bounds.least > 0 || bounds.most < uses
        };
        let items = Vec::from_iter((0..problem.item_count() as u32).filter(constrains));
        let mut rows = vec![None; problem.item_count()];
        (0..).zip(&items).for_each(|(row, &item)| rows[item as usize] = Some(row));
        let mut columns: Lists<u32> =
            options().map(|option| plain(option).filter_map(|item| rows[item])).collect();
        (0..items.len() as u32).for_each(|row| columns.push([row]));

        let mut sizes =
            Vec::from_iter(costs.iter().map(|cost| cost.abs()).filter(|&size| size > 0));
        let middle = sizes.len() / 2;
        let unit = if sizes.is_empty() { 1.0 } else { *sizes.select_nth_unstable(middle).1 as f64 };
        let mut costs = Vec::from_iter(costs.iter().map(|&cost| cost as f64 / unit));
        costs.resize(columns.len(), 0.0);

        // The first price of a required item is the least that any of its options costs for each
        // required item.
        let is_needed = |row: &&u32| problem.items()[items[**row as usize] as usize].least > 0;
        let mut duals = vec![f64::INFINITY; items.len()];
        let priced = monitor.paced_lists(columns.iter()).zip(&costs);
        for (column, cost) in priced.take(problem.option_count()) {
            let share = cost / column.iter().filter(is_needed).count() as f64;
            for &row in column.iter().filter(is_needed) {
                duals[row as usize] = share.min(duals[row as usize]);
            }
        }
        duals.iter_mut().filter(|dual| dual.is_infinite()).for_each(|dual| *dual = 0.0);
        Relaxation {
            ranges: vec![(0.0, 0.0); columns.len()],
            reduced_costs: vec![0.0; problem.option_count()],
            error: (columns.len() + 8) as f64 * 2.0 * f64::EPSILON,
            items,
            duals,
            columns,
            costs,
            unit,
            monitor: monitor.clone(),
        }
    }

    pub fn slack(&self, row: usize) -> usize {
        self.reduced_costs.len() + row
    }

    /// The sum of a column's rows in a vector.
    #[inline(always)]
    pub fn sum(&self, column: usize, by_row: &[f64]) -> f64 {
        self.columns[column].iter().map(|&row| by_row[row as usize]).sum()
    }

    /// No solution within the ranges costs less. `live` has the options whose range is 0 to 1.
    pub fn bound(&mut self, live: &[u32]) -> f64 {
        if !self.duals.iter().all(|dual| dual.abs() < 1e200) {
            self.duals.fill(0.0);
        }
        let greatest = self.duals.iter().fold(0.0, |most: f64, dual| most.max(dual.abs()));
        let (mut bound, mut terms) = (0.0, 0.0);
        for option in
            self.monitor.paced_by(live.iter().map(|&at| at as usize), |&at| self.columns[at].len())
        {
            let (cost, rows) = (self.costs[option], self.columns[option].len() as f64);
            let error = (rows + 4.0) * f64::EPSILON * (cost.abs() + rows * greatest);
            self.reduced_costs[option] = cost - self.sum(option, &self.duals) - error;
            let term = self.reduced_costs[option].min(0.0);
            (bound, terms) = (bound + term, terms - term);
        }
        for (dual, (low, high)) in self.duals.iter().zip(&self.ranges[self.slack(0)..]) {
            let term = (-dual * low).min(-dual * high);
            (bound, terms) = (bound + term, terms + term.abs());
        }
        bound - self.error * terms
    }

    /// Takes a few subgradient steps, for a problem with too many rows for the simplex method. A
    /// price rises if the options of negative reduced cost cover its item too seldom, and falls if
    /// they cover it too often. Returns the work.
    pub fn ascend(&mut self, live: &[u32], goal: f64, pace: &mut f64) -> u64 {
        const STEPS: usize = 8;
        let mut best = (f64::NEG_INFINITY, self.duals.clone());
        for _ in 0..STEPS {
            let bound = self.bound(live);
            match bound > best.0 {
                true => best = (bound, self.duals.clone()),
                false => *pace *= 0.9,
            }
            let mut covers = vec![0.0; self.duals.len()];
            for &option in
                live.iter().filter(|&&option| self.reduced_costs[option as usize] < -1e-9)
            {
                self.columns[option as usize].iter().for_each(|&row| covers[row as usize] += 1.0);
            }
            let ranges = self.duals.iter().zip(&self.ranges[self.slack(0)..]);
            let lack = |((&dual, &(low, high)), covers): ((&f64, &(f64, f64)), f64)| match dual {
                0.0 => covers.clamp(-high, -low) - covers,
                _ => (if dual > 0.0 { -high } else { -low }) - covers,
            };
            let lacks = Vec::from_iter(ranges.zip(covers).map(lack));
            let length: f64 = lacks.iter().map(|lack| lack * lack).sum();
            if length == 0.0 || bound > goal {
                break;
            }
            let step = *pace * (goal - bound).min(0.05 * bound.abs() + 1.0) / length;
            self.duals.iter_mut().zip(lacks).for_each(|(dual, lack)| *dual += step * lack);
        }
        self.duals = best.1;
        (STEPS * (10 * live.len() + 10 * self.duals.len())) as u64
    }
}
