//! World queries against brute force, through edits, steps, sleep and restores.

use marbles::geometry::{Aabb, Circle, Figure, Ray, Segment, intersects, time_of_impact};
use marbles::{Body, BodyId, Filter, Kind, Outline, Shape, Target, Vec2, World};

use crate::random::Random;

#[derive(Clone, Copy)]
enum Piece {
    Circle(Circle),
    Segment(Segment),
    /// Stands for a solid side, within the part of the plane that the tests use.
    Slab(Aabb),
}

macro_rules! with_figure {
    ($piece:expr, |$figure:ident| $body:expr) => {
        match $piece {
            Piece::Circle($figure) => $body,
            Piece::Segment($figure) => $body,
            Piece::Slab($figure) => $body,
        }
    };
}

fn outline_pieces(outline: &Outline) -> Vec<Piece> {
    const FAR: f32 = 1e6;
    let slab = |min: [f32; 2], max: [f32; 2]| Piece::Slab(Aabb::new(min, max));
    let edges = |points: &[Vec2], count| {
        (0..count)
            .map(|i| Piece::Segment(Segment::new(points[i], points[(i + 1) % points.len()])))
            .collect()
    };
    match outline {
        Outline::Floor { y } => vec![slab([-FAR, -FAR], [FAR, *y])],
        Outline::Container { min, max } => vec![
            slab([-FAR, -FAR], [FAR, min.y]),
            slab([-FAR, -FAR], [min.x, FAR]),
            slab([max.x, -FAR], [FAR, FAR]),
            slab([-FAR, max.y], [FAR, FAR]),
        ],
        Outline::Chain(points) => edges(points, points.len() - 1),
        Outline::Polygon(points) => edges(points, points.len()),
        _ => unreachable!(),
    }
}

/// Everything that a filter lets through, in the order of the targets.
fn pieces(world: &World, mask: u32, sensors: bool, ignore: Option<BodyId>) -> Vec<(Target, Piece)> {
    let bodies = world.bodies().filter(|(id, body)| {
        body.layers & mask != 0 && (sensors || !body.sensor) && Some(*id) != ignore
    });
    let mut pieces: Vec<_> = bodies
        .map(|(id, body)| {
            (
                Target::Body(id),
                Piece::Circle(Circle::new(body.position, body.radius)),
            )
        })
        .collect();
    for (id, shape) in world.shapes().filter(|(_, shape)| shape.layers & mask != 0) {
        pieces.extend(
            outline_pieces(&shape.outline)
                .into_iter()
                .map(|piece| (Target::Shape(id), piece)),
        );
    }
    pieces.sort_by_key(|(target, _)| *target);
    pieces
}

fn overlapping(pieces: &[(Target, Piece)], probe: impl Figure) -> Vec<Target> {
    let hits = pieces
        .iter()
        .filter(|(_, piece)| with_figure!(*piece, |figure| intersects(probe, figure)));
    let mut targets: Vec<_> = hits.map(|(target, _)| *target).collect();
    targets.dedup();
    targets
}

