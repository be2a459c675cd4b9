//! Layers, sensors and contact events.

use std::collections::BTreeSet;

use marbles::broad::Strategy;
use marbles::{Body, ContactEvent, Kind, Phase, Shape, Solver, Target, Vec2, World};

use crate::stage::{DT, SOLVERS, add_pit, assert_near, position, run, side_view, top_down};

fn events_over(world: &mut World, steps: usize) -> Vec<ContactEvent> {
    world.set_events(true);
    let step = |_| {
        world.step(DT).unwrap();
        world.events().to_vec()
    };
    (0..steps).flat_map(step).collect()
}

fn phases(events: &[ContactEvent]) -> Vec<Phase> {
    events.iter().map(|event| event.phase).collect()
}

#[test]
fn two_things_collide_only_if_each_mask_has_the_others_layer() {
    for solver in SOLVERS {
        for (own_mask, other_mask, collide) in
            [(2, 1, true), (!0, !0, true), (!2, 1, false), (2, !1, false)]
        {
            for (kind, speed) in [
                None,
                Some(Kind::Static),
                Some(Kind::Kinematic),
                Some(Kind::Dynamic),
            ]
            .into_iter()
            .flat_map(|kind| [(kind, 3.0), (kind, 20.0)])
            {
                let mut world = top_down(solver);
                match kind {
                    Some(kind) => {
                        _ = world
                            .add(
                                Body::new([0.0, 0.0], 0.5)
                                    .with_kind(kind)
                                    .with_layers(2, other_mask),
                            )
                            .unwrap()
                    }
                    None => {
                        _ = world
                            .add_shape(
                                Shape::segment([0.0, -1.0], [0.0, 1.0]).with_layers(2, other_mask),
                            )
                            .unwrap()
                    }
                }
                let ball = world
                    .add(
                        Body::new([-4.0, 0.0], 0.5)
                            .with_velocity([speed, 0.0])
                            .with_layers(1, own_mask),
                    )
                    .unwrap();
                let events = events_over(&mut world, 120);
                let stopped = world.body(ball).unwrap().velocity.x != speed;
                assert_eq!(
                    (stopped, !events.is_empty()),
                    (collide, collide),
                    "{solver:?}, {kind:?} at {speed}"
                );
            }
        }
    }
}

#[test]
fn a_sleeper_falls_through_the_floor_once_its_mask_leaves_it_out() {
    let mut world = side_view(Solver::Substep);
    world.add_shape(Shape::floor(0.0)).unwrap();
    let ball = world.add(Body::new([0.0, 0.5], 0.5)).unwrap();
    run(&mut world, 120);
    world
        .set_body(ball, world.body(ball).unwrap().with_layers(1, !1))
        .unwrap();
    run(&mut world, 60);
    assert!(position(&world, ball).y < -4.0);
}

#[test]
fn an_impact_gives_its_point_normal_and_impulse() {
    for solver in SOLVERS {
        let mut world = top_down(solver);
        let ball = |x: f32, speed: f32| {
            Body::new([x, 1.0], 0.5)
                .with_mass(2.0)
                .with_restitution(1.0)
                .with_velocity([speed, 0.0])
        };
        let [left, right] =
            [ball(-2.01, 3.0), ball(2.01, -3.0)].map(|body| world.add(body).unwrap());
        let events = events_over(&mut world, 60);
        assert_eq!(phases(&events), [Phase::Begin, Phase::End], "{solver:?}");
        let begin = events[0];
        assert_eq!(
            (begin.body, begin.other, begin.sensor),
            (left, Target::Body(right), false)
        );
        assert_near(begin.point, [0.0, 1.0], 0.06);
        assert_near(begin.normal, [1.0, 0.0], 1e-6);
        assert!((begin.impulse - 12.0).abs() < 0.1, "{solver:?}: {begin:?}");
    }
}

