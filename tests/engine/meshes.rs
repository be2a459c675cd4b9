//! Spheres among triangles.

use super::space::*;
use super::worlds::*;
use crate::random::Random;

/// Squares of two triangles each, `cells` to a side, around the y axis.
fn terrain(cells: u32, pitch: f32, height: impl Fn(f32, f32) -> f32) -> Shape {
    let vertices = (0..(cells + 1).pow(2)).map(|k| {
        let [x, z] = [k % (cells + 1), k / (cells + 1)]
            .map(|cell| (cell as f32 - cells as f32 / 2.0) * pitch);
        [x, height(x, z), z]
    });
    let square = |cell: u32| {
        let (near, far) = (cell + cell / cells, cell + cell / cells + cells + 1);
        // They are wound in opposite ways on purpose.
        [[near, near + 1, far + 1], [near, far, far + 1]]
    };
    Shape::mesh(vertices, (0..cells * cells).flat_map(square))
}

/// The greatest distance between the paths of `body` among two levels.
fn difference(levels: [&[Shape]; 2], body: Body) -> f32 {
    let mut worlds = levels.map(|shapes| {
        let mut world = World::default();
        for shape in shapes {
            world.add_shape(shape.clone()).unwrap();
        }
        (world.add(body).unwrap(), world)
    });
    let apart = |_| {
        let [a, b] = worlds.each_mut().map(|(id, world)| {
            run(world, 1);
            position(world, *id)
        });
        (a - b).length()
    };
    (0..60).map(apart).fold(0.0, f32::max)
}

#[test]
fn a_ball_rolls_over_shared_edges_and_vertices_without_a_bump() {
    for (pitch, slope) in [(2.0, 0.0), (0.25, 0.0), (1.0, 0.25)] {
        let mesh = terrain((40.0 / pitch) as u32, pitch, |x, _| -slope * x);
        let up = at(slope, 1.0).normalize_or_zero();
        // Along edges, along diagonals, and across both.
        for [x, z] in [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0], [1.0, 0.37]] {
            for (speed, restitution, friction) in
                [(0.7, 0.0, 0.5), (5.0, 0.9, 0.5), (12.0, 0.0, 0.0)]
            {
                let body = Body::new(up * 0.5, 0.5).with_velocity(point(x, -slope * x, z) * speed);
                let body = body.with_restitution(restitution).with_friction(friction);
                let apart = difference(
                    [&[Shape::plane([0.0; 3], up)], std::slice::from_ref(&mesh)],
                    body,
                );
                assert!(
                    apart < 0.005,
                    "{apart} apart: {body:?} at a pitch of {pitch}"
                );
            }
        }
    }
}

#[test]
fn a_ball_rolls_along_jointed_rails_without_a_bump() {
    let rails = |pieces: u32| {
        [-0.3, 0.3].map(|z| {
            let posts = (0..=pieces).map(|k| 40.0 * k as f32 / pieces as f32 - 2.0);
            let piece = |k: u32| [[2 * k, 2 * k + 2, 2 * k + 3], [2 * k, 2 * k + 3, 2 * k + 1]];
            Shape::mesh(
                posts.flat_map(|x| [[x, 0.0, z], [x, -1.0, z]]),
                (0..pieces).flat_map(piece),
            )
        })
    };
    for (speed, friction) in [(1.0, 0.5), (8.0, 0.5), (20.0, 0.0)] {
        let body = Body::new(at(0.0, 0.4), 0.5).with_velocity(at(speed, 0.0));
        let apart = difference([&rails(1), &rails(80)], body.with_friction(friction));
        assert!(apart < 0.005, "{apart} apart at speed {speed}");
    }
}

