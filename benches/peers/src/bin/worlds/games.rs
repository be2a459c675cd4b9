//! The calls that the crowd and the cloth make of Box2D, behind safe functions.
#![allow(unsafe_code)]

use std::ffi::c_void;

use boxdd_sys::ffi;
use marbles::{Body, Vec2};

use crate::box2d::{body_type, vector};

/// Bodies are known by their `user` values, which count from 0. The ids stay valid until it is dropped,
/// and only its owner uses them.
pub struct Box2dGame {
    world: ffi::b2WorldId,
    bodies: Vec<ffi::b2BodyId>,
}

fn filter(mask: u32) -> ffi::b2QueryFilter {
    ffi::b2QueryFilter {
        categoryBits: u64::MAX,
        maskBits: mask.into(),
    }
}

impl Box2dGame {
    pub fn new(gravity: Vec2) -> Self {
        // SAFETY: the definition starts from Box2D's default, and outlives the call that reads it.
        let world = unsafe {
            let mut settings = ffi::b2DefaultWorldDef();
            (settings.gravity, settings.enableSleep, settings.workerCount) =
                (vector(gravity), false, 1);
            settings.contactHertz = crate::tuning::CONTACT_HERTZ;
            ffi::b2CreateWorld(&settings)
        };
        Self {
            world,
            bodies: Vec::new(),
        }
    }

    /// Adds a body, in place of any that had its `user` value.
    pub fn put(&mut self, body: Body) {
        // SAFETY: each definition starts from Box2D's default and outlives the call that reads it, and the
        // id of a destroyed body is overwritten.
        unsafe {
            let mut definition = ffi::b2DefaultBodyDef();
            definition.type_ = body_type(body.kind);
            (definition.position, definition.linearVelocity) =
                (vector(body.position), vector(body.velocity));
            (definition.linearDamping, definition.motionLocks.angularZ) =
                (body.linear_damping, body.fixed_rotation);
            let id = ffi::b2CreateBody(self.world, &definition);
            let mut shape = ffi::b2DefaultShapeDef();
            shape.userData = std::ptr::without_provenance_mut(body.user as usize);
            shape.density = body.mass / (std::f32::consts::PI * body.radius * body.radius);
            (shape.filter.categoryBits, shape.filter.maskBits) =
                (body.layers.into(), body.mask.into());
            (
                shape.material.friction,
                shape.isSensor,
                shape.enableSensorEvents,
            ) = (body.friction, body.sensor, true);
            ffi::b2CreateCircleShape(
                id,
                &shape,
                &ffi::b2Circle {
                    center: vector(Vec2::ZERO),
                    radius: body.radius,
                },
            );
            match self.bodies.get_mut(body.user as usize) {
                Some(old) => ffi::b2DestroyBody(std::mem::replace(old, id)),
                None => self.bodies.push(id),
            }
        }
    }

    /// A rigid distance joint, as stiff as Box2D allows.
    pub fn tie(&mut self, a: usize, b: usize, length: f32) {
        // SAFETY: the definition starts from Box2D's default, and both bodies are alive.
        unsafe {
            let mut joint = ffi::b2DefaultDistanceJointDef();
            (joint.base.bodyIdA, joint.base.bodyIdB, joint.length) =
                (self.bodies[a], self.bodies[b], length);
            joint.base.constraintHertz = 1000.0;
            ffi::b2CreateDistanceJoint(self.world, &joint);
        }
    }

    pub fn step(&mut self, dt: f32, substeps: u8) {
        // SAFETY: the world is alive.
        unsafe { ffi::b2World_Step(self.world, dt, substeps.into()) };
    }

    pub fn position(&self, body: usize) -> Vec2 {
        // SAFETY: the body is alive.
        let ffi::b2Vec2 { x, y } = unsafe { ffi::b2Body_GetPosition(self.bodies[body]) };
        Vec2::new(x, y)
    }

    pub fn push(&mut self, body: usize, force: Vec2) {
        // SAFETY: the body is alive.
        unsafe { ffi::b2Body_ApplyForceToCenter(self.bodies[body], vector(force), false) };
    }

    /// Adds the bodies that entered a sensor in the last step. Call it before any is replaced.
    pub fn sensed(&self, bodies: &mut Vec<usize>) {
        // SAFETY: the events are valid until the next step, and no shape has been destroyed since the last.
        unsafe {
            let events = ffi::b2World_GetSensorEvents(self.world);
            for index in 0..events.beginCount as usize {
                bodies.push(
                    ffi::b2Shape_GetUserData((*events.beginEvents.add(index)).visitorShapeId)
                        .addr(),
                );
            }
        }
    }

    pub fn count_within(&self, center: Vec2, radius: f32, mask: u32) -> usize {
        unsafe extern "C" fn add_one(_: ffi::b2ShapeId, count: *mut c_void) -> bool {
            // SAFETY: it is the count below, which outlives the query.
            unsafe { *count.cast::<usize>() += 1 };
            true
        }
        let mut count = 0_usize;
        // SAFETY: the proxy and the count outlive the call.
        unsafe {
            let proxy = ffi::b2MakeProxy(&vector(Vec2::ZERO), 1, radius);
            ffi::b2World_OverlapShape(
                self.world,
                vector(center),
                &proxy,
                filter(mask),
                Some(add_one),
                (&raw mut count).cast(),
            );
        }
        count
    }

    pub fn is_blocked(&self, origin: Vec2, delta: Vec2, mask: u32) -> bool {
        // SAFETY: the world is alive.
        unsafe {
            ffi::b2World_CastRayClosest(self.world, vector(origin), vector(delta), filter(mask))
        }
        .hit
    }
}

impl Drop for Box2dGame {
    fn drop(&mut self) {
        // SAFETY: the world is alive, and its id is never used again.
        unsafe { ffi::b2DestroyWorld(self.world) };
    }
}
