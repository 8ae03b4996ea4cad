//! Algorithm X on a bit set of the *live* options, for problems with few options and no locality.
//!
//! The options that clash with nothing chosen so far are one bit set. Choosing an option intersects
//! it with that option's precomputed compatible set, so there is nothing to undo, and colours cost
//! nothing. Each step branches on the item that needs an option and has fewest to spare.
//!
//! With multiplicities, a branch says which is the item's *first* option, and rules out those before
//! it. A set of options is therefore found once, not once for each order.

mod narrow;
pub(crate) mod sparse;
mod tables;

use std::ops::ControlFlow;

use super::tree::{Explorer, Gate, Prices, Tree};
use crate::bits::{Bits, ones};
use crate::cpu::vectorised;
use crate::{Monitor, OptionId, Problem};
use sparse::Sparse;
use tables::{Node, Tables};

/// With more items than this, the first forced item is taken at once, since scanning on for a dead
/// end costs more than it saves.
const MANY_ITEMS: usize = 128;

/// The search for `problem`, if it is small enough.
pub(crate) fn new(problem: &Problem, monitor: &Monitor) -> Option<Box<dyn Tree>> {
    let primary = problem.items().iter().filter(|item| item.primary);
    let is_plain = primary.clone().all(|item| item.is_once());
    Some(match (is_plain, problem.usable_options().len(), primary.count()) {
        (true, ..=256, ..=64) => Box::new(Live::<4, 1, false>(Tables::new(problem, monitor))),
        (true, ..=256, ..=256) => Box::new(Live::<4, 4, false>(Tables::new(problem, monitor))),
        (true, ..=512, ..=128) => Box::new(Live::<8, 2, false>(Tables::new(problem, monitor))),
        (true, ..=512, ..=512) => Box::new(Live::<8, 8, false>(Tables::new(problem, monitor))),
        (true, ..=1024, ..=512) => Box::new(Live::<16, 8, false>(Tables::new(problem, monitor))),
        (true, ..=16_384, _) if Sparse::can_narrow(problem) => {
            Box::new(Sparse::new(problem, monitor)?)
        }
        (true, ..=2560, ..=512) => Box::new(Live::<40, 8, false>(Tables::new(problem, monitor))),
        (true, ..=sparse::MOST_OPTIONS, ..=64) => Box::new(Sparse::new(problem, monitor)?),
        (false, ..=128, ..=128) => Box::new(Live::<2, 2, true>(Tables::new(problem, monitor))),
        (false, ..=512, ..=256) => Box::new(Live::<8, 4, true>(Tables::new(problem, monitor))),
        (false, ..=1536, ..=512) => Box::new(Live::<24, 8, true>(Tables::new(problem, monitor))),
        _ => return None,
    })
}

/// Sets of options have `N` words, and sets of primary items `M`. Without `BOUNDS`, every primary
/// item is covered exactly once.
struct Live<const N: usize, const M: usize, const BOUNDS: bool>(Tables<N, M>);

#[derive(Clone, Copy)]
struct Frame<const N: usize, const M: usize> {
    node: Node<N, M>,
    untried: Bits<N>,
    /// The branches that are left, and the options chosen before it.
    branches: u32,
    level: u32,
}

/// Where an explorer stands. Only steps with a choice get a frame.
struct Path<const N: usize, const M: usize> {
    node: Node<N, M>,
    frames: Vec<Frame<N, M>>,
    chosen: Vec<OptionId>,
    /// With bounds: the chosen options as a set, after each of them.
    taken: Vec<Bits<N>>,
}

