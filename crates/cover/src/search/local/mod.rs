//! Local search: for a first solution where a wrong choice is easy to put right later.
//!
//! The invariant is a set of options that do not clash, so the only fault is that some items *lack*
//! options. Each step draws a lacking item and takes one of its options, evicting those that clash
//! with it. It picks the option that leaves the fewest items lacking. An evicted option is *tabu*
//! for the next few steps, and is taken only if there is no other.
//!
//! It is quick on graph colourings, where a tree has to undo half its choices to mend one. It cannot tell
//! that there is no solution.

use rand::{Rng, SeedableRng};

use super::member::{Given, Member, Start, Style, never};
use super::outlet::Outlet;
use super::{Job, Search, Status};
use crate::lists::Lists;
use crate::{Count, OptionId, Problem, Random, Technique};

pub(super) const MEMBER: Member = Member {
    switch: Some(Technique::LocalSearch),
    style: Style::Guessing,
    fee: super::tree::fee,
    // A step weighs all options of an item.
    promise: |problem| if problem.options_per_need() < 12.0 { 3.0 } else { 0.03 },
    leads: never,
    start: Start::Alone(|given, job| Some(("local search", Box::new(Local::new(given, job)?)))),
};

/// An option is tabu for up to this many steps.
const TENURE: u64 = 2;
/// The search gets a larger share of the work once it has come within this many options of a
/// solution.
const NEAR: f64 = 6.0;

/// The state of an item.
struct Slot {
    least: u32,
    most: u32,
    /// The chosen options that have it, and the colour that the latest gave it.
    holders: Vec<u32>,
    colour: u32,
    /// Its place among the lacking, while it is there.
    place: u32,
}

/// The state of an option.
#[derive(Clone, Copy)]
struct Standing {
    /// The step at which it stops being tabu, or `u64::MAX` while it is chosen.
    free_from: u64,
    /// The latest weighing that has met it.
    met: u64,
    /// How many of its items need options.
    worth: u32,
}

pub(crate) struct Local<'a> {
    problem: &'a Problem,
    columns: Lists<(u32, u32)>,
    slots: Vec<Slot>,
    standings: Vec<Standing>,
    lacking: Vec<u32>,
    /// What the latest weighing would evict.
    rivals: Vec<u32>,
    weighings: u64,
    steps: u64,
    /// The fewest options that it seemed to be from a solution.
    nearest: f64,
    work: u64,
    rng: Random,
    outlet: Outlet<'a>,
}

impl<'a> Local<'a> {
    /// None if some item cannot be covered as it asks.
    pub fn new(Given { problem, monitor, .. }: Given<'a>, job: Job<'a>) -> Option<Self> {
        let mut lacking = Vec::new();
        let slot = |(at, item): (u32, &crate::Item)| {
            let place = lacking.len() as u32;
            lacking.extend((item.least > 0).then_some(at));
            Slot { least: item.least, most: item.most, holders: Vec::new(), colour: 0, place }
        };
        let slots = Vec::from_iter((0..).zip(problem.items()).map(slot));
        let standing = |(_, entries): (_, &[crate::Entry])| {
            let worth = entries.iter().filter(|entry| slots[entry.item.index()].least > 0).count();
            Standing { free_from: 0, met: 0, worth: worth as u32 }
        };
        let standings = problem.pass(problem.options(), monitor).map(standing).collect();
        (!problem.has_starved_item(monitor)).then(|| Local {
            problem,
            columns: problem.columns(monitor),
            slots,
            standings,
            lacking,
            rivals: Vec::new(),
            weighings: 0,
            steps: 0,
            nearest: f64::INFINITY,
            work: 0,
            rng: Random::seed_from_u64(0),
            outlet: Outlet::new(problem, job),
        })
    }

