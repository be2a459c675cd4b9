//! Contact events.

use std::mem::MaybeUninit;

use super::boundary::{Results, require};
use super::held::{Held, MarblesWorld};
use super::status::{MarblesStatus, guard};
use super::values::{MarblesBodyId, MarblesTarget, MarblesVec2, convert};
use crate::engine::with_world;
use crate::generic::D2;
use crate::{ContactEvent, Phase};

/// The two touched in this step and not in the one before, or bounced off each other anew.
pub const MARBLES_PHASE_BEGIN: u32 = 0;
/// The two no longer touch, or one of them was removed.
pub const MARBLES_PHASE_END: u32 = 1;

/// Two things began or ceased to touch.
#[repr(C)]
pub struct MarblesEvent {
    pub body: MarblesBodyId,
    pub other: MarblesTarget,
    pub point: MarblesVec2,
    /// The unit vector from `body` toward `other`.
    pub normal: MarblesVec2,
    /// Along the normal, during the step.
    pub impulse: f32,
    /// One of MARBLES_PHASE_*.
    pub phase: u32,
    /// Whether one of the two is a sensor.
    pub sensor: bool,
    pub reserved: [u64; 2],
}

pub(super) fn phase_code(phase: Phase) -> u32 {
    match phase {
        Phase::Begin => MARBLES_PHASE_BEGIN,
        Phase::End => MARBLES_PHASE_END,
    }
}

impl From<&ContactEvent> for MarblesEvent {
    fn from(event: &ContactEvent) -> Self {
        let (body, phase) = (event.body.to_bits(), phase_code(event.phase));
        convert!(event => Self { other, point, normal, impulse, sensor; body, phase, reserved: [0; 2] })
    }
}

/// Turns events on or off. They start off, and cost nothing then.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_set_events(
    world: Option<&mut MarblesWorld>,
    enabled: bool,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        with_world!(&mut world.0, world => world.set_events(enabled));
        Ok(())
    })
}

/// Lists the events of the last step, in an order that is the same on every run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_world_events(
    world: Option<&MarblesWorld>,
    events: *mut MarblesEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        // SAFETY: the header asks for room for `capacity` items.
        let results = unsafe { Results::new(events, capacity, count) }?;
        results.fill(D2::held(world)?.events().iter().map(MarblesEvent::from))
    })
}

/// The `user` values of an event's two parties, even if they have been removed.
#[repr(C)]
pub struct MarblesEventUsers {
    pub body: u64,
    pub other: u64,
}

/// Lists those of the last step's events, in the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_world_event_users(
    world: Option<&MarblesWorld>,
    users: *mut MarblesEventUsers,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        // SAFETY: the header asks for room for `capacity` items.
        let results = unsafe { Results::new(users, capacity, count) }?;
        with_world!(&world.0, world => {
            let events = world.events().iter();
            results.fill(events.map(|event| MarblesEventUsers { body: event.body_user, other: event.other_user }))
        })
    })
}

/// Has events only for what is on one of these layers.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_set_event_layers(
    world: Option<&mut MarblesWorld>,
    layers: u32,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        Ok(
            with_world!(&mut world.0, world => world.set_settings(world.settings().with_event_layers(layers)))?,
        )
    })
}
