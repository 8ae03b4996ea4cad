//! Players that look one move ahead: the guessers' heuristics, and the cheating codemaker.

use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;

use clap::ValueEnum;
use rayon::prelude::*;

use crate::grade::{Game, Panel, Sieve};
use crate::rules::{Answer, Code};
use crate::symmetry::{Orbits, distinct_guesses};

/// What makes one guess better than another.
#[derive(ValueEnum, Clone, Copy, Default, PartialEq)]
pub enum Heuristic {
    /// The smallest largest bucket (Knuth)
    #[default]
    Minimax,
    /// The fewest codes left on average
    ExpectedSize,
    /// The most information
    Entropy,
    /// The most buckets
    MostParts,
    /// Any code that can still be the secret
    FirstPossible,
}

/// Which codes may be played.
#[derive(ValueEnum, Clone, Copy, Default, PartialEq)]
pub enum Guesses {
    /// Any code; among equals, one that can still be the secret
    #[default]
    PreferPossible,
    /// Any code
    NoPreference,
    /// Only codes that can still be the secret
    PossibleOnly,
}

/// Which of equally good guesses is played.
#[derive(ValueEnum, Clone, Copy, Default, PartialEq)]
pub enum Tie {
    #[default]
    Least,
    Greatest,
}

impl Heuristic {
    /// How bad these buckets are.
    fn cost(self, sizes: &[u32]) -> f64 {
        fn bits(size: u32) -> f64 {
            f64::from(size) * f64::from(size.max(1)).log2()
        }
        static BITS: LazyLock<Vec<f64>> = LazyLock::new(|| (0..4096).map(bits).collect());
        let sizes = sizes.iter().copied();
        match self {
            Self::Minimax => sizes.max().unwrap_or(0).into(),
            Self::ExpectedSize => sizes.map(pairs_in).sum::<u64>() as f64,
            Self::Entropy => {
                let known = BITS.as_slice();
                sizes.map(|n| known.get(n as usize).copied().unwrap_or_else(|| bits(n))).sum()
            }
            Self::MostParts => sizes.map(|n| n.saturating_sub(1)).sum::<u32>().into(),
            Self::FirstPossible => 0.0,
        }
    }

    /// The difference in cost within which two guesses tie.
    fn tolerance(self, secrets: usize) -> f64 {
        if self == Self::Entropy { 1e-9 * secrets as f64 } else { 0.5 }
    }

    /// A sieve that passes every guess of at most this cost.
    fn sieve(self, cost: f64) -> Sieve {
        // A bucket of n holds at least n - 1 pairs, and takes at least 2(n - 1) bits.
        match self {
            Self::Minimax => Sieve { largest: cost as u32, ..Sieve::OPEN },
            Self::ExpectedSize => {
                Sieve { largest: ((2.0 * cost).sqrt() + 1.0) as u32, surplus: cost as u32 }
            }
            Self::Entropy => Sieve { surplus: (cost / 2.0) as u32, ..Sieve::OPEN },
            Self::MostParts => Sieve { surplus: cost as u32, ..Sieve::OPEN },
            Self::FirstPossible => Sieve::OPEN,
        }
    }

    /// The cost of an even split among all answers, which no guess can beat.
    fn ideal(self, game: &Game, secrets: usize) -> f64 {
        let parts = game.size.win().index();
        self.cost(&(0..parts).map(|part| ((secrets + part) / parts) as u32).collect::<Vec<_>>())
    }
}

/// How many pairs of secrets a bucket fails to tell apart.
pub fn pairs_in(size: u32) -> u64 {
    u64::from(size) * u64::from(size.saturating_sub(1)) / 2
}

/// Cuts a long scan into pieces for the threads. The cuts do not depend on their number.
fn pieces(guesses: &Panel, secrets: usize) -> Vec<Range<usize>> {
    let (end, length) = (guesses.blocks().end, ((1 << 19) / secrets).max(1));
    guesses.blocks().step_by(length).map(|start| start..end.min(start + length)).collect()
}

/// A guesser.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Rule {
    /// What makes a guess good
    #[arg(long, value_enum, default_value_t)]
    pub heuristic: Heuristic,
    /// Which codes may be played
    #[arg(long, value_enum, default_value_t)]
    pub guesses: Guesses,
    /// Which of equally good codes is played
    #[arg(long, value_enum, default_value_t)]
    pub tie: Tie,
}

impl Rule {
    /// The next guess when `secrets`, in ascending order, are left.
    pub fn choose(self, game: &Game, secrets: &Panel) -> Code {
        let codes = secrets.codes();
        if self.tie == Tie::Greatest {
            // Reversing the colours reverses the order of the codes and changes no answer.
            let mirror = |&code: &Code| game.size.codes() - 1 - code;
            let mirrored = game.panel(codes.iter().rev().map(mirror).collect());
            return mirror(&Self { tie: Tie::Least, ..self }.choose(game, &mirrored));
        }
        if codes.len() == 1 || self.heuristic == Heuristic::FirstPossible {
            return codes[0];
        }
        let distinct = distinct_guesses(game, codes);
        let mut best = (f64::INFINITY, codes[0]);
        if self.guesses != Guesses::NoPreference {
            let possible = distinct.as_ref().map(|distinct| {
                let is_possible = |code: &Code| codes.binary_search(code).is_ok();
                game.panel(distinct.codes().iter().copied().filter(is_possible).collect())
            });
            best = self.improve(game, possible.as_ref().unwrap_or(secrets), codes, best);
        }
        if self.guesses != Guesses::PossibleOnly {
            best = self.improve(game, distinct.as_ref().unwrap_or(&game.all), codes, best);
        }
        best.1
    }

