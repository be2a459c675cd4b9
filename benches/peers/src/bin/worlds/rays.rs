//! Ray casts on the same moving world in marbles and Rapier, with the answers compared.

use std::time::Instant;

use marbles::geometry::Ray;
use marbles::lab::scenes::{DT, Options, Scene};
use marbles::{Filter, Vec2, World};
use serde_json::{Value, json};

use crate::engine::Setup;
use crate::rapier::Rapier;
use crate::table::Table;
use crate::{Outcome, count, percentile};

const ROUNDS: usize = 9;
const LENGTHS: [f32; 2] = [2.0, 100.0];
/// Hits this far apart are the same hit, and a ray this close to grazing may go either way.
const TOLERANCE: f64 = 0.01;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_delimiter = ',', default_value = "gas,clusters")]
    scenes: Vec<Scene>,
    #[arg(long, value_parser = count, default_value = "100k")]
    bodies: usize,
    /// The rays of each length after each step
    #[arg(long, value_parser = count, default_value = "50k")]
    rays: usize,
}

/// The rounds of rays of one length.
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
        title: format!("Ray casts among {} bodies", args.bodies),
        rows,
        note: "Medians of rounds, on one thread, with a step between rounds. marbles brings its index \
            up to date in the first query after a step, shown apart; Rapier does so within its step, \
            which is not timed. Where the answers differ, that of marbles was confirmed by testing every body.",
    }])
}

fn on_scene(args: &Args, scene: Scene) -> Outcome<Vec<Value>> {
    let mut world = scene.world(&Options::new(args.bodies))?;
    let setup = Setup::of(&world)?;
    let mut rapier = Rapier::new(&setup);
    let mut tallies = LENGTHS.map(|_| Tally::default());
    let mut first_query_ms = Vec::new();
    for round in 0..ROUNDS {
        world.step(DT)?;
        rapier.place(world.bodies().map(|(_, body)| body.position));
        let start = Instant::now();
        world.cast_ray(
            Ray::new(setup.bodies[0].position, [1.0, 0.0]),
            Filter::default(),
        )?;
        first_query_ms.push(1e3 * start.elapsed().as_secs_f64());
        for (length, tally) in LENGTHS.into_iter().zip(&mut tallies) {
            let rays: Vec<Ray> = (0..args.rays)
                .map(|index| ray(&setup, round * args.rays + index, length))
                .collect();
            let cast = |&ray: &Ray| Ok(world.cast_ray(ray, Filter::default())?.map(|hit| hit.time));
            let start = Instant::now();
            let ours: Vec<Option<f32>> = rays.iter().map(cast).collect::<Outcome<_>>()?;
            let between = Instant::now();
            let theirs = rapier.cast(&rays);
            let per_ray = 1e9 / rays.len() as f64;
            tally
                .rapier_ns
                .push(per_ray * between.elapsed().as_secs_f64());
            tally
                .ours_ns
                .push(per_ray * (between - start).as_secs_f64());
            tally.hits += ours.iter().flatten().count();
            for ((&ray, ours), theirs) in rays.iter().zip(ours).zip(theirs) {
                let reach = |time: Option<f32>| f64::from(time.unwrap_or(1.0) * length);
                if (reach(ours) - reach(theirs)).abs() > TOLERANCE {
                    tally.differences += 1;
                    confirm(&world, &setup, ray, reach(ours))?;
                }
            }
        }
    }
    let row = |(length, tally): (f32, Tally)| {
        let [ours, theirs] = [tally.ours_ns, tally.rapier_ns].map(|rounds| percentile(&rounds, 50));
        json!({
            "scene": scene.name(),
            "length": length,
            "rays": ROUNDS * args.rays,
            "hit_percent": 100.0 * tally.hits as f64 / (ROUNDS * args.rays) as f64,
            "marbles_ns": ours,
            "rapier_ns": theirs,
            "times_rapier": theirs / ours,
            "first_query_ms": percentile(&first_query_ms, 50),
            "answers_that_differ": tally.differences,
        })
    };
    Ok(LENGTHS.into_iter().zip(tallies).map(row).collect())
}

/// Steps of irrational size spread the origins and headings evenly, each far from the last.
fn ray(setup: &Setup, index: usize, length: f32) -> Ray {
    let [across, up, turn] =
        [2.0_f64, 3.0, 5.0].map(|prime| (index as f64 * prime.sqrt()).fract() as f32);
    let (size, (sin, cos)) = (
        setup.max - setup.min,
        (turn * std::f32::consts::TAU).sin_cos(),
    );
    Ray::new(
        setup.min + Vec2::new(across * size.x, up * size.y),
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
            setup.min
        } else {
            setup.max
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
