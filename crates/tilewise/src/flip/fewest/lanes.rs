//! A row of scores that the transform handles as one vector.

use std::ops::{Add, Neg, Sub};

/// A group of eight rows must fit the registers, and a browser's are only 128 bits wide.
pub(super) const LANE_BITS: usize = if cfg!(target_family = "wasm") { 3 } else { 4 };
pub(super) const LANES: usize = 1 << LANE_BITS;

#[derive(Clone, Copy, Default)]
#[cfg_attr(target_family = "wasm", repr(align(16)))]
#[cfg_attr(not(target_family = "wasm"), repr(align(32)))]
pub(super) struct Lanes<S>(pub(super) [S; LANES]);

impl<S: Copy> Lanes<S> {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(S, S) -> S) -> Self {
        let mut result = self;
        for lane in 0..LANES {
            result.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        result
    }
}

pub(super) trait Score:
    Copy
    + Default
    + Ord
    + Send
    + Sync
    + Into<i64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
{
    fn saturating(value: i64) -> Self;

    #[inline(always)]
    fn sum(a: Lanes<Self>, b: Lanes<Self>) -> Lanes<Self> {
        a.zip(b, Self::add)
    }

    #[inline(always)]
    fn difference(a: Lanes<Self>, b: Lanes<Self>) -> Lanes<Self> {
        a.zip(b, Self::sub)
    }

    #[inline(always)]
    fn larger(a: Lanes<Self>, b: Lanes<Self>) -> Lanes<Self> {
        a.zip(b, Self::max)
    }

    /// The larger of a + b and a - b, which is a + |b|.
    #[inline(always)]
    fn better(a: Lanes<Self>, b: Lanes<Self>) -> Lanes<Self> {
        a.zip(b, |a, b| a + b.max(-b))
    }

    #[inline(always)]
    fn any_above(lanes: Lanes<Self>, floor: Self) -> bool {
        lanes.0.iter().fold(false, |any, &score| any | (score > floor))
    }
}

macro_rules! score {
    ($($type:ty),*) => {$(
        impl Score for $type {
            #[inline(always)]
            fn saturating(value: i64) -> Self {
                value.clamp(Self::MIN.into(), Self::MAX.into()) as Self
            }
        }
    )*};
}
score!(i32, i64);
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
score!(i16);

/// The compiler does not find these instructions by itself.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128 {
    use std::arch::wasm32::*;

    use bytemuck::cast;

    use super::{Lanes, Score};

    impl Score for i16 {
        #[inline(always)]
        fn saturating(value: i64) -> Self {
            value.clamp(Self::MIN.into(), Self::MAX.into()) as Self
        }

        #[inline(always)]
        fn sum(a: Lanes<Self>, b: Lanes<Self>) -> Lanes<Self> {
            Lanes(cast(i16x8_add(cast(a.0), cast(b.0))))
        }

        #[inline(always)]
        fn difference(a: Lanes<Self>, b: Lanes<Self>) -> Lanes<Self> {
            Lanes(cast(i16x8_sub(cast(a.0), cast(b.0))))
        }

        #[inline(always)]
        fn larger(a: Lanes<Self>, b: Lanes<Self>) -> Lanes<Self> {
            Lanes(cast(i16x8_max(cast(a.0), cast(b.0))))
        }

        #[inline(always)]
        fn better(a: Lanes<Self>, b: Lanes<Self>) -> Lanes<Self> {
            Lanes(cast(i16x8_add(cast(a.0), i16x8_abs(cast(b.0)))))
        }

        #[inline(always)]
        fn any_above(lanes: Lanes<Self>, floor: Self) -> bool {
            v128_any_true(i16x8_gt(cast(lanes.0), i16x8_splat(floor)))
        }
    }
}
