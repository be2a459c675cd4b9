//! `--wrap`, `--cell` and `--double`.

use crate::Sandbox;
use crate::dumps::frame;

const CORNERS: [&str; 3] = ["0.25 5 5", "9.75 5 5", "0.25 5 14.5"];

#[test]
fn only_the_periodic_or_the_named_sides_wrap() {
    let sandbox = Sandbox::with(
        "a.dump",
        frame("pp ff ff\n0 10\n0 10\n0 10", "xu yu zu", &CORNERS),
    );
    let pairs = |options: &str| {
        sandbox.succeeds(&format!(
            "pairs a.dump --cutoff 0.6 --out pairs.csv {options}"
        ));
        sandbox.read("pairs.csv")
    };
    assert_eq!(pairs(""), "i,j\n");
    assert_eq!(pairs("--wrap"), "i,j,sx,sz\n0,1,-1,0\n");
    assert_eq!(
        pairs("--wrap=xyz"),
        "i,j,sx,sy,sz\n0,1,-1,0,0\n0,2,0,0,-1\n"
    );
    assert_eq!(
        pairs("--wrap=xz --boxes"),
        "i,j,sx,sz\n0,1,-1,0\n0,2,0,-1\n1,2,1,-1\n"
    );
    assert!(
        sandbox
            .succeeds("pairs a.dump --cutoff 1")
            .err
            .contains("--wrap")
    );
    assert_eq!(sandbox.succeeds("pairs a.dump --cutoff 1 --wrap").err, "");
}

#[test]
fn the_thin_box_of_a_2d_system_does_not_wrap_in_z() {
    let sandbox = Sandbox::with(
        "a.dump",
        frame(
            "pp pp pp\n0 10\n0 10\n-0.5 0.5",
            "x y z",
            &["0.5 1 0", "9.5 2 0"],
        ),
    );
    let result = sandbox.json("pairs a.dump --cutoff 1.5 --wrap");
    assert_eq!(
        (&result["pairs"], &result["dimensions"], &result["wrapped"]),
        (&1.into(), &2.into(), &"xy".into())
    );
    assert_eq!(
        sandbox.json("pairs a.dump --cutoff 1.5 --wrap=xyz")["pairs"],
        3
    );
}

#[test]
fn a_table_takes_its_cell_from_the_option() {
    let sandbox = Sandbox::with("a.csv", "x,y\n0.5,1\n9.75,1.5\n");
    assert_eq!(
        sandbox.json("pairs a.csv --cutoff 1 --cell 10,4")["pairs"],
        1
    );
    assert_eq!(
        sandbox.json("pairs a.csv --cutoff 1 --cell 10,4 --wrap=y")["pairs"],
        0
    );
    for (options, cause) in [
        ("--wrap", "give one with --cell"),
        ("--cell 10,4,4", "--cell has 3 lengths"),
        ("--cell 10,0", "above 0"),
        ("--cell 10,4 --wrap=z", "z cannot wrap"),
        ("--wrap=w", "some of x, y and z"),
        ("--cell 1e-6,1e-6", "periodic images"),
        ("--radius 1", "cannot be used with"),
    ] {
        sandbox.refuses(&format!("pairs a.csv --cutoff 1 {options}"), &[cause]);
    }
    sandbox.refuses("compare gas --wrap", &["worlds do not wrap"]);
}

#[test]
fn a_race_finds_the_same_wrapped_pairs_of_boxes_or_spheres() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("run gas --bodies 100 --steps 20 --record gas.csv");
    let input = "gas.csv --cutoff 3 --cell 12.5,12.5";
    for (race, pairs) in [("", "--boxes"), ("--spheres", "")] {
        let rows = sandbox.json(&format!("compare {input} {race} --threads 1"))["rows"].clone();
        let expected = &sandbox.json(&format!("pairs {input} {pairs}"))["pairs"];
        assert_eq!(rows.as_array().unwrap().len(), 8);
        assert!(
            rows.as_array()
                .unwrap()
                .iter()
                .all(|row| row["status"] == "ok" && row["pairs"] == *expected)
        );
    }
}

#[test]
fn far_from_the_origin_double_is_exact_and_single_warns() {
    let row = |k: u32| {
        format!(
            "{:.6},500000\n",
            500_000.0
                + f64::from(k / 2) * 3.0
                + f64::from(k % 2) * [0.995, 1.005][k as usize / 2 % 2]
        )
    };
    let sandbox = Sandbox::with(
        "far.csv",
        format!("x,y\n{}", (0..400).map(row).collect::<String>()),
    );
    assert_eq!(
        sandbox.json("pairs far.csv --cutoff 1 --double")["pairs"],
        100
    );
    assert_eq!(
        sandbox.succeeds("pairs far.csv --cutoff 1 --double").err,
        ""
    );
    assert_eq!(sandbox.json("pairs far.csv --cutoff 1")["pairs"], 200);
    assert!(
        sandbox
            .succeeds("pairs far.csv --cutoff 1")
            .err
            .contains("--double")
    );
}
