use marbles::SimdLevel;
use marbles::broad::Strategy;

use crate::sandbox::Sandbox;

const TRACE: &str = include_str!("cases/trace.toml");

#[track_caller]
fn assert_near(found: &[Vec<f32>], expected: &[Vec<f32>], tolerance: f32) {
    assert_eq!(found.len(), expected.len());
    for (a, b) in found.concat().iter().zip(expected.concat()) {
        assert!((a - b).abs() <= tolerance, "{found:?} is not {expected:?}");
    }
}

#[test]
fn a_ball_bounces_as_traced_by_hand() {
    let sandbox = Sandbox::with("trace.toml", TRACE);
    sandbox.succeeds("run trace.toml --steps 3 --record frames.csv --out end.csv");
    let expected = [
        vec![1.0, 0.432, 2.0],
        vec![2.0, 0.532, 1.0],
        vec![3.0, 0.532, 0.0],
    ];
    assert_near(&sandbox.table("frames.csv", "frame,y,vy"), &expected, 1e-5);
    assert!(
        sandbox
            .read("frames.csv")
            .starts_with("frame,x,y,radius,vx,vy")
    );
    assert_eq!(
        sandbox.table("end.csv", "y,vy"),
        sandbox.table("frames.csv", "y,vy")[2..]
    );
}

#[test]
fn a_dozen_balls_follow_an_independent_model() {
    let sandbox = Sandbox::with("dozen.toml", include_str!("cases/dozen.toml"));
    sandbox.write("expected.csv", include_str!("cases/dozen-after-20.csv"));
    sandbox.succeeds("run dozen.toml --steps 20 --out end.csv");
    let [found, expected] =
        ["end.csv", "expected.csv"].map(|name| sandbox.table(name, "x,y,radius,vx,vy"));
    assert_near(&found, &expected, 0.001);
}

#[test]
fn json_has_the_counts_and_the_times() {
    let result = Sandbox::with("trace.toml", TRACE)
        .json("run trace.toml --steps 1 --threads 3 --simd portable");
    for (key, value) in [
        ("bodies", 1),
        ("awake", 1),
        ("contacts", 1),
        ("steps", 1),
        ("threads", 3),
    ] {
        assert_eq!(result[key], value, "{key}");
    }
    assert_eq!(result["simd"], "portable");
    assert_eq!(result["hash"].as_str().unwrap().len(), 16);
    assert!(
        ["mean", "median", "p99", "max"]
            .iter()
            .all(|key| result["step_ms"][key].is_f64())
    );
    assert!(result["stage_ms"].as_object().unwrap().len() >= 3);
}

#[test]
fn a_small_world_is_printed_in_full_and_a_large_one_summed_up() {
    let sandbox = Sandbox::with("trace.toml", TRACE);
    assert!(
        sandbox
            .succeeds("run trace.toml --steps 1")
            .out
            .contains(" 0.432000 ")
    );
    let large = sandbox.succeeds("run gas --bodies 1k --steps 1").out;
    assert!(
        large.contains("bodies    1000") && large.lines().count() < 25,
        "{large}"
    );
}

#[test]
fn the_hash_depends_on_the_seed_and_not_on_the_machinery() {
    let sandbox = Sandbox::new();
    for solver in ["single-pass", "substep"] {
        let hash = |options: &str| {
            sandbox.json(&format!(
                "run gas --bodies 300 --steps 20 --solver {solver} {options}"
            ))["hash"]
                .clone()
        };
        let expected = hash("--threads 1");
        let strategies = Strategy::ALL
            .iter()
            .map(|strategy| format!("--broad-phase {strategy}"));
        for options in
            strategies.chain(SimdLevel::available().map(|level| format!("--simd {level}")))
        {
            assert_eq!(hash(&options), expected, "{options}");
        }
        assert_ne!(hash("--seed 2"), expected);
    }
}

