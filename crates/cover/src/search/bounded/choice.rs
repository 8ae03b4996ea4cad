//! Chooses the split that is expected to raise the bound most on both its sides.
//!
//! At each node a few new splits are tried by strong branching. Their gains are kept as
//! pseudo-costs for later nodes.

use rustc_hash::FxHashMap;

use super::Bounded;
use super::split::{self, Split};
use crate::solutions::Best;

/// The splits that are considered at a node, how many of them are tried, and the simplex steps for
/// each side of a trial.
const CANDIDATES: usize = 60;
const TRIALS: usize = 2;
const TRIAL_STEPS: u64 = 25;
/// No more splits than this are remembered.
const MOST_GAINS: usize = 1 << 15;

/// The pseudo-costs: how far each side of a split raised the bound, for each unit by which it moved
/// the fractional solution.
pub(super) type Gains = FxHashMap<Split, [f64; 2]>;

impl Bounded<'_> {
    /// Chooses a split, and returns the side to search first.
    pub(super) fn choose(&mut self, shares: &[(u32, f64)], best: &Best) -> Split {
        let splits = split::candidates(self.problem, shares).into_iter();
        let mut splits = Vec::from_iter(splits.take(CANDIDATES));
        splits.retain(|(split, _)| split.divides(self.problem, &self.sets));
        let Some(&(evenest, share)) = splits.first() else {
            return self.choose_by_reduced_cost(shares);
        };
        if self.round.patience.is_some() || splits.len() == 1 {
            return if share > 0.45 { evenest } else { evenest.other() };
        }
        if self.gains.len() > MOST_GAINS {
            self.gains.clear();
        }
        let (frame, spare) = (self.frame(evenest), self.room(best) - self.objective());
        let (mut chosen, mut trials) = ((0.0, evenest), 0);
        for (split, share) in splits {
            if !self.gains.contains_key(&split) && trials < TRIALS {
                let gains = [(split, 1.0 - share), (split.other(), share)].map(|(side, moved)| {
                    let left = self.room_left_after(side, best);
                    self.go_back_to(&frame);
                    (spare - left.max(-spare)).max(1e-6) / moved
                });
                self.gains.insert(split, gains);
                trials += 1;
            }
            let Some(gains) = self.gains.get(&split) else { continue };
            let (own, other) = (gains[0] * (1.0 - share), gains[1] * share);
            if own * other > chosen.0 {
                chosen = (own * other, if own <= other { split } else { split.other() });
            }
        }
        chosen.1
    }

    fn objective(&self) -> f64 {
        self.simplex.as_ref().map_or(0.0, |simplex| simplex.objective)
    }

    /// Applies one side of a split and takes a few simplex steps. Returns how far the bound then is
    /// below the ceiling.
    fn room_left_after(&mut self, side: Split, best: &Best) -> f64 {
        side.apply(self.problem, &mut self.sets);
        if !self.settle() {
            return f64::NEG_INFINITY;
        }
        let (room, live) = (self.room(best), &self.options[..self.live]);
        if let Some(simplex) = &mut self.simplex {
            let last = simplex.steps + TRIAL_STEPS;
            simplex.solve(&mut self.relaxation, live, room, |simplex| simplex.steps >= last);
        }
        room - self.objective()
    }

    /// The most promising option of the item with fewest ways to go on.
    fn choose_by_reduced_cost(&self, shares: &[(u32, f64)]) -> Split {
        let (item, _) =
            self.sets.open_items().min_by(|a, b| a.1.total_cmp(&b.1)).expect("an option is left");
        let reduced_cost = |option: u32| {
            self.relaxation.reduced_costs[option as usize]
                - f64::from(shares.iter().any(|x| x.0 == option))
        };
        let option = self
            .sets
            .options_of(item)
            .min_by(|&a, &b| reduced_cost(a).total_cmp(&reduced_cost(b)))
            .expect("the item is open");
        Split::Option(option, self.sets.bounds(item).0 > 0 || reduced_cost(option) < 0.0)
    }
}
