//! What holds for discs alone: the laws of the plane, and what the first release stored.

use marbles::Vec2;

use super::space::*;
use super::worlds::*;
use crate::counting::Meter;
use crate::random::Random;

#[test]
fn a_boulder_comes_to_rest_on_a_bed_of_grains() {
    let mut world = World::default();
    world
        .add_shape(Shape::container(Vec2::ZERO, [40.2, 100.0]))
        .unwrap();
    add_all(&mut world, hexagons(200, 600, 0.1, 1.0));
    let boulder = world
        .add(Body::new([20.0, 6.54], 5.0).with_velocity([0.0, -10.0]))
        .unwrap();
    let first = energy(&world);
    for _ in 0..300 {
        run(&mut world, 1);
        assert!(
            energy(&world) <= 1.0001 * first,
            "at step {}",
            world.steps()
        );
    }
    run_until_asleep(&mut world, 25);
    assert!(position(&world, boulder).y < 5.6 && deepest(&world) < 0.25);
}

#[test]
fn small_fruit_are_not_pressed_into_large_ones() {
    for (seed, columns) in [(1, 4), (2, 7), (3, 10)] {
        let (mut world, mut random) = (World::default(), Random::new(seed));
        change(&mut world, |settings| {
            settings.gravity = Vec2::new(0.0, 1000.0)
        });
        let walls = Shape::container([0.0, -1e5], [410.0 * columns as f32, 0.0]);
        world.add_shape(walls).unwrap();
        let fruit = (0..400).map(|k| {
            let x = 410.0 * (k % columns) as f32 + random.between(201.0, 209.0);
            let y = -410.0 * (k / columns) as f32 - 210.0;
            Body::new([x, y], random.between(10.0, 200.0))
        });
        add_all(&mut world, fruit);
        run_until_asleep(&mut world, 40);
        assert!(deepest(&world) <= 0.2, "{}", deepest(&world));
    }
}

/// Collisions a second for each disc of diameter 1, by Henderson's equation of state.
fn collision_rate(world: &World, size: Vec2) -> f32 {
    let density = world.len() as f32 / (size.x * size.y);
    let covered = density * std::f32::consts::FRAC_PI_4;
    let contact = (1.0 - 7.0 * covered / 16.0) / (1.0 - covered).powi(2);
    let variance = (world.kinetic_energy() / mass_weighted(world, |_| 1.0)) as f32;
    2.0 * density * contact * (std::f32::consts::PI * variance).sqrt()
}

#[test]
fn a_gas_collides_at_the_rate_that_theory_gives() {
    for (gap, deviation) in [(1.42, 3.0), (1.42, 20.0), (2.0, 45.0)] {
        let (mut world, mut random) = (weightless(), Random::new(1));
        change(&mut world, |settings| settings.bounce_threshold = 0.0);
        let size = Vec2::new(60.5, 70.0 * 0.866 + 0.14) * gap;
        world.add_shape(Shape::container(Vec2::ZERO, size)).unwrap();
        let heat = |body| elastic(body).with_velocity(normal(&mut random) * deviation);
        add_all(&mut world, hexagons(60, 4200, 0.5, gap).map(heat));
        run(&mut world, 60);
        let impacts: usize = (0..60).map(|_| world.step(DT).unwrap().impacts).sum();
        let rate = collision_rate(&world, size);
        // About 3% of the impacts are with the walls.
        assert_near(2.0 * impacts as f32 / 4200.0 / rate, 1.03, 0.04);
    }
}

/// Haff's law: the speed falls as `1 / (1 + (1 - e²) * rate * time / 4)`, from the first collision rate.
#[test]
fn a_lossy_gas_cools_by_haffs_law() {
    for (restitution, deviation, steps) in [(0.7, 5.0, 30), (0.9, 15.0, 30), (0.97, 30.0, 60)] {
        let (mut world, mut random) = (weightless(), Random::new(1));
        change(&mut world, |settings| settings.bounce_threshold = 0.0);
        let size = Vec2::new(60.5, 70.0 * 0.866 + 0.14) * 1.8;
        world.add_shape(Shape::container(Vec2::ZERO, size)).unwrap();
        let heat = |body| elastic(body).with_velocity(normal(&mut random) * deviation);
        let ids = add_all(&mut world, hexagons(60, 4200, 0.5, 1.8).map(heat));
        run(&mut world, 60);
        for id in ids {
            let body = world.body(id).unwrap();
            world
                .set_body(id, body.with_restitution(restitution))
                .unwrap();
        }
        let (first, rate) = (energy(&world), collision_rate(&world, size));
        run(&mut world, steps);
        let slowing = 1.0 + (1.0 - restitution * restitution) * rate * steps as f32 * DT / 4.0;
        assert_near((first / energy(&world)).sqrt() as f32 / slowing, 1.0, 0.1);
    }
}

