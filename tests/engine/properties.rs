//! What holds for any world, tried on seeded random ones.

use marbles::{BodyId, Error, Kind, Solver};

use super::space::*;
use super::worlds::*;
use crate::random::Random;

/// Bodies that do not overlap, with a spread of mass, bounce, grip and speed that the seed picks.
fn rabble(seed: u64, count: usize, columns: usize) -> Vec<Body> {
    let mut random = Random::new(seed);
    let (speed, spread) = (
        [0.5, 5.0, 30.0, 400.0][seed as usize % 4],
        [1.0, 5.0, 30.0][seed as usize % 3],
    );
    let (least, most) =
        [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (0.3, 0.5), (0.0, 0.0)][seed as usize % 5];
    let bodies = lattice(&mut random, count, columns, speed);
    let vary = |body: Body| {
        let body = body
            .with_density(random.between(1.0, spread))
            .with_restitution(random.between(least, most));
        body.with_friction(random.between(0.0, 1.0))
            .with_spin(spin(random.between(-speed, speed)))
    };
    bodies.into_iter().map(vary).collect()
}

#[test]
fn momentum_is_kept() {
    for seed in 0..40 {
        let mut world = weightless();
        let solver = if seed % 7 == 0 {
            Solver::SinglePass
        } else {
            Solver::Substep
        };
        change(&mut world, |settings| {
            (settings.sleep, settings.solver) = (false, solver)
        });
        add_all(
            &mut world,
            rabble(
                seed,
                if seed < 4 { 2500 } else { 144 },
                if seed < 4 { 50 } else { 12 },
            ),
        );
        let momentum = |world: &World| {
            [0, 1, 2].map(|axis| mass_weighted(world, |body| part(body.velocity, axis)))
        };
        let (before, scale) = (
            momentum(&world),
            mass_weighted(&world, |body| body.velocity.length()),
        );
        run(&mut world, 120);
        let after = momentum(&world);
        assert!(
            (0..AXES).all(|axis| (after[axis] - before[axis]).abs() < 1e-5 * scale),
            "seed {seed}: {before:?} became {after:?}"
        );
    }
}

#[test]
fn energy_does_not_grow_and_nothing_escapes() {
    for seed in 0..120 / LAYERS as u64 {
        let (mut world, size) = (
            if seed % 2 == 0 {
                World::default()
            } else {
                weightless()
            },
            size(15.0, 20.0),
        );
        let threshold = if seed % 7 < 3 { 0.0 } else { 1.0 };
        change(&mut world, |settings| settings.bounce_threshold = threshold);
        world.add_shape(room(size)).unwrap();
        add_all(&mut world, rabble(seed / 2, 144, 12));
        let first = energy(&world);
        // Pushing overlaps out lifts a pile a little, so some of what was lost may come back.
        let mut lowest = first;
        for _ in 0..240 {
            run(&mut world, 1);
            assert!(
                energy(&world) <= (first * 1.0001).min(lowest + 0.005 * first),
                "seed {seed}, step {}: {first} fell to {lowest}, and became {}",
                world.steps(),
                energy(&world)
            );
            lowest = lowest.min(energy(&world));
            assert_contained(&world, size);
        }
    }
}

#[track_caller]
fn assert_finite(world: &World) {
    for (_, body) in world.bodies() {
        assert!(
            body.position.is_finite()
                && body.velocity.is_finite()
                && body.spin.is_finite()
                && is_angle_valid(body),
            "{body:?}"
        );
    }
}

