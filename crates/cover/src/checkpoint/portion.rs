//! A subset of a problem's solutions, described by what their *early* options cover.
//!
//! The early options are those that a sweep had already decided when it was saved. A sweep that
//! arrives at the same layout resumes a portion as it is. Otherwise [`Task::unfold`] converts the
//! portion into plain problems, which every search can count.

use std::ops::Range;
use std::sync::Arc;

use super::Task;
use crate::{Count, Item, ItemId, Problem};

#[derive(Clone)]
pub(crate) struct Portion {
    /// A hint, which changes no answer.
    pub order: Order,
    /// The portion has only the solutions for which each cut's fields, read as one number, lie in
    /// its range. These fields are single bits, of items that are covered exactly once.
    pub conditions: Vec<(Cut, Range<u128>)>,
    /// If present, the portion is the completions of these states, and there are no conditions.
    pub states: Option<Arc<States>>,
}

/// The order in which the items were covered.
#[derive(Clone, PartialEq)]
pub(crate) struct Order {
    pub items: Vec<u32>,
    pub has_few_tokens: bool,
}

/// A division of the options into early and late, with the bit fields that record what the early
/// ones have covered.
#[derive(Clone, PartialEq)]
pub(crate) struct Cut {
    /// A hint: the sweep's stage and layer.
    pub position: (usize, usize),
    /// In ascending order.
    pub early: Vec<u32>,
    /// An item that is in an early option but has no field no longer constrains the late options.
    pub fields: Vec<Field>,
}

/// The bits for one item.
#[derive(Clone, PartialEq)]
pub(crate) struct Field {
    pub item: u32,
    pub bit: u32,
    pub width: u32,
    /// Without colours, the field's value minus this is how often the item is covered.
    pub zero: u64,
    /// Pairs of a field value and its colour. Any other value but 0 means covered without a colour.
    pub colours: Vec<(u64, u32)>,
}

/// Subproblems in which only late options are left.
pub(crate) struct States {
    pub cut: Cut,
    /// The number of words of fields in a row, and the number of words of its weight, which follow
    /// with the least significant first.
    pub words: (usize, usize),
    pub rows: Vec<u64>,
}

impl States {
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&[u64], &[u64])> {
        self.rows.chunks_exact(self.words.0 + self.words.1).map(|row| row.split_at(self.words.0))
    }
}

impl Task {
    /// Replaces this task by tasks whose counts add up to its own. They are plain problems, except
    /// that many states are first divided into up to 64 smaller groups, to be unfolded in turn.
    pub fn unfold(&self) -> Vec<Task> {
        let plain = Task { portion: None, ..self.clone() };
        let Some(portion) = &self.portion else { return vec![plain] };
        if let Some(states) = &portion.states {
            let (cut, words, rows) = (&states.cut, states.words, states.rows().len());
            if rows <= 1 {
                return states.rows().map(|row| plain.after(cut, row)).collect();
            }
            let with_rows = |rows: &[u64]| {
                let states = Some(States { cut: cut.clone(), words, rows: rows.to_vec() }.into());
                Task { portion: Some(Portion { states, ..portion.clone() }), ..self.clone() }
            };
            let chunks = states.rows.chunks(rows.div_ceil(64) * (words.0 + words.1));
            return chunks.map(with_rows).collect();
        }
        let mut choices = vec![vec![true; self.problem.option_count()]];
        for (cut, range) in &portion.conditions {
            let mut fields = Vec::from_iter(&cut.fields);
            fields.sort_by_key(|field| field.bit);
            for allowed in std::mem::take(&mut choices) {
                divide(&self.problem, cut, &fields, (0, range), allowed, &mut choices);
            }
        }
        let items = self.problem.items();
        choices.iter().map(|allowed| plain.with(items.iter().cloned(), allowed)).collect()
    }

    /// The plain problem of completing one state with late options.
    fn after(&self, cut: &Cut, (state, weight): (&[u64], &[u64])) -> Task {
        let (problem, mut items) = (&self.problem, self.problem.items().to_vec());
        // `only` has, for each covered secondary item, the one colour that it still accepts; 0
        // means that it accepts no option.
        let (mut allowed, mut only) = (vec![true; problem.option_count()], vec![None; items.len()]);
        for &option in &cut.early {
            allowed[option as usize] = false;
            for entry in problem.entries(crate::OptionId(option)) {
                let item = &mut items[entry.item.index()];
                (item.least, item.most) = (0, if item.primary { u32::MAX } else { item.most });
            }
        }
        for Field { item, bit, width, zero, colours } in &cut.fields {
            let at = *item as usize;
            let value = state[*bit as usize / 64] >> (bit % 64) & u64::MAX >> (64 - width);
            let (Item { primary, least, most, .. }, times) =
                (&problem.items()[at], value.saturating_sub(*zero) as u32);
            if *primary {
                (items[at].least, items[at].most) =
                    (least.saturating_sub(times), most.saturating_sub(times));
            } else if value > 0 {
                only[at] = Some(colours.iter().find(|it| it.0 == value).map_or(0, |it| it.1));
            }
        }
        for (option, allowed) in problem.options().zip(&mut allowed) {
            *allowed &= problem
                .entries(option)
                .iter()
                .all(|it| only[it.item.index()].is_none_or(|own| own > 0 && own == it.colour));
        }
        Task {
            weight: self.weight.times(&Count::from_words(weight)),
            ..self.with(items.into_iter(), &allowed)
        }
    }

    /// The task with other bounds, and only some options.
    fn with(&self, items: impl Iterator<Item = Item>, allowed: &[bool]) -> Task {
        let mut builder = Problem::builder();
        items.for_each(|item| _ = builder.item(item));
        let options = self.problem.options().filter(|option| allowed[option.index()]);
        for option in options.clone() {
            let entries = self.problem.entries(option).iter().map(|it| (it.item, it.colour));
            builder.option_of_entries(entries).expect("the option was valid");
        }
        self.problem.hinted_pieces().inspect(|pieces| builder.hint_pieces(pieces.iter().copied()));
        let marks = options.map(|option| self.marks[option.index()]).collect();
        Task { problem: builder.build().into(), marks, ..self.clone() }
    }
}

/// Splits the solutions in `range` into disjoint sets of allowed options, and adds those to
/// `choices`. It branches on whether the item of the highest field is covered by an early or a late
/// option. The bits above `fields` are already decided, and add up to `least`.
fn divide(
    problem: &Problem,
    cut: &Cut,
    fields: &[&Field],
    (least, range): (u128, &Range<u128>),
    allowed: Vec<bool>,
    choices: &mut Vec<Vec<bool>>,
) {
    let most = fields.iter().fold(least, |sum, field| sum | 1 << field.bit);
    if range.contains(&least) && range.contains(&most) {
        return choices.push(allowed);
    }
    let Some((top, lower)) =
        fields.split_last().filter(|_| most >= range.start && least < range.end)
    else {
        return;
    };
    for is_early in [false, true] {
        let mut allowed = allowed.clone();
        for option in problem.options() {
            allowed[option.index()] &= cut.early.binary_search(&option.0).is_ok() == is_early
                || problem.entries(option).iter().all(|entry| entry.item != ItemId(top.item));
        }
        let least = least | u128::from(is_early) << top.bit;
        divide(problem, cut, lower, (least, range), allowed, choices);
    }
}
