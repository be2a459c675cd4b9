//! Small bodies, curves, turning walls, loaded links and heavy loads, at default settings.

use std::f32::consts::{PI, TAU};

use marbles::BodyId;

use super::random::Random;
use super::space::*;
use super::worlds::*;

/// A game's longest step and its shortest.
const STEPS: [f32; 3] = [1.0 / 30.0, DT, 1.0 / 240.0];

fn pass(world: &mut World, seconds: f32, dt: f32, mut watch: impl FnMut(&World)) {
    for _ in 0..(seconds / dt).round() as usize {
        world.step(dt).unwrap();
        watch(world);
    }
}

fn arc(radius: f32, from: f32, step: f32, points: usize) -> Vec<Vector> {
    let angles = (0..points).map(|k| from + step * k as f32);
    angles
        .map(|angle| at(angle.cos(), angle.sin()) * radius)
        .collect()
}

fn mean_height(world: &World) -> f32 {
    world.bodies().map(|(_, body)| body.position.y).sum::<f32>() / world.len() as f32
}

/// Grains about to fall into a box, six to a row and sixteen high.
fn grains(radius: f32, seed: u64) -> World {
    let (mut world, mut random) = (World::default(), Random::new(seed));
    world
        .add_shape(Shape::container(
            Vector::ZERO,
            point(14.2, 200.0, 14.2) * radius,
        ))
        .unwrap();
    for k in 0..16 * 6_usize.pow(AXES as u32 - 1) {
        let cell = point((k / 16 % 6) as f32, (k % 16) as f32, (k / 96) as f32);
        let place = cell * 2.3 + vector(|_| random.between(1.2, 1.45));
        world.add(Body::new(place * radius, radius)).unwrap();
    }
    world
}

#[test]
fn a_pile_of_grains_stands_as_high_at_any_size_and_step() {
    let height = |radius: f32, dt: f32| {
        let mut world = grains(radius, 3);
        pass(&mut world, 2.0 + 30.0 * radius.sqrt(), dt, |_| {});
        assert_eq!(world.awake_count(), 0, "radius {radius}, dt {dt}");
        assert!(deepest(&world) < 0.25, "radius {radius}, dt {dt}");
        mean_height(&world) / radius
    };
    let expected = height(0.5, DT);
    for radius in [1e-4, 1e-3, 0.008, 0.05, 50.0] {
        for dt in STEPS {
            assert_near(height(radius, dt), expected, 0.05 * expected);
        }
    }
}

#[test]
fn a_fine_half_pipe_gives_a_ball_its_height_back() {
    for dt in STEPS {
        let mut world = World::default();
        world
            .add_shape(chain(arc(2.0, PI, PI / 256.0, 257)))
            .unwrap();
        let ball = world
            .add(Body::new(at(-1.8998, -0.001), 0.1).with_friction(0.0))
            .unwrap();
        let mut highest = -2.0_f32;
        pass(&mut world, 2.5, dt, |world| {
            let place = position(world, ball);
            if place.x > 0.0 {
                highest = highest.max(place.y);
            }
        });
        assert_near(1.0 + highest / 1.9, 0.975, 0.025);
    }
}

#[test]
fn a_ball_stays_in_its_corner_of_a_spinning_drum() {
    for dt in STEPS {
        let (mut world, corner) = (weightless(), TAU / 128.0);
        let drum = polygon(&arc(0.5, corner, TAU / 64.0, 64)).with_spin(spin(10.0));
        world.add_shape(drum).unwrap();
        let start = arc(0.44994, corner, 0.0, 1)[0];
        let ball = Body::new(start, 0.05).with_velocity(perp(start) * 10.0);
        let ball = world.add(ball.with_spin(spin(10.0))).unwrap();
        pass(&mut world, 20.0, dt, |_| {});
        let expected = arc(0.44994, corner + 200.0, 0.0, 1)[0];
        assert_near((position(&world, ball) - expected).length(), 0.0, 0.02);
        assert_near(velocity(&world, ball).length(), 4.5, 0.09);
    }
}

