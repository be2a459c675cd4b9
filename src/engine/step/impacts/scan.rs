//! Passes in lanes that pick out the few bodies and pairs worth an exact look.

use crate::engine::step::solver_set::SolverRows;
use crate::engine::step::tuning::DEPTH;
use crate::simd::{Floats, Ints, Mask, RecordColumn, Records, Vector, ones};
use crate::spatial::WideBox;

/// Writes the positions of the `pairs` whose paths may meet to `meeting`, and counts them.
#[inline(always)]
pub(super) fn converging<L: Records>(
    lanes: L,
    pairs: &[Vec<u32>; 2],
    rows: &SolverRows<'_>,
    meeting: &mut [u32],
) -> usize {
    let (trajectories, a, b, mut count) = (rows.trajectories(), &pairs[0][..], &pairs[1][..], 0);
    for first in (0..a.len()).step_by(L::WIDTH) {
        let pair = trajectories.gather(lanes, &a[first..], &b[first..]);
        let (a, b, mut path) = (&pair.path_a, &pair.path_b, pair.relative());
        let start = a.start.max(b.start);
        let since = b.displacement * (start - b.start) - a.displacement * (start - a.start);
        path.offset = path.offset + since;
        let closest = path.approach() / path.displacement.length_squared();
        let closest = path.at(closest.min(lanes.splat(1.0) - start));
        // A little wide, so that rounding loses no pair.
        let reach = pair.reach() * lanes.splat(1.0001);
        let meets =
            path.approach().gt(lanes.splat(0.0)) & closest.length_squared().le(reach * reach);
        let positions = lanes.iota() + lanes.splat_int(first as u32);
        positions.compress(meets).store(&mut meeting[count..]);
        count += meets.count();
    }
    count
}

/// Visits the bodies whose paths end well outside the boxes that their neighbours were sought with.
#[inline(always)]
pub(super) fn leaving_boxes<L: Records>(
    lanes: L,
    rows: &SolverRows<'_>,
    visit: &mut impl FnMut(usize),
) {
    for row in (0..rows.len()).step_by(L::WIDTH) {
        let (disc, path) = (rows.discs.load(lanes, row), rows.paths.load(lanes, row));
        let core = Vector::diagonal(disc.radius * lanes.splat(1.0 - DEPTH));
        let end = WideBox {
            min: disc.center + (path.displacement - core),
            max: disc.center + (path.displacement + core),
        };
        let searched = WideBox::load(lanes, &rows.boxes.bodies.min, &rows.boxes.bodies.max, row);
        for lane in ones((!searched.contains(&end) & lanes.first(rows.len() - row)).bits()) {
            visit(row + lane);
        }
    }
}
