use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::made_up::{row, saved};

struct Folder(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, line: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_marbles"));
        let output = command
            .args(line.split(' '))
            .current_dir(&self.0)
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran {
            status: output.status.code().unwrap(),
            out,
            err,
        }
    }

    fn json(&self, line: &str) -> Value {
        let ran = self.run(&format!("{line} --json"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }

    fn write(&self, name: &str, text: impl ToString) {
        fs::write(self.0.path().join(name), text.to_string()).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

#[test]
fn compare_saves_what_it_prints_and_report_draws_it_again() {
    let folder = Folder::new();
    let printed = folder.json(
        "compare mixed --sizes 50,200 --strategies grid,sweep,grid --threads 1 --frames 6 --out a",
    );
    assert_eq!(
        printed,
        serde_json::from_str::<Value>(&folder.read("a/results.json")).unwrap()
    );
    assert!(
        printed["machine"]["compiler"]
            .as_str()
            .unwrap()
            .starts_with("rustc 1.")
    );
    let last = &printed["rows"][5];
    assert_eq!(
        (&last["input"], &last["strategy"], &last["status"]),
        (&"mixed".into(), &"grid (2)".into(), &"ok".into())
    );
    assert_eq!(
        (last["bodies"].as_u64(), last["threads"].as_u64()),
        (Some(200), Some(1))
    );
    assert_eq!(
        last["pairs"],
        folder.json("pairs mixed --bodies 200 --boxes")["pairs"]
    );
    assert!(last["ns_per_body"].is_f64() && last["timing"]["peak_bytes"].as_u64() > Some(200));

    assert_eq!(folder.run("report a/results.json --out b").status, 0);
    for name in [
        "index.html",
        "report.md",
        "results.csv",
        "results.json",
        "scaling.svg",
    ] {
        assert_eq!(
            folder.read(&format!("a/{name}")),
            folder.read(&format!("b/{name}"))
        );
    }
}

#[test]
fn compare_races_recordings_states_and_single_frames() {
    let folder = Folder::new();
    assert_eq!(
        folder
            .run("run gas --bodies 60 --steps 40 --record gas.csv --save gas.state")
            .status,
        0
    );
    folder.write(
        "boxes.csv",
        "min_x,min_y,min_z,max_x,max_y,max_z\n0,0,0,1,1,1\n1,1,1,2,2,3\n5,5,5,6,6,6\n",
    );
    let results = folder.json("compare gas.csv gas.state boxes.csv --strategies bvh --threads 1");
    let fact = |row: &Value| {
        ["/bodies", "/dimensions", "/timing/frames"]
            .map(|key| row.pointer(key).unwrap().as_u64().unwrap())
    };
    let facts: Vec<_> = results["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(fact)
        .collect();
    assert_eq!(facts, [[60, 2, 39], [60, 2, 1_200], [3, 3, 1_200]]);
    assert_eq!(results["rows"][2]["pairs"], 1);
}

#[test]
fn whole_steps_of_any_input_end_with_the_hash_that_run_gives() {
    let folder = Folder::new();
    folder.write(
        "own.toml",
        "dt = 0.01\n[floor]\n[[body]]\nposition = [0, 1]\nradius = 0.5\n",
    );
    folder.write("own.csv", "x,y,r\n0,1,0.5\n0.2,2,0.5\n");
    for input in ["own.toml", "own.csv", "pile --bodies 60"] {
        let line = format!(
            "compare {input} --whole-step --steps 40 --threads 1 --vary substeps=2,3 --vary gravity=[1,-9] --out a"
        );
        let rows = folder.json(&line)["rows"].clone();
        assert_eq!(rows.as_array().unwrap().len(), 2);
        assert_eq!(
            (&rows[1]["strategy"], &rows[1]["variant"]),
            (&"tiled-sweep".into(), &"substeps=3 gravity=[1,-9]".into())
        );
        assert_eq!(
            rows[1]["hash"],
            folder.json(&format!(
                "run {input} --steps 40 --substeps 3 --gravity 1,-9"
            ))["hash"]
        );
        assert!(rows[1]["step_ms"]["p99"].is_f64());
    }
    assert_eq!(folder.run("report a/results.json --out b").status, 0);
    assert_eq!(folder.read("a/index.html"), folder.read("b/index.html"));
    let rows = &folder.json(
        "compare cradle --whole-step --sizes 5 --steps 6 --threads 1 --vary broad-phase=grid,bvh",
    )["rows"];
    assert_eq!(
        (&rows[1]["strategy"], &rows[1]["variant"]),
        (&"bvh".into(), &"".into())
    );
}

#[test]
fn variations_multiply_and_name_their_inputs() {
    let line = "compare uniform --bodies 30 --density 1,4 --speed 0 --dimensions 2,3 --threads 1,2 --strategies grid --frames 6";
    let results = Folder::new().json(line);
    assert_eq!(results["rows"].as_array().unwrap().len(), 8);
    assert_eq!(results["rows"][7]["input"], "uniform density=4 speed=0");
}

#[test]
fn a_regression_gives_exit_status_1_and_spares_the_baseline() {
    let folder = Folder::new();
    let before = saved([row("a", 100, 10.0), row("b", 100, 10.0)]);
    folder.write("results.json", &before);
    folder.write(
        "now.json",
        saved([row("a", 100, 20.0), row("b", 100, 10.0)]),
    );
    let ran = folder.run("report now.json --baseline results.json --out .");
    assert!(
        ran.status == 1
            && ran
                .err
                .contains("a on uniform (100 bodies, 1 thread) takes 2.00×"),
        "{}",
        ran.err
    );
    assert_eq!(folder.read("results.json"), before.to_string());
    assert_eq!(
        folder.run("report results.json --baseline now.json").status,
        0
    );

    folder.write("other.json", saved([row("c", 100, 10.0)]));
    let ran = folder.run("report now.json --baseline other.json --out kept");
    assert!(
        ran.status == 2 && folder.read("kept/results.csv").contains("uniform"),
        "{}",
        ran.err
    );

    let noisy = crate::made_up::with(
        row("a", 100, 12.0),
        "/timing/rounds_ns_per_body",
        [8, 16].repeat(6),
    );
    folder.write("noisy.json", saved([noisy]));
    let ran = folder.run("report noisy.json --baseline results.json");
    assert!(
        ran.status == 3 && ran.err.contains("cannot tell"),
        "{}",
        ran.err
    );

    // No machine finds pairs in a millionth of a nanosecond a body, or takes a day over the yardstick.
    let mut impossible = row("grid", 100, 1e-6);
    impossible["timing"]["yardstick_ns"] = 1e14.into();
    folder.write("fast.json", saved([impossible]));
    let ran =
        folder.run("compare uniform --sizes 100 --strategies grid --frames 6 --baseline fast.json");
    assert!(
        ran.status == 1 && ran.err.contains("a regression"),
        "{}",
        ran.err
    );
}

#[test]
fn bad_input_is_refused_before_anything_is_written() {
    let folder = Folder::new();
    folder.write("cut.csv", "frame,x,y,r\n1,0,0,1\n2,0,oops,1\n");
    for (line, message) in [
        ("compare uniform --strategies swep", "did you mean sweep?"),
        ("compare uniform cut.csv", "line 3"),
        ("compare cut.csv --density 2", "--density does not apply"),
        ("compare uniform --scale 2", "--scale does not apply"),
        (
            "compare cut.csv --dimensions 3",
            "--dimensions does not apply",
        ),
        ("compare uniform --density 0", "the density is 0"),
        ("compare uniform --baseline cut.csv", "cut.csv: not results"),
        (
            "compare uniform --out cut.csv/report",
            "cannot be the report's folder",
        ),
        ("report absent.json", "absent.json"),
        ("compare gas --vary substeps=2,4", "--whole-step"),
        (
            "compare gas --whole-step --vary substeps",
            "such as substeps=2,4",
        ),
        ("compare gas --whole-step --vary frction=1", "unknown key"),
        (
            "compare gas --whole-step --strategies grid --vary broad_phase=bvh",
            "--strategies does not apply",
        ),
        ("compare gas --budget-ms 0", "milliseconds above 0"),
    ] {
        let ran = folder.run(line);
        assert!(
            ran.status == 2 && ran.err.contains(message),
            "{line}: {}",
            ran.err
        );
        assert_eq!((ran.out.as_str(), folder.files()), ("", 1), "{line}");
    }
}

#[cfg(profiler)]
#[test]
fn a_profile_with_no_samples_is_an_error_and_draws_nothing() {
    let folder = Folder::new();
    folder.write("old.svg", "old");
    for mode in ["", " --pairs"] {
        let ran = folder.run(&format!(
            "profile cradle --steps 0 --threads 1 --out old.svg{mode}"
        ));
        assert!(
            ran.status == 2 && ran.err.contains("caught no samples"),
            "{}",
            ran.err
        );
        assert_eq!(
            (folder.read("old.svg").as_str(), folder.files()),
            ("old", 1)
        );
    }
}

#[cfg(profiler)]
#[test]
fn a_profile_names_the_function_that_does_the_work() {
    let folder = Folder::new();
    let line = "profile uniform --pairs --broad-phase brute --bodies 6000 --steps 20 --out brute.svg --protobuf brute.pb";
    let hottest = &folder.json(line)["hottest"][0];
    assert!(
        hottest["function"]
            .as_str()
            .unwrap()
            .to_lowercase()
            .contains("brute"),
        "{hottest}"
    );
    assert!(folder.read("brute.svg").contains("brute") && folder.files() == 2);
}

#[cfg(profiler)]
#[test]
fn a_program_named_like_a_system_library_can_be_profiled() {
    let folder = Folder::new();
    // Another process copies it, since a file that this one had open for writing could not be run.
    let script = "mkdir libcollide-pthread-vdso; cd libcollide*; cp \"$0\" libc.so; \
                  ./libc.so profile uniform --pairs --broad-phase brute --bodies 6000 --steps 20";
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_marbles")])
        .current_dir(&folder.0)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(
        folder
            .read("libcollide-pthread-vdso/flamegraph.svg")
            .contains("test_all")
    );
}

#[cfg(profiler)]
#[test]
fn a_range_of_steps_is_profiled_and_two_saved_profiles_are_compared() {
    let folder = Folder::new();
    let profile = |strategy: &str| {
        let world = "gas --bodies 2000 --solver single-pass --threads 1";
        let result = folder.json(&format!("profile {world} --range 30..31 --broad-phase {strategy} --protobuf {strategy}.pb --timeline t.csv"));
        assert_eq!(
            (&result["steps"], &result["hash"]),
            (
                &2.into(),
                &folder.json(&format!("run {world} --steps 31"))["hash"]
            )
        );
        assert!(
            folder
                .read("t.csv")
                .lines()
                .nth(1)
                .unwrap()
                .starts_with("30,")
        );
        assert!(!folder.read("flamegraph.svg").contains("sampled::rewind"));
    };
    profile("brute");
    profile("sweep");
    let difference = folder.json("profile --diff brute.pb sweep.pb --out diff.svg");
    let most = &difference["changes"][0];
    assert!(
        most["function"].as_str().unwrap().contains("brute") && most["after"] == 0.0,
        "{most}"
    );
    assert!(
        difference["time_ratio"].is_f64()
            && folder
                .read("diff.svg")
                .contains("From brute.pb to sweep.pb")
    );

    let whole = fs::read(folder.0.path().join("brute.pb")).unwrap();
    fs::write(folder.0.path().join("cut.pb"), &whole[..whole.len() / 2]).unwrap();
    folder.write("empty.pb", "");
    for (line, message) in [
        ("profile --diff cut.pb sweep.pb", "cut.pb: it is damaged"),
        (
            "profile --diff brute.pb empty.pb",
            "empty.pb: it is damaged",
        ),
        (
            "profile --diff diff.svg sweep.pb",
            "diff.svg: it is damaged, or is not a profile",
        ),
        (
            "profile --diff brute.pb sweep.pb --out brute.pb",
            "would overwrite the input brute.pb",
        ),
        ("profile sweep.pb", "name an earlier one with --diff"),
        ("profile gas --range 0..5", "counted from 1"),
        ("profile gas --range 9..5", "a rising range"),
    ] {
        let ran = folder.run(line);
        assert!(
            ran.status == 2 && ran.err.contains(message),
            "{line}: {}",
            ran.err
        );
    }
}
