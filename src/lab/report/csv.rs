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

pub(super) fn rows(results: &Results) -> String {
    let write = || -> csv::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(IDENTITY.into_iter().chain(MEASURES.map(|(name, _)| name)))?;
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
    let standing = group
        .timed(&row.strategy)
        .map(|timed| group.standing(&timed));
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
    identity.into_iter().chain(measures)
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
