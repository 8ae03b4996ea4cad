//! Running the exact engines and the sampler on one table, each within a time limit, and checking their answers.

use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::time::{Duration, Instant};

use super::sampler::is_stopped;
use super::{CountJob, Counts, Ending, Sample, Sampler};
use crate::Error;
use dlx_cover::{self as cover, Count, Engine, Monitor, Solver};

/// How often a trial looks whether the whole comparison is cancelled.
const POLL: Duration = Duration::from_millis(10);

/// The exact engines and the sampler on one table.
///
/// ```
/// use dlx_cover::{Engine, Solver};
/// use dlx_puzzle::Puzzle;
/// use dlx_puzzle::study::{Comparison, Figure, Sampler};
///
/// let (puzzle, solver) = (Puzzle::from_toml("board = 'a b c'\npieces.D = '##'")?, Solver::new());
/// let (table, sampler) = (Sampler::table(&puzzle, true)?, Sampler::new(&puzzle, 1, &solver));
/// let comparison = Comparison::run(&table, &[Engine::Sweep, Engine::Dlx], &sampler, &solver)?;
/// for (_method, figures) in comparison.rows() {
///     assert!(figures.contains(&("solutions", Figure::Count(2u64.into()))));
/// }
/// # Ok::<(), dlx_puzzle::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison<'j> {
    /// Each engine's name and result.
    pub trials: Vec<(&'static str, Trial<'j>)>,
    /// None if no engine finished, for the sampler needs counts to aim for.
    pub sample: Option<Sample<'j>>,
}

/// The value of one measure of a method.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// A status, or a lower bound such as `>=12`.
    Text(String),
    /// A whole number.
    Count(Count),
    /// A measurement, with the number of decimals to show.
    Decimal(f64, usize),
}

