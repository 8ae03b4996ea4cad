//! Branch and bound, for the cheapest solutions of a problem that has too many to visit.
//!
//! At each node the linear [`relaxation`] gives a lower bound on the cost. If that exceeds the
//! *ceiling*, the node is pruned, and so is any option whose reduced cost would make it do so.
//! Otherwise a [`split`] divides the node in two.
//!
//! A low ceiling prunes more, so the search deepens iteratively, in *rounds*. The first round dives
//! for any solution. Each later one searches the whole tree under a ceiling a little higher than
//! the last. That raises the *floor*, whose invariant is that every cheaper solution has been
//! found. The ceiling always stays below the cost that a solution has to beat to be among the best,
//! and the search ends when the floor reaches that cost.

mod basis;
mod choice;
pub(crate) mod linear;
mod relaxation;
mod simplex;
mod split;

use super::sets::{Mark, Sets};
use crate::solutions::{Best, Price};
use crate::{Monitor, OptionId, Problem};
use relaxation::Relaxation;
use simplex::{Ending, Simplex};
use split::{Split, WHOLE};

/// The most rows for the simplex method, whose dense inverse then takes 32 MB.
pub(crate) const MOST_ROWS: usize = 2048;
/// The dive gives up after this many dead ends.
const DIVE_PATIENCE: u32 = 10;
/// Each ceiling is above the floor by at least this share of the median cost.
const FIRST_HEADROOM: f64 = 0.02;
/// A round of more work than this is worth a more careful step to the next.
const LONG_ROUND: u64 = 100_000_000;

pub(crate) struct Bounded<'a> {
    problem: &'a Problem,
    /// The cost of each option. Total costs differ by multiples of `grain`, the greatest common
    /// divisor.
    costs: &'a [i128],
    grain: i128,
    monitor: &'a Monitor,
    sets: Sets,
    relaxation: Relaxation,
    simplex: Option<Simplex>,
    /// The usable options; the first `live` are left.
    options: Vec<u32>,
    live: usize,
    frames: Vec<Frame>,
    root: Mark,
    /// The bound at the root and the reduced costs there, once they are known.
    root_bound: Option<(f64, Vec<f64>)>,
    round: Round,
    floor: i128,
    /// No solution costs more.
    most: i128,
    /// The iterations spent on the current node's bound, and the step size of the subgradient
    /// method.
    effort: u64,
    pace: f64,
    work: u64,
    gains: choice::Gains,
}

/// The side of a split that is still to be searched, and the state to restore for it.
struct Frame {
    split: Split,
    mark: Mark,
    live: usize,
    basis: Vec<u32>,
}

struct Round {
    ceiling: i128,
    /// For the dive, the dead ends that it may still meet.
    patience: Option<u32>,
    /// The work when it began, and that of the round before.
    start: u64,
    before: u64,
}

enum Node {
    Closed,
    Split(Split),
    /// The node has changed or its turn has ended, so it is to be visited again.
    Again,
}

impl<'a> Bounded<'a> {
    pub fn new(
        problem: &'a Problem,
        costs: &'a [i128],
        most_rows: usize,
        monitor: &'a Monitor,
    ) -> Self {
        let (sets, relaxation) =
            (Sets::new(problem, monitor), Relaxation::new(problem, costs, monitor));
        let options = Vec::from_iter(problem.usable_options().map(|option| option.0));
        let most = costs.iter().filter(|&&cost| cost > 0).sum();
        let mut search = Bounded {
            grain: costs.iter().fold(0, |grain, cost| num_integer::gcd(grain, *cost)).max(1),
            simplex: (relaxation.items.len() <= most_rows).then(|| Simplex::new(&relaxation)),
            live: 0,
            frames: Vec::new(),
            root: sets.mark(),
            root_bound: None,
            round: Round { ceiling: most, patience: Some(DIVE_PATIENCE), start: 0, before: 0 },
            floor: costs.iter().filter(|&&cost| cost < 0).sum(),
            effort: 0,
            pace: 1.0,
            work: 0,
            gains: Default::default(),
            problem,
            costs,
            monitor,
            sets,
            relaxation,
            options,
            most,
        };
        search.revive(search.options.len());
        if search.settle() {
            search.root = search.sets.mark();
            let bound = search.relaxation.bound(&search.options[..search.live]);
            search.raise_floor(bound);
        } else {
            search.floor = most + 1;
        }
        search
    }

    pub fn work(&self) -> u64 {
        self.work
            + 3 * self.sets.updates
            + self.simplex.as_ref().map_or(0, |simplex| simplex.basis.work)
    }

    /// Every cheaper solution has been met.
    pub fn floor(&self) -> i128 {
        self.floor
    }

