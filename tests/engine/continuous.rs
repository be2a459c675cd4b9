//! Fast bodies.

use marbles::Kind;

use super::space::*;
use super::worlds::*;
use crate::random::Random;

fn pellet(x: f32, speed: f32) -> Body {
    Body::new(at(x, 0.0), 0.1)
        .with_mass(1.0)
        .with_friction(0.0)
        .with_velocity(at(speed, 0.0))
}

fn walled() -> World {
    let mut world = weightless();
    world
        .add_shape(segment(at(0.0, -5.0), at(0.0, 5.0)))
        .unwrap();
    world
}

#[test]
fn nothing_passes_a_thin_wall() {
    for speed in [2.0, 5.9, 20.0, 200.0, 2000.0, 1e6, 1e12] {
        let mut world = walled();
        let id = world.add(pellet(1.15, -speed)).unwrap();
        run(&mut world, 60);
        assert_near(position(&world, id).x, 0.1, 0.01);

        for rest in [0, 60] {
            let mut world = walled();
            let struck = world.add(pellet(0.3, 0.0)).unwrap();
            run(&mut world, rest);
            let striker = world.add(pellet(1.15, -speed)).unwrap();
            for _ in 0..60 {
                run(&mut world, 1);
                let (struck, striker) = (position(&world, struck).x, position(&world, striker).x);
                assert!(
                    struck > 0.07 && striker > struck + 0.1,
                    "{struck} and {striker} at speed {speed}"
                );
            }
        }
    }
}

#[test]
fn without_continuous_collision_a_bullet_passes() {
    let mut world = walled();
    change(&mut world, |settings| settings.continuous = false);
    let id = world.add(pellet(1.15, -2000.0)).unwrap();
    run(&mut world, 1);
    assert!(position(&world, id).x < -30.0);
}

#[test]
fn two_bullets_meet() {
    let mut world = weightless();
    let ids = add_all(
        &mut world,
        [pellet(-5.0, 600.0), pellet(5.0, -600.0)].map(|body| body.with_restitution(1.0)),
    );
    run(&mut world, 1);
    for (id, sign) in ids.into_iter().zip([-1.0, 1.0]) {
        assert_near(position(&world, id).x, sign * 5.2, 0.001);
        assert_near(velocity(&world, id).x, sign * 600.0, 0.001);
    }
}

#[test]
fn a_near_miss_stays_a_miss() {
    for kind in [Kind::Static, Kind::Dynamic, Kind::Kinematic] {
        for (speed, restitution) in [3.0, 20.0, 45.0, 120.0, 5000.0]
            .into_iter()
            .flat_map(|speed| [(speed, 0.0), (speed, 1.0)])
        {
            for (y, misses) in [(1.05, true), (1.002, true), (0.95, false)] {
                let mut world = weightless();
                let bodies = [
                    ball(0.0, 0.0).with_kind(kind),
                    ball(-1.0, y).with_velocity(at(speed, 0.0)),
                ];
                let id = add_all(
                    &mut world,
                    bodies.map(|body| body.with_restitution(restitution)),
                )[1];
                run(&mut world, 40);
                let after = velocity(&world, id);
                let right = if misses {
                    after == at(speed, 0.0)
                } else {
                    after.y > 0.1 * speed
                };
                assert!(
                    right,
                    "{after:?} from speed {speed} at y = {y} past a {kind} body"
                );
            }
        }
    }
}

#[test]
fn a_bullet_hits_the_first_thing_on_its_rebound() {
    let mut world = walled();
    let bodies = [pellet(1.0, -3000.0), pellet(20.0, 0.0), pellet(10.0, 0.0)];
    let ids = add_all(&mut world, bodies.map(|body| body.with_restitution(1.0)));
    run(&mut world, 1);
    assert_near(position(&world, ids[0]).x, 9.8, 0.001);
    assert_near(position(&world, ids[2]).x, 19.8, 0.001);
    assert_near(velocity(&world, ids[1]).x, 3000.0, 0.01);
}

#[test]
fn bullets_stay_inside_a_thin_star() {
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let corner = |k: usize| {
            let (sin, cos) = (k as f32 * std::f32::consts::TAU / 14.0).sin_cos();
            at(cos, sin)
                * if k.is_multiple_of(2) {
                    random.between(12.0, 30.0)
                } else {
                    6.0
                }
        };
        let star: Vec<Vector> = (0..14).map(corner).collect();
        let mut world = World::default();
        world.add_shape(polygon(&star)).unwrap();
        let ends = point(99.0, 99.0, 2.0);
        world.add_shape(Shape::container(-ends, ends)).unwrap();
        for (k, mut body) in lattice(&mut random, 25, 5, [30.0, 1e3, 1e5, 1e9][seed as usize % 4])
            .into_iter()
            .enumerate()
        {
            body.position -= at(3.0, 3.0);
            let body = body
                .with_restitution([0.0, 0.5, 1.0][seed as usize % 3])
                .with_density([1.0, 1000.0][k % 2]);
            world
                .add(body.with_kind(if k % 5 == 0 {
                    Kind::OneWay
                } else {
                    Kind::Dynamic
                }))
                .unwrap();
        }
        for _ in 0..200 {
            run(&mut world, 1);
            for (_, Body { position: p, .. }) in world.bodies() {
                let crosses = |k: &usize| {
                    let (a, b) = (star[*k], star[(k + 1) % 14]);
                    (a.y > p.y) != (b.y > p.y)
                        && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x)
                };
                assert_eq!(
                    (0..14).filter(crosses).count() % 2,
                    1,
                    "seed {seed}: {p:?} got out"
                );
            }
        }
    }
}

#[test]
fn nothing_is_pressed_through_a_wall() {
    for press in [
        ball(2.0, 0.0).with_kind(Kind::Kinematic),
        ball(2.0, 0.0).with_mass(1e9),
    ] {
        let mut world = walled();
        let ids = add_all(
            &mut world,
            [pellet(0.1, 0.0), press.with_velocity(at(-1.0, 0.0))],
        );
        for _ in 0..240 {
            run(&mut world, 1);
            assert!(position(&world, ids[0]).x > 0.07);
        }
    }
}
