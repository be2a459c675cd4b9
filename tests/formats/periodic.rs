//! Which sides wrap, and pairs that only the file's own numbers can decide.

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
    assert_eq!(pairs("--no-wrap"), "i,j\n");
    assert_eq!(pairs(""), pairs("--wrap"));
    assert_eq!(pairs("--wrap"), "i,j,sx,sz\n0,1,-1,0\n");
    assert_eq!(
        pairs("--wrap=xyz"),
        "i,j,sx,sy,sz\n0,1,-1,0,0\n0,2,0,0,-1\n"
    );
    assert_eq!(
        pairs("--wrap=xz --boxes"),
        "i,j,sx,sz\n0,1,-1,0\n0,2,0,-1\n1,2,1,-1\n"
    );
    assert_eq!(sandbox.succeeds("pairs a.dump --cutoff 1").err, "");
    sandbox.refuses(
        "pairs a.dump --cutoff 1 --wrap --no-wrap",
        &["cannot be used with"],
    );

    let race = "compare a.dump --cutoff 0.6 --strategies grid --threads 1 --frames 6";
    for (options, name, pairs) in [("", "a.dump wrapped", 1), ("--no-wrap", "a.dump", 0)] {
        let row = &sandbox.json(&format!("{race} {options}"))["rows"][0];
        assert_eq!(
            (&row["input"], &row["pairs"]),
            (&name.into(), &pairs.into())
        );
    }
    sandbox.refuses(&format!("{race} --scale 2"), &["--no-wrap"]);
}

fn data(bounds: &str, rows: &[&str]) -> String {
    let (count, rows) = (rows.len(), rows.join("\n"));
    format!("A title\n\n{count} atoms\n1 atom types\n{bounds}\n\nAtoms # atomic\n\n{rows}\n")
}

#[test]
fn a_file_that_cannot_say_is_asked_about_only_if_that_changes_the_answer() {
    let rows = ["1 1 0.5 5 5", "2 1 9 5 5.5", "3 1 1 5.5 5"];
    for text in [
        data("0 10 xlo xhi\n0 10 ylo yhi\n0 10 zlo zhi", &rows),
        frame("\n0 10\n0 10\n0 10", "id type x y z", &rows),
    ] {
        let sandbox = Sandbox::with("a", text);
        let printed = sandbox.succeeds("pairs a --cutoff 1");
        assert!(printed.out.starts_with("1 pairs") && printed.err.is_empty());
        sandbox.refuses(
            "pairs a --cutoff 1.7",
            &["2 pairs with --wrap, and 1 with --no-wrap"],
        );
        sandbox.refuses("compare a --cutoff 1.7", &["--wrap", "--no-wrap"]);
        assert_eq!(sandbox.json("pairs a --cutoff 1.7 --wrap")["pairs"], 2);
        assert_eq!(sandbox.json("pairs a --cutoff 1.7 --no-wrap")["pairs"], 1);
    }
}

#[test]
fn one_layer_of_a_crystal_wraps_in_z() {
    for (depth, z, pairs) in [
        ("-1 1 zlo zhi", 0.0, 2),
        ("0 2 zlo zhi", 0.0, 3),
        ("-1 1 zlo zhi", 0.5, 3),
        ("-1 1 zlo zhi\n0 0.1 0 xy xz yz", 0.0, 3),
    ] {
        let text = data(
            &format!("0 2 xlo xhi\n0 2 ylo yhi\n{depth}"),
            &[&format!("1 1 0 0 {z}")],
        );
        let result = Sandbox::with("a", text).json("pairs a --cutoff 2.1 --wrap");
        assert_eq!(result["pairs"], pairs, "{depth}, at {z}");
    }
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
    let result = sandbox.json("pairs a.dump --cutoff 1.5");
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
    for (race, pairs, searches) in [("", "--boxes", 8), ("--spheres", "", 9)] {
        let rows = sandbox.json(&format!("compare {input} {race} --threads 1"))["rows"].clone();
        let expected = &sandbox.json(&format!("pairs {input} {pairs}"))["pairs"];
        assert_eq!(rows.as_array().unwrap().len(), searches);
        assert!(
            rows.as_array()
                .unwrap()
                .iter()
                .all(|row| row["status"] == "ok" && row["pairs"] == *expected)
        );
    }
}

#[test]
fn pairs_are_decided_by_the_file_s_own_numbers_at_any_offset() {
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
    sandbox.write("far.toml", "bodies_file = 'far.csv'");
    let race = "compare far.csv --cutoff 1 --strategies grid --threads 1 --frames 6";
    for question in ["", "--spheres"] {
        assert_eq!(
            sandbox.json(&format!("{race} {question}"))["rows"][0]["pairs"],
            100
        );
    }
    for input in ["far.csv", "far.csv --boxes", "far.toml"] {
        let printed = sandbox.succeeds(&format!("pairs {input} --cutoff 1"));
        assert!(
            printed.out.starts_with("100 pairs") && printed.err.is_empty(),
            "{input}"
        );
    }
    sandbox.refuses(
        "run far.csv --radius 0.01",
        &["line 3", "500000.995", "count the positions from"],
    );

    for (x, pairs) in [("1001.00002", 0), ("1001", 1)] {
        let body = |x| format!("[[body]]\nposition = [{x}, 0]\nradius = 0.5\n");
        sandbox.write("two.toml", body("1000") + &body(x));
        sandbox.write("two.csv", format!("x,y,r\n1000,0,0.5\n{x},0,0.5\n"));
        for input in ["two.csv", "two.toml"] {
            assert_eq!(
                sandbox.json(&format!("pairs {input}"))["pairs"],
                pairs,
                "{input}, {x}"
            );
        }
    }
}
