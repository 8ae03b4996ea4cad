//! One run of the beam, from the empty board until it is full or every state has died.
//!
//! A *state* is a partial packing. States are compared only if they cover the same area, so there is a
//! *level* for each area, and a move leads from one level to a later one.

use std::collections::VecDeque;

use rand::Rng;
use rustc_hash::FxHashSet;

use super::board::{Board, Layer};
use super::pockets::{Pockets, has};
use crate::bits::ones;
use crate::{OptionId, Random};

/// A score is the length of the boundary of the free cells, and lower is better. Each cell that is
/// not covered by a required piece adds `WASTE`. A piece that is `e` times as awkward as another
/// subtracts `AWKWARDNESS` more.
const WASTE: f32 = 1.0;
const AWKWARDNESS: f32 = 3.0;
/// Once the free area is that of `.0` pieces, the beam becomes `.1` times as wide.
const ENDGAME: (usize, usize) = (12, 8);
/// A level is chosen from this many times as many candidates, since some leave a pocket or come twice.
const SURPLUS: usize = 3;

/// What all runs share.
pub(super) struct Course<'a> {
    pub board: Board<'a>,
    /// By cell: the moves that start there, built when first needed.
    pub layers: Vec<Option<Layer>>,
    /// A random number for each cell and then each counter. A state's hash is their sum.
    pub keys: Vec<u64>,
    pub pockets: Pockets,
    pub rng: Random,
    /// The number of states expanded, and of moves scored.
    pub states: u64,
    pub moves: u64,
    pub work: u64,
}

/// What a run is for.
pub(super) enum Purpose {
    /// The run may use any piece any number of times, and sums each piece's share of the good
    /// moves.
    Trial(Vec<f32>),
    /// The run looks for a real packing, given the awkwardness of each piece.
    Packing(Vec<f32>),
}

#[derive(Clone, Copy, Default)]
struct State {
    score: f32,
    /// Its first free cell, and its last covered one.
    first: u32,
    last: u32,
    /// The free cells beyond those that the needed pieces will take.
    spare: i64,
    hash: u64,
    /// Its place in the history.
    event: u32,
}

/// By state: its covered cells as bits, and its counters.
#[derive(Default)]
struct Level {
    states: Vec<State>,
    covered: Vec<u64>,
    used: Vec<u32>,
}

/// A move from a state.
#[derive(Clone, Copy)]
struct Candidate {
    score: f32,
    parent: u32,
    step: u32,
    area: u16,
    waste: u16,
}

/// The best candidates for a level, and the score that a new one has to beat.
#[derive(Clone, Default)]
struct Shortlist {
    candidates: Vec<Candidate>,
    bar: Option<f32>,
}

impl Shortlist {
    #[inline(always)]
    fn offer(&mut self, candidate: Candidate, room: usize) {
        if self.bar.is_none_or(|bar| candidate.score < bar) {
            self.candidates.push(candidate);
            if self.candidates.len() >= 2 * room {
                self.bar = Some(self.candidates.select_nth_unstable_by(room, by_score).1.score);
                self.candidates.truncate(room);
            }
        }
    }
}

fn by_score(one: &Candidate, other: &Candidate) -> std::cmp::Ordering {
    one.score.total_cmp(&other.score)
}

pub(super) struct Run {
    pub purpose: Purpose,
    /// The states of a level, before the endgame and in it.
    widths: [usize; 2],
    /// The area of the latest level. `levels` starts with that level and goes back, and
    /// `shortlists` starts with the next level and goes forward.
    area: usize,
    levels: VecDeque<Level>,
    shortlists: VecDeque<Shortlist>,
    /// For every state so far, its parent's place here and its option.
    history: Vec<(u32, Option<OptionId>)>,
}

impl Run {
    /// Starts a run whose beam has this `width`, as far as `memory` allows.
    pub fn new(board: &Board, purpose: Purpose, width: usize, memory: usize) -> Self {
        let needed: u64 =
            board.counters.iter().map(|it| u64::from(it.area) * u64::from(it.least)).sum();
        let root = State { spare: board.cell_count() as i64 - needed as i64, ..State::default() };
        let (words, counters) = (board.cell_count() / 64 + 1, board.counters.len());
        let sizes = board.is_fillable[1..=board.largest].iter().filter(|&&is_so| is_so).count();
        let levels = if sizes == 1 { 1 } else { board.largest };
        let state =
            size_of::<State>() + 8 * words + 4 * counters + 2 * SURPLUS * size_of::<Candidate>();
        let events = 12 * board.cell_count() * levels / board.largest;
        let endgame = if matches!(purpose, Purpose::Trial(_)) { 1 } else { ENDGAME.1 };
        let most = (memory / (2 * (levels + 1) * state + events)).max(1);
        Run {
            purpose,
            widths: [width.min(most), (width * endgame).min(most)],
            area: 0,
            levels: [Level {
                states: vec![root],
                covered: vec![0; words],
                used: vec![0; counters],
            }]
            .into(),
            shortlists: vec![Shortlist::default(); board.largest].into(),
            history: vec![(0, None)],
        }
    }

