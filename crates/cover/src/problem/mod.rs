//! An exact-cover problem and its builder.

mod cost;
mod derived;
pub mod format;

use std::ops::RangeInclusive;

use super::lists::Lists;
use super::stop::Pace;
use super::{Error, Monitor};
pub use cost::Cost;
use cost::Costs;

/// The most items in a problem.
pub const MAX_ITEMS: usize = 1_000_000;
/// The most entries in a problem, where each option counts its items and one more.
const MAX_ENTRIES: usize = 50_000_000;

/// An item of a [`Problem`], known by its position alone: to another builder it means the item that
/// has the same [`index`](Self::index) there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(pub(crate) u32);

impl ItemId {
    /// The number of items that were added before this one.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An option of a [`Problem`], which [`ProblemBuilder::option`] and [`Problem::option`] give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OptionId(pub(crate) u32);

impl OptionId {
    /// The number of options that were added before this one.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An item's name and how often it may be covered, as the example of [`Problem`] shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// Used in messages and files only.
    pub name: String,
    /// False for a secondary item, whose bounds are 0 and 1.
    pub primary: bool,
    /// The fewest options that must cover it.
    pub least: u32,
    /// The most options that may cover it.
    pub most: u32,
}

impl Item {
    /// Whether exactly one option covers it, which makes it primary.
    pub fn is_once(&self) -> bool {
        self.least == 1 && self.most == 1
    }
}

/// An item as it appears in one option, as the example of [`Problem`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The item.
    pub item: ItemId,
    /// 0 for none; colours are numbered from 1 in the order of their first use.
    pub colour: u32,
}

/// Items, and options that each cover some of them. [`Problem::builder`] makes one.
///
/// ```
/// let problem: dlx_cover::Problem = "a 0:2|b | x \n a x:red |3 \n b".parse()?;
/// assert_eq!((problem.item_count(), problem.option_count(), problem.entry_count()), (3, 2, 3));
///
/// let b = &problem.items()[1];
/// assert_eq!((b.name.as_str(), b.primary, b.least, b.most), ("b", true, 0, 2));
///
/// let option = problem.option(0).unwrap();
/// let entries = problem.entries(option).iter().map(|entry| (entry.item.index(), entry.colour));
/// assert_eq!(Vec::from_iter(entries), [(0, 0), (2, 1)]);
/// assert_eq!(problem.cost(option), 3.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    items: Vec<Item>,
    entries: Vec<Entry>,
    /// Option `o` has the entries from `starts[o]` to `starts[o + 1]`.
    starts: Vec<u32>,
    /// The options that have a primary item, and no item that may never be covered.
    usable: Vec<OptionId>,
    has_colours: bool,
    pieces: Option<Vec<ItemId>>,
    pub(super) costs: Costs,
    warnings: Vec<String>,
}

impl Problem {
    /// Starts a problem with no items and no options.
    pub fn builder() -> ProblemBuilder {
        let problem = Problem {
            items: Vec::new(),
            entries: Vec::new(),
            starts: vec![0],
            usable: Vec::new(),
            has_colours: false,
            pieces: None,
            costs: Costs::default(),
            warnings: Vec::new(),
        };
        ProblemBuilder { problem, seen: Vec::new(), attempts: 0, colours: Default::default() }
    }

    /// The number of items.
    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Things in the problem's text that are legal but probably mistakes, such as an item that no
    /// option covers.
    ///
    /// ```
    /// let problem: dlx_cover::Problem = "a b \n a".parse()?;
    /// assert_eq!(problem.warnings(), ["no option covers the item `b`, so there is no solution"]);
    /// # Ok::<(), dlx_cover::ParseError>(())
    /// ```
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The decimals to which [`cheapest`](super::Solutions::cheapest) rounds the costs, if their sum
    /// would otherwise have more than 36 digits.
    pub fn rounds_costs_to(&self) -> Option<u32> {
        self.costs.rounding()
    }

    /// The same problem with these costs.
    #[must_use]
    pub fn priced(mut self, cost: impl Fn(OptionId) -> i64) -> Self {
        self.costs = Costs::default();
        for option in self.options() {
            self.costs.set(option, cost(option).into()).expect("sums of i64 fit in 36 digits");
        }
        self
    }

    /// The cost of an option.
    pub fn cost(&self, option: OptionId) -> Cost {
        self.costs.of(option)
    }

    /// Whether any option was given a cost.
    pub fn has_costs(&self) -> bool {
        self.costs.are_given()
    }

