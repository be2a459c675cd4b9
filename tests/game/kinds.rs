//! What each kind of body does in a step, and what it costs.

use marbles::{Body, BodyId, Kind, Shape, Solver, Vec2, World};

use crate::random::Random;
use crate::stage::{
    DT, SOLVERS, add_pit, assert_near, motion_bits, position, run, side_view, top_down,
};

fn ball(at: impl Into<Vec2>, kind: Kind) -> Body {
    Body::new(at, 0.5).with_kind(kind)
}

#[test]
fn a_static_body_holds_a_load_and_never_moves() {
    for solver in SOLVERS {
        let mut world = side_view(solver);
        let post = world.add(ball([0.0, 0.0], Kind::Static)).unwrap();
        let load = world
            .add(ball([0.0, 3.0], Kind::Dynamic).with_mass(1e4))
            .unwrap();
        run(&mut world, 120);
        assert_eq!(position(&world, post), Vec2::ZERO);
        assert_near(position(&world, load), [0.0, 1.0], 0.03);
    }
}

#[test]
fn distant_static_bodies_add_no_work() {
    for solver in SOLVERS {
        let [few, many] = [100, 100_000].map(|posts| {
            let mut world = side_view(solver);
            add_pit(&mut world, 100, 0);
            for i in 0..posts {
                // They overlap each other, which is no pair.
                world
                    .add(ball(
                        [20.0 + 0.9 * (i % 300) as f32, 0.9 * (i / 300) as f32],
                        Kind::Static,
                    ))
                    .unwrap();
            }
            run(&mut world, 30)
        });
        assert_eq!(
            (many.awake, many.pairs, many.contacts),
            (100, few.pairs, few.contacts)
        );
        assert!(
            many.tests <= 2 * few.tests,
            "{} tests against {}",
            many.tests,
            few.tests
        );
    }
}

#[test]
fn a_kinematic_body_keeps_its_course_through_everything() {
    for solver in SOLVERS {
        let plough = ball([-3.0, 1.0], Kind::Kinematic).with_velocity([3.0, 0.1]);
        let (mut alone, mut crowded) = (side_view(solver), side_view(solver));
        let [lone, busy] = [&mut alone, &mut crowded].map(|world| world.add(plough).unwrap());
        add_pit(&mut crowded, 100, 1);
        crowded.add(ball([4.0, 1.0], Kind::Static)).unwrap();
        crowded
            .add(ball([9.0, 1.5], Kind::Kinematic).with_velocity([-1.0, 0.0]))
            .unwrap();
        crowded
            .add(
                ball([3.0, 30.0], Kind::Dynamic)
                    .with_mass(1e6)
                    .with_velocity([0.0, -200.0]),
            )
            .unwrap();
        for _ in 0..360 {
            alone.step(DT).unwrap();
            crowded.step(DT).unwrap();
            assert_near(position(&crowded, busy), position(&alone, lone), 1e-4);
            assert_eq!(crowded.body(busy).unwrap().velocity, plough.velocity);
        }
        assert_near(position(&crowded, busy), [15.0, 1.6], 1e-3);
    }
}

#[test]
fn a_kinematic_body_pushes_any_mass_even_asleep() {
    for solver in SOLVERS {
        for (kind, mass) in [
            (Kind::Dynamic, 1e-3),
            (Kind::Dynamic, 1e6),
            (Kind::OneWay, 1.0),
        ] {
            let mut world = top_down(solver);
            let pusher = world
                .add(ball([-5.0, 0.0], Kind::Kinematic).with_velocity([2.0, 0.0]))
                .unwrap();
            let pushed = world.add(ball([0.0, 0.0], kind).with_mass(mass)).unwrap();
            run(&mut world, 240);
            assert_near(position(&world, pusher), [3.0, 0.0], 1e-3);
            assert_near(position(&world, pushed), [4.0, 0.0], 0.05);
        }
    }
}

#[test]
fn a_kinematic_body_carries_a_load_at_any_speed_and_after_a_rest() {
    for velocity in [[0.0, 1.0], [1.0, 0.0], [0.0, -0.5], [0.01, 0.01]].map(Vec2::from) {
        let mut world = side_view(Solver::Substep);
        let cradle = [-0.6, 0.6].map(|x| world.add(ball([x, 0.0], Kind::Kinematic)).unwrap());
        let load = world.add(ball([0.0, 0.8], Kind::Dynamic)).unwrap();
        run(&mut world, 120);
        assert!(world.is_asleep(load).unwrap());
        cradle
            .iter()
            .for_each(|&id| world.set_velocity(id, velocity).unwrap());
        run(&mut world, 600);
        assert_near(
            position(&world, cradle[0]),
            Vec2::new(-0.6, 0.0) + velocity * 10.0,
            1e-3,
        );
        assert_near(
            position(&world, load),
            Vec2::new(0.0, 0.8) + velocity * 10.0,
            0.02,
        );
    }
}

