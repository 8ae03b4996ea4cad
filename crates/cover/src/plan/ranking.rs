//! Finding solutions by their *ranks*: their positions in an order that is the same for every
//! search. A uniform draw is the solution of a random rank.
//!
//! If a part is shaped like a tree, the order is that of its graph of sums and products. Otherwise
//! it is that of the sweep's first layout, or of a narrower one; or, if there is none, of the options'
//! numbers. The problem alone decides which. A seed keeps its meaning only as long as simplifying and
//! these orders stay as they are.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Mutex, OnceLock};

use super::portfolio::{MemberId, Question, Setup};
use super::thresholds::*;
use super::{Part, Settings};
use crate::search::layout::Layout;
use crate::search::member::Style;
use crate::search::products::Products;
use crate::search::{Job, Search, Sink, Status, Visitor};
use crate::solutions::{Prefixes, Ranked, Ranks, Wanted, Whole};
use crate::{Count, Error, Graph, Monitor, NoRoom, OptionId, Problem, Technique, locked};

impl Part<'_> {
    /// The graph of sums and products, if it is to define the ranks. That depends only on the
    /// problem, unless the graph does not fit in memory, which is then reported to the monitor.
    fn products(&self, setup: &Setup, settings: Settings) -> Result<Option<Graph>, Error> {
        let problem = self.problem();
        let graph = Mutex::new(None);
        let keep = |whole| {
            *locked(&graph) = Some(whole);
            Ok(())
        };
        let job = Job { sink: Sink::Graphs(&keep), ..self.beside_graphs(settings).job() };
        let is_tried =
            problem.item_count() > RANKED_ITEMS && settings.switches.allow(Technique::Products);
        let Some(mut search) = is_tried.then(|| Products::new(setup.given, job)).flatten() else {
            return Ok(None);
        };
        let is_suited = |estimate: f64| {
            let for_the_sweep =
                || setup.layout().map_or(f64::MAX, |layout| RANKED_WORK.1 * layout.most_states);
            estimate < RANKED_WORK.0 * problem.entry_count() as f64
                || (estimate..f64::INFINITY).contains(&for_the_sweep())
        };
        if !(is_suited(search.bound()) || search.plan() && is_suited(search.bound())) {
            return Ok(None);
        }
        match search.resume(RANKED_WORK.2) {
            Status::Done => settings.monitor.set_method("sums and products"),
            Status::Spent => settings.monitor.mention(Monitor::OTHER_DRAWS),
            _ => {}
        }
        settings.spend(search.work())?;
        Ok(locked(&graph).take())
    }

    /// The number of solutions, and the solutions of the ranks that `ranks` picks given that
    /// number.
    ///
    /// A graph of all the solutions answers at once. Otherwise the search runs several times. Each
    /// pass counts the solutions by their next options, and so lengthens the known prefix of each
    /// wanted one.
    pub fn ranked(&self, settings: Settings, ranks: Ranks) -> Result<Ranked, Error> {
        let (setup, drawn) = (Setup::new(settings.given(self.problem())), OnceLock::new());
        let ranks = &|total: &Count| drawn.get_or_init(|| ranks(total)).clone();
        let kept = |order| {
            self.ask_kept(|graph| {
                if graph.whole == Some(order) { graph.ranked(ranks) } else { Err(NoRoom) }
            })
        };
        if let Some(ranked) = self.order.get().and_then(|&order| kept(order)) {
            return Ok(ranked);
        } else if self.order.get().is_none_or(|&order| order == Whole::Products)
            && let Some(graph) = self.products(&setup, settings)?
        {
            let ranked = graph.ranked(ranks).expect("the graph may take any memory");
            self.order.get_or_init(|| Whole::Products);
            self.keep(graph, settings);
            return Ok(ranked);
        }
        let narrower = Whole::NarrowerLayout;
        let is_narrowed =
            setup.narrow_layout(NARROW_FOR_RANKS.0, NARROW_FOR_RANKS.1, Some(narrower));
        let order = if is_narrowed { narrower } else { Whole::FirstLayout };
        if let Some(ranked) = kept(*self.order.get_or_init(|| order)) {
            return Ok(ranked);
        }
        let by_number = || (0..self.problem().option_count() as u32).collect();
        let places = setup.layout().map_or_else(by_number, Layout::places_of_options);
        let share = self.beside_graphs(settings).memory.max(LEAST_MEMORY) / PREFIX_MEMORY_SHARE;
        let rest = self
            .beside_graphs(Settings { memory: settings.memory.saturating_sub(share), ..settings });
        let (mut wanted, mut first) = (Vec::new(), None::<(MemberId, _)>);
        while first.is_none() || !wanted.iter().all(Wanted::is_found) {
            let bytes = match first {
                None => FIRST_PREFIX_BYTES.min(share / 3),
                Some(_) => PREFIX_BYTES.min(share),
            };
            let prefixes =
                MemberId::all().map(|_| Mutex::new(Prefixes::new(&places, &wanted, bytes)));
            let whole = Mutex::new(None);
            let ask = |prefixes: &Mutex<Prefixes>, graph: Graph| {
                if graph.whole.is_none() || first.is_some() {
                    return locked(prefixes).add_graph(&graph);
                }
                *locked(&whole) = Some(graph.ranked(ranks)?);
                self.keep(graph, settings);
                Ok(())
            };
            let asks = prefixes.each_ref().map(|prefixes| |graph| ask(prefixes, graph));
            let lenders = prefixes.each_ref().map(|prefixes| {
                |work: &mut dyn FnMut(Visitor)| {
                    work(&mut |solution| {
                        locked(prefixes).add_solution(solution);
                        Continue(())
                    })
                }
            });
            let sinks = MemberId::all().map(|member| match member.style() {
                Style::Merging => Sink::Graphs(&asks[member.index()]),
                _ => Sink::Each(&lenders[member.index()]),
            });
            let members = MemberId::all().map(|member| {
                first.as_ref().map_or(member.style() != Style::Factoring, |first| first.0 == member)
            });
            let question = Question { members, keeps_layout: true, ..Question::new(sinks) };
            let member = match self.finish_or_slice(&setup, rest, share, question)? {
                Continue(member) => member,
                Break(None) => continue,
                Break(Some(mut slices)) => return Ok(slices.ranked(ranks)),
            };
            if let Some(ranked) = locked(&whole).take() {
                return Ok(ranked);
            }
            let empty = Prefixes::new(&places, &[], 0);
            let prefixes = std::mem::replace(&mut *locked(&prefixes[member.index()]), empty);
            if first.is_none() {
                let total = prefixes.total();
                if !total.is_zero() {
                    wanted.extend(ranks(&total).into_iter().map(Wanted::new));
                }
                first = Some((member, total));
            }
            prefixes.extend(&mut wanted);
        }
        let total = first.map(|first| first.1).unwrap_or_default();
        Ok((total, wanted.into_iter().map(Wanted::into_options).collect()))
    }
}

/// The options in the order of the sweep's layout, or in their own if there is none.
pub(crate) fn narrow_order(problem: &Problem, settings: Settings) -> Vec<OptionId> {
    let (mut options, setup) =
        (Vec::from_iter(problem.options()), Setup::new(settings.given(problem)));
    if problem.has_starved_item(settings.monitor) {
        return options;
    }
    setup.narrow_layout(NARROW_FOR_RANKS.0, NARROW_FOR_RANKS.1, None);
    if let Some(layout) = setup.layout() {
        let places = layout.places_of_options();
        options.sort_by_key(|option| places[option.index()]);
    }
    options
}
