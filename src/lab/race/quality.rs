//! How good a run is, judged from the bodies' motions alone, the same for every engine.

use std::collections::HashMap;

use super::enclosure::Enclosure;
use crate::broad::{CircleFinder, Error, Pairs, Strategy};
use crate::count::Components;
use crate::generic::{Anchor, Body, Dimension, Link, Shape, World};
use crate::geometry::Euclidean;
use crate::lab::results::Quality;
use crate::lab::statistics::Sorted;
use crate::{Kind, LinkKind};

/// Keeps the worst that the samples of a run have shown.
pub(super) struct Judge<S: Dimension> {
    gravity: S::Vector,
    /// The shapes that held every dynamic body at the start.
    enclosures: Vec<Enclosure<S>>,
    /// The potential from which energy counts: that of the lowest corner or body at the start.
    ground: f64,
    start_energy: f64,
    least_energy: f64,
    pair_limit: usize,
    /// Each rod and rope, with the rows of its bodies.
    links: Vec<(Link<S>, [usize; 2])>,
    pub quality: Quality,
}

impl<S: Dimension> Judge<S> {
    pub(super) fn new(world: &World<S>, bodies: &[Body<S>]) -> Self {
        let settings = world.settings();
        let meets_all = |shape: &&Shape<S>| {
            solid(bodies).all(|body| body.layers & shape.mask != 0 && shape.layers & body.mask != 0)
        };
        let shapes = world.shapes().map(|(_, shape)| shape);
        let enclosures: Vec<Enclosure<S>> = (shapes.filter(meets_all).filter_map(Enclosure::of))
            .filter(|enclosure| solid(bodies).all(|body| enclosure.contains(body.position)))
            .collect();
        let points = enclosures
            .iter()
            .flat_map(|enclosure| enclosure.corners(settings.gravity))
            .chain(solid(bodies).map(|body| body.position));
        let ground = points.map(|point| potential(settings.gravity, point));
        let mut judge = Self {
            gravity: settings.gravity,
            ground: ground.fold(f64::INFINITY, f64::min),
            enclosures,
            start_energy: 0.0,
            least_energy: 0.0,
            pair_limit: settings.pair_limit,
            links: rigid_links(world),
            quality: Quality::default(),
        };
        judge.start_energy = judge.energy(bodies);
        judge.least_energy = judge.start_energy;
        let lossless = [settings.bounce_threshold, settings.linear_damping] == [0.0; 2]
            && solid(bodies).all(|body| {
                body.restitution == 1.0 && body.friction == 0.0 && body.linear_damping == 0.0
            })
            && world
                .shapes()
                .all(|(_, shape)| shape.sensor || shape.restitution == 1.0);
        judge.quality.energy_growth = (judge.start_energy > 0.0).then_some(0.0);
        judge.quality.energy_drift = judge.quality.energy_growth.filter(|_| lossless);
        judge
    }

    /// # Errors
    /// If a position is not finite, or too many bodies overlap.
    pub(super) fn sample<const D: usize>(&mut self, bodies: &[Body<S>]) -> Result<(), Error> {
        let depths = self.overlaps::<D>(bodies)?;
        let energy = self.energy(bodies);
        self.least_energy = self.least_energy.min(energy);
        let worst = |share: Option<f64>, change: f64| Some(share?.max(change / self.start_energy));
        let outside = |body: &&Body<S>| {
            !self
                .enclosures
                .iter()
                .all(|enclosure| enclosure.contains(body.position))
        };
        let past_half = depths.iter().filter(|&&depth| depth > 0.5).count();
        let (before, depths) = (&self.quality, Sorted::new(depths));
        self.quality = Quality {
            overlaps_past_half: before.overlaps_past_half.max(past_half),
            escaped: before.escaped.max(solid(bodies).filter(outside).count()),
            energy_growth: worst(before.energy_growth, energy - self.least_energy),
            energy_drift: worst(before.energy_drift, (energy - self.start_energy).abs()),
            link_stretch: (self
                .links
                .iter()
                .map(|link| stretch(link, bodies))
                .chain(before.link_stretch))
            .reduce(f64::max),
            mean_overlap: depths.as_ref().map_or(0.0, Sorted::mean),
            p99_overlap: depths.map_or(0.0, |depths| depths.percentile(99)),
            top_speed: solid(bodies)
                .map(|body| body.velocity.precise().length())
                .fold(0.0, f64::max),
        };
        Ok(())
    }

    /// The depth of each pair that touches and should not overlap, as a share of the smaller radius.
    fn overlaps<const D: usize>(&self, bodies: &[Body<S>]) -> Result<Vec<f64>, Error> {
        let mut pairs = Pairs::with_limit(self.pair_limit);
        let circles = bodies.iter().map(|body| {
            (
                std::array::from_fn(|axis| body.position.at(axis)),
                body.radius,
            )
        });
        CircleFinder::<D>::new(Strategy::Grid.build()).find_pairs(circles, 0.0, &mut pairs)?;
        let depth = |pair: &[u32; 2]| {
            let [a, b] = pair.map(|row| &bodies[row as usize]);
            let collide = (a.kind == Kind::Dynamic || b.kind == Kind::Dynamic)
                && !(a.sensor || b.sensor)
                && a.layers & b.mask != 0
                && b.layers & a.mask != 0
                && (a.group == 0 || a.group != b.group);
            let distance = (a.position.precise() - b.position.precise()).length();
            let [a, b] = [a.radius, b.radius].map(f64::from);
            (collide && a.min(b) > 0.0).then(|| (a + b - distance).max(0.0) / a.min(b))
        };
        Ok(pairs.as_slice().iter().filter_map(depth).collect())
    }

