//! Multiplication without carries: the product of polynomials modulo 2, a word at a time.

/// `target += source * factor`. The target must be longer than the source.
#[allow(unsafe_code)]
pub(super) fn multiply_add(target: &mut [u64], source: &[u64], factor: u64) {
    #[cfg(test)]
    if crate::base::vector::PORTABLE.get() {
        return portable(target, source, factor);
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("pclmulqdq") {
        // SAFETY: the processor has the one feature that the function needs.
        return unsafe { with_instruction(target, source, factor) };
    }
    portable(target, source, factor);
}

fn portable(target: &mut [u64], source: &[u64], factor: u64) {
    let mut multiples = [0_u128; 16];
    for digit in 1..16 {
        multiples[digit] = (multiples[digit / 2] << 1) ^ (u128::from(factor) * (digit as u128 % 2));
    }
    let mut carry = 0;
    for (target, word) in target.iter_mut().zip(source) {
        let digits = (0..16).rev().map(|at| (word >> (4 * at)) as usize % 16);
        let product = digits.fold(0, |product, digit| product << 4 ^ multiples[digit]);
        *target ^= product as u64 ^ carry;
        carry = (product >> 64) as u64;
    }
    target[source.len()] ^= carry;
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "pclmulqdq")]
fn with_instruction(target: &mut [u64], source: &[u64], factor: u64) {
    use std::arch::x86_64::{_mm_clmulepi64_si128 as multiply, *};

    use bytemuck::cast;

    let (factor, mut carry) = (cast([factor, 0]), _mm_setzero_si128());
    let (pairs, odd) = source.as_chunks::<2>();
    let (paired, end) = target.split_at_mut(2 * pairs.len());
    for (target, &pair) in paired.as_chunks_mut::<2>().0.iter_mut().zip(pairs) {
        let (low, high) = (multiply::<0>(cast(pair), factor), multiply::<1>(cast(pair), factor));
        let sum = _mm_xor_si128(_mm_xor_si128(low, carry), _mm_slli_si128::<8>(high));
        *target = cast(_mm_xor_si128(cast(*target), sum));
        carry = _mm_srli_si128::<8>(high);
    }
    let last = multiply::<0>(cast([odd.first().copied().unwrap_or(0), 0]), factor);
    crate::flip::bits::xor(end, &cast::<_, [u64; 2]>(_mm_xor_si128(last, carry)));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::flip::bits;

    proptest! {
        #[test]
        fn both_kernels_match_shifting_and_adding(source: Vec<u64>, factor: u64, start: u64) {
            let mut expected = vec![start; source.len() + 1];
            for at in bits::ones(&source) {
                bits::xor_window(&mut expected, at, factor);
            }
            for kernel in [multiply_add, portable] {
                let mut target = vec![start; source.len() + 1];
                kernel(&mut target, &source, factor);
                prop_assert_eq!(&target, &expected);
            }
        }
    }
}
