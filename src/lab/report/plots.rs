//! The report's charts.

use super::analysis::{Study, Timed, grouped};
use super::document::Figure;
use super::slow_steps::{self, Staged};
use crate::lab::chart::{self, Axis, Chart, Key, colour};
use crate::lab::results::{Series, Timeline};
use crate::lab::words::{count, counted, duration, markup, tick_count, tick_duration};

/// A row or a budget that is this many times the fastest row would flatten it, and is cut off.
const WITHIN_SIGHT: f64 = 6.0;
/// A smaller part of a bar is not drawn.
const LEAST_SHARE: f64 = 0.005;
const MOST_LINES: usize = 4;
/// Those before it are the stages'.
const FIRST_COUNT_COLOUR: usize = 9;
/// A chart of steps reaches so many times as high as the slowest spell, at most.
const HEADROOM: f64 = 1.6;

pub(super) fn figure(chart: &Chart, height: u16, key: Key, caption: String) -> Figure {
    Figure {
        class: "plot",
        markup: chart.svg(&format!(
            r#"class="chart" role="img" width="100%" height="{height}""#
        )),
        key,
        caption,
    }
}

pub(super) fn colour_of(study: &Study<'_>, name: &str) -> String {
    let place = study.strategies.iter().position(|known| *known == name);
    colour(place.unwrap_or(0))
}

/// A line for each strategy, keyed in the order in which the lines end.
fn scaling_chart(study: &Study<'_>) -> Option<(Chart, Key)> {
    let mut lines: Vec<_> = study
        .strategies
        .iter()
        .map(|&name| (name, study.curve(name)))
        .collect();
    lines.retain(|(_, points)| !points.is_empty());
    lines.iter().find(|(_, points)| points.len() > 1)?;
    // A line that stops short was too slow to go on, so it belongs at the top.
    let ending = |points: &[[f64; 2]]| points.last().map_or(0.0, |[x, y]| y.ln() - 100.0 * x.ln());
    lines.sort_by(|a, b| ending(&b.1).total_cmp(&ending(&a.1)));
    let mut chart = Chart::of_scaling(lines.iter().flat_map(|(_, points)| points));
    let mut key = Key::new();
    for (name, points) in &lines {
        chart.line_with_dots(points, &colour_of(study, name));
        let exponent = study
            .exponent(name)
            .map_or(String::new(), |fit| format!(" ({fit:.2})"));
        key.push((format!("{name}{exponent}"), colour_of(study, name)));
    }
    Some((chart, key))
}

fn scaling_title(study: &Study<'_>) -> String {
    let threads = counted(study.headline().threads(), "thread", "threads");
    let work = if study.whole_step {
        "of a step"
    } else {
        "to find pairs"
    };
    format!("mean time {work}, {threads} (exponent)")
}

pub(super) fn scaling(study: &Study<'_>) -> Option<Figure> {
    let (chart, key) = scaling_chart(study)?;
    let caption = format!(
        "The {}. Both axes are logarithmic; lower is faster.",
        scaling_title(study)
    );
    Some(figure(&chart, 300, key, caption))
}

pub(super) fn scaling_file(study: &Study<'_>) -> Option<String> {
    let (chart, key) = scaling_chart(study)?;
    Some(chart::file(
        &[(format!("{}: {}", study.title, scaling_title(study)), chart)],
        &key,
    ))
}

