//! What is left of a problem once some options are taken and others ruled out.
//!
//! A remainder is always *settled*: no live option conflicts with a taken one, and every item has
//! more live options than it still needs, unless it needs none. Reaching that state costs time
//! linear in the options that go, so a long chain of forced options is cheap.

use super::Leaf;
use crate::lists::Lists;
use crate::stop::Pace;
use crate::{Item, ItemId, Monitor, OptionId, Problem};

/// Weighing an option copies the remainder. An item with more options than this is halved evenly
/// enough without weighing.
const MAX_WEIGHED: u64 = 64;
/// The most items and options that one cut copies for weighing.
const WEIGHING_BUDGET: u64 = 1 << 22;

/// For each item, its usable options and the colour that each gives it.
pub(super) struct Columns<'m> {
    lists: Lists<(u32, u32)>,
    /// Counts the steps of all code that uses the columns.
    pub pace: Pace<'m>,
}

impl<'m> Columns<'m> {
    pub fn new(problem: &Problem, monitor: &'m Monitor) -> Self {
        Columns { lists: problem.columns(monitor), pace: monitor.pace() }
    }

    pub fn of(&self, item: usize) -> impl ExactSizeIterator<Item = (OptionId, u32)> {
        self.pace.step(self.lists[item].len());
        self.lists[item].iter().map(|&(option, colour)| (OptionId(option), colour))
    }
}

/// The bounds that an item has left, and its number of live options.
#[derive(Clone, Copy)]
struct Need {
    least: u32,
    /// 0 once the item is closed: its live options, if any, all give it the same colour.
    most: u32,
    live: u32,
}

#[derive(Clone)]
pub(crate) struct Remainder<'a> {
    problem: &'a Problem,
    needs: Vec<Need>,
    is_live: Vec<bool>,
    taken: Vec<OptionId>,
    /// Items that may have no option to spare; empty when settled.
    tight: Vec<usize>,
}

/// Two remainders that partition the solutions of a third.
pub(crate) struct Cut<'a> {
    /// `None` for a side that plainly has no solution.
    pub sides: [Option<Remainder<'a>>; 2],
    /// A guess at the ratio of their work.
    pub weights: [u64; 2],
}

impl<'a> Remainder<'a> {
    /// The whole problem, unless it plainly has no solution.
    pub fn new(problem: &'a Problem, columns: &Columns) -> Option<Self> {
        let need = |(item, column): (&Item, &[_])| {
            let live = column.len() as u32;
            (item.least <= item.most).then_some(Need { least: item.least, most: item.most, live })
        };
        let needs =
            problem.items().iter().zip(columns.lists.iter()).map(need).collect::<Option<_>>()?;
        let mut is_live = vec![false; problem.option_count()];
        problem.usable_options().for_each(|option| is_live[option.index()] = true);
        let tight = (0..problem.item_count()).collect();
        Remainder { problem, needs, is_live, taken: Vec::new(), tight }.settled(columns)
    }

