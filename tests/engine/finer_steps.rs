//! Worlds drawn from seeds, in real units, against the same worlds in far finer steps.
//!
//! A few bodies are held to their paths, and a crowd to its statistics. `MARBLES_SOAK` sets the seeds of a long run.

use std::f32::consts::{PI, TAU};

use marbles::Kind;

use super::random::Random;
use super::space::*;
use super::worlds::*;

/// Lengths are drawn in units of a radius from 0.1 mm to 1 m, and times in those of a fall over it.
struct Draft {
    world: World,
    random: Random,
    radius: f32,
    time: f32,
}

impl Draft {
    fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let radius = 10_f32.powf(random.between(-4.0, 0.0));
        Self {
            world: World::default(),
            random,
            radius,
            time: (radius / 10.0).sqrt(),
        }
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.random.between(low, high)
    }

    fn spread(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    fn ball(&self, place: Vector) -> Body {
        Body::new(place * self.radius, self.radius)
    }

    /// It is a mesh in space, and as deep as the crowd.
    fn arc(&mut self, size: f32, angle: f32) -> Shape {
        let facets = self.spread(24.0, 400.0) as usize;
        let corner = |k: usize| (angle * k as f32 / facets as f32 + PI).sin_cos();
        let points = (0..=facets).map(|k| at(corner(k).1, corner(k).0) * (size * self.radius));
        chain_across(points, 4.0 * self.radius)
    }

    /// About 150 bodies of mixed sizes and densities, in a square of that `size` about the origin.
    fn crowd(&mut self, size: f32) {
        let (smallest, densest) = (self.spread(0.2, 1.0), self.spread(1.0, 1000.0));
        let (restitution, friction) = (self.between(-0.3, 0.8).max(0.0), self.between(0.1, 0.8));
        let side = (size / 2.1) as usize;
        for k in 0..side * side * LAYERS {
            let cell = point(
                (k % side) as f32,
                (k / side % side) as f32,
                (k / side / side) as f32,
            );
            let place = cell * 2.1 - point(0.5 * size - 1.0, 0.5 * size - 1.0, 2.1)
                + vector(|_| self.between(-0.05, 0.05));
            let body = Body::new(
                place * self.radius,
                self.radius * self.spread(smallest, 1.0),
            );
            let body = body
                .with_density(self.spread(1.0, densest))
                .with_restitution(restitution);
            self.world.add(body.with_friction(friction)).unwrap();
        }
        let corner = point(99.0, 99.0, 3.3) * self.radius;
        self.world
            .add_shape(Shape::container(-corner, corner))
            .unwrap();
    }
}

/// Each fills a draft, and gives its size and how long it is watched, in the draft's units.
type Recipe = fn(&mut Draft) -> [f32; 2];

fn bowl(draft: &mut Draft) -> [f32; 2] {
    let (size, angle) = (draft.spread(4.0, 100.0), draft.between(0.3, 1.4));
    let (shape, friction) = (draft.arc(size, PI), draft.between(-0.5, 1.0).max(0.0));
    let ball = draft.ball(at(-angle.sin(), -angle.cos()) * (0.997 * size - 1.0));
    draft.world.add_shape(shape).unwrap();
    draft.world.add(ball.with_friction(friction)).unwrap();
    [size, 6.0 * size.sqrt()]
}

fn bounces(draft: &mut Draft) -> [f32; 2] {
    let (height, restitution, slope) = (
        draft.spread(3.0, 300.0),
        draft.between(0.3, 1.0),
        draft.between(0.0, 0.2),
    );
    let ends = [-30.0, 30.0].map(|x| at(x, -slope * x) * (height * draft.radius));
    draft
        .world
        .add_shape(chain_across(ends, height * draft.radius))
        .unwrap();
    draft
        .world
        .add(
            draft
                .ball(at(0.0, height + 1.0))
                .with_restitution(restitution),
        )
        .unwrap();
    [height, 5.0 * height.sqrt()]
}

