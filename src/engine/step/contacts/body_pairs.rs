//! The constraints between two bodies of a set.

use std::iter::once;

use bumpalo::Bump;

use super::constraint::{Batch, BodySide, ContactRows, NodeContacts};
use crate::buffer::resize;
use crate::count::Components;
use crate::engine::space::Space;
use crate::engine::step::colour::batch_contacts;
use crate::engine::step::context::Context;
use crate::engine::step::pair::{RelativePath, Residuals, WidePair};
use crate::engine::step::scheduler::BLOCK;
use crate::engine::step::solver_set::{Support, Trajectories};

use crate::geometry::Euclidean;
use crate::simd::{
    Floats, Ints, Lanes, MAX_WIDTH, Mask, Records, Vector, dispatch, ones, prefetch,
};
use crate::spatial::sort::{counts_to_starts, for_each_key, take_place};

pub(super) fn build<S: Space>(
    contacts: &mut NodeContacts<S>,
    [a, b]: [&[u32]; 2],
    rows: &mut ContactRows<'_, S>,
    context: &Context<'_, S>,
    arena: &Bump,
) {
    contacts.count += a.len();
    let (batches, digest) = (&mut contacts.with_bodies, digest(a, b));
    // Where a pile is at rest, the pairs are those of the last step, and so are their batches.
    if std::mem::replace(&mut contacts.digest, digest) != digest {
        let pairs = ascending(a, b, rows.bodies.len(), arena);
        let members = batch_contacts(pairs, rows.colours, arena);
        resize(batches, members.len());
        for (batch, members) in batches.iter_mut().zip(members) {
            for (lane, &contact) in members.contacts.iter().enumerate() {
                [batch.a[lane], batch.side.b[lane]] = pairs[contact as usize];
            }
        }
    }
    let supports = &mut *rows.bodies.supports;
    for (&a, &b) in a.iter().zip(b) {
        (supports[a as usize], supports[b as usize]) = (Support::Held, Support::Held);
    }
    let serials = &context.columns.serial[rows.bodies.slots.clone()];
    let mut ahead = context.spread(rows.cached, batches.len());
    dispatch!(context.parameters.simd, |lanes| {
        let bodies = (
            rows.bodies.trajectories(),
            Residuals::of(&rows.bodies, context.columns),
        );
        prepare(lanes, batches, bodies, serials, || {
            prefetch(ahead.next().unwrap_or_default())
        });
        recall_loads(lanes, batches, rows, serials, context.parameters.h, arena);
    });
}

/// Starts each contact from the load that it had a step ago, as an impulse in `h` seconds.
#[inline(always)]
fn recall_loads<L: Lanes, S: Space>(
    lanes: L,
    batches: &mut [Batch<S, BodySide>],
    rows: &ContactRows<'_, S>,
    serials: &[u64],
    h: f32,
    arena: &Bump,
) {
    let (cached, lens) = (
        &rows.cached[..serials.len()],
        &rows.cached_lens[..serials.len()],
    );
    // This loop is short and has no branch on what it finds, so many of its cache misses overlap.
    let found = arena.alloc_slice_fill_copy(batches.len(), 0_u32);
    for (batch, found) in batches.iter_mut().zip(&mut *found) {
        *found = (0..MAX_WIDTH).rfold(0, |found, lane| {
            let (a, b) = (batch.a[lane] as usize, batch.side.b[lane] as usize);
            let (load, is_found) = cached[a].probe(lens[a], serials[b] as u32);
            batch.normal_impulse[lane] = load.normal;
            for (axis, part) in load.tangent.components().enumerate() {
                batch.tangent_impulse[axis][lane] = part;
            }
            found << 1 | u32::from(is_found)
        });
    }
    for (batch, &found) in batches.iter_mut().zip(&*found) {
        for lane in (0..MAX_WIDTH).step_by(L::WIDTH) {
            let found = lanes.mask(found >> lane);
            for loads in once(&mut batch.normal_impulse).chain(batch.tangent_impulse.as_mut()) {
                let impulse = lanes.load(&loads[lane..]) * lanes.splat(h);
                found
                    .select(impulse, lanes.splat(0.0))
                    .store(&mut loads[lane..]);
            }
        }
    }
}

/// Tells sets of pairs apart, whatever their order. That of none is 0.
fn digest(a: &[u32], b: &[u32]) -> u64 {
    let mixed = |(&a, &b): (&u32, &u32)| {
        let word = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let word = (word ^ word >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        word ^ word >> 29
    };
    a.iter().zip(b).map(mixed).fold(0, u64::wrapping_add)
}

/// Sorting makes the contacts' order independent of the broad phase.
fn ascending<'a>(a: &[u32], b: &[u32], rows: usize, arena: &'a Bump) -> &'a mut [[u32; 2]] {
    let unsorted = a.iter().zip(b).map(|(&a, &b)| [a, b]);
    if rows > BLOCK || a.len() < BLOCK / 4 {
        let pairs = arena.alloc_slice_fill_iter(unsorted);
        pairs.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
        return pairs;
    }
    let (mut by_a, mut by_b) = ([0_u32; BLOCK], [0_u32; BLOCK]);
    for [a, b] in unsorted.clone() {
        by_a[a as usize % BLOCK] += 1;
        by_b[b as usize % BLOCK] += 1;
    }
    counts_to_starts(&mut by_a);
    counts_to_starts(&mut by_b);
    // Places are taken in loops of their own, since a load may wait for the address of an earlier store.
    let places = arena.alloc_slice_copy(b);
    for_each_key(places, |b| {
        *b = take_place(&mut by_b[*b as usize % BLOCK]) as u32
    });
    let packed = arena.alloc_slice_fill_copy(a.len(), 0_u32);
    for ([a, b], &place) in unsorted.zip(&*places) {
        packed[place as usize] = a | b << 16;
    }
    places.copy_from_slice(packed);
    for_each_key(places, |a| {
        *a = take_place(&mut by_a[*a as usize % BLOCK]) as u32
    });
    let pairs = arena.alloc_slice_fill_copy(a.len(), [0; 2]);
    for (&pair, &place) in packed.iter().zip(&*places) {
        pairs[place as usize] = [pair & 0xffff, pair >> 16];
    }
    pairs
}

