//! Overlaps, bounces, piles and friction under the substep solver.

use super::space::*;
use super::worlds::*;
use crate::random::Random;

#[test]
fn an_overlap_is_pushed_out_gently() {
    for (restitution, offset) in [(0.0, 0.1), (1.0, 0.1), (0.0, 0.0), (0.0, 1e-30)] {
        let mut world = weightless();
        let ids = add_all(
            &mut world,
            [0.0, offset].map(|x| ball(x, 0.0).with_restitution(restitution)),
        );
        let places = |world: &World| [position(world, ids[0]), position(world, ids[1])];
        for _ in 0..120 {
            let before = places(&world);
            run(&mut world, 1);
            let after = places(&world);
            assert!((0..2).all(|k| (after[k] - before[k]).length() <= 3.0 * DT));
            assert_near((after[0] + after[1]).x, offset, 1e-5);
        }
        assert_near((places(&world)[1] - places(&world)[0]).length(), 1.0, 0.01);
    }
}

fn peaks(height: f32, restitution: f32, count: usize) -> Vec<f32> {
    let mut world = with_floor();
    let id = world
        .add(ball(0.0, height).with_restitution(restitution))
        .unwrap();
    let mut peaks = Vec::new();
    while peaks.len() < count {
        let before = world.body(id).unwrap();
        assert_eq!(
            world.step(DT).unwrap().awake,
            1,
            "it stopped after {peaks:?}"
        );
        if before.velocity.y > 0.0 && velocity(&world, id).y <= 0.0 {
            peaks.push(before.position.y.max(position(&world, id).y));
        }
    }
    peaks
}

#[test]
fn an_elastic_ball_keeps_its_height() {
    peaks(2.5, 1.0, 100)
        .into_iter()
        .for_each(|peak| assert_near(peak, 2.5, 0.005));
}

#[test]
fn a_bounce_rises_by_the_square_of_restitution() {
    for restitution in [0.5, 0.8] {
        for height in (0..=40).map(|k| 1.0 + 0.05 * k as f32) {
            let rise = (height - 0.5) * restitution * restitution;
            assert_near(peaks(height, restitution, 1)[0], 0.5 + rise, 0.01 * rise);
        }
    }
}

#[test]
fn a_cradle_passes_all_the_speed_on() {
    for (start, reversed) in [
        (-2.0, false),
        (-2.0, true),
        (-6.03, false),
        (-6.03, true),
        (-6.0, false),
    ] {
        let mut bodies = [start, 0.0, 1.0, 2.0, 3.0].map(|x| ball(x, 0.0).with_restitution(1.0));
        bodies[0].velocity.x = 5.0;
        if reversed {
            bodies.reverse();
        }
        let mut world = weightless();
        let ids = add_all(&mut world, bodies);
        run(&mut world, 50);
        assert!(start > -6.0 || world.awake_count() == 1);
        run(&mut world, 40);
        for (id, body) in ids.into_iter().zip(bodies) {
            assert_near(
                velocity(&world, id).x,
                if body.position.x == 3.0 { 5.0 } else { 0.0 },
                0.01,
            );
        }
    }
}

/// Returns the mean height, to scale.
fn settle(mut world: World, scale: f32) -> f32 {
    while world.step(DT).unwrap().awake > 0 {
        assert_contained(&world, jar_size() * scale);
        assert!(
            world.steps() < 30 * 60,
            "{} are still awake",
            world.awake_count()
        );
    }
    mass_weighted(&world, |body| body.position.y) as f32 / (world.len() as f32 * scale)
}

#[test]
fn a_jar_of_bouncy_balls_falls_asleep() {
    for seed in 0..=(20 / LAYERS.pow(2)) as u64 {
        settle(jar(1.0, seed), 1.0);
    }
    let mut world = jar(1.0, 0);
    change(&mut world, |settings| settings.bounce_threshold = 0.0);
    settle(world, 1.0);
}

#[test]
fn columns_hold_their_height() {
    for (count, top_mass, share) in [(20, 1.0, 0.02), (4, 100.0, 0.1)] {
        let mut world = with_floor();
        let mass = |k| if k == count - 1 { top_mass } else { 1.0 };
        let ids = add_all(
            &mut world,
            (0..count).map(|k| ball(0.0, 0.5 + k as f32).with_mass(mass(k))),
        );
        run(&mut world, 600);
        assert_near(
            position(&world, ids[count - 1]).y + 0.5,
            count as f32,
            share * count as f32,
        );
        assert_eq!(world.awake_count(), 0);
    }
}

