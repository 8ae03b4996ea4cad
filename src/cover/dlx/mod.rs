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

use super::split::{Explorer, Gate, Tree};
use super::{OptionId, Problem};
use links::{Links, Node};

/// A problem for dancing links.
pub(super) struct Dlx<'a>(pub &'a Problem);

impl Tree for Dlx<'_> {
    fn explorer(&self) -> Explorer<'_> {
        match links::is_plain(self.0) {
            true => Search::<true>::boxed(self.0),
            false => Search::<false>::boxed(self.0),
        }
    }
}

struct Frame {
    item: Node,
    /// The option being tried; `item` itself before the first, and while trying none.
    option: Node,
    stage: Stage,
    /// Whether there is more than one branch, and how many such frames there are down to here.
    branches: bool,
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

struct Search<const PLAIN: bool> {
    links: Links<PLAIN>,
    frames: Vec<Frame>,
    chosen: Vec<OptionId>,
}

impl<const PLAIN: bool> Search<PLAIN> {
    fn boxed(problem: &Problem) -> Explorer<'static> {
        if problem.items().iter().any(|item| item.least > item.most) {
            return Box::new(|_| ControlFlow::Continue(()));
        }
        let mut search = Self { links: Links::new(problem), frames: vec![], chosen: vec![] };
        Box::new(move |gate| search.run(gate))
    }

    fn run(&mut self, gate: &mut Gate) -> ControlFlow<()> {
        self.links.watch_all();
        loop {
            gate.updates += self.links.take_updates();
            gate.node()?;
            let depth = self.frames.last().map_or(0, |frame| frame.depth);
            match self.links.choose() {
                None => gate.solution(depth, &self.chosen)?,
                Some((_, 0)) => {}
                Some((item, ways)) => self.open(item, ways > 1, depth),
            }
            loop {
                let Some(mut frame) = self.frames.pop() else { return ControlFlow::Continue(()) };
                if self.advance(&mut frame, gate) {
                    self.frames.push(frame);
                    break;
                }
            }
        }
    }

    fn open(&mut self, item: Node, branches: bool, depth: usize) {
        let (option, stage) = match self.links.option_to_split_on(item) {
            Some(option) => (option, Stage::Split),
            None => (item, Stage::EachOption),
        };
        match stage {
            Stage::Split => self.links.withdraw(option),
            _ => self.links.cover(item),
        }
        self.frames.push(Frame { item, option, stage, branches, depth: depth + branches as usize });
    }

    /// Moves a frame to its next branch. If it has none, undoes the frame and returns false.
    #[inline(always)]
    fn advance(&mut self, frame: &mut Frame, gate: &mut Gate) -> bool {
        if frame.branches {
            self.links.forget_watched();
        }
        let mut admitted = || !frame.branches || gate.admits(frame.depth);
        if PLAIN || frame.stage == Stage::EachOption {
            if frame.option != frame.item {
                self.take_back(frame.option);
            }
            loop {
                frame.option = self.links.below(frame.option);
                if frame.option == frame.item {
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
