use marbles::lab::Results;
use serde_json::{Value, json};

use crate::made_up::{results, row, saved, with};

const FORMAT_1: &str = include_str!("results-format-1.json");

/// The words of the terminal report's lines that start with `first`, one space apart.
fn lines(results: &Results, first: &str) -> Vec<String> {
    let text = results.to_string();
    let words = text
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>());
    words
        .filter(|words| words.first() == Some(&first))
        .map(|words| words.join(" "))
        .collect()
}

fn every_form(results: &Results) -> [String; 4] {
    [
        results.to_string(),
        results.markdown(),
        results.html(),
        results.csv(),
    ]
}

#[test]
fn one_strategy_under_two_names_is_a_tie() {
    let jitter = [
        10.3, 9.9, 10.1, 10.4, 13.1, 9.8, 10.2, 10.6, 9.7, 10.1, 10.3, 11.9,
    ];
    let twin = with(
        row("twin", 1_000, 10.25),
        "/timing/rounds_ns_per_body",
        jitter,
    );
    let results = results([row("sweep", 1_000, 10.0), twin, row("grid", 1_000, 30.0)]);
    for report in &every_form(&results)[..3] {
        assert!(report.contains("sweep and twin tie on uniform."));
        assert!(report.contains("sweep and twin tie, 3.00× as fast as grid"));
    }
    assert_eq!(results.csv().matches(",ok,tie,").count(), 2);
}

#[test]
fn the_verdict_names_the_winner_its_margin_and_where_it_loses() {
    let amortised = with(row("lazy", 1_000, 10.0), "/timing/mean_ns_per_body", 50.0);
    let rows = [
        row("lazy", 100, 30.0),
        row("steady", 100, 20.0),
        amortised,
        row("steady", 1_000, 25.0),
    ];
    let expected = "uniform: lazy wins, 2.50× as fast as steady (0.50× by the mean): 10.0 µs a frame \
        for 1,000 bodies, 1 thread. By the mean over frames, steady is ahead. But steady leads at 100 bodies.";
    assert_eq!(lines(&results(rows), "uniform:"), [expected]);
}

#[test]
fn exponents_crossovers_and_budgets_follow_from_the_rows() {
    let rows = [100, 1_000, 10_000].map(|n| [row("brute", n, n as f64), row("sweep", n, 400.0)]);
    let results = results(rows.concat());
    let (brute, sweep) = (lines(&results, "brute"), lines(&results, "sweep"));
    assert_eq!(brute[0], "brute * 10.0 µs 1.00 ms 100 ms 2.00");
    assert_eq!(sweep[0], "sweep 40.0 µs * 400 µs * 4.00 ms 1.00 at 400");
    assert!(
        sweep.contains(&"sweep 0.25× 2.50× 25.0×".to_owned()),
        "{sweep:?}"
    );
    assert!(brute.contains(&"brute 2,000 2,800".to_owned()), "{brute:?}");
    assert!(
        sweep.contains(&"sweep ~10,000 ~20,000".to_owned()),
        "{sweep:?}"
    );
    assert!(results.scaling_plot().unwrap().contains("2.00"));
}

#[test]
fn one_size_gives_no_extrapolation() {
    let results = results([row("a", 100, 10.0), row("b", 100, 60_000.0)]);
    assert!(lines(&results, "a").contains(&"a over 100 over 100".to_owned()));
    assert!(lines(&results, "b").contains(&"b under 100 over 100".to_owned()));
}

#[test]
fn geometric_means_are_against_the_best_rival_of_each_row() {
    let peer = |name, bodies, time| with(row(name, bodies, time), "/built_in", false);
    let results = results([
        row("ours", 100, 10.0),
        row("also-ours", 100, 15.0),
        peer("p", 100, 20.0),
        peer("q", 100, 90.0),
        row("ours", 1_000, 10.0),
        peer("p", 1_000, 95.0),
        peer("q", 1_000, 80.0),
    ]);
    let ours = lines(&results, "ours");
    let expected = [
        "ours 2 4.00× 4.00× 2.00× uniform, 100",
        "ours 2 3.46× 3.46× 1.50× uniform, 100",
    ];
    assert!(ours.windows(2).any(|two| two == expected), "{ours:?}");
}

