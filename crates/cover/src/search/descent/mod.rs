//! The descent: the sweep's choices made depth first, so that a first solution comes at once.
//!
//! It always covers the first uncovered pivot, and finds the moves that fit by table look-up. A
//! pivot is *isolated* if its guards are all covered, so that only a filler can cover it. A state
//! with more isolated pivots than it has slack is abandoned. [`layout`](super::layout) defines
//! these words.
//!
//! Solutions come in the order of their ranks in the [`Layout`]. Where it pays, the search
//! remembers [`dead_ends`]. A state is recorded as one only if this explorer has searched all its
//! branches.

mod dead_ends;
mod tables;

use std::ops::ControlFlow;
use std::sync::OnceLock;

use super::layout::{Layout, Packing, Stage};
use super::tree::{Explorer, Gate, Prices, Tree};
use crate::bits::{Bits, ones};
use crate::cpu::vectorised;
use crate::{Monitor, OptionId, Technique};
use dead_ends::DeadEnds;
use tables::{Fits, Isolation};

/// The sizes of a state, in words, for which there is code.
const WORDS: [usize; 4] = [1, 2, 4, 8];
/// The most words in the masks of all moves; a word can take 256 bytes of tables.
const MAX_MASK_WORDS: usize = 1 << 20;

/// Prepares a descent, if all items fit in one state. Each explorer may use `memory` bytes for dead
/// ends.
pub(crate) fn new(layout: &Layout, memory: usize) -> Option<Box<dyn Tree + '_>> {
    let packing = Packing::whole(layout, &WORDS)?;
    let memory = if layout.switches.allow(Technique::DeadEnds) { memory } else { 0 };
    Some(match packing.words {
        words if words * layout.moves.len() > MAX_MASK_WORDS => return None,
        1 => Box::new(Tables::<1>::new(&packing, memory)),
        2 => Box::new(Tables::<2>::new(&packing, memory)),
        4 => Box::new(Tables::<4>::new(&packing, memory)),
        _ => Box::new(Tables::<8>::new(&packing, memory)),
    })
}

/// A subproblem, with the slack that it has left.
#[derive(Clone, Copy)]
struct Node<const W: usize> {
    state: Bits<W>,
    slack: u32,
}

struct Tables<'a, const W: usize> {
    stage: Stage<'a, W>,
    /// By move: the slack that it takes.
    spends: Vec<u32>,
    /// By layer, made when first needed.
    layers: Vec<OnceLock<(Vec<Fits>, Isolation)>>,
    memory: usize,
}

impl<'a, const W: usize> Tables<'a, W> {
    fn new(packing: &Packing<'a>, memory: usize) -> Self {
        let layout = packing.layout;
        Tables {
            stage: Stage::new(packing, 0),
            spends: layout.moves.iter().map(|m| if m.is_filler { m.size } else { 0 }).collect(),
            layers: (0..layout.pivots).map(|_| OnceLock::new()).collect(),
            memory,
        }
    }

    fn root(&self) -> Node<W> {
        Node { state: self.stage.entry(None)(&Bits::EMPTY), slack: self.stage.layout.slack as u32 }
    }

    #[inline(always)]
    fn after(&self, node: &Node<W>, by: usize) -> Node<W> {
        Node { state: self.stage.masks[by].apply(node.state), slack: node.slack - self.spends[by] }
    }

    /// Appends the moves that fit `node` and leave no more to fillers than its slack.
    #[inline(always)]
    fn viable(&self, node: &Node<W>, layer: usize, moves: &mut Vec<u32>) {
        let make =
            || (Fits::for_layer(&self.stage, layer), Isolation::new(self.stage.layout, layer));
        let (tables, isolation) = self.layers[layer].get_or_init(make);
        for fits in tables {
            let mut viable = 0;
            for bit in ones(fits.of(&node.state)) {
                let isolated =
                    isolation.of(&(node.state | self.stage.masks[fits.first + bit].sets));
                let spent = self.spends[fits.first + bit] + isolated.count_ones();
                viable |= u64::from(spent <= node.slack) << bit;
            }
            ones(viable).for_each(|bit| moves.push((fits.first + bit) as u32));
        }
    }
}

