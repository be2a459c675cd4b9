//! A shape as the level keeps it.

use std::sync::{Arc, OnceLock};

use crate::engine::model::{Shape, ShapeId};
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
    /// If it has facets, and has ever been moved.
    pub(super) own_index: Option<Arc<OwnIndex<S>>>,
    /// Once it has been asked for.
    pub(crate) outline_hash: OnceLock<u64>,
}

/// How a shape moves in this step.
#[derive(Clone, Copy)]
pub(super) struct Movement<S: Space> {
    pub(super) sweep: Sweep<S>,
    /// Its offset and angle afterwards.
    pub(super) end: (S::Vector, S::Angle),
}

/// A shape's facets where its outline has them, so that moving it costs the same however many there are.
pub(super) struct OwnIndex<S: Space> {
    /// By piece.
    pub(super) facets: BoxIndex<S>,
    pub(super) bounds: Aabb<S>,
}

impl<S: Space> StoredShape<S> {
    pub(super) fn new(id: ShapeId, shape: Shape<S>, serial: u64) -> Self {
        Self {
            id,
            pose: shape.is_displaced().then(|| shape.pose()),
            shape,
            serial,
            goal: None,
            movement: None,
            own_index: None,
            outline_hash: OnceLock::new(),
        }
    }

    pub(super) fn has_facets(&self) -> bool {
        matches!(self.shape.outline.piece(0), Primitive::Facet(_))
    }

    /// The boxes of its pieces, where its outline has them.
    pub(super) fn piece_bounds(&self) -> impl ExactSizeIterator<Item = (u32, Aabb<S>)> {
        let outline = &self.shape.outline;
        (0..outline.pieces()).map(|piece| (piece as u32, outline.piece(piece).bounds()))
    }

    pub(super) fn build_own_index(&mut self) {
        let boxes = self.piece_bounds().map(|(_, bounds)| bounds);
        self.own_index = Some(Arc::new(OwnIndex {
            facets: BoxIndex::default().refilled(self.piece_bounds(), true),
            bounds: boxes.reduce(Aabb::union).unwrap_or_default(),
        }));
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
