use marbles::generic::{Body, D2, D3, Dimension, Settings, Shape, World};
use marbles::gpu::{Error, Gpu, Particle, Particles};
use marbles::{Combine, Kind, Solver, three};

use crate::device;
use crate::random::Random;

const DT: f32 = 1.0 / 60.0;
/// In lengths, and in lengths a second, after one step from the same state.
const TOLERANCE: f32 = 1e-3;

fn single_pass<S: Dimension>() -> World<S> {
    World::new(Settings::default().with_solver(Solver::SinglePass)).unwrap()
}

/// Holds each of 90 steps to that of one-way bodies in the same world. One step in 2,000 may differ, as a
/// touch that is within rounding can go either way.
fn assert_as_on_the_cpu<S: Dimension, const D: usize>(
    gpu: &Gpu,
    mut world: World<S>,
    mut edit: impl FnMut(&mut World<S>, usize),
) where
    S::Vector: From<[f32; D]>,
    [f32; D]: From<S::Vector>,
{
    let random = &mut Random::new(3);
    let mut vector = |reach: f32| S::Vector::from([(); D].map(|()| random.between(-reach, reach)));
    for kind in [Kind::Static, Kind::Kinematic, Kind::OneWay].repeat(12) {
        let ball = Body::new(vector(5.0), 0.7)
            .with_kind(kind)
            .with_restitution(0.3);
        world
            .add(if kind == Kind::Static {
                ball
            } else {
                ball.with_velocity(vector(2.0))
                    .with_restitution_rule(Combine::Average)
            })
            .unwrap();
    }
    world
        .add(
            Body::new(vector(1.0), 2.0)
                .with_kind(Kind::Static)
                .with_sensor(true),
        )
        .unwrap();
    world
        .add(
            Body::new(vector(1.0), 2.0)
                .with_kind(Kind::Static)
                .with_layers(2, 2),
        )
        .unwrap();
    let mut state = Vec::from_iter((0..3_000).map(|_| {
        Particle::<S>::new(vector(5.5), 0.15)
            .with_velocity(vector(4.0))
            .with_restitution(0.6)
    }));
    let body = |it: &Particle<S>| {
        Body::new(it.position, it.radius)
            .with_velocity(it.velocity)
            .with_restitution(it.restitution)
            .with_kind(Kind::OneWay)
    };
    let ids = Vec::from_iter(
        state
            .iter()
            .map(|particle| world.add(body(particle)).unwrap()),
    );
    let (mut particles, mut strays, mut contacts) = (Particles::new(gpu, &state).unwrap(), 0, 0);
    for step in 0..90 {
        edit(&mut world, step);
        contacts += world.step(DT).unwrap().contacts;
        particles.step(&world, DT).unwrap();
        particles.read(&mut state).unwrap();
        for (particle, &id) in state.iter_mut().zip(&ids) {
            let body = world.body(id).unwrap();
            let close = |a: S::Vector, b: S::Vector| {
                <[f32; D]>::from(a)
                    .iter()
                    .zip(<[f32; D]>::from(b))
                    .all(|(a, b)| (a - b).abs() < TOLERANCE)
            };
            strays += usize::from(
                !(close(particle.position, body.position)
                    && close(particle.velocity, body.velocity)),
            );
            (particle.position, particle.velocity) = (body.position, body.velocity);
        }
        particles.write(0, &state).unwrap();
    }
    assert!(
        contacts > 20_000 && strays * 2_000 < 90 * state.len(),
        "{strays} strays among {contacts} contacts"
    );
}

fn level_2d() -> World<D2> {
    let mut world = single_pass();
    world
        .add_shape(Shape::container([-6.0, -6.0], [6.0, 6.0]).with_restitution(0.5))
        .unwrap();
    world.add_shape(Shape::floor(-5.8)).unwrap();
    world
        .add_shape(marbles::Shape::chain(
            (0..30).map(|k| [0.3 * k as f32 - 5.0, (k as f32).sin() * 0.4 - 3.0]),
        ))
        .unwrap();
    world
        .add_shape(
            marbles::Shape::segment([0.0, 2.0], [5.0, 2.5])
                .with_one_sided(true)
                .with_restitution_rule(Combine::Max),
        )
        .unwrap();
    world
}

#[test]
fn circles_follow_the_single_pass_rule_while_the_level_is_edited() {
    let mut added = None;
    assert_as_on_the_cpu(&Gpu::open().unwrap(), level_2d(), |world, step| {
        match (step, added) {
            (20, _) => added = world.add_shape(Shape::floor(-5.0)).ok(),
            (40, Some(id)) => world
                .set_shape(id, marbles::Shape::segment([-5.0, -1.0], [0.0, -1.0]))
                .unwrap(),
            (60, Some(id)) => _ = world.remove_shape(id).unwrap(),
            _ => {}
        }
    });
}

