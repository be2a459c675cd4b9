//! Falling asleep and waking.

use marbles::{BodyId, Kind};

use super::random::Random;
use super::space::*;
use super::worlds::*;

type Edit = fn(&mut World, BodyId);

/// A column of three, then a distant ball.
fn sleepers() -> (World, Vec<BodyId>) {
    let mut world = with_floor();
    let ids = add_all(
        &mut world,
        [
            ball(0.0, 0.5),
            ball(0.0, 1.5),
            ball(0.0, 2.5),
            ball(10.0, 0.5),
        ],
    );
    run_until_asleep(&mut world, 2);
    (world, ids)
}

#[test]
fn what_loses_its_support_wakes_and_falls() {
    let edits: [(Edit, f32); 4] = [
        (|world, id| drop(world.remove(id)), 1.5),
        (|world, id| world.set_radius(id, 0.25).unwrap(), 2.0),
        (
            |world, id| world.set_position(id, at(5.0, 0.5)).unwrap(),
            1.5,
        ),
        (
            |world, id| {
                world
                    .set_body(id, world.body(id).unwrap().with_layers(0, 0))
                    .unwrap()
            },
            1.5,
        ),
    ];
    for (edit, top) in edits {
        let (mut world, ids) = sleepers();
        edit(&mut world, ids[0]);
        run(&mut world, 1);
        assert!(!world.is_asleep(ids[1]).unwrap() && !world.is_asleep(ids[2]).unwrap());
        for _ in 0..90 {
            assert!(world.is_asleep(ids[3]).unwrap());
            run(&mut world, 1);
        }
        assert_near(position(&world, ids[2]).y, top, 0.02);
    }
}

#[test]
fn a_change_of_gravity_wakes_all() {
    let (mut world, ids) = sleepers();
    change(&mut world, |settings| settings.substeps = 5);
    assert_eq!(world.awake_count(), 0);
    change(&mut world, |settings| settings.gravity = at(0.0, 0.01));
    assert_eq!(world.awake_count(), 4);
    run(&mut world, 600);
    assert!(position(&world, ids[3]).y > 0.9);
}

#[test]
fn a_body_moved_onto_a_sleeper_pushes_it_away() {
    for kind in [Kind::Dynamic, Kind::Kinematic, Kind::Static] {
        let mut world = weightless();
        let ids = add_all(&mut world, [ball(0.0, 0.0), ball(5.0, 0.0).with_kind(kind)]);
        run_until_asleep(&mut world, 2);
        world.set_position(ids[1], at(0.6, 0.0)).unwrap();
        run(&mut world, 1);
        assert!(!world.is_asleep(ids[0]).unwrap() && position(&world, ids[0]).x < -0.01);
    }
}

#[test]
fn a_push_wakes_the_island_and_no_other() {
    let pushes: [Edit; 4] = [
        |world, id| world.apply_force(id, at(1.0, 0.0)).unwrap(),
        |world, id| world.apply_impulse(id, at(1.0, 0.0)).unwrap(),
        |world, id| world.set_velocity(id, at(1.0, 0.0)).unwrap(),
        |world, id| world.wake(id).unwrap(),
    ];
    for push in pushes {
        let (mut world, ids) = sleepers();
        push(&mut world, ids[2]);
        assert_eq!(world.step(DT).unwrap().awake, 3);
        assert!(world.is_asleep(ids[3]).unwrap());
    }
}

#[test]
fn a_woken_pile_does_not_sag() {
    let mut world = jar(1.0, 0);
    run_until_asleep(&mut world, 30);
    let before: Vec<(BodyId, Body)> = world.bodies().collect();
    world.wake(before[0].0).unwrap();
    assert!(world.step(DT).unwrap().awake > 300 * LAYERS);
    run(&mut world, 10);
    assert!(
        before
            .iter()
            .all(|&(id, body)| (position(&world, id) - body.position).length() < 0.01)
    );
    run_until_asleep(&mut world, 2);
}

#[test]
fn sleepers_fall_when_their_wall_goes() {
    for shape in [
        Shape::floor(0.0),
        segment(at(-1.0, 0.0), at(1.0, 0.0)),
        segment(at(0.0, 0.0), at(0.0, 0.0)),
    ] {
        for kind in [Kind::Dynamic, Kind::OneWay] {
            let mut world = World::default();
            let wall = world.add_shape(shape.clone()).unwrap();
            let id = world.add(ball(0.0, 0.5).with_kind(kind)).unwrap();
            run_until_asleep(&mut world, 2);
            world.remove_shape(wall).unwrap();
            run(&mut world, 60);
            assert!(position(&world, id).y < -4.0);
        }
    }
}

