use marbles::lab::Results;
use serde_json::{Value, json};

use crate::made_up::{results, row, saved, step_row, with};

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
fn the_verdict_names_the_winner_by_the_mean_its_margin_and_where_it_loses() {
    let amortised = with(row("lazy", 1_000, 10.0), "/timing/mean_ns_per_body", 50.0);
    let rows = [
        row("lazy", 100, 10.0),
        row("steady", 100, 20.0),
        amortised,
        row("steady", 1_000, 25.0),
    ];
    let expected = "uniform: steady wins, 2.00× as fast as lazy (0.40× by the median): 25.0 µs a frame \
        for 1,000 bodies, 1 thread. But lazy leads at 100 bodies.";
    assert_eq!(lines(&results(rows), "uniform:"), [expected]);
}

#[test]
fn exponents_crossovers_and_budgets_follow_from_the_rows() {
    let rows = [100, 1_000, 10_000].map(|n| [row("brute", n, n as f64), row("sweep", n, 400.0)]);
    let results = results(rows.concat());
    let (brute, sweep) = (lines(&results, "brute"), lines(&results, "sweep"));
    assert_eq!(brute[1], "brute * 10.0 µs 1.00 ms 100 ms 2.00");
    assert_eq!(sweep[1], "sweep 40.0 µs * 400 µs * 4.00 ms 1.00 at 400");
    assert!(brute.contains(&"brute 2,000 2,800".to_owned()), "{brute:?}");
    assert!(
        sweep.contains(&"sweep ~10,000 ~20,000".to_owned()),
        "{sweep:?}"
    );
    assert!(results.scaling_plot().unwrap().contains("2.00"));
}

#[test]
fn a_wide_interval_is_undecided_and_no_tie() {
    let uneven = with(
        row("b", 1_000, 44.0),
        "/timing/rounds_ns_per_body",
        [10, 10, 10, 146].repeat(3),
    );
    let results = results([row("a", 1_000, 26.0), uneven]);
    let text = results.to_string();
    assert!(
        text.contains("a and b cannot be told apart")
            && text.contains("It is undecided against b (0."),
        "{text}"
    );
    assert_eq!(results.csv().matches(",ok,undecided,").count(), 2);
}

