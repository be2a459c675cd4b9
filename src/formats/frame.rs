//! The bodies of one frame of a file, as columns.

use std::array;

use super::cell::{FileCell, Space};
use super::error::Parsed;
use super::options::Wrap;
use crate::broad::{self, Boxes};
use crate::count::Components;
use crate::generic::{Dimension, World};

/// A column that the file lacks is empty. An empty cell of velocity or material is NaN.
#[derive(Default)]
pub(crate) struct Frame {
    pub(super) is_boxes: bool,
    pub(super) center: Vec<Vec<f32>>,
    pub(super) radius: Vec<f32>,
    pub(super) min: Vec<Vec<f32>>,
    pub(super) max: Vec<Vec<f32>>,
    pub(super) velocity: [Vec<f32>; 3],
    /// Mass, restitution and friction.
    pub(super) material: [Vec<f32>; 3],
    /// Each row's line in the file.
    pub(super) lines: Vec<u64>,
    /// If asked for: each centre and radius, or each box's corners, in `f64`.
    pub(super) double: Vec<[[f64; 3]; 2]>,
    /// The bits of each body's id, in formats that follow bodies from frame to frame.
    pub(super) ids: Vec<u64>,
    pub(super) cell: Option<FileCell>,
    /// The number of the simulation's step.
    pub(super) step: Option<u64>,
    /// What the file says that matters to a world, and is not read.
    pub(super) unread: Option<&'static str>,
}

impl Frame {
    pub(super) fn new(axes: usize, is_boxes: bool) -> Self {
        let columns = |wanted: bool| vec![Vec::new(); if wanted { axes } else { 0 }];
        Self {
            is_boxes,
            center: columns(!is_boxes),
            min: columns(is_boxes),
            max: columns(is_boxes),
            ..Self::default()
        }
    }

    pub(crate) fn of_circles<const D: usize>(center: [&[f32]; D], radius: &[f32]) -> Self {
        Self {
            center: center.map(<[f32]>::to_vec).into(),
            radius: radius.to_vec(),
            ..Self::default()
        }
    }

    /// The bodies of a world, in the order of their handles.
    pub(crate) fn of_world<S: Dimension>(world: &World<S>) -> Self {
        let mut frame = Self::new(S::LEN, false);
        for (_, body) in world.bodies() {
            (frame.center.iter_mut().zip(body.position.components()))
                .for_each(|(column, value)| column.push(value));
            frame.radius.push(body.radius);
        }
        frame
    }

    pub(crate) fn len(&self) -> usize {
        self.radius.len().max(self.lines.len())
    }

    pub(super) fn axes_in_file(&self) -> usize {
        self.center.len().max(self.min.len())
    }

    /// The file's axes that matter: two, if the frame is flat along the third.
    pub(crate) fn axes(&self) -> Vec<usize> {
        if self.axes_in_file() == 2 {
            return vec![0, 1];
        }
        let is_flat = |&axis: &usize| {
            let mut columns = [&self.center, &self.min, &self.max]
                .into_iter()
                .filter_map(|columns| columns.get(axis));
            let along = |row: &[[f64; 3]; 2]| {
                [row[0][axis], if self.is_boxes { row[1][axis] } else { 0.0 }]
            };
            columns.all(|column| column.iter().all(|value| *value == column[0]))
                && self
                    .double
                    .iter()
                    .all(|row| along(row) == along(&self.double[0]))
        };
        // Bodies on a line lie in several planes, and their velocities choose one.
        let flat = (0..3)
            .filter(is_flat)
            .max_by_key(|&axis| self.first_moving_along(axis).is_none());
        (0..3).filter(|&axis| Some(axis) != flat).collect()
    }

    pub(crate) fn space(&self, wrap: Option<&Wrap>) -> Parsed<Space> {
        match wrap {
            Some(wrap) => Space::wrapped(self.cell, wrap, self.axes(), self.axes_in_file()),
            None => Ok(Space::open(self.axes())),
        }
    }

