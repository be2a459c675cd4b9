//! How far each strategy, or each stage of a step, is from its floor, and why.

use super::analysis::{Group, Study, Timed};
use super::document::{Cell, Figure, Table};
use super::plots::{colour_of, figure};
use crate::lab::chart::{Axis, Chart, Key, colour};
use crate::lab::results::Hardware;
use crate::lab::words::{
    bytes, count, counted, duration, number, tick_count, times, whole_percent,
};

/// A stage with less of a step than this is not worth a line.
const LEAST_SHARE: f64 = 0.02;
/// Below so many bodies, fixed costs hide what a byte costs.
const LEAST_BODIES: f64 = 1_000.0;
/// A byte that costs this many times as much as in a smaller world is dearer.
const DEARER: f64 = 1.3;
const WHOLE_STEP: &str = "the whole step";

/// A search or a stage at one size.
#[derive(Clone)]
struct Reading<'a> {
    name: &'a str,
    colour: String,
    timed: Timed<'a>,
    /// For each body.
    ns: f64,
    bytes: f64,
    bytes_per_ns: f64,
    working_set: f64,
}

impl Reading<'_> {
    fn over_floor(&self) -> f64 {
        self.ns * self.bytes_per_ns / self.bytes
    }

    fn bodies(&self) -> f64 {
        self.timed.row.mean_bodies()
    }
}

/// Each row of a race of pairs. Of whole steps, the stages of the study's fastest row that has any, and then that row.
fn readings<'a>(study: &Study<'a>, group: &Group<'a>) -> Vec<Reading<'a>> {
    let whole = |timed: Timed<'a>| {
        let floor = timed.row.floor.as_ref()?;
        Some(Reading {
            name: timed.name(),
            colour: colour_of(study, timed.name()),
            timed,
            ns: timed.timing.mean_ns_per_body,
            bytes: timed.row.floor_ns_per_body? * floor.bytes_per_ns,
            bytes_per_ns: floor.bytes_per_ns,
            working_set: floor.working_set_bytes,
        })
    };
    if !study.whole_step {
        return group.ranked.iter().copied().filter_map(whole).collect();
    }
    let subject = study
        .headline()
        .ranked
        .iter()
        .find(|timed| timed.row.floor.is_some());
    let Some(whole) = subject.and_then(|timed| whole(group.timed(timed.name())?)) else {
        return Vec::new();
    };
    let floors = whole
        .timed
        .row
        .floor
        .iter()
        .flat_map(|floor| &floor.stage_bytes);
    let stages = (whole.timed.timing.phases_ns_per_body.iter().zip(floors)).enumerate();
    let stages = stages.map(|(index, ((name, ns), (_, bytes)))| Reading {
        name,
        colour: colour(index),
        ns: *ns,
        bytes: *bytes,
        ..whole.clone()
    });
    let mut readings = Vec::from_iter(
        stages.filter(|stage| stage.ns >= LEAST_SHARE * whole.ns && stage.bytes > 1e-6),
    );
    readings.sort_by(|a, b| b.over_floor().total_cmp(&a.over_floor()));
    readings.push(Reading {
        name: WHOLE_STEP,
        colour: "currentColor".to_owned(),
        ..whole
    });
    readings
}

/// Those of one name, by size.
fn by_size<'a>(study: &Study<'a>, name: &str) -> Vec<Reading<'a>> {
    let all = study
        .by_size()
        .iter()
        .flat_map(|group| readings(study, group));
    all.filter(|reading| reading.name == name).collect()
}

/// The stage that is furthest from its floor, or how far the fastest strategy is; and why.
pub(super) fn explain(study: &Study<'_>) -> Option<String> {
    let all = readings(study, study.headline());
    let first = all.first()?;
    let (name, over, floor) = (
        first.name,
        times(first.over_floor()),
        duration(first.bytes * first.bodies() / first.bytes_per_ns),
    );
    let opening = match study.whole_step {
        true => {
            let share = whole_percent(first.ns / first.timed.timing.mean_ns_per_body);
            let reason = match first.timed.row.variant.contains("solver=single-pass") {
                true => String::new(),
                false => format!(", since {}", extra_work(name)),
            };
            format!(
                "The stage furthest from its floor is {name}, with {share} of the step: it takes {over} the {floor} that moving its bytes would{reason}."
            )
        }
        false => format!(
            "{name} takes {over} its floor, the {floor} that reading the boxes and writing the pairs would."
        ),
    };
    let smaller = by_size(study, name)
        .into_iter()
        .filter(|other| (LEAST_BODIES..first.bodies()).contains(&other.bodies()));
    let a_byte = |reading: &Reading<'_>| reading.ns / reading.bytes;
    let Some(cheapest) = smaller.min_by(|a, b| a_byte(a).total_cmp(&a_byte(b))) else {
        return Some(opening);
    };
    let (growth, bodies) = (
        a_byte(first) / a_byte(&cheapest),
        count(cheapest.timed.row.bodies),
    );
    let home = |reading: &Reading<'_>| home(study.hardware, reading.working_set);
    let bound = match growth < DEARER {
        true => "so computation bounds it, and not memory",
        false => "so size costs too, through cache misses or more work for each body",
    };
    Some(format!(
        "{opening} A byte{} costs it {} what one{} does at {bodies} bodies, {bound}.",
        home(first),
        times(growth),
        home(&cheapest)
    ))
}

