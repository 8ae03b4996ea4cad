//! Keeps the searches of a portfolio from listing a solution twice.
//!
//! While several searches take turns, each logs what it lists and skips what is in the others'
//! logs. The logs cannot grow for ever, so at some point one search becomes the *winner*: the
//! others are retired, and logging ends.

use std::ops::ControlFlow::Continue;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashSet;

use crate::lists::Lists;
use crate::plan::portfolio::{Each, MemberId, Portfolio};
use crate::plan::thresholds::*;
use crate::search::member::Style;
use crate::search::{Lender, Visitor};
use crate::{OptionId, locked};

/// The solutions that the other searches have listed, each in ascending order, and how far each
/// search's log has been read.
#[derive(Default)]
struct Known {
    solutions: FxHashSet<Box<[OptionId]>>,
    read: Each<usize>,
}

#[derive(Default)]
pub(super) struct Repeats {
    /// What each search has listed. A search that merges lists too much at once to be logged, so it
    /// wins as soon as it starts listing.
    logs: Each<Mutex<Lists<OptionId>>>,
    known: Each<RwLock<Known>>,
    /// The search that finishes the listing. The others are retired after its turn.
    winner: OnceLock<MemberId>,
    /// The bytes of all logs, and the most they may take.
    logged: AtomicUsize,
    bytes: usize,
}

impl Repeats {
    /// The logs may take `bytes`.
    pub fn new(bytes: usize) -> Self {
        Repeats { bytes, ..Repeats::default() }
    }

    /// Wraps `lend`, so that its visitors get only the solutions that no other search has listed.
    pub fn lender<'a>(
        &'a self,
        member: MemberId,
        lend: Lender<'a>,
    ) -> impl Fn(&mut dyn FnMut(Visitor)) + Sync + 'a {
        move |work| {
            self.catch_up(member);
            let known = self.known[member.index()].read().unwrap_or_else(PoisonError::into_inner);
            if member.style().merges() {
                self.winner.get_or_init(|| member);
            }
            let (mut logs, mut log, mut sorted) =
                (self.winner.get().is_none(), Lists::new(), Vec::new());
            lend(&mut |visitor| match logs || !known.solutions.is_empty() {
                false => work(visitor),
                true => work(&mut |solution| {
                    if !known.solutions.is_empty()
                        && known.solutions.contains(sort(solution, &mut sorted))
                    {
                        return Continue(());
                    }
                    if logs {
                        log.push(solution.iter().copied());
                        // Each other search keeps a copy, in a table.
                        let bytes = 3 * (size_of_val(solution) + 16);
                        // An incomplete search must not win, since it could not finish the listing.
                        // It stops by itself after a few solutions.
                        logs = self.logged.fetch_add(bytes, Relaxed) < self.bytes
                            || member.style() == Style::Guessing;
                        if !logs {
                            self.winner.get_or_init(|| member);
                        }
                    }
                    visitor(solution)
                }),
            });
            let mut all = locked(&self.logs[member.index()]);
            log.iter().for_each(|solution| all.push(solution.iter().copied()));
        }
    }

    /// Reads the new entries of the other searches' logs. Only one search runs at a time, so
    /// whichever of its threads comes first does this for all.
    fn catch_up(&self, member: MemberId) {
        let (known, mut sorted) = (&self.known[member.index()], Vec::new());
        for other in (0..self.logs.len()).filter(|&other| other != member.index()) {
            let log = locked(&self.logs[other]);
            if known.read().unwrap_or_else(PoisonError::into_inner).read[other] < log.len() {
                let mut known = known.write().unwrap_or_else(PoisonError::into_inner);
                let read = std::mem::replace(&mut known.read[other], log.len());
                for solution in log.iter().skip(read) {
                    known.solutions.insert(sort(solution, &mut sorted).into());
                }
            }
        }
    }

    /// Retires the searches that have lost.
    pub fn narrow(&self, portfolio: &mut Portfolio) {
        if portfolio.is_over() {
            return;
        }
        let listed = self.logs.each_ref().map(|log| locked(log).len() as u64);
        let has_won = |member: &MemberId| listed[member.index()] >= LISTED_TO_WIN;
        if let Some(winner) =
            self.winner.get().copied().or(MemberId::all().into_iter().find(has_won))
        {
            self.winner.get_or_init(|| winner);
            portfolio.retire(|member| member != winner);
        } else {
            let most = listed.into_iter().max().unwrap_or(0);
            portfolio.retire(|member| {
                matches!(member.style(), Style::Restarting | Style::Guessing)
                    && most > listed[member.index()] + LISTED_TO_OUST
            });
        }
    }
}

fn sort<'a>(solution: &[OptionId], sorted: &'a mut Vec<OptionId>) -> &'a [OptionId] {
    solution.clone_into(sorted);
    sorted.sort_unstable();
    sorted
}
