//! Passes in lanes that pick out the few bodies and pairs worth an exact look.

use crate::engine::substep::flock::Rows;
use crate::engine::tuning::DEPTH;
use crate::simd::{Floats, Ints, Mask, Records, ones};

/// Writes the places of the `watched` pairs whose paths may meet to `meeting`, and counts them.
#[inline(always)]
pub(super) fn converging<L: Records>(
    lanes: L,
    watched: &[Vec<u32>; 2],
    rows: &Rows<'_>,
    meeting: &mut [u32],
) -> usize {
    let (flights, a, b, mut count) = (rows.flights(), &watched[0][..], &watched[1][..], 0);
    for first in (0..a.len()).step_by(L::WIDTH) {
        let [
            [ax, ay, a_radius, _],
            [bx, by, b_radius, _],
            [a_dx, a_dy, a_clock, _],
            [b_dx, b_dy, b_clock, _],
        ] = flights.of_pairs(lanes, &a[first..], &b[first..]);
        let start = a_clock.max(b_clock);
        let (a_lag, b_lag, dx, dy) = (start - a_clock, start - b_clock, b_dx - a_dx, b_dy - a_dy);
        let (x, y) = (
            bx - ax + (b_dx * b_lag - a_dx * a_lag),
            by - ay + (b_dy * b_lag - a_dy * a_lag),
        );
        let (approach, pace) = (-(x * dx + y * dy), dx * dx + dy * dy);
        let time = (approach / pace).min(lanes.splat(1.0) - start);
        let (x, y) = (x + dx * time, y + dy * time);
        // A little wide, so that rounding loses no pair.
        let reach = (a_radius + b_radius) * lanes.splat(1.0001);
        let meets = approach.gt(lanes.splat(0.0)) & (x * x + y * y).le(reach * reach);
        (lanes.iota() + lanes.splat_int(first as u32))
            .compress(meets)
            .store(&mut meeting[count..]);
        count += meets.count();
    }
    count
}

/// Visits the bodies whose paths end well outside the boxes that their neighbours were sought with.
#[inline(always)]
pub(super) fn strays<L: Records>(lanes: L, rows: &Rows<'_>, visit: &mut impl FnMut(usize)) {
    let [min_x, min_y, max_x, max_y] = rows.bounds.bodies();
    for row in (0..rows.len).step_by(L::WIDTH) {
        let ([x, y, radius, _], [dx, dy, ..]) = (
            lanes.load_records(&rows.place[row..]),
            lanes.load_records(&rows.path[row..]),
        );
        let core = radius * lanes.splat(1.0 - DEPTH);
        let across = (x + (dx - core)).lt(lanes.load(&min_x[row..]))
            | (x + (dx + core)).gt(lanes.load(&max_x[row..]));
        let along = (y + (dy - core)).lt(lanes.load(&min_y[row..]))
            | (y + (dy + core)).gt(lanes.load(&max_y[row..]));
        for lane in ones(((across | along) & lanes.first(rows.len - row)).bits()) {
            visit(row + lane);
        }
    }
}