    /// Kinetic, the spin of solid balls, and potential.
    fn energy(&self, bodies: &[Body<S>]) -> f64 {
        let energy = |body: &Body<S>| {
            let (velocity, rim) = (
                body.velocity.precise(),
                body.spin.precise() * f64::from(body.radius),
            );
            let height = potential(self.gravity, body.position) - self.ground;
            f64::from(body.mass)
                * (velocity.dot(velocity) / 2.0
                    + rim.dot(rim) / f64::from(2.0 * S::RIM_GAIN)
                    + f64::from(body.gravity_scale) * height)
        };
        solid(bodies).map(energy).sum()
    }
}

fn rigid_links<S: Dimension>(world: &World<S>) -> Vec<(Link<S>, [usize; 2])> {
    let links = world.links().map(|(_, link)| link);
    let mut rigid = links
        .filter(|link| {
            link.kind != LinkKind::Spring && link.length > 0.0 && link.breaking_force == f32::MAX
        })
        .peekable();
    let has_any = rigid.peek().is_some();
    let rows: HashMap<_, usize> = world
        .bodies()
        .take_while(|_| has_any)
        .map(|(id, _)| id)
        .zip(0..)
        .collect();
    rigid
        .map(|link| {
            (
                link,
                [link.a, link.bodies().last().unwrap_or(link.a)].map(|id| rows[&id]),
            )
        })
        .collect()
}

fn stretch<S: Dimension>((link, [a, b]): &(Link<S>, [usize; 2]), bodies: &[Body<S>]) -> f64 {
    let end = match link.b {
        Anchor::Point(point) => point,
        Anchor::Body(_) => bodies[*b].position,
    };
    let excess =
        (end.precise() - bodies[*a].position.precise()).length() / f64::from(link.length) - 1.0;
    if link.kind == LinkKind::Rope {
        excess.max(0.0)
    } else {
        excess.abs()
    }
}

/// The bodies that contacts move and that move others.
fn solid<S: Dimension>(bodies: &[Body<S>]) -> impl Iterator<Item = &Body<S>> {
    bodies
        .iter()
        .filter(|body| body.kind == Kind::Dynamic && !body.sensor)
}

fn potential<V: Euclidean>(gravity: V, point: V) -> f64 {
    -gravity.precise().dot(point.precise())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Body, Shape, World};

    #[test]
    fn leaving_a_sensor_and_falling_faster_are_no_faults() {
        let mut world = World::default();
        let mut zone = Shape::polygon([[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]]);
        zone.sensor = true;
        world.add_shape(zone).unwrap();
        world.add_shape(Shape::floor(-9.0)).unwrap();
        let mut start = Body::new([5.0, 5.0], 1.0)
            .with_restitution(1.0)
            .with_friction(0.0);
        start.gravity_scale = 2.0;
        let mut end = start.with_velocity([0.0, -20.0]);
        end.position.y = -5.0;
        let mut judge = Judge::new(&world, &[start]);
        judge.sample::<2>(&[end]).unwrap();
        assert_eq!(judge.quality.escaped, 0);
        assert!(judge.quality.energy_drift.unwrap() < 1e-9);

        world
            .add_shape(Shape::floor(-8.0).with_restitution(0.5))
            .unwrap();
        assert_eq!(Judge::new(&world, &[start]).quality.energy_drift, None);
    }

    #[test]
    fn a_fault_in_the_middle_of_a_run_is_remembered() {
        let square = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]];
        for walls in [
            Shape::container(square[0], square[2]),
            Shape::polygon(square),
        ] {
            let mut world = World::default();
            world.add_shape(walls).unwrap();
            world
                .add_shape(Shape::polygon([[0.0, -9.0], [1.0, -9.0], [0.0, -8.0]]))
                .unwrap();
            let state =
                |places: [f32; 3], spin| places.map(|x| Body::new([x, 1.0], 1.0).with_spin(spin));
            let calm = state([2.0, 5.0, 8.0], 0.0);
            let mut judge = Judge::new(&world, &calm);
            judge.sample::<2>(&state([2.0, 3.4, 11.0], 2.0)).unwrap();
            judge.sample::<2>(&calm).unwrap();
            let quality = judge.quality;
            assert_eq!((quality.overlaps_past_half, quality.escaped), (1, 1));
            assert!((quality.energy_growth.unwrap() - 0.1).abs() < 1e-8);
            assert_eq!((quality.mean_overlap, quality.energy_drift), (0.0, None));
        }
    }
}