#[test]
fn thread_scaling_stands_beside_the_serial_share() {
    let results = results([
        row("a", 100, 18.0),
        with(row("a", 100, 10.0), "/threads", 2),
    ]);
    assert!(lines(&results, "a").contains(&"a 1.80× 25.0%".to_owned()));
}

#[test]
fn names_stay_text() {
    let name = "=1+1,\"<img src=x>|\u{1b}[2J\n";
    let rows = [100, 1_000].map(|bodies| with(row(name, bodies, 10.0), "/input", name));
    let [terminal, markdown, html, csv] = every_form(&results(rows));
    assert!(!terminal.contains('\u{1b}'));
    assert!(markdown.contains(r"\<img src=x\>\|"));
    assert!(!html.contains("<img") && html.contains("&lt;img"));
    assert!(csv.lines().nth(1).unwrap().starts_with("\"'=1+1,\"\"<img"));
    assert_eq!(csv.lines().count(), 3);
}

#[test]
fn results_of_format_1_always_open() {
    let results = Results::from_json(FORMAT_1.as_bytes()).unwrap();
    assert_eq!(results.rows().len(), 4);
    assert!(results.html().contains("<circle"));
}

#[test]
fn damaged_results_are_refused_with_the_cause() {
    let good = || saved([row("a", 100, 10.0)]);
    let cases = [
        (with(good(), "/format", 2).to_string(), "format 2"),
        (
            with(good(), "/rows/0/ns_per_body", -1).to_string(),
            "rows[0]: a time",
        ),
        (
            with(good(), "/rows/0/status", "wrong").to_string(),
            "only to them",
        ),
        (with(good(), "/rows/0/bodies", 0).to_string(), "`bodies`"),
        (
            saved([row("a", 1, 1.0), row("a", 1, 2.0)]).to_string(),
            "rows[1]: it repeats",
        ),
        (good().to_string()[..200].to_owned(), "line 1 column 200"),
        (
            "{\"pairs\": 3}".to_owned(),
            "not results of `marbles compare`",
        ),
    ];
    for (text, message) in cases {
        let error = Results::from_json(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn any_one_odd_value_is_refused_or_drawn() {
    fn pointers(value: &Value, at: &str) -> Vec<String> {
        let children: Vec<(String, &Value)> = match value {
            Value::Object(map) => map
                .iter()
                .map(|(key, child)| (key.clone(), child))
                .collect(),
            Value::Array(items) => items
                .iter()
                .take(1)
                .map(|child| ("0".to_owned(), child))
                .collect(),
            _ => Vec::new(),
        };
        let below = children
            .into_iter()
            .flat_map(|(key, child)| pointers(child, &format!("{at}/{key}")));
        below.chain([at.to_owned()]).collect()
    }
    let original: Value = serde_json::from_str(FORMAT_1).unwrap();
    let odd = json!([
        0,
        1e-9,
        1e18,
        1e308,
        u64::MAX,
        1 << 28,
        "",
        "9,9,65535,1 x",
        [],
        null
    ]);
    let mut drawn = 0;
    for pointer in pointers(&original, "") {
        for value in odd.as_array().unwrap() {
            let text = with(original.clone(), &pointer, value.clone()).to_string();
            if let Ok(results) = Results::from_json(text.as_bytes()) {
                assert!(
                    every_form(&results)
                        .iter()
                        .all(|report| !report.contains("NaN")),
                    "{pointer}"
                );
                drawn += 1;
            }
        }
    }
    assert!(drawn > 50);
}

#[test]
fn only_results_of_different_races_merge() {
    let mut merged = results([row("a", 100, 10.0)]);
    merged.merge(results([row("a", 1_000, 10.0)])).unwrap();
    let error = merged.merge(results([row("b", 100, 10.0)])).unwrap_err();
    assert_eq!(
        error.to_string(),
        "both results have uniform (100 bodies, 1 thread)"
    );
    assert_eq!(merged.rows().len(), 2);
}
