//! Level geometry in the step: outlines, edits at run time, and cost.

use marbles::{Body, Shape, Solver, Vec2};

use crate::random::Random;
use crate::stage::{SOLVERS, assert_near, position, run, side_view, top_down};

#[test]
fn a_polygon_is_closed_and_a_chain_is_open() {
    let corners = [[2.0, 0.0], [2.0, 4.0], [-2.0, 4.0], [-2.0, 0.0]];
    for solver in SOLVERS {
        let [in_polygon, in_chain] =
            [Shape::polygon(corners), Shape::chain(corners)].map(|shape| {
                let mut world = side_view(solver);
                world.add_shape(shape).unwrap();
                let [inside, on_top] =
                    [2.0, 6.0].map(|y| world.add(Body::new([0.0, y], 0.5)).unwrap());
                run(&mut world, 120);
                assert_near(position(&world, on_top), [0.0, 4.5], 0.02);
                position(&world, inside)
            });
        assert_near(in_polygon, [0.0, 0.5], 0.02);
        assert!(in_chain.y < -10.0);
    }
}

#[test]
fn a_removed_shelf_drops_its_sleepers_and_a_new_one_catches_them() {
    for solver in SOLVERS {
        let mut world = side_view(solver);
        let shelf = |x: f32, y: f32| Shape::segment([x - 2.0, y], [x + 2.0, y]);
        let [near_shelf, _] = [0.0, 10.0].map(|x| world.add_shape(shelf(x, 5.0)).unwrap());
        let [lower, upper, distant] =
            [[0.0, 5.5], [0.0, 6.5], [10.0, 5.5]].map(|at| world.add(Body::new(at, 0.5)).unwrap());
        run(&mut world, 120);
        world.remove_shape(near_shelf).unwrap();
        world.add_shape(shelf(0.0, 3.0)).unwrap();
        run(&mut world, 2);
        assert_eq!(world.is_asleep(distant).unwrap(), solver == Solver::Substep);
        run(&mut world, 120);
        assert_near(position(&world, lower), [0.0, 3.5], 0.05);
        assert_near(position(&world, upper), [0.0, 4.5], 0.08);
        assert!(world.remove_shape(near_shelf).is_err());
    }
}

#[test]
fn a_wall_built_into_a_sleeper_moves_it_aside() {
    for solver in SOLVERS {
        let mut world = top_down(solver);
        let ball = world.add(Body::new([0.2, 0.0], 0.5)).unwrap();
        run(&mut world, 120);
        world
            .add_shape(Shape::segment([0.0, -5.0], [0.0, 5.0]))
            .unwrap();
        run(&mut world, 60);
        assert_near(position(&world, ball), [0.5, 0.0], 0.03);
    }
}

#[test]
fn fast_balls_stay_inside_a_spiky_polygon() {
    for seed in 0..10 {
        let (mut world, mut random) = (top_down(Solver::Substep), Random::new(seed));
        let corner = |i: usize| {
            let angle = std::f32::consts::TAU * i as f32 / 24.0;
            Vec2::new(angle.cos(), angle.sin()) * random.between(6.0, 16.0)
        };
        let corners: Vec<Vec2> = (0..24).map(corner).collect();
        world.add_shape(Shape::polygon(corners.clone())).unwrap();
        for i in 0..49 {
            let ball = Body::new(
                [(i % 7) as f32 - 3.0, (i / 7) as f32 - 3.0],
                random.between(0.05, 0.45),
            );
            world
                .add(
                    ball.with_velocity(random.point([10.0, 100.0, 2000.0][i % 3]))
                        .with_restitution(0.9),
                )
                .unwrap();
        }
        run(&mut world, 200);
        for (_, Body { position, .. }) in world.bodies() {
            let mut edges = (0..24).map(|i| (corners[i], corners[(i + 1) % 24]));
            let inside = edges.any(|(a, b)| {
                a.cross(position) >= 0.0
                    && position.cross(b) >= 0.0
                    && (b - a).cross(position - a) > 0.0
            });
            assert!(inside, "seed {seed}: {position:?}");
        }
    }
}

#[test]
fn a_step_costs_what_the_nearby_segments_cost() {
    for solver in SOLVERS {
        let [(near, near_bodies), (vast, vast_bodies)] = [100, 50_000].map(|half: i32| {
            let mut world = side_view(solver);
            world
                .add_shape(Shape::chain(
                    (-half..=half).map(|x| [x as f32, 0.2 * (x % 3).abs() as f32]),
                ))
                .unwrap();
            for i in 0..100 {
                world
                    .add(Body::new(
                        [1.2 * (i % 50) as f32 - 30.0, 1.0 + 1.2 * (i / 50) as f32],
                        0.5,
                    ))
                    .unwrap();
            }
            (run(&mut world, 40), world.bodies().collect::<Vec<_>>())
        });
        assert!(
            near.contacts >= 50 && near_bodies == vast_bodies,
            "{solver:?}"
        );
        assert!(
            vast.tests <= 2 * near.tests,
            "{} tests against {}",
            vast.tests,
            near.tests
        );
    }
}

#[test]
fn bodies_far_apart_do_not_pay_for_the_segments_between_them() {
    for solver in SOLVERS {
        let mut world = side_view(solver);
        for i in 0..100_000 {
            let corner = Vec2::new(4.0 * (i % 400) as f32, 4.0 * (i / 400) as f32);
            world
                .add_shape(Shape::segment(corner, corner + Vec2::new(2.0, 0.0)))
                .unwrap();
        }
        for i in 0..100 {
            world
                .add(Body::new(
                    [160.0 * (i % 10) as f32 + 1.0, 100.0 * (i / 10) as f32 + 0.5],
                    0.5,
                ))
                .unwrap();
        }
        let report = run(&mut world, 5);
        assert!(
            report.contacts == 100 && report.tests < 100 * 200,
            "{solver:?}: {report:?}"
        );
    }
}
