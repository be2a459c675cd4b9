//! Rolling resistance.

use super::random::Random;
use super::space::*;
use super::worlds::*;

fn rolling(radius: f32, speed: f32) -> Body {
    Body::new(at(0.0, radius), radius)
        .with_velocity(at(speed, 0.0))
        .with_spin(spin(-speed / radius))
}

#[test]
fn a_putt_stops_where_mechanics_says() {
    for (radius, speed, of_ball, of_green) in [
        (0.0213, 1.8, 0.0, 0.09),
        (0.0286, 0.5, 0.014, 0.01),
        (0.5, 4.0, 0.2, 0.0),
    ] {
        for dt in [1.0 / 30.0, 1.0 / 240.0] {
            let mut world = World::default();
            world
                .add_shape(Shape::floor(0.0).with_rolling_resistance(of_green))
                .unwrap();
            let id = world
                .add(rolling(radius, speed).with_rolling_resistance(of_ball))
                .unwrap();
            (0..(8.0 / dt) as usize).for_each(|_| _ = world.step(dt).unwrap());
            let braking = 10.0 * f32::max(of_ball, of_green) / (1.0 + 1.0 / RIM_GAIN);
            assert_near(
                position(&world, id).x / (speed * speed / (2.0 * braking)),
                1.0,
                0.02,
            );
            assert_eq!(world.awake_count(), 0);
        }
    }
}

#[test]
fn a_ball_stays_on_a_slope_up_to_its_resistance() {
    for (slope, stays) in [(0.19_f32, true), (0.22, false)] {
        let mut world = World::default();
        change(&mut world, |settings| settings.sleep = false);
        world
            .add_shape(segment(at(-90.0, -90.0 * slope), at(9.0, 9.0 * slope)))
            .unwrap();
        let id = world
            .add(Body::new(at(0.0, 0.5 * slope.hypot(1.0)), 0.5).with_rolling_resistance(0.2))
            .unwrap();
        run(&mut world, 600);
        let expected = if stays {
            0.0
        } else {
            0.5 * 100.0 * 10.0 * (slope - 0.2) / (1.0 + slope * slope) / (1.0 + 1.0 / RIM_GAIN)
        };
        assert_near(-position(&world, id).x, expected, 0.02 + 0.03 * expected);
    }
}

#[test]
fn the_torque_between_two_bodies_goes_by_their_reduced_radius() {
    let mut world = World::default();
    let base = Body::new(at(0.0, -1.5), 1.5)
        .with_kind(marbles::Kind::Static)
        .with_friction(0.0);
    world.add(base.with_rolling_resistance(0.1)).unwrap();
    let id = world.add(ball(0.0, 0.5).with_spin(spin(30.0))).unwrap();
    run(&mut world, 60);
    assert_near(
        30.0 - spin_rate(world.body(id).unwrap()),
        0.1 * 10.0 * 0.375 * RIM_GAIN / 0.25,
        0.1,
    );
}

/// Pours grains onto a floor, and gives the heap's angle in degrees, as that of a cone with the same mean height and spread.
fn repose(resistance: f32) -> f32 {
    let (mut world, mut random) = (World::default(), Random::new(3));
    world.add_shape(Shape::floor(0.0)).unwrap();
    let mut top = 0.0;
    for _ in 0..[60, 260][AXES - 2] {
        for k in 0..[5, 7][AXES - 2] {
            let (sin, cos) = (k as f32 * std::f32::consts::TAU / 6.0).sin_cos();
            let place = if AXES == 2 {
                at(1.2 * (k - 2) as f32, 0.0)
            } else {
                point(cos, 0.0, sin) * (1.2 * f32::from(k > 0))
            };
            let body = Body::new(
                place + at(0.0, top + 1.5) + vector(|_| random.between(-0.05, 0.05)),
                random.between(0.4, 0.5),
            );
            world
                .add(body.with_friction(0.6).with_rolling_resistance(resistance))
                .unwrap();
        }
        run(&mut world, 30);
        top = world
            .bodies()
            .map(|(_, body)| body.position.y)
            .fold(0.0, f32::max);
    }
    run_until_asleep(&mut world, 60);
    let (height, spread) = (
        mass_weighted(&world, |body| body.position.y),
        mass_weighted(&world, |body| body.position.x.hypot(part(body.position, 2))),
    );
    (height / spread * (AXES - 1) as f64).atan().to_degrees() as f32
}

/// Zhou, Xu, Yu and Zulli (2002), and Ai, Chen, Rotter and Ooi (2011), find 20 to 35 degrees in this range.
#[test]
fn a_poured_heap_stands_steeper_the_more_its_grains_resist() {
    let angles = [0.1, 0.25, 0.6].map(repose);
    println!("{angles:?}");
    assert!(
        angles[0] + 2.0 < angles[1] && angles[1] + 2.0 < angles[2],
        "{angles:?}"
    );
    assert!(
        angles[0] > 12.0 && (25.0..42.0).contains(&angles[2]),
        "{angles:?}"
    );
}

#[test]
fn a_snapshot_keeps_the_torques_and_lanes_change_nothing() {
    let mut world = World::default();
    world
        .add_shape(room(size(40.0, 80.0)).with_rolling_resistance(0.05))
        .unwrap();
    let bodies = lattice(&mut Random::new(2), 300, 20, 2.0)
        .into_iter()
        .enumerate();
    add_all(
        &mut world,
        bodies.map(|(k, body)| {
            body.with_rolling_resistance(0.1 * (k % 3) as f32)
                .with_fixed_rotation(k % 11 == 0)
        }),
    );
    run(&mut world, 100);
    let mut copy = reopened(&world.snapshot().to_bytes());
    copy.set_simd(marbles::SimdLevel::Scalar);
    run(&mut world, 30);
    run(&mut copy, 30);
    assert_eq!(copy.hash(), world.hash());
}
