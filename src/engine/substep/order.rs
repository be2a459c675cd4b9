//! Keeps awake bodies in k-d order, so that each cluster and block is compact in space.

use super::flock::resize;
use super::partition::lower_half;
use super::scene::Rules;
use super::wake::Changes;
use crate::broad::sort::{from_ordered_bits, ordered_bits};
use crate::engine::arena::Arena;
use crate::engine::bodies::{Bodies, Region};
use crate::engine::tuning::{BLOCK, CLUSTER, DISORDER};

/// Sorts each region that has strayed too far from its order.
#[inline(never)]
pub(super) fn sort(bodies: &mut Bodies, changes: &mut Changes, rules: &Rules, arena: &Arena) {
    for region in Region::AWAKE {
        let slots = bodies.range(region);
        if slots.len() <= CLUSTER
            || bodies.disorder[region as usize] <= DISORDER * slots.len() as f32
        {
            continue;
        }
        changes.save_order(bodies);
        let (x, y) = (
            &bodies.columns.x[slots.clone()],
            &bodies.columns.y[slots.clone()],
        );
        let bump = arena.with_room(slots.len() * size_of::<Point>());
        let points = bump.alloc_slice_fill_with(slots.len(), |row| Point {
            keys: [x[row], y[row]].map(ordered_bits),
            row: row as u32,
        });
        halve(points, rules.threads > 1);
        resize(&mut changes.sources, slots.len());
        changes
            .sources
            .iter_mut()
            .zip(points)
            .for_each(|(source, point)| *source = point.row);
        drop(bump);
        bodies.permute(region, &changes.sources, arena);
        bodies.disorder[region as usize] = 0.0;
    }
}

#[derive(Clone, Copy)]
struct Point {
    keys: [u32; 2],
    row: u32,
}

/// Splits across the longer side, where the tree of blocks splits too, and then between clusters.
fn halve(points: &mut [Point], parallel: bool) {
    if points.len() <= CLUSTER {
        // Selection settles which points lie on each side, but not their order there.
        return points.sort_unstable_by_key(|point| point.row);
    }
    let extent = |axis: usize| {
        let keys = points.iter().map(|point| point.keys[axis]);
        let (min, max) = keys.fold((u32::MAX, 0), |(min, max), key| {
            (min.min(key), max.max(key))
        });
        f64::from(from_ordered_bits(max)) - f64::from(from_ordered_bits(min))
    };
    let (axis, unit) = (
        usize::from(extent(1) > extent(0)),
        if points.len() > BLOCK { BLOCK } else { CLUSTER },
    );
    let half = unit * lower_half(points.len().div_ceil(unit));
    points.select_nth_unstable_by_key(half, |point| {
        u64::from(point.keys[axis]) << 32 | u64::from(point.row)
    });
    let (low, high) = points.split_at_mut(half);
    if parallel && half >= BLOCK {
        rayon::join(|| halve(low, true), || halve(high, true));
    } else {
        halve(low, false);
        halve(high, false);
    }
}
