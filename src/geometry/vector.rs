//! Vectors of `f32`, written once for any number of axes.

use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use super::Precise;
use crate::count::{Components, Count, Dim, Plain, Serial};

/// Axes, and the vector that callers know for them.
pub trait Coordinates: Count {
    /// A point or a direction.
    type Vector: Euclidean<Count = Self>;
}

/// A vector, for code that knows no dimension. Sums run from the first axis to the last.
pub trait Euclidean:
    Components
    + Plain
    + Serial
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
    + AddAssign
{
    const ZERO: Self;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::from_fn(|_| value)
    }

    /// `value` on one axis, and 0 on the others.
    #[inline(always)]
    fn along(axis: usize, value: f32) -> Self {
        Self::from_fn(|other| if other == axis { value } else { 0.0 })
    }

    #[inline(always)]
    fn map(self, component: impl Fn(f32) -> f32) -> Self {
        Self::from_fn(|axis| component(self.at(axis)))
    }

    #[inline(always)]
    fn zip(self, other: Self, component: impl Fn(f32, f32) -> f32) -> Self {
        Self::from_fn(|axis| component(self.at(axis), other.at(axis)))
    }

    #[inline(always)]
    fn reduce(self, combine: impl Fn(f32, f32) -> f32) -> f32 {
        self.components().skip(1).fold(self.at(0), combine)
    }

    /// Whether `holds` on every axis. It has no branch.
    #[inline(always)]
    fn all(self, other: Self, holds: impl Fn(f32, f32) -> bool) -> bool {
        (0..Self::Count::LEN).fold(true, |all, axis| all & holds(self.at(axis), other.at(axis)))
    }

    #[inline(always)]
    fn dot(self, other: Self) -> f32 {
        self.zip(other, Mul::mul).reduce(Add::add)
    }

    #[inline(always)]
    fn length_squared(self) -> f32 {
        self.dot(self)
    }

    #[inline(always)]
    fn length(self) -> f32 {
        self.precise().length() as f32
    }

    #[inline(always)]
    fn normalize_or_zero(self) -> Self {
        let unit = self.precise().direction();
        unit.map_or(Self::ZERO, |unit| Self::from_fn(|axis| unit.0[axis] as f32))
    }

    #[inline(always)]
    fn is_finite(self) -> bool {
        self.components().all(f32::is_finite)
    }

    #[inline(always)]
    fn precise(self) -> Precise<Self::Count> {
        Precise::from_fn(|axis| self.at(axis).into())
    }
}

impl<A: Coordinates> Precise<A> {
    #[inline(always)]
    pub(crate) fn rounded(self) -> A::Vector {
        A::Vector::from_fn(|axis| self.0[axis] as f32)
    }

    /// Rounded, with an overflow held at the greatest `f32`.
    #[inline]
    pub(crate) fn saturated(self) -> A::Vector {
        A::Vector::from_fn(|axis| (self.0[axis] as f32).clamp(f32::MIN, f32::MAX))
    }
}

/// A spin in the plane.
impl Coordinates for Dim<1> {
    type Vector = f32;
}

impl Euclidean for f32 {
    const ZERO: Self = 0.0;
}

/// Converts both ways between a vector and some of `mint`'s.
#[cfg(feature = "mint")]
macro_rules! mint_conversions {
    ($name:ident: $($mint:ident),*) => {$(
        impl From<mint::$mint<f32>> for $name {
            fn from(vector: mint::$mint<f32>) -> Self {
                Self::from(*vector.as_ref())
            }
        }

        impl From<$name> for mint::$mint<f32> {
            fn from(vector: $name) -> Self {
                Self::from(<[f32; _]>::from(vector))
            }
        }
    )*};
}

