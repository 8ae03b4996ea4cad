//! The solution that moves fewest pieces from a board.
//!
//! In the graph of all solutions this is a shortest path, in which a placement costs nothing if the
//! board already has it. If that graph is too large, we remove 0, 1, 2, ... pieces from the board in
//! every way, until what is left can be completed.

use std::sync::Mutex;

use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::solve::{HASTY_MEMORY, best, is_large, unless_too_long};
use crate::placed::copies_among;
use crate::{Choice, Class, Encoding, Error, Placed, PlacementId, Solution};
use dlx_cover::{self as cover, Graph, OptionId, Solver, locked};

/// The budget of work for building the graph of a large board.
const LARGE_BUDGET: u64 = 1_000_000_000;

/// A solution, and what moves to reach it.
#[derive(Clone, Debug)]
pub struct Move<'p> {
    /// The solution. A piece that stays where it is keeps its name, even among twins.
    pub solution: Solution<'p>,
    /// The pieces that lie where the board had no piece like them.
    pub moved: Vec<Placed>,
}

impl<'p> Move<'p> {
    /// Finds the solution of one set of open labels that is nearest to `from`, if there is any.
    pub fn fewest(
        encoding: &Encoding<'p>,
        from: &Solution,
        solver: &Solver,
    ) -> Result<Option<Self>, Error> {
        let before = from.placed();
        // With ranges of copies, fewest pieces lifted need not mean fewest placed, so only the graph will do.
        let patient = match is_large(encoding, solver)? && !encoding.puzzle().has_ranges() {
            true => solver.clone().memory_limit(HASTY_MEMORY).budget(LARGE_BUDGET),
            false => solver.clone(),
        };
        let found = match unless_too_long(on_the_graph(encoding, &before, &patient))? {
            Some(chosen) => chosen.map(|chosen| encoding.solution(&chosen)),
            None => by_lifting(encoding, &before, solver)?,
        };
        Ok(found.map(|found| Self::to(&found, encoding.placed(), &before)))
    }

    /// Names the pieces of a solution after those that were `given` and those that lay there `before`.
    pub(super) fn to(found: &Solution<'p>, given: &[Placed], before: &[Placed]) -> Self {
        let puzzle = found.puzzle();
        let (mut named, mut fresh) = (given.to_vec(), Vec::<PlacementId>::new());
        for piece in found.pieces().iter().filter(|piece| !given.contains(&piece.placed())) {
            let old = before.iter().find(|old| old.placement == piece.placement());
            let is_spare =
                |old: &&Placed| copies_among(&named, old.piece) < puzzle.piece(old.piece).copies;
            match old.filter(is_spare) {
                Some(&old) => named.push(old),
                None => fresh.push(piece.placement()),
            }
        }
        let solution = Solution::new(puzzle, found.open_labels(), &named, &fresh);
        let mut moved = solution.placed();
        moved.retain(|new| before.iter().all(|old| old.placement != new.placement));
        Self { solution, moved }
    }
}

fn on_the_graph(
    encoding: &Encoding,
    before: &[Placed],
    solver: &Solver,
) -> Result<Option<Vec<OptionId>>, cover::Error> {
    // A cost has three bit fields, too wide to overflow: moves, then flips, then random bits. The last
    // break ties, so the result does not depend on how the search divides the solutions into graphs.
    let mut noise = SplitMix64::seed_from_u64(0);
    let mut cost = |option| {
        let Choice::Place(id) = encoding.choice(option) else { return 0 };
        let placement = encoding.puzzle().placement(id);
        let moves = before.iter().all(|old| old.placement != id);
        let flips = *encoding.unplaced(placement.class)[usize::from(placement.mirrored)].end() == 0;
        i128::from(moves) << 96 | i128::from(flips) << 80 | i128::from(noise.next_u64())
    };
    let costs: Vec<i128> = encoding.problem().options().map(&mut cost).collect();
    let ask = |cheapest: &Mutex<Option<_>>, graph: Graph| {
        let least = graph.least(|option| costs[option.index()]);
        let cheapest = &mut *locked(cheapest);
        *cheapest = cheapest.take().into_iter().chain(least).min();
        Ok(())
    };
    let cheapest = solver.ask(encoding.problem(), Mutex::default, ask)?;
    Ok(locked(&cheapest).take().map(|(_, chosen)| chosen))
}

/// Tries to leave all the pieces that can stay, then all but one, and so on.
fn by_lifting<'p>(
    encoding: &Encoding<'p>,
    before: &[Placed],
    solver: &Solver,
) -> Result<Option<Solution<'p>>, Error> {
    let (puzzle, given) = (encoding.puzzle(), encoding.placed());
    let open = encoding.fixed_open();
    let mut free = before.to_vec();
    free.retain(|placed| !placed.cells(puzzle).intersects(encoding.taken()));

    for lifts in 0..=free.len() {
        let mut lifted: Vec<usize> = (0..lifts).collect();
        loop {
            let staying =
                (0..free.len()).filter(|at| !lifted.contains(at)).map(|at| free[at].placement);
            let staying: Vec<PlacementId> = staying.collect();
            let has_room = |(at, class): (usize, &Class)| {
                let all =
                    staying.iter().copied().chain(given.iter().map(|placed| placed.placement));
                all.filter(|&id| puzzle.placement(id).class.index() == at).count() <= class.copies
            };
            if puzzle.classes().iter().enumerate().all(has_room) {
                let placed = Solution::new(puzzle, open, given, &staying).placed();
                let rest = Encoding::of_labels(puzzle, open, &placed)?;
                if let Some(best) = best(&rest, solver)? {
                    return Ok(Some(best.solution));
                }
            }
            // The next choice of pieces in lexicographic order.
            let Some(at) = (0..lifts).rfind(|&at| lifted[at] < free.len() - lifts + at) else {
                break;
            };
            let first = lifted[at] + 1;
            lifted[at..].iter_mut().zip(first..).for_each(|(piece, next)| *piece = next);
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Puzzle, When, today};

    #[test]
    fn lifting_moves_as_few_pieces_as_the_graph() {
        let (puzzle, solver) = (Puzzle::load("dragonfjord").unwrap(), Solver::new());
        let encode = |when| {
            let open = When::parse(&puzzle, when, today).unwrap().labels;
            Encoding::of_labels(&puzzle, &open, &[]).unwrap()
        };
        let from = best(&encode("Oct 6"), &solver).unwrap().unwrap().solution;
        let before = from.placed();
        for when in ["Oct 6", "Oct 7", "Oct 13", "Jan 25", "Feb Jul"] {
            let nearest = Move::fewest(&encode(when), &from, &solver).unwrap();
            let lifted = by_lifting(&encode(when), &before, &solver).unwrap();
            let moves = lifted.map(|found| Move::to(&found, &[], &before).moved.len());
            assert_eq!(moves, nearest.map(|nearest| nearest.moved.len()), "{when}");
            assert_eq!(moves.is_none(), when == "Feb Jul");
        }
    }
}
