//! The memory limit of this process's cgroup, in version 1 or 2.

use std::path::{Path, PathBuf};

use super::{number_after, read};

/// Version 1 writes "no limit" as a number near 2^63.
const NO_LIMIT: u64 = 1 << 62;

struct Version {
    file_system: &'static str,
    /// Its name in `/proc/self/cgroup` and among the options of its mount; version 2 has none.
    controller: &'static str,
    usual_mount: &'static str,
    /// The files with a group's own limit.
    files: &'static [&'static str],
    /// A file and the prefix of its line that has the limits of ancestor groups, which a container
    /// cannot see. It is slow to read.
    inherited: Option<(&'static str, &'static str)>,
}

/// The memory controller belongs to the first of these that the process is in.
const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: "memory",
        usual_mount: "sys/fs/cgroup/memory",
        files: &["memory.limit_in_bytes"],
        inherited: Some(("memory.stat", "hierarchical_memory_limit ")),
    },
    Version {
        file_system: "cgroup2",
        controller: "",
        usual_mount: "sys/fs/cgroup",
        // Past `memory.high` a process is not killed, but it all but stops.
        files: &["memory.max", "memory.high"],
        inherited: None,
    },
];

/// The least limit of the group and of those above it.
pub(super) fn limit(root: &Path) -> Option<usize> {
    let groups = read(&root.join("proc/self/cgroup"))?;
    let (version, group) = VERSIONS.iter().find_map(|v| Some((v, v.group_in(&groups)?)))?;
    let (mount, group) = version.locate(root, group)?;
    let files = group
        .ancestors()
        .flat_map(|up| version.files.iter().map(|file| (up.join(file), "")))
        .chain(version.inherited.map(|(file, title)| (group.join(file), title)));
    let limits = files.filter_map(|(file, title)| number_after(&read(&mount.join(file))?, title));
    limits.filter(|&limit| (limit as u64) < NO_LIMIT).min()
}

impl Version {
    /// Each line is `number:controllers:path`.
    fn group_in<'a>(&self, groups: &'a str) -> Option<&'a Path> {
        groups.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
            self.is_among(controllers).then(|| Path::new(path))
        })
    }

    fn is_among(&self, names: &str) -> bool {
        names.split(',').any(|name| name == self.controller)
    }

    /// Where the hierarchy is mounted, and the path from there to the group. A container may see
    /// only a branch of it. The list of mounts is slow to read, so the usual place comes first.
    fn locate<'a>(&self, root: &Path, group: &'a Path) -> Option<(PathBuf, &'a Path)> {
        let (usual, whole) = (root.join(self.usual_mount), group.strip_prefix("/").ok()?);
        if usual.join(whole).join("cgroup.procs").exists() {
            return Some((usual, whole));
        }
        read(&root.join("proc/self/mountinfo"))?.lines().find_map(|line| {
            let (places, kind) = line.split_once(" - ")?;
            let mut places = places.split(' ').skip(3).map(|path| path.replace("\\040", " "));
            let (branch, mount) = (places.next()?, places.next()?);
            let (file_system, options) = (kind.split(' ').next()?, kind.rsplit(' ').next()?);
            let is_ours = file_system == self.file_system
                && (self.controller.is_empty() || self.is_among(options));
            let group = group.strip_prefix(branch).ok().filter(|_| is_ours)?;
            Some((root.join(mount.trim_start_matches('/')), group))
        })
    }
}
