//! The first rung: the single-pass step as an ordinary program, with an array of structs and a
//! loop over all pairs. It handles dynamic bodies in one container, and gives the engine's bits.

use crate::broad::circles::widened;
use crate::broad::{self, BoxesRef, BroadPhase, Pairs, Stats};
use crate::geometry::Euclidean;
use crate::{Outline, Settings, Vec2, World};

#[derive(Clone, Copy)]
struct Ball {
    position: Vec2,
    velocity: Vec2,
    radius: f32,
    inverse_mass: f32,
    restitution: f32,
    min: Vec2,
    max: Vec2,
}

pub(super) struct Structs {
    balls: Vec<Ball>,
    pairs: Vec<[usize; 2]>,
    settings: Settings,
    /// Each wall's inward normal, and its place along that.
    walls: Vec<(Vec2, f32)>,
}

impl Structs {
    pub(super) fn new(world: &World) -> Self {
        let walls = world.shapes().flat_map(|(_, shape)| match shape.outline {
            Outline::Container { min, max } => {
                vec![
                    ([0.0, 1.0], min.y),
                    ([1.0, 0.0], min.x),
                    ([-1.0, 0.0], -max.x),
                    ([0.0, -1.0], -max.y),
                ]
            }
            _ => Vec::new(),
        });
        let balls = world.bodies().map(|(_, body)| Ball {
            position: body.position,
            velocity: body.velocity,
            radius: body.radius,
            inverse_mass: 1.0 / body.mass,
            restitution: body.restitution,
            min: Vec2::ZERO,
            max: Vec2::ZERO,
        });
        Self {
            balls: balls.collect(),
            pairs: Vec::new(),
            settings: *world.settings(),
            walls: walls
                .map(|(normal, offset)| (normal.into(), offset))
                .collect(),
        }
    }

    /// Each ball's position and velocity.
    pub(super) fn motions(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.balls.iter().map(|ball| [ball.position, ball.velocity])
    }

    pub(super) fn step(&mut self, dt: f32) {
        for ball in &mut self.balls {
            ball.velocity += self.settings.gravity * dt;
            ball.position += ball.velocity * dt;
            let reach = Vec2::new(widened(ball.radius), widened(ball.radius));
            (ball.min, ball.max) = (ball.position - reach, ball.position + reach);
        }
        self.pairs.clear();
        for (i, a) in self.balls.iter().enumerate() {
            for (j, b) in (i + 1..).zip(&self.balls[i + 1..]) {
                if meet([a.min, a.max], [b.min, b.max]) {
                    self.pairs.push([i, j]);
                }
            }
        }
        for &pair in &self.pairs {
            if let Ok([a, b]) = self.balls.get_disjoint_mut(pair) {
                collide(a, b, &self.settings);
            }
        }
        for ball in &mut self.balls {
            for &(normal, offset) in &self.walls {
                let distance = normal.precise().dot(ball.position.precise()) - f64::from(offset);
                let depth = (f64::from(ball.radius) - distance) as f32;
                if depth >= 0.0 {
                    let closing = ball.velocity.dot(-normal).max(0.0);
                    ball.push(
                        normal,
                        (1.0 + ball.restitution) * closing,
                        depth,
                        &self.settings,
                    );
                }
            }
        }
    }
}

/// Whether two boxes meet. The least of four gaps makes one branch, which is seldom taken; four
/// comparisons would make branches that cannot be predicted.
#[inline(always)]
fn meet([a_min, a_max]: [Vec2; 2], [b_min, b_max]: [Vec2; 2]) -> bool {
    let least = |a: f32, b: f32| if a < b { a } else { b };
    let (one, other) = (a_max - b_min, b_max - a_min);
    least(least(one.x, other.x), least(one.y, other.y)) >= 0.0
}

fn collide(a: &mut Ball, b: &mut Ball, settings: &Settings) {
    let (offset, reach) = (b.position - a.position, a.radius + b.radius);
    let squared = offset.length_squared();
    if squared > reach * reach {
        return;
    }
    let (normal, distance) = match squared >= f32::MIN_POSITIVE {
        true => (offset / squared.sqrt(), squared.sqrt()),
        false => (Vec2::new(1.0, 0.0), 0.0),
    };
    let closing = (a.velocity - b.velocity).dot(normal).max(0.0);
    let impulse = (1.0 + a.restitution.min(b.restitution)) * closing;
    let total = a.inverse_mass + b.inverse_mass;
    a.push(
        normal * (-a.inverse_mass / total),
        impulse,
        reach - distance,
        settings,
    );
    b.push(
        normal * (b.inverse_mass / total),
        impulse,
        reach - distance,
        settings,
    );
}

impl Ball {
    fn push(&mut self, direction: Vec2, impulse: f32, depth: f32, settings: &Settings) {
        self.velocity += direction * impulse;
        self.position += direction * (settings.correction * (depth - settings.slop).max(0.0));
    }
}

/// The same loop for the second rung, on columns: it reads only the boxes.
pub(super) struct ColumnLoop;

pub(super) fn pairs_among(bodies: usize) -> u64 {
    bodies as u64 * bodies.saturating_sub(1) as u64 / 2
}

impl BroadPhase<2> for ColumnLoop {
    fn find_pairs<'b>(
        &mut self,
        boxes: BoxesRef<'b, 2>,
        pairs: &mut Pairs,
    ) -> Result<Stats, broad::Error> {
        let corners = |(min, max): ([f32; 2], [f32; 2])| [min.into(), max.into()];
        let [min, max] = [[boxes.min(0), boxes.min(1)], [boxes.max(0), boxes.max(1)]];
        pairs.clear();
        for (i, a) in boxes.iter().map(corners).enumerate() {
            let later = |[x, y]: [&'b [f32]; 2]| {
                x[i + 1..]
                    .iter()
                    .zip(&y[i + 1..])
                    .map(|(&x, &y)| Vec2::new(x, y))
            };
            for (j, b) in (i + 1..).zip(later(min).zip(later(max))) {
                if meet(a, b.into()) {
                    pairs.push(i as u32, j as u32)?;
                }
            }
        }
        let mut stats = Stats::default();
        stats.tests = pairs_among(boxes.len());
        Ok(stats)
    }
}
