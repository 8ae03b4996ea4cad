//! Solutions by their ranks, which are the same for every search.
//!
//! Ranks belong to a part's first layout, and where it has none, to the order of its options. A seed
//! keeps its meaning only as long as simplifying and that layout stay as they are.

use std::ops::ControlFlow::Continue;
use std::sync::Mutex;

use super::portfolio::{self, MemberId, Question, Setup};
use super::thresholds::*;
use super::{Part, Settings};
use crate::search::layout::Layout;
use crate::search::member::Style;
use crate::search::{Sink, Visitor};
use crate::solutions::{Prefixes, Ranked, Ranks, Wanted};
use crate::{Error, Graph, locked};

impl Part<'_> {
    /// One graph of all the solutions answers at once. Anything less takes several passes.
    pub fn ranked(&self, settings: Settings, ranks: Ranks) -> Result<Ranked, Error> {
        if let Some(ranked) = self.ask_kept(|graph| graph.ranked(ranks)) {
            return Ok(ranked);
        }
        let setup = Setup::new(settings.given(self.problem()));
        let by_number = || (0..self.problem().option_count() as u32).collect();
        let places = setup.layout().map_or_else(by_number, Layout::places_of_options);
        let share = self.beside_graphs(settings).memory.max(LEAST_MEMORY) / PREFIX_MEMORY_SHARE;
        let rest = self
            .beside_graphs(Settings { memory: settings.memory.saturating_sub(share), ..settings });
        let (mut wanted, mut first) = (Vec::new(), None::<(MemberId, _)>);
        while first.is_none() || !wanted.iter().all(Wanted::is_found) {
            let bytes = if first.is_none() {
                FIRST_PREFIX_BYTES.min(share / 3)
            } else {
                PREFIX_BYTES.min(share)
            };
            let prefixes =
                MemberId::all().map(|_| Mutex::new(Prefixes::new(&places, &wanted, bytes)));
            let whole = Mutex::new(None);
            let ask = |prefixes: &Mutex<Prefixes>, graph: Graph| match graph.is_whole
                && first.is_none()
            {
                true => {
                    *locked(&whole) = Some(graph.ranked(ranks)?);
                    self.keep(graph, settings);
                    Ok(())
                }
                false => locked(prefixes).add_graph(&graph),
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
            let only = first.as_ref().map(|first| first.0);
            let question = Question { only, keeps_layout: true, ..Question::new(sinks) };
            let member = portfolio::finish(&setup, rest, question)?;
            if let Some(ranked) = locked(&whole).take() {
                return Ok(ranked);
            }
            let prefixes = std::mem::replace(
                &mut *locked(&prefixes[member.index()]),
                Prefixes::new(&places, &[], 0),
            );
            if first.is_none() {
                let total = prefixes.total();
                wanted.extend(
                    (!total.is_zero())
                        .then(|| ranks(&total))
                        .into_iter()
                        .flatten()
                        .map(Wanted::new),
                );
                first = Some((member, total));
            }
            prefixes.extend(&mut wanted);
        }
        let total = first.map(|first| first.1).unwrap_or_default();
        Ok((total, wanted.into_iter().map(Wanted::into_options).collect()))
    }
}
