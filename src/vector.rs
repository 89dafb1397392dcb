//! The vector instruction sets of this CPU, which fearless_simd calls *levels*.
//!
//! The kernels run at the best one. The self-test and the tests run them at every one.

use fearless_simd::Level;

/// Every level that this CPU runs, by name, so that each can be checked.
pub(crate) fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let found: &[Option<(&str, Level)>] = &[
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_sse2().map(|simd| ("SSE2", Level::Sse2(simd))),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_sse4_2().map(|simd| ("SSE4.2", Level::Sse4_2(simd))),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_avx2().map(|simd| ("AVX2", Level::Avx2(simd))),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_avx512().map(|simd| ("AVX-512", Level::Avx512(simd))),
        #[cfg(target_arch = "aarch64")]
        best.as_neon().map(|simd| ("NEON", Level::Neon(simd))),
    ];
    let mut levels: Vec<_> = found.iter().flatten().copied().collect();
    if levels.is_empty() {
        levels.push(("portable", best));
    }
    levels
}

/// The unit in which memory is fetched, on every usual CPU.
pub(crate) const CACHE_LINE_BYTES: usize = 64;

/// Asks for two cache lines from `start` to be fetched, without waiting for them.
#[inline(always)]
pub(crate) fn prefetch(level: Level, start: *const u8) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = level.as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn two_lines(_sse2: Sse2, start: *const i8) {
                _mm_prefetch::<_MM_HINT_T1>(start);
                _mm_prefetch::<_MM_HINT_T1>(start.wrapping_add(CACHE_LINE_BYTES));
            }
        );
        two_lines(sse2, start.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (level, start);
}
