//! The rows cut into steps, and each item's place in a state.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::{Bounds, Row};

/// Some bits of one word of a state. They hold how often an item is covered, or 1 plus its colour's number.
#[derive(Clone, Copy, Default)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

impl Field {
    fn get(self, state: &[u64]) -> u64 {
        state[self.word] >> self.shift & self.mask
    }

    fn set(self, state: &mut [u64], value: u64) {
        state[self.word] = state[self.word] & !(self.mask << self.shift) | value << self.shift;
    }
}

/// What an option does to an item that may be in several of a solution's.
enum Effect {
    /// Adds 1, and rejects the option if that would exceed `most`.
    Count {
        most: u64,
    },
    /// Adds 1, but saturates at `least`. The item has too few options to exceed its upper bound.
    Reach {
        least: u64,
    },
    Colour(u64),
}

pub struct Choice<const W: usize> {
    /// The fields of the items that no other option of a solution may have. Taking it sets their
    /// `lowest` bits.
    alone: [u64; W],
    lowest: [u64; W],
    effects: Vec<(Field, Effect)>,
    pub mark: Option<u32>,
}

impl<const W: usize> Choice<W> {
    /// The state after this option, if it fits.
    #[inline]
    pub fn taken(&self, state: &[u64; W]) -> Option<[u64; W]> {
        if meet(state, &self.alone) {
            return None;
        }
        let mut state: [u64; W] = std::array::from_fn(|at| state[at] | self.lowest[at]);
        for (field, effect) in &self.effects {
            let value = match (field.get(&state), effect) {
                (times, &Effect::Count { most }) if times < most => times + 1,
                (times, &Effect::Reach { least }) => least.min(times + 1),
                (held, &Effect::Colour(colour)) if held == 0 || held == colour => colour,
                _ => return None,
            };
            field.set(&mut state, value);
        }
        Some(state)
    }
}

fn meet<const W: usize>(a: &[u64; W], b: &[u64; W]) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

pub struct Step<const W: usize> {
    pub choices: Vec<Choice<W>>,
    /// The fields that every choice needs to itself.
    common: [u64; W],
    /// The items whose last option is here, and their lower bounds.
    ending: Vec<(Field, u64)>,
}

impl<const W: usize> Step<W> {
    /// False only if no choice fits.
    pub fn is_open(&self, state: &[u64; W]) -> bool {
        !meet(state, &self.common)
    }

    /// Forgets the items that end here. False if one is covered too seldom.
    pub fn finish(&self, state: &mut [u64; W]) -> bool {
        self.ending.iter().all(|&(field, least)| {
            let is_enough = field.get(state) >= least;
            field.set(state, 0);
            is_enough
        })
    }
}

pub struct Fields<'a> {
    items: &'a [Bounds],
    rows: &'a [Row],
    /// The rows of each step, and the items whose last option is there.
    steps: Vec<(Range<usize>, Vec<usize>)>,
    /// By item: its options, its colours numbered from 1, and its field.
    pub uses: Vec<u32>,
    colours: Vec<FxHashMap<u32, u64>>,
    fields: Vec<Field>,
    /// The size of a state.
    pub words: usize,
}

impl<'a> Fields<'a> {
    pub fn new(items: &'a [Bounds], rows: &'a [Row]) -> Self {
        let (mut uses, mut colours) =
            (vec![0; items.len()], vec![FxHashMap::default(); items.len()]);
        for &(item, colour) in rows.iter().flat_map(|row| &row.entries) {
            uses[item] += 1;
            let number = colours[item].len() as u64 + 1;
            if colour != 0 {
                colours[item].entry(colour).or_insert(number);
            }
        }
        let fields = vec![Field::default(); items.len()];
        let mut this = Fields { items, rows, steps: Vec::new(), uses, colours, fields, words: 1 };
        this.cut();
        this.allot();
        this
    }

    fn is_alone(&self, &(item, colour): &(usize, u32)) -> bool {
        colour == 0 && self.items[item].most == 1
    }

    /// Cuts the rows into steps. A step goes on while all its rows have a common item that can be
    /// covered only once.
    fn cut(&mut self) {
        let mut common: Vec<(usize, u32)> = Vec::new();
        for (at, row) in self.rows.iter().enumerate() {
            common.retain(|entry| row.entries.contains(entry));
            match self.steps.last_mut() {
                Some((rows, _)) if !common.is_empty() => rows.end += 1,
                _ => {
                    common = row.entries.iter().copied().filter(|it| self.is_alone(it)).collect();
                    self.steps.push((at..at + 1, Vec::new()));
                }
            }
        }
    }

    /// Gives each item a field from its first step to its last. After that, a later item of the
    /// same width reuses it.
    fn allot(&mut self) {
        let (mut free, mut bits) = (FxHashMap::<u64, Vec<Field>>::default(), 0);
        let mut left = self.uses.clone();
        for (rows, ending) in &mut self.steps {
            for &(item, _) in self.rows[rows.clone()].iter().flat_map(|row| &row.entries) {
                if left[item] == self.uses[item] {
                    let Bounds { least, most } = self.items[item];
                    let times = if most > 1 && most >= self.uses[item] { least } else { most };
                    let highest = u64::from(times) + self.colours[item].len() as u64;
                    let width = u64::BITS - highest.leading_zeros();
                    let mask = (1 << width) - 1;
                    self.fields[item] = free.entry(mask).or_default().pop().unwrap_or_else(|| {
                        let start =
                            if bits % 64 + width > 64 { bits.next_multiple_of(64) } else { bits };
                        bits = start + width;
                        self.words = self.words.max(start as usize / 64 + 1);
                        Field { word: start as usize / 64, shift: start % 64, mask }
                    });
                }
                left[item] -= 1;
                if left[item] == 0 {
                    ending.push(item);
                }
            }
            for field in ending.iter().map(|&item| self.fields[item]) {
                free.entry(field.mask).or_default().push(field);
            }
        }
    }

    fn choice<const W: usize>(&self, row: &Row) -> Choice<W> {
        let mut choice =
            Choice { alone: [0; W], lowest: [0; W], effects: Vec::new(), mark: row.mark };
        for entry @ &(item, colour) in &row.entries {
            let (field, Bounds { least, most }) = (self.fields[item], self.items[item]);
            if self.is_alone(entry) {
                field.set(&mut choice.alone, field.mask);
                field.set(&mut choice.lowest, 1);
            } else if colour != 0 {
                choice.effects.push((field, Effect::Colour(1 + self.colours[item][&colour])));
            } else if most >= self.uses[item] {
                choice.effects.push((field, Effect::Reach { least: least.into() }));
            } else {
                choice.effects.push((field, Effect::Count { most: most.into() }));
            }
        }
        choice
    }

    pub fn steps<const W: usize>(&self) -> Vec<Step<W>> {
        let step = |(rows, ending): &(Range<usize>, Vec<usize>)| {
            let choices =
                Vec::from_iter(self.rows[rows.clone()].iter().map(|row| self.choice::<W>(row)));
            let common =
                std::array::from_fn(|at| choices.iter().fold(!0, |all, it| all & it.alone[at]));
            let ending =
                ending.iter().map(|&item| (self.fields[item], self.items[item].least.into()));
            Step { choices, common, ending: ending.collect() }
        };
        self.steps.iter().map(step).collect()
    }
}
