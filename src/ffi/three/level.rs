//! The level in space: containers, planes and meshes.

use std::mem::MaybeUninit;

use super::values::MarblesVec3;
use crate::ffi::boundary::array;
use crate::ffi::held::MarblesWorld;
use crate::ffi::level::{MarblesSurface, add};
use crate::ffi::status::MarblesStatus;
use crate::ffi::values::MarblesShapeId;
use crate::generic::D3;
use crate::three::Shape;

/// Adds six walls that keep bodies between two corners.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_level_add_container_3d(
    world: Option<&mut MarblesWorld>,
    min: MarblesVec3,
    max: MarblesVec3,
    surface: Option<&MarblesSurface>,
    id: Option<&mut MaybeUninit<MarblesShapeId>>,
) -> MarblesStatus {
    add::<D3>(world, surface, id, || Ok(Shape::container(min, max)))
}

/// Adds an endless plane through `point`, which is open on the side that `normal` points to.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_level_add_plane(
    world: Option<&mut MarblesWorld>,
    point: MarblesVec3,
    normal: MarblesVec3,
    surface: Option<&MarblesSurface>,
    id: Option<&mut MaybeUninit<MarblesShapeId>>,
) -> MarblesStatus {
    add(world, surface, id, || Ok(Shape::plane(point, normal)))
}

/// Adds two-sided triangles. `corners` holds three positions in `vertices` for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_level_add_mesh(
    world: Option<&mut MarblesWorld>,
    vertices: *const MarblesVec3,
    vertex_count: usize,
    corners: *const u32,
    triangle_count: usize,
    surface: Option<&MarblesSurface>,
    id: Option<&mut MaybeUninit<MarblesShapeId>>,
) -> MarblesStatus {
    // SAFETY: the header asks for `vertex_count` vertices.
    let vertices = unsafe { array("vertices", vertices, vertex_count) };
    // SAFETY: the header asks for three corners for each triangle.
    let triangles = unsafe { array("corners", corners.cast::<[u32; 3]>(), triangle_count) };
    add(world, surface, id, || {
        Ok(Shape::mesh(
            vertices?.iter().copied(),
            triangles?.iter().copied(),
        ))
    })
}
