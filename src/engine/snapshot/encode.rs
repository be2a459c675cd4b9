//! Writes format 3. The order of the values here is the format.

use super::bytes::{Extended, Storable, Stored};
use crate::engine::store::{Bodies, Column, Handles, Region, State, Touch};
use crate::geometry::{Euclidean, Spin};

macro_rules! put {
    ($bytes:expr; $($value:expr),*) => {{ $($value.put($bytes);)* }};
}

pub(super) fn state<S: Storable>(bytes: &mut Vec<u8>, state: &State<S>) {
    put!(bytes; state.settings, state.next_serial, state.steps, state.last_dt.unwrap_or(0.0));
    bodies(bytes, &state.bodies);
    list(bytes, state.level.shapes.iter(), |bytes, stored| {
        put!(bytes; stored.id, stored.serial, stored.shape);
    });
    handles(bytes, &state.level.handles);
    put!(bytes; state.disturbed, state.touches.enabled);
    list(bytes, state.touches.awake().iter(), touch);
    list(bytes, state.touches.sleeping(), touch);
    put!(bytes; state.cadence);
    bytes.extend(&state.bodies.columns.dissipation[state.bodies.range(Region::Dynamic)]);
    extensions(bytes, state, 2);
    put!(bytes; state.links.links);
    handles(bytes, &state.links.handles);
    for load in &state.links.loads {
        put!(bytes; load.last, load.force);
    }
    put!(bytes; state.touches.removed);
    extensions(bytes, state, 3);
    state
        .links
        .loads
        .iter()
        .for_each(|load| load.peak.put(bytes));
    let columns = &state.bodies.columns;
    for slot in state.bodies.handles.slots() {
        put!(bytes; columns.residual.at(slot), columns.ballast.at(slot), columns.is_tangled.at(slot), columns.hold.at(slot));
        let rolling = columns.rolling_loads.at(slot);
        bytes.push(rolling.entries().len() as u8);
        rolling.entries().iter().for_each(|entry| entry.put(bytes));
    }
    put!(bytes; state.placed);
}

/// The fields that a format added: of the settings, of the bodies that use any later field, and of the shapes.
fn extensions<S: Storable>(bytes: &mut Vec<u8>, state: &State<S>, format: u32) {
    state.settings.put_extension(bytes, format);
    let stored = state
        .bodies
        .handles
        .slots()
        .map(|slot| state.bodies.columns.at(slot));
    let unusual = stored.filter(|stored| {
        stored.body.is_extended() || stored.angular_acceleration != Spin::<S>::ZERO
    });
    list(bytes, unusual, |bytes, stored| {
        put!(bytes; stored.id, stored.angular_acceleration);
        stored.body.put_extension(bytes, format);
    });
    for stored in state.level.shapes.iter() {
        stored.shape.put_extension(bytes, format);
        list(bytes, stored.goal.iter(), |bytes, goal| goal.put(bytes));
    }
}

fn list<T>(bytes: &mut Vec<u8>, items: impl Iterator<Item = T>, item: impl Fn(&mut Vec<u8>, T)) {
    let (start, mut count) = (bytes.len(), 0_u64);
    count.put(bytes);
    for next in items {
        item(bytes, next);
        count += 1;
    }
    bytes[start..][..size_of::<u64>()].copy_from_slice(&count.to_le_bytes());
}

fn handles(bytes: &mut Vec<u8>, handles: &Handles) {
    put!(bytes; handles.generations, handles.free);
}

fn bodies<S: Storable>(bytes: &mut Vec<u8>, bodies: &Bodies<S>) {
    // The order of the resting affects nothing, so it is left out and equal worlds give equal bytes.
    let resting = bodies
        .handles
        .slots()
        .filter(|&slot| slot >= bodies.awake());
    list(bytes, (0..bodies.awake()).chain(resting), |bytes, slot| {
        let stored = bodies.columns.at(slot);
        let (contacts, len) = stored.contacts;
        put!(bytes; stored.id, stored.serial, stored.body, stored.acceleration, stored.sleep_time, len);
        for entry in 0..usize::from(len) {
            put!(bytes; contacts.others[entry], contacts.loads[entry]);
        }
    });
    handles(bytes, &bodies.handles);
    for (end, disorder) in bodies.ends.into_iter().zip(bodies.disorder) {
        put!(bytes; end as u32, disorder);
    }
}

fn touch<S: Storable>(bytes: &mut Vec<u8>, touch: &Touch<S>) {
    put!(bytes; touch.pair(), touch.point, touch.normal, touch.sensor);
}
