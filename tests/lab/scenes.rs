use std::f64::consts::PI;

use marbles::broad::{CircleFinder, Pairs, Strategy};
use marbles::lab::scenes::{DT, Options, Scene, Swarm};
use marbles::{Body, Outline, Vec2, World};

fn swarm<const D: usize>(scene: Scene, bodies: usize) -> Swarm<D> {
    scene.swarm(&Options::new(bodies)).unwrap()
}

fn extent<const D: usize>(swarm: &Swarm<D>) -> [f64; D] {
    let width = |column: &[f32]| {
        let ends = [f32::min, f32::max].map(|end| column.iter().copied().reduce(end).unwrap());
        f64::from(ends[1] - ends[0])
    };
    swarm.centers().map(width)
}

fn cover<const D: usize>(swarm: &Swarm<D>) -> f64 {
    let unit_ball = if D == 2 { PI } else { 4.0 * PI / 3.0 };
    let balls: f64 = swarm
        .radii()
        .iter()
        .map(|&radius| f64::from(radius).powi(D as i32))
        .sum();
    unit_ball * balls / extent(swarm).iter().product::<f64>()
}

fn touching<const D: usize>(circles: Vec<([f32; D], f32)>) -> usize {
    let mut pairs = Pairs::new();
    CircleFinder::new(Strategy::Sweep.build())
        .find_pairs(circles, 0.0, &mut pairs)
        .unwrap();
    pairs.len()
}

fn container(world: &World) -> [f32; 2] {
    match world.shapes().next().unwrap().1.outline {
        Outline::Container { min, max } => (max - min).into(),
        _ => panic!("no container"),
    }
}

fn bodies(world: &World) -> Vec<Body> {
    world.bodies().map(|(_, body)| body).collect()
}

fn digest<'a>(scenes: impl IntoIterator<Item = &'a Scene>, seed: u64) -> u64 {
    let mut digest = 0_u64;
    let mut add =
        |value: f32| digest = (digest ^ u64::from(value.to_bits())).wrapping_mul(0x100_0000_01b3);
    for scene in scenes {
        let options = Options::new(300).with_seed(seed);
        for body in bodies(&scene.world(&options).unwrap()) {
            let (position, velocity) = (body.position, body.velocity);
            [position.x, position.y, velocity.x, velocity.y, body.radius]
                .into_iter()
                .for_each(&mut add);
        }
        if let Ok(mut swarm) = scene.swarm::<3>(&options) {
            (0..20).for_each(|_| swarm.advance());
            swarm.centers().concat().into_iter().for_each(&mut add);
        }
    }
    digest
}

/// Asserts that no body overlaps another, or reaches past a wall of the one box.
fn assert_apart_and_inside(world: &World, name: &str) {
    let corners = match &world.shapes().next().unwrap().1.outline {
        &Outline::Container { min, max } => {
            vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
        }
        Outline::Polygon(corners) => corners.to_vec(),
        _ => panic!("no box"),
    };
    let bodies = bodies(world);
    for (index, &from) in corners.iter().enumerate() {
        let along = corners[(index + 1) % corners.len()] - from;
        let inward = Vec2::new(-along.y, along.x) / along.length();
        let inside = |body: &Body| inward.dot(body.position - from) > 0.999 * body.radius;
        assert!(bodies.iter().all(inside), "{name}");
    }
    let circle = |body: &Body| (body.position.into(), body.radius);
    assert_eq!(
        touching::<2>(bodies.iter().map(circle).collect()),
        0,
        "{name}"
    );
}

#[test]
fn the_bits_of_every_scene_are_pinned() {
    let (first, later) = Scene::ALL.split_at(Scene::BouncyPile as usize);
    assert_eq!(digest(first, 5), 12_132_132_401_655_569_024);
    let (later, newest) = later.split_at(later.len() - 1);
    assert_eq!(digest(newest, 5), 16_628_771_883_469_124_185);
    let (later, dense) = later.split_at(later.len() - Scene::DENSE.len());
    assert_eq!(digest(dense, 5), 3_819_691_152_423_952_710);
    let seeds = (0..20).fold(0, |all, seed| all ^ digest(&[Scene::Ordinary], seed));
    assert_eq!(digest(later, 5), 13_557_565_306_799_312_409);
    assert_eq!(seeds, 12_754_450_195_855_203_222);
}

