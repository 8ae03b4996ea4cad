//! An order for few pivots with many moves each, as in a puzzle.
//!
//! It follows the Fiedler vector of the graph in which pivots are joined by the rows they share,
//! which on a board is the long axis. An order is built greedily, by that vector and by how few rows
//! a pivot has left; several weights of the two are tried, and the narrowest order is kept.
//!
//! A seed of `solve --random` names a solution by its rank in that order, so it must not change.

use crate::Monitor;
use crate::lists::Lists;

const WEIGHTS: [f32; 10] = [0.25, -0.25, 1.0, -1.0, 4.0, -4.0, 16.0, -16.0, 64.0, -64.0];
const ITERATIONS: usize = 40;
const CORNERS: usize = 8;
const CORNER_WEIGHTS: [f32; 4] = [0.1, 0.4, 1.5, 6.0];

/// The pivots that have rows, in order.
pub(super) fn order(rows: &Lists<u32>, rows_on: &Lists<u32>, monitor: &Monitor) -> Vec<u32> {
    let neighbours = neighbours(rows, rows_on, monitor);
    let mut axis = vec![0.0; rows_on.len()];
    let mut is_placed = vec![false; rows_on.len()];
    let mut order = Vec::new();
    for pivot in 0..rows_on.len() {
        if is_placed[pivot] || rows_on[pivot].is_empty() {
            continue;
        }
        let component = fiedler(pivot as u32, &neighbours, &mut axis);
        let orders =
            WEIGHTS.iter().map(|&weight| greedy(&component, &axis, weight, rows, rows_on, monitor));
        let (best, _) = orders.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are weights");
        best.iter().for_each(|&pivot| is_placed[pivot as usize] = true);
        order.extend(best);
    }
    order
}

/// Other such orders of the same pivots, which start from each of a few *corners*: pivots with few
/// rows, far from each other.
pub(super) fn from_corners(
    pivots: &[u32],
    rows: &Lists<u32>,
    rows_on: &Lists<u32>,
    monitor: &Monitor,
) -> Vec<(Vec<u32>, f64)> {
    let neighbours = neighbours(rows, rows_on, monitor);
    let (mut orders, mut nearest) = (Vec::new(), vec![f32::INFINITY; rows_on.len()]);
    for _ in 0..CORNERS.min(pivots.len()) {
        let remoteness = |pivot: u32| {
            nearest[pivot as usize].min(1e9).sqrt() / rows_on[pivot as usize].len() as f32
        };
        let corner =
            pivots.iter().copied().max_by(|&a, &b| remoteness(a).total_cmp(&remoteness(b)));
        let mut axis = distances(corner.expect("there are pivots"), &neighbours);
        nearest.iter_mut().zip(&axis).for_each(|(nearest, &far)| *nearest = nearest.min(far));
        let farthest =
            pivots.iter().map(|&pivot| axis[pivot as usize]).fold(f32::MIN_POSITIVE, f32::max);
        if farthest.is_infinite() {
            break;
        }
        axis.iter_mut().for_each(|far| *far *= 2.0 / farthest);
        orders.extend(
            CORNER_WEIGHTS
                .iter()
                .map(|&weight| greedy(pivots, &axis, weight, rows, rows_on, monitor)),
        );
    }
    orders
}

/// How far each pivot is from `start`, where a step is the shorter the more rows it shares.
fn distances(start: u32, neighbours: &Lists<(u32, f32)>) -> Vec<f32> {
    let most = neighbours.values().iter().map(|&(_, rows)| rows).fold(1.0, f32::max);
    let (mut distances, mut waiting) =
        (vec![f32::INFINITY; neighbours.len()], Vec::from_iter(0..neighbours.len()));
    distances[start as usize] = 0.0;
    while let Some(at) =
        (0..waiting.len()).min_by(|&a, &b| distances[waiting[a]].total_cmp(&distances[waiting[b]]))
    {
        let pivot = waiting.swap_remove(at);
        for &(other, rows) in &neighbours[pivot] {
            distances[other as usize] =
                distances[other as usize].min(distances[pivot] + (most / rows).sqrt());
        }
    }
    distances
}