/// What a vector of pairs needs for its manifolds.
#[derive(Clone, Copy)]
struct Gathered<L: Lanes, S: Space> {
    /// In units of `reach`, the sum of the two radii.
    path: RelativePath<L, S>,
    reach: L::Floats,
    /// Whether the batch has the two bodies the other way round.
    swapped: L::Mask,
}

/// Fills in all but the impulses, and calls `meanwhile` for each batch.
#[inline(always)]
fn prepare<L: Records, S: Space>(
    lanes: L,
    batches: &mut [Batch<S, BodySide>],
    bodies: (Trajectories<'_, S>, Option<Residuals<'_, S>>),
    serials: &[u64],
    mut meanwhile: impl FnMut(),
) {
    let (still, vectors) = (Vector::zero(lanes), MAX_WIDTH / L::WIDTH);
    let mut gathered = [Gathered::<L, S> {
        path: RelativePath {
            offset: still,
            displacement: still,
        },
        reach: lanes.splat(1.0),
        swapped: lanes.mask(0),
    }; MAX_WIDTH];
    for batches in batches.chunks_mut(gathered.len() / vectors) {
        for (batch, gathered) in batches.iter_mut().zip(gathered.chunks_exact_mut(vectors)) {
            for (vector, gathered) in gathered.iter_mut().enumerate() {
                *gathered = gather(lanes, batch, vector * L::WIDTH, bodies, serials);
            }
            meanwhile();
        }
        // A manifold is one long chain of divisions and roots. In a short loop of their own, several overlap.
        for (batch, gathered) in batches.iter_mut().zip(gathered.chunks_exact(vectors)) {
            for (lane, pair) in (0..).step_by(L::WIDTH).zip(gathered) {
                let (normal, separation) = manifold(lanes, pair.path, pair.reach);
                Vector::select(pair.swapped, -normal, normal).store(&mut batch.normal, lane);
                separation.store(&mut batch.base_separation[lane..]);
                separation.store(&mut batch.separation[lane..]);
            }
        }
    }
}

/// Reads the bodies of one vector of a batch, and fills in what does not depend on their paths.
#[inline(always)]
fn gather<L: Records, S: Space>(
    lanes: L,
    batch: &mut Batch<S, BodySide>,
    lane: usize,
    (trajectories, residuals): (Trajectories<'_, S>, Option<Residuals<'_, S>>),
    serials: &[u64],
) -> Gathered<L, S> {
    let (a, b) = (&mut batch.a[lane..], &mut batch.side.b[lane..]);
    // A batch that was kept has the owners first. It must give the bits that a new one does.
    swap(lanes, lanes.load_ints(b).lt(lanes.load_ints(a)), a, b);
    let pair = trajectories.gather(lanes, a, b);
    pair.friction(lanes).store(&mut batch.friction[lane..]);
    pair.smaller_radius().store(&mut batch.radius[lane..]);
    let mut path = pair.relative();
    if let Some(residuals) = residuals {
        path.offset = path.offset + residuals.between(lanes, a, b);
    }
    Gathered {
        path: path.in_units_of(lanes, pair.reach()),
        reach: pair.reach(),
        swapped: put_owner_first(lanes, [a, b], &pair, serials),
    }
}

/// The normal where the two paths first touch, or else come closest, and the separation along it
/// now. A speculative contact with that normal never stops a pair that would have missed.
#[inline(always)]
fn manifold<L: Lanes, S: Space>(
    lanes: L,
    path: RelativePath<L, S>,
    reach: L::Floats,
) -> (Vector<L, S>, L::Floats) {
    let one = lanes.splat(1.0);
    let then = path.at(path.first_touch(lanes).min(one));
    let distinct = then.length_squared().gt(lanes.splat(1e-30));
    let right = Vector::splat(lanes, S::Vector::along(0, 1.0));
    let normal = Vector::select(distinct, then * (one / then.length()), right);
    (normal, (path.offset.dot(normal) - one) * reach)
}

/// Makes `a` the body that caches the load: the smaller, or else the older. Returns the lanes in
/// which that swapped the two.
#[inline(always)]
fn put_owner_first<L: Lanes, S: Space>(
    lanes: L,
    [a, b]: [&mut [u32]; 2],
    pair: &WidePair<L, S>,
    serials: &[u64],
) -> L::Mask {
    let mut b_is_older = 0;
    for lane in ones(pair.a.radius.eq(pair.b.radius).bits()) {
        b_is_older |= u32::from(serials[b[lane] as usize] < serials[a[lane] as usize]) << lane;
    }
    let swapped = pair.b.radius.lt(pair.a.radius) | lanes.mask(b_is_older);
    swap(lanes, swapped, a, b);
    swapped
}

#[inline(always)]
fn swap<L: Lanes>(lanes: L, chosen: L::Mask, a: &mut [u32], b: &mut [u32]) {
    let (a_rows, b_rows) = (
        lanes.load_ints(a).to_floats(),
        lanes.load_ints(b).to_floats(),
    );
    // A second select would be compiled to a masked store, which is slow on some processors.
    let first = chosen.select(b_rows, a_rows).to_bits();
    first.store(a);
    (first ^ a_rows.to_bits() ^ b_rows.to_bits()).store(b);
}