#[test]
fn every_scene_has_as_many_bodies_as_asked_and_can_be_stepped() {
    for &scene in Scene::ALL {
        assert_eq!(scene.name().parse(), Ok(scene));
        for bodies in [0, 1, 2, 77] {
            let mut world = scene.world(&Options::new(bodies)).unwrap();
            world.step(0.01).unwrap();
            assert_eq!(world.len(), bodies, "{scene}");
        }
    }
}

#[test]
fn the_square_and_the_corridor_stay_30_percent_covered() {
    for scene in [Scene::Uniform, Scene::Corridor] {
        let (mut flat, solid) = (swarm::<2>(scene, 5_000), swarm::<3>(scene, 5_000));
        (0..500).for_each(|_| flat.advance());
        assert!((cover(&flat) - 0.3).abs() < 0.01 && (cover(&solid) - 0.3).abs() < 0.01);
    }
    assert!((extent(&swarm::<2>(Scene::Corridor, 5_000))[1] - 8.0).abs() < 0.1);
}

#[test]
fn the_lattice_is_close_packed() {
    // 30 rows of 29 neighbours, and 59 between each two rows.
    assert_eq!(
        touching(swarm::<2>(Scene::Packed, 900).circles().collect()),
        30 * 29 + 29 * 59
    );
    let a_body = touching(swarm::<3>(Scene::Packed, 27_000).circles().collect()) as f64 / 27_000.0;
    assert!((5.6..6.0).contains(&a_body), "{a_body}");
}

#[test]
fn large_radii_of_mixed_are_rare_as_the_inverse_square() {
    let mixed = swarm::<2>(Scene::Mixed, 100_000);
    let above = |least: f32| {
        mixed
            .radii()
            .iter()
            .filter(|&&radius| radius > least)
            .count()
    };
    assert!(above(0.5).abs_diff(25_000) < 500 && above(2.5).abs_diff(1_000) < 100);
    assert_eq!((above(0.2499), above(25.0)), (100_000, 0));
}

#[test]
fn bodies_drift_an_eighth_of_their_radius() {
    for (scene, movers) in [(Scene::Cross, 2_000..2_001), (Scene::MostlyStatic, 70..130)] {
        let before = swarm::<2>(scene, 2_000);
        let mut after = before.clone();
        after.advance();
        let share = |(([x0, y0], radius), ([x1, y1], _)): (([f32; 2], f32), ([f32; 2], f32))| {
            (x1 - x0).hypot(y1 - y0) / radius
        };
        let moves: Vec<f32> = before
            .circles()
            .zip(after.circles())
            .map(share)
            .filter(|&share| share > 0.0)
            .collect();
        assert!(
            movers.contains(&moves.len())
                && moves.iter().all(|share| (share - 0.125).abs() < 0.001)
        );
    }
}

#[test]
fn options_vary_density_and_spread_and_are_checked() {
    let mut options = Options::new(5_000);
    (options.density, options.spread) = (2.0, Some(10.0));
    let varied = Scene::Uniform.swarm::<2>(&options).unwrap();
    assert!((cover(&varied) - 0.6).abs() < 0.02);
    assert!(varied.radii().iter().any(|&radius| radius < 0.051));
    options.speed = f32::NAN;
    let error = Scene::Gas.world(&options).err().unwrap();
    assert_eq!(
        error.to_string(),
        "the speed is NaN; it must be from 0 to 1000"
    );
}

#[test]
fn benchmark_worlds_start_apart_in_their_boxes() {
    for scene in Scene::BENCHMARK {
        for count in [1, 30, 1_000, 20_001] {
            let world = scene.world(&Options::new(count)).unwrap();
            assert_apart_and_inside(&world, &format!("{scene} of {count}"));
        }
    }
}

#[test]
fn more_bodies_make_a_box_wider_and_no_higher() {
    for (scene, [width, height]) in [
        (Scene::Pile, [220.0, 100.0]),
        (Scene::Silo, [44.0, 300.0]),
        (Scene::Collapse, [400.0, 300.0]),
        (Scene::Drop, [160.0, 300.0]),
        (Scene::Graded, [440.0, 200.0]),
        (Scene::Wrecker, [44.0, 40.0]),
    ] {
        let size = |count| container(&scene.world(&Options::new(count)).unwrap());
        assert_eq!(size(10_000), [width, height], "{scene}");
        assert_eq!(size(20_000), [2.0 * width, height], "{scene}");
    }
}

