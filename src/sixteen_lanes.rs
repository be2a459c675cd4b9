//! Holds the kernels' paths for sixteen lanes to those for one, on any CPU.
//!
//! In unit tests, `dispatch!` runs every level above `Portable` on emulated lanes.

#![allow(
    dead_code,
    unused_imports,
    reason = "the shared worlds serve other tests too"
)]
#![allow(clippy::duplicate_mod, reason = "once for each dimension")]

#[path = "../tests/game/random.rs"]
mod random;
#[path = "../tests/engine"]
mod two {
    use super::random;
    #[path = "space/two.rs"]
    mod space;
    pub(super) mod worlds;
}
#[cfg(feature = "3d")]
#[path = "../tests/engine"]
mod three {
    use super::random;
    #[path = "space/three.rs"]
    mod space;
    pub(super) mod worlds;
}

use crate::broad::{Boxes, Pairs, Strategy};
use crate::generic::{Dimension, Settings, World};
use crate::simd::{Lanes, dispatch};
use crate::{SimdLevel, Solver};
use random::Random;

const LEVELS: [SimdLevel; 2] = [SimdLevel::Scalar, SimdLevel::Avx512];

#[test]
fn the_two_levels_have_one_lane_and_sixteen() {
    fn width<L: Lanes>(_: L) -> usize {
        L::WIDTH
    }
    assert_eq!(
        LEVELS.map(|level| dispatch!(level, |lanes| width(lanes))),
        [1, 16]
    );
}

fn assert_same_bits<S: Dimension>(builds: [fn() -> World<S>; 5]) {
    let with_substeps = builds.map(|build| (build, Solver::Substep));
    for (build, solver) in with_substeps
        .into_iter()
        .chain([(builds[0], Solver::SinglePass)])
    {
        let [narrow, wide] = LEVELS.map(|level| {
            let mut world = build();
            world
                .set_settings(Settings {
                    solver,
                    ..*world.settings()
                })
                .unwrap();
            world.force_simd(level);
            for _ in 0..25 {
                world.step(1.0 / 60.0).unwrap();
            }
            world.snapshot().to_bytes()
        });
        assert!(narrow == wide);
    }
}

#[test]
fn circles_step_to_the_same_bits() {
    use two::worlds::{crash, gas, hot_medley, machine, medley};
    assert_same_bits([
        || medley(1, 1403, 70),
        || hot_medley(1403, 70),
        || gas(35, 8.0),
        || machine(1403, 70),
        crash,
    ]);
}

#[cfg(feature = "3d")]
#[test]
fn spheres_step_to_the_same_bits() {
    use three::worlds::{crash, gas, hot_medley, machine, medley};
    assert_same_bits([
        || medley(1, 467, 30),
        || hot_medley(467, 30),
        || gas(21, 8.0),
        || machine(467, 30),
        crash,
    ]);
}

fn assert_same_pairs<const D: usize>(count: usize, side: f32) {
    let mut random = Random::new(1);
    let mut point = |reach: f32| [(); D].map(|()| random.between(-reach, reach));
    let bodies: Vec<_> = (0..count).map(|_| (point(side), point(0.02))).collect();
    let mut finders: Vec<_> = Strategy::ALL
        .iter()
        .map(|strategy| strategy.build_at::<D>(LEVELS[1]))
        .collect();
    let (mut boxes, mut expected, mut found) = (Boxes::new(), Pairs::new(), Pairs::new());
    // Enough frames for the strategies that remember the last to use it.
    for frame in 0..6 {
        let circle = |(start, step): &([f32; D], [f32; D])| {
            (
                std::array::from_fn(|axis| start[axis] + step[axis] * frame as f32),
                0.5,
            )
        };
        boxes.set_circles(bodies.iter().map(circle), 0.0).unwrap();
        Strategy::Brute
            .build()
            .find_pairs(boxes.view(), &mut expected)
            .unwrap();
        expected.sort();
        assert!(expected.len() > count / 10);
        for (finder, strategy) in finders.iter_mut().zip(Strategy::ALL) {
            finder.find_pairs(boxes.view(), &mut found).unwrap();
            found.sort();
            assert!(
                found.as_slice() == expected.as_slice(),
                "{strategy} in {D}D"
            );
        }
    }
}

#[test]
fn every_strategy_finds_the_same_pairs() {
    assert_same_pairs::<2>(2003, 35.0);
    assert_same_pairs::<3>(2003, 11.0);
}
