//! Sequences of frames: what a strategy remembers must never change its answer.

use marbles::broad::{Pairs, Strategy};

use crate::support::*;

/// Does one of the things that break a guess about the next frame, or none.
fn disturb<const D: usize>(corners: &mut Vec<Corners<D>>, layout: Layout, random: &mut Random) {
    let len = corners.len();
    match random.below(24) {
        0 => *corners = layout.generate(len, random),
        1 => corners.truncate(len - random.below(10)),
        2 => corners.extend(layout.generate(random.below(10), random)),
        3 => corners.rotate_left(1),
        4..=7 => {
            for _ in 0..random.pick(&[1, 3, 20, 60]) {
                corners.swap(random.below(len), random.below(len));
            }
        }
        8..=14 => {
            let start = random.below(len - 30);
            drift(&mut corners[start..start + 30], 1.5, start as u64);
        }
        15 => {
            let (grower, other) = (random.below(len), corners[random.below(len)]);
            for axis in 0..D {
                corners[grower].1[axis] = corners[grower].1[axis].max(other.1[axis]);
            }
        }
        _ => {}
    }
}

fn check_sequences<const D: usize>() {
    let remembering = [
        Strategy::SweepIncremental,
        Strategy::Bvh,
        Strategy::TiledSweep,
    ];
    for (seed, layout) in (0..).zip(Layout::ALL) {
        let (mut finders, mut random) = (finders::<D>(&remembering), Random(seed));
        let mut corners = layout.generate(500, &mut random);
        let pace = [0.05, 0.01, 0.0][seed as usize % 3];
        for frame in 0..60 {
            drift(&mut corners, pace, seed);
            if frame > 14 {
                disturb(&mut corners, layout, &mut random);
            }
            assert_agree(
                &mut finders,
                Strategy::Brute,
                &corners,
                &format!("{layout:?}, frame {frame}"),
            );
        }
    }
}

#[test]
fn moving_frames_agree_with_brute_in_2d() {
    check_sequences::<2>();
}

#[test]
fn moving_frames_agree_with_brute_in_3d() {
    check_sequences::<3>();
}

/// The flow starts, turns and stops, at speeds from those that rounding loses to those that overflow.
fn check_flows<const D: usize>() {
    for (seed, layout) in (0..).zip(Layout::ALL) {
        for speed in [1e-7, 0.3, 700.0, 3e37] {
            let (mut finders, mut random) = (finders::<D>(&[Strategy::TiledSweep]), Random(seed));
            let mut corners = layout.generate(300, &mut random);
            for frame in 0..40 {
                let pace = speed * [1.0, -0.7, 0.0, 1.0][frame / 10];
                flow(
                    &mut corners,
                    std::array::from_fn(|axis| pace * [1.0, -0.4, 0.1][axis]),
                );
                drift(&mut corners, 0.02, seed);
                if frame > 15 {
                    disturb(&mut corners, layout, &mut random);
                }
                let context = format!("{layout:?} at {speed}, frame {frame}");
                assert_agree(&mut finders, Strategy::Brute, &corners, &context);
            }
        }
    }
}

#[test]
fn flowing_frames_agree_with_brute() {
    check_flows::<2>();
    check_flows::<3>();
}

/// Enough boxes that the default reorders its records, with a few that swerve on each frame.
fn check_large_sequence<const D: usize>(len: usize, threads: usize) {
    let mut random = Random(7);
    let mut corners = Layout::Uniform.generate::<D>(len, &mut random);
    let (mut finder, mut pairs, mut listed_frames) =
        (Strategy::TiledSweep.build(), Pairs::new(), 0);
    for frame in 0..8 {
        drift(&mut corners, 0.04, 1);
        let start = [len - 10, random.below(len - 10)][frame % 2];
        drift(&mut corners[start..start + 10], 2.0, frame as u64);
        let boxes = boxes(&corners);
        let stats = on_threads(threads, || finder.find_pairs(boxes.view(), &mut pairs)).unwrap();
        listed_frames += usize::from(stats.phases().any(|(name, _)| name == "filter"));
        pairs.sort();
        assert_same(
            pairs.as_slice(),
            &sorted_pairs(&mut *Strategy::Grid.build(), &boxes),
            &format!("{D}D frame {frame}"),
        );
    }
    assert!(
        listed_frames >= 5,
        "only {listed_frames} frames used the list of neighbours"
    );
}

#[test]
fn large_moving_frames_agree() {
    check_large_sequence::<2>(140_001, 3);
    check_large_sequence::<3>(70_001, 1);
}

#[test]
fn the_pair_limit_holds_on_remembered_frames() {
    let boxes = boxes(&Layout::Uniform.generate::<2>(2000, &mut Random(8)));
    let wanted = sorted_pairs(&mut *Strategy::Brute.build(), &boxes);
    for (name, mut finder) in finders(&Strategy::ALL[3..]) {
        for _ in 0..3 {
            (0..5).for_each(|_| assert_same(&sorted_pairs(&mut *finder, &boxes), &wanted, &name));
            assert!(
                finder
                    .find_pairs(boxes.view(), &mut Pairs::with_limit(wanted.len() - 1))
                    .is_err(),
                "{name}"
            );
        }
    }
}
