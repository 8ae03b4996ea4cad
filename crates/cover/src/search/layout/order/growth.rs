//! Orders for any number of items, grown from one end of the matrix.
//!
//! Each step takes, of the pivots near the frontier, the one that widens it least. A pull towards
//! the start keeps the front straight, and several strengths of that pull are tried.

use super::{Frontier, Matrix, Rated};

/// Bits of frontier that one row's distance from the start is worth.
const PULLS: [f32; 3] = [0.01, 0.5, 4.0];
/// Only so many of the pivots that have waited longest are weighed at each step.
const CANDIDATES: usize = 128;
/// Weighing may read so many entries for one order, and so many for each of the matrix. Past that,
/// the longest waiting pivot is taken.
const EFFORT: (usize, usize) = (100_000, 20);

/// The order with fewest patterns, if one stays within `bits` and has fewer than the `rival`. Otherwise the rival.
pub(super) fn best(matrix: &Matrix, bits: usize, rival: Option<Rated>) -> Option<Rated> {
    let links = matrix.links();
    let (by_distance, distances) = distances(matrix, &links);
    PULLS.into_iter().fold(rival, |best, pull| {
        let growth = Growth {
            frontier: matrix.frontier(),
            links: &links,
            waiting: Vec::new(),
            is_met: vec![false; links.len()],
            shared: vec![0; links.len()],
            effort: 0,
        };
        let most = best.as_ref().map_or(f64::INFINITY, |best| best.0);
        growth
            .run(&by_distance, |pivot| pull * distances[pivot as usize] as f32, bits, most)
            .or(best)
    })
}

/// The sized pivots, each connected part from one of its ends, and each item's distance from there.
fn distances(matrix: &Matrix, links: &[bool]) -> (Vec<u32>, Vec<u32>) {
    let mut distances = vec![0; links.len()];
    let (mut item_visits, mut row_visits) =
        (vec![0; links.len()], vec![0; matrix.rows.members.len()]);
    let mut search = |start: u32, visit: u8| {
        let is_new = |visits: &mut u8| std::mem::replace(visits, visit.max(*visits)) < visit;
        let (mut queue, mut next) = (Vec::new(), 0);
        if is_new(&mut item_visits[start as usize]) {
            distances[start as usize] = 0;
            queue.push(start);
        }
        while let Some(&item) = queue.get(next) {
            let rows = matrix.rows_on[item as usize].iter().take_while(|_| links[item as usize]);
            for &row in rows.filter(|&&row| is_new(&mut row_visits[row as usize])) {
                matrix.pace.step(matrix.rows.members[row as usize].len());
                for &other in &matrix.rows.members[row as usize] {
                    if is_new(&mut item_visits[other as usize]) {
                        distances[other as usize] = distances[item as usize] + 1;
                        queue.push(other);
                    }
                }
            }
            next += 1;
        }
        queue
    };
    let mut order = Vec::new();
    let items = || 0..links.len() as u32;
    for start in items().filter(|&item| links[item as usize]) {
        if let Some(&end) = search(start, 1).iter().rfind(|&&item| links[item as usize]) {
            order.extend(search(end, 2));
        }
    }
    order.extend(items().flat_map(|hub| search(hub, 2)));
    order.retain(|&item| matrix.rows.is_sized(item));
    (order, distances)
}

struct Growth<'a> {
    frontier: Frontier<'a>,
    /// By item: whether the pivots that share a row with it are near it.
    links: &'a [bool],
    /// The pivots near the frontier, oldest first, and whether each has been among them.
    waiting: Vec<u32>,
    is_met: Vec<bool>,
    /// By item, and zero between uses.
    shared: Vec<u32>,
    effort: usize,
}

impl Growth<'_> {
    /// None as soon as the frontier passes `bits`, or the patterns reach `most`.
    fn run(
        mut self,
        pivots: &[u32],
        pull: impl Fn(u32) -> f32,
        bits: usize,
        most: f64,
    ) -> Option<Rated> {
        let (mut order, mut starts) = (Vec::with_capacity(pivots.len()), pivots.iter());
        let (mut entered, mut patterns) = (Vec::new(), 0.0);
        while order.len() < pivots.len() {
            while self.waiting.is_empty() {
                self.meet(*starts.next()?);
            }
            let weighed =
                if self.effort < EFFORT.0 + EFFORT.1 * self.frontier.matrix.rows_on.total() {
                    self.waiting.len().min(CANDIDATES)
                } else {
                    0
                };
            let scores = (0..weighed)
                .map(|at| (at, self.widening(self.waiting[at]) + pull(self.waiting[at])));
            let best = scores.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(at, _)| at);
            let pivot = self.waiting.remove(best);
            order.push(pivot);
            self.frontier.matrix.pace.step(self.waiting.len() / 16);
            self.frontier.take(pivot, |item| entered.push(item));
            patterns += 2f64.powi(self.frontier.bits as i32);
            if self.frontier.bits > bits || patterns >= most {
                return None;
            }
            entered.drain(..).for_each(|item| self.meet_around(item));
        }
        Some((patterns, order))
    }

    fn meet(&mut self, item: u32) {
        let is_new = !std::mem::replace(&mut self.is_met[item as usize], true);
        self.waiting.extend((is_new && self.frontier.matrix.rows.is_sized(item)).then_some(item));
    }

    /// Meets an item of the frontier, or if it is no pivot, the pivots that can take it off again.
    fn meet_around(&mut self, item: u32) {
        let Matrix { rows, rows_on, pace, .. } = self.frontier.matrix;
        self.meet(item);
        if self.links[item as usize] && !rows.is_pivot[item as usize] {
            let others = rows_on[item as usize].iter().flat_map(|&row| &rows.members[row as usize]);
            for &other in others {
                pace.step(1);
                self.meet(other);
            }
        }
    }

    /// The bits that the frontier would gain by this pivot's layer.
    fn widening(&mut self, pivot: u32) -> f32 {
        let (frontier, Matrix { rows, rows_on, widths, pace }) =
            (&self.frontier, self.frontier.matrix);
        let left = rows_on[pivot as usize].iter().filter(|&&row| !frontier.is_gone[row as usize]);
        let items = left.flat_map(|&row| &rows.members[row as usize]).map(|&item| item as usize);
        items.clone().for_each(|item| self.shared[item] += 1);
        let before = self.effort;
        let mut gain = 0;
        for item in items {
            let (shared, width) = (std::mem::take(&mut self.shared[item]), i32::from(widths[item]));
            if shared > 0 {
                gain += width
                    * (i32::from(shared < frontier.left[item])
                        - i32::from(frontier.is_touched(item)));
            }
            self.effort += 1;
        }
        pace.step(2 * (self.effort - before));
        gain as f32
    }
}
