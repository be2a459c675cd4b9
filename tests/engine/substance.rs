//! Solid shapes, thick walls, shapes as sensors, and groups.

use marbles::generic::{Aabb, Ray};
use marbles::{Filter, Kind, Phase, Solver, Target};

use super::random::Random;
use super::space::*;
use super::worlds::*;

/// A star of so many `points`, between 2 and 4 from the origin.
fn star(points: usize) -> Vec<Vector> {
    let corner = |k: usize| {
        let (sin, cos) = (std::f32::consts::PI * k as f32 / points as f32).sin_cos();
        at(cos, sin) * [4.0, 2.0][k % 2]
    };
    (0..2 * points).map(corner).collect()
}

/// By its winding number.
fn is_inside(corners: &[Vector], point: Vector) -> bool {
    let turn = |k: usize| {
        let [a, b] = [k, (k + 1) % corners.len()].map(|k| corners[k] - point);
        perp(a).dot(b).atan2(a.dot(b))
    };
    (0..corners.len()).map(turn).sum::<f32>().abs() > 3.0
}

#[test]
fn queries_find_a_solid_from_inside_however_it_is_placed() {
    let mut random = Random::new(1);
    for (points, is_moved) in [(5, false), (5, true), (90, false), (90, true)] {
        let (mut world, mut shape) = (weightless(), block(&star(points)));
        if is_moved {
            (shape.offset, shape.angle) = (at(1.0, -0.5), angle(0.4));
        }
        let corners = Vec::from_iter(star(points).into_iter().map(|corner| shape.place(corner)));
        let shape_center = shape.offset;
        let id = Target::Shape(world.add_shape(shape).unwrap());
        for _ in 0..300 {
            let spot = at(random.between(-5.0, 5.0), random.between(-5.0, 5.0));
            let expected = Vec::from_iter(is_inside(&corners, spot).then_some(id));
            assert_eq!(
                world.overlap_point(spot, Filter::default()).unwrap(),
                expected
            );
            assert_eq!(
                world
                    .overlap_box(Aabb::new(spot, spot), Filter::default())
                    .unwrap(),
                expected
            );
            if !expected.is_empty() {
                let ray = Ray::new(spot, at(20.0, 0.0));
                let hit = world.cast_ray(ray, Filter::default()).unwrap().unwrap();
                assert!(hit.time == 0.0 && hit.normal.dot(hit.point - spot) > 0.0);
                assert!(!is_inside(
                    &corners,
                    hit.point + (hit.point - shape_center) * 1e-3
                ));
                assert_eq!(
                    world.cast_ray(ray, Filter::default().ignoring_start()),
                    Ok(None)
                );
            }
        }
    }
}

#[test]
fn a_cast_from_inside_solids_keeps_the_rules_of_any_start() {
    let square = |half: f32| {
        block(&[
            at(-half, -half),
            at(half, -half),
            at(half, half),
            at(-half, half),
        ])
    };
    let mut world = weightless();
    let inner = Target::Shape(world.add_shape(square(0.3)).unwrap());
    let leaving = Filter::default().ignoring_what_it_leaves();
    let target = |world: &World, heading: f32, filter| {
        let hit = world.cast_ray(Ray::new(at(0.0, 0.29), at(0.0, heading)), filter);
        hit.unwrap().map(|hit| hit.target)
    };
    assert_eq!(target(&world, 9.0, leaving), None);
    assert_eq!(target(&world, -9.0, leaving), Some(inner));

    world.add_shape(square(5.0)).unwrap();
    assert_eq!(target(&world, 9.0, Filter::default()), Some(inner));
    assert_eq!(
        target(&world, 9.0, Filter::default().ignoring_start()),
        None
    );

    let peg = world.add(ball(0.0, 0.0).with_kind(Kind::Static)).unwrap();
    assert_eq!(
        target(&world, 9.0, Filter::default()),
        Some(inner.min(Target::Body(peg)))
    );
}

#[test]
fn bodies_found_inside_a_solid_are_put_out_gently() {
    for (solid_comes_first, solver) in [
        (true, Solver::Substep),
        (false, Solver::Substep),
        (true, Solver::SinglePass),
    ] {
        let (mut world, mut random, corners) = (weightless(), Random::new(2), star(5));
        change(&mut world, |settings| settings.solver = solver);
        if solid_comes_first {
            world.add_shape(block(&corners)).unwrap();
        }
        add_all(
            &mut world,
            (0..25).map(|k| {
                Body::new(
                    at((k % 5) as f32 - 2.0, (k / 5) as f32 - 2.0)
                        + at(random.between(0.0, 0.2), 0.0),
                    0.2,
                )
            }),
        );
        run(&mut world, if solid_comes_first { 0 } else { 60 });
        if !solid_comes_first {
            world.add_shape(block(&corners)).unwrap();
        }
        let mut world = reopened(&world.snapshot().to_bytes());
        for steps in [1, 60] {
            run(&mut world, steps);
            assert!(world.bodies().all(
                |(_, body)| !is_inside(&corners, body.position) && body.velocity.length() < 2.0
            ));
        }
    }
}

