use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use marbles::broad::{Boxes, Strategy};
use marbles::lab::scenes::{DT, Options, Scene};
use marbles::lab::{Contender, Engine, Error, Input, Race, Results, Status};
use marbles::{Body, Vec2, World};
use serde_json::Value;

use crate::tampered::tampered;

const BODIES: usize = 120;
const STEPS: usize = 45;

fn race(contenders: Vec<Contender>, vary: &[(&str, &[&str])]) -> Race {
    let mut race = Race::default();
    race.whole_step = true;
    race.inputs = vec![Scene::HotGas.into()];
    race.contenders = contenders;
    (race.sizes, race.threads, race.frames) = (vec![BODIES], vec![1], Some(STEPS));
    race.time_limit = Some(Duration::MAX);
    let owned = |&(key, values): &(&str, &[&str])| {
        (
            key.to_owned(),
            values.iter().map(|&value| value.to_owned()).collect(),
        )
    };
    race.vary = vary.iter().map(owned).collect();
    race
}

fn hash_after(steps: usize, dt: f32, change: impl FnOnce(&mut marbles::Settings)) -> String {
    let mut world = Scene::HotGas.world(&Options::new(BODIES)).unwrap();
    let mut settings = *world.settings();
    change(&mut settings);
    world.set_settings(settings).unwrap();
    (0..steps).for_each(|_| _ = world.step(dt).unwrap());
    format!("{:016x}", world.hash())
}

fn saved(results: &Results) -> Value {
    serde_json::from_str(&results.to_json()).unwrap()
}

#[test]
fn strategies_threads_and_lanes_end_with_the_hash_of_a_plain_run() {
    let mut race = race(
        vec![Strategy::Grid.into(), Strategy::Sweep.into()],
        &[("simd", &["scalar", "portable"])],
    );
    (race.threads, race.start) = (vec![1, 2], 5);
    let results = race.run().unwrap();
    assert_eq!(results.rows().len(), 8);
    for row in results.rows() {
        assert_eq!(row.hash, Some(hash_after(5 + STEPS, DT, |_| {})), "{row:?}");
        let ms = row.step_ms.unwrap();
        assert!(ms.median <= ms.p99 && ms.p99 <= ms.max && ms.mean <= ms.max);
    }
    assert_eq!(results.rows()[1].variant, "simd=portable");
    assert!(
        results
            .to_string()
            .contains("All rows end with the same hash.")
    );
    assert_eq!(
        Results::from_json(results.to_json().as_bytes()),
        Ok(results)
    );
}

#[test]
fn each_combination_of_settings_is_applied_and_shows_its_quality() {
    let vary: [(&str, &[&str]); 4] = [
        ("continuous", &["on", "false"]),
        ("gravity", &["[0, -3]", "[1.5,0]"]),
        ("dt", &["1/120"]),
        ("solver", &["substep"]),
    ];
    let results = race(vec![Strategy::Grid.into()], &vary).run().unwrap();
    let expected = [
        (true, [0.0, -3.0]),
        (true, [1.5, 0.0]),
        (false, [0.0, -3.0]),
        (false, [1.5, 0.0]),
    ];
    for (row, (continuous, gravity)) in results.rows().iter().zip(expected) {
        let change = |settings: &mut marbles::Settings| {
            (settings.continuous, settings.gravity) = (continuous, gravity.into())
        };
        assert_eq!(
            row.hash,
            Some(hash_after(STEPS, 1.0 / 120.0, change)),
            "{}",
            row.variant
        );
    }
    let text = results.to_string();
    assert!(
        text.contains("Quality beside time")
            && text.contains("dt=1/120 and solver=substep in every row")
    );
    assert!(
        text.contains("\n  continuous=false gravity=[0,-3] "),
        "{text}"
    );
}

#[test]
fn a_broad_phase_that_drops_pairs_is_wrong_with_or_without_rivals() {
    let forgetful = || tampered("forgetful", |call, _, pairs| pairs.retain(|_| call < 9));
    let honest = || tampered("honest", |_, _, _| {});
    for contenders in [
        vec![forgetful()],
        vec![forgetful(), honest()],
        vec![forgetful(), Strategy::Grid.into()],
    ] {
        let results = race(contenders, &[]).run().unwrap();
        let (wrong, others) = results.rows().split_first().unwrap();
        assert_eq!(
            (wrong.status, wrong.step_ms, &wrong.hash),
            (Status::Wrong, None, &None)
        );
        assert!(wrong.reason.as_ref().unwrap().contains("its hash is"));
        assert!(others.iter().all(|row| row.status == Status::Ok));
    }
}

/// Bodies fly straight on, through each other and through the walls.
struct Ghosts(Vec<Body>);

impl Engine for Ghosts {
    fn describe(&self) -> String {
        "version 0".to_owned()
    }

    fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.0
            .iter_mut()
            .for_each(|body| body.position += body.velocity * dt);
        Ok(())
    }

    fn read(&self, bodies: &mut [Body]) {
        bodies.copy_from_slice(&self.0);
    }
}

