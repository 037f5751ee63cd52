//! One lane, for any processor.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

use super::kernel::{Item, Lanes, PICKED};

#[derive(Clone, Copy)]
pub(crate) struct Single(pub(crate) u32);

macro_rules! operators {
    ($($trait:ident $method:ident $operation:ident,)*) => {$(
        impl $trait for Single {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$operation(other.0))
            }
        }
    )*};
}

operators! {
    Add add wrapping_add,
    Sub sub wrapping_sub,
    Mul mul wrapping_mul,
    BitAnd bitand bitand,
    BitOr bitor bitor,
    BitXor bitxor bitxor,
    Shl shl wrapping_shl,
    Shr shr wrapping_shr,
}

impl Lanes for Single {
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        Self(from[0])
    }

    #[inline(always)]
    fn load_fourfold(from: &[u32], at: usize) -> Self {
        Self(from[at / 4])
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[0] = self.0;
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.count_ones())
    }

    #[inline(always)]
    fn above(self, other: Self) -> u32 {
        (self.0 > other.0).into()
    }

    #[inline(always)]
    fn compress(self, _mask: u32) -> Self {
        self
    }

    #[inline(always)]
    fn shift_wide([low, high]: [Self; 2], count: Self) -> Self {
        Self((u64::from(high.0) << 32 | u64::from(low.0)).wrapping_shr(count.0) as u32)
    }

    #[inline(always)]
    fn pick(table: &[u32; PICKED], index: Self) -> Self {
        Self(table[index.0 as usize % PICKED])
    }

    #[inline(always)]
    fn gather<T: Item>(table: &[T], index: Self) -> Self {
        Self(table.get(index.0 as usize).map_or(0, |&item| item.into()))
    }

    #[inline(always)]
    fn gather_halves(table: &[u64], index: Self) -> [Self; 2] {
        let item = table.get(index.0 as usize).copied().unwrap_or(0);
        [Self(item as u32), Self((item >> 32) as u32)]
    }
}