#[test]
fn a_bounce_within_one_step_is_reported() {
    let mut world = top_down(Solver::Substep);
    let wall = world
        .add_shape(Shape::segment([0.0, -5.0], [0.0, 5.0]))
        .unwrap();
    world
        .add(
            Body::new([-10.0, 2.0], 0.1)
                .with_mass(1.0)
                .with_restitution(1.0)
                .with_velocity([1000.0, 0.0]),
        )
        .unwrap();
    let events = events_over(&mut world, 3);
    assert_eq!(phases(&events), [Phase::Begin, Phase::End]);
    assert_eq!(events[0].other, Target::Shape(wall));
    assert_near(events[0].point, [0.0, 2.0], 0.01);
    assert!((events[0].impulse - 2000.0).abs() < 20.0, "{events:?}");
}

#[test]
fn a_near_miss_is_no_event() {
    for solver in SOLVERS {
        let mut world = top_down(solver);
        world.add(Body::new([0.0, 0.0], 0.5)).unwrap();
        world
            .add(Body::new([-3.0, 1.03], 0.5).with_velocity([10.0, 0.0]))
            .unwrap();
        assert_eq!(events_over(&mut world, 60), []);
    }
}

#[test]
fn a_contact_lasts_over_seams_and_through_sleep_and_ends_with_a_removal() {
    for remove_the_ball in [false, true] {
        let mut world = side_view(Solver::Substep);
        let ground = world
            .add_shape(Shape::chain((-5..20).map(|x| [x as f32, 0.0])))
            .unwrap();
        let ball = world
            .add(
                Body::new([0.0, 0.6], 0.5)
                    .with_velocity([3.0, 0.0])
                    .with_friction(0.0),
            )
            .unwrap();
        assert_eq!(phases(&events_over(&mut world, 120)), [Phase::Begin]);
        world.set_velocity(ball, Vec2::ZERO).unwrap();
        assert_eq!(events_over(&mut world, 120), []);
        assert!(world.is_asleep(ball).unwrap());
        world.wake(ball).unwrap();
        assert_eq!(events_over(&mut world, 120), []);
        if remove_the_ball {
            world.remove(ball).unwrap();
        } else {
            world.remove_shape(ground).unwrap();
        }
        let events: Vec<_> = events_over(&mut world, 2)
            .iter()
            .map(|event| (event.phase, event.body, event.other))
            .collect();
        assert_eq!(events, [(Phase::End, ball, Target::Shape(ground))]);
    }
}

#[test]
fn a_sensor_reports_each_kind_that_passes_and_stops_none() {
    for solver in SOLVERS {
        for kind in [Kind::Dynamic, Kind::Kinematic, Kind::OneWay] {
            let mut world = top_down(solver);
            world
                .add(
                    Body::new([0.0, 0.0], 1.0)
                        .with_kind(Kind::Static)
                        .with_sensor(true),
                )
                .unwrap();
            let ball = world
                .add(
                    Body::new([-3.0, 0.0], 0.5)
                        .with_kind(kind)
                        .with_velocity([6.0, 0.0]),
                )
                .unwrap();
            let events = events_over(&mut world, 60);
            assert_eq!(
                phases(&events),
                [Phase::Begin, Phase::End],
                "{solver:?}, {kind:?}"
            );
            assert!(
                events
                    .iter()
                    .all(|event| event.sensor && event.impulse == 0.0)
            );
            assert_near(position(&world, ball), [3.0, 0.0], 1e-3);
        }
    }
}

#[test]
fn a_sensor_notices_a_bullet() {
    let mut world = top_down(Solver::Substep);
    world
        .add(
            Body::new([0.0, 0.0], 1.0)
                .with_kind(Kind::Static)
                .with_sensor(true),
        )
        .unwrap();
    world
        .add(Body::new([-8.0, 0.0], 0.1).with_velocity([1000.0, 0.0]))
        .unwrap();
    assert_eq!(
        phases(&events_over(&mut world, 3)),
        [Phase::Begin, Phase::End]
    );
}

