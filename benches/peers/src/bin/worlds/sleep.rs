//! What a step costs when nearly every body sleeps.

use std::time::Instant;

use marbles::lab::scenes::{DT, Options, Scene};
use marbles::{Body, Shape, World};
use serde_json::json;

use crate::table::Table;
use crate::{Outcome, count, mean, pool};

const MOST_STEPS_TO_SETTLE: u64 = 3_600;
const TURNS: usize = 10;
const STEPS_A_TURN: usize = 12;
/// The awake bodies bounce in a cage between these heights, well above the pile.
const CAGE: [f32; 2] = [70.0, 90.0];

#[derive(clap::Args)]
pub struct Args {
    /// The bodies of the pile, at least 2,000
    #[arg(long, value_parser = count, default_value = "100k")]
    bodies: usize,
}

pub fn race(args: &Args) -> Outcome<Vec<Table>> {
    if args.bodies < 2_000 {
        return Err("the pile must have at least 2,000 bodies, to be as wide as the cage".into());
    }
    let mut asleep = Scene::Pile.world(&Options::new(args.bodies))?;
    while asleep.awake_count() > 0 && asleep.steps() < MOST_STEPS_TO_SETTLE {
        asleep.step(DT)?;
    }
    if asleep.awake_count() > 0 {
        let awake = asleep.awake_count();
        return Err(
            format!("{awake} bodies are still awake after {MOST_STEPS_TO_SETTLE} steps").into(),
        );
    }
    let title = format!(
        "Sleep: a pile of {}, all asleep after {} steps",
        args.bodies,
        asleep.steps()
    );
    let mut mixed = World::default();
    mixed.restore(&asleep.snapshot());
    let mut worlds = [
        ("the pile, kept awake", kept_awake(&asleep)?, Vec::new()),
        ("the pile, asleep", asleep, Vec::new()),
        (
            "100 awake, above the sleeping pile",
            with_cage(mixed)?,
            Vec::new(),
        ),
        ("100 awake, alone", with_cage(World::default())?, Vec::new()),
    ];
    pool(1)?.install(|| -> Outcome<()> {
        // The first turn takes in the edits, and is not counted.
        for turn in 0..=TURNS {
            for (_, world, step_us) in &mut worlds {
                let start = Instant::now();
                (0..STEPS_A_TURN).try_for_each(|_| world.step(DT).map(drop))?;
                step_us.extend(
                    (turn > 0).then(|| 1e6 * start.elapsed().as_secs_f64() / STEPS_A_TURN as f64),
                );
            }
        }
        Ok(())
    })?;
    let awake_us = mean(&worlds[0].2);
    let row = |(name, world, step_us): &(&str, World, Vec<f64>)| {
        json!({
            "world": name,
            "bodies": world.len(),
            "awake": world.awake_count(),
            "mean_microseconds": mean(step_us),
            "of_the_awake_pile_percent": 100.0 * mean(step_us) / awake_us,
        })
    };
    let rows = worlds.iter().map(row).collect();
    Ok(vec![Table {
        title,
        rows,
        note: "One step on one thread, with the worlds taking turns.",
    }])
}

fn kept_awake(original: &World) -> Outcome<World> {
    let mut world = World::default();
    world.restore(&original.snapshot());
    let mut settings = *world.settings();
    settings.sleep = false;
    world.set_settings(settings)?;
    Ok(world)
}

/// Adds a cage of 100 elastic bodies, which never come to rest.
fn with_cage(mut world: World) -> Outcome<World> {
    let [bottom, top] = CAGE;
    world.add_shape(Shape::polygon([
        [2.0, bottom],
        [22.0, bottom],
        [22.0, top],
        [2.0, top],
    ]))?;
    for ball in 0..100_u8 {
        let [column, row] = [ball % 10, ball / 10].map(f32::from);
        let body = Body::new([3.0 + 2.0 * column, bottom + 1.0 + 2.0 * row], 0.4);
        let body = body.with_velocity([row - 4.5, column - 4.5]);
        world.add(body.with_restitution(1.0).with_friction(0.0))?;
    }
    Ok(world)
}
