//! Signals on Unix, handled in place. The crates for this keep a thread waiting, which slows the
//! start of every run and cannot be had under a tight `ulimit`.

use std::ffi::{CString, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{mem, ptr};

use libc::{SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};

use crate::progress;

/// What terminals, schedulers and limits end a program with, and what `abort` raises.
const FATAL: [c_int; 9] =
    [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGABRT];

/// Those that are never deferred.
pub(super) const AT_ONCE: [c_int; 2] = [SIGQUIT, SIGABRT];

pub(super) type FileName = CString;

pub(crate) fn install() {
    extern "C" fn receive(signal: c_int) {
        super::receive(signal);
    }
    extern "C" fn carry_on(_: c_int) {}

    FATAL.into_iter().for_each(|signal| replace_default(signal, receive));
    // A write past `ulimit -f` then fails like any other, with a message.
    replace_default(libc::SIGXFSZ, carry_on);
}

fn replace_default(signal: c_int, handler: extern "C" fn(c_int)) {
    // SAFETY: zeros are a valid `sigaction`, and the pointers are to that one or null. The handlers
    // use only atomics and the calls below, all of which POSIX allows in a handler.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        if action.sa_sigaction == libc::SIG_DFL {
            action.sa_sigaction = handler as libc::sighandler_t;
            // Not deferred, so that `die` can raise it within the handler.
            action.sa_flags = libc::SA_RESTART | libc::SA_NODEFER;
            libc::sigaction(signal, &action, ptr::null_mut());
        }
    }
}

pub(super) fn file_name(path: &Path) -> FileName {
    CString::new(path.as_os_str().as_bytes()).expect("the name of a file has no zero byte")
}

pub(super) fn remove(file: &FileName) {
    // SAFETY: the pointer is to a string that ends in a zero.
    unsafe { libc::unlink(file.as_ptr()) };
}

pub(super) fn clear_bar() {
    const ERASE_LINE: &[u8] = b"\r\x1b[2K";
    if progress::has_bar() {
        // SAFETY: the pointer and the length are those of one slice.
        unsafe { libc::write(libc::STDERR_FILENO, ERASE_LINE.as_ptr().cast(), ERASE_LINE.len()) };
    }
}

pub(super) fn die(signal: c_int) -> ! {
    // SAFETY: these calls take no pointer.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
        // Reached as PID 1 of a container, where a signal without a handler is ignored.
        libc::_exit(128 + signal)
    }
}
