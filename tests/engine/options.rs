//! What can be set for each body: damping, gravity, a top speed, rotation and the rules of a contact.

use marbles::{Combine, Kind, Solver};

use super::space::*;
use super::worlds::*;

const SOLVERS: [Solver; 2] = [Solver::Substep, Solver::SinglePass];

#[test]
fn a_bodys_damping_adds_to_the_worlds() {
    let mut world = weightless();
    change(&mut world, |settings| settings.linear_damping = 0.5);
    let moving = |y| {
        ball(0.0, y)
            .with_velocity(at(8.0, 0.0))
            .with_spin(spin(8.0))
    };
    let ids = add_all(
        &mut world,
        [
            moving(0.0),
            moving(5.0)
                .with_linear_damping(1.0)
                .with_angular_damping(2.0),
        ],
    );
    run(&mut world, 60);
    for (id, linear, angular) in [(ids[0], 0.5, 0.0), (ids[1], 1.5, 2.0)] {
        assert_near(velocity(&world, id).x, 8.0 * f32::exp(-linear), 0.05);
        assert_near(
            spin_rate(world.body(id).unwrap()),
            8.0 * f32::exp(-angular),
            0.05,
        );
    }
}

#[test]
fn gravity_scales_and_a_steady_force_adds_to_it() {
    for solver in SOLVERS {
        let mut world = World::new(Settings::default().with_solver(solver)).unwrap();
        let balloon = ball(0.0, 0.0).with_gravity_scale(-0.5);
        let blown = ball(9.0, 0.0)
            .with_mass(2.0)
            .with_steady_force(at(6.0, 20.0));
        let ids = add_all(
            &mut world,
            [
                balloon,
                blown,
                balloon.with_kind(Kind::Kinematic).with_layers(0, 0),
            ],
        );
        run(&mut world, 60);
        for (&id, expected) in ids.iter().zip([at(0.0, 5.0), at(3.0, 0.0), Vector::ZERO]) {
            assert!(
                (velocity(&world, id) - expected).length() < 1e-3,
                "{solver}"
            );
        }
    }
}

#[test]
fn an_elastic_ball_keeps_its_height_at_any_gravity_scale() {
    for scale in [0.3, 2.0] {
        let mut world = with_floor();
        let id = world
            .add(elastic(ball(0.0, 4.0)).with_gravity_scale(scale))
            .unwrap();
        run(&mut world, 1200);
        let energy =
            10.0 * scale * position(&world, id).y + 0.5 * velocity(&world, id).length_squared();
        assert_near(energy / (40.0 * scale), 1.0, 0.01);
    }
}

#[test]
fn a_steady_force_presses_a_crowd_to_sleep_but_never_stops_a_free_body() {
    let mut world = weightless();
    world.add_shape(room(size(10.0, 5.0))).unwrap();
    let crowd = lattice(&mut super::random::Random::new(1), 20, 5, 0.0).into_iter();
    add_all(
        &mut world,
        crowd.map(|body| body.with_steady_force(at(5.0 * body.mass, 0.0))),
    );
    run_until_asleep(&mut world, 30);
    assert!(world.bodies().all(|(_, body)| body.position.x > 5.0));

    let mut world = weightless();
    let id = world
        .add(ball(0.0, 0.0).with_steady_force(at(0.001, 0.0)))
        .unwrap();
    run(&mut world, 600);
    assert_near(velocity(&world, id).x, 0.01, 1e-4);
}

#[test]
fn a_body_never_ends_a_step_above_its_top_speed() {
    for solver in SOLVERS {
        let mut world = World::new(Settings::default().with_solver(solver)).unwrap();
        let id = world
            .add(elastic(ball(0.0, 0.0)).with_max_speed(3.0))
            .unwrap();
        run(&mut world, 60);
        let before = position(&world, id);
        run(&mut world, 60);
        assert_near(before.y - position(&world, id).y, 3.0, 0.001);
        let place = position(&world, id);
        world
            .add(elastic(ball(place.x - 1.5, place.y)).with_velocity(at(20.0, -3.0)))
            .unwrap();
        for _ in 0..20 {
            run(&mut world, 1);
            assert!(velocity(&world, id).length() < 3.0001, "{solver}");
        }
        assert!(velocity(&world, id).x > 1.0);
    }
}

#[test]
fn a_fixed_body_slides_to_a_stop_and_holds_on_a_slope() {
    let block = |x, y| {
        ball(x, y)
            .with_friction(0.5)
            .with_fixed_rotation(true)
            .with_spin(spin(9.0))
    };
    let mut world = with_floor();
    let id = world
        .add(block(0.0, 0.5).with_velocity(at(5.0, 0.0)))
        .unwrap();
    world.set_spin(id, spin(3.0)).unwrap();
    run_until_asleep(&mut world, 3);
    // v² / (2 μ g)
    assert_near(position(&world, id).x, 2.5, 0.1);
    assert_eq!(world.body(id).unwrap().angle, ball(0.0, 0.0).angle);

    let mut world = World::default();
    world
        .add_shape(segment(at(-10.0, -3.0), at(10.0, 3.0)))
        .unwrap();
    let id = world.add(block(0.0, 0.53)).unwrap();
    run_until_asleep(&mut world, 3);
    assert_near(position(&world, id).x, 0.0, 0.02);
}

