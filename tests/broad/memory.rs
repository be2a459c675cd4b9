//! Working memory.

use marbles::broad::{Pairs, Strategy};

use crate::counting::{Meter, Usage};
use crate::support::*;

fn bytes_per_box<const D: usize>(layout: Layout) -> usize {
    const LEN: usize = 400_000;
    let mut corners = layout.generate::<D>(LEN, &mut Random(1));
    let (mut boxes, mut pairs) = (boxes(&corners), Pairs::new());
    Strategy::default()
        .build()
        .find_pairs(boxes.view(), &mut pairs)
        .unwrap();
    let usage = Meter::new(2).usage(|| {
        let mut finder = Strategy::default().build();
        for _ in 0..4 {
            drift(&mut corners, 0.04, 1);
            boxes.set_boxes(corners.iter().copied(), 0.0).unwrap();
            finder.find_pairs(boxes.view(), &mut pairs).unwrap();
        }
    });
    usage.peak / LEN
}

#[test]
fn the_default_works_in_under_100_bytes_a_box() {
    let bytes = [
        bytes_per_box::<2>(Layout::Uniform),
        bytes_per_box::<2>(Layout::Cross),
        bytes_per_box::<3>(Layout::Uniform),
    ];
    assert!(
        bytes.iter().all(|bytes| (20..100).contains(bytes)),
        "{bytes:?}"
    );
}

#[test]
fn steady_frames_allocate_nothing() {
    for (threads, len, strategies) in [(1, 1500, Strategy::ALL), (2, 40_000, &Strategy::ALL[3..])] {
        for &strategy in strategies {
            let mut corners = Layout::Uniform.generate::<2>(len, &mut Random(2));
            let (mut finder, mut boxes, mut pairs) =
                (strategy.build(), boxes(&corners), Pairs::new());
            let mut play = |frames: std::ops::Range<u64>| {
                for frame in frames {
                    // Wild at first, so that whatever calm frames need is first used after the warm-up.
                    drift(
                        &mut corners,
                        if frame < 12 { 1.0 } else { 0.04 },
                        frame.min(12),
                    );
                    boxes.set_boxes(corners.iter().copied(), 0.0).unwrap();
                    finder.find_pairs(boxes.view(), &mut pairs).unwrap();
                }
            };
            let meter = Meter::new(threads);
            meter.usage(|| play(0..10));
            let allocations = meter.usage(|| play(10..30)).allocations;
            assert_eq!(allocations, 0, "{strategy} on {threads} threads");
        }
    }
}

#[test]
fn a_refusal_takes_no_more_memory_than_the_limit_allows() {
    const LIMIT: usize = 5_000_000;
    let heap = boxes(&vec![around([0.0, 0.0], 0.5); 20_000]);
    for &strategy in Strategy::ALL {
        let Usage { peak, .. } = Meter::new(4).usage(|| {
            assert!(
                strategy
                    .build()
                    .find_pairs(heap.view(), &mut Pairs::with_limit(LIMIT))
                    .is_err()
            );
        });
        assert!(peak < 18 * LIMIT, "{strategy} took {peak} bytes");
    }
}
