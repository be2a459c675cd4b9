//! What holds in the worlds that nobody chose.

use marbles::lab::scenes::{Options, Scene};
use marbles::{Outline, Vec2, World};

use crate::worlds::*;

/// Anticlockwise.
fn corners(world: &World) -> Vec<Vec2> {
    match &world.shapes().next().unwrap().1.outline {
        &Outline::Container { min, max } => {
            vec![min, [max.x, min.y].into(), max, [min.x, max.y].into()]
        }
        Outline::Polygon(corners) => corners.clone(),
        other => panic!("{other:?} is no box"),
    }
}

/// `MARBLES_SOAK` sets the worlds of a long run.
#[test]
fn nothing_escapes_and_neither_energy_nor_work_runs_away() {
    const BODIES: usize = 1500;
    for seed in 0..std::env::var("MARBLES_SOAK").map_or(24, |worlds| worlds.parse().unwrap()) {
        let mut world = Scene::Ordinary
            .world(&Options::new(BODIES).with_seed(seed))
            .unwrap();
        let (corners, first) = (corners(&world), energy(&world));
        let mut liveliest = world.kinetic_energy();
        for step in 0..480 {
            let report = world.step(DT).unwrap();
            assert!(
                work(&report) < 1000 * BODIES as u64,
                "seed {seed}: {report:?}"
            );
            if step % 8 > 0 {
                continue;
            }
            liveliest = liveliest.max(world.kinetic_energy());
            assert!(
                energy(&world) <= first + 1e-6 * first.abs() + 0.002 * liveliest,
                "seed {seed}, step {step}: {first} became {}",
                energy(&world)
            );
            for (_, body) in world.bodies() {
                let inside = |k: usize| {
                    (corners[(k + 1) % 4] - corners[k]).cross(body.position - corners[k]) > 0.0
                };
                assert!((0..4).all(inside), "seed {seed}: {body:?} got out");
            }
        }
    }
}
