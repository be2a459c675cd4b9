//! Every row as CSV.

use super::analysis;
use crate::lab::results::Quality;
use crate::lab::words::plain;
use crate::lab::{Results, Row, Timing};

/// A row, with how it stands in its group if it was timed.
struct Entry<'a> {
    row: &'a Row,
    frame_ns: Option<f64>,
    standing: &'static str,
}

type Column = (&'static str, fn(&Entry<'_>) -> String);

#[rustfmt::skip]
const COLUMNS: [Column; 35] = [
    ("input", |it| text(&it.row.input)),
    ("dimensions", |it| it.row.dimensions.to_string()),
    ("strategy", |it| text(&it.row.strategy)),
    ("bodies", |it| it.row.bodies.to_string()),
    ("threads", |it| it.row.threads.to_string()),
    ("pairs", |it| it.row.pairs.to_string()),
    ("status", |it| it.row.status.name().to_owned()),
    ("standing", |it| it.standing.to_owned()),
    ("reason", |it| text(it.row.reason.as_deref().unwrap_or_default())),
    ("ns_per_body", |it| number(it.row.ns_per_body)),
    ("low_ns_per_body", |it| it.timing(|timing| Some(timing.interval_ns_per_body[0]))),
    ("high_ns_per_body", |it| it.timing(|timing| Some(timing.interval_ns_per_body[1]))),
    ("mean_ns_per_body", |it| it.timing(|timing| Some(timing.mean_ns_per_body))),
    ("cold_ns_per_body", |it| it.timing(|timing| Some(timing.cold_ns_per_body))),
    ("worst_ns_per_body", |it| it.timing(|timing| Some(timing.worst_ns_per_body))),
    ("p99_ns_per_body", |it| it.timing(|timing| timing.p99_ns_per_body)),
    ("tests_per_pair", |it| it.timing(|timing| timing.tests_per_pair)),
    ("peak_bytes", |it| it.timing(|timing| timing.peak_bytes.map(|bytes| bytes as f64))),
    ("serial_share", |it| it.timing(|timing| timing.serial_share)),
    ("frames", |it| it.timing(|timing| Some(timing.frames as f64))),
    ("variant", |it| text(&it.row.variant)),
    ("hash", |it| text(it.row.hash.as_deref().unwrap_or_default())),
    ("mean_ms", |it| number(it.frame_ns.map(|ns| ns.round() / 1e6))),
    ("p99_ms", |it| number(it.row.step_ms.map(|ms| ms.p99))),
    ("max_ms", |it| number(it.row.step_ms.map(|ms| ms.max))),
    ("reused_share", |it| it.timing(|timing| timing.reused_share)),
    ("overlaps_past_half", |it| it.quality(|quality| Some(quality.overlaps_past_half as f64))),
    ("escaped", |it| it.quality(|quality| Some(quality.escaped as f64))),
    ("mean_overlap", |it| it.quality(|quality| Some(quality.mean_overlap))),
    ("p99_overlap", |it| it.quality(|quality| Some(quality.p99_overlap))),
    ("energy_growth", |it| it.quality(|quality| quality.energy_growth)),
    ("energy_drift", |it| it.quality(|quality| quality.energy_drift)),
    ("link_stretch", |it| it.quality(|quality| quality.link_stretch)),
    ("floor_ns_per_body", |it| number(it.row.floor_ns_per_body)),
    ("lane_share", |it| it.timing(|timing| timing.lane_share)),
];

impl Entry<'_> {
    fn timing(&self, measure: fn(&Timing) -> Option<f64>) -> String {
        number(self.row.timing.as_ref().and_then(measure))
    }

    fn quality(&self, measure: fn(&Quality) -> Option<f64>) -> String {
        number(self.row.quality.as_ref().and_then(measure))
    }
}

pub(super) fn rows(results: &Results) -> String {
    let write = || -> csv::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(COLUMNS.map(|(name, _)| name))?;
        for group in analysis::studies(results)
            .iter()
            .flat_map(|study| &study.groups)
        {
            for row in &group.rows {
                let timed = group.timed(&row.label);
                let entry = Entry {
                    row,
                    frame_ns: timed.map(|timed| timed.frame_ns()),
                    standing: timed.map_or("", |timed| group.standing(&timed)),
                };
                writer.write_record(COLUMNS.map(|(_, cell)| cell(&entry)))?;
            }
        }
        Ok(writer.into_inner().map_err(|error| error.into_error())?)
    };
    let bytes = write().expect("memory takes every write, and the records are equally long");
    String::from_utf8_lossy(&bytes).into_owned()
}

fn number(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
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
