//! The worlds that the tests share. All use the default settings, but for gravity.

use marbles::{Body, BodyId, Error, Kind, Settings, Shape, StepReport, Vec2, World};

use super::random::Random;

pub const DT: f32 = 1.0 / 60.0;

/// Radius 0.5, mass 1, no friction, restitution 0.
pub fn ball(x: f32, y: f32) -> Body {
    Body::new([x, y], 0.5).with_mass(1.0).with_friction(0.0)
}

pub fn change(world: &mut World, change: impl FnOnce(&mut Settings)) {
    let mut settings = *world.settings();
    change(&mut settings);
    world.set_settings(settings).unwrap();
}

pub fn weightless() -> World {
    let mut world = World::default();
    change(&mut world, |settings| settings.gravity = Vec2::ZERO);
    world
}

pub fn with_floor() -> World {
    let mut world = World::default();
    world.add_shape(Shape::floor(0.0)).unwrap();
    world
}

pub fn add_all(world: &mut World, bodies: impl IntoIterator<Item = Body>) -> Vec<BodyId> {
    bodies
        .into_iter()
        .map(|body| world.add(body).unwrap())
        .collect()
}

pub fn run(world: &mut World, steps: usize) {
    for _ in 0..steps {
        world.step(DT).unwrap();
    }
}

#[track_caller]
pub fn run_until_asleep(world: &mut World, seconds: usize) {
    for _ in 0..60 * seconds {
        if world.step(DT).unwrap().awake == 0 {
            return;
        }
    }
    panic!("{} bodies are awake after {seconds} s", world.awake_count());
}

pub fn position(world: &World, id: BodyId) -> Vec2 {
    world.body(id).unwrap().position
}

pub fn velocity(world: &World, id: BodyId) -> Vec2 {
    world.body(id).unwrap().velocity
}

/// The sum over the bodies of their mass times something.
pub fn mass_weighted(world: &World, of: impl Fn(Body) -> f32) -> f64 {
    world
        .bodies()
        .map(|(_, body)| f64::from(body.mass) * f64::from(of(body)))
        .sum()
}

/// What a step counts of its cost.
pub fn work(report: &StepReport) -> u64 {
    report.tests + (report.pairs + report.contacts) as u64
}

/// Kinetic and potential.
pub fn energy(world: &World) -> f64 {
    let gravity = world.settings().gravity;
    world.kinetic_energy() - mass_weighted(world, |body| gravity.dot(body.position))
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}

/// Every body is inside the box from the origin to `size`, and no more than 30% into a wall.
#[track_caller]
pub fn assert_contained(world: &World, size: Vec2) {
    for (_, body) in world
        .bodies()
        .filter(|(_, body)| matches!(body.kind, Kind::Dynamic | Kind::OneWay) && !body.sensor)
    {
        let (p, core) = (body.position, 0.7 * body.radius);
        assert!(
            p.x >= core && p.y >= core && p.x <= size.x - core && p.y <= size.y - core,
            "{body:?} at step {}",
            world.steps()
        );
    }
}

/// Makes a call that must fail, checks that it changed nothing, and returns its message.
#[track_caller]
pub fn refused<T: std::fmt::Debug>(
    world: &mut World,
    call: impl FnOnce(&mut World) -> Result<T, Error>,
) -> String {
    let before = world.snapshot().to_bytes();
    let message = call(world).unwrap_err().to_string();
    assert!(
        world.snapshot().to_bytes() == before,
        "refused with `{message}`, but changed the world"
    );
    message
}

pub const JAR: Vec2 = Vec2::new(10.5, 50.0);

/// 400 bouncy balls, about to fall into a narrow jar. A seed other than 0 jitters them.
pub fn jar(scale: f32, seed: u64) -> World {
    let (mut world, mut random) = (World::default(), Random::new(seed));
    change(&mut world, |settings| {
        settings.gravity *= scale;
        settings.bounce_threshold *= scale;
    });
    world
        .add_shape(Shape::container(Vec2::ZERO, JAR * scale))
        .unwrap();
    let jitter = if seed == 0 { 0.0 } else { 0.001 };
    for (k, c) in (0..40).flat_map(|k| (0..10).map(move |c| (k, c))) {
        let place = Vec2::new(
            0.55 + 1.02 * c as f32 + 0.2 * (k % 2) as f32,
            0.55 + 1.05 * k as f32,
        );
        let place = place
            + Vec2::new(
                random.between(-jitter, jitter),
                random.between(-jitter, jitter),
            );
        let body = Body::new(place * scale, 0.5 * scale).with_mass(1.0);
        world
            .add(body.with_restitution(0.5).with_friction(0.3))
            .unwrap();
    }
    world
}

