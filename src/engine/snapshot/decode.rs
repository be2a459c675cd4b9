//! Reads every format, and trusts none of it. Each adds to the end of the one before.
//!
//! Format 2 adds the cadence, each awake dynamic body's dissipation, its fields of structs, the links, and the
//! `user` values of what was just removed. Format 3 adds its fields of structs, each link's peak load, and each
//! body's residual, ballast, tangle, hold and rolling loads, and the bodies that were just placed.
//! Both end with the number of dimensions.

use super::bytes::{Extended, Storable, invalid, list, take};
use crate::broad::MAX_BODIES;
use crate::count::Components;
use crate::engine::model::limits::{CEILING, DT, FINITE, NON_NEGATIVE, SIGNED};
use crate::engine::model::{Body, BodyId, Error, Handle, Link, LinkId, Shape, ShapeId, Target};
use crate::engine::space::Turning;
use crate::engine::store::{
    Bodies, Column, Columns, Handles, Level, LinkLoad, Region, RollingLoads, State, StoredBody,
    Touch,
};
use crate::geometry::Spin;

pub(super) fn state<S: Storable>(mut bytes: &[u8], version: u32) -> Result<State<S>, Error> {
    let bytes = &mut bytes;
    let mut state = State {
        settings: take(bytes)?,
        next_serial: counter(bytes)?,
        steps: counter(bytes)?,
        last_dt: Some(take(bytes)?).filter(|&dt| dt != 0.0),
        bodies: bodies(bytes)?,
        ..State::default()
    };
    let mut shapes = shapes(bytes, &mut state.level)?;
    state.disturbed = take(bytes)?;
    touches(bytes, &mut state)?;
    if version == 1 {
        state.cadence.dt = state.last_dt.unwrap_or(0.0);
    } else {
        state.cadence = take(bytes)?;
        for slot in state.bodies.range(Region::Dynamic) {
            state.bodies.columns.dissipation[slot] = take(bytes)?;
        }
        extensions(bytes, &mut state, &mut shapes, 2)?;
        links(bytes, &mut state)?;
        state.touches.removed = take(bytes)?;
    }
    if version >= 3 {
        extensions(bytes, &mut state, &mut shapes, 3)?;
        for load in &mut state.links.loads {
            load.peak = take(bytes)?;
            NON_NEGATIVE.check("a link's load", load.peak)?;
        }
        solver_state(bytes, &mut state.bodies)?;
        state.placed = take(bytes)?;
    }
    for Pending {
        id,
        serial,
        shape,
        goal,
    } in shapes
    {
        shape.check()?;
        let (velocity, spin) = (shape.velocity, shape.spin);
        state.level.insert(id, shape, serial);
        state.level.drive(id, velocity, spin, goal)?;
    }
    if state.cadence.dt != 0.0 {
        DT.check("dt", state.cadence.dt)?;
    }
    state.settings.check_fields()?;
    state.last_dt.map_or(Ok(()), |dt| DT.check("dt", dt))?;
    require(
        state.settings.allows_sleep() || state.bodies.sleepers() == 0,
        "bodies sleep although sleep is off",
    )?;
    require(bytes.is_empty(), "it goes on past its end")?;
    Ok(state)
}

fn require(holds: bool, cause: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(invalid(cause)) }
}

/// A count that has room to go on.
fn counter(bytes: &mut &[u8]) -> Result<u64, Error> {
    let count = take(bytes)?;
    require(count < 1 << 62, "a counter is out of range").map(|()| count)
}

