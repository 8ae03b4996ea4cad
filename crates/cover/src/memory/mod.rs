//! How much memory a search may use under the system's caps: rlimits and cgroups, on Linux.
//!
//! ```
//! use dlx_cover::memory::{Caps, USUAL_LIMIT};
//!
//! let container = Caps { addresses: None, resident: Some(100 << 20) };
//! assert_eq!(container.fit(USUAL_LIMIT), 66 << 20);
//! ```

mod cgroup;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

/// The limit of a search where nothing caps it.
pub const USUAL_LIMIT: usize = 2 << 30;
/// What a program needs beside its search: its code, its problem and its buffers.
pub const PROGRAM: usize = 12 << 20;
/// The address space of a thread: its stack, the stack for its signals and their guard pages.
const THREAD: usize = (2 << 20) + (64 << 10);

/// The caps on a process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caps {
    /// The bytes that it may still map, used or not: `ulimit -v` and `ulimit -d`.
    pub addresses: Option<usize>,
    /// The bytes that its cgroup may keep resident.
    pub resident: Option<usize>,
}

impl Caps {
    /// The caps of this process, as they were at the first call.
    pub fn get() -> Self {
        static CAPS: OnceLock<Caps> = OnceLock::new();
        *CAPS.get_or_init(|| match cfg!(target_os = "linux") {
            true => Caps::under(Path::new("/")),
            false => Caps::default(),
        })
    }

    /// Reads `proc` and the cgroup file systems below `root`.
    fn under(root: &Path) -> Self {
        Caps { addresses: free_addresses(root), resident: cgroup::limit(root) }
    }

    /// Lowers a memory limit, if necessary, so that the search fits under the caps.
    ///
    /// A search gets half of the addresses, since stacks and the gaps between blocks count against
    /// them too, and three quarters of a cgroup.
    pub fn fit(self, wanted: usize) -> usize {
        let room = |cap: usize| cap.saturating_sub(PROGRAM);
        let shares =
            [self.addresses.map(|cap| room(cap) / 2), self.resident.map(|cap| room(cap) / 4 * 3)];
        shares.into_iter().flatten().fold(wanted, usize::min)
    }

    /// How many threads fit in an eighth of the address space. Some commands start three pools of
    /// that size.
    pub fn most_threads(self) -> usize {
        self.addresses.map_or(usize::MAX, |cap| cap / 8 / THREAD)
    }
}

fn free_addresses(root: &Path) -> Option<usize> {
    let limits = read(&root.join("proc/self/limits"))?;
    let free = |(limit, used): (&str, &str)| {
        let limit = number_after(&limits, limit)?;
        let status = read(&root.join("proc/self/status")).unwrap_or_default();
        Some(limit.saturating_sub(number_after(&status, used).unwrap_or(0) << 10))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
        .into_iter()
        .filter_map(free)
        .min()
}

/// The first word after `title` on the line that starts with it; none for `unlimited` or `max`.
fn number_after(text: &str, title: &str) -> Option<usize> {
    let line = text.lines().find_map(|line| line.strip_prefix(title))?;
    line.split_whitespace().next()?.parse().ok()
}

/// The kernel's files claim to be empty, so `fs::read` would take them a few bytes at a time.
fn read(path: &Path) -> Option<String> {
    let mut bytes = Vec::with_capacity(4096);
    File::open(path).ok()?.take(u64::MAX).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(all(test, unix))]
mod tests;
