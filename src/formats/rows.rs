//! Rows of cells into the columns of a frame, with every value checked.

use std::str::FromStr;

use super::cell::FileCell;
use super::cells::Cells;
use super::error::{Parsed, quote};
use super::frame::Frame;
use super::layout::{Geometry, Layout, Size};
use super::number::Numbers;
use super::options::ReadOptions;

/// The most bodies in one frame of a file.
pub(super) const MAX_BODIES: usize = 50_000_000;

pub(super) struct RowReader {
    pub(super) layout: Layout,
    pub(super) numbers: Numbers,
    /// It turns shares of its edges into positions.
    pub(super) cell: Option<FileCell>,
    double: bool,
}

impl RowReader {
    pub(super) fn new(layout: Layout, options: &ReadOptions) -> Self {
        Self {
            layout,
            numbers: Numbers::default(),
            cell: None,
            double: options.double,
        }
    }

    pub(super) fn empty_frame(&self) -> Frame {
        let is_boxes = matches!(self.layout.geometry, Geometry::Boxes { .. });
        Frame {
            cell: self.cell,
            ..Frame::new(self.layout.axes(), is_boxes)
        }
    }

    /// The value of the column that tells frames or bodies apart.
    pub(super) fn key(&mut self, cells: &Cells) -> Parsed<Option<f64>> {
        let mut row = TextRow {
            cells,
            names: &self.layout.names,
            numbers: &mut self.numbers,
        };
        self.layout.key.map(|column| row.number(column)).transpose()
    }

    pub(super) fn push(&mut self, cells: &Cells, line: u64, frame: &mut Frame) -> Parsed<()> {
        if frame.len() == MAX_BODIES {
            return Err(format!(
                "the frame has more bodies than the limit of {MAX_BODIES}"
            ));
        }
        let mut row = TextRow {
            cells,
            names: &self.layout.names,
            numbers: &mut self.numbers,
        };
        match &self.layout.geometry {
            Geometry::Circles {
                center,
                scaled,
                size,
            } => {
                let (columns, cell) = (center, self.cell.as_ref().filter(|_| *scaled));
                let center = match cell {
                    Some(_) => row.point(columns, cell)?.map(|value| value as f32),
                    None => row.numbers(columns)?,
                };
                let radius = row.radius(size)?;
                if self.double {
                    frame
                        .double
                        .push([row.point(columns, cell)?, [row.precise_radius(size)?; 3]]);
                }
                if !center.iter().all(|c| (c.abs() + radius).is_finite()) {
                    return Err("the body reaches beyond the range of a 32-bit float".to_owned());
                }
                for (column, value) in frame.center.iter_mut().zip(center) {
                    column.push(value);
                }
                frame.radius.push(radius);
            }
            Geometry::Boxes { min, max } => {
                for (axis, (&min, &max)) in min.iter().zip(max).enumerate() {
                    let (low, high): (f32, f32) = (row.number(min)?, row.number(max)?);
                    if low > high {
                        return Err(format!(
                            "the box is inverted: {} but {}",
                            row.show(min),
                            row.show(max)
                        ));
                    }
                    frame.min[axis].push(low);
                    frame.max[axis].push(high);
                }
                if self.double {
                    frame.double.push([row.numbers(min)?, row.numbers(max)?]);
                }
            }
        }
        for (column, values) in self.layout.velocity.iter().zip(&mut frame.velocity) {
            values.extend(
                column
                    .map(|column| row.optional(column, TextRow::number))
                    .transpose()?,
            );
        }
        for (column, values) in self.layout.material.iter().zip(&mut frame.material) {
            values.extend(
                column
                    .map(|column| row.optional(column, TextRow::non_negative))
                    .transpose()?,
            );
        }
        frame.lines.push(line);
        Ok(())
    }
}

struct TextRow<'a> {
    cells: &'a Cells,
    names: &'a [String],
    numbers: &'a mut Numbers,
}

impl TextRow<'_> {
    fn show(&self, column: usize) -> String {
        format!(
            "{} is {}",
            quote(&self.names[column]),
            quote(self.cells.get(column))
        )
    }

    fn number<T: FromStr + Copy + Into<f64>>(&mut self, column: usize) -> Parsed<T> {
        let value = self.numbers.parse(self.cells.get(column));
        value.map_err(|cause| format!("{} {cause}", quote(&self.names[column])))
    }

    fn non_negative(&mut self, column: usize) -> Parsed<f32> {
        match self.number(column)? {
            value @ 0.0.. => Ok(value),
            _ => Err(format!("{}, but it cannot be negative", self.show(column))),
        }
    }

    /// An empty cell becomes NaN, which a frame takes to mean the default.
    fn optional(
        &mut self,
        column: usize,
        read: fn(&mut Self, usize) -> Parsed<f32>,
    ) -> Parsed<f32> {
        if self.cells.get(column).is_empty() {
            Ok(f32::NAN)
        } else {
            read(self, column)
        }
    }

    /// Zero past the last column.
    fn numbers<T: FromStr + Copy + Default + Into<f64>>(
        &mut self,
        columns: &[usize],
    ) -> Parsed<[T; 3]> {
        let mut vector = [T::default(); 3];
        for (value, &column) in vector.iter_mut().zip(columns) {
            *value = self.number(column)?;
        }
        Ok(vector)
    }

    /// With a cell, the columns hold shares of its edges.
    fn point(&mut self, columns: &[usize], cell: Option<&FileCell>) -> Parsed<[f64; 3]> {
        let values: [f64; 3] = self.numbers(columns)?;
        let Some(FileCell { origin, edges, .. }) = cell else {
            return Ok(values);
        };
        let along = |axis: usize| {
            (0..columns.len()).fold(origin[axis], |sum, edge| {
                sum + values[edge] * edges[edge][axis]
            })
        };
        Ok([0, 1, 2].map(along))
    }

    fn precise_radius(&mut self, size: &Size) -> Parsed<f64> {
        match size {
            Size::Given(radius) => Ok(radius.double),
            Size::Columns(columns) => {
                Ok(self.number::<f64>(columns[0].0)? * f64::from(columns[0].1))
            }
        }
    }

    fn radius(&mut self, size: &Size) -> Parsed<f32> {
        let columns = match size {
            Size::Given(radius) => return Ok(radius.single),
            Size::Columns(columns) => columns,
        };
        let (first, factor) = columns[0];
        let radius = self.non_negative(first)? * factor;
        for &(other, factor) in &columns[1..] {
            if (self.non_negative(other)? * factor - radius).abs() > 0.01 * radius {
                return Err(format!(
                    "{} but {}: say which is the size by naming the columns with --columns",
                    self.show(first),
                    self.show(other)
                ));
            }
        }
        Ok(radius)
    }
}
