//! The portfolio: searches that take turns at one question, until one of them is done.
//!
//! [`run`] is the only loop that drives searches. A [`Question`] says where each member is to put
//! its solutions, and its asker reviews each turn. The [`schedule`] says who joins and whose turn it
//! is, and [`Setup`] keeps what the members are built on.

mod schedule;
mod setup;

use std::ops::ControlFlow::{self, Break, Continue};

use super::Settings;
use super::thresholds::*;
use crate::checkpoint::Portion;
use crate::search::member::{Start, Style};
use crate::search::sweep::Grading;
use crate::search::{Job, MEMBERS, Search, Sink, Status};
use crate::{Count, Error, Proof, Technique, parallel};
pub(super) use setup::Setup;

/// A place in [`MEMBERS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MemberId(usize);

/// Something for each member.
pub(super) type Each<T> = [T; MEMBERS.len()];

impl MemberId {
    pub fn all() -> Each<MemberId> {
        std::array::from_fn(MemberId)
    }

    pub fn index(self) -> usize {
        self.0
    }

    pub fn style(self) -> Style {
        MEMBERS[self.0].style
    }
}

/// What is asked of a problem.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    /// Where each member puts its solutions.
    pub sinks: Each<Sink<'a>>,
    /// See [`Job::grading`].
    pub grading: Option<&'a Grading>,
    /// See [`Job::portion`].
    pub portion: Option<&'a Portion>,
    /// How many solutions to plan for. A listing that may be broken off plans for fewer than it wants.
    pub goal: u64,
    /// The members that may answer.
    pub members: Each<bool>,
    /// Whether the member that ends first must not depend on the threads or the memory.
    pub is_orderly: bool,
    /// Whether the answer depends on the problem's first layout, which then has to stay.
    pub keeps_layout: bool,
    /// The most work between two reviews.
    pub longest_turn: u64,
}

impl<'a> Question<'a> {
    /// The question about all solutions.
    pub fn new(sinks: Each<Sink<'a>>) -> Self {
        Question {
            sinks,
            grading: None,
            portion: None,
            goal: u64::MAX,
            members: [true; MEMBERS.len()],
            is_orderly: false,
            keeps_layout: false,
            longest_turn: TURNS.1,
        }
    }
}

pub(super) enum Ended<T> {
    /// This member came to its end, and counted so many solutions if that was asked.
    By(MemberId, Count),
    /// The review broke off with this.
    Left(T),
}

/// Runs searches until one is done. `review` sees the portfolio after every turn, even one that
/// fails. It may retire a member that is done, and the others then go on.
pub(super) fn run<T>(
    setup: &Setup,
    settings: Settings,
    question: Question,
    mut review: impl FnMut(&mut Portfolio) -> ControlFlow<T>,
) -> Result<Ended<T>, Error> {
    let mut portfolio = Portfolio::new(setup, settings, question);
    loop {
        let turn = settings.monitor.catch(|| portfolio.turn());
        let reviewed = review(&mut portfolio);
        turn??;
        if let Break(value) = reviewed {
            return Ok(Ended::Left(value));
        }
        if let Some(lane) = portfolio.ended() {
            return Ok(Ended::By(lane.member, lane.search.found()));
        }
    }
}

/// [`run`] without a review.
pub(super) fn finish(
    setup: &Setup,
    settings: Settings,
    question: Question,
) -> Result<MemberId, Error> {
    match run::<std::convert::Infallible>(setup, settings, question, |_| Continue(()))? {
        Ended::By(member, _) => Ok(member),
    }
}

/// A member that has joined.
struct Lane<'a> {
    member: MemberId,
    method: &'static str,
    search: Box<dyn Search + 'a>,
    status: Status,
    /// The work that it had left at its latest forecast; infinite if it has made none.
    forecast: f64,
    /// That of its member, on this problem.
    promise: f64,
}

impl Lane<'_> {
    /// Goes on for about so much work, and returns how much it was.
    fn resume(&mut self, work: u64) -> u64 {
        let before = self.search.work();
        self.status = self.search.resume(work);
        self.search.work() - before
    }

    fn promise(&self) -> f64 {
        self.promise * self.search.promise()
    }

    fn refutes(&self) -> bool {
        self.member.style() == Style::Refuting
    }

    fn is_over(&self) -> bool {
        matches!(self.status, Status::Done | Status::Stopped)
    }
}

pub(super) struct Portfolio<'a, 'p> {
    setup: &'a Setup<'p>,
    settings: Settings<'a>,
    pub question: Question<'a>,
    lanes: Vec<Lane<'a>>,
    /// The members that have not joined, each with the work after which it may.
    waiting: Vec<(MemberId, u64)>,
    /// The work of all, with their fees.
    pub work: u64,
    /// The member that seemed nearest to its end at the last turn, and the work that it had left.
    pub favourite: (MemberId, f64),
    /// The work after which the sweep next looks for a narrower order, and whether it may still sample other orders.
    narrow_after: u64,
    may_reorder: bool,
}

