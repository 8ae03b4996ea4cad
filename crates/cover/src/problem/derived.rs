//! Problems that are copied from another in one pass, with nothing to look up or check again.

use rand::seq::SliceRandom;

use super::{Entry, Item, ItemId, OptionId, Problem};
use crate::{Error, Random};

impl Problem {
    /// The problem whose solutions are those with all the `required` options and none of the `forbidden`.
    ///
    /// Options keep their numbers and costs, so any question can be put to it in place of this one.
    /// An option that is forbidden, or clashes with a required one, is left without items. The
    /// required options share one more item, the last, which needs them all.
    ///
    /// ```
    /// use dlx_cover::{Problem, Solver};
    ///
    /// let problem: Problem = "a b \n a \n b \n b \n a b".parse()?;
    /// let [a, b, other_b] = [0, 1, 2].map(|number| problem.option(number).unwrap());
    /// let solver = Solver::new();
    /// assert_eq!(solver.count(&problem.restricted(&[a], &[])?)?, 2);
    /// assert_eq!(solver.first(&problem.restricted(&[a], &[b])?)?, Some(vec![a, other_b]));
    /// assert_eq!(solver.count(&problem.restricted(&[b, other_b], &[])?)?, 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an option lies past this problem's last.
    pub fn restricted(&self, required: &[OptionId], forbidden: &[OptionId]) -> Result<Self, Error> {
        if required.iter().chain(forbidden).any(|option| option.index() >= self.option_count()) {
            return Err(Error::NoSuchOption);
        }
        let mut is_required = vec![false; self.option_count()];
        // By item that a required option fills: the colour that it gets.
        let (mut filled, mut needed) = (vec![None; self.item_count()], 0);
        for &option in required {
            needed += u32::from(!std::mem::replace(&mut is_required[option.index()], true));
            for entry in self.entries(option) {
                if self.items[entry.item.index()].most == 1 {
                    filled[entry.item.index()] = Some(entry.colour);
                }
            }
        }
        let clashes = |entry: &Entry| {
            filled[entry.item.index()].is_some_and(|colour| colour == 0 || colour != entry.colour)
        };
        let mut is_kept = vec![false; self.option_count()];
        for &option in &self.usable {
            is_kept[option.index()] =
                is_required[option.index()] || !self.entries(option).iter().any(clashes);
        }
        forbidden.iter().for_each(|option| is_kept[option.index()] = false);

        let mut problem = self.without_options();
        let counter = Entry { item: ItemId(self.item_count() as u32), colour: 0 };
        if needed > 0 {
            let name = "required".to_owned();
            problem.items.push(Item { name, primary: true, least: needed, most: needed });
        }
        for option in self.options() {
            if is_kept[option.index()] {
                problem.entries.extend_from_slice(self.entries(option));
                problem.entries.extend(is_required[option.index()].then_some(counter));
                problem.usable.push(option);
            }
            problem.starts.push(problem.entries.len() as u32);
        }
        problem.costs = self.costs.clone();
        Ok(problem)
    }

    /// The same problem with other names for its items, each by the item's number.
    #[must_use]
    pub fn renamed(mut self, names: impl IntoIterator<Item = String>) -> Self {
        self.items.iter_mut().zip(names).for_each(|(item, name)| item.name = name);
        self
    }

    /// The same problem with these items hinted as pieces, if there are any.
    pub(crate) fn with_pieces(mut self, is_piece: &[bool]) -> Self {
        let pieces = (0..).zip(is_piece).filter(|it| *it.1).map(|it| ItemId(it.0));
        self.pieces = is_piece.contains(&true).then(|| pieces.collect());
        self
    }

    /// The problem with its items and usable options in a random order and without costs, and the
    /// original of each option. Items move too, because some searches sort the options by their
    /// items.
    pub(crate) fn shuffled(&self, rng: &mut Random) -> (Self, Vec<OptionId>) {
        let mut options = self.usable.clone();
        let mut places = Vec::from_iter((0..self.item_count() as u32).map(ItemId));
        options.shuffle(rng);
        places.shuffle(rng);
        let (mut problem, moved) = (self.without_options(), |item: ItemId| places[item.index()]);
        for (item, place) in self.items.iter().zip(&places) {
            problem.items[place.index()].clone_from(item);
        }
        problem.pieces.iter_mut().flatten().for_each(|piece| *piece = moved(*piece));
        for &option in &options {
            let entries = self.entries(option).iter();
            problem.entries.extend(entries.map(|&it| Entry { item: moved(it.item), ..it }));
            problem.starts.push(problem.entries.len() as u32);
        }
        problem.usable = problem.options().collect();
        (problem, options)
    }

    fn without_options(&self) -> Self {
        let mut problem = Problem::builder().build();
        problem.items.reserve(self.item_count() + 1);
        problem.items.extend_from_slice(&self.items);
        problem.starts.reserve(self.option_count());
        Problem { has_colours: self.has_colours, pieces: self.pieces.clone(), ..problem }
    }
}