    /// The first of the cheapest `guesses` with its cost, if it is cheaper than `best`.
    fn improve(
        self,
        game: &Game,
        guesses: &Panel,
        secrets: &[Code],
        best: (f64, Code),
    ) -> (f64, Code) {
        let heuristic = self.heuristic;
        let tolerance = heuristic.tolerance(secrets.len());
        let unbeatable = heuristic.ideal(game, secrets.len()) + tolerance;
        if best.0 <= unbeatable {
            return best;
        }
        let search = |blocks| {
            let mut best = best;
            let sieve = heuristic.sieve(best.0 - tolerance);
            game.scan(guesses, blocks, secrets, sieve, &mut |guess, sizes, sieve| {
                let cost = heuristic.cost(sizes);
                if cost < best.0 - tolerance {
                    best = (cost, guess);
                    *sieve = heuristic.sieve(cost - tolerance);
                }
                if cost <= unbeatable { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            best
        };
        let found: Vec<_> = pieces(guesses, secrets.len()).into_par_iter().map(search).collect();
        found.into_iter().fold(best, |a, b| if b.0 < a.0 - tolerance { b } else { a })
    }

    /// Every guess that the heuristic rates best among those allowed, in ascending order.
    pub fn ties(self, game: &Game, secrets: &[Code]) -> Vec<Code> {
        let only_possible = self.guesses == Guesses::PossibleOnly
            || self.heuristic == Heuristic::FirstPossible
            || secrets.len() == 1;
        let allowed = if only_possible { secrets } else { game.all.codes() };
        let mut orbits = Orbits::new(game, secrets);
        let distinct = allowed.iter().copied().filter(|&code| orbits.first(code) == code);
        let distinct = game.panel(distinct.collect());
        let pieces = pieces(&distinct, secrets.len());
        game.meter.plan(pieces.len());
        let rate = |blocks| {
            let mut costs = Vec::new();
            game.scan(&distinct, blocks, secrets, Sieve::OPEN, &mut |_, sizes, _| {
                costs.push(self.heuristic.cost(sizes));
                ControlFlow::Continue(())
            });
            game.meter.advance(1);
            costs
        };
        let costs: Vec<f64> = pieces.into_par_iter().flat_map_iter(rate).collect();
        let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
        let is_best = |&code: &Code| {
            let place = distinct.codes().binary_search(&orbits.first(code));
            place.is_ok_and(|at| costs[at] <= least + self.heuristic.tolerance(secrets.len()))
        };
        allowed.iter().copied().filter(is_best).collect()
    }

    /// Which of `ties`, as [`Self::ties`] gives them, this rule plays.
    pub fn break_tie(self, ties: &[Code], secrets: &[Code]) -> Code {
        let order = |&code: &Code| {
            let passed_over =
                self.guesses != Guesses::NoPreference && secrets.binary_search(&code).is_err();
            (passed_over, if self.tie == Tie::Least { code } else { Code::MAX - code })
        };
        ties.iter().copied().min_by_key(order).expect("some guess is the best")
    }
}

/// The cheating codemaker's answer, and the codes it leaves. It concedes only when it
/// must and keeps as many codes as it can; ties go to fewest whites, then most blacks.
pub fn cheat(game: &Game, secrets: &Panel, guess: Code) -> (Answer, Vec<Code>) {
    let appeal = |(answer, left): &(Answer, Vec<Code>)| {
        (*answer != game.size.win(), left.len(), Reverse(answer.white), answer.black)
    };
    game.split(secrets, guess).into_iter().max_by_key(appeal).expect("a code is left")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;
    use crate::tree::Tree;

    #[test]
    fn the_pruned_choice_is_the_choice_among_all_ties() {
        let game = Game::new(Size::new(4, 6).unwrap());
        for (_, secrets) in game.split(&game.all, game.size.read("1123").unwrap()) {
            let secrets = game.panel(secrets);
            for &heuristic in Heuristic::value_variants() {
                for &guesses in Guesses::value_variants() {
                    for &tie in Tie::value_variants() {
                        let rule = Rule { heuristic, guesses, tie };
                        let ties = rule.ties(&game, secrets.codes());
                        let expected = rule.break_tie(&ties, secrets.codes());
                        assert_eq!(rule.choose(&game, &secrets), expected);
                    }
                }
            }
        }
    }

    #[test]
    fn symmetry_and_early_exits_spare_most_gradings() {
        let game = Game::new(Size::new(5, 6).unwrap());
        let opener = game.size.read("11223").unwrap();
        let tree = Tree::grow(&game, opener, &|left, _| Rule::default().choose(&game, left));
        assert_eq!(tree.summary().total(), 37_925);
        assert!(game.meter.gradings() < 100_000_000, "{}", game.meter.gradings());
    }
}
