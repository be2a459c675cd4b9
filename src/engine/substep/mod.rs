//! The substep solver.
//!
//! Each awake body gets a straight path for the step. Soft contacts bend the paths of the bodies
//! that rest or press on something. Impacts then break paths at the times when they happen.

mod anchors;
mod batch;
mod bounds;
mod classify;
mod colour;
mod contacts;
mod flock;
mod impacts;
mod land;
mod launch;
mod obstacle;
mod order;
mod partition;
mod scene;
mod sleep;
mod solve;
mod strike;
mod surroundings;
mod touches;
mod wake;

use super::Error;
use super::arena::Arena;
use super::bodies::Region;
use super::report::{Stage, Tally};
use super::tuning::BLOCK;
use super::world::{State, Tools};
use flock::Flock;
use partition::Buckets;
use scene::{Rules, Scene};
use wake::Changes;

/// Each flock moves among those before it, and does not affect them.
const FLOCKS: [Region; 3] = [Region::Kinematic, Region::Dynamic, Region::OneWay];
const DYNAMIC: usize = 1;

/// Memory that is kept between steps to save allocations. No result depends on what it holds.
#[derive(Default)]
pub(super) struct Scratch {
    flocks: [Flock; 3],
    buckets: Buckets,
    changes: Changes,
    /// One for each thread.
    arenas: Vec<Arena>,
}

pub(super) fn step(
    state: &mut State,
    tools: &mut Tools,
    dt: f32,
    tally: &mut Tally,
) -> Result<(), Error> {
    let threads = if state.bodies.awake() > 2 * BLOCK {
        rayon::current_num_threads()
    } else {
        1
    };
    let rules = Rules::new(state, tools.simd, threads, dt);
    if tools.substep.arenas.len() < threads {
        tools.substep.arenas.resize_with(threads, Arena::default);
    }
    let mut stages = || {
        tools.substep.changes.clear();
        survey(state, tools, &rules, tally)
            .inspect_err(|_| tools.substep.changes.undo(&mut state.bodies, &tools.arena))?;
        tools.substep.changes.keep(state);
        resolve(state, tools, &rules, tally);
        Ok(())
    };
    // Entering the pool is slow, and joins inside it are not, so it is entered once.
    if threads > 1 {
        rayon::scope(|_| stages())
    } else {
        stages()
    }
}

/// Finds what each awake body may touch. All that can fail is here, and can be undone.
fn survey(
    state: &mut State,
    tools: &mut Tools,
    rules: &Rules,
    tally: &mut Tally,
) -> Result<(), Error> {
    let Scratch {
        flocks,
        buckets,
        changes,
        arenas,
    } = &mut tools.substep;
    changes.wake_disturbed(state);
    tally.finish(Stage::Sleep);
    loop {
        order::sort(&mut state.bodies, changes, rules, &tools.arena);
        tally.finish(Stage::Order);
        for (place, region) in FLOCKS.into_iter().enumerate() {
            let (scene, flock) = Scene::of(state, rules, arenas, flocks, place);
            flock.resize(state.bodies.range(region));
            launch::launch(flock, &scene)?;
            tally.finish(Stage::Integrate);
            surroundings::survey(flock, &scene)?;
            tally.finish(Stage::Level);
        }
        let woke = changes.wake_touched(&mut state.bodies, flocks);
        tally.finish(Stage::Sleep);
        if !woke {
            break;
        }
    }
    let dynamic = &flocks[DYNAMIC];
    tally.report.tests += tools
        .broad_phase
        .find_pairs(dynamic.boxes(), &mut tools.pairs)?
        .tests;
    tally.report.pairs += tools.pairs.len();
    tally.finish(Stage::BroadPhase);
    buckets.fill(tools.pairs.as_slice(), dynamic.nodes.len(), rules.threads);
    tally.finish(Stage::Contacts);
    Ok(())
}

/// Moves the bodies.
fn resolve(state: &mut State, tools: &mut Tools, rules: &Rules, tally: &mut Tally) {
    let Scratch {
        flocks,
        buckets,
        arenas,
        ..
    } = &mut tools.substep;
    let columns = &mut state.bodies.columns;
    // Tasks write these while they all read the other columns.
    let (mut warm, mut warm_len) = (
        std::mem::take(&mut columns.warm),
        std::mem::take(&mut columns.warm_len),
    );
    for place in 0..FLOCKS.len() {
        let (scene, flock) = Scene::of(state, rules, arenas, flocks, place);
        let slots = flock.slots.clone();
        if slots.is_empty() {
            continue;
        }
        if scene.region != Region::Kinematic {
            let (nodes, mut rows) = flock.parts(&mut warm[slots.clone()], &mut warm_len[slots]);
            contacts::prepare(
                nodes,
                &mut rows,
                (place == DYNAMIC).then_some(buckets),
                &scene,
            );
            tally.finish(Stage::Contacts);
            solve::solve(nodes, &mut rows, &scene);
            tally.finish(Stage::Solve);
            impacts::resolve(nodes, &mut rows, &scene);
            tally.finish(Stage::Impacts);
        }
        if rules.events {
            touches::collect(flock, &scene, &mut tools.seen);
            tally.finish(Stage::Events);
        }
        flock.count(&mut tally.report);
    }
    (state.bodies.columns.warm, state.bodies.columns.warm_len) = (warm, warm_len);
    for (flock, region) in flocks.iter().zip(FLOCKS) {
        land::land(flock, region, &mut state.bodies, rules);
    }
    tally.finish(Stage::Integrate);
}

/// Takes the islands that have come to rest out of the step. It follows [`step`].
pub(super) fn put_to_sleep(state: &mut State, tools: &Tools) {
    sleep::put_to_sleep(state, &tools.substep.flocks[DYNAMIC], &tools.arena.fresh());
}
