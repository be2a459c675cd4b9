//! Dozens to hundreds of neighbours a box, where the default searches in pencils.

use marbles::broad::{Pairs, Strategy};

use crate::support::*;

/// Boxes of side 1 or a little less, of which each overlaps about `neighbours`.
fn crowd<const D: usize>(len: usize, neighbours: f32, random: &mut Random) -> Vec<Corners<D>> {
    let side = 2.0 * (len as f32 / neighbours).powf(1.0 / D as f32);
    let smallest = random.pick(&[0.5, 0.3]);
    (0..len)
        .map(|_| around(random.point(0.0, side), random.between(smallest, 0.5)))
        .collect()
}

fn check_crowds<const D: usize>() {
    type Change<const D: usize> = fn(Corners<D>, &mut Random) -> Corners<D>;
    let changes: [(&str, Change<D>); 8] = [
        ("as they are", |corners, _| corners),
        ("only just touching", |(min, _), _| {
            around(min.map(|part| (2.0 * part).round() / 2.0), 0.5)
        }),
        ("touching at zeros of either sign", |(min, _), random| {
            let (min, max) = around(min.map(|part| part.round() - 2.5), 0.5);
            let mut sign = |part: f32| {
                if part == 0.0 {
                    random.pick(&[0.0, -0.0])
                } else {
                    part
                }
            };
            (min.map(&mut sign), max.map(sign))
        }),
        ("a few oversize", |(min, max), random| {
            match random.below(150) {
                0 => around(min, random.between(0.6, 4.0)),
                _ => (min, max),
            }
        }),
        ("coarsely rounded", |(min, max), _| {
            (min.map(|part| part + 3e6), max.map(|part| part + 3e6))
        }),
        ("in a slab", |(mut min, mut max), _| {
            (min[D - 1], max[D - 1]) = (min[D - 1] / 4.0, min[D - 1] / 4.0 + 0.5);
            (min, max)
        }),
        ("flat", |(mut min, mut max), _| {
            (min[1], max[1]) = (2.0, 2.0);
            (min, max)
        }),
        ("tiny", |(min, max), _| {
            (min.map(|part| part * 1e-37), max.map(|part| part * 1e-37))
        }),
    ];
    let mut finders = finders::<D>(&[Strategy::TiledSweep]);
    for (seed, neighbours) in [(0, 12.0), (1, 40.0), (2, 120.0), (3, 400.0)] {
        let random = &mut Random(seed);
        for (name, change) in changes {
            let crowd = crowd::<D>(300 + random.below(3000), neighbours, random);
            let corners: Vec<_> = crowd.into_iter().map(|one| change(one, random)).collect();
            let context = format!("{neighbours} neighbours, {name}");
            assert_agree(&mut finders, Strategy::BruteSimd, &corners, &context);
        }
    }
}

#[test]
fn crowds_agree_with_the_plain_loop() {
    check_crowds::<2>();
    check_crowds::<3>();
}

#[test]
fn a_large_crowd_agrees_on_any_number_of_threads() {
    let boxes = boxes(&crowd::<3>(40_000, 50.0, &mut Random(4)));
    let wanted = sorted_pairs(&mut *Strategy::Grid.build(), &boxes);
    for threads in [1, 3] {
        let found = on_threads(threads, || {
            sorted_pairs(&mut *Strategy::TiledSweep.build(), &boxes)
        });
        assert_same(&found, &wanted, &format!("{threads} threads"));
    }
}

#[test]
fn a_crowd_has_few_candidates_for_each_pair() {
    fn candidates<const D: usize>(neighbours: f32) -> f64 {
        let (boxes, mut pairs) = (
            boxes(&crowd::<D>(20_000, neighbours, &mut Random(6))),
            Pairs::new(),
        );
        let stats = Strategy::default()
            .build()
            .find_pairs(boxes.view(), &mut pairs)
            .unwrap();
        stats.tests as f64 / pairs.len() as f64
    }
    for neighbours in [100.0, 300.0] {
        let (flat, solid) = (candidates::<2>(neighbours), candidates::<3>(neighbours));
        assert!(
            flat < 3.5 && solid < 7.5,
            "{neighbours}: {flat:.1} in 2D, {solid:.1} in 3D"
        );
    }
}