/// A bar for each row, as long as its mean time, and split by the phases that it reports.
pub(super) fn bars(study: &Study<'_>) -> Option<Figure> {
    let group = study.headline();
    let in_sight = WITHIN_SIGHT * group.ranked.first()?.frame_ns();
    let longest = group.ranked.last()?.frame_ns().min(in_sight);
    let shares = |timed: &Timed<'_>| -> Vec<(String, f64)> {
        let (all, total) = (
            timed.timing.phases_ns_per_body.iter(),
            timed.timing.mean_ns_per_body,
        );
        all.map(|(name, time)| (name.clone(), (time / total).min(1.0)))
            .collect()
    };
    let all: Vec<_> = group.ranked.iter().flat_map(shares).collect();
    // Colours go by the place among all phases, so that a stage has the same in every chart.
    let names = grouped(&all, |(name, _)| name.as_str())
        .into_iter()
        .enumerate();
    let visible =
        names.filter(|(_, (_, shares))| shares.iter().any(|(_, share)| *share >= LEAST_SHARE));
    let key: Key = visible
        .map(|(index, (name, _))| (name.to_owned(), colour(index)))
        .collect();
    let mut html = String::new();
    for timed in &group.ranked {
        let part = |(name, share): (String, f64)| {
            let fill = key
                .iter()
                .find(|known| known.0 == name)
                .map_or("", |known| &known.1);
            let (name, time, width) = (
                markup(&name),
                duration(share * timed.frame_ns()),
                100.0 * share,
            );
            format!(r#"<i style="width:{width:.1}%;background:{fill}" title="{name}: {time}"></i>"#)
        };
        let parts: String = shares(timed)
            .into_iter()
            .filter(|&(_, share)| share >= LEAST_SHARE)
            .map(part)
            .collect();
        let (name, time) = (markup(timed.name()), duration(timed.frame_ns()));
        let (class, width) = match 100.0 * timed.frame_ns() / longest {
            100.01.. => ("bar cut", 100.0),
            width => ("bar", width),
        };
        html += &format!(
            r#"<p>{name} <b>{time}</b></p><div class="{class}" style="width:{width:.1}%">{parts}</div>"#
        );
    }
    let cut = if longest == in_sight {
        " A bar that fades out is longer than shown."
    } else {
        ""
    };
    Some(Figure {
        class: "bars",
        markup: html,
        key,
        caption: format!(
            "The mean time of a {}, and where it goes: {}.{cut}",
            study.unit(),
            study.conditions(group)
        ),
    })
}

fn against_frames(study: &Study<'_>, timeline: &Timeline, y: Axis) -> Chart {
    let [first, last] = [0, timeline.len() - 1].map(|index| timeline.frames.at(index));
    Chart::new(Axis::linear(first, last, tick_count), study.unit(), y)
}

fn points(timeline: &Timeline, series: &Series, scale: f64) -> impl Iterator<Item = [f64; 2]> {
    timeline
        .frames
        .values()
        .zip(series.values())
        .map(move |(frame, value)| [frame, scale * value])
}

/// A chart of time against frame that reaches `top` nanoseconds, and the budget unless that is far above.
fn with_budget(study: &Study<'_>, timeline: &Timeline, top: f64) -> Chart {
    let budget = 1e6 * study.budgets_ms.last().copied().unwrap_or(0.0);
    let in_sight = budget < WITHIN_SIGHT / 2.0 * top;
    let top = 1.08 * if in_sight { top.max(budget) } else { top };
    let mut chart = against_frames(study, timeline, Axis::linear(0.0, top, tick_duration));
    let above = if in_sight { "" } else { ", far above ↑" };
    chart.level(budget, &format!("budget, {}{above}", tick_duration(budget)));
    chart
}

/// The nanoseconds that a chart must reach. A lone spike would flatten all the rest.
fn ceiling(timeline: &Timeline) -> f64 {
    let spell = timeline.ms.at(slow_steps::slowest_spell(timeline));
    1e6 * timeline
        .ms
        .values()
        .fold(0.0, f64::max)
        .min(HEADROOM * spell)
}

fn mark_spikes(chart: &mut Chart, timeline: &Timeline, top: f64, colour: &str) {
    for [frame, _] in points(timeline, &timeline.ms, 1e6).filter(|[_, ns]| *ns > 1.08 * top) {
        chart.overflow(frame, colour);
    }
}

