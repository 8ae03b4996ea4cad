//! Where results go: checked before the work starts, replaced atomically when it ends.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use same_file::Handle;

use super::claims::{self, Place, Use};
use super::exit::{Failed, is_closed_pipe};
use super::replace::Draft;

/// Standard output, a device or a file.
#[derive(Debug)]
pub struct Destination(Kind);

#[derive(Debug)]
enum Kind {
    Stdout,
    Stderr,
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    Stream(PathBuf, File),
    /// A regular file, with symbolic links resolved so that they survive.
    File(PathBuf),
}

impl Destination {
    /// The place for the main result, which `-o` names. `None` means standard output.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        Self::named_by("-o", path.unwrap_or(Path::new("-")))
    }

    /// Checks that the `path` given to `option` can be written and is no other file of the
    /// command, and changes nothing. `-` means standard output.
    pub fn named_by(option: &'static str, path: &Path) -> Result<Self> {
        let kind = match path == "-" {
            true => Kind::Stdout,
            false => {
                check(path).map_err(|why| anyhow!("cannot write to {}: {why:#}", path.display()))?
            }
        };
        let stream = match &kind {
            Kind::File(file) => return claims::replace(option, file).map(|()| Destination(kind)),
            Kind::Stream(_, file) => file.try_clone().and_then(Handle::from_file),
            Kind::Stdout => Handle::stdout(),
            Kind::Stderr => Handle::stderr(),
        };
        if path != "-" && path.is_file() {
            claims::replace(option, path)?;
        }
        stream.map_or(Ok(()), |stream| claims::keep(Use::Stream(option), Place::Open(stream)))?;
        Ok(Destination(kind))
    }

    /// Whether a person is reading: colour is welcome and binary data is not.
    pub fn is_terminal(&self) -> bool {
        match &self.0 {
            Kind::Stdout => io::stdout().is_terminal(),
            Kind::Stderr => io::stderr().is_terminal(),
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

    /// Writes a finished result. If that fails, the result is kept in a temporary file, which the
    /// error names.
    pub fn write_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let written = self.send(|out| Ok(out.write_all(bytes.as_ref())?), |_| {});
        written.map_err(|error| match is_closed_pipe(&error) {
            true => error,
            false => self.explain(error, &rescue(bytes.as_ref())),
        })
    }

    /// Collects what `body` writes in memory, and passes it to [`write_bytes`](Self::write_bytes).
    pub fn write(&self, body: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut bytes = Vec::new();
        body(&mut bytes).map_err(|error| self.explain(error, ""))?;
        self.write_bytes(bytes)
    }

    /// Writes a result as `body` makes it. A file changes only if all of it succeeds.
    pub fn stream<T>(&self, body: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let mut kept = String::new();
        let sent = self.send(body, |mut draft| {
            kept = draft.rewind().map(|()| rescue(draft)).unwrap_or_default()
        });
        sent.map_err(|error| self.explain(error, &kept))
    }

    /// Replaces the [`file`](Self::file) by an atomic rename, or else fails and leaves it as it is.
    pub fn replace(&self, body: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let replace = || {
            let path = self.file().context("it is no regular file")?;
            let draft = Draft::new(path)?;
            buffered(draft.file(), |out| Ok(body(out)?))?;
            anyhow::Ok(draft.rename(path)?)
        };
        replace().map_err(|error| self.explain(error, ""))
    }

    /// Calls `keep` with the temporary file if it is complete but cannot replace the real one.
    fn send<T>(
        &self,
        body: impl FnOnce(&mut dyn Write) -> Result<T>,
        keep: impl FnOnce(&File),
    ) -> Result<T> {
        match &self.0 {
            Kind::Stdout => buffered(io::stdout(), body),
            Kind::Stderr => buffered(io::stderr(), body),
            Kind::Stream(_, file) => buffered(file, body),
            Kind::File(path) => {
                let mut draft = Draft::new(path)?;
                let value = buffered(draft.file(), body)?;
                draft.commit(path).inspect_err(|_| keep(draft.file()))?;
                Ok(value)
            }
        }
    }

    fn explain(&self, error: anyhow::Error, kept: &str) -> anyhow::Error {
        let name = match &self.0 {
            Kind::Stdout => Path::new("standard output"),
            Kind::Stderr => Path::new("standard error"),
            Kind::Stream(path, _) | Kind::File(path) => path,
        };
        match error.downcast_ref::<io::Error>() {
            Some(cause) if cause.kind() != ErrorKind::BrokenPipe => {
                Failed(format!("cannot write to {}: {}{kept}", name.display(), advised(cause)))
                    .into()
            }
            _ => error,
        }
    }
}

