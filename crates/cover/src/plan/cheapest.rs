//! The cheapest solutions of a part: the bounded search, beside a race to meet them all.
//!
//! The race has only the options that the bound leaves, and starts again when those have become far
//! fewer. Both offer what they find to one list, so the race also gives the bound a ceiling, and the
//! bound can prove the race's first solution the cheapest.
//!
//! Which of several equal solutions is found depends on which search ends first. So that this is
//! always the same, all runs on one thread, whatever the engine.

use std::sync::Mutex;

use super::thresholds::*;
use super::{Part, Race, Settings};
use crate::search::bounded::{Bounded, MOST_ROWS};
use crate::search::{Sink, Status};
use crate::simplify::Leaf;
use crate::solutions::{Best, Price};
use crate::{Engine, Error, Graph, OptionId, locked};

impl Part<'_> {
    /// `costs` are by the part's options. `tell` hears of the list as it improves.
    pub fn cheapest(
        &self,
        settings: Settings,
        costs: &[i128],
        best: &Mutex<Best>,
        tell: &dyn Fn(&Best),
    ) -> Result<(), Error> {
        let price = |option: OptionId| Price::of(option, costs[option.index()]);
        if self.ask_kept(|graph| graph.add_cheapest(price, &mut locked(best))).is_some() {
            return Ok(());
        }
        let settings =
            Settings { engine: Engine::Auto, threads: 1, ..self.beside_graphs(settings) };
        let mut bounded = Bounded::new(self.problem(), costs, MOST_ROWS, settings.monitor);
        let bound = |bounded: &mut Bounded, work: u64| {
            let best = &mut *locked(best);
            let ended =
                settings.monitor.catch(|| bounded.resume(work.clamp(TURNS.0, TURNS.1), best));
            settings.monitor.set_method("branch and bound");
            tell(best);
            ended.map(|()| bounded.proves(best))
        };
        while bounded.work() < bounded_head_start(self.problem()) {
            if bound(&mut bounded, BOUNDED_TURN)? {
                return Ok(());
            }
        }
        loop {
            let hopefuls = Vec::from_iter(bounded.hopefuls(&locked(best)));
            let Some(leaf) = Leaf::only(self.problem(), &hopefuls, settings.monitor) else {
                return Ok(());
            };
            let ask = |graph: Graph| leaf.restore(graph).add_cheapest(price, &mut locked(best));
            let field = settings.field(leaf.problem());
            let mut race = Race::new(&field, settings, [Sink::Graphs(&ask); 3], u64::MAX);
            while RESTART_SHARE * bounded.hopefuls(&locked(best)).count() as f64
                >= hopefuls.len() as f64
            {
                let (turn, has_enough) =
                    ((bounded.work() + race.work) / TURN_SHARE, locked(best).bar().is_some());
                let share =
                    race_share(has_enough, race.outlook() / (bounded.work() + race.work) as f64);
                let goal = race.work + (share * turn.min(TURNS.1) as f64) as u64;
                while race.work < goal {
                    if race.turn(TURNS.0.max(goal - race.work))?.status != Status::Paused {
                        return Ok(());
                    }
                    if bounded.proves(&locked(best)) {
                        break;
                    }
                }
                if bound(&mut bounded, ((1.0 - share) * turn.min(TURNS.1) as f64) as u64)? {
                    return Ok(());
                }
            }
        }
    }
}
