//! Replacing a file once its new content is complete.
//!
//! The content goes to a temporary file beside it, which takes on the old file's owner, mode and
//! access list and is then renamed. Where any of that is refused, as on a network share or for a file
//! that is mounted by itself, the content is copied into the old file, which keeps them all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek};
use std::path::Path;

use tempfile::NamedTempFile;

use super::signal::Hold;

/// The new content of a file. It is removed when it is dropped, and when a signal ends the program.
pub(super) struct Draft(NamedTempFile);

impl Draft {
    pub fn new(path: &Path) -> io::Result<Self> {
        let beside = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        let (beside, hold) = (beside.unwrap_or(Path::new(".")), Hold::new());
        let mut builder = tempfile::Builder::new();
        let file = match (builder.prefix(".writing-"), path.exists()) {
            // Private, until it has the access rights of the old file.
            (builder, true) => builder.tempfile_in(beside).or_else(|_| builder.tempfile())?,
            // `tempfile` would make it private, and a new file should get the usual rights.
            (builder, false) => builder.make_in(beside, |name| File::create_new(name))?,
        };
        hold.remove_on_signal(file.path());
        Ok(Draft(file))
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    /// Like [`commit`](Self::commit), for a file that must never be seen half written.
    pub fn rename(&self, path: &Path) -> io::Result<()> {
        sync(self.file())?;
        let _ = fs::metadata(path).and_then(|old| access::copy(path, &old, &self.0));
        fs::rename(self.0.path(), path)
    }

    /// Puts the content in the place of `path`.
    pub fn commit(&mut self, path: &Path) -> io::Result<()> {
        sync(self.file())?;
        let (_hold, old) = (Hold::new(), fs::metadata(path).ok());
        let is_alike = old.as_ref().is_none_or(|old| access::copy(path, old, &self.0).is_ok());
        if is_alike && fs::rename(self.0.path(), path).is_ok() {
            return Ok(());
        } else if old.as_ref().is_some_and(access::has_other_names) {
            return Err(io::Error::other("it has other names, whose content would change too"));
        }
        // Truncating only afterwards lets the new content reuse the old blocks on a full disk.
        let mut target = File::options().write(true).create(true).truncate(false).open(path)?;
        self.0.rewind()?;
        let length = io::copy(&mut self.0, &mut target)?;
        target.set_len(length)?;
        sync(&target)
    }
}

/// Some file systems report a full disk only on a sync. Some cannot sync at all, so other errors
/// than a full disk or a failed write are ignored.
fn sync(file: &File) -> io::Result<()> {
    match file.sync_data().map_err(|error| (error.kind(), error)) {
        Err((ErrorKind::StorageFull | ErrorKind::QuotaExceeded, error)) => Err(error),
        #[cfg(unix)]
        Err((_, error)) if error.raw_os_error() == Some(libc::EIO) => Err(error),
        _ => Ok(()),
    }
}

#[cfg(target_os = "linux")]
mod access {
    use std::os::unix::fs::{MetadataExt, fchown};

    use super::*;

    const ACL: &str = "system.posix_acl_access";

    /// Gives the new file the owner, mode and attributes of the old. The access list is one of those.
    pub fn copy(path: &Path, old: &fs::Metadata, new: &NamedTempFile) -> io::Result<()> {
        let own = new.as_file().metadata()?;
        // First, because a change of owner clears some permissions.
        if (own.uid(), own.gid()) != (old.uid(), old.gid()) {
            fchown(new, Some(old.uid()), Some(old.gid()))?;
        }
        // The new file may have inherited an access list from its directory.
        if xattr::get(new.path(), ACL).is_ok_and(|list| list.is_some()) {
            xattr::remove(new.path(), ACL)?;
        }
        for name in xattr::list(path).into_iter().flatten() {
            let value = xattr::get(path, &name)?;
            value.map_or(Ok(()), |value| xattr::set(new.path(), &name, &value))?;
        }
        new.as_file().set_permissions(old.permissions())
    }

    pub fn has_other_names(file: &fs::Metadata) -> bool {
        file.nlink() > 1
    }
}

/// Other systems keep access lists where they cannot be copied from here.
#[cfg(not(target_os = "linux"))]
mod access {
    use super::*;

    pub fn copy(_: &Path, _: &fs::Metadata, _: &NamedTempFile) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn has_other_names(_: &fs::Metadata) -> bool {
        false
    }
}
