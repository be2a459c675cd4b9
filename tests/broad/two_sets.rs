//! Pairs between a moving set and a resting one.

use marbles::SimdLevel;
use marbles::broad::{Pairs, Strategy, TiledSweep};

use crate::support::*;

fn check<const D: usize>(layout: Layout, len: usize, first_len: usize, oracle: Strategy) {
    let all = layout.generate::<D>(len, &mut Random(first_len as u64));
    let mut wanted = sorted_pairs(&mut *oracle.build(), &boxes(&all));
    wanted.retain(|&[i, _]| (i as usize) < first_len);
    let (first, second) = (boxes(&all[..first_len]), boxes(&all[first_len..]));
    for level in SimdLevel::available() {
        let mut pairs = Pairs::new();
        TiledSweep::with_simd(level)
            .find_pairs_between(first.view(), second.view(), &mut pairs)
            .unwrap();
        pairs.sort();
        assert_same(
            pairs.as_slice(),
            &wanted,
            &format!("{D}D {layout:?}, {first_len} of {len}, {level}"),
        );
    }
}

#[test]
fn exactly_the_pairs_with_a_box_of_the_first_set() {
    for layout in Layout::ALL {
        for first_len in [0, 3, 400, 1200] {
            check::<2>(layout, 1200, first_len, Strategy::BruteSimd);
            check::<3>(layout, 1200, first_len, Strategy::BruteSimd);
        }
    }
    on_threads(3, || {
        check::<2>(Layout::Cross, 50_000, 9000, Strategy::Grid)
    });
}

#[test]
fn pairs_within_the_second_set_cost_nothing() {
    let first = boxes(&[around([0.0, 0.0], 0.5), around([50.0, 0.0], 0.5)]);
    let heap = boxes(&vec![around([0.5, 0.5], 0.5); 100_000]);
    let mut pairs = Pairs::new();
    let stats = TiledSweep::new()
        .find_pairs_between(first.view(), heap.view(), &mut pairs)
        .unwrap();
    assert_eq!(pairs.len(), 100_000);
    assert!(stats.tests <= 200_000, "{} tests", stats.tests);
}
