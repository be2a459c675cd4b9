//! What the mouse does: pan, orbit, zoom, drag and pour.

use super::window::Mouse;
use crate::count::Components;
use crate::draw::camera::Camera;
use crate::draw::canvas::Pixel;
use crate::draw::region::lift;
use crate::generic::{Ball, Body, Dimension, World};
use crate::geometry::{Euclidean, Spin};
use crate::{BodyId, Error, Filter, Kind};

/// Radians for each pixel that the view is dragged by.
const ORBIT_PER_PIXEL: f64 = 0.008;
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

pub(super) struct MouseTool<S: Dimension> {
    last: Mouse,
    /// The held body, and its centre's offset from the pointer, which keeps it at its depth.
    held: Option<(BodyId, S::Vector)>,
    /// In space, it is as deep as the centre of the view.
    pointer: S::Vector,
    /// What is poured: a ball like the world's own.
    ball: Body<S>,
    tries: u32,
}

impl<S: Dimension> MouseTool<S> {
    pub(super) fn new(world: &World<S>, camera: &Camera) -> Self {
        let mut balls: Vec<Body<S>> = world
            .bodies()
            .map(|(_, body)| body)
            .filter(|body| body.kind == Kind::Dynamic && body.radius > 0.0 && !body.sensor)
            .take(1000)
            .collect();
        balls.sort_by(|a, b| a.radius.total_cmp(&b.radius));
        let ball = balls.get(balls.len() / 2).copied().unwrap_or_else(|| {
            Body::new(
                S::Vector::ZERO,
                (SPOUT_PIXELS / 4.0 / camera.scale()) as f32,
            )
        });
        Self {
            last: Mouse::default(),
            held: None,
            pointer: S::Vector::ZERO,
            ball: ball.with_spin(Spin::<S>::ZERO),
            tries: 0,
        }
    }

    pub(super) fn follow(
        &mut self,
        mouse: Mouse,
        camera: &mut Camera,
        world: &mut World<S>,
        paused: bool,
    ) -> Result<(), Error> {
        let last = std::mem::replace(&mut self.last, mouse);
        let moved = [0, 1].map(|axis| mouse.position[axis] - last.position[axis]);
        let drags_view = mouse.left && last.left && self.held.is_none();
        if drags_view && S::LEN == 3 {
            camera.orbit(moved.map(|pixels| ORBIT_PER_PIXEL * pixels));
        } else if drags_view || (mouse.middle && last.middle) {
            camera.pan(moved);
        }
        if mouse.wheel != 0.0 {
            camera.zoom(mouse.position, ZOOM_PER_TICK.powf(mouse.wheel));
        }
        self.pointer = camera.unproject(mouse.position, 0.0);
        if !mouse.left {
            self.held = None;
        } else if !last.left {
            self.held = self.grab(world, camera, mouse.position);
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
    pub(super) fn pull(&self, world: &mut World<S>, dt: f32) -> Result<(), Error> {
        let Some((id, offset)) = self.held else {
            return Ok(());
        };
        let body = world.body(id)?;
        if is_pulled(&body) && dt > 0.0 {
            world.set_velocity(id, (self.pointer + offset - body.position) * (PULL / dt))?;
        }
        Ok(())
    }

    /// The nearest body under the pointer, or else the one that it misses by the least.
    fn grab(
        &self,
        world: &World<S>,
        camera: &Camera,
        pointer: Pixel,
    ) -> Option<(BodyId, S::Vector)> {
        let ranked = world.bodies().map(|(id, body)| {
            let (([x, y], near), radius) = (
                camera.project(lift(body.position)),
                f64::from(body.radius) * camera.scale(),
            );
            let miss = ((x - pointer[0]).hypot(y - pointer[1]) - radius).max(0.0);
            (miss, near, (id, body.position - self.pointer))
        });
        let best = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)))?;
        (best.0 <= GRAB_PIXELS).then_some(best.2)
    }

    /// Adds balls at the free places of a spiral around the pointer.
    fn pour(&mut self, world: &mut World<S>, spout: f64) -> Result<(), Error> {
        let spout = spout.max(3.0 * f64::from(self.ball.radius));
        for _ in 0..POUR_TRIES_PER_FRAME {
            self.tries = self.tries.wrapping_add(1);
            let (sin, cos) = (f64::from(self.tries) * GOLDEN_ANGLE).sin_cos();
            let out = spout * (f64::from(self.tries % 101) / 101.0).sqrt();
            // The disc faces the eye in the plane, and is level in space.
            let outward =
                S::Vector::from_fn(|axis| [cos, sin, 0.0][[0, S::LEN - 1, 1][axis]] as f32);
            let position = self.pointer + outward * out as f32;
            let place = Ball::new(position, self.ball.radius);
            if world.overlap_ball(place, Filter::default())?.is_empty() {
                let gravity = world.settings().gravity;
                let heading = if gravity == S::Vector::ZERO {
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
fn is_pulled<S: Dimension>(body: &Body<S>) -> bool {
    matches!(body.kind, Kind::Dynamic | Kind::OneWay)
}
