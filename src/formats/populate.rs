//! The rows of a body file as the bodies of a world.

use std::path::Path;

use super::body_file::BodyFile;
use super::error::{Error, Result};
use super::frame::Frame;
use super::loaded::{DEFAULT_DT, LoadedWorld};
use super::names::AXES;
use super::options::ReadOptions;
use crate::{Body, Shape, Vec2, World};

/// A world with the default settings, a frame of a body file, and a container around it.
pub(crate) fn read_bodies(path: &Path, options: &ReadOptions) -> Result<LoadedWorld> {
    let mut world = World::default();
    let warnings = add_bodies(&mut world, path, options, Body::new)?;
    if let Some((min, max)) = room_around(&world) {
        let added = world.add_shape(Shape::container(min, max));
        added.map_err(|error| {
            Error::new(
                path,
                format!("no container fits around the bodies: {error}"),
            )
        })?;
    }
    Ok(LoadedWorld {
        world,
        dt: DEFAULT_DT,
        warnings,
    })
}

/// The bounds of the bodies, widened by the largest diameter.
fn room_around(world: &World) -> Option<(Vec2, Vec2)> {
    let circles = world.circles();
    let margin = 2.0 * circles.radius.iter().copied().reduce(f32::max)?;
    let span = |centers: &[f32]| {
        let ends = centers
            .iter()
            .zip(circles.radius)
            .map(|(c, r)| (c - r, c + r));
        let (low, high) = ends.fold((f32::MAX, f32::MIN), |(low, high), (a, b)| {
            (low.min(a), high.max(b))
        });
        ((low - margin).next_down(), (high + margin).next_up())
    };
    let (x, y) = (span(circles.x), span(circles.y));
    Some((Vec2::new(x.0, y.0), Vec2::new(x.1, y.1)))
}

/// Adds the chosen frame of a body file, and gives its warnings. `plain` makes a body from a
/// position and a radius, with the values for whatever a row does not say.
pub(super) fn add_bodies(
    world: &mut World,
    path: &Path,
    options: &ReadOptions,
    plain: impl Fn(Vec2, f32) -> Body,
) -> Result<Vec<String>> {
    let (frame, mut warnings) = BodyFile::one_frame(path, options)?;
    let Some(([x, y], radius)) = frame.circles() else {
        return Err(Error::new(
            path,
            "the file holds boxes, and a world holds circles; `pairs` and `compare` take boxes",
        ));
    };
    let [across, up] = plane(&frame, path)?;
    warnings.extend(
        frame
            .unread
            .map(|unread| format!("{}: {unread}", path.display())),
    );
    if up != 1 {
        let (across, up) = (AXES[across], AXES[up]);
        warnings.push(format!("{}: the bodies lie in the {across}-{up} plane, so its {across} and {up} are the world's x and y", path.display()));
    }
    for (row, &line) in frame.lines.iter().enumerate() {
        let given = |column: &Vec<f32>| column.get(row).copied().filter(|value| !value.is_nan());
        let mut body = plain(Vec2::new(x[row], y[row]), radius[row]);
        body.velocity = [across, up]
            .map(|axis| given(&frame.velocity[axis]).unwrap_or(0.0))
            .into();
        for (value, column) in [&mut body.mass, &mut body.restitution, &mut body.friction]
            .into_iter()
            .zip(&frame.material)
        {
            *value = given(column).unwrap_or(*value);
        }
        world
            .add(body)
            .map_err(|error| Error::at(path, line, error))?;
    }
    Ok(warnings)
}

/// The two axes in which the bodies lie and move.
fn plane(frame: &Frame, path: &Path) -> Result<[usize; 2]> {
    const ADVICE: &str =
        "a world is 2D and input is never flattened; `pairs` and `compare` take 3D";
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
