//! Pivots that no regular move can cover any more, and whether the fillers can take them all.
//!
//! Such a pivot is *stranded*. A *trap* is one pivot, or two that guard each other, and is *sprung*
//! when it is uncovered and the ring of its guards is covered. Sprung traps are stranded and never
//! overlap, and finding them costs far less than trying moves.

use super::planes::{Plane, Planes};
use super::subsets::LEVELS;
use crate::bits::Bits;
use crate::lists::Lists;
use crate::search::layout::{MAX_GUARDS, Rescue, Stage};

const ACCOUNTS: usize = 4;

/// A [`Rescue`] in a stage: through one of a few numbered items.
#[derive(Clone, Copy)]
pub(super) enum Account {
    None,
    Through(u8),
    Any,
}

impl Account {
    /// `bits` has the bit of each numbered item.
    pub fn of<const W: usize>(rescue: Rescue, stage: &Stage<W>, bits: &mut Vec<u16>) -> Self {
        let bit = match rescue {
            Rescue::Never => return Account::None,
            Rescue::Through(place) => stage.bit(place as usize).map(|bit| bit as u16),
            Rescue::Otherwise => None,
        };
        bits.extend(bit.filter(|bit| bits.len() < ACCOUNTS && !bits.contains(bit)));
        let number = bits.iter().position(|&known| Some(known) == bit);
        number.map_or(Account::Any, |number| Account::Through(number as u8))
    }
}

/// What the states of a block leave to fillers.
#[derive(Clone, Copy)]
pub(super) struct Stranded {
    /// For each `n`, the states with more than `n` stranded pivots.
    pub levels: [Plane; LEVELS],
    /// The states with one that no filler can take.
    fatal: Plane,
    /// By account: the states that have used it, or will have to.
    taken: [Plane; ACCOUNTS],
}

impl Stranded {
    #[inline(always)]
    pub fn none<const W: usize>(planes: &Planes<W>, account_bits: &[u16]) -> Self {
        let mut taken = [Plane::EMPTY; ACCOUNTS];
        taken
            .iter_mut()
            .zip(account_bits)
            .for_each(|(taken, &bit)| *taken = planes.0[bit as usize]);
        Stranded { levels: [Plane::EMPTY; LEVELS], fatal: Plane::EMPTY, taken }
    }

    /// Adds a pivot that these `states` have stranded.
    #[inline(always)]
    pub fn add(&mut self, states: Plane, account: Account) {
        match account {
            Account::None => return self.fatal = self.fatal | states,
            Account::Through(number) => {
                let taken = &mut self.taken[number as usize % ACCOUNTS];
                (self.fatal, *taken) = (self.fatal | *taken & states, *taken | states);
            }
            Account::Any => {}
        }
        let [one, two, three] = self.levels;
        self.levels = [one | states, two | one & states, three | two & states];
    }

    /// Adds what a trap has stranded, and returns the states in which it is sprung.
    #[inline(always)]
    pub fn add_trap(&mut self, trap: &Trap, planes: &[Plane], accounts: &[Account]) -> Plane {
        let ([one, other], plane) = (trap.pivots(), |bit: u16| planes[usize::from(bit)]);
        let [a, b, c, rest @ ..] = trap.ring;
        let mut sprung = !(planes[one] | planes[other]) & plane(a) & plane(b) & plane(c);
        if trap.is_long {
            for bit in rest {
                sprung = sprung & plane(bit);
            }
        }
        self.add(sprung, accounts[one]);
        if one != other {
            self.add(sprung, accounts[other]);
        }
        sprung
    }

    /// The states that can afford it. `tight[n]` are those with no slack for more than `n` pivots.
    #[inline(always)]
    pub fn affordable(&self, tight: &[Plane; LEVELS]) -> Plane {
        let [one, two, three] = self.levels;
        !(self.fatal | one & tight[0] | two & tight[1] | three & tight[2])
    }
}

/// A trap's bits, of which a single one comes twice, and what may still be uncovered of its ring.
#[derive(Clone, Copy)]
pub(super) struct Trap {
    pivots: [u16; 2],
    ring: [u16; MAX_GUARDS],
    /// Whether that is more than three bits. The bit of a full plane stands for the missing ones.
    is_long: bool,
}

impl Trap {
    fn new<const W: usize>(pivots: [usize; 2], left: Bits<W>) -> Self {
        let mut ring = [Planes::<W>::FULL as u16; MAX_GUARDS];
        ring.iter_mut().zip(left.iter()).for_each(|(slot, guard)| *slot = guard as u16);
        Trap {
            pivots: pivots.map(|bit| bit as u16),
            ring,
            is_long: ring[3] != Planes::<W>::FULL as u16,
        }
    }

    #[inline(always)]
    pub fn pivots(&self) -> [usize; 2] {
        [self.pivots[0].into(), self.pivots[1].into()]
    }
}

