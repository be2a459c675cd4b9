use std::f64::consts::PI;

use marbles::broad::{CircleFinder, Pairs, Strategy};
use marbles::lab::scenes::{Options, Scene, Swarm};
use marbles::{Outline, World};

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

#[test]
fn the_bits_of_every_scene_are_pinned() {
    let mut digest = 0_u64;
    let mut add =
        |value: f32| digest = (digest ^ u64::from(value.to_bits())).wrapping_mul(0x100_0000_01b3);
    for scene in Scene::ALL {
        let options = Options::new(300).with_seed(5);
        for (_, body) in scene.world(&options).unwrap().bodies() {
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
    assert_eq!(digest, 12_132_132_401_655_569_024);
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
fn gas_and_pile_start_apart_in_their_boxes() {
    let [gas, pile] =
        [Scene::Gas, Scene::Pile].map(|scene| scene.world(&Options::new(10_000)).unwrap());
    assert_eq!(
        (container(&gas), container(&pile)),
        ([125.0, 125.0], [220.0, 100.0])
    );
    for world in [&gas, &pile] {
        assert_eq!(
            touching::<2>(
                world
                    .bodies()
                    .map(|(_, body)| (body.position.into(), body.radius))
                    .collect()
            ),
            0
        );
    }
    let squares: f32 = gas
        .bodies()
        .map(|(_, body)| body.velocity.length_squared())
        .sum();
    assert!(((squares / 20_000.0).sqrt() - 3.0).abs() < 0.05);
}
