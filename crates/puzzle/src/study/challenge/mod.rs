//! Challenges: the fewest placed pieces that leave exactly one completion.
//!
//! If the solutions fit in memory, [`forcing`] tries positions by increasing size, which proves the
//! result smallest. Otherwise the count for each placement shows whether one piece is enough. If it
//! is not, the piece that leaves fewest completions is placed greedily, until the completions fit in
//! memory. A result of more than two pieces is then not proved smallest.

mod forcing;

use rayon::prelude::*;

use self::forcing::{Forcing, Shortlist};
use super::Effort;
use super::listing::{Days, Listing};
use crate::placed::copies_among;
use crate::{Choice, Date, Encoding, Error, LabelId, PieceId, Placed, PlacementId};
use crate::{Puzzle, Solution};
use dlx_cover::{Count, Solver};

/// A starting position and its one completion.
#[derive(Clone, Debug)]
pub struct Challenge<'p> {
    /// The given pieces.
    pub start: Solution<'p>,
    /// All the pieces.
    pub answer: Solution<'p>,
}

/// The smallest challenges for one set of open labels.
#[derive(Clone, Debug)]
pub struct Challenges<'p> {
    /// The solutions from an empty board.
    pub solutions: Count,
    /// As many as were asked for, or fit in memory; first those whose answer has fewest flips.
    pub best: Vec<Challenge<'p>>,
    /// How many positions of their size were found.
    pub found: u64,
    /// Whether no others of that size exist.
    pub is_every_one: bool,
    /// Whether no smaller position exists; or, if none was found, none at all.
    pub is_proved: bool,
}

/// Sets challenges on one puzzle.
pub struct Setter<'p, 'e> {
    puzzle: &'p Puzzle,
    /// The pieces that may be given; none means all.
    allowed: Vec<PieceId>,
    /// By class: how many of its pieces may be given.
    quota: Vec<usize>,
    effort: &'e Effort,
}

impl<'p, 'e> Setter<'p, 'e> {
    /// A setter that gives only the `allowed` pieces, or any if there are none.
    pub fn new(puzzle: &'p Puzzle, allowed: &[PieceId], effort: &'e Effort) -> Self {
        let mut quota = vec![0; puzzle.classes().len()];
        for id in puzzle.piece_ids().filter(|id| allowed.is_empty() || allowed.contains(id)) {
            quota[puzzle.class_of(id).index()] += puzzle.piece(id).copies;
        }
        Self { puzzle, allowed: allowed.to_vec(), quota, effort }
    }