#[derive(Clone, Copy)]
struct Region<const W: usize> {
    ends: [usize; 2],
    pivots: Bits<W>,
    ring: Bits<W>,
}

/// The traps among the pivots of a stage.
pub(super) struct Traps<const W: usize> {
    regions: Vec<Region<W>>,
    /// For each layer and the exit, the bits that no earlier move turns on.
    untouched: Vec<Bits<W>>,
    sized: Bits<W>,
}

impl<const W: usize> Traps<W> {
    pub fn new(stage: &Stage<W>) -> Self {
        let (layout, first) = (stage.layout, stage.pivots.start);
        let guards_of = |pivot: usize| {
            let guards = (pivot < layout.sized).then(|| &layout.guards[pivot])?;
            let ahead = guards.iter().map(|&guard| guard as usize).filter(|&guard| guard >= first);
            ahead
                .map(|guard| stage.bit(guard))
                .collect::<Option<Bits<W>>>()
                .filter(|_| !guards.is_empty())
        };
        let guards: Vec<Option<Bits<W>>> = stage.pivots.clone().map(guards_of).collect();
        // A move that covers two guards of each other and none of their ring makes them no trap.
        let regular = stage.masks.iter().zip(&layout.moves[stage.moves()]);
        let regular: Vec<Bits<W>> = regular.filter(|x| !x.1.is_filler).map(|x| x.0.sets).collect();
        let mut regions = Vec::new();
        for (one, own) in guards.iter().enumerate().filter_map(|(at, own)| Some((at, (*own)?))) {
            regions.push(Region { ends: [one; 2], pivots: Bits::from_iter([one]), ring: own });
            for other in own.iter().filter(|&other| other > one && other < guards.len()) {
                let Some(others) = guards[other].filter(|others| others.contains(one)) else {
                    continue;
                };
                layout.monitor.spend(regular.len());
                let pivots = Bits::from_iter([one, other]);
                let ring = (own | others) & !pivots;
                let mut on_both =
                    regular.iter().filter(|sets| sets.contains(one) && sets.contains(other));
                if ring.len() <= MAX_GUARDS && on_both.all(|&sets| !(sets & ring).is_empty()) {
                    regions.push(Region { ends: [one, other], pivots, ring });
                }
            }
        }
        let mut untouched = vec![!Bits::EMPTY; stage.pivots.len() + 1];
        for (place, bit) in stage.places() {
            let from = (layout.places[place].layers.0 as usize + 1).saturating_sub(first);
            if let Some(bits) = untouched.get_mut(from) {
                *bits = *bits & !Bits::from_iter([bit]);
            }
        }
        (1..untouched.len()).for_each(|at| untouched[at] = untouched[at] & untouched[at - 1]);
        let sized = stage.places().filter(|&(place, _)| place < layout.sized).map(|(_, bit)| bit);
        Traps { regions, untouched, sized: sized.collect() }
    }

    /// The traps that a state of a layer may have sprung, and then for each move those that it may
    /// spring. A filler strands its own pivots.
    pub fn of_layer(&self, stage: &Stage<W>, layer: usize) -> Lists<Trap> {
        let behind: Bits<W> = (0..layer).collect();
        let is_near = |region: &&Region<W>| {
            (region.pivots & behind | region.ring & self.untouched[layer + 1]).is_empty()
        };
        let near: Vec<&Region<W>> = self.regions.iter().filter(is_near).collect();
        let (moves, first_move) =
            (stage.layout.layer(stage.pivots.start + layer), stage.moves().start);
        let mut traps = Lists::with_capacity(moves.len() + 1, (moves.len() + 1) * near.len() / 3);
        let mut springable = Vec::with_capacity(near.len());
        // The layer's own pivot is uncovered.
        let uncovered = self.untouched[layer] | Bits::from_iter([layer]);
        let old = near.iter().filter(|region| (region.ring & uncovered).is_empty());
        traps.push(old.map(|region| Trap::new(region.ends, region.ring & !behind)));
        for at in stage.layout.monitor.paced_by(moves, |_| 16 + near.len()) {
            let sets = stage.masks[at - first_move].sets;
            let (uncovered, mut count) = (uncovered & !sets, 0);
            springable.clone_from(&near);
            for &region in &near {
                springable[count] = region;
                let is_possible = (region.pivots & sets | region.ring & uncovered).is_empty();
                count += usize::from(is_possible & !(region.ring & sets).is_empty());
            }
            let trap = |region: &&Region<W>| Trap::new(region.ends, region.ring & !(behind | sets));
            let own =
                if stage.layout.moves[at].is_filler { sets & self.sized } else { Bits::EMPTY };
            let own = own.iter().map(|bit| Trap::new([bit; 2], Bits::<W>::EMPTY));
            traps.push(springable[..count].iter().map(trap).chain(own));
        }
        traps
    }
}
