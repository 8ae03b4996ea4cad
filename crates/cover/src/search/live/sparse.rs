//! Live options for many options on few primary items.
//!
//! A bit set of all options is then too long to scan at every step, or to precompute for each
//! option. But a choice rules out most options, so a node stores only the non-zero words of its
//! set. Choosing an option intersects those with one precomputed set for each of its items. Where
//! choices rule out few, the search changes to a [`narrow`] one as soon as the live options fit.

use std::ops::{ControlFlow, Range};

use rustc_hash::FxHashMap;

use super::narrow::{self, Items, Narrow};
use crate::bits::ones;
use crate::cpu::vectorised;
use crate::lists::Lists;
use crate::search::tree::{Explorer, Gate, Prices, Tree};
use crate::{Entry, Monitor, OptionId, Problem};

pub(super) const MOST_OPTIONS: usize = 1 << 17;
/// The most words in the sets of all items and colours.
const MOST_WORDS: usize = 1 << 20;
/// Narrowing pays at a node that has at least `.0` options, and at least one in `.1` of its
/// parent's.
const WORTH_NARROWING: (usize, usize) = (100, 4);

pub(crate) struct Sparse {
    words: usize,
    /// By primary item: its options.
    options_of: Vec<u64>,
    /// For each item with each of its colours, and with none: the options that are compatible with
    /// that entry.
    compatible: Vec<u64>,
    /// By option: its number, its primary items, and where its sets start in `compatible`.
    options: Vec<(OptionId, Items)>,
    sets_of: Lists<u32>,
    /// By option, if the search can narrow: its items, of which the primary ones come first.
    items_of: Option<Lists<u8>>,
}

/// Some options: a word of a set, and which one it is.
#[derive(Clone, Copy)]
struct Word {
    at: u32,
    bits: u64,
}

struct Frame {
    /// Its words on the stack, and those of its untried options, which follow them.
    live: Range<usize>,
    untried: Range<usize>,
    needy: Items,
    options: usize,
}

/// Where an explorer stands. Its node has the words from `start` to the top of the stack.
#[derive(Default)]
struct Path {
    stack: Vec<Word>,
    start: usize,
    needy: Items,
    frames: Vec<Frame>,
    chosen: Vec<OptionId>,
    narrow: Narrow,
}

impl Sparse {
    /// The problem has options, and at most 256 primary items, each covered exactly once.
    pub fn new(problem: &Problem, monitor: &Monitor) -> Option<Self> {
        let primary = Vec::from_iter(problem.primary_items());
        let place = |entry: &Entry| primary.binary_search(&entry.item.index()).ok();
        let items = |option| problem.entries(option).iter().filter_map(place).collect::<Items>();
        let mut options =
            Vec::from_iter(problem.usable(monitor).map(|(option, _)| (option, items(option))));
        // Options that share items then share words, and go together.
        options.sort_by_key(|&(_, items)| std::cmp::Reverse(items.0.map(u64::reverse_bits)));

        let (words, mut numbers, mut sets_of) =
            (options.len().div_ceil(64), FxHashMap::default(), Lists::new());
        for (option, _) in problem.pass(options.iter().map(|it| it.0), monitor) {
            sets_of.push(problem.entries(option).iter().map(|entry| {
                let next = (numbers.len() * words).min(MOST_WORDS) as u32;
                *numbers.entry((entry.item, entry.colour)).or_insert(next)
            }));
        }
        if (numbers.len() + problem.item_count()) * words > MOST_WORDS {
            return None;
        }
        let (mut users, mut compatible) =
            (vec![0; problem.item_count() * words], vec![0; numbers.len() * words]);
        for (at, (option, _)) in problem.pass(options.iter().map(|it| it.0), monitor).enumerate() {
            for (entry, &set) in problem.entries(option).iter().zip(&sets_of[at]) {
                users[entry.item.index() * words + at / 64] |= 1 << (at % 64);
                compatible[set as usize + at / 64] |= u64::from(entry.colour != 0) << (at % 64);
            }
        }
        let users_of = |item: usize| &users[item * words..][..words];
        for ((item, _), set) in numbers {
            compatible[set as usize..]
                .iter_mut()
                .zip(users_of(item.index()))
                .for_each(|(word, users)| *word |= !users);
        }
        let options_of = primary.iter().flat_map(|&item| users_of(item)).copied().collect();
        let items_of = Self::can_narrow(problem).then(|| {
            let number = |entry: &Entry| match primary.binary_search(&entry.item.index()) {
                Ok(place) => place as u8,
                Err(before) => (primary.len() + entry.item.index() - before) as u8,
            };
            options.iter().map(|&(option, _)| problem.entries(option).iter().map(number)).collect()
        });
        Some(Sparse { words, options_of, compatible, options, sets_of, items_of })
    }

    pub fn can_narrow(problem: &Problem) -> bool {
        problem.item_count() <= narrow::MOST_ITEMS && !problem.has_colours()
    }

