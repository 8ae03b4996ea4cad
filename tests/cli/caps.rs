//! Both programs under the system's caps, and the memory that they take beside `--memory-limit`.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::fs;
use std::process::Command;

use crate::common::{Run, Scratch, program, reference, stdout};
use crate::cover::sorted_lines;

const CALENDAR: &str = env!("CARGO_BIN_EXE_dlx-calendar");
const MASTERMIND: &str = env!("CARGO_BIN_EXE_mastermind");

/// Runs a program after `ulimit FLAG KILOBYTES`.
fn capped(flag: &str, kilobytes: usize, binary: &str, args: &[&str]) -> Run {
    let script = format!("ulimit {flag} {kilobytes} && exec \"$0\" \"$@\"");
    let mut shell = Command::new("sh");
    Run::of(shell.args(["-c", &script, binary]).args(args).env_remove("DLX_CALENDAR_PUZZLE"))
}

/// Raises the cap step by step. From the first that lets the program speak, each run gives the
/// answer or says that memory ran out. Returns how many did the former, and the latter.
fn climb(flag: &str, binary: &str, args: &[&str], answer: &str) -> (usize, usize) {
    let (mut answered, mut refused) = (0, 0);
    let caps = std::iter::successors(Some(200), |cap| Some(cap + cap / 8));
    for cap in caps.take_while(|&cap| cap < 600_000) {
        let run = capped(flag, cap, binary, args);
        match run.status {
            Some(0) if run.stdout == answer => answered += 1,
            Some(1) if run.stderr.contains("error: out of memory") => refused += 1,
            // The kernel or the loader had no room.
            None | Some(127) if answered + refused == 0 && !run.stderr.contains("panic") => {}
            _ => panic!("ulimit {flag} {cap}: {run:?}"),
        }
    }
    (answered, refused)
}

#[test]
fn every_cap_gives_the_answer_or_a_message() {
    let (answered, _) = climb("-v", CALENDAR, &["count", "Oct 6", "--threads", "64"], "7\n");
    assert!(answered >= 20, "{answered}");
    let (answered, refused) = climb("-d", CALENDAR, &["count", "Oct 6"], "7\n");
    assert!(answered >= 30 && refused > 0, "{answered}, {refused}");

    let args = ["analyze", "-s3,3", "-c4,4", "--threads", "64"];
    let answer = Run::of(Command::new(MASTERMIND).args(args)).success();
    assert!(climb("-v", MASTERMIND, &args, &answer).0 >= 20);
}

#[test]
fn the_limit_follows_the_cap() {
    let dates = ["count", "--dates", "--puzzle", "therammer"];
    assert!(capped("-d", 16_000, CALENDAR, &dates).success() == reference("therammer-dates.csv"));

    let args = [&dates[..], &["--memory-limit", "8G", "--threads", "64"]].concat();
    let run = capped("-d", 40_000, CALENDAR, &args);
    run.says(&["lower --memory-limit to 13M"]);
    run.says(&["room for 2 threads"]);
    assert!(run.success() == reference("therammer-dates.csv"));
}

#[test]
fn commands_that_start_threads_do_without() {
    let scratch = Scratch::new();
    let problem = scratch.file("p.dlx", "a b\na\nb\na b\n");
    let puzzle = scratch.file("p.toml", "board = 'a b c'\npieces.D = '##'");
    for args in [
        &["cover", &problem, "--list"][..],
        &["solve", "--all", "--all-pairs", "--puzzle", &puzzle, "--memory-limit", "0"],
        &["compare", "--puzzle", &puzzle, "--no-times", "--seed", "1"],
    ] {
        let args = [args, &["--threads", "2"]].concat();
        let expected = stdout(&args);
        // No system has room for one stack of this size.
        let run = Run::of(program(&args).env("RUST_MIN_STACK", (1u64 << 60).to_string()));
        run.says(&["room for 1 thread"]);
        assert_eq!(sorted_lines(&run.success()), sorted_lines(&expected));
    }
}

#[test]
fn running_out_while_writing_leaves_the_old_file_alone() {
    let scratch = Scratch::new();
    let path = scratch.file("days.xlsx", "old");
    // The table fits, and its workbook, which is built once the temporary file is made, does not.
    let args = ["count", "--from", "2000-01-01", "--to", "2400-01-01", "-o", &path];
    capped("-d", 40_000, CALENDAR, &args).fails_with(1, &["out of memory", "--memory-limit"]);
    assert_eq!(scratch.names(), ["days.xlsx"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}

/// The peak resident size in MB of a run whose output is more than a pipe holds. It is read once
/// the first byte has come, while the program waits to write the rest.
fn peak_megabytes(args: &[&str]) -> usize {
    use std::io::Read;
    use std::os::fd::AsRawFd;

    // A result that a time limit has cut short would fit in a pipe of the usual size.
    let (mut reader, writer) = std::io::pipe().unwrap();
    // SAFETY: the descriptor is open, and the command takes a number.
    assert!(unsafe { libc::fcntl(reader.as_raw_fd(), libc::F_SETPIPE_SZ, 4096) } > 0);
    let mut child = program(args).arg("-q").stdout(writer).spawn().unwrap();
    reader.read_exact(&mut [0]).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    std::io::copy(&mut reader, &mut std::io::sink()).unwrap();
    assert!(child.wait().unwrap().success());
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() >> 10
}

#[test]
fn a_page_keeps_the_limit_on_any_number_of_threads() {
    for threads in ["2", "64"] {
        let args = ["view", "--puzzle", "therammer", "--memory-limit", "10M", "--threads", threads];
        let peak = peak_megabytes(&args);
        assert!(peak <= 10 + 22, "{peak} MB on {threads} threads");
    }
}

#[test]
fn long_solutions_and_long_numbers_keep_the_limit() {
    let scratch = Scratch::new();
    let choice =
        |of: usize| scratch.file(&of.to_string(), format!("{}|a\n{}", of / 2, "a\n".repeat(of)));
    let (long, wide) = (choice(20_000), choice(2000));
    for (file, question, result) in [
        (&long, &["--list", "--limit", "2000"][..], 0),
        // Its graph cannot be divided, and takes 20 MB beside the limit.
        (&wide, &["--usage", "--time-limit", "1s"], 24),
        (&choice(500), &["--cheapest", "20000"], 24),
    ] {
        let peak = peak_megabytes(&[&["cover", file, "--memory-limit", "20M"], question].concat());
        assert!(peak <= 20 + 22 + result, "{peak} MB for {question:?}");
    }
}

#[test]
fn help_says_where_the_limit_can_cost_a_proof() {
    for command in ["tour", "challenge"] {
        let help = stdout(&[command, "--help"]).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(help.contains("may not be the fewest") && !help.contains("same answer"), "{help}");
    }
}

#[test]
fn every_thread_may_run_wherever_the_program_may() {
    let args = ["sample", "--keep-going", "--time-limit=2m", "--threads=3"];
    let running = crate::signals::Running::start(program(&args), &[]);
    let processors = |task: &std::path::Path| {
        let status = fs::read_to_string(task.join("status")).ok()?;
        status.lines().find(|line| line.starts_with("Cpus_allowed_list")).map(str::to_owned)
    };
    let own = processors("/proc/self".as_ref());
    running.wait_until(|| {
        // Once it has searched for a while, its threads have all started.
        let mut tasks = fs::read_dir(format!("/proc/{}/task", running.id())).unwrap();
        running.ticks() >= 20 && tasks.all(|task| processors(&task.unwrap().path()) == own)
    });
}
