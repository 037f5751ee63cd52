//! One copy of the sorting code for the lists that are short or seldom sorted.
//!
//! The usual sorts compile to some 5 KB for every type and key, which the page must download.

use std::cmp::Ordering;

/// Stable sorts that compare through a pointer: slower, so not for a search's inner loops.
pub(crate) trait SharedSort<T> {
    fn shared_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn shared_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.shared_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    fn shared_sort(&mut self)
    where
        T: Ord,
    {
        self.shared_sort_by(T::cmp);
    }
}

impl<T> SharedSort<T> for [T] {
    fn shared_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }
}

/// The swaps that put a list in order, one cycle of the permutation after another.
#[inline(never)]
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources = Vec::from_iter(0..len);
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..len {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::SharedSort;

    #[test]
    fn every_short_list_comes_out_as_from_the_usual_stable_sort() {
        for len in 0..=6 {
            for digits in 0..4_u32.pow(len) {
                let mut list = Vec::from_iter((0..len).map(|at| (digits >> (2 * at) & 3, at)));
                let mut expected = list.clone();
                expected.sort_by_key(|pair| pair.0);
                list.shared_sort_by_key(|pair| pair.0);
                assert_eq!(list, expected);
            }
        }
    }
}
