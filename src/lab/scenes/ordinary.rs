//! A recipe drawn from a seed: a world that a game or a granular simulation might hold.

use super::benchmark::{GAS, PILE};
use super::recipe::{Disturbance, Recipe};
use crate::lab::random::Random;

pub(super) fn recipe(seed: u64) -> Recipe {
    // The seed itself starts the stream that places the bodies.
    let random = &mut Random::new(!seed);
    let mut recipe = if random.unit() < 0.25 { GAS } else { PILE };

    recipe.pitch = random.log_between(1.02, 2.0);
    recipe.spread = sometimes(random, 0.8, 1.0, 10.0).unwrap_or(1.0);
    recipe.graded = random.unit() < 0.5;
    recipe.max_density = sometimes(random, 0.4, 2.0, 100.0).unwrap_or(1.0);
    let elastic = random.unit() < if recipe.gravity { 0.1 } else { 0.5 };
    recipe.restitution = match elastic {
        true => 1.0,
        false => random.between(-0.3, 0.95).max(0.0) as f32,
    };
    let rough = if elastic { 0.3 } else { 0.85 };
    recipe.friction = sometimes(random, rough, 0.1, 1.0).unwrap_or(0.0) as f32;

    let stirred = if recipe.gravity { 0.5 } else { 1.0 };
    recipe.deviation = sometimes(random, stirred, 1.0, 50.0).unwrap_or(0.0);
    if let Some(speed) = sometimes(random, 0.25, 5.0, 100.0) {
        recipe.drift = random.direction().map(|part| speed * part);
    }

    recipe.min_columns = 10;
    recipe.room = sometimes(random, 0.5, 1.0, 5.0).unwrap_or(1.0);
    recipe.left = random.unit();
    if recipe.gravity {
        let rows = random.log_between(20.0, 250.0) as usize;
        recipe.rows = Some(rows);
        recipe.drop = sometimes(random, 0.6, 2.0, 300.0).unwrap_or(0.0);
        recipe.height = recipe.drop + random.between(1.0, 2.0) * rows as f64 * recipe.pitch;
    }
    if let Some(speed) = sometimes(random, 0.3, 10.0, 100.0) {
        recipe.disturbance = Some(if random.unit() < 0.5 {
            Disturbance::Blast { speed }
        } else {
            let radius = random.log_between(2.0, 15.0);
            recipe.min_columns += (2.0 * radius) as usize;
            Disturbance::Boulder { radius, speed }
        });
    }
    if let Some(slope) = sometimes(random, 0.4, 0.05, 1.0) {
        recipe.slope = if random.unit() < 0.5 { slope } else { -slope };
    }
    recipe.unit = sometimes(random, 0.6, 0.01, 100.0).unwrap_or(1.0);
    recipe
}

/// With this chance, a log-uniform number.
fn sometimes(random: &mut Random, chance: f64, low: f64, high: f64) -> Option<f64> {
    (random.unit() < chance).then(|| random.log_between(low, high))
}

/// All that a seed chose, in metres.
pub(super) fn describe(recipe: Recipe, dimensions: usize) -> String {
    let (recipe, [row, square]) = match dimensions {
        2 => (recipe, ["row", "square"]),
        _ => (recipe.in_space(), ["layer", "cube"]),
    };
    let Recipe {
        pitch,
        max_radius,
        max_density,
        restitution,
        friction,
        deviation,
        drift: [dx, dy],
        room,
        drop,
        unit,
        ..
    } = recipe;
    let lattice = match recipe.rows {
        Some(rows) => format!("{rows} {row}s falling {drop:.0}"),
        None => format!("a weightless {square}"),
    };
    let law = if recipe.graded { "log-" } else { "" };
    let min_radius = max_radius / recipe.spread;
    let disturbance = match recipe.disturbance {
        Some(Disturbance::Blast { speed }) => format!(", a blast at {speed:.0}"),
        Some(Disturbance::Boulder { radius, speed }) => {
            format!(", a boulder of radius {radius:.1} at {speed:.0}")
        }
        None => String::new(),
    };
    let tilt = recipe.slope.atan().to_degrees();
    format!(
        "{lattice}, pitch {pitch:.2}; radii {law}uniform in {min_radius:.2} to {max_radius}, \
         densities 1 to {max_density:.0}; restitution {restitution:.2}, friction {friction:.2}; \
         velocity ({dx:.0}, {dy:.0}) with deviation {deviation:.1}{disturbance}; \
         a box {room:.1} times as wide, tilted {tilt:.0} degrees; {unit:.3} units a metre"
    )
}