/// What a stage of the default solver does beyond reading its input and writing its output once.
fn extra_work(stage: &str) -> &'static str {
    match stage {
        "order" => "it sorts the bodies in space now and then, and moves all their columns",
        "integrate" => "it goes over the bodies twice, and converts them for the solver and back",
        "level" => "it searches for the walls near each body, and measures each such pair alone",
        "broad_phase" => {
            "it sorts the boxes, and tests several candidates for each pair that it finds"
        }
        "contacts" => {
            "it fetches the two bodies of each pair several times, to classify it, sort it and find its last load"
        }
        "solve" => "it fetches and stores the two bodies of each contact in every pass",
        "impacts" => {
            "it scans the pairs in several rounds, and searches along the new path of each body that is deflected"
        }
        "events" => "it looks each touch up among those of the last step",
        _ => "it follows the contacts from body to body",
    }
}

/// Where so many bytes stay, as words to follow a noun.
fn home(hardware: Option<&Hardware>, working_set: f64) -> String {
    let caches = hardware.map_or(&[][..], |hardware| &hardware.cache_bytes);
    match caches.iter().position(|&size| working_set <= size as f64) {
        Some(level) => format!(" in the L{} cache", level + 1),
        None if caches.is_empty() => String::new(),
        None => " in main memory".to_owned(),
    }
}

pub(super) fn table(study: &Study<'_>) -> Option<Table> {
    let all = readings(study, study.headline());
    let first = all.first()?;
    let (title, kind) = match study.whole_step {
        true => (
            format!("How far {} is from the limit", first.timed.name()),
            "stage",
        ),
        false => ("How far from the limit".to_owned(), "strategy"),
    };
    let events = first
        .timed
        .timing
        .events_per_body
        .iter()
        .map(|(name, _)| name.replace('_', " ") + " a body");
    let headers = [
        kind,
        "ns a body",
        "floor",
        "over floor",
        "tests a pair",
        "lanes full",
    ]
    .map(str::to_owned);
    let mut table = Table::new(title, headers.into_iter().chain(events));
    for reading in &all {
        let (timing, is_whole) = (
            reading.timed.timing,
            !study.whole_step || reading.name == WHOLE_STEP,
        );
        let has_lanes = !study.whole_step || reading.name == "solve";
        let cells = [
            Cell::from(reading.name),
            number(reading.ns).into(),
            number(reading.bytes / reading.bytes_per_ns).into(),
            times(reading.over_floor()).into(),
            timing.tests_per_pair.map(number).into(),
            timing
                .lane_share
                .filter(|_| has_lanes)
                .map(whole_percent)
                .into(),
        ];
        let events = timing.events_per_body.iter().filter(|_| is_whole);
        table.push(
            cells
                .into_iter()
                .chain(events.map(|(_, count)| number(*count).into())),
        );
    }
    table.notes.push(format!(
        "A floor is the time to read the input and write the output once. That is {} in all, which this machine moves{} at {} GB/s.",
        bytes(first.working_set as u64),
        home(study.hardware, first.working_set),
        number(first.bytes_per_ns)
    ));
    Some(table.without_empty_columns())
}

pub(super) fn chart(study: &Study<'_>) -> Option<Figure> {
    let all = readings(study, study.headline());
    let point = |reading: &Reading<'_>| [reading.bodies(), reading.over_floor()];
    let lines = Vec::from_iter(
        all.iter()
            .map(|last| Vec::from_iter(by_size(study, last.name).iter().map(point))),
    );
    lines.iter().find(|points| points.len() > 1)?;
    let axis = |part: usize, label| {
        Axis::logarithmic(lines.iter().flatten().map(|point| point[part]), label)
    };
    let mut chart = Chart::new(
        axis(0, tick_count),
        "bodies",
        axis(1, |ratio| tick_count(ratio) + "×"),
    );
    for (reading, points) in all.iter().zip(&lines) {
        chart.line_with_dots(points, &reading.colour);
    }
    mark_caches(
        &mut chart,
        study.hardware,
        all[0].working_set / all[0].bodies(),
    );
    let key: Key = all
        .iter()
        .map(|reading| (reading.name.to_owned(), reading.colour.clone()))
        .collect();
    let caption = "The time over the floor. A dotted line marks where the input and output outgrow a cache: the floor rises there, so a line that falls is bound by computation.";
    Some(figure(&chart, 260, key, caption.to_owned()))
}

fn mark_caches(chart: &mut Chart, hardware: Option<&Hardware>, bytes_a_unit: f64) {
    for (level, &size) in (1..).zip(hardware.iter().flat_map(|hardware| &hardware.cache_bytes)) {
        chart.divider(size as f64 / bytes_a_unit, &format!("L{level}"));
    }
}

pub(super) fn bandwidth(hardware: &Hardware) -> Option<Figure> {
    let points = Some(&hardware.bytes_per_ns).filter(|points| points.len() > 1)?;
    let sizes = Axis::logarithmic(points.iter().map(|point| point[0]), |size| {
        tick_count(size) + "B"
    });
    let best = points.iter().map(|point| point[1]).fold(0.0, f64::max);
    let mut chart = Chart::new(
        sizes,
        "working set",
        Axis::linear(0.0, 1.1 * best, tick_count),
    );
    chart.line_with_dots(points, &colour(7));
    mark_caches(&mut chart, Some(hardware), 1.0);
    let threads = counted(hardware.threads, "thread", "threads");
    let caption = format!(
        "This machine's bandwidth on {threads}, in GB/s, which gives the floors. Each number is read and rewritten in place, with the widest SIMD."
    );
    Some(figure(&chart, 160, Key::new(), caption))
}
