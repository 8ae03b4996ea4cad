//! Best play, proved by branch and bound.
//!
//! A position is the set of secrets that are left, however it came about. What is proved
//! about a position is remembered under the set itself, never under a mere hash of it.
//! Only one guess of each orbit is tried, the most promising first, and a guess is
//! dropped once lower bounds on its buckets show that it cannot do better.
//!
//! The order of the guesses depends on the position alone, and the first of the best is
//! chosen. So neither the threads nor what the memo holds can change a strategy.

mod memo;
mod total;
mod worst;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use clap::ValueEnum;
use rayon::prelude::*;

use crate::grade::{Game, Panel, Sieve};
use crate::greedy::pairs_in;
use crate::rules::Code;
use crate::symmetry::{Orbits, distinct_guesses};
use crate::tree::Tree;

/// Positions with fewer secrets are not worth sharing among threads.
const WORTH_SHARING: usize = 64;

/// What best play minimises.
#[derive(ValueEnum, Clone, Copy, Default)]
pub enum Objective {
    /// The guesses that the hardest secret takes
    #[default]
    Worst,
    /// The guesses that all secrets take together
    Total,
}

/// A best strategy; with an opener, the best that starts with it. The search remembers
/// about `memory` bytes.
pub fn solve(game: &Game, objective: Objective, opener: Option<Code>, memory: usize) -> Tree {
    let search = Optimiser::new(game);
    match objective {
        Objective::Worst => worst::solve(search, opener, memory),
        Objective::Total => total::solve(search, opener, memory),
    }
}

/// A guess worth trying. The fields order the candidates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// A lower bound on its cost.
    bound: u32,
    /// How many pairs of secrets it leaves together.
    pairs: u64,
    cannot_win: bool,
    guess: Code,
}

/// What the two objectives share.
struct Optimiser<'a> {
    game: &'a Game,
    /// The most secrets that 0, 1, 2, ... guesses can find; the last entry is enough for all.
    capacity: Vec<u32>,
}

impl<'a> Optimiser<'a> {
    fn new(game: &'a Game) -> Self {
        // No guess has more buckets in any position than an opener has in the first.
        let buckets = |opener| game.split(&game.all, opener).len() as u32;
        let most_buckets = game.size.openers().into_iter().map(buckets).max().unwrap_or(1);
        let other_answers = game.size.win().index() as u32 - 1;
        let mut capacity = vec![0, 1];
        while let Some(&last) = capacity.last().filter(|&&last| last < game.size.codes()) {
            capacity.push((most_buckets * last).min(1 + other_answers * last));
        }
        Self { game, capacity }
    }

    /// Restarts the progress bar, which takes a step for each secret under each opener.
    fn plan_openers(&self, openers: usize) {
        self.game.meter.plan(openers * self.game.all.codes().len());
    }

    fn is_start(&self, secrets: &[Code]) -> bool {
        secrets.len() == self.game.all.codes().len()
    }

    /// The buckets of `guess` that take further guesses, largest first.
    fn buckets(&self, secrets: &Panel, guess: Code) -> Vec<Vec<Code>> {
        let mut buckets = self.game.split(secrets, guess);
        buckets.pop_if(|(answer, _)| *answer == self.game.size.win());
        buckets.sort_by_key(|(_, bucket)| std::cmp::Reverse(bucket.len()));
        buckets.into_iter().map(|(_, bucket)| bucket).collect()
    }

    /// The guesses worth trying, best first. `bound` maps a guess's bucket sizes to a lower bound,
    /// or to `None` to drop it, as it must for every guess that fails `sieve`. A guess that
    /// leaves all the secrets in one bucket is dropped too.
    fn candidates(
        &self,
        secrets: &[Code],
        sieve: Sieve,
        bound: impl Fn(&[u32]) -> Option<u32>,
    ) -> Vec<Candidate> {
        let distinct = distinct_guesses(self.game, secrets);
        let guesses = distinct.as_ref().unwrap_or(&self.game.all);
        let mut candidates = Vec::new();
        self.game.scan(guesses, guesses.blocks(), secrets, sieve, &mut |guess, sizes, _| {
            if let Some(bound) = bound(sizes) {
                let pairs = sizes.iter().copied().map(pairs_in).sum();
                let cannot_win = sizes.last() == Some(&0);
                if pairs < pairs_in(secrets.len() as u32) {
                    candidates.push(Candidate { bound, pairs, cannot_win, guess });
                }
            }
            ControlFlow::Continue(())
        });
        candidates.sort_unstable();
        candidates
    }