/// Beverloo's law: the flow goes as the opening, less a few grains, to the power 1.5.
#[test]
fn a_hopper_drains_by_beverloos_law() {
    let flows = [8.0, 12.0, 16.0].map(|opening: f32| {
        let mut world = World::default();
        for side in [-1.0, 1.0] {
            let wall = [
                [side * opening / 2.0, 0.0],
                [side * 25.0, 0.0],
                [side * 25.0, 200.0],
            ];
            world.add_shape(Shape::chain(wall)).unwrap();
        }
        for mut body in lattice(&mut Random::new(1), 5000, 40, 0.0) {
            body.position.x -= 25.0;
            world.add(body).unwrap();
        }
        let mut drained = |steps: usize| {
            run(&mut world, steps);
            world.circles().y.iter().filter(|&&y| y < 0.0).count() as f32
        };
        // The flow is steady after 5 s, and the widest opening has emptied the hopper by 13 s.
        let early = drained(300);
        (drained(400) - early).powf(2.0 / 3.0)
    });
    assert_near(flows[1] / (0.5 * (flows[0] + flows[2])), 1.0, 0.05);
    let closed = 8.0 - 8.0 * flows[0] / (flows[2] - flows[0]);
    assert!(
        (0.0..3.0).contains(&closed),
        "the flow would stop at {closed}: {flows:?}"
    );
}

/// The file was written by the first release. It must never be regenerated.
#[test]
fn a_snapshot_of_format_1_opens_whole() {
    let mut world = reopened(include_bytes!("format-1.snapshot"));
    assert_eq!(
        (world.len(), world.shapes().count(), world.steps()),
        (60, 4, 120)
    );
    assert_eq!(
        (world.awake_count(), world.hash()),
        (55, 0x3413_b277_e382_6c46)
    );
    assert_eq!((world.settings().substeps, world.last_dt()), (5, Some(DT)));
    run(&mut world, 60);
    assert_contained(&world, [25.0, 40.0].into());
}

#[test]
fn a_body_takes_under_600_bytes() {
    for build in [|| gas(280, 5.0), || pile(1600)] {
        let mut bodies = 0;
        let usage = Meter::new(1).usage(|| {
            let mut world = build();
            run(&mut world, 220);
            bodies = world.len();
        });
        assert!(
            usage.peak < 600 * bodies,
            "{} bytes a body",
            usage.peak / bodies
        );
    }
}

/// The file must never be regenerated.
#[test]
fn a_snapshot_of_format_2_opens_whole() {
    let mut world = reopened(include_bytes!("format-2-2d.snapshot"));
    assert_eq!(
        (world.len(), world.steps(), world.hash()),
        (9, 60, 0x4a5e_b665_86d7_8e8f)
    );
    assert!(
        world
            .links()
            .map(|(_, link)| link.frequency)
            .eq([2.0, 2.0, 2.0, 0.5])
    );
    let count = |has: fn(&Shape) -> bool| world.shapes().filter(|(_, shape)| has(shape)).count();
    assert_eq!(
        count(|shape| shape.spin == -1.5 && (shape.angle + 1.5).abs() < 1e-3),
        2
    );
    assert_eq!(
        (
            count(|shape| shape.surface_speed == 4.0),
            count(|shape| shape.one_sided)
        ),
        (1, 1)
    );
    assert_eq!(
        world.bodies().position(|(_, body)| body.fixed_rotation),
        Some(7)
    );
    run(&mut world, 60);
    assert_contained(&world, [60.0, 30.0].into());
}
