//! Who reports contacts, what an event carries, and what sensors cost.

use std::collections::BTreeSet;

use marbles::{BodyId, Kind, Phase, Solver, Target};

use super::space::*;
use super::worlds::*;

/// The `user` values of each contact that begins, the lower first.
fn begun(world: &mut World, steps: usize) -> Vec<[u64; 2]> {
    world.set_events(true);
    let step = |_| {
        run(world, 1);
        let begun = world
            .events()
            .iter()
            .filter(|event| event.phase == Phase::Begin);
        Vec::from_iter(begun.map(|event| {
            [
                event.body_user.min(event.other_user),
                event.body_user.max(event.other_user),
            ]
        }))
    };
    (0..steps).flat_map(step).collect()
}

#[test]
fn a_body_a_shape_or_a_layer_can_opt_out() {
    const ALL: u32 = u32::MAX;
    for solver in [Solver::Substep, Solver::SinglePass] {
        for ([floor, lower, upper, layers], expected) in [
            ([ALL; 4], &[[1, 2], [2, 3]][..]),
            ([0, ALL, ALL, ALL], &[[2, 3]]),
            ([ALL, 0, ALL, ALL], &[]),
            ([ALL, 4, ALL, ALL], &[[2, 3]]),
            ([ALL, ALL, ALL, !4], &[[1, 2]]),
        ] {
            let mut world = World::new(
                Settings::default()
                    .with_solver(solver)
                    .with_event_layers(layers),
            )
            .unwrap();
            world
                .add_shape(Shape::floor(0.0).with_user(1).with_event_mask(floor))
                .unwrap();
            world
                .add(
                    ball(0.0, 0.49)
                        .with_user(2)
                        .with_layers(2, ALL)
                        .with_event_mask(lower),
                )
                .unwrap();
            world
                .add(
                    ball(0.0, 1.6)
                        .with_user(3)
                        .with_layers(4, ALL)
                        .with_event_mask(upper),
                )
                .unwrap();
            assert_eq!(
                BTreeSet::from_iter(begun(&mut world, 30)),
                expected.iter().copied().collect(),
                "{solver}"
            );
        }
    }
}

#[test]
fn an_end_carries_the_user_values_of_what_was_removed() {
    let mut world = World::default();
    let floor = world.add_shape(Shape::floor(0.0).with_user(5)).unwrap();
    let id = world.add(ball(0.0, 0.5).with_user(6)).unwrap();
    assert_eq!(begun(&mut world, 90), [[5, 6]]);
    world.remove(id).unwrap();
    world.remove_shape(floor).unwrap();
    world.add(ball(0.0, 9.0).with_user(7)).unwrap();
    let mut world = reopened(&world.snapshot().to_bytes());
    run(&mut world, 1);
    let events = world
        .events()
        .iter()
        .map(|event| (event.phase, event.body_user, event.other_user));
    assert!(events.eq([(Phase::End, 6, 5)]));
}

#[test]
fn a_bounce_in_every_step_is_reported_in_every_step() {
    let mut world = weightless();
    world.set_events(true);
    world.add_shape(room(size(2.0, 9.0))).unwrap();
    world
        .add(elastic(ball(1.0, 4.0)).with_velocity(at(60.0, 0.0)))
        .unwrap();
    for step in 0..20 {
        run(&mut world, 1);
        let phases = Vec::from_iter(world.events().iter().map(|event| event.phase));
        assert_eq!(phases, [Phase::End, Phase::Begin][usize::from(step == 0)..]);
        assert_near(world.events().last().unwrap().impulse, 120.0, 0.1);
    }
}

/// It has many blocks, which are sorted anew and fall asleep, so that pairs change their groups.
#[test]
fn the_events_of_a_large_pile_add_up_to_what_touches() {
    let mut world = pile(60 / LAYERS);
    change(&mut world, |settings| settings.sleep = true);
    world.set_events(true);
    let mut touching: BTreeSet<(BodyId, Target)> = BTreeSet::new();
    while world.awake_count() > 0 && world.steps() < 900 {
        run(&mut world, 1);
        for event in world.events() {
            let pair = (event.body, event.other);
            assert!(if event.phase == Phase::Begin {
                touching.insert(pair)
            } else {
                touching.remove(&pair)
            });
        }
    }
    let mut listed = BTreeSet::new();
    for (id, _) in world.bodies() {
        let contacts = world.contacts(id).unwrap().into_iter();
        listed.extend(
            contacts
                .map(|hit| (id, hit.target))
                .filter(|&(id, other)| Target::Body(id) < other),
        );
    }
    // The two measure the gap that still counts from different radii.
    assert!(
        touching.is_subset(&listed)
            && touching.len() > listed.len() * 9 / 10
            && touching.len() > world.len()
    );
}

