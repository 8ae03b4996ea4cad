//! A finished result reaches the user, whatever its file allows.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::common::{Run, Scratch, program, run};
use crate::cover::{cover_file, dominoes};

const COUNT: [&str; 4] = ["count", "Oct", "6", "-o"];

fn text(path: &str) -> String {
    fs::read_to_string(path).unwrap()
}

/// Needs strace, which `.ci/run` installs.
#[test]
#[ignore = "needs strace"]
fn a_file_is_written_even_if_it_cannot_be_synced_renamed_over_or_given_its_mode() {
    for (calls, error) in [
        ("fdatasync", "EOPNOTSUPP"),
        ("fdatasync", "EINVAL"),
        ("fchmod", "EOPNOTSUPP"),
        ("fchmod", "EPERM"),
        ("rename,renameat,renameat2", "EBUSY"),
        ("fdatasync", "EIO"),
    ] {
        let (scratch, rescued) = (Scratch::new(), Scratch::new());
        let out = scratch.file("out.csv", "a longer, older result\n");
        let mut command = Command::new("strace");
        command.args(["-f", "-o", "/dev/null", "-e", &format!("inject={calls}:error={error}")]);
        command.arg(env!("CARGO_BIN_EXE_dlx-calendar")).args(COUNT).arg(&out);
        let run = Run::of(command.env("TMPDIR", rescued.path("")));
        if error == "EIO" {
            let kept = rescued.path(&rescued.names()[0]);
            run.fails_with(1, &["The result is kept in", &kept]);
            assert_eq!([text(&out), text(&kept)], ["a longer, older result\n", "7\n"]);
        } else {
            assert_eq!(run.success() + &text(&out), "7\n", "{calls}");
        }
        assert_eq!(scratch.names(), ["out.csv"]);
    }
}

#[test]
fn a_result_that_a_full_disk_refuses_is_kept_elsewhere() {
    let scratch = Scratch::new();
    let run = Run::of(program(&COUNT).arg("/dev/full").env("TMPDIR", scratch.path("")));
    run.fails_with(1, &["The result is kept in"]);
    assert_eq!(text(&scratch.path(&scratch.names()[0])), "7\n");
    let run = Run::of(program(&COUNT).arg("/dev/full").env("TMPDIR", scratch.path("none")));
    run.fails_with(1, &["The result is:\n7"]);
}

#[test]
fn an_access_list_stays() {
    const ACL: &str = "system.posix_acl_access";
    // Version 2; then the owner, user 1234, the group, the mask and the others, each with its rights.
    let entries = [
        (1u16, 6u16, u32::MAX),
        (2, 6, 1234),
        (4, 0, u32::MAX),
        (16, 6, u32::MAX),
        (32, 0, u32::MAX),
    ];
    let mut list = 2u32.to_le_bytes().to_vec();
    for (tag, rights, id) in entries {
        list.extend(
            [tag.to_le_bytes(), rights.to_le_bytes()].concat().into_iter().chain(id.to_le_bytes()),
        );
    }
    let scratch = Scratch::new();
    let (listed, plain) = (scratch.file("listed.csv", "old"), scratch.file("plain.csv", "old"));
    // Not every file system has them.
    let is_set = xattr::set(&listed, ACL, &list).is_ok();
    let _ = xattr::set(scratch.path(""), "system.posix_acl_default", &list);
    for (file, expected) in [(listed, is_set.then_some(list)), (plain, None)] {
        assert_eq!(Run::of(program(&COUNT).arg(&file)).success() + &text(&file), "7\n");
        assert_eq!(xattr::get(&file, ACL).ok().flatten(), expected);
    }
}

#[test]
fn what_a_file_is_decides_and_not_how_its_path_is_spelled() {
    let scratch = Scratch::new();
    let (log, link) = (scratch.file("log", "old\n"), scratch.path("out"));
    symlink("/dev/stdout", &link).unwrap();
    let appending = File::options().append(true).open(&log).unwrap();
    Run::of(program(&COUNT).arg(&link).stdout(appending)).success();
    assert_eq!(text(&log), "old\n7\n");

    Run::of(program(&COUNT).arg("/proc/self/cwd/log").current_dir(scratch.path(""))).success();
    assert_eq!(text(&log), "7\n");

    Run::of(program(&COUNT).arg("/dev/stderr").stderr(File::create(&log).unwrap())).success();
    assert!(text(&log).starts_with("7\nA-Puzzle-A-Day"), "{}", text(&log));
}

#[test]
fn a_count_that_a_spreadsheet_would_round_gets_a_warning() {
    let stderr =
        |args: &[&str]| cover_file("p", dominoes(12, 12), &[args, &["-q"]].concat()).stderr;
    for args in [&["--usage"][..], &["--format", "csv"], &["--usage", "--format", "tsv"]] {
        assert!(stderr(args).contains("a spreadsheet rounds it"), "{args:?}");
    }
    assert!(!stderr(&["--format", "json"]).contains("csv"));
    assert_eq!(stderr(&[]), "");
}

#[test]
fn a_browser_that_is_a_snap_gets_a_page_that_it_can_see_in_the_place_of_percent_s() {
    let home = Scratch::new();
    fs::create_dir(home.path("snap")).unwrap();
    let browser = format!("ln -s %s '{}'", home.path("seen by it"));
    let mut view = program(&["view", "--open", "--puzzle", "soma"]);
    Run::of(view.env("HOME", home.path("")).env("BROWSER", browser)).success();
    let page = loop {
        match fs::read_link(home.path("seen by it")) {
            Ok(page) => break page,
            Err(_) => std::thread::yield_now(),
        }
    };
    assert!(page.starts_with(home.path("dlx-calendar-pages")) && page.is_file());
}

#[test]
fn parts_of_a_release_merge_with_new_parts_of_the_same_job() {
    for (old, job, refusal) in [
        ("all", &["count", "--all-pairs"][..], None),
        ("stats", &["count", "Jan", "25", "--stats"], None),
        ("cover", &["cover", "tests/fixtures/part-v1-problem.dlx"], None),
        ("design", &["design", "--pool", "tests/puzzles/pool-mixed.toml", "--top", "5"], None),
        // The release split this file at its spaces, so its part is one of another problem.
        ("misread", &["cover", "tests/cases/names-last.csv"], Some("foreign")),
    ] {
        let scratch = Scratch::new();
        let new = ["1/3", "3/3"].map(|shard| run(&[job, &["--shard", shard]].concat()).success());
        let (new, old) = (
            scratch.file("new.part", new.concat()),
            format!("tests/fixtures/release-741baf8/{old}.part"),
        );
        let merge = run(&["merge", &new, &old]);
        match refusal {
            Some(refusal) => merge.fails_with(2, &[refusal]),
            None => assert_eq!(merge.success(), run(job).success(), "{job:?}"),
        }
    }
}
