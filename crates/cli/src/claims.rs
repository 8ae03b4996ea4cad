//! Every file that the command reads or writes, so that no result replaces an input or another
//! result. [`Input`](super::Input) and [`Destination`](super::Destination) register their files when
//! they are opened, and a clash is found whichever of the two is opened first.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Result, bail, ensure};
use dlx_cover::locked;
use same_file::Handle;

/// A file, by its name or as an open descriptor, such as a standard stream that was redirected.
pub(super) enum Place {
    Path(PathBuf),
    Open(Handle),
}

#[derive(Clone, Copy)]
pub(super) enum Use {
    Read,
    /// This option writes its result to the open file, as for standard output or a device.
    Stream(&'static str),
}

struct Claims {
    /// The files that results will replace, each with the option that names it.
    replaced: Vec<(&'static str, PathBuf)>,
    kept: Vec<(Use, Place)>,
}

fn claims() -> MutexGuard<'static, Claims> {
    static CLAIMS: Mutex<Claims> = Mutex::new(Claims { replaced: Vec::new(), kept: Vec::new() });
    locked(&CLAIMS)
}

/// Declares a file that the command opens and reads by itself, and hands it back.
pub fn declare_input(path: &Path) -> Result<&Path> {
    keep(Use::Read, Place::Path(path.to_owned())).map(|()| path)
}

/// Registers a file that must not be replaced.
pub(super) fn keep(role: Use, place: Place) -> Result<()> {
    let mut claims = claims();
    claims.replaced.iter().try_for_each(|(option, file)| check(option, file, role, &place))?;
    claims.kept.push((role, place));
    Ok(())
}

/// Registers the file that `option` names for a result. The same option may register it twice.
pub(super) fn replace(option: &'static str, file: &Path) -> Result<()> {
    let mut claims = claims();
    for (other, path) in claims.replaced.iter().filter(|(other, _)| *other != option) {
        ensure!(
            !is_same(path, file),
            "{other} and {option} name the same file, {}; give each its own",
            file.display()
        );
    }
    claims.kept.iter().try_for_each(|(role, place)| check(option, file, *role, place))?;
    claims.replaced.push((option, file.to_owned()));
    Ok(())
}

fn check(option: &str, file: &Path, role: Use, place: &Place) -> Result<()> {
    let clashes = match place {
        Place::Path(path) => path.exists() && is_same(path, file),
        Place::Open(handle) => Handle::from_path(file).is_ok_and(|named| named == *handle),
    };
    let file = file.display();
    match role {
        _ if !clashes => Ok(()),
        Use::Stream(own) if own == option => Ok(()),
        Use::Read => bail!("the result would replace the input {file}; give {option} another file"),
        Use::Stream(_) => {
            bail!("{option} and a redirection name the same file, {file}; give each its own")
        }
    }
}

/// Whether two paths lead to one name in one directory. The file need not exist yet.
fn is_same(one: &Path, other: &Path) -> bool {
    resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

fn resolved(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().or_else(|| {
        let path = std::path::absolute(path).ok()?;
        let name = match cfg!(any(windows, target_os = "macos")) {
            // Their file systems ignore letter case.
            true => path.file_name()?.to_ascii_lowercase(),
            false => path.file_name()?.to_owned(),
        };
        Some(path.parent()?.canonicalize().ok()?.join(name))
    })
}
