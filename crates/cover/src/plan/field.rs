//! The searches that may run on a problem, each set up only when it is needed.

use std::cell::OnceCell;

use rayon::prelude::*;

use super::thresholds::*;
use crate::search::dlx::Dlx;
use crate::search::dlx_rs::DlxRs;
use crate::search::layout::Layout;
use crate::search::tree::{Tree, Walk};
use crate::search::weighted::Weighted;
use crate::search::{Job, Search, live, sweep};
use crate::{Engine, Error, Monitor, Problem};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Sweep,
    Tree,
    Weighted,
}

pub(super) const ROLES: [Role; 3] = [Role::Sweep, Role::Tree, Role::Weighted];

/// A tree, and its name in reports.
pub(super) type Named<'a> = (&'static str, Box<dyn Tree + 'a>);

pub(super) struct Field<'a> {
    problem: &'a Problem,
    engine: Engine,
    layout: OnceCell<Option<Layout>>,
    tree: OnceCell<Result<Named<'a>, Error>>,
    weighted: Weighted<'a>,
    monitor: &'a Monitor,
}

impl<'a> Field<'a> {
    pub fn new(problem: &'a Problem, engine: Engine, monitor: &'a Monitor) -> Self {
        let weighted = Weighted { problem, monitor };
        Field { problem, engine, layout: OnceCell::new(), tree: OnceCell::new(), weighted, monitor }
    }

    #[must_use]
    pub fn with_layout(self, layout: Option<Layout>) -> Self {
        Field { layout: layout.map_or_else(OnceCell::new, |layout| Some(layout).into()), ..self }
    }

    #[must_use]
    pub fn with_tree(self, tree: Named<'a>) -> Self {
        Field { tree: Ok(tree).into(), ..self }
    }

    /// The searches in the order of their entry, each with the work after which it may enter.
    pub fn entries(&self, a_few_will_do: bool) -> Vec<(Role, u64)> {
        let factor = if a_few_will_do { ENTRY_FOR_A_FEW } else { ENTRY_FOR_ALL };
        let after = |role| (role, (factor * self.fee(role) as f64) as u64);
        let has_tree = self.tree.get().is_some();
        match self.engine {
            Engine::Sweep if !has_tree => vec![(Role::Sweep, 0)],
            Engine::Sweep | Engine::Dlx | Engine::DlxRs => vec![(Role::Tree, 0)],
            Engine::Auto if self.problem.hinted_pieces().is_some() && !has_tree => {
                let roles = &ROLES[..if a_few_will_do { 3 } else { 2 }];
                roles.iter().map(|&role| (role, HEAD_START)).collect()
            }
            Engine::Auto if !a_few_will_do && !has_tree && must_merge(self.problem) => {
                ROLES.map(|role| (role, HEAD_START)).into()
            }
            Engine::Auto => [Role::Tree, Role::Weighted, Role::Sweep].map(after).into(),
        }
    }

    pub fn fee(&self, role: Role) -> u64 {
        if role == Role::Sweep { layout_fee(self.problem) } else { tree_fee(self.problem) }
    }

    /// None if the problem is too wide.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout
            .get_or_init(|| Layout::new(self.problem, sweep::MAX_BITS, self.monitor))
            .as_ref()
    }

    /// The tree that always takes the item with the fewest options.
    pub fn fewest_first(
        problem: &'a Problem,
        engine: Engine,
        monitor: &Monitor,
    ) -> Result<Named<'a>, Error> {
        let links = || -> Named { ("dancing links", Box::new(Dlx(problem))) };
        Ok(match engine {
            Engine::DlxRs => {
                let adapter = DlxRs::new(problem, monitor)
                    .map_err(|what| Error::Unsupported { engine: "dlx-rs", what })?;
                ("the dlx-rs crate", Box::new(adapter))
            }
            Engine::Dlx => links(),
            Engine::Auto | Engine::Sweep => {
                live::new(problem, monitor).map_or_else(links, |tree| ("live options", tree))
            }
        })
    }

    /// A search, and its name in reports.
    pub fn start<'s>(
        &'s self,
        role: Role,
        job: Job<'s>,
    ) -> Result<(&'static str, Box<dyn Search + 's>), Error> {
        match role {
            Role::Sweep => match self.layout().and_then(|layout| sweep::new(layout, job)) {
                Some(sweep) => Ok(("sweep", sweep)),
                None => Err(Error::Unsupported {
                    engine: "sweep",
                    what: "so many unfinished items at once",
                }),
            },
            Role::Tree => {
                let tree = self
                    .tree
                    .get_or_init(|| Self::fewest_first(self.problem, self.engine, self.monitor));
                let (method, tree) = tree.as_ref().map_err(Error::clone)?;
                Ok((method, Box::new(Walk::new(&**tree, job))))
            }
            Role::Weighted => Ok(("weighted search", Box::new(Walk::new(&self.weighted, job)))),
        }
    }

    /// A layout that samples show to be clearly better than the one in use.
    pub fn better_layout(&self) -> Option<Layout> {
        let current = self.layout()?;
        let mut rivals: Vec<Layout> =
            current.alternatives(self.problem).take(REORDER_ROUNDS[0].0).collect();
        for (kept, hops) in REORDER_ROUNDS {
            rivals.truncate(kept);
            let rate = |layout: &Layout| {
                sweep::unmerged_hops(layout, hops).map_or(f64::INFINITY, |hops| hops as f64)
            };
            let mut ratings: Vec<f64> = rivals.par_iter().chain([current]).map(rate).collect();
            let tells = |hops: &f64| *hops < REORDER_MERGING * current.most_states;
            let bar = ratings.pop().filter(tells)? / REORDER_GAIN;
            let mut rated: Vec<_> =
                ratings.into_iter().zip(rivals).filter(|(rating, _)| *rating < bar).collect();
            rated.sort_by(|a, b| a.0.total_cmp(&b.0));
            rivals = rated.into_iter().map(|(_, layout)| layout).collect();
        }
        rivals.into_iter().next()
    }
}
