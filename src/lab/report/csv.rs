//! Every row as CSV.

use super::analysis::{self, Group};
use crate::lab::words::plain;
use crate::lab::{Results, Row, Timing};

type Measure = fn(&Timing) -> Option<f64>;

const IDENTITY: [&str; 10] = [
    "input",
    "dimensions",
    "strategy",
    "bodies",
    "threads",
    "pairs",
    "status",
    "standing",
    "reason",
    "ns_per_body",
];

const MEASURES: [(&str, Measure); 10] = [
    ("low_ns_per_body", |timing| {
        Some(timing.interval_ns_per_body[0])
    }),
    ("high_ns_per_body", |timing| {
        Some(timing.interval_ns_per_body[1])
    }),
    ("mean_ns_per_body", |timing| Some(timing.mean_ns_per_body)),
    ("cold_ns_per_body", |timing| Some(timing.cold_ns_per_body)),
    ("worst_ns_per_body", |timing| Some(timing.worst_ns_per_body)),
    ("p99_ns_per_body", |timing| timing.p99_ns_per_body),
    ("tests_per_pair", |timing| timing.tests_per_pair),
    ("peak_bytes", |timing| {
        timing.peak_bytes.map(|bytes| bytes as f64)
    }),
    ("serial_share", |timing| timing.serial_share),
    ("frames", |timing| Some(timing.frames as f64)),
];

/// They follow the columns above, since a released column keeps its place.
const LATER: [&str; 12] = [
    "variant",
    "hash",
    "mean_ms",
    "p99_ms",
    "max_ms",
    "reused_share",
    "overlaps_past_half",
    "escaped",
    "mean_overlap",
    "p99_overlap",
    "energy_growth",
    "energy_drift",
];

pub(super) fn rows(results: &Results) -> String {
    let write = || -> csv::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(
            IDENTITY
                .into_iter()
                .chain(MEASURES.map(|(name, _)| name))
                .chain(LATER),
        )?;
        for study in analysis::studies(results) {
            for group in &study.groups {
                for row in &group.rows {
                    writer.write_record(record(group, row))?;
                }
            }
        }
        Ok(writer.into_inner().map_err(|error| error.into_error())?)
    };
    let bytes = write().expect("memory takes every write, and the records are equally long");
    String::from_utf8_lossy(&bytes).into_owned()
}

fn record(group: &Group<'_>, row: &Row) -> impl Iterator<Item = String> {
    let number = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
    let timed = group.timed(&row.label);
    let standing = timed.map(|timed| group.standing(&timed));
    let identity = [
        text(&row.input),
        row.dimensions.to_string(),
        text(&row.strategy),
        row.bodies.to_string(),
        row.threads.to_string(),
        row.pairs.to_string(),
        row.status.name().to_owned(),
        standing.unwrap_or_default().to_owned(),
        text(row.reason.as_deref().unwrap_or_default()),
        number(row.ns_per_body),
    ];
    let measures = MEASURES.map(|(_, measure)| number(row.timing.as_ref().and_then(measure)));
    let quality = row.quality.as_ref();
    let later = [
        timed.map(|timed| timed.frame_ns().round() / 1e6),
        row.step_ms.map(|ms| ms.p99),
        row.step_ms.map(|ms| ms.max),
        timed.and_then(|timed| timed.timing.reused_share),
        quality.map(|quality| quality.overlaps_past_half as f64),
        quality.map(|quality| quality.escaped as f64),
        quality.map(|quality| quality.mean_overlap),
        quality.map(|quality| quality.p99_overlap),
        quality.and_then(|quality| quality.energy_growth),
        quality.and_then(|quality| quality.energy_drift),
    ];
    let names = [&row.variant, row.hash.as_deref().unwrap_or_default()].map(text);
    identity
        .into_iter()
        .chain(measures)
        .chain(names)
        .chain(later.map(number))
}

/// Text that a spreadsheet will not take for a formula.
fn text(words: &str) -> String {
    let guard = if words.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    guard.to_owned() + &plain(words)
}
