//! The bodies of one frame of a file, as columns.

use std::path::{Path, PathBuf};

use super::cell::{FileCell, Space};
use super::error::{Error, Parsed};
use super::names::Field;
use super::options::Wrap;
use crate::count::Components;
use crate::generic::{Dimension, World};

#[derive(Default)]
pub(crate) struct Frame {
    pub(super) is_boxes: bool,
    /// The file's own numbers: a column for each axis of the centres, and the radii. Or one for
    /// each axis of the boxes' least corners, and then of their greatest.
    pub(super) geometry: Vec<Vec<f64>>,
    /// The other columns that the file has. An empty cell is NaN.
    pub(super) properties: Vec<(Field, Vec<f32>)>,
    /// Each row's line in its file.
    pub(super) lines: Vec<u64>,
    /// The files that gave the rows, each with its first.
    pub(super) parts: Vec<(PathBuf, usize)>,
    /// The bits of each body's id, in formats that follow bodies from frame to frame.
    pub(super) ids: Vec<u64>,
    pub(super) cell: Option<FileCell>,
    /// The number of the simulation's step.
    pub(crate) step: Option<u64>,
    /// What the file says that would matter to a world, and is not read.
    pub(super) unread: Vec<&'static str>,
}

impl Frame {
    pub(super) fn new(axes: usize, is_boxes: bool) -> Self {
        Self {
            is_boxes,
            geometry: vec![Vec::new(); if is_boxes { 2 * axes } else { axes + 1 }],
            ..Self::default()
        }
    }

    pub(crate) fn of_circles<const D: usize>(center: [&[f32]; D], radius: &[f32]) -> Self {
        let precise = |column: &[f32]| column.iter().copied().map(f64::from).collect();
        Self {
            geometry: center.into_iter().chain([radius]).map(precise).collect(),
            ..Self::default()
        }
    }

    /// The bodies of a world, in the order of their handles.
    pub(crate) fn of_world<S: Dimension>(world: &World<S>) -> Self {
        let mut frame = Self::new(S::LEN, false);
        for (_, body) in world.bodies() {
            let numbers = body.position.components().chain([body.radius]);
            frame.push(numbers.map(f64::from));
        }
        frame
    }

    /// Adds a number to each column of the geometry.
    #[inline(always)]
    pub(super) fn push(&mut self, numbers: impl IntoIterator<Item = f64>) {
        for (column, number) in self.geometry.iter_mut().zip(numbers) {
            column.push(number);
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.geometry[0].len()
    }

    pub(crate) fn is_round(&self) -> bool {
        !self.is_boxes
    }

    pub(super) fn axes_in_file(&self) -> usize {
        match self.is_boxes {
            true => self.geometry.len() / 2,
            false => self.geometry.len() - 1,
        }
    }

    pub(super) fn property(&self, field: Field) -> Option<&[f32]> {
        let found = self.properties.iter().find(|(own, _)| *own == field);
        found.map(|(_, column)| &column[..])
    }

    /// Adds a column, unless the rows have their own.
    pub(super) fn supply(&mut self, field: Field, column: Vec<f32>) {
        if self.property(field).is_none() {
            self.properties.push((field, column));
        }
    }

    /// The file's axes that matter: two, if the frame is flat along the third.
    pub(super) fn axes(&self) -> Vec<usize> {
        if self.axes_in_file() == 2 {
            return vec![0, 1];
        }
        let is_flat = |&axis: &usize| {
            let columns = self.geometry[axis..].iter().step_by(3);
            (columns.take(if self.is_boxes { 2 } else { 1 }))
                .all(|column| column.iter().all(|value| *value == column[0]))
        };
        // Bodies on a line lie in several planes, and their motion chooses one.
        let flat = (0..3)
            .filter(is_flat)
            .max_by_key(|&axis| self.first_leaving(axis).is_none());
        (0..3).filter(|&axis| Some(axis) != flat).collect()
    }

    /// The first row that moves or turns out of the plane across `depth`, and the field that says so.
    pub(super) fn first_leaving(&self, depth: usize) -> Option<(usize, Field)> {
        self.properties.iter().find_map(|&(field, ref column)| {
            let leaves = match field {
                Field::Velocity(axis) => axis == depth,
                Field::SpinAbout(axis) | Field::Quaternion(axis @ 0..3) => axis != depth,
                _ => false,
            };
            let moves = || column.iter().position(|value| value.abs() > 0.0);
            Some((leaves.then(moves)??, field))
        })
    }

    pub(crate) fn space(&self, wrap: &Wrap) -> Parsed<Space> {
        let (axes, in_file) = (self.axes(), self.axes_in_file());
        let depth = || self.geometry[2].first().copied().unwrap_or(0.0);
        let is_2d = in_file == 2
            || (axes == [0, 1] && self.cell.is_some_and(|cell| cell.is_2d_at(depth())));
        Space::new(self.cell, wrap, axes, in_file, is_2d)
    }

    /// Each centre with its radius on every axis, or each box's corners.
    pub(crate) fn rows<const D: usize>(
        &self,
        space: &Space,
    ) -> impl ExactSizeIterator<Item = [[f64; D]; 2]> + Clone {
        let (axes, in_file) = (space.axes_for::<D>(), self.axes_in_file());
        let second = axes.map(|axis| in_file + if self.is_boxes { axis } else { 0 });
        let columns = [axes, second].map(|side| side.map(|column| &self.geometry[column][..]));
        (0..self.len()).map(move |row| columns.map(|side| side.map(|column| column[row])))
    }

    /// An error on the line that gave a row.
    pub(super) fn error_at(&self, row: usize, cause: impl std::fmt::Display) -> Error {
        let part = self.parts.iter().rfind(|&&(_, first)| first <= row);
        let path = part.map_or(Path::new(""), |(path, _)| path);
        Error::at(path, self.lines[row], cause)
    }

    /// Whether both have the same columns and cell.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let fields =
            |frame: &Self| Vec::from_iter(frame.properties.iter().map(|(field, _)| *field));
        (self.geometry.len(), self.cell, fields(self))
            == (other.geometry.len(), other.cell, fields(other))
    }

    /// Adds the rows of a frame that it [`is_like`](Self::is_like).
    pub(super) fn append(&mut self, part: Self) {
        let rows = self.len();
        (self.parts).extend(part.parts.into_iter().map(|(path, _)| (path, rows)));
        for (column, more) in self.geometry.iter_mut().zip(part.geometry) {
            column.extend(more);
        }
        for ((_, column), (_, more)) in self.properties.iter_mut().zip(part.properties) {
            column.extend(more);
        }
        self.lines.extend(part.lines);
        self.ids.extend(part.ids);
    }

    /// Puts row `order[i]` in place `i`.
    pub(super) fn reorder(&mut self, order: &[usize]) {
        fn apply<T: Copy>(column: &mut Vec<T>, order: &[usize]) {
            *column = order.iter().map(|&row| column[row]).collect();
        }
        (self.geometry.iter_mut()).for_each(|column| apply(column, order));
        (self.properties.iter_mut()).for_each(|(_, column)| apply(column, order));
        apply(&mut self.lines, order);
        apply(&mut self.ids, order);
    }
}
