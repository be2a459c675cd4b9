//! The report's figures, as SVG with no background, in colours that suit light and dark pages.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::analysis::{Group, Study, Timed, grouped};
use crate::lab::results::Picture;
use crate::lab::words::{count, counted, in_units, number, plain};

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

const WIDTH: i32 = 780;
const INK: RGBColor = RGBColor(0x76, 0x80, 0x8f);
const COLOURS: [RGBColor; 12] = [
    RGBColor(0x8c, 0x6d, 0x5a),
    RGBColor(0xc2, 0x8a, 0x1e),
    RGBColor(0xd6, 0x5f, 0xa6),
    RGBColor(0xe0, 0x52, 0x3f),
    RGBColor(0x96, 0x6a, 0xdb),
    RGBColor(0x35, 0x9e, 0x4f),
    RGBColor(0x17, 0x9f, 0xab),
    RGBColor(0x2f, 0x7b, 0xf0),
    RGBColor(0xe8, 0x74, 0x12),
    RGBColor(0x85, 0x96, 0x1c),
    RGBColor(0xb5, 0x4f, 0xc9),
    RGBColor(0x64, 0x86, 0xa6),
];
const LONGEST_LABEL: usize = 22;

/// One strategy's times, as logarithms.
struct Line<'a> {
    name: &'a str,
    colour: RGBColor,
    points: Vec<(f64, f64)>,
}

/// A line for each strategy, named at the right in the order in which the lines end.
pub(super) fn scaling(study: &Study<'_>) -> Option<String> {
    let logs = |name: &str| {
        study
            .curve(name)
            .iter()
            .map(|[x, y]| (x.log10(), y.log10()))
            .collect()
    };
    let names = study.strategies.iter().zip(COLOURS.iter().cycle());
    let mut lines: Vec<Line<'_>> = names
        .map(|(&name, &colour)| Line {
            name,
            colour,
            points: logs(name),
        })
        .collect();
    lines.retain(|line| !line.points.is_empty());
    lines.iter().find(|line| line.points.len() > 1)?;
    let points = || lines.iter().flat_map(|line| line.points.clone());
    let [x, y] = [
        span(points().map(|(x, _)| x)),
        span(points().map(|(_, y)| y)),
    ];
    // A line that stops short was too slow to go on, so it belongs at the top.
    let ending = |line: &[(f64, f64)]| line.last().map_or(0.0, |(x, y)| y - 100.0 * x);
    lines.sort_by(|a, b| ending(&b.points).total_cmp(&ending(&a.points)));

    svg(410, |canvas| {
        let threads = counted(study.headline().threads(), "thread", "threads");
        let title = format!(
            "{}: time to find a frame's pairs, {threads}",
            label(&study.title)
        );
        canvas.draw_text(&title, &font(14, INK, HPos::Left), (64, 12))?;
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(28)
            .margin_right(220)
            .x_label_area_size(46)
            .y_label_area_size(64)
            .build_cartesian_2d(x.clone(), y.clone())?;
        let place = |x: f64, y: f64, right: i32, down: i32| {
            let (left, top) = chart.backend_coord(&(x, y));
            (left + right, top + down)
        };
        let rule = |from, to| canvas.draw(&PathElement::new([from, to], INK.mix(0.25)));
        for tick in ticks(&x) {
            let (at, text) = (tick.log10(), count(tick as usize));
            rule(place(at, y.start, 0, 0), place(at, y.end, 0, 0))?;
            canvas.draw_text(
                &text,
                &font(13, INK, HPos::Center),
                place(at, y.start, 0, 14),
            )?;
        }
        for tick in ticks(&y) {
            let (at, (value, unit)) = (tick.log10(), in_units(tick));
            rule(place(x.start, at, 0, 0), place(x.end, at, 0, 0))?;
            let text = format!("{} {unit}", (value * 1e3).round() / 1e3);
            canvas.draw_text(
                &text,
                &font(13, INK, HPos::Right),
                place(x.start, at, -8, 0),
            )?;
        }
        let middle = place((x.start + x.end) / 2.0, y.start, 0, 36);
        canvas.draw_text("bodies", &font(13, INK, HPos::Center), middle)?;
        canvas.draw_text("exponent", &font(13, INK, HPos::Right), (WIDTH - 4, 36))?;
        for (
            index,
            Line {
                name,
                colour,
                points,
            },
        ) in lines.iter().enumerate()
        {
            let style = colour.filled().stroke_width(2);
            chart.draw_series(LineSeries::new(points.clone(), style).point_size(3))?;
            let top = 58 + index as i32 * (330 / lines.len() as i32).min(24);
            canvas.draw(&PathElement::new(
                [(WIDTH - 208, top), (WIDTH - 192, top)],
                style.stroke_width(4),
            ))?;
            canvas.draw_text(
                &label(name),
                &font(13, *colour, HPos::Left),
                (WIDTH - 186, top),
            )?;
            let exponent = study
                .exponent(name)
                .map_or(String::new(), |fit| format!("{fit:.2}"));
            canvas.draw_text(&exponent, &font(13, INK, HPos::Right), (WIDTH - 4, top))?;
        }
        Ok(())
    })
}