/// The measures that a method has, by name.
type Figures = Vec<(&'static str, Figure)>;

impl<'j> Comparison<'j> {
    /// The engines that can be compared, by name, in the order in which they run. The dlx-rs crate may run on
    /// after it is cancelled, so it comes last, where it cannot distort another method's time.
    pub const ENGINES: [(&'static str, Engine); 3] =
        [("sweep", Engine::Sweep), ("dlx", Engine::Dlx), ("dlx-rs", Engine::DlxRs)];

    /// The time that each method usually gets.
    pub const USUAL_TIME_LIMIT: Duration = Duration::from_secs(30);

    /// All the measures of the [`rows`](Self::rows).
    pub const MEASURES: [&'static str; 13] = [
        "status",
        "seconds",
        "nodes",
        "updates",
        "attempts",
        "hits",
        "solutions",
        "percent_of_solutions",
        "dates_covered",
        "attempts_to_50",
        "attempts_to_90",
        "attempts_to_100",
        "rank_correlation",
    ];

    /// Runs each method on the sampler's [`table`](Sampler::table), for at most the sampler's time limit.
    ///
    /// # Errors
    ///
    /// If one of `engines` is [`Engine::Auto`], the methods disagree, or the solver's monitor is cancelled.
    pub fn run(
        job: &'j CountJob<'j>,
        engines: &[Engine],
        sampler: &Sampler,
        solver: &Solver,
    ) -> Result<Self, Error> {
        let whole = solver.watcher();
        let trial = |_, engine| {
            let own = &sampler.time_limit.map_or_else(Monitor::new, Monitor::with_time_limit);
            let (running, ended) = mpsc::channel::<()>();
            std::thread::scope(|scope| {
                scope.spawn(move || {
                    while !is_stopped(whole) && ended.recv_timeout(POLL) == Err(Timeout) {}
                    own.cancel();
                });
                let _running = running;
                Trial::run(job, &solver.clone().engine(engine).monitor(own))
            })
        };
        whole.catch(|| Self::of(engines, trial, |counts| sampler.sample(counts, solver)))?
    }

    /// The same, for a caller that runs each method itself. The sampler follows the first engine to finish.
    pub fn of(
        engines: &[Engine],
        mut trial: impl FnMut(&'static str, Engine) -> Trial<'j>,
        sample: impl Fn(&Counts<'j>) -> Sample<'j>,
    ) -> Result<Self, Error> {
        if engines.contains(&Engine::Auto) {
            return Err(Error::new("auto is no single method").help("compare sweep, dlx or dlx-rs"));
        }
        let mut all = Comparison { trials: Vec::new(), sample: None };
        for (name, engine) in Self::ENGINES.into_iter().filter(|it| engines.contains(&it.1)) {
            let trial = trial(name, engine);
            all.sample = all.sample.or_else(|| trial.counts.as_ref().ok().map(&sample));
            all.trials.push((name, trial));
        }
        let advice = "this is a bug; please report it with the puzzle's file";
        match disagreement(&all.finished(), all.sample.as_ref()) {
            Some(row) => Err(Error::new(format!("the engines disagree: {row}; {advice}"))),
            None => Ok(all),
        }
    }

    /// The engines that finished, with their counts.
    pub fn finished(&self) -> Vec<(&'static str, &Counts<'j>)> {
        self.trials
            .iter()
            .filter_map(|(name, trial)| Some((*name, trial.counts.as_ref().ok()?)))
            .collect()
    }

    /// Each method's name, and those of the [`MEASURES`](Self::MEASURES) that it has.
    pub fn rows(&self) -> Vec<(&'static str, Figures)> {
        let engines = self.trials.iter().map(|(name, trial)| (*name, engine_row(name, trial)));
        let sampler = self.sample.as_ref().map_or(vec![status("skipped")], sampler_row);
        engines.chain([("sampler", sampler)]).collect()
    }
}

fn status(word: &str) -> (&'static str, Figure) {
    ("status", Figure::Text(word.to_owned()))
}

fn seconds(time: Duration) -> (&'static str, Figure) {
    ("seconds", Figure::Decimal(time.as_secs_f64(), 4))
}

fn whole(number: u64) -> Figure {
    Figure::Count(number.into())
}

fn engine_row(name: &str, trial: &Trial<'_>) -> Figures {
    let mut row = vec![seconds(trial.time)];
    // The crate counts no work; its nodes are only those of the adapter.
    if name != "dlx-rs" {
        row.extend([("nodes", whole(trial.nodes)), ("updates", whole(trial.updates))]);
    }
    match &trial.counts {
        Ok(counts) => {
            let (total, solvable) = (Figure::Count(counts.total()), counts.solvable() as u64);
            row.extend([status("finished"), ("solutions", total)]);
            row.push(("dates_covered", whole(solvable)));
            if solvable > 0 {
                row.push(("percent_of_solutions", Figure::Decimal(100.0, 2)));
            }
        }
        Err(cover::Error::Cancelled) => row.push(status("unfinished")),
        Err(_) => row = vec![status("unsupported")],
    }
    row
}

fn sampler_row(sample: &Sample<'_>) -> Figures {
    // Rounded down, so that 100.00 means all.
    let (distinct, percent) =
        (sample.distinct as u64, sample.share().map(|it| (it * 1e4 + 1e-9).floor() / 100.0));
    let (distinct, percent) = match sample.is_distinct_exact {
        true => (whole(distinct), percent.map(|it| Figure::Decimal(it, 2))),
        false => (
            Figure::Text(format!(">={distinct}")),
            percent.map(|it| Figure::Text(format!(">={it:.2}"))),
        ),
    };
    let optional = [
        ("percent_of_solutions", percent),
        ("attempts_to_50", sample.attempts_to(50.0).map(whole)),
        ("attempts_to_90", sample.attempts_to(90.0).map(whole)),
        ("attempts_to_100", sample.attempts_to(100.0).map(whole)),
        ("rank_correlation", sample.rank_correlation().map(|rho| Figure::Decimal(rho, 3))),
    ];
    let mut row = vec![
        status(if sample.ending == Ending::Covered { "finished" } else { "unfinished" }),
        seconds(sample.time),
        ("attempts", whole(sample.attempts)),
        ("hits", whole(sample.total_hits())),
        ("solutions", distinct),
        ("dates_covered", whole(sample.covered() as u64)),
    ];
    row.extend(optional.into_iter().filter_map(|(name, figure)| Some((name, figure?))));
    row
}

/// One engine's run on a table.
#[derive(Clone, Debug)]
pub struct Trial<'j> {
    /// The counts; [`cover::Error::Cancelled`] if time ran out.
    pub counts: Result<Counts<'j>, cover::Error>,
    /// How long it ran.
    pub time: Duration,
    /// The subproblems that it visited.
    pub nodes: u64,
    /// Its elementary steps.
    pub updates: u64,
}

impl<'j> Trial<'j> {
    /// Counts the job's table, until the solver's monitor is cancelled.
    ///
    /// The dlx-rs crate's threads may run on after that, so time nothing after it.
    pub fn run(job: &'j CountJob<'j>, solver: &Solver) -> Self {
        let (started, monitor) = (Instant::now(), solver.watcher());
        let tally = solver.tally(job.problem(), job.marked());
        let time = started.elapsed();
        let counts = tally.map(|tally| job.counts(&tally));
        Trial { counts, time, nodes: monitor.nodes(), updates: monitor.updates() }
    }
}

/// The first row on which the named methods contradict each other, in words.
fn disagreement(tables: &[(&str, &Counts<'_>)], sample: Option<&Sample<'_>>) -> Option<String> {
    let job = tables.first()?.1.job();
    job.rows().enumerate().find_map(|(row, open)| {
        let count = &tables[0].1.values()[row];
        let is_phantom = count.is_zero() && sample.is_some_and(|sample| sample.hits[row] > 0);
        if !is_phantom && tables.iter().all(|(_, counts)| counts.values()[row] == *count) {
            return None;
        }
        let claims =
            tables.iter().map(|(name, all)| format!("{name} counts {}", all.values()[row]));
        let claims: Vec<_> =
            claims.chain(is_phantom.then(|| "the sampler found one".into())).collect();
        Some(format!("with {} open, {}", job.puzzle().board().describe(open), claims.join(", ")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;
    use crate::study::{Budget, Question};

    #[test]
    fn a_wrong_row_is_named_even_if_the_totals_agree() {
        let puzzle = Puzzle::from_toml("board = 'a b c'\npieces.D = '##'").unwrap();
        let job = CountJob::new(&puzzle, Question::All, &[]).unwrap();
        let right = Trial::run(&job, &Solver::new()).counts.unwrap();
        let wrong = Counts::new(&job, [1u64, 1, 0].map(Into::into).into());
        assert_eq!(disagreement(&[("one", &right), ("two", &right)], None), None);
        assert_eq!(
            disagreement(&[("one", &right), ("two", &wrong)], None).unwrap(),
            "with b open, one counts 0, two counts 1"
        );

        let usual = Sampler::new(&puzzle, 0, &Solver::new());
        let sample = Sampler { coverage: None, budget: Budget::AtMost(100), ..usual }
            .sample(&wrong, &Solver::new());
        assert_eq!(disagreement(&[("one", &right)], Some(&sample)), None);
        assert_eq!(
            disagreement(&[("two", &wrong)], Some(&sample)).unwrap(),
            "with c open, two counts 0, the sampler found one"
        );
    }
}
