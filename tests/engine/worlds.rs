//! The worlds that the tests share. All use the default settings, but for gravity.

use marbles::{BodyId, Combine, Error, Kind, LinkKind, StepReport};

use marbles::broad::{CircleFinder, Pairs, Strategy};

use super::random::Random;
use super::space::*;

pub const DT: f32 = 1.0 / 60.0;

pub fn vector(part: impl FnMut(usize) -> f32) -> Vector {
    std::array::from_fn::<f32, AXES, _>(part).into()
}

/// The plane drops `z`.
pub fn point(x: f32, y: f32, z: f32) -> Vector {
    vector(|axis| [x, y, z][axis])
}

pub fn at(x: f32, y: f32) -> Vector {
    point(x, y, 0.0)
}

/// 0 along an axis that is not there.
pub fn part(vector: Vector, axis: usize) -> f32 {
    *<[f32; AXES]>::from(vector).get(axis).unwrap_or(&0.0)
}

/// Turned a quarter about z.
pub fn perp(vector: Vector) -> Vector {
    at(-vector.y, vector.x)
}

pub fn segment(from: Vector, to: Vector) -> Shape {
    chain([from, to])
}

/// The size of a room that is as deep as a lattice.
pub fn size(width: f32, height: f32) -> Vector {
    point(width, height, 1.25 * LAYERS as f32)
}

/// A container from the origin, but for z, where the origin is its middle.
pub fn room(size: Vector) -> Shape {
    let min = point(0.0, 0.0, -0.5 * part(size, 2));
    Shape::container(min, min + size)
}

/// Each of `count` places in the plane, with the z of each layer in units of the pitch.
#[allow(clippy::modulo_one, reason = "the plane has one layer")]
fn layered(count: usize) -> impl Iterator<Item = (usize, f32)> {
    (0..count * LAYERS).map(|k| (k / LAYERS, (k % LAYERS) as f32 - (LAYERS / 2) as f32))
}

/// Radius 0.5, mass 1, no friction, restitution 0.
pub fn ball(x: f32, y: f32) -> Body {
    Body::new(at(x, y), 0.5).with_mass(1.0).with_friction(0.0)
}

pub fn change(world: &mut World, change: impl FnOnce(&mut Settings)) {
    let mut settings = *world.settings();
    change(&mut settings);
    world.set_settings(settings).unwrap();
}

