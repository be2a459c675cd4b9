//! The rows of a body file as the bodies of a world.

use std::path::{Path, PathBuf};

use super::body_file::BodyFile;
use super::error::{Error, Result, require_room};
use super::frame::Frame;
use super::lammps_data::SUB_STYLES;
use super::loaded::{DEFAULT_DT, LoadedWorld};
use super::names::{AXES, Field};
use super::options::{ReadOptions, Wrap};
use crate::count::Components;
use crate::engine::{AnyWorld, with_world};
use crate::generic::{Aabb, Ball, Body, Dimension, Shape, World};
use crate::geometry::Euclidean;

/// A world with the default settings, a frame of a body file, and a container around it.
pub(crate) fn read_bodies(path: &Path, options: &ReadOptions) -> Result<LoadedWorld> {
    let rows = BodyRows::read(path, options)?;
    if rows.frame.unread.contains(&SUB_STYLES) && options.atom_style.is_none() {
        return Err(Error::new(
            path,
            format!(
                "a world needs its {SUB_STYLES}: name those, as in --atom-style hybrid,bond,sphere, or do without by --atom-style hybrid"
            ),
        ));
    }
    let mut world = AnyWorld::empty(rows.dimensions());
    with_world!(&mut world, world => {
        rows.add_to(world, Body::new)?;
        enclose(world).map_err(|error| Error::new(path, format!("no container fits around the bodies: {error}")))?;
    });
    Ok(LoadedWorld {
        warnings: rows.remarks(rows.dimensions()),
        world,
        dt: DEFAULT_DT,
    })
}

/// Adds a container at the bounds of the bodies, widened by the largest diameter.
fn enclose<S: Dimension>(world: &mut World<S>) -> std::result::Result<(), crate::Error> {
    let balls = || {
        world
            .bodies()
            .map(|(_, body)| Ball::<S>::new(body.position, body.radius))
    };
    let Some(bounds) = balls().map(Ball::bounds).reduce(Aabb::union) else {
        return Ok(());
    };
    let Aabb { min, max } =
        bounds.expanded(2.0 * balls().map(|ball| ball.radius).fold(0.0, f32::max));
    world
        .add_shape(Shape::container(
            min.map(f32::next_down),
            max.map(f32::next_up),
        ))
        .map(drop)
}

/// The chosen frame of a file of circles or spheres.
pub(super) struct BodyRows {
    path: PathBuf,
    frame: Frame,
}

impl BodyRows {
    pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<Self> {
        let options = ReadOptions {
            for_world: true,
            ..options.clone()
        };
        let frame = BodyFile::one_frame(path, &options)?;
        if frame.is_boxes {
            let cause = "the file holds boxes, and a world holds circles or spheres; `pairs` and `compare` take boxes";
            return Err(Error::new(path, cause));
        }
        Ok(Self {
            path: path.to_owned(),
            frame,
        })
    }

    /// How a world of so many `dimensions` differs from the file.
    pub(super) fn remarks(&self, dimensions: usize) -> Vec<String> {
        let frame = &self.frame;
        let mut remarks = Vec::new();
        if let Ok([across, up @ 2]) = self.axes(dimensions).as_deref() {
            let (across, up) = (AXES[*across], AXES[*up]);
            remarks.push(format!("the bodies lie in the {across}-{up} plane, so its {across} and {up} are the world's x and y"));
        }
        if frame
            .space(&Wrap::AsStated)
            .is_ok_and(|space| space.wraps())
        {
            remarks.push("its box is periodic, and a world does not wrap".to_owned());
        }
        if !frame.unread.is_empty() {
            remarks.push(format!(
                "the world lacks its {}",
                frame.unread.join(", and its ")
            ));
        }
        if frame.len() == 0 {
            remarks
                .push("the frame has no bodies; --frame chooses another of a recording".to_owned());
        }
        let named = |remark: &String| format!("{}: {remark}", self.path.display());
        remarks.iter().map(named).collect()
    }

    /// 2 if the bodies lie and move in a plane.
    pub(super) fn dimensions(&self) -> usize {
        if self.frame.axes_in_file() == 2 || self.axes(2).is_ok() {
            2
        } else {
            3
        }
    }

