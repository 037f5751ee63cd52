//! Large zeroed buffers, and a hint to fetch from them early.

use std::ops::{Deref, DerefMut};

/// Zeroed words. A large buffer lies on huge pages where the system has them, because lookups
/// all over it would otherwise wait for page tables as well as for the data.
pub(crate) enum Words {
    Heap(Vec<u64>),
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut, usize),
}

impl Words {
    /// `None` if the system has no such memory.
    pub(crate) fn zeroed(len: usize) -> Option<Self> {
        #[cfg(target_os = "linux")]
        {
            const HUGE_PAGE: usize = 2 << 20;
            let bytes = len.checked_mul(8)?;
            if bytes >= HUGE_PAGE / 2 {
                let map =
                    memmap2::MmapMut::map_anon(bytes.checked_next_multiple_of(HUGE_PAGE)?).ok()?;
                // Without huge pages lookups are only slower.
                let _ = map.advise(memmap2::Advice::HugePage);
                return Some(Self::Mapped(map, len));
            }
        }
        bytemuck::try_zeroed_vec(len).ok().map(Self::Heap)
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match self {
            Self::Heap(words) => words,
            #[cfg(target_os = "linux")]
            Self::Mapped(map, len) => bytemuck::cast_slice(&map[..len * 8]),
        }
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Heap(words) => words,
            #[cfg(target_os = "linux")]
            Self::Mapped(map, len) => bytemuck::cast_slice_mut(&mut map[..*len * 8]),
        }
    }
}

/// Starts to bring `items[index]` into the processor's cache. Any index is harmless.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every AArch64 has it.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

/// The same, but only as far as the second-level cache, which can wait for twice as many at once.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch_far<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: as for `prefetch`.
    unsafe {
        let address = items.as_ptr().wrapping_add(index).cast();
        std::arch::x86_64::_mm_prefetch(address, std::arch::x86_64::_MM_HINT_T1);
    }
    #[cfg(not(target_arch = "x86_64"))]
    prefetch(items, index);
}
