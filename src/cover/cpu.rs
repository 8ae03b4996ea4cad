//! Choosing vector instructions at run time, so that one binary suits every processor.

/// Runs `work` compiled for AVX2 and hardware bit counts where the processor has them, unless
/// `DLX_CALENDAR_PORTABLE` is set. Only code that is inlined into `work` gains.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `has_avx2` has found each of these features.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    static FOUND: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        std::env::var_os("DLX_CALENDAR_PORTABLE").is_none_or(|set| set.is_empty() || set == "0")
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    });
    *FOUND
}
