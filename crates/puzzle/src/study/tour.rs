//! Tours: one solution a day, so that the fewest pieces move in total.
//!
//! This is a shortest path through a layer of solutions a day. Each solution keeps the cheapest
//! *route* that ends in it. A step costs the pieces less the placements that the two solutions
//! share, so an index from placements to yesterday's routes prices all steps into one solution at
//! once. Routes point backwards, and what no route points to is freed: only two days are ever held
//! whole. If even that passes the memory limit, each day keeps only its cheapest routes, and the
//! tour is no longer proved.

use std::ops::ControlFlow;
use std::rc::Rc;

use rayon::prelude::*;

use super::listing::{Days, Listing, Row};
use super::{Effort, Move};
use crate::{Date, Encoding, Error, Placed, PlacementId, Puzzle, Solution};
use dlx_cover::{Engine, Monitor, Solver};

/// The price of a step is below twice the number of pieces, and must fit in a byte.
const MOST_PIECES: usize = 127;
/// The routes that a day keeps however low the memory limit.
const NARROWEST: usize = 16;
/// If the solutions do not fit in memory, they are priced in chunks of this many.
const CHUNK: usize = 1 << 10;
/// A day then prices at most this many solutions for each route that it may keep.
const PRICED_PER_ROUTE: usize = 1 << 10;

/// One solution for each day of a range.
#[derive(Clone, Debug)]
pub struct Tour<'p> {
    /// A stop for each day, in order.
    pub stops: Vec<Stop<'p>>,
    /// None if no tour moves fewer pieces. Otherwise memory was short, and this is the cheapest
    /// tour found while keeping so many solutions a day.
    pub kept_per_day: Option<usize>,
}

/// One day of a [`Tour`].
#[derive(Clone, Debug)]
pub struct Stop<'p> {
    /// The day.
    pub date: Date,
    /// Its solution. A piece that stays where it is keeps its name, even among twins.
    pub solution: Solution<'p>,
    /// The pieces that cover other cells than the day before; on the first day, than on the
    /// board that the tour starts from, if there is one.
    pub moved: Vec<Placed>,
}

/// Why there is no tour.
#[derive(Debug, thiserror::Error)]
pub enum NoTour {
    /// These days have no solution.
    #[error("{}", unsolvable(.0))]
    Unsolvable(Vec<Date>),
    /// The puzzle shows no dates, or a search failed.
    #[error(transparent)]
    Puzzle(#[from] Error),
}

fn unsolvable(days: &[Date]) -> String {
    let verb = if days.len() == 1 { "has" } else { "have" };
    format!("there is no tour, for {} {verb} no solution", crate::listed(days))
}

impl<'p> Tour<'p> {
    /// Finds the cheapest tour of `days`, and of equally cheap ones always the same.
    /// The first day's moves count from the board `start`, if there is one.
    pub fn find(
        puzzle: &'p Puzzle,
        start: Option<&Solution>,
        days: &[Date],
        effort: &Effort,
    ) -> Result<Self, NoTour> {
        if puzzle.piece_count() > MOST_PIECES {
            let pieces = puzzle.piece_count();
            let message =
                format!("a board may hold {pieces} pieces, and a tour takes {MOST_PIECES}");
            return Err(Error::new(message).help("use fewer copies").into());
        }
        let solver = effort.solver();
        let solutions = Days::find(puzzle, days, &solver, effort.memory() / 2)?;
        let counts = solutions.row_of_day.iter().map(|&row| &solutions.rows[row].count);
        let unsolvable = days.iter().zip(counts).filter(|(_, count)| count.is_zero());
        let unsolvable: Vec<Date> = unsolvable.map(|(&day, _)| day).collect();
        if !unsolvable.is_empty() {
            return Err(NoTour::Unsolvable(unsolvable));
        }

        // Yesterday's routes with their index, and up to twice as many for today.
        let route_bytes = size_of::<Route>() + 48 + 2 * puzzle.piece_count() * size_of::<u32>();
        let width = (effort.memory() / 2 / (3 * route_bytes)).clamp(NARROWEST, u32::MAX as usize);
        let first = start.map(|start| {
            let placements = start.pieces().iter().map(|piece| piece.placement()).collect();
            Rc::new(Route { cost: 0, flips: 0, placements, before: None })
        });
        let (mut routes, mut is_proved) = (Vec::from_iter(first), true);
        for &row in &solutions.row_of_day {
            let mut layer = Layer::after(routes, puzzle, width);
            solver
                .watcher()
                .catch(|| layer.add_row(&solutions.rows[row], &solver))
                .map_err(Error::from)??;
            layer.trim();
            is_proved &= layer.is_whole;
            routes = layer.routes;
            effort.step(days.len());
        }

        let cheapest = routes.first().map(Rc::as_ref);
        let path = std::iter::successors(cheapest, |route| route.before.as_deref());
        let path: Vec<&Route> = path.take(days.len()).collect();
        let mut stops: Vec<Stop> = Vec::with_capacity(days.len());
        for ((&date, &row), route) in days.iter().zip(&solutions.row_of_day).zip(path.iter().rev())
        {
            let before = stops.last().map(|stop| &stop.solution).or(start);
            stops.push(Stop::new(puzzle, date, &solutions.rows[row], &route.placements, before));
        }
        Ok(Self { stops, kept_per_day: (!is_proved).then_some(width) })
    }