    fn step(&mut self) -> Status {
        (self.steps, self.work) = (self.steps + 1, self.work + 30);
        if self.lacking.is_empty() {
            return self.hand_over();
        }
        let (item, luck) = (
            self.lacking[self.rng.random_range(0..self.lacking.len())] as usize,
            self.rng.random(),
        );
        let mut best = (true, i32::MAX, 0, 0);
        for at in 0..self.columns[item].len() {
            let option = self.columns[item][at].0;
            let free_from = self.standings[option as usize].free_from;
            if free_from < u64::MAX {
                best =
                    best.min((free_from > self.steps, self.weigh(option, luck), free_from, option));
            }
        }
        let (.., option) = best;
        self.weigh(option, luck);
        while let Some(rival) = self.rivals.pop() {
            self.evict(rival);
        }
        self.choose(option);
        self.nearest = self
            .nearest
            .min(self.lacking.len() as f64 / f64::from(self.standings[option as usize].worth));
        Status::Paused
    }

    /// Collects in `rivals` the chosen options that this one would evict, and estimates how many
    /// more items would then lack options. The random number `luck` picks whom to evict from an
    /// item that holds several.
    #[inline(always)]
    fn weigh(&mut self, option: u32, luck: u32) -> i32 {
        let entries = self.problem.entries(OptionId(option));
        (self.weighings, self.work) =
            (self.weighings + 1, self.work + 10 + 4 * entries.len() as u64);
        self.rivals.clear();
        let mut loss = 0;
        for entry in entries {
            let Slot { least, most, ref holders, colour, .. } = self.slots[entry.item.index()];
            let held = holders.len() as u32;
            loss -= i32::from(held < least || held == least && least == most);
            if held < most || entry.colour != 0 && entry.colour == colour {
                continue;
            }
            for &rival in if most == 1 { holders } else { &holders[(luck % held) as usize..][..1] }
            {
                let standing = &mut self.standings[rival as usize];
                if std::mem::replace(&mut standing.met, self.weighings) != self.weighings {
                    loss += standing.worth as i32;
                    self.rivals.push(rival);
                }
            }
        }
        loss
    }

    fn choose(&mut self, option: u32) {
        self.standings[option as usize].free_from = u64::MAX;
        for entry in self.problem.entries(OptionId(option)) {
            let slot = &mut self.slots[entry.item.index()];
            slot.holders.push(option);
            (slot.colour, self.work) = (entry.colour, self.work + 8);
            if slot.holders.len() as u32 == slot.least {
                let place = slot.place;
                self.slots[self.lacking[self.lacking.len() - 1] as usize].place = place;
                self.lacking.swap_remove(place as usize);
            }
        }
    }

    fn evict(&mut self, option: u32) {
        self.standings[option as usize].free_from =
            self.steps + 1 + self.rng.random_range(0..=TENURE);
        for entry in self.problem.entries(OptionId(option)) {
            let slot = &mut self.slots[entry.item.index()];
            if slot.holders.len() as u32 == slot.least {
                slot.place = self.lacking.len() as u32;
                self.lacking.push(entry.item.0);
            }
            slot.holders.retain(|&holder| holder != option);
            self.work += 8 + slot.holders.len() as u64;
        }
    }

    /// Reports a solution, and then drops a random option to look for another nearby.
    fn hand_over(&mut self) -> Status {
        let is_chosen = |option: &OptionId| self.standings[option.index()].free_from == u64::MAX;
        let solution = Vec::from_iter(self.problem.options().filter(is_chosen));
        self.work += (self.standings.len() + 30 * solution.len()) as u64;
        match self.outlet.offer(&solution) {
            Status::Paused if solution.is_empty() => Status::Spent,
            status => {
                let dropped = solution.get(self.rng.random_range(0..solution.len().max(1)));
                dropped.into_iter().for_each(|option| self.evict(option.0));
                status
            }
        }
    }
}

impl Search for Local<'_> {
    fn resume(&mut self, work: u64) -> Status {
        let (monitor, before) = (self.outlet.job.monitor, (self.steps, self.weighings));
        let status = super::in_steps(self, work, monitor, Self::step);
        monitor.add_work(self.steps - before.0, self.weighings - before.1);
        status
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn promise(&self) -> f64 {
        if self.nearest <= NEAR { 3.0 } else { 0.1 }
    }

    fn found(&self) -> Count {
        self.outlet.found.into()
    }
}
