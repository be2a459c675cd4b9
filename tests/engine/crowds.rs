//! Many bodies at once: fast, dense, bouncy or unequal.

use marbles::{StepReport, Target};

use super::space::*;
use super::worlds::*;
use crate::counting::Meter;
use crate::random::Random;

#[test]
fn a_boulder_ploughs_through_grains_without_losing_time() {
    for rest in [0, 60] {
        let mut world = weightless();
        add_all(&mut world, hexagons(100, 10_000 / LAYERS, 0.1, 2.0));
        run(&mut world, rest);
        assert_eq!(world.awake_count() == 0, rest > 0);
        let boulder = Body::new(at(-10.0, 17.0 / LAYERS as f32), 10.0).with_velocity(at(30.0, 0.0));
        world.add(boulder).unwrap();
        let moment = |world: &World| mass_weighted(world, |body| body.position.x);
        let before = moment(&world);
        run(&mut world, 60);
        assert_near(
            (moment(&world) - before) as f32 / (30.0 * boulder.mass),
            1.0,
            0.02,
        );
    }
}

#[test]
fn an_overfull_box_comes_to_rest() {
    for gravity in [0.0, -10.0] {
        let (mut world, mut random) = (World::default(), Random::new(1));
        change(&mut world, |settings| settings.gravity.y = gravity);
        let walls = room(point(24.4, 21.0, 0.8 * LAYERS as f32));
        let walls = world.add_shape(walls).unwrap();
        let vary = |body: Body| Body::new(body.position, random.between(0.4, 0.5));
        add_all(&mut world, hexagons(30, 900, 0.5, 0.8).map(vary));
        run_until_asleep(&mut world, 10);
        world.remove_shape(walls).unwrap();
        run(&mut world, 30);
        assert!(
            world
                .bodies()
                .all(|(_, body)| body.velocity.length() < 30.0)
        );
    }
}

/// Followed one by one, their collisions would pass any allowance.
#[test]
fn a_dense_crowd_that_loses_little_jams_and_does_not_merge() {
    let (mut world, mut random) = (weightless(), Random::new(1));
    change(&mut world, |settings| settings.bounce_threshold = 0.0);
    world
        .add_shape(room(point(200.0, 56.0, 1.1 * LAYERS as f32)))
        .unwrap();
    let throw = |body| {
        let velocity = normal(&mut random) * 30.0 + at(-30.0, 0.0);
        elastic(body).with_friction(0.1).with_velocity(velocity)
    };
    add_all(&mut world, hexagons(60, 3600, 0.5, 1.07).map(throw));
    let first = energy(&world);
    let (mut impacts, mut least) = (0, first);
    for _ in 0..240 {
        impacts += world.step(DT).unwrap().impacts;
        let deep = overlaps(&world)
            .iter()
            .filter(|&&depth| depth > 0.5)
            .count();
        // The first steps show which bodies are to jam.
        assert!(
            deep < world.len() / 20 || world.steps() < 20,
            "{deep} at step {}",
            world.steps()
        );
        least = least.min(energy(&world));
        // The crowd is pressed against the wall, and springs back a little.
        assert!(energy(&world) <= first.min(least + 0.04 * first));
    }
    assert!(impacts < 240 * world.len() / 2, "{impacts} impacts");
}

#[test]
fn a_hot_gas_keeps_its_energy_and_its_distance_with_few_searches() {
    for columns in [30, 70] {
        let (mut world, mut random) = (weightless(), Random::new(1));
        change(&mut world, |settings| settings.bounce_threshold = 0.0);
        let (count, size) = (
            columns * columns,
            at(1.0, 0.866) * (columns + 1) as f32 + point(0.0, 0.0, LAYERS as f32),
        );
        world.add_shape(room(size * 1.75)).unwrap();
        let heat = |body| elastic(body).with_velocity(normal(&mut random) * 60.0);
        add_all(&mut world, hexagons(columns, count, 0.5, 1.75).map(heat));
        let first = energy(&world);
        for _ in 0..300 {
            let report = world.step(DT).unwrap();
            assert!(work(&report) < 120 * world.len() as u64, "{report:?}");
            assert_contained(&world, size * 1.75);
        }
        assert!(
            overlaps(&world)
                .iter()
                .filter(|&&depth| depth > 0.5)
                .count()
                <= 2
        );
        assert_near((energy(&world) / first) as f32, 1.0, 1e-5);
    }
}

