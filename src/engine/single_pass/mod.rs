//! The single-pass solver: move, then visit each pair once.

mod contacts;
mod integrate;
mod links;
mod order;

use bumpalo::Bump;

use super::model::limits::HUGE;
use super::model::{Error, Recorder, Stage};
use super::store::{Bodies, Column, Region, State};
use super::workspace::Workspace;
use crate::broad::circles::widened;
use crate::count::Components;
use crate::engine::space::Space;
use crate::geometry::Euclidean;
use crate::simd::SimdLevel;
use contacts::Pass;
pub use integrate::integrate_columns;
use order::in_order;

pub(super) fn step<S: Space>(
    state: &mut State<S>,
    workspace: &mut Workspace<S>,
    dt: f32,
    recorder: &mut Recorder,
) -> Result<(), Error> {
    let (bodies, settings) = (&mut state.bodies, &state.settings);
    let (arena, finder) = (&*workspace.arena.fresh(), &mut workspace.finder);
    let before =
        motion(bodies).map(|columns| S::of(|axis| &*arena.alloc_slice_copy(columns[axis])));

    let mut find_pairs = || {
        integrate(bodies, workspace.simd, settings.gravity, dt, arena)?;
        recorder.finish(Stage::Integrate);
        let boxes = boxes(bodies, arena);
        recorder.report.tests = finder.find(boxes, settings.pair_limit)?;
        recorder.finish(Stage::BroadPhase);
        let tests = &mut recorder.report.tests;
        in_order(bodies, boxes, &mut finder.pairs, arena, tests)
    };
    let ordered = find_pairs().inspect_err(|_| {
        for (column, before) in motion(bodies)
            .into_iter()
            .flatten()
            .zip(before.into_iter().flatten())
        {
            column.copy_from_slice(before);
        }
    })?;
    recorder.report.pairs = ordered.len();
    recorder.finish(Stage::Contacts);

    for (previous, before) in bodies
        .columns
        .previous
        .slices_mut(0..before[0][0].len())
        .into_iter()
        .zip(before[0])
    {
        previous.copy_from_slice(before);
    }
    links::solve(
        &mut state.links,
        bodies,
        settings,
        dt,
        &mut workspace.overloaded,
    );
    let groups = state.touches.groups.len().max(1);
    workspace.touches.resize_with(groups, Default::default);
    let mut pass = Pass {
        bodies,
        settings,
        dt,
        touches: state
            .touches
            .enabled
            .then_some(&mut workspace.touches[0].seen),
        wall_impulses: &mut workspace.wall_impulses,
        contacts: 0,
    };
    pass.solve_pairs(ordered);
    recorder.finish(Stage::Solve);
    recorder.report.tests += pass.solve_level(&state.level);
    recorder.report.contacts = pass.contacts;
    limit_speeds(bodies, 0.0);
    recorder.finish(Stage::Level);
    if state.touches.enabled {
        state.touches.groups.resize_with(groups, Default::default);
        for (group, known) in workspace.touches.iter_mut().zip(&mut state.touches.groups) {
            group.compare(known, arena);
        }
    }
    Ok(())
}

/// The columns that a refused step must put back.
fn motion<S: Space>(bodies: &mut Bodies<S>) -> [S::Each<&mut [f32]>; 2] {
    let (awake, columns) = (0..bodies.awake(), &mut bodies.columns);
    [&mut columns.position, &mut columns.velocity].map(|column| column.slices_mut(awake.clone()))
}

#[inline(never)]
fn integrate<S: Space>(
    bodies: &mut Bodies<S>,
    simd: SimdLevel,
    gravity: S::Vector,
    dt: f32,
    arena: &Bump,
) -> Result<(), Error> {
    for region in Region::AWAKE {
        let (slots, columns) = (bodies.range(region), &mut bodies.columns);
        let own = (columns.has_own_gravity() && region != Region::Kinematic).then(|| {
            let extra = |slot: usize| {
                columns.acceleration.at(slot) + (columns.gravity(slot, gravity) - gravity)
            };
            S::of(|axis| {
                &*arena.alloc_slice_fill_iter(slots.clone().map(|slot| extra(slot).at(axis)))
            })
        });
        integrate::integrate::<S>(
            simd,
            columns.position.slices_mut(slots.clone()),
            columns.velocity.slices_mut(slots.clone()),
            own.unwrap_or(columns.acceleration.in_full().slices(slots.clone())),
            region.gravity(gravity),
            dt,
        );
        let top_speed = HUGE / dt.max(1.0);
        let in_range = |part: &f32| part.abs() <= top_speed;
        // The fold has no early exit, so it runs in lanes.
        let passes = |axis: &[f32]| axis.iter().fold(true, |all, part| all & in_range(part));
        let failing = columns
            .velocity
            .slices(slots.clone())
            .into_iter()
            .filter(|axis| !passes(axis));
        if let Some(row) = failing
            .filter_map(|axis| axis.iter().position(|part| !in_range(part)))
            .min()
        {
            return Err(Error::TooFast(columns.id[slots.start + row]));
        }
    }
    limit_speeds(bodies, dt);
    Ok(())
}

/// Slows the bodies that are past their top speed, as if they had been slowed `dt` ago.
fn limit_speeds<S: Space>(bodies: &mut Bodies<S>, dt: f32) {
    let (awake, columns) = (bodies.awake(), &mut bodies.columns);
    for slot in (0..awake).take_while(|_| columns.max_speed.is_used()) {
        let (velocity, most) = (columns.velocity.at(slot), columns.max_speed.at(slot));
        if velocity.length() > most && columns.role[slot].kind.is_pushed() {
            let limited = velocity * (most / velocity.length());
            columns.velocity.set(slot, limited);
            columns
                .position
                .set(slot, columns.position.at(slot) + (limited - velocity) * dt);
        }
    }
}

#[inline(never)]
fn boxes<'a, S: Space>(bodies: &Bodies<S>, arena: &'a Bump) -> [S::Of<&'a [f32]>; 2] {
    let centers = bodies.columns.position.slices(0..bodies.awake());
    [-1.0_f32, 1.0].map(|sign| {
        S::of(|axis| {
            let side = arena.alloc_slice_copy(centers[axis]);
            for (side, &radius) in side.iter_mut().zip(&bodies.columns.radius) {
                *side += sign * widened(radius);
            }
            &*side
        })
    })
}
