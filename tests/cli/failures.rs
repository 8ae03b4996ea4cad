//! How `count` ends when it cannot finish, and that an existing output file survives.

use std::fs;

use crate::common::{Scratch, assert_refused, reference, stdout};

const OLD: &str = "last week's table\n";

/// A directory with one output file.
fn existing() -> (Scratch, String) {
    let scratch = Scratch::new();
    let path = scratch.file("counts.csv", OLD);
    (scratch, path)
}

#[track_caller]
fn assert_untouched(scratch: &Scratch) {
    assert_eq!(scratch.names(), ["counts.csv"]);
    assert_eq!(fs::read_to_string(scratch.path("counts.csv")).unwrap(), OLD);
}

#[test]
fn no_result_replaces_an_input() {
    use crate::common::{Scratch, assert_refused, read, stdout};
    let scratch = Scratch::new();
    let puzzle = scratch.file("mine.toml", read("data/puzzles/dragonfjord.toml"));
    let pool = scratch.file("pool.toml", read("data/pools/pool-rectangle.toml"));
    let problem = scratch.file("problem.csv", "1,0\n0,1\n");
    let part = scratch.file("1.part", stdout(&["cover", &problem, "--shard", "1/1"]));
    let found = scratch.file("found.json", stdout(&["solve", "Oct 6", "--format", "json"]));
    for (command, file, option) in [
        (&["count", "--all", "--puzzle"][..], &puzzle, "-o"),
        (&["puzzle"], &puzzle, "-o"),
        (&["design", "--pool"], &pool, "--save"),
        (&["cover"], &problem, "-o"),
        (&["merge"], &part, "-o"),
        (&["view", "--solutions"], &found, "-o"),
    ] {
        let before = std::fs::read(file).unwrap();
        assert_refused(&[command, &[file, option, file]].concat(), &["would replace the input"]);
        assert_eq!(std::fs::read(file).unwrap(), before);
    }
}

#[test]
fn a_finished_table_replaces_the_file() {
    let (scratch, path) = existing();
    assert_eq!(stdout(&["count", "--all-pairs", "-o", &path]), "");
    assert!(fs::read_to_string(&path).unwrap() == reference("dragonfjord-all-pairs.csv"));
    assert_eq!(scratch.names(), ["counts.csv"]);
}

#[test]
fn bad_input_leaves_the_file() {
    let (scratch, path) = existing();
    assert_refused(&["count", "Smarch", "6", "-o", &path], &["`Smarch`"]);
    assert_refused(&["count", "--cells", "Jan,32", "-o", &path], &["`32`"]);
    assert_refused(&["count", "--all", "--puzzle", "weekdays", "-o", &path], &["`weekday`"]);
    assert_untouched(&scratch);
}

/// A job that runs for many minutes.
const LONG: [&str; 8] =
    ["count", "--all", "--puzzle", "weekday", "--engine", "dlx", "--threads", "1"];

#[test]
fn an_unwritable_file_is_refused_before_the_work() {
    let (scratch, path) = existing();
    for path in [scratch.path("missing/counts.csv"), scratch.path(""), format!("{path}/below")] {
        assert_refused(&[&LONG[..], &["-o", &path]].concat(), &["cannot write to"]);
    }
    assert_untouched(&scratch);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use super::*;
    use crate::common::{Run, program, run};

    #[test]
    fn devices_are_written_in_place() {
        assert_eq!(stdout(&["count", "Oct 6", "-o", "/dev/stdout"]), "7\n");
        assert_eq!(stdout(&["count", "Oct 6", "-o", "/dev/null"]), "");
    }

    #[test]
    fn a_full_disk_is_a_failure() {
        run(&["count", "--all", "-o", "/dev/full"]).fails_with(1, &["No space left"]);
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        Run::of(program(&["count", "Oct 6"]).stdout(full)).fails_with(1, &["No space left"]);
    }

    #[test]
    fn a_write_that_fails_halfway_leaves_the_file() {
        let (scratch, path) = existing();
        let script =
            "trap '' XFSZ; ulimit -f 4; exec \"$0\" count --all --puzzle dragonfjord -o \"$1\"";
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_dlx-calendar"), &path]);
        Run::of(&mut shell).fails_with(1, &["cannot write to"]);
        assert_untouched(&scratch);
    }

    #[test]
    fn a_closed_pipe_ends_the_program_quietly() {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = Run::of(program(&["count", "--all"]).stdout(writer));
        assert_eq!(ended.status, Some(0));
        assert!(!ended.stderr.contains("error") && !ended.stderr.contains("panic"), "{ended:?}");
    }

    #[test]
    fn ctrl_c_leaves_the_file() {
        let (scratch, path) = existing();
        let mut command = program(&LONG);
        let child = command.args(["-o", &path]).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = child.spawn().unwrap();
        let catches_interrupt = || {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            u64::from_str_radix(mask.trim(), 16).unwrap() & 0b10 != 0
        };
        let ready = (0..2000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            catches_interrupt()
        });
        let signal = format!("kill -{} {}", if ready { "INT" } else { "KILL" }, child.id());
        Run::of(Command::new("sh").args(["-c", &signal])).success();
        Run::from(child.wait_with_output().unwrap()).fails_with(130, &[]);
        assert_untouched(&scratch);
    }
}
