//! Axis-aligned boxes.

use super::{Coordinates, Euclidean};

/// A solid axis-aligned box, with `min <= max` on every axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb<S: Coordinates> {
    /// The corner that is lowest on every axis.
    pub min: S::Vector,
    /// The opposite corner.
    pub max: S::Vector,
}

impl<S: Coordinates> Aabb<S> {
    /// The box between two opposite corners, given in any order.
    #[inline]
    pub fn new(corner: impl Into<S::Vector>, opposite: impl Into<S::Vector>) -> Self {
        let (a, b): (S::Vector, S::Vector) = (corner.into(), opposite.into());
        Self {
            min: a.zip(b, |a, b| if b < a { b } else { a }),
            max: a.zip(b, |a, b| if b < a { a } else { b }),
        }
    }

    /// Whether the boxes overlap or touch.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.all(other.max, |min, max| min <= max)
            & other.min.all(self.max, |min, max| min <= max)
    }

    /// The box that the two share, which is flat where they only touch.
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| Self {
            min: Self::new(self.min, other.min).max,
            max: Self::new(self.max, other.max).min,
        })
    }

    /// The point of the box nearest to `point`, which is `point` itself inside.
    #[inline]
    pub fn closest_point(self, point: impl Into<S::Vector>) -> S::Vector {
        Self::new(Self::new(self.min, point).max, self.max).min
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Self::new(self.min, other.min).min,
            max: Self::new(self.max, other.max).max,
        }
    }

    /// This box with `margin` added on every side.
    #[inline]
    pub fn expanded(self, margin: f32) -> Self {
        let margin = S::Vector::splat(margin);
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }
}
