//! Finding the transitions that leave the states of a layer, a block at a time.
//!
//! A state is dropped if the [`LookAhead`] finds more stranded pivots than its fillers can take.
//! Otherwise each move of its layer that fits, and springs no trap too many, becomes a transition.

use std::ops::Range;

use super::look_ahead::LookAhead;
use super::planes::{BLOCK, Plane, Planes, bit, first, lacking, members};
use super::rules::{Course, Rules};
use super::subsets::LEVELS;
use super::subsets::{Sets, Subsets};
use crate::bits::Bits;
use crate::search::layout::Stage;

/// A transition before it is bundled.
#[derive(Clone, Copy)]
pub(super) struct Transition<const W: usize> {
    pub to: Bits<W>,
    /// Its state's number among those that are kept, and its move in the layout.
    pub from: u32,
    pub by: u32,
    pub inbox: u32,
}

impl<const W: usize> Transition<W> {
    pub const BLANK: Self = Transition { to: Bits::EMPTY, from: 0, by: 0, inbox: 0 };

    /// The transition to `state`, and whether that has covered all that is due.
    #[inline(always)]
    pub fn new(
        stage: &Stage<W>,
        workers: usize,
        state: Bits<W>,
        from: u32,
        by: u32,
    ) -> (Self, bool) {
        let layer = stage.layer_of(&state);
        let arrival = &stage.arrivals[layer];
        let to = state & arrival.kept;
        let worker = ((to.scramble() >> 20) as u16 as usize * workers) >> 16;
        let transition = Transition { to, from, by, inbox: (layer * workers + worker) as u32 };
        (transition, (arrival.due & !state).is_empty())
    }
}

/// One thread's scratch space, and its output.
#[derive(Default)]
pub(super) struct Expander<const W: usize> {
    planes: Planes<W>,
    pub look_ahead: LookAhead,
    /// By move of the layer: the states that take it.
    viable: Vec<Plane>,
    /// The states of the block that have a number among those that are kept, and their numbers.
    pub numbered: Plane,
    numbers: Vec<u32>,
    /// The planes read so far.
    pub effort: u64,
    /// The first `count` are made.
    pub transitions: Vec<Transition<W>>,
    pub count: usize,
    /// The first `kept_count` are the states that have transitions, by their numbers in the part.
    pub kept: Vec<u32>,
    pub kept_count: usize,
}

/// Some states of one layer, from the `start`-th of their part on.
pub(super) struct Block<'a, 'l, const W: usize> {
    pub course: &'a Course<'l, W>,
    pub rules: &'a Rules<'l, W>,
    pub layer: usize,
    /// Those of the layer's moves that are to be tried.
    pub moves: Range<usize>,
    pub start: usize,
    pub states: &'a [Bits<W>],
}

impl<const W: usize> Expander<W> {
    /// Adds the transitions of a block. `reach` has the subsets of each state, if tokens are tracked.
    #[inline(always)]
    pub fn run(&mut self, block: &Block<W>, reach: Option<&mut Sets>) {
        self.planes.load(block.states);
        let tight = self.tight(block, reach);
        let moving = self.find_viable(block, &tight);

        // A state gets its number when it first has a move.
        let (mut list, unnumbered) = ([0; BLOCK + 8], moving & !self.numbered);
        for state in 0..block.states.len() {
            let is_new = bit(&unnumbered, state);
            self.numbers[state] =
                if is_new == 1 { self.kept_count as u32 } else { self.numbers[state] };
            self.kept[self.kept_count] = (block.start + state) as u32;
            self.kept_count += is_new as usize;
        }
        self.numbered = self.numbered | moving;
        let numbers = &self.numbers[..BLOCK];
        let (rules, stage, workers) = (block.rules, &block.rules.stage, block.course.workers);
        for (at, viable) in block.moves.clone().zip(&self.viable).filter(|x| !x.1.is_empty()) {
            if self.transitions.len() < self.count + BLOCK {
                self.transitions.resize(self.count + 2 * BLOCK, Transition::BLANK);
            }
            let (masks, by) = (rules.stage.masks[at], rules.first_move + at);
            let (transitions, mut made) = (&mut self.transitions[self.count..][..BLOCK], 0);
            // Each transition is written, and only then counted or not: a branch would be unpredictable.
            for state in members(viable, &mut list).iter().map(|&state| state as usize % BLOCK) {
                let to = masks.apply(block.states[state]);
                let (transition, is_sound) =
                    Transition::new(stage, workers, to, numbers[state], by as u32);
                transitions[made % BLOCK] = transition;
                made += usize::from(is_sound);
            }
            self.count += made;
        }
    }

