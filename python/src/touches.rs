//! Events, forces and hits, each as a list of arrays with a row for each.

use marbles::{BodyId, Phase, Target};
use pyo3::prelude::*;

use super::{ContactEvent, ContactForce, Hit, Vector};
use crate::fields::Column;
use crate::rows::Numbering;

pub type Arrays = PyResult<Vec<Py<PyAny>>>;

/// Makes an array of each expression, over `items`.
macro_rules! arrays {
    ($py:ident, $items:ident, |$item:pat_param| $($value:expr),*) => {
        Ok(vec![$(Column::to_python($py, $items.iter().map(|#[allow(unused_variables)] $item| $value))?),*])
    };
}

/// It is -1 for a shape, and for a body that has been removed.
fn row(target: Option<Target>, rows: &Numbering) -> i64 {
    match target {
        Some(Target::Body(id)) => rows.find(id).map_or(-1, |row| row as i64),
        _ => -1,
    }
}

fn own_row(id: BodyId, rows: &Numbering) -> i64 {
    row(Some(Target::Body(id)), rows)
}

/// It is 0 for a body.
fn shape(target: Option<Target>) -> u64 {
    match target {
        Some(Target::Shape(id)) => id.to_bits(),
        _ => 0,
    }
}

/// Each comes with the world's count of steps after it.
pub fn events(py: Python<'_>, events: &[(u64, ContactEvent)], rows: &Numbering) -> Arrays {
    arrays!(
        py,
        events,
        |(step, event)| *step,
        event.phase == Phase::Begin,
        own_row(event.body, rows),
        row(Some(event.other), rows),
        shape(Some(event.other)),
        event.point,
        event.normal,
        event.impulse,
        event.speed,
        event.time,
        event.sensor,
        event.body_user,
        event.other_user
    )
}

pub fn forces(py: Python<'_>, contacts: &[ContactForce], rows: &Numbering) -> Arrays {
    arrays!(
        py,
        contacts,
        |contact| own_row(contact.body, rows),
        row(Some(contact.other), rows),
        shape(Some(contact.other)),
        contact.point,
        contact.normal,
        contact.force
    )
}

pub fn hits(py: Python<'_>, hits: &[Option<Hit>], rows: &Numbering) -> Arrays {
    let (target, nowhere) = (
        |hit: &Option<Hit>| hit.map(|hit| hit.target),
        Vector::ZERO * f32::NAN,
    );
    arrays!(
        py,
        hits,
        |hit| hit.is_some(),
        row(target(hit), rows),
        shape(target(hit)),
        hit.map_or(f32::INFINITY, |hit| hit.time),
        hit.map_or(nowhere, |hit| hit.point),
        hit.map_or(nowhere, |hit| hit.normal)
    )
}
