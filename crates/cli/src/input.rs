//! Where a command's input comes from: a file, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow, ensure};
use dlx_puzzle::text::{printable, read_limited};
use same_file::Handle;

use super::claims::{self, Place, Use};

/// An open input, which no result of the command will replace.
pub struct Input {
    name: String,
    /// None for standard input.
    file: Option<File>,
}

impl Input {
    /// Opens the file at `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            Handle::stdin().map_or(Ok(()), |stdin| claims::keep(Use::Read, Place::Open(stdin)))?;
            return Ok(Input { name: "standard input".into(), file: None });
        }
        let name = printable(&path.to_string_lossy()).into_owned();
        ensure!(!path.is_dir(), "cannot read {name}: it is a directory; name a file in it");
        let file = File::open(claims::declare_input(path)?).map_err(|e| unreadable(&name, &e))?;
        Ok(Input { name, file: Some(file) })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// All of it, unless it is longer than `limit` bytes; `fix` says what to do then.
    pub fn bytes(&mut self, limit: u64, fix: &str) -> Result<Vec<u8>> {
        static HAS_READ_STDIN: AtomicBool = AtomicBool::new(false);
        ensure!(
            self.file.is_some() || !HAS_READ_STDIN.swap(true, Relaxed),
            "standard input can be read only once; give - once"
        );
        let length = self.file.as_ref().and_then(|file| file.metadata().ok()).map(|m| m.len());
        let bytes = match length {
            Some(length) if length > limit => None,
            _ => read_limited(&mut *self, limit).map_err(|e| unreadable(&self.name, &e))?,
        };
        bytes.with_context(|| {
            let (size, unit) =
                if limit < 1 << 30 { (limit >> 20, "MiB") } else { (limit >> 30, "GiB") };
            format!("{} is longer than {size} {unit}, which is the limit; {fix}", self.name)
        })
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.read(buffer),
            None => io::stdin().read(buffer),
        }
    }
}

fn unreadable(name: &str, error: &io::Error) -> anyhow::Error {
    let fix = match error.kind() {
        io::ErrorKind::PermissionDenied => "get permission to read it",
        io::ErrorKind::OutOfMemory => "allow the program more memory",
        _ => "check the path",
    };
    anyhow!("cannot read {name}: {error}; {fix}")
}
