//! The programs' allocator, under a search that fills and frees its whole limit again and again.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::fs;
use std::hint::black_box;

use dlx_cli::heap;
use dlx_cover::memory::{Caps, PROGRAM};

dlx_cli::install_heap!();

const MIB: usize = 1 << 20;
const LIMIT: usize = 96 * MIB;

/// Does what a program's `main` does first, before the test harness starts its threads.
#[unsafe(link_section = ".init_array")]
#[used]
static START: extern "C" fn() = {
    extern "C" fn start() {
        heap::prepare();
        heap::use_huge_pages();
    }
    start
};

fn peak_bytes() -> usize {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() << 10
}

fn page_faults() -> usize {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    stat.rsplit_once(") ").unwrap().1.split(' ').nth(7).unwrap().parse().unwrap()
}

fn fill(total: usize, block: usize) -> Vec<Vec<u8>> {
    black_box((0..total / block).map(|_| vec![1; block]).collect())
}

#[test]
fn freed_memory_is_used_again_and_gaps_do_not_pass_the_limit() {
    heap::keep_within(LIMIT);
    drop(fill(LIMIT, LIMIT));
    let before = page_faults();
    for block in [64 << 10, 3 * MIB, 40 * MIB, LIMIT / 2, 8 << 10] {
        drop(fill(LIMIT - 4 * MIB, block));
    }
    // Under a tight cap on addresses, nothing is kept.
    if Caps::get().addresses.is_none() {
        let faults = page_faults() - before;
        assert!(faults < LIMIT / (2 * MIB), "{faults} faults");
    }

    // Each round leaves a quarter of its blocks in the way of the next, whose blocks are larger.
    let mut kept = Vec::new();
    for block in [64 << 10, 256 << 10, MIB, 4 * MIB, 16 * MIB] {
        let held: usize = kept.iter().map(Vec::len).sum();
        kept.extend(fill(LIMIT - held, block).into_iter().step_by(4));
    }
    let peak = peak_bytes();
    assert!(peak <= LIMIT + PROGRAM + LIMIT / 16, "{} MB", peak / MIB);
}
