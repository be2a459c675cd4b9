//! Every strategy, on every back end, against the plain loop.

use marbles::broad::{Pairs, Strategy};

use crate::support::*;

fn check_layouts<const D: usize>() {
    let mut finders = finders::<D>(&Strategy::ALL[1..]);
    for seed in 0..6 {
        let mut random = Random(seed);
        for layout in Layout::ALL {
            let len = random.below([60, 600, 3000][seed as usize % 3]);
            assert_agree(
                &mut finders,
                Strategy::Brute,
                &layout.generate(len, &mut random),
                &format!("{layout:?}, seed {seed}"),
            );
        }
    }
}

#[test]
fn all_agree_with_brute_in_2d() {
    check_layouts::<2>();
}

#[test]
fn all_agree_with_brute_in_3d() {
    check_layouts::<3>();
}

/// Large enough for threads and for several blocks. `sweep`, which the tests above hold to the
/// plain loop, stands in for it.
fn check_threads<const D: usize>(layout: Layout) {
    let corners = layout.generate::<D>(40_000, &mut Random(3));
    let mut finders = finders(&[Strategy::TiledSweep]);
    for strategy in [Strategy::Sweep, Strategy::Grid, Strategy::Bvh] {
        finders.push((strategy.to_string(), strategy.build()));
    }
    let boxes = boxes(&corners);
    let wanted = on_threads(1, || sorted_pairs(&mut *Strategy::Sweep.build(), &boxes));
    for threads in [1, 3] {
        for (name, finder) in &mut finders {
            let found = on_threads(threads, || sorted_pairs(&mut **finder, &boxes));
            assert_same(
                &found,
                &wanted,
                &format!("{name}, {D}D {layout:?}, {threads} threads"),
            );
        }
    }
}

#[test]
fn large_inputs_agree_on_any_number_of_threads() {
    for layout in [Layout::Cross, Layout::FarClusters, Layout::Extremes] {
        check_threads::<2>(layout);
    }
    check_threads::<3>(Layout::Uniform);
    check_threads::<3>(Layout::Cross);
}

#[test]
fn brute_in_lanes_agrees_on_threads() {
    let corners = Layout::Uniform.generate::<2>(4000, &mut Random(4));
    on_threads(3, || {
        assert_agree(
            &mut finders(&[Strategy::BruteSimd]),
            Strategy::Brute,
            &corners,
            "3 threads",
        )
    });
}

#[test]
fn the_sweeps_count_the_same_candidates() {
    let boxes = boxes(&Layout::Uniform.generate::<2>(3000, &mut Random(5)));
    let counts: Vec<u64> = finders(&[Strategy::SweepScalar, Strategy::Sweep])
        .iter_mut()
        .map(|(_, finder)| {
            finder
                .find_pairs(boxes.view(), &mut Pairs::new())
                .unwrap()
                .tests
        })
        .collect();
    assert!(
        counts[0] > 3000 && counts.iter().all(|&count| count == counts[0]),
        "{counts:?}"
    );
}

#[test]
fn tiles_cover_each_box_once() {
    let corners = Layout::Cross.generate::<2>(5000, &mut Random(6));
    let mut finder = Strategy::TiledSweep.build();
    sorted_pairs(&mut *finder, &boxes(&corners));
    let tiles = finder.tiles();
    assert!((0..2).all(|axis| tiles.iter().any(|tile| tile.axis == axis)));
    for (min, _) in corners {
        let owners = tiles.iter().filter(|tile| {
            (0..2).all(|axis| (tile.min[axis]..tile.max[axis]).contains(&min[axis]))
        });
        assert_eq!(owners.count(), 1);
    }
}