#[test]
fn gases_fill_a_square_at_their_speeds() {
    for (scene, deviation) in [
        (Scene::Gas, 3.0),
        (Scene::HotGas, 45.0),
        (Scene::Cooling, 15.0),
    ] {
        let gas = scene.world(&Options::new(10_000)).unwrap();
        assert_eq!(container(&gas), [125.0, 125.0]);
        let square = |body: &Body| body.velocity.length_squared();
        let squares: f32 = bodies(&gas).iter().map(square).sum();
        assert!(((squares / 20_000.0).sqrt() / deviation - 1.0).abs() < 0.015);
    }
}

#[test]
fn a_wider_world_has_more_boulders_and_blasts() {
    let moving = |scene: Scene, count| {
        let mut bodies = bodies(&scene.world(&Options::new(count)).unwrap());
        bodies.retain(|body| body.velocity != Vec2::ZERO);
        bodies
    };
    let boulders = moving(Scene::Wrecker, 20_000);
    let places: Vec<[f32; 2]> = boulders.iter().map(|body| body.position.into()).collect();
    assert_eq!(places, [[22.0, 20.0], [66.0, 20.0]]);
    let in_a_blast = PI * 15.0 * 15.0 / (1.1 * 1.1);
    assert!((moving(Scene::Blast, 30_000).len() as f64 / in_a_blast - 3.0).abs() < 0.1);
}

#[test]
fn the_convoy_has_room_for_600_steps() {
    let world = Scene::Convoy.world(&Options::new(10_000)).unwrap();
    let end = |body: &Body| body.position.x + body.radius + 600.0 * DT * body.velocity.x;
    let furthest = bodies(&world).iter().map(end).fold(0.0, f32::max);
    assert!((2_100.0..container(&world)[0]).contains(&furthest));
}

#[test]
fn row_order_holds_the_same_bodies_as_shuffled() {
    let [mut shuffled, in_rows] = [true, false].map(|shuffled| {
        let mut options = Options::new(400);
        options.shuffled = Some(shuffled);
        bodies(&Scene::Gas.world(&options).unwrap())
    });
    assert_ne!(shuffled, in_rows);
    shuffled.sort_by_key(|body| [body.position.y, body.position.x].map(|at| (at / 1.25) as u32));
    assert_eq!(shuffled, in_rows);
}

#[test]
fn ordinary_worlds_start_apart_and_differ_in_kind() {
    let world = |seed| {
        let count = [7, 150, 1_000][seed as usize % 3];
        let world = Scene::Ordinary
            .world(&Options::new(count).with_seed(seed))
            .unwrap();
        assert_apart_and_inside(&world, &format!("seed {seed}"));
        world
    };
    let worlds: Vec<World> = (0..200).map(world).collect();
    let kinds: [fn(&World, &Body) -> bool; 8] = [
        |_, body| body.restitution == 0.0,
        |_, body| body.restitution == 1.0,
        |_, body| body.friction == 0.0,
        |_, body| body.velocity == Vec2::ZERO,
        |_, body| body.radius < 0.05,
        |world, _| world.settings().gravity == Vec2::ZERO,
        |world, _| world.settings().gravity.y < -50.0,
        |world, _| {
            matches!(
                world.shapes().next().unwrap().1.outline,
                Outline::Polygon(_)
            )
        },
    ];
    for (index, kind) in kinds.iter().enumerate() {
        let of_kind = worlds.iter().filter(|world| kind(world, &bodies(world)[0]));
        assert!((15..120).contains(&of_kind.count()), "kind {index}");
    }
}

#[test]
fn dense_scenes_have_the_neighbours_that_their_names_say() {
    fn neighbours<const D: usize>(scene: Scene) -> f64 {
        let swarm = scene.swarm::<D>(&Options::new(20_000)).unwrap();
        2.0 * touching(swarm.circles().collect()) as f64 / 20_000.0
    }
    for (&scene, named) in Scene::DENSE.iter().zip([30.0, 100.0, 300.0]) {
        // Bodies near the sides have fewer.
        let shares = [
            neighbours::<2>(scene) / named,
            neighbours::<3>(scene) / named,
        ];
        assert!(
            (0.93..1.0).contains(&shares[0]) && (0.8..1.0).contains(&shares[1]),
            "{scene}: {shares:?}"
        );
    }
}
