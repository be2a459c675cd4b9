//! A file of bodies, as the frames of a race.

use std::array::from_fn;
use std::path::Path;

use super::question::Bodies;
use crate::formats::{BodyFile, Frame, ReadOptions, Space, Touch, corners};
use crate::lab::Error;

/// What reading a file through has shown.
#[derive(Clone, Copy, Default)]
pub(super) struct Recording {
    /// 2 only if every frame is flat, and wraps within its plane.
    pub dimensions: usize,
    pub round: bool,
    pub wraps: bool,
    /// Whether the race asks more than which boxes overlap, and so can go by the file's own numbers.
    is_exact: bool,
    /// The last frame whose step is less than that of the one before, or 0.
    pub in_order_from: usize,
}

impl Recording {
    /// Gives `count` the bodies of each frame. With `spheres`, those are paired and not their boxes.
    pub(super) fn inspect(
        path: &Path,
        options: &ReadOptions,
        spheres: bool,
        mut count: impl FnMut(usize),
    ) -> Result<Self, Error> {
        let fault = |cause: &str| Error::new(format!("{}: {cause}", path.display()));
        if path
            .metadata()
            .is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
        {
            return Err(fault(
                "a race reads its input more than once, so it must be a regular file",
            ));
        }
        let touch = Touch {
            as_boxes: !spheres,
            tolerance: 0.0,
        };
        let mut file = BodyFile::open(path, options).map_err(Error::new)?;
        let (mut found, mut number, mut step) = (
            Self {
                dimensions: 2,
                ..Self::default()
            },
            0,
            None,
        );
        while let Some(frame) = file.next_as_written().map_err(Error::new)? {
            count(frame.len());
            let space = touch
                .check_sides(&frame, &options.wrap)
                .and_then(|()| frame.space(&options.wrap));
            let space = space.map_err(|cause| fault(&cause))?;
            if frame.len() > 0 {
                found.dimensions = found.dimensions.max(space.axes.len());
            }
            if frame.step.is_some() && frame.step < step {
                found.in_order_from = number;
            }
            (found.round, found.wraps) = (frame.is_round(), found.wraps || space.wraps());
            (number, step) = (number + 1, frame.step);
        }
        Ok(Self {
            is_exact: spheres || found.wraps,
            ..found
        })
    }

    /// Fills one frame after another, and says whether there was one.
    pub(super) fn play<const D: usize>(
        self,
        path: &Path,
        options: &ReadOptions,
    ) -> Result<impl FnMut(&mut Bodies<D>) -> Result<bool, Error> + use<D>, Error> {
        let mut file = BodyFile::open(path, options).map_err(Error::new)?;
        let (name, wrap, mut origin) = (path.display().to_string(), options.wrap.clone(), None);
        Ok(move |bodies: &mut Bodies<D>| {
            let Some(frame) = file.next_frame().map_err(Error::new)? else {
                return Ok(false);
            };
            let fault = |cause: String| Error::new(format!("{name}: {cause}"));
            let space = frame.space(&wrap).map_err(fault)?;
            bodies.cell = self
                .wraps
                .then(|| space.cell())
                .transpose()
                .map_err(fault)?;
            let (rows, round) = (frame.rows::<D>(&space), frame.is_round());
            bodies.round = round;
            bodies.rows.clear();
            bodies.rows.extend(rows.clone().filter(|_| self.is_exact));
            origin = origin.or_else(|| origin_near::<D>(&frame, &space));
            let origin = origin.unwrap_or([0.0; D]);
            let narrow = |corner: [f64; D]| {
                from_fn(|axis| ((corner[axis] - origin[axis]) as f32).clamp(f32::MIN, f32::MAX))
            };
            let boxes = rows.map(|row| corners(row, round).map(narrow).into());
            bodies.boxes.set_boxes(boxes, 0.0).map_err(Error::new)?;
            Ok(true)
        })
    }
}

/// Where boxes count from, so that `f32` keeps them tight: a point among the bodies, if most of them
/// are far from zero for their spread.
fn origin_near<const D: usize>(frame: &Frame, space: &Space) -> Option<[f64; D]> {
    const SAMPLES: usize = 64;
    let rows = frame
        .rows::<D>(space)
        .step_by(frame.len().div_ceil(SAMPLES).max(1));
    let mut boxes: Vec<_> = rows.map(|row| corners(row, frame.is_round())).collect();
    let last = boxes.len().checked_sub(1)?;
    let quartiles: [[f64; 3]; D] = from_fn(|axis| {
        boxes.sort_by(|a, b| a[0][axis].total_cmp(&b[0][axis]));
        [
            boxes[last / 4][0][axis],
            boxes[last / 2][0][axis],
            boxes[last - last / 4][1][axis],
        ]
    });
    let spread = quartiles
        .iter()
        .map(|[low, _, high]| high - low)
        .fold(0.0, f64::max);
    Some(quartiles.map(|[_, middle, _]| {
        if middle.abs() > 16.0 * spread {
            middle
        } else {
            0.0
        }
    }))
}
