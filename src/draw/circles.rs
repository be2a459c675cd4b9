//! A world in the plane.

use super::camera::Camera;
use super::canvas::{Canvas, mix};
use super::links::{LINK_WIDTH, lines};
use super::palette::{BACKGROUND, GROUND, MARKED_RADIUS, WALL, WALL_WIDTH, color};
use super::region::lift;
use crate::geometry::Primitive;
use crate::{Kind, Shape, Vec2, World};

pub(super) fn draw(canvas: &mut Canvas, camera: &Camera, world: &World) {
    canvas.clear(BACKGROUND);
    for (_, shape) in world.shapes() {
        draw_shape(canvas, camera, shape);
    }
    for ([from, to], color) in lines(world) {
        canvas.line(
            camera.pixel_of(from),
            camera.pixel_of(to),
            LINK_WIDTH,
            color,
        );
    }
    let circles = world.circles();
    // Backward, so that awake bodies lie on top.
    for row in (0..circles.ids.len()).rev() {
        let center = camera.pixel_of(Vec2::new(circles.x[row], circles.y[row]));
        let radius = f64::from(circles.radius[row]) * camera.scale();
        let id = circles.ids[row];
        if canvas.shows(center, radius)
            && let Ok(body) = world.body(id)
        {
            let color = color(body.kind, id.index(), row < circles.awake);
            canvas.disc(center, radius, color, if body.sensor { 0.25 } else { 1.0 });
            if radius >= MARKED_RADIUS && !body.sensor && body.kind != Kind::Static {
                let (sin, cos) = body.angle.sin_cos();
                let arm = camera.turn(lift([cos, sin]));
                let dot = [0, 1].map(|axis| center[axis] + 0.55 * radius * arm[axis]);
                canvas.disc(dot, 0.16 * radius, BACKGROUND, 0.45);
            }
        }
    }
}

fn draw_shape(canvas: &mut Canvas, camera: &Camera, shape: &Shape) {
    let (wall, ground, opacity) = if shape.sensor {
        (mix(BACKGROUND, WALL, 0.5), WALL, 0.12)
    } else {
        (WALL, GROUND, 1.0)
    };
    let (middle, mut edges) = (canvas.size().map(|size| size as f64 / 2.0), Vec::new());
    let mut planes = Vec::new();
    for piece in shape.primitives() {
        match piece {
            Primitive::Facet(segment) => {
                edges.push([segment.from, segment.to].map(|end| camera.pixel_of(end)))
            }
            // As a square that reaches past the canvas.
            Primitive::Plane { normal, offset } => {
                let (origin, [x, y, _]) =
                    (camera.pixel_of(normal * offset), camera.turn(lift(normal)));
                let depth = (middle[0] - origin[0]) * x + (middle[1] - origin[1]) * y;
                let far = middle[0] + middle[1];
                let corner = |along: f64, behind: f64| {
                    [
                        middle[0] - x * behind - y * along,
                        middle[1] - y * behind + x * along,
                    ]
                };
                let corners = [
                    corner(-far, depth),
                    corner(far, depth),
                    corner(far, far.max(depth)),
                    corner(-far, far.max(depth)),
                ];
                edges.push([corners[0], corners[1]]);
                planes.push([0, 1, 2, 3].map(|side| [corners[side], corners[(side + 1) % 4]]));
            }
            Primitive::Point(_) => {}
        }
    }
    if shape.solid && planes.is_empty() {
        canvas.fill(&edges, ground, opacity);
    }
    // Each wall of a container hides the ends of the others' lines.
    let width = if planes.is_empty() {
        WALL_WIDTH.max(2.0 * f64::from(shape.radius) * camera.scale())
    } else {
        2.0 * WALL_WIDTH
    };
    edges
        .iter()
        .for_each(|&[from, to]| canvas.line(from, to, width, wall));
    planes
        .iter()
        .for_each(|sides| canvas.fill(sides, ground, opacity));
}