fn loaded_chain(draft: &mut Draft) -> [f32; 2] {
    let (beads, pitch, angle) = (
        draft.spread(1.0, 40.0) as usize,
        draft.between(2.5, 8.0),
        draft.between(0.1, 1.0),
    );
    let (load, is_rope, mut above) = (
        draft.spread(1.0, 1e4),
        draft.between(0.0, 1.0) < 0.5,
        Anchor::Point(Vector::ZERO),
    );
    for k in 1..=beads {
        let bead = draft.ball(at(angle.sin(), -angle.cos()) * (pitch * k as f32));
        let bead = draft
            .world
            .add(bead.with_density(if k == beads { load } else { 1.0 }))
            .unwrap();
        let link = if is_rope { Link::rope } else { Link::rod };
        draft
            .world
            .add_link(link(bead, above, pitch * draft.radius))
            .unwrap();
        above = Anchor::Body(bead);
    }
    let length = pitch * beads as f32;
    [length, 8.0 * length.sqrt()]
}

fn paddle(draft: &mut Draft) -> [f32; 2] {
    // It turns at up to 200 radians a second.
    let (length, time) = (
        draft.spread(6.0, 40.0),
        draft.spread(0.3, 3.0).max(0.005 / draft.time),
    );
    let arm = chain_across(
        [Vector::ZERO, at(length * draft.radius, 0.0)],
        4.0 * draft.radius,
    );
    draft
        .world
        .add_shape(arm.with_spin(spin(1.0 / (time * draft.time))))
        .unwrap();
    let ball = draft.ball(at(0.5 * length, 1.0)).with_friction(0.0);
    draft.world.add(ball).unwrap();
    [length, 1.5 * time]
}

fn pool(draft: &mut Draft) -> [f32; 2] {
    let (speed, aside, restitution) = (
        draft.spread(0.3, 10.0),
        draft.between(0.0, 1.5),
        draft.between(0.7, 1.0),
    );
    let cue = draft
        .ball(at(0.0, 1.0))
        .with_velocity(at(speed * draft.radius / draft.time, 0.0));
    let balls = [
        cue,
        draft.ball(point(4.0, 1.0, aside)),
        draft.ball(point(9.0, 1.0, 2.0 * aside)),
    ];
    draft.world.add_shape(Shape::floor(0.0)).unwrap();
    add_all(
        &mut draft.world,
        balls.map(|ball| ball.with_restitution(restitution).with_friction(0.0)),
    );
    [20.0, 20.0 / speed]
}

fn heap(draft: &mut Draft) -> [f32; 2] {
    let shape = draft.arc(20.0, PI);
    draft.world.add_shape(shape).unwrap();
    draft.crowd(if AXES == 2 { 26.0 } else { 16.0 });
    [20.0, 60.0]
}

fn drum(draft: &mut Draft) -> [f32; 2] {
    let (shape, rate) = (draft.arc(20.0, TAU), draft.between(0.01, 0.1) / draft.time);
    draft.world.add_shape(shape.with_spin(spin(rate))).unwrap();
    draft.crowd(if AXES == 2 { 26.0 } else { 16.0 });
    [20.0, 90.0]
}

/// A row of linked beads between two pins, with a ball on it.
fn bridge(draft: &mut Draft) -> [f32; 2] {
    let (beads, load) = (
        draft.spread(8.0, 60.0) as usize / 2 * 2,
        draft.spread(0.1, 30.0),
    );
    let place = |k: usize| at(2.1 * k as f32, -0.6 * k.min(beads + 1 - k) as f32);
    let bead = |k: usize| {
        draft
            .ball(place(k))
            .with_kind(if k.is_multiple_of(beads + 1) {
                Kind::Static
            } else {
                Kind::Dynamic
            })
    };
    let row: Vec<Body> = (0..beads + 2).map(bead).collect();
    let ids = add_all(&mut draft.world, row.iter().copied());
    for k in 1..ids.len() {
        draft
            .world
            .add_link(Link::rod(
                ids[k - 1],
                ids[k],
                (row[k].position - row[k - 1].position).length(),
            ))
            .unwrap();
    }
    let ball = Body::new(
        (place(beads / 2) + at(1.05, 6.0)) * draft.radius,
        3.0 * draft.radius,
    );
    draft.world.add(ball.with_density(load)).unwrap();
    [2.1 * beads as f32, 3.0 * (beads as f32).sqrt()]
}

