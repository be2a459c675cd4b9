//! Shapes that move, belts, and one-sided walls.

use std::f32::consts::TAU;

use marbles::generic::{Ball, Ray};
use marbles::{Filter, Kind, Solver};

use super::random::Random;
use super::space::*;
use super::worlds::*;
use crate::counting::Meter;

#[test]
fn a_lift_wakes_a_stack_carries_it_and_lets_it_sleep_again() {
    let mut world = World::default();
    let lift = world
        .add_shape(segment(at(-2.0, 0.0), at(2.0, 0.0)))
        .unwrap();
    world.add_shape(Shape::floor(-9.0)).unwrap();
    let ids = add_all(
        &mut world,
        [ball(0.0, 0.5), ball(0.0, 1.5), ball(9.0, -8.5)],
    );
    run_until_asleep(&mut world, 2);
    // Slower than a body must be to sleep, at first.
    for (speed, height) in [(0.01, 0.02), (2.0, 4.02), (-1.0, 2.02)] {
        world
            .set_shape_velocity(lift, at(0.0, speed), spin(0.0))
            .unwrap();
        run(&mut world, 120);
        assert_near(world.shape(lift).unwrap().offset.y, height, 1e-3);
        assert_near(position(&world, ids[1]).y, height + 1.5, 0.01);
        assert_eq!(world.awake_count(), 2);
    }
    world
        .set_shape_velocity(lift, Vector::ZERO, spin(0.0))
        .unwrap();
    run_until_asleep(&mut world, 2);
}

#[test]
fn a_paddle_throws_a_ball_by_its_speed_and_restitution() {
    for (solver, speed) in [
        (Solver::SinglePass, 5.0),
        (Solver::Substep, 5.0),
        (Solver::Substep, 5e4),
    ] {
        for restitution in [0.0, 0.5] {
            let mut world = weightless();
            change(&mut world, |settings| settings.solver = solver);
            let id = world
                .add(ball(2.0, 0.0).with_restitution(restitution))
                .unwrap();
            run(&mut world, 60);
            world
                .add_shape(segment(at(0.0, -5.0), at(0.0, 5.0)).with_velocity(at(speed, 0.0)))
                .unwrap();
            run(&mut world, 40);
            assert_near(velocity(&world, id).x / speed, 1.0 + restitution, 0.01);
        }
    }
}

#[test]
fn a_flipper_is_where_it_was_told_and_throws_the_ball_at_any_speed() {
    for turn in [0.1, 0.5, 1.5, 3.0] {
        let mut world = weightless();
        let flipper = world
            .add_shape(segment(at(1.0, 0.0), at(31.0, 0.0)).with_pivot(at(1.0, 0.0)))
            .unwrap();
        let id = world
            .add(Body::new(at(3.0, 0.1), 0.1).with_friction(0.0))
            .unwrap();
        run_until_asleep(&mut world, 1);
        world
            .move_shape_to(flipper, Vector::ZERO, angle(turn))
            .unwrap();
        run(&mut world, 1);
        let along = at(turn.cos(), turn.sin());
        assert!(
            (position(&world, id) - at(1.0, 0.0)).dot(perp(along)) > 0.07,
            "{turn}"
        );
        // Along a smooth arm, the distance from the pivot grows as the hyperbolic cosine of the turn.
        assert_near(
            (position(&world, id) - at(1.0, 0.0)).dot(along) / (2.0 * turn.cosh()),
            1.0,
            0.2,
        );
        run(&mut world, 1);
        assert!(
            (world.shape(flipper).unwrap().place(at(2.0, 0.0)) - at(1.0, 0.0) - along).length()
                < 1e-5
        );
    }
}

/// Whether every body is inside a regular polygon of this inner radius, as a shape now has it.
fn holds(world: &World, drum: &Shape, sides: usize, radius: f32) -> bool {
    let middle = drum.place(Vector::ZERO);
    (0..sides).all(|side| {
        let (sin, cos) = ((side as f32 + 0.5) * TAU / sides as f32).sin_cos();
        let outward = drum.place(at(cos, sin)) - middle;
        world
            .bodies()
            .all(|(_, body)| (body.position - middle).dot(outward) < radius - 0.5 * body.radius)
    })
}

