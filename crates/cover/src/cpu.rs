//! Choosing vector instructions at run time, so that one binary suits every processor.
//!
//! ```
//! let words = [0b101u64, 0b11];
//! assert_eq!(dlx_cover::cpu::vectorised(|| words.map(u64::count_ones)), [2, 2]);
//! ```

use std::sync::LazyLock;

use fearless_simd::Level;

/// The vector instructions of this processor, or only the baseline ones if the environment variable
/// `DLX_CALENDAR_PORTABLE` is set and neither empty nor `0`.
pub fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let portable = std::env::var_os("DLX_CALENDAR_PORTABLE");
        if portable.is_some_and(|set| !set.is_empty() && set != "0") {
            Level::baseline()
        } else {
            Level::new()
        }
    });
    *LEVEL
}

/// Runs `work` compiled for AVX2 and hardware bit counts, if the [`level`] has them. Only code that is
/// inlined into `work` gains.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = level().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

/// Starts fetching a value into the cache, where the processor can be asked to.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and the instruction is only a hint.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    let _ = value;
}
