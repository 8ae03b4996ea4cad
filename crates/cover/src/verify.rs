//! Counting again with the checker, which shares no search code with the engine.

use std::collections::BTreeMap;

use dlx_checker::{Bounds, Limits, Row};

use crate::{Count, Error, OptionId, Problem, Solver};

impl Solver {
    /// Checks a count by a second method: plain Algorithm X with equal subproblems merged, on one thread.
    ///
    /// ```
    /// use dlx_cover::{Error, Problem, Solver};
    ///
    /// let (problem, solver): (Problem, _) = ("a b \n a \n b \n a b".parse()?, Solver::new());
    /// solver.verify(&problem, &solver.count(&problem)?)?;
    /// assert!(matches!(solver.verify(&problem, &3u64.into()), Err(Error::Disagreement { .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the two differ, the problem is too wide for the checker or for the memory, or it is cancelled.
    pub fn verify(&self, problem: &Problem, count: &Count) -> Result<(), Error> {
        count.agrees_with(self.recount(problem, |_| None)?.get(&Vec::new()))
    }

    /// Counts with the checker. Solutions are grouped by the sorted list of their options' marks,
    /// and no count is 0.
    pub fn recount(
        &self,
        problem: &Problem,
        mark: impl Fn(OptionId) -> Option<u32>,
    ) -> Result<BTreeMap<Vec<u32>, Count>, Error> {
        let mut order = self.narrow_order(problem)?;
        order.retain(|&option| problem.has_primary(option));
        // The order is only a hint, so it must not lose an option or repeat one.
        let mut sorted = order.clone();
        sorted.sort_unstable();
        assert!(
            sorted.into_iter().eq(problem.options().filter(|&option| problem.has_primary(option)))
        );

        let items = Vec::from_iter(
            problem.items().iter().map(|item| Bounds { least: item.least, most: item.most }),
        );
        let row = |option| {
            let entries = problem.entries(option).iter().map(|it| (it.item.index(), it.colour));
            Row { entries: entries.collect(), mark: mark(option) }
        };
        let must_stop = |share: f64| {
            self.watcher().set_progress(share);
            self.watcher().is_due(1)
        };
        let limits = Limits { memory: self.memory(), must_stop: &must_stop };
        match dlx_checker::tally(&items, &Vec::from_iter(order.into_iter().map(row)), limits) {
            Ok(tally) => Ok(tally
                .into_iter()
                .map(|(marks, count)| (marks, Count::from_big(count)))
                .collect()),
            Err(dlx_checker::Error::Stopped) => Err(Error::Cancelled),
            Err(dlx_checker::Error::NoRoom) => {
                Err(Error::Unchecked("its subproblems do not fit in the memory limit"))
            }
            Err(dlx_checker::Error::TooWide) => {
                Err(Error::Unchecked("too many items are unfinished at once"))
            }
        }
    }
}

impl Count {
    /// Compares this count with an entry of a [`recount`](Solver::recount), where a missing entry
    /// means 0.
    pub fn agrees_with(&self, checked: Option<&Count>) -> Result<(), Error> {
        match checked.cloned().unwrap_or_default() {
            checked if checked == *self => Ok(()),
            checked => Err(Error::Disagreement { counted: self.clone(), checked }),
        }
    }
}