#[test]
fn a_state_resumes_bit_for_bit_whatever_its_name() {
    let sandbox = Sandbox::new();
    for settings in ["--solver single-pass", "--solver substep --substeps 3"] {
        let start = format!("run pile --bodies 300 --dt 0.02 {settings}");
        let whole = sandbox.json(&format!("{start} --steps 90 --out whole.csv"));
        sandbox.succeeds(&format!("{start} --steps 40 --save half.toml"));
        sandbox.succeeds("run half.toml --steps 20 --save half.toml");
        let resumed = sandbox.json("run half.toml --steps 30 --out resumed.csv");
        assert_eq!(resumed["hash"], whole["hash"]);
        assert_eq!(
            (&resumed["steps"], &resumed["total_steps"]),
            (&30.into(), &90.into())
        );
        assert_eq!(sandbox.read("resumed.csv"), sandbox.read("whole.csv"));
    }
}

#[test]
fn a_damaged_state_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("run gas --bodies 50 --steps 2 --save state");
    let mut bytes = std::fs::read(sandbox.path("state")).unwrap();
    sandbox.write("cut", &bytes[..bytes.len() / 2]);
    sandbox.refuses("run cut", &["cut: ", "cut off"]);
    bytes[500] ^= 1;
    sandbox.write("flipped", bytes);
    sandbox.refuses("run flipped", &["flipped: ", "damaged"]);
}

#[test]
fn written_floats_read_back_exactly() {
    let sandbox = Sandbox::new();
    let first = sandbox.json("run gas --bodies 200 --steps 5 --solver single-pass --out first.csv");
    let second = sandbox.json("run first.csv --steps 0 --out second.csv");
    assert_eq!(sandbox.read("first.csv"), sandbox.read("second.csv"));
    assert_eq!(first["kinetic_energy"], second["kinetic_energy"]);
}

#[test]
fn options_override_a_scene_file() {
    let sandbox = Sandbox::with("trace.toml", TRACE);
    sandbox.succeeds("run trace.toml --steps 1 --dt 1/100 --gravity -100,0 --out end.csv");
    assert_near(
        &sandbox.table("end.csv", "x,y,vx,vy"),
        &[vec![-0.01, 0.57, -1.0, -3.0]],
        1e-6,
    );
    sandbox.succeeds("run trace.toml --steps 1 --correction 0.5 --slop 0.1 --out end.csv");
    assert_near(&sandbox.table("end.csv", "y"), &[vec![0.3]], 1e-6);
    let awake = |options| {
        sandbox.json(&format!(
            "run trace.toml --solver substep --dt 1/60 {options}"
        ))["awake"]
            .clone()
    };
    assert_eq!([awake(""), awake("--sleep off")], [0, 1]);
}

#[test]
fn a_bare_body_file_gets_a_container_and_says_so() {
    let sandbox = Sandbox::with("a.csv", "x,y,r,vx\n0,0,0.5,-9\n10,5,0.5,9\n");
    assert!(
        sandbox
            .succeeds("run a.csv --out end.csv")
            .err
            .contains("container")
    );
    for row in sandbox.table("end.csv", "x,y") {
        assert!(
            (-1.1..11.1).contains(&row[0]) && (row[1] + 1.0).abs() < 0.1,
            "{row:?}"
        );
    }
}

#[test]
fn a_budget_counts_the_slow_steps_and_blames_a_stage() {
    let sandbox = Sandbox::new();
    let run = "run gas --bodies 200 --steps 12 --budget-ms";
    let (tight, loose) = (
        sandbox.json(&format!("{run} 1e-9")),
        sandbox.json(&format!("{run} 1e9")),
    );
    assert_eq!(
        [
            &tight["budget"]["steps_over"],
            &loose["budget"]["steps_over"]
        ],
        [12, 0]
    );
    assert_eq!(tight["budget"]["confirmed_over"], 12);
    let stages = tight["budget"]["stage_ms"].as_object().unwrap();
    let blamed = stages[tight["budget"]["stage"].as_str().unwrap()].as_f64();
    assert!(stages.values().all(|ms| ms.as_f64() <= blamed));
    assert!(loose["budget"]["stage"].is_null());
    assert_eq!(tight["hash"], loose["hash"]);
    assert!(
        sandbox
            .succeeds(&format!("{run} 1e-9"))
            .out
            .contains("12 of 12 steps went over")
    );
}