/// A bar for each strategy that reports several phases, split by their shares.
pub(super) fn phases(group: &Group<'_>) -> Option<String> {
    const PITCH: i32 = 32;
    let phased = group
        .ranked
        .iter()
        .filter(|timed| timed.timing.phases_ns_per_body.len() > 1);
    let phased: Vec<_> = phased.take(100).collect();
    let names = phased
        .iter()
        .flat_map(|timed| &timed.timing.phases_ns_per_body);
    let names = grouped(names, |(name, _)| name);
    phased.first()?;
    let sum = |timed: &Timed<'_>| -> f64 {
        timed
            .timing
            .phases_ns_per_body
            .iter()
            .map(|(_, time)| time)
            .sum()
    };
    let caption = |timed: &Timed<'_>| format!("{} ns a body", number(sum(timed)));
    let bar = [
        room(phased.iter().map(|timed| label(timed.name()))),
        WIDTH - room(phased.iter().map(|timed| caption(timed))),
    ];
    let key_pitch = 20 + room(names.iter().map(|(name, _)| label(name)));
    let key_columns = ((WIDTH - bar[0]) / key_pitch).max(1) as usize;
    let key_rows = names.len().div_ceil(key_columns).min(10) as i32;
    svg(PITCH * phased.len() as i32 + 22 * key_rows + 4, |canvas| {
        let colour = |index: usize| COLOURS[(7 + 5 * index) % COLOURS.len()];
        for (row, timed) in phased.iter().enumerate() {
            let middle = PITCH * row as i32 + PITCH / 2;
            let phases = &timed.timing.phases_ns_per_body;
            let total = sum(timed);
            let edge = |time: f64| bar[0] + (f64::from(bar[1] - bar[0]) * time / total) as i32;
            let mut before = 0.0;
            for (name, time) in phases {
                let (left, right) = (edge(before), edge(before + time));
                before += time;
                let fill = colour(
                    names
                        .iter()
                        .position(|(known, _)| *known == name)
                        .unwrap_or(0),
                );
                canvas.draw(&Rectangle::new(
                    [(left, middle - 12), (right, middle + 12)],
                    fill.filled(),
                ))?;
                let share = format!("{:.0}%", 100.0 * time / total);
                let texts = [format!("{} {share}", label(name)), share];
                let fits = |text: &&String| 7 * text.chars().count() as i32 + 6 < right - left;
                if let Some(text) = texts.iter().find(fits) {
                    canvas.draw_text(
                        text,
                        &font(12, WHITE, HPos::Center),
                        ((left + right) / 2, middle),
                    )?;
                }
            }
            canvas.draw_text(
                &label(timed.name()),
                &font(13, INK, HPos::Right),
                (bar[0] - 8, middle),
            )?;
            canvas.draw_text(
                &caption(timed),
                &font(13, INK, HPos::Left),
                (bar[1] + 8, middle),
            )?;
        }
        for (index, (name, _)) in names.iter().enumerate() {
            let left = bar[0] + key_pitch * (index % key_columns) as i32;
            let middle = PITCH * phased.len() as i32 + 14 + 22 * (index / key_columns) as i32;
            canvas.draw(&Circle::new((left + 5, middle), 5, colour(index).filled()))?;
            canvas.draw_text(
                &label(name),
                &font(12, INK, HPos::Left),
                (left + 15, middle),
            )?;
        }
        Ok(())
    })
}

