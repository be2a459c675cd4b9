//! Ray casts on the same moving world in marbles and Rapier, with the answers compared.

use std::time::Instant;

use marbles::geometry::Ray;
use marbles::lab::scenes::{DT, Options, Scene};
use marbles::{Filter, Vec2, World};
use serde_json::{Value, json};

use crate::rapier::Rapier;
use crate::setup::Setup;
use crate::table::Table;
use crate::tuning::Regime;
use crate::{Outcome, count, percentile};

/// Rapier improves its tree a part at a time, so it gets this many steps before any ray.
const LEAD_IN: usize = 60;
const ROUNDS: usize = 7;
const LENGTHS: [f32; 2] = [2.0, 100.0];
/// Hits this far apart are the same hit, and a ray this close to grazing may go either way.
const TOLERANCE: f64 = 0.01;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_delimiter = ',', default_value = "gas,clusters")]
    scenes: Vec<Scene>,
    #[arg(long, value_parser = count, default_value = "100k")]
    bodies: usize,
    /// The rays of a batch
    #[arg(long, value_parser = count, default_value = "50k")]
    rays: usize,
}

/// The rounds of one batch of rays.
#[derive(Default)]
struct Tally {
    ours_ns: Vec<f64>,
    rapier_ns: Vec<f64>,
    hits: usize,
    differences: usize,
}

pub fn race(args: &Args) -> Outcome<Vec<Table>> {
    let mut rows = Vec::new();
    for &scene in &args.scenes {
        rows.extend(crate::pool(1)?.install(|| on_scene(args, scene))?);
    }
    Ok(vec![Table {
        title: format!(
            "Ray casts among {} bodies, in batches of {}",
            args.bodies, args.rays
        ),
        rows,
        note: "Nanoseconds a ray on one thread: the median of rounds, each a step and two batches. \
            marbles indexes moving bodies as queries need it, so its first batch pays for that; \
            Rapier keeps its tree within its step, which is not timed. Where the answers differ, \
            that of marbles was confirmed by testing every body.",
    }])
}

fn on_scene(args: &Args, scene: Scene) -> Outcome<Vec<Value>> {
    let mut world = scene.world(&Options::new(args.bodies))?;
    let mut setup = Setup::of(&world);
    setup.sleep = false;
    if !(world.shapes())
        .all(|(_, shape)| matches!(shape.outline, marbles::Outline::Container { .. }))
    {
        return Err(format!("{scene}: rays are cast only in an upright box").into());
    }
    let mut rapier = Rapier::new(&setup, Regime::of(&setup).rapier_substeps());
    for _ in 0..LEAD_IN {
        advance(&mut world, &mut rapier)?;
    }
    let (mut rows, mut indices) = (Vec::new(), 0..);
    for length in LENGTHS {
        let mut tallies = ["first", "second"].map(|batch| (batch, Tally::default()));
        for _ in 0..ROUNDS {
            advance(&mut world, &mut rapier)?;
            for (_, tally) in &mut tallies {
                let rays = indices
                    .by_ref()
                    .take(args.rays)
                    .map(|index| ray(&setup, index, length));
                tally.add(&world, &rapier, &setup, &rays.collect::<Vec<_>>())?;
            }
        }
        rows.extend(tallies.map(|(batch, tally)| {
            let [ours, theirs] =
                [tally.ours_ns, tally.rapier_ns].map(|rounds| percentile(&rounds, 50));
            json!({
                "scene": scene.name(),
                "length": length,
                "batch": batch,
                "hit_percent": 100.0 * tally.hits as f64 / (ROUNDS * args.rays) as f64,
                "marbles_ns": ours,
                "rapier_ns": theirs,
                "times_rapier": theirs / ours,
                "answers_that_differ": tally.differences,
            })
        }));
    }
    Ok(rows)
}

fn advance(world: &mut World, rapier: &mut Rapier) -> Outcome<()> {
    world.step(DT)?;
    rapier.place(world.bodies().map(|(_, body)| body.position));
    Ok(())
}

