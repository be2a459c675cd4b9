//! Links, shapes that move and the options of bodies, in scene files.

use marbles::{Anchor, Combine, LinkKind, Snapshot, Vec2, World};

use crate::Sandbox;

const SCENE: &str = r#"
events = true
event_layers = 3
bodies_file = "more.csv"

[defaults]
linear_damping = 0.5
fixed_rotation = true

[[segment]]
from = [0, 0]
to = [4, 0]
velocity = [1, 2]
spin = 3
pivot = [2, 0]
surface_speed = -4
one_sided = true
restitution_rule = "max"
event_mask = 0

[[body]]
position = [0, 5]
radius = 0.5
gravity_scale = -1
angular_damping = 2
max_speed = 9
steady_force = [1, 0]
friction_rule = "average"

[[link]]
a = 0
b = 1

[[link]]
a = 1
point = [3, 11]
kind = "spring"
length = 1
frequency = 4
damping_ratio = 0.25
breaking_force = 99
"#;

fn sandbox(scene: &str) -> Sandbox {
    let sandbox = Sandbox::with("a.toml", scene);
    sandbox.write("more.csv", "x,y,r\n3,9,0.5\n");
    sandbox
}

#[test]
fn each_key_reaches_the_world() {
    let (sandbox, mut world) = (sandbox(SCENE), World::default());
    sandbox.succeeds("run a.toml --steps 0 --save state");
    world.restore(&Snapshot::from_bytes(&std::fs::read(sandbox.path("state")).unwrap()).unwrap());
    assert_eq!(world.settings().event_layers, 3);
    let shape = world.shapes().next().unwrap().1;
    assert_eq!(
        (shape.velocity, shape.spin, shape.pivot, shape.surface_speed),
        (Vec2::new(1.0, 2.0), 3.0, Vec2::new(2.0, 0.0), -4.0)
    );
    assert_eq!(
        (shape.one_sided, shape.restitution_rule, shape.event_mask),
        (true, Combine::Max, 0)
    );
    let [(first, body), (second, row)] = world.bodies().collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(
        (
            body.gravity_scale,
            body.angular_damping,
            body.max_speed,
            body.steady_force.x
        ),
        (-1.0, 2.0, 9.0, 1.0)
    );
    assert_eq!(
        (body.friction_rule, row.linear_damping, row.fixed_rotation),
        (Combine::Average, 0.5, true)
    );
    let [(_, rod), (_, spring)] = world.links().collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(
        (rod.a, rod.b, rod.kind, rod.length),
        (first, Anchor::Body(second), LinkKind::Rod, 5.0)
    );
    assert_eq!(
        (spring.b, spring.length, spring.frequency),
        ([3.0, 11.0].into(), 1.0, 4.0)
    );
    assert_eq!((spring.damping_ratio, spring.breaking_force), (0.25, 99.0));
}

#[test]
fn a_bad_link_or_motion_is_named_with_its_line() {
    for (good, bad, line, cause) in [
        ("b = 1", "b = 2", 32, "no body 2"),
        ("b = 1", "b = 0", 30, "itself"),
        ("b = 1", "", 30, "`b` or a `point`"),
        ("\"spring\"", "\"chain\"", 37, "one of rod, rope, spring"),
        ("\"spring\"", "\"rope\"", 39, "only a spring"),
        ("spin = 3", "spin = 3e5", 14, "10,000"),
    ] {
        sandbox(&SCENE.replace(good, bad)).refuses("run a.toml", &[&format!("line {line}"), cause]);
    }
}
