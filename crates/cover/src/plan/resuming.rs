//! Counting under a [`Checkpoint`]. The portfolio counts one task at a time, and the rest can be
//! saved between its turns.
//!
//! The sweep can describe its unfinished work, so it is saved in mid-task. A tree search cannot,
//! but it loses nothing by being divided. So a long one is replaced by subtrees that each finish
//! soon.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::grading::Sums;
use super::graphs::{Never, Review};
use super::portfolio::{self, Ended, MemberId, Portfolio, Question, Setup};
use super::thresholds::*;
use super::{Settings, counting};
use crate::checkpoint::{self, Entry, Task, Totals};
use crate::search::member::Style;
use crate::search::{Sink, sweep, tree};
use crate::shard::Shard;
use crate::{Checkpoint, Count, Engine, Error, Problem};

/// An answer that took this long is saved at once.
const PRECIOUS: Duration = Duration::from_secs(2);

/// The number of solutions. `tasks` makes the first tasks if the checkpoint has none for this
/// problem. The key of each of their solutions says how many solutions it stands for.
pub(super) fn count<T>(
    checkpoint: &Checkpoint,
    problem: &Problem,
    tasks: &dyn Fn() -> Vec<Task>,
    settings: Settings,
    review: Review<T>,
) -> Result<ControlFlow<T, Count>, Error> {
    let name = checkpoint::name("count", checkpoint::numbers_of(problem));
    Ok(Run::new(checkpoint, name, tasks, true, settings)
        .finish(review)?
        .map_continue(|totals| weighted(&totals)))
}

fn weighted(totals: &Totals) -> Count {
    let mut sum = Count::default();
    totals.iter().for_each(|(key, count)| sum += &count.times(&key.unsigned_abs().into()));
    sum
}

pub(super) fn count_by(
    checkpoint: &Checkpoint,
    problem: &Problem,
    marks: Arc<[i128]>,
    settings: Settings,
) -> Result<Totals, Error> {
    let name =
        checkpoint::name("sums", checkpoint::numbers_of(problem).chain(marks.iter().copied()));
    let run =
        Run::new(checkpoint, name, &|| vec![Task::new(problem, 0, marks.clone())], false, settings);
    let Continue(totals) = run.finish::<Never>(&|_| Continue(()))?;
    Ok(totals)
}

/// What becomes of a task: some solutions are counted, and other tasks take its place.
#[derive(Default)]
struct Outcome {
    counts: Vec<(i128, Count)>,
    tasks: Vec<Task>,
}

impl Outcome {
    /// Nothing is counted, and `tasks` take the place of `whole` with equal shares of its work.
    fn divided(whole: &Task, mut tasks: Vec<Task>) -> Self {
        let share = whole.share / tasks.len() as f64;
        tasks.iter_mut().for_each(|task| task.share = share);
        Outcome { counts: Vec::new(), tasks }
    }
}

impl Entry {
    fn replace_last(&mut self, Outcome { counts, tasks }: Outcome) {
        let Some(task) = self.tasks.pop() else { return };
        for (sum, count) in counts.into_iter().filter(|(_, count)| !count.is_zero()) {
            *self.totals.entry(task.key + sum).or_default() += &count.times(&task.weight);
        }
        self.tasks.extend(tasks);
    }

    fn share(&self) -> f64 {
        self.tasks.iter().map(|task| task.share).sum()
    }
}

/// How the search of one task has ended.
enum Left<T> {
    Reviewed(T),
    /// The task is to be cut into subtrees. The flag says that merging has had its chance, so only
    /// tree searches will run on them.
    ToBeCut(bool),
    /// The task has ended, is to stop, or is to start again with all its memory. The outcome
    /// replaces it; without one it stays as it was.
    With(Option<Outcome>),
}

struct Run<'a> {
    checkpoint: &'a Checkpoint,
    name: String,
    entry: Entry,
    is_count: bool,
    settings: Settings<'a>,
    /// Whether this run has made no progress yet, and whether no run has.
    is_at_start: bool,
    is_fresh: bool,
    /// Whether the checkpoint holds a save from within the current task, and so is ahead of
    /// `entry`.
    is_ahead: bool,
    work: u64,
    /// The share of the question that was left at the start.
    share: f64,
}

