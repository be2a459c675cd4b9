//! Shapes that move, and the rest of what MarblesSurface leaves out.

use std::mem::MaybeUninit;

use super::boundary::{check_reserved, require};
use super::held::Held;
use super::held::MarblesWorld;
use super::options::{rule_code, rule_of};
use super::status::{Checked, MarblesStatus, guard};
use super::three::values::{MarblesQuat, MarblesVec3};
use super::triple::{narrow, widen};
use super::values::{MarblesShapeId, MarblesVec2};
use crate::count::Components;
use crate::engine::with_world;
use crate::generic::{D2, D3, Dimension, Shape, World};
use crate::geometry::Spin;
use crate::{Error, ShapeId};

/// The rest of a shape. Start from marbles_level_options.
#[repr(C)]
pub struct MarblesShapeOptions {
    /// The outline is turned about `pivot` by `angle`, and then moved by `offset`.
    pub pivot: MarblesVec3,
    pub offset: MarblesVec3,
    /// In 3D a unit quaternion's x, y, z and w. In 2D the first is in radians, and the rest are ignored.
    pub angle: [f32; 4],
    pub velocity: MarblesVec3,
    pub spin: MarblesVec3,
    /// How fast its surface runs. In 3D it is a velocity. In 2D it is z, from each point toward the next.
    pub surface_speed: MarblesVec3,
    /// Each is one of MARBLES_COMBINE_*.
    pub restitution_rule: u32,
    pub friction_rule: u32,
    /// A contact has events if each side is on a layer in the other's event mask.
    pub event_mask: u32,
    /// Whether it stops only what comes from the left of a segment, or from a triangle's anticlockwise side.
    pub one_sided: bool,
    pub reserved: [u64; 4],
}

impl MarblesShapeOptions {
    fn of<S: Dimension>(shape: &Shape<S>) -> Self {
        let mut angle = shape.angle.components();
        Self {
            pivot: widen(shape.pivot),
            offset: widen(shape.offset),
            angle: [(); 4].map(|()| angle.next().unwrap_or(0.0)),
            velocity: widen(shape.velocity),
            spin: widen(shape.spin),
            surface_speed: widen(shape.surface_speed),
            restitution_rule: rule_code(shape.restitution_rule),
            friction_rule: rule_code(shape.friction_rule),
            event_mask: shape.event_mask,
            one_sided: shape.one_sided,
            reserved: [0; 4],
        }
    }

    fn applied<S: Dimension>(&self, shape: &Shape<S>) -> Checked<Shape<S>> {
        check_reserved(&self.reserved)?;
        Ok(Shape {
            pivot: narrow(self.pivot),
            offset: narrow(self.offset),
            angle: Components::from_fn(|index| self.angle[index]),
            velocity: narrow(self.velocity),
            spin: narrow(self.spin),
            surface_speed: narrow(self.surface_speed),
            restitution_rule: rule_of(self.restitution_rule)?,
            friction_rule: rule_of(self.friction_rule)?,
            event_mask: self.event_mask,
            one_sided: self.one_sided,
            ..shape.clone()
        })
    }
}

/// Reads a shape's options, and so where it is now.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_level_options(
    world: Option<&MarblesWorld>,
    id: MarblesShapeId,
    options: Option<&mut MaybeUninit<MarblesShapeOptions>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, options);
        let id = ShapeId::from_bits(id);
        options.write(with_world!(&world.0, world => MarblesShapeOptions::of(world.shape(id)?)));
        Ok(())
    })
}

/// Replaces a shape's options. A new offset or angle does not pass through the space between.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_level_set_options(
    world: Option<&mut MarblesWorld>,
    id: MarblesShapeId,
    options: Option<&MarblesShapeOptions>,
) -> MarblesStatus {
    guard(|| {
        require!(world, options);
        let id = ShapeId::from_bits(id);
        Ok(
            with_world!(&mut world.0, world => world.set_shape(id, options.applied(world.shape(id)?)?))?,
        )
    })
}

/// Has a shape move, and spin about its pivot, from the next step on.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_level_set_velocity(
    world: Option<&mut MarblesWorld>,
    id: MarblesShapeId,
    velocity: MarblesVec3,
    spin: MarblesVec3,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        Ok(
            with_world!(&mut world.0, world => drive(world, ShapeId::from_bits(id), velocity, spin))?,
        )
    })
}

fn drive<S: Dimension>(
    world: &mut World<S>,
    id: ShapeId,
    velocity: MarblesVec3,
    spin: MarblesVec3,
) -> Result<(), Error> {
    world.set_shape_velocity(id, narrow::<S::Vector>(velocity), narrow::<Spin<S>>(spin))
}

/// Has the next step take a shape of a 2D world to this offset and angle, and leave it at rest there.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_level_move_to(
    world: Option<&mut MarblesWorld>,
    id: MarblesShapeId,
    offset: MarblesVec2,
    angle: f32,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        Ok(D2::held_mut(world)?.move_shape_to(ShapeId::from_bits(id), offset, angle)?)
    })
}

/// The same in a 3D world.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_level_move_to_3d(
    world: Option<&mut MarblesWorld>,
    id: MarblesShapeId,
    offset: MarblesVec3,
    angle: MarblesQuat,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        Ok(D3::held_mut(world)?.move_shape_to(ShapeId::from_bits(id), offset, angle.into())?)
    })
}
