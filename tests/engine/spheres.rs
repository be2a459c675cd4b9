//! What holds for spheres alone: spin about any axis, and the laws of space.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use super::space::*;
use super::worlds::*;
use crate::counting::Meter;
use crate::random::Random;

/// The centres of cubic cells, layer by layer from the origin up.
fn cubic([columns, layers, files]: [usize; 3], pitch: f32) -> impl Iterator<Item = Vector> {
    (0..columns * layers * files).map(move |k| {
        let cell = [k % columns, k / (columns * files), k / columns % files];
        vector(|axis| (cell[axis] as f32 + 0.5) * pitch)
    })
}

#[test]
fn a_sphere_weighs_its_volume() {
    assert_near(
        Body::new([0.0; 3], 2.0).with_density(3.0).mass,
        32.0 * PI,
        1e-4,
    );
}

#[test]
fn a_sliding_sphere_rolls_at_five_sevenths_in_any_direction() {
    for up in [point(0.0, 1.0, 0.0), point(2.0, 3.0, -6.0) / 7.0] {
        let mut world = World::default();
        change(&mut world, |settings| settings.gravity = up * -10.0);
        world.add_shape(Shape::plane([0.0; 3], up)).unwrap();
        let along = up.cross(point(0.6, 0.0, 0.8)).normalize_or_zero();
        let id = world
            .add(Body::new(up * 0.5, 0.5).with_velocity(along * 7.0))
            .unwrap();
        run(&mut world, 120);
        let body = world.body(id).unwrap();
        assert!((body.velocity - along * 5.0).length() < 0.005, "{body:?}");
        assert!(
            (body.spin - up.cross(along) * 10.0).length() < 0.01,
            "{body:?}"
        );
    }
}

#[test]
fn a_side_spin_bends_the_path_by_two_sevenths() {
    let mut world = with_floor();
    let body = Body::new(at(0.0, 0.5), 0.5).with_velocity(at(7.0, 0.0));
    let id = world.add(body.with_spin(at(14.0, 0.0))).unwrap();
    run(&mut world, 120);
    assert!((velocity(&world, id) - point(5.0, 0.0, 2.0)).length() < 0.005);
}

#[test]
fn the_orientation_follows_the_spin() {
    for turns in [0.25, 1.25, 100.25] {
        let mut world = weightless();
        let axis = point(2.0, 3.0, 6.0) / 7.0;
        let id = world
            .add(ball(0.0, 0.0).with_spin(axis * (turns * TAU)))
            .unwrap();
        run(&mut world, 60);
        let (angle, across) = (world.body(id).unwrap().angle, point(3.0, -2.0, 0.0));
        assert!(
            (angle.rotate(across) - axis.cross(across)).length() < 2e-3,
            "{angle:?}"
        );
        assert_eq!(
            world.spheres().angle.map(|column| column[0]),
            <[f32; 4]>::from(angle)
        );
    }
    let mut body = ball(0.0, 0.0);
    body.angle = [0.0, 0.0, 0.0, FRAC_PI_2].into();
    assert!(refused(&mut weightless(), |world| world.add(body)).contains("quaternion"));
}

#[test]
fn a_sphere_that_spins_on_the_spot_comes_to_rest() {
    let mut world = with_floor();
    let id = world
        .add(Body::new(at(0.0, 0.5), 0.5).with_spin(at(0.0, 5.0)))
        .unwrap();
    run_until_asleep(&mut world, 10);
    assert!((position(&world, id) - at(0.0, 0.5)).length() < 0.01);
}

/// Collisions a second for each sphere of diameter 1, by Carnahan and Starling's equation of state.
fn collision_rate(density: f32, variance: f32) -> f32 {
    let covered = density * PI / 6.0;
    4.0 * density * (1.0 - covered / 2.0) / (1.0 - covered).powi(3) * (PI * variance).sqrt()
}

/// Of each component of the velocities.
fn variance(world: &World) -> f32 {
    (world.kinetic_energy() / mass_weighted(world, |_| 1.5)) as f32
}

