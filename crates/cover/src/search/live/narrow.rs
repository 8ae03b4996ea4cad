//! The rest of a [`sparse`](super::sparse) search, once its live options fit in a few vectors.
//!
//! They are numbered anew, so that a set of them has no words to skip. Nearly all nodes of a large
//! tree are this deep, and most of them are dead ends.

use std::ops::ControlFlow;

use crate::OptionId;
use crate::bits::{Bits, ones};
use crate::lists::Lists;
use crate::search::tree::Gate;

const WORDS: usize = 16;
pub(super) const MOST_OPTIONS: usize = 64 * WORDS;
pub(super) const MOST_ITEMS: usize = 256;
/// A node here takes about as long as a sparse one that reads so many words.
const NODE_UPDATES: u64 = 40;

pub(super) type Items = Bits<{ MOST_ITEMS / 64 }>;
type Options = Bits<WORDS>;

#[derive(Clone, Copy, Default)]
struct Node {
    live: Options,
    needy: Items,
}

struct Frame {
    node: Node,
    /// The item's options: those of one word, that word, and the later words that have any.
    untried: u64,
    word: usize,
    later: u64,
    item: u8,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Aligned(Options);

#[derive(Default)]
pub(super) struct Narrow {
    /// By item: its options.
    users: Vec<Aligned>,
    /// By option: its number in the sparse search.
    options: Vec<u32>,
    /// The node that comes next; none unless a search is under way.
    node: Option<Node>,
    frames: Vec<Frame>,
    /// The work that no node has reported yet.
    updates: u64,
}

impl Narrow {
    pub fn is_under_way(&self) -> bool {
        self.node.is_some()
    }

    /// `items_of` has the items of every option of the sparse search.
    #[inline(always)]
    pub fn begin(&mut self, live: impl Iterator<Item = usize>, needy: Items, items_of: &Lists<u8>) {
        self.users.clear();
        self.users.resize(MOST_ITEMS, Aligned::default());
        self.options.clear();
        let mut node = Node { live: Options::EMPTY, needy };
        for (at, option) in live.enumerate() {
            self.options.push(option as u32);
            node.live.put(at, 1);
            items_of[option].iter().for_each(|&item| self.users[usize::from(item)].0.put(at, 1));
            self.updates += items_of[option].len() as u64;
        }
        self.node = Some(node);
    }

    /// The uncovered item with about the fewest options, or `None` if one has no option. The words
    /// of a set are ORed together before its bits are counted, which seldom loses one.
    #[inline(always)]
    fn choose(users: &[Aligned; MOST_ITEMS], node: &Node) -> Option<u8> {
        let mut best = u32::MAX;
        for (word, &items) in node.needy.0.iter().enumerate() {
            for item in ones(items).map(|bit| 64 * word + bit) {
                let (mut folded, own) = (Bits::<4>::EMPTY, users[item % MOST_ITEMS].0 & node.live);
                (0..WORDS).for_each(|at| folded.0[at % 4] |= own.0[at]);
                let [a, b, c, d] = folded.0;
                match ((a | c) | (b | d)).count_ones() {
                    0 => return None,
                    ways => best = best.min(ways << 8 | item as u32),
                }
            }
        }
        Some(best as u8)
    }

    /// Explores the subtree of the node given to [`begin`](Self::begin). `chosen` has one option
    /// for each fork above the current node.
    #[inline(always)]
    pub fn run(
        &mut self,
        options: &[(OptionId, Items)],
        items_of: &Lists<u8>,
        chosen: &mut Vec<OptionId>,
        gate: &mut Gate,
    ) -> ControlFlow<()> {
        let (Some(mut node), Some(users)) = (self.node.take(), self.users.first_chunk()) else {
            return ControlFlow::Continue(());
        };
        let above = chosen.len() - self.frames.len();
        let own = |node: &Node, item: u8| users[usize::from(item)].0 & node.live;
        loop {
            if gate.node(NODE_UPDATES + std::mem::take(&mut self.updates)).is_break() {
                self.node = Some(node);
                return ControlFlow::Break(());
            }
            if node.needy.is_empty() {
                gate.solution(chosen)?;
            } else if let Some(item) = Self::choose(users, &node)
                && !(node.needy.len() == 1 && gate.counts_at_once(own(&node, item).len()))
            {
                let own = own(&node, item);
                let later =
                    own.0.iter().rev().fold(0, |later, &word| later << 1 | u64::from(word != 0));
                gate.fork(above + self.frames.len(), own.len() as u32);
                self.frames.push(Frame { node, untried: 0, word: 0, later, item });
            }
            loop {
                let depth = above + self.frames.len();
                let Some(frame) = self.frames.last_mut() else { return ControlFlow::Continue(()) };
                if frame.untried == 0 {
                    if frame.later == 0 {
                        self.frames.pop();
                        continue;
                    }
                    frame.word = frame.later.trailing_zeros() as usize % WORDS;
                    frame.later &= frame.later - 1;
                    frame.untried = users[usize::from(frame.item)].0.0[frame.word]
                        & frame.node.live.0[frame.word];
                }
                let option = self.options[64 * frame.word + frame.untried.trailing_zeros() as usize]
                    as usize;
                frame.untried &= frame.untried - 1;
                if gate.admits(depth - 1) {
                    let mut rivals = Options::EMPTY;
                    for &item in &items_of[option] {
                        rivals = rivals | users[usize::from(item)].0;
                    }
                    node = Node {
                        live: frame.node.live & !rivals,
                        needy: frame.node.needy & !options[option].1,
                    };
                    chosen.truncate(depth - 1);
                    chosen.push(options[option].0);
                    break;
                }
            }
        }
    }
}
