//! The nearest point that lies in front of a set of planes.

use crate::geometry::Precise;

/// Unit normals whose cross product is below this count as parallel: it is the rounding error of
/// `f64`, with room to spare.
pub(super) const PARALLEL: f64 = 1e-13;

/// The points `p` with `p · normal >= offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub(super) normal: Precise,
    pub(super) offset: f64,
}

/// The point nearest to `wish` that every plane allows, if they allow any.
///
/// When a plane rejects the best point so far, the new best lies on that plane, within the
/// stretch that the earlier planes leave.
pub(super) fn nearest_allowed(
    wish: Precise,
    planes: impl Iterator<Item = Plane> + Clone,
) -> Option<Precise> {
    let mut best = wish;
    for (index, plane) in planes.clone().enumerate() {
        if best.dot(plane.normal) >= plane.offset {
            continue;
        }
        let (base, tangent) = (plane.normal * plane.offset, plane.normal.perp());
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        for earlier in planes.clone().take(index) {
            let (slope, shortfall) = (
                tangent.dot(earlier.normal),
                earlier.offset - base.dot(earlier.normal),
            );
            if slope > PARALLEL {
                low = low.max(shortfall / slope);
            } else if slope < -PARALLEL {
                high = high.min(shortfall / slope);
            } else if shortfall > PARALLEL * plane.offset.abs() {
                return None;
            }
        }
        if low > high {
            return None;
        }
        best = base + tangent * wish.dot(tangent).max(low).min(high);
    }
    Some(best)
}
