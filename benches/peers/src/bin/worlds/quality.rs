//! How good a state is, judged from positions and velocities alone, the same for every engine.

use marbles::Vec2;
use marbles::broad::{CircleFinder, Pairs, Strategy};
use serde_json::{Value, json};

use crate::engine::Setup;
use crate::{Outcome, mean, percentile};

/// An overlap past this share of the smaller radius is deep.
const DEEP: f64 = 0.14;

pub const NOTE: &str = "After the last step. Energy is kinetic, against the start. An overlap is \
    a share of the smaller radius, over the pairs that touch. Deep counts the bodies that overlap \
    another by over 14%. Escaped counts the centres outside the box.";

pub fn judge(setup: &Setup, motions: &[[Vec2; 2]]) -> Outcome<Value> {
    let bodies = || setup.bodies.iter().zip(motions);
    let mut pairs = Pairs::new();
    let circles = bodies().map(|(body, &[position, _])| (position.into(), body.radius));
    CircleFinder::<2>::new(Strategy::Bvh.build()).find_pairs(circles, 0.0, &mut pairs)?;

    let mut deep = vec![false; motions.len()];
    let mut overlaps = Vec::new();
    for pair in pairs.as_slice() {
        let [i, j] = pair.map(|row| row as usize);
        let radii = [i, j].map(|row| f64::from(setup.bodies[row].radius));
        let distance = f64::from((motions[i][0] - motions[j][0]).length());
        let overlap = (radii[0] + radii[1] - distance).max(0.0) / radii[0].min(radii[1]);
        deep[i] |= overlap > DEEP;
        deep[j] |= overlap > DEEP;
        overlaps.push(overlap);
    }

    let energy = |mass: f32, velocity: Vec2| f64::from(mass * velocity.length_squared());
    let before: f64 = setup
        .bodies
        .iter()
        .map(|body| energy(body.mass, body.velocity))
        .sum();
    let after: f64 = bodies()
        .map(|(body, motion)| energy(body.mass, motion[1]))
        .sum();
    let inside = |Vec2 { x, y }| {
        (setup.min.x..=setup.max.x).contains(&x) && (setup.min.y..=setup.max.y).contains(&y)
    };
    let deep = deep.iter().filter(|&&deep| deep).count();
    Ok(json!({
        "energy_change_percent": (before > 0.0).then(|| 100.0 * (after / before - 1.0)),
        "mean_overlap_percent": 100.0 * mean(&overlaps),
        "p99_overlap_percent": 100.0 * percentile(&overlaps, 99),
        "deep_percent": 100.0 * deep as f64 / motions.len() as f64,
        "top_speed": motions.iter().map(|motion| motion[1].length()).fold(0.0, f32::max),
        "escaped": motions.iter().filter(|motion| !inside(motion[0])).count(),
    }))
}
