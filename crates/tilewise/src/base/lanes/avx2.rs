//! Eight lanes of AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::kernel::{Item, Kernel, Lanes, PICKED};
use super::x86::{last_index, operators};

/// Runs the kernel, or gives it back if the processor lacks the instructions.
#[inline]
pub(super) fn run<K: Kernel>(kernel: K, most_lanes: usize) -> Result<K::Output, K> {
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn compiled<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx2>()
    }
    let is_present = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    if !is_present || Avx2::COUNT > most_lanes {
        return Err(kernel);
    }
    // SAFETY: the processor has all that the function is compiled for.
    Ok(unsafe { compiled(kernel) })
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// For each mask, the lanes that it names, four bits each.
static NAMED_LANES: [u32; 256] = {
    let (mut table, mut mask) = ([0; 256], 1_usize);
    while mask < 256 {
        table[mask] = table[mask & (mask - 1)] << 4 | mask.trailing_zeros();
        mask += 1;
    }
    table
};

operators! { Avx2:
    Add add _mm256_add_epi32,
    Sub sub _mm256_sub_epi32,
    Mul mul _mm256_mullo_epi32,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256,
    Shl shl _mm256_sllv_epi32,
    Shr shr _mm256_srlv_epi32,
}

impl Lanes for Avx2 {
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(cast([value; 8]))
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&from[..8])))
    }

    #[inline(always)]
    fn load_fourfold(from: &[u32], at: usize) -> Self {
        let order = Self::counting(0) >> Self::splat(2);
        // SAFETY: as for `count_ones`.
        Self(unsafe { _mm256_permutevar8x32_epi32(Self::load(&from[at / 4..]).0, order.0) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[..8].copy_from_slice(&cast::<_, [u32; 8]>(self.0));
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let nibbles = Self::splat(0x0f0f_0f0f);
        let (low, high) = (self & nibbles, self >> Self::splat(4) & nibbles);
        // SAFETY: only `run` hands out this type, after it has found the instructions.
        Self(unsafe {
            let low = _mm256_shuffle_epi8(cast([ONES; 2]), low.0);
            let bytes = _mm256_add_epi8(low, _mm256_shuffle_epi8(cast([ONES; 2]), high.0));
            _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, cast([1_u8; 32])), cast([1_u16; 16]))
        })
    }

    #[inline(always)]
    fn above(self, other: Self) -> u32 {
        // SAFETY: as for `count_ones`.
        unsafe { _mm256_movemask_ps(cast(_mm256_cmpgt_epi32(self.0, other.0))) as u32 }
    }

    #[inline(always)]
    fn compress(self, mask: u32) -> Self {
        let named = Self::splat(NAMED_LANES[mask as usize % 256]);
        let order = named >> (Self::counting(0) * Self::splat(4));
        // SAFETY: as for `count_ones`.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, order.0) })
    }

    #[inline(always)]
    fn shift_wide([low, high]: [Self; 2], count: Self) -> Self {
        // Here a shift by 32 or more gives zero.
        low >> count | high << (Self::splat(32) - count) | high >> (count - Self::splat(32))
    }

    #[inline(always)]
    fn pick(table: &[u32; PICKED], index: Self) -> Self {
        let [a, b, c, d]: [__m256; 4] = cast(*table);
        let (is_odd, is_high) =
            (cast((index << Self::splat(28)).0), cast((index << Self::splat(27)).0));
        // SAFETY: as for `count_ones`.
        Self(cast(unsafe {
            let (a, b) =
                (_mm256_permutevar8x32_ps(a, index.0), _mm256_permutevar8x32_ps(b, index.0));
            let (c, d) =
                (_mm256_permutevar8x32_ps(c, index.0), _mm256_permutevar8x32_ps(d, index.0));
            _mm256_blendv_ps(
                _mm256_blendv_ps(a, b, is_odd),
                _mm256_blendv_ps(c, d, is_odd),
                is_high,
            )
        }))
    }

    #[inline(always)]
    fn gather<T: Item>(table: &[T], index: Self) -> Self {
        let (start, last) = (table.as_ptr().cast(), Self::splat(last_index(table)));
        // SAFETY: as for `count_ones`; and no index is above `last`, so every read is in the table.
        let words = Self(unsafe {
            let index = _mm256_min_epu32(index.0, last.0);
            match size_of::<T>() {
                1 => _mm256_i32gather_epi32::<1>(start, index),
                2 => _mm256_i32gather_epi32::<2>(start, index),
                _ => _mm256_i32gather_epi32::<4>(start, index),
            }
        });
        words & Self::splat(u32::MAX >> (32 - 8 * size_of::<T>()))
    }

    #[inline(always)]
    fn gather_halves(table: &[u64], index: Self) -> [Self; 2] {
        let (start, last) = (table.as_ptr().cast(), Self::splat(last_index(table)));
        // SAFETY: as for `gather`.
        unsafe {
            // The last shuffles work within each half of a vector, so its middle quarters swap first.
            let index =
                _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_min_epu32(index.0, last.0));
            let [front, back]: [__m128i; 2] = cast(index);
            let front = cast(_mm256_i32gather_epi64::<8>(start, front));
            let back = cast(_mm256_i32gather_epi64::<8>(start, back));
            [
                Self(cast(_mm256_shuffle_ps::<0b10_00_10_00>(front, back))),
                Self(cast(_mm256_shuffle_ps::<0b11_01_11_01>(front, back))),
            ]
        }
    }
}