/// A line of time against frame for each of the fastest rows.
pub(super) fn frames(study: &Study<'_>) -> Option<Figure> {
    let ranked = &study.headline().ranked;
    let near = |&(rank, timed): &(usize, &Timed<'_>)| {
        study.whole_step || rank < 2 || timed.frame_ns() < WITHIN_SIGHT * ranked[0].frame_ns()
    };
    let rows = ranked.iter().enumerate().take(MOST_LINES).filter(near);
    let lines: Vec<_> = rows
        .filter_map(|(_, timed)| Some((timed.name(), timed.row.timeline.as_ref()?)))
        .collect();
    let top = (lines.iter().map(|(_, timeline)| ceiling(timeline))).reduce(f64::max)?;
    let mut chart = with_budget(study, lines[0].1, top);
    for (name, timeline) in lines.iter().rev() {
        chart.line(points(timeline, &timeline.ms, 1e6), &colour_of(study, name));
        mark_spikes(&mut chart, timeline, top, &colour_of(study, name));
    }
    let key = lines
        .iter()
        .map(|&(name, _)| (name.to_owned(), colour_of(study, name)))
        .collect();
    let caption = format!(
        "The time of each {}, in the fastest rows. ▲ marks a spike that is cut off.",
        study.unit()
    );
    Some(figure(&chart, 220, key, caption))
}

/// One row's time against step, stacked by stage. With `tips`, a pointer brings up any step.
pub(super) fn stages(study: &Study<'_>, staged: &Staged<'_>, tips: bool) -> Figure {
    let Staged { name, timeline, .. } = staged;
    let twice = if staged.first_run.is_some() {
        ", in the quicker of two runs"
    } else {
        ""
    };
    let mut chart = with_budget(study, timeline, ceiling(timeline));
    mark_spikes(&mut chart, timeline, ceiling(timeline), "currentColor");
    let mut tops = vec![0.0; timeline.len()];
    let mut layers = Vec::new();
    let whole: f64 = timeline.ms.values().sum();
    for (index, (stage, series)) in timeline.phases.iter().enumerate() {
        tops.iter_mut()
            .zip(&series.0)
            .for_each(|(top, ms)| *top += ms);
        let shows = |(part, all): (f64, f64)| part > 0.05 * all;
        if series.values().sum::<f64>() > 0.002 * whole
            || series.values().zip(timeline.ms.values()).any(shows)
        {
            layers.push((stage.clone(), colour(index), Series(tops.clone())));
        }
    }
    for (_, colour, tops) in layers.iter().rev() {
        chart.area(points(timeline, tops, 1e6), colour);
    }
    for index in (0..timeline.len()).filter(|_| tips) {
        let between = |other: usize| (timeline.frames.at(index) + timeline.frames.at(other)) / 2.0;
        let span = [index.saturating_sub(1), (index + 1).min(timeline.len() - 1)].map(between);
        chart.tip(span, &slow_steps::describe(timeline, index));
    }
    let key = layers
        .into_iter()
        .map(|(stage, colour, _)| (stage, colour))
        .collect();
    let tips = if tips {
        " Point at a step for its figures."
    } else {
        ""
    };
    figure(
        &chart,
        240,
        key,
        format!("The time of each step of {name}, stacked by stage{twice}.{tips}"),
    )
}

/// What each frame had to do, if any of that changes much.
pub(super) fn counts(study: &Study<'_>, timeline: &Timeline) -> Option<Figure> {
    let peak = |series: &Series| series.values().fold(0.0, f64::max);
    let changes = |series: &Series| series.values().any(|value| value < 0.8 * peak(series));
    timeline.counts.iter().find(|(_, series)| changes(series))?;
    let mut chart = against_frames(
        study,
        timeline,
        Axis::linear(0.0, 100.0, |share| format!("{share}%")),
    );
    let mut key = Key::new();
    for (index, (name, series)) in timeline
        .counts
        .iter()
        .enumerate()
        .filter(|(_, (_, series))| peak(series) > 0.0)
    {
        chart.line(
            points(timeline, series, 100.0 / peak(series)),
            &colour(FIRST_COUNT_COLOUR + index),
        );
        key.push((
            format!("{name} (up to {})", count(peak(series) as usize)),
            colour(FIRST_COUNT_COLOUR + index),
        ));
    }
    let caption = format!(
        "The work of each {}, as a share of its own peak.",
        study.unit()
    );
    Some(figure(&chart, 140, key, caption))
}
