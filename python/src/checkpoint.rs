//! Keeping the progress of a count in a file, which the program reads and writes too.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use dlx_cover::{Checkpoint, Solver};
use dlx_puzzle::study::Fingerprint;
use pyo3::prelude::*;

use crate::search::{Limits, Running};
use crate::{bad_input, warn};

/// A checkpoint, if one is wanted, and the messages of the saves that failed.
pub struct Saving(Option<(Checkpoint, Receiver<String>)>);

impl Saving {
    pub const NONE: Self = Saving(None);

    /// Resumes from the file, unless it is empty or new. `job` identifies the count.
    pub fn open<E: Display + Send>(
        py: Python,
        path: Option<PathBuf>,
        job: impl FnOnce() -> Result<Fingerprint, E> + Send,
    ) -> PyResult<Self> {
        let Some(path) = path else { return Ok(Self::NONE) };
        let name = path.display().to_string();
        if path.exists() && !path.is_file() {
            return Err(bad_input(format!("checkpoint needs a regular file, and {name} is none")));
        }
        let (job, mut content) = (py.detach(job).map_err(bad_input)?.digest(), Vec::new());
        let file = File::options().read(true).append(true).create(true).open(&path);
        let path = py
            .detach(|| file?.read_to_end(&mut content).and_then(|_| path.canonicalize()))
            .map_err(|error| io::Error::new(error.kind(), format!("{name}: {error}")))?;
        let (failure, failures) = mpsc::channel();
        let checkpoint = Checkpoint::new(&job, move |content| {
            if let Err(error) = replace(&path, content) {
                let _ = failure.send(format!("cannot save {}: {error}", path.display()));
            }
        });
        if !content.is_empty() {
            py.detach(|| checkpoint.load(&content)).map_err(|why| {
                bad_input(format!("cannot go on from {name}: {why}; give checkpoint another file"))
            })?;
        }
        Ok(Saving(Some((checkpoint, failures))))
    }

    /// Runs `work`, and saves the progress even if it fails or is cancelled.
    pub fn run<T: Send + 'static, E: Display>(
        self,
        py: Python,
        limits: Limits,
        work: impl FnOnce(&Solver) -> Result<T, E> + Send + 'static,
    ) -> PyResult<T> {
        let Some((checkpoint, failures)) = self.0 else { return Running::run(py, limits, work) };
        let (saved, is_saved) = mpsc::channel();
        let result = Running::run(py, limits, move |solver| {
            let monitor = solver.watcher().clone().saving_to(&checkpoint);
            let result = work(&solver.clone().monitor(&monitor));
            checkpoint.save();
            let _ = saved.send(());
            result
        });
        // After Ctrl-C the interpreter might end before the save.
        let _ = py.detach(move || is_saved.recv());
        failures.try_iter().last().map_or(Ok(()), |failure| warn(py, &failure)).and(result)
    }
}

/// Gives a file new content all at once, or else leaves it as it is.
fn replace(path: &Path, content: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let draft = path.with_added_extension(format!("writing-{}", std::process::id()));
    let write = || {
        let mut out = BufWriter::new(File::create_new(&draft)?);
        content(&mut out)?;
        out.into_inner()?.sync_all()?;
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft))
}
