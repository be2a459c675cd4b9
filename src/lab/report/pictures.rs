//! The pictures of an input.

use super::document::Figure;
use crate::lab::results::{InputNotes, Picture};
use crate::lab::words::count;

/// The least width of a body, in the units of a picture.
const SMALLEST: f64 = 20.0;
/// Bodies that would cover a picture more often than this are drawn smaller: flat, and with depth.
const MOST_COVER: [f64; 2] = [0.9, 2.0];

pub(super) fn of(notes: &InputNotes, unit: &str) -> Vec<Figure> {
    let Picture { bodies, deep, .. } = notes.picture;
    let scale = (MOST_COVER[usize::from(deep)] / cover(&notes.picture))
        .sqrt()
        .min(1.0);
    let shown = notes.picture.boxes().count();
    let part = if shown < bodies {
        format!("{} of ", count(shown))
    } else {
        String::new()
    };
    let when = notes
        .pictured
        .map_or(String::new(), |number| format!(" at {unit} {number}"));
    let view = match (notes.dimensions, deep) {
        (2, _) => "",
        (_, true) => ", from above and aslant",
        (_, false) => ", seen along z",
    };
    let smaller = if scale < 0.9 {
        ", drawn smaller than they are"
    } else {
        ""
    };
    let whole = format!(
        "Shown: {part}{} bodies{when}{view}{smaller}.",
        count(bodies)
    );
    let close_up = match notes.dimensions {
        2 => "The middle, close up, to scale.",
        _ => "An upright section through the middle, to scale.",
    };
    let figure = |markup, caption| Figure {
        class: "picture",
        markup,
        key: Vec::new(),
        caption,
    };
    let close_up =
        (notes.close_up.iter()).map(|picture| figure(svg(picture, 1.0), close_up.to_owned()));
    [figure(svg(&notes.picture, scale), whole)]
        .into_iter()
        .chain(close_up)
        .collect()
}

/// How many times over its boxes would cover it.
fn cover(picture: &Picture) -> f64 {
    let area = |[_, _, width, height]: [u16; 4]| f64::from(width) * f64::from(height);
    picture.boxes().map(area).fold(0.0, |sum, area| sum + area) / f64::from(Picture::SIDE).powi(2)
}

/// Flat bodies are outlined and see-through, so that overlaps show. Deep ones grow lighter toward the eye.
fn svg(picture: &Picture, scale: f64) -> String {
    let (side, total) = (Picture::SIDE, picture.boxes().count());
    let shape = |(index, corners): (usize, [u16; 4])| {
        let [x, y, width, height] = corners.map(f64::from);
        let (x, y) = (x + width / 2.0, y + height / 2.0);
        let [across, up] = [width, height].map(|size| (scale * size).max(SMALLEST) / 2.0);
        let fill = match picture.deep {
            true => format!(r#" fill="hsl(216 85% {}%)""#, 22 + 62 * index / total),
            false => String::new(),
        };
        if picture.round {
            return format!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="{across:.0}"{fill}/>"#);
        }
        let (x, y, width, height) = (x - across, y - up, 2.0 * across, 2.0 * up);
        format!(r#"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}"{fill}/>"#)
    };
    let shapes: String = picture.boxes().enumerate().map(shape).collect();
    let opacity = (0.25 / (scale * scale * cover(picture))).clamp(0.02, 0.4);
    let style = match picture.deep {
        true => r##"stroke="#10306a" stroke-width="7""##.to_owned(),
        false => format!(
            r##"fill="#2f7bf0" fill-opacity="{opacity:.2}" stroke="#2f7bf0" stroke-width="12""##
        ),
    };
    let level: String = picture
        .level()
        .map(|[a, b, c, d]| format!("M{a} {b}L{c} {d}"))
        .collect();
    // A fine mesh would hide the bodies.
    let ink = (100.0 / picture.level().count() as f64).clamp(0.15, 0.8);
    let level = format!(
        r#"<path class="level" d="{level}" stroke="currentColor" stroke-opacity="{ink:.2}" stroke-width="14" stroke-linecap="round"/>"#
    );
    format!(
        r#"<svg viewBox="0 0 {side} {side}" role="img" aria-label="The bodies"><g transform="matrix(1 0 0 -1 0 {side})"><g {style}>{shapes}</g>{level}</g></svg>"#
    )
}
