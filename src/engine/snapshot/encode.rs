//! Writes format 1. The order of the values here is the format.

use super::bytes::Stored;
use crate::engine::bodies::Bodies;
use crate::engine::handles::Handles;
use crate::engine::level::Placed;
use crate::engine::world::State;
use crate::engine::{ContactEvent, Outline, Settings, Solver, Target};

macro_rules! put {
    ($bytes:expr; $($value:expr),*) => {{ $($value.put($bytes);)* }};
}

pub(super) fn state(bytes: &mut Vec<u8>, state: &State) {
    settings(bytes, &state.settings);
    put!(bytes; state.next_serial, state.steps, state.last_dt.unwrap_or(0.0));
    bodies(bytes, &state.bodies);
    list(bytes, state.level.shapes.iter(), shape);
    handles(bytes, &state.level.handles);
    list(
        bytes,
        state.disturbed.iter(),
        |bytes, region| put!(bytes; region.min, region.max),
    );
    put!(bytes; state.touches.enabled);
    list(bytes, state.touches.live.iter(), touch);
    list(bytes, state.touches.dormant(), touch);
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

fn settings(bytes: &mut Vec<u8>, settings: &Settings) {
    put!(bytes; settings.gravity, settings.solver == Solver::Substep, settings.substeps, settings.iterations);
    put!(bytes; settings.sleep, settings.bounce_threshold, settings.continuous);
    put!(bytes; settings.linear_damping, settings.angular_damping, settings.correction, settings.slop);
    put!(bytes; settings.pair_limit as u64);
}

fn handles(bytes: &mut Vec<u8>, handles: &Handles) {
    put!(bytes; handles.generations, handles.free);
}

fn bodies(bytes: &mut Vec<u8>, bodies: &Bodies) {
    // The order of the resting affects nothing, so it is left out and equal worlds give equal bytes.
    let resting = bodies.handles.rows().filter(|&slot| slot >= bodies.awake());
    list(bytes, (0..bodies.awake()).chain(resting), |bytes, slot| {
        let row = bodies.columns.row(slot);
        put!(bytes; row.id.to_bits(), row.serial, row.x, row.y, row.vx, row.vy, row.angle, row.spin);
        put!(bytes; row.radius, row.mass, row.restitution, row.friction, row.role.kind as u8);
        put!(bytes; row.role.layers, row.role.mask, row.role.sensor, row.user);
        put!(bytes; row.ax, row.ay, row.still, row.warm_len);
        for (other, load) in row
            .warm
            .others
            .iter()
            .zip(row.warm.loads)
            .take(row.warm_len.into())
        {
            put!(bytes; other, load[0], load[1]);
        }
    });
    handles(bytes, &bodies.handles);
    for (end, disorder) in bodies.ends.into_iter().zip(bodies.disorder) {
        put!(bytes; end as u32, disorder);
    }
}

fn shape(
    bytes: &mut Vec<u8>,
    Placed {
        id, serial, shape, ..
    }: &Placed,
) {
    put!(bytes; id.to_bits(), serial);
    match &shape.outline {
        Outline::Floor { y } => put!(bytes; 0_u8, y),
        Outline::Container { min, max } => put!(bytes; 1_u8, min, max),
        Outline::Chain(points) => put!(bytes; 2_u8, points),
        Outline::Polygon(points) => put!(bytes; 3_u8, points),
    }
    put!(bytes; shape.restitution, shape.friction, shape.layers, shape.mask, shape.user);
}

fn touch(bytes: &mut Vec<u8>, touch: &ContactEvent) {
    match touch.other {
        Target::Body(id) => put!(bytes; touch.body.to_bits(), false, id.to_bits()),
        Target::Shape(id) => put!(bytes; touch.body.to_bits(), true, id.to_bits()),
    }
    put!(bytes; touch.point, touch.normal, touch.sensor);
}
