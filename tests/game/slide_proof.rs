//! The promises of `move_and_slide`, held on seeded random levels.

use marbles::geometry::{Circle, Segment, intersects};
use marbles::{Body, Filter, Kind, Shape, Vec2, World};

use crate::random::Random;
use crate::stage::{clearance, direction};

/// A spiky closed room with stray walls, closed cells and bodies inside.
struct RandomLevel {
    world: World,
    loops: Vec<Vec<Segment>>,
    walls: Vec<Segment>,
    discs: Vec<Circle>,
}

impl RandomLevel {
    fn new(random: &mut Random, origin: Vec2, scale: f32) -> Self {
        let mut level = Self {
            world: World::default(),
            loops: Vec::new(),
            walls: Vec::new(),
            discs: Vec::new(),
        };
        let corners = 5 + random.below(40);
        let spike = |i: usize| {
            origin
                + direction(360.0 * i as f32 / corners as f32) * random.between(4.0, 16.0) * scale
        };
        level.add_loop((0..corners).map(spike).collect());
        for _ in 0..random.below(16) {
            let place = origin + random.point(10.0) * scale;
            match random.below(4) {
                0 => level.add_loop((0..3).map(|_| place + random.point(4.0) * scale).collect()),
                1 => {
                    let disc = Circle::new(place, random.between(0.01, 1.5) * scale);
                    level
                        .world
                        .add(
                            Body::new(disc.center, disc.radius)
                                .with_mass(1.0)
                                .with_kind(Kind::Static),
                        )
                        .unwrap();
                    level.discs.push(disc);
                }
                _ => {
                    let wall = Segment::new(place, place + random.lattice_point(3) * scale);
                    level
                        .world
                        .add_shape(Shape::segment(wall.from, wall.to))
                        .unwrap();
                    level.walls.push(wall);
                }
            }
        }
        level
    }

    fn add_loop(&mut self, points: Vec<Vec2>) {
        let edges: Vec<_> = (0..points.len())
            .map(|i| Segment::new(points[i], points[(i + 1) % points.len()]))
            .collect();
        self.world.add_shape(Shape::polygon(points)).unwrap();
        self.walls.extend(&edges);
        self.loops.push(edges);
    }

    fn clearance(&self, point: Vec2) -> f64 {
        let to_disc = |disc: &Circle| {
            clearance(point, Segment::new(disc.center, disc.center)) - f64::from(disc.radius)
        };
        self.walls
            .iter()
            .map(|&wall| clearance(point, wall))
            .chain(self.discs.iter().map(to_disc))
            .fold(f64::MAX, f64::min)
    }

    /// For each closed outline, whether it holds `point`.
    fn sides(&self, point: Vec2) -> Vec<bool> {
        let crosses = |&&Segment { from, to }: &&Segment| {
            let [x, y, from_x, from_y, to_x, to_y] =
                [point.x, point.y, from.x, from.y, to.x, to.y].map(f64::from);
            (from_y > y) != (to_y > y)
                && x < from_x + (y - from_y) / (to_y - from_y) * (to_x - from_x)
        };
        self.loops
            .iter()
            .map(|edges| edges.iter().filter(crosses).count() % 2 == 1)
            .collect()
    }
}

/// Scales, and distances from the origin in units of the scale.
const PLACEMENTS: [(f32, f32); 7] = [
    (1.0, 0.0),
    (1e-3, 0.0),
    (1e4, 0.0),
    (1e-12, 10.0),
    (1e12, 10.0),
    (1.0, 3e3),
    (1.0, 1e5),
];