#[test]
fn bars_are_as_long_as_their_times() {
    let html = results([row("a", 100, 10.0), row("b", 100, 40.0)]).html();
    assert!(html.contains(r#"1.00 µs</b></p><div class="bar" style="width:25.0%">"#));
    assert!(html.contains(r#"4.00 µs</b></p><div class="bar" style="width:100.0%">"#));
}

/// Steps 396 to 405 are slow with impacts, and the solver takes `hiccup` in step 390.
fn world_with_a_slow_spell(hiccup: u32) -> Value {
    let series = |value: &dyn Fn(u32) -> u32| {
        (380..420)
            .map(|step| value(step).to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    fn impacts(step: u32) -> u32 {
        6 * u32::from((396..=405).contains(&step)) + u32::from(step == 400)
    }
    let solve = |step| if step == 390 { hiccup } else { 2 };
    let mut row = step_row("", 3.0);
    row["timeline"] = json!({
        "frames": series(&|step| step),
        "ms": series(&|step| solve(step) + impacts(step)),
        "phases": [["solve", series(&solve)], ["impacts", series(&impacts)]],
        "counts": [["awake", series(&|_| 1_000)], ["impacts", series(&|step| 5 + 100 * impacts(step))]],
    });
    row["quality"] = json!({
        "overlaps_past_half": 0, "escaped": 0, "energy_growth": 0.0, "mean_overlap": 0.01, "p99_overlap": 0.1, "top_speed": 3.0,
    });
    row
}

#[test]
fn a_stage_is_named_only_for_what_a_replay_repeats() {
    let page = |replay: Option<Value>| {
        let mut row = world_with_a_slow_spell(20);
        row["replay"] = replay.map_or(Value::Null, |row| row["timeline"].clone());
        results([row]).html()
    };
    let spell = "at 8.00 ms, which is 4.00× the median, and again in a replay: the stage impacts took 6.00 ms \
                 (usually next to none), with 605 impacts (usually 5).";
    let (once, twice) = (
        page(Some(world_with_a_slow_spell(2))),
        page(Some(world_with_a_slow_spell(20))),
    );
    for (html, words) in [
        (&once, spell),
        (&once, "Step 390 took 20.0 ms once, but not in the replay"),
        (
            &once,
            "<title>step 400, 9.00 ms: impacts 78%, solve 22%; 1,000 awake, 705 impacts</title>",
        ),
        (&once, ">budget, 8 ms<"),
        (&twice, "One stands alone: step 390, at 20.0 ms"),
        (&twice, "the stage solve took"),
    ] {
        assert!(html.contains(words), "{words}");
    }
    assert!(!once.contains("the stage solve took"));
    assert!(!page(None).contains("the stage impacts took"));
}

#[test]
fn a_winner_of_worse_quality_is_not_crowned_in_silence() {
    let verdict = |escaped: usize| {
        let quick = with(world_with_a_slow_spell(2), "/quality/escaped", escaped);
        let mut sound = step_row("substeps=8", 6.0);
        sound["quality"] = world_with_a_slow_spell(2)["quality"].clone();
        results([quick, sound]).html()
    };
    assert!(verdict(7).contains("but with worse quality"));
    assert!(verdict(7).contains("is worse in escaped bodies (7 against 0 for substeps=8)"));
    assert!(!verdict(0).contains("worse"));
}

#[test]
fn the_stage_furthest_from_its_floor_is_named_with_what_bounds_it() {
    let page = |sort_ns: f64| {
        let rows = [(1_000, 250.0), (1_000_000, sort_ns)].map(|(bodies, sort_ns)| {
            let mut row = with(step_row("", 1.0), "/bodies", bodies);
            row["timing"]["phases_ns_per_body"][0][1] = json!(sort_ns);
            row["floor_ns_per_body"] = json!(32.0);
            row["floor"] = json!({
                "working_set_bytes": 100 * bodies, "bytes_per_ns": 10.0, "stage_bytes": [["sort", 20.0], ["sweep", 300.0]],
            });
            row
        });
        results(rows).html()
    };
    let opening =
        "furthest from its floor is sort, with 25% of the step: it takes 125× the 2.00 ms";
    assert!(page(250.0).contains(opening) && page(250.0).contains("so computation bounds it"));
    assert!(page(500.0).contains("2.00× what one does at 1,000 bodies, so size costs too"));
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
    assert!(
        ours.contains(&"ours 2 4.00× 2.00× uniform, 100".to_owned()),
        "{ours:?}"
    );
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
fn results_of_format_2_always_open() {
    let text = include_str!("results-format-2.json");
    let results = Results::from_json(text.as_bytes()).unwrap();
    assert!(results.html().contains("substeps=4"));
    let [saved, again] =
        [text, &results.to_json()].map(|text| serde_json::from_str::<Value>(text).unwrap());
    assert_eq!(again["rows"], saved["rows"]);
}

#[test]
fn damaged_results_are_refused_with_the_cause() {
    let good = || saved([row("a", 100, 10.0)]);
    let cases = [
        (with(good(), "/format", 3).to_string(), "format 3"),
        (
            saved([with(world_with_a_slow_spell(20), "/timeline/ms", "1 2")]).to_string(),
            "`timeline`",
        ),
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
    let mut steps = saved([world_with_a_slow_spell(20), step_row("simd=scalar", 9.0)]);
    steps["budget_ms"] = json!(5);
    steps["rows"][0]["timing"]["mean_bodies"] = json!(1_000);
    let originals = [serde_json::from_str(FORMAT_1).unwrap(), steps];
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
    let places = originals.iter().flat_map(|original| {
        pointers(original, "")
            .into_iter()
            .map(move |pointer| (original, pointer))
    });
    for (original, pointer) in places {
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
    assert!(
        merged
            .merge(results([with(step_row("", 1.0), "/bodies", 7)]))
            .is_err()
    );
    assert_eq!(merged.rows().len(), 2);
}
