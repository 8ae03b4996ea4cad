//! Dancing links: Knuth's Algorithms X, C and M in one loop.
//!
//! The options that can still be chosen are kept in a doubly linked list for each item (see
//! [`links`]). A step picks the primary item with the fewest ways to go on, and then either
//!
//! - covers it and tries each of its options in turn, and also none if it may stay uncovered; or,
//! - if it has room for several options, splits on its first: chosen, or ruled out. A set of
//!   options is therefore found once, not once for each order.
//!
//! Everything that a frame removes is put back, in reverse order, before the frame is popped. The
//! frames live on the heap, so a solution may be as deep as memory allows.

mod links;

use std::ops::ControlFlow;

use crate::search::tree::{Explorer, Gate, Prices, Tree};
use crate::{Monitor, OptionId, Problem};
pub(crate) use links::is_watched;
use links::{Item, Links, Node};

/// A problem for dancing links.
pub(crate) struct Dlx<'a>(pub &'a Problem);

impl Tree for Dlx<'_> {
    fn explorer(&self, monitor: &Monitor) -> Explorer<'_> {
        if self.0.items().iter().any(|item| item.least > item.most) {
            Box::new(|_| ControlFlow::Continue(()))
        } else if links::is_plain(self.0) {
            let mut search = Dance::<true>::new(self.0, monitor);
            Box::new(move |gate| search.run(gate))
        } else {
            let mut search = Dance::<false>::new(self.0, monitor);
            Box::new(move |gate| search.run(gate))
        }
    }

    fn explorer_bytes(&self) -> usize {
        28 * (self.0.entry_count() + 2 * self.0.item_count())
    }

    fn prices(&self) -> Prices {
        // Among watched items, most steps are forced, and the others count their own.
        let looked_at = if is_watched(self.0) { 0 } else { self.0.primary_items().count() };
        Prices { node: 20 + looked_at as u64 / 2, update: 3 }
    }
}

struct Frame {
    item: Item,
    /// The option being tried; the item's own node before the first, and while trying none.
    option: Node,
    stage: Stage,
    branches: u32,
    /// The number of frames above it that have more than one branch.
    depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The item is covered and its options are tried in turn.
    EachOption,
    /// The item is covered, by none of its options.
    NoOption,
    /// The option is hidden, to be chosen first and then ruled out.
    Split,
    Chosen,
    RuledOut,
}

struct Dance<const PLAIN: bool> {
    links: Links<PLAIN>,
    chosen: Vec<OptionId>,
    frames: Vec<Frame>,
    /// The frames with more than one branch.
    forks: usize,
}

impl<const PLAIN: bool> Dance<PLAIN> {
    fn new(problem: &Problem, monitor: &Monitor) -> Self {
        Dance {
            // SAFETY: nodes and items are kept only in frames, which stay with the search that made them.
            links: unsafe { Links::new(problem, monitor) },
            chosen: Vec::new(),
            frames: Vec::new(),
            forks: 0,
        }
    }

    fn run(&mut self, gate: &mut Gate) -> ControlFlow<()> {
        let mut frames = std::mem::take(&mut self.frames);
        let flow = self.explore(&mut frames, gate);
        self.frames = frames;
        flow
    }

    fn explore(&mut self, frames: &mut Vec<Frame>, gate: &mut Gate) -> ControlFlow<()> {
        if frames.is_empty() {
            self.links.watch_all();
            self.forks = 0;
        }
        loop {
            if !PLAIN {
                gate.spend(2 * std::mem::take(&mut self.links.looks));
            }
            gate.node(self.links.take_updates())?;
            match self.links.choose() {
                None => gate.solution(&self.chosen)?,
                Some((_, 0)) => {}
                Some((item, ways)) => {
                    // The loop below would do the same, but here its branches are predictable.
                    let depth = self.forks;
                    let mut frame = self.open(item, ways, depth);
                    if frame.branches > 1 {
                        gate.fork(depth, frame.branches);
                        self.forks += 1;
                    }
                    if self.advance(&mut frame, || ways == 1 || gate.admits(depth)) {
                        frames.push(frame);
                        continue;
                    }
                }
            }
            loop {
                let Some(frame) = frames.last_mut() else { return ControlFlow::Continue(()) };
                let (is_fork, depth) = (frame.branches > 1, frame.depth);
                if self.advance(frame, || is_fork && gate.admits(depth)) {
                    self.forks = depth + 1;
                    break;
                }
                frames.pop();
            }
        }
    }

    #[inline(always)]
    fn open(&mut self, item: Item, ways: u32, depth: usize) -> Frame {
        let (option, stage) = match self.links.option_to_split_on(item) {
            Some(option) => (option, Stage::Split),
            None => (item.node(), Stage::EachOption),
        };
        match stage {
            Stage::Split => self.links.withdraw(option),
            _ => self.links.cover(item),
        }
        let branches = if stage == Stage::Split { ways.min(2) } else { ways };
        Frame { item, option, stage, branches, depth }
    }

    /// Moves a frame to its next admitted branch. If it has none, undoes it and returns false.
    #[inline(always)]
    fn advance(&mut self, frame: &mut Frame, mut admitted: impl FnMut() -> bool) -> bool {
        if frame.branches > 1 {
            self.links.forget_watched();
        }
        if PLAIN || frame.stage == Stage::EachOption {
            if frame.option != frame.item.node() {
                self.take_back(frame.option);
            }
            loop {
                frame.option = self.links.below(frame.option);
                if frame.option == frame.item.node() {
                    break;
                } else if admitted() {
                    self.take(frame.option);
                    return true;
                }
            }
            frame.stage = Stage::NoOption;
            if self.links.is_satisfied(frame.item) && admitted() {
                return true;
            }
        }
        if frame.stage == Stage::NoOption {
            self.links.uncover(frame.item);
            return false;
        }
        if frame.stage == Stage::Split && admitted() {
            self.links.commit(frame.option);
            self.take(frame.option);
            frame.stage = Stage::Chosen;
            return true;
        }
        if frame.stage == Stage::Chosen {
            self.take_back(frame.option);
            self.links.uncommit(frame.option);
        }
        if frame.stage != Stage::RuledOut && admitted() {
            frame.stage = Stage::RuledOut;
            return true;
        }
        self.links.reinstate(frame.option);
        false
    }

    #[inline(always)]
    fn take(&mut self, option: Node) {
        self.chosen.push(self.links.option_id(option));
        self.links.commit_others(option);
    }

    #[inline(always)]
    fn take_back(&mut self, option: Node) {
        self.chosen.pop();
        self.links.uncommit_others(option);
    }
}
