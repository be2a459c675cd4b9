//! Steering in bulk, and calls that allocate nothing.

use marbles::generic::Aabb;
use marbles::{Filter, Kind};

use super::space::*;
use super::worlds::*;
use crate::counting::Meter;

#[test]
fn steering_in_bulk_is_steering_one_by_one() {
    let build = || {
        let mut world = medley(1, 300 / LAYERS, 30);
        add_all(
            &mut world,
            [
                ball(30.0, 39.0).with_gravity_scale(0.0),
                ball(33.0, 39.0).with_gravity_scale(0.0),
            ],
        );
        run(&mut world, 40);
        world
    };
    let (mut single, mut bulk) = (build(), build());
    assert!(single.bodies().any(|(id, _)| single.is_asleep(id).unwrap()));
    let steer = |position: Vector| perp(position) * f32::from(position.x < 31.0);
    for sets_velocity in [false, true] {
        let vectors = Vec::from_iter(rows(&bulk).into_iter().map(|(_, position)| steer(position)));
        if sets_velocity {
            bulk.set_velocities(&vectors)
        } else {
            bulk.apply_forces(&vectors)
        }
        .unwrap();
        for (id, body) in Vec::from_iter(single.bodies()) {
            let vector = steer(body.position);
            if sets_velocity {
                single.set_velocity(id, vector)
            } else {
                single.apply_force(id, vector)
            }
            .unwrap();
        }
        run(&mut single, 5);
        run(&mut bulk, 5);
        assert_eq!(bulk.hash(), single.hash());
    }
}

#[test]
fn a_bad_list_changes_nothing() {
    let mut world = World::default();
    add_all(
        &mut world,
        [ball(0.0, 0.0), ball(5.0, 0.0).with_kind(Kind::Static)],
    );
    let (good, bad) = (at(1.0, 0.0), at(f32::NAN, 0.0));
    assert!(refused(&mut world, |world| world.apply_forces(&[good])).contains("each of the 2"));
    assert!(refused(&mut world, |world| world.apply_forces(&[good, bad])).contains("row 1"));
    assert!(refused(&mut world, |world| world.set_velocities(&[good, bad])).contains("row 1"));
}

#[test]
fn a_frame_with_events_links_queries_and_a_snapshot_allocates_nothing() {
    let mut world = pile(30 / LAYERS);
    world.set_events(true);
    let ids = add_all(&mut world, [ball(5.0, 90.0), ball(5.0, 88.0)]);
    world
        .add_link(Link::rod(ids[0], at(5.0, 92.0), 2.0))
        .unwrap();
    world.add_link(Link::rope(ids[0], ids[1], 2.0)).unwrap();
    let (mut found, mut snapshot, forces) = (
        Vec::new(),
        world.snapshot(),
        vec![Vector::ZERO; world.len()],
    );
    let mut frames = |count: usize| {
        for _ in 0..count {
            world.apply_forces(&forces).unwrap();
            run(&mut world, 1);
            for x in 0..40 {
                let region = Aabb::new(at(0.25 * x as f32, 1.0), at(0.25 * x as f32 + 2.0, 4.0));
                world
                    .overlap_box_into(region, Filter::default(), &mut found)
                    .unwrap();
            }
            world.snapshot_into(&mut snapshot);
        }
    };
    let meter = Meter::new(1);
    meter.usage(|| frames(900));
    assert_eq!(meter.usage(|| frames(50)).allocations, 0);
    assert!(found.len() > 3 && snapshot.to_bytes() == world.snapshot().to_bytes());
}
