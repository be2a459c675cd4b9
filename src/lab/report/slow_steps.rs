//! When a world was slow, and why.

use super::analysis::Group;
use crate::lab::results::{Series, Timeline};
use crate::lab::statistics::median;
use crate::lab::words::{count, duration, listed, times};

/// A step, or a count, stands out at this many times the median.
const STANDS_OUT: f64 = 1.5;
/// A step must also be this many milliseconds slower, since cold caches can cost as much.
const LEAST_EXCESS: f64 = 0.1;
/// A slow spell is judged by the median of so many steps, which a hiccup of the machine cannot move.
const SPELL: usize = 5;

/// A row that has stages to show.
pub(super) struct Staged<'a> {
    pub name: &'a str,
    /// If the row was replayed, each time counts only as far as it was repeated.
    pub timeline: Timeline,
    /// The times before that, if it was.
    pub first_run: Option<&'a Timeline>,
}

/// Those that were replayed come first, and otherwise the fastest.
pub(super) fn staged<'a>(group: &Group<'a>) -> Vec<Staged<'a>> {
    let mut all = Vec::from_iter(group.ranked.iter().filter_map(|timed| {
        let first = (timed.row.timeline.as_ref()).filter(|timeline| !timeline.phases.is_empty())?;
        let replay = (timed.row.replay.as_ref()).filter(|replay| replay.len() == first.len());
        Some(Staged {
            name: timed.name(),
            timeline: replay.map_or_else(|| first.clone(), |replay| first.confirmed_by(replay)),
            first_run: replay.and(Some(first)),
        })
    }));
    all.sort_by_key(|staged| staged.first_run.is_none());
    all
}

fn stands_out(ms: f64, other: f64) -> bool {
    ms > (STANDS_OUT * other).max(other + LEAST_EXCESS)
}

/// The middle step of the slowest few in a row.
pub(super) fn slowest_spell(timeline: &Timeline) -> usize {
    let typical = |start: usize| {
        let mut spell: Vec<usize> = (start..timeline.len().min(start + SPELL)).collect();
        spell.sort_by(|&a, &b| timeline.ms.at(a).total_cmp(&timeline.ms.at(b)));
        spell[spell.len() / 2]
    };
    slowest(
        timeline,
        (0..=timeline.len().saturating_sub(SPELL)).map(typical),
    )
}

/// The slowest spell and any lone step that is slower yet, each with its cause if a replay has confirmed it.
pub(super) fn explain(
    Staged {
        timeline,
        first_run,
        ..
    }: &Staged<'_>,
) -> String {
    let (ms, usual) = (
        |index: usize| timeline.ms.at(index),
        usual(timeline.ms.values()),
    );
    let (spell, lone) = (
        slowest_spell(timeline),
        slowest(timeline, 0..timeline.len()),
    );
    let account = |index: usize| {
        let (step, time, ratio) = (
            timeline.frames.at(index),
            duration(1e6 * ms(index)),
            times(ms(index) / usual.max(1e-9)),
        );
        let cause = match first_run {
            Some(_) => format!(", and again in a replay: {}", cause(timeline, index)),
            None => "; without a replay, no stage is named".to_owned(),
        };
        format!("step {step}, at {time}, which is {ratio} the median{cause}.")
    };
    let mut words = match stands_out(ms(spell), usual) {
        true => format!("The run is slowest around {}", account(spell)),
        false => "No stretch of steps is much slower than the rest.".to_owned(),
    };
    if stands_out(ms(lone), ms(spell)) {
        words += &format!(" One stands alone: {}", account(lone));
    }
    let worst = first_run.map(|first| (first, slowest(first, 0..first.len())));
    if let Some((first, index)) =
        worst.filter(|(first, index)| stands_out(first.ms.at(*index), ms(lone)))
    {
        let (step, time) = (first.frames.at(index), duration(1e6 * first.ms.at(index)));
        words += &format!(
            " Step {step} took {time} once, but not in the replay, so that was the machine."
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
        ([], _) => "though its counts were as usual, so the cause is rare upkeep".to_owned(),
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
        costliest(timeline, index),
        counts.collect::<Vec<_>>().join(", ")
    )
}

fn costliest(timeline: &Timeline, index: usize) -> String {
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
        .take(3)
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
