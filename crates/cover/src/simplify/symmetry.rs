//! Symmetries: permutations of the items that map the options onto themselves.
//!
//! The *orbit* of a solution, or of an option, is the set of its images under the symmetries.
//!
//! They are used in two ways.
//! - To count all solutions, one item that is covered exactly once is the *anchor*. It keeps one
//!   option from each orbit under its stabiliser, and a solution then stands for as many as that
//!   orbit has options.
//! - The number of orbits of solutions is the mean, over the symmetries, of the number of solutions
//!   that each one fixes (Burnside's lemma). Those are the solutions of a smaller problem, the
//!   *quotient*.

use std::collections::BTreeSet;
use std::mem::take;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Leaf;
use super::forest::Forest;
use crate::lists::Lists;
use crate::{Item, Monitor, OptionId, Problem};

/// By item and by option: its image.
pub(crate) struct Symmetry {
    items: Vec<usize>,
    options: Vec<OptionId>,
}

/// Symmetries of a problem, the identity first. Generators are enough for
/// [`anchors`](Self::anchors), but counting or listing orbits needs the whole group.
pub(crate) struct Group<'a> {
    problem: &'a Problem,
    monitor: &'a Monitor,
    pub members: Vec<Symmetry>,
}

/// One option of each orbit of an item's options.
pub(crate) struct Anchor {
    /// By option: the size of its orbit if it is kept, 0 for the item's other options, and `None`
    /// for an option without the item.
    pub weights: Vec<Option<u64>>,
}

/// The solutions that a symmetry leaves as they are, as those of a problem whose options are orbits.
pub(crate) struct Quotient {
    pub problem: Problem,
    /// An orbit may cover an item several times, which an option cannot express. Where the orbits
    /// of an item differ in this, `problem` has looser bounds, and its solutions have to be
    /// filtered. `bounds` has the true bounds of those items. `uses` has, by option, an index into
    /// `bounds` for each time that it covers one.
    pub bounds: Vec<(u32, u32)>,
    pub uses: Vec<Vec<u32>>,
}

impl<'a> Group<'a> {
    /// Keeps those of the permutations that are symmetries. See
    /// [`Solver::symmetries`](crate::Solver::symmetries) for their form.
    pub fn new(problem: &'a Problem, permutations: &[Vec<usize>], monitor: &'a Monitor) -> Self {
        let pace = monitor.pace();
        let (items, identity) = (problem.items(), Vec::from_iter(0..problem.item_count()));
        let image = |option: OptionId, permutation: &[usize]| {
            let own = problem.entries(option).iter();
            let mut entries =
                Vec::from_iter(own.map(|it| (permutation[it.item.index()], it.colour)));
            entries.sort_unstable();
            pace.step(16 * entries.len());
            entries
        };
        let kind = |item: &Item| (item.primary, item.least, item.most);
        let is_candidate = |&(images, options): &(&[usize], &[usize])| {
            (images != identity || !options.is_sorted())
                && is_permutation(images)
                && (options.is_empty()
                    || options.len() == problem.option_count() && is_permutation(options))
                && images.iter().zip(items).all(|(&image, item)| kind(&items[image]) == kind(item))
        };
        let others = permutations.iter().filter_map(|all| all.split_at_checked(items.len()));
        let others = Vec::from_iter(others.filter(is_candidate));
        // By default the k-th copy of an option is mapped to the k-th copy of its image. `numbers`
        // has each option's k.
        let (mut equals, mut numbers) = (FxHashMap::<_, Vec<OptionId>>::default(), Vec::new());
        for option in problem.options().filter(|_| !others.is_empty()) {
            let equals = equals.entry(image(option, &identity)).or_default();
            numbers.push(equals.len());
            equals.push(option);
        }
        let mut members = vec![Symmetry { items: identity, options: problem.options().collect() }];
        for (permutation, given) in others {
            let options = problem.options().map(|option| {
                let equals = equals.get(&image(option, permutation))?;
                match given.get(option.index()) {
                    Some(&given) => equals.iter().copied().find(|equal| equal.index() == given),
                    None => equals.get(numbers[option.index()]).copied(),
                }
            });
            if let Some(options) = options.collect() {
                members.push(Symmetry { items: permutation.to_vec(), options });
            }
        }
        let mut known = FxHashSet::default();
        members.retain(|member| known.insert((member.items.clone(), member.options.clone())));
        Group { problem, monitor, members }
    }