#[test]
fn a_flipper_throws_a_ball_as_fast_as_mechanics_says() {
    for dt in STEPS {
        let mut world = weightless();
        let flipper = segment(at(0.0, 0.0), at(0.08, 0.0)).with_spin(spin(40.0));
        world.add_shape(flipper).unwrap();
        let ball = world
            .add(Body::new(at(0.04, 0.0135), 0.0135).with_friction(0.0))
            .unwrap();
        pass(&mut world, 4.0 * DT, dt, |_| {});
        assert_near(velocity(&world, ball).length(), 3.93, 0.03 * 3.93);
    }
}

#[test]
fn a_linked_ball_bounces_back_along_its_arc() {
    for dt in STEPS {
        let mut world = weightless();
        world
            .add_shape(segment(at(-1.75, -5.0), at(-1.75, 5.0)))
            .unwrap();
        let ball = elastic(Body::new(at(2.0, 0.0), 0.25)).with_velocity(at(0.0, 5.0));
        let ball = world.add(ball).unwrap();
        world.add_link(Link::rod(ball, Vector::ZERO, 2.0)).unwrap();
        pass(&mut world, 1.5, dt, |_| {});
        let along = velocity(&world, ball).dot(perp(position(&world, ball))) / 2.0;
        assert_near(along, -5.0, 0.25);
    }
}

#[test]
fn a_pendulum_keeps_its_energy() {
    for dt in STEPS {
        let mut world = World::default();
        let bob = world
            .add(Body::new(at(0.25, 0.0), 0.0125).with_mass(1.0))
            .unwrap();
        world.add_link(Link::rod(bob, Vector::ZERO, 0.25)).unwrap();
        pass(&mut world, 60.0, dt, |_| {});
        assert_near(energy(&world) as f32 / 2.5, 0.0, 0.05);
    }
}

/// Beads that hang from the origin, the last of them so many times as heavy.
fn hanging(
    beads: usize,
    length: f32,
    ratio: f32,
    link: fn(BodyId, Anchor, f32) -> Link,
) -> (World, BodyId) {
    let (mut world, mut above) = (World::default(), None);
    for k in 1..=beads {
        let bead = Body::new(at(0.0, -length * k as f32), 0.2 * length);
        let bead = world
            .add(bead.with_mass(if k == beads { ratio } else { 1.0 }))
            .unwrap();
        let anchor = above
            .replace(bead)
            .map_or(Anchor::Point(Vector::ZERO), Anchor::Body);
        world.add_link(link(bead, anchor, length)).unwrap();
    }
    (world, above.unwrap())
}

#[test]
fn links_hold_heavy_loads() {
    let (rod, rope) = (
        Link::rod as fn(_, _, _) -> _,
        Link::rope as fn(_, _, _) -> _,
    );
    let chains = [
        (30, 0.02, 100.0, rope),
        (2, 0.25, 8e3, rod),
        (10, 0.1, 1e4, rod),
        (2000, 0.25, 1.0, rod),
    ];
    for (beads, length, ratio, link) in chains {
        for dt in STEPS {
            let (mut world, last) = hanging(beads, length, ratio, link);
            pass(&mut world, 15.0, dt, |_| {});
            let stretch = -position(&world, last).y / (length * beads as f32) - 1.0;
            assert!(
                stretch.abs() < 0.02,
                "{beads} beads, {ratio} times as heavy, dt {dt}: {stretch}"
            );
            assert_eq!(
                world.awake_count(),
                0,
                "{beads} beads, {ratio} times as heavy, dt {dt}"
            );
        }
    }
}

#[test]
fn a_desk_cradle_passes_its_swing_to_the_last_ball() {
    for dt in STEPS {
        let (mut world, mut last) = (World::default(), None);
        for k in 0..5 {
            let pin = at(0.022022 * k as f32, 0.0);
            let place = if k == 0 {
                at(-0.065, -0.1125833)
            } else {
                pin + at(0.0, -0.13)
            };
            let ball = world.add(elastic(Body::new(place, 0.011))).unwrap();
            world.add_link(Link::rod(ball, pin, 0.13)).unwrap();
            last = Some(ball);
        }
        let mut highest = 0.0_f32;
        pass(&mut world, 0.5, dt, |world| {
            highest = highest.max(position(world, last.unwrap()).y + 0.13)
        });
        assert_near(highest / (0.13 - 0.1125833), 1.0, 0.05);
    }
}

