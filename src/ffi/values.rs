//! The small values that several parts of the interface pass.

use crate::{BodyId, ShapeId, Target, Vec2};

/// A body of a world. Never 0.
pub type MarblesBodyId = u64;
/// A shape of a world's level. Never 0.
pub type MarblesShapeId = u64;

/// A link of a world. Never 0.
pub type MarblesLinkId = u64;

/// A point or a direction.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct MarblesVec2 {
    pub x: f32,
    pub y: f32,
}

impl From<MarblesVec2> for Vec2 {
    fn from(MarblesVec2 { x, y }: MarblesVec2) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for MarblesVec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

/// A body or a shape. The other is 0.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct MarblesTarget {
    pub body: MarblesBodyId,
    pub shape: MarblesShapeId,
}

impl From<Target> for MarblesTarget {
    fn from(target: Target) -> Self {
        match target {
            Target::Body(id) => Self {
                body: id.to_bits(),
                shape: 0,
            },
            Target::Shape(id) => Self {
                body: 0,
                shape: id.to_bits(),
            },
        }
    }
}

impl From<MarblesTarget> for Target {
    fn from(MarblesTarget { body, shape }: MarblesTarget) -> Self {
        if body == 0 {
            Self::Shape(ShapeId::from_bits(shape))
        } else {
            Self::Body(BodyId::from_bits(body))
        }
    }
}

/// Builds a struct from the fields of the same names in another, converting each.
macro_rules! convert {
    ($from:ident => $to:ident { $($field:ident),+; $($rest:tt)* }) => {
        $to { $($field: $from.$field.into(),)+ $($rest)* }
    };
}
pub(super) use convert;
