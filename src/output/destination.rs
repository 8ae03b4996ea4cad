//! Where results go: checked before the work starts, replaced atomically when it ends.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail};
use tempfile::NamedTempFile;

use super::exit::{self, Failed};

/// Standard output, a device or a file.
#[derive(Debug)]
pub struct Destination(Kind);

#[derive(Debug)]
enum Kind {
    Stdout,
    /// A device or pipe, which cannot be replaced.
    Stream(PathBuf, File),
    /// A regular file, with symbolic links resolved so that they survive.
    File(PathBuf),
}

impl Destination {
    /// Checks that `path` can be written, and changes nothing. `None` and `-` mean standard output.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        match path {
            Some(path) if !["-", "/dev/stdout"].map(Path::new).contains(&path) => check(path)
                .map(Destination)
                .map_err(|why| anyhow!("cannot write to {}: {why:#}", path.display())),
            _ => Ok(Destination(Kind::Stdout)),
        }
    }

    /// Whether a person is reading: colour is welcome and binary data is not.
    pub fn is_terminal(&self) -> bool {
        match &self.0 {
            Kind::Stdout => io::stdout().is_terminal(),
            Kind::Stream(_, file) => file.is_terminal(),
            Kind::File(_) => false,
        }
    }

    /// The regular file that will be replaced, if that is where results go.
    pub fn file(&self) -> Option<&Path> {
        match &self.0 {
            Kind::File(path) => Some(path),
            _ => None,
        }
    }

    /// Whether writing would replace the file at `path`, which need not exist yet.
    pub fn replaces(&self, path: &Path) -> bool {
        self.file().and_then(resolved).is_some_and(|ours| Some(ours) == resolved(path))
    }

    /// Runs `body` on a buffered writer. A file changes only if all of it succeeds.
    pub fn write<T>(&self, body: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let (result, name) = match &self.0 {
            Kind::Stdout => (buffered(io::stdout(), body), Path::new("standard output")),
            Kind::Stream(path, file) => (buffered(file, body), path.as_path()),
            Kind::File(path) => (replace(path, body), path.as_path()),
        };
        result.map_err(|error| match error.downcast_ref::<io::Error>() {
            Some(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                let kept = if self.file().is_some() { "; nothing there was changed" } else { "" };
                let (name, fix) = (name.display(), advice(cause));
                Failed(format!("cannot write to {name}: {cause}{kept}; {fix}")).into()
            }
            _ => error,
        })
    }
}

/// Declares a file that the command reads, so that no result replaces it, and hands it back.
pub fn input(path: &Path) -> Result<&Path> {
    claim(path, Role::Input).map(|()| path)
}

#[derive(PartialEq)]
enum Role {
    Input,
    Output,
}

/// Refuses to give an existing file both roles, in whichever order they are asked for.
fn claim(path: &Path, role: Role) -> Result<()> {
    static CLAIMS: Mutex<BTreeMap<PathBuf, Role>> = Mutex::new(BTreeMap::new());
    let Ok(file) = path.canonicalize() else { return Ok(()) };
    let mut claims = CLAIMS.lock().unwrap_or_else(PoisonError::into_inner);
    if claims.get(&file).is_some_and(|other| *other != role) {
        bail!("the result would replace the input {}; choose another file", path.display());
    }
    claims.insert(file, role);
    Ok(())
}

fn resolved(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().or_else(|| {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    })
}

fn check(path: &Path) -> Result<Kind> {
    let explain = |error: io::Error| anyhow!("{error}; {}", advice(&error));
    let existing = fs::metadata(path).ok();
    let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
    if ends_in_slash || existing.as_ref().is_some_and(fs::Metadata::is_dir) {
        bail!("it names a directory; add a file name");
    }
    if let Some(metadata) = existing {
        let file = File::options().append(true).open(path).map_err(explain)?;
        let is_descriptor = ["/dev/fd", "/dev/stderr", "/proc"].iter().any(|p| path.starts_with(p));
        if is_descriptor || !metadata.is_file() {
            return Ok(Kind::Stream(path.to_owned(), file));
        }
        if metadata.permissions().readonly() {
            bail!("it is read-only; make it writable or choose another file");
        }
    } else if let Err(error) = fs::symlink_metadata(path)
        && error.kind() != io::ErrorKind::NotFound
    {
        return Err(explain(error));
    }
    let target = follow_links(path)?;
    claim(&target, Role::Output)?;
    let _guard = exit::interrupts_held();
    temporary_beside(&target).map_err(explain)?;
    Ok(Kind::File(target))
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let step = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), step);
    let end = chain.take(40).last().filter(|end| !end.is_symlink());
    end.context("its symbolic links form a loop; choose another file")
}

fn advice(error: &io::Error) -> &'static str {
    match error.kind() {
        io::ErrorKind::NotFound => "create its directory first, or choose another file",
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "free some space or choose another disk"
        }
        _ => "choose a place where you can write",
    }
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let directory = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    // Opened by hand to get the permissions of an ordinary new file.
    tempfile::Builder::new()
        .prefix(".writing-")
        .make_in(directory.unwrap_or(Path::new(".")), |name| File::create_new(name))
}

fn buffered<T>(sink: impl Write, body: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut writer = BufWriter::with_capacity(1 << 16, sink);
    let value = body(&mut writer)?;
    writer.flush()?;
    Ok(value)
}

fn replace<T>(path: &Path, body: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut litter = exit::interrupts_held();
    let temporary = temporary_beside(path)?;
    litter.push(temporary.path().to_owned());
    drop(litter);

    if let Ok(old) = fs::metadata(path) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    let value = buffered(temporary.as_file(), body)?;
    // Some file systems report a full disk only here.
    temporary.as_file().sync_data()?;
    let _guard = exit::interrupts_held();
    temporary.persist(path).map_err(|failure| failure.error)?;
    Ok(value)
}