    /// Divides the solutions in two, unless no option is left to decide on.
    pub fn cut(&self, columns: &Columns) -> Option<Cut<'a>> {
        let is_once = |need: &Need| need.least == 1 && need.most == 1;
        let (item, need) = (self.needs.iter().enumerate())
            .filter(|&(item, need)| need.live > 0 && self.problem.items()[item].primary)
            .min_by_key(|&(_, need)| (!is_once(need), need.least == 0, need.live))?;
        let mut options = self.options_of(item, columns);
        let mut sides = [self.clone(), self.clone()];
        let live = u64::from(need.live);
        let mut weights = [0; 2];
        if is_once(need) {
            let size = (self.needs.len() + self.is_live.len()) as u64;
            let weighs = live <= MAX_WEIGHED && live * size <= WEIGHING_BUDGET;
            // Neighbouring options tend to be alike, so alternating gives the most even sides.
            for (at, option) in options.enumerate() {
                sides[1 - at % 2].remove(option, columns);
                weights[at % 2] += if weighs { self.weight(option, columns) } else { 1 };
            }
        } else {
            let option = options.next()?;
            sides[0].take(option, columns);
            sides[1].remove(option, columns);
            // Most subsets have half of the options, or as near to half as the bounds allow.
            let halves = live.clamp(2 * u64::from(need.least), 2 * u64::from(need.most));
            weights = [halves, 2 * live - halves];
        }
        Some(Cut { sides: sides.map(|side| side.settled(columns)), weights })
    }

    /// A guess at the work under an option, from the share of the options that it leaves live.
    /// Its cube gave the most even shards on tilings and set partitions.
    fn weight(&self, option: OptionId, columns: &Columns) -> u64 {
        let live = |remainder: &Self| remainder.is_live.iter().filter(|&&live| live).count() as u64;
        self.after(option, columns).map_or(0, |after| (1 + 1024 * live(&after) / live(self)).pow(3))
    }

    pub fn problem(&self) -> &'a Problem {
        self.problem
    }

    pub fn live_options(&self) -> impl Iterator<Item = OptionId> + Clone {
        self.problem.options().filter(|option| self.is_live[option.index()])
    }

    pub fn options_of(&self, item: usize, columns: &Columns) -> impl Iterator<Item = OptionId> {
        columns.of(item).map(|(option, _)| option).filter(|option| self.is_live[option.index()])
    }

    /// Whether the item needs another option.
    pub fn is_needy(&self, item: usize) -> bool {
        self.needs[item].least > 0
    }

    /// The items that need another option, with their numbers of live options.
    pub fn needy_items(&self) -> impl Iterator<Item = (usize, u32)> {
        let needy = self.needs.iter().enumerate().filter(|(_, need)| need.least > 0);
        needy.map(|(item, need)| (item, need.live))
    }

    pub fn has_room_for_one(&self, item: usize) -> bool {
        self.needs[item].most == 1
    }

    /// Whether the item links its live options: it needs one of them, or has no room for all.
    pub fn ties(&self, item: usize) -> bool {
        let Need { least, most, live } = self.needs[item];
        least > 0 || (1..live).contains(&most)
    }

    /// What is left once a live option is taken, unless that plainly has no solution.
    pub fn after(&self, option: OptionId, columns: &Columns) -> Option<Self> {
        columns.pace.step(self.needs.len() + self.is_live.len() / 8);
        let mut after = self.clone();
        after.take(option, columns);
        after.settled(columns)
    }

    /// What is left once these live options are ruled out, unless that plainly has no solution.
    pub fn without(mut self, options: &[OptionId], columns: &Columns) -> Option<Self> {
        options.iter().for_each(|&option| self.remove(option, columns));
        self.settled(columns)
    }

    fn settled(mut self, columns: &Columns) -> Option<Self> {
        while let Some(item) = self.tight.pop() {
            let Need { least, live, .. } = self.needs[item];
            if least == 0 || live > least {
                continue;
            }
            for (option, _) in columns.of(item) {
                if self.is_live[option.index()] {
                    self.take(option, columns);
                }
            }
            if self.needs[item].least > 0 {
                return None;
            }
        }
        Some(self)
    }

    fn take(&mut self, option: OptionId, columns: &Columns) {
        self.taken.push(option);
        self.remove(option, columns);
        for entry in self.problem.entries(option) {
            let need = &mut self.needs[entry.item.index()];
            let closes = need.most == 1;
            (need.least, need.most) = (need.least.saturating_sub(1), need.most.saturating_sub(1));
            if closes {
                for (other, colour) in columns.of(entry.item.index()) {
                    if self.is_live[other.index()] && (colour == 0 || colour != entry.colour) {
                        self.remove(other, columns);
                    }
                }
            }
        }
    }

    fn remove(&mut self, option: OptionId, columns: &Columns) {
        columns.pace.step(self.problem.entries(option).len());
        self.is_live[option.index()] = false;
        for entry in self.problem.entries(option) {
            let need = &mut self.needs[entry.item.index()];
            need.live -= 1;
            if need.least > 0 && need.live <= need.least {
                self.tight.push(entry.item.index());
            }
        }
    }

    /// The live options and open items as a problem.
    pub fn leaf(&self, monitor: &Monitor) -> Leaf<'a> {
        let options: Vec<_> = self.live_options().collect();
        self.leaves(std::iter::once(&options[..]), monitor).remove(0)
    }

    /// A leaf for each of these independent sets of live options. The last one carries the taken
    /// options.
    pub fn leaves<'o>(
        &self,
        parts: impl ExactSizeIterator<Item = &'o [OptionId]>,
        monitor: &Monitor,
    ) -> Vec<Leaf<'a>> {
        let pace = monitor.pace();
        let entries_of = |&option: &OptionId| {
            pace.step(16 + self.problem.entries(option).len());
            self.problem.entries(option)
        };
        let (mut kept, last) = (vec![None::<ItemId>; self.needs.len()], parts.len() - 1);
        let leaf = |(part, options): (usize, &[OptionId])| {
            let (mut builder, mut items) = (Problem::builder(), Vec::new());
            for entry in options.iter().flat_map(entries_of) {
                let is_new = self.needs[entry.item.index()].most > 0
                    && kept[entry.item.index()].replace(entry.item).is_none();
                items.extend(is_new.then_some(entry.item.index()));
            }
            items.sort_unstable();
            for &item in &items {
                let (Need { least, most, .. }, primary) =
                    (self.needs[item], self.problem.items()[item].primary);
                kept[item] = Some(builder.item(Item { name: String::new(), primary, least, most }));
            }
            for option in options {
                let entries = entries_of(option).iter();
                let open = entries.filter_map(|it| Some((kept[it.item.index()]?, it.colour)));
                builder.option_of_entries(open).expect("a part of a valid option is valid");
            }
            if let Some(pieces) = self.problem.hinted_pieces() {
                builder.hint_pieces(pieces.iter().filter_map(|piece| kept[piece.index()]));
            }
            items.iter().for_each(|&item| kept[item] = None);
            let taken = if part == last { self.taken.clone() } else { Vec::new() };
            Leaf::new(builder.build(), taken, options.to_vec())
        };
        parts.enumerate().map(leaf).collect()
    }
}
