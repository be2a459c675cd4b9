//! The step's constants, with their units and consequences. None is an absolute length.
//!
//! Changing any of them changes results, and so the pinned hashes.

/// The disorder that one misplaced body adds. It stretches the bounds of its neighbours too.
pub(super) const MISPLACED: f32 = 3.0;