#[test]
fn a_spinning_kinematic_body_carries_by_friction() {
    let mut world = side_view(Solver::Substep);
    world
        .add(
            Body::new([0.0, -100.0], 100.0)
                .with_kind(Kind::Kinematic)
                .with_spin(-0.03),
        )
        .unwrap();
    let load = world.add(ball([0.0, 0.5], Kind::Dynamic)).unwrap();
    run(&mut world, 30);
    // On a belt at speed 3, a disc rolls along at 1.
    assert_near(world.body(load).unwrap().velocity, [1.0, 0.0], 0.05);
}

#[test]
fn a_kinematic_body_cannot_press_a_ball_through_a_wall() {
    let mut world = top_down(Solver::Substep);
    world
        .add_shape(Shape::segment([2.0, -50.0], [2.0, 50.0]))
        .unwrap();
    world
        .add(
            Body::new([-2.0, 0.0], 2.0)
                .with_kind(Kind::Kinematic)
                .with_velocity([1.0, 0.0]),
        )
        .unwrap();
    let pressed = world.add(ball([1.0, 0.0], Kind::Dynamic)).unwrap();
    for _ in 0..180 {
        world.step(DT).unwrap();
        assert!(position(&world, pressed).x < 2.0);
    }
}

#[test]
fn a_one_way_body_is_stopped_by_the_level_and_each_other_kind() {
    for solver in SOLVERS {
        for support in [
            None,
            Some(Kind::Static),
            Some(Kind::Kinematic),
            Some(Kind::Dynamic),
        ] {
            let mut world = side_view(solver);
            world
                .add_shape(Shape::segment([-5.0, 0.0], [5.0, 0.0]))
                .unwrap();
            let below = support.map(|kind| world.add(ball([0.0, 0.5], kind)).unwrap());
            let spark = world
                .add(ball([0.0, 3.0], Kind::OneWay).with_mass(1e6))
                .unwrap();
            run(&mut world, 180);
            assert_near(
                position(&world, spark),
                [0.0, if below.is_some() { 1.5 } else { 0.5 }],
                0.04,
            );
        }
    }
}

#[test]
fn one_way_bodies_pass_through_each_other() {
    for solver in SOLVERS {
        let mut world = top_down(solver);
        let sparks = [-1.0, 1.0].map(|side| {
            world
                .add(ball([3.0 * side, 0.0], Kind::OneWay).with_velocity([-6.0 * side, 0.0]))
                .unwrap()
        });
        run(&mut world, 60);
        assert_near(position(&world, sparks[0]), [3.0, 0.0], 1e-3);
    }
}

#[test]
fn a_one_way_body_falls_when_the_sleeper_under_it_leaves() {
    let mut world = side_view(Solver::Substep);
    world.add_shape(Shape::floor(0.0)).unwrap();
    let below = world.add(ball([0.0, 0.5], Kind::Dynamic)).unwrap();
    let spark = world.add(ball([0.0, 1.5], Kind::OneWay)).unwrap();
    run(&mut world, 180);
    assert_eq!(world.awake_count(), 0);
    world.set_velocity(below, [20.0, 0.0]).unwrap();
    run(&mut world, 120);
    assert!(position(&world, spark).y < 0.52);
}

/// A pit that settles, sleeps, is stirred and sleeps again, with or without `extra` bodies
/// coming and going. Returns the state of the ordinary bodies after each step.
fn paths(solver: Solver, seed: u64, extra: Option<fn(Body) -> Body>) -> Vec<Vec<([u32; 6], bool)>> {
    let (mut world, mut random) = (side_view(solver), Random::new(seed));
    let mut extras: Vec<BodyId> = Vec::new();
    let mut churn = |world: &mut World, count: usize| {
        let Some(extra) = extra else { return };
        for _ in 0..count {
            let speed = [0.0, 5.0, 300.0][random.below(3)];
            let body = Body::new(
                Vec2::new(6.0, 6.0) + random.point(5.0),
                random.between(0.05, 1.0),
            );
            extras.push(
                world
                    .add(extra(
                        body.with_velocity(random.point(speed))
                            .with_restitution(0.5),
                    ))
                    .unwrap(),
            );
        }
        for _ in 0..count / 2 {
            world
                .remove(extras.swap_remove(random.below(extras.len())))
                .unwrap();
        }
        world
            .set_position(extras[0], Vec2::new(6.0, 3.0) + random.point(2.0))
            .unwrap();
    };
    churn(&mut world, 40);
    let mut bodies = add_pit(&mut world, 80, seed);
    world
        .add_shape(Shape::chain([[0.0, 14.0], [5.0, 12.0], [7.0, 12.5]]))
        .unwrap();
    bodies.push(world.add(ball([6.0, 0.2], Kind::Static)).unwrap());
    let paddle = world.add(ball([-1.0, 2.0], Kind::Kinematic)).unwrap();
    let step = |step: usize| {
        if step.is_multiple_of(37) {
            churn(&mut world, 10);
        }
        match step {
            700 => world.set_velocity(paddle, [8.0, 0.0]).unwrap(),
            720 => bodies.push(
                world
                    .add(ball([3.0, 20.0], Kind::Dynamic).with_velocity([20.0, -150.0]))
                    .unwrap(),
            ),
            740 => _ = world.remove(bodies.remove(3)).unwrap(),
            _ => {}
        }
        world.step(DT).unwrap();
        bodies.iter().map(|&id| motion_bits(&world, id)).collect()
    };
    (0..1000).map(step).collect()
}

