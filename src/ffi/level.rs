//! The shapes of the level, and their motion.

use super::boundary::array;
use super::export::{Out, export};
use super::held::MarblesWorld;
use super::status::Checked;
use super::values::{Angle, Bits, Value, Vector, mirror};
use crate::engine::fields::shape_fields;
use crate::engine::with_world;
use crate::generic::{D2, D3, Dimension, Shape, World};
use crate::geometry::{Spin, Vec2, Vec3};
use crate::{Combine, ShapeId};

shape_fields!(mirror {
    /// All of a shape but its outline. Start from marbles_surface_default.
    struct MarblesSurface {}
    to |_shape| {} from |_surface| { outline: Shape::<S>::plain().outline }
});

type NewId<'a> = Out<'a, Bits<ShapeId>>;

fn add<S: Dimension>(
    world: &mut World<S>,
    shape: Shape<S>,
    surface: &MarblesSurface<S>,
    id: NewId<'_>,
) -> Checked {
    let outline = shape.outline;
    id.set(
        world
            .add_shape(Shape {
                outline,
                ..surface.read()?
            })?
            .to_c(),
    )
}

export! {
    /// At rest, with restitution 1 and friction 1, so that a body's own values rule; on layer 1, meeting all.
    fn marbles_surface_default | marbles_surface_default_3d() -> MarblesSurface<S> {
        Shape::plain().to_c()
    }

    /// Adds an endless floor, solid below `y`.
    fn marbles_level_add_floor | marbles_level_add_floor_3d(
        world: &mut World<S>, y: f32, surface: &MarblesSurface<S>, id: NewId<'_>
    ) {
        add(world, Shape::floor(y), surface, id)
    }

    /// Adds walls that keep bodies between two corners.
    fn marbles_level_add_container | marbles_level_add_container_3d(
        world: &mut World<S>, min: Vector<S>, max: Vector<S>, surface: &MarblesSurface<S>, id: NewId<'_>
    ) {
        add(world, Shape::container(min, max), surface, id)
    }

    /// Adds a segment.
    fn marbles_level_add_segment(world: &mut World<D2>, start: Vec2, end: Vec2, surface: &MarblesSurface<D2>, id: NewId<'_>) {
        add(world, Shape::segment(start, end), surface, id)
    }

    /// Adds segments through two or more points.
    fn marbles_level_add_chain(
        world: &mut World<D2>, points: *const Vec2, count: usize, surface: &MarblesSurface<D2>, id: NewId<'_>
    ) {
        // SAFETY: the header asks for `count` points.
        let points = unsafe { array("points", points, count) }?;
        add(world, Shape::chain(points.iter().copied()), surface, id)
    }

    /// Adds the closed outline through three or more points.
    fn marbles_level_add_polygon(
        world: &mut World<D2>, points: *const Vec2, count: usize, surface: &MarblesSurface<D2>, id: NewId<'_>
    ) {
        // SAFETY: the header asks for `count` points.
        let points = unsafe { array("points", points, count) }?;
        add(world, Shape::polygon(points.iter().copied()), surface, id)
    }

    /// Adds an endless plane through `point`, which is open on the side that `normal` points to.
    fn marbles_level_add_plane(world: &mut World<D3>, point: Vec3, normal: Vec3, surface: &MarblesSurface<D3>, id: NewId<'_>) {
        add(world, Shape::plane(point, normal), surface, id)
    }

    /// Adds triangles. `corners` holds three positions in `vertices` for each.
    fn marbles_level_add_mesh(
        world: &mut World<D3>, vertices: *const Vec3, vertex_count: usize, corners: *const u32, triangle_count: usize,
        surface: &MarblesSurface<D3>, id: NewId<'_>
    ) {
        // SAFETY: the header asks for `vertex_count` vertices.
        let vertices = unsafe { array("vertices", vertices, vertex_count) }?;
        // SAFETY: the header asks for three corners for each triangle.
        let triangles = unsafe { array("corners", corners.cast::<[u32; 3]>(), triangle_count) }?;
        add(world, Shape::mesh(vertices.iter().copied(), triangles.iter().copied()), surface, id)
    }

    /// Reads a shape, and so where it is now.
    fn marbles_level_surface | marbles_level_surface_3d(world: &World<S>, id: ShapeId, surface: Out<'_, MarblesSurface<S>>) {
        surface.set(Shape { outline: Shape::<S>::plain().outline, ..*world.shape(id)? }.to_c())
    }

    /// Replaces all of a shape but its outline. A new offset or angle does not pass through the space between.
    fn marbles_level_set_surface | marbles_level_set_surface_3d(world: &mut World<S>, id: ShapeId, surface: &MarblesSurface<S>) {
        let outline = world.shape(id)?.outline.clone();
        Ok(world.set_shape(id, Shape { outline, ..surface.read()? })?)
    }

    /// Gives a shape's offset and angle before the last step, to draw between steps.
    fn marbles_level_previous_pose | marbles_level_previous_pose_3d(
        world: &World<S>, id: ShapeId, offset: Out<'_, Vector<S>>, angle: Out<'_, Angle<S>>
    ) {
        let pose = world.previous_pose(id)?;
        offset.set(pose.0).and(angle.set(pose.1))
    }

    /// Gives the total force of the bodies on a shape, the last step's bounces included.
    fn marbles_level_force | marbles_level_force_3d(world: &World<S>, id: ShapeId, force: Out<'_, Vector<S>>) {
        force.set(world.shape_force(id)?)
    }

    /// Has a shape move, and spin about its pivot, from the next step on.
    fn marbles_level_set_velocity | marbles_level_set_velocity_3d(
        world: &mut World<S>, id: ShapeId, velocity: Vector<S>, spin: Spin<S>
    ) {
        Ok(world.set_shape_velocity(id, velocity, spin)?)
    }

    /// Has the next step take a shape to this offset and angle, and leave it at rest there.
    fn marbles_level_move_to | marbles_level_move_to_3d(world: &mut World<S>, id: ShapeId, offset: Vector<S>, angle: Angle<S>) {
        Ok(world.move_shape_to(id, offset, angle)?)
    }

    /// Removes a shape. Its handle is stale from then on.
    fn marbles_level_remove(world: &mut MarblesWorld, id: ShapeId) {
        Ok(with_world!(&mut world.0, world => world.remove_shape(id).map(drop))?)
    }
}
