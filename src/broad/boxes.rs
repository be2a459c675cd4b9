//! The input: columns of valid axis-aligned boxes.

use std::array;
use std::ops::Range;

use super::{Error, Fault};
use crate::count::Dim;
use crate::simd::Lanes;
use crate::spatial::{WideBox, larger, smaller};

/// The most boxes that one search takes.
pub const MAX_BODIES: usize = 1 << 28;

/// A box as its lower and upper corner.
pub(super) type Corners<const D: usize> = ([f32; D], [f32; D]);

/// Borrowed columns of boxes, all finite and none inverted.
///
/// ```
/// use marbles::broad::BoxesRef;
///
/// let boxes = BoxesRef::new([&[0.0, 4.0], &[0.0, 4.0]], [&[1.0, 5.0], &[1.0, 6.0]])?;
/// assert_eq!(boxes.get(1), ([4.0, 4.0], [5.0, 6.0]));
/// # Ok::<(), marbles::broad::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BoxesRef<'a, const D: usize> {
    pub(super) min: [&'a [f32]; D],
    pub(super) max: [&'a [f32]; D],
}

impl<'a, const D: usize> BoxesRef<'a, D> {
    /// Checks and borrows a column of minima and one of maxima for each axis.
    ///
    /// # Errors
    /// Columns of unequal length, too many rows, or the first row that is not a box.
    pub fn new(min: [&'a [f32]; D], max: [&'a [f32]; D]) -> Result<Self, Error> {
        let boxes = Self::trusted(min, max);
        if min
            .iter()
            .chain(&max)
            .any(|column| column.len() != boxes.len())
        {
            return Err(Error::UnequalColumns);
        }
        // Without a branch, so that it runs in lanes. Rows are read one by one only to name a fault.
        let is_valid = |axis: usize| {
            let ends = min[axis].iter().zip(max[axis]);
            ends.fold(true, |all, (&low, &high)| {
                all & (f32::MIN <= low) & (low <= high) & (high <= f32::MAX)
            })
        };
        if boxes.len() > MAX_BODIES || !(0..D).all(is_valid) {
            count_valid_rows(boxes.iter(), box_fault)?;
        }
        Ok(boxes)
    }

    /// For columns that are known to be valid.
    pub(crate) fn trusted(min: [&'a [f32]; D], max: [&'a [f32]; D]) -> Self {
        const { assert!(D == 2 || D == 3, "boxes have 2 or 3 dimensions") };
        Self { min, max }
    }

    /// The number of boxes.
    #[inline]
    pub fn len(&self) -> usize {
        self.min[0].len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The minima on an axis below `D`.
    #[inline]
    pub fn min(&self, axis: usize) -> &'a [f32] {
        self.min[axis]
    }

    /// The maxima on an axis below `D`.
    #[inline]
    pub fn max(&self, axis: usize) -> &'a [f32] {
        self.max[axis]
    }

    /// The lower and upper corner of a box. Panics if there is no such row.
    #[inline(always)]
    pub fn get(&self, row: usize) -> ([f32; D], [f32; D]) {
        (
            array::from_fn(|axis| self.min[axis][row]),
            array::from_fn(|axis| self.max[axis][row]),
        )
    }

    /// The corners of each box in turn.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = ([f32; D], [f32; D])> + Clone + use<'a, D> {
        let boxes = *self;
        (0..boxes.len()).map(move |row| boxes.get(row))
    }

    #[inline(always)]
    pub(super) fn slice(mut self, rows: Range<usize>) -> Self {
        for axis in 0..D {
            self.min[axis] = &self.min[axis][rows.clone()];
            self.max[axis] = &self.max[axis][rows.clone()];
        }
        self
    }

    /// A vector of boxes from `row` on.
    #[inline(always)]
    pub(super) fn load<L: Lanes>(self, lanes: L, row: usize) -> WideBox<L, Dim<D>> {
        let boxes = self.slice(row..row + L::WIDTH);
        WideBox::load(lanes, &boxes.min, &boxes.max, 0)
    }

    /// The same, with empty boxes beyond the last.
    #[inline(always)]
    pub(super) fn load_or_empty<L: Lanes>(self, lanes: L, row: usize) -> WideBox<L, Dim<D>> {
        WideBox::load_or_empty(lanes, &self.min, &self.max, row)
    }

    /// The same boxes with `axis` and the first axis exchanged.
    pub(super) fn led_by(mut self, axis: usize) -> Self {
        self.min.swap(0, axis);
        self.max.swap(0, axis);
        self
    }
}

/// Owned, reusable columns of boxes, all finite and none inverted.
///
/// Each `set_` method replaces the content from an iterator that it reads twice, first to check it.
/// A call that fails changes nothing.
///
/// ```
/// let (x, y, radius) = ([0.0, 3.0], [0.0, 4.0], [0.5, 1.0]);
/// let mut boxes = marbles::broad::Boxes::new();
/// boxes.set_circles((0..2).map(|i| ([x[i], y[i]], radius[i])), 0.0)?;
/// assert_eq!(boxes.get(1), ([2.0, 3.0], [4.0, 5.0]));
/// # Ok::<(), marbles::broad::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Boxes<const D: usize> {
    min: [Vec<f32>; D],
    max: [Vec<f32>; D],
}

impl<const D: usize> Boxes<D> {
    /// No boxes.
    pub fn new() -> Self {
        Self {
            min: array::from_fn(|_| Vec::new()),
            max: array::from_fn(|_| Vec::new()),
        }
    }