#[test]
fn a_hot_gas_stays_on_its_side_of_a_thin_wall() {
    for speed in [60.0, 300.0] {
        let mut world = gas(50, speed);
        let (from, to) = (at(-1.0, 10.0), at(64.0, 50.3));
        world.add_shape(segment(from, to)).unwrap();
        let is_above = |body: Body| perp(to - from).dot(body.position - from) > 0.0;
        let sides: Vec<_> = world
            .bodies()
            .map(|(id, body)| (id, is_above(body)))
            .collect();
        for _ in 0..120 {
            run(&mut world, 1);
            for &(id, side) in &sides {
                assert_eq!(is_above(world.body(id).unwrap()), side);
            }
        }
    }
}

#[test]
fn layers_hold_in_a_hot_gas() {
    let mut world = gas(50, 60.0);
    world.set_events(true);
    let bodies: Vec<_> = world.bodies().collect();
    for (k, (id, body)) in bodies.into_iter().enumerate() {
        let layer = 2 << (k % 2);
        world
            .set_body(id, body.with_layers(layer, layer | 1))
            .unwrap();
    }
    let (layers, mut touches) = (|world: &World, id| world.body(id).unwrap().layers, 0);
    for _ in 0..30 {
        run(&mut world, 1);
        for event in world.events() {
            if let Target::Body(other) = event.other {
                assert_eq!(layers(&world, event.body), layers(&world, other));
                touches += 1;
            }
        }
    }
    assert!(touches > 30_000, "{touches}");
}

#[test]
fn a_dense_gas_keeps_its_distance_whatever_its_count() {
    for (columns, count) in [(32, 1024), (32, 1025), (70, 4900)] {
        let (mut world, mut random) = (weightless(), Random::new(1));
        change(&mut world, |settings| settings.bounce_threshold = 0.0);
        let size = point(
            columns as f32 + 0.5,
            usize::div_ceil(count, columns) as f32 * 0.866 + 0.14,
            LAYERS as f32,
        );
        world.add_shape(room(size * 1.1)).unwrap();
        let heat = |body| elastic(body).with_velocity(normal(&mut random) * 5.0);
        add_all(&mut world, hexagons(columns, count, 0.5, 1.1).map(heat));
        let first = energy(&world);
        for _ in 0..200 {
            run(&mut world, 1);
            assert!(deepest(&world) <= 0.25, "{} among {count}", deepest(&world));
            assert!((0.99..1.0001).contains(&(energy(&world) / first)));
        }
    }
}

#[test]
fn a_long_row_passes_a_blow_on() {
    for direction in [1.0, -1.0] {
        let mut world = weightless();
        let row = (0..10_000).map(|k| elastic(ball(direction * k as f32, 0.0)));
        let last = *add_all(&mut world, row).last().unwrap();
        let striker = elastic(ball(direction * -2.0, 0.0)).with_velocity(at(direction * 20.0, 0.0));
        world.add(striker).unwrap();
        for _ in 0..20 {
            run(&mut world, 1);
            assert!(deepest(&world) <= 0.25 && energy(&world) <= 200.02);
        }
        assert_near(velocity(&world, last).x, direction * 20.0, 0.1);
    }
}

