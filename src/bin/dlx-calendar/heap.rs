//! Putting the heap on huge pages. Faults on small ones would take a third of the main job's time.

/// Call this first, while there is one thread. Whatever fails here leaves the heap as it was.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn use_huge_pages() {
    use std::hint::black_box;

    const MIB: usize = 1 << 20;
    const HUGE_PAGE: usize = 2 * MIB;
    /// Address space, not memory: a page is filled only when it is first used.
    const RESERVE: i32 = 256 << 20;

    // SAFETY: no memory is read or written here. `mallopt` only sets parameters, the two blocks
    // are never used or freed, and the advice changes no contents.
    unsafe {
        // All threads and all but the largest blocks share the one heap, which keeps its reserve.
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 32 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * RESERVE);
        libc::mallopt(libc::M_TOP_PAD, RESERVE);
        let first = black_box(libc::malloc(MIB)) as usize;
        libc::mallopt(libc::M_TOP_PAD, MIB as i32);

        let (start, end) = ((first + MIB).next_multiple_of(HUGE_PAGE), libc::sbrk(0) as usize);
        if first != 0 && start < end {
            libc::madvise(start as *mut libc::c_void, end - start, libc::MADV_HUGEPAGE);
            // Later blocks then start on the first huge page.
            black_box(libc::malloc(start - first - MIB));
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn use_huge_pages() {}
