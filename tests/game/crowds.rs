//! Characters, paddles and crowds, as games use them.

use marbles::geometry::Circle;
use marbles::{Body, BodyId, Filter, Kind, Shape, Solver, Vec2, World};

use crate::random::Random;
use crate::stage::{DT, add_pit, assert_near, position, run, side_view, top_down};

fn add_crowd(world: &mut World, corner: Vec2, side: usize) -> Vec<BodyId> {
    let mut random = Random::new(0);
    let place = |i: usize| {
        corner + Vec2::new((i % side) as f32, (i / side) as f32) * 1.1 + random.point(0.04)
    };
    (0..side * side)
        .map(place)
        .map(|place| world.add(Body::new(place, 0.5)).unwrap())
        .collect()
}

#[test]
fn a_crowd_cannot_press_anyone_through_a_thin_wall() {
    for speed in [2.0, 8.0, 40.0] {
        let mut world = top_down(Solver::Substep);
        world
            .add_shape(Shape::chain([[-60.0, 60.0], [0.0, 0.0], [-60.0, -60.0]]))
            .unwrap();
        let crowd = add_crowd(&mut world, Vec2::new(-40.0, -11.0), 20);
        for _ in 0..(2400.0 / speed) as usize + 100 {
            for &id in &crowd {
                world
                    .set_velocity(
                        id,
                        (Vec2::new(5.0, 0.0) - position(&world, id)).normalize_or_zero() * speed,
                    )
                    .unwrap();
            }
            world.step(DT).unwrap();
        }
        for &id in &crowd {
            let Vec2 { x, y } = position(&world, id);
            assert!(-x > y.abs(), "speed {speed}: {x}, {y}");
        }
    }
}

#[test]
fn a_dynamic_character_slides_along_a_tiled_wall_at_full_speed() {
    let mut world = top_down(Solver::Substep);
    for x in -2..40 {
        let x = x as f32;
        world
            .add_shape(Shape::polygon([
                [x, 0.0],
                [x + 1.0, 0.0],
                [x + 1.0, -1.0],
                [x, -1.0],
            ]))
            .unwrap();
    }
    let player = world
        .add(Body::new([0.0, 0.5], 0.5).with_friction(0.0))
        .unwrap();
    for _ in 0..300 {
        world.set_velocity(player, [6.0, -6.0]).unwrap();
        world.step(DT).unwrap();
        assert!(
            (position(&world, player).y - 0.5).abs() < 0.01,
            "{:?}",
            position(&world, player)
        );
    }
    assert_near(position(&world, player), [30.0, 0.5], 0.05);
}

#[test]
fn a_fast_paddle_strikes_a_sleeping_ball() {
    for speed in [5.0, 100.0, 2000.0] {
        let mut world = top_down(Solver::Substep);
        let ball = world
            .add(Body::new([0.0, 0.0], 0.1).with_restitution(1.0))
            .unwrap();
        run(&mut world, 60);
        let paddle = Body::new([-3.0, 0.0], 0.3)
            .with_kind(Kind::Kinematic)
            .with_restitution(1.0);
        world.add(paddle.with_velocity([speed, 0.0])).unwrap();
        run(&mut world, 60);
        assert_near(
            world.body(ball).unwrap().velocity,
            [2.0 * speed, 0.0],
            0.02 * speed,
        );
    }
}

#[test]
fn a_teleported_character_pushes_its_way_through_sleepers() {
    let mut world = top_down(Solver::Substep);
    let crowd = add_crowd(&mut world, Vec2::new(0.0, -5.0), 10);
    let player = world
        .add(Body::new([-2.0, 0.1], 0.5).with_kind(Kind::Kinematic))
        .unwrap();
    run(&mut world, 60);
    for _ in 0..450 {
        let next = position(&world, player) + Vec2::new(2.0 * DT, 0.0);
        world.set_position(player, next).unwrap();
        world.step(DT).unwrap();
        assert!(
            crowd
                .iter()
                .all(|&id| (position(&world, id) - next).length() > 0.7),
            "at {next:?}"
        );
    }
}

#[test]
fn a_stirred_pit_keeps_its_balls_and_sleeps_again() {
    let mut world = side_view(Solver::Substep);
    let balls = add_pit(&mut world, 200, 3);
    let spoon = world
        .add(Body::new([6.0, 1.5], 1.2).with_kind(Kind::Kinematic))
        .unwrap();
    for step in 0..600 {
        let (sin, cos) = (step as f32 * DT * 3.0).sin_cos();
        world.set_velocity(spoon, [13.0 * cos, 9.0 * sin]).unwrap();
        world.step(DT).unwrap();
        for &id in &balls {
            let Body {
                position, velocity, ..
            } = world.body(id).unwrap();
            assert!(
                position.x > 0.0
                    && position.x < 12.0
                    && position.y > 0.0
                    && velocity.length() < 130.0,
                "{position:?} {velocity:?}"
            );
        }
    }
    world.set_velocity(spoon, Vec2::ZERO).unwrap();
    assert_eq!(run(&mut world, 1800).awake, 0);
}

#[test]
fn sliding_characters_never_overlap_each_other() {
    let mut world = top_down(Solver::Substep);
    let crowd = add_crowd(&mut world, Vec2::new(-5.0, -5.0), 10);
    crowd.iter().for_each(|&id| {
        world
            .set_body(id, world.body(id).unwrap().with_kind(Kind::Kinematic))
            .unwrap()
    });
    for _ in 0..200 {
        for &id in &crowd {
            let (from, others) = (position(&world, id), Filter::default().ignoring(id));
            let slide = world
                .move_and_slide(
                    Circle::new(from, 0.5),
                    from.normalize_or_zero() * -0.1,
                    0.0,
                    others,
                )
                .unwrap();
            world.set_position(id, slide.position).unwrap();
            assert_eq!(
                world
                    .overlap_circle(Circle::new(slide.position, 0.4999), others)
                    .unwrap(),
                []
            );
        }
        world.step(DT).unwrap();
    }
    assert!(crowd.iter().all(|&id| position(&world, id).length() < 6.5));
}

#[test]
fn a_distant_walker_and_a_wide_sensor_leave_sleepers_asleep() {
    let mut world = side_view(Solver::Substep);
    world.set_events(true);
    add_pit(&mut world, 100, 4);
    world
        .add(
            Body::new([6.0, 5.0], 10.0)
                .with_kind(Kind::Static)
                .with_sensor(true),
        )
        .unwrap();
    assert_eq!(run(&mut world, 1200).awake, 0);
    let walker = world
        .add(
            Body::new([1.0, 30.0], 0.5)
                .with_kind(Kind::Kinematic)
                .with_velocity([1.0, 0.0]),
        )
        .unwrap();
    let aura = world
        .add(
            Body::new([1.0, 30.0], 28.0)
                .with_kind(Kind::Kinematic)
                .with_sensor(true),
        )
        .unwrap();
    for _ in 0..60 {
        world.set_position(aura, position(&world, walker)).unwrap();
        assert_eq!(world.step(DT).unwrap().awake, 2);
    }
}
