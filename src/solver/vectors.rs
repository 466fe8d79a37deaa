//! The choice of vector instructions, and loops over vectors.

use pulp::WithSimd;

/// Does the work with the widest vectors that the processor has.
#[inline(always)]
pub(super) fn vectorize<W: WithSimd>(work: W) -> W::Output {
    cfg_select! {
        // Such a module loads only where they are, so a scalar copy would be dead weight.
        all(target_arch = "wasm32", target_feature = "simd128") => {
            work.with_simd(pulp::wasm::Simd128::try_new().expect("the module has loaded"))
        }
        _ => pulp::Arch::new().dispatch(work),
    }
}

/// A loop from 0 to a constant of at most 10, written out. An optimiser that favours size leaves it
/// a loop, and its vectors then stay in memory.
macro_rules! unrolled {
    ($place:ident in $count:expr => $body:expr) => {
        $crate::solver::vectors::unrolled!($place, $count, $body, 0 1 2 3 4 5 6 7 8 9)
    };
    ($place:ident, $count:expr, $body:expr, $($number:literal)*) => {{
        const { assert!($count <= 10) };
        $(if const { $number < $count } {
            let $place: usize = std::convert::identity($number);
            $body;
        })*
    }};
}
pub(super) use unrolled;
