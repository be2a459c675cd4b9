use std::f32::consts::PI;

use marbles::{Body, Kind, Settings, Shape, Snapshot, Solver, Vec2, World};

use crate::{Sandbox, bodies};

const EVERY_KEY: &str = r#"
gravity = [1, -2.5]
dt = 0.01
solver = "substep"
broad_phase = "grid"
substeps = 6
iterations = 2
sleep = false
bounce_threshold = 0.5
continuous = false
linear_damping = 0.25
angular_damping = 0.75
correction = 0.5
slop = 0.125
pair_limit = 1_000

[defaults]
density = 2
restitution = 0.25
friction = 0.125
kind = "one-way"
layers = 0b10
mask = 0xff
sensor = true

[floor]
y = -1
friction = 0.5

[container]
min = [-9, -9]
max = [9, 9]
restitution = 0.5

[[segment]]
from = [0, 5]
to = [4, 4]
layers = 4
mask = 8
user = 3

[[chain]]
points = [[0, 0], [1, 1], [2, 0]]

[[polygon]]
points = [[5, 0], [6, 1], [7, 0]]

[[body]]
position = [0, 3]
radius = 0.5

[[body]]
position = [2, 3]
velocity = [4, 5]
angle = 0.5
spin = -6
radius = 0.25
mass = 7
restitution = 1
friction = 2
kind = "kinematic"
layers = 16
mask = 32
sensor = false
user = 9007199254740993
"#;

fn world_of(scene: &str) -> World {
    let sandbox = Sandbox::with("a.toml", scene);
    sandbox.succeeds("run a.toml --steps 0 --save state");
    let mut world = World::default();
    world.restore(&Snapshot::from_bytes(&std::fs::read(sandbox.path("state")).unwrap()).unwrap());
    world
}

#[test]
fn every_key_reaches_the_world() {
    let world = world_of(EVERY_KEY);
    let mut settings = Settings::default();
    (settings.gravity, settings.solver) = (Vec2::new(1.0, -2.5), Solver::Substep);
    (settings.substeps, settings.iterations, settings.pair_limit) = (6, 2, 1000);
    (
        settings.sleep,
        settings.continuous,
        settings.bounce_threshold,
    ) = (false, false, 0.5);
    (settings.linear_damping, settings.angular_damping) = (0.25, 0.75);
    (settings.correction, settings.slop) = (0.5, 0.125);
    assert_eq!(*world.settings(), settings);

    let shapes = [
        Shape::floor(-1.0).with_friction(0.5),
        Shape::container([-9.0, -9.0], [9.0, 9.0]).with_restitution(0.5),
        Shape::segment([0.0, 5.0], [4.0, 4.0])
            .with_layers(4, 8)
            .with_user(3),
        Shape::chain([[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]]),
        Shape::polygon([[5.0, 0.0], [6.0, 1.0], [7.0, 0.0]]),
    ];
    assert_eq!(
        Vec::from_iter(world.shapes().map(|(_, shape)| shape.clone())),
        shapes
    );

    let plain = Body::new([0.0, 3.0], 0.5)
        .with_density(2.0)
        .with_restitution(0.25)
        .with_friction(0.125);
    let plain = plain
        .with_kind(Kind::OneWay)
        .with_layers(2, 255)
        .with_sensor(true);
    let full = Body::new([2.0, 3.0], 0.25)
        .with_velocity([4.0, 5.0])
        .with_spin(-6.0)
        .with_mass(7.0);
    let full = full
        .with_restitution(1.0)
        .with_friction(2.0)
        .with_kind(Kind::Kinematic);
    let mut full = full.with_layers(16, 32).with_user((1 << 53) + 1);
    full.angle = 0.5;
    assert_eq!(
        Vec::from_iter(world.bodies().map(|(_, body)| body)),
        [plain, full]
    );

    let result = Sandbox::with("a.toml", EVERY_KEY).json("run a.toml --steps 1");
    assert_eq!(
        (&result["dt"], &result["broad_phase"]),
        (&0.01.into(), &"grid".into())
    );
}

#[test]
fn an_empty_scene_has_the_defaults() {
    let world = world_of("");
    assert_eq!(
        (*world.settings(), world.len(), world.shapes().count()),
        (Settings::default(), 0, 0)
    );
}

