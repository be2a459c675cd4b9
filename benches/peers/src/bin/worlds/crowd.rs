//! Whole frames of a top-down game: a crowd closes in on the player, and piercing bullets wear it down.

use std::time::Instant;

use marbles::geometry::{Circle, Ray};
use marbles::lab::scenes::DT;
use marbles::{Body, BodyId, Filter, Kind, Phase, Settings, Target, Vec2, World};
use serde_json::json;

use crate::games::Box2dGame;
use crate::table::Table;
use crate::{Outcome, count, mean, percentile, pool};

const ENEMY: u32 = 1;
const BULLET: u32 = 2;
const RADIUS: f32 = 0.4;
/// Against the damping, it gives a speed of 3.
const STEERING: f32 = 6.0;
const HEALTH: u8 = 20;
const BULLET_FRAMES: usize = 60;
const AREAS: usize = 20;
const AREA_RADIUS: f32 = 4.0;
const RAYS: usize = 8;
const FRAMES_A_TURN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_parser = count, default_value = "20k")]
    enemies: usize,
    #[arg(long, value_parser = count, default_value = "2k")]
    bullets: usize,
    #[arg(long, value_parser = count, default_value = "600")]
    frames: usize,
    #[arg(long, default_value_t = 2)]
    peer_substeps: u8,
}

/// What the game asks of an engine. Bodies are known by their `user` values, and the enemies come first.
trait Arena {
    /// Adds a body, in place of any that had its `user` value.
    fn put(&mut self, body: Body);
    fn steer(&mut self, enemies: usize, force: impl Fn(Vec2) -> Vec2);
    /// Steps, and adds the enemies that a bullet entered.
    fn step(&mut self, hit: &mut Vec<usize>);
    fn count_within(&mut self, center: Vec2) -> usize;
    fn is_blocked(&self, origin: Vec2, delta: Vec2) -> bool;
    fn position(&self, body: usize) -> Vec2;
}

struct Marbles {
    world: World,
    ids: Vec<BodyId>,
    forces: Vec<Vec2>,
    found: Vec<Target>,
}

const VALID: &str = "the game's values are in range";

impl Arena for Marbles {
    fn put(&mut self, body: Body) {
        let id = self.world.add(body).expect(VALID);
        match self.ids.get_mut(body.user as usize) {
            Some(old) => drop(self.world.remove(std::mem::replace(old, id)).expect(VALID)),
            None => self.ids.push(id),
        }
    }

    /// The bullets are kinematic, so their forces do nothing.
    fn steer(&mut self, _: usize, force: impl Fn(Vec2) -> Vec2) {
        let all = self.world.circles();
        self.forces.clear();
        self.forces.extend(
            all.x
                .iter()
                .zip(all.y)
                .map(|(&x, &y)| force(Vec2::new(x, y))),
        );
        self.world.apply_forces(&self.forces).expect(VALID);
    }

    fn step(&mut self, hit: &mut Vec<usize>) {
        self.world.step(DT).expect(VALID);
        let begun = self
            .world
            .events()
            .iter()
            .filter(|event| event.phase == Phase::Begin);
        hit.extend(begun.map(|event| event.body_user.min(event.other_user) as usize));
    }

    fn count_within(&mut self, center: Vec2) -> usize {
        (self.world.overlap_circle_into(
            Circle::new(center, AREA_RADIUS),
            Filter::default(),
            &mut self.found,
        ))
        .expect(VALID);
        self.found.len()
    }

    fn is_blocked(&self, origin: Vec2, delta: Vec2) -> bool {
        self.world
            .cast_ray(Ray::new(origin, delta), Filter::default())
            .expect(VALID)
            .is_some()
    }

    fn position(&self, body: usize) -> Vec2 {
        self.world.body(self.ids[body]).expect(VALID).position
    }
}

/// With its sub-steps.
impl Arena for (Box2dGame, u8) {
    fn put(&mut self, body: Body) {
        self.0.put(body);
    }

    fn steer(&mut self, enemies: usize, force: impl Fn(Vec2) -> Vec2) {
        (0..enemies).for_each(|enemy| self.0.push(enemy, force(self.0.position(enemy))));
    }

    fn step(&mut self, hit: &mut Vec<usize>) {
        self.0.step(DT, self.1);
        self.0.sensed(hit);
    }

    fn count_within(&mut self, center: Vec2) -> usize {
        self.0.count_within(center, AREA_RADIUS, ENEMY)
    }

    fn is_blocked(&self, origin: Vec2, delta: Vec2) -> bool {
        self.0.is_blocked(origin, delta, ENEMY)
    }

    fn position(&self, body: usize) -> Vec2 {
        self.0.position(body)
    }
}

struct Game<'a, A> {
    arena: A,
    args: &'a Args,
    health: Vec<u8>,
    hit: Vec<usize>,
    /// Counts what has been placed.
    placed: usize,
    frame_ms: Vec<f64>,
    /// In all frames: hits, deaths, enemies in the areas, and blocked rays.
    totals: [usize; 4],
}

/// Successive directions, at the golden angle, which fill a disc evenly.
fn heading(index: usize) -> Vec2 {
    let (sin, cos) = (index as f64 * 2.399_963_229_728_653).sin_cos();
    Vec2::new(cos as f32, sin as f32)
}

impl<'a, A: Arena> Game<'a, A> {
    fn new(arena: A, args: &'a Args) -> Self {
        let health = (0..args.enemies)
            .map(|enemy| 1 + (enemy % usize::from(HEALTH)) as u8)
            .collect();
        let mut game = Self {
            arena,
            args,
            health,
            hit: Vec::new(),
            placed: 0,
            frame_ms: Vec::new(),
            totals: [0; 4],
        };
        (0..args.enemies).for_each(|enemy| {
            game.spawn(
                enemy,
                game.reach() * (enemy as f32 / args.enemies as f32).sqrt(),
            )
        });
        (0..args.bullets).for_each(|bullet| game.fire(bullet));
        game
    }