fn assert_no_effect(extra: fn(Body) -> Body) {
    for solver in SOLVERS {
        for seed in 0..3 {
            let (without, with) = (paths(solver, seed, None), paths(solver, seed, Some(extra)));
            let first_difference = without.iter().zip(&with).position(|(a, b)| a != b);
            assert_eq!(first_difference, None, "{solver:?}, seed {seed}");
            let asleep = |step: usize| without[step][0].1;
            assert!(solver == Solver::SinglePass || (asleep(699) && !asleep(760)));
        }
    }
}

#[test]
fn one_way_bodies_leave_every_other_path_the_same() {
    assert_no_effect(|body| body.with_kind(Kind::OneWay));
}

#[test]
fn sensors_leave_every_other_path_the_same() {
    assert_no_effect(|body| body.with_kind(Kind::Kinematic).with_sensor(true));
}

#[test]
fn a_body_can_change_its_kind() {
    for solver in SOLVERS {
        let mut world = side_view(solver);
        world.add_shape(Shape::floor(0.0)).unwrap();
        let id = world
            .add(ball([0.0, 5.0], Kind::Static).with_user(42))
            .unwrap();
        run(&mut world, 60);
        world
            .set_body(id, world.body(id).unwrap().with_kind(Kind::Dynamic))
            .unwrap();
        run(&mut world, 120);
        assert_near(position(&world, id), [0.0, 0.5], 0.02);
        assert_eq!(world.body(id).unwrap().user, 42);
    }
}

#[test]
fn a_storm_of_one_way_bodies_leaves_a_large_world_the_same() {
    let [calm, stormy] = [0, 5000].map(|sparks| {
        let (mut world, mut random) = (side_view(Solver::Substep), Random::new(9));
        world
            .add_shape(Shape::container([0.0, 0.0], [120.0, 60.0]))
            .unwrap();
        let place =
            |i: usize| Vec2::new(1.0 + 1.1 * (i % 100) as f32, 1.0 + 1.1 * (i / 100) as f32);
        let mut add = |i: usize| {
            world
                .add(Body::new(place(i) + random.point(0.04), 0.5).with_restitution(0.4))
                .unwrap()
        };
        let balls: Vec<_> = (0..3000).map(&mut add).collect();
        for _ in 0..100 {
            for _ in 0..sparks / 100 {
                let spark = Body::new(Vec2::new(60.0, 30.0) + random.point(28.0), 0.1)
                    .with_kind(Kind::OneWay);
                world.add(spark.with_velocity(random.point(40.0))).unwrap();
            }
            world.step(DT).unwrap();
        }
        balls
            .iter()
            .map(|&id| motion_bits(&world, id))
            .collect::<Vec<_>>()
    });
    assert!(calm == stormy);
}

#[test]
fn the_columns_hold_velocities_users_and_the_positions_before_the_step() {
    for solver in SOLVERS {
        let mut world = side_view(solver);
        for (id, user) in crate::stage::add_pit(&mut world, 50, 1)
            .into_iter()
            .zip(1..)
        {
            world
                .set_body(id, world.body(id).unwrap().with_user(user))
                .unwrap();
        }
        for _ in 0..30 {
            let before: Vec<_> = world.bodies().map(|(_, body)| body.position).collect();
            run(&mut world, 1);
            let all = world.circles();
            for (row, &id) in all.ids.iter().enumerate() {
                let (body, pick) = (world.body(id).unwrap(), |[x, y]: [&[f32]; 2]| {
                    Vec2::new(x[row], y[row])
                });
                assert_eq!(
                    (pick(all.previous), pick(all.velocity), all.user[row]),
                    (before[id.index()], body.velocity, body.user)
                );
            }
        }
    }
}

#[test]
fn a_body_that_is_made_static_is_drawn_where_it_stopped() {
    for solver in SOLVERS {
        let mut world = side_view(solver);
        let id = world.add(Body::new([0.0, 50.0], 0.5)).unwrap();
        run(&mut world, 10);
        let stopped = world.body(id).unwrap().with_kind(Kind::Static);
        world.set_body(id, stopped).unwrap();
        run(&mut world, 1);
        assert_eq!(world.circles().previous[1], [stopped.position.y]);
    }
}