    /// `plain` makes a body from a position and a radius, with the values for whatever a row does not say.
    pub(super) fn add_to<S: Dimension>(
        &self,
        world: &mut World<S>,
        plain: impl Fn(S::Vector, f32) -> Body<S>,
    ) -> Result<()> {
        let (frame, axes) = (&self.frame, self.axes(S::LEN)?);
        // A world stores a body in less than twice its size.
        require_room(frame.len().saturating_mul(2 * size_of::<Body<S>>()))
            .map_err(|cause| Error::new(&self.path, cause))?;
        for row in 0..frame.len() {
            let given = |field| Some(frame.property(field)?[row]).filter(|value| !value.is_nan());
            let radius = frame.geometry[frame.axes_in_file()][row] as f32;
            let center = |axis: usize| frame.geometry[axes[axis]][row];
            if let Some(lost) = (0..S::LEN).map(center).find(|&part| is_lost(part, radius)) {
                return Err(frame.error_at(row, format!(
                    "a world's 32-bit floats cannot place a body of radius {radius} at {lost}: count the positions from a point among the bodies"
                )));
            }
            let mut body = plain(S::Vector::from_fn(|axis| center(axis) as f32), radius);
            body = given(Field::Density).map_or(body, |density| body.with_density(density));
            body.mass = given(Field::Mass).unwrap_or(body.mass);
            body.restitution = given(Field::Restitution).unwrap_or(body.restitution);
            body.friction = given(Field::Friction).unwrap_or(body.friction);
            body.velocity =
                S::Vector::from_fn(|axis| given(Field::Velocity(axes[axis])).unwrap_or(0.0));
            turn(&mut body, &axes, given);
            world
                .add(body)
                .map_err(|error| frame.error_at(row, error))?;
        }
        Ok(())
    }

    /// Adds the file's own numbers to a frame of a world's bodies.
    pub(super) fn copy_to(&self, bodies: &mut Frame) -> Result<()> {
        let columns =
            (self.axes(bodies.axes_in_file())?.into_iter()).chain([self.frame.axes_in_file()]);
        for (own, column) in bodies.geometry.iter_mut().zip(columns) {
            own.extend(&self.frame.geometry[column]);
        }
        Ok(())
    }

    /// The file's axes that become those of a world of so many `dimensions`.
    fn axes(&self, dimensions: usize) -> Result<Vec<usize>> {
        const ADVICE: &str = "the world is 2D and input is never flattened; a 3D world needs a z for each body, and three numbers in each vector of its scene";
        let Self { frame, path } = self;
        let axes = frame.axes();
        match (dimensions, frame.axes_in_file(), &axes[..]) {
            (3, 3, _) => Ok(vec![0, 1, 2]),
            (3, ..) => Err(Error::new(
                path,
                "the bodies have no z, but the scene is 3D",
            )),
            (_, _, &[across, up]) => match frame.first_leaving(3 - across - up) {
                None => Ok(axes),
                Some((row, field)) => {
                    let what = match field {
                        Field::Velocity(axis) => format!("v{}", AXES[axis]),
                        _ => "its turning".to_owned(),
                    };
                    Err(frame.error_at(
                        row,
                        format!("{what} takes the body out of the plane into 3D, but {ADVICE}"),
                    ))
                }
            },
            _ => Err(Error::new(
                path,
                format!("the bodies are 3D, since they differ in x, y and z, but {ADVICE}"),
            )),
        }
    }
}

/// Whether `f32` is as coarse there as the body is large, and the number was not written from one.
fn is_lost(coordinate: f64, radius: f32) -> bool {
    let narrow = coordinate as f32;
    radius > 0.0
        && narrow.abs() * f32::EPSILON > radius
        && f64::from(narrow) != coordinate
        && narrow.to_string().parse() != Ok(coordinate)
}

/// Gives a body the angle and the spin of its row. `axes` are those of the file that its world has.
fn turn<S: Dimension>(body: &mut Body<S>, axes: &[usize], given: impl Fn(Field) -> Option<f32>) {
    let part = |part: usize| given(Field::Quaternion(part)).unwrap_or(f32::from(part == 3));
    let about = |axis: usize| given(Field::SpinAbout(axis)).unwrap_or(0.0);
    if let &[across, up] = axes {
        // From x to z is clockwise about y.
        let depth = 3 - across - up;
        let anticlockwise = |turn: f32| if depth == 1 { 0.0 - turn } else { turn };
        let angle = anticlockwise(2.0 * part(depth).atan2(part(3)));
        body.angle = Components::from_fn(|_| given(Field::Angle).unwrap_or(angle));
        body.spin =
            Components::from_fn(|_| given(Field::Spin).unwrap_or(anticlockwise(about(depth))));
    } else {
        (body.angle, body.spin) = (Components::from_fn(part), Components::from_fn(about));
    }
}