/// The table in which the `live` handles name the slots from 0 on.
fn handles(bytes: &mut &[u8], live: impl Iterator<Item = Handle>) -> Result<Handles, Error> {
    let mut handles = Handles::vacant(take(bytes)?, take(bytes)?);
    let mut claimed = vec![false; handles.generations.len()];
    let mut claim = |index: u32| {
        claimed
            .get_mut(index as usize)
            .is_some_and(|claimed| !std::mem::replace(claimed, true))
    };
    for (slot, handle) in live.enumerate() {
        require(claim(handle.index), "a handle is unknown or used twice")?;
        handles.set_slot(handle, slot);
        let current = handles.has_issued(handle) && handles.slot(handle).is_some();
        require(current, "a handle is stale")?;
    }
    let reusable = |&index: &u32| claim(index) && handles.generations[index as usize] < u32::MAX;
    require(
        handles.free.iter().all(reusable),
        "a free handle is not free",
    )?;
    Ok(handles)
}

fn body<S: Storable>(bytes: &mut &[u8]) -> Result<StoredBody<S>, Error> {
    let (id, serial, body): (BodyId, u64, Body<S>) = (take(bytes)?, counter(bytes)?, take(bytes)?);
    body.check()?;
    let mut stored = StoredBody::new(body, id, serial);
    let (contacts, len) = &mut stored.contacts;
    (stored.acceleration, stored.sleep_time, *len) = (take(bytes)?, take(bytes)?, take(bytes)?);
    FINITE.check("a sleep timer", stored.sleep_time)?;
    let fits = usize::from(*len) <= contacts.loads.as_ref().len();
    require(fits, "a body remembers too many contacts")?;
    let entries = contacts
        .others
        .as_mut()
        .iter_mut()
        .zip(contacts.loads.as_mut());
    for (other, load) in entries.take((*len).into()) {
        (*other, *load) = (take(bytes)?, take(bytes)?);
        SIGNED.check("a contact's load", load.normal)?;
        SIGNED.check("a contact's load", load.tangent)?;
    }
    Ok(stored)
}

fn bodies<S: Storable>(bytes: &mut &[u8]) -> Result<Bodies<S>, Error> {
    let mut columns = Columns::default();
    list(bytes, |bytes| body(bytes).map(|body| columns.add(body)))?;
    require(columns.len() <= MAX_BODIES, "it has too many bodies")?;
    let handles = handles(bytes, columns.id.iter().map(|id| id.0))?;
    let (mut ends, mut disorder, mut start) = ([0; 3], [0.0; 3], 0);
    for region in Region::AWAKE {
        let end = take::<u32>(bytes)? as usize;
        let roles = columns
            .role
            .get(start..end)
            .ok_or_else(|| invalid("its regions overlap"))?;
        require(
            roles.iter().all(|role| Region::of(role.kind) == region),
            "a body is in the wrong region",
        )?;
        (ends[region as usize], disorder[region as usize], start) = (end, take(bytes)?, end);
    }
    Ok(Bodies::from_parts(columns, handles, ends, disorder))
}

/// A shape whose later fields have yet to be read. Its walls depend on them.
struct Pending<S: Storable> {
    id: ShapeId,
    serial: u64,
    shape: Shape<S>,
    goal: Option<(S::Vector, S::Angle)>,
}

fn shapes<S: Storable>(bytes: &mut &[u8], level: &mut Level<S>) -> Result<Vec<Pending<S>>, Error> {
    let shapes = list(bytes, |bytes| {
        Ok(Pending {
            id: take(bytes)?,
            serial: counter(bytes)?,
            shape: take(bytes)?,
            goal: None,
        })
    })?;
    level.handles = handles(bytes, shapes.iter().map(|pending| pending.id.0))?.into();
    Ok(shapes)
}

fn extensions<S: Storable>(
    bytes: &mut &[u8],
    state: &mut State<S>,
    shapes: &mut [Pending<S>],
    format: u32,
) -> Result<(), Error> {
    state.settings.take_extension(bytes, format)?;
    list(bytes, |bytes| {
        let slot = state.bodies.slot(take(bytes)?)?;
        let mut stored = state.bodies.columns.at(slot);
        stored.angular_acceleration = take(bytes)?;
        stored.body.take_extension(bytes, format)?;
        stored.body.check()?;
        state.bodies.amend(slot, stored);
        Ok(())
    })?;
    for Pending { shape, goal, .. } in shapes {
        shape.take_extension(bytes, format)?;
        *goal = take::<Vec<_>>(bytes)?.pop();
        goal.map_or(Ok(()), |(offset, angle)| {
            SIGNED.check("offset", offset).and(angle.check())
        })?;
    }
    Ok(())
}

