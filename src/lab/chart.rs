//! Charts as SVG that takes any width and keeps the size of its text. The colours suit light and
//! dark pages.

use std::fmt::Write;

use super::words::{markup, tick_count, tick_duration};

const INK: &str = "#76808f";
const TEXT: &str = r##"font-family="sans-serif" font-size="12" fill="#76808f""##;
const COLOURS: [&str; 18] = [
    "#8c6d5a", "#f2b824", "#e377c2", "#d43d3d", "#966adb", "#359e4f", "#17a9b5", "#2f6be0",
    "#ee7d18", "#86c5f4", "#9c2a5c", "#9bd14f", "#2b4a86", "#f4a995", "#6fdcb9", "#85851a",
    "#cdb8f7", "#1c6b4a",
];
/// Few enough for a phone.
const MOST_TICKS: f64 = 5.0;
/// In a file of its own, a chart's frame is this wide and high, in pixels.
const PANEL: [usize; 2] = [400, 340];

/// No two are the same.
pub(super) fn colour(index: usize) -> String {
    const GOLDEN_ANGLE: f64 = 137.508;
    let further = || {
        format!(
            "hsl({:.1} 45% {}%)",
            index as f64 * GOLDEN_ANGLE % 360.0,
            35 + 15 * (index % 3)
        )
    };
    COLOURS
        .get(index)
        .map_or_else(further, |&colour| colour.to_owned())
}

/// What a colour stands for.
pub(super) type Key = Vec<(String, String)>;

pub(super) struct Axis {
    /// Logarithms, if it is logarithmic.
    range: [f64; 2],
    logarithmic: bool,
    label: fn(f64) -> String,
}

impl Axis {
    pub(super) fn linear(low: f64, high: f64, label: fn(f64) -> String) -> Self {
        Self {
            range: [low, if high > low { high } else { low + 1.0 }],
            logarithmic: false,
            label,
        }
    }

    /// It covers the values, with a margin.
    pub(super) fn logarithmic(values: impl Iterator<Item = f64>, label: fn(f64) -> String) -> Self {
        let ends = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
        let [low, high] = values.map(f64::log10).fold([f64::MAX, f64::MIN], ends);
        let margin = (0.04 * (high - low)).max(0.05);
        Self {
            range: [low - margin, high + margin],
            logarithmic: true,
            label,
        }
    }

    /// How far along a value lies, in hundredths. Beyond the ends it stays at them.
    fn percent(&self, value: f64) -> f64 {
        let ([low, high], place) = (
            self.range,
            if self.logarithmic {
                value.log10()
            } else {
                value
            },
        );
        (100.0 * (place - low) / (high - low)).clamp(0.0, 100.0)
    }

    /// The round numbers within it.
    fn ticks(&self) -> Vec<f64> {
        let [low, high] = self.range;
        if self.logarithmic {
            let leading: &[f64] = match high - low {
                ..0.7 => &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
                ..1.8 => &[1.0, 2.0, 5.0],
                _ => &[1.0],
            };
            let powers = (low.floor() as i32..=high as i32).map(|power| 10_f64.powi(power));
            let ticks = powers.flat_map(|power| leading.iter().map(move |digit| digit * power));
            return ticks
                .filter(|tick| (low..=high).contains(&tick.log10()))
                .collect();
        }
        let least = (high - low) / MOST_TICKS;
        let power = 10_f64.powf(least.log10().floor());
        let pitch = [1.0, 2.0, 5.0]
            .map(|digit| digit * power)
            .into_iter()
            .find(|&pitch| pitch >= least);
        let pitch = pitch.unwrap_or(10.0 * power);
        let multiples =
            (0..=MOST_TICKS as u8).map(|index| ((low / pitch).ceil() + f64::from(index)) * pitch);
        multiples.filter(|&tick| tick <= high).collect()
    }
}