    /// The pieces moved over all days.
    pub fn pieces_moved(&self) -> usize {
        self.stops.iter().map(|stop| stop.moved.len()).sum()
    }
}

impl<'p> Stop<'p> {
    fn new(
        puzzle: &'p Puzzle,
        date: Date,
        row: &Row,
        placements: &[PlacementId],
        before: Option<&Solution>,
    ) -> Self {
        let placed = before.map(Solution::placed).unwrap_or_default();
        let found = Solution::new(puzzle, &row.labels, &[], placements);
        let Move { solution, mut moved } = Move::to(&found, &[], &placed);
        moved.retain(|_| before.is_some());
        Self { date, solution, moved }
    }
}

/// The cheapest way to one solution of one day.
struct Route {
    cost: usize,
    flips: u16,
    placements: Box<[PlacementId]>,
    before: Option<Rc<Route>>,
}

impl Drop for Route {
    /// A loop, because the chain is as long as the tour and recursion would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.before.take();
        while let Some(mut route) = next.and_then(Rc::into_inner) {
            next = route.before.take();
        }
    }
}

/// One day's routes, as they are being found.
struct Layer<'p> {
    puzzle: &'p Puzzle,
    width: usize,
    /// Yesterday's routes, cheapest first.
    sources: Vec<Rc<Route>>,
    prices: Prices,
    routes: Vec<Rc<Route>>,
    /// Whether every route that could matter is still there.
    is_whole: bool,
}

impl<'p> Layer<'p> {
    fn after(sources: Vec<Rc<Route>>, puzzle: &'p Puzzle, width: usize) -> Self {
        let prices = Prices::new(&sources, puzzle);
        Self { puzzle, width, sources, prices, routes: Vec::new(), is_whole: true }
    }

    fn add_row(&mut self, row: &Row, solver: &Solver) -> Result<(), Error> {
        if let Some(listing) = &row.listing {
            self.add(listing, solver.watcher());
            return Ok(());
        }
        let encoding = Encoding::of_labels(self.puzzle, &row.labels, &[])?;
        let (mut chunk, mut allowance) =
            (Listing::default(), self.width.saturating_mul(PRICED_PER_ROUTE));
        solver.clone().engine(Engine::Sweep).visit(encoding.problem(), |chosen| {
            if allowance == 0 {
                self.is_whole = false;
                return ControlFlow::Break(());
            }
            allowance -= 1;
            chunk.push(&encoding, chosen);
            if chunk.len() == CHUNK {
                self.add(&std::mem::take(&mut chunk), solver.watcher());
            }
            ControlFlow::Continue(())
        })?;
        self.add(&chunk, solver.watcher());
        Ok(())
    }

    fn add(&mut self, listing: &Listing, monitor: &Monitor) {
        let (prices, most) = (&self.prices, self.puzzle.piece_count());
        let steps: Vec<Option<(usize, usize)>> = (0..listing.len())
            .into_par_iter()
            .with_min_len(64)
            .inspect(|at| {
                if at % 64 == 0 {
                    monitor.check()
                }
            })
            .map_init(Vec::new, |scratch, at| prices.cheapest(listing.placements(at), scratch))
            .collect();
        for (at, step) in steps.into_iter().enumerate() {
            // The prices are for a solution with as many pieces as there can be.
            let unused = most - listing.placements(at).len();
            self.routes.push(Rc::new(Route {
                cost: step.map_or(0, |(_, extra)| self.sources[0].cost + extra - unused),
                flips: listing.flips(at),
                placements: listing.placements(at).into(),
                before: step.map(|(source, _)| Rc::clone(&self.sources[source])),
            }));
            if self.routes.len() / 2 > self.width {
                self.trim();
            }
        }
    }

    /// Sorts the routes, in an order that does not depend on the search, and keeps the best.
    fn trim(&mut self) {
        self.routes.sort_unstable_by(|a, b| {
            (a.cost, a.flips, &a.placements).cmp(&(b.cost, b.flips, &b.placements))
        });
        // From the cheapest route, moving every piece reaches any solution for this much.
        let hopeless = self.routes.first().map_or(0, |best| best.cost + self.puzzle.piece_count());
        let useful = self.routes.partition_point(|route| route.cost < hopeless);
        self.is_whole &= useful <= self.width;
        self.routes.truncate(useful.min(self.width));
    }
}

/// Yesterday's routes, indexed to price the steps from them.
struct Prices {
    /// For each route, what moving every piece would cost beyond the cheapest route. It is below
    /// twice the pieces.
    full: Vec<u8>,
    /// For each placement, the routes that end with it.
    users: Vec<Vec<u32>>,
}

impl Prices {
    fn new(sources: &[Rc<Route>], puzzle: &Puzzle) -> Self {
        let mut users = vec![Vec::new(); puzzle.placements().len()];
        for (at, source) in (0..).zip(sources) {
            source.placements.iter().for_each(|placement| users[placement.index()].push(at));
        }
        let full =
            |source: &Rc<Route>| (source.cost - sources[0].cost + puzzle.piece_count()) as u8;
        Self { full: sources.iter().map(full).collect(), users }
    }

    /// The first of the best routes to come from, and the cost then beyond the cheapest route.
    fn cheapest(&self, target: &[PlacementId], costs: &mut Vec<u8>) -> Option<(usize, usize)> {
        self.full.clone_into(costs);
        for placement in target {
            self.users[placement.index()].iter().for_each(|&source| costs[source as usize] -= 1);
        }
        let least = costs.iter().copied().reduce(u8::min)?;
        Some((costs.iter().position(|&cost| cost == least)?, least.into()))
    }
}