/// The centre of mass after each of a game's steps, in the world's size, with each step cut into so many.
fn track(recipe: Recipe, seed: u64, is_fine: bool) -> Vec<Vector> {
    let mut draft = Draft::new(seed);
    let dt = [1.0 / 30.0, DT, 1.0 / 240.0][draft.random.below(3)];
    let [size, duration] = recipe(&mut draft);
    let parts = if is_fine {
        (dt / (0.02 * draft.time)).ceil().max(16.0) as usize
    } else {
        1
    };
    let steps = (duration * draft.time / dt).ceil() as usize;
    let (world, unit) = (&mut draft.world, size * draft.radius);
    let mass = mass_weighted(world, |_| 1.0);
    let mut look = || {
        (0..parts).for_each(|_| _ = world.step(dt / parts as f32).unwrap());
        vector(|axis| (mass_weighted(world, |body| part(body.position, axis)) / mass) as f32 / unit)
    };
    (0..steps).map(|_| look()).collect()
}

/// `error` judges two tracks, and must stay under `bound`.
fn assert_alike(recipe: Recipe, seeds: u64, bound: f32, error: fn(&[Vector], &[Vector]) -> f32) {
    let seeds = std::env::var("MARBLES_SOAK").map_or(seeds, |seeds| seeds.parse().unwrap());
    let errors = (0..seeds).map(|seed| {
        (
            error(&track(recipe, seed, false), &track(recipe, seed, true)),
            seed,
        )
    });
    let mut wrong: Vec<_> = errors
        .filter(|(error, _)| error.is_nan() || *error > bound)
        .collect();
    wrong.sort_by(|a, b| b.0.total_cmp(&a.0));
    assert!(wrong.is_empty(), "errors and their seeds: {wrong:.3?}");
}

/// The farthest that they are apart, for as far as the finer has come from the origin if that is more than the size.
fn by_path(own: &[Vector], fine: &[Vector]) -> f32 {
    let errors = own
        .iter()
        .zip(fine)
        .map(|(&own, &fine)| (own - fine).length() / fine.length().max(1.0));
    errors.fold(0.0, f32::max)
}

/// How far their mean heights over the second half are apart.
fn by_height(own: &[Vector], fine: &[Vector]) -> f32 {
    let errors = own
        .iter()
        .zip(fine)
        .skip(own.len() / 2)
        .map(|(own, fine)| own.y - fine.y);
    errors.sum::<f32>().abs() / own.len().div_ceil(2) as f32
}

#[test]
fn a_ball_takes_the_same_path_in_a_bowl() {
    assert_alike(bowl, 40, 0.05, by_path);
}

#[test]
fn a_ball_bounces_down_a_slope_alike() {
    assert_alike(bounces, 40, 0.05, by_path);
}

#[test]
fn a_loaded_chain_swings_alike() {
    assert_alike(loaded_chain, 16, 0.05, by_path);
}

#[test]
fn a_paddle_throws_alike() {
    assert_alike(paddle, 40, 0.05, by_path);
}

#[test]
fn a_shot_at_pool_goes_alike() {
    assert_alike(pool, 40, 0.05, by_path);
}

#[test]
fn a_bridge_sags_alike_under_a_ball() {
    assert_alike(bridge, 12, 0.05, by_height);
}

#[test]
fn a_mixed_heap_lies_as_high_in_a_bowl() {
    assert_alike(heap, 6, 0.05, by_height);
}

#[test]
fn a_drum_lifts_its_load_as_high() {
    assert_alike(drum, 4, 0.05, by_height);
}
