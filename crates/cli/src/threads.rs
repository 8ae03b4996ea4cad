//! Starting the threads on which every search runs: as many of those wanted as the system allows.

use std::num::NonZero;
use std::sync::mpsc::{self, Sender};
use std::{env, io, thread};

use anyhow::Result;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use super::exit::Failed;
use super::{heap, note};
use dlx_cover::memory::Caps;
use dlx_puzzle::text::counted;

/// Where threads are scarce, so many are left for a clock, a progress bar and a writer.
const SPARE: usize = 3;

/// Sets up rayon's global pool. The calling thread is one of it if it `joins`, or no other can start.
pub(super) fn start(asked: Option<usize>, joins: bool, memory: usize) -> Result<()> {
    let wanted = asked.unwrap_or_else(usual_number);
    // Under a cap on addresses, the first thread's stack may not be able to grow.
    let joins = joins && Caps::get().addresses.is_none();
    let allowed = wanted.min(Caps::get().most_threads()).saturating_sub(joins.into());
    heap::share_among(allowed + usize::from(joins), memory);
    // The pool can be built only once, and needs its size, so the threads come first.
    let mut threads: Vec<_> = (0..allowed).map_while(|_| waiting_thread().ok()).collect();
    if threads.len() < allowed {
        let spare = threads.split_off(threads.len().saturating_sub(SPARE));
        for (work, thread) in spare {
            drop(work);
            let _ = thread.join();
        }
    }
    let own = usize::from(joins || threads.is_empty());
    let size = own + threads.len();
    if asked.is_some_and(|asked| size < asked) {
        note(format_args!("note: the system's limits leave room for {}", counted(size, "thread")));
    }
    let mut pool = ThreadPoolBuilder::new().num_threads(size);
    if own == 1 {
        pool = pool.use_current_thread();
    }
    let hand_over = |worker: ThreadBuilder| {
        let (work, thread) = &threads[worker.index() - own];
        let release = (own == 1).then(|| elsewhere::send(thread));
        let run = move || {
            release.into_iter().for_each(|release| release());
            worker.run();
        };
        work.send(Box::new(run)).map_err(|_| io::ErrorKind::BrokenPipe.into())
    };
    let failed = |error| Failed(format!("cannot start the threads: {error}; lower --threads"));
    Ok(pool.spawn_handler(hand_over).build_global().map_err(failed)?)
}

/// Rayon's own default.
fn usual_number() -> usize {
    let set = env::var("RAYON_NUM_THREADS").ok().and_then(|number| number.parse().ok());
    set.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get)
}

type Work = Box<dyn FnOnce() + Send>;

/// A thread that does the work that it is sent, if any, and ends.
fn waiting_thread() -> io::Result<(Sender<Work>, thread::JoinHandle<()>)> {
    let (sender, work) = mpsc::channel::<Work>();
    let thread = thread::Builder::new().spawn(move || work.recv().map_or((), |work| work()))?;
    Ok((sender, thread))
}

/// Linux may queue a new thread behind the one that wakes it, above all in a virtual machine, and
/// take as long as a short search to move it. So each is made to start on another processor.
#[cfg(target_os = "linux")]
mod elsewhere {
    use std::os::unix::thread::JoinHandleExt;
    use std::thread::JoinHandle;

    use libc::cpu_set_t;

    /// Keeps a thread off the caller's processor, until that thread calls what is returned.
    pub fn send(thread: &JoinHandle<()>) -> impl FnOnce() + Send + use<> {
        const SIZE: usize = size_of::<cpu_set_t>();
        // SAFETY: Zeros are an empty set, each call gets a set of the size that it is told, and the
        // thread has been neither joined nor detached.
        let allowed = unsafe {
            let (mut allowed, own) = (std::mem::zeroed(), libc::sched_getcpu() as usize);
            let is_known = libc::sched_getaffinity(0, SIZE, &mut allowed) == 0 && own < 8 * SIZE;
            is_known.then_some(allowed).filter(|&(mut others)| {
                libc::CPU_CLR(own, &mut others);
                libc::pthread_setaffinity_np(thread.as_pthread_t() as _, SIZE, &others) == 0
            })
        };
        // SAFETY: The set has the size that the call is told.
        move || _ = allowed.map(|allowed| unsafe { libc::sched_setaffinity(0, SIZE, &allowed) })
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    pub fn send(_: &std::thread::JoinHandle<()>) -> impl FnOnce() + Send + use<> {
        || ()
    }
}
