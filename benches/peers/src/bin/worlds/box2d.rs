//! Box2D 3, with its AVX2 solver and its own scheduler of worker threads.
#![allow(unsafe_code)]

use boxdd_sys::ffi;
use marbles::generic::D2;
use marbles::lab::{Engine, Error};
use marbles::three::Vec3;
use marbles::{Body, Kind, Vec2};

use crate::pieces::{Piece, about_z};
use crate::setup::{Part, Setup, mix_friction, mix_restitution};
use crate::tuning::{CONTACT_HERTZ, SPEED_LIMIT, tune_body, tune_joint, tune_shape};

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
            settings.frictionCallback = Some(mix_friction);
            settings.restitutionCallback = Some(mix_restitution);
            settings.workerCount = threads as i32;
            let world = ffi::b2CreateWorld(&settings);
            let ground = ffi::b2CreateBody(world, &ffi::b2DefaultBodyDef());
            let mut engine = Self {
                world,
                bodies: Vec::new(),
                substeps,
                unit: setup.unit,
            };
            (setup.level.iter()).for_each(|part| engine.add_part(part, ground));
            setup.bodies.iter().for_each(|body| engine.add(body));
            for tie in &setup.links {
                let mut joint = ffi::b2DefaultDistanceJointDef();
                joint.base.bodyIdA = engine.bodies[tie.a];
                joint.base.bodyIdB = tie.b.map_or(ground, |b| engine.bodies[b]);
                joint.base.localFrameB.p = flat(tie.point);
                tune_joint!(joint, tie.link);
                ffi::b2CreateDistanceJoint(world, &joint);
            }
            engine
        }
    }

    fn add_part(
        &mut self,
        Part {
            shape: own,
            pivot,
            pieces,
        }: &Part<D2>,
        ground: ffi::b2BodyId,
    ) {
        // SAFETY: as in `new`.
        unsafe {
            let body = pivot.map_or(ground, |pivot| {
                let mut definition = ffi::b2DefaultBodyDef();
                definition.type_ = ffi::b2BodyType_b2_kinematicBody;
                definition.position = flat(pivot);
                (definition.linearVelocity, definition.angularVelocity) =
                    (vector(own.velocity), own.spin);
                ffi::b2CreateBody(self.world, &definition)
            });
            let (mut shape, radius) = (ffi::b2DefaultShapeDef(), own.radius);
            tune_shape!(shape, material, own);
            for piece in pieces {
                match *piece {
                    Piece::Block {
                        center,
                        half_size,
                        turn,
                    } => {
                        let (s, c) = about_z(turn).sin_cos();
                        let block = ffi::b2MakeOffsetBox(
                            half_size.x,
                            half_size.y,
                            flat(center),
                            ffi::b2Rot { c, s },
                        );
                        ffi::b2CreatePolygonShape(body, &shape, &block)
                    }
                    Piece::Segment(ends) if radius > 0.0 => {
                        let [center1, center2] = ends.map(flat);
                        ffi::b2CreateCapsuleShape(
                            body,
                            &shape,
                            &ffi::b2Capsule {
                                center1,
                                center2,
                                radius,
                            },
                        )
                    }
                    Piece::Segment(ends) => {
                        let [point1, point2] = ends.map(flat);
                        ffi::b2CreateSegmentShape(body, &shape, &ffi::b2Segment { point1, point2 })
                    }
                    Piece::Triangle(corners) => {
                        let hull = ffi::b2ComputeHull(corners.map(flat).as_ptr(), 3);
                        ffi::b2CreatePolygonShape(body, &shape, &ffi::b2MakePolygon(&hull, radius))
                    }
                    Piece::Mesh { .. } => unreachable!("the plane has no meshes"),
                };
            }
        }
    }

    pub fn add(&mut self, body: &Body) {
        // SAFETY: as in `new`.
        unsafe {
            let (mut definition, mut shape) = (ffi::b2DefaultBodyDef(), ffi::b2DefaultShapeDef());
            definition.type_ = body_type(body.kind);
            definition.position = vector(body.position);
            (definition.linearVelocity, definition.angularVelocity) =
                (vector(body.velocity), body.spin);
            tune_body!(definition, shape, body);
            tune_shape!(shape, material, body);
            let id = ffi::b2CreateBody(self.world, &definition);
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

pub fn body_type(kind: Kind) -> ffi::b2BodyType {
    match kind {
        Kind::Static => ffi::b2BodyType_b2_staticBody,
        Kind::Kinematic => ffi::b2BodyType_b2_kinematicBody,
        _ => ffi::b2BodyType_b2_dynamicBody,
    }
}

pub fn vector(Vec2 { x, y }: Vec2) -> ffi::b2Vec2 {
    ffi::b2Vec2 { x, y }
}

fn flat(Vec3 { x, y, .. }: Vec3) -> ffi::b2Vec2 {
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
