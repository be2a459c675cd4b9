//! What holds in the worlds that nobody chose.

use marbles::Vec2;
use marbles::lab::scenes::Options;

use super::space::*;
use super::worlds::*;

/// `MARBLES_SOAK` sets the worlds of a long run.
#[test]
fn nothing_escapes_and_neither_energy_nor_work_runs_away() {
    const BODIES: usize = 1500;
    let worlds = std::env::var("MARBLES_SOAK").map_or(24, |worlds| worlds.parse().unwrap());
    // In the last, tiny spheres take slices among thousands of fast ones.
    for seed in (0..worlds).chain([205]) {
        let mut world = generated(&Options::new(BODIES).with_seed(seed));
        let (corners, [near, far]) = box_of(&world.shapes().next().unwrap().1.outline);
        let first = energy(&world);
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
                let (flat, z) = (
                    Vec2::new(body.position.x, body.position.y),
                    part(body.position, 2),
                );
                let inside =
                    |k: usize| (corners[(k + 1) % 4] - corners[k]).cross(flat - corners[k]) > 0.0;
                assert!(
                    (0..4).all(inside) && near < z && z < far,
                    "seed {seed}: {body:?} got out"
                );
            }
        }
    }
}
