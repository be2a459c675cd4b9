//! How good a run is, judged from the bodies' motions alone, the same for every engine.

use marbles::broad::{CircleFinder, Pairs, Strategy};
use marbles::{Body, Vec2};
use serde_json::{Value, json};

use crate::engine::Motion;
use crate::setup::Setup;
use crate::{Outcome, mean, percentile};

/// Overlaps past these shares of the smaller radius are counted.
const VISIBLE: f64 = 0.14;
const HALF: f64 = 0.5;

pub const NOTE: &str = "An overlap is a share of the smaller radius. The worst of the samples, one \
    every 20 steps: the overlaps past a half; the growth of total energy from an earlier sample, \
    and where all is elastic its drift, as shares of the start; the centres outside the box. \
    After the last step: the change of kinetic energy; the overlap of the pairs that touch; the \
    bodies that overlap another by over 14% (deep); the top speed.";

/// The worst that the samples of a run have shown.
pub struct Quality {
    start_energy: f64,
    least_energy: f64,
    energy_growth: f64,
    energy_drift: f64,
    pub overlaps_past_half: usize,
    pub escaped: usize,
}

impl Quality {
    pub fn new(setup: &Setup, start: &[Motion]) -> Self {
        let start_energy = total_energy(setup, start);
        Self {
            start_energy,
            least_energy: start_energy,
            energy_growth: 0.0,
            energy_drift: 0.0,
            overlaps_past_half: 0,
            escaped: 0,
        }
    }

    pub fn sample(&mut self, setup: &Setup, motions: &[Motion]) -> Outcome<()> {
        let energy = total_energy(setup, motions);
        self.least_energy = self.least_energy.min(energy);
        self.energy_growth = self.energy_growth.max(energy - self.least_energy);
        self.energy_drift = self.energy_drift.max((energy - self.start_energy).abs());
        let past_half = overlaps(setup, motions)?
            .into_iter()
            .filter(|&(_, depth)| depth > HALF);
        self.overlaps_past_half = self.overlaps_past_half.max(past_half.count());
        let outside = motions
            .iter()
            .filter(|motion| !setup.contains(motion.position));
        self.escaped = self.escaped.max(outside.count());
        Ok(())
    }

    pub fn energy_growth_percent(&self) -> f64 {
        100.0 * self.energy_growth / self.start_energy
    }

    /// The columns of [`NOTE`], given the motions after the last step.
    pub fn columns(&self, setup: &Setup, motions: &[Motion]) -> Outcome<Value> {
        let mut deep = vec![false; motions.len()];
        let mut depths = Vec::new();
        for (pair, depth) in overlaps(setup, motions)? {
            pair.into_iter()
                .for_each(|row| deep[row] |= depth > VISIBLE);
            depths.push(depth);
        }
        let deep = deep.iter().filter(|&&deep| deep).count();
        let before: f64 = setup
            .bodies
            .iter()
            .map(|body| kinetic(body, body.velocity))
            .sum();
        let after: f64 = (setup.bodies.iter().zip(motions))
            .map(|(body, motion)| kinetic(body, motion.velocity))
            .sum();
        let drift = 100.0 * self.energy_drift / self.start_energy;
        Ok(json!({
            "overlaps_past_half": self.overlaps_past_half,
            "energy_growth_percent": self.energy_growth_percent(),
            "energy_drift_percent": setup.is_elastic().then_some(drift),
            "escaped": self.escaped,
            "energy_change_percent": (before > 0.0).then(|| 100.0 * (after / before - 1.0)),
            "mean_overlap_percent": 100.0 * mean(&depths),
            "p99_overlap_percent": 100.0 * percentile(&depths, 99),
            "deep_percent": 100.0 * deep as f64 / motions.len() as f64,
            "top_speed": motions.iter().map(|motion| motion.velocity.length()).fold(0.0, f32::max),
        }))
    }
}

/// The pairs that touch, and how deep as a share of the smaller radius.
fn overlaps(setup: &Setup, motions: &[Motion]) -> Outcome<Vec<([usize; 2], f64)>> {
    let mut pairs = Pairs::new();
    let circles = (setup.bodies.iter().zip(motions))
        .map(|(body, motion)| (motion.position.into(), body.radius));
    CircleFinder::<2>::new(Strategy::Bvh.build()).find_pairs(circles, 0.0, &mut pairs)?;
    let overlap = |pair: &[u32; 2]| {
        let [i, j] = pair.map(|row| row as usize);
        let [a, b] = [i, j].map(|row| f64::from(setup.bodies[row].radius));
        let distance = f64::from((motions[i].position - motions[j].position).length());
        ([i, j], (a + b - distance).max(0.0) / a.min(b))
    };
    Ok(pairs.as_slice().iter().map(overlap).collect())
}

fn kinetic(body: &Body, velocity: Vec2) -> f64 {
    f64::from(body.mass) * f64::from(velocity.length_squared()) / 2.0
}

/// Kinetic, the spin of solid discs, and potential above the lowest corner of the box.
fn total_energy(setup: &Setup, motions: &[Motion]) -> f64 {
    let potential = |point: Vec2| -f64::from(setup.gravity.dot(point));
    let lowest = setup
        .corners
        .iter()
        .copied()
        .map(potential)
        .fold(f64::INFINITY, f64::min);
    let energy = |(body, motion): (&Body, &Motion)| {
        let spin = f64::from(body.radius * motion.spin).powi(2) / 4.0;
        kinetic(body, motion.velocity)
            + f64::from(body.mass) * (spin + potential(motion.position) - lowest)
    };
    setup.bodies.iter().zip(motions).map(energy).sum()
}

#[cfg(test)]
mod tests {
    use marbles::{Shape, World};

    use super::*;

    #[test]
    fn a_fault_in_the_middle_of_a_run_is_remembered() -> Outcome<()> {
        let mut world = World::default();
        world.add_shape(Shape::container([0.0, 0.0], [10.0, 10.0]))?;
        for x in [2.0, 5.0, 8.0] {
            world.add(Body::new([x, 1.0], 1.0))?;
        }
        let setup = Setup::of(&world)?;
        let state = |places: [f32; 3], spin| {
            places.map(|x| Motion {
                position: Vec2::new(x, 1.0),
                velocity: Vec2::ZERO,
                spin,
            })
        };
        let calm = state([2.0, 5.0, 8.0], 0.0);
        let mut quality = Quality::new(&setup, &calm);
        quality.sample(&setup, &state([2.0, 3.4, 11.0], 2.0))?;
        quality.sample(&setup, &calm)?;
        assert_eq!((quality.overlaps_past_half, quality.escaped), (1, 1));
        assert!((quality.energy_growth_percent() - 10.0).abs() < 1e-6);
        Ok(())
    }
}
