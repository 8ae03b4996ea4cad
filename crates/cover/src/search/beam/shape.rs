//! The shape of a board, as its options show it: which cells are neighbours, and in what order to fill them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Monitor;
use crate::lists::Lists;

/// A cell is judged by no more of its options than this.
const SAMPLE: usize = 1500;
/// A cell is linked to no more others than this, the 18 that share a face or an edge with a cube.
const MOST_LINKS: usize = 18;
/// The least relative closeness for each kind of link, and its length. Closeness is relative to the
/// lesser of the two cells' best.
const NEIGHBOUR: (f32, u32) = (0.8, 10);
const DIAGONAL: (f32, u32) = (0.5, 14);

/// Returns the cells in the order of filling, and the neighbours of each, numbered by that order.
///
/// `options` has the cells of each option. The more options two cells share, the closer they are.
pub(super) fn of(options: &Lists<u32>, cells: usize, monitor: &Monitor) -> (Vec<u32>, Lists<u32>) {
    let closeness = closeness(options, cells, monitor);
    let best = Vec::from_iter(closeness.iter().map(|own| own.first().map_or(0.0, |it| it.0)));

    let mut links = Vec::new();
    for (cell, own) in (0..).zip(closeness.iter()) {
        for &(value, other) in own {
            let value = value / best[cell as usize].min(best[other as usize]);
            if let Some((_, length)) =
                [NEIGHBOUR, DIAGONAL].into_iter().find(|kind| value >= kind.0)
            {
                links.extend([(cell, other, length), (other, cell, length)]);
            }
        }
    }
    links.sort_unstable();
    links.dedup_by_key(|link| (link.0, link.1));
    let near = Vec::from_iter(
        links.iter().filter(|link| link.2 == NEIGHBOUR.1).map(|link| (link.0, link.1)),
    );
    let links =
        Lists::grouped(cells, links.iter().map(|&(cell, other, length)| (cell, (other, length))));

    let mut order = Vec::with_capacity(cells);
    let mut visits = vec![0; cells];
    for start in 0..cells as u32 {
        if visits[start as usize] == 0 {
            // The cell farthest from any other is a corner, and the filling closes in on it.
            let part = by_distance(&links, start, &mut visits, monitor);
            order.extend(
                by_distance(&links, part[part.len() - 1], &mut visits, monitor).iter().rev(),
            );
        }
    }
    let mut places = vec![0; cells];
    (0..).zip(&order).for_each(|(place, &cell)| places[cell as usize] = place);
    let mut near = Vec::from_iter(
        near.iter().map(|&(cell, other)| (places[cell as usize], places[other as usize])),
    );
    near.sort_unstable();
    let neighbours = Lists::grouped(cells, near.iter().copied());
    (order, neighbours)
}

/// For each cell the closest others, the closest first. Closeness is the cosine between their columns.
fn closeness(options: &Lists<u32>, cells: usize, monitor: &Monitor) -> Lists<(f32, u32)> {
    let (columns, pace) = (options.transpose(cells, monitor), monitor.pace());
    let mut shared = vec![0u32; cells];
    let closest = |(cell, column): (usize, &[u32])| {
        let sample = (0..column.len().min(SAMPLE))
            .map(|at| &column[(at as u64 * 2_654_435_761 % column.len() as u64) as usize]);
        let (share, mut met) = (column.len() as f32 / sample.len().max(1) as f32, Vec::new());
        for &other in sample.flat_map(|&option| &options[option as usize]) {
            pace.step(1);
            met.extend((shared[other as usize] == 0 && other as usize != cell).then_some(other));
            shared[other as usize] += 1;
        }
        shared[cell] = 0;
        let rated = |other: u32| {
            let both = share * std::mem::take(&mut shared[other as usize]) as f32;
            (both / (column.len() as f32 * columns[other as usize].len() as f32).sqrt(), other)
        };
        let mut rated = Vec::from_iter(met.into_iter().map(rated));
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        rated.into_iter().take(MOST_LINKS)
    };
    columns.iter().enumerate().map(closest).collect()
}

/// Dijkstra's algorithm: the cells connected to `start`, the nearest first. It adds 1 to the
/// `visits` of each.
fn by_distance(
    links: &Lists<(u32, u32)>,
    start: u32,
    visits: &mut [u8],
    monitor: &Monitor,
) -> Vec<u32> {
    let (mut order, mut pending) = (Vec::new(), BinaryHeap::from([Reverse((0, start))]));
    let (before, pace) = (visits[start as usize], monitor.pace());
    while let Some(Reverse((distance, cell))) = pending.pop() {
        pace.step(8);
        if std::mem::replace(&mut visits[cell as usize], before + 1) == before {
            order.push(cell);
            pending.extend(
                links[cell as usize]
                    .iter()
                    .map(|&(other, length)| Reverse((distance + length, other))),
            );
        }
    }
    order
}
