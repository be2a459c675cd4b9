//! Rows of cells into the columns of a frame, with every value checked.

use std::str::FromStr;

use super::cells::Cells;
use super::error::{Parsed, quote};
use super::frame::Frame;
use super::layout::{Geometry, Layout, Size};
use super::number::Numbers;

/// The most bodies in one frame of a file.
pub(super) const MAX_BODIES: usize = 50_000_000;

/// A dump's box, which turns shares of its edges into positions.
#[derive(Default)]
pub(super) struct Basis {
    pub(super) origin: [f64; 3],
    pub(super) edges: [[f64; 3]; 3],
}

pub(super) struct RowReader {
    pub(super) layout: Layout,
    pub(super) numbers: Numbers,
    pub(super) basis: Basis,
}

impl RowReader {
    pub(super) fn new(layout: Layout) -> Self {
        Self {
            layout,
            numbers: Numbers::default(),
            basis: Basis::default(),
        }
    }

    pub(super) fn empty_frame(&self) -> Frame {
        Frame::new(
            self.layout.axes(),
            matches!(self.layout.geometry, Geometry::Boxes { .. }),
        )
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
                let center = row.center(center, scaled.then_some(&self.basis))?;
                let radius = row.radius(size)?;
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

    fn center(&mut self, columns: &[usize], basis: Option<&Basis>) -> Parsed<[f32; 3]> {
        let Some(basis) = basis else {
            let mut center = [0.0; 3];
            for (value, &column) in center.iter_mut().zip(columns) {
                *value = self.number(column)?;
            }
            return Ok(center);
        };
        let mut center = basis.origin;
        for (edge, &column) in basis.edges.iter().zip(columns) {
            let share: f64 = self.number(column)?;
            center = [0, 1, 2].map(|axis| center[axis] + share * edge[axis]);
        }
        Ok(center.map(|value| value as f32))
    }

    fn radius(&mut self, size: &Size) -> Parsed<f32> {
        let columns = match size {
            Size::Given(radius) => return Ok(*radius),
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
