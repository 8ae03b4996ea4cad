//! An independent part of a problem, which is asked several questions and keeps its graph for them.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::count_all;
use super::portfolio::{self, Ended, MemberId, Portfolio, Question, Setup};
use super::settings::{Prepared, Settings};
use super::thresholds::*;
use crate::search::{Sink, sweep};
use crate::simplify::Leaf;
use crate::solutions::{Edges, Slices, Whole};
use crate::{Count, Engine, Error, Graph, NoRoom, Problem, Technique, locked};

pub(crate) struct Part<'a> {
    pub leaf: Leaf<'a>,
    graph: OnceLock<Graph>,
    /// The bytes in the graphs of all the parts.
    kept: Arc<AtomicUsize>,
    count: OnceLock<Count>,
    /// The kind of graph whose order defines its ranks, which the first draw fixes.
    pub(super) order: OnceLock<Whole>,
    lacks_slices: AtomicBool,
}

impl<'a> Part<'a> {
    /// The parts, which are the same for every engine; none if there plainly is no solution.
    pub fn all_of(problem: &'a Problem, settings: Settings) -> Vec<Self> {
        let prepared = Settings { engine: Engine::Auto, ..settings }.simplify(problem);
        let leaves = prepared.map_or_else(Vec::new, Prepared::parts);
        if leaves.len() > 1 {
            settings.monitor.mention("in independent parts");
        }
        let kept = Arc::new(AtomicUsize::new(0));
        let part = |leaf| Part {
            leaf,
            graph: OnceLock::new(),
            kept: kept.clone(),
            count: OnceLock::new(),
            order: OnceLock::new(),
            lacks_slices: false.into(),
        };
        leaves.into_iter().map(part).collect()
    }

    pub fn problem(&self) -> &Problem {
        self.leaf.problem()
    }

    /// The settings, less the memory that the kept graphs take.
    pub(super) fn beside_graphs<'s>(&self, settings: Settings<'s>) -> Settings<'s> {
        Settings { memory: settings.memory.saturating_sub(self.kept.load(Relaxed)), ..settings }
    }

    /// Keeps a graph if it has all the solutions, and leaves room.
    pub(super) fn keep(&self, graph: Graph, settings: Settings) {
        let bytes = Graph::bytes_for(graph.nodes(), graph.edges().len());
        if graph.whole.is_some()
            && KEPT_MEMORY_SHARE * (self.kept.load(Relaxed) + bytes) <= settings.memory
        {
            self.graph.get_or_init(|| {
                self.kept.fetch_add(bytes, Relaxed);
                graph
            });
        }
    }

    /// Runs a portfolio to its end, and returns the member that finished.
    ///
    /// If the sweep runs short of memory and starts on batches, which cannot merge with each other,
    /// this tries slices instead, with `spare` more bytes. `Break(None)` means that those do not
    /// fit either, and the caller has to ask again.
    pub(super) fn finish_or_slice<'s>(
        &self,
        setup: &'s Setup,
        settings: Settings<'s>,
        spare: usize,
        question: Question,
    ) -> Result<ControlFlow<Option<Box<dyn Slices + 's>>, MemberId>, Error> {
        let mut may_slice =
            settings.switches.allow(Technique::Slices) && !self.lacks_slices.load(Relaxed);
        let review = |portfolio: &mut Portfolio| {
            if !(portfolio.is_in_batches() && std::mem::take(&mut may_slice)) {
                return Continue(());
            }
            setup.layout().filter(|layout| sweep::has_slices(layout)).map_or(Continue(()), Break)
        };
        let layout = match portfolio::run(setup, settings, question, review)? {
            Ended::By(member, _) => return Ok(Continue(member)),
            Ended::Left(layout) => layout,
        };
        let job = Settings { memory: settings.memory + spare, ..settings }.job();
        let slices = sweep::slices(layout, job);
        self.lacks_slices.store(slices.is_none(), Relaxed);
        slices.iter().for_each(|_| settings.monitor.mention("in slices"));
        Ok(Break(slices))
    }

    /// The answer of the graph that is kept, if there is one and it has room for the question.
    pub(super) fn ask_kept<A>(&self, ask: impl FnOnce(&Graph) -> Result<A, NoRoom>) -> Option<A> {
        ask(self.graph.get()?).ok()
    }

    pub fn count(&self, settings: Settings) -> Result<Count, Error> {
        let known = self.count.get().cloned().or_else(|| self.ask_kept(|graph| Ok(graph.count())));
        let count = known
            .map_or_else(|| count_all(self.problem(), &[], self.beside_graphs(settings)), Ok)?;
        Ok(self.count.get_or_init(|| count).clone())
    }

    /// The number of solutions and the usage of each option. After an error they cover the
    /// solutions found by then.
    pub fn usage(&self, settings: Settings) -> ((Count, Vec<Count>), Result<(), Error>) {
        let blank = || (Count::default(), vec![Count::default(); self.problem().option_count()]);
        let add = |(total, usage): &mut (Count, Vec<Count>), graph: &Graph| {
            graph.add_usage(usage).map(|solutions| *total += &solutions)
        };
        let mut answer = blank();
        if self.ask_kept(|graph| add(&mut answer, graph)).is_some() {
            return (answer, Ok(()));
        }
        let answers = MemberId::all().map(|_| Mutex::new(None));
        let asks = answers.each_ref().map(|answer| {
            |graph| {
                add(locked(answer).get_or_insert_with(blank), &graph)
                    .map(|()| self.keep(graph, settings))
            }
        });
        let question = Question::new(asks.each_ref().map(|ask| Sink::Graphs(ask)));
        let setup = Setup::new(settings.given(self.problem()));
        let ended = match self.finish_or_slice(&setup, self.beside_graphs(settings), 0, question) {
            Ok(Break(None)) => return self.usage(settings),
            Ok(Break(Some(mut slices))) => {
                slices.add_usage(&mut answer.1);
                return ((slices.total().clone(), answer.1), Ok(()));
            }
            ended => ended.map(drop),
        };
        // The search that finished has the greatest count. After an error, the greatest is the best
        // bound.
        let most =
            answers.iter().filter_map(|answer| locked(answer).take()).max_by(|a, b| a.0.cmp(&b.0));
        (most.unwrap_or(answer), ended)
    }
}
