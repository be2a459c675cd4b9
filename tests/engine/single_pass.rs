//! The single-pass solver against its definition.

use marbles::{Kind, Solver};

use super::space::*;
use super::worlds::*;

fn single_pass(mut world: World) -> World {
    change(&mut world, |settings| settings.solver = Solver::SinglePass);
    world
}

#[test]
fn a_ball_follows_the_worked_trace() {
    let mut world = single_pass(with_floor());
    let id = world
        .add(
            ball(0.0, 0.6)
                .with_velocity(at(0.0, -3.0))
                .with_restitution(0.5),
        )
        .unwrap();
    for (y, vy) in [(0.432, 2.0), (0.532, 1.0), (0.532, 0.0)] {
        world.step(0.1).unwrap();
        assert_near(position(&world, id).y, y, 1e-6);
        assert_near(velocity(&world, id).y, vy, 1e-6);
    }
}

#[test]
fn coincident_centres_part_along_x() {
    for offset in [
        [0.0, 0.0],
        [1e-30, 0.0],
        [-1e-30, 0.0],
        [0.0, 1e-30],
        [0.0, 1e-22],
    ] {
        let mut world = single_pass(weightless());
        let ids = add_all(&mut world, [ball(0.0, 0.0), ball(offset[0], offset[1])]);
        run(&mut world, 1);
        for (id, x) in ids.into_iter().zip([-0.396, 0.396]) {
            assert_near(position(&world, id).x, x, 1e-6);
            assert_near(position(&world, id).y, 0.0, 1e-20);
            assert_eq!(velocity(&world, id), Vector::ZERO);
        }
    }
}

#[test]
fn each_pair_sees_what_the_earlier_ones_left() {
    let row = [
        ball(-0.5, 0.0).with_velocity(at(3.0, 0.0)),
        ball(0.5, 0.0),
        ball(1.5, 0.0),
    ]
    .map(|body| body.with_restitution(1.0));
    for (order, moving) in [([0, 1, 2], 2), ([2, 1, 0], 1)] {
        let mut world = single_pass(weightless());
        let ids = add_all(&mut world, order.map(|place| row[place]));
        run(&mut world, 1);
        for (id, place) in ids.into_iter().zip(order) {
            assert_eq!(
                velocity(&world, id).x,
                if place == moving { 3.0 } else { 0.0 }
            );
        }
    }
}

#[test]
fn only_the_order_of_adding_decides_the_order_of_pairs() {
    let end = |gaps: bool| {
        let mut world = single_pass(with_floor());
        let mut ids = Vec::new();
        for k in 0..200 {
            let kind = if k % 7 == 0 {
                Kind::Static
            } else {
                Kind::Dynamic
            };
            let place = k * 37 % 200;
            let body = ball(0.9 * (place % 20) as f32, 0.4 + 0.9 * (place / 20) as f32);
            let extras = if gaps && k % 50 == 3 { 5000 } else { 0 };
            let extras = add_all(&mut world, (0..extras).map(|_| body));
            ids.push(world.add(body.with_kind(kind)).unwrap());
            for extra in extras {
                world.remove(extra).unwrap();
            }
        }
        run(&mut world, 10);
        ids.iter()
            .map(|&id| position(&world, id))
            .collect::<Vec<_>>()
    };
    assert_eq!(end(true), end(false));
}

#[test]
fn a_force_acts_for_one_step() {
    let mut world = single_pass(weightless());
    let id = world.add(ball(0.0, 0.0).with_mass(2.0)).unwrap();
    world.apply_force(id, at(4.0, 0.0)).unwrap();
    world.apply_force(id, at(4.0, 0.0)).unwrap();
    world.step(0.5).unwrap();
    world.step(0.5).unwrap();
    assert_eq!((position(&world, id).x, velocity(&world, id).x), (2.0, 2.0));
}

#[test]
fn what_does_not_yield_has_no_inverse_mass() {
    for (kind, others) in [
        (Kind::Static, Kind::Dynamic),
        (Kind::Kinematic, Kind::Dynamic),
        (Kind::Dynamic, Kind::OneWay),
    ] {
        let mut world = single_pass(weightless());
        let ids = add_all(
            &mut world,
            [
                ball(0.0, 0.0).with_kind(kind),
                ball(1.0, 0.0)
                    .with_velocity(at(-1.0, 0.0))
                    .with_kind(others),
            ],
        );
        world.step(0.11).unwrap();
        assert_eq!(
            (position(&world, ids[0]), velocity(&world, ids[0])),
            (Vector::ZERO, Vector::ZERO)
        );
        assert_near(position(&world, ids[1]).x, 0.97, 1e-6);
        assert_eq!(velocity(&world, ids[1]), Vector::ZERO);
    }
}

#[test]
fn each_wall_and_segment_turns_a_ball_back() {
    for direction in [at(1.0, 0.0), at(0.0, 1.0), at(-1.0, 0.0), at(0.0, -1.0)] {
        let across = segment(direction + perp(direction), direction - perp(direction));
        for shape in [Shape::container(vector(|_| -1.0), vector(|_| 1.0)), across] {
            let mut world = single_pass(weightless());
            world.add_shape(shape).unwrap();
            let id = world
                .add(
                    ball(0.0, 0.0)
                        .with_velocity(direction)
                        .with_restitution(0.5),
                )
                .unwrap();
            world.step(0.61).unwrap();
            assert_near(position(&world, id).dot(direction), 0.53, 1e-6);
            assert_eq!(velocity(&world, id), direction * -0.5);
        }
    }
}
