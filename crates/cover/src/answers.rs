//! Questions about all the solutions of a problem: their number, usage, random draws and least
//! cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Mutex;

use num_bigint::BigUint;
use rand::{Rng, SeedableRng};

use super::plan::{self, Part, Settings};
use super::solutions::{Best, Price};
use super::{Cost, Count, Engine, Error, OptionId, Problem, Random, Solver, locked};

/// Draws are made in blocks of about this many bytes.
const BLOCK_BYTES: usize = 4 << 20;

/// The solutions of a problem, which [`Solver::solutions`] makes ready for any number of questions.
///
/// The problem is simplified and divided into independent parts once. Where a search merges equal
/// subproblems, it leaves a graph of all a part's solutions; that is kept if it fits in half of the
/// solver's memory, and later questions need no search. Any other part is searched each time.
///
/// A solution is its options in ascending order. Each question fails as [`Solver::count`] does.
///
/// ```
/// use dlx_cover::{Cost, Problem, Solver};
///
/// let problem: Problem = "
///     a b
///     a b |5
///     a |1.5
///     b |2
///     b |9
/// ".parse()?;
/// let solutions = Solver::new().solutions(&problem)?;
///
/// assert_eq!(solutions.count()?, 3);
/// assert_eq!(solutions.usage()?, [1, 2, 1, 1]);
/// assert_eq!(solutions.sample(100, 7)?, solutions.sample(100, 7)?);
/// let (cost, options) = &solutions.cheapest(1)?[0];
/// assert_eq!(*cost, "3.5".parse::<Cost>()?);
/// assert_eq!(options.iter().map(|option| option.index()).collect::<Vec<_>>(), [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solutions<'a> {
    problem: &'a Problem,
    solver: Solver,
    /// Empty if there plainly is no solution.
    parts: Vec<Part<'a>>,
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("parts", &self.parts.len()).finish_non_exhaustive()
    }
}

impl<'a> Solutions<'a> {
    pub(super) fn new(problem: &'a Problem, solver: &Solver, settings: Settings) -> Self {
        Solutions { problem, solver: solver.clone(), parts: Part::all_of(problem, settings) }
    }

    /// The number of solutions.
    pub fn count(&self) -> Result<Count, Error> {
        self.solver.in_pool_again(|settings| {
            let start = Count::from(u64::from(!self.parts.is_empty()));
            self.parts.iter().try_fold(start, |product, part| match product.is_zero() {
                true => Ok(product),
                false => Ok(product.times(&part.count(settings)?)),
            })
        })
    }

    /// For each option, by its [`index`](OptionId::index), the number of solutions that have it.
    pub fn usage(&self) -> Result<Vec<Count>, Error> {
        let ((_, usage), ended) = self.usage_so_far();
        ended.map(|()| usage)
    }

    /// The number of solutions and the [`usage`](Self::usage). After an error they are lower
    /// bounds.
    pub fn usage_so_far(&self) -> ((Count, Vec<Count>), Result<(), Error>) {
        let mut total = Count::default();
        let mut usage = vec![Count::default(); self.problem.option_count()];
        let ended = self.solver.in_pool_again(|settings| {
            let (mut answers, mut ended) = (Vec::new(), Ok(()));
            for part in &self.parts {
                let answer;
                (answer, ended) = part.usage(settings);
                // No solution of the whole is known until every part has one.
                if answer.0.is_zero() || ended.is_err() && answers.len() + 1 < self.parts.len() {
                    return ended;
                }
                answers.push(answer);
            }
            let counts = answers.iter().map(|(count, _)| count.clone());
            total = counts.reduce(|product, count| product.times(&count)).unwrap_or_default();
            for (part, (count, own)) in self.parts.iter().zip(answers) {
                let others = Count::from_big(total.to_big() / count.to_big());
                let (taken, originals) = part.leaf.origins();
                taken.iter().for_each(|option| usage[option.index()] = total.clone());
                for (option, own) in originals.iter().zip(own) {
                    usage[option.index()] = own.times(&others);
                }
            }
            ended
        });
        ((total, usage), ended)
    }

    /// Draws solutions independently and uniformly. The result is empty if there is no solution.
    ///
    /// The draws depend only on the problem, the seed and the version of this crate. With the same
    /// seed, a shorter sample is a prefix of a longer one.
    pub fn sample(&self, draws: usize, seed: u64) -> Result<Vec<Vec<OptionId>>, Error> {
        self.count_and_sample(draws as u64, seed).map(|(_, drawn)| drawn)
    }