#[test]
fn a_fixed_body_takes_no_spin_from_a_bounce() {
    let mut world = weightless();
    let rough = |x, y| ball(x, y).with_friction(1.0).with_restitution(1.0);
    let ids = add_all(
        &mut world,
        [
            rough(0.0, 0.0).with_fixed_rotation(true),
            rough(-3.0, 0.5).with_velocity(at(9.0, 0.0)),
        ],
    );
    let before = energy(&world);
    run(&mut world, 30);
    let spins = [0, 1].map(|k| spin_rate(world.body(ids[k]).unwrap()));
    assert!(spins[0] == 0.0 && spins[1].abs() > 1.0 && energy(&world) < before);
}

#[test]
fn a_torque_acts_for_one_step_and_wakes() {
    let mut world = weightless();
    let id = world.add(ball(0.0, 0.0).with_mass(4.0)).unwrap();
    run_until_asleep(&mut world, 1);
    for _ in 0..2 {
        world.apply_torque(id, spin(30.0)).unwrap();
    }
    run(&mut world, 3);
    assert_near(spin_rate(world.body(id).unwrap()), RIM_GAIN, 1e-5);
    world.set_spin(id, spin(-1.0)).unwrap();
    assert_eq!(spin_rate(world.body(id).unwrap()), -1.0);
    refused(&mut world, |world| world.apply_torque(id, spin(f32::NAN)));
    refused(&mut world, |world| {
        world.add(ball(0.0, 0.0).with_max_speed(-1.0))
    });
}

#[test]
fn a_torque_turns_the_body_as_it_is_at_the_step() {
    let mut world = weightless();
    let id = world.add(ball(0.0, 0.0).with_mass(4.0)).unwrap();
    world.apply_torque(id, spin(60.0)).unwrap();
    world.set_radius(id, 1.0).unwrap();
    run(&mut world, 1);
    assert_near(spin_rate(world.body(id).unwrap()), RIM_GAIN / 4.0, 1e-5);
}

#[test]
fn the_later_rule_of_two_gives_the_restitution() {
    for (rule, expected) in [
        (Combine::Min, 0.2),
        (Combine::Average, 0.5),
        (Combine::Multiply, 0.16),
        (Combine::Max, 0.8),
    ] {
        for (solver, kind) in SOLVERS.into_iter().flat_map(|solver| {
            [None, Some(Kind::Static), Some(Kind::Dynamic)].map(|kind| (solver, kind))
        }) {
            let mut world = weightless();
            change(&mut world, |settings| settings.solver = solver);
            let bumper = ball(0.0, -0.5)
                .with_mass(1e6)
                .with_restitution(0.8)
                .with_restitution_rule(rule);
            match kind {
                Some(kind) => drop(world.add(bumper.with_kind(kind)).unwrap()),
                None => drop(
                    world
                        .add_shape(
                            Shape::floor(0.0)
                                .with_restitution(0.8)
                                .with_restitution_rule(rule),
                        )
                        .unwrap(),
                ),
            }
            let id = world
                .add(
                    ball(0.0, 2.0)
                        .with_restitution(0.2)
                        .with_velocity(at(0.0, -10.0)),
                )
                .unwrap();
            run(&mut world, 20);
            assert_near(velocity(&world, id).y, 10.0 * expected, 0.01);
        }
    }
}

#[test]
fn a_rough_surface_can_grip_a_smooth_ball() {
    let mut world = World::default();
    world
        .add_shape(Shape::floor(0.0).with_friction_rule(Combine::Max))
        .unwrap();
    let id = world
        .add(ball(0.0, 0.5).with_velocity(at(3.0, 0.0)))
        .unwrap();
    run(&mut world, 60);
    assert_near(
        velocity(&world, id).x,
        3.0 * RIM_GAIN / (1.0 + RIM_GAIN),
        0.03,
    );
}

#[test]
fn one_bodys_options_leave_the_others_bits_alone() {
    let outcome = |change: fn(Body) -> Body| {
        let mut world = medley(1, 300 / LAYERS, 30);
        let id = world.add(change(ball(5.0, 30.0))).unwrap();
        world.remove(id).unwrap();
        run(&mut world, 60);
        world.snapshot().to_bytes()
    };
    let unusual = |body: Body| {
        let body = body
            .with_gravity_scale(2.0)
            .with_steady_force(at(1.0, 0.0))
            .with_max_speed(1.0);
        let body = body
            .with_linear_damping(1.0)
            .with_angular_damping(1.0)
            .with_fixed_rotation(true);
        body.with_event_mask(0).with_friction_rule(Combine::Max)
    };
    assert!(outcome(|body| body) == outcome(unusual));
}
