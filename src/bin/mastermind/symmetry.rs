//! Which guesses are equivalent by symmetry.
//!
//! If renaming colours and reordering slots maps the set of secrets onto itself, it maps
//! each guess to one that is just as good, so a search needs one guess from each orbit.
//! The symmetries are read off the set, not off the guesses that led to it: a table of
//! how often each colour is in each slot suggests them, and each is then verified on
//! every secret. One that is missed costs time and never an answer.

use std::array;

use crate::grade::{Game, Panel};
use crate::rules::{Code, MAX_COLOURS, MAX_SLOTS};

/// With fewer secrets, grading a guess is cheaper than finding its orbit.
const WORTH_REDUCING: usize = 200;

/// The slot that each peg comes from, and the new name of each colour.
#[derive(Clone, Copy, PartialEq)]
struct Renaming {
    slots: [u8; MAX_SLOTS],
    colours: [u8; MAX_COLOURS],
}

/// Sorts guesses into orbits under the symmetries of one set of secrets.
pub struct Orbits<'a> {
    game: &'a Game,
    /// For each colour, the least that it can be swapped with: its class.
    class: [u8; MAX_COLOURS],
    /// For each colour, the next in its class. Colours in no secret are one colour to
    /// the codemaker, so there the next is the colour itself.
    next: [u8; MAX_COLOURS],
    /// Symmetries that move slots.
    generators: Vec<Renaming>,
    /// For each code in normal form, 0 or one more than the first guess of its orbit.
    first: Vec<Code>,
}

impl<'a> Orbits<'a> {
    /// `secrets` is in ascending order.
    pub fn new(game: &'a Game, secrets: &[Code]) -> Self {
        let (slots, colours) = (game.size.slots, game.size.colours);
        let mut tally = vec![[0_u32; MAX_SLOTS]; colours];
        for &secret in secrets {
            for (slot, peg) in game.pegs(secret).iter().enumerate() {
                tally[usize::from(peg.colour)][slot] += 1;
            }
        }
        let holds = |renaming: &Renaming| {
            let image = |&secret| rename(game, renaming, secret);
            secrets.len() == game.all.codes().len()
                || secrets.iter().all(|secret| secrets.binary_search(&image(secret)).is_ok())
        };

        let (mut class, mut next) = (swap(0, 0), swap(0, 0));
        for colour in 0..colours {
            let twin = (0..colour).rev().find(|&other| {
                tally[other] == tally[colour]
                    && holds(&Renaming { slots: swap(0, 0), colours: swap(other, colour) })
            });
            if let Some(twin) = twin {
                class[colour] = class[twin];
                if tally[colour] != [0; MAX_SLOTS] {
                    next[twin] = colour as u8;
                }
            }
        }

        // A candidate swaps two slots and permutes the colours to match the tally, or the reverse.
        let by_slots = pairs(slots).filter_map(|(i, j)| {
            let moved = swap(i, j);
            let fits = |a: usize, b: usize| {
                (0..slots).all(|slot| tally[a][usize::from(moved[slot])] == tally[b][slot])
            };
            Some(Renaming { slots: moved, colours: pair_up(colours, fits)? })
        });
        let by_colours = pairs(colours).filter(|&(a, b)| tally[a] != tally[b]);
        let by_colours = by_colours.filter_map(|(a, b)| {
            let renamed = swap(a, b);
            let fits = |i: usize, j: usize| {
                [a, b]
                    .into_iter()
                    .chain(0..colours)
                    .all(|colour| tally[colour][i] == tally[usize::from(renamed[colour])][j])
            };
            Some(Renaming { slots: pair_up(slots, fits)?, colours: renamed })
        });
        let mut generators = Vec::new();
        for renaming in by_slots.chain(by_colours) {
            if !generators.contains(&renaming) && holds(&renaming) {
                generators.push(renaming);
            }
        }
        Self { game, class, next, generators, first: vec![0; game.all.codes().len()] }
    }