    /// Fills `viable`, and returns the states that take any move.
    #[inline(always)]
    fn find_viable(&mut self, block: &Block<W>, tight: &[Plane; LEVELS]) -> Plane {
        let (rules, moves) = (block.rules, block.moves.clone());
        self.viable.resize(moves.len(), Plane::EMPTY);
        for (at, viable) in moves.clone().zip(&mut self.viable) {
            *viable = !self.planes.any(&rules.blockers[at]);
        }
        let states = block.states.len();
        let mut stranded = self.look_ahead.run(rules, block.layer, &mut self.planes, states, tight);
        let (traps, planes) = (rules.traps(block.layer), &mut self.planes.0[..]);
        // Pivots that are counted are marked as covered, so that none counts twice.
        for trap in &traps[0] {
            let sprung = stranded.add_trap(trap, planes, &rules.accounts);
            for pivot in trap.pivots() {
                planes[pivot] = planes[pivot] | sprung;
            }
        }
        let (alive, mut moving) = (first(states) & stranded.affordable(tight), Plane::EMPTY);
        let traps = traps.iter().skip(1 + moves.start - rules.moves(block.layer).start);
        for (viable, traps) in self.viable.iter_mut().zip(traps) {
            *viable = *viable & alive;
            if !viable.is_empty() {
                let mut after = stranded;
                self.effort += 12 * traps.len() as u64;
                for trap in traps {
                    after.add_trap(trap, planes, &rules.accounts);
                }
                *viable = *viable & after.affordable(tight);
                moving = moving | *viable;
            }
        }
        self.effort += (30 * moves.len() + 800 * W) as u64;
        moving
    }

    /// For each `n`, the states that have no slack for more than `n` pivots. Also drops the subsets
    /// that have passed the slack, and fills the planes of the tracked tokens.
    #[inline(always)]
    fn tight(&mut self, block: &Block<W>, reach: Option<&mut Sets>) -> [Plane; LEVELS] {
        let (subsets, rules) = (&block.course.subsets, block.rules);
        let mut sets = reach.map(|reach| &mut reach.all_mut()[block.start..][..block.states.len()]);
        let mut tight = [!Plane::EMPTY; LEVELS];
        if rules.stage.layout.slack > 0 {
            // By state: the size that its tokens must have, and then a bit for each level it affords.
            let mut words = [0; BLOCK];
            rules.least_sizes(block.states, &mut words);
            match &mut sets {
                Some(sets) => {
                    for (set, word) in sets.iter_mut().zip(&mut words) {
                        let [enough, more @ ..] = subsets.no_smaller_than(*word as isize);
                        let left = Bits(*set) & *enough;
                        (*set, *word) = (left.0, 0);
                        for (level, &larger) in more.iter().enumerate() {
                            *word |= u64::from(!(left & larger).is_empty()) << level;
                        }
                    }
                }
                None => {
                    for word in &mut words[..block.states.len()] {
                        *word = (1 << (-(*word as isize)).clamp(0, LEVELS as isize)) - 1;
                    }
                }
            }
            for (level, tight) in tight.iter_mut().enumerate() {
                *tight = lacking(&words, 1 << level);
            }
        }
        if let Some(sets) = sets {
            self.load_tokens(subsets, sets);
        }
        tight
    }

    #[inline(always)]
    fn load_tokens(&mut self, subsets: &Subsets, sets: &[[u64; 4]]) {
        // A step within a word is the same in every word, so all such steps can share one OR.
        let (mut folded, mut within) = ([0; BLOCK], [0; BLOCK]);
        let fold = |set: &[u64; 4]| set[0] | set[1] | set[2] | set[3];
        folded.iter_mut().zip(sets).for_each(|(word, set)| *word = fold(set));
        for (index, step) in subsets.steps.iter().enumerate().skip(1) {
            self.planes.0[Planes::<W>::spent(index)] = if step.is_within_word() {
                lacking(&folded, step.departures.0[0])
            } else {
                let departing = |set: &[u64; 4]| fold(&(Bits(*set) & step.departures).0);
                within.iter_mut().zip(sets).for_each(|(word, set)| *word = departing(set));
                lacking(&within, u64::MAX)
            };
        }
    }

    /// Starts on a part.
    pub fn reset(&mut self, states: usize) {
        self.count = 0;
        (self.kept, self.kept_count) = (vec![0; states + 1], 0);
        self.numbers.resize(BLOCK, 0);
    }
}