    /// Whether these options, in any order, are a solution.
    ///
    /// ```
    /// let problem: dlx_cover::Problem = "a b \n a \n b \n a b".parse()?;
    /// let options = Vec::from_iter(problem.options());
    /// assert!(problem.is_solution(&options[..2]) && !problem.is_solution(&options[1..]));
    /// # Ok::<(), dlx_cover::ParseError>(())
    /// ```
    pub fn is_solution(&self, options: &[OptionId]) -> bool {
        if options.iter().any(|option| option.index() >= self.option_count()) {
            return false;
        }
        let mut sorted = options.to_vec();
        sorted.sort_unstable();
        // By item: how often it is covered, where a colour counts once, and its latest colour.
        let mut covers = vec![(0, 0); self.items.len()];
        for entry in options.iter().flat_map(|&option| self.entries(option)) {
            let (times, colour) = &mut covers[entry.item.index()];
            *times += u32::from(entry.colour == 0 || entry.colour != *colour);
            *colour = entry.colour;
        }
        let mut items = self.items.iter().zip(covers);
        sorted.windows(2).all(|pair| pair[0] != pair[1])
            && options.iter().all(|&option| self.has_primary(option))
            && items.all(|(item, (times, _))| (item.least..=item.most).contains(&times))
    }

    /// Estimates the branching factor: the entries of the items that must be covered, divided by
    /// the sum of their lower bounds.
    pub(super) fn options_per_need(&self) -> f64 {
        let needs: u64 = self.items.iter().map(|item| u64::from(item.least)).sum();
        let sample = self.usable.iter().step_by(1 + self.usable.len() / 256);
        let (options, entries) = (sample.len(), sample.flat_map(|&option| self.entries(option)));
        let needed = entries.filter(|entry| self.items[entry.item.index()].least > 0).count();
        (needed * self.usable.len()) as f64 / (options as u64 * needs).max(1) as f64
    }

    /// For each item, its usable options and the colour that each gives it.
    pub(super) fn columns(&self, monitor: &Monitor) -> Lists<(u32, u32)> {
        let entries = self.usable(monitor).flat_map(|(option, entries)| {
            entries.iter().map(move |entry| (entry.item.0, (option.0, entry.colour)))
        });
        Lists::grouped(self.item_count(), entries)
    }

    /// The *owners* of one of the `columns`: the items that must be covered, and whose options all
    /// lie in that column. `shared` is scratch space by item, all zeros before and after.
    pub(super) fn owners(
        &self,
        columns: &Lists<(u32, u32)>,
        column: &[(u32, u32)],
        shared: &mut [u32],
        pace: &Pace,
    ) -> Vec<usize> {
        let entries = column.iter().flat_map(|&(option, _)| self.entries(OptionId(option)));
        let items = entries.map(|entry| entry.item.index()).inspect(|_| pace.step(1));
        items.clone().for_each(|item| shared[item] += 1);
        items
            .filter(|&item| {
                std::mem::take(&mut shared[item]) as usize == columns[item].len()
                    && self.items[item].least > 0
            })
            .collect()
    }

    /// The number of items in all options together.
    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    /// The items, in the order of their numbers.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The options, in order.
    pub fn options(&self) -> impl ExactSizeIterator<Item = OptionId> + Clone + use<> {
        (0..self.option_count() as u32).map(OptionId)
    }

    /// The option that has this [`index`](OptionId::index), if there is one.
    pub fn option(&self, index: usize) -> Option<OptionId> {
        (index < self.option_count()).then_some(OptionId(index as u32))
    }

    /// The items of an option, each with its colour.
    pub fn entries(&self, option: OptionId) -> &[Entry] {
        &self.entries
            [self.starts[option.index()] as usize..self.starts[option.index() + 1] as usize]
    }

    /// Whether the option has a primary item; without one it is in no solution.
    pub fn has_primary(&self, option: OptionId) -> bool {
        self.entries(option).iter().any(|entry| self.items[entry.item.index()].primary)
    }