    fn width(&self, board: &Board, area: usize) -> usize {
        self.widths[usize::from(area + ENDGAME.0 * board.largest >= board.cell_count())]
    }

    /// Goes on by one cell of area. False if it has ended.
    pub fn advance(&mut self, course: &mut Course) -> bool {
        let room = SURPLUS * self.width(&course.board, self.area + course.board.largest);
        (0..self.levels[0].states.len()).for_each(|parent| self.expand(course, parent, room));
        let is_alive = self.shortlists.iter().any(|list| !list.candidates.is_empty());
        if is_alive {
            self.select(course);
        }
        is_alive && self.area < course.board.cell_count()
    }

    /// Once it has ended, the solutions that it has reached.
    pub fn solutions(&self, board: &Board) -> impl Iterator<Item = Vec<OptionId>> {
        let level = &self.levels[0];
        let states = level.states.iter().zip(level.used.chunks(board.counters.len()));
        let is_whole = |(_, used): &(_, &[u32])| {
            self.area == board.cell_count()
                && used
                    .iter()
                    .zip(&board.counters)
                    .all(|(used, it)| (it.least..=it.most).contains(used))
        };
        states.filter(is_whole).map(|(state, _)| {
            let earlier = |&event: &u32| (event > 0).then(|| self.history[event as usize].0);
            let events = std::iter::successors(Some(state.event), earlier);
            let mut options =
                Vec::from_iter(events.filter_map(|event| self.history[event as usize].1));
            options.sort_unstable();
            options
        })
    }

    /// Offers each move that fits a state of the latest level.
    fn expand(
        &mut self,
        Course { board, layers, rng, states, moves, work, .. }: &mut Course,
        parent: usize,
        room: usize,
    ) {
        let (state, (covered, used)) =
            (self.levels[0].states[parent], self.levels[0].parts(parent));
        let layer = layers[state.first as usize].get_or_insert_with(|| {
            let layer = board.layer(state.first as usize);
            *work += 35 * layer.cells.total() as u64;
            layer
        });
        let (blocked, free_neighbours) = survey(board, layer, covered);
        let fitting = blocked
            .iter()
            .enumerate()
            .flat_map(|(word, &bits)| ones(!bits).map(move |bit| 64 * word + bit));
        let (is_trial, mut seen) = (matches!(self.purpose, Purpose::Trial(_)), Vec::new());
        (*states, *work) = (*states + 1, *work + 100 + 12 * layer.support.len() as u64);
        for step in fitting.take_while(|&step| step < layer.moves.len()) {
            *work += 8;
            let is_full =
                |&counter: &u32| used[counter as usize] >= board.counters[counter as usize].most;
            if !is_trial && layer.counters[step].iter().any(is_full) {
                continue;
            }
            (*moves, *work) = (*moves + 1, *work + 22);
            let (piece, cells) = (layer.moves[step].piece as usize, &layer.cells[step]);
            // The boundary grows by twice this, less a constant for each cell.
            let cut = cells.iter().map(|&at| free_neighbours[at as usize]).sum::<u32>()
                - layer.moves[step].joints;
            let own = board.counters.get(piece).filter(|it| is_trial || used[piece] < it.least);
            let waste = cells.len() as u32 - own.map_or(0, |it| it.area);
            let reward = match (&self.purpose, own) {
                (Purpose::Trial(_), _) => 4.0 * rng.random::<f32>(),
                (Purpose::Packing(_), None) => 0.0,
                (Purpose::Packing(awkwardness), Some(own)) => {
                    AWKWARDNESS * (awkwardness[piece] + logarithm((own.least - used[piece]) as f32))
                }
            };
            if i64::from(waste) <= state.spare {
                let score = state.score + 2.0 * cut as f32 + WASTE * waste as f32 - reward;
                let (parent, step, area, waste) =
                    (parent as u32, step as u32, cells.len() as u16, waste as u16);
                self.shortlists[cells.len() - 1]
                    .offer(Candidate { score, parent, step, area, waste }, room);
                seen.extend(is_trial.then_some((piece, cut)));
            }
        }
        if let (Purpose::Trial(shares), Some(least)) =
            (&mut self.purpose, seen.iter().map(|it| it.1).min())
        {
            // A move counts an eighth as much for each edge more that it cuts.
            let weight = |cut: u32| f32::from_bits((127 - 3 * (cut - least).min(40)) << 23);
            let sum: f32 = seen.iter().map(|it| weight(it.1)).sum();
            seen.iter().for_each(|&(piece, cut)| shares[piece] += weight(cut) / sum);
        }
    }

