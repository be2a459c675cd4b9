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
        (&[60.0, 30.0, 30.0], 3.0),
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

#[test]
fn a_slowdown_of_everyone_that_the_yardstick_missed_is_a_warning() {
    let comparison = against_tens(&[20.0; 4], 1.0);
    assert!(comparison.regressions.is_empty());
    assert!(comparison.warnings[0].contains("every strategy is slower"));
}

#[test]
fn time_spent_waiting_for_a_cpu_is_no_regression_and_hides_none() {
    let flagged = |median: f64, mean: f64| {
        let mut busy = with(row("a", 1_000, median), "/timing/mean_ns_per_body", mean);
        busy["timing"]["waiting_share"] = json!(0.75);
        let results = results([busy]);
        assert!(results.html().contains("The machine was busy"));
        results
            .against(&group(&[10.0], 1.0))
            .unwrap()
            .regressions
            .len()
    };
    assert_eq!([flagged(10.0, 40.0), flagged(40.0, 40.0)], [0, 0]);
    assert_eq!([flagged(20.0, 80.0), flagged(80.0, 80.0)], [1, 1]);
}

#[test]
fn noisy_rounds_need_a_larger_slowdown() {
    let steady = row("a", 1_000, 15.0);
    let noisy = with(
        steady.clone(),
        "/timing/rounds_ns_per_body",
        [9.0, 10.0, 14.0, 16.0, 20.0, 25.0],
    );
    let flagged = |row: Value| {
        results([row])
            .against(&group(&[10.0], 1.0))
            .unwrap()
            .regressions
            .len()
    };
    assert_eq!((flagged(steady), flagged(noisy)), (1, 0));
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
fn whole_steps_regress_by_the_mean_even_all_together() {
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
        [0, 0, 2]
    );
    assert!(flagged([1.0, 3.0])[0].starts_with("grid substeps=4 on uniform"));
    let error = steps([1.0, 2.0]).against(&group(&[10.0], 1.0)).unwrap_err();
    assert!(error.to_string().contains("one race timed whole steps"));
}
