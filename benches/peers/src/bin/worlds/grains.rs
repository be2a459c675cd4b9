//! Spheres of a real size that fall into a box under Earth's gravity, and settle.

use std::time::Instant;

use marbles::lab::Engine;
use marbles::lab::scenes::DT;
use marbles::three::{Body, Settings, Shape, Vec3, World};
use serde_json::{Value, json};

use crate::rapier::Rapier3d;
use crate::setup::Setup;
use crate::table::Table;
use crate::{Outcome, count, pool};

/// In radii.
const PITCH: f32 = 2.3;
const LAYERS: usize = 16;
const STEPS: usize = 60;
/// The parts that a step is cut into for Rapier, until its pile is as good.
const PARTS: [usize; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_parser = count, default_value = "10k")]
    bodies: usize,
    /// In metres
    #[arg(long, value_delimiter = ',', default_value = "0.008,0.001")]
    radii: Vec<f32>,
}

fn world(bodies: usize, radius: f32) -> Outcome<World> {
    // The peers take their unit of length from the slop, as if this were a radius of half a metre.
    let settings = Settings::default().with_sleep(false);
    let mut world = World::new(settings.with_slop(settings.slop * 2.0 * radius))?;
    let side = bodies.div_ceil(LAYERS).isqrt().max(1);
    let width = (PITCH * side as f32 + 0.4) * radius;
    world.add_shape(Shape::container([0.0; 3], [width, 200.0 * radius, width]))?;
    for k in 0..bodies {
        let cell = Vec3::new(
            (k % side) as f32,
            (k / side / side) as f32,
            (k / side % side) as f32,
        );
        // Irrational steps scatter the bodies without a generator.
        let jitter = [0.819_172_5, 0.671_043_6, 0.549_700_5]
            .map(|step: f64| 1.2 + 0.25 * (step * (k * k) as f64).fract() as f32);
        world.add(Body::new(
            (cell * PITCH + Vec3::from(jitter)) * radius,
            radius,
        ))?;
    }
    Ok(world)
}

/// The mean height and the mean overlap, in radii.
fn quality(bodies: &[Body]) -> [f32; 2] {
    let (radius, mut sorted) = (
        bodies[0].radius,
        Vec::from_iter(bodies.iter().map(|body| body.position)),
    );
    sorted.sort_by(|a, b| a.x.total_cmp(&b.x));
    let depths = sorted.iter().enumerate().flat_map(|(index, &a)| {
        let near = sorted[index + 1..]
            .iter()
            .take_while(move |b| b.x - a.x < 2.0 * radius);
        near.map(move |&b| 2.0 - (b - a).length() / radius)
            .filter(|&depth| depth > 0.0)
    });
    let (sum, count) = depths.fold((0.0, 0), |(sum, count), depth| (sum + depth, count + 1));
    let height = sorted.iter().map(|place| place.y / radius).sum::<f32>() / bodies.len() as f32;
    [height, sum / count.max(1) as f32]
}

fn rows(bodies: usize, radius: f32) -> Outcome<Vec<Value>> {
    let mut ours = world(bodies, radius)?;
    let (setup, start) = (Setup::of(&ours), Instant::now());
    (0..STEPS).try_for_each(|_| ours.step(DT).map(drop))?;
    let own_time = start.elapsed().as_secs_f64();
    let own = quality(&Vec::from_iter(ours.bodies().map(|(_, body)| body)));
    let row = |engine: &str, parts: usize, time: f64, [height, overlap]: [f32; 2]| {
        json!({
            "radius_mm": f64::from(1e3 * radius), "engine": engine, "steps": STEPS * parts, "seconds": time,
            "times_ours": time / own_time, "mean_height": height, "mean_overlap": overlap,
        })
    };
    let mut rows = vec![row("marbles", 1, own_time, own)];
    for parts in PARTS {
        let (mut theirs, start) = (
            Rapier3d::new(&setup, 4).stiffened(parts as f32),
            Instant::now(),
        );
        (0..STEPS * parts).try_for_each(|_| theirs.step(DT / parts as f32))?;
        let (time, mut bodies) = (start.elapsed().as_secs_f64(), setup.bodies.clone());
        theirs.read(&mut bodies);
        let its = quality(&bodies);
        rows.push(row("Rapier", parts, time, its));
        if its[1] <= own[1] {
            break;
        }
    }
    Ok(rows)
}

pub fn race(Args { bodies, radii }: &Args) -> Outcome<Vec<Table>> {
    let rows: Outcome<Vec<_>> =
        pool(1)?.install(|| radii.iter().map(|&radius| rows(*bodies, radius)).collect());
    Ok(vec![Table {
        title: format!("One simulated second of {bodies} spheres that settle in a box"),
        rows: rows?.concat(),
        note: "One thread, with sleep off. Heights and overlaps are in radii, at the end. Rapier takes 4 sub-steps, with contacts \
               of 40 Hz for each 60 steps, in more and more steps until its mean overlap is no more than ours.",
    }])
}