#[test]
fn a_crowd_in_flight_is_the_same_crowd() {
    let [still, flying] = [Vector::ZERO, at(140.0, -140.0)].map(|drift| {
        let mut world = weightless();
        change(&mut world, |settings| settings.sleep = false);
        let carry = |body: Body| {
            body.with_velocity(body.velocity + drift)
                .with_restitution(0.8)
        };
        add_all(
            &mut world,
            lattice(&mut Random::new(1), 4900, 70, 5.0)
                .into_iter()
                .map(carry),
        );
        let reports: Vec<StepReport> = (0..40).map(|_| world.step(DT).unwrap()).collect();
        assert!(deepest(&world) < 0.5);
        let heat = mass_weighted(&world, |body| (body.velocity - drift).length_squared());
        let pairs: usize = reports.iter().map(|report| report.pairs).sum();
        [heat as f32, pairs as f32]
    });
    assert_near(flying[0] / still[0], 1.0, 0.03);
    assert_near(flying[1] / still[1], 1.0, 0.5);
}

#[test]
fn work_is_bounded_at_any_speed_and_restitution() {
    for (speed, restitution) in [
        (50.0, 0.0),
        (50.0, 0.9),
        (500.0, 0.5),
        (500.0, 1.0),
        (2e4, 1.0),
    ] {
        let (mut world, size) = (weightless(), size(87.5, 87.5));
        world.add_shape(room(size)).unwrap();
        let bodies = lattice(&mut Random::new(1), 4900, 70, speed).into_iter();
        add_all(
            &mut world,
            bodies.map(|body| elastic(body).with_restitution(restitution)),
        );
        let first = energy(&world);
        for _ in 0..12 {
            let report = world.step(DT).unwrap();
            assert!(
                work(&report) < 1500 * world.len() as u64,
                "{report:?} at {speed}"
            );
            assert_contained(&world, size);
            assert!(energy(&world) <= 1.0001 * first);
        }
        assert!(restitution < 1.0 || energy(&world) > 0.99 * first);
    }
}

#[test]
fn a_block_dropped_from_a_height_settles_with_few_impacts() {
    let (mut world, size) = (World::default(), size(100.0, 400.0));
    world.add_shape(room(size)).unwrap();
    for mut body in lattice(&mut Random::new(1), 3600, 60, 0.0) {
        (body.position.y, body.velocity.y) = (body.position.y + 2.0, -60.0);
        world.add(body.with_restitution(0.5)).unwrap();
    }
    let first = energy(&world);
    for _ in 0..240 {
        let report = world.step(DT).unwrap();
        assert!(report.impacts < 2 * world.len(), "{report:?}");
        assert!(energy(&world) <= 1.0001 * first);
        assert_contained(&world, size);
    }
    let deep = overlaps(&world).into_iter().filter(|&depth| depth >= 0.5);
    assert_eq!(deep.count(), 0);
}

#[test]
fn slanted_walls_cost_what_upright_ones_do() {
    let [upright, slanted] = [at(1.0, 0.0), at(1.0, 1.0).normalize_or_zero()].map(|along| {
        let (mut world, mut random) = (weightless(), Random::new(1));
        let turned = |x: f32, y: f32| along * x + perp(along) * y;
        for y in (0..21).map(|wall| 3.0 * wall as f32) {
            world
                .add_shape(segment(turned(0.0, y), turned(1500.0, y)))
                .unwrap();
        }
        for k in 0..10_000 {
            let position = turned(3.0 * (k / 20) as f32, 3.0 * (k % 20) as f32 + 1.5);
            let velocity = turned(random.between(-2.0, 2.0), random.between(-2.0, 2.0));
            world
                .add(Body::new(position, 0.5).with_velocity(velocity))
                .unwrap();
        }
        (0..30).map(|_| work(&world.step(DT).unwrap())).sum::<u64>()
    });
    assert!(slanted < 2 * upright, "{slanted} against {upright}");
}

#[test]
fn a_heap_on_one_point_takes_little_more_memory_than_its_pairs() {
    let usage = Meter::new(1).usage(|| {
        let mut world = weightless();
        add_all(&mut world, vec![ball(0.0, 0.0); 6000]);
        assert_eq!(world.step(DT).unwrap().pairs, 6000 * 5999 / 2);
        assert!(world.bodies().any(|(_, body)| body.position.x != 0.0));
    });
    assert!(usage.peak < 30 * 18_000_000, "{} bytes", usage.peak);
}
