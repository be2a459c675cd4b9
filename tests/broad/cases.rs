//! Faults that users have met in other engines, for every strategy.

use marbles::broad::{CircleFinder, Error, Fault, Pairs, Stats, Strategy};

use crate::support::*;

type Circle = ([f32; 2], f32);

fn boxes_of(circles: &[Circle]) -> Vec<Corners<2>> {
    circles
        .iter()
        .map(|&(center, radius)| around(center, radius))
        .collect()
}

#[track_caller]
fn assert_touching(circles: &[Circle], check: impl Fn(&[[u32; 2]]) -> bool) {
    for (name, finder) in finders(Strategy::ALL) {
        let mut pairs = Pairs::new();
        CircleFinder::new(finder)
            .find_pairs(circles.iter().copied(), 0.0, &mut pairs)
            .unwrap();
        pairs.sort();
        assert!(
            check(pairs.as_slice()),
            "{name} found {} pairs",
            pairs.len()
        );
    }
}

fn stats_without_pairs(strategy: Strategy, circles: &[Circle]) -> Stats {
    let mut pairs = Pairs::new();
    let stats = strategy
        .build()
        .find_pairs(boxes(&boxes_of(circles)).view(), &mut pairs);
    assert!(pairs.is_empty(), "{strategy}");
    stats.unwrap()
}

const SWEEPS: [Strategy; 3] = [
    Strategy::SweepScalar,
    Strategy::Sweep,
    Strategy::SweepIncremental,
];

#[test]
fn a_far_outlier_changes_nothing() {
    assert_touching(
        &[([0.0, 0.0], 0.5), ([0.9, 0.0], 0.5), ([1e30, -1e30], 0.5)],
        |pairs| pairs == [[0, 1]],
    );
}

#[test]
fn touching_counts_on_both_sides_of_the_origin() {
    for shift in [0.0, -5.0] {
        let lattice: Vec<Circle> = (0..100)
            .map(|i| ([(i % 10) as f32 + shift, (i / 10) as f32 + shift], 0.5))
            .collect();
        assert_touching(&lattice, |pairs| pairs.len() == 180);
        for (name, mut finder) in finders(Strategy::ALL) {
            assert_eq!(
                sorted_pairs(&mut *finder, &boxes(&boxes_of(&lattice))).len(),
                342,
                "{name}"
            );
        }
    }
}

#[test]
fn a_bad_row_is_named_and_no_pair_is_lost() {
    let good: Circle = ([0.0, 0.0], 0.5);
    let bad = [
        (([f32::NAN, 0.0], 0.5), Fault::NotFinite),
        (([0.0, f32::NEG_INFINITY], 0.5), Fault::NotFinite),
        (([0.0, 0.0], f32::INFINITY), Fault::NotFinite),
        (([0.0, 0.0], -0.5), Fault::NegativeRadius),
    ];
    for (name, finder) in finders(Strategy::ALL) {
        let (mut finder, mut pairs) = (CircleFinder::new(finder), Pairs::new());
        finder.find_pairs([good, good], 0.0, &mut pairs).unwrap();
        for (circle, fault) in bad {
            let error = finder
                .find_pairs([good, good, circle, good], 0.0, &mut pairs)
                .unwrap_err();
            assert_eq!(error, Error::InvalidRow { row: 2, fault }, "{name}");
            assert!(error.to_string().starts_with("row 2: "));
            assert_eq!(pairs.as_slice(), [[0, 1]], "{name}");
        }
    }
}

#[test]
fn a_giant_meets_its_small_neighbours() {
    let small = |x: f32| ([x, 1e6 + 0.25], 0.5);
    assert_touching(
        &[([0.0, 0.0], 1e6), small(0.0), small(10.0), small(20.0)],
        |pairs| pairs == [[0, 1], [0, 2], [0, 3]],
    );
}

#[test]
fn a_pair_across_a_border_is_found_once() {
    assert_touching(&[([-0.1, -0.1], 0.5), ([0.1, 0.1], 0.5)], |pairs| {
        pairs == [[0, 1]]
    });
    // Enough such pairs that some lie across every border a strategy draws.
    let center = |i: u32| {
        [(i / 2 % 50) as f32 * 1.5, (i / 100) as f32 * 1.5]
            .map(|part| part + (i % 2) as f32 * 0.2 - 0.1)
    };
    let twins: Vec<Circle> = (0..5000).map(|i| (center(i), 0.5)).collect();
    assert_touching(&twins, |pairs| {
        pairs
            .iter()
            .copied()
            .eq((0..2500).map(|k| [2 * k, 2 * k + 1]))
    });
}

