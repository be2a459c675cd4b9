use std::collections::BTreeMap;

use crate::geometry::{Aabb, Circle, Vec2};

type BoxIndex = super::BoxIndex<crate::generic::D2>;

struct Random(u64);

impl Random {
    fn below(&mut self, end: u32) -> u32 {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.0 >> 33) as u32 % end
    }

    /// Whole multiples of `scale`, so that boxes often touch exactly.
    fn point(&mut self, reach: u32, scale: f32) -> Vec2 {
        let mut coordinate = || (self.below(2 * reach + 1) as f32 - reach as f32) * scale;
        Vec2::new(coordinate(), coordinate())
    }

    fn bounds(&mut self, scale: f32) -> Aabb {
        let corner = self.point(100, scale);
        let reach = if self.below(50) == 0 { 100 } else { 4 };
        Aabb::new(corner, corner + self.point(reach, scale))
    }
}

/// When the square around a moving circle first touches `bounds`.
fn entry_time(bounds: Aabb, origin: Vec2, delta: Vec2, radius: f32) -> Option<f32> {
    let (mut entry, mut exit) = (0.0_f64, 1.0_f64);
    for axis in [
        [bounds.min.x, bounds.max.x, origin.x, delta.x],
        [bounds.min.y, bounds.max.y, origin.y, delta.y],
    ] {
        let [min, max, origin, delta] = axis.map(f64::from);
        let (low, high) = (
            min - origin - f64::from(radius),
            max - origin + f64::from(radius),
        );
        if delta != 0.0 {
            entry = entry.max((low / delta).min(high / delta));
            exit = exit.min((low / delta).max(high / delta));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (entry <= exit).then_some(entry.abs() as f32)
}

fn check_queries(index: &BoxIndex, boxes: &BTreeMap<u32, Aabb>, random: &mut Random, scale: f32) {
    assert_eq!(index.len(), boxes.len());
    let everything = Aabb::default().expanded(f32::INFINITY);
    for region in [random.bounds(scale), everything] {
        let mut found = Vec::new();
        index.query(region, |key| found.push(key));
        found.sort_unstable();
        let overlapping = boxes.iter().filter(|(_, bounds)| bounds.overlaps(region));
        assert!(found.iter().eq(overlapping.map(|(key, _)| key)));
    }
    for reach in [0, 1, 100] {
        let (origin, delta) = (random.point(100, scale), random.point(reach, scale));
        let radius = random.below(3) as f32 * scale;
        let hit = |key: u32| {
            Some((
                entry_time(boxes[&key], origin, delta, radius)?.to_bits(),
                key,
            ))
        };
        let mut hits = Vec::new();
        index.cast(Circle::new(origin, radius), delta, 1.0, |key| {
            hits.extend(hit(key));
            hit(key).map_or(1.0, |(time, _)| f32::from_bits(time))
        });
        assert_eq!(
            hits.into_iter().min(),
            boxes.keys().filter_map(|&key| hit(key)).min()
        );
    }
}

#[test]
fn agrees_with_brute_force_through_edits_at_every_scale() {
    for (seed, scale) in [1.0, 0.1, 1e-30, 1e-43, 1.5e36].into_iter().enumerate() {
        let mut random = Random(seed as u64);
        let (mut index, mut boxes) = (BoxIndex::default(), BTreeMap::new());
        for round in 0..600 {
            let removals_in_ten = if round / 100 % 2 == 0 { 2 } else { 10 };
            let edits = [1, 1, 5, 40, 400][random.below(5) as usize];
            for _ in 0..edits {
                let key = random.below(1500);
                if random.below(10) < removals_in_ten {
                    index.remove(key);
                    boxes.remove(&key);
                } else {
                    let bounds = random.bounds(scale);
                    index.insert(key, bounds);
                    boxes.insert(key, bounds);
                }
            }
            if random.below(3) == 0 {
                index.refresh();
            }
            if round == 250 {
                index = index.refilled(boxes.clone().into_iter(), false);
            }
            check_queries(&index, &boxes, &mut random, scale);
        }
    }
}

#[test]
fn a_small_query_tests_few_boxes_however_the_index_grew() {
    let cell = |key: u32| {
        let scattered = key * 7919 % 40_000;
        let corner = Vec2::new((scattered % 200) as f32, (scattered / 200) as f32);
        Aabb::new(corner, corner + Vec2::new(0.5, 0.5))
    };
    for query_between_edits in [false, true] {
        let mut index = BoxIndex::default();
        index.insert(40_000, Aabb::new([1e30, -1e30], [1e30, -1e30]));
        for key in 0..40_000 {
            index.insert(key, cell(key));
            if query_between_edits {
                index.query(cell(key), |_| {});
            }
        }
        let tests: u64 = (0..1000)
            .map(|key| index.query(cell(key), |found| assert_eq!(found, key)))
            .sum();
        assert!(tests < 1000 * 250, "{tests} tests");
    }
}

#[test]
fn a_large_merge_is_spread_over_many_refreshes_and_loses_nothing() {
    let mut random = Random(7);
    let (mut index, mut boxes) = (BoxIndex::default(), BTreeMap::new());
    let mut merging = 0;
    for round in 0..300 {
        for _ in 0..if round == 0 { 30_000 } else { 200 } {
            let key = random.below(30_000);
            if random.below(4) == 0 {
                index.remove(key);
                boxes.remove(&key);
            } else {
                boxes.insert(key, random.bounds(1.0));
                index.insert(key, boxes[&key]);
            }
        }
        index.refresh();
        merging += usize::from(index.merge.is_some());
        assert!(index.len() == boxes.len() && index.trees.len() < 12);
        if round % 10 == 0 {
            check_queries(&index, &boxes, &mut random, 1.0);
        }
    }
    assert!((20..280).contains(&merging), "{merging}");
}
