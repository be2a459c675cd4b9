//! Vectors and orientations in space.

use crate::three::{Quat, Vec3};

/// A point or a direction in space.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct MarblesVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<MarblesVec3> for Vec3 {
    fn from(MarblesVec3 { x, y, z }: MarblesVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for MarblesVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

/// A rotation, as a unit quaternion.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct MarblesQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

impl From<MarblesQuat> for Quat {
    fn from(MarblesQuat { x, y, z, w }: MarblesQuat) -> Self {
        [x, y, z, w].into()
    }
}

impl From<Quat> for MarblesQuat {
    fn from(angle: Quat) -> Self {
        let [x, y, z, w] = angle.into();
        Self { x, y, z, w }
    }
}
