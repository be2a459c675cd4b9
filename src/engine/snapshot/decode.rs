//! Reads format 1, and trusts none of it.

use super::bytes::{choice, invalid, list, take};
use crate::broad::MAX_BODIES;
use crate::engine::bodies::{Bodies, Region};
use crate::engine::columns::{Columns, Row};
use crate::engine::events::Touches;
use crate::engine::handles::{Handle, Handles, VACANT};
use crate::engine::level::Level;
use crate::engine::limits::{DT, FINITE, LOAD};
use crate::engine::warm::REMEMBERED;
use crate::engine::world::State;
use crate::engine::{
    Body, BodyId, ContactEvent, Error, Kind, Outline, Settings, Shape, ShapeId, Solver, Target,
};
use crate::geometry::Aabb;

pub(super) fn state(mut bytes: &[u8]) -> Result<State, Error> {
    let bytes = &mut bytes;
    let state = State {
        settings: settings(bytes)?,
        next_serial: counter(bytes)?,
        steps: counter(bytes)?,
        last_dt: Some(take(bytes)?).filter(|&dt| dt != 0.0),
        bodies: bodies(bytes)?,
        level: level(bytes)?,
        disturbed: list(bytes, |bytes| {
            Ok(Aabb {
                min: take(bytes)?,
                max: take(bytes)?,
            })
        })?,
        touches: touches(bytes)?,
    };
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

fn settings(bytes: &mut &[u8]) -> Result<Settings, Error> {
    let settings = Settings {
        gravity: take(bytes)?,
        solver: choice(bytes, [Solver::SinglePass, Solver::Substep])?,
        substeps: take(bytes)?,
        iterations: take(bytes)?,
        sleep: take(bytes)?,
        bounce_threshold: take(bytes)?,
        continuous: take(bytes)?,
        linear_damping: take(bytes)?,
        angular_damping: take(bytes)?,
        correction: take(bytes)?,
        slop: take(bytes)?,
        pair_limit: take::<u64>(bytes)?.try_into().unwrap_or(usize::MAX),
    };
    settings.check().map(|()| settings)
}

/// The table in which the handles of `rows` are live.
fn handles(bytes: &mut &[u8], rows: impl Iterator<Item = Handle>) -> Result<Handles, Error> {
    let (generations, free): (Vec<u32>, Vec<u32>) = (take(bytes)?, take(bytes)?);
    let mut handles = Handles {
        rows: vec![VACANT; generations.len()],
        generations,
        free,
    };
    let mut claimed = vec![false; handles.rows.len()];
    let mut claim = |index: u32| {
        claimed
            .get_mut(index as usize)
            .is_some_and(|claimed| !std::mem::replace(claimed, true))
    };
    for (row, handle) in rows.enumerate() {
        require(claim(handle.index), "a handle is unknown or used twice")?;
        handles.set_row(handle, row);
        require(handles.row(handle).is_some(), "a handle is stale")?;
    }
    let reusable = |&index: &u32| claim(index) && handles.generations[index as usize] < u32::MAX;
    require(
        handles.free.iter().all(reusable),
        "a free handle is not free",
    )?;
    Ok(handles)
}

fn row(bytes: &mut &[u8]) -> Result<Row, Error> {
    let (id, serial) = (BodyId::from_bits(take(bytes)?), counter(bytes)?);
    let body = Body {
        position: take(bytes)?,
        velocity: take(bytes)?,
        angle: take(bytes)?,
        spin: take(bytes)?,
        radius: take(bytes)?,
        mass: take(bytes)?,
        restitution: take(bytes)?,
        friction: take(bytes)?,
        kind: choice(bytes, Kind::ALL)?,
        layers: take(bytes)?,
        mask: take(bytes)?,
        sensor: take(bytes)?,
        user: take(bytes)?,
    };
    body.check()?;
    let mut row = Row::new(&body, id, serial);
    (row.ax, row.ay, row.still, row.warm_len) =
        (take(bytes)?, take(bytes)?, take(bytes)?, take(bytes)?);
    FINITE.check("a sleep timer", row.still)?;
    require(
        usize::from(row.warm_len) <= REMEMBERED,
        "a body remembers too many contacts",
    )?;
    for place in 0..row.warm_len.into() {
        row.warm.others[place] = take(bytes)?;
        row.warm.loads[place] = [take(bytes)?, take(bytes)?];
        LOAD.check_vector("a contact's load", row.warm.loads[place].into())?;
    }
    Ok(row)
}

fn bodies(bytes: &mut &[u8]) -> Result<Bodies, Error> {
    let mut columns = Columns::default();
    list(bytes, |bytes| row(bytes).map(|row| columns.push(row)))?;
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

fn level(bytes: &mut &[u8]) -> Result<Level, Error> {
    let shapes = list(bytes, |bytes| {
        Ok((
            ShapeId::from_bits(take(bytes)?),
            counter(bytes)?,
            shape(bytes)?,
        ))
    })?;
    let mut level = Level::default();
    level.handles = handles(bytes, shapes.iter().map(|(id, ..)| id.0))?;
    for (id, serial, shape) in shapes {
        level.place(id, shape, serial);
    }
    Ok(level)
}

fn shape(bytes: &mut &[u8]) -> Result<Shape, Error> {
    let shape = Shape {
        outline: match choice(bytes, [0, 1, 2, 3])? {
            0 => Outline::Floor { y: take(bytes)? },
            1 => Outline::Container {
                min: take(bytes)?,
                max: take(bytes)?,
            },
            2 => Outline::Chain(take(bytes)?),
            _ => Outline::Polygon(take(bytes)?),
        },
        restitution: take(bytes)?,
        friction: take(bytes)?,
        layers: take(bytes)?,
        mask: take(bytes)?,
        user: take(bytes)?,
    };
    shape.check().map(|()| shape)
}

fn touches(bytes: &mut &[u8]) -> Result<Touches, Error> {
    let mut touches = Touches::default();
    touches.enabled = take(bytes)?;
    touches.live = list(bytes, touch)?;
    list(bytes, |bytes| {
        touch(bytes).map(|touch| touches.add_dormant(touch))
    })?;
    Ok(touches)
}

fn touch(bytes: &mut &[u8]) -> Result<ContactEvent, Error> {
    let body = BodyId::from_bits(take(bytes)?);
    let other = match (take(bytes)?, take(bytes)?) {
        (false, bits) => Target::Body(BodyId::from_bits(bits)),
        (true, bits) => Target::Shape(ShapeId::from_bits(bits)),
    };
    let touch = ContactEvent::touch(body, other, take(bytes)?, take(bytes)?, 0.0);
    Ok(ContactEvent {
        sensor: take(bytes)?,
        ..touch
    })
}