#[test]
fn a_quiet_pile_reports_what_a_reopened_one_does() {
    let mut world = pile(60 / LAYERS);
    change(&mut world, |settings| settings.sleep = false);
    world.set_events(true);
    run(&mut world, 200);
    for round in 0..6 {
        run(&mut world, 20);
        // A reopened world has its touches one by one, where this one keeps them in lanes.
        let mut twin = reopened(&world.snapshot().to_bytes());
        let (id, body) = world.bodies().nth(world.len() - 1 - 97 * round).unwrap();
        for world in [&mut world, &mut twin] {
            world.remove(id).unwrap();
            if round % 2 == 0 {
                world.add(body).unwrap();
            }
            run(world, 1);
        }
        assert_eq!(world.events(), twin.events());
        let mut pairs = world
            .events()
            .iter()
            .map(|event| [Target::Body(event.body), event.other]);
        assert!(pairs.any(|pair| pair.contains(&Target::Body(id))));
        assert_eq!(world.snapshot().to_bytes(), twin.snapshot().to_bytes());
    }
}

#[test]
fn a_fast_sensor_notices_each_kind_once_and_is_not_swept_for_nobody() {
    for kind in [Kind::Dynamic, Kind::Kinematic, Kind::OneWay] {
        let outcome = |event_mask: u32, speed: f32| {
            let mut world = weightless();
            world.set_events(true);
            let kinds = [Kind::Dynamic, Kind::Kinematic, Kind::Static, Kind::Dynamic];
            add_all(
                &mut world,
                (0..400).map(|k| {
                    ball(2.0 + 2.0 * k as f32, 0.0)
                        .with_kind(kinds[k % 4])
                        .with_user(k as u64 + 1)
                }),
            );
            let bullet = Body::new(at(0.0, 0.3), 0.1)
                .with_kind(kind)
                .with_sensor(true);
            world
                .add(
                    bullet
                        .with_velocity(at(speed, 0.0))
                        .with_event_mask(event_mask),
                )
                .unwrap();
            let cost = work(&reopened(&world.snapshot().to_bytes()).step(DT).unwrap());
            (begun(&mut world, 60), cost)
        };
        let mut hits = outcome(u32::MAX, 1000.0).0;
        hits.sort_unstable();
        assert_eq!(
            hits,
            Vec::from_iter((1..=400).map(|user| [0, user])),
            "{kind}"
        );
        assert_eq!(
            outcome(0, 1000.0),
            (Vec::new(), outcome(0, 0.0).1),
            "{kind}"
        );
    }
}

#[test]
fn a_bodys_contacts_name_each_surface_once_without_events() {
    let mut world = World::default();
    let corner = world
        .add_shape(chain([
            at(0.0, 9.0),
            at(0.0, 0.0),
            at(0.52, 0.0),
            at(9.0, 0.0),
        ]))
        .unwrap();
    let ids = add_all(
        &mut world,
        [
            ball(0.5, 0.5),
            ball(1.5, 0.5),
            ball(0.5, 1.6),
            ball(0.5, 0.5).with_layers(0, 0),
        ],
    );
    let found = Vec::from_iter(
        world
            .contacts(ids[0])
            .unwrap()
            .iter()
            .map(|hit| (hit.target, hit.normal)),
    );
    let corner = Target::Shape(corner);
    assert_eq!(
        found,
        [
            (Target::Body(ids[1]), at(-1.0, 0.0)),
            (corner, at(1.0, 0.0)),
            (corner, at(0.0, 1.0))
        ]
    );
}

#[test]
fn a_kinematic_sensor_notices_what_it_grazes_within_a_step_at_any_speed() {
    for kind in [Kind::Dynamic, Kind::Kinematic, Kind::OneWay, Kind::Static] {
        for radii in [1.0, 2.9, 3.1, 8.0, 15.8, 15.9, 16.0, 16.1, 40.0] {
            let (mut world, path) = (weightless(), 0.1 * radii);
            let places = [at(0.5 * path, 0.148), at(0.5 * path, -0.152)];
            for (user, place) in (1..).zip(places) {
                let body = Body::new(place, 0.05).with_kind(kind).with_user(user);
                world.add(body).unwrap();
            }
            let sensor = Body::new(at(0.0, 0.0), 0.1).with_kind(Kind::Kinematic);
            let sensor = sensor.with_sensor(true).with_velocity(at(path / DT, 0.0));
            world.add(sensor).unwrap();
            assert_eq!(begun(&mut world, 1), [[0, 1]], "{kind}, {radii} radii");
        }
    }
}

#[test]
fn a_kinematic_sensor_notices_a_body_that_bounces_after_it_has_passed() {
    let mut world = weightless();
    let falling = Body::new(at(0.3, 0.0), 0.1).with_velocity(at(0.0, -3.0));
    let stone = Body::new(at(0.3, -1.145), 1.0).with_kind(Kind::Static);
    let sensor = Body::new(at(0.0, 0.1), 0.1).with_kind(Kind::Kinematic);
    let sensor = sensor.with_sensor(true).with_velocity(at(1.2 / DT, 0.0));
    for (user, body) in (0..).zip([sensor, falling, stone]) {
        world
            .add(body.with_restitution(1.0).with_user(user))
            .unwrap();
    }
    let mut touches = begun(&mut world, 1);
    touches.sort_unstable();
    assert_eq!(touches, [[0, 1], [1, 2]]);
}