/// Written by hand, as a plotting library rounds to whole pixels and repeats each style.
pub(super) fn picture(picture: &Picture) -> String {
    const SMALLEST: u16 = 24;
    let side = Picture::SIDE;
    let shape = |[x, y, width, height]: [u16; 4]| {
        let (width, height) = (width.max(SMALLEST), height.max(SMALLEST));
        match picture.round {
            true => {
                let radius = u32::from(width / 2);
                let (x, y) = (u32::from(x) + radius, u32::from(y) + radius);
                format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#)
            }
            false => format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"/>"#),
        }
    };
    let shapes: String = picture.boxes().map(shape).collect();
    format!(
        r##"<svg viewBox="0 0 {side} {side}" role="img" aria-label="The first frame"><g fill="#2f7bf0" fill-opacity="0.65" transform="matrix(1 0 0 -1 0 {side})">{shapes}</g></svg>"##
    )
}

fn svg(height: i32, draw: impl FnOnce(&Canvas<'_>) -> Drawn) -> Option<String> {
    let mut text = String::new();
    let canvas =
        SVGBackend::with_string(&mut text, (WIDTH as u32, height as u32)).into_drawing_area();
    draw(&canvas).and_then(|()| canvas.present()).ok()?;
    drop(canvas);
    Some(text)
}

fn font(pixels: u8, colour: RGBColor, anchor: HPos) -> TextStyle<'static> {
    // The SVG back end divides font sizes by 1.24.
    let font = ("sans-serif", 1.24 * f64::from(pixels)).into_font();
    font.color(&colour).pos(Pos::new(anchor, VPos::Center))
}

/// A name, cut to fit. The back end escapes it.
fn label(name: &str) -> String {
    let name = plain(name);
    match name.char_indices().nth(LONGEST_LABEL) {
        Some((cut, _)) => format!("{}…", &name[..cut]),
        None => name,
    }
}

/// The pixels that the longest of some labels needs, gap included, in a font as wide as DejaVu Sans.
fn room(labels: impl Iterator<Item = String>) -> i32 {
    let longest = labels.map(|text| text.chars().count()).max().unwrap_or(0);
    (12 + 8 * longest.min(LONGEST_LABEL + 8)) as i32
}

/// The range of some logarithms, with a margin.
fn span(values: impl Iterator<Item = f64>) -> std::ops::Range<f64> {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| {
        (low.min(value), high.max(value))
    });
    let margin = (0.04 * (high - low)).max(0.05);
    low - margin..high + margin
}

/// The round numbers within a range of logarithms: more of them in a narrow one.
fn ticks(range: &std::ops::Range<f64>) -> Vec<f64> {
    let leading: &[f64] = match range.end - range.start {
        ..0.7 => &[1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0],
        ..2.0 => &[1.0, 2.0, 5.0],
        _ => &[1.0],
    };
    let powers = (range.start.floor() as i32..=range.end as i32).map(|power| 10_f64.powi(power));
    let ticks = powers.flat_map(|power| leading.iter().map(move |digit| digit * power));
    ticks.filter(|tick| range.contains(&tick.log10())).collect()
}
