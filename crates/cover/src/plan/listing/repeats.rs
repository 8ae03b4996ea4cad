//! Leaving out the solutions that another search of the race has listed.

use std::ops::ControlFlow::Continue;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashSet;

use crate::lists::Lists;
use crate::plan::field::{ROLES, Role};
use crate::plan::race::Race;
use crate::plan::thresholds::*;
use crate::search::{Lender, Visitor};
use crate::{OptionId, locked};

/// The solutions that others have listed, each in ascending order, and how many of each's.
#[derive(Default)]
struct Known {
    solutions: FxHashSet<Box<[OptionId]>>,
    read: [usize; 3],
}

pub(super) struct Repeats {
    /// By role. The sweep lists too much at a time to be logged, and wins once it starts.
    logs: [Mutex<Lists<OptionId>>; 3],
    known: [RwLock<Known>; 3],
    has_sweep_begun: AtomicBool,
    /// The search that is left, or will be after its turn.
    winner: OnceLock<Role>,
    /// The bytes of all logs, and the most they may take.
    logged: AtomicUsize,
    bytes: usize,
}

impl Repeats {
    /// The logs may take `bytes`.
    pub fn new(bytes: usize) -> Self {
        let (known, has_sweep_begun, winner, logged) = Default::default();
        Repeats {
            logs: ROLES.map(|_| Mutex::new(Lists::new())),
            known,
            has_sweep_begun,
            winner,
            logged,
            bytes,
        }
    }

    /// Whether nothing is listed yet.
    pub fn is_blank(&self) -> bool {
        !self.has_sweep_begun.load(Relaxed) && self.logs.iter().all(|log| locked(log).len() == 0)
    }

    /// Lends visitors that pass on to those of `lend` what is new.
    pub fn lender<'a>(
        &'a self,
        role: Role,
        lend: Lender<'a>,
    ) -> impl Fn(&mut dyn FnMut(Visitor)) + Sync + 'a {
        move |work| {
            self.catch_up(role);
            let known = self.known[role as usize].read().unwrap_or_else(PoisonError::into_inner);
            let (mut logs, mut log, mut sorted) =
                (role != Role::Sweep && self.winner.get().is_none(), Lists::new(), Vec::new());
            self.has_sweep_begun.fetch_or(role == Role::Sweep, Relaxed);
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
                        logs = self.logged.fetch_add(bytes, Relaxed) < self.bytes;
                        if !logs {
                            self.winner.get_or_init(|| role);
                        }
                    }
                    visitor(solution)
                }),
            });
            let mut all = locked(&self.logs[role as usize]);
            log.iter().for_each(|solution| all.push(solution.iter().copied()));
        }
    }

    /// Only one search runs at a time, so whichever of its threads comes first does this for all.
    fn catch_up(&self, role: Role) {
        let (known, mut sorted) = (&self.known[role as usize], Vec::new());
        for other in ROLES.into_iter().filter(|&other| other != role).map(|other| other as usize) {
            let log = locked(&self.logs[other]);
            if known.read().unwrap_or_else(PoisonError::into_inner).read[other] < log.len() {
                let mut known = known.write().unwrap_or_else(PoisonError::into_inner);
                for solution in
                    log.iter().skip(std::mem::replace(&mut known.read[other], log.len()))
                {
                    known.solutions.insert(sort(solution, &mut sorted).into());
                }
            }
        }
    }

    /// Retires the searches that have lost.
    pub fn narrow(&self, race: &mut Race) {
        let listed = ROLES.map(|role| locked(&self.logs[role as usize]).len() as u64);
        let has_won = |&role: &Role| {
            role == Role::Sweep && self.has_sweep_begun.load(Relaxed)
                || listed[role as usize] >= LISTED_TO_WIN
        };
        if let Some(winner) = self.winner.get().copied().or_else(|| ROLES.into_iter().find(has_won))
        {
            self.winner.get_or_init(|| winner);
            race.retire(|role| role != winner);
        } else if listed[Role::Tree as usize] > listed[Role::Weighted as usize] + LISTED_TO_OUST {
            race.retire(|role| role == Role::Weighted);
        }
    }
}

fn sort<'a>(solution: &[OptionId], sorted: &'a mut Vec<OptionId>) -> &'a [OptionId] {
    solution.clone_into(sorted);
    sorted.sort_unstable();
    sorted
}
