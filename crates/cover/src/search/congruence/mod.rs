//! Proofs of no solution by equations modulo a small power of a prime.
//!
//! Each item that is covered a fixed number of times is a linear equation in the options. If the
//! equations have no solution modulo some number, then there are weights on the items under which
//! every option weighs a multiple of that number, but all the items together do not. On a board
//! that is a colouring argument.
//!
//! The [`Kernel`] holds all the weightings under which the options so far weigh 0, and each further
//! option narrows it. The highest power of a prime finds whatever a lower one would, so it goes
//! first. If it succeeds, the lower ones are tried too, since their proofs are simpler.

mod kernel;

use super::member::{Given, Member, Start, Style, never};
use super::{Job, Search, Status};
use crate::{Monitor, OptionId, Problem, Proof, Technique};
use kernel::Kernel;

pub(super) const MEMBER: Member = Member {
    switch: Some(Technique::Congruences),
    style: Style::Refuting,
    fee: |problem| 20_000 + (equations(problem).count() as u64).pow(2) / 4,
    promise: |_| 1.5,
    leads: never,
    start: Start::Alone(|given, job| {
        Some(("proof by congruence", Box::new(Congruences::new(given, job)?)))
    }),
};

macro_rules! moduli {
    ($([$($power:literal)*])*) => { [$(&[$(($power, concat!("modulo ", $power))),*]),*] };
}

/// The powers of each prime, with their names.
const MODULI: [&[(u16, &str)]; 4] =
    moduli!([2 4 8 16 32 64 128 256] [3 9 27 81 243] [5 25 125] [7 49]);

fn equations(problem: &Problem) -> impl Iterator<Item = usize> {
    (0..problem.item_count()).filter(|&at| problem.items()[at].least == problem.items()[at].most)
}

pub(crate) struct Congruences<'a> {
    problem: &'a Problem,
    monitor: &'a Monitor,
    /// By item: its row in the kernel.
    rows: Vec<Option<u32>>,
    /// The usable options, and how many of them the kernel has processed.
    options: Vec<OptionId>,
    done: usize,
    /// A stack of the moduli that are still to be tried. `kernel` belongs to the top one.
    moduli: Vec<(u16, &'static str)>,
    kernel: Option<Kernel>,
    is_refuted: bool,
    proof: Option<Proof>,
    work: u64,
}

impl<'a> Congruences<'a> {
    /// None if there is no equation, or no memory for so many.
    pub fn new(Given { problem, monitor, .. }: Given<'a>, job: Job) -> Option<Self> {
        let mut rows = vec![None; problem.item_count()];
        let equations =
            (0..).zip(equations(problem)).map(|(row, item)| rows[item] = Some(row)).count();
        (equations > 0 && Kernel::bytes(equations) <= job.memory).then(|| Congruences {
            problem,
            monitor,
            rows,
            options: problem.usable_options().collect(),
            done: 0,
            moduli: MODULI.iter().rev().map(|powers| powers[powers.len() - 1]).collect(),
            kernel: None,
            is_refuted: false,
            proof: None,
            work: 0,
        })
    }

    fn step(&mut self) -> Status {
        let Some(&(modulus, name)) = self.moduli.last() else { return Status::Spent };
        let kernel = self.kernel.get_or_insert_with(|| {
            let times = equations(self.problem).map(|item| self.problem.items()[item].least);
            Kernel::new(modulus, &Vec::from_iter(times))
        });
        if !kernel.may_refute() {
            (self.kernel, self.done) = (None, 0);
            self.moduli.pop();
        } else if self.done < self.options.len() {
            // Options from all over narrow the kernel soonest. The stride is a prime.
            let option = self.options
                [(self.done as u64 * 2_654_435_761 % self.options.len() as u64) as usize];
            let entries = self.problem.entries(option).iter();
            kernel.suit(entries.filter_map(|entry| self.rows[entry.item.index()]));
            self.work += std::mem::take(&mut kernel.work);
            self.done += 1;
        } else if !std::mem::replace(&mut self.is_refuted, true) {
            let powers = MODULI.iter().find(|powers| modulus % powers[0].0 == 0);
            self.moduli = powers.iter().flat_map(|powers| powers.iter().rev().copied()).collect();
            (self.kernel, self.done) = (None, 0);
        } else {
            let by_row = kernel.witness();
            let weights =
                self.rows.iter().map(|row| row.map_or(0, |row| by_row[row as usize].into()));
            self.proof =
                Proof::checked(self.problem, weights.collect(), Some(modulus.into()), self.monitor);
            assert!(self.proof.is_some(), "the kernel suits every option");
            self.monitor.mention(name);
            return Status::Done;
        }
        Status::Paused
    }
}

impl Search for Congruences<'_> {
    fn resume(&mut self, work: u64) -> Status {
        let monitor = self.monitor;
        super::in_steps(self, work, monitor, Self::step)
    }

    fn work(&self) -> u64 {
        self.work
    }

    /// A kernel that has stopped narrowing and still contains a proof usually keeps it to the end.
    fn promise(&self) -> f64 {
        let is_settled = self.kernel.as_ref().is_some_and(Kernel::is_settled);
        if self.is_refuted || is_settled { 10.0 } else { 1.0 }
    }

    fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }
}
