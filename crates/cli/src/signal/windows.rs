//! Ctrl-C on Windows, which is handled on a thread of its own and so may call anything.

use std::path::{Path, PathBuf};

use crate::progress;

pub(super) const AT_ONCE: [i32; 0] = [];

pub(super) type FileName = PathBuf;

pub(crate) fn install() {
    // Without a handler Ctrl-C still ends the program; it only leaves a temporary file behind.
    let _ = ctrlc::set_handler(|| super::receive(super::INTERRUPT));
}

pub(super) fn file_name(path: &Path) -> FileName {
    path.to_owned()
}

pub(super) fn remove(file: &FileName) {
    let _ = std::fs::remove_file(file);
}

pub(super) fn clear_bar() {
    if progress::has_bar() {
        progress::clear();
    }
}

pub(super) fn die(signal: i32) -> ! {
    std::process::exit(128 + signal)
}
