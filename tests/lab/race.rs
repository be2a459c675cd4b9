use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use marbles::broad::{Boxes, BoxesRef, BroadPhase, Error, Pairs, Stats, Strategy};
use marbles::lab::scenes::{DT, Options, Scene};
use marbles::lab::{Contender, Input, Race, Results, Status};

use crate::tampered::tampered;

fn race(input: impl Into<Input>, bodies: usize, contenders: Vec<Contender>) -> Race {
    let mut race = Race::default();
    race.inputs = vec![input.into()];
    race.contenders = contenders;
    race.sizes = vec![bodies];
    race.threads = vec![1];
    race.frames = Some(12);
    race.time_limit = Some(Duration::MAX);
    race
}

/// Twenty frames of a row of beads, in which each touches the next.
fn beads(count: u16) -> Input {
    let mut frame = Boxes::new();
    frame
        .set_circles((0..count).map(|bead| ([f32::from(bead), 0.0], 0.6)), 0.0)
        .unwrap();
    Input::frames("beads", vec![frame; 20])
}

/// Each is wrong about one pair of one frame, but only at the full size, which no forecast tries.
fn faulty(count: usize) -> Vec<Contender> {
    let once = move |name, fault: fn(&mut Pairs)| {
        tampered(name, move |call, boxes, pairs| {
            if call == 7 && boxes.len() == count {
                fault(pairs);
            }
        })
    };
    vec![
        once("dropped the pair (3, 4)", |pairs| {
            pairs.retain(|pair| pair != [3, 4])
        }),
        once("invented the pair (2, 9)", |pairs| {
            pairs.push(2, 9).unwrap()
        }),
        once("repeated the pair (5, 6)", |pairs| {
            pairs.push(5, 6).unwrap()
        }),
        once("invented the pair (0, 4000000000)", |pairs| {
            pairs.push(0, 4_000_000_000).unwrap()
        }),
        once("invented the pair (7, 7)", |pairs| {
            pairs.push(7, 7).unwrap()
        }),
        once("repeated the pair (1, 2)", |pairs| {
            pairs.retain(|pair| pair != [3, 4]);
            pairs.push(1, 2).unwrap();
        }),
        once("panicked: on purpose", |_| panic!("on purpose")),
    ]
}

#[test]
fn one_wrong_pair_in_one_frame_is_named_and_shows_no_time() {
    for (count, reference) in [(50, "brute"), (30_000, "bvh")] {
        let mut contenders = faulty(count.into());
        contenders.push(Strategy::Sweep.into());
        let results = race(beads(count), 1, contenders).run().unwrap();
        let (right, wrong) = results.rows().split_last().unwrap();
        assert_eq!(right.timing.as_ref().unwrap().checked_against, reference);
        for row in wrong {
            assert_eq!(row.status, Status::Wrong);
            assert_eq!(row.reason, Some(format!("in frame 7, it {}", row.strategy)));
            assert_eq!((row.ns_per_body, &row.timing), (None, &None));
        }
        for report in [
            results.to_string(),
            results.html(),
            results.markdown(),
            results.csv(),
        ] {
            assert!(report.contains("in frame 7, it dropped the pair (3, 4)"));
        }
    }
}

#[test]
fn no_strategy_is_its_own_reference() {
    let results = race(beads(30_000), 1, vec![Strategy::Bvh.into()])
        .run()
        .unwrap();
    assert_eq!(
        results.rows()[0].timing.as_ref().unwrap().checked_against,
        "grid"
    );
}

#[test]
fn a_strategy_that_leaves_the_buffer_alone_does_not_inherit_an_answer() {
    struct Idle;
    impl BroadPhase<2> for Idle {
        fn find_pairs(&mut self, _: BoxesRef<'_, 2>, _: &mut Pairs) -> Result<Stats, Error> {
            Ok(Stats::default())
        }
    }
    let results = race(beads(20), 1, vec![Contender::new("idle", || Idle)])
        .run()
        .unwrap();
    assert!(
        results.rows()[0]
            .reason
            .as_ref()
            .unwrap()
            .contains("did not clear")
    );
}

