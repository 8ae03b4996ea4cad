//! The cheapest solutions of a part: branch and bound, between the turns of a portfolio that meets them all.
//!
//! The portfolio has only the options that the bound leaves, and starts again when those have become
//! far fewer. Both offer what they find to one list, so the portfolio also gives the bound a ceiling,
//! and the bound can prove the portfolio's first solution the cheapest.
//!
//! Which of several equal solutions is found depends on which search ends first. So that this is
//! always the same, all runs on one thread, whatever the engine.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;

use super::portfolio::{self, Ended, MemberId, Portfolio, Question, Setup};
use super::thresholds::*;
use super::{Part, Settings};
use crate::search::Sink;
use crate::search::bounded::{Bounded, MOST_ROWS};
use crate::simplify::Leaf;
use crate::solutions::{Best, Price};
use crate::{Engine, Error, Graph, OptionId, locked};

/// Why the search for the cheapest leaves a portfolio.
enum Exit {
    Proved,
    FewerOptions,
}

impl Part<'_> {
    /// `costs` are by the part's options. `tell` hears of the list as it improves, and of a bound below it.
    pub fn cheapest(
        &self,
        settings: Settings,
        costs: &[i128],
        best: &Mutex<Best>,
        tell: &dyn Fn(&Best, i128),
    ) -> Result<(), Error> {
        let price = |option: OptionId| Price::of(option, costs[option.index()]);
        if self.ask_kept(|graph| graph.add_cheapest(price, &mut locked(best))).is_some() {
            return Ok(());
        }
        let settings =
            Settings { engine: Engine::Auto, threads: 1, ..self.beside_graphs(settings) };
        let mut bounded = Bounded::new(self.problem(), costs, MOST_ROWS, settings.monitor);
        // Gives the bound a turn, and tells whether the list is then proved.
        let bound = |bounded: &mut Bounded, work: u64| {
            let best = &mut *locked(best);
            let ended =
                settings.monitor.catch(|| bounded.resume(work.clamp(TURNS.0, TURNS.1), best));
            settings.monitor.set_method("branch and bound");
            tell(best, bounded.floor());
            ended.map(|()| bounded.proves(best))
        };
        while bounded.work() < bounded_head_start(self.problem()) {
            if bound(&mut bounded, BOUNDED_TURN)? {
                return Ok(());
            }
        }
        // The work up to which the portfolio goes on, and the work that the bound then gets.
        let round = |bounded: &Bounded, work: u64, outlook: f64| {
            let all = bounded.work() + work;
            let share = portfolio_share(locked(best).bar().is_some(), outlook / all as f64);
            let turn = (all / TURN_SHARE).min(TURNS.1) as f64;
            (work + (share * turn) as u64, ((1.0 - share) * turn) as u64)
        };
        loop {
            let hopefuls = Vec::from_iter(bounded.hopefuls(&locked(best)));
            let Some(leaf) = Leaf::only(self.problem(), &hopefuls, settings.monitor) else {
                return Ok(());
            };
            let ask = |graph: Graph| leaf.restore(graph).add_cheapest(price, &mut locked(best));
            let (mut until, mut bound_turn) = round(&bounded, 0, f64::INFINITY);
            let sinks = MemberId::all().map(|_| Sink::Graphs(&ask));
            let question = Question { longest_turn: until.max(TURNS.0), ..Question::new(sinks) };
            let review = |portfolio: &mut Portfolio| {
                if !portfolio.is_over()
                    && (portfolio.work >= until || bounded.proves(&locked(best)))
                {
                    if bound(&mut bounded, bound_turn) == Ok(true) {
                        return Break(Exit::Proved);
                    }
                    let left = bounded.hopefuls(&locked(best)).count();
                    if RESTART_SHARE * (left as f64) < hopefuls.len() as f64 {
                        return Break(Exit::FewerOptions);
                    }
                    (until, bound_turn) = round(&bounded, portfolio.work, portfolio.outlook());
                }
                portfolio.question.longest_turn = until.saturating_sub(portfolio.work).max(TURNS.0);
                Continue(())
            };
            let setup = Setup::new(settings.given(leaf.problem()));
            let ended = portfolio::run(&setup, settings, question, review)?;
            if !matches!(ended, Ended::Left(Exit::FewerOptions)) {
                return Ok(());
            }
        }
    }
}