impl<'a> Run<'a> {
    fn new(
        checkpoint: &'a Checkpoint,
        name: String,
        tasks: &dyn Fn() -> Vec<Task>,
        is_count: bool,
        settings: Settings<'a>,
    ) -> Self {
        let mut entry = checkpoint.entry(&name).unwrap_or_default();
        // An entry with nothing but setbacks has not begun.
        let is_fresh = entry.totals.is_empty() && entry.tasks.is_empty();
        if is_fresh {
            entry.tasks = tasks();
        } else {
            settings.monitor.mention("from a checkpoint");
        }
        let share = entry.share();
        Run {
            checkpoint,
            name,
            entry,
            is_count,
            settings,
            is_at_start: true,
            is_fresh,
            is_ahead: false,
            work: 0,
            share,
        }
    }

    fn finish<T>(mut self, review: Review<T>) -> Result<ControlFlow<T, Totals>, Error> {
        let (start, was_done) = (Instant::now(), !self.is_fresh && self.entry.tasks.is_empty());
        let mut error = None;
        while let Some(task) = self.entry.tasks.last().cloned().filter(|_| error.is_none()) {
            // The outcome is kept even if the stop comes with it.
            let mut step = Err(Error::Cancelled);
            let caught = self.settings.monitor.catch(|| step = self.step(task, review));
            error = match step {
                Ok(Break(value)) => return Ok(Break(value)),
                Ok(Continue(())) => caught.err(),
                Err(error) => Some(error),
            };
            if error.is_none() && !self.is_at_start && self.checkpoint.is_due() {
                self.publish(self.entry.clone());
                self.checkpoint.save();
            }
        }
        if self.is_ahead || was_done {
            // The checkpoint has all that there is.
        } else if self.is_at_start && !self.entry.tasks.is_empty() {
            let setbacks = (self.entry.setbacks.0.saturating_add(1), self.work);
            self.checkpoint.update(&self.name, false, |entry| entry.setbacks = setbacks);
        } else {
            self.publish(self.entry.clone());
        }
        if start.elapsed() > PRECIOUS || self.checkpoint.is_due() {
            self.checkpoint.save();
        }
        self.entry.totals.retain(|_, count| !count.is_zero());
        error.map_or(Ok(Continue(self.entry.totals)), Err)
    }

    fn publish(&self, mut entry: Entry) {
        // A total of 0 tells a question without solutions from one that has not begun.
        entry.totals.entry(0).or_default();
        self.checkpoint.update(&self.name, true, |own| *own = entry);
    }

    fn advance(&mut self, outcome: Outcome) {
        self.entry.replace_last(outcome);
        (self.is_at_start, self.is_fresh, self.is_ahead) = (false, false, false);
    }

    /// A cap on the work between two points at which progress can be saved. There is one only after
    /// several runs were stopped too early to save any, and it halves with each further such run.
    fn hurry(&self) -> Option<u64> {
        let (runs, work) = self.entry.setbacks;
        Some((work / HURRY.0).unbounded_shr(runs.checked_sub(SETBACKS)?).max(TURNS.0))
    }

    /// Works on the last task, until it is counted, divided or stopped.
    fn step<T>(&mut self, task: Task, review: Review<T>) -> Result<ControlFlow<T>, Error> {
        let Some(task) = self.simplified(task)? else {
            self.advance(Outcome::default());
            return Ok(Continue(()));
        };
        *self.entry.tasks.last_mut().expect("it is the last") = task.clone();
        let ended = match self.search(&task, review) {
            Err(Error::Unsupported { .. }) if task.portion.is_some() => {
                Left::With(Some(Outcome::divided(&task, task.unfold())))
            }
            ended => ended?,
        };
        match ended {
            Left::Reviewed(value) => return Ok(Break(value)),
            Left::ToBeCut(is_for_trees) => self.advance(self.cut(&task, is_for_trees)?),
            Left::With(outcome) => outcome.into_iter().for_each(|outcome| self.advance(outcome)),
        }
        Ok(Continue(()))
    }

