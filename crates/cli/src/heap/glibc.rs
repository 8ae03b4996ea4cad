//! Tuning glibc's allocator. Faults on small pages would take a third of the main job's time.
//!
//! The heap is on huge pages and keeps what is freed, so that a search pays for each page once. Its
//! gaps go back to the system only when they would take the process past its limit. Each two
//! threads share an arena and its lock, as far as the limit has room for arenas. One for each thread
//! would add a tenth to the main job on two cores, for the pages that it starts with.
//!
//! The allocators on crates.io do not serve: mimalloc takes a seventh longer over the main job and
//! jemalloc over half, and both pass a `--memory-limit` of 90 MB by another 50.
//!
//! A cap on addresses counts the gaps too. Under a tight one, each large block has a mapping of its
//! own instead, which ends when the block is freed.

use std::ffi::c_int;
use std::fs::File;
use std::hint::black_box;
use std::io::Read;
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use dlx_cover::memory::{Caps, PROGRAM, USUAL_LIMIT};

const MIB: usize = 1 << 20;
const HUGE_PAGE: usize = 2 * MIB;
/// The heap grows by this much address space at a time. A page is filled only when it is used.
const RESERVE: c_int = 256 << 20;
/// Every arena but the first grows in aligned regions of this size, and may keep one that it does not use.
const REGION: usize = 8 * MIB * size_of::<usize>();
const LIMIT_PER_ARENA: usize = 4 * REGION;
/// Under a tight cap, a block of this size is a large one.
const LARGE: c_int = 256 << 10;
/// Smaller blocks are too frequent to be worth a look.
const WATCHED: usize = 1 << 10;
/// The resident size is read once in so many bytes allocated, when it may be past the ceiling.
const LOOK_INTERVAL: usize = MIB;

static IS_KEEPING: AtomicBool = AtomicBool::new(false);
/// Where the first arena starts, and up to where it has asked for huge pages.
static START: AtomicUsize = AtomicUsize::new(0);
static ADVISED: AtomicUsize = AtomicUsize::new(0);
/// The furthest end of a block. The resident part of the heap lies before it.
static REACHED: AtomicUsize = AtomicUsize::new(0);
/// The regions that have asked for huge pages, by their numbers; and the bytes of all beyond the first arena.
static REGIONS: [AtomicUsize; 1024] = [const { AtomicUsize::new(0) }; 1024];
static BEYOND: AtomicUsize = AtomicUsize::new(0);
static LIMIT: AtomicUsize = AtomicUsize::new(USUAL_LIMIT);
/// The resident size past which gaps are given back.
static CEILING: AtomicUsize = AtomicUsize::new(USUAL_LIMIT + PROGRAM);
static ALLOCATED: AtomicUsize = AtomicUsize::new(0);

