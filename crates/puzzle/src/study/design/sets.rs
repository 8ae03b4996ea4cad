//! Every choice of pieces from a pool, and the classes that its pieces fall into.

use crate::piece::classify;
use crate::{Calendar, CellSet, Choose, Error, PieceId, Pool};

/// The number of a set, in an order that depends on the pool alone.
pub(super) type SetId = u32;

/// Pieces of the pool that have the same forms, and so stand in for each other.
pub(super) struct Class {
    pub placements: Vec<CellSet>,
    /// The `[[choose]]` group of its first piece.
    pub group: Option<usize>,
}

/// The piece sets of a pool.
pub(super) struct Sets<'a> {
    pub pool: &'a Pool,
    pub classes: Vec<Class>,
    class_of: Vec<usize>,
    /// The pieces of each set in turn, in the file's order; every set has `width`.
    pieces: Vec<PieceId>,
    width: usize,
    len: usize,
}

impl<'a> Sets<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        let (classes, memberships) = classify(&pool.pieces);
        let class_of = memberships.iter().map(|own| own.class.index()).collect();
        let class = |crate::Class { pieces, mut forms, .. }| {
            forms.sort_unstable();
            Class {
                placements: forms.iter().flat_map(|form| pool.board.positions(form)).collect(),
                group: pool.groups.iter().position(|group| group.from.contains(&pieces[0])),
            }
        };
        let classes = classes.into_iter().map(class).collect();
        let mut chosen = pool.fixed();
        let width = chosen.len() + pool.groups.iter().map(|group| group.count).sum::<usize>();
        let len = pool.choices() as usize;
        let mut pieces = Vec::with_capacity(len * width);
        choose(&[], 0, &pool.groups, &mut chosen, &mut pieces);
        Self { pool, classes, class_of, pieces, width, len }
    }

    pub fn ids(&self) -> std::ops::Range<SetId> {
        0..self.len as SetId
    }

    pub fn pieces(&self, set: SetId) -> &[PieceId] {
        &self.pieces[set as usize * self.width..][..self.width]
    }

    /// The class and the copies of each of a set's pieces. Interchangeable pieces repeat their class.
    pub fn contents(&self, set: SetId) -> impl Iterator<Item = (usize, usize)> {
        let pieces = self.pieces(set).iter().map(|piece| piece.index());
        pieces.map(|piece| (self.class_of[piece], self.pool.pieces[piece].copies))
    }

    /// The names of a set's pieces, joined by spaces.
    pub fn names(&self, set: SetId) -> String {
        let names = self.pieces(set).iter().map(|id| self.pool.pieces[id.index()].name.as_str());
        names.collect::<Vec<_>>().join(" ")
    }

    pub fn area(&self, set: SetId) -> usize {
        self.pieces(set).iter().map(|piece| self.pool.pieces[piece.index()].total_area()).sum()
    }

    /// The board's calendar. If no set leaves room for a date, the error is that of the first.
    pub fn calendar(&self) -> Result<Calendar, Error> {
        let calendar = |set| Calendar::of(&self.pool.puzzle(self.pieces(set))?);
        let mut areas = rustc_hash::FxHashSet::default();
        let mut trials = self.ids().filter(|&set| areas.insert(self.area(set)));
        trials.find_map(|set| calendar(set).ok()).map_or_else(|| calendar(0), Ok)
    }
}

/// Appends every way to add `count` pieces of `from` to `chosen`, and then those of `groups`.
fn choose(
    from: &[PieceId],
    count: usize,
    groups: &[Choose],
    chosen: &mut Vec<PieceId>,
    sets: &mut Vec<PieceId>,
) {
    if count > 0 {
        for at in 0..=from.len() - count {
            chosen.push(from[at]);
            choose(&from[at + 1..], count - 1, groups, chosen, sets);
            chosen.pop();
        }
    } else if let Some((group, later)) = groups.split_first() {
        choose(&group.from, group.count, later, chosen, sets);
    } else {
        let start = sets.len();
        sets.extend_from_slice(chosen);
        sets[start..].sort_unstable();
    }
}
