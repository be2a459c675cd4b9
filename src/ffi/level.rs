//! The level: floors, containers, chains and polygons.

use std::mem::MaybeUninit;

use super::boundary::{array, check_reserved, require};
use super::held::{Held, MarblesWorld};
use super::status::{Checked, MarblesStatus, guard};
use super::values::{MarblesShapeId, MarblesVec2, convert};
use crate::ShapeId;
use crate::engine::AnyWorld;
use crate::engine::with_world;
use crate::generic::{D2, D3, Shape};

/// All of a shape but its outline. Start from marbles_surface_default.
#[repr(C)]
pub struct MarblesSurface {
    pub restitution: f32,
    pub friction: f32,
    pub layers: u32,
    pub mask: u32,
    /// Yours.
    pub user: u64,
    pub reserved: [u64; 4],
}

impl<S: Held> From<&Shape<S>> for MarblesSurface {
    fn from(shape: &Shape<S>) -> Self {
        convert!(shape => Self { restitution, friction, layers, mask, user; reserved: [0; 4] })
    }
}

pub(super) fn add<S: Held>(
    world: Option<&mut MarblesWorld>,
    surface: Option<&MarblesSurface>,
    id: Option<&mut MaybeUninit<MarblesShapeId>>,
    shape: impl FnOnce() -> Checked<Shape<S>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, surface, id);
        check_reserved(&surface.reserved)?;
        let outline = shape()?.outline;
        let shape = convert!(surface => Shape { restitution, friction, layers, mask, user; outline, ..Shape::plain() });
        id.write(S::held_mut(world)?.add_shape(shape)?.to_bits());
        Ok(())
    })
}

/// Restitution 1 and friction 1, so that a body's own values rule; on layer 1, meeting all.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_surface_default() -> MarblesSurface {
    (&Shape::<D2>::floor(0.0)).into()
}

/// Adds an endless floor, solid below `y`.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_level_add_floor(
    world: Option<&mut MarblesWorld>,
    y: f32,
    surface: Option<&MarblesSurface>,
    id: Option<&mut MaybeUninit<MarblesShapeId>>,
) -> MarblesStatus {
    match world {
        Some(MarblesWorld(AnyWorld::Three(_))) => {
            add::<D3>(world, surface, id, || Ok(Shape::floor(y)))
        }
        _ => add::<D2>(world, surface, id, || Ok(Shape::floor(y))),
    }
}

/// Adds four walls that keep bodies between two corners.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_level_add_container(
    world: Option<&mut MarblesWorld>,
    min: MarblesVec2,
    max: MarblesVec2,
    surface: Option<&MarblesSurface>,
    id: Option<&mut MaybeUninit<MarblesShapeId>>,
) -> MarblesStatus {
    add::<D2>(world, surface, id, || Ok(Shape::container(min, max)))
}

/// Adds a two-sided segment of no thickness.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_level_add_segment(
    world: Option<&mut MarblesWorld>,
    start: MarblesVec2,
    end: MarblesVec2,
    surface: Option<&MarblesSurface>,
    id: Option<&mut MaybeUninit<MarblesShapeId>>,
) -> MarblesStatus {
    add(world, surface, id, || Ok(Shape::segment(start, end)))
}

/// Adds segments through two or more points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_level_add_chain(
    world: Option<&mut MarblesWorld>,
    points: *const MarblesVec2,
    count: usize,
    surface: Option<&MarblesSurface>,
    id: Option<&mut MaybeUninit<MarblesShapeId>>,
) -> MarblesStatus {
    // SAFETY: the header asks for `count` points.
    let points = unsafe { array("points", points, count) };
    add(world, surface, id, || {
        Ok(Shape::chain(points?.iter().copied()))
    })
}

/// Adds the closed, hollow outline through three or more points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_level_add_polygon(
    world: Option<&mut MarblesWorld>,
    points: *const MarblesVec2,
    count: usize,
    surface: Option<&MarblesSurface>,
    id: Option<&mut MaybeUninit<MarblesShapeId>>,
) -> MarblesStatus {
    // SAFETY: the header asks for `count` points.
    let points = unsafe { array("points", points, count) };
    add(world, surface, id, || {
        Ok(Shape::polygon(points?.iter().copied()))
    })
}

/// Reads a shape's surface.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_level_surface(
    world: Option<&MarblesWorld>,
    id: MarblesShapeId,
    surface: Option<&mut MaybeUninit<MarblesSurface>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, surface);
        surface.write(with_world!(&world.0, world => world.shape(ShapeId::from_bits(id))?.into()));
        Ok(())
    })
}

/// Removes a shape. Its handle is stale from then on.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_level_remove(
    world: Option<&mut MarblesWorld>,
    id: MarblesShapeId,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        Ok(
            with_world!(&mut world.0, world => world.remove_shape(ShapeId::from_bits(id)).map(drop))?,
        )
    })
}
