//! Shaded spheres, triangles and lines on a canvas, with what is nearer in front.

use super::canvas::{Canvas, Color, Pixel, covered, mix};

/// Where a point is shown, and how many pixels toward the eye it is.
pub(super) type Placed = (Pixel, f64);

/// Toward the light: to the right, down, and to the eye.
const LIGHT: [f32; 3] = [-0.38, -0.62, 0.686];
/// Halfway between the light and the eye.
const GLINT: [f32; 3] = [-0.207, -0.338, 0.918];
const AMBIENT: f32 = 0.25;

/// The brightness, from 0 to 1, of a surface with this normal.
pub(super) fn lit(normal: [f32; 3]) -> f32 {
    AMBIENT + (1.0 - AMBIENT) * dot(normal, LIGHT).max(0.0)
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(super) struct DepthCanvas<'a> {
    canvas: &'a mut Canvas,
    /// Of the nearest opaque thing at each pixel.
    nearest: Vec<f32>,
}

impl<'a> DepthCanvas<'a> {
    pub(super) fn new(canvas: &'a mut Canvas) -> Self {
        let nearest = vec![f32::NEG_INFINITY; canvas.pixels().len()];
        Self { canvas, nearest }
    }

    /// Paints a pixel unless it is hidden. Only an opaque one hides what is painted later.
    #[inline]
    fn plot(&mut self, x: usize, y: usize, near: f32, opacity: f32, color: impl FnOnce() -> Color) {
        let nearest = &mut self.nearest[y * self.canvas.size()[0] + x];
        if near >= *nearest {
            if opacity >= 1.0 {
                *nearest = near;
            }
            self.canvas.blend(x, y, color(), opacity);
        }
    }

    /// `mark` is a unit direction, at both ends of which the surface has a dot.
    pub(super) fn sphere(
        &mut self,
        ([center_x, center_y], near): Placed,
        radius: f64,
        color: Color,
        opacity: f32,
        mark: Option<[f32; 3]>,
    ) {
        // One that is smaller than a pixel stays visible as a dot.
        let (radius, [width, height]) = (radius.max(0.72), self.canvas.size());
        for y in covered(center_y - radius, center_y + radius, height) {
            let down = ((y as f64 + 0.5 - center_y) / radius) as f32;
            for x in covered(center_x - radius, center_x + radius, width) {
                let right = ((x as f64 + 0.5 - center_x) / radius) as f32;
                let squared = 1.0 - right * right - down * down;
                if squared >= 0.0 {
                    let normal = [right, down, squared.sqrt()];
                    self.plot(
                        x,
                        y,
                        near as f32 + radius as f32 * normal[2],
                        opacity,
                        || {
                            let is_marked =
                                mark.is_some_and(|mark| dot(normal, mark).abs() > 0.975);
                            let shaded =
                                mix(0, color, lit(normal) * if is_marked { 0.55 } else { 1.0 });
                            mix(shaded, 0xffffff, 0.4 * dot(normal, GLINT).max(0.0).powi(32))
                        },
                    );
                }
            }
        }
    }

    pub(super) fn triangle(&mut self, corners: [Placed; 3], color: Color, opacity: f32) {
        let ([(a, near_a), (b, near_b), (c, near_c)], size) = (corners, self.canvas.size());
        let area = |from: Pixel, to: Pixel, point: Pixel| {
            (from[0] - point[0]) * (to[1] - point[1]) - (from[1] - point[1]) * (to[0] - point[0])
        };
        let per_area = 1.0 / area(a, b, c);
        if !per_area.is_finite() {
            return;
        }
        let span = |axis: usize| {
            covered(
                a[axis].min(b[axis]).min(c[axis]),
                a[axis].max(b[axis]).max(c[axis]),
                size[axis],
            )
        };
        for y in span(1) {
            for x in span(0) {
                // Off the pixel's centre, which shared edges often pass through and would paint twice.
                let point = [x as f64 + 0.501_3, y as f64 + 0.500_7];
                let weights = [area(b, c, point), area(c, a, point), area(a, b, point)]
                    .map(|area| area * per_area);
                if weights.iter().all(|&weight| weight >= 0.0) {
                    let near = weights[0] * near_a + weights[1] * near_b + weights[2] * near_c;
                    self.plot(x, y, near as f32, opacity, || color);
                }
            }
        }
    }

    /// It is drawn a little toward the eye, to show on a surface that it lies in.
    pub(super) fn line(
        &mut self,
        [(from, near_from), (to, near_to)]: [Placed; 2],
        width: f64,
        color: Color,
        opacity: f32,
    ) {
        let (size, run) = (self.canvas.size(), [to[0] - from[0], to[1] - from[1]]);
        let along = usize::from(run[1].abs() > run[0].abs());
        for step in covered(
            from[along].min(to[along]),
            from[along].max(to[along]),
            size[along],
        ) {
            let share = ((step as f64 + 0.5 - from[along]) / run[along]).clamp(0.0, 1.0);
            let (middle, near) = (
                from[1 - along] + share * run[1 - along],
                near_from + share * (near_to - near_from),
            );
            for side in covered(middle - width / 2.0, middle + width / 2.0, size[1 - along]) {
                let coverage = (width / 2.0 + 0.5 - (side as f64 + 0.5 - middle).abs()).min(0.99);
                let [x, y] = if along == 0 {
                    [step, side]
                } else {
                    [side, step]
                };
                self.plot(
                    x,
                    y,
                    (near + 4.0 * width) as f32,
                    opacity * coverage as f32,
                    || color,
                );
            }
        }
    }
}
