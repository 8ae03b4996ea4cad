//! Other allocators than glibc's are left as they are.

/// Does nothing here.
pub extern "C" fn check_room() {}

/// Does nothing here.
pub fn prepare() {}

/// Does nothing here.
pub fn use_huge_pages() {}

/// Does nothing here.
pub fn keep_within(_limit: usize) {}

/// Does nothing here.
pub fn share_among(_threads: usize, _limit: usize) {}

pub(super) fn is_keeping() -> bool {
    false
}

pub(super) fn economise() {}

pub(super) fn allocated(_block: *mut u8, _size: usize) {}
