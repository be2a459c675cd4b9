//! Box2D 3, with its AVX2 solver and its own scheduler of worker threads.
#![allow(unsafe_code)]

use std::f32::consts::PI;

use boxdd_sys::ffi;
use marbles::Vec2;

use crate::Outcome;
use crate::engine::{Engine, PEER_SUBSTEPS, Setup};

/// The ids stay valid until it is dropped, and only its owner uses them.
pub struct Box2d {
    world: ffi::b2WorldId,
    bodies: Vec<ffi::b2BodyId>,
}

impl Box2d {
    pub fn new(setup: &Setup, threads: usize) -> Self {
        let vector = |Vec2 { x, y }| ffi::b2Vec2 { x, y };
        // SAFETY: each definition starts from Box2D's default and outlives the call that reads
        // it, each id comes from this world, and the race makes its worlds one at a time.
        unsafe {
            let mut settings = ffi::b2DefaultWorldDef();
            settings.gravity = vector(setup.gravity);
            settings.restitutionThreshold = setup.bounce_threshold;
            settings.enableSleep = false;
            settings.workerCount = threads as i32;
            let world = ffi::b2CreateWorld(&settings);

            let mut shape = ffi::b2DefaultShapeDef();
            shape.material.restitution = setup.restitution;
            shape.material.friction = setup.friction;
            let ground = ffi::b2CreateBody(world, &ffi::b2DefaultBodyDef());
            for [center, half] in setup.walls() {
                let upright = ffi::b2Rot { c: 1.0, s: 0.0 };
                let wall = ffi::b2MakeOffsetBox(half.x, half.y, vector(center), upright);
                ffi::b2CreatePolygonShape(ground, &shape, &wall);
            }
            let mut bodies = Vec::new();
            for body in &setup.bodies {
                let mut definition = ffi::b2DefaultBodyDef();
                definition.type_ = ffi::b2BodyType_b2_dynamicBody;
                definition.position = vector(body.position);
                definition.linearVelocity = vector(body.velocity);
                let id = ffi::b2CreateBody(world, &definition);
                shape.density = body.mass / (PI * body.radius * body.radius);
                let circle = ffi::b2Circle {
                    center: vector(Vec2::ZERO),
                    radius: body.radius,
                };
                ffi::b2CreateCircleShape(id, &shape, &circle);
                bodies.push(id);
            }
            Self { world, bodies }
        }
    }
}

impl Engine for Box2d {
    fn step(&mut self, dt: f32) -> Outcome<()> {
        // SAFETY: the world is alive, and nothing else is using it.
        unsafe { ffi::b2World_Step(self.world, dt, PEER_SUBSTEPS.into()) };
        Ok(())
    }

    fn motions(&self) -> Vec<[Vec2; 2]> {
        let motion = |&body: &ffi::b2BodyId| {
            // SAFETY: the body lives as long as its world, which is not being stepped.
            let motion = unsafe {
                [
                    ffi::b2Body_GetPosition(body),
                    ffi::b2Body_GetLinearVelocity(body),
                ]
            };
            motion.map(|vector| Vec2::new(vector.x, vector.y))
        };
        self.bodies.iter().map(motion).collect()
    }

    fn weigh(self: Box<Self>) -> Option<usize> {
        // SAFETY: it only reads an atomic counter.
        let in_use = || unsafe { ffi::b2GetByteCount() };
        let before = in_use();
        drop(self);
        usize::try_from(before - in_use()).ok()
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is alive, and its id is never used again.
        unsafe { ffi::b2DestroyWorld(self.world) };
    }
}
