//! Searches that take turns at one problem, until one of them is done.
//!
//! Each turn goes to the *favourite*, whose forecast of its remaining work is least. But every search
//! gets a small share whatever its forecast, so a wrong guess costs a bounded factor.

use super::Settings;
use super::field::{Field, Role};
use super::thresholds::*;
use crate::search::{Job, Search, Sink, Status};
use crate::{Count, Error};

struct Lane<'a> {
    role: Role,
    method: &'static str,
    search: Box<dyn Search + 'a>,
}

pub(super) struct Race<'a, 'p> {
    field: &'a Field<'p>,
    settings: Settings<'a>,
    /// By role.
    sinks: [Sink<'a>; 3],
    /// How many solutions will do.
    goal: f64,
    lanes: Vec<Lane<'a>>,
    /// The searches that have not entered, each with the work after which it may.
    waiting: Vec<(Role, u64)>,
    /// The work of all, with their fees.
    pub work: u64,
    /// The favourite at the last turn, and its forecast.
    pub favourite: (Role, f64),
    /// The latest forecasts of the sweep and of the tree, without hope.
    pub sweep_forecast: f64,
    tree_forecast: f64,
}

/// What a turn came to.
pub(super) struct Turn {
    pub role: Role,
    pub status: Status,
}

impl<'a, 'p> Race<'a, 'p> {
    /// `goal` may be less than what the settings want, for a listing that may be broken off.
    pub fn new(
        field: &'a Field<'p>,
        settings: Settings<'a>,
        sinks: [Sink<'a>; 3],
        goal: u64,
    ) -> Self {
        let waiting = field.entries(goal < u64::MAX);
        let (goal, favourite) =
            (if goal < u64::MAX { goal as f64 } else { f64::INFINITY }, (waiting[0].0, 0.0));
        Race {
            field,
            settings,
            sinks,
            goal,
            lanes: Vec::new(),
            waiting,
            work: 0,
            favourite,
            sweep_forecast: 0.0,
            tree_forecast: 0.0,
        }
    }

    fn lane(&self, role: Role) -> Option<&Lane<'a>> {
        self.lanes.iter().find(|lane| lane.role == role)
    }

    pub fn search(&self, role: Role) -> Option<&(dyn Search + 'a)> {
        self.lane(role).map(|lane| &*lane.search)
    }

    /// The solutions that a search has counted or listed.
    pub fn found(&self, role: Role) -> Count {
        self.search(role).map(Search::found).unwrap_or_default()
    }

    /// The work that is left, by the most hopeful of the forecasts that rest on more than hope.
    pub fn outlook(&self) -> f64 {
        let sweep = self.lane(Role::Sweep).map_or(f64::INFINITY, |_| self.sweep_forecast);
        sweep.min(if self.favourite.0 == Role::Tree { self.favourite.1 } else { f64::INFINITY })
    }

    /// Takes searches out of the race for good.
    pub fn retire(&mut self, leaves: impl Fn(Role) -> bool) {
        self.lanes.retain(|lane| !leaves(lane.role));
        self.waiting.retain(|&(role, _)| !leaves(role));
    }

    /// The sweep is not worth its fee while another search is nearer than that to its end. In a count,
    /// the weighted search can gain only where most of the work is on dead ends.
    fn has_a_chance(&self, role: Role) -> bool {
        let is_scarce = |lane: &Lane| {
            lane.search.found().to_f64() * SCARCE_SOLUTION as f64 <= lane.search.work() as f64
        };
        match role {
            Role::Sweep => {
                let fee = self.field.fee(role) as f64;
                let is_far = |lane: &Lane| {
                    let (done, work) = (lane.search.progress(), lane.search.work() as f64);
                    work >= fee || work * (1.0 - done) >= fee * done
                };
                self.lanes.iter().all(|lane| lane.role != Role::Tree || is_far(lane))
            }
            Role::Tree => true,
            Role::Weighted => {
                self.goal.is_finite()
                    || self.work > SCARCE_SOLUTION && self.lanes.iter().all(is_scarce)
            }
        }
    }

