//! The programs' allocator: the system's, but with a clear end where memory runs out, and on Linux
//! with glibc tuned for searches.

#[cfg_attr(all(target_os = "linux", target_env = "gnu"), path = "glibc.rs")]
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), path = "plain.rs")]
mod system;

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;
use std::{process, thread};

pub use system::{check_room, keep_within, prepare, share_among, use_huge_pages};

/// Makes [`Heap`] the allocator of a program, whose `main` then starts with [`prepare`].
#[macro_export]
macro_rules! install_heap {
    () => {
        #[global_allocator]
        static HEAP: $crate::heap::Heap = $crate::heap::Heap;

        // The loader calls this before Rust's runtime starts, which aborts if it has no room.
        #[cfg(target_os = "linux")]
        #[unsafe(link_section = ".init_array")]
        #[used]
        static CHECK_ROOM: extern "C" fn() = $crate::heap::check_room;
    };
}

/// An allocator that never returns a failure, not even to `try_reserve`: it ends the program.
#[derive(Debug)]
pub struct Heap;

/// A block that grows to this size is moved only once its new place has huge pages.
const MOVED_WITH_CARE: usize = 16 << 20;

// SAFETY: every block comes from `System` and goes back to it, with the caller's layout.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        obtain(layout.size(), || unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        obtain(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if size < MOVED_WITH_CARE || size <= layout.size() || !system::is_keeping() {
            // SAFETY: as above. A failure leaves the block as it was, for another attempt.
            return obtain(size, || unsafe { System.realloc(block, layout, size) });
        }
        // SAFETY: the caller promises a valid size, and the new block is the larger of the two.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            moved.copy_from_nonoverlapping(block, layout.size());
            self.dealloc(block, layout);
            moved
        }
    }
}

#[inline]
fn obtain(size: usize, attempt: impl Fn() -> *mut u8) -> *mut u8 {
    let mut block = attempt();
    if block.is_null() {
        system::economise();
        block = attempt();
        if block.is_null() {
            out_of_memory();
        }
    }
    system::allocated(block, size);
    block
}

/// Ends the program with status 1, allocating nothing.
#[cold]
fn out_of_memory() -> ! {
    const MESSAGE: &str = "error: out of memory; lower --memory-limit or --threads, or allow the \
        program more (see `ulimit -a`)\n";
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    // One thread speaks, and the others wait for the end.
    while IS_ENDING.swap(true, SeqCst) {
        thread::sleep(Duration::from_secs(1));
    }
    super::signal::clean_up();
    let _ = io::stderr().write_all(MESSAGE.as_bytes());
    process::exit(1)
}
