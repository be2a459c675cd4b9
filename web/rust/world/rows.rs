//! Whole columns, with each body in the row that its id names.

use marbles::generic::Body;
use marbles::{BodyId, Error};

use super::super::{AXES, Space, Vector, World, columns};
use crate::call::{Arguments, Outcome, Results, Value};
use crate::fields::Fields;

/// In the order of storage.
pub struct Columns<'a> {
    pub ids: &'a [BodyId],
    pub position: [&'a [f32]; AXES],
    pub previous: [&'a [f32]; AXES],
    pub velocity: [&'a [f32]; AXES],
    pub radius: &'a [f32],
}

/// Up to the last that has a body.
pub fn count(world: &World) -> usize {
    (columns(world).ids.iter()).fold(0, |rows, id| rows.max(id.index() + 1))
}

/// A row without a body gets NaN.
pub fn read(world: &World, field: usize, results: &mut Results) {
    let stored = columns(world);
    match Body::<Space>::NAMES[field] {
        "position" => scatter(world, stored.position, results),
        "velocity" => scatter(world, stored.velocity, results),
        "radius" => scatter(world, [stored.radius], results),
        _ => {
            let mut width = 0;
            for (id, body) in world.bodies() {
                let start = results.0.len();
                body.fetch(field, results);
                width = width.max(results.0.len() - start);
                let gap = std::iter::repeat_n(f64::NAN, id.index() * width - start);
                results.0.splice(start..start, gap);
            }
        }
    }
}

pub fn read_previous(world: &World, results: &mut Results) {
    scatter(world, columns(world).previous, results);
}

fn scatter<const WIDTH: usize>(world: &World, parts: [&[f32]; WIDTH], results: &mut Results) {
    results.0.resize(count(world) * WIDTH, f64::NAN);
    let rows = results.0.as_chunks_mut::<WIDTH>().0;
    for (slot, id) in columns(world).ids.iter().enumerate() {
        rows[id.index()] = parts.map(|part| part[slot].into());
    }
}

/// Hands a vector for each row to `apply`, in the order of storage.
pub fn write(
    world: &mut World,
    given: &Arguments<'_>,
    vectors: &mut Vec<Vector>,
    apply: fn(&mut World, &[Vector]) -> Result<(), Error>,
) -> Outcome {
    let (len, wanted) = (given.0.len(), count(world) * AXES);
    if len != wanted {
        return Err(format!(
            "expected {wanted} numbers, which is {AXES} for each row, and not {len}"
        )
        .into());
    }
    vectors.clear();
    for id in columns(world).ids {
        vectors.push(Vector::read(&given.0[id.index() * AXES..])?);
    }
    apply(world, vectors).map_err(|error| match error {
        Error::InvalidRow { row, .. } => format!(
            "row {}: it is not finite, or too great for its body",
            columns(world).ids[row].index()
        )
        .into(),
        error => error.into(),
    })
}