    /// The numbers of the primary items, in ascending order.
    pub(super) fn primary_items(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.item_count()).filter(|&item| self.items[item].primary)
    }

    /// The numbers of the items that an option covers without a colour.
    pub(super) fn uncoloured(&self, option: OptionId) -> impl DoubleEndedIterator<Item = usize> {
        self.entries(option).iter().filter(|it| it.colour == 0).map(|it| it.item.index())
    }

    /// The numbers of an option's items that are covered exactly once.
    pub(super) fn once_items(&self, option: OptionId) -> impl Iterator<Item = u32> {
        let items = self.entries(option).iter().map(|entry| entry.item.0);
        items.filter(|&item| self.items[item as usize].is_once())
    }

    pub(super) fn usable_options(&self) -> impl ExactSizeIterator<Item = OptionId> + Clone {
        self.usable.iter().copied()
    }

    /// These options with their entries, for a pass that the monitor can stop.
    pub(super) fn pass<'a>(
        &'a self,
        options: impl Iterator<Item = OptionId> + Clone,
        monitor: &'a Monitor,
    ) -> impl Iterator<Item = (OptionId, &'a [Entry])> + Clone {
        monitor.paced_by(options.map(|option| (option, self.entries(option))), |it| 1 + it.1.len())
    }

    /// A [`pass`](Self::pass) over the usable options.
    pub(super) fn usable<'a>(
        &'a self,
        monitor: &'a Monitor,
    ) -> impl Iterator<Item = (OptionId, &'a [Entry])> + Clone {
        self.pass(self.usable_options(), monitor)
    }

    /// Whether some item cannot be covered often enough, whatever else is chosen.
    pub(super) fn has_starved_item(&self, monitor: &Monitor) -> bool {
        let mut options = vec![0; self.items.len()];
        for entry in self.usable(monitor).flat_map(|(_, entries)| entries) {
            options[entry.item.index()] += 1;
        }
        self.items.iter().zip(options).any(|(item, options)| item.least > item.most.min(options))
    }

    /// The items that were [named as pieces](ProblemBuilder::hint_pieces).
    pub fn hinted_pieces(&self) -> Option<&[ItemId]> {
        self.pieces.as_deref()
    }

    pub(super) fn has_colours(&self) -> bool {
        self.has_colours
    }
}

/// Builds a [`Problem`]. Items and options may be added in any order.
///
/// ```
/// use dlx_cover::{Problem, Solver};
///
/// // Choose two of three options, and those two must agree on the colour of x.
/// let mut builder = Problem::builder();
/// let pair = builder.bounded("pair", 2..=2);
/// let x = builder.secondary("x");
/// for colour in [7, 7, 8] {
///     builder.coloured_option([(pair, None), (x, Some(colour))])?;
/// }
/// assert_eq!(Solver::new().count(&builder.build())?, 1);
/// # Ok::<(), dlx_cover::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ProblemBuilder {
    problem: Problem,
    /// For each item, the last attempt at an option that listed it.
    seen: Vec<u64>,
    attempts: u64,
    colours: rustc_hash::FxHashMap<u32, u32>,
}

impl ProblemBuilder {
    /// Adds an item that a solution covers exactly once. Names serve messages only.
    pub fn primary(&mut self, name: impl Into<String>) -> ItemId {
        self.bounded(name, 1..=1)
    }

    /// Adds a primary item that a solution covers a number of times within `times`.
    pub fn bounded(&mut self, name: impl Into<String>, times: RangeInclusive<u32>) -> ItemId {
        let (least, most) = times.into_inner();
        self.item(Item { name: name.into(), primary: true, least, most })
    }

    /// Adds an item that a solution covers at most once, or any number of times in one colour.
    pub fn secondary(&mut self, name: impl Into<String>) -> ItemId {
        self.item(Item { name: name.into(), primary: false, least: 0, most: 1 })
    }

    /// Adds an item of any kind.
    ///
    /// # Panics
    ///
    /// If a secondary item has a `least` above 0 or a `most` above 1.
    ///
    /// ```should_panic
    /// use dlx_cover::{Item, Problem};
    ///
    /// Problem::builder().item(Item { name: "x".into(), primary: false, least: 0, most: 2 });
    /// ```
    pub fn item(&mut self, item: Item) -> ItemId {
        assert!(
            item.primary || item.least == 0 && item.most <= 1,
            "a secondary item cannot have bounds; make it primary"
        );
        self.problem.items.push(item);
        self.seen.push(0);
        ItemId(self.seen.len() as u32 - 1)
    }

