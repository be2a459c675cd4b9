//! A shape as the level keeps it.

use std::sync::Arc;

use crate::engine::model::{Digest, Shape, ShapeId};
use crate::engine::space::{Boundary, Space};
use crate::geometry::generic::Aabb;
use crate::geometry::{Pose, Primitive, Sweep};
use crate::spatial::BoxIndex;

#[derive(Clone)]
pub(crate) struct StoredShape<S: Space> {
    pub(crate) id: ShapeId,
    pub(crate) shape: Shape<S>,
    /// That of its first wall. It is from the same count as the bodies' serials.
    pub(crate) serial: u64,
    /// Where it is to be after the next step: an offset and an angle.
    pub(crate) goal: Option<(S::Vector, S::Angle)>,
    /// `None` while it is at its outline.
    pub(super) pose: Option<Pose<S>>,
    /// `None` between steps.
    pub(super) movement: Option<Movement<S>>,
    /// Around its facets, where its outline has them.
    pub(super) bounds: Aabb<S>,
    /// The same for each, so that moving it costs the same however many there are. It has one if they are
    /// many, or if it has ever been moved.
    pub(super) own_index: Option<Arc<BoxIndex<S>>>,
    outline_digest: u64,
    /// As the level last counted it.
    pub(super) digest: u64,
}

/// How a shape moves in this step.
#[derive(Clone, Copy)]
pub(super) struct Movement<S: Space> {
    pub(super) sweep: Sweep<S>,
    /// Its offset and angle afterwards.
    pub(super) end: (S::Vector, S::Angle),
}

impl<S: Space> StoredShape<S> {
    pub(super) fn new(id: ShapeId, shape: Shape<S>, serial: u64) -> Self {
        let mut stored = Self {
            id,
            pose: shape.displacement(),
            outline_digest: Digest::of_outline::<S>(&shape.outline),
            shape,
            serial,
            goal: None,
            movement: None,
            bounds: Aabb::default(),
            own_index: None,
            digest: 0,
        };
        let boxes = stored.piece_bounds().map(|(_, bounds)| bounds);
        stored.bounds = boxes.reduce(Aabb::union).unwrap_or_default();
        stored
    }

    /// The boxes of its pieces, where its outline has them.
    pub(super) fn piece_bounds(&self) -> impl ExactSizeIterator<Item = (u32, Aabb<S>)> {
        let Shape {
            outline, radius, ..
        } = &self.shape;
        (0..outline.pieces()).map(|piece| {
            (
                piece as u32,
                outline.piece(piece).bounds().expanded(*radius),
            )
        })
    }

    pub(super) fn build_own_index(&mut self) {
        self.own_index = Some(Arc::new(
            BoxIndex::default().refilled(self.piece_bounds(), true),
        ));
    }

    /// Brings its digest up to date, and returns the change.
    pub(super) fn renew_digest(&mut self) -> u64 {
        let new = Digest::of_shape(self.id, &self.shape, self.outline_digest);
        new.wrapping_sub(std::mem::replace(&mut self.digest, new))
    }

    /// For one with facets: a box that holds it, all through this step.
    pub(crate) fn placed_bounds(&self) -> Aabb<S> {
        self.place_box(self.bounds)
    }

    #[inline]
    pub(crate) fn sweep(&self) -> Option<&Sweep<S>> {
        self.movement.as_ref().map(|movement| &movement.sweep)
    }

    /// A piece of its outline, where it is now.
    pub(super) fn place(&self, piece: Primitive<S>) -> Primitive<S> {
        self.pose
            .as_ref()
            .map_or(piece, |pose| pose.place_primitive(piece))
    }

    /// A box that holds a part of its outline, all through this step.
    pub(super) fn place_box(&self, part: Aabb<S>) -> Aabb<S> {
        let start = self.pose.map_or(part, |pose| pose.place_box(part));
        self.sweep().map_or(start, |sweep| sweep.bounds(start))
    }
}
