//! Where the bodies of each box scene start, and how far they may roam.

use std::array;
use std::f64::consts::PI;

use super::{Options, Scene};
use crate::lab::random::Random;

/// The share of `uniform` that its bodies cover.
const COVER: f64 = 0.3;
const STRIP_WIDTH: f64 = 8.0;
const BLOBS: usize = 16;
const GIANTS: usize = 8;
const OUTLIER_DISTANCES: [f64; 5] = [1e6, -1e7, 1e8, -1e9, 1e12];
/// How far a body may move along each axis from its place in a structure.
const LEEWAY: f64 = 0.5;

/// A body's start, and the box that its centre stays in.
pub(super) struct Placement<const D: usize> {
    pub center: [f64; D],
    pub radius: f64,
    pub low: [f64; D],
    pub high: [f64; D],
}

impl<const D: usize> Placement<D> {
    fn near(center: [f64; D], radius: f64, leeway: f64) -> Self {
        Self {
            center,
            radius,
            low: center.map(|part| part - leeway),
            high: center.map(|part| part + leeway),
        }
    }
}

/// Places one scene's bodies.
pub(super) struct Layout<const D: usize> {
    scene: Scene,
    options: Options,
    random: Random,
    /// The area or volume that `uniform` would fill, and the side of that square or cube.
    volume: f64,
    side: f64,
    /// The smallest and largest radius, in a scene that has no rule of its own.
    radii: [f64; 2],
    blobs: [[f64; D]; BLOBS],
}

impl<const D: usize> Layout<D> {
    pub(super) fn new(scene: Scene, options: Options) -> Self {
        let mut random = Random::new(options.seed);
        // Equal bodies touch within twice their radius.
        let with_neighbours = |count: f64| (options.radii(1.0), count / f64::from(1 << D));
        let (radii @ [small, large], cover) = match scene {
            Scene::Mixed => ([0.25, 0.5], COVER),
            Scene::Dense30 => with_neighbours(30.0),
            Scene::Dense100 => with_neighbours(100.0),
            Scene::Dense300 => with_neighbours(300.0),
            _ => (options.radii(2.0), COVER),
        };
        let mean_body = match D {
            2 => PI * (small * small + small * large + large * large) / 3.0,
            _ => PI * (small + large) * (small * small + large * large) / 3.0,
        };
        let volume = options.bodies.max(1) as f64 * mean_body / cover / f64::from(options.density);
        let side = root(volume, D);
        let blobs = array::from_fn(|_| array::from_fn(|_| random.between(0.0, 4.0 * side)));
        Self {
            scene,
            options,
            random,
            volume,
            side,
            radii,
            blobs,
        }
    }

    pub(super) fn place(&mut self, id: usize) -> Placement<D> {
        let [small, large] = self.radii;
        let radius = self.random.between(small, large);
        let side = self.side;
        match self.scene {
            Scene::Packed => self.packed(id),
            Scene::Clusters => {
                let blob = self.blobs[self.random.below(BLOBS)];
                let center = blob.map(|part| part + self.random.normal() * side / 16.0);
                Placement::near(center, radius, (side / 64.0).max(LEEWAY))
            }
            Scene::Mixed => {
                let largest = 0.25 * f64::from(self.options.spread.unwrap_or(100.0));
                let radius = (0.25 / (1.0 - self.random.unit()).sqrt()).min(largest);
                self.within([0.0; D], [2.0 * side; D], radius)
            }
            Scene::Corridor => self.strip(0, self.volume, radius),
            Scene::Cross => {
                let axis = self.random.below(2);
                self.strip(axis, self.volume / 2.0, radius)
            }
            Scene::Outliers => match self.rare(id, OUTLIER_DISTANCES.len()) {
                Some(rank) => {
                    let far = |axis| OUTLIER_DISTANCES[(rank + axis) % OUTLIER_DISTANCES.len()];
                    Placement::near(array::from_fn(far), radius, LEEWAY)
                }
                None => self.within([0.0; D], [side; D], radius),
            },
            Scene::Giants => {
                let radius = self.rare(id, GIANTS).map_or(radius, |_| side / 10.0);
                self.within([0.0; D], [side; D], radius)
            }
            Scene::Diagonal => {
                let along = self.random.between(0.0, strip_length::<D>(self.volume));
                let across = |axis| if axis == 0 { 0.0 } else { STRIP_WIDTH };
                let center = array::from_fn(|axis| along + self.random.between(0.0, across(axis)));
                Placement::near(center, radius, LEEWAY)
            }
            Scene::Ring => {
                let unit_surface = 2.0 * PI * (D - 1) as f64;
                let middle = root(self.volume / STRIP_WIDTH / unit_surface, D - 1);
                let distance = middle + STRIP_WIDTH * (self.random.unit() - 0.5);
                let center = self.random.direction().map(|part| part * distance);
                Placement::near(center, radius, LEEWAY)
            }
            Scene::Contrast => {
                let dense = root(self.volume / 2.0, D);
                let sparse = root(self.volume / 2.0 * 10_000.0, D);
                match self.random.below(2) {
                    0 => self.within([sparse / 3.0; D], [sparse / 3.0 + dense; D], radius),
                    _ => self.within([0.0; D], [sparse; D], radius),
                }
            }
            Scene::Patterned => self.patterned(id, radius),
            _ => self.within([0.0; D], [side; D], radius),
        }
    }

