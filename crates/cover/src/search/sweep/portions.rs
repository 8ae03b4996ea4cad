//! Saving what is left of a sweep as the [`Portion`]s of a checkpoint, and resuming from them.
//!
//! A plain count gives its waiting states with their numbers. Any other keeps too much behind its front for that, so it
//! says which batches are left. The sweep that resumes makes the layers up to their fronts again.

use std::ops::Range;

use super::Sweep;
use super::batches::Digits;
use super::expand::Transition;
use super::front::{Bundle, Front};
use super::payload::{Load, Numbers, Payload};
use super::rules::Course;
use crate::bits::Bits;
use crate::checkpoint::{Cut, Field, Portion, States};

/// A stage, and a layer of it.
type Position = (usize, usize);

/// At a position, only the states whose digits are in the range go on.
pub(super) type Filter = (Position, Digits, Range<u128>);

impl<const W: usize> Course<'_, W> {
    /// None if it has no such position.
    fn cut(&self, position @ (stage, layer): Position) -> Option<Cut> {
        let (layout, pivots) =
            (self.packing.layout, self.packing.stages.get(stage).filter(|own| layer <= own.len())?);
        let options =
            layout.moves[layout.layers(0..pivots.start + layer)].iter().map(|it| it.option.0);
        let mut early =
            Vec::from_iter(options.filter(|&option| (option as usize) < layout.options));
        early.sort_unstable();
        Some(Cut { position, early, fields: self.rules(stage).stage.fields(layer) })
    }

    /// The last bits of items that are covered exactly once. Bit 0 is left out, so that no rank is the greatest number.
    pub fn digits(&self, (stage, layer): Position) -> Digits {
        let places = self.rules(stage).stage.places().skip(layer);
        let bits = Bits::<W>::from_iter(
            places.filter(|it| self.packing.layout.places[it.0].is_once).map(|it| it.1),
        );
        let word = bits.0.iter().rposition(|&word| word != 0).unwrap_or(0).saturating_sub(1);
        Digits { word, mask: Digits { word, mask: !1 }.of(&bits) }
    }

    /// The cut with only the fields of the digits.
    fn cut_of_digits(&self, position: Position) -> Option<(Cut, Digits)> {
        let (mut cut, digits) = (self.cut(position)?, self.digits(position));
        let digit = |field: Field| {
            let bit = field.bit.checked_sub(64 * digits.word as u32)?;
            (digits.mask.unbounded_shr(bit) & 1 == 1).then_some(Field { bit, ..field })
        };
        cut.fields = cut.fields.into_iter().filter_map(digit).collect();
        Some((cut, digits))
    }

    /// None unless the portion's conditions mean the same here.
    pub fn filters(&self, portion: &Portion) -> Option<Vec<Filter>> {
        let filter = |(cut, range): &(Cut, Range<u128>)| {
            let (own, digits) = self.cut_of_digits(cut.position)?;
            (own == *cut && cut.position != (0, 0)).then(|| (cut.position, digits, range.clone()))
        };
        portion.conditions.iter().map(filter).collect()
    }

    /// None unless the states mean the same here.
    pub fn front_of(&self, states: &States) -> Option<Front<W, Numbers>> {
        let position @ (stage, layer) = states.cut.position;
        (states.words.0 == W && self.cut(position)? == states.cut).then_some(())?;
        let (mut front, stage) = (Front::new(self, stage), &self.rules(stage).stage);
        front.layer = layer;
        let blank = || Bundle {
            states: Vec::new(),
            load: Numbers { width: states.words.1, words: Vec::new() },
        };
        let mut bundles =
            Vec::from_iter((0..(stage.pivots.len() + 1) * self.workers).map(|_| blank()));
        let passed = Bits::from_iter(0..layer);
        for (state, weight) in self.packing.layout.monitor.paced_by(states.rows(), |_| 4) {
            let (transition, is_sound) =
                Transition::new(stage, self.workers, Bits(state.try_into().ok()?) | passed, 0, 0);
            let bundle = &mut bundles[transition.inbox as usize];
            if is_sound {
                bundle.states.push(transition.to);
                bundle.load.words.extend_from_slice(weight);
            }
        }
        let bundles =
            bundles.into_iter().enumerate().filter(|(_, bundle)| !bundle.states.is_empty());
        bundles.for_each(|(inbox, bundle)| front.post(inbox, bundle));
        Some(front)
    }

    /// None unless the front carries plain numbers.
    fn states_of<L: Load>(&self, front: &Front<W, L>) -> Option<States> {
        let width =
            front.loads().try_fold(1, |width, load| Some(load.numbers()?.width.max(width)))?;
        let mut rows = Vec::with_capacity(front.transitions * (W + width));
        for Bundle { states, load } in front.bundles() {
            let numbers = load.numbers()?;
            for (state, number) in states.iter().zip(numbers.words.chunks(numbers.width)) {
                rows.extend_from_slice(&state.0);
                rows.extend_from_slice(number);
                rows.resize(rows.len() + width - numbers.width, 0);
            }
        }
        Some(States { cut: self.cut((front.stage, front.layer))?, words: (W, width), rows })
    }
}

impl<const W: usize, C: Payload> Sweep<'_, W, C> {
    /// The portion to be taken up first comes last.
    pub(super) fn portions(&self) -> Option<Vec<(Portion, f64)>> {
        let (course, mut left) = (&self.course, self.batches.left(self.front.is_some()));
        let portion = |conditions, states| Portion {
            order: course.packing.layout.order(),
            conditions,
            states,
        };
        if self.carries_numbers && self.filters.is_empty() {
            let of = |front: &Front<W, C::Load>, share| {
                Some((portion(Vec::new(), Some(course.states_of(front)?.into())), share))
            };
            let later = left.iter().filter(|it| !it.later.is_empty());
            let later =
                later.map(|it| of(&it.split.only(it.later.clone(), self.job.monitor), it.shares.1));
            return later
                .chain(self.front.iter().map(|front| of(front, left.last()?.shares.0)))
                .collect();
        }
        // The root is no split, and one that has finished nothing may as well not have been made.
        left.truncate(1 + left.iter().rposition(|it| it.has_finished_any)?);
        let mut conditions = self.job.portion.map_or_else(Vec::new, |own| own.conditions.clone());
        let mut portions = Vec::new();
        for (at, own) in left.iter().enumerate().skip(1) {
            let (cut, _) = course.cut_of_digits(own.split.cut()?.0)?;
            let with = |conditions: &[(Cut, Range<u128>)], mut range: Range<u128>| {
                let (same, mut others): (Vec<_>, Vec<_>) =
                    conditions.iter().cloned().partition(|it| it.0 == cut);
                same.iter().for_each(|(_, old)| {
                    range = range.start.max(old.start)..range.end.min(old.end)
                });
                others.push((cut.clone(), range));
                others
            };
            let (later, share) = match at + 1 == left.len() {
                true => (own.current.start..u128::MAX, own.shares.0 + own.shares.1),
                false => (own.later.clone(), own.shares.1),
            };
            portions.extend(
                (!later.is_empty()).then(|| (portion(with(&conditions, later), None), share)),
            );
            conditions = with(&conditions, own.current.clone());
        }
        Some(portions)
    }
}
