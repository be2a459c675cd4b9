use std::array::from_fn;

use marbles::broad::{Boxes, BroadPhase, Error, Pairs, Stats, Strategy};
use marbles::gpu::{self, GpuSearch};
use marbles::lab::scenes::{Options, Scene};
use marbles::lab::{Contender, check};

use crate::device;

fn of_scene<const D: usize>(scene: Scene, bodies: usize) -> Boxes<D> {
    let mut boxes = Boxes::new();
    scene.swarm(&Options::new(bodies)).unwrap().fill(&mut boxes);
    boxes
}

fn boxes<const D: usize>(corners: impl IntoIterator<Item = ([f32; D], [f32; D])>) -> Boxes<D> {
    let mut boxes = Boxes::new();
    boxes.set_boxes(Vec::from_iter(corners), 0.0).unwrap();
    boxes
}

/// Gives the count of pairs too.
fn assert_exact<const D: usize>(
    finder: &mut dyn BroadPhase<D>,
    boxes: &Boxes<D>,
) -> (Stats, usize) {
    let [mut found, mut expected] = [Pairs::new(), Pairs::new()];
    let stats = finder.find_pairs(boxes.view(), &mut found).unwrap();
    Strategy::Bvh
        .build()
        .find_pairs(boxes.view(), &mut expected)
        .unwrap();
    found.sort();
    expected.sort();
    assert!(
        found.as_slice() == expected.as_slice(),
        "{} pairs, not {}",
        found.len(),
        expected.len()
    );
    (stats, found.len())
}

#[test]
fn it_passes_the_conformance_check() {
    check(&Contender::from(Strategy::Gpu)).unwrap();
}

#[test]
fn every_box_scene_is_exact_and_takes_few_tests() {
    fn in_dimension<const D: usize>() {
        let mut finder = Strategy::Gpu.build::<D>();
        for &scene in Scene::ALL.iter().filter(|scene| !scene.is_world()) {
            let (stats, pairs) = assert_exact(&mut *finder, &of_scene(scene, 20_000));
            assert!(
                stats.tests < 60 * 20_000 + 8 * pairs as u64,
                "{scene} in {D}D: {} tests for {pairs} pairs",
                stats.tests
            );
            assert!(
                stats
                    .phases()
                    .map(|(name, _)| name)
                    .eq(["upload", "search", "read-back"])
            );
        }
    }
    in_dimension::<2>();
    in_dimension::<3>();
}

#[test]
fn outliers_far_clusters_and_giants_cost_little() {
    let (usual, mut finder) = (
        of_scene::<3>(Scene::Uniform, 100_000),
        Strategy::Gpu.build(),
    );
    let (plain, _) = assert_exact(&mut *finder, &usual);
    let odd = usual
        .view()
        .iter()
        .enumerate()
        .map(|(row, (min, max))| match row {
            0 => ([f32::MIN; 3], [f32::MAX; 3]),
            _ if row % 500 == 0 => ([1e25 * row as f32; 3], [1e25 * row as f32; 3]),
            _ if row % 2 == 0 => (min.map(|low| low - 1e6), max.map(|high| high - 1e6)),
            _ => (min, max),
        });
    let (stats, _) = assert_exact(&mut *finder, &boxes(odd));
    assert!(
        stats.tests < 2 * plain.tests,
        "{} against {}",
        stats.tests,
        plain.tests
    );
}

#[test]
fn denormals_and_both_zeros_are_told_apart_exactly() {
    let tiny = |steps: i32| f32::from_bits(steps.unsigned_abs()).copysign(steps as f32);
    let chain = (-20..20).map(|step| ([tiny(2 * step), 0.0], [tiny(2 * step + 1), 0.0]));
    let at_zero = ([-0.0; 2], [-0.0; 2]);
    assert_eq!(
        assert_exact(&mut *Strategy::Gpu.build(), &boxes(chain.chain([at_zero]))).1,
        1
    );
}

#[test]
fn boxes_and_pairs_that_pass_a_buffer_are_worked_in_parts() {
    let (gpu, _) = device(1 << 16);
    assert!(
        assert_exact(
            &mut GpuSearch::new(&gpu),
            &of_scene::<3>(Scene::Packed, 7_000)
        )
        .1 > 1 << 13
    );
    assert_eq!(
        assert_exact(
            &mut GpuSearch::new(&gpu),
            &boxes([([0.0; 2], [1.0; 2]); 600])
        )
        .1,
        600 * 599 / 2
    );
}

#[test]
fn one_box_can_meet_more_than_a_dispatch_has_time_for() {
    let part = 1 << 17;
    let apart = (0..2 * part - 1)
        .map(|row| from_fn(|axis| [row % 512, row / 512][axis] as f32))
        .map(|at| (at, at));
    let all = boxes([([-1.0; 2], [1e3; 2])].into_iter().chain(apart));
    assert_eq!(
        assert_exact(&mut GpuSearch::new(&device(16 * part as u64).0), &all).1,
        2 * part - 1
    );
}

#[test]
fn the_pair_limit_is_kept_and_the_finder_goes_on() {
    let (crowd, mut finder) = (boxes([([0.0; 3], [1.0; 3]); 100]), Strategy::Gpu.build());
    let mut pairs = Pairs::with_limit(4_949);
    assert_eq!(
        finder.find_pairs(crowd.view(), &mut pairs).unwrap_err(),
        Error::TooManyPairs { limit: 4_949 }
    );
    assert!(pairs.is_empty());
    assert_exact(&mut *finder, &crowd);
}

#[test]
fn a_lost_device_and_too_little_memory_are_errors() {
    let (all, (gpu, own)) = (of_scene::<2>(Scene::Uniform, 500), device(1 << 20));
    let mut finder = GpuSearch::new(&gpu);
    assert_exact(&mut finder, &all);
    own.destroy();
    for _ in 0..2 {
        assert_eq!(
            finder
                .find_pairs(all.view(), &mut Pairs::new())
                .unwrap_err(),
            Error::Gpu(gpu::Error::Lost)
        );
    }
    let outcome = GpuSearch::new(&device(512).0).find_pairs(all.view(), &mut Pairs::new());
    assert_eq!(outcome.unwrap_err(), Error::Gpu(gpu::Error::OutOfMemory));
}
