//! Finding the tokens: items that say what is chosen, not where it goes.
//!
//! Every option but the fillers has exactly one, so the tokens are an exact cover of the transposed
//! matrix. One side of a bipartite graph is such a cover too, and makes good tokens only if the
//! graph is dense.

use super::bounds::Bounds;
use crate::lists::Lists;
use crate::stop::Pace;
use crate::{Monitor, Problem};

/// Steps of search before giving up on finding tokens.
const PATIENCE: usize = 500;
/// More tokens than this have too many subsets, unless few of those fit together, as with pieces.
const FEW: usize = 30;

/// The tokens to look for, where a problem names none.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sought {
    /// Each meets almost every item.
    Evident,
    /// Any few.
    Few,
}

/// Whether each item is a token. `options` lists the items of each usable option. Any with several
/// items keeps an exclusive one that is no token.
pub(super) fn find(
    problem: &Problem,
    options: &Lists<u32>,
    bounds: &Bounds,
    sought: Sought,
    monitor: &Monitor,
) -> Vec<bool> {
    let tokens = match problem.hinted_pieces() {
        Some(hinted) => hinted.iter().map(|item| item.index()).collect(),
        None => infer(problem, options, bounds, sought, monitor),
    };
    let mut is_token = vec![false; problem.item_count()];
    // Options that agree on a colour share an item, which no token allows.
    let is_plain = |&item: &usize| bounds.is_exclusive[item] || problem.items()[item].most != 1;
    tokens.into_iter().filter(is_plain).for_each(|token| is_token[token] = true);
    let is_sound = |option: &[u32]| {
        let items = option.iter().map(|&item| item as usize);
        items.clone().filter(|&item| is_token[item]).count() <= 1
            && items.clone().any(|item| !is_token[item] && bounds.is_exclusive[item])
    };
    if !monitor.paced_lists(options.iter()).all(|option| option.len() == 1 || is_sound(option)) {
        is_token.fill(false);
    }
    is_token
}

fn infer(
    problem: &Problem,
    options: &Lists<u32>,
    bounds: &Bounds,
    sought: Sought,
    monitor: &Monitor,
) -> Vec<usize> {
    let item_count = problem.item_count();
    let (options_of, pace) = (options.transpose(item_count, monitor), monitor.pace());
    let is_almost_all = |items: usize| 5 * items >= 2 * item_count;
    let goes_anywhere = |item: usize| {
        pace.step(options_of[item].len());
        let meetings = options_of[item].iter().map(|&option| options[option as usize].len());
        if !is_almost_all(meetings.sum()) {
            return false;
        }
        pace.step(item_count / 16);
        let mut met = vec![false; item_count];
        for &option in &options_of[item] {
            pace.step(options[option as usize].len());
            options[option as usize].iter().for_each(|&other| met[other as usize] = true);
        }
        is_almost_all(met.iter().filter(|&&is_met| is_met).count())
    };
    // An item whose bounds rule nothing out is not worth counting.
    let is_idle = |item: usize| problem.items()[item].least == 0 && bounds.is_roomy[item];
    let filler_length = if options.iter().any(|option| option.len() > 2) { 2 } else { 1 };
    let regular = options.iter().filter(|option| option.len() > filler_length).count();
    let is_last = |item: usize| is_idle(item) || options_of[item].len() >= regular;
    let is_candidate = |item: usize| sought == Sought::Few || goes_anywhere(item);
    let mut search = Transposed {
        options,
        options_of: &options_of,
        is_candidate: (0..item_count).map(is_candidate).collect(),
        is_last: &(0..item_count).map(is_last).collect::<Vec<_>>(),
        filler_length,
        most: if sought == Sought::Few { FEW } else { usize::MAX },
        covered: vec![false; options.len()],
        chosen: Vec::new(),
        steps: 0,
        pace: monitor.pace(),
    };
    search.run(0);
    search.chosen.into_iter().filter(|&token| !is_idle(token)).collect()
}

struct Transposed<'a> {
    options: &'a Lists<u32>,
    options_of: &'a Lists<u32>,
    is_candidate: Vec<bool>,
    /// Counters, which would hide better tokens if they were tried first.
    is_last: &'a [bool],
    /// An option this short needs no token. One that leaves a cell open does better as a filler.
    filler_length: usize,
    most: usize,
    covered: Vec<bool>,
    /// Empty again if the search fails.
    chosen: Vec<usize>,
    steps: usize,
    pace: Pace<'a>,
}

impl Transposed<'_> {
    /// No option before `from` still needs a token.
    fn run(&mut self, from: usize) -> bool {
        let mut uncovered = (from..self.covered.len()).filter(|&option| !self.covered[option]);
        let needs_token = |&option: &usize| self.options[option].len() > self.filler_length;
        let Some(option) = uncovered.find(needs_token) else { return true };
        self.steps += 1;
        let (items, is_last) = (self.options[option].iter().map(|&i| i as usize), self.is_last);
        let last_ones = items.clone().filter(|&item| is_last[item]);
        for item in items.filter(|&item| !is_last[item]).chain(last_ones) {
            let its_options = self.options_of[item].iter().map(|&option| option as usize);
            self.pace.step(its_options.len());
            if self.steps > PATIENCE
                || self.chosen.len() == self.most
                || !self.is_candidate[item]
                || its_options.clone().any(|option| self.covered[option])
            {
                continue;
            }
            its_options.clone().for_each(|option| self.covered[option] = true);
            self.chosen.push(item);
            if self.run(option) {
                return true;
            }
            self.chosen.pop();
            its_options.for_each(|option| self.covered[option] = false);
        }
        false
    }
}