    /// The radius of the disc that the enemies cover 45% of.
    fn reach(&self) -> f32 {
        RADIUS * (self.args.enemies as f32 / 0.45).sqrt()
    }

    /// The next of some points that are spread over that disc.
    fn spot(&mut self) -> Vec2 {
        self.placed += 1;
        heading(self.placed) * (self.reach() * ((self.placed % 1009) as f32 / 1009.0).sqrt())
    }

    fn spawn(&mut self, enemy: usize, distance: f32) {
        self.placed += 1;
        let body = Body::new(heading(self.placed) * distance, RADIUS)
            .with_mass(1.0)
            .with_user(enemy as u64);
        let body = body
            .with_linear_damping(2.0)
            .with_fixed_rotation(true)
            .with_friction(0.0);
        self.arena.put(
            body.with_layers(ENEMY, ENEMY | BULLET)
                .with_event_mask(BULLET),
        );
    }

    fn fire(&mut self, bullet: usize) {
        let body = Body::new(self.spot(), 0.1)
            .with_velocity(heading(7 * self.placed) * 30.0)
            .with_user((self.args.enemies + bullet) as u64);
        self.arena.put(
            body.with_kind(Kind::Kinematic)
                .with_sensor(true)
                .with_layers(BULLET, ENEMY),
        );
    }

    fn frame(&mut self) {
        let (start, frame) = (Instant::now(), self.frame_ms.len());
        let (sin, cos) = (0.01 * frame as f32).sin_cos();
        let player = Vec2::new(cos, sin) * 20.0;
        self.arena.steer(self.args.enemies, |position| {
            (player - position) * (STEERING / (player - position).length_squared().sqrt().max(1.0))
        });
        let mut hit = std::mem::take(&mut self.hit);
        self.arena.step(&mut hit);
        for enemy in hit.drain(..) {
            self.totals[0] += 1;
            self.health[enemy] -= 1;
            if self.health[enemy] == 0 {
                (self.health[enemy], self.totals[1]) = (HEALTH, self.totals[1] + 1);
                self.spawn(enemy, self.reach() + 2.0);
            }
        }
        self.hit = hit;
        (frame % BULLET_FRAMES..self.args.bullets)
            .step_by(BULLET_FRAMES)
            .for_each(|bullet| self.fire(bullet));
        for _ in 0..AREAS {
            let center = self.spot();
            self.totals[2] += self.arena.count_within(center);
        }
        for ray in 0..RAYS {
            let origin = self.spot();
            self.totals[3] += usize::from(self.arena.is_blocked(origin, heading(ray) * 40.0));
        }
        self.frame_ms.push(1e3 * start.elapsed().as_secs_f64());
    }

    /// Holds an area query to a look at every enemy.
    fn verify(&mut self) -> Outcome<()> {
        let center = self.spot();
        let distances: Vec<f32> = (0..self.args.enemies)
            .map(|enemy| (self.arena.position(enemy) - center).length())
            .collect();
        let [least, most] = [-0.01, 0.01].map(|margin| {
            distances
                .iter()
                .filter(|&&distance| distance <= AREA_RADIUS + RADIUS + margin)
                .count()
        });
        match self.arena.count_within(center) {
            found
                if (least..=most).contains(&found)
                    && distances.iter().all(|distance| distance.is_finite()) =>
            {
                Ok(())
            }
            found => Err(format!("an area holds {least} enemies, but {found} were found").into()),
        }
    }

    fn turn(&mut self) -> Outcome<()> {
        (0..FRAMES_A_TURN).for_each(|_| self.frame());
        self.verify()
    }

    fn row(&self, name: &str, ours: f64) -> serde_json::Value {
        let [hits, deaths, found, blocked] = self
            .totals
            .map(|total| total as f64 / self.frame_ms.len() as f64);
        json!({
            "engine": name,
            "mean_ms": mean(&self.frame_ms),
            "p99_ms": percentile(&self.frame_ms, 99),
            "times_ours": mean(&self.frame_ms) / ours,
            "hits": hits,
            "deaths": deaths,
            "in_areas": found,
            "rays_blocked": blocked,
        })
    }
}

pub fn race(args: &Args) -> Outcome<Vec<Table>> {
    let mut world = World::new(
        Settings::default()
            .with_gravity(Vec2::ZERO)
            .with_sleep(false),
    )?;
    world.set_events(true);
    let mut ours = Game::new(
        Marbles {
            world,
            ids: Vec::new(),
            forces: Vec::new(),
            found: Vec::new(),
        },
        args,
    );
    let mut theirs = Game::new((Box2dGame::new(Vec2::ZERO), args.peer_substeps), args);
    pool(1)?.install(|| {
        (0..args.frames.div_ceil(FRAMES_A_TURN))
            .try_for_each(|_| ours.turn().and_then(|()| theirs.turn()))
    })?;
    let ms = mean(&ours.frame_ms);
    Ok(vec![Table {
        title: format!(
            "A frame of {} enemies and {} bullets; Box2D takes {} sub-steps",
            args.enemies, args.bullets, args.peer_substeps
        ),
        rows: vec![ours.row("marbles", ms), theirs.row("Box2D", ms)],
        note: "Steering, the step, damage, respawning, 20 area queries and 8 rays, on one thread, with the engines taking turns. \
               The counts are for a frame. Box2D does not sweep sensors, and so misses some hits.",
    }])
}
