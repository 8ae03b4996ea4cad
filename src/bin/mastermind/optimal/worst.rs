//! The least worst case: can one guess find every secret? Can two? Can three?

use super::Optimiser;
use super::memo::Memo;
use crate::grade::{Panel, Sieve};
use crate::rules::Code;
use crate::tree::Tree;

pub(super) fn solve(search: Optimiser<'_>, opener: Option<Code>, memory: usize) -> Tree {
    let game = search.game;
    let worst = Worst { search, memo: Memo::new(memory) };
    let start = |turns| {
        worst.search.plan_openers(if opener.is_some() { 1 } else { game.size.openers().len() });
        match opener {
            Some(opener) => worst.works(&game.all, opener, turns).then_some(opener),
            None => worst.guess(&game.all, turns),
        }
    };
    let found = (1..=u32::MAX).find_map(|turns| Some((turns, start(turns)?)));
    let (turns, opener) = found.expect("trying every code in turn ends the game");
    worst.search.plan_openers(1);
    Tree::grow(game, opener, &|left, used| {
        worst.guess(left, turns - used).expect("the search proved this position")
    })
}

struct Worst<'a> {
    search: Optimiser<'a>,
    /// The most guesses known to be too few, and the fewest known to be enough.
    memo: Memo<(u32, u32)>,
}

impl Worst<'_> {
    fn capacity(&self, turns: u32) -> u32 {
        self.search.capacity.get(turns as usize).copied().unwrap_or(u32::MAX)
    }

    /// Whether `turns` guesses are enough for every one of `secrets`.
    fn suffice(&self, secrets: &[Code], turns: u32) -> bool {
        let count = secrets.len() as u32;
        if count <= turns || count > self.capacity(turns) {
            return count <= turns;
        }
        let (too_few, enough) = self.memo.get(secrets).unwrap_or((0, count));
        if turns <= too_few || turns >= enough {
            return turns >= enough;
        }
        let suffice = self.guess(&self.search.game.panel(secrets.to_vec()), turns).is_some();
        self.memo.set(secrets, if suffice { (too_few, turns) } else { (turns, enough) });
        suffice
    }

    /// A guess with which `turns` guesses, this one included, are enough.
    fn guess(&self, secrets: &Panel, turns: u32) -> Option<Code> {
        let codes = secrets.codes();
        if codes.len() <= 2 {
            return (codes.len() as u32 <= turns).then_some(codes[0]);
        }
        let largest = self.capacity(turns - 1);
        let bound = |sizes: &[u32]| sizes.iter().all(|&size| size <= largest).then_some(0);
        let candidates = self.search.candidates(codes, Sieve { largest, ..Sieve::OPEN }, bound);
        // A guess that works costs 0, and any other 1.
        let cost = |guess, _| u32::from(!self.works(secrets, guess, turns));
        self.search.cheapest(codes, &candidates, 1, cost).map(|(_, guess)| guess)
    }

    fn works(&self, secrets: &Panel, guess: Code, turns: u32) -> bool {
        let buckets = self.search.buckets(secrets, guess);
        self.search
            .all_buckets(secrets.codes(), &buckets, |at| self.suffice(&buckets[at], turns - 1))
    }
}