/// A frame with marks in it. Its labels lie outside it, so whatever holds it must leave a margin.
pub(super) struct Chart {
    x: Axis,
    y: Axis,
    /// In a square of side 100, which is stretched over the frame.
    stretched: String,
    /// Placed by percentages, and not stretched.
    placed: String,
}

impl Chart {
    pub(super) fn new(x: Axis, x_title: &str, y: Axis) -> Self {
        let mut placed = String::new();
        let rule = format!(r#"stroke="{INK}" stroke-opacity="0.25""#);
        for tick in x.ticks() {
            let (at, label) = (x.percent(tick), (x.label)(tick));
            let _ = write!(
                placed,
                r#"<line x1="{at:.2}%" x2="{at:.2}%" y2="100%" {rule}/>"#
            );
            let _ = write!(
                placed,
                r#"<text x="{at:.2}%" y="100%" dy="16" text-anchor="middle">{label}</text>"#
            );
        }
        for tick in y.ticks() {
            let (at, label) = (100.0 - y.percent(tick), (y.label)(tick));
            let _ = write!(
                placed,
                r#"<line y1="{at:.2}%" y2="{at:.2}%" x2="100%" {rule}/>"#
            );
            let _ = write!(
                placed,
                r#"<text x="-6" y="{at:.2}%" dy="4" text-anchor="end">{label}</text>"#
            );
        }
        let _ = write!(
            placed,
            r#"<text x="50%" y="100%" dy="32" text-anchor="middle">{x_title}</text>"#
        );
        Self {
            x,
            y,
            stretched: String::new(),
            placed,
        }
    }

    /// Log-log axes that cover some points of bodies and nanoseconds.
    pub(super) fn of_scaling<'a>(points: impl Iterator<Item = &'a [f64; 2]> + Clone) -> Self {
        let x = Axis::logarithmic(points.clone().map(|point| point[0]), tick_count);
        Self::new(
            x,
            "bodies",
            Axis::logarithmic(points.map(|point| point[1]), tick_duration),
        )
    }

    fn place(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.x.percent(x), 100.0 - self.y.percent(y)]
    }

    fn path(&self, points: impl IntoIterator<Item = [f64; 2]>) -> String {
        let places = points.into_iter().map(|point| self.place(point));
        places.map(|[x, y]| format!("{x:.2},{y:.1} ")).collect()
    }

    pub(super) fn line(&mut self, points: impl IntoIterator<Item = [f64; 2]>, colour: &str) {
        let style = r#"fill="none" stroke-width="1.8" stroke-linejoin="round" vector-effect="non-scaling-stroke""#;
        self.stretched += &format!(
            r#"<polyline points="{}" stroke="{colour}" {style}/>"#,
            self.path(points)
        );
    }

    pub(super) fn line_with_dots(&mut self, points: &[[f64; 2]], colour: &str) {
        self.line(points.iter().copied(), colour);
        for &point in points {
            let [x, y] = self.place(point);
            let _ = write!(
                self.placed,
                r#"<circle cx="{x:.2}%" cy="{y:.1}%" r="3" fill="{colour}"/>"#
            );
        }
    }

    /// Fills all that is below a line, over what is there.
    pub(super) fn area(&mut self, points: impl IntoIterator<Item = [f64; 2]>, colour: &str) {
        self.stretched += &format!(
            r#"<polygon points="0,100 {}100,100" fill="{colour}"/>"#,
            self.path(points)
        );
    }

    /// A dashed line across the frame.
    pub(super) fn level(&mut self, y: f64, label: &str) {
        let (at, style) = (
            100.0 - self.y.percent(y),
            r#"stroke="currentColor" stroke-dasharray="6 4""#,
        );
        let _ = write!(
            self.placed,
            r#"<line class="budget" y1="{at:.1}%" y2="{at:.1}%" x2="100%" {style}/>"#
        );
        let _ = write!(
            self.placed,
            r#"<text x="4" y="{at:.1}%" dy="-5" fill="currentColor">{}</text>"#,
            markup(label)
        );
    }

    /// A dashed line up the frame, if it falls within it.
    pub(super) fn divider(&mut self, x: f64, label: &str) {
        let (at, style) = (
            self.x.percent(x),
            r#"stroke="currentColor" stroke-dasharray="2 4""#,
        );
        if 0.0 < at && at < 100.0 {
            self.placed += &format!(
                r#"<line class="divider" x1="{at:.1}%" x2="{at:.1}%" y2="100%" {style}/><text x="{at:.1}%" y="-4" text-anchor="middle" fill="currentColor">{label}</text>"#
            );
        }
    }

    /// Marks where a value is too high for the frame.
    pub(super) fn overflow(&mut self, x: f64, colour: &str) {
        let at = self.x.percent(x);
        self.placed +=
            &format!(r#"<text x="{at:.2}%" y="-2" text-anchor="middle" fill="{colour}">▲</text>"#);
    }

    /// Words that a pointer brings up between two values of x.
    pub(super) fn tip(&mut self, span: [f64; 2], words: &str) {
        let [left, right] = span.map(|x| self.x.percent(x));
        let (width, words) = (right - left, markup(words));
        self.stretched += &format!(
            r#"<rect class="tip" x="{left:.3}" width="{width:.3}" height="100"><title>{words}</title></rect>"#
        );
    }

    /// `size` is the attributes that size and place it.
    pub(super) fn svg(&self, size: &str) -> String {
        let Self {
            stretched, placed, ..
        } = self;
        format!(
            r#"<svg {size} overflow="visible" {TEXT}><svg viewBox="0 0 100 100" preserveAspectRatio="none" overflow="visible">{stretched}</svg>{placed}</svg>"#
        )
    }
}