#[test]
fn a_heavy_ball_does_not_rebound_from_a_light_one() {
    for (mass, fall) in [
        (10.0, 1.0),
        (100.0, 0.5),
        (100.0, 1.0),
        (100.0, 3.0),
        (1000.0, 1.0),
    ] {
        let mut world = with_floor();
        let ids = add_all(
            &mut world,
            [ball(0.0, 0.5), ball(0.0, 1.5 + fall).with_mass(mass)],
        );
        let mut has_landed = false;
        for _ in 0..240 {
            run(&mut world, 1);
            let height = position(&world, ids[1]).y - 1.5;
            has_landed |= height < 0.0;
            assert!(!has_landed || height < 0.04 * fall, "{mass} rose {height}");
        }
        assert_near(position(&world, ids[1]).y, 1.5, 0.1);
    }
}

/// At 2/3 of its speed for a disc, and 5/7 for a sphere.
#[test]
fn a_sliding_ball_ends_up_rolling() {
    let rolling = 3.0 * RIM_GAIN / (1.0 + RIM_GAIN);
    let mut world = with_floor();
    let id = world
        .add(
            ball(0.0, 0.5)
                .with_friction(0.5)
                .with_velocity(at(3.0, 0.0)),
        )
        .unwrap();
    run(&mut world, 6);
    assert_near(velocity(&world, id).x, 3.0 - 0.5 * 10.0 * 0.1, 0.02);
    run(&mut world, 114);
    assert_near(velocity(&world, id).x, rolling, 0.002);
    assert_near(spin_rate(world.body(id).unwrap()), -2.0 * rolling, 0.004);
}

#[test]
fn only_a_creeping_ball_meets_rolling_resistance() {
    for (speed, friction, after) in [(0.1, 0.5, 0.06), (0.1, 0.0, 0.1), (0.3, 0.5, 0.3)] {
        let mut world = with_floor();
        let body = ball(0.0, 0.5)
            .with_friction(friction)
            .with_velocity(at(speed, 0.0));
        let id = world.add(body.with_spin(spin(-2.0 * speed))).unwrap();
        run(&mut world, 120);
        assert_near(velocity(&world, id).x, after, 0.001);
    }
}

#[test]
fn a_seam_makes_no_bump() {
    for (speed, restitution, friction) in [
        (5.0, 0.0, 0.0),
        (5.0, 0.9, 0.5),
        (0.7, 0.0, 0.5),
        (9.0, 1.0, 0.0),
        (300.0, 1.0, 0.0),
    ] {
        for slope in [0.0, 0.25] {
            let point = |x: f32| at(x, -slope * x);
            let [mut whole, mut jointed] = [(); 2].map(|()| World::default());
            whole
                .add_shape(segment(point(-400.0), point(400.0)))
                .unwrap();
            for ends in [-400.0, -1.75, -1.5, 0.0, 2.0, 100.0, 400.0].windows(2) {
                jointed
                    .add_shape(segment(point(ends[0]), point(ends[1])))
                    .unwrap();
            }
            let along = point(1.0).normalize_or_zero();
            let start = point(-2.0) + perp(along) * 0.5;
            let body = ball(start.x, start.y)
                .with_velocity(along * speed)
                .with_restitution(restitution)
                .with_friction(friction);
            let ids = [whole.add(body).unwrap(), jointed.add(body).unwrap()];
            for _ in 0..60 {
                run(&mut whole, 1);
                run(&mut jointed, 1);
                let apart = (position(&whole, ids[0]) - position(&jointed, ids[1])).length();
                assert!(
                    apart < 0.001,
                    "{apart} apart at speed {speed} on slope {slope}"
                );
            }
        }
    }
}

#[test]
fn a_jar_settles_alike_at_any_scale() {
    let height = settle(jar(1.0, 0), 1.0);
    for scale in [0.002, 100.0] {
        assert_near(settle(jar(scale, 0), scale), height, 0.02 * height);
    }
}

#[test]
fn damping_decays_velocity_and_spin_at_their_rates() {
    let mut world = weightless();
    change(&mut world, |settings| {
        (settings.linear_damping, settings.angular_damping) = (1.0, 2.0)
    });
    let id = world
        .add(
            ball(0.0, 0.0)
                .with_velocity(at(10.0, 0.0))
                .with_spin(spin(10.0)),
        )
        .unwrap();
    run(&mut world, 60);
    assert_near(velocity(&world, id).x, 3.68, 0.05);
    assert_near(spin_rate(world.body(id).unwrap()), 1.35, 0.05);
}

#[test]
fn more_substeps_or_iterations_sink_less() {
    let lowest_top = |substeps, iterations| {
        let mut world = with_floor();
        change(&mut world, |settings| {
            (settings.substeps, settings.iterations) = (substeps, iterations)
        });
        let top = add_all(&mut world, (0..30).map(|k| ball(0.0, 0.5 + k as f32)))[29];
        (0..60).fold(f32::MAX, |lowest, _| {
            run(&mut world, 1);
            lowest.min(position(&world, top).y)
        })
    };
    assert!(lowest_top(2, 1) < lowest_top(4, 1) && lowest_top(4, 1) < lowest_top(8, 1));
    assert!(lowest_top(4, 1) < lowest_top(4, 4));
}

