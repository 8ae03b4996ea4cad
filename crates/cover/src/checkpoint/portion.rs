//! Some of a problem's solutions, told by what their *early* options do.
//!
//! The sweep leaves such portions, and takes them up again as they are if it can lay the problem out alike. Any
//! portion also comes apart into plain problems, which every search can count.

use std::ops::Range;
use std::sync::Arc;

use super::Task;
use crate::{Count, Item, ItemId, Problem};

#[derive(Clone)]
pub(crate) struct Portion {
    /// A hint, which changes no answer.
    pub order: Order,
    /// Only the solutions for which each cut's fields, read as one number, are in its range. Those fields are single
    /// bits, of items that are covered exactly once.
    pub conditions: Vec<(Cut, Range<u128>)>,
    /// Or else, the ways to finish each of these.
    pub states: Option<Arc<States>>,
}

/// The order in which the items were covered.
#[derive(Clone, PartialEq)]
pub(crate) struct Order {
    pub items: Vec<u32>,
    pub has_few_tokens: bool,
}

/// A division of the options into early and late, and a way to write down what early ones have done.
#[derive(Clone, PartialEq)]
pub(crate) struct Cut {
    /// A hint: the sweep's stage and layer.
    pub position: (usize, usize),
    /// In ascending order.
    pub early: Vec<u32>,
    /// An item of an early option that has no field rules nothing out any more.
    pub fields: Vec<Field>,
}

/// The bits for one item.
#[derive(Clone, PartialEq)]
pub(crate) struct Field {
    pub item: u32,
    pub bit: u32,
    pub width: u32,
    /// Without colours, the item is covered as often as the value is above this.
    pub zero: u64,
    /// Values with their colours. Any other but 0 means that the item is covered without one.
    pub colours: Vec<(u64, u32)>,
}

/// Subproblems in which only late options are left.
pub(crate) struct States {
    pub cut: Cut,
    /// A row has so many words of fields, and then so many of its weight, the lowest first.
    pub words: (usize, usize),
    pub rows: Vec<u64>,
}

impl States {
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&[u64], &[u64])> {
        self.rows.chunks_exact(self.words.0 + self.words.1).map(|row| row.split_at(self.words.0))
    }
}

impl Task {
    /// Takes a step towards plain problems: gives tasks that add up to this one, each with less of a portion.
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

    /// What is left to do after one row of states.
    fn after(&self, cut: &Cut, (state, weight): (&[u64], &[u64])) -> Task {
        let (problem, mut items) = (&self.problem, self.problem.items().to_vec());
        // By item: the one colour that it still takes, where 0 is none.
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

/// Adds sets of allowed options that have just the solutions in a range between them. The fields above `fields` are
/// settled, and add up to `least`.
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