#[test]
fn nothing_leaves_a_closed_mesh_at_any_speed() {
    let tips = [[9.0, 0.0, 0.0], [0.0, 9.0, 0.0], [0.0, 0.0, 9.0]].map(Vector::from);
    let faces = (0..8).map(|signs: u32| [0, 1, 2].map(|axis| 2 * axis + (signs >> axis & 1)));
    let octahedron = Shape::mesh(tips.into_iter().flat_map(|tip| [tip, -tip]), faces);
    for (seed, speed) in (0..).zip([20.0, 300.0, 1e4, 1e6, 1e9]) {
        for restitution in [0.0, 0.6, 1.0] {
            let (mut world, mut random) = (World::default(), Random::new(seed));
            world.add_shape(octahedron.clone()).unwrap();
            for k in 0..27 {
                // Most are aimed exactly at an edge or a vertex.
                let aim = vector(|axis| ([k % 3, k / 3 % 3, k / 9][axis] - 1) as f32);
                let body = Body::new(aim * 2.0, random.between(0.01, 0.5));
                world
                    .add(
                        body.with_velocity(aim * speed)
                            .with_restitution(restitution),
                    )
                    .unwrap();
            }
            for _ in 0..200 {
                run(&mut world, 1);
                for (_, Body { position: p, .. }) in world.bodies() {
                    assert!(
                        p.x.abs() + p.y.abs() + p.z.abs() < 9.0,
                        "{p:?} got out at {speed}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_million_triangles_cost_what_the_nearby_ones_do() {
    let [small, large] = [24, 708].map(|cells| {
        let (mut world, mut random) = (World::default(), Random::new(1));
        world
            .add_shape(terrain(cells, 1.0, |x, z| {
                0.02 * (x * x + z * z).min(200.0)
            }))
            .unwrap();
        for k in 0..100 {
            let place = point(
                (k % 10) as f32 - 4.5,
                random.between(1.5, 2.5),
                (k / 10) as f32 - 4.5,
            );
            world.add(Body::new(place, 0.4)).unwrap();
        }
        (0..120)
            .map(|_| work(&world.step(DT).unwrap()))
            .sum::<u64>()
    });
    assert!(large < 2 * small, "{large} against {small}");
}

#[test]
fn a_ball_on_a_fine_mesh_is_paired_only_with_the_patch_under_it() {
    let mut world = World::default();
    world.add_shape(terrain(100, 0.05, |_, _| 0.0)).unwrap();
    world.add(Body::new([0.0, 1.0, 0.0], 1.0)).unwrap();
    // Its box has 3,500 triangles under it.
    let report = world.step(DT).unwrap();
    assert!(report.contacts > 0 && report.pairs < 400, "{report:?}");
}

#[test]
fn a_snapshot_shares_a_large_mesh() {
    let mut world = World::default();
    world.add_shape(terrain(200, 1.0, |_, _| 0.0)).unwrap();
    run(&mut world, 1);
    let usage = crate::counting::Meter::new(1).usage(|| drop(world.snapshot()));
    assert!(usage.bytes < 10_000, "{}", usage.bytes);
}

#[test]
fn a_pile_on_a_fine_bumpy_mesh_falls_asleep() {
    let (mut world, mut random) = (World::default(), Random::new(1));
    let bowl = |x: f32, z: f32| 0.15 * (x * x + z * z) + 0.1 * (3.0 * x).sin() * (2.0 * z).cos();
    world.add_shape(terrain(100, 0.2, bowl)).unwrap();
    for k in 0..200 {
        let place = point(
            (k % 5) as f32 - 2.0,
            3.0 + (k / 25) as f32,
            (k / 5 % 5) as f32 - 2.0,
        );
        world
            .add(Body::new(
                place + vector(|_| random.between(-0.05, 0.05)),
                0.4,
            ))
            .unwrap();
    }
    run_until_asleep(&mut world, 40);
    assert!(
        world
            .bodies()
            .all(|(_, Body { position: p, .. })| p.y > bowl(p.x, p.z) + 0.3)
    );
}

#[test]
fn degenerate_triangles_are_harmless() {
    let vertices = [
        [0.0; 3],
        [1.0, 0.0, 0.0],
        [3.0, 0.0, 0.0],
        [2.0, 0.0, 1e-30],
        [0.0; 3],
    ];
    let slivers = Shape::mesh(
        vertices,
        [[0, 0, 0], [0, 4, 1], [0, 1, 2], [0, 2, 3], [2, 1, 2]],
    );
    let body = Body::new(at(-1.0, 0.5), 0.5).with_velocity(at(5.0, 0.0));
    assert!(difference([&[Shape::floor(0.0)], &[Shape::floor(0.0), slivers]], body) < 0.005);
}

#[test]
fn a_bad_mesh_is_refused_by_its_cause() {
    let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    for (mesh, cause) in [
        (Shape::mesh(corners, [[0, 1, 2], [0, 1, 3]]), "triangle 1"),
        (Shape::mesh(corners, []), "at least 1 triangle"),
        (Shape::mesh([[f32::NAN; 3]], [[0; 3]]), "NaN"),
    ] {
        let message = refused(&mut World::default(), |world| world.add_shape(mesh));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_ball_on_a_fine_flat_mesh_has_one_pair() {
    const SIDE: u32 = 120;
    let vertices =
        (0..SIDE * SIDE).map(|k| point(0.1 * (k % SIDE) as f32, 0.0, 0.1 * (k / SIDE) as f32));
    let corners = (0..SIDE * (SIDE - 1)).filter(|k| k % SIDE < SIDE - 1);
    let triangles = corners.flat_map(|k| [[k, k + SIDE, k + 1], [k + 1, k + SIDE, k + SIDE + 1]]);
    let mut world = World::default();
    world.add_shape(Shape::mesh(vertices, triangles)).unwrap();
    let rolling = ball(0.0, 0.0).with_velocity(point(3.0, 0.0, 2.0));
    let id = world.add(rolling).unwrap();
    world.set_position(id, point(1.03, 0.5, 1.01)).unwrap();
    for _ in 0..120 {
        assert_eq!(world.step(DT).unwrap().pairs, 1);
    }
    assert!((position(&world, id) - point(7.03, 0.5, 5.01)).length() < 0.005);
}
