//! Geometry, queries, sliding and events in space.

use marbles::three::geometry::{
    Aabb, Figure, Ray, Segment, Sphere, Triangle, closest_points, distance, intersects,
    time_of_impact,
};
use marbles::three::{Body, Shape, Slide, Vec3, World};
use marbles::{Filter, Kind, Phase, Target};

use crate::random::Random;
use crate::stage::{DT, SOLVERS};

fn point(random: &mut Random, reach: f32) -> Vec3 {
    [(); 3].map(|()| random.between(-reach, reach)).into()
}

/// Every other one has whole coordinates, among which degenerate cases are common.
fn triangle(random: &mut Random) -> Triangle {
    let (is_whole, middle) = (random.below(2) == 0, point(random, 3.0));
    let mut corner = || {
        <[f32; 3]>::from(middle + point(random, 2.0))
            .map(|part| if is_whole { part.round() } else { part })
    };
    Triangle::new(corner(), corner(), corner())
}

fn moved(Triangle { corners }: Triangle, by: Vec3) -> Triangle {
    Triangle {
        corners: corners.map(|corner| corner + by),
    }
}

fn samples(Triangle { corners: [a, b, c] }: Triangle) -> impl Iterator<Item = Vec3> + Clone {
    let shares = (0..=16).flat_map(|i| (0..=16 - i).map(move |j| [i, j].map(|k| k as f32 / 16.0)));
    shares.map(move |[i, j]| a + (b - a) * i + (c - a) * j)
}

#[track_caller]
fn assert_near(actual: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(
        (actual - expected).length() <= 1e-3,
        "{actual:?} is not {expected:?}"
    );
}

#[test]
fn figures_give_the_worked_answers() {
    let (a, b) = (
        Segment::new([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]),
        Segment::new([0.5, 2.0, -1.0], [0.5, 2.0, 1.0]),
    );
    assert_eq!(
        closest_points(a, b),
        ([0.5, 0.0, 0.0].into(), [0.5, 2.0, 0.0].into())
    );
    let impact = time_of_impact(b, [0.0, -8.0, 0.0], a).unwrap();
    assert_eq!(
        (impact.time, impact.point, impact.normal),
        (0.25, [0.5, 0.0, 0.0].into(), [0.0, 1.0, 0.0].into())
    );
    assert_eq!(a.closest_point([9.0, 9.0, 9.0]), a.to);

    let (ball, wall) = (
        Sphere::new([0.0; 3], 1.0),
        Triangle::new([3.0, -5.0, -5.0], [3.0, 5.0, -5.0], [3.0, 0.0, 5.0]),
    );
    assert_eq!(distance(ball, Sphere::new([2.0, 3.0, 6.0], 2.0)), 4.0);
    assert_eq!(ball.closest_point([0.0, 0.0, 7.0]), [0.0, 0.0, 1.0].into());
    assert_eq!(
        time_of_impact(wall, [-4.0, 0.0, 0.0], ball).unwrap().normal,
        [1.0, 0.0, 0.0].into()
    );
    assert!(intersects(wall, Segment::new([0.0; 3], [9.0, 1.0, 1.0])) && !intersects(wall, a));
    assert_eq!(
        Ray::new([0.0; 3], [6.0, 0.0, 0.0]).cast(wall).unwrap().time,
        0.5
    );
    assert_eq!(
        Ray::new([3.0, 0.0, -9.0], [0.0, 0.0, 8.0])
            .cast(wall)
            .unwrap()
            .time,
        0.5
    );
}

#[test]
fn no_sampled_points_are_nearer_than_the_closest() {
    let mut random = Random::new(1);
    for _ in 0..400 {
        let (a, b) = (triangle(&mut random), triangle(&mut random));
        let (gap, (on_a, on_b)) = (distance(a, b), closest_points(a, b));
        let sampled = samples(a)
            .flat_map(|p| samples(b).map(move |q| (p - q).length()))
            .fold(f32::MAX, f32::min);
        assert!(
            gap <= sampled + 1e-5 && sampled < gap + 0.4,
            "{a:?} {b:?}: {gap}, {sampled}"
        );
        assert!(
            ((on_a - on_b).length() - gap).abs() < 1e-5
                && distance(on_a, a) + distance(on_b, b) < 1e-5
        );
    }
}

