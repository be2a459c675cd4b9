//! No output replaces what a command read, and a report keeps to itself.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::Sandbox;

const TABLE: &str = "x,y,z,r\n0,0,0,1\n1,1,1,1\n";
const RACE: &str = "--strategies grid --threads 1 --frames 6";

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| match path.is_dir() {
        true => contents(&path),
        false => [(path.clone(), fs::read(path).unwrap())].into(),
    };
    paths.flat_map(within).collect()
}

#[track_caller]
fn assert_refused_and_untouched(sandbox: &Sandbox, command: &str) {
    let before = contents(&sandbox.path(""));
    sandbox.refuses(command, &["would overwrite"]);
    assert!(contents(&sandbox.path("")) == before, "{command}");
}

#[test]
fn no_output_replaces_an_input_by_any_name() {
    let sandbox = Sandbox::with(
        "s.toml",
        "bodies_file = 'grains.csv'\n[[mesh]]\nfile = 'floor.obj'",
    );
    sandbox.write("folder.toml", "bodies_file = 'frames'");
    sandbox.write("floor.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    for name in ["grains.csv", "frames/0.csv", "frames/1.csv"] {
        sandbox.write(name, TABLE);
    }
    fs::hard_link(sandbox.path("grains.csv"), sandbox.path("hard.aabbs")).unwrap();
    let mut commands = vec![
        "pairs s.toml --out grains.csv",
        "pairs frames --out frames/1.csv",
        "pairs grains.csv --out hard.aabbs",
        "run s.toml --picture floor.obj",
        "run s.toml --save frames/../s.toml",
        "run folder.toml --record frames/1.csv",
        "export s.toml --out hard.aabbs",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("frames/1.csv", sandbox.path("link")).unwrap();
        commands.push("run frames --trace link");
    }
    if cfg!(profiler) {
        commands.extend([
            "profile s.toml --out grains.csv",
            "profile frames --pairs --protobuf frames/0.csv",
            "profile s.toml --out twice --timeline twice",
        ]);
    }
    commands
        .iter()
        .for_each(|command| assert_refused_and_untouched(&sandbox, command));
}

#[test]
fn a_report_replaces_only_an_earlier_one() {
    let names = [
        "index.html",
        "report.md",
        "results.csv",
        "results.json",
        "scaling.svg",
    ];
    for name in names {
        let sandbox = Sandbox::with(name, "# Mine\n");
        assert_refused_and_untouched(
            &sandbox,
            &format!("compare packed --sizes 9 {RACE} --out ."),
        );
    }
    let sandbox = Sandbox::with("results.csv", TABLE);
    assert_refused_and_untouched(&sandbox, "compare results.csv --out .");

    sandbox.succeeds(&format!("compare packed --sizes 9,16 {RACE} --out packed"));
    assert_eq!(contents(&sandbox.path("packed")).len(), names.len());
    sandbox.succeeds(&format!("compare packed --sizes 25 {RACE} --out packed"));
    assert!(sandbox.read("packed/results.csv").contains(",25,"));
    assert!(!sandbox.path("packed/scaling.svg").exists());

    sandbox.write("copy.json", sandbox.read("packed/results.json") + "\n");
    let before = contents(&sandbox.path(""));
    sandbox.succeeds("report copy.json --baseline packed/results.json --out packed");
    assert!(contents(&sandbox.path("")) == before);
}

#[test]
fn a_report_names_its_files_and_none_of_their_folders() {
    let sandbox = Sandbox::with("secret/a/run.csv", TABLE);
    sandbox.write("secret/b/run.csv", TABLE);
    sandbox.write("secret/s.toml", "bodies_file = 'a/run.csv'");
    let inputs = [
        "secret/a/run.csv",
        "secret/b/run.csv",
        "secret/s.toml",
        "secret/a/",
    ];
    let mut command = sandbox.command(&format!("compare {RACE} --out out"));
    assert!(
        command
            .args(inputs.map(|input| sandbox.path(input)))
            .output()
            .unwrap()
            .status
            .success()
    );
    if cfg!(profiler) {
        sandbox.succeeds("profile secret/a/run.csv --pairs --out out/flame.svg");
    }
    for (path, bytes) in contents(&sandbox.path("out")) {
        let text = String::from_utf8(bytes).unwrap();
        assert!(
            text.contains("run.csv") && !text.contains("secret"),
            "{path:?}"
        );
    }
    let table = sandbox.read("out/results.csv");
    let names = table
        .lines()
        .skip(1)
        .map(|row| row.split(',').next().unwrap());
    assert_eq!(
        Vec::from_iter(names),
        ["run.csv", "run.csv (2)", "s.toml", "a"]
    );

    // So 0.2.0 named them.
    sandbox.write(
        "old.json",
        sandbox
            .read("out/results.json")
            .replace("\"s.toml", "\"/secret/s.toml"),
    );
    let printed = sandbox.succeeds("report out/results.json --baseline old.json");
    assert!(printed.err.contains("in 4 rows"), "{}", printed.err);
}

#[test]
fn a_file_with_a_built_in_name_must_be_told_from_it() {
    let sandbox = Sandbox::with("pile", TABLE);
    sandbox.write("dense/0.csv", TABLE);
    sandbox.refuses("pairs pile", &["scene:pile", "./pile"]);
    sandbox.refuses("compare dense", &["scene:dense", "./dense"]);
    assert_eq!(sandbox.json("pairs ./pile")["bodies"], 2);
    assert_eq!(sandbox.json("pairs scene:pile --bodies 7")["bodies"], 7);
}

#[test]
fn a_state_keeps_its_dt_though_no_step_was_taken() {
    let sandbox = Sandbox::with(
        "a.toml",
        "dt = 0.0078125\n[[body]]\nposition = [0, 0]\nradius = 1",
    );
    assert_eq!(
        sandbox.succeeds("run a.toml --steps 0 --save state").err,
        ""
    );
    assert_eq!(sandbox.json("run state --steps 1")["dt"], 0.0078125);
}