#[test]
fn slow_hits_bounce() {
    for dt in STEPS {
        let mut world = with_floor();
        let ball = |x: f32| {
            Body::new(at(x, 0.028575), 0.028575)
                .with_restitution(0.95)
                .with_friction(0.0)
        };
        let balls = add_all(
            &mut world,
            [ball(0.0).with_velocity(at(0.4, 0.0)), ball(0.08)],
        );
        pass(&mut world, 0.3, dt, |_| {});
        assert_near(velocity(&world, balls[1]).x, 0.39, 0.005);

        let mut world = with_floor();
        let grain = world
            .add(
                Body::new(at(0.0, 0.042), 0.002)
                    .with_restitution(0.9)
                    .with_mass(1.0),
            )
            .unwrap();
        pass(&mut world, 0.134, dt, |_| {});
        assert_near(energy(&world) as f32 / 10.0 - 0.002, 0.0324, 0.001);
        pass(&mut world, 4.0, dt, |_| {});
        assert_near(position(&world, grain).y, 0.002, 1e-4);
        assert_eq!(world.awake_count(), 0);

        let mut world = gas(12, 0.5);
        let before = energy(&world);
        pass(&mut world, 20.0, dt, |_| {});
        assert_near((energy(&world) / before) as f32, 1.0, 0.01);
    }
}

#[track_caller]
fn assert_rests(mut world: World) {
    run_until_asleep(&mut world, 30);
    assert_near(deepest(&world), 0.0, 0.25);
}

#[test]
fn light_bodies_bear_heavy_ones() {
    let (mut world, mut random) = (World::default(), Random::new(1));
    world.add_shape(room(size(10.0, 100.0))).unwrap();
    let weighted = |mut body: Body| {
        body.radius = 0.5;
        body.with_mass(if body.position.y > 15.6 { 1e3 } else { 1.0 })
            .with_friction(0.5)
            .with_restitution(0.0)
    };
    add_all(
        &mut world,
        lattice(&mut random, 200, 8, 0.0).into_iter().map(weighted),
    );
    assert_rests(world);
}

#[test]
fn bodies_of_many_sizes_rest_on_each_other() {
    let (mut world, mut random) = (World::default(), Random::new(1));
    let extent = point(if AXES == 2 { 60.0 } else { 15.0 }, 200.0, 15.0);
    world
        .add_shape(Shape::container(Vector::ZERO, extent))
        .unwrap();
    let mut placed: Vec<Body> = Vec::new();
    while placed.len() < 2500 {
        let radius =
            3.0 / (1.0 + 29.0 * (placed.len() as f32 / 2500.0).powf(2.0 / (1.0 + AXES as f32)));
        let place = vector(|axis| random.between(radius, part(extent, axis).min(40.0) - radius));
        if placed
            .iter()
            .all(|other| (other.position - place).length() > other.radius + radius)
        {
            placed.push(Body::new(place, radius));
        }
    }
    add_all(&mut world, placed);
    assert_rests(world);
}

#[test]
fn grains_bear_a_ball_a_hundred_times_their_size() {
    let mut world = grains(0.005, 3);
    run_until_asleep(&mut world, 5);
    let top = world
        .bodies()
        .map(|(_, body)| body.position.y)
        .fold(0.0, f32::max);
    let mut bed = with_floor();
    let bodies: Vec<Body> = world.bodies().map(|(_, body)| body).collect();
    // The walls hold the grains, and let the ball in.
    for (_, shape) in world.shapes() {
        bed.add_shape(shape.clone().with_layers(1, 1)).unwrap();
    }
    add_all(
        &mut bed,
        bodies.into_iter().map(|body| body.with_layers(1, 3)),
    );
    bed.add(Body::new(point(0.035, top + 0.505, 0.035), 0.5).with_layers(2, 5))
        .unwrap();
    let corner = point(0.035 - 0.5, -1.0, 0.035 - 0.5);
    bed.add_shape(Shape::container(corner, corner + point(1.0, 3.0, 1.0)).with_layers(4, 2))
        .unwrap();
    assert_rests(bed);
}

