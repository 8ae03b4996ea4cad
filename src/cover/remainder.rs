//! What is left of a problem once some options are taken and others ruled out.
//!
//! A remainder is always *settled*: no live option conflicts with a taken one, and every item has
//! more live options than it still needs, unless it needs none. Reaching that state costs time
//! linear in the options that go, so a long chain of forced options is cheap.

use super::{Item, ItemId, OptionId, Problem};

/// For each item, its usable options and the colour that each gives it.
pub(super) struct Columns(Vec<Vec<(OptionId, u32)>>);

impl Columns {
    pub fn new(problem: &Problem) -> Self {
        let mut columns = vec![Vec::new(); problem.item_count()];
        for option in problem.usable_options() {
            for entry in problem.entries(option) {
                columns[entry.item.index()].push((option, entry.colour));
            }
        }
        Columns(columns)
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
pub(super) struct Remainder<'a> {
    problem: &'a Problem,
    needs: Vec<Need>,
    is_live: Vec<bool>,
    taken: Vec<OptionId>,
    /// Items that may have no option to spare; empty when settled.
    tight: Vec<usize>,
}

/// Two remainders that have no solution in common, and between them all.
pub(super) struct Cut<'a> {
    /// `None` for a side that plainly has no solution.
    pub sides: [Option<Remainder<'a>>; 2],
    /// A guess at the first side's fraction of the work.
    pub share: (u64, u64),
}

impl<'a> Remainder<'a> {
    /// The whole problem, unless it plainly has no solution.
    pub fn new(problem: &'a Problem, columns: &Columns) -> Option<Self> {
        let need = |(item, column): (&Item, &Vec<_>)| {
            let live = column.len() as u32;
            (item.least <= item.most).then_some(Need { least: item.least, most: item.most, live })
        };
        let needs = problem.items().iter().zip(&columns.0).map(need).collect::<Option<_>>()?;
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
        let options = columns.0[item].iter().map(|&(option, _)| option);
        let mut options = options.filter(|option| self.is_live[option.index()]);
        let mut sides = [self.clone(), self.clone()];
        let live = u64::from(need.live);
        let share = if is_once(need) {
            // Neighbouring options tend to be alike, so alternating gives the most even sides.
            options.enumerate().for_each(|(at, option)| sides[1 - at % 2].remove(option));
            (live.div_ceil(2), live)
        } else {
            let option = options.next()?;
            sides[0].take(option, columns);
            sides[1].remove(option);
            // Most subsets have half of the options, or as near to half as the bounds allow.
            (live.clamp(2 * u64::from(need.least), 2 * u64::from(need.most)), 2 * live)
        };
        Some(Cut { sides: sides.map(|side| side.settled(columns)), share })
    }

    fn settled(mut self, columns: &Columns) -> Option<Self> {
        while let Some(item) = self.tight.pop() {
            let Need { least, live, .. } = self.needs[item];
            if least == 0 || live > least {
                continue;
            }
            for &(option, _) in &columns.0[item] {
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
        self.remove(option);
        for entry in self.problem.entries(option) {
            let need = &mut self.needs[entry.item.index()];
            let closes = need.most == 1;
            (need.least, need.most) = (need.least.saturating_sub(1), need.most.saturating_sub(1));
            if closes {
                for &(other, colour) in &columns.0[entry.item.index()] {
                    if self.is_live[other.index()] && (colour == 0 || colour != entry.colour) {
                        self.remove(other);
                    }
                }
            }
        }
    }

    fn remove(&mut self, option: OptionId) {
        self.is_live[option.index()] = false;
        for entry in self.problem.entries(option) {
            let need = &mut self.needs[entry.item.index()];
            need.live -= 1;
            if need.least > 0 && need.live <= need.least {
                self.tight.push(entry.item.index());
            }
        }
    }

    /// A problem of the live options and open items, the original of each of its options, and the
    /// options that were taken.
    pub fn into_problem(self) -> (Problem, Vec<OptionId>, Vec<OptionId>) {
        let mut builder = Problem::builder();
        let mut keep = |(item, &Need { least, most, live }): (&Item, &Need)| {
            (most > 0 && live > 0).then(|| builder.item(Item { least, most, ..item.clone() }))
        };
        let kept: Vec<Option<ItemId>> =
            self.problem.items().iter().zip(&self.needs).map(&mut keep).collect();
        let live = |option: &OptionId| self.is_live[option.index()];
        let originals: Vec<_> = self.problem.options().filter(live).collect();
        for &option in &originals {
            let entries = self.problem.entries(option).iter().filter_map(|entry| {
                Some((kept[entry.item.index()]?, Some(entry.colour).filter(|&colour| colour != 0)))
            });
            builder.coloured_option(entries).expect("a part of a valid option is valid");
        }
        if let Some(pieces) = self.problem.hinted_pieces() {
            builder.hint_pieces(pieces.iter().filter_map(|piece| kept[piece.index()]));
        }
        (builder.build(), originals, self.taken)
    }
}
