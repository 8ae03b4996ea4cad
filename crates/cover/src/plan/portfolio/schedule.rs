//! When each member joins, and whose turn it is.
//!
//! Each member has a *hope*: an optimistic estimate of the work that it has left. That is its forecast, or a
//! multiple of its work so far if that is less. Each turn goes to the *favourite*, the member with the lowest hope.
//! Searches without a forecast therefore take turns, in proportion to their promise. Every member gets a small
//! share whatever its hope, so a wrong estimate costs a bounded factor.
//!
//! Members that refute run beside the others, and their work is left out of all these sums. So which solution
//! comes first does not depend on them.

use super::{Lane, MemberId, Portfolio, Setup};
use crate::plan::thresholds::*;
use crate::search::member::{Given, Style};
use crate::search::{MEMBERS, Sink};
use crate::{Engine, Technique};

/// The members in the order in which they join, each with the work after which it may.
pub(super) fn entries(setup: &Setup, a_few_will_do: bool) -> Vec<(MemberId, u64)> {
    let Given { problem, engine, switches, .. } = setup.given;
    let mut members = Vec::from(MemberId::all());
    let has_fixed_tree = setup.has_fixed_tree();
    if engine != Engine::Auto {
        let style = if engine == Engine::Sweep && !has_fixed_tree {
            Style::Merging
        } else {
            Style::Backtracking
        };
        return Vec::from_iter(
            members.into_iter().find(|it| it.style() == style).map(|it| (it, 0)),
        );
    }
    members.retain(|member| {
        MEMBERS[member.0].switch.is_none_or(|switch| switches.allow(switch))
            && (a_few_will_do || member.style() != Style::Guessing)
    });
    let leads = |member: &MemberId| {
        switches.allow(Technique::HeadStart)
            && !(has_fixed_tree && member.style() == Style::Merging)
            && (MEMBERS[member.0].leads)(problem, a_few_will_do)
    };
    let leader = members.iter().rposition(leads).inspect(|&at| members[..=at].rotate_right(1));
    let wait = leader.map_or(0, |_| head_start(setup.fee(members[0])));
    let entry = |member: MemberId| {
        let factor = match member.style() {
            Style::Refuting => REFUTING_SHARE,
            _ if a_few_will_do => ENTRY_FOR_A_FEW,
            _ => ENTRY_FOR_ALL,
        };
        (member, wait.max((factor * setup.fee(member) as f64 / setup.promise(member)) as u64))
    };
    members.into_iter().map(entry).collect()
}

/// The work that a lane may hope to have left is the less of `forecast`, and `factor` times its work.
#[derive(Clone, Copy)]
struct Hope {
    forecast: f64,
    factor: f64,
}

impl Portfolio<'_, '_> {
    fn wants_all(&self) -> bool {
        self.question.goal == u64::MAX
    }

    /// Merging is not worth its fee while another search is nearer than that to its end. Where all solutions
    /// are wanted, restarts can gain only if most of the work is on dead ends.
    pub(super) fn has_a_chance(&self, member: MemberId) -> bool {
        let is_scarce = |lane: &Lane| {
            lane.search.found().to_f64() * SCARCE_SOLUTION as f64 <= lane.search.work() as f64
        };
        match member.style() {
            Style::Backtracking | Style::Guessing => true,
            Style::Refuting => self.found().is_zero(),
            Style::Restarting => {
                !self.wants_all() || self.work > SCARCE_SOLUTION && self.lanes.iter().all(is_scarce)
            }
            Style::Merging | Style::Factoring => {
                let fee = self.setup.fee(member) as f64;
                let is_far = |lane: &Lane| {
                    let (done, work) = (lane.search.progress(), lane.search.work() as f64);
                    work >= TREE_FEES * fee || work * (1.0 - done) >= TREE_FEES * fee * done
                };
                let is_first = |&(other, _): &(MemberId, u64)| {
                    other != member && other.style() == Style::Merging
                };
                !self.waiting.iter().any(is_first)
                    && self.lanes.iter().all(|lane| match lane.member.style() {
                        Style::Backtracking => is_far(lane),
                        Style::Merging => {
                            lane.search.work() as f64 > SECOND_MERGING.0 * fee
                                && lane.forecast.min(lane.search.bound()) > SECOND_MERGING.1 * fee
                        }
                        _ => true,
                    })
            }
        }
    }

    /// Renews the forecast of a lane.
    fn hope(&mut self, at: usize) -> Hope {
        let restarting =
            self.lanes.iter().filter(|lane| lane.member.style() == Style::Restarting).count();
        let (goal, wants_all, lane) = (self.question.goal, self.wants_all(), &mut self.lanes[at]);
        let found = lane.search.found().to_f64();
        let at_this_rate = match found > 0.0 && !wants_all {
            true => (goal as f64 - found).max(1.0) / found,
            false => f64::INFINITY,
        };
        let factor = match lane.member.style() {
            Style::Backtracking => {
                lane.forecast = lane.search.forecast((self.work / PROBING_SHARE).min(MOST_PROBING));
                let is_looking = !wants_all && found == 0.0 && self.work >= TREE_HOPE_FOR_A_FEW.0;
                if is_looking { TREE_HOPE_FOR_A_FEW.1 } else { at_this_rate }
            }
            Style::Factoring => {
                lane.forecast = lane.search.forecast(0);
                FACTORING_HOPE
            }
            Style::Merging => {
                lane.forecast = lane.search.forecast(0);
                match goal < LISTED_TO_WIN {
                    true if lane.search.answers_in_batches() && self.work > BATCHES_AFTER => {
                        RESTART_HOPE_FOR_A_FEW
                    }
                    true => SWEEP_HOPE,
                    false => sweep_hope(lane.search.merging()),
                }
            }
            Style::Refuting => f64::INFINITY,
            // Searches that restart leave all threads but one idle, and divide one share among them.
            _ if wants_all => {
                RESTART_HOPE_FOR_ALL * (self.settings.threads * restarting) as f64
                    / lane.promise().min(1.0)
            }
            _ if found > 0.0 => at_this_rate,
            _ => RESTART_HOPE_FOR_A_FEW / lane.promise(),
        };
        Hope { forecast: lane.forecast, factor }
    }

