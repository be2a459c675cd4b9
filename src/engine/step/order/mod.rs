//! Keeps awake bodies in k-d order, so that each cluster and block is compact in space.

use std::ops::Add;

use super::box_tree::CLUSTER;
use super::context::Parameters;
use super::scheduler::{BLOCK, lower_half};
use super::solver_set::SolverRows;
use super::tuning::{DISORDER, DISORDER_IN_SPACE, DRIFT};
use crate::arena::Arena;
use crate::buffer::resize;
use crate::engine::space::Space;
use crate::engine::store::{Bodies, Region};
use crate::geometry::Euclidean;
use crate::invariant::invariant;
use crate::spatial::kd::{Layout, Point, arrange};

/// Splits where the scheduler does, and then between clusters.
const LAYOUT: Layout = Layout {
    leaf: CLUSTER,
    lower_half: |len| {
        let unit = if len > BLOCK { BLOCK } else { CLUSTER };
        unit * lower_half(len.div_ceil(unit))
    },
    // Results depend on the order of the bodies, so none of it may be left unspecified.
    sorts_leaves: true,
};

/// Sorts, and remembers the order from before, in case the step is refused.
#[derive(Default)]
pub(crate) struct Order {
    /// The disorder before this step first moved a body, if it has.
    saved_disorder: Option<[f32; 3]>,
    /// The indices of the awake bodies' handles, in their order then.
    saved: Vec<u32>,
    /// For each row, the one that moves there.
    sources: Vec<u32>,
}

impl Order {
    pub(super) fn begin_step(&mut self) {
        self.saved_disorder = None;
    }

    /// Sorts each region that has drifted too far from its order.
    #[inline(never)]
    pub(super) fn sort<S: Space>(
        &mut self,
        bodies: &mut Bodies<S>,
        parameters: &Parameters<S>,
        arena: &Arena,
    ) {
        for region in Region::AWAKE {
            let slots = bodies.range(region);
            let disorder = bodies.disorder[region as usize];
            let most = match S::LEN == 3 && slots.len() > BLOCK {
                true => DISORDER_IN_SPACE,
                false => DISORDER,
            };
            if slots.len() <= CLUSTER || disorder <= most * slots.len() as f32 {
                continue;
            }
            self.save(bodies);
            let bump = arena.with_room(slots.len() * size_of::<Point<S>>());
            let position = bodies.columns.position.slices(slots.clone());
            let point = |row: usize| Point::new(|axis| position[axis][row], row as u32);
            let points = bump.alloc_slice_fill_with(slots.len(), point);
            arrange::<S>(points, &LAYOUT, parameters.threads > 1);
            resize(&mut self.sources, slots.len());
            for (source, point) in self.sources.iter_mut().zip(points) {
                *source = point.id;
            }
            drop(bump);
            bodies.permute(region, &self.sources, arena);
            bodies.disorder[region as usize] = 0.0;
        }
    }

    /// Call before anything reorders the awake bodies.
    pub(super) fn save<S: Space>(&mut self, bodies: &Bodies<S>) {
        if self.saved_disorder.is_none() {
            self.saved_disorder = Some(bodies.disorder);
            let ids = &bodies.columns.id[..bodies.awake()];
            self.saved.clear();
            self.saved.extend(ids.iter().map(|id| id.0.index));
        }
    }

    /// Returns to the saved order. The same bodies must be awake as then.
    pub(super) fn undo<S: Space>(&mut self, bodies: &mut Bodies<S>, arena: &Arena) {
        let Some(disorder) = self.saved_disorder else {
            return;
        };
        invariant!(self.saved.len() == bodies.awake());
        for region in Region::AWAKE {
            let slots = bodies.range(region);
            let row = |&index: &u32| (bodies.slot_at(index) - slots.start) as u32;
            self.sources.clear();
            self.sources
                .extend(self.saved[slots.clone()].iter().map(row));
            bodies.permute(region, &self.sources, arena);
        }
        bodies.disorder = disorder;
    }
}

/// The disorder that a block's motion adds: how far the bodies move within their clusters, judged
/// from two of each.
pub(super) fn drift<S: Space>(rows: &SolverRows<'_, S>) -> f32 {
    let cluster_drift = |cluster: usize| {
        let [first, last] = [0, CLUSTER - 1].map(|row| rows.paths[cluster * CLUSTER + row].get());
        let bounds = rows.boxes.clusters.get(cluster);
        let (apart, size) = (
            first.displacement - last.displacement,
            bounds.max - bounds.min,
        );
        (apart.map(f32::abs).reduce(Add::add) / size.reduce(Add::add)).min(DRIFT)
    };
    let drifts = (0..rows.len() / CLUSTER).map(cluster_drift);
    drifts.fold(0.0, |sum, drift| sum + drift) * CLUSTER as f32
}