#[test]
fn a_sensor_notices_a_sleeper_without_waking_it() {
    let mut world = top_down(Solver::Substep);
    let sleeper = world.add(Body::new([0.0, 0.0], 0.5)).unwrap();
    world
        .add(
            Body::new([-8.0, 0.0], 1.0)
                .with_kind(Kind::Kinematic)
                .with_sensor(true)
                .with_velocity([4.0, 0.0]),
        )
        .unwrap();
    assert_eq!(phases(&events_over(&mut world, 120)), [Phase::Begin]);
    assert!(world.is_asleep(sleeper).unwrap());
    assert_eq!(phases(&events_over(&mut world, 120)), [Phase::End]);

    world
        .add(
            Body::new([0.0, 0.0], 1.0)
                .with_kind(Kind::Static)
                .with_sensor(true),
        )
        .unwrap();
    assert_eq!(
        phases(&events_over(&mut world, 120)),
        [Phase::Begin],
        "a sensor put down on a sleeper"
    );
}

fn busy_pit(solver: Solver) -> World {
    let mut world = side_view(solver);
    add_pit(&mut world, 150, 2);
    world
        .add(
            Body::new([6.0, 8.0], 3.0)
                .with_kind(Kind::Static)
                .with_sensor(true),
        )
        .unwrap();
    world
}

#[test]
fn begins_and_ends_alternate_for_every_pair() {
    for solver in SOLVERS {
        let mut world = busy_pit(solver);
        let mut events = events_over(&mut world, 900);
        let ids: Vec<_> = world.bodies().map(|(id, _)| id).collect();
        for batch in ids.chunks(20) {
            batch.iter().for_each(|&id| _ = world.remove(id).unwrap());
            events.extend(events_over(&mut world, 20));
        }
        let mut touching = BTreeSet::new();
        for event in &events {
            let pair = (event.body, event.other);
            assert!(
                if event.phase == Phase::Begin {
                    touching.insert(pair)
                } else {
                    touching.remove(&pair)
                },
                "{solver:?}: {event:?}"
            );
        }
        assert!(
            events.len() > 1000 && touching.is_empty(),
            "{solver:?}: {touching:?}"
        );
    }
}

#[test]
fn events_are_the_same_for_every_strategy_and_after_a_restore() {
    for solver in SOLVERS {
        let mut world = busy_pit(solver);
        events_over(&mut world, 40);
        let saved = world.snapshot();
        let expected = events_over(&mut world, 60);
        assert!(expected.len() > 100);
        for &strategy in Strategy::ALL {
            world.restore(&saved);
            world.set_strategy(strategy);
            assert!(
                events_over(&mut world, 60) == expected,
                "{solver:?}, {strategy}"
            );
        }
    }
}

#[test]
fn events_are_off_until_asked_for_and_change_no_path() {
    for solver in SOLVERS {
        let (mut silent, mut heard) = (busy_pit(solver), busy_pit(solver));
        for _ in 0..200 {
            silent.step(DT).unwrap();
            assert_eq!(silent.events(), []);
        }
        assert!(!events_over(&mut heard, 200).is_empty());
        assert!(silent.bodies().eq(heard.bodies()));
    }
}

#[test]
fn an_overlap_is_a_contact_even_while_the_two_part() {
    for solver in SOLVERS {
        let mut world = top_down(solver);
        for side in [-1.0, 1.0] {
            let ball = Body::new([0.2 * side, 0.0], 0.5).with_restitution(0.5);
            world.add(ball.with_velocity([side, 0.0])).unwrap();
        }
        assert_eq!(
            phases(&events_over(&mut world, 2)),
            [Phase::Begin],
            "{solver:?}"
        );
    }
}

#[test]
fn a_contact_ends_when_its_body_turns_static_elsewhere() {
    for solver in SOLVERS {
        let mut world = side_view(solver);
        world.add_shape(Shape::floor(0.0)).unwrap();
        let id = world.add(Body::new([0.0, 0.5], 0.5)).unwrap();
        assert_eq!(phases(&events_over(&mut world, 5)), [Phase::Begin]);
        world
            .set_body(id, Body::new([0.0, 9.0], 0.5).with_kind(Kind::Static))
            .unwrap();
        assert_eq!(
            phases(&events_over(&mut world, 2)),
            [Phase::End],
            "{solver:?}"
        );
    }
}
