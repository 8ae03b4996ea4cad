//! Reading caps from mock copies of `/proc` and `/sys`.

use std::fs;

use super::*;

const MIB: usize = 1 << 20;

fn caps_of(files: &[(&str, &str)]) -> Caps {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Caps::under(root.path())
}

#[test]
fn a_system_without_the_files_has_no_caps() {
    let caps = caps_of(&[]);
    assert_eq!(caps, Caps::default());
    assert_eq!((caps.fit(USUAL_LIMIT), caps.most_threads()), (USUAL_LIMIT, usize::MAX));
}

#[test]
fn the_tighter_soft_rlimit_holds_less_what_is_mapped() {
    let addresses = |data: &str, space: &str| {
        let limits = format!(
            "Limit              Soft Limit  Hard Limit  Units\n\
             Max data size      {data}      unlimited   bytes\n\
             Max stack size     8388608     unlimited   bytes\n\
             Max address space  {space}     unlimited   bytes\n"
        );
        let status = "VmPeak:\t 30720 kB\nVmSize:\t 20480 kB\nVmData:\t 1024 kB\n";
        caps_of(&[("proc/self/limits", &limits), ("proc/self/status", status)]).addresses
    };
    assert_eq!(addresses("unlimited", "unlimited"), None);
    assert_eq!(addresses("unlimited", "104857600"), Some(80 * MIB));
    assert_eq!(addresses("52428800", "104857600"), Some(49 * MIB));
    assert_eq!(addresses("unlimited", "1000"), Some(0));
}

#[test]
fn version_2_takes_the_least_limit_on_the_way_up() {
    let resident = |job: &str, high: &str| {
        caps_of(&[
            ("proc/self/cgroup", "0::/slurm/job:7/step\n"),
            ("sys/fs/cgroup/slurm/memory.max", "max\n"),
            ("sys/fs/cgroup/slurm/other/memory.max", "5\n"),
            ("sys/fs/cgroup/slurm/job:7/memory.max", job),
            ("sys/fs/cgroup/slurm/job:7/step/cgroup.procs", ""),
            ("sys/fs/cgroup/slurm/job:7/step/memory.max", "max\n"),
            ("sys/fs/cgroup/slurm/job:7/step/memory.high", high),
        ])
        .resident
    };
    assert_eq!(resident("max\n", "max\n"), None);
    assert_eq!(resident("3000\n", "4000\n"), Some(3000));
    assert_eq!(resident("3000\n", "2000\n"), Some(2000));
}

#[test]
fn version_1_is_read_where_it_has_the_memory_controller() {
    let none = "9223372036854771712\n";
    let resident = |limit: &str| {
        caps_of(&[
            ("proc/self/cgroup", "5:cpu,cpuacct:/x\n4:memory:/a/b\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", none),
            ("sys/fs/cgroup/memory/a/memory.limit_in_bytes", limit),
            ("sys/fs/cgroup/memory/a/b/cgroup.procs", ""),
            ("sys/fs/cgroup/memory/a/b/memory.limit_in_bytes", none),
        ])
        .resident
    };
    assert_eq!((resident(none), resident("7000\n")), (None, Some(7000)));
}

#[test]
fn a_container_sees_only_its_branch() {
    let mounts = "30 25 0:26 /docker/c /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu\n\
        31 25 0:27 /docker/c /sys/fs/cgroup/memory ro master:9 - cgroup cgroup rw,memory\n";
    let resident = |group: &str| {
        caps_of(&[
            ("proc/self/cgroup", &format!("4:memory:{group}\n")),
            ("proc/self/mountinfo", mounts),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "9000\n"),
            ("sys/fs/cgroup/memory/inner/memory.limit_in_bytes", "8000\n"),
        ])
        .resident
    };
    assert_eq!((resident("/docker/c"), resident("/docker/c/inner")), (Some(9000), Some(8000)));
}

#[test]
fn a_hierarchy_is_found_wherever_it_is_mounted() {
    let caps = caps_of(&[
        ("proc/self/cgroup", "0::/job\n"),
        ("proc/self/mountinfo", "31 25 0:27 / /mnt/my\\040groups rw - cgroup2 none rw\n"),
        ("mnt/my groups/job/memory.max", "6000\n"),
    ]);
    assert_eq!(caps.resident, Some(6000));
}

#[test]
fn a_limit_is_lowered_to_leave_room_and_never_raised() {
    let both = Caps { addresses: Some(412 * MIB), resident: Some(412 * MIB) };
    assert_eq!(both.fit(USUAL_LIMIT), 200 * MIB);
    assert_eq!(Caps { addresses: None, ..both }.fit(USUAL_LIMIT), 300 * MIB);
    assert_eq!((both.fit(MIB), both.most_threads()), (MIB, 24));
    let tiny = Caps { addresses: Some(MIB), resident: None };
    assert_eq!((tiny.fit(USUAL_LIMIT), tiny.most_threads()), (0, 0));
}

#[test]
fn a_limit_on_a_hidden_parent_is_followed() {
    let caps = caps_of(&[
        ("proc/self/cgroup", "4:memory:/\n"),
        ("sys/fs/cgroup/memory/cgroup.procs", ""),
        ("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"),
        ("sys/fs/cgroup/memory/memory.stat", "cache 12\nhierarchical_memory_limit 5000\n"),
    ]);
    assert_eq!(caps.resident, Some(5000));
}
