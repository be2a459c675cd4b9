//! Checks of the crate's own invariants.

/// Whether this is no release build. `cargo test` has no debug assertions, so they cannot tell.
pub(crate) const IS_DEBUG: bool = cfg!(any(debug_assertions, dev_profile));

/// `debug_assert!`, but for every build that [`IS_DEBUG`].
macro_rules! invariant {
    ($($check:tt)*) => {
        if $crate::invariant::IS_DEBUG {
            assert!($($check)*);
        }
    };
}
pub(crate) use invariant;
