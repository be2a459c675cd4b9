//! What is drawn over the world: the figures, the keys, and the sweep's tiles.

use std::time::{Duration, Instant};

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::StepReport;
use crate::broad::BroadPhase;
use crate::draw::camera::Camera;
use crate::draw::canvas::{Canvas, Color};
use crate::draw::region::{Region, lift};
use crate::formats::AXES;
use crate::generic::{Dimension, World};
use crate::geometry::Euclidean;

const PANEL: Color = 0x07090e;
const TEXT: Color = 0xe8ecf4;
const FAINT: Color = 0x9aa5ba;
const ALERT: Color = 0xffc94d;
/// By the axis that a tile is swept along.
const ARROWS: [Color; 3] = [0xffffff, 0xffe14d, 0x7dffb0];
const PADDING: usize = 6;
const LETTER_WIDTH: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size20);
const LETTER_HEIGHT: usize = RasterHeight::Size20.val();

/// The heights that the figures and the keys take.
pub(super) const TOP: usize = 3 * LETTER_HEIGHT + 2 * PADDING;
pub(super) const BOTTOM: usize = 2 * LETTER_HEIGHT + 2 * PADDING;

const KEYS: &str = "space pause   N step   B or 1-8 broad phase   S solver   T tiles   F fit   R restart   H help   Q quit";
/// In the plane, and in space.
const MOUSE: [&str; 2] = [
    "left button: drag a ball, or pan   right button: pour   wheel: zoom",
    "left: drag a ball, or orbit (or arrows)   middle: pan   right: pour   wheel: zoom",
];

/// Means are shown over this long, or the digits could not be read.
const PERIOD: Duration = Duration::from_millis(400);

/// The step's time and the frame rate.
pub(super) struct Meter {
    since: Instant,
    frames: u32,
    steps: u32,
    stepping: Duration,
    step_ms: f64,
    frames_per_second: f64,
    contacts: usize,
}

impl Meter {
    pub(super) fn new() -> Self {
        Self {
            since: Instant::now(),
            frames: 0,
            steps: 0,
            stepping: Duration::ZERO,
            step_ms: 0.0,
            frames_per_second: 0.0,
            contacts: 0,
        }
    }

    pub(super) fn count_step(&mut self, report: &StepReport) {
        self.steps += 1;
        self.stepping += report.time();
        self.contacts = report.contacts;
    }

    pub(super) fn count_frame(&mut self) {
        self.frames += 1;
        if self.since.elapsed() >= PERIOD {
            let step_ms = if self.steps > 0 {
                1e3 * self.stepping.as_secs_f64() / f64::from(self.steps)
            } else {
                self.step_ms
            };
            let frames_per_second = f64::from(self.frames) / self.since.elapsed().as_secs_f64();
            *self = Self {
                step_ms,
                frames_per_second,
                contacts: self.contacts,
                ..Self::new()
            };
        }
    }
}

pub(super) fn draw_figures<S: Dimension>(
    canvas: &mut Canvas,
    world: &World<S>,
    meter: &Meter,
    paused: bool,
) {
    let strategy = world
        .strategy()
        .map_or("custom", |strategy| strategy.name());
    let left = [
        format!("{:.2} ms a step", meter.step_ms),
        format!("{:.0} frames a second", meter.frames_per_second),
        format!("{strategy}, {}", world.settings().solver.name()),
    ];
    let counts = [
        (world.len(), "bodies"),
        (world.awake_count(), "awake"),
        (meter.contacts, "contacts"),
    ];
    let digits = counts
        .iter()
        .map(|(count, _)| count.to_string().len())
        .max()
        .unwrap_or(0);
    let right = counts.map(|(count, name)| format!("{name:>8} {count:>digits$}"));
    draw_panel(canvas, [0.0, 0.0], &left, TEXT);
    draw_panel(canvas, [1.0, 0.0], &right, TEXT);
    if paused {
        draw_panel(
            canvas,
            [0.5, 0.0],
            &[format!("paused at step {}", world.steps())],
            ALERT,
        );
    }
}

