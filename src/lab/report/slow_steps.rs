//! When a world was slow, and why.

use super::analysis::{Group, Timed};
use super::document::{Cell, Table};
use crate::lab::results::{Series, Timeline};
use crate::lab::statistics::median;
use crate::lab::words::{count, duration, listed, times};

/// A step, or a count, stands out at this many times the median.
const STANDS_OUT: f64 = 1.5;
/// A slow spell is judged by the median of so many steps, which a hiccup of the machine cannot move.
const SPELL: usize = 5;
const STRETCHES: usize = 12;

/// The fastest row that has stages to show.
pub(super) fn subject<'a>(group: &Group<'a>) -> Option<(Timed<'a>, &'a Timeline)> {
    staged(group).next()
}

/// The rows that have stages to show, the fastest first.
pub(super) fn staged<'a>(group: &Group<'a>) -> impl Iterator<Item = (Timed<'a>, &'a Timeline)> {
    let with_timeline = group
        .ranked
        .iter()
        .filter_map(|&timed| Some((timed, timed.row.timeline.as_ref()?)));
    with_timeline.filter(|(_, timeline)| !timeline.phases.is_empty())
}

/// The slowest spell and any lone step that is slower yet, each with its cause.
pub(super) fn explain(timeline: &Timeline) -> String {
    let ms = |index: usize| timeline.ms.at(index);
    let typical = |start: usize| {
        let mut spell: Vec<usize> = (start..timeline.len().min(start + SPELL)).collect();
        spell.sort_by(|&a, &b| ms(a).total_cmp(&ms(b)));
        spell[spell.len() / 2]
    };
    let spell = slowest(
        timeline,
        (0..=timeline.len().saturating_sub(SPELL)).map(typical),
    );
    let (lone, usual) = (
        slowest(timeline, 0..timeline.len()),
        usual(timeline.ms.values()),
    );
    let cost = |index: usize| {
        let (step, time) = (timeline.frames.at(index), duration(1e6 * ms(index)));
        format!(
            "step {step}, at {time}, which is {} the median",
            times(ms(index) / usual.max(1e-9))
        )
    };
    let mut words = match ms(spell) > STANDS_OUT * usual {
        true => format!(
            "It is slowest around {}: {}.",
            cost(spell),
            cause(timeline, spell)
        ),
        false => "No stretch of steps is much slower than the rest.".to_owned(),
    };
    if ms(lone) > STANDS_OUT * ms(spell) {
        words += &format!(
            " One step stands alone, {}: {}.",
            cost(lone),
            cause(timeline, lone)
        );
    }
    words
}

/// The stage that grew the most, and the counts that grew with it.
fn cause(timeline: &Timeline, index: usize) -> String {
    let against_usual = |columns: &[(String, Series)]| -> Vec<(String, f64, f64)> {
        let columns = columns.iter();
        columns
            .map(|(name, series)| (name.clone(), series.at(index), usual(series.values())))
            .collect()
    };
    let stages = against_usual(&timeline.phases).into_iter();
    let Some((stage, ms, usual_ms)) = stages.max_by(|a, b| (a.1 - a.2).total_cmp(&(b.1 - b.2)))
    else {
        return "it reports no stages".to_owned();
    };
    let mut counts = against_usual(&timeline.counts);
    counts.retain(|&(_, value, usual)| value > STANDS_OUT * usual + 10.0);
    let words = |(name, value, usual): &(String, f64, f64)| {
        format!(
            "{} {name} (usually {})",
            count(*value as usize),
            count(*usual as usize)
        )
    };
    let work = match (&counts[..], stage.as_str()) {
        ([], "order") => "as the bodies were sorted anew".to_owned(),
        ([], _) => {
            "though its counts were as usual, so the cause is rare upkeep or the machine".to_owned()
        }
        _ => format!(
            "with {}",
            listed(&counts.iter().map(words).collect::<Vec<_>>())
        ),
    };
    let usually = if usual_ms < 1e-3 {
        "next to none".to_owned()
    } else {
        duration(1e6 * usual_ms)
    };
    format!(
        "the stage {stage} took {} (usually {usually}), {work}",
        duration(1e6 * ms)
    )
}

/// The slowest step of each stretch of the run.
pub(super) fn table(name: &str, timeline: &Timeline) -> Table {
    let counts = timeline.counts.iter().map(|(name, _)| name.as_str());
    let headers = ["steps", "slowest", "its time", "its costliest stages"]
        .into_iter()
        .chain(counts);
    let mut table = Table::new(
        format!("The slowest step of each stretch, in {name}"),
        headers,
    );
    let length = timeline.len().div_ceil(STRETCHES);
    for start in (0..timeline.len()).step_by(length) {
        let end = timeline.len().min(start + length);
        let (index, step) = (slowest(timeline, start..end), |index| {
            timeline.frames.at(index)
        });
        let opening = [
            Cell::from(format!("{}–{}", step(start), step(end - 1))),
            step(index).to_string().into(),
            duration(1e6 * timeline.ms.at(index)).into(),
            costliest(timeline, index, 2).into(),
        ];
        let counts = timeline
            .counts
            .iter()
            .map(|(_, series)| count(series.at(index) as usize).into());
        table.push(opening.into_iter().chain(counts));
    }
    table
}

/// One step in a line.
pub(super) fn describe(timeline: &Timeline, index: usize) -> String {
    let counts = timeline
        .counts
        .iter()
        .map(|(name, series)| format!("{} {name}", count(series.at(index) as usize)));
    let (step, time) = (
        timeline.frames.at(index),
        duration(1e6 * timeline.ms.at(index)),
    );
    format!(
        "step {step}, {time}: {}; {}",
        costliest(timeline, index, 3),
        counts.collect::<Vec<_>>().join(", ")
    )
}

fn costliest(timeline: &Timeline, index: usize, how_many: usize) -> String {
    let mut stages: Vec<_> = timeline
        .phases
        .iter()
        .map(|(name, series)| (name, series.at(index)))
        .collect();
    stages.sort_by(|a, b| b.1.total_cmp(&a.1));
    let share = |(name, ms): &(&String, f64)| {
        format!(
            "{name} {:.0}%",
            100.0 * ms / timeline.ms.at(index).max(1e-9)
        )
    };
    stages
        .iter()
        .take(how_many)
        .map(share)
        .collect::<Vec<_>>()
        .join(", ")
}

fn slowest(timeline: &Timeline, indices: impl Iterator<Item = usize>) -> usize {
    indices
        .max_by(|&a, &b| timeline.ms.at(a).total_cmp(&timeline.ms.at(b)))
        .unwrap_or(0)
}

fn usual(values: impl Iterator<Item = f64>) -> f64 {
    median(values).unwrap_or(0.0)
}
