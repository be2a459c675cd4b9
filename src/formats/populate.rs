//! The rows of a body file as the bodies of a world.

use std::path::{Path, PathBuf};

use super::body_file::BodyFile;
use super::error::{Error, Result};
use super::frame::Frame;
use super::loaded::{DEFAULT_DT, LoadedWorld};
use super::names::AXES;
use super::options::ReadOptions;
use crate::count::Components;
use crate::engine::{AnyWorld, with_world};
use crate::generic::{Aabb, Ball, Body, Dimension, Shape, World};
use crate::geometry::Euclidean;

/// A world with the default settings, a frame of a body file, and a container around it.
pub(crate) fn read_bodies(path: &Path, options: &ReadOptions) -> Result<LoadedWorld> {
    let rows = BodyRows::read(path, options)?;
    let mut world = AnyWorld::empty(rows.dimensions());
    let warnings = with_world!(&mut world, world => {
        let warnings = rows.add_to(world, Body::new)?;
        enclose(world).map_err(|error| Error::new(path, format!("no container fits around the bodies: {error}")))?;
        warnings
    });
    Ok(LoadedWorld {
        world,
        dt: DEFAULT_DT,
        warnings,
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
    warnings: Vec<String>,
}

impl BodyRows {
    pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<Self> {
        let (frame, mut warnings) = BodyFile::one_frame(path, options)?;
        if frame.is_boxes {
            let cause = "the file holds boxes, and a world holds circles or spheres; `pairs` and `compare` take boxes";
            return Err(Error::new(path, cause));
        }
        warnings.extend(
            frame
                .unread
                .map(|unread| format!("{}: {unread}", path.display())),
        );
        Ok(Self {
            path: path.to_owned(),
            frame,
            warnings,
        })
    }

    /// 2 if the bodies lie and move in a plane.
    pub(super) fn dimensions(&self) -> usize {
        if self.frame.axes_in_file() == 2 || self.plane().is_ok() {
            2
        } else {
            3
        }
    }

    /// Gives the warnings. `plain` makes a body from a position and a radius, with the values for
    /// whatever a row does not say.
    pub(super) fn add_to<S: Dimension>(
        mut self,
        world: &mut World<S>,
        plain: impl Fn(S::Vector, f32) -> Body<S>,
    ) -> Result<Vec<String>> {
        let (frame, path) = (&self.frame, &self.path);
        let axes = match (S::LEN, frame.axes_in_file()) {
            (2, _) => self.plane()?.to_vec(),
            (_, 3) => vec![0, 1, 2],
            _ => {
                return Err(Error::new(
                    path,
                    "the bodies have no z, but the scene is 3D",
                ));
            }
        };
        if axes[1] != 1 {
            let (across, up) = (AXES[axes[0]], AXES[axes[1]]);
            self.warnings.push(format!("{}: the bodies lie in the {across}-{up} plane, so its {across} and {up} are the world's x and y", path.display()));
        }
        for (row, &line) in frame.lines.iter().enumerate() {
            let given =
                |column: &Vec<f32>| column.get(row).copied().filter(|value| !value.is_nan());
            let position = S::Vector::from_fn(|axis| frame.center[axes[axis]][row]);
            let mut body = plain(position, frame.radius[row]);
            body.velocity =
                S::Vector::from_fn(|axis| given(&frame.velocity[axes[axis]]).unwrap_or(0.0));
            let material = [&mut body.mass, &mut body.restitution, &mut body.friction];
            for (value, column) in material.into_iter().zip(&frame.material) {
                *value = given(column).unwrap_or(*value);
            }
            world
                .add(body)
                .map_err(|error| Error::at(path, line, error))?;
        }
        Ok(self.warnings)
    }

    /// The two axes in which the bodies lie and move.
    fn plane(&self) -> Result<[usize; 2]> {
        const ADVICE: &str = "the world is 2D and input is never flattened; a 3D world needs a z for each body, and three numbers in each vector of its scene";
        let Self { frame, path, .. } = self;
        let [across, up] = frame.axes()[..] else {
            return Err(Error::new(
                path,
                format!("the bodies are 3D, since they differ in x, y and z, but {ADVICE}"),
            ));
        };
        let depth = 3 - across - up;
        match frame.first_moving_along(depth) {
            None => Ok([across, up]),
            Some(row) => {
                let cause = format!(
                    "v{} takes the body out of the plane into 3D, but {ADVICE}",
                    AXES[depth]
                );
                Err(Error::at(path, frame.lines[row], cause))
            }
        }
    }
}