/// Circles of mixed sizes that do not overlap, `columns` to a row, a unit of pitch 1.25 each.
pub fn lattice(random: &mut Random, count: usize, columns: usize, speed: f32) -> Vec<Body> {
    let body = |k: usize| {
        let [x, y] = [k % columns, k / columns]
            .map(|place| 1.25 * (place as f32 + 0.5) + random.between(-0.1, 0.1));
        let velocity = [(); 2].map(|()| random.between(-speed, speed));
        Body::new([x, y], random.between(0.25, 0.5)).with_velocity(velocity)
    };
    (0..count).map(body).collect()
}

/// An elastic gas of `side` by `side` bodies in a box of `1.25 * side`.
pub fn gas(side: usize, speed: f32) -> World {
    let mut world = weightless();
    change(&mut world, |settings| settings.bounce_threshold = 0.0);
    world
        .add_shape(Shape::container(Vec2::ZERO, [1.25 * side as f32; 2]))
        .unwrap();
    let bodies = lattice(&mut Random::new(1), side * side, side, speed);
    add_all(
        &mut world,
        bodies
            .into_iter()
            .map(|body| body.with_restitution(1.0).with_friction(0.0)),
    );
    world
}

/// A box of `1.25 * columns` by 40 with every feature in it: each kind, layers, sensors, spin,
/// bullets, a giant and a ramp.
pub fn medley(seed: u64, count: usize, columns: usize) -> World {
    let (mut world, mut random) = (World::default(), Random::new(seed));
    let width = 1.25 * columns as f32;
    world.set_events(true);
    world
        .add_shape(Shape::container(Vec2::ZERO, [width, 40.0]))
        .unwrap();
    world
        .add_shape(Shape::chain([[0.0, 6.0], [4.0, 3.0], [9.0, 2.0]]))
        .unwrap();
    for (k, body) in lattice(&mut random, count, columns, 3.0)
        .into_iter()
        .enumerate()
    {
        let body = body
            .with_restitution([0.0, 0.0, 0.4, 0.9][k % 4])
            .with_spin(random.between(-3.0, 3.0));
        let body = match k % 97 {
            1 => body.with_kind(Kind::Static),
            2 => body.with_kind(Kind::Kinematic),
            3..=12 => body.with_kind(Kind::OneWay),
            13 => body.with_kind(Kind::Static).with_sensor(true),
            14 => body.with_layers(2, 3),
            15 => body.with_velocity(body.velocity * 100.0),
            _ => body,
        };
        world.add(body).unwrap();
    }
    world
        .add(Body::new([0.5 * width, 33.0], 5.0).with_velocity([0.0, -20.0]))
        .unwrap();
    world
}

/// A bouncy block of 2,400 that flies into a hot, elastic gas of 1,600.
pub fn crash() -> World {
    let (mut world, mut random) = (weightless(), Random::new(1));
    world
        .add_shape(Shape::container(Vec2::ZERO, [50.0, 130.0]))
        .unwrap();
    let gas = lattice(&mut random, 1600, 40, 200.0).into_iter();
    add_all(
        &mut world,
        gas.map(|body| body.with_restitution(1.0).with_friction(0.0)),
    );
    for mut body in lattice(&mut random, 2400, 40, 0.0) {
        (body.position.y, body.velocity.y) = (body.position.y + 52.0, -120.0);
        world.add(body.with_restitution(0.5)).unwrap();
    }
    world
}

/// The medley as a hot, elastic gas, whose pairs are listed anew several times a step.
pub fn hot_medley(count: usize, columns: usize) -> World {
    let (mut world, mut random) = (medley(1, count, columns), Random::new(2));
    let bodies: Vec<_> = world.bodies().collect();
    for (id, body) in bodies {
        if body.kind == Kind::Dynamic {
            let velocity = [(); 2].map(|()| random.between(-70.0, 70.0));
            let body = body.with_restitution(1.0).with_friction(0.0);
            world.set_body(id, body.with_velocity(velocity)).unwrap();
        }
    }
    world
}