/// Declares a public vector with a field for each of its numbered axes.
macro_rules! vector {
    ($(#[$doc:meta])* $name:ident[$len:literal], $($mint:ident),* { $($(#[$field_doc:meta])* $axis:literal: $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[repr(C)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: f32,)*
        }

        impl $name {
            /// The origin.
            pub const ZERO: Self = Self { $($field: 0.0,)* };

            /// The vector with these components.
            #[inline]
            pub const fn new($($field: f32),*) -> Self {
                Self { $($field,)* }
            }

            /// The dot product.
            #[inline]
            pub fn dot(self, other: Self) -> f32 {
                Euclidean::dot(self, other)
            }

            /// The length. It neither overflows nor underflows where its square would.
            #[inline]
            pub fn length(self) -> f32 {
                Euclidean::length(self)
            }

            /// The square of the length.
            #[inline]
            pub fn length_squared(self) -> f32 {
                self.dot(self)
            }

            /// The same direction at length 1. The zero vector stays zero.
            #[inline]
            pub fn normalize_or_zero(self) -> Self {
                Euclidean::normalize_or_zero(self)
            }

            /// The point a share `t` of the way from `self` to `other`.
            #[inline]
            pub fn lerp(self, other: Self, t: f32) -> Self {
                self * (1.0 - t) + other * t
            }

            /// Whether no component is a NaN or an infinity.
            #[inline]
            pub fn is_finite(self) -> bool {
                Euclidean::is_finite(self)
            }
        }

        impl Coordinates for Dim<$len> {
            type Vector = $name;
        }

        impl Euclidean for $name {
            const ZERO: Self = Self::ZERO;
        }

        impl Components for $name {
            type Count = Dim<$len>;

            #[inline(always)]
            fn from_fn(mut component: impl FnMut(usize) -> f32) -> Self {
                Self { $($field: component($axis),)* }
            }

            #[inline(always)]
            fn at(self, axis: usize) -> f32 {
                [$(self.$field),*][axis]
            }
        }

        impl From<[f32; $len]> for $name {
            #[inline]
            fn from([$($field),*]: [f32; $len]) -> Self {
                Self { $($field,)* }
            }
        }

        impl From<$name> for [f32; $len] {
            #[inline]
            fn from(vector: $name) -> Self {
                [$(vector.$field),*]
            }
        }

        #[cfg(feature = "mint")]
        mint_conversions!($name: $($mint),*);

        impl Add for $name {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $($field: self.$field + other.$field,)* }
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $($field: self.$field - other.$field,)* }
            }
        }

        impl Neg for $name {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self { $($field: -self.$field,)* }
            }
        }

        impl Mul<f32> for $name {
            type Output = Self;
            #[inline]
            fn mul(self, factor: f32) -> Self {
                Self { $($field: self.$field * factor,)* }
            }
        }

        impl Mul<$name> for f32 {
            type Output = $name;
            #[inline]
            fn mul(self, vector: $name) -> $name {
                vector * self
            }
        }

        impl Div<f32> for $name {
            type Output = Self;
            #[inline]
            fn div(self, divisor: f32) -> Self {
                Self { $($field: self.$field / divisor,)* }
            }
        }

        impl AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl MulAssign<f32> for $name {
            #[inline]
            fn mul_assign(&mut self, factor: f32) {
                *self = *self * factor;
            }
        }
    };
}

vector! {
    /// A point or a direction in the plane. Converts to and from `[f32; 2]`.
    ///
    /// ```
    /// use marbles::Vec2;
    ///
    /// let v = Vec2::new(3.0, 0.0) + Vec2::from([0.0, 4.0]);
    /// assert_eq!(v.length(), 5.0);
    /// ```
    Vec2[2], Vector2, Point2 {
        /// Grows to the right.
        0: x,
        /// Grows upward.
        1: y,
    }
}

impl Vec2 {
    /// The cross product: positive when `other` points to the left of `self`.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// This vector turned a quarter counter-clockwise.
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

#[cfg(feature = "3d")]
vector! {
    /// A point or a direction in space. Converts to and from `[f32; 3]`.
    Vec3[3], Vector3, Point3 {
        /// Grows to the right.
        0: x,
        /// Grows upward.
        1: y,
        /// Grows toward a viewer who sees them so.
        2: z,
    }
}

#[cfg(feature = "3d")]
impl Vec3 {
    /// The cross product, by the right hand.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        let [a, b]: [[f32; 3]; 2] = [self.into(), other.into()];
        Self::from_fn(|axis| {
            let [i, j] = crate::count::turned_axes::<Dim<3>>(axis);
            a[i] * b[j] - a[j] * b[i]
        })
    }
}