impl<'a, 'p> Portfolio<'a, 'p> {
    fn new(setup: &'a Setup<'p>, settings: Settings<'a>, question: Question<'a>) -> Self {
        let mut waiting = schedule::entries(setup, question.goal < u64::MAX);
        waiting.retain(|&(member, _)| question.members[member.0]);
        let is_free = !question.keeps_layout && settings.budget.is_none();
        let narrow_after = if is_free { narrow_after(setup.given.problem) } else { u64::MAX };
        let may_reorder = is_free && settings.switches.allow(Technique::Reordering);
        let favourite = (waiting.first().map_or(MemberId(0), |first| first.0), 0.0);
        Portfolio {
            setup,
            settings,
            question,
            lanes: Vec::new(),
            waiting,
            work: 0,
            favourite,
            narrow_after,
            may_reorder,
        }
    }

    /// The most solutions that any member has counted or listed.
    pub fn found(&self) -> Count {
        self.lanes.iter().map(|lane| lane.search.found()).max().unwrap_or_default()
    }

    /// Whether a member has come to its end.
    pub fn is_over(&self) -> bool {
        self.ended().is_some()
    }

    /// Of several, the one that joined first, as it would be if they had not run at once.
    fn ended(&self) -> Option<&Lane<'a>> {
        self.lanes.iter().find(|lane| lane.is_over())
    }

    /// Whether the favourite has run short of memory, and is not done.
    pub fn is_in_batches(&self) -> bool {
        !self.is_over()
            && self
                .lanes
                .iter()
                .any(|lane| lane.member == self.favourite.0 && lane.search.answers_in_batches())
    }

    /// What a member that refutes has ended with.
    pub fn proof(&self) -> Option<&Proof> {
        self.ended()?.search.proof()
    }

    /// The least work that a member of this style had left at its latest forecast.
    pub fn forecast_of(&self, style: Style) -> Option<f64> {
        let lanes = self.lanes.iter().filter(|lane| lane.member.style() == style);
        lanes.map(|lane| lane.forecast).reduce(f64::min)
    }

    /// The work that is left, by the most hopeful of the forecasts that rest on more than hope.
    pub fn outlook(&self) -> f64 {
        let is_probed = self.favourite.0.style() == Style::Backtracking;
        let probed = if is_probed { self.favourite.1 } else { f64::INFINITY };
        [Style::Merging, Style::Factoring]
            .into_iter()
            .filter_map(|style| self.forecast_of(style))
            .fold(probed, f64::min)
    }

    /// The style of the member that would end first if it went on alone, and its work until then. Unlike the
    /// favourite, it does not depend on hopes. None if no member has a forecast.
    pub fn likeliest(&mut self) -> Option<(Style, f64)> {
        let effort = (self.work / PROBING_SHARE).min(MOST_PROBING);
        let left =
            |lane: &mut Lane| match (lane.search.answers_in_batches(), lane.search.progress()) {
                (true, done) => {
                    (lane.member.style(), lane.search.work() as f64 * (1.0 - done) / done)
                }
                _ => (lane.member.style(), lane.search.forecast(effort)),
            };
        let lanes = self.lanes.iter_mut().filter(|lane| {
            lane.member.style().merges() || lane.member.style() == Style::Backtracking
        });
        lanes.map(left).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The search of the first member in this style.
    pub fn search_in(&self, style: Style) -> Option<(MemberId, &dyn Search)> {
        self.lanes
            .iter()
            .find(|lane| lane.member.style() == style)
            .map(|lane| (lane.member, &*lane.search as _))
    }

    /// Takes members out for good.
    pub fn retire(&mut self, leaves: impl Fn(MemberId) -> bool) {
        self.lanes.retain(|lane| !leaves(lane.member));
        self.waiting.retain(|&(member, _)| !leaves(member));
    }

    fn start(&self, member: MemberId) -> Result<Lane<'a>, Error> {
        let mut job = Job {
            sink: self.question.sinks[member.0],
            grading: self.question.grading,
            portion: self.question.portion,
            ..self.settings.job()
        };
        if self.question.is_orderly && member.style() != Style::Refuting {
            let restarts = member.style() == Style::Restarting;
            (job.memory, job.threads) =
                (if restarts { ORDERLY_LEARNING } else { ORDERLY_MEMORY }, 1);
        } else if let Start::Alone(_) = MEMBERS[member.0].start {
            job.memory = (job.memory / SIDE_MEMORY_SHARE).max(LEAST_MEMORY / 2);
        }
        let ((method, search), promise) =
            (self.setup.start(member, job)?, self.setup.promise(member));
        Ok(Lane {
            member,
            method,
            search,
            status: Status::Paused,
            forecast: f64::INFINITY,
            promise,
        })
    }

    /// Setting up writes about a byte for each unit of its work.
    fn has_room_for(&self, member: MemberId) -> bool {
        !matches!(MEMBERS[member.0].start, Start::Alone(_))
            || self.question.is_orderly && member.style() != Style::Refuting
            || self.setup.fee(member) <= self.settings.job().memory as u64
    }

    /// Starts the members whose time has come. One that cannot handle the problem stays out.
    fn admit(&mut self) -> Result<(), Error> {
        let (has_begun, mut refusal) = (!self.lanes.is_empty(), Error::TooLong);
        while let Some(at) = self.waiting.iter().position(|&(member, after)| {
            self.lanes.iter().all(Lane::refutes)
                || has_begun && self.work >= after && self.has_a_chance(member)
        }) {
            let (member, _) = self.waiting.remove(at);
            if self.has_room_for(member) {
                self.spend(if member.style() == Style::Refuting {
                    0
                } else {
                    self.setup.fee(member)
                })?;
                match self.start(member) {
                    Ok(lane) => self.lanes.push(lane),
                    Err(error) => refusal = error,
                }
            }
        }
        if self.lanes.is_empty() { Err(refusal) } else { Ok(()) }
    }

    /// Starts a long sweep that has handed nothing over again, if there is a better order.
    fn reorder(&mut self) -> Result<(), Error> {
        let is_sweep = |lane: &Lane| lane.member.style() == Style::Merging;
        let is_due = |lane: &Lane| {
            lane.member == self.favourite.0 && is_sweep(lane) && lane.search.can_start_again()
        };
        let Some(at) = self.lanes.iter().position(is_due) else { return Ok(()) };
        let (lane, work) = (&self.lanes[at], self.lanes[at].search.work());
        let others = self.lanes.iter().filter(|lane| !is_sweep(lane)).map(|lane| lane.forecast);
        let effort = (others.fold(f64::INFINITY, f64::min) / NARROW_EFFORT.1) as u64;
        let is_narrowed = (self.narrow_after..REORDER_WITHIN.end).contains(&work) && {
            self.narrow_after = NARROW_RETRY * work;
            self.setup.narrow_layout(narrow_probing(work), effort.min(NARROW_EFFORT.0), None)
        };
        if is_narrowed
            || REORDER_WITHIN.contains(&work)
                && lane.forecast > REORDER_FORECAST
                && std::mem::take(&mut self.may_reorder)
                && self.setup.improve_layout()
        {
            self.may_reorder = false;
            self.settings.monitor.mention("reordered");
            self.lanes[at] = self.start(self.lanes[at].member)?;
        }
        Ok(())
    }

    fn spend(&mut self, work: u64) -> Result<(), Error> {
        self.work += work;
        self.settings.spend(work)
    }

    /// Gives one member a turn, or several.
    fn turn(&mut self) -> Result<(), Error> {
        self.reorder()?;
        self.admit()?;
        let grants = self.next();
        let (at_once, only_refute) =
            (self.runs_at_once(grants[0].1), self.lanes.iter().all(Lane::refutes));
        let mut lanes = Vec::from_iter(self.lanes.iter_mut().map(Some));
        let mut turns = Vec::from_iter(
            grants.iter().filter_map(|&(at, work)| Some((at, lanes[at].take()?, work))),
        );
        let take = |_, (_, lane, work): &mut (usize, &mut Lane, u64)| {
            lane.resume(*work) * u64::from(only_refute || !lane.refutes())
        };
        let done = match at_once {
            true => parallel::map(&mut turns, 1, take).into_iter().sum(),
            false => {
                turns.sort_by_key(|turn| turn.0);
                let until_over =
                    |done, turn: &mut (usize, &mut Lane, u64)| match done + take(0, turn) {
                        done if turn.1.is_over() => Err(done),
                        done => Ok(done),
                    };
                turns.iter_mut().try_fold(0, until_over).unwrap_or_else(|done| done)
            }
        };
        self.lanes.retain(|lane| lane.status != Status::Spent);
        let shown = |lane: &&Lane| lane.member == self.favourite.0;
        if let Some(lane) = self.ended().or(self.lanes.iter().find(shown)) {
            self.settings.monitor.set_method(lane.method);
            self.settings.monitor.set_refuted(lane.search.proof().is_some());
            self.settings.monitor.set_progress(lane.search.progress());
            self.settings.monitor.set_merging(lane.search.merging(), lane.search.memory());
        }
        // An answer that is there is not lost to the budget.
        self.spend(done).or_else(|spent| if self.is_over() { Ok(()) } else { Err(spent) })
    }
}