fn solver_state<S: Storable>(bytes: &mut &[u8], bodies: &mut Bodies<S>) -> Result<(), Error> {
    let columns = &mut bodies.columns;
    for slot in bodies.handles.slots() {
        let (residual, ballast): (S::Vector, f32) = (take(bytes)?, take(bytes)?);
        FINITE.check("a position", columns.position.at(slot) + residual)?;
        CEILING.check("a body's ballast", ballast)?;
        columns.residual.set(slot, residual);
        columns.ballast.set(slot, ballast);
        columns
            .is_tangled
            .set(slot, take::<bool>(bytes)? && slot < bodies.ends[0]);
        let hold: f32 = take(bytes)?;
        require(hold >= 0.0, "a sleeper's hold is negative")?;
        columns.hold.set(slot, hold);
        let mut rolling = RollingLoads::<S>::default();
        for _ in 0..take::<u8>(bytes)? {
            let (other, share): (u32, Spin<S>) = take(bytes)?;
            require(
                share.components().all(|part| part.abs() <= 1.0),
                "a rolling load is past its limit",
            )?;
            rolling.insert(other.into(), share);
        }
        columns.rolling_loads.set(slot, rolling);
    }
    Ok(())
}

fn links<S: Storable>(bytes: &mut &[u8], state: &mut State<S>) -> Result<(), Error> {
    let links: Vec<(LinkId, Link<S>)> = take(bytes)?;
    state.links.handles = handles(bytes, links.iter().map(|(id, _)| id.0))?;
    for (id, link) in links {
        let (last, force): (f32, f32) = (take(bytes)?, take(bytes)?);
        let load = LinkLoad {
            last,
            force,
            peak: last.abs(),
        };
        state.check_link(&link)?;
        SIGNED.check("a link's load", load.last)?;
        FINITE.check("a link's force", load.force)?;
        state.links.insert(id, link, load);
    }
    Ok(())
}

/// A touch may name what an edit has just removed, since the next step has yet to report its end.
/// But removing or waking a body wakes its touches, so a sleeping touch names resting bodies.
fn touches<S: Storable>(bytes: &mut &[u8], state: &mut State<S>) -> Result<(), Error> {
    let (bodies, touches) = (&state.bodies, &mut state.touches);
    (touches.enabled, touches.loose) = (take(bytes)?, list(bytes, touch)?);
    let sleeping = list(bytes, touch)?;
    for touch in touches.loose.iter().chain(&sleeping) {
        require(touches.enabled, "it has touches although events are off")?;
        let (body, other) = touch.pair();
        let other_existed = match other {
            Target::Body(id) => id != body && bodies.handles.has_issued(id.0),
            Target::Shape(id) => state.level.handles.has_issued(id.0),
        };
        let existed = other_existed && bodies.handles.has_issued(body.0);
        require(existed, "a touch names something that never existed")?;
    }
    for touch in sleeping {
        let rests = |id: BodyId| bodies.slot(id).is_ok_and(|slot| slot >= bodies.awake());
        let all_rest = touch.both_pairs().all(|(id, _)| rests(id));
        require(
            all_rest,
            "a sleeping touch names a body that is awake or gone",
        )?;
        touches.add_sleeping(touch);
    }
    Ok(())
}

fn touch<S: Storable>(bytes: &mut &[u8]) -> Result<Touch<S>, Error> {
    let mut touch = Touch::new(take(bytes)?, take(bytes)?, take(bytes)?, take(bytes)?, 0.0);
    touch.sensor = take(bytes)?;
    Ok(touch)
}