/// Returns whether they met.
fn check_impact<F: Figure + std::fmt::Debug>(
    at: impl Fn(Vec3) -> F,
    motion: Vec3,
    still: Triangle,
) -> bool {
    let (impact, gap) = (
        time_of_impact(at(Vec3::ZERO), motion, still),
        |time: f32| distance(at(motion * time), still),
    );
    let time = impact.map_or(1.0, |impact| impact.time);
    let case = format!(
        "{:?} by {motion:?} to {still:?}: {impact:?}",
        at(Vec3::ZERO)
    );
    assert!(
        time == 0.0 || (0..50).all(|k| gap(time * k as f32 / 50.0) > 0.0),
        "{case}"
    );
    if let Some(impact) = impact {
        let off = distance(impact.point, still) + distance(impact.point, at(motion * time));
        assert!(
            gap(time) < 1e-4 && off < 1e-4 && (impact.normal.length() - 1.0).abs() < 1e-5,
            "{case}"
        );
        assert!(time == 0.0 || impact.normal.dot(motion) <= 0.0, "{case}");
    }
    impact.is_some()
}

#[test]
fn an_impact_is_the_first_touch() {
    let (mut random, mut met) = (Random::new(2), [0; 3]);
    for _ in 0..1500 {
        let (a, still) = (triangle(&mut random), triangle(&mut random));
        let ([from, to, _], radius) = (a.corners, random.between(0.0, 1.0));
        let motion = (still.corners[0] - from) * 1.5 + point(&mut random, 2.0);
        met[0] += usize::from(check_impact(|by| moved(a, by), motion, still));
        met[1] += usize::from(check_impact(
            |by| Segment::new(from + by, to + by),
            motion,
            still,
        ));
        met[2] += usize::from(check_impact(
            |by| Sphere::new(from + by, radius),
            motion,
            still,
        ));
    }
    assert!(met.iter().all(|met| (300..1400).contains(met)), "{met:?}");
}

fn mesh(Triangle { corners }: Triangle) -> Shape {
    Shape::mesh(corners, [[0, 1, 2]])
}

#[test]
fn queries_agree_with_asking_each_figure() {
    let (mut world, mut random) = (World::default(), Random::new(3));
    let (mut walls, mut balls) = (Vec::new(), Vec::new());
    for k in 0..200 {
        let wall = moved(triangle(&mut random), point(&mut random, 12.0));
        walls.push((Target::Shape(world.add_shape(mesh(wall)).unwrap()), wall));
        let ball = Sphere::new(point(&mut random, 15.0), random.between(0.1, 1.0));
        let body =
            Body::new(ball.center, ball.radius).with_kind([Kind::Static, Kind::Dynamic][k % 2]);
        balls.push((Target::Body(world.add(body).unwrap()), ball));
    }
    let (filter, mut hits) = (Filter::default(), 0);
    for k in 0..600 {
        let probe = Sphere::new(
            point(&mut random, 15.0),
            [0.0, random.between(0.0, 2.0)][k % 2],
        );
        let motion = point(&mut random, 15.0);
        let impacts = (walls
            .iter()
            .map(|&(_, wall)| time_of_impact(probe, motion, wall)))
        .chain(
            balls
                .iter()
                .map(|&(_, ball)| time_of_impact(probe, motion, ball)),
        );
        let first = impacts.flatten().map(|impact| impact.time).reduce(f32::min);
        let hit = match k % 2 {
            0 => world.cast_ray(Ray::new(probe.center, motion), filter),
            _ => world.cast_sphere(probe, motion, filter),
        };
        assert!((hit.unwrap().map_or(2.0, |hit| hit.time) - first.unwrap_or(2.0)).abs() < 1e-6);
        hits += usize::from(first.is_some());

        let mut touched: Vec<Target> = (walls
            .iter()
            .filter(|(_, wall)| intersects(probe, *wall))
            .map(|found| found.0))
        .chain(
            balls
                .iter()
                .filter(|(_, ball)| intersects(probe, *ball))
                .map(|found| found.0),
        )
        .collect();
        touched.sort();
        assert_eq!(world.overlap_sphere(probe, filter).unwrap(), touched);

        let region: Aabb = probe.bounds();
        let boxed = world.overlap_box(region, filter).unwrap();
        let around = world
            .overlap_sphere(Sphere::new(probe.center, 1.733 * probe.radius), filter)
            .unwrap();
        assert!(
            touched.iter().all(|target| boxed.contains(target))
                && boxed.iter().all(|target| around.contains(target))
        );
    }
    assert!(hits > 200);
}

/// Two large triangles, through `point` and square to `normal`; or the plane itself.
fn wall(point: Vec3, normal: Vec3, is_mesh: bool) -> Shape {
    let u = normal.cross([0.48, 0.6, 0.64].into()).normalize_or_zero() * 90.0;
    let v = normal.normalize_or_zero().cross(u);
    match is_mesh {
        true => Shape::mesh(
            [u, v, -u, -v].map(|corner| point + corner),
            [[0, 1, 2], [0, 2, 3]],
        ),
        false => Shape::plane(point, normal),
    }
}

