//! The sub-steps, which bend the paths of the bodies that have soft contacts.
//!
//! This is Box2D's soft step: in each sub-step, springs push overlaps out, the bodies move, and a
//! relaxation takes back the speed that the pushing added.

mod passes;
mod rolling;

use super::contacts::{ContactRows, Contacts, NodeContacts, warm_start};
use super::context::Context;
use super::scheduler::Visit;
use super::solver_set::{Motion, SolverRows, SolverSet};
use crate::engine::store::ContactCache;
use crate::geometry::Vec2;
use crate::simd::{Record, cast, cast_slice, cast_slice_mut, dispatch};

/// A part of a sub-step.
#[derive(Clone, Copy)]
enum Phase {
    WarmStart,
    Push,
    Move,
    Relax,
    End,
}

#[inline(never)]
pub(super) fn solve(
    contacts: &mut Contacts,
    set: &mut SolverSet,
    cache: &mut ContactCache,
    heaviest: f32,
    context: &Context<'_>,
) {
    if contacts.nodes.iter().all(|node| node.count == 0) {
        return;
    }
    let settings = &context.parameters.settings;
    for substep in 1..=settings.substeps {
        // The phases of one walk follow each other while a block is in cache.
        let mut walk = |phases: &[Phase]| {
            contacts.walk(set, cache, context, &|visit, _, contacts, rows| {
                for phase in phases {
                    phase.run(visit, substep, heaviest, contacts, rows, context);
                }
            });
        };
        if substep > 1 {
            walk(&[Phase::WarmStart]);
        }
        if settings.iterations == 1 {
            walk(&[Phase::Push, Phase::Move, Phase::Relax, Phase::End]);
            continue;
        }
        (1..settings.iterations).for_each(|_| walk(&[Phase::Push]));
        walk(&[Phase::Push, Phase::Move, Phase::Relax]);
        (2..settings.iterations).for_each(|_| walk(&[Phase::Relax]));
        walk(&[Phase::Relax, Phase::End]);
    }
}

impl Phase {
    /// A branch pushes on the way down, before its blocks move, and relaxes on the way up.
    fn run(
        self,
        visit: Visit,
        substep: u32,
        heaviest: f32,
        contacts: &mut NodeContacts,
        rows: &mut ContactRows<'_>,
        context: &Context<'_>,
    ) {
        let (parameters, is_active) = (context.parameters, contacts.is_active);
        match (self, visit) {
            (Self::WarmStart, Visit::Block) if is_active => warm_start::repeat(rows, context),
            (Self::Push, Visit::Down | Visit::Block) => {
                passes::push(contacts, &mut rows.bodies, heaviest, parameters)
            }
            (Self::Move, Visit::Block) if is_active => {
                integrate_positions(&mut rows.bodies, context)
            }
            (Self::Relax, Visit::Block | Visit::Up) => {
                passes::relax(contacts, &mut rows.bodies, substep, parameters);
            }
            (Self::End, Visit::Block | Visit::Up) => {
                add_to_totals(contacts);
                if substep == parameters.settings.substeps {
                    if is_active {
                        rolling::resist(&mut rows.bodies, parameters);
                    }
                    warm_start::store(contacts, rows, context);
                }
            }
            _ => {}
        }
    }
}

fn integrate_positions(rows: &mut SolverRows<'_>, context: &Context<'_>) {
    // Whole records at a time, with a factor of zero for all but their vectors.
    let h: Record = cast(Motion {
        velocity: Vec2::new(context.parameters.h, context.parameters.h),
        rim_speed: 0.0_f32,
        inverse_mass: 0.0,
    });
    let paths: &mut [Record] = cast_slice_mut(rows.paths);
    let motions: &[Record] = cast_slice(rows.motions);
    dispatch!(context.parameters.simd, |_lanes| {
        for (path, &motion) in paths.iter_mut().zip(motions) {
            *path = *path + motion * h;
        }
    });
}

fn add_to_totals(contacts: &mut NodeContacts) {
    let with_bodies = contacts
        .with_bodies
        .iter()
        .map(|batch| &batch.normal_impulse);
    let with_obstacles = contacts
        .with_obstacles
        .iter()
        .map(|batch| &batch.normal_impulse);
    let impulses = with_bodies.chain(with_obstacles);
    for (totals, impulses) in contacts.total_impulses.iter_mut().zip(impulses) {
        for (total, impulse) in totals.iter_mut().zip(impulses) {
            *total += impulse;
        }
    }
}