/// For each pivot, the others that it shares rows with, and its share of rows with each.
fn neighbours(rows: &Lists<u32>, rows_on: &Lists<u32>, monitor: &Monitor) -> Lists<(u32, f32)> {
    let mut shared = vec![0u32; rows_on.len()];
    let (mut neighbours, pace) = (Lists::new(), monitor.pace());
    for (pivot, its_rows) in rows_on.iter().enumerate() {
        shared.fill(0);
        for &row in its_rows {
            pace.step(rows[row as usize].len());
            rows[row as usize].iter().for_each(|&other| shared[other as usize] += 1);
        }
        shared[pivot] = 0;
        neighbours.push((0..).zip(&shared).filter(|x| *x.1 > 0).map(|(at, &n)| (at, n as f32)));
    }
    neighbours
}

/// The pivots connected to `start`, nearest first. Writes their distances into `distance`.
fn breadth_first(start: u32, neighbours: &Lists<(u32, f32)>, distance: &mut [f32]) -> Vec<u32> {
    let mut is_seen = vec![false; neighbours.len()];
    (is_seen[start as usize], distance[start as usize]) = (true, 0.0);
    let (mut queue, mut next) = (vec![start], 0);
    while let Some(&pivot) = queue.get(next) {
        for &(other, _) in &neighbours[pivot as usize] {
            if !std::mem::replace(&mut is_seen[other as usize], true) {
                distance[other as usize] = distance[pivot as usize] + 1.0;
                queue.push(other);
            }
        }
        next += 1;
    }
    queue
}

/// Returns the pivots connected to `start`, and writes their places along the axis, within ±1.
fn fiedler(start: u32, neighbours: &Lists<(u32, f32)>, axis: &mut [f32]) -> Vec<u32> {
    // The distances from one end are a start close enough for a few power iterations.
    let end = *breadth_first(start, neighbours, axis).last().expect("it holds the start");
    let pivots = breadth_first(end, neighbours, axis);
    if pivots.len() == 1 {
        return pivots;
    }
    let degree = |&pivot: &u32| neighbours[pivot as usize].iter().map(|edge| edge.1).sum();
    let degrees: Vec<f32> = pivots.iter().map(degree).collect();
    let total: f32 = degrees.iter().sum();
    let mut next = vec![0.0; pivots.len()];
    for _ in 0..ITERATIONS {
        for ((next, &pivot), degree) in next.iter_mut().zip(&pivots).zip(&degrees) {
            let around =
                neighbours[pivot as usize].iter().map(|&(at, rows)| rows * axis[at as usize]);
            *next = around.sum::<f32>() / degree + axis[pivot as usize] / 4.0;
        }
        let mean = next.iter().zip(&degrees).map(|(x, degree)| x * degree).sum::<f32>() / total;
        let scale = next.iter().map(|x| (x - mean).abs()).fold(f32::MIN_POSITIVE, f32::max);
        pivots.iter().zip(&next).for_each(|(&pivot, x)| axis[pivot as usize] = (x - mean) / scale);
    }
    pivots
}

/// One greedy order of `pivots`, and the sum over its layers of 2 to the frontier's size.
fn greedy(
    pivots: &[u32],
    axis: &[f32],
    weight: f32,
    rows: &Lists<u32>,
    rows_on: &Lists<u32>,
    monitor: &Monitor,
) -> (Vec<u32>, f64) {
    let entries: usize = pivots.iter().map(|&pivot| rows_on[pivot as usize].len()).sum();
    let pull = weight * entries as f32 / pivots.len() as f32;
    let mut rows_left: Vec<usize> = rows_on.iter().map(<[u32]>::len).collect();
    let (mut is_gone, mut going) = (vec![false; rows.len()], Vec::new());
    let (mut order, mut cost, pace) = (pivots.to_vec(), 0.0, monitor.pace());
    for step in 0..order.len() {
        let (mut best, mut least, mut frontier) = (step, f32::INFINITY, 0);
        for (at, &pivot) in order.iter().enumerate().skip(step) {
            let left = rows_left[pivot as usize];
            frontier += i32::from(left < rows_on[pivot as usize].len());
            let score = left as f32 + pull * axis[pivot as usize];
            if score < least {
                (best, least) = (at, score);
            }
        }
        cost += 2f64.powi(frontier);
        order.swap(step, best);
        // Whether a row has gone is unpredictable, so the others are listed without a branch.
        let (own, mut count) = (&rows_on[order[step] as usize], 0);
        going.resize(own.len(), 0);
        pace.step(order.len() + 2 * own.len());
        for &row in own {
            going[count] = row;
            count += usize::from(!std::mem::replace(&mut is_gone[row as usize], true));
        }
        for &row in &going[..count] {
            rows[row as usize].iter().for_each(|&pivot| rows_left[pivot as usize] -= 1);
        }
    }
    (order, cost)
}
