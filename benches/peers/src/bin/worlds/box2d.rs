//! Box2D 3, with its AVX2 solver and its own scheduler of worker threads.
#![allow(unsafe_code)]

use std::f32::consts::PI;

use boxdd_sys::ffi;
use marbles::lab::{Engine, Error};
use marbles::{Body, Vec2};

use crate::setup::{Piece, Setup, Wall};
use crate::tuning::{CONTACT_HERTZ, SPEED_LIMIT};

/// The ids stay valid until it is dropped, and only its owner uses them.
pub struct Box2d {
    world: ffi::b2WorldId,
    bodies: Vec<ffi::b2BodyId>,
    substeps: u8,
    unit: f32,
}

impl Box2d {
    pub fn new(setup: &Setup, substeps: u8, threads: usize) -> Self {
        // SAFETY: each definition starts from Box2D's default and outlives the call that reads
        // it, each id comes from this world, and the race makes and steps one world at a time.
        unsafe {
            ffi::b2SetLengthUnitsPerMeter(setup.unit);
            let mut settings = ffi::b2DefaultWorldDef();
            settings.gravity = vector(setup.gravity);
            settings.restitutionThreshold = setup.bounce_threshold;
            settings.contactHertz = CONTACT_HERTZ;
            settings.maximumLinearSpeed = SPEED_LIMIT * setup.unit;
            settings.enableSleep = setup.sleep;
            settings.workerCount = threads as i32;
            let world = ffi::b2CreateWorld(&settings);

            let mut shape = ffi::b2DefaultShapeDef();
            shape.material.restitution = setup.restitution;
            shape.material.friction = setup.friction;
            let ground = ffi::b2CreateBody(world, &ffi::b2DefaultBodyDef());
            for Wall {
                center,
                half_size,
                along,
            } in setup.walls()
            {
                let turn = ffi::b2Rot {
                    c: along.x,
                    s: along.y,
                };
                let wall = ffi::b2MakeOffsetBox(half_size.x, half_size.y, vector(center), turn);
                ffi::b2CreatePolygonShape(ground, &shape, &wall);
            }
            for piece in setup.pieces() {
                match piece {
                    Piece::Segment(ends) => {
                        let [point1, point2] = ends.map(vector);
                        ffi::b2CreateSegmentShape(
                            ground,
                            &shape,
                            &ffi::b2Segment { point1, point2 },
                        )
                    }
                    Piece::Triangle(corners) => {
                        let hull = ffi::b2ComputeHull(corners.map(vector).as_ptr(), 3);
                        ffi::b2CreatePolygonShape(ground, &shape, &ffi::b2MakePolygon(&hull, 0.0))
                    }
                };
            }
            let mut engine = Self {
                world,
                bodies: Vec::new(),
                substeps,
                unit: setup.unit,
            };
            setup.bodies.iter().for_each(|body| engine.add(body));
            engine
        }
    }

    pub fn add(&mut self, body: &Body) {
        // SAFETY: as in `new`.
        unsafe {
            let mut definition = ffi::b2DefaultBodyDef();
            definition.type_ = ffi::b2BodyType_b2_dynamicBody;
            definition.position = vector(body.position);
            definition.linearVelocity = vector(body.velocity);
            definition.allowFastRotation = true;
            let id = ffi::b2CreateBody(self.world, &definition);
            let mut shape = ffi::b2DefaultShapeDef();
            shape.material.restitution = body.restitution;
            shape.material.friction = body.friction;
            shape.density = body.mass / (PI * body.radius * body.radius);
            let circle = ffi::b2Circle {
                center: vector(Vec2::ZERO),
                radius: body.radius,
            };
            ffi::b2CreateCircleShape(id, &shape, &circle);
            self.bodies.push(id);
        }
    }

    pub fn awake(&self) -> usize {
        // SAFETY: the world is alive, and is not being stepped.
        unsafe { ffi::b2World_GetAwakeBodyCount(self.world) as usize }
    }
}

fn vector(Vec2 { x, y }: Vec2) -> ffi::b2Vec2 {
    ffi::b2Vec2 { x, y }
}

impl Engine for Box2d {
    fn describe(&self) -> String {
        // SAFETY: it only returns constants.
        let ffi::b2Version {
            major,
            minor,
            revision,
        } = unsafe { ffi::b2GetVersion() };
        format!(
            "{major}.{minor}.{revision} with AVX2, at {CONTACT_HERTZ} Hz and {} sub-steps",
            self.substeps
        )
    }

    fn step(&mut self, dt: f32) -> Result<(), Error> {
        // SAFETY: the world is alive, and no world is being stepped, so none reads the global unit.
        unsafe {
            ffi::b2SetLengthUnitsPerMeter(self.unit);
            ffi::b2World_Step(self.world, dt, self.substeps.into());
        }
        Ok(())
    }

    fn read(&self, bodies: &mut [Body]) {
        let vector = |ffi::b2Vec2 { x, y }| Vec2::new(x, y);
        for (body, &id) in bodies.iter_mut().zip(&self.bodies) {
            // SAFETY: the body lives as long as its world, which is not being stepped.
            unsafe {
                body.position = vector(ffi::b2Body_GetPosition(id));
                body.velocity = vector(ffi::b2Body_GetLinearVelocity(id));
                body.spin = ffi::b2Body_GetAngularVelocity(id);
            }
        }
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