    /// The representative of the guess's orbit, which is the first member that this was called with.
    pub fn first(&mut self, guess: Code) -> Code {
        let start = self.normal_form(guess);
        if self.first[start as usize] == 0 {
            self.first[start as usize] = guess + 1;
            let (mut current, mut pending) = (Some(start), Vec::new());
            while let Some(code) = current {
                for renaming in &self.generators {
                    let image = self.normal_form(rename(self.game, renaming, code));
                    if self.first[image as usize] == 0 {
                        self.first[image as usize] = guess + 1;
                        pending.push(image);
                    }
                }
                current = pending.pop();
            }
        }
        self.first[start as usize] - 1
    }

    /// Renames the colours of each class in the order of their appearance.
    fn normal_form(&self, code: Code) -> Code {
        const UNNAMED: u8 = u8::MAX;
        let mut names = [UNNAMED; MAX_COLOURS];
        let mut unused = self.class;
        self.game.size.code(self.game.pegs(code).iter().map(|peg| {
            let colour = usize::from(peg.colour);
            if names[colour] == UNNAMED {
                let unused = &mut unused[usize::from(self.class[colour])];
                names[colour] = *unused;
                *unused = self.next[usize::from(*unused)];
            }
            names[colour]
        }))
    }
}

/// The least guess of each orbit, or `None` where trying every code is quicker.
pub fn distinct_guesses(game: &Game, secrets: &[Code]) -> Option<Panel> {
    (secrets.len() >= WORTH_REDUCING).then(|| {
        let mut orbits = Orbits::new(game, secrets);
        game.panel((0..game.size.codes()).filter(|&code| orbits.first(code) == code).collect())
    })
}

fn rename(game: &Game, renaming: &Renaming, code: Code) -> Code {
    let pegs = game.pegs(code);
    let sources = renaming.slots[..pegs.len()].iter().map(|&slot| pegs[usize::from(slot)]);
    game.size.code(sources.map(|peg| renaming.colours[usize::from(peg.colour)]))
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|high| (0..high).map(move |low| (low, high)))
}

/// The permutation that swaps `a` and `b`.
fn swap<const N: usize>(a: usize, b: usize) -> [u8; N] {
    let mut permutation = array::from_fn(|index| index as u8);
    permutation.swap(a, b);
    permutation
}

/// A permutation, made of swaps, that sends each of `0..count` to one that fits it.
fn pair_up<const N: usize>(count: usize, fits: impl Fn(usize, usize) -> bool) -> Option<[u8; N]> {
    let mut permutation = swap(0, 0);
    for from in 0..count {
        let is_single = |index: usize| usize::from(permutation[index]) == index;
        if is_single(from) {
            let to = (from..count).find(|&to| is_single(to) && fits(from, to))?;
            permutation.swap(from, to);
        }
    }
    Some(permutation)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;

    #[test]
    fn the_orbits_of_a_new_game_are_its_openers() {
        for (slots, colours) in [(4, 6), (5, 3), (2, 15), (8, 2)] {
            let game = Game::new(Size::new(slots, colours).unwrap());
            let distinct = distinct_guesses(&game, game.all.codes()).unwrap();
            assert_eq!(distinct.codes(), game.size.openers());
        }
    }

    #[test]
    fn guesses_in_one_orbit_have_the_same_buckets() {
        let game = Game::new(Size::new(4, 5).unwrap());
        for opener in game.size.openers() {
            for (_, secrets) in game.split(&game.all, opener) {
                let mut orbits = Orbits::new(&game, &secrets);
                let secrets = game.panel(secrets);
                let shape = |guess| -> Vec<_> {
                    let buckets = game.split(&secrets, guess);
                    buckets.iter().map(|(answer, bucket)| (*answer, bucket.len())).collect()
                };
                for guess in 0..game.size.codes() {
                    assert_eq!(shape(orbits.first(guess)), shape(guess));
                }
            }
        }
    }
}
