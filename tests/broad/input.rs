//! What is accepted as boxes, and as a name.

use marbles::broad::{Boxes, BoxesRef, Error, Fault, MAX_BODIES, Strategy};

#[test]
fn borrowed_columns_are_checked() {
    let check =
        |max_y: &[f32]| BoxesRef::new([&[0.0, 0.0], &[0.0, 0.0]], [&[1.0, 1.0], max_y]).err();
    assert_eq!(check(&[0.0, -0.0]), None);
    assert_eq!(check(&[1.0]), Some(Error::UnequalColumns));
    assert_eq!(
        check(&[1.0, -1.0]),
        Some(Error::InvalidRow {
            row: 1,
            fault: Fault::Inverted
        })
    );
    assert_eq!(
        check(&[f32::NAN, -1.0]),
        Some(Error::InvalidRow {
            row: 0,
            fault: Fault::NotFinite
        })
    );
}

#[test]
fn a_refused_fill_changes_nothing() {
    let mut boxes = Boxes::new();
    boxes.set_circles([([1.0, 2.0], 0.5)], 1.0).unwrap();
    assert_eq!(boxes.get(0), ([0.0, 1.0], [2.0, 3.0]));
    let before = boxes.clone();
    let unit = ([0.0; 2], [1.0; 2]);
    assert_eq!(
        boxes.set_boxes([unit, (unit.1, unit.0)], 9.0),
        Err(Error::InvalidRow {
            row: 1,
            fault: Fault::Inverted
        })
    );
    for tolerance in [-1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(
            boxes.set_boxes([unit], tolerance),
            Err(Error::InvalidTolerance)
        );
    }
    let too_many = std::iter::repeat_n(unit, MAX_BODIES + 1);
    assert_eq!(
        boxes.set_boxes(too_many, 0.0),
        Err(Error::TooManyBodies { limit: MAX_BODIES })
    );
    assert_eq!(boxes, before);
}

#[test]
fn a_box_that_overflows_stops_at_the_largest_float() {
    let mut boxes = Boxes::new();
    boxes
        .set_circles([([f32::MAX, f32::MIN], f32::MAX)], 0.0)
        .unwrap();
    assert_eq!(boxes.get(0), ([0.0, f32::MIN], [f32::MAX, 0.0]));
}

#[test]
fn strategies_go_by_their_names() {
    for &strategy in Strategy::ALL {
        assert_eq!(strategy.to_string().parse(), Ok(strategy));
    }
    assert_eq!(Strategy::default().name(), "tiled-sweep");
    assert!(
        "octree"
            .parse::<Strategy>()
            .unwrap_err()
            .contains("sweep-incremental")
    );
}
