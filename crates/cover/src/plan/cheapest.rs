//! The cheapest solutions of a part: branch and bound, taking turns with a portfolio that searches
//! all solutions.
//!
//! The portfolio gets only the options that their reduced costs have not ruled out, and starts
//! again when far fewer are left. Both add what they find to one list. So the portfolio's solutions
//! give branch and bound an upper bound, and its lower bound can prove them the cheapest.
//!
//! Which of several equally cheap solutions is found depends on which search ends first. To make
//! that repeatable, everything runs on one thread, whatever the engine.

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
    /// Puts the part's cheapest solutions into `best`. `costs` is indexed by the part's options.
    /// `tell` is called with the list and a lower bound as they improve.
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
        // Gives branch and bound a turn, and returns whether the list is then proved optimal.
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
        // Plans a round: the total work at which the portfolio pauses, and the work that branch and
        // bound then gets.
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
                    // The first batches of a sweep are its quickest, so their forecast is far too low.
                    let outlook =
                        if portfolio.is_in_batches() { f64::INFINITY } else { portfolio.outlook() };
                    (until, bound_turn) = round(&bounded, portfolio.work, outlook);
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
