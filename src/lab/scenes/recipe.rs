//! A world described by numbers: a lattice of bodies in a closed box.

use crate::count::Components;
use crate::generic::{Dimension, Settings};
use crate::geometry::Euclidean;

/// The counts of cells and the sizes of disturbances in space, as a share of those in the plane. A
/// world of 10,000 then has much the same shape.
pub(super) const IN_SPACE: f64 = 0.4;

/// Lengths and speeds are those of the upright world, before `unit` scales them.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    /// The lattice's depth: more bodies make it wider. Without one, it is a square or a cube.
    pub(super) rows: Option<usize>,
    /// Few bodies make a shallower lattice, and not a narrower one than this.
    pub(super) min_columns: usize,
    pub(super) pitch: f64,
    /// Whether the bodies are added in random order, and not row by row.
    pub(super) shuffled: bool,

    pub(super) max_radius: f64,
    /// The largest radius over the smallest.
    pub(super) spread: f64,
    /// Whether radii are log-uniform, and not uniform.
    pub(super) graded: bool,
    /// Densities are log-uniform from 1 to this.
    pub(super) max_density: f64,
    pub(super) restitution: f32,
    pub(super) friction: f32,

    /// The deviation of each component of velocity.
    pub(super) deviation: f64,
    /// The velocity that all bodies share.
    pub(super) drift: [f64; 2],
    pub(super) disturbance: Option<Disturbance>,

    /// The box's width over the lattice's.
    pub(super) room: f64,
    /// The share of that room that lies to the lattice's left.
    pub(super) left: f64,
    /// The seconds of drift for which the box is made longer to the right.
    pub(super) runway: f64,
    /// The lattice's height above the floor.
    pub(super) drop: f64,
    /// The box's least height.
    pub(super) height: f64,
    /// The slope of the floor. The bodies turn with the box, and gravity does not.
    pub(super) slope: f64,
    /// Whether there is gravity.
    pub(super) gravity: bool,
    /// The world's units in a metre.
    pub(super) unit: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Disturbance {
    /// The bodies near a point start outward.
    Blast { speed: f64 },
    /// A large body comes down on the lattice.
    Boulder { radius: f64, speed: f64 },
}

impl Recipe {
    /// The recipe of the twin in space. Its lattice is as deep as it is wide, and so is its box,
    /// but for the room that it has along x.
    pub(super) fn in_space(mut self) -> Self {
        let cells = |count: usize| (count as f64 * IN_SPACE).ceil() as usize;
        (self.rows, self.min_columns) = (self.rows.map(cells), cells(self.min_columns));
        if let Some(Disturbance::Boulder { radius, .. }) = &mut self.disturbance {
            *radius *= IN_SPACE;
        }
        self
    }

    pub(super) fn settings<S: Dimension>(&self) -> Settings<S> {
        let (usual, unit) = (Settings::<S>::default(), self.unit as f32);
        Settings {
            gravity: if self.gravity {
                usual.gravity * unit
            } else {
                S::Vector::ZERO
            },
            slop: usual.slop * unit,
            ..usual
        }
    }

    /// Turns and scales a vector of the upright world.
    pub(super) fn transform<V: Components>(&self, [x, y, z]: [f64; 3]) -> V {
        let cos = self.unit / (1.0 + self.slope * self.slope).sqrt();
        let sin = cos * self.slope;
        let turned = [x * cos - y * sin, x * sin + y * cos, z * self.unit];
        V::from_fn(|axis| turned[axis] as f32)
    }
}
