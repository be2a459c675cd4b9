//! The circle question.

use marbles::broad::{BoxesRef, BroadPhase, CircleFinder, Error, Pairs, Stats};

use crate::support::Random;

fn touching<const D: usize>(circles: &[([f32; D], f32)], tolerance: f32) -> usize {
    let mut pairs = Pairs::new();
    CircleFinder::default()
        .find_pairs(circles.iter().copied(), tolerance, &mut pairs)
        .unwrap();
    pairs.len()
}

#[test]
fn rounding_of_the_boxes_loses_no_pair() {
    let (mut random, mut touches) = (Random(1), 0);
    for _ in 0..5000 {
        let scale = random.pick(&[1e-3, 1.0, 1e4]);
        let [a, b] = random.point(0.0, scale);
        let tolerance = random.pick(&[0.0, 0.1 * scale]);
        let x = random.between(-1.0, 1.0) * random.pick(&[scale, 1000.0 * scale]);
        let other =
            random.pick(&[f32::next_down, f32::next_up, f32::from])(x + (a + b + tolerance));
        let touch = (other - x) * (other - x) <= (a + b + tolerance) * (a + b + tolerance);
        assert_eq!(
            touching(&[([x, 0.0], a), ([other, 0.0], b)], tolerance),
            usize::from(touch),
            "{x} {a} {other} {b}"
        );
        touches += usize::from(touch);
    }
    assert!((1000..4000).contains(&touches));
}

#[test]
fn the_answer_holds_where_squares_overflow_or_vanish() {
    for scale in [1e-40, 1e-25, 1.0, 1e25, 2e38] {
        let sphere = |at: f32| ([at * scale; 3], scale);
        assert_eq!(touching(&[sphere(-0.5), sphere(0.5)], 0.0), 1, "{scale}");
        assert_eq!(touching(&[sphere(-0.7), sphere(0.7)], 0.0), 0, "{scale}");
    }
}

#[test]
fn each_stage_keeps_fewer_candidates() {
    let lattice = (0..100).map(|i| ([(i % 10) as f32, (i / 10) as f32], 0.5));
    let mut pairs = Pairs::new();
    let stats = CircleFinder::default()
        .find_pairs(lattice, 0.0, &mut pairs)
        .unwrap();
    assert_eq!(
        (stats.broad.tests, stats.box_pairs, pairs.len()),
        (1350, 342, 180)
    );
}

/// Reports the pair (0, 1) and its own, whatever the boxes.
struct Reports([u32; 2]);

impl BroadPhase<2> for Reports {
    fn find_pairs(&mut self, _: BoxesRef<'_, 2>, pairs: &mut Pairs) -> Result<Stats, Error> {
        pairs.clear();
        pairs.push(0, 1)?;
        pairs.push(self.0[0], self.0[1])?;
        Ok(Stats::default())
    }
}

#[test]
fn a_broad_phase_that_reports_an_impossible_pair_is_refused() {
    let search = |pair| {
        let (mut finder, mut pairs) = (CircleFinder::new(Box::new(Reports(pair))), Pairs::new());
        let outcome = finder.find_pairs([([0.0; 2], 1.0); 40], 0.0, &mut pairs);
        (outcome.err(), pairs.len())
    };
    for pair in [[5000, 7000], [7, 7], [0, 40], [3, u32::MAX]] {
        assert_eq!(
            search(pair),
            (Some(Error::InvalidPair { pair, rows: 40 }), 0)
        );
    }
    assert_eq!(search([38, 39]), (None, 2));
    let message = search([5000, 7000]).0.unwrap().to_string();
    assert!(message.contains("(5000, 7000) among 40 boxes"), "{message}");
}