pub fn weightless() -> World {
    let mut world = World::default();
    change(&mut world, |settings| settings.gravity = Vector::ZERO);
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

pub fn position(world: &World, id: BodyId) -> Vector {
    world.body(id).unwrap().position
}

pub fn velocity(world: &World, id: BodyId) -> Vector {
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

/// Every body is inside the room of this size, and no more than 30% into a wall.
#[track_caller]
pub fn assert_contained(world: &World, size: Vector) {
    for (_, body) in world
        .bodies()
        .filter(|(_, body)| matches!(body.kind, Kind::Dynamic | Kind::OneWay) && !body.sensor)
    {
        let (p, core) = (
            body.position + point(0.0, 0.0, 0.5 * part(size, 2)),
            0.7 * body.radius,
        );
        assert!(
            (0..AXES).all(|axis| part(p, axis) >= core && part(p, axis) <= part(size, axis) - core),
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

pub fn jar_size() -> Vector {
    size(10.5, 50.0)
}

/// Layers of 400 bouncy balls, about to fall into a narrow jar. A seed other than 0 jitters them.
pub fn jar(scale: f32, seed: u64) -> World {
    let (mut world, mut random) = (World::default(), Random::new(seed));
    change(&mut world, |settings| settings.gravity *= scale);
    world.add_shape(room(jar_size() * scale)).unwrap();
    let jitter = if seed == 0 { 0.0 } else { 0.001 };
    for (cell, layer) in layered(400) {
        let (row, shift) = (cell / 10, 0.2 * (cell / 10 % 2) as f32);
        let place = point(
            0.55 + 1.02 * (cell % 10) as f32 + shift,
            0.55 + 1.05 * row as f32,
            1.02 * layer + shift,
        );
        let place = place + vector(|_| random.between(-jitter, jitter));
        let body = Body::new(place * scale, 0.5 * scale).with_mass(1.0);
        world
            .add(body.with_restitution(0.5).with_friction(0.3))
            .unwrap();
    }
    world
}

/// Layers of `count` bodies of mixed sizes that do not overlap, `columns` to a row, a unit of pitch 1.25 each.
pub fn lattice(random: &mut Random, count: usize, columns: usize, speed: f32) -> Vec<Body> {
    let body = |(k, layer): (usize, f32)| {
        let cell = [
            (k % columns) as f32 + 0.5,
            (k / columns) as f32 + 0.5,
            layer,
        ];
        let place = vector(|axis| 1.25 * cell[axis] + random.between(-0.1, 0.1));
        let velocity = vector(|_| random.between(-speed, speed));
        Body::new(place, random.between(0.25, 0.5)).with_velocity(velocity)
    };
    layered(count).map(body).collect()
}

/// An elastic gas of `side` by `side` bodies in a box of `1.25 * side`.
pub fn gas(side: usize, speed: f32) -> World {
    let mut world = weightless();
    change(&mut world, |settings| settings.bounce_threshold = 0.0);
    world
        .add_shape(room(size(1.25 * side as f32, 1.25 * side as f32)))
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
    world.add_shape(room(size(width, 40.0))).unwrap();
    world
        .add_shape(chain([at(0.0, 6.0), at(4.0, 3.0), at(9.0, 2.0)]))
        .unwrap();
    for (k, body) in lattice(&mut random, count, columns, 3.0)
        .into_iter()
        .enumerate()
    {
        let body = body
            .with_restitution([0.0, 0.0, 0.4, 0.9][k % 4])
            .with_spin(spin(random.between(-3.0, 3.0)));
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
        .add(Body::new(at(0.5 * width, 33.0), GIANT).with_velocity(at(0.0, -20.0)))
        .unwrap();
    world
}

/// A bouncy block of 2,400 that flies into a hot, elastic gas of 1,600.
pub fn crash() -> World {
    let (mut world, mut random) = (weightless(), Random::new(1));
    world.add_shape(room(size(50.0, 130.0))).unwrap();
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
            let velocity = vector(|_| random.between(-70.0, 70.0));
            let body = body.with_restitution(1.0).with_friction(0.0);
            world.set_body(id, body.with_velocity(velocity)).unwrap();
        }
    }
    world
}

/// The medley with links, shapes that move, and every option of a body.
pub fn machine(count: usize, columns: usize) -> World {
    let mut world = medley(1, count, columns);
    let bodies: Vec<_> = world.bodies().collect();
    for (k, &(id, body)) in bodies.iter().enumerate() {
        let body = match k % 11 {
            0 => body.with_fixed_rotation(true),
            1 => body.with_gravity_scale(-0.5).with_max_speed(4.0),
            2 => body.with_linear_damping(1.0).with_angular_damping(2.0),
            3 => body.with_steady_force(at(3.0, 0.0)).with_event_mask(0),
            4 => body
                .with_restitution_rule(Combine::Max)
                .with_friction_rule(Combine::Average),
            5 if k % 13 == 0 => body.with_sensor(true).with_velocity(at(150.0, 0.0)),
            _ => body,
        };
        world.set_body(id, body).unwrap();
        let (other, its) = bodies[(k + LAYERS) % bodies.len()];
        let length = (its.position - body.position).length();
        if k % 7 < 3 && length < 2.0 {
            let kind = [LinkKind::Rod, LinkKind::Rope, LinkKind::Spring][k % 7];
            world
                .add_link(
                    Link::rod(id, other, length)
                        .with_kind(kind)
                        .with_breaking_force(400.0),
                )
                .unwrap();
        }
    }
    let paddle = segment(at(12.0, 10.0), at(20.0, 10.0)).with_pivot(at(16.0, 10.0));
    world
        .add_shape(paddle.with_spin(spin(3.0)).with_velocity(at(1.0, 0.0)))
        .unwrap();
    world
        .add_shape(ledge(at(2.0, 9.0), at(9.0, 9.0)).with_surface_speed(along_x(2.0)))
        .unwrap();
    world
}

/// Rows of a hexagonal lattice from the origin up, with centres `gap` diameters apart.
pub fn hexagons(columns: usize, count: usize, radius: f32, gap: f32) -> impl Iterator<Item = Body> {
    layered(count).map(move |(k, layer)| {
        let (column, row, pitch) = (k % columns, k / columns, 2.0 * radius * gap);
        let x = column as f32 + 0.5 + 0.5 * (row % 2) as f32;
        Body::new(
            point(x, row as f32 * 0.866_026 + 0.5, layer) * pitch,
            radius,
        )
    })
}

pub fn elastic(body: Body) -> Body {
    body.with_restitution(1.0).with_friction(0.0)
}

/// Normal numbers.
pub fn normal(random: &mut Random) -> Vector {
    let mut two = || {
        let length = (-2.0 * random.between(1e-7, 1.0).ln()).sqrt();
        let (sin, cos) = random.between(0.0, std::f32::consts::TAU).sin_cos();
        [cos * length, sin * length]
    };
    let [x, y] = two();
    point(x, y, if AXES > 2 { two()[0] } else { 0.0 })
}

/// The depth of each overlap, in radii of the smaller body.
pub fn overlaps(world: &World) -> Vec<f32> {
    let (bodies, mut pairs) = (
        Vec::from_iter(world.bodies().map(|(_, body)| body)),
        Pairs::new(),
    );
    let balls = bodies
        .iter()
        .map(|body| (body.position.into(), body.radius));
    CircleFinder::<AXES>::new(Strategy::default().build())
        .find_pairs(balls, 0.0, &mut pairs)
        .unwrap();
    let depth = |pair: &[u32; 2]| {
        let [a, b] = pair.map(|row| bodies[row as usize]);
        (a.radius + b.radius - (a.position - b.position).length()) / a.radius.min(b.radius)
    };
    pairs.as_slice().iter().map(depth).collect()
}

pub fn deepest(world: &World) -> f32 {
    overlaps(world).into_iter().fold(0.0, f32::max)
}

pub fn pile(columns: usize) -> World {
    let mut world = World::default();
    change(&mut world, |settings| settings.sleep = false);
    world
        .add_shape(room(size(1.25 * columns as f32, 100.0)))
        .unwrap();
    add_all(
        &mut world,
        lattice(&mut Random::new(1), 50 * columns, columns, 0.0),
    );
    world
}

pub fn reopened(bytes: &[u8]) -> World {
    let mut world = World::default();
    world.restore(&Snapshot::from_bytes(bytes).unwrap());
    world
}

/// A solid box between two corners.
pub fn brick(left: f32, bottom: f32, right: f32, top: f32) -> Shape {
    block(&[
        at(left, bottom),
        at(right, bottom),
        at(right, top),
        at(left, top),
    ])
}

/// Steps a world with events on, and gives each event with its time in seconds.
pub fn events_of(world: &mut World, steps: usize) -> Vec<(f32, ContactEvent)> {
    world.set_events(true);
    let mut all = Vec::new();
    for step in 0..steps {
        run(world, 1);
        all.extend(
            world
                .events()
                .iter()
                .map(|&event| ((step as f32 + event.time) * DT, event)),
        );
    }
    all
}

/// Those that begin.
pub fn blows_of(world: &mut World, steps: usize) -> Vec<(f32, ContactEvent)> {
    let mut all = events_of(world, steps);
    all.retain(|(_, event)| event.phase == marbles::Phase::Begin);
    all
}
