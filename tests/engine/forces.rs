//! Reading the forces of contacts, and those on shapes.

use marbles::{ShapeId, Solver, Target};

use super::random::Random;
use super::space::*;
use super::worlds::*;

fn weight(world: &World) -> f32 {
    10.0 * mass_weighted(world, |_| 1.0) as f32
}

fn borne(world: &World) -> Vector {
    let shapes = world.shapes().map(|(id, _)| world.shape_force(id).unwrap());
    shapes.fold(Vector::ZERO, |sum, force| sum + force)
}

#[test]
fn each_contact_of_a_stack_bears_what_is_above_it_awake_and_asleep() {
    let mut world = with_floor();
    let ids = add_all(
        &mut world,
        (0..4).map(|k| ball(0.0, 0.5 + k as f32).with_mass(1.0 + k as f32)),
    );
    for steps in [28, 200] {
        run(&mut world, steps);
        assert_eq!(world.awake_count() == 0, steps == 200);
        let contacts = world.contact_forces();
        assert_eq!(contacts.len(), 4);
        for (contact, (row, force)) in
            contacts
                .iter()
                .zip([(0, -90.0), (0, 100.0), (1, -70.0), (2, -40.0)])
        {
            assert_eq!(contact.body, ids[row]);
            assert_eq!(matches!(contact.other, Target::Shape(_)), force > 0.0);
            assert_near(contact.force.y / force, 1.0, 0.01);
            assert_near(
                contact.point.y,
                row as f32 + if force > 0.0 { 0.0 } else { 1.0 },
                0.05,
            );
        }
    }
    assert_eq!(
        reopened(&world.snapshot().to_bytes()).contact_forces(),
        world.contact_forces()
    );
    world.remove(ids[3]).unwrap();
    assert_eq!(world.contact_forces().len(), 3);
}

#[test]
fn friction_is_part_of_the_force() {
    let mut world = World::default();
    let slope = world
        .add_shape(segment(at(-9.0, -3.0), at(9.0, 3.0)))
        .unwrap();
    world
        .add(ball(0.0, 0.53).with_friction(0.9).with_fixed_rotation(true))
        .unwrap();
    run(&mut world, 120);
    assert!((world.shape_force(slope).unwrap() - at(0.0, -10.0)).length() < 0.05);
}

#[test]
fn the_level_bears_a_resting_pile_at_any_size() {
    for (scale, seed) in [(1.0, 1), (1.0, 2), (0.016, 3)] {
        let mut world = World::default();
        world.add_shape(room(size(15.0, 80.0) * scale)).unwrap();
        let bodies = lattice(&mut Random::new(seed), 240, 12, 1.0);
        add_all(
            &mut world,
            bodies
                .into_iter()
                .map(|body| Body::new(body.position * scale, body.radius * scale)),
        );
        run_until_asleep(&mut world, 40);
        assert!(
            (borne(&world) / weight(&world) - at(0.0, -1.0)).length() < 0.01,
            "{:?}",
            borne(&world) / weight(&world)
        );
    }
}

#[test]
fn the_level_bears_what_is_laid_on_a_pile_that_sleeps() {
    let (mut world, mut random) = (World::default(), Random::new(5));
    world.add_shape(room(size(15.0, 200.0))).unwrap();
    add_all(&mut world, lattice(&mut random, 600, 12, 1.0));
    let mut slept_through = false;
    for _ in 0..8 {
        run_until_asleep(&mut world, 40);
        let top = world
            .bodies()
            .map(|(_, body)| body.position.y)
            .fold(0.0, f32::max);
        let layer = lattice(&mut random, 12, 12, 0.0).into_iter();
        add_all(
            &mut world,
            layer
                .map(|body| Body::new(body.position + at(0.0, top), body.radius).with_density(0.5)),
        );
        run(&mut world, 60);
        slept_through |= world.awake_count() < world.len();
    }
    run_until_asleep(&mut world, 40);
    assert!(slept_through);
    assert_near(borne(&world).y / weight(&world), -1.0, 0.01);
}

fn mean_force(world: &mut World, shape: ShapeId, steps: usize) -> Vector {
    let each = (0..steps).map(|_| {
        run(world, 1);
        world.shape_force(shape).unwrap()
    });
    each.fold(Vector::ZERO, |sum, force| sum + force) / steps as f32
}

#[test]
fn bouncing_balls_weigh_on_the_floor_on_average() {
    for (radius, solver) in [
        (0.5, Solver::Substep),
        (0.01, Solver::Substep),
        (0.5, Solver::SinglePass),
    ] {
        let mut world = World::default();
        change(&mut world, |settings| settings.solver = solver);
        let floor = world.add_shape(Shape::floor(0.0)).unwrap();
        let bodies =
            (0..50).map(|k| Body::new(at(3.0 * k as f32, 3.0 + 0.1 * k as f32) * radius, radius));
        add_all(&mut world, bodies.map(elastic));
        assert_near(
            mean_force(&mut world, floor, 1200).y / weight(&world),
            -1.0,
            0.02,
        );
    }
}
