//! A world in space. Meshes are drawn like glass, so that what they hold can be seen.

use super::camera::Camera;
use super::canvas::{Canvas, mix};
use super::depth::{DepthCanvas, lit};
use super::links::{LINK_WIDTH, lines};
use super::palette::{BACKGROUND, GROUND, MARKED_RADIUS, WALL, WALL_WIDTH, color};
use super::region::{Point, Region, lift};
use crate::Kind;
use crate::geometry::Euclidean;
use crate::three::{Outline, Vec3, World};

/// How much of its colour the farthest body loses.
const HAZE: f64 = 0.45;
const GLASS: f32 = 0.16;
/// The edges of a triangle are drawn if each is at least this many pixels long.
const OUTLINED_EDGE: f64 = 14.0;
/// The lines across a plane, in each direction.
const RULINGS: usize = 10;

pub(super) fn draw(canvas: &mut Canvas, camera: &Camera, world: &World) {
    canvas.clear(BACKGROUND);
    let canvas = &mut DepthCanvas::new(canvas);
    let (outlines, up) = (
        Vec::from_iter(world.shapes().map(|(_, shape)| shape.placed_outline())),
        lift([0.0, 1.0]),
    );
    for outline in &outlines {
        match *outline {
            Outline::Floor { y } => draw_plane(canvas, camera, up * y.into(), up),
            Outline::Plane { point, normal } => draw_plane(
                canvas,
                camera,
                lift(point),
                lift(normal.normalize_or_zero()),
            ),
            Outline::Container { min, max } => {
                let room = Region {
                    min: lift(min),
                    max: lift(max),
                };
                // The side that gravity presses on.
                let up = camera.up();
                let axis = (0..3)
                    .max_by(|&a, &b| up.0[a].abs().total_cmp(&up.0[b].abs()))
                    .unwrap_or(1);
                let (base, [a, b]) = (
                    usize::from(up.0[axis] < 0.0) << axis,
                    [1, 2].map(|next| 1 << ((axis + next) % 3)),
                );
                let normal = lift(Vec3::along(axis, up.0[axis].signum() as f32));
                draw_ground(
                    canvas,
                    camera,
                    [0, b, a, a | b].map(|index| room.corner(base | index)),
                    normal,
                );
            }
            Outline::Mesh { .. } => {}
        }
    }
    draw_bodies(canvas, camera, world, false);
    for (ends, color) in lines(world) {
        canvas.line(
            ends.map(|end| camera.project(lift(end))),
            LINK_WIDTH,
            color,
            1.0,
        );
    }
    draw_bodies(canvas, camera, world, true);
    for outline in &outlines {
        match outline {
            &Outline::Container { min, max } => {
                for ends in (Region {
                    min: lift(min),
                    max: lift(max),
                })
                .edges(3)
                {
                    canvas.line(ends.map(|end| camera.project(end)), WALL_WIDTH, WALL, 1.0);
                }
            }
            Outline::Mesh {
                vertices,
                triangles,
            } => {
                for corners in triangles {
                    draw_triangle(
                        canvas,
                        camera,
                        corners.map(|corner| lift(vertices[corner as usize])),
                    );
                }
            }
            Outline::Floor { .. } | Outline::Plane { .. } => {}
        }
    }
}

/// Either the sensors, which are seen through, or the rest.
fn draw_bodies(canvas: &mut DepthCanvas<'_>, camera: &Camera, world: &World, sensors: bool) {
    let (spheres, depth) = (world.spheres(), camera.seen_size()[2] * camera.scale());
    for (row, &id) in spheres.ids.iter().enumerate() {
        if let Ok(body) = world.body(id)
            && body.sensor == sensors
        {
            let (center, radius) = (
                camera.project(lift(body.position)),
                f64::from(body.radius) * camera.scale(),
            );
            let far = (0.5 - center.1 / depth).clamp(0.0, 1.0);
            let color = mix(
                color(body.kind, id.index(), row < spheres.awake),
                BACKGROUND,
                (HAZE * far) as f32,
            );
            let is_marked = radius >= MARKED_RADIUS && !sensors && body.kind != Kind::Static;
            let mark = || {
                camera
                    .turn(lift(body.angle.rotate(Vec3::new(0.0, 0.0, 1.0))))
                    .map(|part| part as f32)
            };
            canvas.sphere(
                center,
                radius,
                color,
                if sensors { 0.25 } else { 1.0 },
                is_marked.then(mark),
            );
        }
    }
}

/// The part of it that is beside the camera's region.
fn draw_plane(canvas: &mut DepthCanvas<'_>, camera: &Camera, point: Point, normal: Point) {
    let (center, size) = (
        camera.region.center(),
        camera.region.max - camera.region.min,
    );
    let foot = center - normal * normal.dot(center - point);
    let across = normal.perp().direction().unwrap_or(normal);
    let [a, b] = [across, normal.cross(across)].map(|side| side * (0.53 * side.abs().dot(size)));
    draw_ground(
        canvas,
        camera,
        [foot - a - b, foot + a - b, foot - a + b, foot + a + b],
        normal,
    );
}

/// A ruled parallelogram, whose first and last corners are opposite. From behind, it is only its lines.
fn draw_ground(canvas: &mut DepthCanvas<'_>, camera: &Camera, corners: [Point; 4], normal: Point) {
    let [a, b, c, d] = corners;
    if camera.turn(normal)[2] > 0.0 {
        for half in [[a, b, c], [b, c, d]] {
            canvas.triangle(half.map(|corner| camera.project(corner)), GROUND, 1.0);
        }
    }
    for share in (0..=RULINGS).map(|line| line as f64 / RULINGS as f64) {
        for (step, ends) in [(b - a, [a, c]), (c - a, [a, b])] {
            canvas.line(
                ends.map(|end| camera.project(end + step * share)),
                WALL_WIDTH,
                WALL,
                0.15,
            );
        }
    }
}

fn draw_triangle(canvas: &mut DepthCanvas<'_>, camera: &Camera, [a, b, c]: [Point; 3]) {
    let corners = [a, b, c].map(|corner| camera.project(corner));
    if let Some(normal) = (b - a).cross(c - a).direction() {
        let normal = camera.turn(normal);
        canvas.triangle(
            corners,
            mix(
                0,
                WALL,
                lit(normal.map(|part| (part * normal[2].signum()) as f32)),
            ),
            GLASS,
        );
    }
    if [b - a, c - b, a - c]
        .iter()
        .all(|edge| edge.length() * camera.scale() >= OUTLINED_EDGE)
    {
        for edge in 0..3 {
            canvas.line(
                [corners[edge], corners[(edge + 1) % 3]],
                WALL_WIDTH,
                WALL,
                0.15,
            );
        }
    }
}
