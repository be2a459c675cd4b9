//! Small worlds, and ways to run them.

use marbles::geometry::Segment;
use marbles::{Body, BodyId, Shape, Solver, StepReport, Vec2, World};

use crate::random::Random;

pub const DT: f32 = 1.0 / 60.0;
pub const SOLVERS: [Solver; 2] = [Solver::SinglePass, Solver::Substep];

/// A world with gravity and no level.
pub fn side_view(solver: Solver) -> World {
    let mut world = World::default();
    let mut settings = *world.settings();
    settings.solver = solver;
    world.set_settings(settings).unwrap();
    world
}

/// A world with no gravity and no level.
pub fn top_down(solver: Solver) -> World {
    let mut world = side_view(solver);
    let mut settings = *world.settings();
    settings.gravity = Vec2::ZERO;
    world.set_settings(settings).unwrap();
    world
}

/// Adds a container 12 wide, and balls above its bottom that do not touch yet.
pub fn add_pit(world: &mut World, balls: usize, seed: u64) -> Vec<BodyId> {
    let mut random = Random::new(seed);
    world
        .add_shape(Shape::container([0.0, 0.0], [12.0, 60.0]))
        .unwrap();
    let ball = |i: usize| {
        let place = Vec2::new(1.0 + 1.1 * (i % 10) as f32, 1.0 + 1.1 * (i / 10) as f32)
            + random.point(0.04);
        world
            .add(Body::new(place, random.between(0.3, 0.5)).with_restitution(0.3))
            .unwrap()
    };
    (0..balls).map(ball).collect()
}

/// Takes at least one step, and reports on the last.
pub fn run(world: &mut World, steps: usize) -> StepReport {
    (0..steps).map(|_| world.step(DT).unwrap()).last().unwrap()
}

pub fn position(world: &World, id: BodyId) -> Vec2 {
    world.body(id).unwrap().position
}

/// Everything about a body's motion, bit for bit.
pub fn motion_bits(world: &World, id: BodyId) -> ([u32; 6], bool) {
    let Body {
        position,
        velocity,
        angle,
        spin,
        ..
    } = world.body(id).unwrap();
    (
        [position.x, position.y, velocity.x, velocity.y, angle, spin].map(f32::to_bits),
        world.is_asleep(id).unwrap(),
    )
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: impl Into<Vec2>, within: f32) {
    let expected = expected.into();
    assert!(
        (actual - expected).length() <= within,
        "{actual:?} is not {expected:?}"
    );
}

pub fn direction(degrees: f32) -> Vec2 {
    Vec2::new(degrees.to_radians().cos(), degrees.to_radians().sin())
}

/// The distance from a point to a segment, by arithmetic of the test's own.
pub fn clearance(point: Vec2, Segment { from, to }: Segment) -> f64 {
    let offset = |a: Vec2| {
        [
            f64::from(a.x) - f64::from(from.x),
            f64::from(a.y) - f64::from(from.y),
        ]
    };
    let ([x, y], [dx, dy]) = (offset(point), offset(to));
    let share = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (x - share * dx).hypot(y - share * dy)
}
