//! Finds the bodies that are jammed: about to lose their relative motion in many collisions.
//!
//! Followed one by one, those collisions never end (inelastic collapse), and nothing of their order
//! can be seen afterwards. So a jammed body's pairs become soft contacts, at any speed. An elastic,
//! frictionless body never jams, however dense its gas.

use bumpalo::Bump;

use crate::engine::space::Space;
use crate::engine::step::broad_phase::PairLists;
use crate::engine::step::context::Context;
use crate::engine::step::scheduler::Visit;
use crate::engine::step::solver_set::{SolverRows, SolverSet};
use crate::engine::step::tuning::{
    COLLISION_DISSIPATION, DEPTH, FRICTION_DISSIPATION, PRESSED_DISSIPATION,
};
use crate::engine::store::Relation;
use crate::simd::{Floats, Ints, Lanes, Mask, Records, dispatch};

/// Adds up each body's `dissipation`.
#[inline(never)]
pub(super) fn add_dissipation<S: Space>(
    set: &mut SolverSet<S>,
    pairs: &PairLists<S>,
    context: &Context<'_, S>,
) {
    let nothing: &mut Vec<()> = &mut Vec::new();
    context
        .scheduler
        .walk(nothing, set.rows(), &|visit, node, (), rows| {
            if visit != Visit::Up {
                let arena = context.arena();
                let ([a, b], len) = pairs.of(node, &arena);
                dispatch!(context.parameters.simd, |lanes| count(
                    lanes,
                    [a, b],
                    len,
                    &arena,
                    rows,
                    context
                ));
            }
        });
}

#[inline(always)]
fn count<L: Records, S: Space>(
    lanes: L,
    [a, b]: [&mut [u32]; 2],
    len: usize,
    arena: &Bump,
    rows: &mut SolverRows<'_, S>,
    context: &Context<'_, S>,
) {
    let roles = &context.columns.role[rows.slots.clone()];
    let (zero, one, all_plain) = (
        lanes.splat(0.0),
        lanes.splat(1.0),
        context.state.bodies.all_plain(),
    );
    // The pairs that collide are packed to the front, and added up in a loop that never mispredicts.
    let (dissipation, mut found) = (arena.alloc_slice_fill_copy(a.len(), 0), 0);
    let masks = arena.alloc_slice_fill_copy(len.div_ceil(L::WIDTH), 0);
    for first in (0..len).step_by(L::WIDTH) {
        let pair = rows.trajectories().gather(lanes, &a[first..], &b[first..]);
        let path = pair.relative();

        // A rack of balls that only touch is not jammed, and scatters when it is struck.
        let pressed = pair.reach() * lanes.splat(0.9995);
        let collides = path
            .closest(lanes, one)
            .length_squared()
            .lt(pressed * pressed);
        let friction = pair.friction(lanes);
        let loss = collision_dissipation(lanes, pair.restitution(lanes), friction);
        let (deep, squared) = (
            pair.reach() - pair.smaller_radius() * lanes.splat(DEPTH),
            path.offset.length_squared(),
        );
        let loss = squared.lt(deep * deep).select(loss + loss, loss);
        let is_pressed = squared.lt(pressed * pressed) & loss.gt(zero);
        let loss = is_pressed.select(loss.max(lanes.splat(PRESSED_DISSIPATION.into())), loss);
        loss.truncate().store(&mut dissipation[first..]);
        masks[first / L::WIDTH] = (collides & lanes.first(len - first)).bits();
    }
    for first in (0..len).step_by(L::WIDTH) {
        let collides = lanes.mask(masks[first / L::WIDTH]);
        for column in [&mut *a, &mut *b, &mut *dissipation] {
            (lanes.load_ints(&column[first..]).compress(collides)).store(&mut column[found..]);
        }
        found += collides.count();
    }
    let totals = &mut *rows.dissipation;
    for ((&a, &b), &loss) in a.iter().zip(&*b).zip(&dissipation[..found]) {
        let [a, b] = [a as usize, b as usize];
        if all_plain || roles[a].relation(roles[b]) == Relation::Collide {
            totals[a] = totals[a].saturating_add(loss as u8);
            totals[b] = totals[b].saturating_add(loss as u8);
        }
    }
}

/// What one collision adds to a body's dissipation.
#[inline(always)]
pub(crate) fn collision_dissipation<L: Lanes>(
    lanes: L,
    restitution: L::Floats,
    friction: L::Floats,
) -> L::Floats {
    let friction = friction.min(lanes.splat(0.5)) * lanes.splat(FRICTION_DISSIPATION);
    (lanes.splat(1.0) - restitution + friction).sqrt() * lanes.splat(COLLISION_DISSIPATION.into())
}