    /// Takes boxes as `(min, max)`, and adds half of `tolerance` to each side.
    ///
    /// # Errors
    /// A bad tolerance, too many rows, or the first row that is not finite or is inverted.
    pub fn set_boxes(
        &mut self,
        boxes: impl IntoIterator<Item = ([f32; D], [f32; D]), IntoIter: Clone>,
        tolerance: f32,
    ) -> Result<(), Error> {
        let (boxes, margin) = (boxes.into_iter(), margin(tolerance)?);
        let len = count_valid_rows(boxes.clone(), box_fault)?;
        self.fill(
            len,
            boxes.map(|(min, max)| (min.map(|low| low - margin), max.map(|high| high + margin))),
        );
        Ok(())
    }

    /// Takes circles or spheres as `(center, radius)`. A box runs from `c - r` to `c + r`, each
    /// rounded to nearest, and then gains half of `tolerance` on each side.
    ///
    /// # Errors
    /// A bad tolerance, too many rows, or the first row that is not finite or has a negative radius.
    pub fn set_circles(
        &mut self,
        circles: impl IntoIterator<Item = ([f32; D], f32), IntoIter: Clone>,
        tolerance: f32,
    ) -> Result<(), Error> {
        let (circles, margin) = (circles.into_iter(), margin(tolerance)?);
        let len = count_valid_rows(circles.clone(), circle_fault)?;
        self.fill(
            len,
            circles.map(|(center, radius)| {
                (
                    center.map(|c| c - radius - margin),
                    center.map(|c| c + radius + margin),
                )
            }),
        );
        Ok(())
    }

    /// Takes `len` boxes that are valid but for overflow. Clamping those loses no pair, since what
    /// overlaps beyond the largest number also overlaps at it.
    pub(super) fn fill(&mut self, len: usize, boxes: impl Iterator<Item = Corners<D>>) {
        for column in self.min.iter_mut().chain(&mut self.max) {
            column.resize(len, 0.0);
        }
        let lows = self.min.each_mut().map(|column| &mut column[..len]);
        let highs = self.max.each_mut().map(|column| &mut column[..len]);
        for (row, (min, max)) in (0..len).zip(boxes) {
            for axis in 0..D {
                lows[axis][row] = larger(min[axis], f32::MIN);
                highs[axis][row] = smaller(max[axis], f32::MAX);
            }
        }
    }

    /// Borrows the columns, for a search.
    #[inline]
    pub fn view(&self) -> BoxesRef<'_, D> {
        BoxesRef::trusted(
            self.min.each_ref().map(Vec::as_slice),
            self.max.each_ref().map(Vec::as_slice),
        )
    }

    /// The number of boxes.
    pub fn len(&self) -> usize {
        self.min[0].len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The minima on an axis below `D`.
    pub fn min(&self, axis: usize) -> &[f32] {
        &self.min[axis]
    }

    /// The maxima on an axis below `D`.
    pub fn max(&self, axis: usize) -> &[f32] {
        &self.max[axis]
    }

    /// The lower and upper corner of a box. Panics if there is no such row.
    #[inline]
    pub fn get(&self, row: usize) -> ([f32; D], [f32; D]) {
        self.view().get(row)
    }
}

impl<const D: usize> Default for Boxes<D> {
    fn default() -> Self {
        Self::new()
    }
}

/// Whether two boxes overlap or touch on each of `axes`. One comparison an axis, which nearly always
/// fails, predicts far better than two that each fail half the time.
#[inline(always)]
pub(super) fn overlap<const D: usize>(
    (a_min, a_max): &Corners<D>,
    (b_min, b_max): &Corners<D>,
    mut axes: Range<usize>,
) -> bool {
    axes.all(|axis| larger(a_min[axis], b_min[axis]) <= smaller(a_max[axis], b_max[axis]))
}

/// What a tolerance adds to each side of a box.
pub(super) fn margin(tolerance: f32) -> Result<f32, Error> {
    let valid = tolerance.is_finite() && tolerance >= 0.0;
    valid
        .then_some(tolerance / 2.0)
        .ok_or(Error::InvalidTolerance)
}

/// Counts the rows, or names the first with a fault.
pub(super) fn count_valid_rows<Row>(
    rows: impl Iterator<Item = Row>,
    fault: impl Fn(Row) -> Option<Fault>,
) -> Result<usize, Error> {
    let too_many = Err(Error::TooManyBodies { limit: MAX_BODIES });
    if rows.size_hint().0 > MAX_BODIES {
        return too_many;
    }
    let mut len = 0;
    for row in rows.take(MAX_BODIES + 1) {
        if let Some(fault) = fault(row) {
            return Err(Error::InvalidRow { row: len, fault });
        }
        len += 1;
    }
    if len > MAX_BODIES { too_many } else { Ok(len) }
}

#[inline]
fn box_fault<const D: usize>((min, max): Corners<D>) -> Option<Fault> {
    if !min.iter().chain(&max).all(|value| value.is_finite()) {
        return Some(Fault::NotFinite);
    }
    (0..D)
        .any(|axis| min[axis] > max[axis])
        .then_some(Fault::Inverted)
}

#[inline]
pub(super) fn circle_fault<const D: usize>((center, radius): ([f32; D], f32)) -> Option<Fault> {
    if !(radius.is_finite() && center.iter().all(|value| value.is_finite())) {
        return Some(Fault::NotFinite);
    }
    (radius < 0.0).then_some(Fault::NegativeRadius)
}