pub(super) fn draw_help(canvas: &mut Canvas, dimensions: usize) {
    draw_panel(canvas, [0.0, 1.0], &[KEYS, MOUSE[dimensions - 2]], FAINT);
}

/// Lines on a dark ground. `anchor` runs from 0, at the left or top, to 1.
fn draw_panel(canvas: &mut Canvas, anchor: [f64; 2], lines: &[impl AsRef<str>], color: Color) {
    let letters = lines
        .iter()
        .map(|line| line.as_ref().len())
        .max()
        .unwrap_or(0);
    let size = [
        letters * LETTER_WIDTH + 2 * PADDING,
        lines.len() * LETTER_HEIGHT + 2 * PADDING,
    ];
    let corner = [0, 1]
        .map(|axis| (canvas.size()[axis].saturating_sub(size[axis]) as f64 * anchor[axis]).floor());
    canvas.rectangle(
        corner,
        [0, 1].map(|axis| corner[axis] + size[axis] as f64),
        PANEL,
        0.85,
    );
    for (row, line) in lines.iter().enumerate() {
        draw_text(
            canvas,
            [
                corner[0] as usize + PADDING,
                corner[1] as usize + PADDING + row * LETTER_HEIGHT,
            ],
            line.as_ref(),
            color,
        );
    }
}

/// One line of ASCII text, from its upper left corner.
fn draw_text(canvas: &mut Canvas, [left, top]: [usize; 2], text: &str, color: Color) {
    let rasters = text
        .chars()
        .filter_map(|letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size20));
    for (index, raster) in rasters.enumerate() {
        for (y, row) in raster.rows().enumerate() {
            for (x, &ink) in row.iter().enumerate() {
                canvas.blend(
                    left + index * LETTER_WIDTH + x,
                    top + y,
                    color,
                    f32::from(ink) / 255.0,
                );
            }
        }
    }
}

/// Outlines each part that was swept on its own, with an arrow along its axis.
pub(super) fn draw_tiles<S: Dimension<BroadPhase = dyn BroadPhase<D>>, const D: usize>(
    canvas: &mut Canvas,
    camera: &Camera,
    world: &World<S>,
) {
    // The outermost tiles have no end.
    let (tiles, whole) = (world.broad_phase().tiles(), Region::around(world));
    for tile in &tiles {
        let [min, max] =
            [tile.min, tile.max].map(|corner| lift(corner).max(whole.min).min(whole.max));
        let region = Region { min, max };
        for [from, to] in region.edges(D) {
            canvas.line(camera.project(from).0, camera.project(to).0, 1.0, TEXT);
        }
        let pixels = |axis: usize| camera.scale() * (max - min).0[axis % D];
        let half = (0.4 * pixels(tile.axis)).min(40.0);
        let barb = (0.4 * pixels(tile.axis + 1)).min(half / 4.0);
        let (middle, _) = camera.project(region.center());
        let [right, down, _] = camera.turn(lift(S::Vector::along(tile.axis, 1.0)));
        let at = |along: f64, across: f64| {
            [
                middle[0] + along * right - across * down,
                middle[1] + along * down + across * right,
            ]
        };
        if barb >= 1.0 {
            for (width, color) in [(6.0, PANEL), (2.5, ARROWS[tile.axis])] {
                for tail in [
                    at(-half, 0.0),
                    at(half - 1.5 * barb, barb),
                    at(half - 1.5 * barb, -barb),
                ] {
                    canvas.line(tail, at(half, 0.0), width, color);
                }
            }
        }
    }
    let along = |axis: usize| {
        format!(
            "{} on {}",
            tiles.iter().filter(|tile| tile.axis == axis).count(),
            AXES[axis]
        )
    };
    let caption = match tiles[..] {
        [] => "no sweep in the last step".to_owned(),
        [tile] => format!("one sweep, along {}", AXES[tile.axis]),
        _ => format!(
            "tiles: {}",
            (0..D).map(along).collect::<Vec<_>>().join(", ")
        ),
    };
    draw_panel(canvas, [1.0, 1.0], &[caption], TEXT);
}
