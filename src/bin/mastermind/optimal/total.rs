//! The least total of guesses over all secrets.
//!
//! A guess costs one for each secret left, plus the totals of its buckets. Each bucket has
//! three lower bounds, each tighter and slower than the last: one from its size, one from the
//! bucket sizes of its own best guess, and its exact total. The first two prune most guesses.

use std::ops::ControlFlow;

use super::Optimiser;
use super::memo::Memo;
use crate::grade::{Panel, Sieve};
use crate::rules::Code;
use crate::symmetry::distinct_guesses;
use crate::tree::Tree;

/// Above every total: no size takes 400 guesses a secret.
const NO_LIMIT: u32 = u32::MAX - 1;

pub(super) fn solve(search: Optimiser<'_>, opener: Option<Code>, memory: usize) -> Tree {
    let game = search.game;
    // All secrets beyond the capacity of d guesses take one more.
    let by_size = |size: u32| search.capacity.iter().map(|&found| size.saturating_sub(found)).sum();
    let by_size = (0..=game.size.codes()).map(by_size).collect();
    let total = Total { search, by_size, memo: Memo::new(memory) };
    let choose = |left: &Panel, _| total.settle(left.codes(), NO_LIMIT).guess;
    total.search.plan_openers(game.size.openers().len());
    let opener = opener.unwrap_or_else(|| choose(&game.all, 0));
    total.search.plan_openers(1);
    Tree::grow(game, opener, &choose)
}

/// What is proved about a position.
#[derive(Clone, Copy)]
struct Known {
    /// No strategy has a smaller total.
    bound: u32,
    /// Whether `guess` attains the bound; until then it is the guess behind the estimate.
    exact: bool,
    guess: Code,
}

struct Total<'a> {
    search: Optimiser<'a>,
    /// A lower bound on the total of so many secrets.
    by_size: Vec<u32>,
    memo: Memo<Known>,
}

impl Total<'_> {
    /// The least total of `secrets`, or a bound on it that is at least `limit`.
    fn settle(&self, secrets: &[Code], limit: u32) -> Known {
        let known = self.estimate(secrets);
        if known.exact || known.bound >= limit {
            return known;
        }
        let panel = self.search.game.panel(secrets.to_vec());
        let cost = |guess, limit| self.cost(&panel, guess, limit);
        // The guess behind the estimate often attains it, and else leaves fewer rivals.
        let to_beat = cost(known.guess, limit).min(limit);
        let mut best = (to_beat, known.guess);
        if to_beat > known.bound {
            let count = secrets.len() as u32;
            let bound = |sizes: &[u32]| Some(self.bound(count, sizes)).filter(|&b| b < to_beat);
            let mut rivals = self.search.candidates(secrets, sieve(count, to_beat), bound);
            rivals.retain(|rival| rival.guess != known.guess);
            best = self.search.cheapest(secrets, &rivals, to_beat, cost).unwrap_or(best);
        }
        let known = Known { bound: best.0, exact: best.0 < limit, guess: best.1 };
        self.memo.set(secrets, known);
        known
    }

    /// The least total after `guess`, or a bound on it that is at least `limit`.
    fn cost(&self, secrets: &Panel, guess: Code, limit: u32) -> u32 {
        let mut buckets = self.search.buckets(secrets, guess);
        let mut bounds: Vec<u32> =
            buckets.iter().map(|bucket| self.by_size[bucket.len()]).collect();
        let mut total = secrets.codes().len() as u32 + bounds.iter().sum::<u32>();
        for (bucket, bound) in buckets.iter().zip(&mut bounds) {
            if total < limit {
                let others = total - *bound;
                *bound = self.estimate(bucket).bound;
                total = others + *bound;
            }
        }
        // Small buckets are cheap to settle, and tighten the limit on the large ones.
        buckets.reverse();
        bounds.reverse();
        self.search.all_buckets(secrets.codes(), &buckets, |at| {
            if total < limit {
                let others = total - bounds[at];
                total = others + self.settle(&buckets[at], limit - others).bound;
            }
            total < limit
        });
        total
    }

    /// What is remembered about `secrets`, or else what one look at every guess shows.
    fn estimate(&self, secrets: &[Code]) -> Known {
        let (game, count) = (self.search.game, secrets.len() as u32);
        if count <= 2 {
            return Known { bound: 2 * count - 1, exact: true, guess: secrets[0] };
        }
        if let Some(known) = self.memo.get(secrets) {
            return known;
        }
        let mut known = Known { bound: NO_LIMIT, exact: false, guess: secrets[0] };
        let mut look = |guesses: &Panel, ideal: u32| {
            if known.bound <= ideal {
                return;
            }
            let start = sieve(count, known.bound);
            game.scan(guesses, guesses.blocks(), secrets, start, &mut |guess, sizes, narrowed| {
                let bound = self.bound(count, sizes);
                if bound < known.bound {
                    known = Known { bound, exact: sizes.iter().all(|&size| size <= 2), guess };
                    *narrowed = sieve(count, bound);
                }
                if bound <= ideal { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        };
        let ideal = self.by_size[secrets.len()];
        match distinct_guesses(game, secrets) {
            Some(distinct) => look(&distinct, ideal),
            None => {
                look(&game.panel(secrets.to_vec()), ideal);
                // A guess that cannot win leaves every secret at least one more.
                look(&game.all, ideal.max(2 * count));
            }
        }
        self.memo.set(secrets, known);
        known
    }

    /// A lower bound on the total after a guess with these buckets, the win being the last.
    fn bound(&self, secrets: u32, sizes: &[u32]) -> u32 {
        let unfinished = &sizes[..sizes.len() - 1];
        secrets + unfinished.iter().map(|&size| self.by_size[size as usize]).sum::<u32>()
    }
}

/// Passes every guess whose total may be below `limit`. All secrets but one take two
/// guesses, and all but the first of each bucket take three.
fn sieve(secrets: u32, limit: u32) -> Sieve {
    Sieve { surplus: limit.saturating_sub(2 * secrets), ..Sieve::OPEN }
}
