//! What the x86 vector units share.

/// The last index at which a gather may read four bytes, or eight.
#[inline(always)]
pub(super) fn last_index<T>(table: &[T]) -> u32 {
    let last = table.len().checked_sub(4_usize.div_ceil(size_of::<T>()));
    last.expect("a table has four bytes or more").min(i32::MAX as usize) as u32
}

/// Gives a vector type its operators, each by one instruction.
macro_rules! operators {
    ($type:ty: $($trait:ident $method:ident $instruction:ident,)*) => {$(
        impl std::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: only `run` hands out this type, after it has found the instructions.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }
    )*};
}
pub(super) use operators;