impl<const N: usize, const M: usize, const BOUNDS: bool> Live<N, M, BOUNDS> {
    /// Finds the uncovered item with the fewest branches. Returns their number, and the item.
    #[inline(always)]
    fn choose(&self, node: &Node<N, M>, taken: &Bits<N>) -> (usize, usize) {
        let mut best = usize::MAX;
        for (word, &items) in node.needy.0.iter().enumerate() {
            for item in ones(items).map(|bit| 64 * word + bit) {
                let mut ways = (node.live & self.0.options_of[item]).len();
                if BOUNDS && self.0.bounds[item].0 > 1 {
                    let need = self.0.bounds[item].0 - (*taken & self.0.options_of[item]).len();
                    ways = (ways + 1).saturating_sub(need);
                }
                best = best.min(ways << 16 | item);
                if M > 2 && ways <= 1 && self.0.options_of.len() > MANY_ITEMS {
                    return (ways, item);
                }
            }
        }
        (best >> 16, best & 0xffff)
    }

    #[inline(always)]
    fn run(&self, path: &mut Path<N, M>, gate: &mut Gate) -> ControlFlow<()> {
        let (mut node, frames, chosen) = (path.node, &mut path.frames, &mut path.chosen);
        loop {
            if gate.node(1).is_break() {
                path.node = node;
                return ControlFlow::Break(());
            }
            let mut forced = None;
            // Once nothing is needed there is a solution, and any live option makes another.
            let (ways, untried) = match node.needy.is_empty() {
                true if BOUNDS && !node.live.is_empty() => (node.live.len() + 1, node.live),
                true => gate.solution(chosen).map_continue(|()| (0, node.live))?,
                false => {
                    let (ways, item) =
                        self.choose(&node, &path.taken[if BOUNDS { chosen.len() } else { 0 }]);
                    (ways, node.live & self.0.options_of[item])
                }
            };
            match ways {
                0 => {}
                1 => forced = Some(untried.first()),
                _ if !BOUNDS && node.needy.len() == 1 && gate.counts_at_once(ways) => {}
                _ => {
                    gate.fork(frames.len(), ways as u32);
                    frames.push(Frame {
                        node,
                        untried,
                        branches: ways as u32,
                        level: chosen.len() as u32,
                    });
                }
            }
            let option = match forced {
                Some(option) => option,
                None => loop {
                    let depth = frames.len();
                    let Some(frame) = frames.last_mut() else {
                        chosen.clear();
                        path.node = self.0.root;
                        return ControlFlow::Continue(());
                    };
                    if frame.branches == 0 {
                        frames.pop();
                        continue;
                    }
                    let option = frame.untried.first();
                    let others = !(1 << (option % 64));
                    frame.untried.0[option / 64 % N] &= others;
                    if BOUNDS {
                        frame.node.live.0[option / 64 % N] &= others;
                    }
                    frame.branches -= 1;
                    if gate.admits(depth - 1) {
                        node = frame.node;
                        chosen.truncate(frame.level as usize);
                        break option;
                    }
                },
            };
            // Past the last option is the branch that takes none.
            let Some((id, left)) = self.0.options.get(option) else { continue };
            node = Node { live: node.live & left.live, needy: node.needy & left.needy };
            chosen.push(*id);
            if BOUNDS {
                path.taken[chosen.len()] = path.taken[chosen.len() - 1];
                path.taken[chosen.len()].insert(option);
                self.0.count_against_bounds(option, &path.taken[chosen.len()], &mut node);
            }
        }
    }
}

impl<const N: usize, const M: usize, const BOUNDS: bool> Tree for Live<N, M, BOUNDS> {
    fn explorer(&self, _: &Monitor) -> Explorer<'_> {
        let taken = vec![Bits::EMPTY; if BOUNDS { self.0.options.len() + 1 } else { 1 }];
        let mut path = Path { node: self.0.root, frames: Vec::new(), chosen: Vec::new(), taken };
        Box::new(move |gate| {
            vectorised(
                #[inline(always)]
                || self.run(&mut path, gate),
            )
        })
    }

    fn prices(&self) -> Prices {
        Prices {
            node: 10 + ((N + 4 * usize::from(BOUNDS)) * self.0.options_of.len() / 8) as u64,
            update: 0,
        }
    }
}
