//! Results with made-up samples.

use marbles::lab::Results;
use serde_json::{Value, json};

/// The machine's speed in each round.
const DRIFT: [f64; 12] = [
    1.0, 1.02, 0.97, 1.0, 1.4, 1.01, 0.99, 1.0, 0.98, 1.03, 1.0, 1.0,
];

/// A row of `uniform` on one thread, with rounds that drift about `ns_per_body`.
pub fn row(strategy: &str, bodies: usize, ns_per_body: f64) -> Value {
    json!({
        "input": "uniform", "strategy": strategy, "built_in": true, "dimensions": 2,
        "bodies": bodies, "threads": 1, "pairs": 7, "status": "ok", "ns_per_body": ns_per_body,
        "timing": {
            "frames": 24, "checked_against": "brute",
            "interval_ns_per_body": [0.99 * ns_per_body, 1.02 * ns_per_body],
            "mean_ns_per_body": ns_per_body, "cold_ns_per_body": 3.0 * ns_per_body,
            "worst_ns_per_body": 2.0 * ns_per_body,
            "rounds_ns_per_body": DRIFT.map(|drift| drift * ns_per_body),
            "phases_ns_per_body": [["sort", 0.25 * ns_per_body], ["sweep", 0.75 * ns_per_body]],
            "serial_share": 0.25, "yardstick_ns": 1000.0,
        },
    })
}

/// `row` with the value at a JSON pointer replaced.
pub fn with(mut row: Value, pointer: &str, value: impl Into<Value>) -> Value {
    *row.pointer_mut(pointer).unwrap() = value.into();
    row
}

/// A row of 24 whole steps of 1,000 bodies, whose mean is `ms`.
pub fn step_row(variant: &str, ms: f64) -> Value {
    let mut row = row("grid", 1_000, 1e3 * ms);
    row["variant"] = json!(variant);
    row["step_ms"] = json!({ "mean": ms, "median": ms, "p99": 2.0 * ms, "max": 2.0 * ms });
    // The world gets slower as it goes.
    row["timing"]["round_totals_ns"] = (1..=12).map(|round| f64::from(round) * ms * 1e6).collect();
    row
}

pub fn saved(rows: impl IntoIterator<Item = Value>) -> Value {
    let rows: Value = rows.into_iter().collect();
    let whole_step = !rows[0]["step_ms"].is_null();
    json!({
        "format": if whole_step { 2 } else { 1 }, "whole_step": whole_step, "seed": 1, "interrupted": false, "inputs": [],
        "machine": {
            "cpu": "a CPU", "threads": 2, "simd": "avx2", "system": "linux x86_64",
            "compiler": "rustc", "target_cpu": "generic", "version": "0.1.0", "debug": false,
        },
        "rows": rows,
    })
}

pub fn results(rows: impl IntoIterator<Item = Value>) -> Results {
    Results::from_json(saved(rows).to_string().as_bytes()).unwrap()
}