    fn root(&self) -> Path {
        let word = |at: usize| Word {
            at: at as u32,
            bits: u64::MAX >> (64 * (at + 1)).saturating_sub(self.options.len()),
        };
        let needy = (0..self.options_of.len() / self.words).collect();
        Path { stack: (0..self.words).map(word).collect(), needy, ..Path::default() }
    }

    /// Makes a frame of the path's node, for the item in need that has fewest options.
    #[inline(always)]
    fn open(&self, path: &mut Path, gate: &mut Gate) {
        let (live, mut best) = (path.start..path.stack.len(), (u32::MAX, &[][..]));
        for item in path.needy.iter() {
            let options = &self.options_of[item * self.words..][..self.words];
            let ways = path.stack[live.clone()]
                .iter()
                .map(|word| (word.bits & options[word.at as usize]).count_ones())
                .sum();
            if ways == 0 {
                return;
            } else if ways < best.0 {
                best = (ways, options);
            }
        }
        if path.needy.len() == 1 && gate.counts_at_once(best.0 as usize) {
            return;
        }
        let mut options = 0;
        if let Some(items_of) = &self.items_of {
            let words = &path.stack[live.clone()];
            options = words.iter().map(|word| word.bits.count_ones() as usize).sum();
            let least = WORTH_NARROWING
                .0
                .max(path.frames.last().map_or(0, |parent| parent.options) / WORTH_NARROWING.1);
            if (least..=narrow::MOST_OPTIONS).contains(&options) {
                let live = words
                    .iter()
                    .flat_map(|word| ones(word.bits).map(|bit| 64 * word.at as usize + bit));
                return path.narrow.begin(live, path.needy, items_of);
            }
        }
        Self::filter(&mut path.stack, live.clone(), |word| word.bits & best.1[word.at as usize]);
        gate.fork(path.frames.len(), best.0);
        path.frames.push(Frame {
            untried: live.end..path.stack.len(),
            live,
            needy: path.needy,
            options,
        });
    }

    /// Pushes what `keep` leaves of these words of the stack.
    #[inline(always)]
    fn filter(stack: &mut Vec<Word>, words: Range<usize>, keep: impl Fn(Word) -> u64) {
        let (start, mut end) = (stack.len(), stack.len());
        stack.extend_from_within(words);
        for at in start..stack.len() {
            let bits = keep(stack[at]);
            stack[end] = Word { bits, ..stack[at] };
            end += usize::from(bits != 0);
        }
        stack.truncate(end);
    }

    /// Goes to the next node, and returns the words that it read; or none if there is no node.
    #[inline(always)]
    fn advance(&self, path: &mut Path, gate: &mut Gate) -> Option<usize> {
        loop {
            let (depth, frame) = (path.frames.len(), path.frames.last_mut()?);
            path.stack.truncate(frame.untried.end);
            let Some(word) = path.stack[frame.untried.clone()].first_mut() else {
                path.frames.pop();
                continue;
            };
            let option = 64 * word.at as usize + word.bits.trailing_zeros() as usize;
            word.bits &= word.bits - 1;
            frame.untried.start += usize::from(word.bits == 0);
            if gate.admits(depth - 1) {
                let ((id, items), sets) = (self.options[option], &self.sets_of[option]);
                let keep = |word: Word| {
                    sets.iter().fold(word.bits, |bits, &set| {
                        bits & self.compatible[(set + word.at) as usize]
                    })
                };
                (path.start, path.needy) = (path.stack.len(), frame.needy & !items);
                Self::filter(&mut path.stack, frame.live.clone(), keep);
                path.chosen.truncate(depth - 1);
                path.chosen.push(id);
                return Some(
                    frame.live.len() * sets.len()
                        + (path.stack.len() - path.start) * path.needy.len(),
                );
            }
        }
    }

    #[inline(always)]
    fn run(&self, path: &mut Path, gate: &mut Gate) -> ControlFlow<()> {
        let mut words = 0;
        loop {
            if !path.narrow.is_under_way() {
                gate.node(words as u64)?;
                match path.needy.is_empty() {
                    true => gate.solution(&path.chosen)?,
                    false => self.open(path, gate),
                }
            }
            if let Some(items_of) = self.items_of.as_ref().filter(|_| path.narrow.is_under_way()) {
                path.narrow.run(&self.options, items_of, &mut path.chosen, gate)?;
            }
            let Some(read) = self.advance(path, gate) else {
                *path = self.root();
                return ControlFlow::Continue(());
            };
            words = read;
        }
    }
}

impl Tree for Sparse {
    fn explorer(&self, _: &Monitor) -> Explorer<'_> {
        let mut path = self.root();
        Box::new(move |gate| {
            vectorised(
                #[inline(always)]
                || self.run(&mut path, gate),
            )
        })
    }

    fn prices(&self) -> Prices {
        Prices { node: 25, update: 1 }
    }
}
