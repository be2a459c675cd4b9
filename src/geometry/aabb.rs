//! Axis-aligned boxes.

use super::Vec2;

/// A solid axis-aligned box, with `min <= max` on both axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    /// The lower left corner.
    pub min: Vec2,
    /// The upper right corner.
    pub max: Vec2,
}

impl Aabb {
    /// The box between two opposite corners, given in any order.
    #[inline]
    pub fn new(corner: impl Into<Vec2>, opposite: impl Into<Vec2>) -> Self {
        let (a, b) = (corner.into(), opposite.into());
        let ordered = |a: f32, b: f32| if b < a { (b, a) } else { (a, b) };
        let (x, y) = (ordered(a.x, b.x), ordered(a.y, b.y));
        Self {
            min: Vec2::new(x.0, y.0),
            max: Vec2::new(x.1, y.1),
        }
    }

    /// Whether the boxes overlap or touch.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// The box that the two share, which is flat where they only touch.
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| Self {
            min: Self::new(self.min, other.min).max,
            max: Self::new(self.max, other.max).min,
        })
    }

    /// The point of the box nearest to `point`, which is `point` itself inside.
    pub fn closest_point(self, point: impl Into<Vec2>) -> Vec2 {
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
        let margin = Vec2::new(margin, margin);
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }
}