/// Runs each kind of query, and returns how many things they found.
fn check_queries(world: &World, random: &mut Random) -> usize {
    let (mask, sensors) = ([!0, !0, 1, 6][random.below(4)], random.below(2) == 0);
    let ignore = world
        .bodies()
        .nth(random.below(2 * world.len() + 1))
        .map(|(id, _)| id);
    let filter = Filter::default().with_mask(mask).with_sensors(sensors);
    let filter = ignore.map_or(filter, |id| filter.ignoring(id));
    let pieces = pieces(world, mask, sensors, ignore);

    let point = if random.below(2) == 0 {
        random.lattice_point(32)
    } else {
        random.point(32.0)
    };
    let (circle, region) = (
        Circle::new(point, random.below(4) as f32),
        Aabb::new(point, point + random.lattice_point(6)),
    );
    let in_region = world.overlap_box(region, filter).unwrap();
    assert_eq!(in_region, overlapping(&pieces, region), "{region:?}");
    assert_eq!(
        world.overlap_circle(circle, filter).unwrap(),
        overlapping(&pieces, circle),
        "{circle:?}"
    );
    assert_eq!(
        world.overlap_point(point, filter).unwrap(),
        overlapping(&pieces, point),
        "{point:?}"
    );

    let motion = random.lattice_point(2) * [1.0, 7.3, 50.0][random.below(3)];
    let casts = [
        (
            Circle::new(point, 0.0),
            world.cast_ray(Ray::new(point, motion), filter),
        ),
        (circle, world.cast_circle(circle, motion, filter)),
    ];
    for (circle, hit) in casts {
        let impact = |&(target, piece): &(Target, Piece)| {
            Some((
                target,
                with_figure!(piece, |figure| time_of_impact(circle, motion, figure))?,
            ))
        };
        let impacts: Vec<_> = pieces.iter().filter_map(impact).collect();
        let first = impacts
            .iter()
            .map(|(_, impact)| impact.time)
            .reduce(f32::min);
        let hit = hit.unwrap();
        assert_eq!(hit.map(|hit| hit.time), first, "{circle:?} by {motion:?}");
        if let Some(hit) = hit {
            let same = |a: Vec2, b: Vec2| hit.time == 0.0 || (a - b).length() < 1e-4;
            let mut own = impacts
                .iter()
                .filter(|(target, impact)| *target == hit.target && impact.time == hit.time);
            assert!(
                own.any(
                    |(_, impact)| same(impact.point, hit.point) && same(impact.normal, hit.normal)
                ),
                "{hit:?} among {impacts:?}"
            );
        }
    }
    in_region.len()
}

fn random_body(random: &mut Random) -> Body {
    let kind = [
        Kind::Dynamic,
        Kind::Dynamic,
        Kind::Static,
        Kind::Kinematic,
        Kind::OneWay,
    ][random.below(5)];
    let radius = if random.below(50) == 0 {
        4.0
    } else {
        [0.25, 0.5][random.below(2)]
    };
    let speed = if random.below(3) == 0 && kind != Kind::Static {
        8.0
    } else {
        0.0
    };
    let body = Body::new(random.lattice_point(28), radius)
        .with_kind(kind)
        .with_velocity(random.point(speed));
    body.with_layers(1 << random.below(3), !0)
        .with_sensor(random.below(8) == 0)
}

fn edit(world: &mut World, random: &mut Random) {
    let body = world
        .bodies()
        .nth(random.below(world.len().max(1)))
        .map(|(id, _)| id);
    let shape = world.shapes().nth(2 + random.below(30)).map(|(id, _)| id);
    let corner = random.lattice_point(28);
    let points = [
        corner,
        corner + random.point(5.0),
        corner + Vec2::new(3.0, 0.0),
    ];
    match (random.below(10), body, shape) {
        (0 | 1, Some(id), _) => world.remove(id).map(drop),
        (2, Some(id), _) => world.set_position(id, corner),
        (3, Some(id), _) => world.set_radius(id, random.between(0.1, 2.0)),
        (4, Some(id), _) => world.set_body(id, random_body(random)),
        (5, Some(id), _) => world.wake(id),
        (6, _, Some(id)) => world.remove_shape(id).map(drop),
        (6, ..) => world
            .add_shape(Shape::polygon(points).with_layers(2, !0))
            .map(drop),
        (7, _, None) => world.add_shape(Shape::chain(points)).map(drop),
        _ => world.add(random_body(random)).map(drop),
    }
    .unwrap();
}

