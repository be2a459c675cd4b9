//! A world's bodies as frames of CSV, extended XYZ or a LAMMPS dump. Each float has the fewest digits
//! that read back exactly.

use std::array::from_fn;
use std::io::{self, Write};
use std::path::Path;

use super::error::{Error, Result};
use super::rows_out::write_rows;
use crate::BodyId;
use crate::count::Components;
use crate::generic::{Body, Dimension, World};

/// In the plane, and in space.
const CSV_COLUMNS: [&str; 2] = [
    "x,y,radius,vx,vy,angle,spin,mass,restitution,friction",
    "x,y,z,radius,vx,vy,vz,qx,qy,qz,qw,spin_x,spin_y,spin_z,mass,restitution,friction",
];
/// ASE takes its velocities from the momenta.
const XYZ_PROPERTIES: &str = "species:S:1:id:I:1:pos:R:3:radius:R:1:velo:R:3:orientation:R:4:angular_velocity:R:3:masses:R:1:restitution:R:1:friction:R:1:momenta:R:3";
/// ASE passes over `radius`, and keeps a column that is named as a custom one.
const DUMP_COLUMNS: &str = "id type x y z radius vx vy vz quati quatj quatk quatw omegax omegay omegaz mass restitution friction d_radius";

/// How bodies are written.
///
/// ```
/// use marbles::scene_file::BodyFormat;
///
/// let mut world = marbles::World::default();
/// let ball = world.add(marbles::Body::new([1.0, 2.0], 0.5))?;
/// let mut file = Vec::new();
/// BodyFormat::of("ball.xyz")?.write_frame(&mut file, &world, &[ball], world.steps())?;
/// assert!(file.starts_with(b"1\nLattice="));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyFormat {
    /// One frame, as a table.
    Table,
    /// A table with a `frame` column.
    Frames,
    /// Extended XYZ, which ASE and OVITO open.
    Xyz,
    /// A LAMMPS text dump, which they open too.
    Dump,
}

impl BodyFormat {
    /// By the ending of a file's name. One that names no format gives a [`Table`](Self::Table).
    ///
    /// # Errors
    /// For an ending that promises another format.
    pub fn of(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match &*path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
        {
            "xyz" | "extxyz" => Ok(Self::Xyz),
            "dump" | "lammpstrj" => Ok(Self::Dump),
            "csv" | "txt" | "dat" | "out" | "tmp" => Ok(Self::Table),
            number if number.bytes().all(|byte| byte.is_ascii_digit()) => Ok(Self::Table),
            other => Err(Error::new(
                path,
                format!(
                    "bodies cannot be written as .{other}: end the name in .csv, .xyz or .dump"
                ),
            )),
        }
    }

    /// The same for a file of several frames.
    #[must_use]
    pub fn with_frames(self) -> Self {
        if self == Self::Table {
            Self::Frames
        } else {
            self
        }
    }

