//! Orientations in space.

use crate::count::{Components, Dim};
use crate::geometry::{Euclidean, Precise, Rotation, Vec3};

/// A rotation, as a unit quaternion. Converts to and from `[x, y, z, w]`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Quat {
    /// The axis times the sine of half the angle.
    pub axis: Vec3,
    /// The cosine of half the angle.
    pub w: f32,
}

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self {
        axis: Vec3::ZERO,
        w: 1.0,
    };

    /// A turn about `axis`, by the right hand, with the same bits on every platform. The axis may have any
    /// length, and a zero one gives no turn.
    pub fn from_axis_angle(axis: impl Into<Vec3>, radians: f32) -> Self {
        let axis = axis
            .into()
            .precise()
            .direction()
            .unwrap_or_else(Precise::zero);
        let turn = Rotation::<Dim<3>>::by(axis * f64::from(radians));
        Self {
            axis: turn.axis.rounded(),
            w: turn.cosine as f32,
        }
    }

    /// `vector`, turned by this rotation.
    pub fn rotate(self, vector: impl Into<Vec3>) -> Vec3 {
        let vector = vector.into();
        let twice = 2.0 * self.axis.cross(vector);
        vector + self.w * twice + self.axis.cross(twice)
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<[f32; 4]> for Quat {
    #[inline]
    fn from([x, y, z, w]: [f32; 4]) -> Self {
        let axis = Vec3::new(x, y, z);
        Self { axis, w }
    }
}

impl From<Quat> for [f32; 4] {
    #[inline]
    fn from(Quat { axis, w }: Quat) -> Self {
        [axis.x, axis.y, axis.z, w]
    }
}

#[cfg(feature = "mint")]
impl From<mint::Quaternion<f32>> for Quat {
    fn from(mint::Quaternion { v, s }: mint::Quaternion<f32>) -> Self {
        Self {
            axis: v.into(),
            w: s,
        }
    }
}

#[cfg(feature = "mint")]
impl From<Quat> for mint::Quaternion<f32> {
    fn from(Quat { axis, w }: Quat) -> Self {
        Self {
            v: axis.into(),
            s: w,
        }
    }
}

impl Components for Quat {
    type Count = Dim<4>;

    #[inline]
    fn from_fn(component: impl FnMut(usize) -> f32) -> Self {
        <[f32; 4]>::from_fn(component).into()
    }

    #[inline]
    fn at(self, index: usize) -> f32 {
        <[f32; 4]>::from(self)[index]
    }
}
