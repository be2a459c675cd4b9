//! The optional conversions for other crates.

use marbles::{Body, Combine, Link, Settings, Shape, Vec2, World};

#[test]
fn mint_vectors_go_in_and_come_out() {
    let body = Body::new(mint::Point2 { x: 1.0, y: 2.0 }, 0.5);
    assert_eq!(body.position, Vec2::new(1.0, 2.0));
    assert_eq!(
        mint::Vector2::from(body.position),
        mint::Vector2 { x: 1.0, y: 2.0 }
    );
}

#[test]
fn descriptions_survive_json() {
    let body = Body::new([1.0, 2.0], 0.5).with_friction_rule(Combine::Max);
    let id = World::default().add(body).unwrap();
    let shape = Shape::segment([0.0, 0.0], [1.0, 0.0]).with_spin(2.0);
    let all = (
        body,
        shape,
        Link::rope(id, [0.0, 3.0], 1.0),
        Settings::default().with_substeps(8),
    );
    let text = serde_json::to_string(&all).unwrap();
    assert_eq!(serde_json::from_str::<(_, _, _, _)>(&text).unwrap(), all);
}

#[test]
fn a_missing_field_takes_its_default() {
    let settings: Settings = serde_json::from_str(r#"{"solver": "single-pass"}"#).unwrap();
    assert_eq!(
        settings,
        Settings::default().with_solver(marbles::Solver::SinglePass)
    );
}
