//! Contacts and pairs as CSV. Each float has the fewest digits that read back exactly.

use std::io::Write;

use super::atomic::AtomicFile;
use super::error::Result;
use super::names::AXES;
use super::rows_out;
use crate::Target;
use crate::broad::Neighbour;
use crate::count::Components;
use crate::generic::{Dimension, World};

/// One row for each contact that bears a load. Bodies are numbered as their rows are, and shapes likewise.
pub(crate) fn write_contacts<S: Dimension>(file: &mut AtomicFile, world: &World<S>) -> Result<()> {
    let axes = |prefix: &str| {
        String::from_iter(AXES[..S::LEN].iter().map(|axis| format!(",{prefix}{axis}")))
    };
    writeln!(file, "i,j,shape{}{}", axes(""), axes("f")).map_err(|error| file.error(error))?;
    let (bodies, shapes) = (
        Vec::from_iter(world.bodies().map(|(id, _)| id.index())),
        Vec::from_iter(world.shapes().map(|(id, _)| id.index())),
    );
    let number = |all: &[usize], index: usize| all.partition_point(|&other| other < index) as i64;
    let rows = world.contact_forces().iter().map(|contact| {
        let other = match contact.other {
            Target::Body(id) => (number(&bodies, id.index()), -1),
            Target::Shape(id) => (-1, number(&shapes, id.index())),
        };
        let vectors = Vec::from_iter(contact.point.components().chain(contact.force.components()));
        (number(&bodies, contact.body.index()), other, vectors)
    });
    write_rows(file, rows)
}

/// With `shifts`, those follow the rows: one column for each of the `axes`.
pub(crate) fn write_neighbours<const D: usize>(
    file: &mut AtomicFile,
    pairs: impl Iterator<Item = Neighbour<D>>,
    axes: &[usize],
    shifts: bool,
) -> Result<()> {
    let shown = if shifts { D } else { 0 };
    let names: String = axes[..shown]
        .iter()
        .map(|&axis| format!(",s{}", AXES[axis]))
        .collect();
    writeln!(file, "i,j{names}").map_err(|error| file.error(error))?;
    match shifts {
        true => write_rows(
            file,
            pairs.map(|pair| (pair.i, pair.j, pair.shift.to_vec())),
        ),
        false => write_rows(file, pairs.map(|pair| (pair.i, pair.j))),
    }
}

fn write_rows(
    file: &mut AtomicFile,
    rows: impl Iterator<Item = impl serde::Serialize>,
) -> Result<()> {
    rows_out::write_rows(file, b',', rows.map(Ok)).map_err(|error| file.error(error))
}
