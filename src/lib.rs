//! A data-oriented SIMD engine for worlds of circles, and the lab that measures it.

mod clock;