impl Tally {
    fn add(&mut self, world: &World, rapier: &Rapier, setup: &Setup, rays: &[Ray]) -> Outcome<()> {
        let cast = |&ray: &Ray| Ok(world.cast_ray(ray, Filter::default())?.map(|hit| hit.time));
        let start = Instant::now();
        let ours: Vec<Option<f32>> = rays.iter().map(cast).collect::<Outcome<_>>()?;
        let between = Instant::now();
        let theirs = rapier.cast(rays);
        let per_ray = 1e9 / rays.len() as f64;
        self.rapier_ns
            .push(per_ray * between.elapsed().as_secs_f64());
        self.ours_ns.push(per_ray * (between - start).as_secs_f64());
        self.hits += ours.iter().flatten().count();

        let reach =
            |ray: Ray, time: Option<f32>| f64::from(time.unwrap_or(1.0) * ray.delta.length());
        let answers = rays.iter().zip(ours).zip(theirs);
        let differing: Vec<(Ray, f64)> = answers
            .filter(|&((&ray, ours), theirs)| {
                (reach(ray, ours) - reach(ray, theirs)).abs() > TOLERANCE
            })
            .map(|((&ray, ours), _)| (ray, reach(ray, ours)))
            .collect();
        if differing.len() > 10 + rays.len() / 100 {
            let differing = differing.len();
            return Err(format!(
                "{differing} answers of a batch differ: too many for grazing rays"
            )
            .into());
        }
        self.differences += differing.len();
        differing
            .into_iter()
            .try_for_each(|(ray, reach)| confirm(world, setup, ray, reach))
    }
}

/// Steps of irrational size spread the origins and headings evenly, each far from the last.
fn ray(setup: &Setup, index: usize, length: f32) -> Ray {
    let [across, up, turn] =
        [2.0_f64, 3.0, 5.0].map(|prime| (index as f64 * prime.sqrt()).fract() as f32);
    let (size, (sin, cos)) = (
        setup.bounds[1] - setup.bounds[0],
        (turn * std::f32::consts::TAU).sin_cos(),
    );
    Ray::new(
        setup.bounds[0] + Vec2::new(across * size.x, up * size.y),
        Vec2::new(cos, sin) * length,
    )
}

/// Checks in double precision that `reach` lies between those for slightly larger and smaller bodies.
fn confirm(world: &World, setup: &Setup, ray: Ray, reach: f64) -> Outcome<()> {
    let wide = |vector: Vec2| [vector.x, vector.y].map(f64::from);
    let (origin, length) = (wide(ray.origin), f64::from(ray.delta.length()));
    let heading = wide(ray.delta).map(|part| part / length);
    let wall = |axis: usize| {
        let ahead = if heading[axis] < 0.0 {
            setup.bounds[0]
        } else {
            setup.bounds[1]
        };
        ((wide(ahead)[axis] - origin[axis]) / heading[axis]).abs()
    };
    let circles = world.circles();
    let nearest = |growth: f64| {
        let entry = |row: usize| {
            let [x, y] = [
                f64::from(circles.x[row]) - origin[0],
                f64::from(circles.y[row]) - origin[1],
            ];
            let (along, aside) = (
                x * heading[0] + y * heading[1],
                x * heading[1] - y * heading[0],
            );
            let half_chord =
                ((f64::from(circles.radius[row]) + growth).powi(2) - aside * aside).sqrt();
            (along + half_chord >= 0.0).then(|| (along - half_chord).max(0.0))
        };
        (0..circles.x.len())
            .filter_map(entry)
            .fold(length.min(wall(0)).min(wall(1)), f64::min)
    };
    let (least, most) = (nearest(TOLERANCE / 10.0), nearest(-TOLERANCE / 10.0));
    if (least - TOLERANCE..=most + TOLERANCE).contains(&reach) {
        Ok(())
    } else {
        Err(format!("marbles stops {ray:?} after {reach}, where {least} to {most} is right").into())
    }
}