    /// What a file has before its first frame.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_header<S: Dimension>(self, out: &mut dyn Write, _: &World<S>) -> io::Result<()> {
        match self {
            Self::Table => writeln!(out, "{}", CSV_COLUMNS[S::LEN - 2]),
            Self::Frames => writeln!(out, "frame,{}", CSV_COLUMNS[S::LEN - 2]),
            Self::Xyz | Self::Dump => Ok(()),
        }
    }

    /// A row for each of `bodies`. In XYZ and dumps, a plane lies at z = 0, and the cell holds the level and the bodies.
    ///
    /// # Errors
    /// Those of `out`, or a body that the world does not have.
    pub fn write_frame<S: Dimension>(
        self,
        out: &mut dyn Write,
        world: &World<S>,
        bodies: &[BodyId],
        step: u64,
    ) -> io::Result<()> {
        let rows = bodies
            .iter()
            .map(|&id| Ok((id.index() + 1, world.body(id).map_err(io::Error::other)?)));
        match self {
            Self::Table | Self::Frames => {
                let frame = (self == Self::Frames).then_some(step);
                write_rows(
                    out,
                    b',',
                    rows.map(|row| row.map(|(_, body)| (frame.as_slice(), values(&body)))),
                )
            }
            Self::Xyz => {
                let [low, high] = cell(world);
                let ([x, y, z], [left, bottom, back]) =
                    (from_fn(|axis| high[axis] - low[axis]), low);
                writeln!(out, "{}", bodies.len())?;
                writeln!(
                    out,
                    r#"Lattice="{x:?} 0 0 0 {y:?} 0 0 0 {z:?}" Origin="{left:?} {bottom:?} {back:?}" Properties={XYZ_PROPERTIES} pbc="F F F" Step={step}"#
                )?;
                let momentum =
                    |body: &Body<S>| in_space(body.velocity).map(|part| part * body.mass);
                write_rows(
                    out,
                    b' ',
                    rows.map(|row| {
                        row.map(|(id, body)| ("X", id, values_in_space(&body), momentum(&body)))
                    }),
                )
            }
            Self::Dump => {
                let [low, high] = cell(world);
                writeln!(
                    out,
                    "ITEM: TIMESTEP\n{step}\nITEM: NUMBER OF ATOMS\n{}\nITEM: BOX BOUNDS ff ff ff",
                    bodies.len()
                )?;
                (0..3).try_for_each(|axis| writeln!(out, "{:?} {:?}", low[axis], high[axis]))?;
                writeln!(out, "ITEM: ATOMS {DUMP_COLUMNS}")?;
                write_rows(
                    out,
                    b' ',
                    rows.map(|row| {
                        row.map(|(id, body)| (id, 1, values_in_space(&body), body.radius))
                    }),
                )
            }
        }
    }
}

fn values<S: Dimension>(body: &Body<S>) -> Vec<f32> {
    let place = body.position.components().chain([body.radius]);
    let turning = body.angle.components().chain(body.spin.components());
    let material = [body.mass, body.restitution, body.friction];
    place
        .chain(body.velocity.components())
        .chain(turning)
        .chain(material)
        .collect()
}

fn values_in_space<S: Dimension>(body: &Body<S>) -> Vec<f32> {
    let values = values(body);
    let &[
        x,
        y,
        radius,
        vx,
        vy,
        angle,
        spin,
        mass,
        restitution,
        friction,
    ] = &values[..]
    else {
        return values;
    };
    let (sine, cosine) = (angle / 2.0).sin_cos();
    vec![
        x,
        y,
        0.0,
        radius,
        vx,
        vy,
        0.0,
        0.0,
        0.0,
        sine,
        cosine,
        0.0,
        0.0,
        spin,
        mass,
        restitution,
        friction,
    ]
}

fn in_space(vector: impl Components) -> [f32; 3] {
    let mut parts = vector.components();
    from_fn(|_| parts.next().unwrap_or(0.0))
}

/// The corners of the level's bounds, widened for any body whose centre lies outside them.
fn cell<S: Dimension>(world: &World<S>) -> [[f32; 3]; 2] {
    let [mut low, mut high] = [[f32::INFINITY; 3], [f32::NEG_INFINITY; 3]];
    for (_, shape) in world.shapes() {
        for corner in shape
            .primitives()
            .map(|wall| wall.bounds())
            .flat_map(|bounds| [bounds.min, bounds.max])
        {
            // A plane's bounds end at the largest float.
            for (axis, end) in corner
                .components()
                .enumerate()
                .filter(|(_, end)| end.abs() < f32::MAX)
            {
                (low[axis], high[axis]) = (low[axis].min(end), high[axis].max(end));
            }
        }
    }
    let level = [low, high];
    for (_, body) in world.bodies() {
        for (axis, center) in in_space(body.position).into_iter().enumerate() {
            if !(level[0][axis] < center && center < level[1][axis]) {
                (low[axis], high[axis]) = (
                    low[axis].min(center - body.radius),
                    high[axis].max(center + body.radius),
                );
            }
        }
    }
    [(low, -1.0), (high, 1.0)]
        .map(|(ends, unit)| ends.map(|end| if end.is_finite() { end } else { unit }))
}
