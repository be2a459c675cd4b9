use crate::sandbox::Sandbox;

#[test]
fn every_listed_scene_runs() {
    let sandbox = Sandbox::new();
    let (list, text) = (sandbox.json("list"), sandbox.succeeds("list").out);
    let names = |key: &str| {
        Vec::from_iter(
            list[key]
                .as_array()
                .unwrap()
                .iter()
                .map(|entry| entry["name"].as_str().unwrap()),
        )
    };
    for name in [
        "brute",
        "brute-simd",
        "sweep-scalar",
        "sweep",
        "sweep-incremental",
        "grid",
        "bvh",
        "tiled-sweep",
    ] {
        assert!(
            names("strategies").contains(&name) && text.contains(&format!("\n  {name} ")),
            "{name}"
        );
    }
    assert!(names("scenes").len() >= 8);
    for name in names("scenes") {
        assert!(text.contains(&format!("\n  {name} ")), "{name}");
        assert_eq!(
            sandbox.json(&format!("run {name} --bodies 60 --steps 2"))["steps"],
            2
        );
    }
}

#[test]
fn an_option_that_does_not_apply_is_refused() {
    let sandbox = Sandbox::with("a.csv", "x,y,r\n0,0,1\n");
    sandbox.write("a.toml", "solver = 'single-pass'");
    sandbox.write("boxes.csv", "min_x,min_y,max_x,max_y\n0,0,1,1\n");
    for (command, option) in [
        ("run a.csv", "--bodies 5"),
        ("pairs a.toml", "--seed 5"),
        ("run gas", "--radius 1"),
        ("pairs uniform", "--columns x,y"),
        ("run a.toml", "--radius 1"),
        ("pairs boxes.csv", "--radius 1"),
        ("pairs a.csv", "--dimensions 3"),
        ("run a.toml", "--bounce-threshold 2"),
        ("run a.toml --solver substep", "--slop 0"),
    ] {
        sandbox.refuses(
            &format!("{command} {option}"),
            &[option.split(' ').next().unwrap(), " appl"],
        );
    }
}

#[test]
fn a_bad_value_is_refused() {
    let sandbox = Sandbox::new();
    for (options, phrase) in [
        ("--dt -1", "negative"),
        ("--dt nan", "finite"),
        ("--dt 1/0", "finite"),
        ("--steps -1", "whole number"),
        ("--steps 1.5", "whole number"),
        ("--threads 0", "from 1 to"),
        ("--threads 100000", "from 1 to"),
        ("--simd neon", "portable"),
        ("--solver rigid", "single-pass"),
        ("--broad-phase swep", "'sweep'"),
        ("--budget-ms 0", "above 0"),
        ("--gravity 3", "two numbers"),
        ("--substeps 0", "from 1 to"),
        ("--bodies 1e12", "too many"),
    ] {
        sandbox.refuses(&format!("run gas {options}"), &[phrase]);
    }
}

#[test]
fn an_unknown_input_gets_a_suggestion() {
    let sandbox = Sandbox::with("folder/a.csv", "");
    sandbox.refuses("run piel", &["did you mean pile?"]);
    sandbox.refuses("run qqq", &["marbles list"]);
    sandbox.refuses("pairs absent.csv", &["absent.csv: cannot be read"]);
    sandbox.refuses("pairs folder", &["a.csv: the file is empty"]);
}

#[test]
fn an_output_never_replaces_the_input_or_another_output() {
    let sandbox = Sandbox::with("a.csv", "x,y,r\n0,0,1\n");
    sandbox.refuses("pairs a.csv --out ./a.csv", &["would overwrite the input"]);
    sandbox.refuses("run a.csv --save a.csv", &["would overwrite the input"]);
    sandbox.refuses(
        "run a.csv --out b.csv --record ./b.csv",
        &["would overwrite --out"],
    );
    assert_eq!(sandbox.read("a.csv"), "x,y,r\n0,0,1\n");
}