    /// Simplifies a task; `None` if it has no solution. If it has no marks, all its independent
    /// parts but the largest are counted separately and multiplied into its weight.
    fn simplified(&self, task: Task) -> Result<Option<Task>, Error> {
        if task.portion.is_some() {
            return Ok(Some(task));
        }
        let Some(prepared) = self.settings.simplify(&task.problem) else { return Ok(None) };
        let mut parts = if task.is_marked() { vec![prepared.whole()] } else { prepared.parts() };
        let mut rest = task.of_leaf(&parts.pop().expect("there is a part"));
        for part in &parts {
            self.settings.monitor.mention("in independent parts");
            rest.weight = rest.weight.times(&counting::count(part.problem(), self.settings)?);
            // No solution of the whole is known until the last part has one.
            self.settings.monitor.forget_found();
            if rest.weight.is_zero() {
                return Ok(None);
            }
        }
        Ok(Some(rest))
    }

    /// Replaces a task by its subtrees, which are the leaves of two shards.
    fn cut(&self, task: &Task, is_for_trees: bool) -> Result<Outcome, Error> {
        let mut pieces = Vec::new();
        for half in Shard::HALVES {
            for leaf in half.leaves(&task.problem, self.settings.monitor)? {
                pieces.push(Task { is_for_trees, ..task.of_leaf(&leaf?) });
            }
        }
        Ok(Outcome::divided(task, pieces))
    }

    fn search<T>(&mut self, task: &Task, review: Review<T>) -> Result<Left<T>, Error> {
        let (mut settings, portion, hurry) = (self.settings, task.portion.as_ref(), self.hurry());
        if portion.is_some() {
            settings.engine = Engine::Sweep;
        }
        let given = settings.given(&task.problem);
        let setup = portion
            .map_or_else(|| Setup::new(given), |portion| Setup::in_order(given, &portion.order));
        // A sweep that carries more than plain counts can be saved only between its batches, so
        // less memory makes its saves more frequent.
        if let Some(work) = hurry
            && (task.is_marked() || setup.layout().is_some_and(|layout| !sweep::has_slices(layout)))
        {
            settings.memory = settings.memory.min((work / HURRY.1) as usize);
        }
        let sums = task.is_marked().then(|| Sums::new(&task.marks));
        let counts =
            |member, found| sums.as_ref().map_or_else(|| vec![(0, found)], |sums| sums.of(member));
        let is_for_trees = task.is_for_trees && settings.engine == Engine::Auto;
        let (before, found, mut delay) = (self.work, weighted(&self.entry.totals), None);
        let done = self.share - self.entry.share();
        let watch = |portfolio: &mut Portfolio| {
            self.work = before + portfolio.work;
            let monitor = settings.monitor;
            monitor.set_progress((done + task.share * monitor.progress()) / self.share);
            if self.is_count {
                let own =
                    portfolio.found().times(&task.weight).times(&task.key.unsigned_abs().into());
                monitor.set_found([&found, &own].into_iter().sum());
            }
            // A turn that was broken off leaves nothing that can be trusted.
            if portfolio.is_over() || monitor.is_cancelled() {
                return Continue(());
            } else if self.is_fresh && !self.is_ahead {
                review(portfolio).map_break(Left::Reviewed)?;
            }
            if portion.is_some() || portfolio.work >= self.step_of(SAVING_AFTER[0]) {
                delay.get_or_insert_with(|| monitor.delay());
            }
            self.review(task, portfolio, &counts)
        };
        let run = |question: Question| {
            let members = MemberId::all().map(|member| !(is_for_trees && member.style().merges()));
            let keeps_layout = portion.is_some();
            let question = Question { portion, members, keeps_layout, ..question };
            portfolio::run(&setup, settings, question, watch)
        };
        let ended = match &sums {
            Some(sums) => sums.ask(run),
            None => run(Question::new(MemberId::all().map(|_| Sink::Count))),
        };
        Ok(match ended? {
            Ended::By(member, found) => {
                Left::With(Some(Outcome { counts: counts(member, found), tasks: Vec::new() }))
            }
            Ended::Left(left) => left,
        })
    }

