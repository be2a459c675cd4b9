//! What an event says of a blow.

use marbles::{Phase, Solver};

use super::space::*;
use super::worlds::*;

#[test]
fn a_fall_is_one_blow_with_its_whole_impulse_its_speed_and_its_time() {
    for (radius, restitution) in [(0.5, 0.0), (0.5, 0.5), (0.008, 0.0), (0.008, 0.5)] {
        for drop in (0..40).map(|k| radius * (2.376 + 0.37 * k as f32)) {
            let mut world = with_floor();
            let body = Body::new(at(0.0, radius + drop), radius).with_mass(2.0);
            world.add(body.with_restitution(restitution)).unwrap();
            let (speed, time) = ((20.0 * drop).sqrt(), (drop / 5.0).sqrt());
            let blows = blows_of(&mut world, (1.3 * time / DT) as usize + 1);
            let [(when, blow)] = blows[..] else {
                panic!("{radius} {drop}: {blows:?}")
            };
            assert_near(
                blow.impulse / (2.0 * (1.0 + restitution) * speed),
                1.0,
                0.045,
            );
            assert_near(blow.speed / speed, 1.0, 0.01);
            assert_near(when, time, 0.26 * DT);
        }
    }
}

#[test]
fn two_bodies_tell_their_whole_blow_wherever_in_a_step_they_meet() {
    for restitution in [0.0, 0.8] {
        for gap in (0..30).map(|k| 1.0 + 0.007 * k as f32) {
            let mut world = weightless();
            let bodies = [
                ball(0.0, 0.0).with_velocity(at(6.0, 0.0)),
                ball(1.0 + gap, 0.0).with_mass(3.0),
            ];
            add_all(
                &mut world,
                bodies.map(|body| body.with_restitution(restitution)),
            );
            let [(when, blow)] = blows_of(&mut world, 30)[..] else {
                panic!("{gap}")
            };
            assert_near(blow.impulse, 4.5 * (1.0 + restitution), 0.1);
            assert_near(blow.speed, 6.0, 0.01);
            assert_near(when, gap / 6.0, 0.26 * DT);
        }
    }
}

#[test]
fn a_ball_on_the_floor_of_a_shape_has_a_blow_on_its_wall() {
    let corner = || chain([at(0.0, 0.0), at(10.0, 0.0), at(10.0, 9.0)]);
    for shape in [room(size(10.0, 9.0)), corner()] {
        for (speed, restitution) in [(1.0, 0.0), (4.3, 0.0), (4.3, 0.6), (70.0, 0.0)] {
            let mut world = World::default();
            world.add_shape(shape.clone()).unwrap();
            let body = ball(7.0, 0.5).with_restitution(restitution);
            world.add(body.with_velocity(at(speed, 0.0))).unwrap();
            let events = events_of(&mut world, (3.0 / speed / DT) as usize + 5);
            let phases = Vec::from_iter(events.iter().map(|(_, event)| event.phase));
            assert_eq!(
                phases,
                [Phase::Begin, Phase::End, Phase::Begin],
                "{speed} {restitution}"
            );
            let (when, blow) = events[2];
            assert_near(blow.impulse / (speed * (1.0 + restitution)), 1.0, 0.03);
            assert_near(blow.speed / speed, 1.0, 0.01);
            assert_near(blow.normal.x, 1.0, 1e-3);
            assert_near(when, 2.5 / speed, 0.4 * DT);
        }
    }
}

#[test]
fn two_blows_on_one_shape_in_one_step_are_two_events_in_order() {
    let mut world = weightless();
    world.add_shape(room(size(4.0, 4.0))).unwrap();
    world
        .add(elastic(ball(2.0, 2.0)).with_velocity(at(360.0, 0.0)))
        .unwrap();
    let blows = blows_of(&mut world, 1);
    assert_eq!(
        Vec::from_iter(blows.iter().map(|(_, blow)| [
            (100.0 * blow.time).round(),
            blow.normal.x,
            blow.impulse
        ])),
        [[25.0, 1.0, 720.0], [75.0, -1.0, 720.0]]
    );
}

#[test]
fn rolling_over_seams_is_no_blow() {
    let flat = Vec::from_iter((-40..40).map(|k| at(0.7 * k as f32, 0.0)));
    let bowl = |sides: i32| {
        Vec::from_iter(
            (-sides..=sides)
                .map(|k| 1.5 * k as f32 / sides as f32)
                .map(|angle| at(angle.sin(), 1.0 - angle.cos()) * 8.0),
        )
    };
    for points in [flat, bowl(12), bowl(100)] {
        for radius in [0.5, 0.1] {
            let mut world = World::default();
            world.add_shape(chain(points.clone())).unwrap();
            world
                .add(Body::new(at(0.0, 1.001 * radius), radius).with_velocity(at(5.0, 0.0)))
                .unwrap();
            let blows = blows_of(&mut world, 240);
            assert_eq!(blows.len(), 1, "{} {radius}: {blows:?}", points.len());
        }
    }
}

#[test]
fn a_wall_that_moves_gives_its_own_speed() {
    let mut world = weightless();
    let wall = segment(at(-2.0, -3.0), at(-2.0, 3.0));
    world.add_shape(wall.with_velocity(at(4.0, 0.0))).unwrap();
    world.add(ball(0.0, 0.0)).unwrap();
    let [(when, blow)] = blows_of(&mut world, 40)[..] else {
        panic!()
    };
    assert_near(blow.speed, 4.0, 0.01);
    assert_near(blow.impulse, 4.0, 0.1);
    assert_near(when, 0.375, 0.4 * DT);
}

#[test]
fn the_single_pass_solver_gives_the_speed_too() {
    let mut world = weightless();
    change(&mut world, |settings| settings.solver = Solver::SinglePass);
    add_all(
        &mut world,
        [ball(0.0, 0.0).with_velocity(at(3.0, 0.0)), ball(2.01, 0.0)],
    );
    let (_, blow) = blows_of(&mut world, 30)[0];
    assert_eq!([blow.speed, blow.impulse, blow.time], [3.0, 1.5, 1.0]);
}