    pub(super) fn count_and_sample(
        &self,
        draws: u64,
        seed: u64,
    ) -> Result<(Count, Vec<Vec<OptionId>>), Error> {
        let mut drawn = Vec::new();
        let total = self.draw(draws, seed, |block| {
            drawn.extend(block);
            ControlFlow::Continue(())
        })?;
        Ok((total, drawn))
    }

    /// Hands the draws of [`sample`](Self::sample) over in blocks, and returns the number of solutions.
    pub fn draw(
        &self,
        mut draws: u64,
        seed: u64,
        mut take: impl FnMut(Vec<Vec<OptionId>>) -> ControlFlow<()>,
    ) -> Result<Count, Error> {
        let jumped = |rng: &Random| {
            let mut rng = rng.clone();
            rng.jump();
            Some(rng)
        };
        let mut rngs = Vec::from_iter(
            std::iter::successors(Some(Random::seed_from_u64(seed)), jumped).take(self.parts.len()),
        );
        let primary = self.problem.items().iter().filter(|item| item.primary);
        let room: usize = primary.map(|item| item.most as usize).sum();
        let longest = room.min(self.problem.option_count());
        loop {
            let size =
                draws.min(BLOCK_BYTES.div_ceil(size_of::<OptionId>() * (longest + 8)) as u64);
            let (total, block) = self
                .solver
                .in_pool_again(|settings| self.draw_block(settings, size as usize, &mut rngs))?;
            draws -= size;
            if total.is_zero() || take(block).is_break() || draws == 0 {
                return Ok(total);
            }
        }
    }

    fn draw_block(
        &self,
        settings: Settings,
        size: usize,
        rngs: &mut [Random],
    ) -> Result<(Count, Vec<Vec<OptionId>>), Error> {
        let (mut total, mut block) =
            (Count::from(u64::from(!self.parts.is_empty())), vec![Vec::new(); size]);
        for (part, rng) in self.parts.iter().zip(rngs) {
            let rng = Mutex::new(rng);
            let ranks = |count: &Count| {
                let (count, mut rng) = (count.to_big(), locked(&rng));
                (0..size).map(|_| Count::from_big(below(&count, &mut rng))).collect()
            };
            let (count, drawn) = part.ranked(settings, &ranks)?;
            total = total.times(&count);
            if total.is_zero() {
                break;
            }
            for (whole, own) in block.iter_mut().zip(drawn) {
                whole.extend(part.leaf.complete(&own));
            }
        }
        block.iter_mut().for_each(|solution| solution.sort_unstable());
        Ok((total, block))
    }

    /// Up to `wanted` solutions of least [cost](super::ProblemBuilder::cost), the cheapest first.
    ///
    /// Unless an earlier question has left a graph, this is branch and bound with the linear
    /// relaxation, on one thread and whatever the engine. Of solutions that cost the same, it may
    /// give any.
    pub fn cheapest(&self, wanted: usize) -> Result<Vec<(Cost, Vec<OptionId>)>, Error> {
        let (cheapest, ended) = self.cheapest_so_far(wanted);
        ended.map(|()| cheapest)
    }