    /// The useful anchors, ordered by the share of their options that they keep, and then by the
    /// number. Those whose share is over one and a half times the best are left out. Each keeps the
    /// first option of every orbit.
    pub fn anchors(&self) -> impl Iterator<Item = Anchor> {
        let problem = self.problem;
        let orbits = self.orbits();
        let sizes = orbits.iter().map(|options| {
            (options.iter().filter(|&&(_, size)| size > 0).count() as u64, options.len() as u64)
        });
        let gains = sizes.enumerate().filter(|&(_, (kept, all))| kept < all);
        let mut gains =
            Vec::from_iter(gains.map(|(item, (kept, all))| (1000 * kept / all, kept, item)));
        gains.sort_unstable();
        let least = gains.first().map_or(0, |&(part, ..)| part);
        gains.retain(|&(part, ..)| 2 * part <= 3 * least);
        gains.into_iter().map(move |(.., item)| {
            let mut weights = vec![None; problem.option_count()];
            orbits[item]
                .iter()
                .for_each(|&(option, size)| weights[option as usize] = Some(size.into()));
            Anchor { weights }
        })
    }

    /// The options of each item that is covered exactly once. The first of each orbit under the
    /// item's stabiliser comes with the orbit's size, and the others with 0.
    ///
    /// Two options are in the same such orbit exactly if some symmetry maps the one's entry for the
    /// item onto the other's. So union-find on the entries needs only generators.
    fn orbits(&self) -> Lists<(u32, u32)> {
        let problem = self.problem;
        let mut starts = vec![0; problem.option_count()];
        let mut entries = Vec::new();
        for (option, _) in problem.usable(self.monitor).filter(|_| self.members.len() > 1) {
            starts[option.index()] = entries.len() as u32;
            entries.extend(problem.once_items(option).map(|item| (item, option.0)));
        }
        let (mut forest, mut numbers) = (Forest::new(entries.len()), vec![0; problem.item_count()]);
        for member in &self.members[1..] {
            for (option, _) in problem.usable(self.monitor) {
                let image = member.options[option.index()];
                for (number, item) in (starts[image.index()]..).zip(problem.once_items(image)) {
                    numbers[item as usize] = number;
                }
                for (number, item) in (starts[option.index()]..).zip(problem.once_items(option)) {
                    forest.join(number, numbers[member.items[item as usize]]);
                }
            }
        }
        let with_root = |(number, &(item, option))| (item, (option, forest.root(number)));
        let roots: Vec<(u32, (u32, u32))> = (0..).zip(&entries).map(with_root).collect();
        let mut sizes = vec![0; entries.len()];
        let with_sizes = |options: &[(u32, u32)]| {
            options.iter().for_each(|&(_, root)| sizes[root as usize] += 1);
            let sized =
                options.iter().map(|&(option, root)| (option, take(&mut sizes[root as usize])));
            Vec::from_iter(sized)
        };
        Lists::grouped(problem.item_count(), roots.iter().copied()).iter().map(with_sizes).collect()
    }

    /// Whether a solution, in ascending order, is the first of its orbit that has no dropped option.
    pub fn is_first(&self, solution: &[OptionId], is_dropped: impl Fn(OptionId) -> bool) -> bool {
        let mut image = Vec::with_capacity(solution.len());
        self.members.iter().all(|member| {
            image.clear();
            image.extend(solution.iter().map(|option| member.options[option.index()]));
            image.iter().any(|&option| is_dropped(option)) || {
                image.sort_unstable();
                *solution <= *image
            }
        })
    }