#[test]
fn the_way_out_leads_neither_into_the_next_tile_nor_through_the_ground() {
    for ground in [Shape::floor(0.0), segment(at(-50.0, 0.0), at(50.0, 0.0))] {
        let mut world = World::default();
        world.add_shape(ground).unwrap();
        for (x, y) in (0..100).map(|k| ((k % 20) as f32, (k / 20) as f32)) {
            world.add_shape(brick(x, y, x + 1.0, y + 1.0)).unwrap();
        }
        let id = world.add(Body::new(at(9.9, 0.3), 0.25)).unwrap();
        let mut hero = Character::new(at(12.1, 1.2), 0.25);
        run(&mut world, 60);
        hero.step(&world, DT).unwrap();
        assert_near(position(&world, id).y, 5.25, 0.02);
        assert_near(position(&world, id).x, 9.9, 0.1);
        assert!((hero.position - at(12.1, 5.25)).length() < 0.02);
    }
}

#[test]
fn a_body_that_a_wall_squeezes_into_a_solid_comes_out() {
    let mut world = weightless();
    change(&mut world, |settings| {
        (settings.continuous, settings.sleep) = (false, false)
    });
    world.add_shape(brick(5.0, -9.0, 900.0, 9.0)).unwrap();
    let id = world
        .add(
            ball(0.0, 0.0)
                .with_velocity(at(500.0, 0.0))
                .with_linear_damping(9.0),
        )
        .unwrap();
    run(&mut world, 70);
    assert_eq!(
        world.overlap_point(position(&world, id), Filter::default().ignoring(id)),
        Ok(vec![])
    );
}

#[test]
fn a_shape_that_cannot_be_solid_or_thick_is_refused() {
    let mut world = World::default();
    for (shape, cause) in [
        (chain(star(3)).with_solid(true), "closed"),
        (block(&star(3)).with_one_sided(true), "one-sided"),
        (Shape::floor(0.0).with_radius(1.0), "radius"),
        (chain(star(3)).with_radius(-1.0), "radius"),
    ] {
        assert!(
            world
                .add_shape(shape)
                .unwrap_err()
                .to_string()
                .contains(cause)
        );
    }
}

#[test]
fn a_thick_wall_holds_stops_and_answers_at_its_surface() {
    for (pieces, solver) in [
        (1, Solver::Substep),
        (200, Solver::Substep),
        (1, Solver::SinglePass),
    ] {
        let mut world = World::default();
        change(&mut world, |settings| settings.solver = solver);
        let points = (0..=pieces).map(|k| at(40.0 * k as f32 / pieces as f32 - 20.0, 0.0));
        let wall = Target::Shape(world.add_shape(chain(points).with_radius(2.0)).unwrap());
        let ids = add_all(
            &mut world,
            [ball(-9.0, 4.0), ball(0.0, 2.5).with_velocity(at(3.0, 0.0))],
        );
        let bullet = world
            .add(elastic(Body::new(at(-15.0, 9.0), 0.05)).with_velocity(at(0.0, -900.0)))
            .unwrap();
        run(&mut world, 1);
        assert!(solver == Solver::SinglePass || (position(&world, bullet).y - 10.1).abs() < 0.01);
        run(&mut world, 120);
        ids.iter()
            .for_each(|&id| assert_near(position(&world, id).y, 2.5, 0.02));
        assert_near(velocity(&world, ids[1]).x, 3.0, 1e-3);
        let hit = world
            .cast_ray(Ray::new(at(30.0, 0.0), at(-10.0, 0.0)), Filter::default())
            .unwrap()
            .unwrap();
        assert_eq!((hit.target, hit.point), (wall, at(22.0, 0.0)));
        let meets = |gap: f32| {
            world
                .overlap_box(
                    Aabb::new(at(20.0 + gap, gap), point(30.0, 9.0, 0.1)),
                    Filter::default(),
                )
                .unwrap()
                == [wall]
        };
        assert!(meets(1.41) && !meets(1.42));
    }
}

#[test]
fn a_capsule_flips_with_its_surface_and_a_roller_drags_with_its_rim() {
    let mut world = weightless();
    world
        .add_shape(
            segment(at(0.0, 0.0), at(4.0, 0.0))
                .with_radius(0.3)
                .with_spin(spin(2.0)),
        )
        .unwrap();
    let id = world.add(elastic(ball(3.0, 0.81))).unwrap();
    run(&mut world, 4);
    assert_near(velocity(&world, id).y, 12.0, 0.2);

    let mut world = World::default();
    world
        .add_shape(
            segment(at(0.0, 0.0), at(0.0, 0.0))
                .with_radius(20.0)
                .with_spin(spin(-0.05)),
        )
        .unwrap();
    let id = world
        .add(ball(0.0, 20.5).with_friction(1.0).with_fixed_rotation(true))
        .unwrap();
    run(&mut world, 60);
    assert_near(velocity(&world, id).length(), 1.0, 0.04);
}

