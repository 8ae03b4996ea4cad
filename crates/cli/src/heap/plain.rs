//! Other allocators than glibc's are left as they are.

/// Does nothing here.
pub extern "C" fn check_room() {}

/// Does nothing here.
pub fn prepare() {}

/// Does nothing here.
pub fn use_huge_pages() {}

/// Does nothing here.
pub fn keep_within(_limit: usize) {}

pub(super) fn is_one_heap() -> bool {
    false
}

pub(super) fn economise() {}

pub(super) fn allocated(_block: *mut u8, _size: usize) {}
