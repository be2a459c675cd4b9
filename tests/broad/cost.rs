//! Counted work: the default must not go quadratic, however the boxes lie.

use marbles::broad::{Boxes, Pairs, Strategy};

use crate::support::*;

/// The candidates examined for each box or pair, in a first search. In 3D most are tested in
/// pencils, which take about twice as many as a sweep, in less time.
fn candidates<const D: usize>(boxes: &Boxes<D>) -> f64 {
    let mut pairs = Pairs::new();
    let stats = Strategy::default()
        .build()
        .find_pairs(boxes.view(), &mut pairs)
        .unwrap();
    stats.tests as f64 / (boxes.len() + pairs.len()) as f64
}

#[test]
fn awkward_layouts_have_few_candidates() {
    for layout in Layout::ALL {
        let flat = candidates(&boxes::<2>(&layout.generate(30_000, &mut Random(1))));
        let solid = candidates(&boxes::<3>(&layout.generate(30_000, &mut Random(1))));
        assert!(
            flat < 12.0 && solid < 55.0,
            "{layout:?}: {flat:.1} in 2D, {solid:.1} in 3D"
        );
    }
}

#[cfg(feature = "lab")]
#[test]
fn hostile_scenes_have_few_candidates() {
    use marbles::lab::scenes::{Options, Scene};

    fn of<const D: usize>(scene: Scene, bodies: usize) -> f64 {
        let mut boxes = Boxes::<D>::new();
        scene.swarm(&Options::new(bodies)).unwrap().fill(&mut boxes);
        candidates(&boxes)
    }
    for &scene in Scene::STANDARD.iter().chain(Scene::HOSTILE) {
        for bodies in [2000, 100_000] {
            let (flat, solid) = (of::<2>(scene, bodies), of::<3>(scene, bodies));
            assert!(
                flat < 10.0 && solid < 25.0,
                "{bodies} of {scene}: {flat:.1} in 2D, {solid:.1} in 3D"
            );
        }
    }
}

#[test]
fn calm_frames_are_rarely_searched_and_wild_ones_rarely_listed() {
    let frames_with = |phase: &str, next: &mut dyn FnMut(&mut Vec<Corners<2>>, u64)| {
        let mut corners = Layout::Uniform.generate(5000, &mut Random(2));
        let mut finder = Strategy::default().build();
        let has_phase = |&frame: &u64| {
            next(&mut corners, frame);
            let stats = finder
                .find_pairs(boxes(&corners).view(), &mut Pairs::new())
                .unwrap();
            stats.phases().any(|(name, _)| name == phase)
        };
        (0..100).filter(has_phase).count()
    };
    assert!(
        (1..20).contains(&frames_with("sweep", &mut |corners, _| drift(
            corners, 0.05, 1
        )))
    );
    assert_eq!(
        frames_with("widen", &mut |corners, frame| drift(corners, 3.0, frame)),
        0
    );
    let flowing = frames_with("sweep", &mut |corners, frame| {
        drift(corners, 0.05, 1);
        flow(corners, [30.0, -0.5 * frame as f32]);
    });
    assert!((1..20).contains(&flowing), "{flowing}");
    // Calm on the whole, but with too many surprises for a list to last.
    let surprises = frames_with("widen", &mut |corners, frame| {
        drift(&mut corners[frame as usize * 40..][..200], 3.0, frame)
    });
    assert!((1..10).contains(&surprises), "{surprises}");
}
