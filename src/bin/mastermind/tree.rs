//! A whole strategy: the next guess for every run of answers.

use rayon::prelude::*;

use crate::grade::{Game, Panel};
use crate::rules::{Answer, Code};

/// Gives the guess for the secrets that are left after so many guesses.
pub type Chooser<'a> = dyn Fn(&Panel, u32) -> Code + Sync + 'a;

pub struct Tree {
    pub guess: Code,
    /// Whether the guess can be the secret.
    wins: bool,
    /// What follows each other answer that can occur.
    pub next: Vec<(Answer, Tree)>,
}

impl Tree {
    /// Plays `opener`, and then as `choose` says, against every secret. The meter advances
    /// by a step for each secret found.
    pub fn grow(game: &Game, opener: Code, choose: &Chooser<'_>) -> Self {
        Self::grow_from(game, &game.all, opener, 1, choose)
    }

    fn grow_from(game: &Game, left: &Panel, guess: Code, turn: u32, choose: &Chooser<'_>) -> Self {
        let mut buckets = game.split(left, guess);
        let wins = buckets.pop_if(|(answer, _)| *answer == game.size.win()).is_some();
        let last_codes = buckets.iter().filter(|(_, bucket)| bucket.len() == 1).count();
        game.meter.advance(usize::from(wins) + last_codes);
        let follow = |(answer, bucket): (Answer, Vec<Code>)| {
            if let [guess] = bucket[..] {
                return (answer, Self { guess, wins: true, next: Vec::new() });
            }
            let left = game.panel(bucket);
            (answer, Self::grow_from(game, &left, choose(&left, turn), turn + 1, choose))
        };
        Self { guess, wins, next: buckets.into_par_iter().with_max_len(1).map(follow).collect() }
    }

    pub fn summary(&self) -> Summary {
        let mut summary = Summary::default();
        let mut pending = vec![(self, 1)];
        while let Some((tree, turn)) = pending.pop() {
            if tree.wins {
                summary.add(turn);
            }
            pending.extend(tree.next.iter().map(|(_, next)| (next, turn + 1)));
        }
        summary
    }
}

/// How many secrets take one guess, two guesses, and so on.
#[derive(Default)]
pub struct Summary(pub Vec<u64>);

impl Summary {
    /// Records a secret that takes this many guesses.
    pub fn add(&mut self, guesses: usize) {
        self.0.resize(guesses.max(self.worst()), 0);
        self.0[guesses - 1] += 1;
    }

    pub fn total(&self) -> u64 {
        (1..).zip(&self.0).map(|(guesses, secrets)| guesses * secrets).sum()
    }

    pub fn worst(&self) -> usize {
        self.0.len()
    }
}
