//! Kernels that are written once, in plain Rust, and compiled for each vector unit.

/// Compiles a function once more for each wider vector unit, and picks among them at run time.
macro_rules! vectorised {
    (
        $(#[$attribute:meta])*
        $visibility:vis fn $name:ident $(<$generic:ident: $bound:ident>)?
        ($($argument:ident: $type:ty),* $(,)?) $(-> $result:ty)? $body:block
    ) => {
        $(#[$attribute])*
        // A browser optimises a function only between its calls, so a hot loop must be called often.
        #[cfg_attr(target_family = "wasm", inline(never))]
        #[cfg_attr(not(target_family = "wasm"), inline)]
        $visibility fn $name $(<$generic: $bound>)? ($($argument: $type),*) $(-> $result)? {
            #[multiversion::multiversion(targets(
                "x86_64+avx512f+avx512bw+avx512vl+avx512vpopcntdq+bmi1+bmi2+lzcnt+popcnt",
                "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt",
            ))]
            fn $name $(<$generic: $bound>)? ($($argument: $type),*) $(-> $result)? $body

            #[cfg(test)]
            if $crate::base::vector::PORTABLE.get() {
                fn twin $(<$generic: $bound>)? ($($argument: $type),*) $(-> $result)? $body
                return twin($($argument),*);
            }
            $name($($argument),*)
        }
    };
}
pub(crate) use vectorised;

#[cfg(test)]
thread_local! {
    /// Makes this thread run each kernel as a processor with no vector extension would.
    pub(crate) static PORTABLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}
