//! Beam search, for a first packing of many different pieces.
//!
//! Backtracking spends the pieces that fit anywhere first, and is left with those that fit nowhere.
//! This search fills the board towards one corner, and keeps only the best few partial packings of
//! each area. The best have a short boundary and have used the *awkward* pieces, and none leaves a
//! [pocket](pockets) that cannot be filled. The last pieces are then easy ones in a compact region,
//! and for them the beam is far wider.
//!
//! The [`board`] and its [`shape`] are inferred from the matrix. A trial [`run`], which may repeat
//! pieces, measures how awkward each piece is: how seldom it is among the good moves. Each later
//! run is wider than the last, and adds noise to those figures.
//!
//! The search is incomplete: it checks every solution that it reports, but cannot tell that there
//! is none.

mod board;
mod pockets;
mod run;
mod shape;

use rand::{Rng, SeedableRng};

use super::member::{Given, Member, Start, Style};
use super::outlet::Outlet;
use super::{Job, Search, Status};
use crate::{Count, Problem, Random, Technique};
use board::Board;
use pockets::Pockets;
use run::{Course, Purpose, Run, logarithm};

pub(super) const MEMBER: Member = Member {
    switch: Some(Technique::Beam),
    style: Style::Guessing,
    fee: |problem| 20_000 + 60 * problem.entry_count() as u64,
    promise: |problem| if has_many_pieces(problem) { 2.0 } else { 1.0 },
    leads: |problem, a_few_will_do| a_few_will_do && has_many_pieces(problem),
    start: Start::Alone(|given, job| Some(("beam search", Box::new(Beam::new(given, job)?)))),
};

/// With fewer pieces than this, a tree has mostly placed them before a beam is set up.
const MANY_PIECES: u64 = 20;
const FIRST_WIDTH: usize = 16;
/// Awkwardness is a logarithm, and varies by up to this much.
const NOISE: f32 = 0.3;

fn has_many_pieces(problem: &Problem) -> bool {
    let pieces = problem.hinted_pieces().unwrap_or_default();
    pieces.iter().filter(|piece| problem.items()[piece.index()].least > 0).count() as u64
        >= MANY_PIECES
}

pub(crate) struct Beam<'a> {
    course: Course<'a>,
    run: Run,
    width: usize,
    /// By counter, after the first run.
    awkwardness: Vec<f32>,
    outlet: Outlet<'a>,
}

impl<'a> Beam<'a> {
    /// None unless the problem is a packing.
    pub fn new(Given { problem, monitor, .. }: Given<'a>, job: Job<'a>) -> Option<Self> {
        let board = Board::new(problem, monitor)?;
        let mut rng = Random::seed_from_u64(0);
        let trial = Purpose::Trial(vec![0.0; board.counters.len() + 1]);
        let run = Run::new(&board, trial, FIRST_WIDTH, job.memory);
        let course = Course {
            layers: (0..board.cell_count()).map(|_| None).collect(),
            keys: (0..board.cell_count() + board.counters.len()).map(|_| rng.random()).collect(),
            pockets: Pockets::new(&board),
            board,
            rng,
            states: 0,
            moves: 0,
            work: 0,
        };
        let outlet = Outlet::new(problem, job);
        Some(Beam { course, run, width: FIRST_WIDTH, awkwardness: Vec::new(), outlet })
    }

    fn step(&mut self) -> Status {
        self.course.work += 20;
        if self.run.advance(&mut self.course) {
            return Status::Paused;
        }
        let Course { board, rng, .. } = &mut self.course;
        let mut statuses = self.run.solutions(board).map(|solution| self.outlet.offer(&solution));
        if let Some(status) = statuses.find(|&status| status != Status::Paused) {
            return status;
        }
        drop(statuses);
        if let Purpose::Trial(shares) = &self.run.purpose {
            let shares = &shares[..board.counters.len()];
            let rare = 1e-3 * (shares.iter().sum::<f32>() + 1.0) / shares.len() as f32;
            let logarithms = shares.iter().map(|share| logarithm(share + rare));
            let mean = logarithms.clone().sum::<f32>() / shares.len() as f32;
            self.awkwardness = logarithms.map(|own| mean - own).collect();
        }
        let varied = self.awkwardness.iter().map(|own| own + NOISE * rng.random::<f32>()).collect();
        self.width = (self.width + self.width / 2).min(1 << 24);
        self.run = Run::new(board, Purpose::Packing(varied), self.width, self.outlet.job.memory);
        Status::Paused
    }
}

impl Search for Beam<'_> {
    fn resume(&mut self, work: u64) -> Status {
        let (monitor, before) = (self.outlet.job.monitor, (self.course.states, self.course.moves));
        let status = super::in_steps(self, work, monitor, Self::step);
        monitor.add_work(self.course.states - before.0, self.course.moves - before.1);
        status
    }

    fn work(&self) -> u64 {
        self.course.work + self.course.pockets.work
    }

    /// The more pieces there are, the less chance a tree has.
    fn promise(&self) -> f64 {
        let pieces = self.course.board.counters.iter().filter(|it| it.area > 0);
        if pieces.count() as u64 >= MANY_PIECES { 8.0 } else { 0.4 }
    }

    fn found(&self) -> Count {
        self.outlet.found.into()
    }
}
