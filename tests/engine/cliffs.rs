//! Ordinary calls whose cost must not grow with what they leave alone. It is counted in work and in bytes.

use marbles::Kind;

use super::random::Random;
use super::space::*;
use super::worlds::*;
use crate::counting::Meter;

fn bytes(work: impl FnOnce() + Send) -> usize {
    Meter::new(1).usage(work).peak
}

fn hills(count: usize) -> Shape {
    chain((0..=count).map(|k| at(k as f32 - 20.0, -0.2 * (k % 3) as f32)))
}

#[test]
fn bodies_that_never_meet_are_never_paired() {
    let roles: [fn(Body) -> Body; 4] = [
        |body| body.with_layers(0, 0),
        |body| body.with_layers(2, 1),
        |body| body.with_group(3),
        |body| body.with_sensor(true),
    ];
    for (kind, role) in roles.into_iter().enumerate() {
        let mut world = gas(20, 1.0);
        let alone = work(&world.step(DT).unwrap());
        let parked = add_all(
            &mut world,
            (0..2000).map(|_| role(Body::new(at(40.0, 40.0), 0.5).with_layers(2, 2))),
        );
        let visitor = world
            .add(Body::new(at(40.9, 40.0), 0.5).with_layers(3, 2))
            .unwrap();
        world.set_events(true);
        let report = world.step(DT).unwrap();
        assert!(work(&report) < 40 * alone, "{kind}: {report:?} {alone}");
        let met = world
            .events()
            .iter()
            .filter(|event| event.other == marbles::Target::Body(visitor));
        assert_eq!(met.count(), if kind == 0 { 0 } else { parked.len() });
    }
}

#[test]
fn leaving_loners_out_of_the_broad_phase_changes_no_contact() {
    let (mut world, mut random) = (weightless(), Random::new(4));
    let bodies = (0..400).map(|k| {
        Body::new(vector(|_| random.between(0.0, 12.0)), 0.5)
            .with_layers(1 << (k % 4), [0b1111, 0b0001, 0b1001, 0b0110][k % 4])
    });
    let bodies = Vec::from_iter(bodies);
    add_all(&mut world, bodies.clone());
    world.set_events(true);
    world.step(1e-5).unwrap();
    let meet = |a: &Body, b: &Body| {
        a.layers & b.mask != 0 && b.layers & a.mask != 0 && (a.position - b.position).length() < 1.0
    };
    let is_reported = |i: usize, j: usize| {
        world.events().iter().any(|event| {
            event.body.index() == i
                && matches!(event.other, marbles::Target::Body(id) if id.index() == j)
        })
    };
    let pairs = Vec::from_iter(
        (0..400)
            .flat_map(|j| (0..j).map(move |i| (i, j)))
            .filter(|&(i, j)| meet(&bodies[i], &bodies[j])),
    );
    assert!(pairs.len() > 20 && pairs.into_iter().all(|(i, j)| is_reported(i, j)));
}

#[test]
fn kinematic_sensors_find_kinematic_bodies_whichever_are_more() {
    for (sensors, solids) in [(30, 1), (1, 30)] {
        let mut world = weightless();
        let bodies = (0..sensors + solids).map(|k| {
            ball(0.0, 0.01 * k as f32)
                .with_kind(Kind::Kinematic)
                .with_sensor(k < sensors)
        });
        add_all(&mut world, bodies);
        assert_eq!(blows_of(&mut world, 1).len(), 30);
    }
}

#[test]
fn rolling_back_copies_no_level_that_stays_as_it_is() {
    let mut world = World::default();
    for k in 0..20_000 {
        let x = k as f32;
        world
            .add_shape(segment(at(x, 0.0), at(x + 1.0, 0.0)))
            .unwrap();
    }
    world
        .add_shape(hills(20_000).with_velocity(at(0.0, -1.0)))
        .unwrap();
    add_all(&mut world, (0..200).map(|k| ball(1.1 * k as f32, 0.5)));
    run(&mut world, 3);
    let used = bytes(|| {
        let snapshot = world.snapshot();
        run(&mut world, 1);
        world.restore(&snapshot);
    });
    assert!(used < 250_000, "{used}");
}

#[test]
fn amending_and_moving_a_large_shape_copies_nothing_of_it() {
    let mut world = World::default();
    let id = world.add_shape(hills(50_000)).unwrap();
    let body = world.add(ball(0.0, 1.0)).unwrap();
    run_until_asleep(&mut world, 20);
    let used = bytes(|| {
        let shape = world.shape(id).unwrap().clone();
        world
            .set_shape(id, shape.with_friction(0.1).with_pivot(at(3.0, 0.0)))
            .unwrap();
        run(&mut world, 1);
        assert!(!world.is_asleep(body).unwrap());
        world.move_shape_to(id, at(0.0, 0.01), angle(0.0)).unwrap();
        run(&mut world, 1);
    });
    assert!(used < 20_000, "{used}");
    assert_eq!(reopened(&world.snapshot().to_bytes()).hash(), world.hash());
}