    /// The first of the cheapest candidates with its cost, if that is below `limit`.
    /// `cost` gets a guess and a limit, and need be exact only below that limit.
    fn cheapest(
        &self,
        secrets: &[Code],
        candidates: &[Candidate],
        limit: u32,
        cost: impl Fn(Code, u32) -> u32 + Sync,
    ) -> Option<(u32, Code)> {
        // The cost is in the high half and the rank in the low, so ties go to the earlier candidate.
        let best = AtomicU64::new(u64::from(limit) << 32);
        let limit_for = |rank: u32| {
            let best = best.load(Relaxed);
            (best >> 32) as u32 + u32::from(rank < best as u32)
        };
        let attempt = |(rank, candidate): (u32, &Candidate)| {
            let limit = limit_for(rank);
            let cost = cost(candidate.guess, limit);
            if cost < limit {
                best.fetch_min(u64::from(cost) << 32 | u64::from(rank), Relaxed);
            }
        };
        let is_hopeful = |&(rank, candidate): &(u32, &Candidate)| candidate.bound < limit_for(rank);
        let mut hopeful = (0..).zip(candidates).take_while(is_hopeful);
        // The first candidate runs alone: it is often optimal, and else gives the others a limit.
        let favourite = hopeful.next()?;
        attempt(favourite);
        let mut orbits = None;
        let others = hopeful.filter(|(_, candidate)| {
            let orbits = orbits.get_or_insert_with(|| Orbits::new(self.game, secrets));
            orbits.first(favourite.1.guess);
            orbits.first(candidate.guess) == candidate.guess
        });
        if secrets.len() >= WORTH_SHARING && !self.is_start(secrets) {
            others.par_bridge().for_each(attempt);
        } else {
            others.for_each(attempt);
        }
        let (cost, rank) = ((best.load(Relaxed) >> 32) as u32, best.load(Relaxed) as u32);
        (cost < limit).then(|| (cost, candidates[rank as usize].guess))
    }

    /// Whether `holds` for every bucket of a guess at `secrets`; moves the progress bar.
    fn all_buckets(
        &self,
        secrets: &[Code],
        buckets: &[Vec<Code>],
        mut holds: impl FnMut(usize) -> bool,
    ) -> bool {
        let advance = |steps| {
            if self.is_start(secrets) {
                self.game.meter.advance(steps);
            }
        };
        let mut unsettled = secrets.len();
        let all = buckets.iter().enumerate().all(|(index, bucket)| {
            let verdict = holds(index);
            unsettled -= bucket.len();
            advance(bucket.len());
            verdict
        });
        advance(unsettled);
        all
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::rules::{Answer, Size};

    /// The least worst case and the least total, with no bounds, symmetry or vectors.
    fn brute_force(
        size: Size,
        secrets: &[Code],
        memo: &mut HashMap<Vec<Code>, [u64; 2]>,
    ) -> [u64; 2] {
        if let Some(&known) = memo.get(secrets) {
            return known;
        }
        let pegs = |code| size.pegs(code)[..size.slots].to_vec();
        let mut best = [u64::MAX; 2];
        for guess in 0..size.codes() {
            let mut buckets = vec![Vec::new(); size.answers().count()];
            for &secret in secrets.iter().filter(|&&secret| secret != guess) {
                buckets[Answer::of(&pegs(guess), &pegs(secret)).index()].push(secret);
            }
            buckets.retain(|bucket| !bucket.is_empty());
            if buckets.iter().all(|bucket| bucket.len() < secrets.len()) {
                let costs: Vec<_> = buckets.iter().map(|b| brute_force(size, b, memo)).collect();
                let worst = 1 + costs.iter().map(|cost| cost[0]).max().unwrap_or(0);
                let total = secrets.len() as u64 + costs.iter().map(|cost| cost[1]).sum::<u64>();
                best = [best[0].min(worst), best[1].min(total)];
            }
        }
        memo.insert(secrets.to_vec(), best);
        best
    }

    #[test]
    fn agrees_with_brute_force_even_without_memory() {
        for (slots, colours) in [(1, 1), (3, 1), (1, 5), (2, 4), (2, 6), (3, 3), (3, 4), (5, 2)] {
            let game = Game::new(Size::new(slots, colours).unwrap());
            let expected = brute_force(game.size, game.all.codes(), &mut HashMap::new());
            for memory in [0, 1 << 20] {
                let worst = solve(&game, Objective::Worst, None, memory).summary().worst();
                let total = solve(&game, Objective::Total, None, memory).summary().total();
                assert_eq!([worst as u64, total], expected, "{}", game.size);
            }
        }
    }

    #[test]
    fn bounds_keep_the_classic_optimum_cheap() {
        let game = Game::new(Size::new(4, 6).unwrap());
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let tree = one_thread.install(|| solve(&game, Objective::Total, None, 1 << 30));
        assert_eq!(tree.summary().total(), 5625);
        assert!(game.meter.gradings() < 120_000_000, "{}", game.meter.gradings());
    }
}
