//! Bodies, contacts and pairs as CSV. Each float has the fewest digits that read back exactly.

use std::io::Write;

use csv::WriterBuilder;

use super::atomic::AtomicFile;
use super::error::Result;
use super::names::AXES;
use crate::Target;
use crate::broad::Neighbour;
use crate::count::Components;
use crate::generic::{Body, Dimension, World};

/// In the plane, and in space.
const BODY_COLUMNS: [&str; 2] = [
    "x,y,radius,vx,vy,angle,spin,mass,restitution,friction",
    "x,y,z,radius,vx,vy,vz,qx,qy,qz,qw,spin_x,spin_y,spin_z,mass,restitution,friction",
];

fn body_values<S: Dimension>(body: Body<S>) -> Vec<f32> {
    let place = body.position.components().chain([body.radius]);
    let turning = body.angle.components().chain(body.spin.components());
    let material = [body.mass, body.restitution, body.friction];
    place
        .chain(body.velocity.components())
        .chain(turning)
        .chain(material)
        .collect()
}

pub(crate) fn write_bodies_header<S: Dimension>(
    file: &mut AtomicFile,
    with_frame: bool,
) -> Result<()> {
    let frame = if with_frame { "frame," } else { "" };
    writeln!(file, "{frame}{}", BODY_COLUMNS[S::LEN - 2]).map_err(|error| file.error(error))
}

/// One row for each body, in the order of adding.
pub(crate) fn write_bodies<S: Dimension>(
    file: &mut AtomicFile,
    world: &World<S>,
    frame: Option<u64>,
) -> Result<()> {
    write_rows(
        file,
        world
            .bodies()
            .map(|(_, body)| (frame.as_slice(), body_values(body))),
    )
}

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
    mut rows: impl Iterator<Item = impl serde::Serialize>,
) -> Result<()> {
    let mut writer = WriterBuilder::new()
        .has_headers(false)
        .from_writer(&mut *file);
    let written = rows
        .try_for_each(|row| writer.serialize(row))
        .and_then(|()| Ok(writer.flush()?));
    drop(writer);
    written.map_err(|error| file.error(error))
}
