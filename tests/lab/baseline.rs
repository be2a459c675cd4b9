use marbles::lab::{Comparison, Results};
use serde_json::{Value, json};

use crate::made_up::{results, row, step_row, with};

const NAMES: [&str; 4] = ["a", "b", "c", "d"];

/// Strategies that cost these times, on a machine whose calibration takes `calibration`.
fn group(times: &[f64], calibration: f64) -> Results {
    let row = |(name, &time)| {
        with(
            row(name, 1_000, time),
            "/timing/yardstick_ns",
            1_000.0 * calibration,
        )
    };
    results(NAMES.into_iter().zip(times).map(row))
}

fn against_tens(times: &[f64], calibration: f64) -> Comparison {
    group(times, calibration)
        .against(&group(&[10.0; 4], 1.0))
        .unwrap()
}

#[test]
fn a_strategy_that_does_its_work_twice_is_flagged() {
    for (times, calibration) in [
        (&[20.0, 10.0, 10.0, 10.0][..], 1.0),
        (&[20.0], 1.0),
        (&[30.0, 15.0, 15.0], 1.5),
        (&[10.0, 5.0], 0.5),
    ] {
        let regressions = against_tens(times, calibration).regressions;
        assert_eq!(regressions.len(), 1, "{times:?}");
        assert!(regressions[0].starts_with("a on uniform (1,000 bodies, 1 thread) takes"));
    }
}

#[test]
fn a_machine_that_is_slower_today_is_no_regression() {
    for times in [&[20.0][..], &[21.0, 19.0, 22.0, 20.0]] {
        let comparison = against_tens(times, 2.0);
        assert_eq!(
            (
                comparison.rows,
                comparison.regressions.len(),
                comparison.warnings.len()
            ),
            (times.len(), 0, 0)
        );
    }
}

/// The rows that fail, and those that are undecided.
fn findings(comparison: Comparison) -> [usize; 2] {
    [comparison.regressions.len(), comparison.undecided.len()]
}

#[test]
fn a_slowdown_of_every_strategy_alike_is_flagged() {
    assert_eq!(findings(against_tens(&[15.0; 4], 1.0)), [4, 0]);
    assert_eq!(findings(against_tens(&[11.0; 4], 1.0)), [0, 0]);
}

#[test]
fn a_machine_of_another_speed_leaves_a_small_slowdown_undecided() {
    assert_eq!(findings(against_tens(&[30.0], 2.0)), [0, 1]);
    assert_eq!(findings(against_tens(&[10.5], 1.05)), [0, 0]);
}

#[test]
fn waiting_for_a_cpu_casts_doubt_only_on_several_threads() {
    let judged = |threads: usize, time: f64| {
        let [now, before] = [(time, 0.5), (10.0, 0.0)].map(|(time, waiting)| {
            let mut row = with(row("a", 1_000, time), "/threads", threads);
            (row["timing"]["waiting_share"], row["timing"]["passes"]) = (json!(waiting), json!(1));
            row["timing"]["round_totals_ns"] = row["timing"]["rounds_ns_per_body"].clone();
            row["timing"]["yardsticks_ns"] = json!(vec![1_000.0; 12]);
            results([row])
        });
        assert_eq!(now.html().contains("The machine was busy"), threads > 1);
        findings(now.against(&before).unwrap())
    };
    assert_eq!([judged(1, 10.0), judged(1, 15.0)], [[0, 0], [1, 0]]);
    assert_eq!([judged(2, 10.0), judged(2, 15.0)], [[0, 1], [0, 1]]);
}

#[test]
fn noisy_rounds_are_undecided_and_never_a_pass() {
    let rounds = [9.0, 10.0, 14.0, 16.0, 20.0, 25.0];
    let noisy = with(row("a", 1_000, 15.0), "/timing/rounds_ns_per_body", rounds);
    let comparison = results([noisy]).against(&group(&[10.0], 1.0));
    assert_eq!(findings(comparison.unwrap()), [0, 1]);
}

#[test]
fn a_row_that_became_too_slow_to_run_is_flagged() {
    let mut skipped = with(row("a", 1_000, 1.0), "/status", "skipped");
    (skipped["ns_per_body"], skipped["timing"]) = (Value::Null, Value::Null);
    skipped["expected_ns_per_body"] = json!(500.0);
    assert_eq!(
        results([skipped])
            .against(&group(&[10.0], 1.0))
            .unwrap()
            .regressions
            .len(),
        1
    );
}

#[test]
fn a_baseline_with_nothing_in_common_is_an_error() {
    let error = results([row("a", 50, 10.0)])
        .against(&group(&[10.0], 1.0))
        .unwrap_err();
    assert!(error.to_string().contains("no timed row"));
}

#[test]
fn whole_steps_regress_even_all_together() {
    let steps = |times: [f64; 2]| {
        results([
            step_row("substeps=2", times[0]),
            step_row("substeps=4", times[1]),
        ])
    };
    let flagged = |times| {
        steps(times)
            .against(&steps([1.0, 2.0]))
            .unwrap()
            .regressions
    };
    assert_eq!(
        [
            flagged([1.2, 2.0]).len(),
            flagged([1.5, 3.0]).len(),
            flagged([2.5, 5.0]).len()
        ],
        [0, 2, 2]
    );
    assert!(flagged([1.0, 3.0])[0].starts_with("grid substeps=4 on uniform"));
    let error = steps([1.0, 2.0]).against(&group(&[10.0], 1.0)).unwrap_err();
    assert!(error.to_string().contains("one race timed whole steps"));
}