    /// Whether `best` is proved optimal: no solution outside it is cheaper than one in it.
    pub fn proves(&self, best: &Best) -> bool {
        self.floor > self.most || best.bar().is_some_and(|bar| bar.cost() <= self.floor)
    }

    /// The options that a solution may have if it is to be among the `best`.
    pub fn hopefuls(&self, best: &Best) -> impl Iterator<Item = OptionId> {
        let known = self.root_bound.as_ref().zip(best.bar());
        let room = known.map(|((bound, reduced_costs), bar)| {
            (self.rounded_up(bar.cost()) - bound, reduced_costs)
        });
        self.problem.usable_options().filter(move |option| {
            room.is_none_or(|(room, reduced_costs)| reduced_costs[option.index()] <= room)
        })
    }

    /// Goes on for about this much work, or until it [`proves`](Self::proves) the `best`.
    pub fn resume(&mut self, work: u64, best: &mut Best) {
        let limit = self.work().saturating_add(work);
        while self.work() < limit && !self.proves(best) {
            match self.visit(limit, best) {
                Node::Again => continue,
                Node::Closed => self.backtrack(best),
                Node::Split(split) => {
                    self.frames.push(self.frame(split.other()));
                    split.apply(self.problem, &mut self.sets);
                }
            }
            self.monitor.add_work(1, 0);
            (self.effort, self.pace) = (0, 0.3);
        }
    }

    fn frame(&self, split: Split) -> Frame {
        let basis =
            self.simplex.as_ref().map_or(Vec::new(), |simplex| simplex.basis.columns.clone());
        Frame { split, mark: self.sets.mark(), live: self.live, basis }
    }

    fn go_back_to(&mut self, frame: &Frame) {
        self.sets.undo(frame.mark);
        self.revive(frame.live);
        if let Some(simplex) = &mut self.simplex {
            simplex.basis.restore(&self.relaxation, &frame.basis);
        }
    }

    fn revive(&mut self, live: usize) {
        self.options[self.live..live]
            .iter()
            .for_each(|&option| self.relaxation.ranges[option as usize].1 = 1.0);
        self.live = live;
    }

    /// Takes the forced options, and brings the relaxation up to date. False at a dead end.
    fn settle(&mut self) -> bool {
        if self.sets.settle().is_err() {
            return false;
        }
        self.work += 4 * (self.live + self.relaxation.items.len()) as u64;
        let mut live = 0;
        self.monitor.spend(16 + self.relaxation.items.len());
        for at in self.monitor.paced(0..self.live) {
            let is_left = self.sets.has(self.options[at]);
            self.relaxation.ranges[self.options[at] as usize].1 = f64::from(is_left);
            self.options.swap(at, live);
            live += usize::from(is_left);
        }
        self.live = live;
        for row in 0..self.relaxation.items.len() {
            let ((need, room), slack) =
                (self.sets.bounds(self.relaxation.items[row]), self.relaxation.slack(row));
            self.relaxation.ranges[slack] = (-f64::from(room), -f64::from(need));
        }
        true
    }

    fn spent(&self) -> i128 {
        self.sets.taken().iter().map(|option| self.costs[option.index()]).sum()
    }

    /// A cost in the relaxation's unit, rounded upwards.
    fn rounded_up(&self, cost: i128) -> f64 {
        let cost = cost as f64 / self.relaxation.unit;
        cost + cost.abs() * self.relaxation.error
    }

    /// What the rest of a solution may cost.
    fn room(&self, best: &Best) -> f64 {
        let ceiling = best.bar().map_or(self.most, |bar| bar.cost() - self.grain);
        self.rounded_up(ceiling.min(self.round.ceiling) - self.spent())
    }

    /// Raises the floor to a `bound` of the root node, rounded up to a multiple of `grain`.
    fn raise_floor(&mut self, bound: f64) {
        let grains = bound * self.relaxation.unit / self.grain as f64;
        let grains =
            (grains - grains.abs() * self.relaxation.error).ceil().clamp(-1e37, 1e37) as i128;
        let floor = grains.saturating_mul(self.grain).saturating_add(self.spent());
        self.floor = self.floor.max(floor.min(self.most + 1));
    }