#[test]
fn far_from_the_origin_a_pile_sleeps() {
    for seed in 0..3 {
        let (mut world, mut random, far) =
            (World::default(), Random::new(seed), point(1e4, 1e4, 0.0));
        let (count, width) = (2400 / LAYERS, 60 / LAYERS);
        let min = far - point(0.0, 0.0, 0.625 * LAYERS as f32);
        world
            .add_shape(Shape::container(
                min,
                min + size(1.25 * width as f32, 100.0),
            ))
            .unwrap();
        let moved = |body: Body| Body::new(body.position + far, body.radius);
        add_all(
            &mut world,
            lattice(&mut random, count, width, 0.0)
                .into_iter()
                .map(moved),
        );
        assert_rests(world);
    }
}

#[test]
fn far_from_the_origin_a_slow_body_moves() {
    for dt in STEPS {
        let mut world = weightless();
        change(&mut world, |settings| settings.sleep = false);
        let body = world
            .add(ball(1e4, 0.0).with_velocity(at(0.025, 0.0)))
            .unwrap();
        pass(&mut world, 10.0, dt, |_| {});
        assert_near(position(&world, body).x - 1e4, 0.25, 0.002);
    }
}

#[test]
fn bodies_on_one_point_part_gently_into_a_round_heap() {
    for count in [20, 500] {
        let mut world = weightless();
        add_all(&mut world, vec![Body::new(Vector::ZERO, 0.5); count]);
        let mut fastest = 0.0_f32;
        pass(&mut world, 30.0, DT, |world| {
            fastest = world
                .bodies()
                .map(|(_, body)| body.velocity.length())
                .fold(fastest, f32::max);
        });
        let farthest = world
            .bodies()
            .map(|(_, body)| body.position.length())
            .fold(0.0, f32::max);
        let packed = 0.5 * (count as f32).powf(1.0 / AXES as f32);
        assert!(
            fastest <= 3.0 && farthest < 2.0 * packed,
            "{count}: speed {fastest}, reach {farthest}"
        );
        assert!(
            deepest(&world) < 0.25 && world.awake_count() == 0,
            "{count}: {} deep, {} awake",
            deepest(&world),
            world.awake_count()
        );
    }
}

#[test]
fn a_piston_that_closes_fully_has_no_costly_step() {
    let mut world = pile(40 / LAYERS);
    run(&mut world, 240);
    let piston = segment(at(-1.0, 45.0), at(60.0, 45.0)).with_velocity(at(0.0, -5.0));
    world.add_shape(piston).unwrap();
    let mut most = work(&world.step(DT).unwrap());
    for step in 0..560 {
        let now = work(&world.step(DT).unwrap());
        assert!(now < 10 * most, "step {step}: {now} after {most}");
        most = most.max(now);
    }
}

#[test]
fn no_bullet_of_a_volley_passes_a_wall_of_heavy_bodies() {
    let (mut world, mut random) = (weightless(), Random::new(1));
    let (rows, layers) = if AXES == 2 { (600, 1) } else { (30, 30) };
    for k in 0..3 * rows * layers {
        let shift = 0.5 * (k % 3 % 2) as f32;
        let place = point(
            (k % 3) as f32,
            (k / 3 % rows) as f32 + shift,
            (k / 3 / rows) as f32 + shift,
        );
        world.add(Body::new(place, 0.5).with_mass(1e4)).unwrap();
    }
    let shoot = |k: usize| {
        let (y, z) = if AXES == 2 {
            (k as f32, 0.0)
        } else {
            ((k % 23) as f32, (k / 23) as f32)
        };
        let place = point(
            random.between(-30.0, -5.0),
            3.0 + y + random.between(0.0, 0.3),
            3.0 + z + random.between(0.0, 0.3),
        );
        Body::new(place, 0.3).with_velocity(at(1000.0, 0.0))
    };
    let bullets = add_all(&mut world, (0..500).map(shoot));
    // Later, some would have slid round its rim.
    run(&mut world, 3);
    assert_eq!(
        bullets
            .iter()
            .filter(|&&id| position(&world, id).x > 3.0)
            .count(),
        0
    );
}