impl<const W: usize> Tree for Tables<'_, W> {
    fn explorer(&self, _: &Monitor) -> Explorer<'_> {
        let mut search = Descent {
            tables: self,
            dead_ends: DeadEnds::new(self.layers.len(), self.memory),
            node: self.root(),
            frames: Vec::new(),
            moves: Vec::new(),
        };
        let is_complete = self.stage.exit_test();
        Box::new(move |gate| {
            vectorised(
                #[inline(always)]
                || search.run(gate, &is_complete),
            )
        })
    }

    fn prices(&self) -> Prices {
        Prices { node: 25 + (self.spends.len() / (4 * self.layers.len() + 1)) as u64, update: 0 }
    }
}

struct Frame<const W: usize> {
    node: Node<W>,
    /// Its moves lie from `first` to the top of the stack, and `next` is the next to try.
    first: usize,
    next: usize,
    /// Whether all its branches so far were taken and had no solution.
    is_dead: bool,
    /// When it was opened, if it is worth remembering.
    opened: Option<u64>,
}

struct Descent<'a, const W: usize> {
    tables: &'a Tables<'a, W>,
    dead_ends: DeadEnds<W>,
    node: Node<W>,
    frames: Vec<Frame<W>>,
    moves: Vec<u32>,
}

impl<const W: usize> Descent<'_, W> {
    #[inline(always)]
    fn run(&mut self, gate: &mut Gate, is_complete: impl Fn(&Bits<W>) -> bool) -> ControlFlow<()> {
        let stage = &self.tables.stage;
        loop {
            gate.node(1)?;
            let (state, layer) = (self.node.state, stage.layer_of(&self.node.state));
            if !(stage.arrivals[layer].due & !state).is_empty() {
                // An item can no longer be covered.
            } else if layer < stage.pivots.len() {
                self.open(layer, gate);
            } else if is_complete(&state) {
                self.frames.iter_mut().for_each(|frame| frame.is_dead = false);
                gate.solution(&self.solution())?;
            }
            if !self.advance(gate) {
                self.node = self.tables.root();
                return ControlFlow::Continue(());
            }
        }
    }

    /// The bits of a state that still matter, which identify its subproblem.
    #[inline(always)]
    fn key(&self, node: &Node<W>) -> Bits<W> {
        let stage = &self.tables.stage;
        node.state & stage.arrivals[stage.layer_of(&node.state)].kept
    }

    #[inline(always)]
    fn open(&mut self, layer: usize, gate: &mut Gate) {
        let (first, opened) = (self.moves.len(), self.dead_ends.enter(layer));
        if opened.is_some() && self.dead_ends.has(layer, &self.key(&self.node)) {
            return;
        }
        self.tables.viable(&self.node, layer, &mut self.moves);
        if self.moves.len() > first {
            gate.fork(self.frames.len(), (self.moves.len() - first) as u32);
            self.frames.push(Frame { node: self.node, first, next: first, is_dead: true, opened });
        }
    }

    /// Goes to the next node, if there is one.
    #[inline(always)]
    fn advance(&mut self, gate: &mut Gate) -> bool {
        while let (depth, Some(frame)) = (self.frames.len(), self.frames.last_mut()) {
            if let Some(&by) = self.moves.get(frame.next) {
                frame.next += 1;
                if gate.admits(depth - 1) {
                    self.node = self.tables.after(&frame.node, by as usize);
                    return true;
                }
                self.frames.iter_mut().for_each(|frame| frame.is_dead = false);
            } else if let Some(frame) = self.frames.pop() {
                self.moves.truncate(frame.first);
                if let (true, Some(opened)) = (frame.is_dead, frame.opened) {
                    self.dead_ends.add(self.key(&frame.node), opened);
                }
            }
        }
        false
    }

    fn solution(&self) -> Vec<OptionId> {
        let layout = self.tables.stage.layout;
        let options =
            self.frames.iter().map(|f| layout.moves[self.moves[f.next - 1] as usize].option);
        options.filter(|option| option.index() < layout.options).collect()
    }
}
