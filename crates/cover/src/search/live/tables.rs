//! The bit sets that the search on live options works with.

use rustc_hash::FxHashMap;

use crate::bits::Bits;
use crate::lists::Lists;
use crate::{Monitor, OptionId, Problem};

/// The live options, and the primary items that need more options.
#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize, const M: usize> {
    pub live: Bits<N>,
    pub needy: Bits<M>,
}

pub(super) struct Tables<const N: usize, const M: usize> {
    pub root: Node<N, M>,
    /// By primary item: its options, and how many of them it takes at least and at most.
    pub options_of: Vec<Bits<N>>,
    pub bounds: Vec<(usize, usize)>,
    /// By option: its number, and the masks of the options and items that may remain after it.
    pub options: Vec<(OptionId, Node<N, M>)>,
    /// By option: its items with multiplicities, whose effect depends on the options chosen before.
    counted: Lists<u16>,
}

impl<const N: usize, const M: usize> Tables<N, M> {
    pub fn new(problem: &Problem, monitor: &Monitor) -> Self {
        let (items, ids) = (problem.items(), Vec::from_iter(problem.usable_options()));
        let (mut users, mut agreeing) = (vec![Bits::<N>::EMPTY; items.len()], FxHashMap::default());
        for (option, (id, _)) in problem.usable(monitor).enumerate() {
            for entry in problem.entries(id) {
                users[entry.item.index()].insert(option);
                if entry.colour != 0 {
                    let key = (entry.item, entry.colour);
                    agreeing.entry(key).or_insert(Bits::EMPTY).insert(option);
                }
            }
        }
        let primary = Vec::from_iter(problem.primary_items());
        let (mut options, mut counted) = (Vec::with_capacity(ids.len()), Lists::new());
        for (option, (id, _)) in problem.usable(monitor).enumerate() {
            let (mut left, mut several) =
                (Node { live: !Bits::from_iter([option]), needy: !Bits::EMPTY }, Vec::new());
            for entry in problem.entries(id) {
                let (item, users) = (&items[entry.item.index()], users[entry.item.index()]);
                if item.most == 1 {
                    let agreeing =
                        (entry.colour != 0).then(|| agreeing[&(entry.item, entry.colour)]);
                    left.live = left.live & (agreeing.unwrap_or(Bits::EMPTY) | !users);
                }
                let Ok(place) = primary.binary_search(&entry.item.index()) else { continue };
                left.needy.0[place / 64] &= !(u64::from(item.least <= 1) << (place % 64));
                several.extend(
                    (item.least > 1 || (2..users.len()).contains(&(item.most as usize)))
                        .then_some(place as u16),
                );
            }
            options.push((id, left));
            counted.push(several);
        }
        // No choice satisfies an item whose bounds cross.
        let bounds = |&item: &usize| match items[item] {
            ref item if item.least > item.most => (64 * N + 1, 0),
            ref item => (item.least as usize, item.most as usize),
        };
        let bounds: Vec<_> = primary.iter().map(bounds).collect();
        let needy = (0..primary.len()).filter(|&place| bounds[place].0 > 0).collect();
        let options_of = primary.iter().map(|&item| users[item]).collect();
        let root = Node { live: (0..ids.len()).collect(), needy };
        Tables { root, options_of, bounds, options, counted }
    }

    /// Closes or satisfies the items that `option`, the latest of those `taken`, brings to a bound.
    #[inline(always)]
    pub fn count_against_bounds(&self, option: usize, taken: &Bits<N>, node: &mut Node<N, M>) {
        for item in self.counted[option].iter().map(|&item| item as usize) {
            let (have, (least, most)) = ((*taken & self.options_of[item]).len(), self.bounds[item]);
            node.needy.0[item / 64 % M] &= !(u64::from(have >= least) << (item % 64));
            if have == most {
                node.live = node.live & !self.options_of[item];
            }
        }
    }
}