#[test]
fn a_line_is_swept_along_its_length() {
    for axis in 0..2 {
        let line: Vec<Circle> = (0..13_000)
            .map(|i| {
                (
                    [0, 1].map(|part| if part == axis { 2.0 * i as f32 } else { 0.0 }),
                    0.5,
                )
            })
            .collect();
        for &strategy in Strategy::ALL {
            let stats = stats_without_pairs(strategy, &line);
            if SWEEPS.contains(&strategy) {
                assert_eq!(stats.axis, Some(axis), "{strategy}");
            }
            if !matches!(strategy, Strategy::Brute | Strategy::BruteSimd) {
                assert!(
                    stats.tests <= 40 * 13_000,
                    "{strategy} made {} tests",
                    stats.tests
                );
            }
        }
    }
}

#[test]
fn the_axis_is_right_far_from_the_origin() {
    let line: Vec<Circle> = (0..1000)
        .map(|i| ([30_000.0, 0.03 * i as f32], 0.01))
        .collect();
    for &strategy in Strategy::ALL {
        let stats = stats_without_pairs(strategy, &line);
        assert_eq!(
            stats.axis,
            SWEEPS.contains(&strategy).then_some(1),
            "{strategy}"
        );
    }
    let mut tiled = Strategy::TiledSweep.build();
    sorted_pairs(&mut *tiled, &boxes(&boxes_of(&line)));
    assert!(tiled.tiles().iter().map(|tile| tile.axis).min() == Some(1));
}

#[test]
fn a_heap_on_one_point_gives_every_pair() {
    let heap = boxes(&[around([3.0, 4.0], 0.5); 2000]);
    for (name, mut finder) in finders(Strategy::ALL) {
        let (mut pairs, mut seen) = (Pairs::new(), vec![false; 2000 * 2000]);
        finder.find_pairs(heap.view(), &mut pairs).unwrap();
        assert_eq!(pairs.len(), 1_999_000, "{name}");
        let is_new = |&[i, j]: &[u32; 2]| {
            i < j && !std::mem::replace(&mut seen[(i * 2000 + j) as usize], true)
        };
        assert!(pairs.as_slice().iter().all(is_new), "{name}");
    }
}

#[test]
fn too_many_pairs_are_refused() {
    let heap = boxes(&vec![around([3.0, 4.0], 0.5); 100_000]);
    for threads in [1, 4] {
        for &strategy in Strategy::ALL {
            let (mut finder, mut pairs) = (strategy.build(), Pairs::with_limit(1_000_000));
            let error =
                on_threads(threads, || finder.find_pairs(heap.view(), &mut pairs)).unwrap_err();
            assert_eq!(
                error,
                Error::TooManyPairs { limit: 1_000_000 },
                "{strategy}"
            );
            assert!(
                error
                    .to_string()
                    .contains("pair limit of 1000000; raise it with")
            );
            assert!(pairs.is_empty(), "{strategy}");
        }
    }
}

#[test]
fn the_limit_is_exact_and_a_refusal_does_no_harm() {
    let heap = boxes(&[around([0.0, 0.0], 0.5); 100]);
    for (name, mut finder) in finders(Strategy::ALL) {
        for limit in [4949, 4950, 0, 4950] {
            let mut pairs = Pairs::with_limit(limit);
            assert_eq!(
                finder.find_pairs(heap.view(), &mut pairs).is_ok(),
                limit == 4950,
                "{name}"
            );
            assert_eq!(pairs.len(), if limit == 4950 { 4950 } else { 0 }, "{name}");
        }
    }
}

#[test]
fn an_unrelated_frame_gets_its_own_pairs() {
    let (mut finders, mut random) = (finders::<2>(Strategy::ALL), Random(10));
    for (layout, len) in Layout::ALL
        .into_iter()
        .zip([900, 40, 1500, 0, 700, 700, 1, 300, 1200, 1199])
    {
        assert_agree(
            &mut finders,
            Strategy::Brute,
            &layout.generate(len, &mut random),
            &format!("{len} boxes"),
        );
    }
}

#[test]
fn counts_around_a_vector_and_points() {
    let mut random = Random(11);
    for len in [0, 1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 255, 256, 257] {
        for layout in [Layout::Uniform, Layout::Points] {
            let context = format!("{len} of {layout:?}");
            assert_agree::<2>(
                &mut finders(Strategy::ALL),
                Strategy::Brute,
                &layout.generate(len, &mut random),
                &context,
            );
            assert_agree::<3>(
                &mut finders(Strategy::ALL),
                Strategy::Brute,
                &layout.generate(len, &mut random),
                &context,
            );
        }
    }
}
