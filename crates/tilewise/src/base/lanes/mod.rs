//! Vectors of 32-bit numbers, for kernels that look things up in tables.
//!
//! The compiler does not find gathers and compression by itself, so such a kernel is written once
//! against [`Lanes`], and [`run`] gives it the widest kind that the processor has. The portable
//! twin is a single lane.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod kernel;
mod single;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use kernel::{Kernel, Lanes, MOST_LANES, PICKED};
pub(crate) use single::Single;

/// Runs a kernel on the widest vectors that the processor has.
#[inline]
pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    let kernel = match avx512::run(kernel, widest()).or_else(|kernel| avx2::run(kernel, widest())) {
        Ok(output) => return output,
        Err(kernel) => kernel,
    };
    kernel.run::<Single>()
}

#[cfg(target_arch = "x86_64")]
fn widest() -> usize {
    #[cfg(test)]
    return WIDEST.get();
    #[cfg(not(test))]
    MOST_LANES
}

#[cfg(test)]
thread_local! {
    static WIDEST: std::cell::Cell<usize> = const { std::cell::Cell::new(MOST_LANES) };
}

/// Holds what `work` gives on this thread with each vector unit to what it gives with none.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_twins_agree<T: PartialEq + std::fmt::Debug>(work: impl Fn() -> T) {
    let [portable, vectors @ ..] = [1, 8, MOST_LANES].map(|lanes| {
        WIDEST.set(lanes);
        work()
    });
    vectors.iter().for_each(|vector| assert_eq!(*vector, portable));
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{RngCore, SeedableRng};

    use super::*;

    struct EveryOperation<'a>(&'a [u32]);

    impl Kernel for EveryOperation<'_> {
        type Output = Vec<Vec<u32>>;

        #[inline(always)]
        fn run<L: Lanes>(self) -> Self::Output {
            let numbers = self.0;
            let bytes = Vec::from_iter(numbers.iter().map(|&number| number as u8));
            let shorts = Vec::from_iter(numbers.iter().map(|&number| number as u16));
            let longs = Vec::from_iter(numbers.iter().map(|&number| u64::from(number).pow(2)));
            let mut results = vec![Vec::new(); 16];
            let (mut words, mut pairs) = (vec![0; 256], vec![0; 256]);
            for at in (0..256).step_by(L::COUNT) {
                let (a, b) = (L::load(&numbers[at..]), L::load(&numbers[256 + at..]));
                let (shift, index) = (b.field((0, 5)), b.field((7, 8)));
                let [low, high] = L::gather_halves(&longs, index);
                // These must stay inside their tables.
                let _ = (L::gather(&bytes, a), L::gather_halves(&longs, a));
                let mask = index.above(a.field((3, 8)));
                let all = [
                    (a + b) ^ (a - b) | a & b,
                    a * b,
                    a << shift,
                    a >> shift,
                    a.count_ones(),
                    L::shift_wide([a, b], a.field((9, 6))),
                    L::gather(&bytes, index),
                    L::gather(&shorts, index),
                    L::gather(numbers, index),
                    L::pick(numbers.first_chunk().unwrap(), a),
                    low,
                    high,
                    L::counting(at),
                    L::load_fourfold(numbers, at),
                ];
                let all = all.map(|lanes| (lanes, L::COUNT)).into_iter();
                let kept = (a.compress(mask), mask.count_ones() as usize);
                for ((lanes, count), result) in all.chain([kept]).zip(&mut results) {
                    result.extend(&lanes.to_array()[..count]);
                }
                a.scatter(&mut words, index);
                L::scatter_halves([a, b], &mut pairs, index);
                a.scatter(&mut [0; 9], b);
                L::scatter_halves([a, b], &mut [0; 9], b);
            }
            results.extend([words, bytemuck::pod_collect_to_vec(&pairs)]);
            results
        }
    }

    #[test]
    fn every_vector_unit_computes_what_a_single_lane_does() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..20 {
            let numbers = Vec::from_iter((0..512).map(|_| random.next_u32()));
            assert_twins_agree(|| run(EveryOperation(&numbers)));
        }
    }
}
