//! Saving unfinished counts, and resuming them.
//!
//! A checkpoint has an [`Entry`] for each count, named by a digest of its problem. An entry holds
//! the totals so far and the [`Task`]s that are left. A task is an exact-cover problem with a
//! weight, or a [`Portion`] of one. None of this depends on the search, the threads or the memory,
//! so any of those may change between runs.

mod file;
mod portion;

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::iter::once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

use crate::simplify::Leaf;
use crate::{Count, Problem, locked};
pub use file::CheckpointError;
pub(crate) use portion::{Cut, Field, Order, Portion, States};

/// The time between two saves is at least this many times what the last one took.
const REST_AFTER_SAVING: u32 = 20;

/// Numbers of solutions, by the sum of their options' marks.
pub(crate) type Totals = BTreeMap<i128, Count>;

/// Writes the bytes of a checkpoint.
type Content<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// The progress of some counts, from which a later run can resume. Clones share one state.
///
/// [`count`](crate::Solver::count), [`count_distinct`](crate::Solver::count_distinct), [`count_by`](crate::Solver::count_by),
/// [`tally`](crate::Solver::tally) and a [`Strip`](crate::Strip) use it once their [monitor](crate::Monitor::saving_to) has it.
///
/// ```
/// use std::sync::mpsc;
/// use dlx_cover::{Checkpoint, Monitor, Problem, Solver};
///
/// let (disk, saved) = mpsc::channel();
/// let checkpoint = Checkpoint::new("my job", move |content| {
///     let mut bytes = Vec::new();
///     content(&mut bytes).unwrap();
///     disk.send(bytes).unwrap();
/// });
/// let problem: Problem = "a b \n a \n b \n a b".parse()?;
/// let solver = Solver::new().monitor(&Monitor::new().saving_to(&checkpoint));
/// assert_eq!(solver.count(&problem)?, 2);
/// checkpoint.save();
///
/// let later = Checkpoint::new("my job", |_| ());
/// later.load(&saved.recv()?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Checkpoint {
    job: Arc<str>,
    pub(crate) interval: Duration,
    stop: Option<&'static AtomicBool>,
    book: Arc<Mutex<Book>>,
}

struct Book {
    store: Box<dyn FnMut(Content) + Send>,
    entries: BTreeMap<String, Entry>,
    /// Whether the entries have changed since the last save, and whether any has come further since they were loaded.
    is_unsaved: bool,
    has_advanced: bool,
    /// When the last save ended, and how long it took.
    saved: (Instant, Duration),
}

/// The state of one count. Its answer is `totals` plus the counts of its `tasks`.
#[derive(Clone, Default)]
pub(crate) struct Entry {
    pub totals: Totals,
    /// A stack: the last task is counted next.
    pub tasks: Vec<Task>,
    /// How many runs were stopped before they could save any progress, and the work of the last
    /// one.
    pub setbacks: (u32, u64),
}

/// Each solution of a task counts `weight` times, under its `key` plus the marks of its options.
#[derive(Clone)]
pub(crate) struct Task {
    pub weight: Count,
    pub key: i128,
    pub problem: Arc<Problem>,
    pub marks: Arc<[i128]>,
    pub portion: Option<Portion>,
    /// A guess at its share of the question's work.
    pub share: f64,
    /// Whether merging subproblems was found not to pay, so that only tree searches run.
    pub is_for_trees: bool,
}

impl Task {
    pub fn new(problem: &Problem, key: i128, marks: Arc<[i128]>) -> Self {
        let (weight, problem) = (1u64.into(), Arc::new(problem.clone()));
        Task { weight, key, problem, marks, portion: None, share: 1.0, is_for_trees: false }
    }

    /// The task of a plain count: it has no marks, and each solution has the key 1.
    pub fn plain(problem: &Problem) -> Self {
        Task::new(problem, 1, vec![0; problem.option_count()].into())
    }

    pub fn is_marked(&self) -> bool {
        self.marks.iter().any(|&mark| mark != 0)
    }

    /// This task narrowed to a leaf of its problem. The marks of the leaf's taken options join the
    /// key.
    pub fn of_leaf(&self, leaf: &Leaf) -> Self {
        let (taken, originals) = leaf.origins();
        Task {
            key: self.key + taken.iter().map(|option| self.marks[option.index()]).sum::<i128>(),
            problem: if leaf.is_whole() {
                self.problem.clone()
            } else {
                Arc::new(leaf.problem().clone())
            },
            marks: originals.iter().map(|option| self.marks[option.index()]).collect(),
            ..self.clone()
        }
    }
}

