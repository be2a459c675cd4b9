//! A buffer of pixels, and smooth-edged discs and lines on it.
//!
//! Coordinates are in pixels from the upper left, and may lie any distance off the canvas.

use std::ops::Range;

/// `0x00RRGGBB`.
pub(crate) type Color = u32;
pub(crate) type Pixel = [f64; 2];

/// `over` laid on `under` at an opacity from 0 to 1.
#[inline]
pub(crate) fn mix(under: Color, over: Color, opacity: f32) -> Color {
    let weight = ((opacity * 256.0) as u32).min(256);
    let channels =
        |mask: u32| (((under & mask) * (256 - weight) + (over & mask) * weight) >> 8) & mask;
    channels(0xff00ff) | channels(0x00ff00)
}

pub(crate) struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Color>,
}

/// The pixels along one axis that the stretch from `low` to `high` touches.
#[inline]
pub(super) fn covered(low: f64, high: f64, size: usize) -> Range<usize> {
    let end = ((high + 1.0) as u32 as usize).min(size);
    (low as u32 as usize).min(end)..end
}

impl Canvas {
    pub(crate) fn new([width, height]: [usize; 2]) -> Self {
        Self {
            width,
            height,
            pixels: vec![0; width * height],
        }
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    pub(crate) fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// At half the width and height, with each pixel the mean of four.
    pub(super) fn halved(&self) -> Self {
        let mut half = Self::new(self.size().map(|side| side / 2));
        for (index, pixel) in half.pixels.iter_mut().enumerate() {
            let corner = 2 * (index / half.width * self.width + index % half.width);
            let pair = |left: usize| mix(self.pixels[left], self.pixels[left + 1], 0.5);
            *pixel = mix(pair(corner), pair(corner + self.width), 0.5);
        }
        half
    }

    pub(crate) fn clear(&mut self, color: Color) {
        self.pixels.fill(color);
    }

    /// Whether any of a disc may be on the canvas.
    #[inline]
    pub(crate) fn shows(&self, [x, y]: Pixel, radius: f64) -> bool {
        x + radius >= 0.0
            && y + radius >= 0.0
            && x - radius <= self.width as f64
            && y - radius <= self.height as f64
    }

    #[cfg(feature = "view")]
    pub(crate) fn rectangle(&mut self, min: Pixel, max: Pixel, color: Color, opacity: f32) {
        let columns = covered(min[0], max[0] - 0.5, self.width);
        for y in covered(min[1], max[1] - 0.5, self.height) {
            for pixel in &mut self.pixels[y * self.width..][columns.clone()] {
                *pixel = mix(*pixel, color, opacity);
            }
        }
    }

    /// Fills the pixels that an odd number of `edges` lie to the left of.
    pub(super) fn fill(&mut self, edges: &[[Pixel; 2]], color: Color, opacity: f32) {
        let ([width, height], mut crossings) = (self.size(), Vec::new());
        let first_past = |place: f64, size: usize| ((place - 0.5).ceil() as usize).min(size);
        for &[from, to] in edges {
            for y in first_past(from[1].min(to[1]), height)..first_past(from[1].max(to[1]), height)
            {
                let share = (y as f64 + 0.5 - from[1]) / (to[1] - from[1]);
                crossings.push((y, first_past(from[0] + share * (to[0] - from[0]), width)));
            }
        }
        crossings.sort_unstable();
        for &[(y, left), (_, right)] in crossings.as_chunks().0 {
            (left..right).for_each(|x| self.blend(x, y, color, opacity));
        }
    }

    /// A disc. One that is smaller than a pixel stays visible as a dot.
    pub(crate) fn disc(
        &mut self,
        [center_x, center_y]: Pixel,
        radius: f64,
        color: Color,
        opacity: f32,
    ) {
        let radius = radius.max(0.6);
        // Near the rim, (r² - d²) / 2r is the distance inward, and costs no square root.
        let (squared, per_squared) = (radius * radius, 0.5 / radius);
        let columns = covered(center_x - radius, center_x + radius, self.width);
        for y in covered(center_y - radius, center_y + radius, self.height) {
            let down = y as f64 + 0.5 - center_y;
            let room = squared - down * down;
            let mut across = columns.start as f64 + 0.5 - center_x;
            for pixel in &mut self.pixels[y * self.width..][columns.clone()] {
                let coverage = ((room - across * across) * per_squared) as f32 + 0.5;
                *pixel = mix(*pixel, color, coverage.min(1.0) * opacity);
                across += 1.0;
            }
        }
    }

    /// Its ends are round.
    pub(crate) fn line(&mut self, from: Pixel, to: Pixel, width: f64, color: Color) {
        // Walk along the axis on which the line is longer, painting a few pixels across it.
        let along = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let (across, size) = (1 - along, self.size());
        let (from, to) = if from[along] <= to[along] {
            (from, to)
        } else {
            (to, from)
        };
        let run = to[along] - from[along];
        let slope = if run > 0.0 {
            (to[across] - from[across]) / run
        } else {
            0.0
        };
        let (radius, secant) = (width / 2.0, (1.0 + slope * slope).sqrt());
        for step in covered(from[along] - radius, to[along] + radius, size[along]) {
            let past = [from, to].map(|end| (step as f64 + 0.5 - end[along]) * secant);
            let middle = from[across] + slope * (step as f64 + 0.5 - from[along]);
            for side in covered(
                middle - radius * secant,
                middle + radius * secant,
                size[across],
            ) {
                let aside = (side as f64 + 0.5 - middle) / secant;
                let beyond = (past[1] + slope * aside)
                    .max(-past[0] - slope * aside)
                    .max(0.0);
                let coverage = radius + 0.5 - (aside * aside + beyond * beyond).sqrt();
                let [x, y] = if along == 0 {
                    [step, side]
                } else {
                    [side, step]
                };
                self.blend(x, y, color, coverage as f32);
            }
        }
    }

    pub(crate) fn blend(&mut self, x: usize, y: usize, color: Color, opacity: f32) {
        if x < self.width && y < self.height {
            let pixel = &mut self.pixels[y * self.width + x];
            *pixel = mix(*pixel, color, opacity);
        }
    }
}