#[test]
fn another_engine_is_judged_by_its_quality_and_not_by_a_hash() {
    let bodies = |world: &World| world.bodies().map(|(_, body)| body).collect::<Vec<_>>();
    let contenders = vec![
        Strategy::Grid.into(),
        Contender::engine("ghosts", move |world, _| Ok(Ghosts(bodies(world)))),
        Contender::engine("picky", |_, _| {
            Err::<Ghosts, _>(Error::new("it takes no containers"))
        }),
        Contender::engine("broken", |world, _| {
            Ok(Ghosts(vec![
                Body::new(Vec2::new(f32::NAN, 0.0), 1.0);
                world.len()
            ]))
        }),
    ];
    let results = race(contenders, &[]).run().unwrap();
    let statuses: Vec<Status> = results.rows().iter().map(|row| row.status).collect();
    assert_eq!(
        statuses,
        [Status::Ok, Status::Ok, Status::Skipped, Status::Wrong]
    );
    let rows = &saved(&results)["rows"];
    assert_eq!(rows[0]["quality"]["escaped"], 0);
    assert!(rows[1]["quality"]["escaped"].as_u64() > Some(100) && rows[1]["hash"].is_null());
    let text = results.to_string();
    assert!(text.contains("ghosts is version 0.") && text.contains("it takes no containers"));
}

#[test]
fn the_timeline_has_the_counts_of_each_step() {
    let results = race(vec![Strategy::Grid.into()], &[]).run().unwrap();
    let mut world = Scene::HotGas.world(&Options::new(BODIES)).unwrap();
    let impacts: Vec<String> = (0..STEPS)
        .map(|_| world.step(DT).unwrap().impacts.to_string())
        .collect();
    let timeline = &saved(&results)["rows"][0]["timeline"];
    assert_eq!(
        timeline["counts"][3],
        serde_json::json!(["impacts", impacts[1..].join(" ")])
    );
    assert!(timeline["frames"].as_str().unwrap().starts_with("2 3 4"));
}

#[test]
fn a_floor_follows_from_the_counts_and_a_replay_repeats_them() {
    let results = saved(&race(vec![Strategy::Grid.into()], &[]).run().unwrap());
    let (row, floor) = (&results["rows"][0], &results["rows"][0]["floor"]);
    assert_eq!(row["replay"]["counts"], row["timeline"]["counts"]);
    assert_eq!(
        floor["stage_bytes"][1],
        serde_json::json!(["integrate", 72.0])
    );
    let stages = floor["stage_bytes"].as_array().unwrap().iter();
    let bytes: f64 = stages.map(|stage| stage[1].as_f64().unwrap()).sum();
    let [ns, rate] =
        [&row["floor_ns_per_body"], &floor["bytes_per_ns"]].map(|value| value.as_f64().unwrap());
    assert!((ns * rate / bytes - 1.0).abs() < 1e-6);
}

#[test]
fn a_race_that_is_stopped_keeps_no_half_finished_row() {
    let mut race = race(Vec::new(), &[]);
    let (stop, calls) = (Arc::clone(&race.stop), Arc::new(AtomicUsize::new(0)));
    let seen = Arc::clone(&calls);
    race.contenders = vec![tampered("a", move |_, _, _| {
        stop.store(seen.fetch_add(1, Relaxed) >= 7, Relaxed)
    })];
    let results = race.run().unwrap();
    assert!(results.interrupted() && results.rows().is_empty());
    assert_eq!(calls.load(Relaxed), 8);
}

#[test]
fn a_race_of_steps_that_cannot_be_run_says_why() {
    type Varied<'a> = &'a [(&'a str, &'a [&'a str])];
    let cases: [(Varied, &str); 9] = [
        (&[("substep", &["2"])], "did you mean `substeps`?"),
        (&[("substeps", &["2", "0"])], "cannot vary substeps=0"),
        (&[("substeps", &["2", "2"])], "listed twice"),
        (&[("substeps", &["2", ""])], "a value is missing"),
        (&[("sleep", &["on"]), ("sleep", &["off"])], "given twice"),
        (&[("sleep", &["maybe"])], "expected true or false"),
        (&[("simd", &["neon"])], "the levels are scalar, portable"),
        (&[("dt", &["1/0"])], "cannot vary dt=1/0"),
        (
            &[("pair_limit", &["3"])],
            "hot-gas with grid pair_limit=3: in step 1, it failed",
        ),
    ];
    for (vary, message) in cases {
        let error = race(vec![Strategy::Grid.into()], vary)
            .run()
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
    let mut boxes = race(vec![Strategy::Grid.into()], &[]);
    boxes.inputs = vec![Input::frames("boxes", vec![Boxes::<2>::new()])];
    assert!(
        boxes
            .run()
            .unwrap_err()
            .to_string()
            .contains("cannot be stepped")
    );
}
