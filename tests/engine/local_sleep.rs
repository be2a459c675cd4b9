//! A disturbance wakes its neighbourhood, and a pile that partly sleeps moves as one that is awake.

use std::sync::LazyLock;

use marbles::Kind;

use super::random::Random;
use super::space::*;
use super::worlds::*;

const COLUMNS: usize = 900 / LAYERS;
const ROWS: usize = 14;
const WIDTH: f32 = 1.25 * COLUMNS as f32;

fn pour(world: &mut World, scale: f32, columns: usize) {
    let walls = room(size(1.25 * columns as f32, 60.0) * scale);
    world.add_shape(walls).unwrap();
    let bodies = lattice(&mut Random::new(1), ROWS * columns, columns, 0.0).into_iter();
    add_all(
        world,
        bodies.map(|body| Body::new(body.position * scale, body.radius * scale)),
    );
}

fn sleeping_pile() -> World {
    static ASLEEP: LazyLock<Snapshot> = LazyLock::new(|| {
        let mut world = World::default();
        pour(&mut world, 1.0, COLUMNS);
        run_until_asleep(&mut world, 30);
        world.snapshot()
    });
    let mut world = World::default();
    world.restore(&ASLEEP);
    world
}

/// What `measure` gives for the sleeping pile, and for the same kept awake.
fn asleep_and_awake(measure: impl Fn(&mut World) -> f32) -> [f32; 2] {
    [true, false].map(|sleep| {
        let mut world = sleeping_pile();
        change(&mut world, |settings| settings.sleep = sleep);
        measure(&mut world)
    })
}

fn drop_ball(world: &mut World, x: f32, scale: f32) {
    let body = Body::new(at(x, 1.25 * ROWS as f32 + 1.0) * scale, 0.5 * scale);
    world.add(body).unwrap();
}

#[test]
fn a_ball_a_second_costs_a_tenth_of_the_pile_awake() {
    let [asleep, awake] = asleep_and_awake(|world| {
        let (mut contacts, mut most) = (0, 0);
        for step in 0..240 {
            if step % 60 == 0 {
                drop_ball(world, WIDTH * (0.1 + step as f32 / 240.0), 1.0);
            }
            let report = world.step(DT).unwrap();
            (contacts, most) = (contacts + report.contacts, most.max(report.awake));
        }
        if world.settings().sleep {
            assert!(most < world.len() / 4, "{most} woke");
            run_until_asleep(world, 20);
            assert!(deepest(world) < 0.1);
        }
        contacts as f32
    });
    assert!(asleep < 0.1 * awake, "{asleep} against {awake}");
}

#[test]
fn a_pile_of_marbles_wakes_only_where_it_is_hit() {
    let (mut world, scale, columns) = (World::default(), 0.016, 200 / LAYERS);
    pour(&mut world, scale, columns);
    run_until_asleep(&mut world, 10);
    drop_ball(&mut world, 5.0, scale);
    let most = (0..30).map(|_| world.step(DT).unwrap().awake).max();
    assert!((50..world.len() / 2).contains(&most.unwrap()), "{most:?}");
    run_until_asleep(&mut world, 10);
    assert!(deepest(&world) < 0.1);
}

#[test]
fn a_pile_falls_asleep_away_from_a_spot_that_is_kept_busy() {
    let mut world = World::default();
    pour(&mut world, 1.0, COLUMNS / 3);
    for _ in 0..30 {
        drop_ball(&mut world, 3.0, 1.0);
        run(&mut world, 30);
    }
    assert!(
        (1..world.len() / 3).contains(&world.awake_count()),
        "{}",
        world.awake_count()
    );
}

#[test]
fn a_boulder_sinks_into_a_sleeping_pile() {
    for speed in [0.0, 25.0] {
        let [asleep, awake] = asleep_and_awake(|world| {
            let top = world
                .bodies()
                .map(|(_, body)| body.position.y)
                .fold(0.0, f32::max);
            let boulder = Body::new(at(0.5 * WIDTH, top + 2.3), 1.8).with_density(8.0);
            let id = world.add(boulder.with_velocity(at(0.0, -speed))).unwrap();
            run(world, 120);
            assert!(deepest(world) < 0.25);
            top + 2.3 - position(world, id).y
        });
        assert_near(asleep, awake, 0.3 + 0.15 * awake);
    }
}

#[test]
fn a_sleeping_pile_caves_in_where_it_is_dug_out() {
    let [asleep, awake] = asleep_and_awake(|world| {
        let in_tunnel = |body: &Body| (body.position - at(0.5 * WIDTH, 0.0)).length() < 5.0;
        let mut dug = 0;
        for _ in 0..12 {
            let bodies: Vec<_> = world.bodies().filter(|(_, body)| in_tunnel(body)).collect();
            dug += bodies.len();
            bodies
                .iter()
                .for_each(|&(id, _)| _ = world.remove(id).unwrap());
            run(world, 20);
        }
        dug as f32
    });
    assert_near(asleep / awake, 1.0, 0.1);
}

#[test]
fn a_plough_moves_a_sleeping_pile_as_it_does_one_awake() {
    let [asleep, awake] = asleep_and_awake(|world| {
        let plough = Body::new(at(-1.8, 3.0), 1.2).with_kind(Kind::Kinematic);
        let before = mass_weighted(world, |body| body.position.x);
        let id = world.add(plough.with_velocity(at(3.0, 0.0))).unwrap();
        run(world, 200);
        world.remove(id).unwrap();
        (mass_weighted(world, |body| body.position.x) - before) as f32
    });
    assert_near(asleep / awake, 1.0, 0.25);
}

#[test]
fn a_blow_crosses_a_long_sleeping_row() {
    for restitution in [0.0, 1.0] {
        let mut world = with_floor();
        let ball = |x: f32| ball(x, 0.5).with_restitution(restitution);
        let ids = add_all(&mut world, (0..300).map(|k| ball(k as f32)));
        run_until_asleep(&mut world, 2);
        world.add(ball(-2.0).with_velocity(at(20.0, 0.0))).unwrap();
        run(&mut world, 25);
        assert_near(
            mass_weighted(&world, |body| body.velocity.x) as f32,
            20.0,
            0.01,
        );
        if restitution == 1.0 {
            assert_near(velocity(&world, ids[299]).x, 20.0, 0.01);
        }
    }
}

#[test]
fn a_pile_that_partly_sleeps_resumes_from_its_bytes_and_survives_a_refused_step() {
    let mut world = sleeping_pile();
    drop_ball(&mut world, 20.0, 1.0);
    let mut copy = World::default();
    for _ in 0..4 {
        run(&mut world, 30);
        copy.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
        change(&mut copy, |settings| settings.pair_limit = 10);
        if copy.awake_count() > 20 {
            refused(&mut copy, |copy| copy.step(DT));
        }
        copy.set_settings(*world.settings()).unwrap();
        run(&mut world, 10);
        run(&mut copy, 10);
        assert_eq!(world.hash(), copy.hash());
    }
    assert!(world.awake_count() < world.len() / 4);
}