#[test]
fn a_drum_leaks_nothing_at_any_speed() {
    for (sides, rate, restitution) in [
        (4, 1.0, 0.0),
        (6, 8.0, 0.5),
        (24, 3.0, 0.0),
        (3, 40.0, 0.9),
        (5, 900.0, 0.3),
    ] {
        let mut world = World::default();
        let corner = |k: usize| (k as f32 * TAU / sides as f32).sin_cos();
        let corners: Vec<_> = (0..sides)
            .map(corner)
            .map(|(sin, cos)| at(cos, sin) * (6.0 / (TAU / 2.0 / sides as f32).cos()))
            .collect();
        let drum = world
            .add_shape(polygon(&corners).with_spin(spin(rate)))
            .unwrap();
        world
            .add_shape(Shape::container(
                point(-99.0, -99.0, -2.0),
                point(99.0, 99.0, 2.0),
            ))
            .unwrap();
        let grains = lattice(&mut Random::new(1), 36, 6, 0.0).into_iter();
        add_all(
            &mut world,
            grains.map(|mut body| {
                body.position -= at(3.75, 3.75);
                body.with_restitution(restitution)
            }),
        );
        for step in 0..if rate < 100.0 { 300 } else { 20 } {
            run(&mut world, 1);
            assert!(
                holds(&world, world.shape(drum).unwrap(), sides, 6.0),
                "{sides} sides at {rate}, step {step}"
            );
        }
    }
}

#[test]
fn a_box_that_is_shaken_keeps_its_crowd() {
    for (reach, twist) in [
        (0.05, 0.0),
        (1.0, 0.0),
        (30.0, 0.0),
        (0.05, 0.15),
        (1.0, 0.15),
        (30.0, 0.15),
    ] {
        let (mut world, mut random, size) = (World::default(), Random::new(1), size(15.0, 15.0));
        let id = world.add_shape(room(size)).unwrap();
        add_all(&mut world, lattice(&mut random, 80, 12, 0.0));
        run_until_asleep(&mut world, 30);
        for _ in 0..60 {
            let offset = vector(|_| random.between(-reach, reach));
            let turn = random.between(-twist, twist);
            world.move_shape_to(id, offset, angle(turn)).unwrap();
            run(&mut world, 1);
            for (_, body) in world.bodies() {
                let (seen, (sin, cos)) = (body.position - offset, turn.sin_cos());
                let inside = point(
                    cos * seen.x + sin * seen.y,
                    cos * seen.y - sin * seen.x,
                    part(seen, 2) + 0.5 * part(size, 2),
                );
                assert!(
                    (0..AXES).all(|axis| (0.0..part(size, axis)).contains(&part(inside, axis))),
                    "{reach}, {twist}: {inside:?}"
                );
            }
        }
    }
}

#[test]
fn a_wall_does_not_pass_a_ball_that_it_drives_into_a_sleeper() {
    let mut world = weightless();
    let ids = add_all(&mut world, [ball(3.0, 0.0), Body::new(at(10.25, 0.0), 0.1)]);
    run_until_asleep(&mut world, 1);
    let wall = world
        .add_shape(segment(at(0.0, -5.0), at(0.0, 5.0)))
        .unwrap();
    world.move_shape_to(wall, at(9.9, 0.0), angle(0.0)).unwrap();
    run(&mut world, 1);
    assert!(position(&world, ids[0]).x > 10.2);
}

#[test]
fn a_ball_that_is_crushed_stays_on_its_side_of_the_wall_that_stands_still() {
    for speed in [1.0, 100.0] {
        let mut world = with_floor();
        let id = world.add(ball(0.0, 0.5).with_restitution(0.5)).unwrap();
        world
            .add_shape(segment(at(-5.0, 1.5), at(5.0, 1.5)).with_velocity(at(0.0, -speed)))
            .unwrap();
        for _ in 0..150 {
            run(&mut world, 1);
            assert!(position(&world, id).y > 0.2 && velocity(&world, id).is_finite());
        }
    }
}

#[test]
fn a_belt_brings_a_block_to_its_speed_and_a_ball_to_a_share_of_it() {
    for belt in [Shape::floor(0.0), segment(at(-9.0, 0.0), at(9.0, 0.0))] {
        let mut world = World::default();
        world
            .add_shape(belt.with_surface_speed(along_x(2.0)))
            .unwrap();
        let rough = |x, y| ball(x, y).with_friction(0.5);
        let ids = add_all(
            &mut world,
            [rough(0.0, 0.5).with_fixed_rotation(true), rough(-5.0, 1.5)],
        );
        run(&mut world, 120);
        assert_near(velocity(&world, ids[0]).x, 2.0, 0.01);
        assert_near(velocity(&world, ids[1]).x, 2.0 / (1.0 + RIM_GAIN), 0.02);
    }
}

#[test]
fn a_ball_jumps_through_a_one_sided_wall_unheard_and_lands_on_it() {
    for (solver, speed) in [
        (Solver::SinglePass, 9.0),
        (Solver::Substep, 9.0),
        (Solver::Substep, 100.0),
    ] {
        for kind in [Kind::Dynamic, Kind::OneWay] {
            let mut world = World::new(Settings::default().with_solver(solver)).unwrap();
            world.set_events(true);
            world.add_shape(ledge(at(-5.0, 2.0), at(5.0, 2.0))).unwrap();
            let id = world
                .add(ball(1.0, 0.0).with_kind(kind).with_velocity(at(0.0, speed)))
                .unwrap();
            while position(&world, id).y < 2.25 {
                run(&mut world, 1);
                assert!(world.events().is_empty() && world.steps() < 60);
            }
            run(&mut world, 1400);
            assert_near(position(&world, id).y, 2.5, 0.02);
        }
    }
}