#[test]
fn everyone_gets_the_same_frames_in_order_and_in_turns() {
    let log = Arc::new(Mutex::new(Vec::new()));
    let spy = |name: &'static str| {
        let log = Arc::clone(&log);
        tampered(name, move |_, boxes, _| {
            log.lock().unwrap().push((name, boxes.min(0).to_vec()))
        })
    };
    let mut race = race(Scene::Uniform, 40, vec![spy("a"), spy("b")]);
    race.frames = None;
    let results = race.run().unwrap();
    let timing = results.rows()[0].timing.as_ref().unwrap();
    assert!(timing.frames >= 1_000 && timing.p99_ns_per_body.is_some());

    let log = log.lock().unwrap();
    let seen = |name| {
        log.iter()
            .filter(move |call| call.0 == name)
            .map(|call| &call.1)
    };
    assert!(seen("a").eq(seen("b")));
    let mut swarm = Scene::Uniform.swarm::<2>(&Options::new(40)).unwrap();
    let mut boxes = Boxes::new();
    for frame in seen("a").take(1 + timing.frames) {
        swarm.fill(&mut boxes);
        assert_eq!(frame, boxes.min(0));
        swarm.advance();
    }
    assert!(log.windows(2).filter(|two| two[0].0 != two[1].0).count() >= 12);
}

#[test]
fn every_strategy_is_right_on_every_scene() {
    let mut race = race(Scene::Gas, 150, Race::default().contenders);
    race.inputs = Scene::ALL.iter().map(|&scene| scene.into()).collect();
    race.dimensions = vec![2, 3];
    race.threads = vec![1, 2];
    let results = race.run().unwrap();
    let studies: usize = Scene::ALL
        .iter()
        .map(|scene| if scene.is_world() { 1 } else { 2 })
        .sum();
    assert_eq!(results.rows().len(), studies * 2 * Strategy::ALL.len());
    assert!(results.rows().iter().all(|row| row.status == Status::Ok));
    assert_eq!(
        Results::from_json(results.to_json().as_bytes()),
        Ok(results)
    );
}

#[test]
fn a_slow_or_flat_strategy_is_skipped_with_the_reason() {
    let largest = Arc::new(Mutex::new(0));
    let seen = Arc::clone(&largest);
    let spy = tampered("flat", move |_, boxes, _| {
        *seen.lock().unwrap() = boxes.len()
    });
    let mut race = race(Scene::Uniform, 8_000, vec![spy]);
    race.dimensions = vec![2, 3];
    race.time_limit = Some(Duration::ZERO);
    let results = race.run().unwrap();
    let reasons: Vec<&str> = results
        .rows()
        .iter()
        .flat_map(|row| row.reason.as_deref())
        .collect();
    assert!(reasons[0].contains("judged from 500 bodies"), "{reasons:?}");
    assert_eq!(reasons[1], "it has no 3D version");
    assert_eq!(*largest.lock().unwrap(), 500);
    assert!(
        results
            .rows()
            .iter()
            .all(|row| row.status == Status::Skipped && row.ns_per_body.is_none())
    );
}

#[test]
fn a_stop_keeps_the_finished_rows() {
    let mut race = race(Scene::Uniform, 1, Vec::new());
    let stop = Arc::clone(&race.stop);
    let stopper = tampered("a", move |call, boxes, _| {
        stop.store(boxes.len() == 20 && call == 5, Relaxed)
    });
    race.contenders = vec![stopper];
    race.sizes = vec![10, 20, 30];
    let results = race.run().unwrap();
    assert!(results.interrupted() && results.html().contains("interrupted"));
    assert_eq!(
        results
            .rows()
            .iter()
            .map(|row| row.bodies)
            .collect::<Vec<_>>(),
        [10]
    );
}

#[test]
fn a_world_is_stepped_up_to_the_start() {
    let mut world = Scene::Pile.world(&Options::new(100)).unwrap();
    let mut race = race(
        Input::world("pile", &world, DT),
        1,
        vec![Strategy::Grid.into()],
    );
    race.start = 150;
    for _ in 0..race.start {
        world.step(DT).unwrap();
    }
    let (mut boxes, mut pairs) = (Boxes::<2>::new(), Pairs::new());
    let bodies: Vec<_> = world
        .bodies()
        .map(|(_, body)| (body.position.into(), body.radius))
        .collect();
    boxes.set_circles(bodies, 0.0).unwrap();
    Strategy::Brute
        .build()
        .find_pairs(boxes.view(), &mut pairs)
        .unwrap();
    assert!(pairs.len() > 50);
    assert_eq!(race.run().unwrap().rows()[0].pairs, pairs.len() as u64);
}