#[test]
fn it_never_ends_inside_or_beyond_a_wall_of_a_random_level() {
    let (mut moves, mut touched, mut moved) = (0, 0, 0);
    for seed in 0..1400 {
        let mut random = Random::new(seed);
        let (scale, distance) = PLACEMENTS[seed as usize % PLACEMENTS.len()];
        let origin = random.point(distance) * scale;
        let level = RandomLevel::new(&mut random, origin, scale);
        let radius = random.between(0.1, 1.0) * scale;
        let mut position = origin + random.point(3.0) * scale;
        if level.clearance(position) < radius.into() {
            continue;
        }
        let sides = level.sides(position);
        let mut motion = Vec2::ZERO;
        for turn in 0..200 {
            if turn % 5 == 0 {
                motion = random.point(scale) * [0.01, 0.3, 3.0, 30.0, 3000.0][random.below(5)];
            }
            let bounce = [0.0, 0.0, 0.0, 0.5, 1.0][random.below(5)];
            let result = level
                .world
                .move_and_slide(
                    Circle::new(position, radius),
                    motion,
                    bounce,
                    Filter::default(),
                )
                .unwrap();
            let (end, case) = (result.position, format!("seed {seed}, turn {turn}"));
            assert!(
                level.clearance(end) >= f64::from(radius) * (1.0 - 1e-12),
                "{case}: {} for {radius}",
                level.clearance(end)
            );
            assert_eq!(level.sides(end), sides, "{case}");
            // It takes more than this to walk around the end of an open wall.
            if motion.length() < radius {
                assert!(
                    !level
                        .walls
                        .iter()
                        .any(|&wall| intersects(Segment::new(position, end), wall)),
                    "{case}"
                );
            }
            (moves, touched, moved) = (
                moves + 1,
                touched + usize::from(!result.hits.is_empty()),
                moved + usize::from(end != position),
            );
            position = end;
        }
    }
    assert!(
        moves > 100_000 && touched > moves / 3 && moved > moves / 2,
        "{moves} moves, {touched} touched, {moved} moved"
    );
}

#[test]
fn it_gets_out_of_overlaps_in_random_levels_and_never_through_a_wall() {
    let (mut overlapping, mut freed) = (0, 0);
    for seed in 0..700 {
        let mut random = Random::new(seed);
        let (scale, distance) = PLACEMENTS[seed as usize % PLACEMENTS.len()];
        let origin = random.point(distance) * scale;
        let level = RandomLevel::new(&mut random, origin, scale);
        for _ in 0..50 {
            let circle = Circle::new(
                origin + random.point(12.0) * scale,
                random.between(0.1, 0.6) * scale,
            );
            if level.clearance(circle.center) < circle.radius.into() {
                let end = level
                    .world
                    .move_and_slide(circle, Vec2::ZERO, 0.0, Filter::default())
                    .unwrap()
                    .position;
                let on_a_wall = level
                    .walls
                    .iter()
                    .any(|&wall| intersects(circle.center, wall));
                assert!(
                    on_a_wall || level.sides(end) == level.sides(circle.center),
                    "seed {seed}, {circle:?}"
                );
                let fits = |point: Vec2, share: f64| {
                    level.clearance(point) >= f64::from(circle.radius) * share
                };
                let reachable = |point: Vec2| {
                    !level
                        .walls
                        .iter()
                        .any(|&wall| intersects(Segment::new(circle.center, point), wall))
                };
                let mut nearby = (0..400).map(|_| circle.center + random.point(circle.radius));
                let stuck = !fits(end, 1.0 - 1e-12);
                let had_room = stuck && nearby.any(|point| fits(point, 1.05) && reachable(point));
                assert!(!had_room, "seed {seed}, {circle:?}");
                overlapping += 1;
                freed += usize::from(!stuck);
            }
        }
    }
    // The rest start in cells and slivers that the circle does not fit into.
    assert!(
        overlapping > 5000 && freed * 100 > overlapping * 95,
        "{freed} of {overlapping}"
    );
}

#[test]
fn under_a_steady_push_it_only_advances_and_stops_only_when_blocked() {
    let mut stops = 0;
    for seed in 0..2100 {
        let mut random = Random::new(seed);
        let (scale, distance) = PLACEMENTS[seed as usize % PLACEMENTS.len()];
        let origin = random.point(distance) * scale;
        let level = RandomLevel::new(&mut random, origin, scale);
        let mut circle = Circle::new(
            origin + random.point(3.0) * scale,
            random.between(0.2, 1.0) * scale,
        );
        if level.clearance(circle.center) < circle.radius.into() {
            continue;
        }
        let heading = random.between(0.0, 360.0);
        let push = direction(heading) * random.between(0.3, 3.0) * scale;
        let stopped = (0..3000).any(|_| {
            let next = level
                .world
                .move_and_slide(circle, push, 0.0, Filter::default())
                .unwrap()
                .position;
            let shift = next - std::mem::replace(&mut circle.center, next);
            assert!(shift == Vec2::ZERO || shift.dot(push) > 0.0, "seed {seed}");
            shift == Vec2::ZERO
        });
        // Far from the origin, `f32` is too coarse to try the ways on.
        if stopped && distance <= 10.0 {
            let mut ways_on = (-80..=80)
                .map(|turn| circle.center + direction(heading + turn as f32) * (0.02 * scale));
            assert!(
                ways_on.all(|point| level.clearance(point) < f64::from(circle.radius) * 1.001),
                "seed {seed}"
            );
            stops += 1;
        }
    }
    assert!(stops > 800, "{stops} stops");
}