/// Slides among walls that each stand half a unit from the origin, as planes and as meshes.
fn slides(normals: &[[f32; 3]], from: [f32; 3], motion: [f32; 3]) -> [Slide; 2] {
    [false, true].map(|is_mesh| {
        let mut world = World::default();
        for normal in normals
            .iter()
            .map(|&normal| Vec3::from(normal).normalize_or_zero())
        {
            world
                .add_shape(wall(normal * -0.5, normal, is_mesh))
                .unwrap();
        }
        world
            .move_and_slide(Sphere::new(from, 0.5), motion, 0.0, Filter::default())
            .unwrap()
    })
}

#[test]
fn it_glides_along_a_corridor_as_wide_as_itself() {
    let walls = [
        [1.0, 0.0, 0.0],
        [-1.0, 0.0, 0.0],
        [0.0, 1.0, 0.0],
        [0.0, -1.0, 0.0],
    ];
    for slide in slides(&walls, [0.0; 3], [3.0, -2.0, 20.0]) {
        assert_near(slide.position, [0.0, 0.0, 20.0]);
    }
}

#[test]
fn it_runs_along_the_crease_of_two_walls() {
    for steepness in [0.3, 1.0, 8.0] {
        let walls = [[steepness, 1.0, 0.0], [-steepness, 1.0, 0.0]];
        for slide in slides(&walls, [0.05, 1.0, 0.0], [0.0, -20.0, 6.0]) {
            assert_near(slide.position, [0.0, 0.0, 6.0]);
            assert_near(slide.motion, [0.0, 0.0, 6.0]);
        }
    }
}

#[test]
fn it_rests_in_the_corner_of_three() {
    for steepness in [0.5, 1.4, 6.0] {
        let walls = [[1.0, 0.0], [-0.5, 0.866], [-0.5, -0.866]]
            .map(|[x, z]| [steepness * x, 1.0, steepness * z]);
        for from in [[0.05, 1.0, 0.02], [0.0; 3]] {
            for slide in slides(&walls, from, [0.3, -30.0, 0.2]) {
                assert_near(slide.position, Vec3::ZERO);
                assert_near(slide.motion, Vec3::ZERO);
            }
        }
    }
}

#[test]
fn a_walk_among_triangles_never_ends_in_one() {
    for seed in 0..20 {
        let (mut world, mut random) = (World::default(), Random::new(seed));
        let walls: Vec<Triangle> = (0..25).map(|_| triangle(&mut random)).collect();
        for &wall in &walls {
            world.add_shape(mesh(wall)).unwrap();
        }
        let (mut ball, mut hits) = (Sphere::new([9.0, 0.0, 0.0], 0.4), 0);
        for step in 0..300 {
            let (motion, bounce) = (
                point(&mut random, 2.0) - ball.center * 0.5,
                [0.0, 0.0, 0.7][step % 3],
            );
            let slide = world
                .move_and_slide(ball, motion, bounce, Filter::default())
                .unwrap();
            assert!((slide.position - ball.center).length() <= motion.length() + 1e-3);
            (ball.center, hits) = (slide.position, hits + slide.hits.len());
            assert!(
                walls
                    .iter()
                    .all(|&wall| distance(ball.center, wall) > 0.399),
                "seed {seed}, step {step}"
            );
        }
        assert!(hits > 50);
    }
}

#[test]
fn a_sensor_and_a_mesh_report_where_they_are_touched() {
    for solver in SOLVERS {
        let mut world = World::default();
        let mut settings = *world.settings();
        (settings.solver, settings.gravity) = (solver, Vec3::ZERO);
        world.set_settings(settings).unwrap();
        world.set_events(true);
        let ball = world
            .add(Body::new([0.0; 3], 0.5).with_velocity([0.0, 0.0, 6.0]))
            .unwrap();
        let gate = world
            .add(
                Body::new([0.0, 0.0, 2.0], 0.5)
                    .with_kind(Kind::Static)
                    .with_sensor(true),
            )
            .unwrap();
        // The ball meets it on the edge that its two triangles share.
        let end = world
            .add_shape(wall([0.0, 0.0, 5.0].into(), [0.0, 0.0, 1.0].into(), true))
            .unwrap();
        let mut events = Vec::new();
        for _ in 0..60 {
            world.step(DT).unwrap();
            events.extend_from_slice(world.events());
        }
        let (gate, end) = (Target::Body(gate), Target::Shape(end));
        let seen: Vec<_> = events
            .iter()
            .map(|event| (event.phase, event.body, event.other))
            .collect();
        assert_eq!(
            seen[..3],
            [
                (Phase::Begin, ball, gate),
                (Phase::End, ball, gate),
                (Phase::Begin, ball, end)
            ]
        );
        assert_near(events[2].normal, [0.0, 0.0, 1.0]);
        assert!((events[2].point.z - 5.0).abs() < 0.1);
    }
}