    /// The work between two points at which progress can be saved: the `usual`, unless the
    /// checkpoint's interval or [`hurry`](Self::hurry) calls for less.
    fn step_of(&self, usual: u64) -> u64 {
        let interval = u64::try_from(self.checkpoint.interval.as_nanos()).unwrap_or(u64::MAX);
        usual.min(interval.max(TURNS.0)).min(self.hurry().unwrap_or(u64::MAX))
    }

    /// Saves if it is time to, and decides whether the portfolio goes on.
    fn review<T>(
        &mut self,
        task: &Task,
        portfolio: &mut Portfolio,
        counts: &dyn Fn(MemberId, Count) -> Vec<(i128, Count)>,
    ) -> ControlFlow<Left<T>> {
        let ([chosen, forced], work) =
            (SAVING_AFTER.map(|usual| self.step_of(usual)), portfolio.work);
        let longest =
            self.step_of(longest_piece(self.work)).max(PIECE_FEES * tree::fee(&task.problem));
        let is_settled = task.portion.is_some()
            || work >= if task.is_for_trees { longest / PIECE_TRIAL.0 } else { chosen };
        let likeliest = (is_settled && self.settings.engine != Engine::DlxRs)
            .then(|| portfolio.likeliest())
            .flatten();
        // The forecast of a sweep whose frontier still grows can be far too long, and abandoning
        // one that merges well would be costly.
        let merges = portfolio
            .search_in(Style::Merging)
            .is_some_and(|(_, sweep)| sweep.merging() > TELLING_MERGING);
        let favourite = portfolio.favourite.0.style();
        let has_won = task.is_for_trees || favourite == Style::Backtracking;
        if let Some((Style::Backtracking, left)) = likeliest
            && (has_won || work >= forced && !merges)
            && left > (PIECE_TRIAL.1 * work as f64).max(longest as f64)
        {
            return Break(Left::ToBeCut(has_won));
        }
        // Only the sweep can resume from a sweep's save, so sums and products get their chance
        // first.
        let may_factor = task.portion.is_none()
            && (work < FEES_BEFORE_SAVING * tree::fee(&task.problem)
                || portfolio
                    .forecast_of(Style::Factoring)
                    .is_some_and(|left| left < FAR_OFF * work as f64));
        let is_for_the_sweep = !may_factor
            && likeliest.is_some_and(|(style, _)| {
                style == Style::Merging || merges && favourite == Style::Merging
            });
        let rest = || {
            let (member, sweep) =
                portfolio.search_in(Style::Merging).filter(|_| is_for_the_sweep)?;
            let of = |(portion, share): (_, f64)| Task {
                portion: Some(portion),
                share: share * task.share,
                ..task.clone()
            };
            Some(Outcome {
                tasks: sweep.rest()?.into_iter().map(of).collect(),
                counts: counts(member, sweep.found()),
            })
        };
        if self.hurry().is_some() && self.work / HURRY.2 > self.entry.setbacks.1 {
            self.entry.setbacks = (0, 0);
            return Break(Left::With(rest()));
        } else if self.settings.monitor.is_asked_to_stop() {
            return Break(Left::With(rest()));
        } else if let Some(outcome) = self.checkpoint.is_due().then(rest).flatten() {
            let is_large =
                outcome.tasks.iter().flat_map(|task| &task.portion).any(|it| it.states.is_some());
            let mut entry = self.entry.clone();
            entry.replace_last(outcome);
            self.publish(entry);
            self.checkpoint.save();
            self.is_ahead = true;
            if is_large {
                self.checkpoint.fall_back(&self.name, self.entry.clone());
            }
        }
        Continue(())
    }
}