#[test]
fn shapes_that_move_throw_them() {
    let mut world = level_2d();
    world
        .add_shape(
            marbles::Shape::segment([-4.0, 0.5], [-1.0, 0.5])
                .with_pivot([-2.5, 0.5])
                .with_spin(2.0),
        )
        .unwrap();
    let lift = world
        .add_shape(marbles::Shape::segment([1.0, -1.5], [5.0, -1.5]))
        .unwrap();
    assert_as_on_the_cpu(&Gpu::open().unwrap(), world, |world, step| {
        world
            .move_shape_to(lift, [0.0, 0.02 * step.min(60) as f32], 0.0)
            .unwrap();
    });
}

#[test]
fn spheres_follow_it_among_triangles_that_fill_several_buffers() {
    let mut world = single_pass::<D3>();
    world
        .add_shape(Shape::container([-6.0; 3], [6.0; 3]))
        .unwrap();
    world
        .add_shape(three::Shape::plane([0.0, -5.0, 0.0], [0.2, 1.0, 0.0]))
        .unwrap();
    let vertices = (0..400).map(|k| {
        [
            0.5 * (k % 20) as f32 - 5.0,
            (k as f32).sin() * 0.2 - 2.0,
            0.5 * (k / 20) as f32 - 5.0,
        ]
    });
    let triangles = (0..380)
        .filter(|k| k % 20 < 19)
        .flat_map(|k| [[k, k + 1, k + 20], [k + 1, k + 21, k + 20]]);
    world
        .add_shape(three::Shape::mesh(vertices, triangles))
        .unwrap();
    let corners = [[-3.0, 2.0, -3.0], [3.0, 2.0, -3.0], [0.0, 2.0, 3.0]];
    world
        .add_shape(
            three::Shape::mesh(corners, [[0, 1, 2], [0, 0, 1]])
                .with_spin(three::Vec3::new(0.3, 0.5, 0.0)),
        )
        .unwrap();
    assert_as_on_the_cpu(&device(1 << 16).0, world, |_, _| {});
}

#[test]
fn they_stay_on_the_device_and_meet_dynamic_bodies_on_their_layers() {
    let mut world = World::<D2>::default();
    world
        .add_shape(Shape::floor(0.0).with_layers(3, 3))
        .unwrap();
    world.add(Body::new([0.0, 1.0], 1.0)).unwrap();
    let (gpu, mut state) = (Gpu::open().unwrap(), vec![Particle::new([0.0, 3.0], 0.1)]);
    let mut sets = [1, 2, 4].map(|layers| {
        Particles::new(&gpu, &state)
            .unwrap()
            .with_layers(layers, layers)
    });
    for _ in 0..120 {
        world.step(DT).unwrap();
        sets.iter_mut()
            .for_each(|set| set.step(&world, DT).unwrap());
    }
    for (set, height) in sets.iter_mut().zip([2.1, 0.1, 3.0 - 20.0 * 121.0 / 120.0]) {
        set.read(&mut state).unwrap();
        assert!(
            (state[0].position.y - height).abs() < 0.03,
            "{state:?} is not at {height}"
        );
        assert!(set.buffers().map(|buffer| buffer.size()).eq([32]));
    }
}

#[test]
fn bad_input_and_a_lost_device_are_errors() {
    let ((gpu, own), good) = (device(1 << 20), Particle::new([0.0, 1.0], 0.1));
    let (mut particles, mut state) = (Particles::<D2>::new(&gpu, &[good; 3]).unwrap(), Vec::new());
    let moved = good.with_velocity([1.0, 0.0]);
    for bad in [
        good.with_restitution(2.0),
        good.with_velocity([f32::NAN, 0.0]),
        Particle::new([0.0; 2], 0.0),
    ] {
        assert_eq!(
            particles.write(1, &[moved, bad]),
            Err(Error::InvalidParticle { row: 2 })
        );
    }
    assert_eq!(
        particles.write(2, &[moved; 2]),
        Err(Error::InvalidParticle { row: 3 })
    );
    assert_eq!(
        particles.step(&level_2d(), f32::NAN),
        Err(Error::InvalidTimeStep)
    );
    particles.read(&mut state).unwrap();
    assert_eq!(state, [good; 3]);
    Particles::new(&gpu, &[])
        .unwrap()
        .step(&level_2d(), DT)
        .unwrap();

    own.destroy();
    assert_eq!(
        particles.step(&level_2d(), DT).and_then(|()| gpu.wait()),
        Err(Error::Lost)
    );
    assert_eq!(particles.read(&mut state), Err(Error::Lost));
    assert_eq!(Particles::new(&gpu, &[good]).err(), Some(Error::Lost));
}