    /// The lanes that are to go on, each with its work. Unless the question is orderly, the plan fills all threads.
    pub(super) fn next(&mut self) -> Vec<(usize, u64)> {
        let is_hopeless = |lane: &Lane| match lane.member.style() {
            Style::Restarting | Style::Refuting => !self.has_a_chance(lane.member),
            Style::Factoring => {
                self.lanes.iter().any(|other| other.search.bound() < lane.search.bound())
            }
            _ => false,
        };
        if let Some(at) = self.lanes.iter().position(is_hopeless).filter(|_| self.lanes.len() > 1) {
            self.lanes.remove(at);
        }
        let mut grants = vec![0; self.lanes.len()];
        let searching = Vec::from_iter((0..grants.len()).filter(|&at| !self.lanes[at].refutes()));
        match searching[..] {
            [] => grants.fill((self.work / TURN_SHARE).clamp(TURNS.0, TURNS.1)),
            [only] if !self.lanes[only].member.style().merges() => {
                self.favourite = (self.lanes[only].member, f64::INFINITY);
                let turn = if self.waiting.is_empty() { self.work } else { self.work / 2 };
                grants[only] = turn.clamp(TURNS.0, self.question.longest_turn);
            }
            _ => self.share_out(&searching, &mut grants),
        }
        for (lane, grant) in self.lanes.iter().zip(&mut grants).filter(|(lane, _)| lane.refutes()) {
            let owed = ((lane.promise() * refuting_work(self.work)) as u64)
                .saturating_sub(lane.search.work());
            *grant = if owed > lane.search.work() / TURN_SHARE { owed.min(TURNS.1) } else { 0 }
                .max(*grant);
        }
        let mut grants = Vec::from_iter(grants.into_iter().enumerate());
        grants.sort_by_key(|&(_, work)| std::cmp::Reverse(work));
        if self.runs_at_once(grants[0].1) && !self.question.is_orderly {
            self.fill_threads(&mut grants);
        }
        grants.retain(|&(_, work)| work > 0);
        grants
    }

    /// A search for one solution plans several turns at a time, so that they can run at once.
    fn share_out(&mut self, searching: &[usize], grants: &mut [u64]) {
        let hopes = Vec::from_iter((0..self.lanes.len()).map(|at| self.hope(at)));
        let turns =
            if self.question.goal == 1 && self.work > AT_ONCE_FROM { TURNS_AT_ONCE } else { 1 };
        for _ in 0..turns {
            let work = |at: usize| (self.lanes[at].search.work() + grants[at]).max(1) as f64;
            let hope = |at: usize| hopes[at].forecast.min(hopes[at].factor * work(at));
            let best = searching
                .iter()
                .copied()
                .min_by(|&a, &b| hope(a).total_cmp(&hope(b)))
                .expect("a member searches");
            self.favourite = (self.lanes[best].member, hope(best));
            let is_behind = |&at: &usize| {
                let is_far_off = hope(at) > FAR_OFF * hope(best) && self.wants_all();
                let share = if is_far_off || !self.lanes[at].member.style().is_parallel() {
                    FAR_OFF_SHARE
                } else {
                    LEAST_SHARE
                };
                work(at) < (self.work / share) as f64
            };
            let turn = (self.work / TURN_SHARE).min(self.question.longest_turn) / turns;
            let (lane, work) = searching
                .iter()
                .copied()
                .find(is_behind)
                .map_or((best, turn), |at| (at, turn / TURN_SHARE * turns));
            grants[lane] += work.max(TURNS.0);
        }
    }

    /// Whether lanes run at the same time, if the longest turn has so much work. A listing takes one at a time.
    pub(super) fn runs_at_once(&self, work: u64) -> bool {
        let lists = self.question.sinks.iter().any(|sink| matches!(sink, Sink::Each(_)));
        self.settings.threads > 1
            && TURN_SHARE * work > AT_ONCE_FROM
            && self.settings.switches.allow(Technique::SideBySide)
            && (self.question.goal == 1 || !lists)
    }

    /// While the longest turn takes one thread, the next longest get the others, and the rest of those go to a
    /// search that can use them all.
    fn fill_threads(&self, grants: &mut [(usize, u64)]) {
        let style = |at: usize| self.lanes[at].member.style();
        let [(first, longest), others @ ..] = grants else { return };
        if style(*first).is_parallel() {
            return;
        }
        let mut idle = ((self.settings.threads as u64 - 1) * *longest)
            .saturating_sub(others.iter().map(|it| it.1).sum());
        for (_, work) in
            others.iter_mut().filter(|(at, _)| !self.wants_all() && !style(*at).is_parallel())
        {
            let more = idle.min(*longest - *work);
            (*work, idle) = (*work + more, idle - more);
        }
        let parallel = others.iter_mut().filter(|(at, _)| style(*at).is_parallel());
        let rank = |at: usize| {
            (style(at) == Style::Merging && !self.wants_all(), self.lanes[at].forecast.to_bits())
        };
        parallel.min_by_key(|(at, _)| rank(*at)).into_iter().for_each(|(_, work)| *work += idle);
    }
}