#[test]
fn a_sensor_shape_reports_one_visit_and_stops_nothing() {
    for solver in [Solver::Substep, Solver::SinglePass] {
        for (zone, visits) in [
            (brick(2.0, -3.0, 8.0, 3.0), 1),
            (brick(2.0, -3.0, 8.0, 3.0).with_solid(false), 2),
        ] {
            for kind in [Kind::Dynamic, Kind::Kinematic, Kind::OneWay] {
                let mut world = weightless();
                change(&mut world, |settings| settings.solver = solver);
                world.add_shape(zone.clone().with_sensor(true)).unwrap();
                let id = world
                    .add(ball(0.0, 0.0).with_kind(kind).with_velocity(at(7.0, 0.0)))
                    .unwrap();
                let events = events_of(&mut world, 90);
                assert_eq!(
                    (events.len(), velocity(&world, id)),
                    (2 * visits, at(7.0, 0.0)),
                    "{kind:?}"
                );
                assert!(
                    events
                        .iter()
                        .all(|(_, event)| event.sensor && event.impulse == 0.0)
                );
                assert_near(
                    events[0].0,
                    1.5 / 7.0,
                    if solver == Solver::Substep { 1e-4 } else { DT },
                );
                assert_near(events[0].1.speed, 7.0, 1e-4);
                assert_near(events[2 * visits - 1].0, 8.5 / 7.0, 1.01 * DT);
            }
        }
    }
}

#[test]
fn a_sensor_shape_sees_a_bullet_and_a_sleeper_that_it_is_put_around() {
    let mut world = with_floor();
    let sleeper = world.add(ball(0.0, 0.5)).unwrap();
    events_of(&mut world, 60);
    let zone = world
        .add_shape(brick(-3.0, -3.0, 3.0, 3.0).with_sensor(true))
        .unwrap();
    let bullet = world
        .add(Body::new(at(-50.0, 2.0), 0.05).with_velocity(at(9000.0, 0.0)))
        .unwrap();
    let events = Vec::from_iter(
        events_of(&mut world, 60)
            .into_iter()
            .filter(|(_, event)| event.sensor)
            .map(|(_, event)| (event.phase, event.body)),
    );
    assert_eq!(
        events,
        [
            (Phase::Begin, sleeper),
            (Phase::Begin, bullet),
            (Phase::End, bullet)
        ]
    );
    assert!(world.is_asleep(sleeper).unwrap());
    assert!(
        world
            .contacts(sleeper)
            .unwrap()
            .iter()
            .any(|hit| hit.target == Target::Shape(zone))
    );
}

#[test]
fn a_bullet_passes_its_own_group_only() {
    for solver in [Solver::Substep, Solver::SinglePass] {
        for kind in [Kind::Dynamic, Kind::Static, Kind::Kinematic] {
            let mut world = weightless();
            change(&mut world, |settings| settings.solver = solver);
            let [shooter, enemy] = [(0.0, 7), (5.0, 8)]
                .map(|(x, group)| ball(x, 0.0).with_group(group).with_kind(kind));
            let ids = add_all(
                &mut world,
                [
                    shooter,
                    enemy,
                    Body::new(at(0.0, 0.0), 0.1)
                        .with_group(7)
                        .with_velocity(at(9.0, 0.0)),
                ],
            );
            let mut world = reopened(&world.snapshot().to_bytes());
            let blows = blows_of(&mut world, 40);
            assert!(!blows.is_empty() && blows.iter().all(|(_, blow)| blow.body == ids[1]));
            assert_eq!(position(&world, ids[0]), Vector::ZERO);
        }
    }
}

#[test]
fn all_that_turns_or_moves_can_be_drawn_between_steps() {
    let mut world = weightless();
    let id = world.add(ball(0.0, 9.0).with_spin(spin(3.0))).unwrap();
    let wall = segment(at(0.0, 0.0), at(1.0, 0.0)).with_spin(spin(1.0));
    let wall = world.add_shape(wall.with_velocity(at(2.0, 0.0))).unwrap();
    run(&mut world, 5);
    let (body, shape) = (world.body(id).unwrap(), world.shape(wall).unwrap().clone());
    run(&mut world, 1);
    assert_eq!(
        angles(&world, 0),
        [world.body(id).unwrap().angle, body.angle]
    );
    assert_eq!(world.previous_pose(wall), Ok((shape.offset, shape.angle)));
    // What is put elsewhere is not drawn on its way.
    world.set_shape(wall, placed(&polygon(&star(3)))).unwrap();
    assert_eq!(world.previous_pose(wall).unwrap().0, Vector::ZERO);
}