#[test]
fn a_bad_motion_or_a_refused_step_moves_nothing() {
    let mut world = World::default();
    let id = world
        .add_shape(segment(at(0.0, 0.0), at(5.0, 0.0)).with_spin(spin(2.0)))
        .unwrap();
    refused(&mut world, |world| {
        world.set_shape_velocity(id, Vector::ZERO, spin(1e5))
    });
    refused(&mut world, |world| {
        world.move_shape_to(id, at(f32::NAN, 0.0), angle(0.0))
    });
    refused(&mut world, |world| world.set_shape(id, bad_shape()));
    world
        .add(ball(0.0, 9.0).with_velocity(at(1e20, 0.0)))
        .unwrap();
    refused(&mut world, |world| world.step(DT));
    world.remove_shape(id).unwrap();
    assert!(
        refused(&mut world, |world| world.move_shape_to(
            id,
            Vector::ZERO,
            angle(0.0)
        ))
        .contains("stale")
    );
}

/// A ring of radius 6 with a wavy rim.
fn ring(sides: usize) -> Shape {
    let corner = |k: usize| {
        let turn = k as f32 * TAU / sides as f32;
        at(turn.cos(), turn.sin()) * (6.0 + 0.3 * (5.0 * turn).sin())
    };
    polygon(&(0..sides).map(corner).collect::<Vec<_>>())
}

#[test]
fn the_far_pieces_of_a_shape_that_moves_cost_a_step_nothing() {
    let [few, many] = [50, 50_000].map(|pieces| {
        let mut world = World::default();
        let points = (0..=pieces).map(|k| at(k as f32 - 25.0, 0.0));
        world
            .add_shape(chain(points).with_spin(spin(1e-3)))
            .unwrap();
        add_all(&mut world, (0..10).map(|k| ball(2.0 * k as f32, 0.5)));
        let (meter, mut tests) = (Meter::new(1), 0);
        meter.usage(|| run(&mut world, 5));
        let usage = meter.usage(|| tests = (0..20).map(|_| work(&world.step(DT).unwrap())).sum());
        assert!(world.bodies().all(|(_, body)| body.position.y > 0.45));
        (tests, usage.bytes)
    });
    assert!(
        many.0 < 4 * few.0 && many.1 <= few.1,
        "{many:?} against {few:?}"
    );
}

#[test]
fn queries_meet_a_shape_where_it_has_been_moved_to() {
    let mut random = Random::new(5);
    for distance in [0.0, 30.0, 3_000.0] {
        let (offset, mut moved) = (at(distance, -distance), World::default());
        let id = moved.add_shape(ring(90).with_pivot(at(1.0, 2.0))).unwrap();
        moved
            .move_shape_to(id, offset, angle(random.between(-3.0, 3.0)))
            .unwrap();
        run(&mut moved, 1);
        let (shape, mut built) = (moved.shape(id).unwrap(), World::default());
        built.add_shape(placed(shape)).unwrap();
        let (middle, mut hits) = (shape.place(Vector::ZERO), 0);
        for _ in 0..500 {
            let [from, delta] = [(); 2].map(|()| vector(|_| random.between(-8.0, 8.0)));
            let (from, size) = (middle + from, random.between(0.0, 1.0));
            let [found, expected] = [&moved, &built].map(|world| {
                let (all, ball) = (Filter::default(), Ball::new(from, size));
                (
                    world.cast_ray(Ray::new(from, delta), all).unwrap(),
                    world.overlap_box(ball.bounds(), all).unwrap(),
                    world
                        .move_and_slide(ball, delta, 0.0, all)
                        .unwrap()
                        .position,
                )
            });
            assert_eq!(found, expected);
            hits += usize::from(found.0.is_some());
        }
        assert!(hits > 50);
    }
}

#[test]
fn a_shape_that_has_been_moved_and_put_back_acts_as_it_did() {
    let [still, returned] = [0.0, 1.0].map(|distance| {
        let mut world = World::default();
        let id = world.add_shape(ring(400)).unwrap();
        for share in [distance, 0.0] {
            world
                .move_shape_to(id, at(share, 0.0), angle(share))
                .unwrap();
            run(&mut world, 1);
        }
        let grains = lattice(&mut Random::new(1), 25, 5, 3.0).into_iter();
        add_all(
            &mut world,
            grains.map(|body| {
                let mut body = body.with_restitution(0.4);
                body.position -= at(3.0, 3.0);
                body
            }),
        );
        let pairs: usize = (0..150).map(|_| world.step(DT).unwrap().pairs).sum();
        (world.hash(), pairs)
    });
    assert_eq!(still, returned);
}
