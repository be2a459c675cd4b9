//! The engine, through its public API.
//!
//! Most files are compiled twice, and `space` holds what differs between the dimensions. A few
//! bodies lie in the plane z = 0, and crowds are several layers deep.

#![allow(clippy::duplicate_mod, reason = "once for each dimension")]

#[path = "../common/counting.rs"]
mod counting;
#[path = "../game/random.rs"]
#[allow(dead_code, reason = "each test program uses its own part")]
mod random;

#[path = "."]
mod two {
    use crate::random;
    #[path = "space/two.rs"]
    mod space;

    mod blows;
    mod characters;
    mod cliffs;
    mod contacts;
    mod continuous;
    mod cost;
    mod crowds;
    mod determinism;
    mod discs;
    mod edits;
    mod events;
    mod finer_steps;
    mod fitting_in;
    mod forces;
    mod links;
    mod local_sleep;
    mod moving_level;
    mod options;
    #[cfg(feature = "lab")]
    mod ordinary;
    mod own_broad_phase;
    mod properties;
    mod real_sizes;
    mod refining;
    mod rolling;
    mod single_pass;
    mod sleep;
    mod snapshots;
    mod substance;
    mod worlds;
}

#[cfg(feature = "3d")]
#[path = "."]
mod three {
    use crate::random;
    #[path = "space/three.rs"]
    mod space;

    mod blows;
    mod characters;
    mod cliffs;
    mod contacts;
    mod continuous;
    mod cost;
    mod crowds;
    mod determinism;
    mod edits;
    mod events;
    mod finer_steps;
    mod fitting_in;
    mod forces;
    mod links;
    mod local_sleep;
    mod meshes;
    mod moving_level;
    mod options;
    #[cfg(feature = "lab")]
    mod ordinary;
    mod own_broad_phase;
    mod properties;
    mod real_sizes;
    mod real_spheres;
    mod refining;
    mod rolling;
    mod single_pass;
    mod sleep;
    mod snapshots;
    mod spheres;
    mod substance;
    mod worlds;
}