    fn admit(&mut self) -> Result<(), Error> {
        while let Some(at) = self.waiting.iter().position(|&(role, after)| {
            self.lanes.is_empty() || self.work >= after && self.has_a_chance(role)
        }) {
            let (role, _) = self.waiting.remove(at);
            self.spend(self.field.fee(role))?;
            let job = Job { sink: self.sinks[role as usize], ..self.settings.job() };
            match self.field.start(role, job) {
                Ok((method, search)) => self.lanes.push(Lane { role, method, search }),
                Err(error) if self.lanes.is_empty() && self.waiting.is_empty() => {
                    return Err(error);
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    fn spend(&mut self, work: u64) -> Result<(), Error> {
        self.work += work;
        self.settings.spend(work)
    }

    /// The work that a search has left, as the race reckons it.
    fn forecast(&mut self, at: usize) -> f64 {
        let work = self.weight(&self.lanes[at]);
        let Lane { role, search, .. } = &mut self.lanes[at];
        let found = search.found().to_f64();
        let at_this_rate =
            if found > 0.0 { work / found * (self.goal - found).max(1.0) } else { f64::INFINITY };
        match role {
            Role::Sweep => {
                let hope = if self.goal < LISTED_TO_WIN as f64 {
                    SWEEP_HOPE
                } else {
                    sweep_hope(search.merging())
                };
                self.sweep_forecast = search.forecast(0);
                self.sweep_forecast.min(hope * work)
            }
            Role::Tree => {
                self.tree_forecast = search.forecast((self.work / PROBING_SHARE).min(MOST_PROBING));
                self.tree_forecast.min(at_this_rate)
            }
            Role::Weighted if self.goal.is_infinite() => WEIGHTED_HOPE_FOR_ALL * work,
            Role::Weighted if found > 0.0 => at_this_rate,
            Role::Weighted => WEIGHTED_HOPE_FOR_A_FEW * work,
        }
    }

    /// The lane whose turn it is, and its work.
    fn next(&mut self) -> (usize, u64) {
        let turn = self.work / TURN_SHARE;
        if self.lanes.len() == 1 && self.lanes[0].role != Role::Sweep {
            self.favourite = (self.lanes[0].role, f64::INFINITY);
            return (0, self.work);
        }
        let forecasts: Vec<f64> = (0..self.lanes.len()).map(|at| self.forecast(at)).collect();
        let best = (0..forecasts.len())
            .min_by(|&a, &b| forecasts[a].total_cmp(&forecasts[b]))
            .expect("there are lanes");
        self.favourite = (self.lanes[best].role, forecasts[best]);
        let is_behind = |(lane, &forecast): (&Lane, &f64)| {
            let is_far_off = forecast > FAR_OFF * forecasts[best] && self.goal.is_infinite();
            self.weight(lane)
                < (self.work / if is_far_off { FAR_OFF_SHARE } else { LEAST_SHARE }) as f64
        };
        self.lanes
            .iter()
            .zip(&forecasts)
            .position(is_behind)
            .map_or((best, turn), |at| (at, turn / TURN_SHARE))
    }

    /// A search's work so far. The weighted search leaves all threads but one idle.
    fn weight(&self, lane: &Lane) -> f64 {
        let is_alone = lane.role == Role::Weighted && self.goal.is_infinite();
        lane.search.work() as f64 * if is_alone { self.settings.threads as f64 } else { 1.0 }
    }

    fn should_give_up(&self) -> bool {
        let long = ANCHOR_FORECAST * self.work as f64..self.sweep_forecast;
        self.work >= HEAD_START
            && long.contains(&self.tree_forecast)
            && (self.settings.has_smaller_tree)
                .is_some_and(|ask| ask(anchor_effort(self.tree_forecast)))
    }

    /// Gives one search a turn of at most `longest` work.
    pub fn turn(&mut self, longest: u64) -> Result<Turn, Error> {
        self.settings.monitor.catch(|| self.take_turn(longest))?
    }

    fn take_turn(&mut self, longest: u64) -> Result<Turn, Error> {
        self.admit()?;
        if self.lanes.len() > 1 && !self.has_a_chance(Role::Weighted) {
            self.lanes.retain(|lane| lane.role != Role::Weighted);
        }
        let (at, work) = self.next();
        if self.should_give_up() {
            return Err(Error::TooLong);
        }
        let (monitor, lane) = (self.settings.monitor, &mut self.lanes[at]);
        let (role, before) = (lane.role, lane.search.work());
        let status = lane.search.resume(work.clamp(TURNS.0, longest));
        let work = lane.search.work() - before;
        if role == self.favourite.0 || status != Status::Paused {
            monitor.set_method(lane.method);
            monitor.set_progress(lane.search.progress());
        }

        self.spend(work)
            .or_else(|spent| if status == Status::Paused { Err(spent) } else { Ok(()) })?;
        Ok(Turn { role, status })
    }
}
