//! What the mouse does: pan, zoom, drag and pour.

use super::window::Mouse;
use crate::draw::camera::Camera;
use crate::geometry::{Circle, distance};
use crate::{Body, BodyId, Error, Filter, Kind, Target, Vec2, World};

const ZOOM_PER_TICK: f64 = 1.1;
/// How many pixels a click may miss a body by.
const GRAB_PIXELS: f64 = 3.0;
/// The share of its way to the pointer that a held body goes in a step.
const PULL: f32 = 0.4;
/// Balls pour from a disc of this many pixels, or of three of their radii if that is more.
const SPOUT_PIXELS: f64 = 28.0;
/// In radii a second: down, or outward where there is no gravity.
const POUR_SPEED: f32 = 30.0;
const POUR_TRIES_PER_FRAME: usize = 8;
/// Successive points at this angle fill a disc evenly.
const GOLDEN_ANGLE: f64 = 2.399_963;

pub(super) struct MouseTool {
    last: Mouse,
    /// The held body, and its centre's offset from the pointer.
    held: Option<(BodyId, Vec2)>,
    pointer: Vec2,
    /// What is poured: a ball like the world's own.
    ball: Body,
    tries: u32,
}

impl MouseTool {
    pub(super) fn new(world: &World, camera: Camera) -> Self {
        let mut balls: Vec<Body> = world
            .bodies()
            .map(|(_, body)| body)
            .filter(|body| body.kind == Kind::Dynamic && body.radius > 0.0 && !body.sensor)
            .take(1000)
            .collect();
        balls.sort_by(|a, b| a.radius.total_cmp(&b.radius));
        let ball = balls
            .get(balls.len() / 2)
            .copied()
            .unwrap_or_else(|| Body::new(Vec2::ZERO, (SPOUT_PIXELS / 4.0 / camera.scale()) as f32));
        Self {
            last: Mouse::default(),
            held: None,
            pointer: Vec2::ZERO,
            ball: ball.with_spin(0.0),
            tries: 0,
        }
    }

    pub(super) fn follow(
        &mut self,
        mouse: Mouse,
        camera: &mut Camera,
        world: &mut World,
        paused: bool,
    ) -> Result<(), Error> {
        let last = std::mem::replace(&mut self.last, mouse);
        if (mouse.middle && last.middle) || (mouse.left && last.left && self.held.is_none()) {
            camera.pan([0, 1].map(|axis| mouse.position[axis] - last.position[axis]));
        }
        if mouse.wheel != 0.0 {
            camera.zoom(mouse.position, ZOOM_PER_TICK.powf(mouse.wheel));
        }
        self.pointer = camera.to_world(mouse.position);
        if !mouse.left {
            self.held = None;
        } else if !last.left {
            self.held = self.grab(world, (GRAB_PIXELS / camera.scale()) as f32)?;
        }
        if let Some((id, offset)) = self.held {
            let body = world.body(id)?;
            if (paused || !is_pulled(&body)) && body.position != self.pointer + offset {
                world.set_position(id, self.pointer + offset)?;
            }
        }
        if mouse.right {
            self.pour(world, SPOUT_PIXELS / camera.scale())?;
        }
        Ok(())
    }

    /// Draws the held body toward the pointer by its velocity, so that it collides on the way
    /// and can be thrown. Call before each step.
    pub(super) fn pull(&self, world: &mut World, dt: f32) -> Result<(), Error> {
        let Some((id, offset)) = self.held else {
            return Ok(());
        };
        let body = world.body(id)?;
        if is_pulled(&body) && dt > 0.0 {
            world.set_velocity(id, (self.pointer + offset - body.position) * (PULL / dt))?;
        }
        Ok(())
    }

    fn grab(&self, world: &World, reach: f32) -> Result<Option<(BodyId, Vec2)>, Error> {
        let near = world.overlap_circle(Circle::new(self.pointer, reach), Filter::default())?;
        let bodies = near.into_iter().filter_map(|target| match target {
            Target::Body(id) => Some((id, world.body(id).ok()?)),
            _ => None,
        });
        let gap = |(_, body): &(BodyId, Body)| {
            distance(self.pointer, Circle::new(body.position, body.radius))
        };
        Ok(bodies
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .map(|(id, body)| (id, body.position - self.pointer)))
    }

    /// Adds balls at the free places of a spiral around the pointer.
    fn pour(&mut self, world: &mut World, spout: f64) -> Result<(), Error> {
        let spout = spout.max(3.0 * f64::from(self.ball.radius));
        for _ in 0..POUR_TRIES_PER_FRAME {
            self.tries = self.tries.wrapping_add(1);
            let (sin, cos) = (f64::from(self.tries) * GOLDEN_ANGLE).sin_cos();
            let out = spout * (f64::from(self.tries % 101) / 101.0).sqrt();
            let outward = Vec2::new(cos as f32, sin as f32);
            let position = self.pointer + outward * out as f32;
            let place = Circle::new(position, self.ball.radius);
            if world.overlap_circle(place, Filter::default())?.is_empty() {
                let gravity = world.settings().gravity;
                let heading = if gravity == Vec2::ZERO {
                    outward
                } else {
                    gravity.normalize_or_zero()
                };
                let velocity = heading * (POUR_SPEED * self.ball.radius);
                world.add(Body {
                    position,
                    velocity,
                    ..self.ball
                })?;
            }
        }
        Ok(())
    }
}

/// The other kinds would pass through walls or stay put, so they are placed instead.
fn is_pulled(body: &Body) -> bool {
    matches!(body.kind, Kind::Dynamic | Kind::OneWay)
}