/// The name of an entry: a digest of the kind of count and of the numbers that define it.
pub(crate) fn name(kind: &str, numbers: impl Iterator<Item = i128>) -> String {
    let mut digest = Sha256::new_with_prefix(kind);
    numbers.for_each(|number| digest.update(number.to_le_bytes()));
    hex(digest)
}

/// A problem as a sequence of numbers, for [`name`]. Stored checkpoints depend on this encoding.
pub(crate) fn numbers_of(problem: &Problem) -> impl Iterator<Item = i128> {
    let items =
        problem.items().iter().flat_map(|item| [item.primary.into(), item.least, item.most]);
    let options = problem.options().map(|option| problem.entries(option)).flat_map(|entries| {
        once(entries.len() as u32).chain(entries.iter().flat_map(|it| [it.item.0, it.colour]))
    });
    let sizes = [problem.item_count() as u32, problem.option_count() as u32];
    sizes.into_iter().chain(items).chain(options).map(i128::from)
}

fn hex(digest: Sha256) -> String {
    digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Checkpoint {
    /// The most marked options in a [`tally`](crate::Solver::tally) that is saved.
    pub const MOST_MARKS: usize = 126;

    /// An empty checkpoint for the job of this name, which is one line.
    ///
    /// Each save calls `store` with a function that writes the content. `store` should replace the
    /// old content with it atomically.
    pub fn new(
        job: &str,
        store: impl FnMut(&dyn Fn(&mut dyn Write) -> io::Result<()>) + Send + 'static,
    ) -> Self {
        let book = Book {
            store: Box::new(store),
            entries: BTreeMap::new(),
            is_unsaved: false,
            has_advanced: false,
            saved: (Instant::now(), Duration::ZERO),
        };
        let (job, interval) = (job.replace('\n', " ").into(), Duration::from_secs(60));
        Checkpoint { job, interval, stop: None, book: Arc::new(Mutex::new(book)) }
    }

    /// Saves about this often during a count. The default is every minute.
    #[must_use]
    pub fn every(self, interval: Duration) -> Self {
        Checkpoint { interval, ..self }
    }

    /// Cancels its searches once this flag is raised, as a signal handler can do.
    #[must_use]
    pub fn stopped_by(self, flag: &'static AtomicBool) -> Self {
        Checkpoint { stop: Some(flag), ..self }
    }

    /// Takes the content that an earlier run has saved.
    ///
    /// # Errors
    ///
    /// If it is damaged, of another job, or of a later format.
    pub fn load(&self, content: &[u8]) -> Result<(), CheckpointError> {
        locked(&self.book).entries = file::read(content, &self.job)?;
        Ok(())
    }

    /// Saves what has changed. Call it once the counts have ended, or were cancelled.
    pub fn save(&self) {
        let (book, start) = (&mut *locked(&self.book), Instant::now());
        if std::mem::take(&mut book.is_unsaved) {
            (book.store)(&|out| file::write(out, &self.job, &book.entries));
            book.saved = (Instant::now(), start.elapsed());
        }
    }

    /// Whether any count has come further than it was when this checkpoint was made or loaded.
    pub fn has_advanced(&self) -> bool {
        locked(&self.book).has_advanced
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|flag| flag.load(SeqCst))
    }

    pub(crate) fn is_due(&self) -> bool {
        let (ended, took) = locked(&self.book).saved;
        ended.elapsed() >= self.interval.max(REST_AFTER_SAVING * took)
    }

    pub(crate) fn entry(&self, name: &str) -> Option<Entry> {
        locked(&self.book).entries.get(name).cloned()
    }

    /// Changes an entry. `advances` says whether the change counts for
    /// [`has_advanced`](Self::has_advanced).
    pub(crate) fn update(&self, name: &str, advances: bool, change: impl FnOnce(&mut Entry)) {
        let book = &mut *locked(&self.book);
        change(book.entries.entry(name.to_owned()).or_default());
        (book.is_unsaved, book.has_advanced) = (true, book.has_advanced || advances);
    }

    /// Replaces a large entry that has just been saved by an earlier, small one, to free its
    /// memory. The file keeps the large one until the next save.
    pub(crate) fn fall_back(&self, name: &str, entry: Entry) {
        locked(&self.book).entries.insert(name.to_owned(), entry);
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("job", &self.job).finish_non_exhaustive()
    }
}