    fn within(&mut self, low: [f64; D], high: [f64; D], radius: f64) -> Placement<D> {
        let center = array::from_fn(|axis| self.random.between(low[axis], high[axis]));
        Placement {
            center,
            radius,
            low,
            high,
        }
    }

    /// A strip through the origin.
    fn strip(&mut self, along: usize, volume: f64, radius: f64) -> Placement<D> {
        let mut half = [STRIP_WIDTH / 2.0; D];
        half[along] = strip_length::<D>(volume) / 2.0;
        self.within(half.map(|part| -part), half, radius)
    }

    /// The rank of `id` among `count` ids spread through the scene, if it is one of them.
    fn rare(&self, id: usize, count: usize) -> Option<usize> {
        let gap = (self.options.bodies / count).max(2);
        (id % gap == gap / 2 && id / gap < count).then_some(id / gap)
    }

    /// Hexagonal rows, and in 3D close-packed layers of them.
    fn packed(&mut self, id: usize) -> Placement<D> {
        let [column, row, layer] = lattice_cell::<D>(id, self.options.bodies);
        let row_height = 3.0_f64.sqrt() / 2.0;
        let place = [
            column as f64 + ((row + layer) % 2) as f64 / 2.0,
            (row as f64 + (layer % 2) as f64 / 3.0) * row_height,
            layer as f64 * (2.0_f64 / 3.0).sqrt(),
        ];
        let pitch = 0.99 / root(f64::from(self.options.density), D);
        let [small, large] = self.options.radii(1.0);
        let radius = self.random.between(small, large);
        Placement::near(array::from_fn(|axis| place[axis] * pitch), radius, LEEWAY)
    }

    /// Any sample of ids with a stride that has a small factor sees only part of this scene.
    fn patterned(&mut self, id: usize, radius: f64) -> Placement<D> {
        let bit = |band: usize, prime: &usize| 2 * band + usize::from(id.is_multiple_of(*prime));
        let band = [2, 3, 5, 7].iter().fold(0, bit);
        let cell = lattice_cell::<D>(id, self.options.bodies);
        let pitch = root(self.volume / self.options.bodies as f64, D) / 2.0;
        let mut center: [f64; D] = array::from_fn(|axis| cell[axis] as f64 * pitch);
        center[1] += band as f64 * self.side;
        Placement::near(center, radius, LEEWAY)
    }
}

fn strip_length<const D: usize>(volume: f64) -> f64 {
    (1..D).fold(volume, |rest, _| rest / STRIP_WIDTH)
}

/// The column, row and layer of `id` in the smallest square or cube of `count` cells.
pub(super) fn lattice_cell<const D: usize>(id: usize, count: usize) -> [usize; 3] {
    let side = lattice_side::<D>(count);
    [id % side, id / side % side, id / side / side]
}

pub(super) fn lattice_side<const D: usize>(count: usize) -> usize {
    let side = root(count.max(1) as f64, D).round() as usize;
    side + usize::from(side.pow(D as u32) < count)
}

/// The first, second or third root. `cbrt` differs between platforms; Newton's method does not.
pub(super) fn root(value: f64, degree: usize) -> f64 {
    match degree {
        1 => value,
        2 => value.sqrt(),
        _ => {
            let guess = (value.sqrt() * value.sqrt().sqrt().sqrt()).sqrt();
            (0..8).fold(guess, |root, _| (2.0 * root + value / (root * root)) / 3.0)
        }
    }
}
