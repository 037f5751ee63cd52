//! Sixteen lanes of AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::kernel::{Item, Kernel, Lanes, PICKED};
use super::x86::{last_index, operators};

/// Runs the kernel, or gives it back if the processor lacks the instructions.
#[inline]
pub(super) fn run<K: Kernel>(kernel: K, most_lanes: usize) -> Result<K::Output, K> {
    #[target_feature(enable = "avx512f,avx512vpopcntdq,bmi1,bmi2,popcnt")]
    fn compiled<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx512>()
    }
    let is_present = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512vpopcntdq")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    if !is_present || Avx512::COUNT > most_lanes {
        return Err(kernel);
    }
    // SAFETY: the processor has all that the function is compiled for.
    Ok(unsafe { compiled(kernel) })
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators! { Avx512:
    Add add _mm512_add_epi32,
    Sub sub _mm512_sub_epi32,
    Mul mul _mm512_mullo_epi32,
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512,
    Shl shl _mm512_sllv_epi32,
    Shr shr _mm512_srlv_epi32,
}

impl Lanes for Avx512 {
    const COUNT: usize = 16;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(cast([value; 16]))
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&from[..16])))
    }

    #[inline(always)]
    fn load_fourfold(from: &[u32], at: usize) -> Self {
        let order = Self::counting(0) >> Self::splat(2);
        // SAFETY: as for `count_ones`.
        Self(unsafe { _mm512_permutexvar_epi32(order.0, Self::load(&from[at / 4..]).0) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[..16].copy_from_slice(&cast::<_, [u32; 16]>(self.0));
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: only `run` hands out this type, after it has found the instructions.
        Self(unsafe { _mm512_popcnt_epi32(self.0) })
    }

    #[inline(always)]
    fn above(self, other: Self) -> u32 {
        // SAFETY: as for `count_ones`.
        unsafe { _mm512_cmpgt_epi32_mask(self.0, other.0) }.into()
    }

    #[inline(always)]
    fn compress(self, mask: u32) -> Self {
        // SAFETY: as for `count_ones`.
        Self(unsafe { _mm512_maskz_compress_epi32(mask as u16, self.0) })
    }

    #[inline(always)]
    fn shift_wide([low, high]: [Self; 2], count: Self) -> Self {
        // Here a shift by 32 or more gives zero.
        low >> count | high << (Self::splat(32) - count) | high >> (count - Self::splat(32))
    }

    #[inline(always)]
    fn pick(table: &[u32; PICKED], index: Self) -> Self {
        let [low, high] = cast(*table);
        // SAFETY: as for `count_ones`.
        Self(unsafe { _mm512_permutex2var_epi32(low, index.0, high) })
    }

    #[inline(always)]
    fn gather<T: Item>(table: &[T], index: Self) -> Self {
        let (start, last) = (table.as_ptr().cast(), Self::splat(last_index(table)));
        // SAFETY: as for `count_ones`; and no index is above `last`, so every read is in the table.
        let words = Self(unsafe {
            let index = _mm512_min_epu32(index.0, last.0);
            match size_of::<T>() {
                1 => _mm512_i32gather_epi32::<1>(index, start),
                2 => _mm512_i32gather_epi32::<2>(index, start),
                _ => _mm512_i32gather_epi32::<4>(index, start),
            }
        });
        words & Self::splat(u32::MAX >> (32 - 8 * size_of::<T>()))
    }

    #[inline(always)]
    fn gather_halves(table: &[u64], index: Self) -> [Self; 2] {
        let (start, last) = (table.as_ptr().cast(), Self::splat(last_index(table)));
        let lows = Self::counting(0) * Self::splat(2);
        // SAFETY: as for `gather`.
        unsafe {
            let [front, back]: [__m256i; 2] = cast(_mm512_min_epu32(index.0, last.0));
            let front = _mm512_i32gather_epi64::<8>(front, start);
            let back = _mm512_i32gather_epi64::<8>(back, start);
            [
                Self(_mm512_permutex2var_epi32(front, lows.0, back)),
                Self(_mm512_permutex2var_epi32(front, (lows + Self::splat(1)).0, back)),
            ]
        }
    }

    #[inline(always)]
    fn scatter(self, table: &mut [u32], index: Self) {
        let (last, start) = (Self::splat(last_index(table)), table.as_mut_ptr().cast());
        // SAFETY: as for `gather`.
        unsafe { _mm512_i32scatter_epi32::<4>(start, _mm512_min_epu32(index.0, last.0), self.0) }
    }

    #[inline(always)]
    fn scatter_halves([low, high]: [Self; 2], table: &mut [u64], index: Self) {
        const MERGED: [u32; 16] = [0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23];
        let (last, start) = (Self::splat(last_index(table)), table.as_mut_ptr().cast());
        let orders = [Self::load(&MERGED), Self::load(&MERGED) + Self::splat(8)];
        // SAFETY: as for `gather`.
        unsafe {
            let indexes: [__m256i; 2] = cast(_mm512_min_epu32(index.0, last.0));
            for half in 0..2 {
                let values = _mm512_permutex2var_epi32(low.0, orders[half].0, high.0);
                _mm512_i32scatter_epi64::<8>(start, indexes[half], values);
            }
        }
    }
}