/// DynamO's tests give a mean free time of 0.13031 for the first of these gases.
#[test]
fn a_gas_collides_at_the_rate_that_theory_gives() {
    for (density, deviation) in [(0.5_f32, 1.0), (0.5, 10.0), (0.2, 30.0)] {
        let (mut world, mut random, pitch) =
            (weightless(), Random::new(1), density.powf(-1.0 / 3.0));
        change(&mut world, |settings| settings.bounce_threshold = 0.0);
        world
            .add_shape(Shape::container([0.0; 3], [18.0 * pitch; 3]))
            .unwrap();
        let heat =
            |place| elastic(Body::new(place, 0.5)).with_velocity(normal(&mut random) * deviation);
        add_all(&mut world, cubic([18; 3], pitch).map(heat));
        run(&mut world, (240.0 / deviation) as usize + 20);
        // Walls gather bodies and spare them collisions, so only the middle counts.
        let is_inner =
            |place: Vector| (0..3).all(|axis| (part(place, axis) / pitch - 9.0).abs() < 5.0);
        let (mut collisions, mut bodies, steps) = (0, 0, 400);
        let dt = 0.01 / deviation;
        world.set_events(true);
        for _ in 0..steps {
            world.step(dt).unwrap();
            let events = world.events().iter();
            collisions += events
                .filter(|event| event.impulse > 0.0 && is_inner(event.point))
                .count();
            bodies += world
                .bodies()
                .filter(|(_, body)| is_inner(body.position))
                .count();
        }
        let inner_density = bodies as f32 / steps as f32 / (10.0 * pitch).powi(3);
        let measured = 2.0 * collisions as f32 / (bodies as f32 * dt);
        assert_near(
            measured / collision_rate(inner_density, variance(&world)),
            1.0,
            0.03,
        );
    }
    assert_near(1.0 / collision_rate(0.5, 1.0), 0.13031, 0.0005);
}

/// Haff's law: the speed falls as `1 / (1 + (1 - e²) * rate * time / 6)`, from the first collision rate.
#[test]
fn a_lossy_gas_cools_by_haffs_law() {
    for (restitution, deviation, steps) in [(0.7, 5.0, 30), (0.9, 15.0, 30), (0.97, 30.0, 45)] {
        let (mut world, mut random, pitch) = (weightless(), Random::new(1), 1.7_f32);
        change(&mut world, |settings| settings.bounce_threshold = 0.0);
        world
            .add_shape(Shape::container([0.0; 3], [16.0 * pitch; 3]))
            .unwrap();
        let heat =
            |place| elastic(Body::new(place, 0.5)).with_velocity(normal(&mut random) * deviation);
        let ids = add_all(&mut world, cubic([16; 3], pitch).map(heat));
        run(&mut world, 30);
        for id in ids {
            world
                .set_body(id, world.body(id).unwrap().with_restitution(restitution))
                .unwrap();
        }
        let (first, rate) = (
            energy(&world),
            collision_rate(pitch.powi(-3), variance(&world)),
        );
        run(&mut world, steps);
        let slowing = 1.0 + (1.0 - restitution * restitution) * rate * steps as f32 * DT / 6.0;
        assert_near((first / energy(&world)).sqrt() as f32 / slowing, 1.0, 0.1);
    }
}

#[test]
fn frictionless_spheres_pack_at_random_close_packing() {
    let (mut world, mut random) = (World::default(), Random::new(1));
    world
        .add_shape(Shape::container([0.0; 3], [18.2, 40.0, 18.2]))
        .unwrap();
    // Sizes differ a little, or the walls would grow crystals.
    let grain = |place: Vector| {
        let place = place + vector(|_| random.between(-0.1, 0.1));
        Body::new(place, random.between(0.45, 0.55)).with_friction(0.0)
    };
    add_all(&mut world, cubic([14, 24, 14], 1.3).map(grain));
    run(&mut world, 600);
    let middle = point(9.1, 6.0, 9.1);
    let inner = world.bodies().filter(|(_, body)| {
        (0..3).all(|axis| part(body.position - middle, axis).abs() < [6.0, 3.5, 6.0][axis])
    });
    assert_near(
        inner.map(|(_, body)| body.mass).sum::<f32>() / (12.0 * 7.0 * 12.0),
        0.64,
        0.015,
    );
}

