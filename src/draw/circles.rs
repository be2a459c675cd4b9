//! A world in the plane.

use super::camera::Camera;
use super::canvas::Canvas;
use super::links::{LINK_WIDTH, lines};
use super::palette::{BACKGROUND, GROUND, MARKED_RADIUS, WALL, WALL_WIDTH, color};
use crate::{Kind, Outline, Vec2, World};

pub(super) fn draw(canvas: &mut Canvas, camera: &Camera, world: &World) {
    canvas.clear(BACKGROUND);
    for (_, shape) in world.shapes() {
        draw_outline(canvas, camera, &shape.placed_outline());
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
                let (sin, cos) = f64::from(body.angle).sin_cos();
                let dot = [
                    center[0] + 0.55 * radius * cos,
                    center[1] - 0.55 * radius * sin,
                ];
                canvas.disc(dot, 0.16 * radius, BACKGROUND, 0.45);
            }
        }
    }
}

fn draw_outline(canvas: &mut Canvas, camera: &Camera, outline: &Outline) {
    let [width, height] = canvas.size().map(|size| size as f64);
    match outline {
        Outline::Floor { y } => {
            let [_, top] = camera.pixel_of(Vec2::new(0.0, *y));
            canvas.rectangle([0.0, top], [width, height], GROUND, 1.0);
            canvas.line([0.0, top], [width, top], WALL_WIDTH, WALL);
        }
        Outline::Container { min, max } => {
            let ([left, bottom], [right, top]) = (camera.pixel_of(*min), camera.pixel_of(*max));
            canvas.rectangle([0.0, 0.0], [width, top], GROUND, 1.0);
            canvas.rectangle([0.0, bottom], [width, height], GROUND, 1.0);
            canvas.rectangle([0.0, top], [left, bottom], GROUND, 1.0);
            canvas.rectangle([right, top], [width, bottom], GROUND, 1.0);
            draw_chain(
                canvas,
                camera,
                &[
                    *min,
                    Vec2::new(max.x, min.y),
                    *max,
                    Vec2::new(min.x, max.y),
                    *min,
                ],
            );
        }
        Outline::Chain(points) => draw_chain(canvas, camera, points),
        Outline::Polygon(points) => {
            draw_chain(canvas, camera, points);
            if let [first, .., last] = points[..] {
                draw_chain(canvas, camera, &[last, first]);
            }
        }
    }
}

fn draw_chain(canvas: &mut Canvas, camera: &Camera, points: &[Vec2]) {
    for ends in points.windows(2) {
        canvas.line(
            camera.pixel_of(ends[0]),
            camera.pixel_of(ends[1]),
            WALL_WIDTH,
            WALL,
        );
    }
}
