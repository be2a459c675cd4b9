//! Real sizes and loads that only space has.

use super::random::Random;
use super::space::*;
use super::worlds::*;

#[test]
fn a_sphere_rolls_down_a_gentle_groove() {
    let (mut world, slope) = (World::default(), 2.0_f32.to_radians());
    let tilted = |[x, y, z]: [f32; 3]| {
        point(
            x * slope.cos() + y * slope.sin(),
            y * slope.cos() - x * slope.sin(),
            z,
        )
    };
    let corners = [-1.0, 6.0].map(|x| [[x, 1.4, -1.4], [x, 0.0, 0.0], [x, 1.4, 1.4]].map(tilted));
    let triangles = [[0, 1, 4], [0, 4, 3], [1, 2, 5], [1, 5, 4]];
    world
        .add_shape(Shape::mesh(corners.concat(), triangles))
        .unwrap();
    let ball = world
        .add(Body::new(tilted([0.0, 0.5_f32.sqrt(), 0.0]), 0.5))
        .unwrap();
    run(&mut world, 240);
    assert_near(position(&world, ball).x - 0.025, 1.55, 0.05 * 1.55);
}

#[test]
fn a_sphere_keeps_its_orbit_on_a_turntable() {
    let mut world = World::default();
    let corners = [
        [-2.0, 0.0, -2.0],
        [-2.0, 0.0, 2.0],
        [2.0, 0.0, -2.0],
        [2.0, 0.0, 2.0],
    ];
    let table = Shape::mesh(corners, [[0, 1, 3], [0, 3, 2]]).with_spin(point(0.0, 3.5, 0.0));
    world.add_shape(table).unwrap();
    let ball = Body::new([0.1, 0.02, 0.0], 0.02).with_velocity([0.0, 0.0, -0.1]);
    let ball = world.add(ball.with_spin(point(12.5, 3.5, 0.0))).unwrap();
    for _ in 0..1200 {
        run(&mut world, 1);
        let place = position(&world, ball);
        assert_near(place.x.hypot(place.z), 0.1, 0.01);
    }
}

#[test]
fn no_wedged_sphere_keeps_its_pile_awake() {
    for seed in 0..20 {
        let (mut world, mut random) = (World::default(), Random::new(seed));
        world
            .add_shape(Shape::container([0.0; 3], [14.5, 100.0, 14.5]))
            .unwrap();
        for k in 0..2350 {
            let cell = point((k % 13) as f32, (k / 169) as f32, (k / 13 % 13) as f32);
            let place = cell * 1.1 + vector(|_| random.between(0.55, 0.65));
            world
                .add(Body::new(place, random.between(0.4, 0.5)))
                .unwrap();
        }
        run_until_asleep(&mut world, 30);
    }
}

/// A square of beads in the plane y = 0, pinned at its rim.
fn net(side: usize, pitch: f32) -> World {
    let mut world = World::default();
    let place = |k: usize| {
        (point((k % side) as f32, 0.0, (k / side) as f32)
            - point(0.5, 0.0, 0.5) * (side - 1) as f32)
            * pitch
    };
    let bead = |k: usize| {
        let is_rim = [k % side, k / side]
            .iter()
            .any(|&line| line == 0 || line == side - 1);
        Body::new(place(k), 0.4 * pitch).with_kind(if is_rim {
            marbles::Kind::Static
        } else {
            marbles::Kind::Dynamic
        })
    };
    let beads = add_all(&mut world, (0..side * side).map(bead));
    for k in 0..side * side {
        for other in [(k % side > 0).then(|| k - 1), k.checked_sub(side)]
            .into_iter()
            .flatten()
        {
            world
                .add_link(Link::rod(beads[k], beads[other], pitch))
                .unwrap();
        }
    }
    world
}

#[test]
fn a_net_catches_a_fast_and_heavy_ball() {
    let mut world = net(45, 0.25);
    let ball = world
        .add(Body::new([0.0, 2.5, 0.0], 2.0).with_velocity([0.0, -20.0, 0.0]))
        .unwrap();
    for _ in 0..120 {
        run(&mut world, 1);
        assert!(position(&world, ball).y > -2.0);
    }
}

#[test]
fn a_cloth_that_holds_balls_comes_to_rest() {
    let mut world = net(50, 0.25);
    let place = |k: usize| point((k % 10) as f32 - 4.5, 1.0, (k / 10) as f32 - 4.5) * 0.9;
    add_all(&mut world, (0..100).map(|k| Body::new(place(k), 0.4)));
    run_until_asleep(&mut world, 30);
}
