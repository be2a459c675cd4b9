//! The two jobs, each done on the CPU and on the device in turn, frame by frame.

use std::time::{Duration, Instant};

use serde::Serialize;

use crate::SimdLevel;
use crate::broad::{Boxes, BroadPhase, Pairs, Strategy};
use crate::count::Components;
use crate::generic::{Body, Dimension, Settings, Shape, World};
use crate::geometry::Euclidean;
use crate::gpu::{Gpu, GpuSearch, Particle, Particles};
use crate::lab::random::Random;
use crate::lab::scenes::{DT, Options, Scene};
use crate::lab::verify::Fingerprint;
use crate::{Kind, Solver};

/// The frames that are not timed, in which shaders compile and buffers grow.
const WARM_UP: usize = 2;
const RADIUS: f32 = 0.25;
/// The most balls that the particles fall among.
const BALLS: usize = 300;

type Outcome = Result<Times, Box<dyn std::error::Error>>;

/// The milliseconds of a mean frame.
#[derive(Default, Serialize)]
pub(super) struct Times {
    pub cpu_ms: f64,
    /// The strategy or the solver that took that long.
    pub cpu_method: &'static str,
    pub resident_ms: f64,
    pub read_back_ms: f64,
    /// Whether the device gave the CPU's answer.
    pub agrees: bool,
}

fn frames(bodies: usize) -> usize {
    (4_000_000 / bodies).clamp(6, 60)
}

/// The share that a frame's time has of the mean, in milliseconds.
fn share(time: Duration, frame: usize, bodies: usize) -> f64 {
    f64::from(frame >= WARM_UP) * 1e3 * time.as_secs_f64() / frames(bodies) as f64
}

fn timed<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<(Duration, T), E> {
    let start = Instant::now();
    work().map(|value| (start.elapsed(), value))
}

/// The boxes of the scene `uniform`. They start on the CPU in every frame.
pub(super) fn pairs<const D: usize>(gpu: &Gpu, simd: SimdLevel, bodies: usize) -> Outcome {
    let (mut swarm, mut boxes, mut pairs) = (
        Scene::Uniform.swarm::<D>(&Options::new(bodies))?,
        Boxes::new(),
        Pairs::new(),
    );
    let (mut on_cpu, mut on_gpu) = (Strategy::default().build_at(simd), GpuSearch::new(gpu));
    let mut times = Times {
        cpu_method: Strategy::default().name(),
        agrees: true,
        ..Times::default()
    };
    for frame in 0..WARM_UP + frames(bodies) {
        swarm.advance();
        swarm.fill(&mut boxes);
        let (cpu, _) = timed(|| on_cpu.find_pairs(boxes.view(), &mut pairs))?;
        let expected = Fingerprint::of(&pairs);
        let (whole, stats) = timed(|| on_gpu.find_pairs(boxes.view(), &mut pairs))?;
        let reading = stats
            .phases()
            .filter(|(name, _)| *name == "read-back")
            .map(|(_, time)| time)
            .sum();
        times.agrees &= Fingerprint::of(&pairs) == expected;
        times.cpu_ms += share(cpu, frame, bodies);
        times.resident_ms += share(whole.saturating_sub(reading), frame, bodies);
        times.read_back_ms += share(whole, frame, bodies);
    }
    Ok(times)
}

/// Particles that fall among fixed balls in a container. The CPU steps them as one-way bodies with each
/// solver, and the faster counts.
pub(super) fn particles<S: Dimension>(gpu: &Gpu, simd: SimdLevel, bodies: usize) -> Outcome {
    let (side, random) = (
        2.0 * (bodies as f64).powf(1.0 / S::LEN as f64),
        &mut Random::new(1),
    );
    let mut between =
        |low: f64, high: f64| S::Vector::from_fn(|_| random.between(low, high) as f32);
    let balls = BALLS.min(bodies.div_ceil(10));
    let ball_radius = (0.15 * side / (balls as f64).powf(1.0 / S::LEN as f64)) as f32;
    let balls = Vec::from_iter((0..balls).map(|_| {
        Body::<S>::new(between(0.0, side), ball_radius)
            .with_kind(Kind::Static)
            .with_restitution(1.0)
    }));
    let spark = |_| {
        Particle::<S>::new(between(RADIUS.into(), side - f64::from(RADIUS)), RADIUS)
            .with_velocity(between(-3.0, 3.0))
            .with_restitution(0.5)
    };
    let mut sparks = Vec::from_iter((0..bodies).map(spark));
    let world = |solver: Solver, sparks: &[Particle<S>]| {
        let mut world = World::<S>::new(Settings::default().with_solver(solver))?;
        world.set_simd(simd);
        world.add_shape(Shape::container(
            S::Vector::ZERO,
            S::Vector::from_fn(|_| side as f32),
        ))?;
        let one_way = |spark: &Particle<S>| {
            Body::new(spark.position, spark.radius)
                .with_velocity(spark.velocity)
                .with_restitution(spark.restitution)
                .with_kind(Kind::OneWay)
        };
        balls
            .iter()
            .copied()
            .chain(sparks.iter().map(one_way))
            .try_for_each(|body| world.add(body).map(drop))?;
        Ok::<_, crate::Error>(world)
    };
    let mut on_cpu = [
        (world(Solver::SinglePass, &sparks)?, 0.0),
        (world(Solver::Substep, &sparks)?, 0.0),
    ];
    let (mut level, mut on_gpu, mut times) = (
        world(Solver::SinglePass, &[])?,
        Particles::new(gpu, &sparks)?,
        Times::default(),
    );
    for frame in 0..WARM_UP + frames(bodies) {
        for (world, total) in &mut on_cpu {
            *total += share(timed(|| world.step(DT))?.0, frame, bodies);
        }
        let resident = timed(|| level.step(DT))?.0
            + timed(|| on_gpu.step(&level, DT).and_then(|()| gpu.wait()))?.0;
        times.resident_ms += share(resident, frame, bodies);
        times.read_back_ms += share(
            resident + timed(|| on_gpu.read(&mut sparks))?.0,
            frame,
            bodies,
        );
    }
    // Rounding grows with the coordinates, and may move a bounce by a step.
    let tolerance = 0.1 * RADIUS + 1e-5 * side as f32;
    let expected = on_cpu[0].0.bodies().skip(balls.len());
    let strays = expected.zip(&sparks).filter(|((_, body), spark)| {
        (body.position - spark.position).length() > tolerance
            || spark.position.components().any(f32::is_nan)
    });
    let (world, cpu_ms) = &on_cpu[usize::from(on_cpu[1].1 < on_cpu[0].1)];
    Ok(Times {
        cpu_ms: *cpu_ms,
        cpu_method: world.settings().solver.name(),
        agrees: strays.count() <= bodies.div_ceil(100),
        ..times
    })
}
