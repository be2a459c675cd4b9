//! The level and the bodies, in their colours.

use super::camera::Camera;
use super::canvas::{Canvas, Color, mix};
use crate::{Body, Kind, Outline, Vec2, World};

const BACKGROUND: Color = 0x12161f;
const GROUND: Color = 0x232a38;
const WALL: Color = 0xaab4c8;
const STATIC: Color = 0x7c879c;
const KINEMATIC: Color = 0xf2f4f8;
const MARBLES: [Color; 6] = [0x4cc2ff, 0x3ddbb4, 0xffc94d, 0xff8a5c, 0xff6f9c, 0xa78bfa];

const WALL_WIDTH: f64 = 1.6;
/// How much of its colour a sleeper keeps.
const ASLEEP: f32 = 0.35;
/// From this radius in pixels, a dot on a body shows how it turns.
const MARKED_RADIUS: f64 = 7.0;

pub(crate) fn draw_world(canvas: &mut Canvas, camera: Camera, world: &World) {
    canvas.clear(BACKGROUND);
    for (_, shape) in world.shapes() {
        draw_outline(canvas, camera, &shape.outline);
    }
    let circles = world.circles();
    // Backward, so that awake bodies lie on top.
    for row in (0..circles.ids.len()).rev() {
        let center = camera.to_pixel(Vec2::new(circles.x[row], circles.y[row]));
        let radius = f64::from(circles.radius[row]) * camera.scale();
        let id = circles.ids[row];
        if canvas.shows(center, radius)
            && let Ok(body) = world.body(id)
        {
            let color = color(&body, id.index(), row < circles.awake);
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

fn color(body: &Body, index: usize, awake: bool) -> Color {
    // Scrambled, or a lattice would come out in stripes.
    let scrambled = (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let marble = MARBLES[((scrambled ^ scrambled >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40)
        as usize
        % MARBLES.len()];
    let bright = match body.kind {
        Kind::Static => return STATIC,
        Kind::Kinematic => KINEMATIC,
        Kind::OneWay => mix(marble, KINEMATIC, 0.6),
        Kind::Dynamic => marble,
    };
    if awake {
        bright
    } else {
        mix(BACKGROUND, bright, ASLEEP)
    }
}

fn draw_outline(canvas: &mut Canvas, camera: Camera, outline: &Outline) {
    let [width, height] = canvas.size().map(|size| size as f64);
    match outline {
        Outline::Floor { y } => {
            let [_, top] = camera.to_pixel(Vec2::new(0.0, *y));
            canvas.rectangle([0.0, top], [width, height], GROUND, 1.0);
            canvas.line([0.0, top], [width, top], WALL_WIDTH, WALL);
        }
        Outline::Container { min, max } => {
            let ([left, bottom], [right, top]) = (camera.to_pixel(*min), camera.to_pixel(*max));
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

fn draw_chain(canvas: &mut Canvas, camera: Camera, points: &[Vec2]) {
    for ends in points.windows(2) {
        canvas.line(
            camera.to_pixel(ends[0]),
            camera.to_pixel(ends[1]),
            WALL_WIDTH,
            WALL,
        );
    }
}
