//! Arithmetic on one number for each lane. It names its vectors, since the optimiser finds them
//! only at level 3, and the tests and the WebAssembly module are built at level 2.

use std::ops::{Add, Mul, Sub};

use pulp::Simd;

use super::vectors::unrolled;

/// Each lane's bit, as a number.
const BITS: [f64; u16::BITS as usize] = {
    let (mut bits, mut lane) = ([0.0; _], 0);
    while lane < bits.len() {
        bits[lane] = (1 << lane) as f64;
        lane += 1;
    }
    bits
};

#[derive(Clone, Copy)]
pub(super) struct Across<S, const U: usize>(pub S, pub [f64; U]);

/// Does an operation on whole vectors, and then another on each lane that is left over.
macro_rules! in_vectors {
    ($simd:expr, [$($name:ident = $lanes:expr),*], $vectors:expr, $numbers:expr) => {{
        let mut result = [0.0; U];
        let (vectors, rest) = S::as_mut_simd_f64s(&mut result);
        $(let $name = S::as_simd_f64s($lanes);)*
        unrolled!(_place in U / S::F64_LANES => {
            $(let $name = $name.0[_place];)*
            vectors[_place] = $vectors;
        });
        unrolled!(_place in U % S::F64_LANES => {
            $(let $name = $name.1[_place];)*
            rest[_place] = $numbers;
        });
        Across($simd, result)
    }};
}

impl<S: Simd, const U: usize> Across<S, U> {
    #[inline(always)]
    pub(super) fn of(simd: S, lanes: &[f64; U]) -> Self {
        in_vectors!(simd, [a = lanes], a, a)
    }

    #[inline(always)]
    pub(super) fn splat(simd: S, number: f64) -> Self {
        in_vectors!(simd, [], simd.splat_f64s(number), number)
    }

    /// Adds the product of two others.
    #[inline(always)]
    pub(super) fn plus(self, Self(simd, a): Self, Self(_, b): Self) -> Self {
        in_vectors!(simd, [a = &a, b = &b, c = &self.1], simd.mul_add_e_f64s(a, b, c), a * b + c)
    }

    /// The lanes in which it is the greater, as bits.
    #[inline(always)]
    pub(super) fn exceeds(self, Self(simd, other): Self) -> u16 {
        let zero = simd.splat_f64s(0.0);
        let Across(_, bits) = in_vectors!(
            simd,
            [a = &self.1, b = &other, bit = &BITS[..U]],
            simd.select_f64s(simd.greater_than_f64s(a, b), bit, zero),
            if a > b { bit } else { 0.0 }
        );
        let ((vectors, rest), mut sum) = (S::as_simd_f64s(&bits), zero);
        for &vector in vectors {
            sum = simd.add_f64s(sum, vector);
        }
        rest.iter().fold(simd.reduce_sum_f64s(sum), f64::add) as u16
    }

    /// Itself in some lanes, and the other in the rest.
    #[inline(always)]
    pub(super) fn or_outside(self, lanes: u16, Self(simd, other): Self) -> Self {
        let masks = const {
            let (mut masks, mut lane) = ([0.0; U], 0);
            while lane < U {
                masks[lane] = f64::from_bits(1 << lane);
                lane += 1;
            }
            masks
        };
        let chosen = simd.splat_u64s(lanes.into());
        in_vectors!(
            simd,
            [a = &self.1, b = &other, mask = &masks],
            {
                let mask = simd.transmute_u64s_f64s(mask);
                simd.select_f64s(simd.equal_u64s(simd.and_u64s(chosen, mask), mask), a, b)
            },
            std::hint::select_unpredictable(u64::from(lanes) & mask.to_bits() != 0, a, b)
        )
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $in_vectors:ident),*) => {$(
        impl<S: Simd, const U: usize> $operator for Across<S, U> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self(simd, other): Self) -> Self {
                in_vectors!(simd, [a = &self.1, b = &other], simd.$in_vectors(a, b), a.$method(b))
            }
        }

        impl<S: Simd, const U: usize> $operator<f64> for Across<S, U> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, number: f64) -> Self {
                self.$method(Self::splat(self.0, number))
            }
        }
    )*};
}

operators!(Add add add_f64s, Sub sub sub_f64s, Mul mul mul_f64s);
