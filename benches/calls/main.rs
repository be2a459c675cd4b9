//! The cost of every call on a world, with few bodies and with many, in a small level and in a huge one.
//!
//! `cargo bench --bench calls [FILTER]`. `calls.c` and `python/benches/calls.py` time the same worlds.

mod cliffs;

use std::hint::black_box;
use std::time::{Duration, Instant};

use marbles::geometry::{Aabb, Circle, Ray};
use marbles::{
    Body, BodyId, Character, Filter, Link, Settings, Shape, ShapeId, Snapshot, Vec2, World,
};

const DT: f32 = 1.0 / 60.0;

/// The median time of `call` in microseconds, each after an untimed `setup`.
fn median<T, R>(
    state: &mut T,
    mut setup: impl FnMut(&mut T),
    mut call: impl FnMut(&mut T) -> R,
) -> f64 {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < 5 || times.len() < 301 && start.elapsed() < Duration::from_millis(100) {
        setup(state);
        let start = Instant::now();
        black_box(call(state));
        times.push(start.elapsed());
    }
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e6
}

fn tile(x: f32, y: f32) -> Shape {
    Shape::polygon([[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]]).with_solid(true)
}

/// A pile ten deep that stays awake, on a row of so many tiles.
struct Stage {
    world: World,
    body: BodyId,
    other: BodyId,
    shape: ShapeId,
    snapshot: Snapshot,
    bytes: Vec<u8>,
    rows: Vec<Vec2>,
    hero: Character,
}

impl Stage {
    fn new(bodies: usize, tiles: usize) -> Self {
        let mut world = World::new(Settings::default().with_sleep(false)).unwrap();
        let columns = bodies / 10;
        world
            .add_shape(Shape::container([0.0, -1.0], [columns as f32, 99.0]))
            .unwrap();
        let shapes =
            Vec::from_iter((0..tiles).map(|k| world.add_shape(tile(k as f32, -1.0)).unwrap()));
        let place = |k: usize| [0.5 + (k % columns) as f32, 0.5 + (k / columns) as f32];
        let ids =
            Vec::from_iter((0..bodies).map(|k| world.add(Body::new(place(k), 0.49)).unwrap()));
        (0..30).for_each(|_| _ = world.step(DT).unwrap());
        let snapshot = world.snapshot();
        Self {
            body: ids[5],
            other: ids[6],
            shape: shapes[5],
            bytes: snapshot.to_bytes(),
            rows: vec![Vec2::new(0.0, 0.01); bodies],
            hero: Character::new([5.0, 11.0], 0.5),
            snapshot,
            world,
        }
    }

    fn step(&mut self) {
        self.world.step(DT).unwrap();
    }
}

/// Names each call. One marked `stepped` is the first after a step.
macro_rules! calls {
    ($($name:literal $($stepped:ident)?: |$stage:ident| $call:expr;)*) => {
        [$(($name, (|stage: &mut Stage| {
            median(stage, |_stage| { $(let _ = stringify!($stepped); _stage.step();)? }, |$stage| { black_box($call); })
        }) as fn(&mut Stage) -> f64)),*]
    };
}