    /// Makes the next level of its best candidates.
    fn select(&mut self, Course { board, layers, keys, pockets, work, .. }: &mut Course) {
        self.area += 1;
        self.shortlists.push_back(Shortlist::default());
        let mut candidates = self.shortlists.pop_front().unwrap_or_default().candidates;
        candidates.sort_unstable_by(by_score);
        *work += 20 + 60 * candidates.len() as u64;
        let (mut next, mut hashes, width) =
            (Level::default(), FxHashSet::default(), self.width(board, self.area));
        for Candidate { score, parent, step, area, waste } in candidates {
            if next.states.len() == width {
                break;
            }
            *work += 150;
            let (level, step) = (&self.levels[usize::from(area) - 1], step as usize);
            let (state, (covered, used)) =
                (level.states[parent as usize], level.parts(parent as usize));
            let layer = layers[state.first as usize].as_ref().expect("the state was expanded");
            let cells = layer.cells[step].iter().map(|&at| layer.support[at as usize]);
            let counters = layer.counters[step].iter().map(|&counter| counter as usize);
            let own_keys = cells
                .clone()
                .map(|cell| cell as usize)
                .chain(counters.clone().map(|it| board.cell_count() + it));
            let hash = own_keys.fold(state.hash, |hash, at| hash.wrapping_add(keys[at]));
            if !hashes.insert(hash) {
                continue;
            }
            let (start, last) = (next.covered.len(), cells.clone().fold(state.last, u32::max));
            next.covered.extend(covered);
            cells
                .clone()
                .for_each(|cell| next.covered[start + cell as usize / 64] |= 1 << (cell % 64));
            if pockets.is_any(board, &next.covered[start..], last, cells) {
                next.covered.truncate(start);
                continue;
            }
            let first =
                (state.first..).find(|&cell| !has(&next.covered[start..], cell)).unwrap_or(0);
            next.used.extend(used);
            counters.for_each(|counter| next.used[next.states.len() * used.len() + counter] += 1);
            let (spare, event) = (state.spare - i64::from(waste), self.history.len() as u32);
            next.states.push(State { score, first, last, spare, hash, event });
            self.history.push((state.event, layer.moves[step].option));
        }
        self.levels.push_front(next);
        self.levels.truncate(board.largest);
    }
}

impl Level {
    fn parts(&self, state: usize) -> (&[u64], &[u32]) {
        let (words, counters) =
            (self.covered.len() / self.states.len(), self.used.len() / self.states.len());
        (&self.covered[state * words..][..words], &self.used[state * counters..][..counters])
    }
}

/// The moves of a layer that have a covered cell, as bits; and for each cell of its support, the free neighbours.
fn survey(board: &Board, layer: &Layer, covered: &[u64]) -> (Vec<u64>, Vec<u32>) {
    let mut blocked = vec![0; layer.moves.len().div_ceil(64)];
    let free = |(&cell, users): (&u32, &[u64])| {
        if has(covered, cell) {
            blocked.iter_mut().zip(users).for_each(|(blocked, users)| *blocked |= users);
            return 0;
        }
        board.neighbours[cell as usize].iter().filter(|&&other| !has(covered, other)).count() as u32
    };
    let free = layer
        .support
        .iter()
        .zip(layer.users.chunks(layer.moves.len().div_ceil(64).max(1)))
        .map(free)
        .collect();
    (blocked, free)
}

/// Approximates the natural logarithm from the bits of a float, so that it is the same on every
/// machine.
pub(super) fn logarithm(number: f32) -> f32 {
    (number.to_bits() as f32 / (1 << 23) as f32 - 127.0) * std::f32::consts::LN_2
}
