//! Ordinary uses that could cost far more than a neighbouring one.

use std::collections::VecDeque;
use std::time::Instant;

use marbles::geometry::Ray;
use marbles::{Body, Filter, Kind, Link, Settings, Shape, Vec2, World};

use super::{DT, median};

/// A use, what it is held against, and the microseconds of each.
type Case = (&'static str, &'static str, fn() -> [f64; 2]);

pub const ALL: [Case; 7] = [
    (
        "a step with 12,000 kinematic sensors that meet only the player",
        "one-way ones",
        || [Kind::Kinematic, Kind::OneWay].map(bullets),
    ),
    (
        "a step with 2,000 bodies that meet nothing, on one spot",
        "spread out",
        || [0.0, 2.0].map(parked),
    ),
    (
        "a new friction and pivot for a chain of 200,000, its first move, and a step",
        "one of 200",
        || [200_000, 200].map(amended),
    ),
    (
        "the worst step while swapping 2,000 segments of 100,000",
        "the median",
        swapping,
    ),
    (
        "the first 20 rays after a step of 100,000",
        "20 later ones",
        || [0, 20_000].map(rays),
    ),
    ("the hash of a gas of 100,000", "its step", || {
        [
            median(&mut gas(100_000), |_| {}, |world| world.hash()),
            stepping(gas(100_000)),
        ]
    }),
    ("removing half of a hub's 50,000 links", "of 5,000", || {
        [50_000, 5_000].map(hub)
    }),
];

/// From 0 to 1.
fn scattered(k: usize) -> Vec2 {
    let bits = (k as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
    Vec2::new((bits >> 48) as f32, (bits >> 32 & 0xffff) as f32) / 65536.0
}

fn gas(count: usize) -> World {
    let mut world = World::new(
        Settings::default()
            .with_gravity([0.0, 0.0])
            .with_sleep(false),
    )
    .unwrap();
    let side = count.isqrt().max(1);
    for k in 0..count {
        let body = Body::new([2.0 * (k % side) as f32, 2.0 * (k / side) as f32], 0.5)
            .with_velocity(scattered(k));
        world
            .add(body.with_restitution(1.0).with_friction(0.0))
            .unwrap();
    }
    world
}

fn stepping(mut world: World) -> f64 {
    (0..10).for_each(|_| _ = world.step(DT).unwrap());
    median(&mut world, |_| {}, |world| world.step(DT).unwrap())
}

fn bullets(kind: Kind) -> f64 {
    let mut world = gas(0);
    world.set_events(true);
    world
        .add(
            Body::new([30.0, 30.0], 0.5)
                .with_kind(Kind::Kinematic)
                .with_layers(1, 2),
        )
        .unwrap();
    for k in 0..12_000 {
        let bullet = Body::new(scattered(k) * 60.0, 0.2).with_velocity(scattered(k + 12_000) * 2.0);
        world
            .add(bullet.with_kind(kind).with_sensor(true).with_layers(2, 1))
            .unwrap();
    }
    stepping(world)
}

fn parked(spacing: f32) -> f64 {
    let mut world = gas(10_000);
    for k in 0..2_000 {
        world
            .add(Body::new([-9.0, spacing * k as f32], 0.5).with_layers(0, 0))
            .unwrap();
    }
    stepping(world)
}

fn amended(pieces: usize) -> f64 {
    let chain = Shape::chain((0..=pieces).map(|k| [k as f32, -3.0 - 0.1 * (k % 2) as f32]));
    let mut world = gas(200);
    let id = world.add_shape(chain).unwrap();
    world.step(DT).unwrap();
    let snapshot = world.snapshot();
    median(
        &mut world,
        |world| world.restore(&snapshot),
        |world| {
            world
                .set_shape(
                    id,
                    world
                        .shape(id)
                        .unwrap()
                        .clone()
                        .with_friction(0.5)
                        .with_pivot([3.0, 0.0]),
                )
                .unwrap();
            world
                .move_shape_to(id, [0.0, 0.1], 0.0)
                .and(world.step(DT))
                .unwrap()
        },
    )
}

fn swapping() -> [f64; 2] {
    let (mut world, mut ids, mut times) = (gas(200), VecDeque::new(), Vec::new());
    for round in 0..150 {
        let start = Instant::now();
        for k in 2_000 * round..2_000 * (round + 1) {
            let from = scattered(k) * 1000.0;
            ids.push_back(
                world
                    .add_shape(Shape::segment(from, from + Vec2::new(1.0, 0.3)))
                    .unwrap(),
            );
            if ids.len() > 100_000 {
                world.remove_shape(ids.pop_front().unwrap()).unwrap();
            }
        }
        if round >= 49 {
            world.step(DT).unwrap();
        }
        times.extend((round > 49).then(|| start.elapsed().as_secs_f64() * 1e6));
    }
    times.sort_by(f64::total_cmp);
    [times[times.len() - 1], times[times.len() / 2]]
}

fn rays(earlier: usize) -> f64 {
    let cast = |world: &World, rays: std::ops::Range<usize>| {
        let ray = |k: usize| Ray::new(scattered(k) * 600.0, scattered(k + 99) * 30.0);
        // The first ray can hit nothing, so it searches its whole length.
        rays.filter_map(|k| {
            world
                .cast_ray(ray(k), Filter::default().with_mask(k.min(1) as u32))
                .unwrap()
        })
        .count()
    };
    median(
        &mut gas(100_000),
        |world| _ = (world.step(DT).unwrap(), cast(world, 20..20 + earlier)),
        |world| cast(world, 0..20),
    )
}

fn hub(spokes: usize) -> f64 {
    let mut world = gas(spokes + 1);
    let ids = world.ids_as_added();
    let links = Vec::from_iter(
        ids[1..]
            .iter()
            .map(|&id| world.add_link(Link::rope(ids[0], id, 999.0)).unwrap()),
    );
    let snapshot = world.snapshot();
    median(
        &mut world,
        |world| world.restore(&snapshot),
        |world| {
            links
                .iter()
                .step_by(2)
                .for_each(|&id| _ = world.remove_link(id).unwrap())
        },
    )
}