    /// Each centre with its radius on every axis, or each box's corners: in `f64` as the file has
    /// them, if that was asked for.
    pub(crate) fn precise<const D: usize>(
        &self,
        space: &Space,
    ) -> impl Iterator<Item = [[f64; D]; 2]> {
        let axes = space.axes_for::<D>();
        (0..self.len()).map(move |row| {
            let single = |columns: &[Vec<f32>]| axes.map(|axis| f64::from(columns[axis][row]));
            match self.double.get(row) {
                Some(both) => both.map(|vector| axes.map(|axis| vector[axis])),
                None if self.is_boxes => [single(&self.min), single(&self.max)],
                None => [single(&self.center), [self.radius[row].into(); D]],
            }
        })
    }

    /// Whether `f32` may round a position by over a thousandth of the distance at which bodies touch.
    pub(crate) fn is_rounded(&self, tolerance: f32) -> bool {
        let is_rounded = |(center, radius): (&f32, &f32)| {
            let reach = 2.0 * radius + tolerance;
            reach > 0.0 && 1e3 * f32::EPSILON * center.abs() > reach
        };
        self.center
            .iter()
            .any(|column| column.iter().zip(&self.radius).any(is_rounded))
    }

    pub(super) fn first_moving_along(&self, axis: usize) -> Option<usize> {
        self.velocity[axis]
            .iter()
            .position(|speed| speed.abs() > 0.0)
    }

    /// `D` of the columns: those of the plane, if the frame is flat and `D` is 2.
    fn pick<'a, const D: usize>(&self, columns: &'a [Vec<f32>]) -> [&'a [f32]; D] {
        let axes = if D == 2 { self.axes() } else { vec![0, 1, 2] };
        array::from_fn(|axis| &columns[axes[axis]][..])
    }

    /// Centres and radii; none for a file of boxes. `D` is at most the number of axes in the file.
    pub(crate) fn circles<const D: usize>(&self) -> Option<([&[f32]; D], &[f32])> {
        (!self.is_boxes).then(|| (self.pick(&self.center), &self.radius[..]))
    }

    pub(crate) fn fill_boxes<const D: usize>(
        &self,
        tolerance: f32,
        boxes: &mut Boxes<D>,
    ) -> Result<(), broad::Error> {
        let (rows, at) = (0..self.len(), |columns: [&[f32]; D], row: usize| {
            columns.map(|column| column[row])
        });
        match self.circles() {
            Some((center, radius)) => {
                boxes.set_circles(rows.map(|row| (at(center, row), radius[row])), tolerance)
            }
            None => {
                let (min, max) = (self.pick(&self.min), self.pick(&self.max));
                boxes.set_boxes(rows.map(|row| (at(min, row), at(max, row))), tolerance)
            }
        }
    }

    /// Puts row `order[i]` in place `i`.
    pub(super) fn reorder(&mut self, order: &[usize]) {
        fn apply<T: Copy>(column: &mut Vec<T>, order: &[usize]) {
            if !column.is_empty() {
                *column = order.iter().map(|&row| column[row]).collect();
            }
        }
        let groups = [
            &mut self.center[..],
            &mut self.min,
            &mut self.max,
            &mut self.velocity,
            &mut self.material,
        ];
        groups
            .into_iter()
            .flatten()
            .for_each(|column| apply(column, order));
        apply(&mut self.radius, order);
        apply(&mut self.lines, order);
        apply(&mut self.double, order);
        apply(&mut self.ids, order);
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        let is_coarse =
            |(c, radius): (&f32, &f32)| *radius > 0.0 && c.abs() * f32::EPSILON > *radius;
        let coarse = self
            .center
            .iter()
            .any(|column| column.iter().zip(&self.radius).any(is_coarse));
        let warnings = [
            (self.len() == 0, "there is a frame with no bodies"),
            (
                coarse && self.double.is_empty(),
                "some bodies are so far from the origin that a 32-bit float rounds their position by about their radius or more",
            ),
        ];
        warnings
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, text)| text.to_owned())
    }
}
