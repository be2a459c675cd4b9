use std::process::{Command, Output};

use marbles::gpu::Gpu;
use serde_json::Value;

fn marbles(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_marbles"));
    command.args(arguments.split(' '));
    command
}

fn text(arguments: &str) -> String {
    let Output {
        status,
        stdout,
        stderr,
    } = marbles(arguments).output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&text(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn pairs_and_worlds_are_those_of_the_default() {
    for (command, key) in [
        ("pairs mixed --bodies 5k --dimensions 3", "pairs"),
        ("run pile --bodies 300 --steps 40", "hash"),
    ] {
        let expected = &json(command)[key];
        assert!(!expected.is_null());
        assert_eq!(
            &json(&format!("{command} --broad-phase gpu"))[key],
            expected
        );
    }
}

#[test]
fn every_report_names_the_adapter_and_marks_software() {
    let gpu = Gpu::open().unwrap();
    let report = json("crossover --sizes 100,2k --dimensions 3");
    assert_eq!(
        (&report["adapter"], &report["software"]),
        (&gpu.to_string().into(), &gpu.is_software().into())
    );
    for job in [0, 1].map(|job| &report["jobs"][job]) {
        let row = &job["rows"][1];
        assert_eq!(
            (&row["bodies"], &row["agrees"]),
            (&2_000.into(), &true.into())
        );
        assert!(row["read_back_ms"].as_f64() > row["resident_ms"].as_f64());
    }
    let table = text("crossover --sizes 100,10M --time-limit 1");
    assert!(table.contains("10,000,000 bodies would pass the time limit"));
    assert_eq!(table.contains("the GPU"), !gpu.is_software());

    let folder = tempfile::tempdir().unwrap();
    let race = text(&format!(
        "compare uniform --sizes 200 --frames 6 --strategies gpu,grid --out {}",
        folder.path().display()
    ));
    let page = std::fs::read_to_string(folder.path().join("index.html")).unwrap();
    for report in [race, page] {
        assert_eq!(report.contains("a software adapter"), gpu.is_software());
    }
}

#[test]
fn without_an_adapter_the_error_says_so() {
    for command in [
        "pairs uniform --broad-phase gpu",
        "run pile --broad-phase gpu",
        "compare --strategies gpu",
        "crossover",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let output = marbles(command)
            .current_dir(&folder)
            .env("WGPU_BACKEND", "webgpu")
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("no GPU adapter was found"));
    }
}