#[test]
fn queries_agree_with_brute_force_in_a_living_world() {
    let (mut found, mut slept) = (0, false);
    for seed in 0..4 {
        let mut random = Random::new(seed);
        let mut world = World::default();
        let mut settings = *world.settings();
        (settings.gravity, settings.linear_damping) = (Vec2::ZERO, 1.0);
        world.set_settings(settings).unwrap();
        check_queries(&world, &mut random);
        world
            .add_shape(Shape::container([-30.0, -31.0], [30.0, 30.0]))
            .unwrap();
        world
            .add_shape(Shape::floor(-30.0).with_layers(4, !0))
            .unwrap();
        for _ in 0..[5, 60, 300, 300][seed as usize] {
            world.add(random_body(&mut random)).unwrap();
        }
        let mut saved = world.snapshot();
        for _ in 0..90 {
            match random.below(12) {
                0 => saved = world.snapshot(),
                1 => world.restore(&saved),
                _ => (0..[0, 1, 1, 40][random.below(4)])
                    .for_each(|_| _ = world.step(1.0 / 60.0).unwrap()),
            }
            slept |= world.bodies().any(|(id, _)| world.is_asleep(id).unwrap());
            // A few queries scan the awake bodies, and many build their index.
            for _ in 0..[2, 6, 40][random.below(3)] {
                found += check_queries(&world, &mut random);
                if random.below(2) == 0 {
                    edit(&mut world, &mut random);
                }
            }
        }
    }
    assert!(slept && found > 3000, "{found} found");
}

#[test]
fn a_tie_goes_to_the_least_target_whatever_the_history() {
    let mut world = World::default();
    let ids: Vec<_> = (0..100)
        .map(|_| {
            world
                .add(Body::new([5.0, 0.0], 1.0).with_kind(Kind::Static))
                .unwrap()
        })
        .collect();
    let mut random = Random::new(0);
    for _ in 0..300 {
        world
            .set_position(ids[random.below(ids.len())], [5.0, 0.0])
            .unwrap();
        let hit = world
            .cast_ray(Ray::new([0.0, 0.0], [8.0, 0.0]), Filter::default())
            .unwrap()
            .unwrap();
        assert_eq!(
            (hit.target, hit.time, hit.point, hit.normal),
            (
                Target::Body(ids[0]),
                0.5,
                [4.0, 0.0].into(),
                [-1.0, 0.0].into()
            )
        );
    }
}

#[test]
fn threads_share_a_world_and_queries_change_nothing() {
    let build = || {
        let (mut world, mut random) = (World::default(), Random::new(7));
        (0..500).for_each(|_| _ = world.add(random_body(&mut random)).unwrap());
        world
    };
    let (mut queried, mut untouched) = (build(), build());
    for _ in 0..3 {
        std::thread::scope(|scope| {
            for mut random in [1, 2, 3].map(Random::new) {
                let world = &queried;
                scope.spawn(move || {
                    (0..30)
                        .map(|_| check_queries(world, &mut random))
                        .sum::<usize>()
                });
            }
        });
        queried.step(0.1).unwrap();
        untouched.step(0.1).unwrap();
    }
    assert_eq!(queried.hash(), untouched.hash());
}

#[test]
fn bad_numbers_are_refused_by_name() {
    let (world, all) = (World::default(), Filter::default());
    let inverted = Aabb {
        min: Vec2::new(1.0, 0.0),
        max: Vec2::ZERO,
    };
    let errors = [
        (
            world
                .cast_ray(Ray::new([f32::NAN, 0.0], [1.0, 0.0]), all)
                .map(drop),
            "origin",
        ),
        (
            world
                .cast_ray(Ray::new([0.0, 0.0], [f32::INFINITY, 0.0]), all)
                .map(drop),
            "delta",
        ),
        (
            world
                .cast_circle(Circle::new([0.0, 0.0], -1.0), [1.0, 0.0], all)
                .map(drop),
            "radius",
        ),
        (world.overlap_point([0.0, f32::NAN], all).map(drop), "point"),
        (world.overlap_box(inverted, all).map(drop), "min"),
    ];
    for (result, name) in errors {
        assert!(result.unwrap_err().to_string().contains(name), "{name}");
    }
}
