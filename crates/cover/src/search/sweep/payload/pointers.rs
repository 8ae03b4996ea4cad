//! The back pointers of a sweep: every state that has a transition, with the subsets of tokens that reach it
//! and the transitions into it. The states' bits are not needed again, and are dropped.

use super::tracks::Tracks;
use crate::OptionId;
use crate::search::layout::Layout;
use crate::search::sweep::subsets::{Set, Sets, Shift, Subsets};
use crate::solutions::{Graph, Whole};

/// The work of going back along a track.
pub(super) const TRACK_WORK: u64 = 5;

/// What is kept of a part.
#[derive(Default)]
pub(in crate::search::sweep) struct Record {
    pub(super) states: usize,
    /// None where no token is tracked.
    pub(super) reach: Option<Sets>,
    pub(super) incoming: Tracks,
    pub(super) is_end: bool,
    pub(super) bytes: usize,
}

impl Record {
    #[inline(always)]
    pub(super) fn reach(&self, state: usize) -> Set {
        self.reach.as_ref().map_or(Subsets::NO_TOKEN, |reach| reach.get(state))
    }
}

pub(in crate::search::sweep) struct BackPointers {
    /// Layer by layer, after one for the start. `layers` has where each begins.
    pub(super) records: Vec<Record>,
    pub(super) layers: Vec<usize>,
    pub(super) bytes: usize,
    /// By move, and then for an exit.
    pub(super) options: Vec<OptionId>,
    pub(super) steps: Vec<u8>,
    pub(super) shifts: Vec<Shift>,
    pub(super) complete: Set,
    pub(super) option_count: usize,
    pub(super) rereading: u64,
    pub(super) ranks: Option<Whole>,
}

impl BackPointers {
    pub fn new(layout: &Layout, subsets: &Subsets) -> Self {
        let steps = layout.moves.iter().map(|chosen| subsets.step(chosen.token) as u8);
        BackPointers {
            records: Vec::new(),
            layers: Vec::new(),
            bytes: 0,
            options: layout.moves.iter().map(|chosen| chosen.option).chain([Graph::PASS]).collect(),
            steps: steps.chain([0]).collect(),
            shifts: subsets.steps.clone(),
            complete: subsets.complete,
            option_count: layout.options,
            rereading: 0,
            ranks: layout.ranks,
        }
    }

    pub(super) fn tracks_tokens(&self) -> bool {
        self.shifts.len() > 1
    }

    /// What a move does to a subset.
    #[inline(always)]
    pub(super) fn shift(&self, by: u32) -> &Shift {
        &self.shifts[self.steps[by as usize] as usize]
    }

    /// The backward pass is done with a part. It is freed, unless it lies before the batch's `mark`.
    pub(super) fn leave(&mut self, part: usize, mark: usize, was_read: bool) {
        if part >= mark {
            self.bytes -= std::mem::take(&mut self.records[part]).bytes;
        } else if was_read {
            self.rereading += TRACK_WORK * self.records[part].incoming.len() as u64;
        }
    }
}
