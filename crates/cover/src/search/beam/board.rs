//! A problem read as pieces and cells.
//!
//! A *cell* is an item that is covered at most once and is not a piece. Cells are numbered in the
//! order in which they are filled. Every other item, including each piece, is a *counter*.

use std::collections::BTreeSet;

use super::shape;
use crate::lists::Lists;
use crate::search::layout::evident_tokens;
use crate::{Item, Monitor, OptionId, Problem};

#[derive(Clone, Copy)]
enum Role {
    Cell(u32),
    Counter(u32),
}

pub(super) struct Counter {
    pub least: u32,
    pub most: u32,
    /// For a piece, the fewest cells that it covers; otherwise 0.
    pub area: u32,
}

pub(super) struct Board<'a> {
    problem: &'a Problem,
    /// By item.
    roles: Vec<Role>,
    pub counters: Vec<Counter>,
    /// By cell: its neighbours in ascending order, the options whose first cell it is, and whether it
    /// may stay empty.
    pub neighbours: Lists<u32>,
    options: Lists<u32>,
    is_optional: Vec<bool>,
    /// For each area up to four times the `largest` option's: whether the areas of options can add
    /// up to it.
    pub is_fillable: Vec<bool>,
    pub largest: usize,
}

/// One way to deal with the first free cell.
pub(super) struct Move {
    /// None leaves the cell empty.
    pub option: Option<OptionId>,
    /// The counter of its piece, or the number of counters if it has no piece.
    pub piece: u32,
    /// The pairs of neighbours among its cells.
    pub joints: u32,
}

/// The moves that have one first cell.
#[derive(Default)]
pub(super) struct Layer {
    pub moves: Vec<Move>,
    /// By move: its cells as places in `support`, and its counters.
    pub cells: Lists<u32>,
    pub counters: Lists<u32>,
    /// The cells of all the moves, and for each a set of the moves that have it.
    pub support: Vec<u32>,
    pub users: Vec<u64>,
}

impl<'a> Board<'a> {
    /// None unless it is a packing: it has pieces and no colours, and every option has a cell.
    pub fn new(problem: &'a Problem, monitor: &Monitor) -> Option<Self> {
        let is_piece = (!problem.has_colours())
            .then(|| evident_tokens(problem, monitor))
            .filter(|is| is.contains(&true))?;
        let (mut counters, mut items) = (Vec::new(), Vec::new());
        let role = |(at, (item, &is_piece)): (usize, (&Item, &bool))| {
            if item.most == 1 && !is_piece {
                items.push(at);
                return Role::Cell(items.len() as u32 - 1);
            }
            let area = if is_piece { u32::MAX } else { 0 };
            counters.push(Counter { least: item.least, most: item.most, area });
            Role::Counter(counters.len() as u32 - 1)
        };
        let mut roles = Vec::from_iter(problem.items().iter().zip(&is_piece).enumerate().map(role));
        let mut cells = Lists::with_capacity(problem.option_count(), problem.entry_count());
        let is_optional = |&item: &usize| problem.items()[item].least == 0;
        let mut areas = BTreeSet::from_iter(items.iter().any(is_optional).then_some(1));
        for (_, entries) in problem.usable(monitor) {
            let own = entries.iter().map(|entry| roles[entry.item.index()]);
            cells.push(own.clone().filter_map(Role::cell));
            let area = cells[cells.len() - 1].len();
            areas.insert(area);
            for counter in own.filter_map(Role::counter) {
                counters[counter as usize].area = counters[counter as usize].area.min(area as u32);
            }
        }
        counters.iter_mut().filter(|it| it.area == u32::MAX).for_each(|unplaced| unplaced.area = 0);
        let largest =
            *areas.last().filter(|&&largest| !areas.contains(&0) && largest <= u16::MAX.into())?;
        let mut is_fillable = vec![true];
        for area in 1..=4 * largest {
            is_fillable.push(areas.range(..=area).any(|part| is_fillable[area - part]));
        }

        let (order, neighbours) = shape::of(&cells, items.len(), monitor);
        let mut places = vec![0; order.len()];
        for (place, &cell) in (0..).zip(&order) {
            (places[cell as usize], roles[items[cell as usize]]) = (place, Role::Cell(place));
        }
        let first = |own: &[u32]| own.iter().map(|&cell| places[cell as usize]).min();
        let firsts = Vec::from_iter(monitor.paced_lists(cells.iter()).filter_map(first));
        let options = Lists::grouped(
            order.len(),
            firsts.iter().copied().zip(problem.usable_options().map(|it| it.0)),
        );
        let is_optional = order.iter().map(|&cell| is_optional(&items[cell as usize])).collect();
        Some(Board {
            problem,
            roles,
            counters,
            neighbours,
            options,
            is_optional,
            is_fillable,
            largest,
        })
    }

    pub fn cell_count(&self) -> usize {
        self.neighbours.len()
    }

    pub fn layer(&self, first: usize) -> Layer {
        let options = self.options[first].iter().map(|&option| Some(OptionId(option)));
        let options = Vec::from_iter(options.chain(self.is_optional[first].then_some(None)));
        let words = options.len().div_ceil(64);
        let mut layer = Layer::default();
        // By cell from the first on: its place in the support, and the latest move that has it.
        let (mut known, mut cells) = (Vec::new(), Vec::new());
        for (at, option) in options.into_iter().enumerate() {
            let entries = option.map_or(&[][..], |option| self.problem.entries(option));
            let roles = entries.iter().map(|entry| self.roles[entry.item.index()]);
            layer.counters.push(roles.clone().filter_map(Role::counter));
            cells.clear();
            cells.extend(
                roles.filter_map(Role::cell).chain(option.is_none().then_some(first as u32)),
            );
            layer.cells.push(cells.iter().map(|&cell| {
                known.resize(known.len().max(cell as usize - first + 1), (u32::MAX, usize::MAX));
                let (place, latest) = &mut known[cell as usize - first];
                if *place == u32::MAX {
                    *place = layer.support.len() as u32;
                    layer.support.push(cell);
                    layer.users.resize(layer.support.len() * words, 0);
                }
                layer.users[*place as usize * words + at / 64] |= 1 << (at % 64);
                *latest = at;
                *place
            }));
            let is_own = |&&cell: &&u32| {
                known.get((cell as usize).wrapping_sub(first)).is_some_and(|it| it.1 == at)
            };
            let ends = cells
                .iter()
                .flat_map(|&cell| &self.neighbours[cell as usize])
                .filter(is_own)
                .count();
            let piece =
                layer.counters[at].iter().copied().find(|&it| self.counters[it as usize].area > 0);
            layer.moves.push(Move {
                option,
                piece: piece.unwrap_or(self.counters.len() as u32),
                joints: ends as u32 / 2,
            });
        }
        layer
    }
}

impl Role {
    fn cell(self) -> Option<u32> {
        if let Role::Cell(cell) = self { Some(cell) } else { None }
    }

    fn counter(self) -> Option<u32> {
        if let Role::Counter(counter) = self { Some(counter) } else { None }
    }
}