/// Titled charts side by side, and their key, as an SVG file.
pub(super) fn file(panels: &[(String, Chart)], key: &Key) -> String {
    const LEFT: usize = 64;
    const TOP: usize = 36;
    let [width, height] = PANEL;
    let mut body = String::new();
    for (index, (title, chart)) in panels.iter().enumerate() {
        let left = LEFT + index * (width + LEFT);
        let _ = write!(
            body,
            r#"<text x="{left}" y="20" font-size="14">{}</text>"#,
            markup(title)
        );
        body += &chart.svg(&format!(
            r#"x="{left}" y="{TOP}" width="{width}" height="{height}""#
        ));
    }
    let left = panels.len() * (width + LEFT) + 16;
    for (index, (name, colour)) in key.iter().enumerate() {
        let (middle, name) = (TOP + 12 + 22 * index, markup(name));
        let _ = write!(
            body,
            r#"<path d="M{left} {middle}h16" stroke="{colour}" stroke-width="4"/>"#
        );
        let _ = write!(
            body,
            r#"<text x="{left}" y="{middle}" dx="22" dy="4" font-size="13">{name}</text>"#
        );
    }
    let longest = key
        .iter()
        .map(|(name, _)| name.chars().count())
        .max()
        .unwrap_or(0);
    let (width, height) = (
        left + 26 + 7 * longest,
        TOP + (height + 40).max(22 * key.len() + 8),
    );
    let namespace = r#"xmlns="http://www.w3.org/2000/svg""#;
    format!(
        "<svg {namespace} viewBox=\"0 0 {width} {height}\" width=\"{width}\" {TEXT}>{body}</svg>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_colours_are_the_same() {
        assert_eq!(
            std::collections::BTreeSet::from_iter((0..300).map(colour)).len(),
            300
        );
    }

    #[test]
    fn ticks_are_few_round_and_within_the_axis() {
        let linear = |low, high| Axis::linear(low, high, tick_count).ticks();
        assert_eq!(linear(2.0, 600.0), [200.0, 400.0, 600.0]);
        assert_eq!(linear(0.0, 9.3), [0.0, 2.0, 4.0, 6.0, 8.0]);
        let logarithmic = Axis::logarithmic([100.0, 1e5].into_iter(), tick_count);
        assert_eq!(logarithmic.ticks(), [100.0, 1e3, 1e4, 1e5]);
    }
}