    fn visit(&mut self, limit: u64, best: &mut Best) -> Node {
        if !self.settle() {
            return Node::Closed;
        } else if self.live == 0 {
            self.offer(best);
            return Node::Closed;
        }
        // The root's bound has to hold for all solutions, so it ignores the ceiling.
        let room = if self.root_bound.is_some() {
            self.room(best)
        } else {
            self.rounded_up(self.most - self.spent())
        };
        let Some(shares) = self.relax(room, limit) else { return Node::Again };
        let bound = self.relaxation.bound(&self.options[..self.live]);
        self.work += 12 * self.live as u64;
        if self.root_bound.is_none() {
            self.raise_floor(bound);
            let whole = bound - self.rounded_up(-self.spent());
            self.root_bound = Some((whole, self.relaxation.reduced_costs.clone()));
        }
        if self.simplex.is_some()
            && bound <= room
            && shares.iter().all(|&(_, share)| share > 1.0 - WHOLE)
        {
            self.try_out(&shares, best);
        }
        let spare = self.room(best) - bound;
        if spare < 0.0 {
            return Node::Closed;
        }
        let dear = self.options[..self.live].iter().filter(|&&option| {
            self.relaxation.reduced_costs[option as usize] > spare * (1.0 + self.relaxation.error)
        });
        self.monitor.paced_by(dear, |_| 16).for_each(|&option| self.sets.rule_out(option));
        let taken = self.sets.mark();
        if !self.settle()
            || self.live == 0
            || self.sets.has_taken_since(taken)
            || !shares.iter().all(|&(option, _)| self.sets.has(option))
        {
            return Node::Again;
        }
        Node::Split(self.choose(&shares, best))
    }

    /// Finds good dual prices, and with the simplex method the shares of options that go with them. None
    /// if the work reaches its `limit` first.
    fn relax(&mut self, room: f64, limit: u64) -> Option<Vec<(u32, f64)>> {
        let (left, live) = (limit.saturating_sub(self.work()), &self.options[..self.live]);
        let Some(simplex) = &mut self.simplex else {
            self.work += self.relaxation.ascend(live, room, &mut self.pace);
            self.effort += 1;
            return (self.root_bound.is_some() || self.effort > 50).then(Vec::new);
        };
        // The method may be cut short, since any dual prices give a valid bound.
        let most_steps = simplex.most_steps();
        let (limit, steps) = (simplex.basis.work.saturating_add(left), simplex.steps);
        let is_spent =
            |simplex: &Simplex| simplex.basis.work > limit || simplex.steps > steps + most_steps;
        let ending = simplex.solve(&mut self.relaxation, live, room, is_spent);
        self.effort += simplex.steps - steps;
        self.monitor.add_work(0, simplex.steps - steps);
        (ending != Ending::Unfinished || self.effort > most_steps)
            .then(|| simplex.shares(&self.relaxation).collect())
    }

    fn offer(&self, best: &mut Best) {
        let taken = self.sets.taken();
        let price = |&option: &OptionId| Price::of(option, self.costs[option.index()]);
        best.offer(taken.iter().map(price).sum(), taken);
    }

    /// Offers the solution that these options complete, if they do.
    fn try_out(&mut self, shares: &[(u32, f64)], best: &mut Best) {
        let mark = self.sets.mark();
        for &(option, _) in shares {
            if self.sets.settle().is_ok() && self.sets.has(option) {
                self.sets.take(option);
            }
        }
        if self.sets.settle().is_ok()
            && self.relaxation.items.iter().all(|&item| self.sets.bounds(item).0 == 0)
        {
            self.offer(best);
        }
        self.sets.undo(mark);
    }

    fn backtrack(&mut self, best: &Best) {
        let has_dived = self.round.patience.is_some_and(|left| left == 0 || best.bar().is_some());
        self.round.patience = self.round.patience.map(|left| left.saturating_sub(1));
        if !has_dived && let Some(frame) = self.frames.pop() {
            self.go_back_to(&frame);
            return frame.split.apply(self.problem, &mut self.sets);
        }
        if self.frames.is_empty() {
            let bar = best.bar().map_or(self.most + 1, Price::cost);
            self.floor = self.floor.max(bar.min(self.round.ceiling + 1));
        }
        self.next_round();
    }

    /// The ceiling rises more slowly once the rounds grow fast.
    fn next_round(&mut self) {
        let (unit, work) = (self.relaxation.unit, self.work() - self.round.start);
        let above =
            self.root_bound.as_ref().map_or(0.0, |(bound, _)| self.floor as f64 - bound * unit);
        let growth = (work as f64 / self.round.before.max(1) as f64).max(1.0);
        let share = (1.5 / growth).clamp(0.2, if work > LONG_ROUND { 0.4 } else { 1.0 });
        let rise = (above * share).max(FIRST_HEADROOM * unit).min(1e37) as i128;
        let ceiling = (self.floor + rise.max(self.grain)).min(self.most);
        let before = if self.round.patience.is_some() { u64::MAX } else { work };
        self.round = Round { ceiling, patience: None, start: self.work(), before };
        self.frames.clear();
        self.sets.undo(self.root);
        self.revive(self.options.len());
    }
}
