use marbles::broad::{BoxesRef, BroadPhase, Error, Pairs, Stats, Strategy};
use marbles::lab::{Contender, check};

use crate::tampered::tampered;

#[test]
fn the_built_in_strategies_conform() {
    for &strategy in Strategy::ALL {
        check(&strategy.into()).unwrap();
    }
}

#[test]
fn a_missed_touch_shrinks_to_two_boxes() {
    let strict = tampered("strict", |_, boxes, pairs| {
        pairs.retain(|[i, j]| boxes.max(0)[i as usize] != boxes.min(0)[j as usize]);
    });
    let counterexample = check(&strict).unwrap_err();
    assert_eq!(counterexample.boxes(), 2);
    assert!(
        counterexample
            .to_string()
            .contains("in frame 0, it dropped the pair (0, 1)")
    );
}

#[test]
fn a_fault_that_needs_history_keeps_as_few_frames_as_show_it() {
    let tiring = tampered("tiring", |call, _, pairs| pairs.retain(|_| call < 2));
    let text = check(&tiring).unwrap_err().to_string();
    assert_eq!(text.matches("\nframe ").count(), 3, "{text}");
    assert!(text.lines().count() <= 10, "{text}");
}

#[test]
fn a_panic_shrinks_to_the_box_that_causes_it() {
    let bounded = tampered("bounded", |_, boxes, _| {
        assert!(boxes.max(0).iter().all(|&x| x < 1e20), "out of the world");
    });
    let text = check(&bounded).unwrap_err().to_string();
    let expected = "it panicked: out of the world\nframe 0:\n  0: [1e30, -1e30] to [1e30, -1e30]";
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn cutting_the_list_short_at_the_limit_does_not_conform() {
    struct Truncating;
    impl BroadPhase<3> for Truncating {
        fn find_pairs(
            &mut self,
            boxes: BoxesRef<'_, 3>,
            pairs: &mut Pairs,
        ) -> Result<Stats, Error> {
            Ok(Strategy::Sweep
                .build()
                .find_pairs(boxes, pairs)
                .unwrap_or_default())
        }
    }
    let text = check(&Contender::new("truncating", || Truncating))
        .unwrap_err()
        .to_string();
    assert!(
        text.starts_with("truncating fails in 3D on the pair limit"),
        "{text}"
    );
}