    /// The problem whose solutions are those that `symmetry` fixes. Such a solution covers all the
    /// items of a cycle alike, so the first item of each cycle stands for all.
    pub fn quotient(&self, symmetry: &Symmetry) -> Quotient {
        let items = self.problem.items();
        let is_first =
            |item: usize| cycle(item, |item| symmetry.items[item]).all(|other| item <= other);
        let is_first = Vec::from_iter((0..items.len()).map(is_first));
        // Each orbit that has no clash in it, as its items with their colours and how often it has them.
        let mut orbits = Vec::new();
        for (option, _) in self.problem.usable(self.monitor) {
            let orbit = cycle(option, |option| symmetry.options[option.index()]);
            let entries = orbit.clone().flat_map(|option| self.problem.entries(option));
            let mut entries = Vec::from_iter(entries.map(|it| (it.item.index(), it.colour)));
            entries.retain(|&(item, _)| is_first[item]);
            entries.sort_unstable();
            let runs = entries.chunk_by(|a, b| a == b);
            let uses = Vec::from_iter(runs.map(|same| (same[0].0, same[0].1, same.len() as u32)));
            let fits =
                uses.iter().all(|&(item, colour, times)| colour != 0 || times <= items[item].most)
                    && uses.windows(2).all(|two| two[0].0 != two[1].0);
            orbits.extend((fits && orbit.min() == Some(option)).then_some(uses));
        }
        // By item: the least and the most times that an orbit has it, and their sum.
        let mut times = vec![(u32::MAX, 1, 0u64); items.len()];
        for &(item, _, own) in orbits.iter().flatten().filter(|&&(item, ..)| items[item].primary) {
            times[item] =
                (times[item].0.min(own), times[item].1.max(own), times[item].2 + u64::from(own));
        }
        let (mut builder, mut bounds) = (Problem::builder(), Vec::new());
        let mut kept = |item: usize| {
            let (Item { primary, least, most, .. }, (fewest, greatest, sum)) =
                (items[item].clone(), times[item]);
            let is_loose = fewest < greatest && (least > 0 || u64::from(most) < sum);
            bounds.extend(is_loose.then_some((least, most)));
            let (least, most) = (least.div_ceil(greatest), most / fewest.min(greatest));
            let id = builder.item(Item { name: String::new(), primary, least, most });
            (id, is_loose.then(|| bounds.len() as u32 - 1))
        };
        let kept = Vec::from_iter((0..items.len()).map(|item| is_first[item].then(|| kept(item))));
        let mut uses = Vec::new();
        for orbit in &orbits {
            let entries = orbit
                .iter()
                .filter_map(|&(item, colour, times)| Some((kept[item]?, colour, times)));
            let coloured = entries.clone().map(|((item, _), colour, _)| (item, colour));
            builder.option_of_entries(coloured).expect("an orbit is no larger than its options");
            let loose = entries.filter_map(|((_, at), _, times)| Some(vec![at?; times as usize]));
            uses.push(loose.flatten().collect());
        }
        Quotient { problem: builder.build(), bounds, uses }
    }
}

impl Anchor {
    /// The sizes that its orbits have.
    pub fn sizes(&self) -> BTreeSet<u64> {
        self.weights.iter().flatten().copied().filter(|&weight| weight > 0).collect()
    }

    /// The number of its item's options, divided by the number that are kept.
    pub fn gain(&self) -> f64 {
        let weights = self.weights.iter().flatten();
        weights.clone().count() as f64 / weights.filter(|&&weight| weight > 0).count() as f64
    }

    /// The leaf of the solutions that cover the anchor by a kept option whose weight is `wanted`.
    pub fn leaf<'a>(
        &self,
        problem: &'a Problem,
        wanted: impl Fn(u64) -> bool,
        monitor: &Monitor,
    ) -> Option<Leaf<'a>> {
        let is_kept = |option: &OptionId| {
            self.weights[option.index()].is_none_or(|weight| weight > 0 && wanted(weight))
        };
        Leaf::only(problem, &Vec::from_iter(problem.options().filter(is_kept)), monitor)
    }
}

/// `start` and its images, up to the one that leads back to it.
fn cycle<T: Copy + PartialEq>(
    start: T,
    image: impl Fn(T) -> T + Clone,
) -> impl Iterator<Item = T> + Clone {
    std::iter::successors(Some(start), move |&member| {
        Some(image(member)).filter(|&next| next != start)
    })
}

fn is_permutation(images: &[usize]) -> bool {
    let mut sorted = images.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..images.len())
}
