//! Rows of values into the columns of a frame, with every value checked.

use std::f64::consts::PI;
use std::str::FromStr;

use super::cell::FileCell;
use super::error::{Parsed, quote, require_room};
use super::frame::Frame;
use super::layout::{Geometry, Layout, Size};
use super::names::Field;
use super::number::Numbers;
use super::values::Values;

/// The most bodies in one frame of a file.
pub(super) const MAX_BODIES: usize = 50_000_000;
/// The most that a row of a frame takes.
const ROW_BYTES: usize = 160;

pub(super) struct RowReader {
    pub(super) layout: Layout,
    pub(super) numbers: Numbers,
    /// It turns shares of its edges into positions.
    cell: Option<FileCell>,
}

impl RowReader {
    pub(super) fn new(layout: Layout, cell: Option<FileCell>) -> Self {
        Self {
            layout,
            numbers: Numbers::default(),
            cell,
        }
    }

    pub(super) fn empty_frame(&self) -> Frame {
        let is_boxes = matches!(self.layout.geometry, Geometry::Boxes { .. });
        let fields = self.layout.properties.iter().map(|&(field, _)| field);
        let fields = fields.chain(self.layout.sphere_density.map(|_| Field::Mass));
        Frame {
            cell: self.cell,
            properties: fields.map(|field| (field, Vec::new())).collect(),
            ..Frame::new(self.layout.axes(), is_boxes)
        }
    }

    /// The value of the column that tells frames or bodies apart.
    pub(super) fn key(&mut self, values: &Values) -> Parsed<Option<f64>> {
        let mut row = TextRow {
            values,
            names: &self.layout.names,
            numbers: &mut self.numbers,
        };
        self.layout.key.map(|column| row.number(column)).transpose()
    }

    pub(super) fn push(&mut self, values: &Values, line: u64, frame: &mut Frame) -> Parsed<()> {
        match frame.len() {
            MAX_BODIES => return Err(too_many_bodies()),
            // The columns are about to double.
            rows if rows.is_power_of_two() => require_room(rows * ROW_BYTES)?,
            _ => {}
        }
        let mut row = TextRow {
            values,
            names: &self.layout.names,
            numbers: &mut self.numbers,
        };
        match &self.layout.geometry {
            Geometry::Circles {
                center,
                scaled,
                size,
            } => {
                let point = row.point(center, self.cell.as_ref().filter(|_| *scaled))?;
                let radius = row.radius(size)?;
                if !point
                    .iter()
                    .all(|c| ((c.abs() + radius) as f32).is_finite())
                {
                    return Err("the body reaches beyond the range of a 32-bit float".to_owned());
                }
                let mut numbers = [point[0], point[1], point[2], radius];
                numbers[center.len()] = radius;
                frame.push(numbers);
            }
            Geometry::Boxes { min, max } => {
                let (low, high) = (row.point(min, None)?, row.point(max, None)?);
                if let Some(axis) = (0..3).find(|&axis| low[axis] > high[axis]) {
                    let [min, max] = [min, max].map(|corner| row.show(corner[axis]));
                    return Err(format!("the box is inverted: {min} but {max}"));
                }
                frame.push(low[..min.len()].iter().chain(&high).copied());
            }
        }
        let mut properties = frame.properties.iter_mut().map(|(_, values)| values);
        for (&(field, column), property) in self.layout.properties.iter().zip(&mut properties) {
            property.push(match field {
                _ if values.get(column).is_empty() => f32::NAN,
                Field::Mass | Field::Density | Field::Restitution | Field::Friction => {
                    row.non_negative(column)?
                }
                _ => row.number(column)?,
            });
        }
        if let Some(((density, (size, factor)), masses)) =
            self.layout.sphere_density.zip(properties.next())
        {
            let radius = row.non_negative::<f64>(size)? * factor;
            // The density of a point is its mass.
            let volume = if radius > 0.0 {
                4.0 / 3.0 * PI * radius.powi(3)
            } else {
                1.0
            };
            masses.push((row.non_negative::<f64>(density)? * volume) as f32);
        }
        frame.lines.push(line);
        Ok(())
    }
}

pub(super) fn too_many_bodies() -> String {
    format!("the frame has more bodies than the limit of {MAX_BODIES}")
}

struct TextRow<'a> {
    values: &'a Values,
    names: &'a [String],
    numbers: &'a mut Numbers,
}

impl TextRow<'_> {
    fn show(&self, column: usize) -> String {
        format!(
            "{} is {}",
            quote(&self.names[column]),
            quote(self.values.get(column))
        )
    }

    #[inline(always)]
    fn number<T: FromStr + Copy + Into<f64>>(&mut self, column: usize) -> Parsed<T> {
        let value = self.numbers.parse(self.values.get(column));
        value.map_err(|cause| format!("{} {cause}", quote(&self.names[column])))
    }

    fn non_negative<T: FromStr + Copy + Into<f64>>(&mut self, column: usize) -> Parsed<T> {
        let value: T = self.number(column)?;
        match value.into() {
            0.0.. => Ok(value),
            _ => Err(format!("{}, but it cannot be negative", self.show(column))),
        }
    }

    /// Zero past the last column. With a cell, the columns hold shares of its edges.
    fn point(&mut self, columns: &[usize], cell: Option<&FileCell>) -> Parsed<[f64; 3]> {
        let mut values = [0.0; 3];
        for (value, &column) in values.iter_mut().zip(columns) {
            *value = self.number(column)?;
        }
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

    fn radius(&mut self, size: &Size) -> Parsed<f64> {
        let columns = match size {
            Size::Given(radius) => return Ok(*radius),
            Size::Columns(columns) => columns,
        };
        let (first, factor) = columns[0];
        let radius = self.non_negative::<f64>(first)? * factor;
        for &(other, factor) in &columns[1..] {
            if (self.non_negative::<f64>(other)? * factor - radius).abs() > 0.01 * radius {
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