    /// Like [`cheapest`](Self::cheapest), but an error comes with the cheapest solutions found so
    /// far.
    #[expect(clippy::type_complexity, reason = "it is the answer of `cheapest` beside its error")]
    pub fn cheapest_so_far(
        &self,
        wanted: usize,
    ) -> (Vec<(Cost, Vec<OptionId>)>, Result<(), Error>) {
        let (parts, costs) = (if wanted == 0 { &[] } else { &self.parts[..] }, &self.problem.costs);
        let unit = costs.unit();
        let costs_of = |options: &[OptionId]| {
            Vec::from_iter(options.iter().map(|&option| unit.of(costs.of(option))))
        };
        let bests = Vec::from_iter(parts.iter().map(|_| Mutex::new(Best::new(wanted))));
        let taken: i128 = parts.iter().flat_map(|part| costs_of(part.leaf.origins().0)).sum();
        let ended = self.solver.in_pool_again(|settings| {
            // Find one solution of each later part first, so that a solution of the whole is known
            // early.
            let mut least = taken;
            for (part, best) in parts.iter().zip(&bests).skip(1) {
                let Some(first) =
                    plan::first(part.problem(), Settings { engine: Engine::Auto, ..settings })?
                else {
                    return Ok(());
                };
                let original = |option: &OptionId| part.leaf.origins().1[option.index()];
                let price: Price = first
                    .iter()
                    .map(|option| Price::of(*option, unit.of(costs.of(original(option)))))
                    .sum();
                locked(best).offer(price, first);
                least += price.cost();
            }
            let lowest = |part: &Part| {
                costs_of(part.leaf.origins().1).into_iter().filter(|&cost| cost < 0).sum::<i128>()
            };
            // A lower bound on the cost of all parts other than the one being searched.
            let mut rest = taken + parts.iter().map(lowest).sum::<i128>();
            for (part, best) in parts.iter().zip(&bests) {
                rest -= lowest(part);
                let others = least - locked(best).least().unwrap_or(0);
                let tell = |best: &Best, floor: i128| {
                    settings.monitor.set_cost(best.least().map(|own| unit.cost(others + own)));
                    settings.monitor.set_floor(Some(
                        unit.cost(rest + best.least().map_or(floor, |own| own.min(floor))),
                    ));
                };
                part.cheapest(settings, &costs_of(part.leaf.origins().1), best, &tell)?;
                let Some(own) = locked(best).least() else { break };
                (least, rest) = (others + own, rest + own);
            }
            Ok(())
        });
        let into_list =
            |best: &Mutex<Best>| std::mem::replace(&mut *locked(best), Best::new(1)).into_vec();
        let mut lists = Vec::from_iter(bests.iter().map(into_list));
        let sums = Vec::from_iter(least_sums(&lists, wanted));
        let complete = |(units, choices): (i128, Vec<usize>)| {
            let mut options = Vec::new();
            for ((part, list), at) in parts.iter().zip(&mut lists).zip(choices) {
                options.extend(part.leaf.complete(&list[at].1));
                // With one part, no other sum has this solution.
                if parts.len() == 1 {
                    list[at].1 = Vec::new();
                }
            }
            options.sort_unstable();
            (unit.cost(taken + units), options)
        };
        let mut cheapest = Vec::from_iter(sums.into_iter().map(complete));
        cheapest.sort_unstable();
        (cheapest, ended)
    }
}

/// The `wanted` least sums of one cost from each list, and the place of each in its list.
fn least_sums<T>(
    lists: &[Vec<(i128, T)>],
    wanted: usize,
) -> impl Iterator<Item = (i128, Vec<usize>)> {
    // Stage `i` has the least sums over the first `i` lists. Each entry is a sum, the index of the
    // entry that it extends in the previous stage, and its index in the latest list.
    let mut stages: Vec<Vec<(i128, usize, usize)>> =
        vec![Vec::from_iter((!lists.is_empty()).then_some((0, 0, 0)))];
    for list in lists {
        let before = &stages[stages.len() - 1];
        let sum = |earlier: usize, own: usize| {
            Some(Reverse((before.get(earlier)?.0 + list.get(own)?.0, earlier, own)))
        };
        let mut next = BinaryHeap::from_iter(sum(0, 0));
        let pop = || {
            let Reverse(least @ (_, earlier, own)) = next.pop()?;
            next.extend(
                sum(earlier, own + 1).into_iter().chain(sum(earlier + 1, 0).filter(|_| own == 0)),
            );
            Some(least)
        };
        stages.push(std::iter::from_fn(pop).take(wanted).collect());
    }
    (0..stages[lists.len()].len()).map(move |last| {
        let mut at = last;
        let mut places = Vec::from_iter(stages[1..].iter().rev().map(|stage| {
            let own;
            (_, at, own) = stage[at];
            own
        }));
        places.reverse();
        (stages[lists.len()][last].0, places)
    })
}

/// A number drawn uniformly from 0 up to, but not including, `bound`.
fn below(bound: &BigUint, rng: &mut Random) -> BigUint {
    let bytes = bound.bits().div_ceil(8);
    loop {
        let draw: Vec<u8> = (0..bytes).map(|_| rng.random::<u8>()).collect();
        let draw = BigUint::from_bytes_le(&draw) >> (8 * bytes - bound.bits());
        if draw < *bound {
            return draw;
        }
    }
}