#[test]
fn a_bodies_file_lies_beside_its_scene_and_comes_after_its_bodies() {
    let scene = "bodies_file = 'grains.txt'\nbodies_columns = ['x', 'y']\nbodies_radius = 2\n\
                 [defaults]\ndensity = 4\n[[body]]\nposition = [9, 9]\nradius = 1\n";
    let sandbox = Sandbox::with(
        "deep/a.TOML",
        format!("\u{feff}{}", scene.replace('\n', "\r")),
    );
    sandbox.refuses("run deep/a.TOML", &["line 1", "grains.txt"]);
    sandbox.write("deep/grains.txt", "1 2\n");
    assert_eq!(
        bodies(&sandbox, "deep/a.TOML", "x,y,mass"),
        [[9.0, 9.0, 4.0 * PI], [1.0, 2.0, 16.0 * PI]]
    );
    assert_eq!(
        bodies(&sandbox, "deep/a.TOML --columns y,x --radius 3", "x,radius")[1],
        [2.0, 3.0]
    );
    sandbox.write("deep/grains.txt", "1 2\n3 four\n");
    sandbox.refuses("run deep/a.TOML", &["grains.txt, line 2"]);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let body = "[[body]]\nposition = [0, 0]\nradius = 1\n";
    for (scene, line, cause) in [
        (
            "\ngravty = [0, 0]".to_owned(),
            2,
            "unknown key `gravty`; did you mean `gravity`?",
        ),
        ("[[bodies]]".to_owned(), 1, "did you mean `body`?"),
        (format!("{body}vel = [1, 0]"), 4, "did you mean `velocity`?"),
        (
            format!("{body}qqq = 1"),
            4,
            "the keys here are position, velocity",
        ),
        (
            "[floor]\nfrction = 1".to_owned(),
            2,
            "did you mean `friction`?",
        ),
        ("[floor]\ndt = 0.1".to_owned(), 2, "top of the file"),
        (
            format!("{body}[[body]]\nradius = 1"),
            4,
            "missing key `position`",
        ),
        (
            format!("{body}mass = -1"),
            4,
            "`mass = -1`: the number cannot be negative",
        ),
        (format!("{body}velocity = [nan, 0]"), 4, "NaN"),
        (format!("{body}velocity = [1, 2, 3]"), 4, "has 3 numbers"),
        (format!("{body}kind = 'fixed'"), 4, "static"),
        (format!("{body}mass = 1\ndensity = 1"), 1, "not both"),
        (
            format!("{body}{body}restitution = 2"),
            7,
            "`restitution = 2`: restitution is 2",
        ),
        ("dt = '0.1'".to_owned(), 1, "expected a number"),
        (
            "[[body]]\npostion = [0, 0]".to_owned(),
            2,
            "did you mean `position`?",
        ),
        (
            "substeps = -1".to_owned(),
            1,
            "a whole number from 0 to 4294967295",
        ),
        ("substeps = 2.5".to_owned(), 1, "not this float"),
        ("sleep = 1".to_owned(), 1, "expected true or false"),
        ("gravity = -10".to_owned(), 1, "a list in [brackets]"),
        ("[[floor]]".to_owned(), 1, "a table of keys"),
        (
            "[defaults]\nmass = 1\ndensity = 1".to_owned(),
            1,
            "not both",
        ),
        ("dt = 1e39".to_owned(), 1, "too large"),
        ("sleep = true\nsubsteps = 0".to_owned(), 2, "substeps is 0"),
        ("[body]\nradius = 1".to_owned(), 1, "[[double brackets]]"),
        (
            "\n[container]\nmin = [5, 5]\nmax = [1, 9]".to_owned(),
            2,
            "min must be below",
        ),
        (
            "[[polygon]]\npoints = [[0, 0], [1, 1]]".to_owned(),
            1,
            "3 points",
        ),
        ("dt = 0.1\ngravity = [0, ".to_owned(), 2, "unclosed array"),
    ] {
        Sandbox::with("a.toml", scene)
            .refuses("run a.toml", &[&format!("a.toml, line {line}: "), cause]);
    }
}