/// Beverloo's law: the flow goes as the opening, less a few grains, to the power 2.5.
#[test]
fn a_hopper_drains_by_beverloos_law() {
    let flows = [5.0, 6.5, 8.0].map(|opening: f32| {
        let (mut world, mut random) = (World::default(), Random::new(1));
        let ring = |radius: f32, y: f32| {
            let angles = (0..32).map(|k| (k as f32 * TAU / 32.0).sin_cos());
            angles.map(move |(sin, cos)| point(radius * cos, y, radius * sin))
        };
        let vertices = ring(opening / 2.0, 0.0)
            .chain(ring(8.0, 0.0))
            .chain(ring(8.0, 99.0));
        let quad = |k: u32| {
            let next = k / 32 * 32 + (k + 1) % 32;
            [[k, next, next + 32], [k, next + 32, k + 32]]
        };
        world
            .add_shape(Shape::mesh(vertices, (0..64).flat_map(quad)))
            .unwrap();
        for place in cubic([16, 36, 16], 1.05).map(|place| place - point(8.4, 0.0, 8.4)) {
            if place.x.hypot(place.z) < 7.4 {
                let place = place + vector(|_| random.between(-0.02, 0.02));
                world
                    .add(Body::new(place, random.between(0.45, 0.5)))
                    .unwrap();
            }
        }
        let mut drained = |steps: usize| {
            run(&mut world, steps);
            world.spheres().y.iter().filter(|&&y| y < 0.0).count() as f32
        };
        let early = drained(180);
        (drained(360) - early).powf(0.4)
    });
    assert_near(flows[1] / (0.5 * (flows[0] + flows[2])), 1.0, 0.05);
    let closed = 5.0 - 3.0 * flows[0] / (flows[2] - flows[0]);
    assert!(
        (0.0..3.0).contains(&closed),
        "the flow would stop at {closed}: {flows:?}"
    );
}

#[test]
fn a_sphere_takes_about_a_kilobyte_at_most() {
    for (cells, gravity, deviation) in [([46; 3], 0.0, 3.0), ([70, 20, 70], -10.0, 0.0)] {
        let usage = Meter::new(1).usage(|| {
            let (mut world, mut random) = (World::default(), Random::new(1));
            change(&mut world, |settings| settings.gravity.y = gravity);
            world
                .add_shape(Shape::container(
                    [0.0; 3],
                    cells.map(|cells| 1.1 * cells as f32),
                ))
                .unwrap();
            for place in cubic(cells, 1.1) {
                let body = Body::new(
                    place + vector(|_| random.between(-0.05, 0.05)),
                    random.between(0.25, 0.5),
                );
                let body = if gravity == 0.0 { elastic(body) } else { body };
                world
                    .add(body.with_velocity(normal(&mut random) * deviation))
                    .unwrap();
            }
            run(&mut world, if gravity == 0.0 { 40 } else { 130 });
        });
        let each = usage.peak / cells.iter().product::<usize>();
        assert!(each < 1100, "{each} bytes a body");
    }
}

#[test]
fn a_snapshot_of_the_other_dimension_is_refused_by_name() {
    let flat = marbles::World::default().snapshot().to_bytes();
    assert!(
        Snapshot::from_bytes(&flat)
            .unwrap_err()
            .to_string()
            .contains("2D")
    );
    let solid = World::default().snapshot().to_bytes();
    assert!(
        marbles::Snapshot::from_bytes(&solid)
            .unwrap_err()
            .to_string()
            .contains("3D")
    );
}

/// The file must never be regenerated.
#[test]
fn a_snapshot_of_format_2_opens_whole() {
    let mut world = reopened(include_bytes!("format-2-3d.snapshot"));
    assert_eq!(
        (world.len(), world.steps(), world.hash()),
        (3, 60, 0xc32a_9043_a1c6_b5b6)
    );
    let bodies = Vec::from_iter(world.bodies().map(|(_, body)| body));
    assert_eq!(
        (
            bodies[1].linear_damping,
            bodies[1].max_speed,
            bodies[2].gravity_scale
        ),
        (0.5, 9.0, 2.0)
    );
    assert!(
        world
            .links()
            .map(|(_, link)| link.breaking_force)
            .eq([500.0])
    );
    assert!(
        world
            .shapes()
            .any(|(_, shape)| (shape.offset.y - 0.25).abs() < 1e-3)
    );
    run(&mut world, 60);
    assert!(world.spheres().y.iter().all(|y| (1.0..10.0).contains(y)));
}