#[test]
fn a_scaled_input_keeps_its_density() {
    let mut frame = Boxes::<2>::new();
    Scene::Uniform
        .swarm(&Options::new(2_000))
        .unwrap()
        .fill(&mut frame);
    let mut race = race(
        Input::frames("own", vec![frame]),
        1,
        vec![Strategy::Grid.into()],
    );
    race.scales = vec![6.0, 1.0, 0.25, 1.0001];
    let results = race.run().unwrap();
    assert_eq!(
        results
            .rows()
            .iter()
            .map(|row| row.bodies)
            .collect::<Vec<_>>(),
        [500, 2_000, 12_000]
    );
    for row in results.rows() {
        assert!(
            (0.6..0.85).contains(&(row.pairs as f64 / row.bodies as f64)),
            "{row:?}"
        );
    }
}

#[test]
fn a_race_that_cannot_be_run_says_why() {
    type Spoil = fn(&mut Race);
    let cases: [(Spoil, &str); 8] = [
        (|race| race.sizes = vec![0], "a size must be from 1"),
        (|race| race.dimensions = vec![4], "from 2 to 3, not 4"),
        (|race| race.frames = Some(2), "the frames must be from 6"),
        (|race| race.contenders.clear(), "at least one strategy"),
        (
            |race| race.inputs.push(Scene::Packed.into()),
            "`packed` is entered twice",
        ),
        (
            |race| race.pair_limit = 3,
            "packed, frame 0: more pairs than the pair limit",
        ),
        (
            |race| race.inputs = vec![beads(0)],
            "beads: there are no bodies",
        ),
        (
            |race| (race.inputs, race.start) = (vec![beads(3)], 20),
            "cannot start at frame 20",
        ),
    ];
    for (spoil, message) in cases {
        let mut race = race(Scene::Packed, 50, vec![Strategy::Grid.into()]);
        spoil(&mut race);
        let error = race.run().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_recording_that_fills_up_gets_its_range_and_its_facts() {
    let frame = |number: u16| {
        let mut frame = Boxes::<2>::new();
        let bead = |bead: u16| ([f32::from(bead), 0.15 * f32::from(number)], 0.6);
        frame.set_circles((0..10 * number).map(bead), 0.0).unwrap();
        frame
    };
    let mut race = race(
        Input::frames("pour", (0..=20).map(frame).collect()),
        1,
        vec![Strategy::Bvh.into()],
    );
    race.frames = None;
    let results = race.run().unwrap();
    let text = results.to_string();
    for words in [
        "a frame for 10 to 200 bodies, 1 thread.",
        "The bodies move 0.25 radii a frame, have 0.99 pairs a body and are all of one size.",
        "served bvh in 0% of the frames",
    ] {
        assert!(text.contains(words), "{text}");
    }
    assert!(results.html().contains("Shown: 200 bodies at frame 20."));
}

#[test]
fn a_strategy_that_keeps_its_work_says_how_often_that_served() {
    let served = |scene: Scene, strategy: Strategy| {
        let results = race(scene, 2_000, vec![strategy.into()]).run().unwrap();
        let saved: serde_json::Value = serde_json::from_str(&results.to_json()).unwrap();
        saved["rows"][0]["timing"]["reused_share"].as_f64()
    };
    for strategy in [
        Strategy::TiledSweep,
        Strategy::Bvh,
        Strategy::SweepIncremental,
    ] {
        assert!(served(Scene::Corridor, strategy) > Some(0.5), "{strategy}");
        assert!(
            served(Scene::Teleport, strategy).unwrap() < 0.1,
            "{strategy}"
        );
    }
    assert_eq!(served(Scene::Corridor, Strategy::Grid), None);
}

#[test]
fn a_pair_of_spheres_that_is_dropped_is_named() {
    let forgetful = tampered("forgetful", |_, _, pairs| {
        pairs.retain(|pair| pair != [0, 1])
    });
    let mut race = race(Scene::Packed, 50, vec![forgetful, Strategy::Grid.into()]);
    race.spheres = true;
    let results = race.run().unwrap();
    assert_eq!(
        results.rows()[0].reason.as_deref(),
        Some("in frame 0, it dropped the pair (0, 1) with the shift [0, 0]")
    );
    assert_eq!(
        (results.rows()[1].status, &*results.rows()[1].input),
        (Status::Ok, "packed as spheres")
    );
}
