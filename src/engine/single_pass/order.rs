//! Puts the pairs in the order in which their bodies were added.

use std::hint::select_unpredictable;

use bumpalo::Bump;

use crate::broad;
use crate::count::Components;
use crate::engine::model::Error;
use crate::engine::space::Space;
use crate::engine::store::Bodies;
use crate::geometry::generic::Aabb;
use crate::spatial::sort::{counts_to_starts, take_place};

/// Two bodies in the order of adding.
#[derive(Clone, Copy, Default)]
pub(super) struct OrderedPair {
    serials: [u64; 2],
    pub(super) slots: [u32; 2],
}

/// The pairs, those with static bodies included, ascending.
#[inline(never)]
pub(super) fn in_order<'a, S: Space>(
    bodies: &Bodies<S>,
    corners: [S::Of<&[f32]>; 2],
    pairs: &mut broad::Pairs,
    arena: &'a Bump,
    tests: &mut u64,
) -> Result<&'a [OrderedPair], Error> {
    for slot in (0..bodies.awake()).take_while(|_| bodies.resting.len() > 0) {
        let [min, max] = corners.map(|corner| S::Vector::from_fn(|axis| corner[axis][slot]));
        let mut pushed = Ok(());
        *tests += bodies.resting.query(Aabb::new(min, max), |other| {
            pushed = pushed.and_then(|()| pairs.push(slot as u32, bodies.slot_at(other) as u32));
        });
        pushed?;
    }
    Ok(sorted(pairs.as_slice(), bodies, arena))
}

/// A counting pass on the first serial leaves only short runs to be sorted by comparison.
fn sorted<'a, S: Space>(
    pairs: &[[u32; 2]],
    bodies: &Bodies<S>,
    arena: &'a Bump,
) -> &'a [OrderedPair] {
    let serials = &bodies.columns.serial[..];
    let ordered = pairs.iter().map(|&[a, b]| {
        let [i, j] = [a, b].map(|slot| serials[slot as usize]);
        let (serials, slots) = select_unpredictable(i < j, ([i, j], [a, b]), ([j, i], [b, a]));
        OrderedPair { serials, slots }
    });
    // Each pair has an awake body, so no first serial is above theirs.
    let awake = serials[..bodies.awake()].iter();
    let (lowest, highest) = awake.fold((u64::MAX, 0), |(low, high), &i| (low.min(i), high.max(i)));
    let width = highest.saturating_sub(lowest) / (pairs.len() as u64 + 1);
    let shift = u64::BITS - width.leading_zeros();
    let bucket = |serial: u64| serial.saturating_sub(lowest).unbounded_shr(shift) as usize;

    let next = arena.alloc_slice_fill_copy(bucket(highest) + 1, 0);
    ordered
        .clone()
        .for_each(|pair| next[bucket(pair.serials[0])] += 1);
    counts_to_starts(next);
    let sorted = arena.alloc_slice_fill_default(pairs.len());
    ordered.for_each(|pair| sorted[take_place(&mut next[bucket(pair.serials[0])])] = pair);
    let mut start = 0;
    for &end in &*next {
        sorted[start..end as usize].sort_unstable_by_key(|pair| {
            u128::from(pair.serials[0]) << 64 | u128::from(pair.serials[1])
        });
        start = end as usize;
    }
    sorted
}
