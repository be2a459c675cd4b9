use marbles::broad::Strategy;

use crate::sandbox::Sandbox;

fn lattice() -> Sandbox {
    let rows: String = (0..100)
        .map(|i| format!("{},{},0.5\n", i % 10, i / 10))
        .collect();
    Sandbox::with("lattice.csv", format!("x,y,radius\n{rows}"))
}

#[test]
fn every_strategy_writes_the_same_sorted_pairs() {
    let sandbox = lattice();
    let neighbours = |i: u32| [(i % 10 < 9).then_some(i + 1), (i < 90).then_some(i + 10)];
    let rows = (0..100).flat_map(|i| {
        neighbours(i)
            .into_iter()
            .flatten()
            .map(move |j| format!("{i},{j}\n"))
    });
    let expected = format!("i,j\n{}", rows.collect::<String>());
    for strategy in Strategy::ALL {
        let result = sandbox.json(&format!(
            "pairs lattice.csv --broad-phase {strategy} --out pairs.csv"
        ));
        assert_eq!(
            [&result["bodies"], &result["dimensions"], &result["pairs"]],
            [100, 2, 180]
        );
        assert!(result["tests"].as_u64().unwrap() >= 342 && result["ms"].is_f64());
        assert_eq!(sandbox.read("pairs.csv"), expected, "{strategy}");
    }
}

#[test]
fn boxes_and_tolerance_widen_the_question() {
    let sandbox = lattice();
    assert_eq!(sandbox.json("pairs lattice.csv --boxes")["pairs"], 342);
    assert_eq!(
        sandbox.json("pairs lattice.csv --tolerance 0.5")["pairs"],
        342
    );
    assert_eq!(
        sandbox.json("pairs lattice.csv --radius 0.25 --boxes --tolerance 0.49")["pairs"],
        0
    );
    assert_eq!(
        sandbox.json("pairs lattice.csv --radius 0.25 --boxes --tolerance 0.5")["pairs"],
        342
    );
}

#[test]
fn the_text_shows_what_survives_each_test() {
    let text = lattice()
        .succeeds("pairs lattice.csv --broad-phase sweep-scalar")
        .out;
    for line in [
        "4950  possible",
        "1350  candidates in the sweep interval",
        "342  boxes",
        "180  circles",
    ] {
        assert!(text.contains(line), "no `{line}` in {text}");
    }
}

#[test]
fn the_axis_has_the_name_that_the_file_gives_it() {
    for (rows, axis) in [
        ("0,0,0\n9,1,0", "x"),
        ("0,0,0\n1,9,0", "y"),
        ("0,0,0\n1,0,9", "z"),
    ] {
        let sandbox = Sandbox::with("a.csv", format!("x,y,z\n{rows}"));
        let result = sandbox.json("pairs a.csv --radius 1 --broad-phase sweep");
        assert_eq!(
            (&result["axis"], &result["dimensions"]),
            (&axis.into(), &2.into())
        );
    }
}

#[test]
fn every_kind_of_input_has_pairs() {
    let sandbox = Sandbox::new();
    let scene = sandbox.json("pairs uniform --bodies 500 --seed 3")["pairs"].clone();
    assert!(scene.as_u64().unwrap() > 100);
    sandbox.succeeds("run uniform --bodies 500 --seed 3 --steps 0 --save state --out bodies.csv");
    sandbox.write("scene.toml", "bodies_file = 'bodies.csv'");
    for input in ["state", "bodies.csv", "scene.toml"] {
        assert_eq!(
            sandbox.json(&format!("pairs {input}"))["pairs"],
            scene,
            "{input}"
        );
    }
    assert_eq!(
        sandbox.json("pairs uniform --bodies 500 --dimensions 3")["dimensions"],
        3
    );
    assert_eq!(sandbox.json("pairs gas --bodies 500")["pairs"], 0);
}

#[test]
fn the_pair_limit_can_be_set() {
    let sandbox = lattice();
    sandbox.write("pairs.csv", "earlier");
    for (limit, search) in [("179", ""), ("341", "--broad-phase tiled-sweep")] {
        let command = format!("pairs lattice.csv --pair-limit {limit} {search} --out pairs.csv");
        sandbox.refuses(&command, &["lattice.csv", limit, "--pair-limit"]);
    }
    sandbox.succeeds("pairs lattice.csv --pair-limit 180");
    assert_eq!(sandbox.read("pairs.csv"), "earlier");
    assert_eq!(
        sandbox.json("pairs lattice.csv --pair-limit 342")["pairs"],
        180
    );
}

#[test]
fn the_search_of_spheres_is_the_default_and_races_the_strategies() {
    let sandbox = lattice();
    let [own, swept] = ["", "--broad-phase sweep"]
        .map(|option| sandbox.json(&format!("pairs lattice.csv {option}")));
    assert_eq!(
        [&own["broad_phase"], &swept["broad_phase"]],
        ["neighbours", "sweep"]
    );
    for result in [own, swept] {
        assert_eq!([&result["pairs"], &result["box_pairs"]], [180, 342]);
    }
    assert_eq!(
        sandbox.json("pairs lattice.csv --boxes")["broad_phase"],
        "tiled-sweep"
    );

    sandbox.succeeds("compare packed --sizes 200 --frames 6 --threads 1 --spheres");
    let results: serde_json::Value =
        serde_json::from_str(&sandbox.read("marbles-report/results.json")).unwrap();
    let mut rows = results["rows"].as_array().unwrap().iter();
    assert_eq!(
        rows.find(|row| row["strategy"] == "neighbours").unwrap()["status"],
        "ok"
    );
}