#[test]
fn a_giant_keeps_every_contact() {
    let mut world = weightless();
    world.add(Body::new(at(0.0, 0.0), 100.0)).unwrap();
    let around = (0..500)
        .map(|k| (k as f32 * std::f32::consts::TAU / 500.0).sin_cos())
        .map(|(y, x)| at(x, y));
    let ids = add_all(
        &mut world,
        around.map(|out| Body::new(out * 100.5, 0.5).with_velocity(-out)),
    );
    assert_eq!(world.step(DT).unwrap().contacts, 500);
    assert!(ids.iter().all(|&id| velocity(&world, id).length() < 0.01));
}

#[test]
fn a_gas_keeps_its_energy_and_its_distance() {
    let mut world = gas(50, 5.0);
    let energy = world.kinetic_energy();
    run(&mut world, 300);
    assert_near((world.kinetic_energy() / energy) as f32, 1.0, 1e-4);
    let deep = overlaps(&world)
        .into_iter()
        .filter(|&depth| depth > 0.14)
        .count();
    assert!(deep <= 2 * LAYERS, "{deep} deep overlaps");
}

fn settling_box(seed: u64) -> World {
    let (mut world, mut random) = (World::default(), Random::new(seed));
    world.add_shape(room(size(12.0, 100.0))).unwrap();
    for mut body in lattice(&mut random, 300, 9, 0.0) {
        body.radius = random.between(0.35, 0.5);
        world.add(body.with_density(1.0)).unwrap();
    }
    world
}

#[test]
fn a_short_step_leaves_a_pile_at_rest() {
    for short in [1e-4, 1.0 / 600.0, 1.0 / 200.0] {
        let mut world = settling_box(1);
        change(&mut world, |settings| settings.sleep = false);
        run(&mut world, 900);
        world.step(short).unwrap();
        for _ in 0..60 {
            run(&mut world, 1);
            assert!(world.bodies().all(|(_, body)| body.velocity.length() < 0.1));
        }
    }
}

#[test]
fn a_pile_falls_asleep_under_uneven_steps() {
    for seed in 0..4 / LAYERS as u64 {
        let (mut world, mut random) = (settling_box(seed), Random::new(seed));
        while world
            .step(random.between(1.0 / 144.0, 1.0 / 30.0))
            .unwrap()
            .awake
            > 0
        {
            assert!(world.steps() < 1500, "seed {seed}");
        }
    }
}

#[test]
fn lastingly_shorter_steps_stiffen_the_contacts() {
    let mut world = with_floor();
    change(&mut world, |settings| settings.sleep = false);
    let top = add_all(&mut world, (0..30).map(|k| ball(0.0, 0.5 + k as f32)))[29];
    let sags = [DT, DT / 4.0].map(|dt| {
        (0..900).for_each(|_| assert_eq!(world.step(dt).unwrap().awake, 30));
        29.5 - position(&world, top).y
    });
    assert_near(sags[0] / sags[1], 16.0, 2.0);
}

#[test]
fn a_ball_in_a_half_pipe_gains_no_energy() {
    for (segments, friction) in [(256, 0.5), (512, 0.5), (64, 0.5), (512, 0.0)] {
        let mut world = World::default();
        let on_circle =
            |angle: f32, radius: f32| at(radius * angle.sin(), 10.0 - radius * angle.cos());
        let angles =
            (0..=segments).map(|k| (k as f32 / segments as f32 - 0.5) * std::f32::consts::PI);
        world
            .add_shape(chain(angles.map(|angle| on_circle(angle, 10.0))))
            .unwrap();
        let start = on_circle(std::f32::consts::FRAC_PI_4, 9.495);
        world
            .add(Body::new(start, 0.5).with_friction(friction))
            .unwrap();
        let first = energy(&world);
        for _ in 0..300 * 60 {
            run(&mut world, 1);
            let share = energy(&world) / first;
            assert!(
                share <= 1.01,
                "{share} at step {} on {segments}",
                world.steps()
            );
        }
    }
}

#[test]
fn a_body_on_a_spring_keeps_its_amplitude() {
    let mut world = weightless();
    let id = world.add(ball(1.0, 0.0)).unwrap();
    let mut latest = 0.0_f32;
    for step in 0..600 {
        world
            .apply_force(id, position(&world, id) * -100.0)
            .unwrap();
        run(&mut world, 1);
        latest = if step > 500 {
            latest.max(position(&world, id).x)
        } else {
            0.0
        };
    }
    assert_near(latest, 1.0, 0.05);
}