fn main() {
    let filter = std::env::args()
        .skip(1)
        .find(|word| !word.starts_with('-'))
        .unwrap_or_default();
    const ANY: fn() -> Filter = Filter::default;
    const SPOT: Vec2 = Vec2::new(5.0, 12.0);
    let calls = calls! {
        "step": |it| it.world.step(DT).unwrap();
        "add, remove": |it| it.world.add(Body::new(SPOT, 0.5)).and_then(|id| it.world.remove(id)).unwrap();
        "body": |it| it.world.body(it.body).unwrap();
        "set_body": |it| it.world.set_body(it.body, it.world.body(it.body).unwrap()).unwrap();
        "set_position": |it| it.world.set_position(it.body, it.world.body(it.body).unwrap().position).unwrap();
        "set_radius": |it| it.world.set_radius(it.body, 0.49).unwrap();
        "set_velocity, set_spin": |it| it.world.set_velocity(it.body, [0.0, 0.0]).and(it.world.set_spin(it.body, 0.0)).unwrap();
        "apply_force, _impulse, _torque": |it| [it.world.apply_force(it.body, [0.0, 1e-6]), it.world.apply_impulse(it.body, [0.0, 1e-6]), it.world.apply_torque(it.body, 1e-6)].map(Result::unwrap);
        "wake, is_asleep": |it| it.world.wake(it.body).and(it.world.is_asleep(it.body)).unwrap();
        "set_settings": |it| it.world.set_settings(*it.world.settings()).unwrap();
        "apply_forces" stepped: |it| it.world.apply_forces(&it.rows).unwrap();
        "set_velocities" stepped: |it| it.world.set_velocities(&it.rows).unwrap();
        "circles": |it| it.world.circles().x.len();
        "bodies": |it| it.world.bodies().map(|(_, body)| body.radius).sum::<f32>();
        "ids_as_added": |it| it.world.ids_as_added();
        "kinetic_energy": |it| it.world.kinetic_energy();
        "hash": |it| it.world.hash();
        "add_link, set_link, remove_link": |it| it.world.add_link(Link::rod(it.body, it.other, 1.0)).and_then(|id| {
            it.world.set_link(id, Link::rod(it.body, it.other, 1.1)).and(it.world.link_force(id)).and(it.world.remove_link(id))
        }).unwrap();
        "add_shape, remove_shape": |it| it.world.add_shape(tile(5.0, 20.0)).and_then(|id| it.world.remove_shape(id)).unwrap();
        "set_shape": |it| it.world.set_shape(it.shape, it.world.shape(it.shape).unwrap().clone().with_friction(0.9)).unwrap();
        "move_shape_to" stepped: |it| it.world.move_shape_to(it.shape, [0.0, -1e-4 * (it.world.steps() % 2) as f32], 0.0).unwrap();
        "previous_pose": |it| it.world.previous_pose(it.shape).unwrap();
        "shapes": |it| it.world.shapes().map(|(_, shape)| shape.friction).sum::<f32>();
        "cast_ray" stepped: |it| it.world.cast_ray(Ray::new(SPOT, [3.0, -20.0]), ANY()).unwrap();
        "cast_circle" stepped: |it| it.world.cast_circle(Circle::new(SPOT, 0.5), [3.0, -20.0], ANY()).unwrap();
        "overlap_point" stepped: |it| it.world.overlap_point([5.5, -0.5], ANY()).unwrap();
        "overlap_circle" stepped: |it| it.world.overlap_circle(Circle::new([5.0, 1.0], 2.0), ANY()).unwrap();
        "overlap_box" stepped: |it| it.world.overlap_box(Aabb::new([3.0, -1.0], [7.0, 3.0]), ANY()).unwrap();
        "move_and_slide" stepped: |it| it.world.move_and_slide(Circle::new(SPOT, 0.5), [1.0, -4.0], 0.0, ANY()).unwrap();
        "Character::step" stepped: |it| it.hero.step(&it.world, DT).unwrap();
        "contacts" stepped: |it| it.world.contacts(it.body).unwrap();
        "shape_force" stepped: |it| it.world.shape_force(it.shape).unwrap();
        "contact_forces" stepped: |it| it.world.contact_forces().len();
        "snapshot": |it| it.world.snapshot();
        "snapshot_into": |it| it.world.snapshot_into(&mut it.snapshot);
        "restore" stepped: |it| it.world.restore(&it.snapshot);
        "to_bytes": |it| it.snapshot.to_bytes();
        "from_bytes": |it| Snapshot::from_bytes(&it.bytes).unwrap();
    };
    let pool = marbles::thread_pool(1).unwrap();
    pool.install(|| {
        let mut stages = [(200, 20), (200, 50_000), (100_000, 20), (100_000, 50_000)].map(|(bodies, tiles)| Stage::new(bodies, tiles));
        println!("| µs | 200 bodies | among 50,000 tiles | 100,000 bodies | among 50,000 tiles |\n|---|--:|--:|--:|--:|");
        for (name, time) in calls.into_iter().filter(|(name, _)| name.contains(&filter)) {
            println!("| {name} | {} |", stages.each_mut().map(|stage| format!("{:.2}", time(stage))).join(" | "));
        }
        println!("\n| case | µs | against | µs |\n|---|--:|---|--:|");
        for (name, against, times) in cliffs::ALL.into_iter().filter(|(name, ..)| name.contains(&filter)) {
            let [own, its] = times();
            println!("| {name} | {own:.1} | {against} | {its:.1} |");
        }
    });
}