#[test]
fn neighbours_do_not_keep_each_other_awake() {
    let mut world = weightless();
    change(&mut world, |settings| settings.bounce_threshold = 0.0);
    world.add(ball(0.0, 0.0).with_restitution(1.0)).unwrap();
    run(&mut world, 20);
    world
        .add(
            ball(1.001, 0.0)
                .with_restitution(1.0)
                .with_velocity(at(1e-4, 0.0)),
        )
        .unwrap();
    run_until_asleep(&mut world, 2);
}

#[test]
fn a_slow_fall_or_a_spin_is_not_rest() {
    let mut falling = World::default();
    change(&mut falling, |settings| settings.gravity = at(0.0, -1e-3));
    falling.add(ball(0.0, 0.0)).unwrap();
    let mut spinning = weightless();
    spinning.add(ball(0.0, 0.0).with_spin(spin(1.0))).unwrap();
    for mut world in [falling, spinning] {
        run(&mut world, 300);
        assert_eq!(world.awake_count(), 1);
    }
}

#[test]
fn a_large_body_that_moves_slowly_stays_awake() {
    let on_slope = |degrees: f32, radius: f32, speed: f32| {
        let (mut world, (sin, cos)) = (World::default(), degrees.to_radians().sin_cos());
        let down = at(cos, -sin);
        world
            .add_shape(segment(down * -100.0, down * 100.0))
            .unwrap();
        let body = Body::new(perp(down) * radius, radius).with_velocity(down * speed);
        let id = world.add(body.with_spin(spin(-speed / radius))).unwrap();
        run(&mut world, 600);
        let rolled = 10.0 * speed + 0.5 * (10.0 * sin / (1.0 + 1.0 / RIM_GAIN)) * 100.0;
        assert_near(position(&world, id).dot(down) / rolled, 1.0, 0.05);
    };
    on_slope(3.0, 5.0, 0.0);
    on_slope(5.0, 2.0, -1.0);

    let mut world = weightless();
    let id = world
        .add(Body::new(at(0.0, 0.0), 32.0).with_velocity(at(3.0, 0.0)))
        .unwrap();
    run(&mut world, 600);
    assert_near(position(&world, id).x, 30.0, 0.01);
}

#[test]
fn piles_of_slippery_bouncy_balls_fall_asleep() {
    for (seed, friction, restitution) in [
        (1, 0.1, 0.6),
        (2, 0.1, 0.6),
        (4, 0.03, 0.3),
        (0, 0.3, 0.9),
        (13, 0.3, 0.9),
    ] {
        let (mut world, columns) = (World::default(), 60 / LAYERS);
        world
            .add_shape(room(size(1.25 * columns as f32, 90.0)))
            .unwrap();
        let bodies = lattice(&mut Random::new(seed), 30 * columns, columns, 0.0).into_iter();
        add_all(
            &mut world,
            bodies.map(|body| body.with_friction(friction).with_restitution(restitution)),
        );
        run_until_asleep(&mut world, 20);
    }
}

#[test]
fn a_label_or_a_thing_on_no_layer_wakes_nothing() {
    let (mut world, ids) = sleepers();
    let floor = world.shapes().next().unwrap().0;
    let ghost = ball(0.0, 1.0)
        .with_kind(Kind::Static)
        .with_layers(0, u32::MAX);
    world.set_events(true);
    world
        .set_body(ids[0], world.body(ids[0]).unwrap().with_user(7))
        .unwrap();
    world
        .set_shape(floor, Shape::floor(0.0).with_user(8))
        .unwrap();
    world
        .add_shape(Shape::floor(1.0).with_layers(0, 0))
        .unwrap();
    add_all(&mut world, [ghost, ghost.with_sensor(true)]);
    assert_eq!(world.step(DT).unwrap().awake, 0);
    assert_eq!(
        (
            world.body(ids[0]).unwrap().user,
            world.shape(floor).unwrap().user
        ),
        (7, 8)
    );
}

#[test]
fn a_list_for_rows_that_an_edit_has_moved_is_refused() {
    let (mut world, ids) = sleepers();
    let forces = |world: &World| {
        Vec::from_iter(
            rows(world)
                .iter()
                .map(|&(id, _)| at(f32::from(id == ids[3]), 0.0)),
        )
    };
    let stale = forces(&world);
    world.wake(ids[1]).unwrap();
    assert!(refused(&mut world, |world| world.apply_forces(&stale)).contains("read them again"));
    refused(&mut world, |world| world.set_velocities(&stale));
    world.apply_forces(&forces(&world)).unwrap();
    run(&mut world, 1);
    assert!(velocity(&world, ids[3]).x > 0.0 && velocity(&world, ids[1]).x == 0.0);
}