/// Ends the program with a message unless it has the room to start.
pub extern "C" fn check_room() {
    let (access, kind) = (libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: the mapping is new, and is removed unused.
    unsafe {
        match libc::mmap(ptr::null_mut(), MIB, access, kind, -1, 0) {
            libc::MAP_FAILED => super::out_of_memory(),
            mapping => libc::munmap(mapping, MIB),
        };
    }
}

/// Fits the allocator to a cap on addresses. Call this first, while there is one thread.
pub fn prepare() {
    if Caps::get().addresses.is_some() {
        // Each further arena would take 64 MB of them.
        set(libc::M_ARENA_MAX, 1);
        set(libc::M_MMAP_THRESHOLD, LARGE);
        grow_stack();
    }
}

/// A stack that cannot grow once the heap has taken all addresses ends in a segmentation fault.
#[inline(never)]
fn grow_stack() {
    black_box(&mut [0u8; 256 << 10]);
}

/// Changes to a heap that keeps its pages, if it fits. Call this after [`prepare`], while there is one thread.
pub fn use_huge_pages() {
    if !has_room_for_gaps(USUAL_LIMIT) {
        return;
    }
    set(libc::M_ARENA_MAX, 1);
    set(libc::M_MMAP_MAX, 0);
    set(libc::M_TRIM_THRESHOLD, -1);
    set(libc::M_TOP_PAD, RESERVE);
    // SAFETY: the two blocks are never used or freed.
    unsafe {
        let first = black_box(libc::malloc(MIB)) as usize;
        let start = (first + MIB).next_multiple_of(HUGE_PAGE);
        if first == 0 || start >= heap_end() {
            return economise();
        }
        advise(start, heap_end());
        // Later blocks then start on the first huge page.
        black_box(libc::malloc(start - first - MIB));
        START.store(start, Relaxed);
    }
    ADVISED.store(heap_end(), Relaxed);
    IS_KEEPING.store(true, Relaxed);
}

/// Makes room for arenas under a search's `limit`. Call this before the threads start.
pub fn share_among(threads: usize, limit: usize) {
    if is_keeping() && has_room_for_gaps(limit) {
        set(libc::M_ARENA_MAX, threads.div_ceil(2).min(limit / LIMIT_PER_ARENA).max(1) as c_int);
    }
}

fn has_room_for_gaps(limit: usize) -> bool {
    Caps::get().addresses.is_none_or(|free| free / 4 >= limit)
}

/// Keeps freed memory from taking the process past `limit` and the program itself.
pub fn keep_within(limit: usize) {
    LIMIT.store(limit, Relaxed);
    CEILING.store(limit.saturating_add(PROGRAM), Relaxed);
    if is_keeping() && !has_room_for_gaps(limit) {
        economise();
    }
}

pub(super) fn is_keeping() -> bool {
    IS_KEEPING.load(Relaxed)
}

/// From now on, takes no more address space than is needed.
#[cold]
pub(super) fn economise() {
    IS_KEEPING.store(false, Relaxed);
    set(libc::M_TOP_PAD, 0);
    set(libc::M_MMAP_MAX, 1 << 16);
    set(libc::M_MMAP_THRESHOLD, LARGE);
    set(libc::M_TRIM_THRESHOLD, LARGE);
    release_gaps();
}

/// Hears of each new block, before its owner writes to it.
#[inline]
pub(super) fn allocated(block: *mut u8, size: usize) {
    if size >= WATCHED {
        watch(block as usize, size);
    }
}

fn watch(block: usize, size: usize) {
    if !is_keeping() {
        if size >= HUGE_PAGE {
            advise(block, block + size);
        }
        return;
    }
    let (start, end) = (START.load(Relaxed), heap_end());
    if end != ADVISED.load(Relaxed) {
        ADVISED.store(end, Relaxed);
        advise(start, end);
    }
    if block >= end {
        watch_beyond(block, size);
    } else if block + size > REACHED.load(Relaxed) {
        REACHED.fetch_max(block + size, Relaxed);
    }
    if REACHED.load(Relaxed).saturating_sub(start) + BEYOND.load(Relaxed) > LIMIT.load(Relaxed)
        && ALLOCATED.fetch_add(size, Relaxed) % LOOK_INTERVAL + size >= LOOK_INTERVAL
    {
        make_room(block, size);
    }
}

/// Asks for huge pages for a block of a later arena. One too large for a region has a mapping of its own.
fn watch_beyond(block: usize, size: usize) {
    let (region, is_mapped) = (block / REGION, size >= REGION - MIB);
    let known = &REGIONS[region % REGIONS.len()];
    if is_mapped || known.load(Relaxed) != region && known.swap(region, Relaxed) != region {
        let (start, size) = if is_mapped { (block, size) } else { (region * REGION, REGION) };
        advise(start, start + size);
        let _ = BEYOND.fetch_update(Relaxed, Relaxed, |all| {
            all.checked_add(size).filter(|&all| all < usize::MAX / 2)
        });
    }
}

/// Releases the gaps if filling the new block would take the process past its ceiling.
#[cold]
fn make_room(block: usize, size: usize) {
    let expected = || resident() + absent(block, size);
    let usual = LIMIT.load(Relaxed).saturating_add(PROGRAM);
    if expected() > CEILING.load(Relaxed) {
        release_gaps();
        // What is in use may be past the limit itself, and then another release has to wait.
        let needed = expected();
        CEILING.store(usual.max(needed + (needed / 32).max(HUGE_PAGE)), Relaxed);
    } else if resident() <= usual / 2 {
        CEILING.store(usual, Relaxed);
    }
}

/// The resident size of the process, or 0 if that is unknown. This allocates nothing.
fn resident() -> usize {
    let mut text = [0; 64];
    let length = File::open("/proc/self/statm").and_then(|mut file| file.read(&mut text));
    let pages = || str::from_utf8(&text[..length.ok()?]).ok()?.split(' ').nth(1)?.parse().ok();
    pages().unwrap_or(0) * page_size()
}

/// About how much of a block is not resident yet.
fn absent(block: usize, size: usize) -> usize {
    let is_absent = |address: &usize| {
        let (page, mut state) = (address - address % page_size(), 0);
        // SAFETY: the kernel writes one byte, for the one page that is asked about.
        unsafe { libc::mincore(page as *mut _, 1, &mut state) == 0 && state & 1 == 0 }
    };
    let samples = (block + HUGE_PAGE / 2..block + size).step_by(HUGE_PAGE);
    samples.filter(is_absent).count() * HUGE_PAGE
}

fn advise(start: usize, end: usize) {
    // From the start of the page, so that a block's mapping stays in one piece and can be moved.
    let start = start - start % page_size();
    // SAFETY: this advice changes no contents.
    unsafe { libc::madvise(start as *mut _, end.saturating_sub(start), libc::MADV_HUGEPAGE) };
}

fn release_gaps() {
    // SAFETY: this touches only memory that is free.
    unsafe { libc::malloc_trim(0) };
}

fn set(parameter: c_int, value: c_int) {
    // SAFETY: this only sets a parameter, under the allocator's lock.
    unsafe { libc::mallopt(parameter, value) };
}

fn heap_end() -> usize {
    // SAFETY: an increment of 0 changes nothing.
    unsafe { libc::sbrk(0) as usize }
}

fn page_size() -> usize {
    // SAFETY: this only reads a constant.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}
