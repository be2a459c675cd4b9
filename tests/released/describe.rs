//! All that a caller can learn of a world, whatever a later release does to the default solver.
//!
//! Stored descriptions are held to the start of these lines, so a new field goes at a line's end.

use marbles::{BodyId, Solver, Target};

use super::space::{Anchor, Body, Link, Shape, Snapshot, World, at, outline};

/// The `user` of a body that is far from all else, so that any solver moves it alike.
pub const LONER: u64 = 1001;

pub const DT: f32 = 1.0 / 64.0;

macro_rules! fields {
    ($of:expr, $($($field:ident).+),*) => {
        [$(format!("{}={:?};", stringify!($($field).+), $of.$($field).+)),*].join(" ")
    };
}

pub fn open(bytes: &[u8]) -> World {
    let mut world = World::default();
    world.restore(&Snapshot::from_bytes(bytes).unwrap());
    world
}

/// The lines that describe a snapshot's world, and its bytes when it is saved again.
pub fn snapshot(bytes: &[u8]) -> (Vec<String>, Vec<u8>) {
    let opened = open(bytes);
    (world(&opened), opened.snapshot().to_bytes())
}

#[rustfmt::skip]
fn world(world: &World) -> Vec<String> {
    let settings = world.settings();
    let mut lines = vec![
        format!("steps={}; last_dt={:?};", world.steps(), world.last_dt()),
        format!("bodies={}; awake={}; shapes={};", world.len(), world.awake_count(), world.shapes().count()),
        format!("solver={}; {}", settings.solver.name(), fields!(settings, gravity.x, gravity.y, substeps, iterations,
            sleep, bounce_threshold, continuous, linear_damping, angular_damping, correction, slop, pair_limit,
            gravity, event_layers, max_slices)),
    ];
    for (place, (id, body)) in world.bodies().enumerate() {
        let asleep = world.is_asleep(id).unwrap();
        lines.push(format!("body {place}: id={:x}; asleep={asleep}; kind={}; {}", id.to_bits(), body.kind.name(),
            fields!(body, position.x, position.y, velocity.x, velocity.y, angle, spin, radius, mass, restitution,
                friction, layers, mask, sensor, user, position, velocity, restitution_rule, friction_rule, event_mask,
                linear_damping, angular_damping, gravity_scale, steady_force, max_speed, fixed_rotation,
                rolling_resistance, group)));
    }
    for (place, (id, shape)) in world.shapes().enumerate() {
        lines.push(format!("shape {place}: id={:x}; {}; {}", id.to_bits(), outline(&shape.outline),
            fields!(shape, restitution, friction, layers, mask, user, restitution_rule, friction_rule, event_mask,
                pivot, angle, offset, velocity, spin, surface_speed, one_sided, rolling_resistance, radius, solid, sensor)));
    }
    for (place, (id, link)) in world.links().enumerate() {
        let b = match link.b {
            Anchor::Body(id) => format!("{:x}", id.to_bits()),
            Anchor::Point(point) => format!("{point:?}"),
            other => panic!("{other:?} needs a description"),
        };
        lines.push(format!("link {place}: id={:x}; a={:x}; b={b}; kind={}; force={:?}; {}", id.to_bits(),
            link.a.to_bits(), link.kind.name(), world.link_force(id).unwrap(),
            fields!(link, length, frequency, damping_ratio, breaking_force, user)));
    }
    for probe in [next_handles, touches, future] {
        let mut copy = World::default();
        copy.restore(&world.snapshot());
        lines.extend(probe(&mut copy));
    }
    lines
}

/// The handles of what was removed must stay stale.
fn next_handles(world: &mut World) -> Vec<String> {
    let body = world.add(Body::new(at(0.0, 0.0), 1.0)).unwrap().to_bits();
    let shape = world.add_shape(Shape::floor(0.0)).unwrap().to_bits();
    let link = world.add_link(Link::rod(BodyId::from_bits(body), at(1.0, 0.0), 1.0));
    let link = link.unwrap().to_bits();
    vec![format!(
        "next body={body:x}; next shape={shape:x}; next link={link:x};"
    )]
}

/// Removing every body ends every touch.
fn touches(world: &mut World) -> Vec<String> {
    let ids: Vec<BodyId> = world.bodies().map(|(id, _)| id).collect();
    for id in ids {
        world.remove(id).unwrap();
    }
    world.step(DT).unwrap();
    let lines = world.events().iter().map(|event| {
        let other = match event.other {
            Target::Body(id) => format!("body {:x}", id.to_bits()),
            Target::Shape(id) => format!("shape {:x}", id.to_bits()),
            other => panic!("{other:?} needs a description"),
        };
        let contact = fields!(
            event, sensor, point.x, point.y, normal.x, normal.y, point, normal, body_user,
            other_user
        );
        format!("body {:x} touches {other}; {contact}", event.body.to_bits())
    });
    lines.collect()
}

/// The single-pass solver keeps its bits. Under the other, a pending force must still act.
fn future(world: &mut World) -> Vec<String> {
    for _ in 0..8 {
        world.step(DT).unwrap();
    }
    if world.settings().solver == Solver::SinglePass {
        let line = |(_, body): (_, Body)| {
            format!("later, {}", fields!(body, position, velocity, angle, spin))
        };
        return world.bodies().map(line).collect();
    }
    let loners = world.bodies().filter(|(_, body)| body.user == LONER);
    let line = |(_, body): (_, Body)| format!("later, velocity.x={:.0};", body.velocity.x);
    loners.map(line).collect()
}