#[test]
fn no_state_becomes_nan_at_the_edges_of_the_ranges() {
    let mut taken = 0;
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        let mut pick = |values: &[f32]| values[random.below(values.len())];
        let mut world = World::default();
        let solver = if seed % 4 == 0 {
            Solver::SinglePass
        } else {
            Solver::Substep
        };
        change(&mut world, |settings| {
            (settings.solver, settings.gravity.y) = (solver, pick(&[0.0, -10.0, -1e12, 1e-30]));
            // Most of these would need too many.
            settings.max_slices = if seed % 8 == 0 { u32::MAX } else { 3 };
        });
        world.set_events(true);
        let places = [
            0.0,
            0.0,
            0.0,
            1e-30,
            1e-15,
            1.0,
            -1e14,
            1e30,
            f32::MAX,
            f32::MIN,
        ];
        world.add_shape(Shape::floor(pick(&places))).unwrap();
        world
            .add_shape(segment(
                vector(|_| pick(&places)),
                vector(|_| pick(&places)),
            ))
            .unwrap();
        for k in 0..8 {
            let speeds = [0.0, 0.0, 1e-30, 1.0, -1e6, 1e13];
            let body = Body::new(vector(|_| pick(&places)), pick(&[1e-15, 1e-3, 1.0, 1e15]));
            let body = body
                .with_velocity(vector(|_| pick(&speeds)))
                .with_mass(pick(&[1e-30, 1.0, 1e31]));
            let body = body
                .with_restitution(pick(&[0.0, 1.0]))
                .with_friction(pick(&[0.0, 1.0, 1e15]));
            world
                .add(body.with_kind(
                    [Kind::Dynamic, Kind::Static, Kind::Kinematic, Kind::OneWay][k % 5 % 4],
                ))
                .unwrap();
        }
        for _ in 0..8 {
            // A step may refuse a body that has become too fast, and must then leave it finite.
            match world.step(pick(&[DT, DT, 1e-15, 10.0])) {
                Ok(_) => taken += 1,
                Err(error) => assert!(
                    matches!(error, Error::TooFast(_) | Error::StepTooLong { .. }),
                    "{error}"
                ),
            }
            assert_finite(&world);
            assert!(
                world
                    .events()
                    .iter()
                    .all(|event| event.normal.is_finite() && event.impulse.is_finite()),
                "seed {seed}"
            );
        }
        Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap();
    }
    assert!(taken > 1500 * 8 * 3 / 4, "only {taken} steps were taken");
}

/// Edits, steps, saves and restores at random. `MARBLES_SOAK` sets the rounds of a long run.
#[test]
fn a_soak_of_edits_keeps_the_invariants() {
    let rounds = std::env::var("MARBLES_SOAK").map_or(6, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let (columns, count) = if seed % 6 == 5 {
            (150 / LAYERS, 2600 / LAYERS)
        } else {
            (16, 200)
        };
        let size = size(1.25 * columns as f32, 40.0);
        // The twin is rebuilt from bytes now and then, and must never differ.
        let mut worlds = [(); 2].map(|()| medley(seed, count, columns));
        let (mut random, mut removed) = (Random::new(seed), Vec::new());
        for _ in 0..if count > 200 { 100 } else { 600 } {
            let ids: Vec<BodyId> = worlds[0].bodies().map(|(id, _)| id).collect();
            let (id, choice) = (ids[random.below(ids.len())], random.below(24));
            let place = at(random.between(6.0, size.x - 6.0), random.between(6.0, 34.0));
            let (push, radius) = (
                vector(|_| random.between(-60.0, 60.0)),
                random.between(0.1, 0.9),
            );
            let kind =
                [Kind::Dynamic, Kind::Static, Kind::Kinematic, Kind::OneWay][random.below(4)];
            let body = Body::new(place, radius)
                .with_kind(kind)
                .with_restitution(random.between(-1.0, 1.0).max(0.0));
            let shape = worlds[0].shapes().nth(1).map(|(id, _)| id);
            for world in &mut worlds {
                match choice {
                    0 | 1 => drop(world.add(body).unwrap()),
                    2 | 3 => removed.push(world.remove(id).map(|_| id).unwrap()),
                    4 => world.set_position(id, place).unwrap(),
                    5 => world.set_body(id, body).unwrap(),
                    6 => world
                        .set_radius(id, 0.9 * world.body(id).unwrap().radius)
                        .unwrap(),
                    7 => world.apply_impulse(id, push).unwrap(),
                    8 => world.apply_force(id, push).unwrap(),
                    9 => drop(
                        world
                            .add_shape(segment(place, place + push * 0.02))
                            .unwrap(),
                    ),
                    10 => drop(shape.map(|shape| world.remove_shape(shape).unwrap())),
                    _ => {}
                }
            }
            if random.below(20) == 0 {
                let bytes = worlds[1].snapshot().to_bytes();
                run(&mut worlds[1], 2);
                worlds[1].restore(&Snapshot::from_bytes(&bytes).unwrap());
            }
            worlds.iter_mut().for_each(|world| run(world, 1));
            let [world, twin] = &worlds;
            assert_eq!(
                (world.hash(), world.events()),
                (twin.hash(), twin.events()),
                "seed {seed}"
            );
            assert_finite(world);
            assert_contained(world, size);
            assert!(removed.iter().all(|&id| world.body(id).is_err()));
            assert_eq!(world.bodies().count(), world.len());
        }
    }
}
