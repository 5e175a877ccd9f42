//! The choice of vector instructions, made once at run time.

use std::sync::OnceLock;

pub use fearless_simd::Level;
#[allow(unused_imports, reason = "a target with no vectors has no levels to name")]
use fearless_simd::Simd;

/// Every level this CPU can run, best first, with its name.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let known = [
        ("avx512", best.as_avx512().map(Simd::level)),
        ("avx2", best.as_avx2().map(Simd::level)),
        ("sse4.2", best.as_sse4_2().map(Simd::level)),
        ("sse2", best.as_sse2().map(Simd::level)),
    ];
    #[cfg(target_arch = "aarch64")]
    let known = [("neon", best.as_neon().map(Simd::level))];
    #[cfg(target_feature = "simd128")]
    let known = [("simd128", best.as_wasm_simd128().map(Simd::level))];
    #[cfg(not(any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "aarch64",
        target_feature = "simd128"
    )))]
    let known: [(&str, Option<Level>); 0] = [];

    let levels: Vec<_> =
        known.into_iter().filter_map(|(name, level)| Some((name, level?))).collect();
    if levels.is_empty() { vec![("baseline", best)] } else { levels }
}

/// The level in use, with its name: the best one, unless `SUDOKU_DLX_SIMD` names another that this
/// CPU can run.
#[inline]
pub fn chosen() -> (&'static str, Level) {
    static CHOSEN: OnceLock<(&str, Level)> = OnceLock::new();
    *CHOSEN.get_or_init(|| {
        let wanted = std::env::var("SUDOKU_DLX_SIMD").unwrap_or_default();
        let levels = levels();
        *levels.iter().find(|(name, _)| *name == wanted).unwrap_or(&levels[0])
    })
}

/// The level in use.
#[inline]
pub fn level() -> Level {
    chosen().1
}