/// A result shorter than this is printed in the error if not even a temporary file can be written.
const SHORT_RESULT: u64 = 1 << 10;

/// Keeps a result that could not be written, and says where, as the end of a message.
fn rescue(mut result: impl Read) -> String {
    let mut start = Vec::new();
    let mut save = || {
        result.by_ref().take(SHORT_RESULT).read_to_end(&mut start)?;
        let mut file = tempfile::Builder::new().prefix("dlx-calendar-result-").tempfile()?;
        io::copy(&mut start.chain(&mut result), &mut file)?;
        io::Result::Ok(file.keep()?.1)
    };
    match save() {
        Ok(path) => format!("\nThe result is kept in {}", path.display()),
        Err(_) if (start.len() as u64) < SHORT_RESULT => {
            format!("\nThe result is:\n{}", String::from_utf8_lossy(&start))
        }
        Err(_) => String::new(),
    }
}

fn check(path: &Path) -> Result<Kind> {
    let explain = |error: io::Error| anyhow!(advised(&error));
    let existing = fs::metadata(path).ok();
    let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
    if ends_in_slash || existing.as_ref().is_some_and(fs::Metadata::is_dir) {
        bail!("it names a directory; add a file name");
    }
    let links = links_from(path);
    if let Some(metadata) = existing {
        if let Some(stream) = standard_stream(path) {
            return Ok(stream);
        }
        let is_stream = !metadata.is_file() || links.iter().any(|link| is_descriptor(link));
        if !is_stream && metadata.permissions().readonly() {
            bail!("it is read-only; make it writable or choose another file");
        }
        let file = File::options().append(true).open(path).map_err(explain)?;
        if is_stream {
            return Ok(Kind::Stream(path.to_owned(), file));
        }
    } else if let Err(error) = fs::symlink_metadata(path)
        && error.kind() != ErrorKind::NotFound
    {
        return Err(explain(error));
    }
    let target = links.into_iter().next_back().filter(|end| !end.is_symlink());
    let target = target.context("its symbolic links form a loop; choose another file")?;
    Draft::new(&target).map_err(explain)?;
    Ok(Kind::File(target))
}

/// The standard stream that writes to this file, by whatever name it was reached.
fn standard_stream(path: &Path) -> Option<Kind> {
    let writes_here = |stream: io::Result<Handle>| stream.is_ok_and(|it| is_open_on(&it, path));
    match writes_here(Handle::stdout()) {
        true => Some(Kind::Stdout),
        false => writes_here(Handle::stderr()).then_some(Kind::Stderr),
    }
}

/// This does not open the path, which for a named pipe would block.
#[cfg(unix)]
fn is_open_on(stream: &Handle, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).is_ok_and(|file| (stream.dev(), stream.ino()) == (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn is_open_on(stream: &Handle, path: &Path) -> bool {
    Handle::from_path(path).is_ok_and(|file| file == *stream)
}

/// Whether a path names an open file descriptor, as `/dev/fd/3` and `/proc/self/fd/3` do.
fn is_descriptor(name: &Path) -> bool {
    let directory = name.parent().and_then(|parent| parent.canonicalize().ok());
    directory.is_some_and(|it| {
        it.ends_with("fd") && (it.starts_with("/proc") || it == Path::new("/dev/fd"))
    })
}

/// A path and where its symbolic links lead, one after another, even to a file that does not exist yet.
fn links_from(path: &Path) -> Vec<PathBuf> {
    let step = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), step).take(40).collect()
}

/// The error and its fix. An error without an OS code comes from an encoder, and names its own fix.
fn advised(error: &io::Error) -> String {
    let fix = match error.kind() {
        _ if error.raw_os_error().is_none() => return error.to_string(),
        ErrorKind::NotFound => "create its directory first, or choose another file",
        ErrorKind::NotADirectory => "part of its path is a file, so choose another path",
        ErrorKind::InvalidFilename => "choose a shorter or plainer name",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            "free some space or choose another disk"
        }
        ErrorKind::FileTooLarge => "raise `ulimit -f` or choose another disk",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "choose a place where you can write"
        }
        _ => "choose another place",
    };
    format!("{error}; {fix}")
}

fn buffered<T>(sink: impl Write, body: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut writer = BufWriter::with_capacity(1 << 16, sink);
    let value = body(&mut writer)?;
    writer.flush()?;
    Ok(value)
}
