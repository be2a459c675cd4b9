//! Adds what no scene file can: sleepers, loads, touches, free handles, and edits since the last step.

use marbles::Solver;

use super::describe::{DT, LONER, open};
use super::space::{Body, Link, Shape, at};

/// From a snapshot to a later one.
pub fn give_a_past(bytes: &[u8]) -> Vec<u8> {
    let mut world = open(bytes);
    world.set_events(world.settings().solver == Solver::Substep);
    let spare = [30.0, 32.0].map(|x| Body::new(at(x, 15.0), 0.5).with_user(x as u64));
    let spare = spare.map(|body| world.add(body).unwrap());
    world.add_link(Link::rope(spare[0], spare[1], 3.0)).unwrap();
    let ledge = world.add_shape(Shape::floor(0.5).with_user(77)).unwrap();
    for _ in 0..200 {
        world.step(DT).unwrap();
    }
    let loner = Body::new(at(20.0, 60.0), 0.5)
        .with_mass(2.0)
        .with_user(LONER);
    let loner = world.add(loner).unwrap();
    world.apply_force(loner, at(640.0, 64.0)).unwrap();
    world.remove(spare[0]).unwrap();
    world.remove_shape(ledge).unwrap();
    world.snapshot().to_bytes()
}