    /// The `wanted` best challenges that leave these labels open.
    pub fn set(&self, open: &[LabelId], wanted: usize) -> Result<Challenges<'p>, Error> {
        self.effort.monitor.catch(|| self.search_row(open, wanted))?
    }

    fn search_row(&self, open: &[LabelId], wanted: usize) -> Result<Challenges<'p>, Error> {
        let (puzzle, solver) = (self.puzzle, self.effort.solver());
        let each = 256 + 64 * puzzle.piece_count();
        let mut list = Shortlist::new(wanted.min((self.effort.memory() / each).max(1 << 10)));
        let list_after = |given: &[PlacementId]| {
            Listing::of(&self.encode(open, given)?, &solver, self.effort.memory() / 2)
        };
        let (solutions, mut listing) = list_after(&[])?;
        let (mut given, mut left) = (Vec::new(), solutions.clone());
        while listing.is_none() {
            let choices = self.completions(&self.encode(open, &given)?, &given, &solver)?;
            for (_, placement) in choices.iter().filter(|(count, _)| *count == 1) {
                let given = [&given[..], &[*placement]].concat();
                list_after(&given)?.1.inspect(|only| self.search(only, &given, &mut list));
            }
            let best = choices.into_iter().filter(|(count, _)| *count < left).min();
            let Some((_, placement)) = best.filter(|_| list.met == 0) else { break };
            given.push(placement);
            (left, listing) = list_after(&given)?;
        }
        listing.inspect(|listing| self.search(listing, &given, &mut list));
        let mut challenges = self.finish(open, solutions, list);
        if !given.is_empty() {
            // All that is known of smaller positions is that no single piece will do.
            let beyond_quota = self.quota.iter().sum::<usize>() + 1;
            let size = challenges.best.first().map_or(beyond_quota, |c| c.start.pieces().len());
            (challenges.is_every_one, challenges.is_proved) = (false, size <= 2);
        }
        Ok(challenges)
    }

    /// The best challenge for each of `days`.
    pub fn set_days(&self, days: &[Date]) -> Result<Vec<Challenges<'p>>, Error> {
        let solver = self.effort.solver();
        let all = Days::find(self.puzzle, days, &solver, self.effort.memory() / 2)?;
        let from_listings = all.rows.par_iter().map(|row| {
            let mut list = Shortlist::new(1);
            self.search(row.listing.as_ref()?, &[], &mut list);
            self.effort.step(all.rows.len());
            Some(self.finish(&row.labels, row.count.clone(), list))
        });
        let rows: Vec<Challenges> = match self.effort.monitor.catch(|| from_listings.collect())? {
            Some(rows) => rows,
            // One at a time, for each may need all the memory.
            None => (all.rows.iter().map(|row| self.set(&row.labels, 1)))
                .inspect(|_| self.effort.step(all.rows.len()))
                .collect::<Result<_, _>>()?,
        };
        Ok(all.row_of_day.iter().map(|&row| rows[row].clone()).collect())
    }

    fn encode(&self, open: &[LabelId], given: &[PlacementId]) -> Result<Encoding<'p>, Error> {
        let placed = Solution::new(self.puzzle, open, &[], given).placed();
        Encoding::of_labels(self.puzzle, open, &placed)
    }

    fn quota_after(&self, given: &[PlacementId]) -> Vec<usize> {
        let mut quota = self.quota.clone();
        given
            .iter()
            .for_each(|&placement| quota[self.puzzle.placement(placement).class.index()] -= 1);
        quota
    }

    /// Lists the smallest ways to add to `given`, whose completions `listing` holds.
    fn search(&self, listing: &Listing, given: &[PlacementId], list: &mut Shortlist) {
        let with_given = |more: &[PlacementId]| {
            let mut placements = [given, more].concat();
            placements.sort_unstable();
            placements
        };
        forcing::smallest(
            self.puzzle,
            listing,
            &self.quota_after(given),
            &self.effort.monitor,
            &mut |more, at| {
                let solution = with_given(listing.placements(at));
                let flips = match given {
                    [] => listing.flips(at).into(),
                    // The names that the given pieces had in the search may not be the best.
                    _ => Solution::new(self.puzzle, &[], &[], &solution).flips(),
                };
                list.push(Forcing { flips, given: with_given(more), solution });
            },
        );
    }

    /// Each placement that may be given next and lies in some solution, with the number of those solutions.
    fn completions(
        &self,
        encoding: &Encoding,
        given: &[PlacementId],
        solver: &Solver,
    ) -> Result<Vec<(Count, PlacementId)>, Error> {
        let (problem, quota) = (encoding.problem(), self.quota_after(given));
        let allowed = |(option, count): (_, Count)| match encoding.choice(option) {
            Choice::Place(id)
                if quota[self.puzzle.placement(id).class.index()] > 0 && !count.is_zero() =>
            {
                Some((count, id))
            }
            _ => None,
        };
        Ok(problem.options().zip(solver.usage(problem)?).filter_map(allowed).collect())
    }

    fn finish(&self, open: &[LabelId], solutions: Count, list: Shortlist) -> Challenges<'p> {
        let found = list.met;
        let best = list.best().iter().map(|set| self.named(open, set)).collect();
        Challenges { solutions, best, found, is_every_one: true, is_proved: true }
    }

    /// Names the pieces. Among interchangeable pieces, the given placements get the allowed names.
    fn named(&self, open: &[LabelId], set: &Forcing) -> Challenge<'p> {
        let puzzle = self.puzzle;
        let mut named: Vec<Placed> = Vec::new();
        for &placement in &set.given {
            let is_spare = |&piece: &PieceId| {
                puzzle.class_of(piece) == puzzle.placement(placement).class
                    && copies_among(&named, piece) < puzzle.piece(piece).copies
            };
            let spare = self.allowed.iter().copied().filter(is_spare);
            let piece = spare.min_by_key(|&piece| (puzzle.is_flipped(piece, placement), piece));
            named.extend(piece.map(|piece| Placed { piece, placement }));
        }
        let mut rest = set.solution.clone();
        rest.retain(|&placement| named.iter().all(|placed| placed.placement != placement));
        let answer = Solution::new(puzzle, open, &named, &rest);
        Challenge { start: answer.keeping(|piece| set.given.contains(&piece.placement())), answer }
    }
}
