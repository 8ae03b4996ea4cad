//! When each member joins, and whose turn it is.
//!
//! Each turn goes to the *favourite*, whose forecast of its remaining work is least. But every member
//! gets a small share whatever its forecast, so a wrong guess costs a bounded factor.

use super::{Lane, MemberId, Portfolio, Setup};
use crate::plan::thresholds::*;
use crate::search::member::{Given, Style};
use crate::search::{MEMBERS, Sink};
use crate::{Engine, Technique};

/// The members in the order in which they join, each with the work after which it may.
pub(super) fn entries(setup: &Setup, a_few_will_do: bool) -> Vec<(MemberId, u64)> {
    let Given { problem, engine, switches, .. } = setup.given;
    let mut members = Vec::from(MemberId::all());
    if engine != Engine::Auto {
        let merges = engine == Engine::Sweep && !setup.has_fixed_tree;
        let style = if merges { Style::Merging } else { Style::Backtracking };
        return Vec::from_iter(
            members.into_iter().find(|it| it.style() == style).map(|it| (it, 0)),
        );
    }
    members.retain(|member| MEMBERS[member.0].switch.is_none_or(|switch| switches.allow(switch)));
    let merging = members.iter().position(|member| member.style() == Style::Merging);
    if let Some(at) = merging.filter(|_| !setup.has_fixed_tree)
        && switches.allow(Technique::HeadStart)
        && must_merge(problem, a_few_will_do)
    {
        members[..=at].rotate_right(1);
        let after = head_start(setup.fee(members[0]));
        return members.into_iter().map(|member| (member, after)).collect();
    }
    let factor = if a_few_will_do { ENTRY_FOR_A_FEW } else { ENTRY_FOR_ALL };
    members.into_iter().map(|member| (member, (factor * setup.fee(member) as f64) as u64)).collect()
}

/// The lane that is to go on, perhaps another at the same time, and the work of each.
pub(super) struct Turn {
    pub lane: usize,
    pub beside: Option<usize>,
    pub work: u64,
}

impl Portfolio<'_, '_> {
    fn wants_all(&self) -> bool {
        self.question.goal == u64::MAX
    }

    /// Merging is not worth its fee while a tree is nearer than that to its end. Where all solutions
    /// are wanted, restarts can gain only if most of the work is on dead ends.
    pub(super) fn has_a_chance(&self, member: MemberId) -> bool {
        let is_scarce = |lane: &Lane| {
            lane.search.found().to_f64() * SCARCE_SOLUTION as f64 <= lane.search.work() as f64
        };
        match member.style() {
            Style::Backtracking => true,
            Style::Restarting => {
                !self.wants_all() || self.work > SCARCE_SOLUTION && self.lanes.iter().all(is_scarce)
            }
            Style::Merging => {
                let fee = self.setup.fee(member) as f64;
                let is_far = |lane: &Lane| {
                    let (done, work) = (lane.search.progress(), lane.search.work() as f64);
                    work >= fee || work * (1.0 - done) >= fee * done
                };
                self.lanes
                    .iter()
                    .all(|lane| lane.member.style() != Style::Backtracking || is_far(lane))
            }
        }
    }

    /// Renews the forecast of a lane, and returns the work that it may hope to have left.
    fn hope(&mut self, at: usize) -> f64 {
        let (work, wants_all) = (self.weight(&self.lanes[at]), self.wants_all());
        let (goal, lane) = (self.question.goal, &mut self.lanes[at]);
        let found = lane.search.found().to_f64();
        let at_this_rate = match found > 0.0 && !wants_all {
            true => work / found * (goal as f64 - found).max(1.0),
            false => f64::INFINITY,
        };
        match lane.member.style() {
            Style::Backtracking => {
                lane.forecast = lane.search.forecast((self.work / PROBING_SHARE).min(MOST_PROBING));
                lane.forecast.min(at_this_rate)
            }
            Style::Restarting if wants_all => RESTART_HOPE_FOR_ALL * work,
            Style::Restarting if found > 0.0 => at_this_rate,
            Style::Restarting => RESTART_HOPE_FOR_A_FEW * work,
            Style::Merging => {
                let is_few = goal < LISTED_TO_WIN;
                let hope = match is_few {
                    true if lane.search.answers_in_batches() && self.work > BATCHES_AFTER => {
                        RESTART_HOPE_FOR_A_FEW
                    }
                    true => SWEEP_HOPE,
                    false => sweep_hope(lane.search.merging()),
                };
                lane.forecast = lane.search.forecast(0);
                lane.forecast.min(hope * work)
            }
        }
    }

    /// A lane's work so far. One that restarts leaves all threads but one idle.
    fn weight(&self, lane: &Lane) -> f64 {
        let is_alone = lane.member.style() == Style::Restarting && self.wants_all();
        lane.search.work() as f64 * if is_alone { self.settings.threads as f64 } else { 1.0 }
    }

    pub(super) fn next(&mut self) -> Turn {
        let is_hopeless = |lane: &Lane| {
            lane.member.style() == Style::Restarting && !self.has_a_chance(lane.member)
        };
        if let Some(at) = self.lanes.iter().position(is_hopeless).filter(|_| self.lanes.len() > 1) {
            self.lanes.remove(at);
        }
        if let [only] = &self.lanes[..]
            && only.member.style() != Style::Merging
        {
            self.favourite = (only.member, f64::INFINITY);
            return Turn { lane: 0, beside: None, work: self.work };
        }
        let hopes = Vec::from_iter((0..self.lanes.len()).map(|at| self.hope(at)));
        let least = |a: &usize, b: &usize| hopes[*a].total_cmp(&hopes[*b]);
        let best = (0..hopes.len()).min_by(least).expect("a member has joined");
        self.favourite = (self.lanes[best].member, hopes[best]);
        let is_behind = |(lane, &hope): (&Lane, &f64)| {
            let is_far_off = hope > FAR_OFF * hopes[best] && self.wants_all();
            let share = if is_far_off { FAR_OFF_SHARE } else { LEAST_SHARE };
            self.weight(lane) < (self.work / share) as f64
        };
        let turn = self.work / TURN_SHARE;
        let behind = self.lanes.iter().zip(&hopes).position(is_behind);
        let (lane, work) = behind.map_or((best, turn), |at| (at, turn / TURN_SHARE));

        // The threads that a restarting search leaves idle go to the most hopeful tree.
        let is_tree = |&at: &usize| self.lanes[at].member.style() == Style::Backtracking;
        let leaves_threads = self.lanes[lane].member.style() == Style::Restarting
            && self.settings.threads > 1
            && self.settings.switches.allow(Technique::SideBySide)
            && !self.question.sinks.iter().any(|sink| matches!(sink, Sink::Each(_)));
        let beside = (0..hopes.len()).filter(|at| leaves_threads && is_tree(at)).min_by(least);
        Turn { lane, beside, work }
    }
}
