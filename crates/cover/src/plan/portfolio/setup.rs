//! The trees and layouts that the members search, each made only when it is needed.

use std::cell::OnceCell;

use rayon::prelude::*;

use super::{Each, MemberId};
use crate::checkpoint::Order;
use crate::plan::thresholds::*;
use crate::search::layout::Layout;
use crate::search::member::{Given, Named, Start, Style};
use crate::search::tree::{Tree, Walk};
use crate::search::{Job, MEMBERS, Search, lay_out, sweep};
use crate::solutions::Whole;
use crate::{Error, Technique};

type MakeTree<'a> = Box<dyn Fn() -> Result<Named<dyn Tree + 'a>, Error> + 'a>;

pub(in crate::plan) struct Setup<'a> {
    pub given: Given<'a>,
    /// The tree of the member that backtracks and its fee, if the asker chooses it.
    fixed_tree: Option<(MakeTree<'a>, u64)>,
    trees: Each<OnceCell<Result<Named<dyn Tree + 'a>, Error>>>,
    first_layout: OnceCell<Option<Layout>>,
    better_layout: OnceCell<Layout>,
}

impl<'a> Setup<'a> {
    pub fn new(given: Given<'a>) -> Self {
        let (trees, first_layout, better_layout) = Default::default();
        Setup { given, fixed_tree: None, trees, first_layout, better_layout }
    }

    /// With a tree whose solutions are to come first and in its order.
    pub fn with_tree(given: Given<'a>, make: MakeTree<'a>, fee: u64) -> Self {
        Setup { fixed_tree: Some((make, fee)), ..Self::new(given) }
    }

    /// With the layout in this order, or none if that cannot be.
    pub fn in_order(given: Given<'a>, order: &Order) -> Self {
        Setup {
            first_layout: Layout::again(given.problem, order, given.switches, given.monitor).into(),
            ..Self::new(given)
        }
    }

    pub fn has_fixed_tree(&self) -> bool {
        self.fixed_tree.is_some()
    }

    fn fixed_tree_of(&self, member: MemberId) -> Option<&(MakeTree<'a>, u64)> {
        self.fixed_tree.as_ref().filter(|_| member.style() == Style::Backtracking)
    }

    pub fn fee(&self, member: MemberId) -> u64 {
        (MEMBERS[member.0].fee)(self.given.problem)
            + self.fixed_tree_of(member).map_or(0, |fixed| fixed.1)
    }

    pub fn promise(&self, member: MemberId) -> f64 {
        (MEMBERS[member.0].promise)(self.given.problem)
    }

    /// None if the problem is too wide.
    pub fn layout(&self) -> Option<&Layout> {
        self.better_layout.get().or(self.first_layout.get_or_init(|| lay_out(self.given)).as_ref())
    }

    pub fn start<'s>(
        &'s self,
        member: MemberId,
        job: Job<'s>,
    ) -> Result<Named<dyn Search + 's>, Error> {
        match MEMBERS[member.0].start {
            Start::Alone(start) => start(self.given, job).ok_or(Error::TooLong),
            Start::OnLayout(start) => start(job, self.layout()),
            Start::Tree(make) => {
                let make = || {
                    self.fixed_tree_of(member).map_or_else(|| make(self.given), |fixed| fixed.0())
                };
                let tree = self.trees[member.0].get_or_init(make);
                let (method, tree) = tree.as_ref().map_err(Error::clone)?;
                Ok((method, Box::new(Walk::new(&**tree, job))))
            }
        }
    }

    /// Changes to a clearly narrower layout, with these `ranks`, if a beam search finds one in `effort` work.
    /// Before that, `probing` work shows how the states grow.
    pub fn narrow_layout(&self, probing: u64, effort: u64, ranks: Option<Whole>) -> bool {
        let narrower = || {
            let current = self.layout().filter(|layout| layout.most_states > NARROW_STATES)?;
            let seen = sweep::widest_layer(current, probing)?;
            let mut narrower = current.narrower(self.given.problem, seen, effort)?;
            narrower.ranks = ranks;
            Some(narrower)
        };
        self.given.switches.allow(Technique::Narrowing)
            && self.better_layout.get().is_none()
            && narrower().is_some_and(|it| self.better_layout.set(it).is_ok())
    }

    /// Changes to a layout that samples show to be clearly better, if there is one.
    pub fn improve_layout(&self) -> bool {
        self.best_alternative().is_some_and(|layout| self.better_layout.set(layout).is_ok())
    }

    fn best_alternative(&self) -> Option<Layout> {
        let current = self.layout()?;
        let alternatives = current.alternatives(self.given.problem);
        let mut rivals = Vec::from_iter(alternatives.take(REORDER_ROUNDS[0].0));
        for (round, (kept, transitions)) in (1..).zip(REORDER_ROUNDS) {
            rivals.truncate(kept);
            let rate = |layout: &Layout| {
                sweep::unmerged_transitions(layout, transitions)
                    .map_or(f64::INFINITY, |all| all as f64)
            };
            let mut ratings: Vec<f64> = rivals.par_iter().chain([current]).map(rate).collect();
            let tells = |rating: &f64| *rating < REORDER_MERGING * current.most_states;
            let bar = ratings.pop().filter(tells)?;
            // The first samples are too rough to rule a rival out by themselves.
            let bar =
                if round < REORDER_ROUNDS.len() { bar * REORDER_DOUBT } else { bar / REORDER_GAIN };
            let mut rated: Vec<_> =
                ratings.into_iter().zip(rivals).filter(|(rating, _)| *rating < bar).collect();
            rated.sort_by(|a, b| a.0.total_cmp(&b.0));
            rivals = rated.into_iter().map(|(_, layout)| layout).collect();
        }
        rivals.into_iter().next()
    }
}
