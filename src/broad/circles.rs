//! The circle question: which circles or spheres touch.

use super::boxes::{circle_fault, count_valid_rows, margin};
use super::{Boxes, BroadPhase, Error, Pairs, Stats, Strategy};

/// Finds the circles or spheres that touch: `|d|² <= (rA + rB + tolerance)²`, in `f32`.
///
/// It filters a broad phase's pairs, and so adds the least to that. [`NeighbourFinder`](super::NeighbourFinder)
/// decides in `f64`, which with the same broad phase takes up to 1.4 times as long.
///
/// ```
/// use marbles::broad::CircleFinder;
///
/// let circles = [([0.0, 0.0], 0.5), ([0.9, 0.9], 0.5), ([1.0, 0.0], 0.5)];
/// let mut finder = CircleFinder::default();
/// let mut pairs = Default::default();
/// let stats = finder.find_pairs(circles, 0.0, &mut pairs)?;
/// assert_eq!((stats.box_pairs, pairs.len()), (3, 2));
/// # Ok::<(), marbles::broad::Error>(())
/// ```
pub struct CircleFinder<const D: usize> {
    broad_phase: Box<dyn BroadPhase<D>>,
    boxes: Boxes<D>,
    circles: Vec<([f32; D], f32)>,
}

/// How many candidates survived each test before the exact one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CircleStats {
    /// The search among the boxes, with the candidates that it examined.
    pub broad: Stats,
    /// The pairs of boxes that it found. The pair limit applies to these.
    pub box_pairs: usize,
}

impl<const D: usize> CircleFinder<D> {
    /// A finder that takes its candidates from `broad_phase`.
    pub fn new(broad_phase: Box<dyn BroadPhase<D>>) -> Self {
        Self {
            broad_phase,
            boxes: Boxes::new(),
            circles: Vec::new(),
        }
    }

    /// Replaces the content of `pairs` by those of `circles`, each `(center, radius)`, that touch.
    ///
    /// # Errors
    /// Those of [`Boxes::set_circles`] and [`BroadPhase::find_pairs`], and
    /// [`Error::InvalidPair`], which leaves `pairs` empty.
    pub fn find_pairs(
        &mut self,
        circles: impl IntoIterator<Item = ([f32; D], f32), IntoIter: Clone>,
        tolerance: f32,
        pairs: &mut Pairs,
    ) -> Result<CircleStats, Error> {
        let (circles, margin) = (circles.into_iter(), margin(tolerance)?);
        let len = count_valid_rows(circles.clone(), circle_fault)?;
        self.circles.clear();
        self.circles.extend(circles);
        self.boxes.fill(
            len,
            self.circles.iter().map(|&(center, radius)| {
                let reach = widened(radius + margin);
                (center.map(|c| c - reach), center.map(|c| c + reach))
            }),
        );
        let broad = self.broad_phase.find_pairs(self.boxes.view(), pairs)?;
        pairs.check_rows(len).inspect_err(|_| pairs.clear())?;
        let box_pairs = pairs.len();
        pairs.retain(|[i, j]| {
            touch(
                self.circles[i as usize],
                self.circles[j as usize],
                tolerance,
            )
        });
        Ok(CircleStats { broad, box_pairs })
    }
}

impl<const D: usize> Default for CircleFinder<D> {
    fn default() -> Self {
        Self::new(Strategy::default().build())
    }
}

/// A radius that covers the rounding of the circle test, which is relative to the radii alone.
/// Rounding `c ± r` needs no cover: it keeps order, so boxes that meet still meet.
pub(crate) fn widened(radius: f32) -> f32 {
    radius * (1.0 + 8.0 * f32::EPSILON) + f32::from_bits(2)
}

fn touch<const D: usize>(
    (a, a_radius): ([f32; D], f32),
    (b, b_radius): ([f32; D], f32),
    tolerance: f32,
) -> bool {
    let reach = a_radius + b_radius + tolerance;
    if (reach * reach).is_normal() {
        let squares = (0..D).map(|axis| (b[axis] - a[axis]) * (b[axis] - a[axis]));
        return squares.sum::<f32>() <= reach * reach;
    }
    // Squares that overflow or vanish in `f32` would all compare equal.
    let reach = f64::from(a_radius) + f64::from(b_radius) + f64::from(tolerance);
    let gaps = (0..D).map(|axis| f64::from(b[axis]) - f64::from(a[axis]));
    gaps.map(|gap| gap * gap).sum::<f64>() <= reach * reach
}
