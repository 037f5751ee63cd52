//! Tells of nearly every sum of two views that it is not in a set, with no lookup in memory.
//!
//! The set is a Bloom filter, in pages that fit two registers. A view's *print* is linear in it, and
//! the print's high bits name its page. So the sums of one print with a group of prints from one
//! page all fall on one page, and a vector tries them together.

use crate::base::lanes::{Lanes, MOST_LANES, PICKED, Single};

/// The views on a page, at most. More leave fewer lanes empty, and let more strangers through.
const PAGE_VIEWS: usize = 128;
/// The fields of a print that name the bits it sets in its word. The five below them name the word.
const MARKS: [(u32, u32); 3] = [(5, 5), (10, 5), (15, 5)];

/// Spreads a view over 32 bits, however few it has.
#[inline(always)]
pub(super) fn print(view: u64) -> u32 {
    let folded = (view ^ view >> 32) as u32;
    folded ^ folded << 11 ^ folded << 22
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Page([u32; PICKED]);

pub(super) struct Sieve {
    pages: Vec<Page>,
    /// Takes a print to its page.
    shift: u32,
    /// A finer filter, for the few that pass the pages.
    fine: Vec<u64>,
}

/// Prints in a row that are on one page, and fit a vector.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub(super) start: u32,
    page: u32,
    count: u32,
}

impl Sieve {
    pub(super) fn pages(views: usize) -> usize {
        views.div_ceil(PAGE_VIEWS).next_power_of_two()
    }

    pub(super) fn new(views: impl ExactSizeIterator<Item = u64>) -> Self {
        let pages = Self::pages(views.len());
        let fine = vec![0; pages * PAGE_VIEWS / 4];
        let mut sieve = Self { pages: vec![Page([0; _]); pages], shift: 32 - pages.ilog2(), fine };
        for print in views.map(print) {
            let marks =
                MARKS.iter().fold(0, |marks, &mark| marks | 1 << Single(print).field(mark).0);
            let page = sieve.page(print) as usize;
            sieve.pages[page].0[print as usize % PICKED] |= marks;
            let (word, marks) = sieve.fine_marks(print);
            sieve.fine[word] |= marks;
        }
        sieve
    }

    /// Lets everything through.
    pub(super) fn open() -> Self {
        Self { pages: vec![Page([u32::MAX; _])], shift: 32, fine: vec![u64::MAX] }
    }

    #[inline(always)]
    fn page(&self, print: u32) -> u32 {
        (u64::from(print) >> self.shift) as u32
    }

    #[inline(always)]
    fn fine_marks(&self, print: u32) -> (usize, u64) {
        let hash = u64::from(print).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let marks = 1 << (hash >> 58) | 1 << (hash >> 52 & 63) | 1 << (hash >> 46 & 63);
        ((hash >> 24) as usize & (self.fine.len() - 1), marks)
    }

    /// Whether a print that has passed [`Self::sift`] may still be in the set.
    #[inline(always)]
    pub(super) fn confirms(&self, print: u32) -> bool {
        let (word, marks) = self.fine_marks(print);
        marks & !self.fine[word] == 0
    }

    /// Divides sorted prints into groups.
    pub(super) fn groups(&self, prints: &[u32]) -> Vec<Group> {
        let (mut groups, mut start) = (Vec::new(), 0);
        while let Some(page) = prints.get(start).map(|&print| self.page(print)) {
            let own = prints[start..].iter().take(MOST_LANES);
            let count = own.filter(|&&print| self.page(print) == page).count();
            groups.push(Group { start: start as u32, page, count: count as u32 });
            start += count;
        }
        groups
    }

    /// A bit for each of a group's `prints` whose sum with `one` may be in the set.
    #[inline(always)]
    pub(super) fn sift<L: Lanes>(&self, one: u32, group: Group, prints: &[u32; MOST_LANES]) -> u16 {
        let page = &self.pages[(self.page(one) ^ group.page) as usize & (self.pages.len() - 1)].0;
        let mut mask = 0;
        for at in (0..MOST_LANES).step_by(L::COUNT) {
            let sums = L::load(&prints[at..]) ^ L::splat(one);
            let (word, [a, b, c]) = (L::pick(page, sums), MARKS);
            let marks = word >> sums.field(a) & word >> sums.field(b) & word >> sums.field(c);
            mask |= (marks & L::splat(1)).above(L::splat(0)) << at;
            if at + L::COUNT >= group.count as usize {
                break;
            }
        }
        (mask & ((1 << group.count) - 1)) as u16
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::base::lanes::{self, Kernel};
    use crate::flip::bits;

    /// The prints of all sums that pass.
    struct Sums<'a>(&'a Sieve, &'a [u32]);

    impl Kernel for Sums<'_> {
        type Output = HashSet<u32>;

        #[inline(always)]
        fn run<L: Lanes>(self) -> Self::Output {
            let Self(sieve, prints) = self;
            let (padded, mut passed) = ([prints, &[0; MOST_LANES]].concat(), HashSet::new());
            for group in sieve.groups(prints) {
                let own = padded[group.start as usize..].first_chunk().unwrap();
                for &one in prints {
                    let lanes = bits::word_ones(sieve.sift::<L>(one, group, own).into());
                    passed.extend(lanes.map(|lane| one ^ own[lane]));
                }
            }
            passed
        }
    }

    #[test]
    fn every_member_passes_and_few_strangers_do() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (bits, members) in [(20, 50), (24, 900), (36, 4000)] {
            let views = Vec::from_iter((0..400).map(|_| random.next_u64() % (1 << bits)));
            let mut any = || views[random.next_u32() as usize % views.len()];
            let members = Vec::from_iter((0..members).map(|_| any() ^ any()));
            let sieve = Sieve::new(members.iter().copied());
            let mut prints = Vec::from_iter(views.iter().copied().map(print));
            prints.sort_unstable();
            lanes::assert_twins_agree(|| lanes::run(Sums(&sieve, &prints)));
            let passed = lanes::run(Sums(&sieve, &prints));
            assert!(members.iter().all(|&view| passed.contains(&print(view))));
            assert!(members.iter().all(|&view| sieve.confirms(print(view))));
            let confirmed = passed.iter().filter(|&&print| sieve.confirms(print)).count();
            let sums = views.len() * views.len() / 2;
            assert!(passed.len() < members.len() + sums / 15, "{}", passed.len());
            assert!(confirmed < members.len() + sums / 500, "{confirmed}");
        }
    }
}