#[test]
fn a_picture_is_a_png() {
    let sandbox = Sandbox::with("trace.toml", TRACE);
    sandbox.succeeds("run trace.toml --steps 1 --picture end.png");
    assert!(
        std::fs::read(sandbox.path("end.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn a_failed_run_leaves_earlier_files_as_they_were() {
    let sandbox = Sandbox::with("end.csv", "earlier");
    sandbox.write("frames.csv", "earlier");
    sandbox.refuses(
        "run pile --bodies 300 --pair-limit 5 --out end.csv --record frames.csv",
        &["pile, step ", "--pair-limit"],
    );
    sandbox.refuses(
        "run gas --bodies 9 --out end.csv --save absent/state",
        &["absent/state", "folder"],
    );
    assert_eq!(
        [sandbox.read("end.csv"), sandbox.read("frames.csv")],
        ["earlier"; 2]
    );
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn the_summary_says_what_was_refined_and_why() {
    let sandbox = Sandbox::with("grains.csv", "x,y,r\n0,0,0.001\n0,0.002,0.001\n");
    let summary = |arguments| sandbox.succeeds(arguments).out;
    assert!(
        summary("run grains.csv --steps 1")
            .contains("up to 2 bodies, in 1 steps; the most slices were 12, for body 0 (size)")
    );
    assert!(
        summary("run grains.csv --steps 1 --max-slices 4")
            .contains("max_slices was too low in 1 steps")
    );
    assert!(!summary("run grains.csv --steps 1 --dt 1e-3").contains("refined"));
}

#[test]
fn the_timeline_and_the_trace_agree_with_the_summary() {
    let sandbox = Sandbox::new();
    let result =
        sandbox.json("run hot-gas --bodies 200 --steps 30 --timeline steps.csv --trace trace.json");
    let table = sandbox.read("steps.csv");
    assert!(table.starts_with("step,ms,awake,pairs,contacts,impacts,order_ms,integrate_ms,"));
    let rows = sandbox.table("steps.csv", "step,ms,impacts,pairs");
    assert!(rows.iter().map(|row| row[0] as u32).eq(1..=30));
    let impacts: f32 = rows.iter().map(|row| row[2]).sum();
    assert!(impacts > 100.0 && result["impacts"] == impacts as u64);
    assert_eq!(result["pairs"], rows[29][3] as u64);
    let worst = &rows[result["worst_step"].as_u64().unwrap() as usize - 1];
    assert!(rows.iter().all(|row| row[1] <= worst[1]));

    let trace: serde_json::Value = serde_json::from_str(&sandbox.read("trace.json")).unwrap();
    let slices = trace["traceEvents"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|event| event["ph"] == "X");
    let (mut step, mut steps) = ([0.0; 2], 0);
    for slice in slices {
        let start = slice["ts"].as_f64().unwrap();
        let span = [start, start + slice["dur"].as_f64().unwrap()];
        if slice["name"] == "step" {
            assert!((span[0] - step[1]).abs() < 1e-6);
            (step, steps) = (span, steps + 1);
        }
        assert!(span[0] >= step[0] && span[1] <= step[1] + 1e-6, "{slice}");
    }
    assert_eq!(steps, 30);
    assert!(
        sandbox
            .read("trace.json")
            .contains(r#""name":"broad_phase""#)
    );
}

#[test]
fn a_trace_has_a_track_for_each_thread() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("run gas --bodies 30k --steps 30 --threads 2 --trace trace.json");
    let trace = sandbox.read("trace.json");
    for name in ["steps", "main thread", "worker 1", "worker 2"] {
        assert!(trace.contains(&format!(r#""name":"{name}""#)), "{name}");
    }
}

#[test]
fn a_run_of_no_steps_has_no_worst_step_and_a_whole_trace() {
    let sandbox = Sandbox::new();
    assert!(sandbox.json("run cradle --steps 0 --trace trace.json")["worst_step"].is_null());
    serde_json::from_str::<serde_json::Value>(&sandbox.read("trace.json")).unwrap();
    assert!(
        sandbox
            .succeeds("run cradle --steps 1")
            .out
            .contains("worst     step 1, at ")
    );
    sandbox.refuses(
        "run cradle --timeline a --trace a",
        &["--trace a would overwrite --timeline"],
    );
}

#[test]
fn contacts_are_written_with_their_forces_asleep_too() {
    let scene = "[floor]\n[[polygon]]\npoints = [[4, 0], [8, 0], [8, 2], [4, 2]]\nsolid = true\nradius = 0.25\n\
        [defaults]\nmass = 2\nrolling_resistance = 0.1\n\
        [[body]]\nposition = [0, 0.5]\nradius = 0.5\n[[body]]\nposition = [0, 1.5]\nradius = 0.5\n\
        [[body]]\nposition = [6, 1.5]\nradius = 0.5\ngroup = 4\n";
    let sandbox = Sandbox::with("stack.toml", scene);
    sandbox.succeeds("run stack.toml --steps 120 --contacts contacts.csv");
    assert!(
        sandbox
            .read("contacts.csv")
            .starts_with("i,j,shape,x,y,fx,fy\n0,1,-1,")
    );
    let expected = [
        [0.0, 1.0, -1.0, 1.0, -20.0],
        [0.0, -1.0, 0.0, 0.0, 40.0],
        [2.0, -1.0, 1.0, 2.25, 20.0],
    ];
    assert_near(
        &sandbox.table("contacts.csv", "i,j,shape,y,fy"),
        &expected.map(Vec::from),
        0.05,
    );
    sandbox.refuses("run stack.toml --contacts stack.toml", &["would overwrite"]);
}

#[test]
fn bodies_written_in_any_format_read_back_alike() {
    for scene in ["pile --bodies 60", "pile --bodies 60 --dimensions 3"] {
        let sandbox = Sandbox::new();
        let mut tables = Vec::new();
        for ending in ["csv", "XYZ", "dump"] {
            sandbox.succeeds(&format!(
                "run {scene} --steps 50 --out end.{ending} --record all.{ending} --every 20"
            ));
            sandbox.succeeds(&format!("run end.{ending} --steps 0 --out again.csv"));
            let columns = sandbox.read("again.csv").lines().next().unwrap().to_owned();
            let mut table = sandbox.table("again.csv", &columns);
            sandbox.succeeds(&format!(
                "run all.{ending} --frame 1 --steps 0 --out again.csv"
            ));
            table.extend(sandbox.table("again.csv", &columns));
            sandbox.refuses(&format!("run all.{ending} --frame 2"), &["it has 2"]);
            tables.push(table);
        }
        assert_eq!(tables[0].len(), 120);
        (1..3).for_each(|other| assert_near(&tables[other], &tables[0], 1e-5));
        let frames = sandbox.table("all.csv", "frame");
        assert_eq!([frames[0][0], frames[119][0]], [20.0, 40.0]);
        assert!(sandbox.read("all.dump").starts_with("ITEM: TIMESTEP\n20\n"));
    }
}

#[test]
fn a_recording_that_would_mislead_is_refused() {
    let sandbox = Sandbox::with("end.vtk", "mine");
    sandbox.refuses(
        "run pile --out end.vtk",
        &["cannot be written as .vtk", ".xyz"],
    );
    sandbox.refuses(
        "run pile --record all.xyz.gz",
        &["cannot be written as .gz"],
    );
    sandbox.refuses("run pile --record all.xyz --every 0", &["at least 1"]);
    sandbox.refuses(
        "run pile --record all.xyz --every 601",
        &["none of 600 steps"],
    );
    sandbox.refuses("run pile --every 2", &["--record"]);
    assert_eq!(sandbox.read("end.vtk"), "mine");
}
