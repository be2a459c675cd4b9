//! The sub-steps, which bend the paths of the bodies that have soft contacts or links.
//!
//! This is Box2D's soft step: in each sub-step, springs push overlaps out, the bodies move, and a
//! relaxation takes back the speed that the pushing added.

mod ballast;
mod creep;
mod passes;

use std::array::from_fn;

use super::contacts::{ContactRows, Contacts, NodeContacts, rolling, warm_start};
use super::context::Context;
use super::links::{Direct, LinkPass, Trees};
use super::scheduler::Visit;
use super::solver_set::{Path, SolverRows, SolverSet};
use crate::engine::space::Space;
use crate::engine::store::ContactCache;
use crate::simd::{Floats, Lanes, MAX_WIDTH, Packed, cast_slice, cast_slice_mut, dispatch};

pub(super) use ballast::Ballast;

/// A part of a sub-step.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    WarmStart,
    PushLinks,
    Push,
    Move,
    RelaxLinks,
    Relax,
    End,
}

#[inline(never)]
pub(super) fn solve<S: Space>(
    contacts: &mut Contacts<S>,
    (direct, trees): (&mut Direct<S>, &Trees),
    set: &mut SolverSet<S>,
    cache: &mut ContactCache<S>,
    heaviest: f32,
    context: &Context<'_, S>,
) {
    use Phase::{End, Move, Push, PushLinks, Relax, RelaxLinks, WarmStart};
    if (contacts.nodes.iter()).all(|node| node.count == 0 && node.links.is_empty()) {
        return;
    }
    let settings = &context.parameters.settings;
    let has_trees = direct.prepare(trees, set, contacts.nodes.iter().map(|node| &node.links));
    for substep in 1..=settings.substeps {
        // The phases of one walk follow each other while a block is in cache. A tree spans blocks, so the
        // walk stops for it after each sweep of the links.
        let mut walk = |phases: &[Phase]| {
            let stops = |phase: &Phase| has_trees && matches!(phase, PushLinks | RelaxLinks);
            for phases in phases.split_inclusive(stops) {
                contacts.walk(set, cache, context, &|visit, _, contacts, rows| {
                    for phase in phases {
                        phase.run(visit, substep, heaviest, contacts, rows, context);
                    }
                });
                if let Some(&last) = phases.last().filter(|phase| stops(phase)) {
                    direct.solve(trees, last == PushLinks, &mut contacts.nodes, set);
                }
            }
        };
        if substep > 1 {
            walk(&[WarmStart]);
        }
        if settings.iterations == 1 {
            walk(&[PushLinks, Push, Move, RelaxLinks, Relax, End]);
            continue;
        }
        (1..settings.iterations).for_each(|_| walk(&[PushLinks, Push]));
        walk(&[PushLinks, Push, Move, RelaxLinks, Relax]);
        (2..settings.iterations).for_each(|_| walk(&[RelaxLinks, Relax]));
        walk(&[RelaxLinks, Relax, End]);
    }
}

impl Phase {
    /// A branch pushes on the way down, before its blocks move, and relaxes on the way up.
    fn run<S: Space>(
        self,
        visit: Visit,
        substep: u32,
        heaviest: f32,
        contacts: &mut NodeContacts<S>,
        rows: &mut ContactRows<'_, S>,
        context: &Context<'_, S>,
    ) {
        let (parameters, is_active) = (context.parameters, contacts.is_active);
        match (self, visit) {
            (Self::WarmStart, Visit::Block) if is_active => {
                warm_start::repeat(contacts, &mut rows.bodies, context)
            }
            (Self::PushLinks, Visit::Down | Visit::Block) => {
                contacts
                    .links
                    .run(LinkPass::Push, &mut rows.bodies, parameters)
            }
            (Self::Push, Visit::Down | Visit::Block) => {
                rolling::run(false, contacts, &mut rows.bodies, parameters.simd);
                passes::push(contacts, &mut rows.bodies, heaviest, parameters)
            }
            (Self::Move, Visit::Block) if is_active => {
                integrate_positions(&mut rows.bodies, context)
            }
            (Self::RelaxLinks, Visit::Block | Visit::Up) => {
                let elapsed = substep as f32 * parameters.h;
                contacts
                    .links
                    .run(LinkPass::Relax { elapsed }, &mut rows.bodies, parameters);
            }
            (Self::Relax, Visit::Block | Visit::Up) => {
                rolling::run(false, contacts, &mut rows.bodies, parameters.simd);
                passes::relax(contacts, &mut rows.bodies, substep, parameters);
            }
            (Self::End, Visit::Block | Visit::Up) => {
                add_to_totals(contacts);
                contacts.links.end_substep();
                if substep == parameters.settings.substeps {
                    contacts.links.resist(&mut rows.bodies, parameters);
                    warm_start::store(contacts, rows, context);
                    if is_active {
                        creep::resist(contacts, rows, parameters);
                    }
                }
            }
            _ => {}
        }
    }
}

fn integrate_positions<S: Space>(rows: &mut SolverRows<'_, S>, context: &Context<'_, S>) {
    // A row begins with its vector, and its other fields get a factor of zero.
    let (fields, h) = (
        size_of::<Packed<Path<S>>>() / size_of::<f32>(),
        context.parameters.h,
    );
    let factors: [f32; MAX_WIDTH] = from_fn(|lane| if lane % fields < S::LEN { h } else { 0.0 });
    let paths: &mut [f32] = cast_slice_mut(rows.paths);
    let motions: &[f32] = cast_slice(rows.motions);
    dispatch!(context.parameters.simd, |lanes| add_scaled(
        lanes, paths, motions, &factors
    ));
}

/// Left to the compiler, this loop takes the rows apart into their fields, at several times the cost.
#[inline(always)]
fn add_scaled<L: Lanes>(lanes: L, sums: &mut [f32], terms: &[f32], factors: &[f32; MAX_WIDTH]) {
    let (sums, terms) = (
        sums.as_chunks_mut::<MAX_WIDTH>().0,
        terms.as_chunks::<MAX_WIDTH>().0,
    );
    for (sums, terms) in sums.iter_mut().zip(terms) {
        for lane in (0..MAX_WIDTH).step_by(L::WIDTH) {
            let term = lanes.load(&terms[lane..]) * lanes.load(&factors[lane..]);
            (lanes.load(&sums[lane..]) + term).store(&mut sums[lane..]);
        }
    }
}

fn add_to_totals<S: Space>(contacts: &mut NodeContacts<S>) {
    let with_bodies = contacts
        .with_bodies
        .iter()
        .map(|batch| &batch.normal_impulse);
    let with_obstacles = contacts
        .with_obstacles
        .iter()
        .map(|batch| &batch.normal_impulse);
    let impulses = with_bodies.chain(with_obstacles);
    // With a copy, the compiler need not fear an overlap, and adds whole vectors.
    for (totals, &impulses) in contacts.total_impulses.iter_mut().zip(impulses) {
        for (total, impulse) in totals.iter_mut().zip(impulses) {
            *total += impulse;
        }
    }
}
