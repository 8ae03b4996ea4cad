//! A strip under a checkpoint: its terms so far, and the ways to each state after one of them.
//!
//! Both are named by the transfer matrix, so a version that numbers the states otherwise starts again.

use super::{Strip, Walk};
use crate::checkpoint::{Totals, name};
use crate::{Checkpoint, Count};

/// In the entry of the ways, whose other keys are states, this key holds the number of slices.
const LENGTH: i128 = -1;

pub(super) struct Saved<'a> {
    checkpoint: &'a Checkpoint,
    /// The names of the checkpoint's entries for the terms and for the ways.
    names: [String; 2],
    terms: Totals,
}

impl<'a> Saved<'a> {
    pub fn new(checkpoint: &'a Checkpoint, strip: &Strip) -> Self {
        let edges = strip.edges.iter().flat_map(|own| {
            own.iter().map(|it| i128::from(it.0) << 32 | i128::from(it.1)).chain([-1])
        });
        let states = strip.starts.iter().chain(strip.ends.iter());
        let states = states.flat_map(|own| own.iter().map(|&it| it.into()).chain([-1]));
        let terms = name("terms", edges.chain(states));
        let names = [terms.clone(), name(&terms, std::iter::empty())];
        Saved { checkpoint, terms: checkpoint.entry(&terms).unwrap_or_default().totals, names }
    }

    pub fn term(&self, length: usize) -> Option<Count> {
        self.terms.get(&(length as i128)).cloned()
    }

    pub fn restore(&self, walk: &mut Walk) {
        let ways = self.checkpoint.entry(&self.names[1]).unwrap_or_default().totals;
        if let Some(length) =
            ways.get(&LENGTH).and_then(Count::to_u64).filter(|&it| it <= self.terms.len() as u64)
        {
            walk.length = length as usize;
            (0..).zip(&mut walk.ways).for_each(|(state, own)| {
                *own = ways.get(&state).map(Count::to_big).unwrap_or_default()
            });
        }
    }

    pub fn keep(&self, walk: &Walk) {
        let ways = (0..)
            .zip(&walk.ways)
            .filter(|it| it.1.bits() > 0)
            .map(|(state, own)| (state, Count::from_big(own.clone())));
        let ways = ways.chain([(LENGTH, (walk.length as u64).into())]).collect();
        self.checkpoint.update(&self.names[1], false, |entry| entry.totals = ways);
    }

    /// Notes the term that the walk has come to.
    pub fn add(&self, term: &Count, walk: &Walk) {
        self.checkpoint.update(&self.names[0], true, |entry| {
            _ = entry.totals.insert(walk.length as i128, term.clone())
        });
        if self.checkpoint.is_due() {
            self.keep(walk);
            self.checkpoint.save();
        }
    }
}