    /// Adds an option. One without a primary item gets its number but is in no solution.
    ///
    /// Items are positions, so those of another builder stand for this one's in the same places.
    ///
    /// ```
    /// use dlx_cover::{Error, Problem, Solver};
    ///
    /// let (mut ours, mut theirs) = (Problem::builder(), Problem::builder());
    /// ours.primary("a");
    /// let [first, second] = ["x", "y"].map(|name| theirs.primary(name));
    /// assert_eq!(ours.option([second]), Err(Error::ForeignItem));
    /// ours.option([first])?; // Covers a.
    /// assert_eq!(Solver::new().count(&ours.build())?, 1);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an item is repeated or lies past this builder's last, or the problem has more than a
    /// million items or 50 million entries. The builder then stays as it was.
    pub fn option(&mut self, items: impl IntoIterator<Item = ItemId>) -> Result<OptionId, Error> {
        self.coloured_option(items.into_iter().map(|item| (item, None)))
    }

    /// Adds an option that may give its secondary items colours, which are any numbers.
    ///
    /// # Errors
    ///
    /// As for [`option`](Self::option), and if a primary item has a colour.
    pub fn coloured_option(
        &mut self,
        items: impl IntoIterator<Item = (ItemId, Option<u32>)>,
    ) -> Result<OptionId, Error> {
        self.attempts += 1;
        let (start, colours) = (self.problem.entries.len(), self.colours.len());
        let added = items.into_iter().try_for_each(|(item, colour)| self.entry(item, colour));
        if let Err(error) = added.and_then(|()| self.check_size()) {
            self.problem.entries.truncate(start);
            if self.colours.len() > colours {
                self.colours.retain(|_, number| *number as usize <= colours);
            }
            return Err(error);
        }
        self.problem.starts.push(self.problem.entries.len() as u32);
        let Problem { items, entries, starts, usable, has_colours, .. } = &mut self.problem;
        let own = entries[start..].iter().map(|entry| &items[entry.item.index()]);
        let option = OptionId(starts.len() as u32 - 2);
        if own.clone().any(|item| item.primary) && own.clone().all(|item| item.most > 0) {
            usable.push(option);
        }
        *has_colours = !self.colours.is_empty();
        Ok(option)
    }

    /// Adds an option whose colours are numbered as in an [`Entry`], where 0 is none.
    pub(crate) fn option_of_entries(
        &mut self,
        entries: impl Iterator<Item = (ItemId, u32)>,
    ) -> Result<OptionId, Error> {
        self.coloured_option(entries.map(|(item, colour)| (item, (colour > 0).then_some(colour))))
    }

    /// Sets the cost of an option, for [`Solutions::cheapest`](super::Solutions::cheapest). If no
    /// option is given one they all cost 1, and otherwise the rest cost 0.
    ///
    /// # Errors
    ///
    /// If the option lies past this builder's last, or the costs without their signs add up to more
    /// than 36 digits before the point. The builder then stays as it was.
    pub fn cost(&mut self, option: OptionId, cost: impl Into<Cost>) -> Result<(), Error> {
        match option.index() < self.problem.option_count() {
            true => self.problem.costs.set(option, cost.into()),
            false => Err(Error::ForeignOption),
        }
    }

    fn entry(&mut self, id: ItemId, colour: Option<u32>) -> Result<(), Error> {
        let item = self.problem.items.get(id.index()).ok_or(Error::ForeignItem)?;
        if std::mem::replace(&mut self.seen[id.index()], self.attempts) == self.attempts {
            return Err(Error::RepeatedItem(item.name.clone()));
        }
        if item.primary && colour.is_some() {
            return Err(Error::ColouredPrimary(item.name.clone()));
        }
        let next = self.colours.len() as u32 + 1;
        let colour = colour.map_or(0, |colour| *self.colours.entry(colour).or_insert(next));
        self.problem.entries.push(Entry { item: id, colour });
        Ok(())
    }

    fn check_size(&self) -> Result<(), Error> {
        if self.problem.items.len() > MAX_ITEMS {
            return Err(Error::TOO_MANY_ITEMS);
        }
        if self.problem.entries.len() + self.problem.starts.len() > MAX_ENTRIES {
            return Err(Error::TooLarge { what: "entries", limit: MAX_ENTRIES });
        }
        Ok(())
    }

    /// Names the items that are pieces, of which no option has two. A hint never changes an answer,
    /// and an item that this builder did not make is ignored.
    pub fn hint_pieces(&mut self, pieces: impl IntoIterator<Item = ItemId>) {
        self.problem.pieces = Some(pieces.into_iter().collect());
    }

    /// Finishes the problem.
    pub fn build(mut self) -> Problem {
        let items = self.problem.item_count();
        self.problem.pieces.iter_mut().for_each(|all| all.retain(|piece| piece.index() < items));
        self.problem
    }
}
